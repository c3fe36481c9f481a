//! Random points. Floors are counted off in an order that follows from where they lie, so a seed gives the same on any grid.

use std::cell::OnceCell;

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};
use rand::RngExt;
use smallvec::SmallVec;

use super::Scout;
use crate::dice::{Dice, dice};
use crate::level::Node;
use crate::limits::MAX_LENGTH;
use crate::links::{Flow, Travel};
use crate::memory::TryGrow;
use crate::search::Place;
use crate::search::navmesh::Navmesh;
use crate::space::{Column, Rect, Tile, cells_of};
use crate::{Budget, NoRoute, Result, Seconds, check};

/// Where random points are wanted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Scatter {
    /// Anywhere on the mainland: the largest set of floors that can all reach each other.
    Anywhere,
    /// Wherever the mover can stand, on roofs and islands too.
    WithIslands,
    /// Within so many world units of a position, whatever is between.
    Within(Vec3, f32),
    /// On the floors that the mover can get to from a position in this time.
    Reachable(Vec3, Seconds),
}

/// Points within a radius are first thrown like darts, each at one of so many storeys. Where more lie above one another, they
/// share the chance of that many.
const DARTED_STOREYS: u32 = 4;
const MOST_DARTS: usize = 32;

/// Then the floors are counted off. After so many points that fell outside a radius, it settles for the nearest.
const MOST_TRIES: usize = 256;

/// Rectangles, each with at least the number of floors in it and in those before it.
type Tally = SmallVec<[(Rect, u64); 32]>;

