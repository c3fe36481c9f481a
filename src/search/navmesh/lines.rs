//! Straight lines for any mover. A body's go over its polygons. A square's polygons are its floors' own lattice, so its lines
//! go from floor to floor, and need no district worked out.

use glam::DVec2;
use smallvec::SmallVec;

use super::nearest::normal_of;
use super::storey::Storey;
use super::{Reader, Spot, on_the_grain};
use crate::level::Node;
use crate::links::{Links, Traits};
use crate::search::trace_line::{self, Factor, Halt, Meter, Place, Sample};
use crate::space::Dirs;

/// The ends of a line may lie so many cells off the polygons, by rounding or on a squeezed floor.
const END_LEEWAY: f64 = 0.45;
/// So many samples are looked up at a time.
const BATCH: usize = 16;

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

    /// Whether a body has all its steps from a floor, and a point is less than so many cells from that, up to 1.
    #[inline]
    pub(super) fn is_in_the_open(&self, floor: Node, at: DVec2, reach: f64) -> bool {
        let way = self.links.way(floor);
        let has_all_steps =
            if reach > 0.5 { way.is_open() } else { way.out == Dirs::ALL && !way.traits.contains(Traits::RIM) };
        self.links.body.is_some()
            && has_all_steps
            && (at - self.links.column(floor).corner()).abs().max_element() < reach
    }

    /// The place by a floor that is nearest to a point, of those where the mover fits.
    #[inline]
    pub fn fit(&self, floor: Node, at: DVec2) -> Place {
        if self.is_in_the_open(floor, on_the_grain(at), 0.5) {
            return Place { node: floor, at: on_the_grain(at) };
        }
        let spot = self.links.body.as_ref().and_then(|_| self.spot_by(floor, at));
        spot.map_or_else(|| Place::fitted(self.links, floor, at), |spot| self.place_of(spot))
    }

    /// Where a straight walk to a point ends, if nothing stops it.
    pub fn walk(&self, from: Place, to: DVec2) -> Result<Place, Halt> {
        match self.links.body {
            Some(_) => self.walk_on_polygons(from, to).map(|end| self.place_of(end)),
            None => trace_line::walk_to(self.links, from, to),
        }
    }

    /// The same, where only what stops it is of interest.
    pub fn halt(&self, from: Place, to: DVec2) -> Option<Halt> {
        match self.links.body {
            Some(_) => self.walk_on_polygons(from, to).err(),
            None => trace_line::walk_to(self.links, from, to).err(),
        }
    }

    #[inline]
    fn walk_on_polygons(&self, from: Place, to: DVec2) -> Result<Spot<'_>, Halt> {
        let mut spot = self.spot_by(from.node, from.at).ok_or(Halt { place: from, normal: DVec2::ZERO })?;
        loop {
            let landfall = self.cast(spot, to, |_, _, _| {});
            let Some(wall) = landfall.wall else { return Ok(landfall.spot) };
            let place = self.place_of(landfall.spot);
            let halt = || Halt { place, normal: normal_of(landfall.spot.district.edge(wall)) };
            spot = self.past_a_ledge(place, to).ok_or_else(halt)?;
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
        visit: impl FnMut(Sample),
    ) -> Option<Place> {
        match self.links.body {
            Some(_) => self.trace_from(self.spot_by(from.node, from.at)?, to, factor, is_fine, visit),
            None => trace_line::trace_line(self.links, from, to, factor, visit).ok(),
        }
    }

    #[inline]
    fn trace_from(
        &self,
        start: Spot,
        to: DVec2,
        factor: impl Factor,
        is_fine: bool,
        mut visit: impl FnMut(Sample),
    ) -> Option<Place> {
        let mut line = Line::new(self.links, start, to, if is_fine { 1 } else { self.links.class.size as u32 });
        visit(start.place().sample(self.links, 0.0, factor));
        let along = line.along;
        let landfall = self.cast(start, to, |[first, second], district, polygon| {
            if let Some(storey) = district.storey_of(polygon).filter(|storey| !std::ptr::eq(*storey, line.storey)) {
                line.cover(
                    (first - start.at).perp_dot(second - first) / along.perp_dot(second - first),
                    factor,
                    &mut visit,
                );
                line.origin = district.origin;
                line.storey = storey;
            }
        });
        let end = self.place_of(landfall.spot);
        let is_stopped = landfall.wall.is_some() && end.at.distance_squared(to) > 1e-6;
        let reached = if is_stopped { (end.at - start.at).dot(along) / along.length_squared() } else { 1.0 };
        let onward = if is_stopped {
            self.past_a_ledge(end, to).map(|_| Place::fitted(self.links, end.node, end.at))?
        } else {
            end
        };
        line.cover(reached, factor, &mut visit);
        visit(end.sample(self.links, reached, factor));
        let tell = |sample: Sample| visit(Sample { share: reached + (1.0 - reached) * sample.share, ..sample });
        if is_stopped { trace_line::trace_line(self.links, onward, to, factor, tell).ok() } else { Some(end) }
    }

    /// As [`line_cost`](Self::line_cost), for a line that a search has found from a place, whose spot it knows.
    #[inline]
    pub fn cost_of_a_free_line(&self, (spot, from): (Spot, Place), to: Place) -> Option<f64> {
        if self.links.body.is_none() || spot.at != from.at || self.links.way(to.node).traits.contains(Traits::TIGHT) {
            return self.line_cost(from, to, Links::factor);
        }
        let mut meter = Meter::new(self.links, to.at - from.at);
        self.trace_from(
            spot,
            to.at,
            Links::factor,
            false,
            #[inline(always)]
            |sample| meter.take(sample),
        )?;
        Some(meter.cost())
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

    /// Whether two floors by one point are of one storey to a body.
    pub(super) fn are_level(&self, first: Node, second: Node) -> bool {
        self.links
            .body
            .is_some_and(|body| (self.links.height(first) - self.links.height(second)).abs() <= body.height / 2)
    }

    /// The cost of the straight line between two places, if the mover fits along it.
    pub fn line_cost(&self, from: Place, to: Place, factor: impl Factor) -> Option<f64> {
        let by_floors = || trace_line::line_cost(self.links, from, to, factor);
        if self.links.body.is_none() {
            return by_floors();
        }
        // A route by cells may lead over a squeezed floor, which lies just off the polygons.
        let joins_middles = [from, to].iter().all(|&end| end == Place::on(self.links, end.node));
        self.cost_over_polygons(from, to, factor).or_else(|| joins_middles.then(by_floors)?)
    }

    fn cost_over_polygons(&self, from: Place, to: Place, factor: impl Factor) -> Option<f64> {
        let is_near = |fitted: &Place, end: Place| fitted.at.distance_squared(end.at) <= END_LEEWAY * END_LEEWAY;
        let [from, to] = [from, to].map(|end| Some(self.fit(end.node, end.at)).filter(|fitted| is_near(fitted, end)));
        let (from, to) = (from?, to?);
        // The ground around one floor may have a corner in it, which is too small to go round.
        let within_a_cell = || {
            let length = ((to.at - from.at) * self.links.rules.cell_costs()).length();
            (from.node == to.node).then(|| length * f64::from(factor(self.links, to.node)))
        };
        self.priced_walk(from, to.at, factor)
            .filter(|walk| self.are_level(walk.1.node, to.node))
            .map(|walk| walk.0)
            .or_else(within_a_cell)
    }
}

