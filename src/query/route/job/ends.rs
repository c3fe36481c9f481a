//! The first machine: from the positions of a query to the floors that a search runs between.

use glam::Vec3;

use super::shortlist::Shortlist;
use super::{Changes, Request, Slice};
use crate::error::ensure;
use crate::grid::{Cursor, End};
use crate::level::{MAX_COST, Node};
use crate::links::{Flow, Travel};
use crate::memory::TryGrow;
use crate::query::reach::Goal;
use crate::query::route::closest::Closest;
use crate::search::navmesh::Navmesh;
use crate::search::{Catchment, Pilot, Place, Tracer, Want};
use crate::space::{Rect, Tile};
use crate::{Cell, Ends, Grid, NoRoute, Progress, Reach, Result};

/// After so many floors that were closest and cut off, it floods what can be reached instead.
const MOST_MISSES: u32 = 32;

/// After so many, it rules roofs out as it comes to them. That meshes the ground around each.
const FEW_MISSES: u32 = 2;

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Done,
    /// So many sources have been looked up.
    Gather(usize),
    /// The goal's side is small: look for the closest floor beyond it, in the ring of tiles that is so many from the goal's.
    Ring(i32),
    /// Find the islands that a body can reach, and then look in rings for the closest floor of those.
    Explore,
    /// The goal is cut off: flood what can be reached, then pick the floor that is closest to it.
    Flood,
    /// So many sheets have been looked through.
    Pick(usize),
    /// Several floors are as close: search from them back to the start, and follow the route to the one that wins.
    Choose,
    Follow(Tracer),
}

pub(super) enum Located {
    NotYet,
    StartAgain,
    Target(Node),
}

#[derive(Default)]
pub(super) struct EndFinder {
    stage: Stage,
    /// The search runs from the `sources` to the `target`: backward, if it is the goals that are many.
    sources: Vec<Goal>,
    /// Which of many places are among those.
    pub shortlist: Shortlist,
    target: Option<End>,
    flow: Flow,
    /// Where the edit log was when they were looked up.
    located_at: Cursor,
    closest: Closest,
    reachable: Catchment,
    /// The floors of the sources, each with its source's place in the list.
    pub floors: Vec<(Node, usize)>,
    /// Whether the closest floor has taken the goal's place.
    pub is_partial: bool,
    /// How many goals in a row have been cut off.
    misses: u32,
    has_flooded: bool,
    /// Whether a source was passed over. Any edit may bring it into play, even one that the search never sees.
    lacks_a_source: bool,
    /// Whether an end has moved off a floor that the mover cannot stand on. Any edit may move it again.
    has_moved_an_end: bool,
}

/// Setting out.
impl EndFinder {
    /// It is left as it was if that fails.
    pub fn locate(&mut self, grid: &Grid, ends: Ends, request: &Request) -> Result<()> {
        ensure!(
            !request.closest || matches!(ends, Ends::Between(..)),
            "the closest floor needs one start and one goal"
        );
        let old = self.sources.len();
        let (target, flow) = self.add_sources(grid, ends, request).inspect_err(|_| self.sources.truncate(old))?;
        self.sources.drain(..old);
        self.target = target;
        self.flow = flow;
        self.located_at = grid.edits.now();
        Ok(())
    }

    /// Gives the target and the flow.
    fn add_sources(&mut self, grid: &Grid, ends: Ends, request: &Request) -> Result<(Option<End>, Flow)> {
        let &Request { class, reach, .. } = request;
        let (list, many, what, one, flow) = match ends {
            Ends::Between(start, goal) => return self.add_one_source(grid, [start, goal], request),
            Ends::ToNearest(start, goals) => ("goals", goals, "start", start, Flow::Backward),
            Ends::FromNearest(starts, goal) => ("starts", starts, "goal", goal, Flow::Forward),
        };
        ensure!(
            flow == Flow::Backward || reach == Reach::Floor,
            "a goal that is reached from beside or from a range needs one start"
        );
        ensure!(!many.is_empty(), "the list of {list} is empty");
        grid.check_goals(list, many, reach)?;
        let target = grid.locate(what, one, class)?;
        self.sources.make_room(many.len())?;
        self.shortlist.start(grid, many, target.cell, request)?;
        self.sources.extend(self.shortlist.goals(grid, reach));
        Ok((Some(target), flow))
    }