impl Scout<'_> {
    /// One point, on which each floor has the same chance. The same seed gives the same point.
    pub fn random_point(&self, scatter: Scatter, seed: u64) -> Result<Vec3> {
        let mut point = Vec3::ZERO;
        self.random_points(scatter, seed, 1, |_, found| point = found).map(|()| point)
    }

    /// Reports so many such points, each with its index, for little more than the cost of one.
    pub fn random_points(
        &self,
        scatter: Scatter,
        seed: u64,
        count: usize,
        mut report: impl FnMut(usize, Vec3),
    ) -> Result<()> {
        let mut draw = |place: &dyn Fn(&mut Dice) -> Place| {
            (0..count).for_each(|index| report(index, self.position_of(place(&mut dice(seed, index as u64, 0)))));
        };
        match scatter {
            Scatter::Anywhere => {
                let (tally, lands) = (self.tally_of_all()?, self.nav_graph.lands()?);
                draw(&|dice| {
                    let mut places = std::iter::repeat_with(|| self.pick(&tally, dice)).flatten();
                    places.find(|place| lands.is_mainland(place.node)).expect("they never end")
                });
            }
            Scatter::WithIslands => {
                let tally = self.tally_of_all()?;
                draw(&|dice| {
                    std::iter::repeat_with(|| self.pick(&tally, dice)).flatten().next().expect("they never end")
                });
            }
            Scatter::Within(position, radius) => {
                let radius = f64::from(check::within("radius", radius, 0.0..=MAX_LENGTH)?);
                let middle = self.anchor("position", position)?;
                let nearest =
                    self.nearest_to(middle)?.filter(|found| found.distance <= radius).ok_or(NoRoute::NoGround)?;
                let is_within = |&place: &Place| self.links().rules.distance(self.point_of(place) - middle) <= radius;
                let (tally, reader) = (OnceCell::new(), self.reader()?);
                let by_counting = |dice: &mut Dice| {
                    let tally = tally.get_or_init(|| self.tally_around(&reader.navmesh, middle, radius));
                    (0..MOST_TRIES).filter_map(|_| self.pick(tally, dice)).find(is_within)
                };
                draw(&|dice| {
                    let by_darts = (0..MOST_DARTS).filter_map(|_| self.dart(middle, radius, dice)).find(is_within);
                    by_darts.or_else(|| by_counting(dice)).unwrap_or(nearest.place)
                });
            }
            Scatter::Reachable(position, time) => {
                let floors = self.floors_within(self.floor_at("position", position)?.node, time)?;
                draw(&|dice| self.somewhere_on(floors[dice.random_range(0..floors.len() as u64) as usize], dice));
            }
        }
        Ok(())
    }

    fn tally_of_all(&self) -> Result<Tally> {
        let tally = tally(self.reader()?.navmesh.census());
        if self.links().floors().next().is_none() { Err(NoRoute::NoGround.into()) } else { Ok(tally) }
    }

    fn floors_within(&self, start: Node, time: Seconds) -> Result<Vec<Node>> {
        let (links, mut floors) = (self.links(), Vec::new());
        let pace = links.rules.pace(self.mover.speed);
        self.grid.with_job(|job| {
            job.flood.start(links, [start], Travel::at(Flow::Forward, pace), pace.reach(time));
            job.flood.advance(links, &mut { Budget::UNLIMITED })?;
            let reached = (0..links.sheet_count()).flat_map(|sheet| job.flood.reached_in(links, sheet));
            { reached }.try_for_each(|(node, _)| floors.try_push(node))
        })?;
        floors.sort_unstable_by_key(|&node| links.cell(node));
        Ok(floors)
    }

    /// A floor in the square around a point, unless it misses.
    fn dart(&self, middle: DVec3, radius: f64, dice: &mut Dice) -> Option<Place> {
        let (links, storey) = (self.links(), dice.random_range(0..DARTED_STOREYS));
        let at = middle.xz() + (2.0 * DVec2::new(dice.random(), dice.random()) - 1.0) * radius / self.cell();
        let is_near =
            |&node: &Node| ((cells_of(links.height(node)) - middle.y).abs() - 1.0) * links.rules.cell_size.y <= radius;
        let mut storeys: SmallVec<[Node; 4]> =
            links.nodes_in(&self.grid.level, Column::holding(at)).filter(is_near).collect();
        storeys.sort_unstable_by_key(|&node| links.height(node));
        let storey =
            if storeys.len() as u32 > DARTED_STOREYS { dice.random_range(0..storeys.len() as u32) } else { storey };
        storeys.get(storey as usize).map(|&node| Place::fitted(links, node, at - 0.5))
    }

    fn tally_around(&self, navmesh: &Navmesh, middle: DVec3, radius: f64) -> Tally {
        let cells = (radius / self.cell().min_element()).min(1e7) as i32 + 1;
        let around = Rect::of(Column::under(middle)).grown(cells);
        match cells {
            ..=8 => tally(around.by_tile().map(|part| (part, self.count_in(part)))),
            9..=64 => tally(around.tiles().map(|tile| (tile.rect(), self.count_in(tile.rect())))),
            _ => tally(navmesh.census().filter(|&(rect, _)| self.distance_in_plan(rect, middle) <= radius)),
        }
    }

    fn floors_in(&self, part: Rect) -> impl Iterator<Item = Node> {
        let sheets = self.grid.sheets_of(part.min.tile());
        let slots =
            part.columns().flat_map(move |column| sheets.iter().map(move |&sheet| Node::new(sheet, column.slot())));
        slots.filter(|&node| self.links().way(node).stands())
    }

    /// In a part of one tile.
    fn count_in(&self, part: Rect) -> u32 {
        if part.area() < Tile::SLOTS as u64 {
            return self.floors_in(part).count() as u32;
        }
        self.grid
            .sheets_of(part.min.tile())
            .iter()
            .map(|&sheet| self.links().floor_count_of(sheet as usize) as u32)
            .sum()
    }

    /// `None` if it draws a number that the tally has and the floors do not.
    fn pick(&self, tally: &Tally, dice: &mut Dice) -> Option<Place> {
        let number = dice.random_range(0..tally[tally.len() - 1].1);
        let (rect, through) = tally[tally.partition_point(|&(_, through)| through <= number)];
        let mut number = (through - 1 - number) as u32;
        let holds_it = |&part: &Rect| {
            let Some(rest) = number.checked_sub(self.count_in(part)) else { return true };
            number = rest;
            false
        };
        let part = rect.by_tile().find(holds_it)?;
        let any = self.floors_in(part).nth(number as usize).expect("the floors were counted");
        // The order of a column's floors follows from their decks, so the storey is drawn anew.
        let mut storeys: SmallVec<[Node; 4]> = self.floors_in(Rect::of(self.links().column(any))).collect();
        storeys.sort_unstable_by_key(|&node| self.links().height(node));
        Some(self.somewhere_on(storeys[dice.random_range(0..storeys.len() as u32) as usize], dice))
    }

    fn somewhere_on(&self, node: Node, dice: &mut Dice) -> Place {
        let offset = DVec2::new(dice.random(), dice.random()) - 0.5;
        Place::fitted(self.links(), node, self.links().column(node).corner() + 0.999 * offset)
    }
}

fn tally(counts: impl Iterator<Item = (Rect, u32)>) -> Tally {
    let add = |total: &mut u64, (rect, count): (Rect, u32)| {
        *total += u64::from(count);
        Some((rect, *total))
    };
    counts.filter(|&(_, count)| count > 0).scan(0, add).collect()
}
