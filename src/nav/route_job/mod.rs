//! A route query as a job that runs in slices. One-shot queries are the same job with no limit on its budget.

mod any_angle;
mod finish;
mod start;

use glam::DVec3;

use super::closest::Closest;
use super::grid::Grid;
use super::network::{Extent, Network};
use super::places::End;
use super::reach::{Goal, Reach};
use super::route::{Route, RouteExtras, RouteOptions};
use super::shaping::Shaper;
use super::stops::Stop;
use super::straighten::Straightener;
use crate::grid::{Class, Cost, Flow, Links, MAX_COST, Mark, Node, Pace, Tile, Travel};
use crate::memory::TryGrow;
use crate::search::{Bend, Flood, Pilot, Search, Tracer, Want};
use crate::{Budget, Error, FeatureId, NoRoute, Progress, Result, Seconds};

#[derive(Clone, Copy, Debug, Default)]
enum Stage {
    #[default]
    Idle,
    Begin,
    /// So many sources have been looked up.
    Gather(usize),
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
    /// For a route at any angle. Where the ends have to be chosen, that is first done floor by floor.
    Pilot,
    Shape,
    WriteLine(usize),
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
    sources: Vec<Goal>,
    extras: RouteExtras,
    timings: Vec<(FeatureId, Seconds)>,
    /// The floors of the sources, each with its source's place in the list.
    floors: Vec<(Node, usize)>,
    target: Option<End>,
    flow: Flow,
    /// The one start, if it is, which the closest floor is looked for from.
    start: Option<End>,
    closest: Closest,
    /// The grid's revision when the ends were looked up.
    located_at: u64,
    /// Where the class has to be linked.
    extent: Extent,
    /// Whether a source was passed over. Any edit may bring it into play, even one that the search never sees.
    lacks_a_source: bool,
    /// Whether an end has moved off a floor that the mover cannot stand on. Any edit may move it again.
    has_moved_an_end: bool,
    mark: Mark,
    pub(super) search: Search,
    pub(super) flood: Flood,
    stops: Vec<Stop>,
    straightener: Straightener,
    pilot: Pilot,
    turns: Vec<Bend>,
    shaper: Shaper,
    /// The start and the goal as they were asked for, in grid space, if they are over the floors that the route ends on.
    very_ends: [Option<DVec3>; 2],
    /// Whether the search has been run, to choose the ends or for the ground's costs, and whether for the second.
    has_searched: bool,
    has_a_course: bool,
    /// Where it is not what the search found, the time of what has been written, as a cost.
    timed: Cost,
    pub(super) route: Route,
}

impl RouteJob {
    /// Works until the route is found or the budget is spent. With no route, that is the error.
    pub fn advance(&mut self, grid: &Grid, mut budget: Budget) -> Result<Progress> {
        match self.stage {
            Stage::Idle => return Err(Error::NotReady("the route job has not been started")),
            Stage::Done => return Ok(Progress::Done),
            Stage::Failed(reason) => return Err(reason.into()),
            _ => {}
        }
        self.follow_ends(grid).inspect_err(|error| self.fail(error))?;
        while !matches!(self.stage, Stage::Done) {
            let Some(network) = grid.networks.get(&grid.level, self.class, self.extent, &mut budget)? else {
                return Ok(Progress::Working);
            };
            self.catch_up(grid, &network, &mut budget).inspect_err(|_| self.stage = Stage::Begin)?;
            let extent = self.extent;
            while !matches!(self.stage, Stage::Done) && self.extent == extent {
                if budget.is_spent() {
                    return Ok(Progress::Working);
                }
                self.stage = self.next_stage(grid, &network, &mut budget).inspect_err(|error| self.fail(error))?;
            }
        }
        Ok(Progress::Done)
    }

    /// The route, once [`advance`](Self::advance) is done.
    pub fn route(&self) -> Option<&Route> {
        matches!(self.stage, Stage::Done).then_some(&self.route)
    }

    fn fail(&mut self, error: &Error) {
        self.stage = if let Error::NoRoute(reason) = error { Stage::Failed(*reason) } else { Stage::Begin };
    }

    fn placed_sources(&self) -> impl Iterator<Item = Goal> {
        self.sources.iter().copied().filter(Goal::is_placed)
    }