    fn add_one_source(
        &mut self,
        grid: &Grid,
        [start, goal]: [Vec3; 2],
        request: &Request,
    ) -> Result<(Option<End>, Flow)> {
        // A mistake at either end outranks "no route" at the other, so the goal is checked before the start is looked up.
        let goal_point = grid.anchor("goal", goal, request.class)?;
        let within_reach = (request.reach != Reach::Floor).then(|| grid.point("goal", goal)).transpose()?;
        let start = grid.locate("start", start, request.class)?;
        let (source, target, flow) = match within_reach {
            Some(point) => (Goal::Point(point), Some(start), Flow::Backward),
            None if request.closest => (Goal::Floor(start), grid.end_at(goal_point), Flow::Forward),
            None => (Goal::Floor(start), Some(grid.locate("goal", goal, request.class)?), Flow::Forward),
        };
        self.sources.try_push(source)?;
        self.shortlist.clear();
        self.closest.goal = goal_point;
        Ok((target, flow))
    }

    pub fn take_cells(&mut self, grid: &Grid, start: Cell, goals: impl Iterator<Item = Cell>) -> Result<()> {
        let start = End::exactly(start);
        self.shortlist.clear();
        self.sources.clear();
        self.sources.try_extend(goals.map(|goal| Goal::Floor(End::exactly(goal))))?;
        if let [Goal::Floor(only)] = &mut self.sources[..] {
            self.target = Some(std::mem::replace(only, start));
            self.flow = Flow::Forward;
        } else {
            self.target = Some(start);
            self.flow = Flow::Backward;
        }
        self.located_at = grid.edits.now();
        Ok(())
    }

    fn placed_sources(&self) -> impl Iterator<Item = Goal> {
        self.sources.iter().copied().filter(Goal::is_placed)
    }

    /// The start, if there is only one.
    fn start(&self) -> Option<End> {
        match self.sources[..] {
            [Goal::Floor(start)] if self.flow == Flow::Forward => Some(start),
            _ => self.target.filter(|_| self.flow == Flow::Backward),
        }
    }

    /// That of the search. One to the closest floor always runs forward.
    pub fn flow(&self) -> Flow {
        if self.is_partial { Flow::Forward } else { self.flow }
    }

    /// The start and the goal as they were asked for, where the route uses the `chosen` source and the search's target
    /// is in this cell.
    pub fn as_asked(&self, chosen: usize, target: Cell) -> [Option<End>; 2] {
        let source = self.sources.get(chosen).copied().and_then(Goal::end);
        match self.flow {
            _ if self.is_partial => [self.start(), Some(End::near(self.closest.goal, target))],
            Flow::Forward => [source, self.target],
            _ => [self.target, source],
        }
    }

    /// Hears from how many floors the search has set out.
    pub fn note_floors_used(&mut self, count: usize, request: &Request) {
        let has_a_floor_each = request.reach == Reach::Floor || request.is_any_angle() && self.floors.len() == 1;
        self.lacks_a_source = count < if has_a_floor_each { self.placed_sources().count() } else { self.floors.len() };
    }
}

/// Taking more of many places. Each of these says whether it has, and then the job must begin again.
impl EndFinder {
    /// For a search that has ended.
    pub fn gains_rivals(&mut self, slice: &mut Slice) -> bool {
        let (Some(cost), Some(target)) = (slice.search.cost(), self.target) else { return false };
        self.shortlist.admit_rivals(cost, target.cell, self.flow, slice) && self.take_the_shortlist(slice)
    }

    pub fn gains_rivals_by_edits(&mut self, slice: &mut Slice) -> bool {
        let (Some(cost), Some(target)) = (self.shortlist.cost_in_doubt(slice.grid), self.target) else { return false };
        self.shortlist.admit_rivals(cost, target.cell, self.flow, slice) && self.take_the_shortlist(slice)
    }

    fn gains_the_next_nearest(&mut self, slice: &mut Slice) -> bool {
        self.shortlist.admit_the_next_nearest() && self.take_the_shortlist(slice)
    }

