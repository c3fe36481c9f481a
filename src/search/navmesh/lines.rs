//! Straight lines for any mover. A body's go over its polygons. A square's polygons are its floors' own lattice, so its lines
//! go from floor to floor, and need no district worked out.

use glam::DVec2;

use super::cast::Landfall;
use super::nearest::normal_of;
use super::storey::Storey;
use super::{Reader, Spot, on_the_grain};
use crate::level::Node;
use crate::links::{Flow, Links, Traits};
use crate::search::trace_line::{self, Factor, Halt, Meter, Place, Sample};
use crate::space::{Dirs, cells_of};

/// The ends of a line may lie so many cells off the polygons, by rounding or on a squeezed floor.
const END_LEEWAY: f64 = 0.45;

/// A place with what is known of the ground there, so that the lines which meet at it need not each find that out.
#[derive(Clone, Copy)]
pub(crate) struct Footing<'a> {
    pub place: Place,
    /// `None` for a square, and just off the polygons.
    spot: Option<Spot<'a>>,
    ground: Sample,
}

impl Footing<'_> {
    /// In cells.
    pub fn height(&self) -> f64 {
        self.ground.height * cells_of(1)
    }
}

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
        let first = start.place().sample(self.links, 0.0, factor);
        let (mut line, landfall) = self.sweep((start, first), to, factor, is_fine, &mut visit);
        let along = line.along;
        let end = self.place_of(landfall.spot);
        let is_stopped = landfall.wall.is_some() && end.at.distance_squared(to) > 1e-6;
        let reached = if is_stopped { (end.at - start.at).dot(along) / along.length_squared() } else { 1.0 };
        let onward = if is_stopped {
            // Beyond a ledge it is measured by floors, but it goes only where a ray does.
            self.past_a_ledge(end, to).and_then(|beyond| self.walk_on_polygons(beyond.place(), to).ok())?;
            Place::fitted(self.links, end.node, end.at)
        } else {
            end
        };
        line.cover(reached, factor, &mut visit);
        visit(end.sample(self.links, reached, factor));
        let tell = |sample: Sample| visit(Sample { share: reached + (1.0 - reached) * sample.share, ..sample });
        if is_stopped { trace_line::trace_line(self.links, onward, to, factor, tell).ok() } else { Some(end) }
    }

    /// Casts a ray, and tells of the ground up to the last storey that it enters.
    #[inline(always)]
    fn sweep<'r>(
        &'r self,
        (start, first): (Spot<'r>, Sample),
        to: DVec2,
        factor: impl Factor,
        is_fine: bool,
        visit: &mut impl FnMut(Sample),
    ) -> (Line<'r>, Landfall<'r>) {
        let has_one_factor = self.navmesh.has_one_factor() && !self.links.cost_table.has_dislikes();
        let mut line = Line::new(self.links, start, to, is_fine, has_one_factor.then_some(first.factor));
        let along = line.along;
        visit(first);
        let landfall = self.cast(start, to, |[first, second], district, polygon| {
            if let Some(storey) = district.storey_of(polygon).filter(|storey| !std::ptr::eq(*storey, line.storey)) {
                line.cover((first - start.at).perp_dot(second - first) / along.perp_dot(second - first), factor, visit);
                line.origin = district.origin;
                line.storey = storey;
            }
        });
        (line, landfall)
    }

    /// `spot` is where a search has found the place to be, if any has.
    #[inline]
    pub fn footing<'r>(&'r self, place: Place, spot: Option<Spot<'r>>) -> Footing<'r> {
        let spot = self.links.body.as_ref().and_then(|_| spot.or_else(|| self.locate(place.node, place.at)));
        let spot = spot.filter(|spot| spot.at == place.at);
        let ground = match spot.and_then(|spot| spot.district.storey_of(spot.polygon)) {
            Some(storey) if storey.is_even() => {
                let factor = self.links.factor(place.node).into();
                Sample { share: 0.0, height: storey.height_at(self.links, place.at), factor }
            }
            _ => place.sample(self.links, 0.0, Links::factor),
        };
        Footing { place, spot, ground }
    }

    /// As [`line_cost`](Self::line_cost), by the factors that routes are chosen by.
    pub fn cost_between(&self, from: &Footing, to: &Footing) -> Option<f64> {
        let Some((start, end)) = from.spot.zip(to.spot) else {
            return self.line_cost(from.place, to.place, Links::factor);
        };
        match self.metered(start, from.ground, end.at) {
            (meter, Ok(spot)) => self.are_one(spot, end).then(|| meter.cost_to(to.ground)),
            (_, Err(spot)) if spot.at.distance(end.at) > END_LEEWAY && !self.is_by_a_ledge(spot) => None,
            _ => self.line_cost(from.place, to.place, Links::factor),
        }
    }

    /// Whether steps may lead on where the polygons end.
    fn is_by_a_ledge(&self, spot: Spot) -> bool {
        let way = self.links.way(spot.place().node);
        way.out != way.back || way.has_extras() || way.traits.contains(Traits::TIGHT)
    }

    /// As [`priced_walk`](Self::priced_walk), but a body goes over no ledge.
    pub fn stride_to<'r>(&'r self, from: &Footing<'r>, to: DVec2) -> Option<(f64, Footing<'r>)> {
        let Some(start) = from.spot else {
            return self.priced_walk(from.place, to, Links::factor).map(|(cost, end)| (cost, self.footing(end, None)));
        };
        let (meter, end) = self.metered(start, from.ground, on_the_grain(to));
        let end = end.ok().map(|spot| self.footing(self.place_of(spot), Some(spot)))?;
        Some((meter.cost_to(end.ground), end))
    }

    /// Whether two spots at one point are on one storey.
    #[inline]
    fn are_one(&self, first: Spot, second: Spot) -> bool {
        (first.district.number, first.polygon) == (second.district.number, second.polygon)
            || self.are_level(first.place().node, second.place().node)
    }

    /// All of a line but its last stretch, and where it ends or else is stopped.
    #[inline(never)]
    fn metered<'r>(&'r self, start: Spot<'r>, first: Sample, to: DVec2) -> (Meter, Result<Spot<'r>, Spot<'r>>) {
        let mut meter = Meter::new(self.links, to - start.at);
        let take = &mut |sample| meter.take(sample);
        let (mut line, landfall) = self.sweep((start, first), to, Links::factor, false, take);
        if landfall.wall.is_some() {
            return (meter, Err(landfall.spot));
        }
        line.cover(1.0, Links::factor, take);
        (meter, Ok(landfall.spot))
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
    fn are_level(&self, first: Node, second: Node) -> bool {
        self.links.body.is_some_and(|body| body.are_level(self.links.height(first), self.links.height(second)))
    }

    /// The cost of the straight line between two places, if the mover fits along it.
    pub fn line_cost(&self, from: Place, to: Place, factor: impl Factor) -> Option<f64> {
        let by_floors = || trace_line::line_cost(self.links, from, to, factor);
        if self.links.body.is_none() {
            return by_floors();
        }
        // A route by cells may lead over a squeezed floor, which lies just off the polygons.
        self.cost_over_polygons(from, to, factor).or_else(|| self.is_made_of_steps(from, to).then(by_floors)?)
    }

    /// Whether steps in one direction lead from the middle of one floor to that of another.
    fn is_made_of_steps(&self, from: Place, to: Place) -> bool {
        let (along, links) = (to.at - from.at, self.links);
        let count = along.abs().max_element();
        let dir = { Dirs::ALL }.find(|dir| dir.vector().as_dvec2() * count == along);
        let end = |dir| (0..count as u32).try_fold(from.node, |node, _| links.step_toward(node, dir, Flow::Forward));
        [from, to].iter().all(|&end| end == Place::on(links, end.node)) && dir.and_then(end) == Some(to.node)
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

/// A line that is being sampled. Where the samples lie follows from its ends alone: about a body's width apart, or on each
/// row of floors where the cost varies.
struct Line<'a> {
    links: &'a Links,
    start: DVec2,
    along: DVec2,
    /// Whether it takes each row wherever the ground is uneven.
    is_fine: bool,
    /// It has so many parts, of this share each.
    count: u32,
    part: f64,
    /// It has told of the ground up to this share, which is short of the start of the `next` part.
    covered: f64,
    next: u32,
    /// What it is over, and the corner of that one's district.
    storey: &'a Storey,
    origin: DVec2,
    /// That of all the level's ground, if it has but one.
    only_factor: Option<f64>,
}