    fn catch_up(&mut self, grid: &Grid, network: &Network, budget: &mut Budget) -> Result<()> {
        let Network { links, index, .. } = network;
        let changes = links.journal.since(std::mem::replace(&mut self.mark, links.journal.now()));
        let is_edited = changes.is_none_or(|changes| !changes.is_empty());
        let is_by_a_goal = |node: Node| {
            let column = grid.level.terrain.sheet_place(node.sheet()).0.column(node.slot());
            self.placed_sources()
                .any(|goal| goal.around(grid, self.class, self.extras.reach).grown(Tile::SIDE).contains(column))
        };
        let may_change_the_reach =
            || changes.is_none_or(|changes| changes.iter().any(|change| is_by_a_goal(change.node)));
        let may_move_an_end = || {
            let is_by = |node: Node, end: Node| links.column(node).cells_to(links.column(end)) <= 2;
            changes.is_none_or(|changes| {
                changes.iter().any(|change| self.pilot.ends().iter().any(|end| is_by(change.node, end.node)))
            })
        };
        match self.stage {
            Stage::Begin => {}
            _ if self.extras.reach != Reach::Floor && may_change_the_reach() => self.stage = Stage::Begin,
            Stage::Gather(_) if self.extras.reach != Reach::Floor && !self.has_moved_an_end => {}
            Stage::Gather(_) if is_edited => self.stage = Stage::Begin,
            Stage::Gather(_) => {}
            // Any edit may bring another floor closer to the goal.
            _ if is_edited && (self.route.is_partial || self.lacks_a_source || self.has_moved_an_end) => {
                self.stage = Stage::Begin
            }
            Stage::Flood | Stage::Pick(_) => {}
            Stage::Pilot | Stage::Shape | Stage::WriteLine(_) if may_move_an_end() => self.stage = Stage::Begin,
            _ if self.has_searched && !self.search.catch_up(links, index)? => self.stage = Stage::Begin,
            Stage::Pilot | Stage::Shape | Stage::WriteLine(_) if is_edited => {
                let before = *budget;
                let is_settled =
                    !self.has_searched || self.search.advance(links, index, budget)?.is_done() && *budget == before;
                self.stage = if is_settled { Stage::Pilot } else { Stage::Begin };
            }
            Stage::Trace(_) | Stage::Straighten | Stage::Write(_) if is_edited => {
                let before = *budget;
                let is_settled = self.search.advance(links, index, budget)?.is_done() && *budget == before;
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
            Stage::Begin => self.begin(grid, links)?,
            Stage::Gather(source) => self.gather(grid, network, pace, source, budget)?,
            Stage::Search if !self.search.advance(links, &network.index, budget)?.is_done() => Stage::Search,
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
            Stage::Choose if !self.search.advance(links, &network.index, budget)?.is_done() => Stage::Choose,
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
            Stage::Trace(tracer) => self.trace(grid, links, tracer, pace, budget)?,
            Stage::Straighten if !self.straightener.advance(links, &self.stops, budget)?.is_done() => Stage::Straighten,
            Stage::Straighten => Stage::Write(0),
            Stage::Write(written) => self.write(grid, links, pace, written, budget)?,
            Stage::Pilot => self.pilot(grid, network, pace, budget)?,
            Stage::Shape if !self.shaper.advance(links, pace, budget)?.is_done() => Stage::Shape,
            Stage::Shape => self.set_very_ends().map(|()| Stage::WriteLine(0))?,
            Stage::WriteLine(written) => self.write_line(grid, links, pace, written, budget)?,
            Stage::Idle | Stage::Done | Stage::Failed(_) => self.stage,
        })
    }

    fn begin(&mut self, grid: &Grid, links: &Links) -> Result<Stage> {
        (self.route.is_partial, self.route.is_any_angle) = (false, self.extras.any_angle);
        self.floors.clear();
        let floors = self.sources.iter().filter_map(|source| source.end());
        self.has_moved_an_end = floors.chain(self.target).any(|end| links.node_in(&grid.level, end.cell).is_none());
        if let [Goal::Floor(only)] = self.sources[..] {
            grid.stand_at(links, if self.flow == Flow::Forward { "start" } else { "goal" }, only)?;
        }
        Ok(Stage::Gather(0))
    }

