//! The third machine: shaping what a search has found, and writing it as a route's points.
//!
//! The old points stay until nothing can fail any more.

use glam::{DVec2, DVec3, Vec3, Vec3Swizzles};

use super::Slice;
use super::searching::Searcher;
use crate::level::{Cost, round_cost};
use crate::memory::TryGrow;
use crate::query::route::shaping::{Corner, Shaper};
use crate::query::route::stops::{Stop, note_link, timed_line, timed_stretch};
use crate::query::route::straighten::Straightener;
use crate::search::navmesh::Reader;
use crate::search::{Bend, Place};
use crate::{Gait, Progress, Result, RoutePoint, RouteStyle, Seconds};

#[derive(Clone, Copy, Default)]
enum Stage {
    #[default]
    Straighten,
    Shape,
    /// So many stops or corners have become points.
    Stops(usize),
    Corners(usize),
}

#[derive(Default)]
pub(super) struct Writer {
    stage: Stage,
    straightener: Straightener,
    shaper: Shaper,
    /// Where it is not what the search found, the time of what has been written, as a cost.
    timed: Cost,
}

impl Writer {
    pub fn start(&mut self, found: &Searcher, slice: &Slice) -> Result<()> {
        self.timed = 0;
        self.stage = match slice.request.style {
            RouteStyle::Natural | RouteStyle::Cells => Stage::Stops(0),
            RouteStyle::Straightened => {
                self.straightener.restart();
                Stage::Straighten
            }
            RouteStyle::AnyAngle => {
                self.shaper.start(found.bends(), slice.request.smoothing)?;
                Stage::Shape
            }
        };
        Ok(())
    }

    pub fn step(&mut self, found: &Searcher, slice: &mut Slice, points: &mut Vec<RoutePoint>) -> Result<Progress> {
        match self.stage {
            Stage::Stops(written) => return self.write_stops(written, found, slice, points),
            Stage::Corners(written) => return self.write_corners(written, found.very_ends, slice, points),
            Stage::Straighten => {
                if self.straightener.advance(slice.links, &found.stops, slice.budget)?.is_done() {
                    self.stage = Stage::Stops(0);
                }
            }
            Stage::Shape => {
                let is_done = self.shaper.is_done() || {
                    let reader = slice.nav_graph.reader(&slice.grid.level)?;
                    self.shaper.advance(&reader, slice.pace, slice.budget)?.is_done()
                };
                if is_done {
                    self.set_very_ends(found.very_ends)?;
                    self.stage = Stage::Corners(0);
                }
            }
        }
        Ok(Progress::Working)
    }

    fn write_stops(
        &mut self,
        written: usize,
        found: &Searcher,
        slice: &mut Slice,
        points: &mut Vec<RoutePoint>,
    ) -> Result<Progress> {
        let Slice { grid, links, request, pace, .. } = *slice;
        let stops = if request.style == RouteStyle::Straightened { &self.straightener.corners } else { &found.stops };
        if written == 0 {
            start_over(points, stops.iter().map(Stop::floor_count).sum())?;
        }
        for (index, mut stop) in stops.iter().copied().enumerate().skip(written) {
            if slice.budget.is_spent() {
                self.stage = Stage::Stops(index);
                return Ok(Progress::Working);
            }
            if index > 0 && links.cost_table.has_dislikes() {
                let before = &stops[index - 1];
                let stretch = timed_stretch(links, [before.node, stop.node], stop.helper_edge, pace);
                self.timed = self.timed.saturating_add(stretch.unwrap_or(stop.cost - before.cost));
                stop.cost = self.timed;
            }
            stop.write(links, &grid.level.frame, pace, points);
            slice.budget.spend(stop.floor_count());
        }
        Ok(Progress::Done)
    }

    /// Puts the very positions that were asked for at the ends, where those are a little nearer to a wall than a line goes.
    fn set_very_ends(&mut self, very_ends: [Option<DVec3>; 2]) -> Result<()> {
        let corners = &mut self.shaper.corners;
        corners.make_room(2)?;
        let very =
            |end: usize, place: Place| Place { at: very_ends[end].map_or(place.at, |point| point.xz() - 0.5), ..place };
        let (first, last) = (corners[0], corners[corners.len() - 1]);
        let [start, goal] = [very(0, first.bend.place), very(1, last.bend.place)];
        if corners.len() == 1 && start != goal || last.bend.link.is_some() && goal != last.bend.place {
            corners.push(last.moved_to(goal));
        }
        if corners.get(1).is_some_and(|next| next.bend.link.is_some()) && start != first.bend.place {
            corners.insert(0, first.moved_to(first.bend.place));
        }
        let last = corners.len() - 1;
        for (end, place) in [(0, start), (last, goal)] {
            let bend = &mut corners[end].bend;
            bend.height.take_if(|_| bend.place != place);
            bend.place = place;
        }
        Ok(())
    }