impl<'a> Line<'a> {
    #[inline]
    fn new(links: &'a Links, start: Spot<'a>, to: DVec2, is_fine: bool, only_factor: Option<f64>) -> Self {
        let along = to - start.at;
        let stride = if is_fine { 1 } else { links.class.size };
        let count = (along.abs().max_element() / f64::from(stride)) as u32 + 1;
        Self {
            links,
            start: start.at,
            along,
            is_fine: stride == 1,
            count,
            part: 1.0 / f64::from(count),
            covered: 0.0,
            next: 1,
            storey: start.district.storey_by(start.polygon, start.local()),
            origin: start.district.origin,
            only_factor,
        }
    }

    /// Tells of the ground on its storey, up to a share of the way.
    #[inline(always)]
    fn cover(&mut self, share: f64, factor: impl Factor, visit: &mut impl FnMut(Sample)) {
        let Self { links, storey, along, part, .. } = *self;
        let (start, share) = (self.start - self.origin, share.max(self.covered));
        let end = ((share * f64::from(self.count)) as u32).min(self.count - 1);
        if !storey.is_even() && (self.is_fine || !storey.has_one_cost) {
            self.cover_finely(share, factor, visit);
        } else {
            let factor = self.only_factor.unwrap_or_else(|| factor(links, storey.model).into());
            for number in self.next..=end {
                if !storey.is_level || number == self.next || number == end {
                    let share = f64::from(number) * part;
                    visit(Sample { share, height: storey.height_at(links, start + along * share), factor });
                }
            }
        }
        self.next = self.next.max(end + 1);
        self.covered = share;
    }

    /// At each row of floors that it crosses, so that a line from floor to floor costs what those steps do.
    #[inline(never)]
    fn cover_finely(&self, share: f64, factor: impl Factor, visit: &mut impl FnMut(Sample)) {
        let axis = usize::from(self.along.y.abs() > self.along.x.abs());
        let (start, length) = (self.start[axis] * self.along[axis].signum(), self.along[axis].abs());
        let mut row = (start + length * self.covered).floor() + 1.0;
        while row <= start + length * share && row < start + length {
            let share = (row - start) / length;
            let at = on_the_grain(self.start - self.origin + self.along * share);
            visit(Place { node: self.storey.floor_by(at), at: self.origin + at }.sample(self.links, share, factor));
            row += 1.0;
        }
    }
}
