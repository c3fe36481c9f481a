//! Rays from polygon to polygon. A ray may run along a wall and touch its corners, as a taut string does.

use glam::DVec2;

use super::district::District;
use super::nearest::normal_of;
use super::{Reader, Spot, on_the_grain};
use crate::level::Node;
use crate::links::GRAIN;
use crate::memory::prefetch;
use crate::search::{Halt, Impact, Place};
use crate::space::{Column, Dir, Segment, cells_of};

/// No more polygons than this meet at a corner, but in a fan that is all but endless.
const WIDEST_FAN: usize = 1 << 12;

/// A position is off by less than this share of its largest coordinate, even once it has been moved onto a polygon.
const ROUNDING: f64 = 2.0 * f32::EPSILON as f64;

/// However far from the world's origin a ray is, it slips past no more than so many cells of a wall.
const MOST_BLUR: f64 = 0.25;

/// How far a ray may be from where it was meant to be, as a game's positions are floats.
#[derive(Clone, Copy)]
pub(super) struct Blur {
    /// How many cells its start is from the world's origin, along any one axis.
    pub remoteness: f64,
}

impl Blur {
    /// In cells, at a point of a ray.
    #[inline]
    fn at(self, start: DVec2, point: DVec2) -> f64 {
        (2.0 * GRAIN + ROUNDING * (self.remoteness + (point - start).abs().max_element())).min(MOST_BLUR)
    }

    /// Puts a point back on the row or column of floors that it may have been on. All of a square's corners are.
    fn sharpen(self, start: DVec2, point: DVec2) -> DVec2 {
        let whole = Column::holding(point + 0.5).corner();
        DVec2::select((point - whole).abs().cmple(DVec2::splat(self.at(start, point))), whole, point)
    }
}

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

    /// The same for a ray whose ends a game has rounded, so that it may clip a corner or end in a wall.
    #[inline]
    pub(super) fn cast_loosely<'r>(&'r self, from: Spot<'r>, to: DVec2, blur: Blur) -> Landfall<'r> {
        let (mut spot, mut left) = (from, f64::MAX);
        loop {
            let landfall = self.cast(spot, to, |_, _, _| {});
            let Some(wall) = landfall.wall else { return landfall };
            let wall = (landfall.spot.district, wall);
            let Some(beyond) = self.slip_along(wall, Segment(from.at, to), blur, left) else { return landfall };
            spot = beyond;
            left = spot.at.distance_squared(to);
            // Settling on a wall adds a little of its own.
            if left.sqrt() <= 2.0 * blur.at(from.at, to) {
                return Landfall { spot, wall: None };
            }
        }
    }

    /// Goes from wall to wall for as long as that keeps to a ray, and lessens the square of the distance that is `left`.
    #[inline]
    fn slip_along<'r>(
        &'r self,
        (mut district, mut wall): (&'r District, u32),
        ray @ Segment(start, end): Segment,
        blur: Blur,
        mut left: f64,
    ) -> Option<Spot<'r>> {
        let mut reached = None;
        loop {
            let (polygon, corners) = (district.edge(wall).polygon, district.edge(wall).ends());
            let corners = corners.map(|corner| district.origin + corner);
            let face = Segment(corners[0], corners[1]);
            if is_near(face, end, blur.at(start, end)) {
                let at = district.origin + district.settle(polygon, face.nearest_to(end) - district.origin);
                return Some(Spot { district, polygon, at }).filter(|_| at.distance_squared(end) < left).or(reached);
            }
            let lefts = corners.map(|corner| corner.distance_squared(end));
            let leads_on =
                |&hand: &usize| lefts[hand] < left && is_near(ray, corners[hand], blur.at(start, corners[hand]));
            let Some(hand) = (0..2).filter(leads_on).min_by_key(|&hand| lefts[hand].to_bits()) else { return reached };
            left = lefts[hand];
            reached = Some(Spot { district, polygon, at: corners[hand] });
            let Some(next) = self.next_wall(district, wall, hand == 1) else { return reached };
            (district, wall) = next;
        }
    }

    /// The other wall at the start or the end of one.
    #[cold]
    fn next_wall<'r>(
        &'r self,
        mut district: &'r District,
        mut edge: u32,
        is_its_end: bool,
    ) -> Option<(&'r District, u32)> {
        for _ in 0..WIDEST_FAN {
            let other = district.beside(edge, is_its_end);
            let Some(twin) = self.twin(district, other) else { return Some((district, other)) };
            (district, edge) = twin;
        }
        None
    }

    /// What stops a game's ray from a point by a floor. It goes down ledges.
    #[inline]
    pub fn ray(&self, from: Place, to: DVec2, remoteness: f64) -> Option<Impact> {
        let blur = Blur { remoteness };
        if self.links.body.is_none() {
            let start = Place::fitted(self.links, from.node, blur.sharpen(from.at, from.at));
            let halt = self.halt(start, blur.sharpen(from.at, to))?;
            return Some(Impact::new(start.at, halt, halt.place.height(self.links)));
        }
        self.prefetch_over(from.node, [from.at.min(to), from.at.max(to)]);
        let Some(mut spot) = self.spot_by(from.node, from.at) else {
            let place = Place::fitted(self.links, from.node, from.at);
            return Some(Impact::new(place.at, Halt { place, normal: DVec2::ZERO }, place.height(self.links)));
        };
        let start = spot.at;
        loop {
            let landfall = self.cast_loosely(spot, to, blur);
            let (wall, place) = (landfall.spot.district.edge(landfall.wall?), self.place_of(landfall.spot));
            let Some(beyond) = self.past_a_ledge(place, to) else {
                let height = self.height_at(landfall.spot, place);
                return Some(Impact::new(start, Halt { place, normal: normal_of(wall) }, height));
            };
            spot = beyond;
        }
    }

    /// The ground's height at a spot and its place, in cells.
    #[inline]
    pub(super) fn height_at(&self, spot: Spot, place: Place) -> f64 {
        let is_level = spot.district.storey_of(spot.polygon).is_some_and(|storey| storey.is_level);
        if is_level { cells_of(self.links.height(place.node)) } else { place.height(self.links) }
    }

    /// Asks for a floor's district, and for those beside it that a box of lattice space reaches into. A short query spends
    /// most of its time waiting for memory, and this has it wait for all at once.
    #[inline]
    pub(super) fn prefetch_over(&self, floor: Node, [min, max]: [DVec2; 2]) {
        let plots = &self.navmesh.plots;
        let own = &plots[self.navmesh.district_of(floor) as usize];
        let corner = self.navmesh.corner_of(self.links.column(floor)).corner();
        let far = corner + self.navmesh.side();
        let sides = [
            (Dir::West, min.x < corner.x),
            (Dir::East, max.x > far.x),
            (Dir::North, min.y < corner.y),
            (Dir::South, max.y > far.y),
        ];
        let beside =
            sides.into_iter().filter(|side| side.1).filter_map(|side| plots.get(own.around[side.0 as usize] as usize));
        for district in std::iter::once(own).chain(beside).filter_map(|plot| plot.polygons.get()) {
            district.prefetch();
            district.polygons.iter().step_by(3).take(4).for_each(prefetch);
            if let Some(storey) = district.storeys.first() {
                prefetch(storey);
                prefetch(&storey.is_level);
            }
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

#[inline]
fn is_near(line: Segment, point: DVec2, range: f64) -> bool {
    // Most points are far from the whole line, which takes no division to tell.
    let area = (line.1 - line.0).perp_dot(point - line.0);
    area * area <= range * range * line.0.distance_squared(line.1) && line.distance_squared(point) <= range * range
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