    fn take_the_shortlist(&mut self, slice: &mut Slice) -> bool {
        self.sources.clear();
        self.sources.extend(self.shortlist.goals(slice.grid, slice.request.reach));
        slice.budget.spend(self.sources.len());
        true
    }
}

/// Following edits.
impl EndFinder {
    /// Looks the positions up again after edits, and says whether other floors are under them now.
    pub fn relocate(&mut self, grid: &Grid, request: &Request) -> Result<bool> {
        if !grid.edits.catch_up(&mut self.located_at) {
            return Ok(false);
        }
        let start = self.start().map(|start| grid.relocate("start", start, request.class)).transpose()?;
        let target = match self.flow {
            Flow::Backward => start,
            _ if request.closest => grid.end_at(self.closest.goal),
            _ => self.target.map(|goal| grid.relocate("goal", goal, request.class)).transpose()?,
        };
        let mut has_moved = std::mem::replace(&mut self.target, target) != target;
        for source in &mut self.sources {
            let relocated = source.relocated(grid);
            has_moved |= std::mem::replace(source, relocated) != relocated;
        }
        Ok(has_moved)
    }

    /// Whether changes to the links may have given the route other floors to end on.
    pub fn may_have_moved(&self, changes: Changes, slice: &Slice) -> bool {
        let Some(changes) = changes else {
            return self.depends_on_all_ground(slice) || slice.request.reach != Reach::Floor;
        };
        let &Request { class, reach, .. } = slice.request;
        let is_by_a_goal = |node: Node| {
            let column = slice.grid.level.terrain.sheet_place(node.sheet()).0.column(node.slot());
            self.placed_sources().any(|goal| goal.around(slice.grid, class, reach).grown(Tile::SIDE).contains(column))
        };
        !changes.is_empty() && self.depends_on_all_ground(slice)
            || reach != Reach::Floor && changes.iter().any(|change| is_by_a_goal(change.node))
    }

    fn depends_on_all_ground(&self, slice: &Slice) -> bool {
        match self.stage {
            Stage::Gather(_) => self.has_moved_an_end || slice.request.reach == Reach::Floor,
            _ => self.has_moved_an_end || self.is_partial || self.lacks_a_source,
        }
    }
}

/// Finding the floors.
impl EndFinder {
    /// Finds in slices the leaps that the first look at the start and the goal will need.
    pub fn find_leaps_around(&self, Slice { grid, links, request, budget, .. }: &mut Slice) -> Result<Progress> {
        if !links.leaps() || !budget.is_limited() {
            return Ok(Progress::Done);
        }
        let source = self.sources.first().and_then(|source| source.end());
        for column in source.into_iter().chain(self.target).map(|end| end.cell.column()) {
            let read = if request.is_any_angle() { Navmesh::read_around(column) } else { Rect::of(column) };
            if !links.find_leaps_for(&grid.level, read, budget)?.is_done() {
                return Ok(Progress::Working);
            }
        }
        Ok(Progress::Done)
    }

    pub fn begin(&mut self, Slice { grid, links, .. }: &Slice) -> Result<()> {
        self.is_partial = false;
        self.misses = 0;
        self.has_flooded = false;
        self.shortlist.forget_the_cost();
        self.floors.clear();
        let ends = self.sources.iter().filter_map(|source| source.end());
        self.has_moved_an_end = ends.chain(self.target).any(|end| links.node_in(&grid.level, end.cell).is_none());
        if let [Goal::Floor(only)] = self.sources[..] {
            grid.stand_at(links, if self.flow == Flow::Forward { "start" } else { "goal" }, only)?;
        }
        self.stage = Stage::Gather(0);
        Ok(())
    }

