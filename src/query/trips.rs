//! Questions that are answered in one call.

use glam::{Vec3, Vec3Swizzles};

use super::route::{Ends, Route, RouteQuery, RouteStyle};
use crate::grid::{Grid, if_any};
use crate::level::{Class, Cost, TagCostTable};
use crate::search::{Timings, Want, sees};
use crate::{Budget, Cell, Mover, Result, Seconds};

/// Which of many places is nearest by travel time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nearest {
    /// Its place in the list.
    pub index: usize,
    /// How long the trip takes.
    pub seconds: Seconds,
}

impl Grid {
    /// How long `mover` needs from `from` to `to`, by the route that it would take.
    pub fn shortest_time(&self, from: Vec3, to: Vec3, mover: &Mover) -> Result<Seconds> {
        if self.class_of(mover)?.has_a_body() || TagCostTable::of(&self.level.tag_costs, mover.keys).has_dislikes() {
            return self.with_route(&RouteQuery::new(Ends::Between(from, to), *mover), Route::seconds);
        }
        let cost = self.cost(Ends::Between(from, to), mover, Want::Cost)?;
        Ok(self.level.rules.pace(mover.speed).time(cost))
    }

    /// Reports the index and the shortest time of each pair of positions, or `None` where there is no route.
    pub fn shortest_times(
        &self,
        pairs: &[[Vec3; 2]],
        mover: &Mover,
        mut report: impl FnMut(usize, Option<Seconds>),
    ) -> Result<()> {
        self.check_pairs(pairs, mover)?;
        for (index, &[from, to]) in pairs.iter().enumerate() {
            report(index, if_any(self.shortest_time(from, to, mover))?);
        }
        Ok(())
    }

    /// Finds any mistake in a batch before the first answer is given.
    pub(super) fn check_pairs(&self, pairs: &[[Vec3; 2]], mover: &Mover) -> Result<()> {
        let class = self.class_of(mover)?;
        let mut ends = pairs.as_flattened().iter().enumerate();
        ends.try_for_each(|(index, &end)| self.locate_among("pairs", index / 2, end, class).map(drop))
    }

    /// Finds any position in a batch that no grid could hold.
    #[cfg(feature = "ffi")]
    pub(crate) fn check_positions<const N: usize>(&self, list: &'static str, items: &[[Vec3; N]]) -> Result<()> {
        let mut positions = items.as_flattened().iter().enumerate();
        positions.try_for_each(|(index, &at)| {
            self.point("position", at).map(drop).map_err(|error| error.at(list, index / N))
        })
    }

    /// Whether there is a route at all. On a [prepared](Self::prepare) grid this seldom needs a search.
    pub fn is_reachable(&self, from: Vec3, to: Vec3, mover: &Mover) -> Result<bool> {
        let nav_graph = self.nav_graph_for_a_trip(self.class_of(mover)?)?;
        nav_graph.usage.note_cells();
        if let [Some(from), Some(to)] = self.end_nodes(&nav_graph.links, [from, to])?
            && nav_graph.index.rules_in(&nav_graph.links, from, to)
        {
            return Ok(true);
        }
        Ok(if_any(self.cost(Ends::Between(from, to), mover, Want::Any))?.is_some())
    }

    /// Which of many places is nearest by travel time, in one search.
    pub fn nearest(&self, ends: Ends, mover: &Mover) -> Result<Nearest> {
        self.with_route(&RouteQuery::new(ends, *mover), |route| Nearest {
            index: route.chosen(),
            seconds: route.seconds(),
        })
    }

    /// The quickest route from `from` to `to`: at any angle for a body, and cell by cell for a square of cells.
    pub fn route(&self, from: Vec3, to: Vec3, mover: &Mover) -> Result<Route> {
        let mut route = Route::default();
        self.with_route(&RouteQuery::new(Ends::Between(from, to), *mover), |found| route.copy_from(found))??;
        Ok(route)
    }

    /// Fills `route` with the quickest route. Which of several equally quick ones that is follows from the grid and
    /// the query alone.
    pub fn find_route(&self, query: &RouteQuery, route: &mut Route) -> Result<()> {
        self.find_route_by(&[], query, route)
    }

    /// The same, where some helper edges take other times than their prices.
    pub(crate) fn find_route_by(&self, timings: &Timings, query: &RouteQuery, route: &mut Route) -> Result<()> {
        self.with_job(|job| {
            job.start(self, query)?;
            job.go_by(timings)?;
            // The job borrows the caller's list, which spares a copy.
            std::mem::swap(&mut job.route.points, &mut route.points);
            let outcome = job.advance(self, Budget::UNLIMITED);
            std::mem::swap(&mut job.route.points, &mut route.points);
            outcome?;
            *route = Route { points: std::mem::take(&mut route.points), ..job.route };
            Ok(())
        })
    }

    /// Whether the straight line between two positions crosses only floors and steps that `mover` can take.
    /// Walls, fences, gaps and ledges all break it.
    pub fn line_of_sight(&self, from: Vec3, to: Vec3, mover: &Mover) -> Result<bool> {
        self.rules().require_squares("straight lines to walk along")?;
        let links = &self.nav_graph_for_a_trip(self.class_of(mover)?)?.links;
        let [Some(start), Some(goal)] = self.end_nodes(links, [from, to])? else { return Ok(false) };
        let (from, to) = (self.anchor("start", from, links.class)?, self.anchor("goal", to, links.class)?);
        Ok(sees(links, (start, from.xz()), (goal, to.xz())))
    }

    pub(crate) fn with_route<T>(&self, query: &RouteQuery, read: impl FnOnce(&Route) -> T) -> Result<T> {
        self.with_job(|job| {
            job.start(self, query)?;
            job.advance(self, Budget::UNLIMITED)?;
            Ok(read(job.route().expect("the job is done")))
        })
    }

    /// Lends the corners of the route to the nearest of some cells, for a mover of `class`.
    pub(crate) fn with_corners<T>(
        &self,
        class: Class,
        mover: &Mover,
        start: Cell,
        goals: impl Iterator<Item = Cell>,
        style: RouteStyle,
        read: impl FnOnce(&Route) -> T,
    ) -> Result<T> {
        self.with_job(|job| {
            job.start_between_cells(self, (class, *mover), style, start, goals)?;
            job.advance(self, Budget::UNLIMITED)?;
            Ok(read(job.route().expect("the job is done")))
        })
    }

    fn cost(&self, ends: Ends, mover: &Mover, want: Want) -> Result<Cost> {
        self.with_job(|job| {
            job.start_for(self, &RouteQuery { style: RouteStyle::Cells, ..RouteQuery::new(ends, *mover) }, want)?;
            job.advance(self, Budget::UNLIMITED)?;
            Ok(job.search.cost().expect("the job found a route"))
        })
    }
}
