//! The second machine: the search from floor to floor, the search for a line, or one and then the other.

use glam::{DVec3, Vec3Swizzles};

use super::ends::EndFinder;
use super::{Changes, Phase, Slice};
use crate::level::{Node, TagCostTable};
use crate::links::{Flow, GRAIN, Links, Travel};
use crate::memory::TryGrow;
use crate::query::route::stops::{self, Stop};
use crate::search::navmesh::{MAX_SIDE, Reader};
use crate::search::{Bend, Cause, Pilot, Place, Tracer, Trip, Want, walk_to};
use crate::space::Column;
use crate::{Result, RouteStyle, Tags};

/// To a body that is no more cells wide than this, as to a square, gates are far apart and floors are few. So those are asked
/// whenever there is doubt.
const WIDEST_ON_TILES: i32 = 3;

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Floors,
    Trace(Tracer),
    Line,
}

/// What the search from floor to floor is for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Route,
    /// Choosing which of many floors a line goes from.
    Ends,
    /// Finding the way over dearer ground, of which the search for a line knows nothing.
    Costs,
}

pub(super) enum Searched {
    NotYet,
    StartAgain,
    NoRoute,
    Found,
}

#[derive(Default)]
pub(super) struct Searcher {
    stage: Stage,
    /// `None` while it has not been run.
    purpose: Option<Purpose>,
    /// The place in the list of the source that the route uses.
    pub chosen: usize,
    pub stops: Vec<Stop>,
    pub pilot: Pilot,
    /// The floors that a line runs between, and the points in grid space that were asked for.
    floors: [Node; 2],
    points: [Option<DVec3>; 2],
    /// Whether the pilot has been told of those.
    has_set_out: bool,
    /// The bends of the route from floor to floor, where that takes the place of the pilot's line.
    turns: Vec<Bend>,
    /// The start and the goal as they were asked for, in grid space, if they are over the floors that a line ends on.
    pub very_ends: [Option<DVec3>; 2],
}

impl Searcher {
    pub fn start(&mut self, ends: &mut EndFinder, target: Node, slice: &mut Slice) -> Result<Searched> {
        let Slice { links, nav_graph, request, .. } = *slice;
        let flow = ends.flow();
        self.has_set_out = false;
        let is_open = |&source: &Node| {
            let [from, to] = if flow == Flow::Forward { [source, target] } else { [target, source] };
            !nav_graph.index.rules_out(from, to)
        };
        let mut sources = ends.floors.iter().map(|floor| floor.0).filter(is_open).peekable();
        if sources.peek().is_none() {
            return Ok(Searched::NoRoute);
        }
        if let [(source, chosen)] = ends.floors[..]
            && request.is_any_angle()
        {
            self.purpose = None;
            self.chosen = chosen;
            ends.note_floors_used(1, request);
            return Ok(self.start_line(ends, [source, target], slice));
        }
        nav_graph.usage.note_cells();
        self.purpose = Some(if request.is_any_angle() { Purpose::Ends } else { Purpose::Route });
        self.stage = Stage::Floors;
        let travel = (Travel::at(flow, slice.pace), &request.timings[..]);
        slice.search.start(links, &nav_graph.index, sources, target, travel, request.want)?;
        ends.note_floors_used(slice.search.source_count(), request);
        Ok(Searched::NotYet)
    }

    pub fn step(&mut self, ends: &mut EndFinder, slice: &mut Slice) -> Result<Searched> {
        match self.stage {
            Stage::Floors if !slice.search.advance(slice.links, &slice.nav_graph.index, slice.budget)?.is_done() => {
                Ok(Searched::NotYet)
            }
            Stage::Floors if ends.gains_rivals(slice) => Ok(Searched::StartAgain),
            Stage::Floors => Ok(self.start_trace(slice)),
            Stage::Trace(tracer) => self.trace(tracer, ends, slice),
            Stage::Line => self.find_line(ends, slice),
        }
    }

    /// Whether it has found no route because the goal lies in a part of the level that nothing leads into.
    pub fn is_goal_cut_off(&self) -> bool {
        self.has_set_out && self.pilot.is_goal_cut_off()
    }

    /// The line that it has found.
    pub fn bends(&self) -> &[Bend] {
        if self.turns.is_empty() { &self.pilot.bends } else { &self.turns }
    }