    fn write_corners(
        &mut self,
        written: usize,
        very_ends: [Option<DVec3>; 2],
        slice: &mut Slice,
        points: &mut Vec<RoutePoint>,
    ) -> Result<Progress> {
        let corners = &self.shaper.corners;
        let last = corners.len() - 1;
        if written == 0 {
            start_over(points, corners.len())?;
        }
        let reader = slice.nav_graph.reader(&slice.grid.level)?;
        for (index, Corner { bend, .. }) in corners.iter().enumerate().skip(written) {
            if slice.budget.is_spent() {
                self.stage = Stage::Corners(index);
                return Ok(Progress::Working);
            }
            let very_end = very_ends[0].filter(|_| index == 0).or(very_ends[1].filter(|_| index == last));
            let mut point = point_at(bend, very_end, slice);
            if let Some(before) = points.last() {
                let are_ends = [index == 1, index == last];
                // The ends may have moved since their lines were priced.
                let is_as_priced = are_ends == [false; 2] && !slice.links.cost_table.has_dislikes();
                let cost = match bend.cost.filter(|_| is_as_priced) {
                    Some(cost) => round_cost(cost),
                    None => time_leg(&reader, [&corners[index - 1].bend, bend], (before, &mut point), are_ends, slice)?,
                };
                self.timed = self.timed.saturating_add(cost);
                point.seconds = slice.pace.time(self.timed);
            }
            points.push(point);
            slice.budget.spend(2);
        }
        Ok(Progress::Done)
    }

    pub fn bytes(&self) -> usize {
        self.shaper.bytes()
    }
}

/// The time from one point to the next, as a cost. It tells that one of the link that leads there, if any does.
fn time_leg(
    reader: &Reader,
    [from, to]: [&Bend; 2],
    (before, point): (&RoutePoint, &mut RoutePoint),
    are_ends: [bool; 2],
    slice: &mut Slice,
) -> Result<Cost> {
    if let Some(id) = to.link {
        note_link(slice.links, &slice.grid.level.frame, id, (before.cell, to.place.node), point);
    }
    let nodes = [from.place.node, to.place.node];
    let time = |known: &Bend| timed_line(reader, nodes, [before, point], are_ends, Some(known), slice.pace);
    let cost = time(to);
    reader.settle_up(slice.budget)?;
    debug_assert!(cost.is_some(), "no line from {from:?} to {to:?}");
    if to.cost.is_none() {
        slice.budget.spend(before.cell.column().cells_to(point.cell.column()) as usize / 2);
    }
    Ok(cost.or_else(|| time(&Bend { is_even: true, ..*to })).unwrap_or(0))
}

/// Empties a list once it is sure to have room for so many points.
fn start_over(points: &mut Vec<RoutePoint>, count: usize) -> Result<()> {
    points.make_room(count.saturating_sub(points.len()))?;
    points.clear();
    Ok(())
}

/// A point that is walked to, with no time yet.
#[inline(always)]
fn point_at(bend: &Bend, very_end: Option<DVec3>, Slice { grid, links, request, .. }: &Slice) -> RoutePoint {
    let middle = links.point(bend.place.node);
    let offset = bend.place.at - links.column(bend.place.node).corner();
    let height = match very_end {
        Some(point) if !request.smoothing.follows_ground => point.y,
        _ if offset == DVec2::ZERO || bend.is_even => middle.y,
        _ => bend.height.unwrap_or_else(|| bend.place.height(links)),
    };
    RoutePoint {
        cell: links.cell(bend.place.node),
        position: grid.level.frame.to_world(DVec3::new(middle.x + offset.x, height, middle.z + offset.y)),
        seconds: Seconds::ZERO,
        helper_edge: None,
        gait: Gait::Walk,
        launch: Vec3::ZERO,
        offset: offset.as_vec2(),
    }
}
