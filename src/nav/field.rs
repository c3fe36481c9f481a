//! Distance fields: the time between every floor and the nearest of some places.

use std::sync::Arc;

use glam::Vec3;

use super::grid::Grid;
use super::network::Network;
use super::places::End;
use crate::error::ensure;
use crate::grid::{Class, Flow, Links, MAX_COST, Mark, Node, Pace, Travel};
use crate::memory::TryGrow;
use crate::search::{Flood, UNREACHED};
use crate::{Budget, Cell, Error, FeatureId, Mover, NoRoute, Progress, Result, Seconds};

/// What a field measures.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::exhaustive_structs, reason = "frozen")]
pub struct FieldQuery<'a> {
    /// The goals. Those in a wall are passed over.
    pub places: &'a [Vec3],
    /// Who travels.
    pub mover: Mover,
    /// Measure trips that start at the places instead of ending there. It matters where steps are one-way.
    pub outward: bool,
    /// Stop at this time, to find everything within so many seconds.
    pub within: Option<Seconds>,
}

/// A floor that a field reaches.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reached {
    /// The floor's cell.
    pub cell: Cell,
    /// The time between it and the nearest place.
    pub seconds: Seconds,
}

/// Where a field leads from a floor.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct NextStep {
    /// The next cell toward the nearest place; at a place, that cell itself.
    pub cell: Cell,
    /// Where the middle of the mover's body is in that cell.
    pub position: Vec3,
    /// The helper edge to take, unless it is a step.
    pub helper_edge: Option<FeatureId>,
}

/// The time between every floor and the nearest of some places.
///
/// It notices edits by itself and repairs only what they changed. Reading it first finishes any work that is left, so
/// call [`advance`](Self::advance) until that is done if a frame must not wait.
#[derive(Default)]
pub struct Field {
    places: Vec<End>,
    class: Class,
    mover: Mover,
    outward: bool,
    within: Option<Seconds>,
    sources: Vec<Node>,
    /// The state of the links when the places were last looked up, and when the field was last exact.
    sourced_at: Option<Mark>,
    exact_at: Mark,
    flood: Flood,
    list: Vec<Reached>,
    listed_at: Mark,
}

impl Field {
    /// Sets the field up, dropping what it held but keeping its memory. It does no searching yet.
    pub fn start(&mut self, grid: &Grid, query: &FieldQuery) -> Result<()> {
        let class = query.mover.class()?;
        ensure!(!query.places.is_empty(), "the list of places is empty");
        let located =
            || query.places.iter().enumerate().map(|(index, &place)| grid.locate_among("places", index, place, class));
        if located().try_fold(true, |none_yet, cell| cell.map(|cell| none_yet && cell.is_none()))? {
            grid.locate("place", query.places[0], class)?;
        }
        self.places.make_room(query.places.len())?;
        self.places.clear();
        self.places.extend(located().flatten().flatten());
        (self.class, self.mover, self.outward, self.within) = (class, query.mover, query.outward, query.within);
        (self.sourced_at, self.exact_at, self.listed_at) = (None, Mark::default(), Mark::default());
        Ok(())
    }

    /// Works until the field is exact for the grid as it is now, or the budget is spent.
    pub fn advance(&mut self, grid: &Grid, mut budget: Budget) -> Result<Progress> {
        if self.places.is_empty() {
            return Err(Error::NotReady("the field has not been started"));
        }
        match grid.networks.get(&grid.level, self.class, &mut budget)? {
            Some(network) => self.advance_on(grid, &network.links, &mut budget),
            None => Ok(Progress::Working),
        }
    }

