//! What it costs to get to any point beyond a portal, by one corridor.
//!
//! A *wavefront* is the corridor's funnel, as a list of corners from its left end to its right. Each edge, drawn on away from
//! the apex, parts the ground beyond the portal, so the number of edges that a point is to the right of names the last
//! corner on the way there. Counting needs no branch, and is done for four points at once.
//!
//! It only prices corridors, so it may round. Points are in lattice space, from the trip's first column, and costs are in
//! steps along x on the cheapest ground.

use glam::Vec2;
use wide::f32x4;

use crate::Result;
use crate::memory::TryGrow;

/// A point on an edge's own line belongs to the corner that is nearer to the apex.
const TIE: f32 = 1e-3;

/// The shape of a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Metric {
    /// The cost of a step along z, and what a diagonal saves on one of each.
    depth: f32,
    saving: f32,
}

impl Metric {
    pub fn new(depth: f32) -> Self {
        Self { depth, saving: 1.0 + depth - (1.0 + depth * depth).sqrt() }
    }

    /// Along rows and diagonals.
    #[inline(always)]
    pub fn stepped(self, way: Vec2) -> f32 {
        let Vec2 { x, y } = way.abs();
        x + y * self.depth - self.saving * if x < y { x } else { y }
    }

    /// In a straight line, and along rows and diagonals.
    #[inline(always)]
    fn both(self, x: f32x4, z: f32x4) -> [f32x4; 2] {
        let (x, z) = (x.abs(), z.abs());
        let scaled = z * self.depth;
        [(x * x + scaled * scaled).sqrt(), x + scaled - x.fast_min(z) * self.saving]
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Points {
    pub x: f32x4,
    pub z: f32x4,
}

impl Points {
    #[inline(always)]
    pub fn of(points: [Vec2; 4]) -> Self {
        Self { x: points.map(|point| point.x).into(), z: points.map(|point| point.y).into() }
    }
}

/// How a wavefront gets to four points.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Arrival {
    pub points: Points,
    pub cost: f32x4,
    /// The same ways' costs along rows and diagonals.
    pub stepped_cost: f32x4,
    /// The last corners on the ways to the first two.
    corners: [u32; 2],
}

impl Arrival {
    /// At one point, by no wavefront.
    pub fn at(point: Vec2, cost: f32) -> Self {
        Self { points: Points::of([point; 4]), cost: cost.into(), stepped_cost: cost.into(), corners: [0; 2] }
    }
}

#[derive(Clone, Copy)]
struct Corner {
    /// Its x and z, its cost and its stepped cost.
    turn: f32x4,
    /// Of the edge to the next corner on its right, away from the apex.
    heading: Vec2,
    /// The most that a point can swerve left of that, and still be to the right.
    tie: f32,
}

impl Corner {
    #[inline(always)]
    fn at(&self) -> Vec2 {
        Vec2::from_slice(self.turn.as_array())
    }
}

/// Its first and last corner.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wavefront([u32; 2]);

/// The corners of all the wavefronts of a search.
#[derive(Default)]
pub(super) struct Wavefronts {
    corners: Vec<Corner>,
    metric: Metric,
}

impl Wavefronts {
    pub fn start(&mut self, metric: Metric) {
        self.corners.clear();
        self.metric = metric;
    }

    /// One that spreads from a point.
    pub fn plant(&mut self, at: Vec2, cost: f32) -> Result<Wavefront> {
        self.corners.try_push(Corner { turn: [at.x, at.y, cost, cost].into(), heading: Vec2::ZERO, tie: 0.0 })?;
        Ok(Wavefront([self.corners.len() as u32 - 1; 2]))
    }

    #[inline(always)]
    fn of(&self, Wavefront([first, last]): Wavefront) -> &[Corner] {
        &self.corners[first as usize..last as usize + 1]
    }

    /// The last corner on the way to a point.
    #[inline(always)]
    pub fn corner_toward(&self, front: Wavefront, to: Vec2) -> Vec2 {
        let corners = self.of(front);
        let is_passed = |corner: &&Corner| corner.heading.perp_dot(to - corner.at()) < corner.tie;
        corners[corners[..corners.len() - 1].iter().filter(is_passed).count()].at()
    }

    /// The most that the way to either end gains on rows and diagonals.
    #[inline(always)]
    pub fn gain(&self, front: Wavefront) -> f32 {
        let [left, right] = front.0.map(|end| self.corners[end as usize].turn.to_array()).map(|it| it[3] - it[2]);
        if left < right { right } else { left }
    }

    #[inline(always)]
    pub fn reach(&self, front: Wavefront, points: Points) -> Arrival {
        let (corners, mut passed) = (self.of(front), f32x4::ZERO);
        for corner in &corners[..corners.len() - 1] {
            let swerve = (points.z - corner.at().y) * corner.heading.x - (points.x - corner.at().x) * corner.heading.y;
            passed += swerve.simd_lt(f32x4::splat(corner.tie)) & f32x4::ONE;
        }
        let [a, b, c, d] = passed.fast_trunc_int().to_array().map(|place| place as u32);
        let turn = |place: u32| corners[place as usize].turn;
        let [x, z, cost, stepped_cost] = f32x4::transpose([turn(a), turn(b), turn(c), turn(d)]);
        let [straight, stepped] = self.metric.both(points.x - x, points.z - z);
        let corners = [front.0[0] + a, front.0[0] + b];
        Arrival { points, cost: cost + straight, stepped_cost: stepped_cost + stepped, corners }
    }

    /// The wavefront at the next portal, whose left and right end are the first two points of an arrival.
    #[inline(always)]
    pub fn extend(&mut self, arrival: &Arrival) -> Result<Wavefront> {
        let Arrival { points, cost, stepped_cost, corners: [left, right] } = *arrival;
        let [new_left, new_right, ..] = f32x4::transpose([points.x, points.z, cost, stepped_cost]);
        let (kept, first) = (left.min(right) as usize..right.max(left) as usize + 1, self.corners.len());
        self.corners.make_room(kept.len() + 2)?;
        let edge = |end: f32x4, from: &Corner| Vec2::from_slice(end.as_array()) - from.at();
        let heading = edge(new_left, &self.corners[kept.start]);
        self.corners.push(Corner { turn: new_left, heading, tie: TIE });
        for corner in kept.start..kept.end - 1 {
            self.corners.push(self.corners[corner]);
        }
        let last = self.corners[kept.end - 1];
        self.corners.push(Corner { heading: edge(new_right, &last), tie: -TIE, ..last });
        self.corners.push(Corner { turn: new_right, ..last });
        Ok(Wavefront([first as u32, self.corners.len() as u32 - 1]))
    }

    pub fn bytes(&self) -> usize {
        self.corners.bytes()
    }
}
