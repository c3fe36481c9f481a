//! A route query as a job that runs in slices. One-shot queries are the same job with no limit on its budget.
//!
//! It is three machines in a row: one finds the floors at the ends, one searches between those, and one shapes what was
//! found into points. The only way back is for a search that fails to ask the first for the closest floor.

mod ends;
mod searching;
mod shortlist;
mod writing;

use self::ends::{EndFinder, Located};
use self::searching::{Searched, Searcher};
use self::writing::Writer;
use super::query::Smoothing;
use crate::grid::{NavGraph, Upkeep, Workspace};
use crate::level::{Class, Pace};
use crate::links::{JournalEntry, Links, Mark};
use crate::memory::TryGrow;
use crate::search::{Flood, Search, Timings, Want};
use crate::{
    Budget, Cell, Error, FeatureId, Grid, Mover, NoRoute, Progress, Reach, Result, Route, RouteQuery, RouteStyle,
    Seconds,
};

#[derive(Clone, Copy, Debug, Default)]
enum Phase {
    #[default]
    Idle,
    Begin,
    FindingEnds,
    Searching,
    Writing,
    Done,
    Failed(NoRoute),
}

/// A query, checked, without its ends.
#[derive(Default)]
struct Request {
    mover: Mover,
    class: Class,
    /// Never `Natural`.
    style: RouteStyle,
    closest: bool,
    reach: Reach,
    smoothing: Smoothing,
    want: Want,
    timings: Vec<(FeatureId, Seconds)>,
}

impl Request {
    fn is_any_angle(&self) -> bool {
        self.style == RouteStyle::AnyAngle
    }
}

/// What the machines work with during one slice.
struct Slice<'a> {
    grid: &'a Grid,
    nav_graph: &'a NavGraph,
    links: &'a Links,
    request: &'a Request,
    pace: Pace,
    search: &'a mut Search,
    flood: &'a mut Flood,
    budget: &'a mut Budget,
}

/// The floors whose links have changed since the last slice, or `None` if any may have.
type Changes<'a> = Option<&'a [JournalEntry]>;

#[derive(Default)]
struct Machines {
    phase: Phase,
    ends: EndFinder,
    searcher: Searcher,
    writer: Writer,
    mark: Mark,
}

/// Finds a route a slice at a time, so that no frame stalls. The route is the one that [`Grid::find_route`] gives for
/// the grid as it is when the job finishes: an edit between slices restarts the job if it could matter.
#[derive(Default)]
pub struct RouteJob {
    request: Request,
    machines: Machines,
    pub(crate) search: Search,
    pub(crate) flood: Flood,
    pub(crate) route: Route,
}

impl RouteJob {
    /// Sets the job up, dropping whatever it was doing. It does no searching yet.
    pub fn start(&mut self, grid: &Grid, query: &RouteQuery) -> Result<()> {
        self.start_for(grid, query, Want::Route)
    }

    pub(crate) fn start_for(&mut self, grid: &Grid, query: &RouteQuery, want: Want) -> Result<()> {
        let &RouteQuery { mover, closest, .. } = query;
        let style = query.style.for_mover(grid, &mover)?;
        let class = if style == RouteStyle::AnyAngle { grid.free_class_of(&mover) } else { grid.class_of(&mover) }?;
        let (smoothing, reach) = (query.smoothing(style)?, query.reach.checked(grid)?);
        let request = Request { mover, class, style, closest, reach, smoothing, want, timings: Vec::new() };
        self.machines.ends.locate(grid, query.ends, &request)?;
        self.take_on(request);
        Ok(())
    }

    /// Sets the job up for the corners of the route to the nearest of some cells, for a class that no [`Mover`] can name.
    pub(crate) fn start_between_cells(
        &mut self,
        grid: &Grid,
        (class, mover): (Class, Mover),
        style: RouteStyle,
        start: Cell,
        goals: impl Iterator<Item = Cell>,
    ) -> Result<()> {
        self.machines.ends.take_cells(grid, start, goals)?;
        self.take_on(Request { mover, class, style, want: Want::Route, ..Request::default() });
        Ok(())
    }

    fn take_on(&mut self, request: Request) {
        self.request = Request { timings: std::mem::take(&mut self.request.timings), ..request };
        self.request.timings.clear();
        self.machines.phase = Phase::Begin;
    }

    /// Has a job that was just set up choose its route by these times of helper edges.
    pub(crate) fn go_by(&mut self, timings: &Timings) -> Result<()> {
        self.request.timings.try_extend(timings.iter().copied())
    }

    /// Works until the route is found or the budget is spent. With no route, that is the error.
    pub fn advance(&mut self, grid: &Grid, mut budget: Budget) -> Result<Progress> {
        match self.machines.phase {
            Phase::Idle => Err(Error::NotReady("the route job has not been started")),
            Phase::Done => Ok(Progress::Done),
            Phase::Failed(reason) => Err(reason.into()),
            _ => self.work(grid, &mut budget).inspect_err(|error| {
                self.machines.phase =
                    if let Error::NoRoute(reason) = error { Phase::Failed(*reason) } else { Phase::Begin };
            }),
        }
    }

