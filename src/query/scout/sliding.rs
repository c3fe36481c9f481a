//! Moving along walls. Those at an angle are a staircase of floors, which for a body is bevelled so that nothing catches.

use glam::{DVec2, Vec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::Scout;
use crate::Result;
use crate::level::Node;
use crate::links::Flow;
use crate::search::{Place, walk_to};
use crate::space::{Dir, Segment};

/// Along a wall it moves by at most so many cells at a time, which is too little to get through one.
const STRIDE: f64 = 0.25;

/// It has stopped when a stride gains less than this share of itself.
const STUCK: f64 = 1e-5;

impl Scout<'_> {
    /// Where the mover gets to if it is pushed from one position toward another, whose height does not count. It slides
    /// along what it meets.
    pub fn slide(&self, from: Vec3, to: Vec3) -> Result<Vec3> {
        let (raw, end) = (self.floor_at("from", from)?, self.anchor("to", to)?.xz() - 0.5);
        let middle = self.links().column(raw.node).corner();
        let (fitted, at) = (Place::fitted(self.links(), raw.node, raw.at), raw.at.clamp(middle - 0.5, middle + 0.5));
        let start = if fitted.at.abs_diff_eq(at, 1e-9) { fitted } else { self.settle(raw.node, at) };
        let is_on_a_bevel = !start.at.abs_diff_eq(fitted.at, 1e-9);
        let mut place = match (!is_on_a_bevel).then(|| walk_to(self.links(), start, end)) {
            Some(Ok(there)) => return Ok(self.position_of(there)),
            Some(Err(halt)) => halt.place,
            None => start,
        };
        let (left, count) = (end - place.at, ((end - place.at).abs().max_element() / STRIDE).ceil());
        for _ in 0..count as u32 {
            let stride = left / count;
            let before = place;
            place = self.settle(before.node, before.at + stride);
            if (place.at - before.at).dot(stride) < STUCK * stride.length_squared() {
                break;
            }
        }
        Ok(self.position_of(place))
    }

    /// The place that is nearest to a point, within the four squares around a floor.
    fn settle(&self, node: Node, at: DVec2) -> Place {
        let sign = (at - self.links().column(node).corner()).signum();
        let own = self.settle_in_square(node, sign, at);
        let others = [DVec2::new(-sign.x, sign.y), DVec2::new(sign.x, -sign.y)].into_iter().filter(|_| own.at != at);
        let places = std::iter::once(own).chain(others.map(|sign| self.settle_in_square(node, sign, at)));
        places.min_by_key(|place| place.at.distance_squared(at).to_bits()).unwrap_or(own)
    }

    /// The same within the one that lies this way along x and z.
    fn settle_in_square(&self, node: Node, sign: DVec2, at: DVec2) -> Place {
        let links = self.links();
        let middle = links.column(node).corner();
        let point = (at - middle) * sign;
        let step = |node: Option<Node>, axis: usize| {
            links.step_toward(node?, Dir::along(axis, sign[axis] > 0.0), Flow::Forward)
        };
        let (by_x, by_z) = (step(Some(node), 0), step(Some(node), 1));
        let (far_by_x, far_by_z) = (step(by_x, 1), step(by_z, 0));
        let mut sides = SmallVec::<[Segment; 6]>::from_slice(&[Segment::point(DVec2::ZERO)]);
        let mut is_inside = far_by_x.is_some() && far_by_x == far_by_z;
        let is_bevelled = links.body.is_some();
        for (is_there, side, holds) in [
            (by_x.is_some(), Segment(DVec2::ZERO, DVec2::X), false),
            (by_z.is_some(), Segment(DVec2::ZERO, DVec2::Y), false),
            (far_by_x.is_some(), Segment(DVec2::X, DVec2::ONE), false),
            (far_by_z.is_some(), Segment(DVec2::Y, DVec2::ONE), false),
            (is_bevelled && by_x.and(by_z).is_some(), Segment(DVec2::X, DVec2::Y), point.x + point.y <= 1.0),
            (is_bevelled && far_by_x.is_some(), Segment(DVec2::ZERO, DVec2::ONE), point.y <= point.x),
            (is_bevelled && far_by_z.is_some(), Segment(DVec2::ZERO, DVec2::ONE), point.x <= point.y),
        ] {
            sides.extend(is_there.then_some(side));
            is_inside |= is_there && holds;
        }
        let nearest = sides
            .into_iter()
            .map(|side| side.nearest_to(point))
            .min_by_key(|near| near.distance_squared(point).to_bits());
        let point = nearest.filter(|_| !is_inside || point.min_element() < 0.0).unwrap_or(point);
        let corners =
            [(Some(node), DVec2::ZERO), (by_x, DVec2::X), (by_z, DVec2::Y), (far_by_x.or(far_by_z), DVec2::ONE)];
        let floors =
            corners.into_iter().filter_map(|(floor, corner)| Some((corner.distance_squared(point).to_bits(), floor?)));
        Place { node: floors.min_by_key(|floor| floor.0).map_or(node, |floor| floor.1), at: middle + sign * point }
    }
}
