//! Distance fields: the time between every floor and the nearest of some places.

mod cover;
mod places;
mod times;

use std::sync::Arc;

use glam::Vec3;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

pub use self::cover::{Cover, CoverQuery};
use self::times::FieldTimes;
use super::reach::{Goal, Reach};
use crate::error::ensure;
use crate::grid::{Cursor, Grid, NavGraph, Upkeep};
use crate::level::{Class, Cost, MAX_COST, Node, Pace};
use crate::links::{Flow, Links, Mark, Travel};
use crate::memory::{TryGrow, map_bytes};
use crate::search::Flood;
use crate::space::Tile;
use crate::{Budget, Cell, Error, FeatureId, Gait, Mover, NoRoute, Progress, Result, Seconds};

/// What a field measures.
#[derive(Clone, Copy, Debug, Default)]
pub struct FieldQuery<'a> {
    /// The goals. Those that have no floor are passed over.
    pub places: &'a [Vec3],
    /// Who travels.
    pub mover: Mover,
    /// Measure trips that start at the places instead of ending there. It matters where steps are one-way.
    pub outward: bool,
    /// Stop at this time, to find everything within so many seconds.
    pub within: Option<Seconds>,
    /// Where the mover has to stand to be at a place. Unless that is its floor, a place may be in a wall or in the air.
    pub reach: Reach,
    /// For each place, a time that is added to every trip to it; or none, for 0. A place with a lower one draws from
    /// farther away: a greater threat, a better hiding place.
    pub start_times: &'a [Seconds],
}

/// A floor that a field reaches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reached {
    /// The floor's cell.
    pub cell: Cell,
    /// The time between it and the nearest place.
    pub seconds: Seconds,
}

/// Where a field leads from a floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NextStep {
    /// The next cell toward the nearest place; at a place, that cell itself.
    pub cell: Cell,
    /// Where the middle of the mover's body is in that cell.
    pub position: Vec3,
    /// The helper edge to take, if it is a ride.
    pub helper_edge: Option<FeatureId>,
    /// How to get there.
    pub gait: Gait,
    /// For a jump or a drop, the velocity to start it with.
    pub launch: Vec3,
}

/// The time between every floor and the nearest of some places.
///
/// It notices edits by itself and repairs only what they changed. Reading it first finishes any work that is left, so
/// call [`advance`](Self::advance) until that is done if a frame must not wait.
#[derive(Default)]
pub struct Field {
    /// One that has been removed leaves a gap.
    places: Vec<Option<(Goal, Seconds)>>,
    /// Whether one has come or gone since the flood heard of them.
    has_other_places: bool,
    /// The place of each source, and of the floors that have been asked about.
    leads_to: FxHashMap<Node, u32>,
    /// Where the edit log was when they were looked up.
    located_at: Cursor,
    reach: Reach,
    class: Class,
    mover: Mover,
    outward: bool,
    within: Option<Seconds>,
    sources: Vec<(Node, Cost)>,
    limit: Cost,
    /// The state of the links when the places were last looked up, and when the field was last exact.
    sourced_at: Option<Mark>,
    exact_at: Mark,
    flood: Flood,
    times: FieldTimes,
    list: Vec<Reached>,
    listed_at: Mark,
}