    /// The route, once [`advance`](Self::advance) is done.
    pub fn route(&self) -> Option<&Route> {
        matches!(self.machines.phase, Phase::Done).then_some(&self.route)
    }

    fn work(&mut self, grid: &Grid, budget: &mut Budget) -> Result<Progress> {
        let Self { request, machines, search, flood, route } = self;
        if machines.ends.relocate(grid, request)? {
            machines.phase = Phase::Begin;
        }
        let upkeep = if request.is_any_angle() { Upkeep::Eager } else { Upkeep::Lazy };
        let Some(nav_graph) = &grid.nav_graph_within(request.class, upkeep, budget)? else {
            return Ok(Progress::Working);
        };
        let (links, pace) = (&nav_graph.links, nav_graph.links.rules.pace(request.mover.speed));
        let slice = &mut Slice { grid, nav_graph, links, request, pace, search, flood, budget };
        machines.catch_up(slice)?;
        while !slice.budget.is_spent() {
            machines.phase = machines.step(slice, route)?;
            links.settle_up(slice.budget)?;
            if matches!(machines.phase, Phase::Done) {
                return Ok(Progress::Done);
            }
        }
        Ok(Progress::Working)
    }
}

impl Machines {
    /// Gives the phase to go on with.
    fn step(&mut self, slice: &mut Slice, route: &mut Route) -> Result<Phase> {
        match self.phase {
            Phase::Begin if !slice.search.wipe(slice.budget).is_done() => Ok(Phase::Begin),
            Phase::Begin if !self.ends.find_leaps_around(slice)?.is_done() => Ok(Phase::Begin),
            Phase::Begin => {
                self.searcher.pilot.forget();
                self.ends.begin(slice).map(|()| Phase::FindingEnds)
            }
            Phase::FindingEnds => {
                let located = self.ends.step(&mut self.searcher.pilot, slice)?;
                self.after_locating(located, slice)
            }
            Phase::Searching => {
                let searched = self.searcher.step(&mut self.ends, slice)?;
                self.after_searching(searched, slice)
            }
            Phase::Writing if !self.writer.step(&self.searcher, slice, &mut route.points)?.is_done() => {
                Ok(Phase::Writing)
            }
            Phase::Writing => {
                route.mover = slice.request.mover;
                route.chosen = self.ends.shortlist.place_in_list(self.searcher.chosen);
                route.is_partial = self.ends.is_partial;
                route.is_any_angle = slice.request.is_any_angle();
                Ok(Phase::Done)
            }
            Phase::Idle | Phase::Done | Phase::Failed(_) => Ok(self.phase),
        }
    }

    fn after_locating(&mut self, located: Located, slice: &mut Slice) -> Result<Phase> {
        match located {
            Located::NotYet => Ok(Phase::FindingEnds),
            Located::StartAgain => Ok(Phase::Begin),
            Located::Target(target) => {
                let searched = self.searcher.start(&mut self.ends, target, slice)?;
                self.after_searching(searched, slice)
            }
        }
    }

    fn after_searching(&mut self, searched: Searched, slice: &mut Slice) -> Result<Phase> {
        match searched {
            Searched::NotYet => Ok(Phase::Searching),
            Searched::StartAgain => Ok(Phase::Begin),
            Searched::Found if slice.request.want != Want::Route => Ok(Phase::Done),
            Searched::Found => self.writer.start(&self.searcher, slice).map(|()| Phase::Writing),
            Searched::NoRoute => {
                let located = self.ends.give_up(self.searcher.is_goal_cut_off(), slice)?;
                self.after_locating(located, slice)
            }
        }
    }

    /// Goes back as far as the edits since the last slice make it.
    fn catch_up(&mut self, slice: &mut Slice) -> Result<()> {
        let journal = &slice.links.journal;
        let changes = journal.since(std::mem::replace(&mut self.mark, journal.now()));
        self.phase = match self.phase {
            Phase::Begin => Phase::Begin,
            _ if self.ends.may_have_moved(changes, slice) => Phase::Begin,
            Phase::Searching | Phase::Writing if self.ends.gains_rivals_by_edits(slice) => Phase::Begin,
            Phase::Searching | Phase::Writing => self.searcher.catch_up(self.phase, changes, slice)?,
            phase => phase,
        };
        Ok(())
    }
}

impl Workspace for RouteJob {
    fn bytes(&self) -> usize {
        let Machines { ends, searcher, writer, .. } = &self.machines;
        let of_machines = ends.shortlist.bytes() + searcher.bytes() + writer.bytes();
        self.search.bytes() + self.flood.bytes() + of_machines + self.route.points.bytes()
    }
}

impl Grid {
    /// Lends a query some working memory.
    pub(crate) fn with_job<T>(&self, query: impl FnOnce(&mut RouteJob) -> T) -> T {
        self.workspaces.lend(query)
    }
}
