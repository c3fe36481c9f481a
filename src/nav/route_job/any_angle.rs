//! The stages of a route at any angle: piloting, shaping and writing.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::{RouteJob, Stage};
use crate::grid::{Column, Flow, Gait, Links, Node, Pace, Tariff, Travel};
use crate::memory::TryGrow;
use crate::nav::network::Network;
use crate::nav::places::End;
use crate::nav::reach::Goal;
use crate::nav::stops::{Stop, note_link, timed_line};
use crate::search::atlas::Reader;
use crate::search::{Bend, Cause, Place, Trip, walk_to};
use crate::{Budget, Grid, Result, RoutePoint, Tags};

impl RouteJob {
    /// Sets out between two floors, of which the source's is that of the `chosen` one.
    pub(super) fn set_course(&mut self, grid: &Grid, links: &Links, [source, target]: [Node; 2], pace: Pace) -> Stage {
        let own = self.sources.get(self.route.chosen).copied().and_then(Goal::end);
        let (nodes, ends) = match self.traced_flow() {
            _ if self.route.is_partial => {
                ([source, target], [self.start, Some(End::near(self.closest.goal, links.cell(target)))])
            }
            Flow::Forward => ([source, target], [own, self.target]),
            _ => ([target, source], [self.target, own]),
        };
        let places = [0, 1].map(|end| {
            let (node, point) = (nodes[end], ends[end].and_then(|end| end.point));
            let is_over_it = |point: &DVec3| Column::under(*point) == links.column(node);
            self.very_ends[end] = point.filter(is_over_it).filter(|_| end == 0 || !self.route.is_partial);
            point.map_or(Place::on(links, node), |point| Place::fitted(links, node, point.xz() - 0.5))
        });
        let least_edge_factor = Tariff::of(&grid.level.tag_costs, self.class.keys).least_factor(1.0, Tags::MAX);
        self.pilot.start(Trip { ends: places, pace, least_edge_factor });
        Stage::Pilot
    }

    /// Where the shortest line is not all on the cheapest ground, the route from floor to floor is eased instead.
    pub(super) fn pilot(&mut self, grid: &Grid, network: &Network, pace: Pace, budget: &mut Budget) -> Result<Stage> {
        let Some(mut reader) = Reader::new(&network.atlas, &grid.level, &network.links, budget)? else {
            return Ok(Stage::Pilot);
        };
        if self.pilot.is_misled(&reader) {
            return Ok(Stage::Begin);
        }
        // The pilot knows helper edges only by their prices.
        let is_in_vain = !self.timings.is_empty() || self.pilot.is_in_vain(&reader);
        if !is_in_vain && !self.pilot.advance(&mut reader, budget)?.is_done() {
            return Ok(Stage::Pilot);
        }
        let goes_by_floors = is_in_vain || !self.pilot.is_quickest(&reader, budget);
        drop(reader);
        if goes_by_floors && !self.has_searched {
            let [start, goal] = self.pilot.ends().map(|end| end.node);
            let (flow, index) = (self.traced_flow(), &network.index);
            let (source, target) = if flow == Flow::Forward { (start, goal) } else { (goal, start) };
            (self.has_searched, self.has_a_course) = (true, true);
            self.search.start(
                &network.links,
                index,
                [source],
                target,
                (Travel::at(flow, pace), &self.timings),
                self.want,
            )?;
            return Ok(Stage::Search);
        }
        let bends = if goes_by_floors {
            bend_at_turns(&network.links, &self.stops, self.pilot.ends(), &mut self.turns)?;
            &self.turns
        } else {
            &self.pilot.bends
        };
        if bends.is_empty() {
            return self.give_up(grid, network, pace);
        }
        let keeps_to_middles = self.very_ends == [None; 2];
        self.shaper.start(&network.links, bends, self.extras, keeps_to_middles).map(|()| Stage::Shape)
    }