impl Field {
    /// Sets the field up, dropping what it held but keeping its memory. It does no searching yet.
    pub fn start(&mut self, grid: &Grid, query: &FieldQuery) -> Result<()> {
        let class = grid.class_of(&query.mover)?;
        let reach = query.reach.checked(grid)?;
        let start_times = query.start_times;
        let count = query.places.len();
        ensure!(count > 0, "the list of places is empty");
        ensure!(
            [0, count].contains(&start_times.len()),
            "there are {count} places, but {} start times",
            start_times.len()
        );
        let located = || {
            query.places.iter().enumerate().map(|(index, &place)| grid.goal_among("places", index, place, class, reach))
        };
        let mut has_a_floor = reach != Reach::Floor;
        for goal in located() {
            let end = goal?.end();
            has_a_floor = has_a_floor || grid.can_stand(class, end)?;
        }
        if !has_a_floor {
            return Err(NoRoute::CannotStand("place", grid.locate("place", query.places[0], class)?.cell).into());
        }
        self.places.make_room(count)?;
        self.places.clear();
        let start_times = start_times.iter().copied().chain(std::iter::repeat(Seconds::ZERO));
        self.places.extend(located().flatten().zip(start_times).map(Some));
        self.reach = reach;
        self.located_at = grid.edits.now();
        self.class = class;
        self.mover = query.mover;
        self.outward = query.outward;
        self.within = query.within;
        self.sourced_at = None;
        self.exact_at = Mark::default();
        self.listed_at = Mark::default();
        Ok(())
    }

    /// Works until the field is exact for the grid as it is now, or the budget is spent.
    pub fn advance(&mut self, grid: &Grid, mut budget: Budget) -> Result<Progress> {
        if self.places.is_empty() {
            return Err(Error::NotReady("the field has not been started"));
        }
        match grid.nav_graph_within(self.class, Upkeep::Eager, &mut budget)? {
            Some(nav_graph) => self.advance_on(grid, &nav_graph.links, &mut budget),
            None => Ok(Progress::Working),
        }
    }

    fn advance_on(&mut self, grid: &Grid, links: &Links, budget: &mut Budget) -> Result<Progress> {
        let now = links.journal.now();
        if self.exact_at == now {
            return Ok(Progress::Done);
        }
        if self.sourced_at != Some(now) || self.has_other_places {
            self.find_sources(grid, links, budget)?;
        }
        let progress = self.flood.advance(links, budget)?;
        if progress.is_done() {
            self.exact_at = now;
            self.times.forget();
            self.leads_to.clear();
        }
        Ok(progress)
    }

    /// Starts the flood afresh if it is new, or edits have changed what it starts from.
    fn find_sources(&mut self, grid: &Grid, links: &Links, budget: &mut Budget) -> Result<()> {
        let pace = self.pace(links);
        let dislike = links.cost_table.greatest_dislike();
        let limit = self.within.map_or(MAX_COST, |time| pace.reach(Seconds(time.0 * dislike)));
        let changes = self.sourced_at.and_then(|mark| links.journal.since(mark)).filter(|_| !self.has_other_places);
        let is_near = |node| {
            self.places
                .iter()
                .flatten()
                .any(|(goal, _)| goal.around(grid, self.class, self.reach).contains(links.column(node)))
        };
        if self.reach == Reach::Floor || changes.is_none_or(|changes| changes.iter().any(|change| is_near(change.node)))
        {
            self.sources.clear();
            for (goal, time) in self.places.iter_mut().flatten() {
                if self.located_at != grid.edits.now() {
                    *goal = goal.relocated(grid);
                }
                let cost = if *time == Seconds::ZERO { 0 } else { pace.cost(*time) };
                goal.each_floor(grid, links, self.reach, |node| self.sources.try_push((node, cost)))?;
            }
            self.located_at = grid.edits.now();
            budget.spend(self.sources.len() - self.sources.len().min(self.places.len()));
            self.sources.sort_unstable();
            self.sources.dedup_by_key(|source| source.0);
        }
        let is_new = self.sourced_at.replace(links.journal.now()).is_none();
        if std::mem::take(&mut self.has_other_places) && !is_new {
            // If that fails, the flood starts afresh.
            self.flood.set_sources(&self.sources).ok();
        }
        if is_new || self.sources != self.flood.sources() || limit != self.limit {
            let flow = if self.outward { Flow::Forward } else { Flow::Backward };
            self.flood.start_at(links, self.sources.iter().copied(), Travel::at(flow, pace), limit);
            self.limit = limit;
        }
        Ok(())
    }

    fn time_of(&mut self, links: &Links, node: Node) -> Option<Seconds> {
        let pace = self.pace(links);
        let cost = self.times.at(links, &self.flood, pace, node)?;
        self.within.is_none_or(|time| cost <= pace.reach(time)).then(|| pace.time(cost))
    }

