//! A game's rays. Their ends are floats, so one that is meant to touch a corner or run along a wall may go a little into it.
//!
//! Such a ray goes on along the walls that it only grazes. It never leaves the polygons.

use glam::DVec2;

use super::{Landfall, WIDEST_FAN};
use crate::links::GRAIN;
use crate::search::navmesh::nearest::normal_of;
use crate::search::navmesh::{District, Reader, Spot};
use crate::search::{Halt, Impact, Place, walk_to};
use crate::space::{Column, Segment, cells_of};

/// A position is off by less than this share of its largest coordinate, even once it has been moved onto a polygon.
const ROUNDING: f64 = 2.0 * f32::EPSILON as f64;

/// However far from the world's origin a ray is, it slips past no more than so many cells of a wall.
const MOST_BLUR: f64 = 0.25;

/// How far a ray may be from where it was meant to be, as a game's positions are floats.
#[derive(Clone, Copy)]
pub(crate) struct Blur {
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

impl Reader<'_> {
    /// What stops a game's ray from a point by a floor. It goes down ledges.
    #[inline]
    pub fn ray(&self, from: Place, to: DVec2, remoteness: f64) -> Option<Impact> {
        let blur = Blur { remoteness };
        if self.links.body.is_none() {
            let start = Place::fitted(self.links, from.node, blur.sharpen(from.at, from.at));
            let halt = walk_to(self.links, start, blur.sharpen(from.at, to)).err()?;
            return Some(Impact::new(start.at, halt, halt.place.height(self.links)));
        }
        let Some(mut spot) = self.spot_by(from.node, from.at) else {
            let place = Place::fitted(self.links, from.node, from.at);
            return Some(Impact::new(place.at, Halt { place, normal: DVec2::ZERO }, place.height(self.links)));
        };
        let start = spot.at;
        loop {
            let landfall = self.cast_loosely(spot, to, blur);
            let Spot { district, polygon, at } = landfall.spot;
            let normal = normal_of(district.edge(landfall.wall?));
            // Finding the floor there is most of the work, for the memory that it reads.
            let is_plain = !district.may_have_ledges && !self.level.is_side_view;
            if let Some(storey) = district.storey_of(polygon).filter(|storey| is_plain && storey.is_level) {
                return Some(Impact::at(start, at, normal, storey.height_at(self.links, at) * cells_of(1)));
            }
            let place = self.place_of(landfall.spot);
            let Some(beyond) = self.past_a_ledge(place, to) else {
                let height = self.height_at(landfall.spot, place);
                return Some(Impact::new(start, Halt { place, normal }, height));
            };
            spot = beyond;
        }
    }

    /// The ground's height at a spot and its place, in cells.
    #[inline]
    pub fn height_at(&self, spot: Spot, place: Place) -> f64 {
        let is_level = spot.district.storey_of(spot.polygon).is_some_and(|storey| storey.is_level);
        if is_level { cells_of(self.links.height(place.node)) } else { place.height(self.links) }
    }

    /// As [`cast`](Self::cast), for a ray that may clip a corner or end in a wall by its blur.
    #[inline]
    pub fn cast_loosely<'r>(&'r self, from: Spot<'r>, to: DVec2, blur: Blur) -> Landfall<'r> {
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
}

#[inline]
fn is_near(line: Segment, point: DVec2, range: f64) -> bool {
    // Most points are far from the whole line, which takes no division to tell.
    let area = (line.1 - line.0).perp_dot(point - line.0);
    area * area <= range * range * line.0.distance_squared(line.1) && line.distance_squared(point) <= range * range
}
