//! Keeping a follower's destination and route on a grid that moves.
//!
//! Each world position is worked out anew from its place in grid space, so that rounding never adds up over a voyage.

use glam::{DVec3, Vec3};

use super::Follower;
use crate::memory::TryGrow;
use crate::space::Frame;
use crate::{Grid, Result, RoutePoint, Transform};

/// Where a follower's world positions are in grid space.
#[derive(Default)]
pub(super) struct Anchors {
    /// The transform that those positions hold for.
    pub transform: Option<Transform>,
    /// `None` until a new destination has met the grid.
    pub destination: Option<DVec3>,
    /// The destination that the last route was found for.
    pub basis: Option<DVec3>,
    pub points: Vec<PointAnchor>,
}

#[derive(Clone, Copy)]
pub(super) struct PointAnchor {
    pub position: DVec3,
    pub launch: DVec3,
}

impl Anchors {
    /// For a route, and the destination that it was found for.
    pub fn fix_route(&mut self, frame: &Frame, points: &[RoutePoint], destination: Vec3) -> Result<()> {
        let anchor = |point: &RoutePoint| PointAnchor {
            position: frame.to_grid(point.position),
            launch: frame.vector_to_grid(point.launch),
        };
        self.basis = Some(frame.to_grid(destination));
        self.points.clear();
        self.points.try_extend(points.iter().map(anchor))
    }
}

impl Follower {
    /// Brings its destination and its route to where the grid lies now, and fixes a new destination to the grid. Every
    /// [`step`](Self::step) does so. Call it after `set_destination` if the grid may move before the next step.
    pub fn move_with(&mut self, grid: &Grid) {
        let frame = grid.frame();
        let has_moved = self.anchors.transform != Some(frame.transform);
        self.anchors.transform = Some(frame.transform);
        if has_moved {
            self.place_in_the_world(frame);
        }
        if self.anchors.destination.is_none() {
            self.anchors.destination = self.destination.map(|destination| frame.to_grid(destination));
        }
    }

    fn place_in_the_world(&mut self, frame: &Frame) {
        if let Some(destination) = self.anchors.destination {
            self.destination = Some(finite(frame.to_world(destination)));
        }
        if let Some((basis, anchor)) = self.basis.as_mut().zip(self.anchors.basis) {
            basis.destination = finite(frame.to_world(anchor));
        }
        for (point, anchor) in self.route.points.iter_mut().zip(&self.anchors.points) {
            point.position = finite(frame.to_world(anchor.position));
            point.launch = finite(frame.vector_to_world(anchor.launch));
        }
    }
}

/// A destination may be as far off as a float goes, and a move must not carry it beyond.
fn finite(vector: Vec3) -> Vec3 {
    vector.clamp(Vec3::MIN, Vec3::MAX)
}