    fn pace(&self, links: &Links) -> Pace {
        links.rules.pace(self.mover.speed)
    }

    fn finish(&mut self, grid: &Grid) -> Result<Arc<NavGraph>> {
        self.advance(grid, Budget::UNLIMITED)?;
        grid.nav_graph(self.class)
    }

    fn reached_at(&mut self, grid: &Grid, links: &Links, position: Vec3) -> Result<(Node, Seconds)> {
        let end = grid.locate("position", position, self.class)?;
        let node = grid.stand_at(links, "position", end)?;
        self.time_of(links, node).map(|time| (node, time)).ok_or(NoRoute::ToAny(end.cell).into())
    }

    /// The time between a position and the nearest place.
    pub fn time_at(&mut self, grid: &Grid, position: Vec3) -> Result<Seconds> {
        let links = &self.finish(grid)?.links;
        Ok(self.reached_at(grid, links, position)?.1)
    }

    /// Reports the index and the time of each position, or `None` where there is no route.
    pub fn times_at(
        &mut self,
        grid: &Grid,
        positions: &[Vec3],
        mut report: impl FnMut(usize, Option<Seconds>),
    ) -> Result<()> {
        let links = &self.finish(grid)?.links;
        let class = self.class;
        let locate = |(index, &position)| grid.locate_among("positions", index, position, class);
        positions.iter().enumerate().try_for_each(|position| locate(position).map(drop))?;
        for (index, end) in positions.iter().enumerate().flat_map(locate).enumerate() {
            report(index, end.and_then(|end| self.time_of(links, grid.node_at(links, end)?)));
        }
        Ok(())
    }

    /// The next step from a position toward the nearest place. In an outward field, the step by which it is reached.
    pub fn next_step(&mut self, grid: &Grid, position: Vec3) -> Result<NextStep> {
        let links = &self.finish(grid)?.links;
        let (node, _) = self.reached_at(grid, links, position)?;
        let link = self.flood.link_to_source(links, node);
        let next = link.map_or(node, |link| link.to);
        let position = grid.level.frame.to_world(links.point(next));
        let id = link.and_then(|link| link.via.helper());
        let [from, to] = if self.outward { [next, node] } else { [node, next] };
        let taken = id.and_then(|id| links.helper_link(id, from, to));
        let launch = taken.map_or(Vec3::ZERO, |link| link.launch(&grid.level.frame, links.rules.cell_size.y));
        Ok(NextStep {
            cell: links.cell(next),
            position,
            helper_edge: id.filter(|id| !id.is_a_leap()),
            gait: Gait::by(id),
            launch,
        })
    }

    /// Every floor that the field reaches, in rising order of cell.
    pub fn reached(&mut self, grid: &Grid) -> Result<&[Reached]> {
        let links = &self.finish(grid)?.links;
        if self.sources.is_empty() {
            let first = self.places.iter().flatten().find_map(|(goal, _)| goal.end());
            return Err(first.map_or(NoRoute::NoGround, |end| NoRoute::CannotStand("place", end.cell)).into());
        }
        if self.listed_at != self.exact_at {
            self.list.clear();
            for sheet in 0..links.sheet_count() {
                let floors: SmallVec<[Node; Tile::SLOTS]> =
                    self.flood.reached_in(links, sheet).map(|(node, _)| node).collect();
                for node in floors {
                    if let Some(seconds) = self.time_of(links, node) {
                        self.list.try_push(Reached { cell: links.cell(node), seconds })?;
                    }
                }
            }
            self.list.sort_unstable_by_key(|floor| floor.cell);
            self.listed_at = self.exact_at;
        }
        Ok(&self.list)
    }

    /// The bytes that it holds.
    pub fn bytes(&self) -> usize {
        self.flood.bytes() + self.times.bytes() + self.list.bytes() + map_bytes(&self.leads_to)
    }
}
