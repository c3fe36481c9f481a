//! A field's places one by one: which a floor leads to, and adding or removing one.

use glam::Vec3;

use super::Field;
use crate::error::ensure;
use crate::level::Node;
use crate::links::{Links, Mark};
use crate::memory::{TryGrow, TryRoom};
use crate::{Error, Grid, Result, Seconds};

impl Field {
    /// Adds a place, with a time that is added to every trip to it, and repairs only the floors that are nearer to it. Gives
    /// its index, which is the lowest that is free.
    pub fn add_place(&mut self, grid: &Grid, place: Vec3, start_time: Seconds) -> Result<usize> {
        if self.places.is_empty() {
            return Err(Error::NotReady("the field has not been started"));
        }
        let index = self.places.iter().position(Option::is_none).unwrap_or(self.places.len());
        let goal = grid.goal_among("places", index, place, self.class, self.reach)?;
        self.places.grow_to(index + 1, None)?;
        self.places[index] = Some((goal, start_time));
        self.note_other_places();
        Ok(index)
    }

    /// Removes a place, and repairs only the floors that led to it. The others keep their indexes.
    pub fn remove_place(&mut self, index: usize) -> Result<()> {
        let removed = self.places.get_mut(index).and_then(Option::take);
        ensure!(removed.is_some(), "the field has no place {index}");
        self.note_other_places();
        Ok(())
    }

    fn note_other_places(&mut self) {
        self.has_other_places = true;
        self.exact_at = Mark::default();
        self.listed_at = Mark::default();
    }

    /// The index of the place that the field leads to from a position.
    pub fn place_at(&mut self, grid: &Grid, position: Vec3) -> Result<usize> {
        let links = &self.finish(grid)?.links;
        let (node, _) = self.reached_at(grid, links, position)?;
        if self.leads_to.is_empty() {
            self.name_sources(grid, links).inspect_err(|_| self.leads_to.clear())?;
        }
        let onward = |&node: &Node| self.flood.link_to_source(links, node).map(|link| link.to);
        let way = || std::iter::successors(Some(node), onward);
        let known = way().enumerate().find_map(|(steps, node)| Some((steps, *self.leads_to.get(&node)?)));
        let (steps, place) = known.expect("every way ends at a source");
        self.leads_to.make_room(steps)?;
        self.leads_to.extend(way().take(steps).map(|node| (node, place)));
        Ok(place as usize)
    }

    /// Of the places that a floor is at, the first with the least start time counts.
    fn name_sources(&mut self, grid: &Grid, links: &Links) -> Result<()> {
        let pace = self.pace(links);
        for (index, place) in (0..).zip(&self.places) {
            let Some((goal, time)) = *place else { continue };
            let cost = if time == Seconds::ZERO { 0 } else { pace.cost(time) };
            goal.each_floor(grid, links, self.reach, |node| {
                self.leads_to.make_room(1)?;
                if self.flood.cost(node) == cost {
                    self.leads_to.entry(node).or_insert(index);
                }
                Ok(())
            })?;
        }
        Ok(())
    }
}