    pub fn step(&mut self, pilot: &mut Pilot, slice: &mut Slice) -> Result<Located> {
        match self.stage {
            Stage::Gather(first) => self.gather(first, slice),
            Stage::Ring(ring) => self.look_in_ring(ring, pilot, slice),
            Stage::Explore => self.explore(slice),
            Stage::Flood if !slice.flood.advance(slice.links, slice.budget)?.is_done() => Ok(Located::NotYet),
            Stage::Flood => self.go_on_with(Stage::Pick(0)),
            Stage::Pick(sheet) if sheet < slice.links.sheet_count() => {
                for (node, _) in slice.flood.reached_in(slice.links, sheet) {
                    self.closest.offer(slice.grid, slice.links, node)?;
                    slice.budget.spend(1);
                }
                self.go_on_with(Stage::Pick(sheet + 1))
            }
            Stage::Pick(_) => self.choose_closest(slice),
            Stage::Choose if !slice.search.advance(slice.links, &slice.nav_graph.index, slice.budget)?.is_done() => {
                Ok(Located::NotYet)
            }
            Stage::Choose => match Tracer::new(slice.search) {
                Some(tracer) => self.go_on_with(Stage::Follow(tracer)),
                None => self.settle_for_closest(slice),
            },
            Stage::Follow(mut tracer) => {
                slice.budget.spend(1);
                match tracer.step_back(slice.links, slice.search) {
                    Some(_) => self.go_on_with(Stage::Follow(tracer)),
                    None => self.end_with(tracer.node),
                }
            }
            Stage::Done => unreachable!("the ends have been found"),
        }
    }

    fn go_on_with(&mut self, stage: Stage) -> Result<Located> {
        self.stage = stage;
        Ok(Located::NotYet)
    }

    fn end_with(&mut self, target: Node) -> Result<Located> {
        self.stage = Stage::Done;
        Ok(Located::Target(target))
    }

    /// Looks up the floors of the sources from `first` on, and then the target's. Only a range takes any time.
    fn gather(&mut self, first: usize, slice: &mut Slice) -> Result<Located> {
        let Slice { grid, links, request, .. } = *slice;
        for (index, source) in self.sources.iter().enumerate().skip(first) {
            if slice.budget.is_spent() {
                return self.go_on_with(Stage::Gather(index));
            }
            source.each_floor(grid, links, request.reach, |node| self.floors.try_push((node, index)))?;
            slice.budget.spend(source.around(grid, request.class, request.reach).area() as usize / 2);
        }
        // A line from a lone floor needs no search, which would leave no cost to rule the others out by.
        if self.floors.len() == 1 && request.is_any_angle() && self.gains_the_next_nearest(slice) {
            return Ok(Located::StartAgain);
        }
        if self.flow == Flow::Backward {
            return self.end_with(self.start_node(slice)?);
        }
        // A goal that gives way to the closest floor does so by that rule alone.
        let target = self.target.map(|end| if request.closest { End::exactly(end.cell) } else { end });
        match target.map(|end| grid.stand_at(links, "goal", end)) {
            Some(Ok(target)) => self.end_with(target),
            Some(Err(error)) if !request.closest => Err(error),
            _ => self.settle_for_closest(slice),
        }
    }

    fn start_node(&self, slice: &Slice) -> Result<Node> {
        slice.grid.stand_at(slice.links, "start", self.start().expect("there is a single start"))
    }

    /// For a search that has found no route.
    pub fn give_up(&mut self, is_goal_cut_off: bool, slice: &mut Slice) -> Result<Located> {
        if !slice.request.is_any_angle() {
            slice.nav_graph.usage.note_cells();
        }
        if self.gains_the_next_nearest(slice) {
            return Ok(Located::StartAgain);
        }
        match (&self.sources[..], self.target) {
            _ if slice.request.closest && is_goal_cut_off && self.misses < MOST_MISSES && !self.has_flooded => {
                self.misses += 1;
                self.is_partial = true;
                self.set_out_afresh(slice)?;
                self.go_on_with(Stage::Ring(0))
            }
            // The floor that a flood has reached is the last that there is to try.
            _ if slice.request.closest && !self.has_flooded => self.settle_for_closest(slice),
            (&[Goal::Floor(start)], Some(goal)) if self.flow == Flow::Forward => {
                Err(NoRoute::Between(start.cell, goal.cell).into())
            }
            (_, target) => Err(NoRoute::ToAny(target.map(|end| end.cell).unwrap_or_default()).into()),
        }
    }