    /// Gives the phase that the job must go back to, if any, from the one that it is in.
    pub fn catch_up(&mut self, phase: Phase, changes: Changes, slice: &mut Slice) -> Result<Phase> {
        let is_on_a_line = matches!(self.stage, Stage::Line);
        if is_on_a_line && self.may_have_moved_an_end(changes, slice.links) {
            return Ok(Phase::Begin);
        }
        if self.purpose.is_some() && !slice.search.catch_up(slice.links, &slice.nav_graph.index)? {
            return Ok(Phase::Begin);
        }
        if changes.is_some_and(<[_]>::is_empty) || matches!(self.stage, Stage::Floors) {
            return Ok(phase);
        }
        let is_settled = self.purpose.is_none() || is_settled(slice)?;
        if is_on_a_line {
            return Ok(if is_settled { Phase::Searching } else { Phase::Begin });
        }
        // A shortcut may have opened or closed away from the ground that the search has looked at.
        let is_straightening = slice.request.style == RouteStyle::Straightened && matches!(phase, Phase::Writing);
        if is_settled && !is_straightening {
            return Ok(phase);
        }
        self.stage = Stage::Floors;
        Ok(Phase::Searching)
    }

    fn may_have_moved_an_end(&self, changes: Changes, links: &Links) -> bool {
        let is_by_an_end = |node: Node| {
            // Any edit in a district may move its polygons' edges a little.
            let reach = if links.body.is_some() { 2 * MAX_SIDE as u32 } else { 2 };
            self.floors.iter().any(|&end| links.column(node).cells_to(links.column(end)) <= reach + 2)
        };
        changes.is_none_or(|changes| changes.iter().any(|change| is_by_an_end(change.node)))
    }

    fn start_trace(&mut self, slice: &Slice) -> Searched {
        let Some(tracer) = Tracer::new(slice.search) else { return Searched::NoRoute };
        self.stops.clear();
        self.stage = Stage::Trace(tracer);
        if slice.request.want == Want::Route { Searched::NotYet } else { Searched::Found }
    }

    fn trace(&mut self, mut tracer: Tracer, ends: &EndFinder, slice: &mut Slice) -> Result<Searched> {
        let may_glide = slice.request.style == RouteStyle::Cells && !slice.links.cost_table.has_dislikes();
        while !slice.budget.is_spent() {
            let (stop, is_last) = Stop::trace(&mut tracer, slice.links, slice.search, ends.flow(), may_glide);
            slice.budget.spend(1 + stop.floor_count());
            self.stops.try_push(stop)?;
            if is_last {
                return Ok(self.finish_trace(tracer.node, ends, slice));
            }
        }
        self.stage = Stage::Trace(tracer);
        Ok(Searched::NotYet)
    }

    fn finish_trace(&mut self, source: Node, ends: &EndFinder, slice: &Slice) -> Searched {
        if self.purpose != Some(Purpose::Costs) {
            self.chosen = ends.floors.iter().find(|floor| floor.0 == source).map_or(0, |floor| floor.1);
        }
        stops::put_in_order(&mut self.stops, ends.flow());
        match self.purpose {
            Some(Purpose::Ends) => self.start_line(ends, [source, slice.search.target], slice),
            // An edit meanwhile may have made the line the quicker again, so it is looked at once more.
            Some(Purpose::Costs) => {
                self.stage = Stage::Line;
                Searched::NotYet
            }
            Some(Purpose::Route) | None => Searched::Found,
        }
    }

    fn start_line(&mut self, ends: &EndFinder, [source, target]: [Node; 2], slice: &Slice) -> Searched {
        let Slice { links, nav_graph, .. } = *slice;
        self.floors = if ends.flow() == Flow::Forward { [source, target] } else { [target, source] };
        self.points = ends.as_asked(self.chosen, links.cell(target)).map(|end| end?.point);
        self.has_set_out = false;
        self.stage = Stage::Line;
        nav_graph.usage.note_any_angle();
        Searched::NotYet
    }

    fn set_out(&mut self, reader: &Reader, is_partial: bool, Slice { grid, links, request, pace, .. }: &Slice) {
        let places = [0, 1].map(|end| match self.points[end] {
            Some(point) => reader.fit(self.floors[end], point.xz() - 0.5),
            None => Place::on(links, self.floors[end]),
        });
        // A square's line keeps half a cell from walls, where a game may well put it. A body cannot be so near.
        let is_where_asked = |end: usize, point: DVec3| match links.body {
            Some(_) => places[end].at.abs_diff_eq(point.xz() - 0.5, GRAIN),
            None => Column::under(point) == links.column(self.floors[end]),
        };
        self.very_ends = [0, 1].map(|end| self.points[end].filter(|&point| is_where_asked(end, point)));
        self.very_ends[1].take_if(|_| is_partial);
        let least_edge_factor =
            TagCostTable::of(&grid.level.tag_costs, request.class.keys).least_factor(1.0, Tags::MAX);
        self.pilot.start(Trip { ends: places, pace: *pace, least_edge_factor });
        self.has_set_out = true;
    }