    fn advance_on(&mut self, grid: &Grid, links: &Links, budget: &mut Budget) -> Result<Progress> {
        let now = links.journal.now();
        if self.exact_at == now {
            return Ok(Progress::Done);
        }
        if self.sourced_at != Some(now) {
            self.sources.clear();
            self.sources.extend(self.places.iter().filter_map(|&place| grid.node_at(links, place)));
            self.sources.sort_unstable();
            self.sources.dedup();
            if self.sourced_at.replace(now).is_none() || self.sources != self.flood.sources() {
                let (pace, flow) = (self.pace(links), if self.outward { Flow::Forward } else { Flow::Backward });
                let limit = self.within.map_or(MAX_COST, |time| pace.reach(time));
                self.flood.start(links, self.sources.iter().copied(), Travel::at(flow, pace), limit);
            }
        }
        let progress = self.flood.advance(links, budget)?;
        if progress.is_done() {
            self.exact_at = now;
        }
        Ok(progress)
    }

    fn pace(&self, links: &Links) -> Pace {
        links.rules.pace(self.mover.speed)
    }

    fn finish(&mut self, grid: &Grid) -> Result<Arc<Network>> {
        self.advance(grid, Budget::UNLIMITED)?;
        grid.network(self.class)
    }

    fn reached_node(&self, grid: &Grid, links: &Links, position: Vec3) -> Result<Node> {
        let end = grid.locate("position", position, self.class)?;
        let node = grid.stand_at(links, "position", end)?;
        if self.flood.cost(node) == UNREACHED { Err(NoRoute::ToAny(end.cell).into()) } else { Ok(node) }
    }

    /// The time between a position and the nearest place.
    pub fn time_at(&mut self, grid: &Grid, position: Vec3) -> Result<Seconds> {
        let links = &self.finish(grid)?.links;
        Ok(self.pace(links).time(self.flood.cost(self.reached_node(grid, links, position)?)))
    }

    /// Reports the index and the time of each position, or `None` where there is no route.
    pub fn times_at(
        &mut self,
        grid: &Grid,
        positions: &[Vec3],
        mut report: impl FnMut(usize, Option<Seconds>),
    ) -> Result<()> {
        let links = &self.finish(grid)?.links;
        let locate = |(index, &position)| grid.locate_among("positions", index, position, self.class);
        positions.iter().enumerate().try_for_each(|position| locate(position).map(drop))?;
        for (index, end) in positions.iter().enumerate().flat_map(locate).enumerate() {
            let cost = end.and_then(|end| grid.node_at(links, end)).map(|node| self.flood.cost(node));
            report(index, cost.filter(|&cost| cost != UNREACHED).map(|cost| self.pace(links).time(cost)));
        }
        Ok(())
    }

    /// The next step from a position toward the nearest place. In an outward field, the step by which it is reached.
    pub fn next_step(&mut self, grid: &Grid, position: Vec3) -> Result<NextStep> {
        let links = &self.finish(grid)?.links;
        let node = self.reached_node(grid, links, position)?;
        let link = self.flood.link_to_source(links, node);
        let next = link.map_or(node, |link| link.to);
        let position = grid.level.frame.to_world(links.point(next));
        Ok(NextStep { cell: links.cell(next), position, helper_edge: link.and_then(|link| link.via.helper()) })
    }

    /// Every floor that the field reaches, in rising order of cell.
    pub fn reached(&mut self, grid: &Grid) -> Result<&[Reached]> {
        let links = &self.finish(grid)?.links;
        if self.listed_at != self.exact_at {
            let pace = self.pace(links);
            let reached = || (0..links.sheet_count()).flat_map(|sheet| self.flood.reached_in(links, sheet));
            self.list.clear();
            self.list.make_room(reached().count())?;
            self.list
                .extend(reached().map(|(node, cost)| Reached { cell: links.cell(node), seconds: pace.time(cost) }));
            self.list.sort_unstable_by_key(|floor| floor.cell);
            self.listed_at = self.exact_at;
        }
        Ok(&self.list)
    }

    /// The bytes that it holds.
    pub fn bytes(&self) -> usize {
        self.flood.bytes() + self.list.bytes()
    }
}
