//! A route query as a job that runs in slices. One-shot queries are the same job with no limit on its budget.

use super::closest::Closest;
use super::grid::Grid;
use super::network::Network;
use super::places::End;
use super::route::{Ends, Route, RouteOptions};
use super::stops::{self, Stop};
use super::straighten::Straightener;
use crate::error::ensure;
use crate::grid::{Class, Flow, Links, MAX_COST, Mark, Node, Pace, Travel};
use crate::memory::TryGrow;
use crate::search::{Flood, Search, Tracer, Want};
use crate::{Budget, Cell, Error, Mover, NoRoute, Progress, Result};

#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    #[default]
    Idle,
    Begin,
    Search,
    /// The goal is cut off: flood what can be reached, then pick the floor that is closest to it.
    Flood,
    /// So many sheets have been looked through.
    Pick(usize),
    /// Several floors are as close: search from them back to the start, and follow the route to the one that wins.
    Choose,
    Follow(Tracer),
    Trace(Tracer),
    Straighten,
    /// So many stops have become points.
    Write(usize),
    Done,
    Failed(NoRoute),
}

/// Finds a route a slice at a time, so that no frame stalls. The route is the one that [`Grid::find_route`] gives for
/// the grid as it is when the job finishes: an edit between slices restarts the job if it could matter.
#[derive(Default)]
pub struct RouteJob {
    stage: Stage,
    options: RouteOptions,
    want: Want,
    class: Class,
    /// The search runs from the `sources` to the `target`: backward, if it is the goals that are many.
    sources: Vec<Option<End>>,
    target: Option<End>,
    flow: Flow,
    closest: Closest,
    /// Whether a source was passed over. Any edit may bring it into play, even one that the search never sees.
    lacks_a_source: bool,
    /// Whether an end has moved off a floor that the mover cannot stand on. Any edit may move it again.
    has_moved_an_end: bool,
    mark: Mark,
    pub(super) search: Search,
    pub(super) flood: Flood,
    stops: Vec<Stop>,
    straightener: Straightener,
    pub(super) route: Route,
}

impl RouteJob {
    /// Sets the job up, dropping whatever it was doing. It does no searching yet.
    pub fn start(&mut self, grid: &Grid, ends: Ends, mover: &Mover, options: RouteOptions) -> Result<()> {
        self.start_for(grid, ends, mover, options, Want::Route)
    }

    pub(super) fn start_for(
        &mut self,
        grid: &Grid,
        ends: Ends,
        mover: &Mover,
        options: RouteOptions,
        want: Want,
    ) -> Result<()> {
        let class = mover.class()?;
        ensure!(
            !options.closest || matches!(ends, Ends::Between(..)),
            "the closest floor needs one start and one goal"
        );
        // The new sources are gathered behind the old, which a failed call must leave as they were.
        let old = self.sources.len();
        let (target, flow) = self.locate(grid, ends, mover, options).inspect_err(|_| self.sources.truncate(old))?;
        self.sources.drain(..old);
        if let Ends::Between(_, goal) = ends {
            self.closest.goal = grid.anchor("goal", goal, class)?;
        }
        (self.target, self.flow, self.options, self.want) = (target, flow, options, want);
        (self.stage, self.route.mover, self.class) = (Stage::Begin, *mover, class);
        Ok(())
    }

    /// Sets the job up for a straightened route between two cells, for a class that no [`Mover`] can name.
    pub(super) fn start_as(&mut self, class: Class, mover: &Mover, [start, goal]: [Cell; 2]) {
        self.sources.clear();
        self.sources.push(Some(End::exactly(start)));
        self.options = RouteOptions { closest: false, straighten: true };
        (self.target, self.flow, self.want) = (Some(End::exactly(goal)), Flow::Forward, Want::Route);
        (self.stage, self.route.mover, self.class) = (Stage::Begin, *mover, class);
    }

    fn locate(&mut self, grid: &Grid, ends: Ends, mover: &Mover, options: RouteOptions) -> Result<(Option<End>, Flow)> {
        let class = mover.class()?;
        let (list, many, what, one, flow) = match ends {
            Ends::Between(start, goal) => {
                grid.anchor("goal", goal, class)?;
                let (start, goal) = (grid.locate("start", start, class), grid.locate("goal", goal, class));
                let goal = if options.closest { Ok(goal.ok()) } else { goal.map(Some) };
                // A mistake at either end outranks "no route" at the other.
                let goal = match goal {
                    Err(error) if error.is_no_route() => start.clone().and(Err(error)),
                    goal => goal,
                }?;
                self.sources.push(Some(start?));
                return Ok((goal, Flow::Forward));
            }
            Ends::ToNearest(start, goals) => ("goals", goals, "start", start, Flow::Backward),
            Ends::FromNearest(starts, goal) => ("starts", starts, "goal", goal, Flow::Forward),
        };
        ensure!(!many.is_empty(), "the list of {list} is empty");
        self.sources.make_room(many.len())?;
        for (index, &position) in many.iter().enumerate() {
            self.sources.push(grid.locate_among(list, index, position, class)?);
        }
        Ok((Some(grid.locate(what, one, class)?), flow))
    }