    /// Where the shortest line is not all on the cheapest ground, the route from floor to floor is eased instead.
    fn find_line(&mut self, ends: &EndFinder, slice: &mut Slice) -> Result<Searched> {
        let Slice { grid, links, nav_graph, request, .. } = *slice;
        let Some(reader) = nav_graph.reader_within(&grid.level, slice.budget)? else { return Ok(Searched::NotYet) };
        if !self.has_set_out {
            self.set_out(&reader, ends.is_partial, slice);
            reader.settle_up(slice.budget)?;
        }
        // The pilot knows helper edges only by their prices. A body's floors are many, so it also spares their search a goal
        // that is cut off.
        let is_in_vain = !request.timings.is_empty() || self.pilot.is_in_vain(&reader);
        if !is_in_vain || links.body.is_some() {
            if !self.pilot.advance(&reader, slice.budget)?.is_done() {
                return Ok(Searched::NotYet);
            } else if self.pilot.bends.is_empty() {
                return Ok(Searched::NoRoute);
            }
        }
        let has_few_floors = links.body.is_none() || links.class.size <= WIDEST_ON_TILES;
        let goes_by_floors = is_in_vain
            || has_few_floors && self.pilot.is_in_doubt(&reader)
            || !self.pilot.is_quickest(&reader, slice.budget);
        reader.settle_up(slice.budget)?;
        if goes_by_floors && self.purpose.is_none() {
            return self.search_for_the_costs(ends.flow(), slice);
        }
        self.turns.clear();
        if goes_by_floors {
            bend_at_turns(links, &self.stops, self.pilot.ends(), &mut self.turns)?;
        }
        Ok(Searched::Found)
    }

    fn search_for_the_costs(&mut self, flow: Flow, slice: &mut Slice) -> Result<Searched> {
        let [start, goal] = self.pilot.ends().map(|end| end.node);
        let [source, target] = if flow == Flow::Forward { [start, goal] } else { [goal, start] };
        let travel = (Travel::at(flow, slice.pace), &slice.request.timings[..]);
        slice.nav_graph.usage.note_cells();
        self.purpose = Some(Purpose::Costs);
        self.stage = Stage::Floors;
        slice.search.start(slice.links, &slice.nav_graph.index, [source], target, travel, slice.request.want)?;
        Ok(Searched::NotYet)
    }

    pub fn bytes(&self) -> usize {
        self.pilot.bytes() + self.turns.bytes() + self.stops.bytes()
    }
}

/// Whether a search that has heard of edits is left with no more to do.
fn is_settled(slice: &mut Slice) -> Result<bool> {
    let before = *slice.budget;
    Ok(slice.search.advance(slice.links, &slice.nav_graph.index, slice.budget)?.is_done() && *slice.budget == before)
}

/// A route from floor to floor, with a bend wherever it turns.
fn bend_at_turns(links: &Links, stops: &[Stop], [start, goal]: [Place; 2], bends: &mut Vec<Bend>) -> Result<()> {
    bends.make_room(stops.len() + 2)?;
    bends.push(Bend { place: start, ..Bend::default() });
    let (floors, mut was_a_line) = (stops.iter().map(|stop| (Place::on(links, stop.node), stop.helper_edge)), false);
    for (place, link) in floors.chain([(goal, None)]) {
        let last = bends[bends.len() - 1].place;
        if last == place {
            continue;
        }
        // Where a bridge begins above a slope, a line may take another step than the route does.
        // Only a line between middles may lead over a squeezed floor, so a body's ends keep their own bends.
        let may_merge = links.body.is_none() || [last, place].iter().all(|&end| end == Place::on(links, end.node));
        let is_a_line =
            link.is_none() && may_merge && walk_to(links, last, place.at).is_ok_and(|end| end.node == place.node);
        let goes_on = |before: &Bend| {
            let [behind, ahead] = [last.at - before.place.at, place.at - last.at];
            behind.perp_dot(ahead) == 0.0 && behind.dot(ahead) > 0.0
        };
        match &mut bends[..] {
            [.., last] if link.is_some() => last.cause = Cause::End,
            [.., before, _] if is_a_line && was_a_line && goes_on(before) => drop(bends.pop()),
            _ => {}
        }
        was_a_line = is_a_line;
        let cause = if link.is_some() { Cause::End } else { Cause::Step };
        bends.push(Bend { place, link, cause, ..Bend::default() });
    }
    if let Some(last) = bends.last_mut() {
        last.cause = Cause::End;
    }
    Ok(())
}
