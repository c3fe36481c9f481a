//! Straight lines for any mover. A body's go over its polygons. A square's polygons are its floors' own lattice, so its lines
//! go from floor to floor, and need no district worked out.

use glam::DVec2;

use super::district::District;
use super::nearest::normal_of;
use super::storey::Storey;
use super::{Reader, Spot};
use crate::level::Node;
use crate::links::Links;
use crate::search::trace_line::{self, Factor, Halt, Meter, Place, Sample};

/// The ends of a line may lie so many cells off the polygons, by rounding or on a squeezed floor.
const END_LEEWAY: f64 = 0.45;

impl Reader<'_> {
    pub(crate) fn place_of(&self, spot: Spot) -> Place {
        let place = spot.place();
        match self.links.body {
            Some(_) if self.level.is_side_view => {
                Place { at: place.at.with_y(self.links.column(place.node).z.into()), ..place }
            }
            Some(_) => place,
            None => Place::fitted(self.links, place.node, place.at),
        }
    }

    /// The place by a floor that is nearest to a point, of those where the mover fits.
    #[inline]
    pub fn fit(&self, floor: Node, at: DVec2) -> Place {
        let spot = self.links.body.as_ref().and_then(|_| self.spot_by(floor, at));
        spot.map_or_else(|| Place::fitted(self.links, floor, at), |spot| self.place_of(spot))
    }

    /// Where a straight walk to a point ends, if nothing stops it.
    pub fn walk(&self, from: Place, to: DVec2) -> Result<Place, Halt> {
        if self.links.body.is_none() {
            return trace_line::walk_to(self.links, from, to);
        }
        let mut spot = self.spot_by(from.node, from.at).ok_or(Halt { place: from, normal: DVec2::ZERO })?;
        loop {
            let landfall = self.cast(spot, to, |_, _, _| {});
            let Some(wall) = landfall.wall else { return Ok(self.place_of(landfall.spot)) };
            let halt =
                || Halt { place: self.place_of(landfall.spot), normal: normal_of(landfall.spot.district.edge(wall)) };
            spot = self.past_a_ledge(landfall.spot, to).ok_or_else(halt)?;
        }
    }

    /// Goes straight from a place to a point, and tells of the ground at both ends and wherever it may have changed. Unless
    /// it is to be `fine`, that is once in the body's own width where only the height does.
    #[inline]
    pub fn trace(
        &self,
        from: Place,
        to: DVec2,
        factor: impl Factor,
        is_fine: bool,
        mut visit: impl FnMut(Sample),
    ) -> Option<Place> {
        if self.links.body.is_none() {
            return trace_line::trace_line(self.links, from, to, factor, visit).ok();
        }
        let start = self.spot_by(from.node, from.at)?;
        let along = to - start.at;
        let line =
            Line { links: self.links, start: start.at, along, stride: if is_fine { 1.0 } else { self.stride() } };
        let mut under = (start.district, start.district.storey_of(start.polygon)?, 0.0);
        visit(line.sample(under.0, under.1, 0.0, factor));
        let landfall = self.cast(start, to, |[first, second], district, polygon| {
            let is_another = |storey: &&Storey| !std::ptr::eq(*storey, under.1);
            if let Some(storey) = district.storey_of(polygon).filter(is_another) {
                let share = (first - start.at).perp_dot(second - first) / along.perp_dot(second - first);
                let share = share.max(under.2).min(1.0);
                line.cover(under, share, factor, &mut visit);
                under = (district, storey, share);
            }
        });
        if landfall.wall.is_some() && landfall.spot.at.distance_squared(to) > 1e-6 {
            let onward = self.past_a_ledge(landfall.spot, to)?;
            let share = |at: DVec2| (at - start.at).dot(along) / along.length_squared();
            line.cover(under, share(landfall.spot.at), factor, &mut visit);
            let (top, rest) = (share(landfall.spot.at), landfall.spot.place());
            let rest = Place::fitted(self.links, rest.node, rest.at);
            let tell = |sample: Sample| visit(Sample { share: top + (1.0 - top) * sample.share, ..sample });
            return trace_line::trace_line(self.links, rest, to, factor, tell).ok().map(|_| self.place_of(onward));
        }
        line.cover(under, 1.0, factor, &mut visit);
        Some(self.place_of(landfall.spot))
    }

    /// The cost of the straight line from a place to a point, laid on the ground, and where it ends.
    pub fn priced_walk(&self, from: Place, to: DVec2, factor: impl Factor) -> Option<(f64, Place)> {
        let mut meter = Meter::new(self.links, to - from.at);
        let end = self.trace(
            from,
            to,
            factor,
            false,
            #[inline(always)]
            |sample| meter.take(sample),
        )?;
        Some((meter.cost(), end))
    }

    /// The cost of the straight line between two places, if the mover fits along it.
    pub fn line_cost(&self, from: Place, to: Place, factor: impl Factor) -> Option<f64> {
        if self.links.body.is_none() {
            return trace_line::line_cost(self.links, from, to, factor);
        }
        let is_near = |fitted: &Place, end: Place| fitted.at.distance_squared(end.at) <= END_LEEWAY * END_LEEWAY;
        let [from, to] = [from, to].map(|end| Some(self.fit(end.node, end.at)).filter(|fitted| is_near(fitted, end)));
        let (cost, end) = self.priced_walk(from?, to?.at, factor)?;
        (end.node == to?.node).then_some(cost)
    }
}

/// A line that is being sampled.
struct Line<'a> {
    links: &'a Links,
    start: DVec2,
    along: DVec2,
    stride: f64,
}

impl Line<'_> {
    #[inline]
    fn sample(&self, district: &District, storey: &Storey, share: f64, factor: impl Factor) -> Sample {
        if storey.is_even() {
            return Sample {
                share,
                height: self.links.height(storey.model).into(),
                factor: factor(self.links, storey.model).into(),
            };
        }
        let at = self.start + self.along * share;
        Place { node: storey.floor_by(at - district.origin), at }.sample(self.links, share, factor)
    }

    /// Tells of the ground on one storey, from just after the share at which it came there up to another.
    #[inline]
    fn cover(
        &self,
        (district, storey, from): (&District, &Storey, f64),
        to: f64,
        factor: impl Factor,
        visit: &mut impl FnMut(Sample),
    ) {
        if !storey.is_even() {
            let stride = if storey.has_one_cost { self.stride } else { 1.0 };
            let count = (self.along.abs().max_element() * (to - from) / stride) as u32 + 1;
            let step = (to - from) / f64::from(count);
            for share in (1..count).map(|number| from + step * f64::from(number)) {
                if stride == 1.0 {
                    visit(self.sample(district, storey, share, factor));
                } else {
                    let floor = storey.floor_by(self.start + self.along * share - district.origin);
                    visit(Sample {
                        share,
                        height: self.links.height(floor).into(),
                        factor: factor(self.links, floor).into(),
                    });
                }
            }
        }
        visit(self.sample(district, storey, to, factor));
    }
}
