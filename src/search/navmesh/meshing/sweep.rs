//! Triangulating outlines with holes in one sweep along z.
//!
//! The sweep line crosses the ground in intervals, and each vertex cuts off what ears it can behind the line. The sweep also
//! checks that each vertex lies between the edges beside it, which fails for any outlines that touch or overlap.

use super::plane::Plane;
use crate::Result;
use crate::links::GRAIN;
use crate::memory::TryGrow;

#[derive(Clone, Copy)]
struct Interval {
    /// Its edges toward -x and +x, each with the vertex that it ends at.
    edges: [(usize, usize); 2],
    /// The half-edge that leaves its latest vertex.
    helper: usize,
}

#[derive(Default)]
pub(super) struct Sweep {
    /// Each vertex, below its place in the sweep.
    order: Vec<(u64, usize)>,

    /// By rising x.
    intervals: Vec<Interval>,
}

impl Sweep {
    /// Says whether the outlines were those of flat ground.
    pub fn triangulate(&mut self, plane: &mut Plane) -> Result<bool> {
        let count = plane.vertices.len();
        self.order.clear();
        self.order.try_extend((0..count).map(|vertex| (rank(plane, vertex), vertex)))?;
        self.order.sort_unstable();

        self.intervals.clear();
        self.intervals.make_room(count)?;
        let are_apart = self.order.windows(2).all(|pair| pair[0].0 != pair[1].0);
        let is_swept = are_apart && (0..count).all(|place| self.take(plane, self.order[place].1).is_some());
        let is_a_triangle = |half: usize| {
            plane.next(plane.next(half)) == plane.previous(half)
                && plane.turn([plane.previous(half), half, plane.next(half)]) > 0.0
        };
        Ok(is_swept && count > 0 && (0..plane.halves.len()).all(is_a_triangle))
    }

    /// Whether a vertex is strictly beyond the intervals before `first`, and short of those from `last` on.
    fn is_between(&self, plane: &Plane, vertex: usize, first: usize, last: usize) -> bool {
        let before = first.checked_sub(1).map(|place| self.intervals[place].edges[1]);
        let after = self.intervals.get(last).map(|interval| interval.edges[0]);
        before.into_iter().chain(after).all(|edge| side(plane, edge, vertex) < 0.0)
    }

    /// `None` if it does not lie where it should.
    fn take(&mut self, plane: &mut Plane, vertex: usize) -> Option<()> {
        let [before, after] = plane.neighbours[vertex];
        let (arriving, leaving) = ((before, vertex), (vertex, after));
        let is_behind = [before, after].map(|other| rank(plane, other) < rank(plane, vertex));
        let turn = plane.turn([before, vertex, after]);
        let with = |hand: usize, edge| self.intervals.iter().position(|interval| interval.edges[hand] == edge);
        let is_inside = |place: usize, hand: usize| side(plane, self.intervals[place].edges[hand], vertex) > 0.0;
        let check = |holds: bool| holds.then_some(());
        match is_behind {
            [true, false] => {
                let place = with(1, arriving)?;
                check(is_inside(place, 0) && self.is_between(plane, vertex, 0, place + 1))?;
                let west = self.intervals[place].edges[0];
                clip_back(plane, vertex, west.0);
                self.intervals[place] = Interval { edges: [west, leaving], helper: vertex };
            }
            [false, true] => {
                let place = with(0, leaving)?;
                check(is_inside(place, 1) && self.is_between(plane, vertex, place, usize::MAX))?;
                let east = self.intervals[place].edges[1];
                self.intervals[place] =
                    Interval { edges: [arriving, east], helper: clip_onward(plane, vertex, east.0) };
            }
            [true, true] if turn > 0.0 => {
                let place = with(1, arriving)?;
                check(self.intervals[place].edges[0] == leaving && self.is_between(plane, vertex, place, place + 1))?;
                clip_back(plane, vertex, vertex);
                self.intervals.remove(place);
            }
            [true, true] => {
                let place = with(1, arriving)?;
                check(turn < 0.0 && self.intervals.get(place + 1)?.edges[0] == leaving)?;
                check(is_inside(place, 0) && is_inside(place + 1, 1))?;
                let edges = [self.intervals[place].edges[0], self.intervals.remove(place + 1).edges[1]];
                clip_back(plane, vertex, edges[0].0);
                self.intervals[place] = Interval { edges, helper: clip_onward(plane, vertex, edges[1].0) };
            }
            [false, false] => {
                let place = self.intervals.partition_point(|interval| side(plane, interval.edges[1], vertex) < 0.0);
                if turn > 0.0 {
                    check(self.is_between(plane, vertex, place, place))?;
                    self.intervals.insert(place, Interval { edges: [arriving, leaving], helper: vertex });
                    return Some(());
                }
                let Interval { edges: [west, east], helper } = *self.intervals.get(place)?;
                check(turn < 0.0 && is_inside(place, 0) && is_inside(place, 1))?;
                let diagonal = plane.connect(vertex, helper);
                clip_back(plane, vertex, west.0);
                self.intervals[place] = Interval { edges: [west, leaving], helper: vertex };
                self.intervals.insert(
                    place + 1,
                    Interval { edges: [arriving, east], helper: clip_onward(plane, diagonal, east.0) },
                );
            }
        }
        Some(())
    }
}

/// Positive if a vertex lies on the ground's side of an edge.
fn side(plane: &Plane, (start, end): (usize, usize), vertex: usize) -> f64 {
    plane.turn([start, end, vertex])
}

/// By z, and then by x.
fn rank(plane: &Plane, vertex: usize) -> u64 {
    let grains = plane.start(vertex) * (1.0 / GRAIN);
    u64::from(grains.y as u32) << 32 | u64::from(grains.x as u32)
}

/// Cuts off the ears that come before a half-edge, short of another.
fn clip_back(plane: &mut Plane, half: usize, stop: usize) {
    loop {
        let middle = plane.previous(half);
        let first = plane.previous(middle);
        if first == stop || plane.previous(first) == half || plane.turn([first, middle, half]) <= 0.0 {
            return;
        }
        plane.connect(first, half);
    }
}

/// The same for those that come after its start. Gives the half-edge that leaves there now.
fn clip_onward(plane: &mut Plane, mut half: usize, stop: usize) -> usize {
    loop {
        let middle = plane.next(half);
        let last = plane.next(middle);
        if middle == stop || plane.next(last) == half || plane.turn([half, middle, last]) <= 0.0 {
            return half;
        }
        half = plane.connect(half, last);
    }
}