    /// Looks up the floors of the sources from `first` on, and then sets out. Only a range takes any time.
    fn gather(
        &mut self,
        grid: &Grid,
        network: &Network,
        pace: Pace,
        first: usize,
        budget: &mut Budget,
    ) -> Result<Stage> {
        let links = &network.links;
        for (index, source) in self.sources.iter().enumerate().skip(first) {
            if budget.is_spent() {
                return Ok(Stage::Gather(index));
            }
            source.each_floor(grid, links, self.extras.reach, |node| self.floors.try_push((node, index)))?;
            budget.spend(source.around(grid, self.class, self.extras.reach).area() as usize / 2);
        }
        if self.flow == Flow::Backward {
            let start = self.start_node(grid, links)?;
            return self.search_for(grid, network, start, pace);
        }
        // A goal that gives way to the closest floor does so by that rule alone.
        let target = self.target.map(|end| if self.options.closest { End::exactly(end.cell) } else { end });
        match target.map(|end| grid.stand_at(links, "goal", end)) {
            Some(Ok(target)) => self.search_for(grid, network, target, pace),
            Some(Err(error)) if !self.options.closest => Err(error),
            _ => self.settle_for_closest(grid, network, pace),
        }
    }

    /// The flow of the search that is traced. One to the closest floor always runs forward.
    fn traced_flow(&self) -> Flow {
        if self.route.is_partial { Flow::Forward } else { self.flow }
    }

    fn search_for(&mut self, grid: &Grid, network: &Network, target: Node, pace: Pace) -> Result<Stage> {
        let (Network { links, index, .. }, flow) = (network, self.traced_flow());
        let is_open = |&source: &Node| {
            let (from, to) = if flow == Flow::Forward { (source, target) } else { (target, source) };
            !index.rules_out(from, to)
        };
        let mut sources = self.floors.iter().map(|floor| floor.0).filter(is_open).peekable();
        if sources.peek().is_none() {
            return self.give_up(grid, network, pace);
        }
        (self.has_searched, self.has_a_course) = (!self.extras.any_angle || self.floors.len() > 1, false);
        if let [(source, chosen)] = self.floors[..]
            && self.extras.any_angle
        {
            (self.route.chosen, self.lacks_a_source) = (chosen, self.placed_sources().count() > 1);
            return Ok(self.set_course(grid, links, [source, target], pace));
        }
        self.search.start(links, index, sources, target, (Travel::at(flow, pace), &self.timings), self.want)?;
        let wanted = if self.extras.reach == Reach::Floor { self.placed_sources().count() } else { self.floors.len() };
        self.lacks_a_source = self.search.source_count() < wanted;
        Ok(Stage::Search)
    }

    /// A search proves nothing if it has come to where the class is not linked. Then this asks for twice as much.
    fn widen_extent(&mut self, grid: &Grid, network: &Network) -> bool {
        let (Extent::Around(known), Some(needed)) = (self.extent, self.search.ground_needed()) else { return false };
        let needed = needed.union(known);
        if network.is_linked(&grid.level, Extent::Around(needed)) {
            self.extent = Extent::Around(needed);
            return false;
        }
        self.extent = Extent::Around(needed.grown(needed.width().min(needed.depth()) as i32 / 4));
        true
    }

    fn after_search(&mut self, grid: &Grid, network: &Network, pace: Pace) -> Result<Stage> {
        if self.widen_extent(grid, network) {
            return Ok(Stage::Begin);
        }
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
            (&[Goal::Floor(start)], Some(goal)) if self.flow == Flow::Forward => {
                Err(NoRoute::Between(start.cell, goal.cell).into())
            }
            (_, target) => Err(NoRoute::ToAny(target.map(|end| end.cell).unwrap_or_default()).into()),
        }
    }

    fn start_node(&self, grid: &Grid, links: &Links) -> Result<Node> {
        grid.stand_at(links, "start", self.start.expect("a single start is always located"))
    }

    /// Tries the nearest floors that the regions do not rule out, which is nearly always right, before it floods.
    fn settle_for_closest(&mut self, grid: &Grid, network: &Network, pace: Pace) -> Result<Stage> {
        let Network { links, index, .. } = network;
        // The closest floor may be anywhere.
        if std::mem::take(&mut self.extent) != Extent::Whole && !links.is_complete() {
            return Ok(Stage::Begin);
        }
        let start = self.start_node(grid, links)?;
        self.floors.clear();
        self.floors.push((start, 0));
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
        self.has_searched = true;
        self.search.start(
            links,
            index,
            floors,
            start,
            (Travel::at(Flow::Backward, pace), &self.timings),
            Want::Route,
        )?;
        Ok(Stage::Choose)
    }

    pub(crate) fn bytes(&self) -> usize {
        self.search.bytes()
            + self.flood.bytes()
            + self.pilot.bytes()
            + self.turns.bytes()
            + self.shaper.bytes()
            + self.stops.bytes()
            + self.route.points.bytes()
    }
}