    /// Works until the route is found or the budget is spent. With no route, that is the error.
    pub fn advance(&mut self, grid: &Grid, mut budget: Budget) -> Result<Progress> {
        match self.stage {
            Stage::Idle => return Err(Error::NotReady("the route job has not been started")),
            Stage::Done => return Ok(Progress::Done),
            Stage::Failed(reason) => return Err(reason.into()),
            _ => {}
        }
        let Some(network) = grid.networks.get(&grid.level, self.class, &mut budget)? else {
            return Ok(Progress::Working);
        };
        self.catch_up(&network, &mut budget)?;
        while !matches!(self.stage, Stage::Done) {
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            self.stage = self.next_stage(grid, &network, &mut budget).inspect_err(|error| {
                self.stage = if let Error::NoRoute(reason) = error { Stage::Failed(*reason) } else { Stage::Begin };
            })?;
        }
        Ok(Progress::Done)
    }

    /// The route, once [`advance`](Self::advance) is done.
    pub fn route(&self) -> Option<&Route> {
        matches!(self.stage, Stage::Done).then_some(&self.route)
    }

    fn catch_up(&mut self, network: &Network, budget: &mut Budget) -> Result<()> {
        let Network { links, index, .. } = network;
        let changes = links.journal.since(std::mem::replace(&mut self.mark, links.journal.now()));
        let is_edited = changes.is_none_or(|changes| !changes.is_empty());
        match self.stage {
            Stage::Begin => {}
            // Any edit may bring another floor closer to the goal.
            _ if is_edited && (self.route.is_partial || self.lacks_a_source || self.has_moved_an_end) => {
                self.stage = Stage::Begin
            }
            Stage::Flood | Stage::Pick(_) => {}
            _ if !self.search.catch_up(links, index)? => self.stage = Stage::Begin,
            Stage::Trace(_) | Stage::Straighten | Stage::Write(_) if is_edited => {
                let before = *budget;
                let is_settled = self.search.advance(links, index, budget).is_done() && *budget == before;
                if !is_settled || self.options.straighten && !matches!(self.stage, Stage::Trace(_)) {
                    self.stage = Stage::Search;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn next_stage(&mut self, grid: &Grid, network: &Network, budget: &mut Budget) -> Result<Stage> {
        let links = &network.links;
        let pace = links.rules.pace(self.route.mover.speed);
        Ok(match self.stage {
            Stage::Begin if !self.search.wipe(budget).is_done() => Stage::Begin,
            Stage::Begin => self.begin(grid, network, pace)?,
            Stage::Search if !self.search.advance(links, &network.index, budget).is_done() => Stage::Search,
            Stage::Search => self.after_search(grid, network, pace)?,
            Stage::Flood if !self.flood.advance(links, budget)?.is_done() => Stage::Flood,
            Stage::Flood => Stage::Pick(0),
            Stage::Pick(sheet) if sheet < links.sheet_count() => {
                for (node, _) in self.flood.reached_in(links, sheet) {
                    self.closest.offer(grid, links, node)?;
                    budget.spend(1);
                }
                Stage::Pick(sheet + 1)
            }
            Stage::Pick(_) => self.choose_closest(grid, network, pace)?,
            Stage::Choose if !self.search.advance(links, &network.index, budget).is_done() => Stage::Choose,
            Stage::Choose => match Tracer::new(&self.search) {
                Some(tracer) => Stage::Follow(tracer),
                None => self.settle_for_closest(grid, network, pace)?,
            },
            Stage::Follow(mut tracer) => {
                budget.spend(1);
                match tracer.step_back(links, &self.search) {
                    Some(_) => Stage::Follow(tracer),
                    None => self.search_for(grid, network, tracer.node, pace)?,
                }
            }
            Stage::Trace(tracer) => self.trace(grid, links, tracer, budget)?,
            Stage::Straighten if !self.straightener.advance(links, &self.stops, budget).is_done() => Stage::Straighten,
            Stage::Straighten => Stage::Write(0),
            Stage::Write(written) => self.write(grid, links, pace, written, budget)?,
            Stage::Idle | Stage::Done | Stage::Failed(_) => self.stage,
        })
    }

    fn begin(&mut self, grid: &Grid, network: &Network, pace: Pace) -> Result<Stage> {
        self.route.is_partial = false;
        let links = &network.links;
        let has_moved = |end: &End| links.node_in(&grid.level, end.cell).is_none();
        self.has_moved_an_end = self.sources.iter().chain([&self.target]).flatten().any(has_moved);
        let what = if self.flow == Flow::Forward { "goal" } else { "start" };
        if let [Some(only)] = self.sources[..] {
            grid.stand_at(links, if self.flow == Flow::Forward { "start" } else { "goal" }, only)?;
        }
        // A goal that gives way to the closest floor does so by that rule alone.
        let target = self.target.map(|end| if self.options.closest { End::exactly(end.cell) } else { end });
        match target.map(|end| grid.stand_at(links, what, end)) {
            Some(Ok(target)) => self.search_for(grid, network, target, pace),
            Some(Err(error)) if !self.options.closest => Err(error),
            _ => self.settle_for_closest(grid, network, pace),
        }
    }

    fn search_for(&mut self, grid: &Grid, network: &Network, target: Node, pace: Pace) -> Result<Stage> {
        let Network { links, index, .. } = network;
        let is_open = |&source: &Node| {
            let (from, to) = if self.flow == Flow::Forward { (source, target) } else { (target, source) };
            !index.rules_out(from, to)
        };
        let mut sources =
            self.sources.iter().flatten().filter_map(|&end| grid.node_at(links, end)).filter(is_open).peekable();
        if sources.peek().is_none() {
            return self.give_up(grid, network, pace);
        }
        self.search.start(links, index, sources, target, Travel::at(self.flow, pace), self.want)?;
        self.lacks_a_source = self.search.source_count() < self.sources.iter().flatten().count();
        Ok(Stage::Search)
    }

    fn after_search(&mut self, grid: &Grid, network: &Network, pace: Pace) -> Result<Stage> {
        self.stops.clear();

        self.straightener.restart();
        match Tracer::new(&self.search) {
            Some(tracer) => Ok(if self.want == Want::Route { Stage::Trace(tracer) } else { Stage::Done }),
            None => self.give_up(grid, network, pace),
        }
    }

    fn give_up(&mut self, grid: &Grid, network: &Network, pace: Pace) -> Result<Stage> {
        match (&self.sources[..], self.target) {
            _ if self.options.closest => self.settle_for_closest(grid, network, pace),
            (&[Some(start)], Some(goal)) if self.flow == Flow::Forward => {
                Err(NoRoute::Between(start.cell, goal.cell).into())
            }
            (_, target) => Err(NoRoute::ToAny(target.map(|end| end.cell).unwrap_or_default()).into()),
        }
    }

    fn start_node(&self, grid: &Grid, links: &Links) -> Result<Node> {
        grid.stand_at(links, "start", self.sources[0].expect("a single start is always located"))
    }

    /// Tries the nearest floors that the regions do not rule out, which is nearly always right, before it floods.
    fn settle_for_closest(&mut self, grid: &Grid, network: &Network, pace: Pace) -> Result<Stage> {
        let Network { links, index, .. } = network;
        let start = self.start_node(grid, links)?;
        self.closest.clear();
        if !std::mem::replace(&mut self.route.is_partial, true) {
            self.closest.look_nearby(grid, links, |node| !index.rules_out(start, node))?;
            if !self.closest.floors().is_empty() {
                return self.choose_closest(grid, network, pace);
            }
        }
        self.flood.start(links, [start], Travel::at(Flow::Forward, pace), MAX_COST);
        Ok(Stage::Flood)
    }

    fn choose_closest(&mut self, grid: &Grid, network: &Network, pace: Pace) -> Result<Stage> {
        let Network { links, index, .. } = network;
        if let [only] = *self.closest.floors() {
            return self.search_for(grid, network, only, pace);
        }
        let start = self.start_node(grid, links)?;
        let floors = self.closest.floors().iter().copied();
        self.search.start(links, index, floors, start, Travel::at(Flow::Backward, pace), Want::Route)?;
        Ok(Stage::Choose)
    }

    fn trace(&mut self, grid: &Grid, links: &Links, mut tracer: Tracer, budget: &mut Budget) -> Result<Stage> {
        while !budget.is_spent() {
            let (stop, is_last) = Stop::trace(&mut tracer, links, &self.search, self.flow, !self.options.straighten);
            budget.spend(1 + stop.floor_count());
            self.stops.try_push(stop)?;
            if is_last {
                let is_source = |end: &Option<End>| end.and_then(|end| grid.node_at(links, end)) == Some(tracer.node);
                self.route.chosen = self.sources.iter().position(is_source).unwrap_or(0);
                stops::put_in_order(&mut self.stops, self.flow);
                return Ok(if self.options.straighten { Stage::Straighten } else { Stage::Write(0) });
            }
        }
        Ok(Stage::Trace(tracer))
    }

    /// The old points stay until nothing can fail any more.
    fn write(&mut self, grid: &Grid, links: &Links, pace: Pace, written: usize, budget: &mut Budget) -> Result<Stage> {
        let stops = if self.options.straighten { &self.straightener.corners } else { &self.stops };
        let points = &mut self.route.points;
        if written == 0 {
            points.make_room(stops.iter().map(Stop::floor_count).sum::<usize>().saturating_sub(points.len()))?;
            points.clear();
        }
        for (index, stop) in stops.iter().enumerate().skip(written) {
            if budget.is_spent() {
                return Ok(Stage::Write(index));
            }
            stop.write(links, &grid.level.frame, pace, points);
            budget.spend(stop.floor_count());
        }
        Ok(Stage::Done)
    }

    pub(super) fn bytes(&self) -> usize {
        self.search.bytes() + self.flood.bytes() + self.stops.bytes() + self.route.points.bytes()
    }
}