    /// Tries the nearest floors that the regions do not rule out, which is nearly always right, before it floods.
    fn settle_for_closest(&mut self, slice: &mut Slice) -> Result<Located> {
        let Slice { grid, links, nav_graph, .. } = *slice;
        let start = self.set_out_afresh(slice)?;
        if !std::mem::replace(&mut self.is_partial, true) {
            self.closest.look_nearby(grid, links, |node| !nav_graph.index.rules_out(start, node))?;
            if !self.closest.floors().is_empty() {
                return self.choose_closest(slice);
            }
        }
        self.has_flooded = true;
        if slice.request.is_any_angle() && links.body.is_some() {
            self.reachable.clear();
            return self.go_on_with(Stage::Explore);
        }
        slice.flood.start(links, [start], Travel::at(Flow::Forward, slice.pace), MAX_COST);
        self.go_on_with(Stage::Flood)
    }

    /// Gives the start, which is the only source from now on.
    fn set_out_afresh(&mut self, slice: &Slice) -> Result<Node> {
        let start = self.start_node(slice)?;
        self.floors.clear();
        self.floors.try_push((start, 0))?;
        self.closest.clear();
        Ok(start)
    }

    fn explore(&mut self, slice: &mut Slice) -> Result<Located> {
        let Slice { grid, links, nav_graph, .. } = *slice;
        let Some(reader) = nav_graph.reader_within(&grid.level, slice.budget)? else { return Ok(Located::NotYet) };
        let start = self.start_node(slice)?;
        if let Some(spot) = reader.spot_by(start, Place::on(links, start).at) {
            self.reachable.add(spot.island())?;
        }
        if !self.reachable.spread(&reader, slice.budget)?.is_done() {
            return Ok(Located::NotYet);
        }
        self.closest.offer(grid, links, start)?;
        reader.vouch_for(()).and_then(|()| self.go_on_with(Stage::Ring(0)))
    }

    fn look_in_ring(&mut self, ring: i32, pilot: &mut Pilot, slice: &mut Slice) -> Result<Located> {
        let Slice { grid, links, nav_graph, .. } = *slice;
        let Some(reader) = nav_graph.reader_within(&grid.level, slice.budget)? else { return Ok(Located::NotYet) };
        let start = self.start_node(slice)?;
        let island_of = |node| reader.spot_by(node, Place::on(links, node).at).map(|spot| spot.island());
        let start_island = island_of(start).filter(|_| self.misses > FEW_MISSES);
        let Self { closest, reachable, has_flooded, .. } = self;
        for tile in closest.ring(grid, ring) {
            slice.budget.spend(1);
            for &sheet in grid.level.terrain.sheets_of(tile) {
                let district = reader.navmesh.district_of(Node::new(sheet, 0));
                let has_hope = closest.may_be_on(links, tile)
                    && match has_flooded {
                        true => reachable.enters(district),
                        false => !pilot.rules_out_district(&reader, district, start_island)?,
                    };
                let may_reach =
                    |island| if *has_flooded { reachable.contains(island) } else { !pilot.rules_out(island) };
                let is_hopeful =
                    |node| !nav_graph.index.rules_out(start, node) && island_of(node).map_or(!*has_flooded, may_reach);
                if has_hope {
                    slice.budget.spend(links.floor_count_of(sheet as usize));
                    closest.look_in(grid, links, sheet, is_hopeful)?;
                }
            }
        }
        reader.settle_up(slice.budget)?;
        if closest.ends_with(grid, links, ring) {
            self.choose_closest(slice)
        } else {
            self.go_on_with(Stage::Ring(ring + 1))
        }
    }

    fn choose_closest(&mut self, slice: &mut Slice) -> Result<Located> {
        if slice.request.is_any_angle() {
            let (links, start) = (slice.links, slice.links.point(self.start_node(slice)?));
            let rank = |&node: &Node| (links.rules.distance(links.point(node) - start).to_bits(), links.cell(node));
            let nearest = self.closest.floors().iter().copied().min_by_key(rank);
            return self.end_with(nearest.expect("the start's own floor is within reach"));
        }
        if let [only] = *self.closest.floors() {
            return self.end_with(only);
        }
        let (floors, start) = (self.closest.floors().iter().copied(), self.start_node(slice)?);
        let travel = (Travel::at(Flow::Backward, slice.pace), &slice.request.timings[..]);
        slice.search.start(slice.links, &slice.nav_graph.index, floors, start, travel, Want::Route)?;
        self.go_on_with(Stage::Choose)
    }
}
