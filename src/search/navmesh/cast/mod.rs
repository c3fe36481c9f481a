//! Rays from polygon to polygon. A ray may run along a wall and touch its corners, as a taut string does.

mod loose;

use glam::DVec2;

pub(super) use self::loose::Blur;
use super::district::District;
use super::{Reader, Spot, on_the_grain};

/// No more polygons than this meet at a corner, but in a fan that is all but endless.
const WIDEST_FAN: usize = 1 << 12;

/// Where a ray ends, and the edge of that polygon which has stopped it, if any has.
#[derive(Clone, Copy)]
pub(crate) struct Landfall<'a> {
    pub spot: Spot<'a>,
    pub wall: Option<u32>,
}

impl Reader<'_> {
    /// `cross` is told of each edge by which it leaves a polygon, and of the district and the polygon that it enters.
    #[inline(always)]
    pub fn cast<'r>(
        &'r self,
        from: Spot<'r>,
        to: DVec2,
        mut cross: impl FnMut([DVec2; 2], &'r District, u32),
    ) -> Landfall<'r> {
        let (Spot { mut district, mut polygon, .. }, to) = (from, on_the_grain(to));
        let along = to - from.at;
        // It has passed this corner by going round it. Rounding could have it do so for ever on a very long ray.
        let mut progress = f64::MIN;
        loop {
            let (start, end) = (from.at - district.origin, to - district.origin);
            let Some(exit) = exit_of(district, polygon, start, end) else {
                let at =
                    if district.holds(polygon, end) { to } else { district.origin + district.settle(polygon, end) };
                return Landfall { spot: Spot { district, polygon, at }, wall: None };
            };
            let ends = district.edge(exit).ends();
            let mut onward = self.twin(district, exit).map(|(beyond, edge)| (beyond, beyond.edge(edge).polygon));
            if onward.is_none()
                && let Some(hand) = ends.iter().position(|&corner| along.perp_dot(corner - start) == 0.0)
                && along.dot(ends[hand] - start) > progress
            {
                progress = along.dot(ends[hand] - start);
                onward = self.round_corner(district, exit, hand == 1, along);
            }
            let Some(beyond) = onward else {
                let share = (ends[0] - start).perp_dot(ends[1] - ends[0]) / along.perp_dot(ends[1] - ends[0]);
                let at = district.origin + district.settle(polygon, start + along * share.clamp(0.0, 1.0));
                return Landfall { spot: Spot { district, polygon, at }, wall: Some(exit) };
            };
            cross(ends.map(|corner| district.origin + corner), beyond.0, beyond.1);
            (district, polygon) = beyond;
        }
    }

    /// Goes round the start or the end of a wall, to the polygon that a heading leads into from there.
    #[cold]
    fn round_corner<'r>(
        &'r self,
        mut district: &'r District,
        mut edge: u32,
        is_its_end: bool,
        heading: DVec2,
    ) -> Option<(&'r District, u32)> {
        for _ in 0..WIDEST_FAN {
            let other = district.beside(edge, is_its_end);
            let polygon = district.edge(edge).polygon;
            let leads_in = |edge: u32| {
                let [start, end] = district.edge(edge).ends();
                (end - start).perp_dot(heading) >= 0.0
            };
            if leads_in(edge) && leads_in(other) && !district.is_an_adapter(polygon) {
                return Some((district, polygon));
            }
            (district, edge) = self.twin(district, other)?;
        }
        None
    }
}

/// The edge that the line from one point to another leaves a polygon by. `None` if it ends there.
#[inline(always)]
fn exit_of(district: &District, polygon: u32, start: DVec2, end: DVec2) -> Option<u32> {
    let (along, edges) = (end - start, district.edges_of(polygon));
    let mut before = along.perp_dot(edges[0].start.as_dvec2() - start);
    for (number, edge) in district.numbers_of(polygon).zip(edges) {
        let after = along.perp_dot(edge.end.as_dvec2() - start);
        if (before <= 0.0) & (after >= 0.0) && edge.side_of(end) < 0.0 {
            return Some(number);
        }
        before = after;
    }
    None
}