/// A line that is being sampled. Where the samples lie follows from its ends alone: about a cell apart, of which only
/// one in each `stride` is taken where the cost does not vary.
struct Line<'a> {
    links: &'a Links,
    start: DVec2,
    along: DVec2,
    stride: u32,
    /// It has so many parts, and has told of the ground up to the start of the `next`.
    count: u32,
    next: u32,
    /// What it is over, and the corner of that one's district.
    storey: &'a Storey,
    origin: DVec2,
}

impl<'a> Line<'a> {
    #[inline]
    fn new(links: &'a Links, start: Spot<'a>, to: DVec2, stride: u32) -> Self {
        let (along, storey) = (to - start.at, start.district.storey_by(start.polygon, start.local()));
        let count = ((along.abs().max_element() / f64::from(stride)) as u32 + 1) * stride;
        Self { links, start: start.at, along, stride, count, next: 1, storey, origin: start.district.origin }
    }

    /// Tells of the ground on its storey, up to a share of the way.
    #[inline]
    fn cover(&mut self, share: f64, factor: impl Factor, visit: &mut impl FnMut(Sample)) {
        let Self { links, storey, .. } = *self;
        let stride = if storey.has_one_cost { self.stride } else { 1 };
        let first = self.next.next_multiple_of(stride);
        self.next =
            ((share * f64::from(self.count)) as u32).saturating_add(1).clamp(self.next, self.count.max(self.next));
        let count = self.next.saturating_sub(first).div_ceil(stride);
        let (part, start) = (1.0 / f64::from(self.count), self.start - self.origin);
        let own =
            Sample { share, height: links.height(storey.model).into(), factor: factor(links, storey.model).into() };
        let share_of = |number: u32| f64::from(first + number * stride) * part;
        let at = |number: u32| start + self.along * share_of(number);
        if storey.is_even() {
            (0..count)
                .step_by(count.saturating_sub(1).max(1) as usize)
                .for_each(|number| visit(Sample { share: share_of(number), ..own }));
        } else if stride == 1 {
            let place = |number| Place { node: storey.floor_by(at(number)), at: self.origin + at(number) };
            (0..count).for_each(|number| visit(place(number).sample(links, share_of(number), factor)));
        } else {
            // The heights lie all over the memory. With no branch between them, they are fetched side by side.
            for batch in (0..count).step_by(BATCH).map(|first| first..count.min(first + BATCH as u32)) {
                let floors: SmallVec<[Node; BATCH]> = batch.clone().map(|number| storey.floor_by(at(number))).collect();
                floors.iter().for_each(|&floor| links.prefetch_height(floor));
                for (number, floor) in batch.zip(floors) {
                    visit(Sample { share: share_of(number), height: links.height(floor).into(), ..own });
                }
            }
        }
    }
}