    /// Puts the very positions that were asked for at the ends, where those are a little nearer to a wall than a line goes.
    pub(super) fn set_very_ends(&mut self) -> Result<()> {
        let corners = &mut self.shaper.corners;
        corners.make_room(2)?;
        let very = |end: usize, place: Place| Place {
            at: self.very_ends[end].map_or(place.at, |point| point.xz() - 0.5),
            ..place
        };
        let (first, last) = (corners[0], corners[corners.len() - 1]);
        let [start, goal] = [very(0, first.bend.place), very(1, last.bend.place)];
        if corners.len() == 1 && start != goal || last.bend.link.is_some() && goal != last.bend.place {
            corners.push(last.moved_to(goal));
        }
        if corners.get(1).is_some_and(|next| next.bend.link.is_some()) && start != first.bend.place {
            corners.insert(0, first);
        }
        corners[0].bend.place = start;
        corners.last_mut().into_iter().for_each(|last| last.bend.place = goal);
        Ok(())
    }

    /// The old points stay until nothing can fail any more.
    pub(super) fn write_line(
        &mut self,
        grid: &Grid,
        links: &Links,
        pace: Pace,
        written: usize,
        budget: &mut Budget,
    ) -> Result<Stage> {
        let (corners, points, frame) = (&self.shaper.corners, &mut self.route.points, &grid.level.frame);
        if written == 0 {
            points.make_room(corners.len().saturating_sub(points.len()))?;
            points.clear();
            self.timed = 0;
        }
        for (index, corner) in corners.iter().enumerate().skip(written) {
            if budget.is_spent() {
                return Ok(Stage::WriteLine(index));
            }
            let (bend, middle) = (corner.bend, links.point(corner.bend.place.node));
            let offset = bend.place.at - links.column(bend.place.node).corner();
            let very = [0, corners.len() - 1]
                .into_iter()
                .zip(self.very_ends)
                .find_map(|(end, point)| point.filter(|_| end == index));
            let height = match very.filter(|_| !self.extras.follows_ground) {
                Some(point) => point.y,
                None if offset == DVec2::ZERO => middle.y,
                None => bend.place.height(links),
            };
            let mut point = RoutePoint {
                cell: links.cell(bend.place.node),
                position: frame.to_world(DVec3::new(middle.x + offset.x, height, middle.z + offset.y)),
                seconds: pace.time(0),
                helper_edge: None,
                gait: Gait::Walk,
                launch: Vec3::ZERO,
                offset: offset.as_vec2(),
            };
            if let Some(before) = points.last() {
                bend.link.inspect(|&id| note_link(links, frame, id, (before.cell, bend.place.node), &mut point));
                let nodes = [corners[index - 1].bend.place.node, bend.place.node];
                let are_ends = [index == 1, index + 1 == corners.len()];
                let time = |is_even| timed_line(links, nodes, [before, &point], are_ends, is_even, pace);
                let cost = time(bend.is_after_even_ground);
                debug_assert!(cost.is_some(), "no line from {:?} to {bend:?}", corners[index - 1].bend);
                self.timed = self.timed.saturating_add(cost.or_else(|| time(true)).unwrap_or(0));
                point.seconds = pace.time(self.timed);
                budget.spend(before.cell.column().cells_to(point.cell.column()) as usize / 2);
            }
            points.push(point);
            budget.spend(2);
        }
        Ok(Stage::Done)
    }
}

/// A route from floor to floor, with a bend wherever it turns.
fn bend_at_turns(links: &Links, stops: &[Stop], [start, goal]: [Place; 2], bends: &mut Vec<Bend>) -> Result<()> {
    bends.clear();
    bends.make_room(stops.len() + 2)?;
    bends.push(Bend { place: start, ..Bend::default() });
    let (floors, mut was_a_line) = (stops.iter().map(|stop| (Place::on(links, stop.node), stop.helper_edge)), false);
    for (place, link) in floors.chain([(goal, None)]) {
        let last = bends[bends.len() - 1].place;
        if last == place {
            continue;
        }
        // Where a bridge begins above a slope, a line may take another step than the route does.
        let is_a_line = link.is_none() && walk_to(links, last, place.at).is_ok_and(|end| end.node == place.node);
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
        bends.push(Bend { place, link, cause, is_after_even_ground: false });
    }
    bends.last_mut().into_iter().for_each(|last| last.cause = Cause::End);
    Ok(())
}
