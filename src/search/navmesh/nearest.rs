//! The nearest wall, the nearest point, and sliding along walls.

use glam::DVec2;
use smallvec::SmallVec;

use super::district::{District, Edge, Twin};
use super::{Reader, Spot};
use crate::level::Node;
use crate::links::Flow;
use crate::search::{Halt, Place, walk_to};
use crate::space::{Column, Dir, Rect, Segment};

/// A point this many cells from a floor may lie in a polygon that is joined to it right there.
const NEXT_TO_A_FLOOR: f64 = 1.5;
/// A slide ends after so many walls.
const MOST_WALLS: usize = 256;

/// A point on a wall.
#[derive(Clone, Copy)]
struct Contact<'a> {
    district: &'a District,
    wall: &'a Edge,
    /// From the district's corner.
    at: DVec2,
}

impl<'a> Contact<'a> {
    fn spot(self) -> Spot<'a> {
        let Self { district, wall: &Edge { polygon, .. }, at } = self;
        Spot { district, polygon, at: district.origin + district.settle(polygon, at) }
    }
}

/// The way that a wall faces.
pub(super) fn normal_of(wall: &Edge) -> DVec2 {
    let [start, end] = wall.ends();
    (end - start).perp().normalize_or_zero()
}

impl Reader<'_> {
    /// The point of an edge that is nearest to another, and the square of the distance in shorter sides.
    #[inline]
    fn nearest_on(&self, edge: &Edge, to: DVec2) -> (DVec2, f64) {
        let ([start, end], scale) = (edge.ends(), self.scale());
        let (along, offset) = ((end - start) * scale, (to - start) * scale);
        let share = (offset.dot(along) / along.length_squared()).clamp(0.0, 1.0);
        (Segment(start, end).at(share), (offset - along * share).length_squared())
    }

    /// Spreads from a spot through the portals that are within `range` of a point, and gives the wall that is nearest to
    /// it. `visit` may end that at a polygon. Where it `narrows`, it goes through no portal that is farther than a wall.
    #[inline]
    fn spread<'r>(
        &'r self,
        from: Spot<'r>,
        at: DVec2,
        range: f64,
        narrows: bool,
        mut visit: impl FnMut(&'r District, u32) -> bool,
    ) -> Option<Contact<'r>> {
        let mut polygons = SmallVec::<[(f64, &District, u32); 32]>::from_slice(&[(0.0, from.district, from.polygon)]);
        let (mut best, mut least, mut done) = (None, range * range, 0);
        let limit = |least| if narrows { least } else { range * range };
        while let Some(next) = (done..polygons.len())
            .min_by_key(|&next| polygons[next].0.to_bits())
            .filter(|&next| polygons[next].0 <= limit(least))
        {
            polygons.swap(done, next);
            let (_, district, polygon) = polygons[done];
            done += 1;
            if visit(district, polygon) {
                return None;
            }
            for (number, edge) in district.numbers_of(polygon).zip(district.edges_of(polygon)) {
                let (near, distance) = self.nearest_on(edge, at - district.origin);
                if distance > limit(least) {
                    continue;
                }
                if edge.twin == Twin::WALL {
                    let is_minded = !narrows || !self.level.is_side_view || edge.start.y != edge.end.y;
                    if distance <= least && is_minded {
                        least = distance;
                        best = Some(Contact { district, wall: edge, at: near });
                    }
                } else if let Some((beyond, twin)) = self.twin(district, number) {
                    let polygon = beyond.edge(twin).polygon;
                    match polygons.iter_mut().find(|known| known.2 == polygon && known.1.number == beyond.number) {
                        Some(known) => known.0 = known.0.min(distance),
                        None => polygons.push((distance, beyond, polygon)),
                    }
                }
            }
        }
        best
    }

    /// The spot that is nearest to a point, on the ground around a floor.
    #[inline]
    pub fn spot_by(&self, floor: Node, at: DVec2) -> Option<Spot<'_>> {
        self.locate(floor, at).or_else(|| self.spot_beside(floor, at))
    }

    fn spot_beside(&self, floor: Node, at: DVec2) -> Option<Spot<'_>> {
        // Round a sharp corner, the nearest floor may not be one of the point's own.
        let is_level = |&near: &Node| self.are_level(near, floor);
        let square = Rect { min: Column::holding(at), max: Column::holding(at).offset(1, 1) };
        if square.grown(1).contains(self.links.column(floor)) {
            let mut corners =
                square.columns().flat_map(|column| self.links.nodes_in(self.level, column)).filter(is_level);
            if let Some(spot) = corners.find_map(|corner| self.locate(corner, at)) {
                return Some(spot);
            }
        }
        // A squeezed floor's own middle is in no polygon.
        let beside = Dir::STRAIGHT.into_iter().filter_map(|dir| self.links.step_toward(floor, dir, Flow::Either));
        let home = std::iter::once(floor)
            .chain(beside)
            .find_map(|floor| self.locate(floor, self.links.column(floor).corner()))?;
        let (at, mut inside) = (super::on_the_grain(at), None);
        let is_near = at.distance_squared(home.at) <= NEXT_TO_A_FLOOR * NEXT_TO_A_FLOOR;
        let contact = self.spread(home, at, ((at - home.at) * self.scale()).length(), false, |district, polygon| {
            let holds = is_near && !district.is_an_adapter(polygon) && district.holds(polygon, at - district.origin);
            inside = holds.then_some(Spot { district, polygon, at });
            holds
        });
        inside.or(contact.map(Contact::spot)).or(Some(home))
    }

    /// The nearest wall within so many shorter sides of a place.
    pub fn nearest_wall(&self, from: Place, range: f64) -> Option<Halt> {
        let from = self.spot_by(from.node, from.at)?;
        let contact = self.spread(from, from.at, range, true, |_, _| false)?;
        Some(Halt { place: self.place_of(contact.spot()), normal: normal_of(contact.wall) })
    }

    /// Goes straight toward a point, and along each wall that it meets for as long as that brings it nearer.
    pub fn slide(&self, from: Place, to: DVec2) -> Place {
        if [from.at, to].iter().all(|&at| self.is_in_the_open(from.node, at, 1.0)) {
            let to = super::on_the_grain(to);
            let offset = Column::holding(to - self.links.column(from.node).corner() + 0.5);
            return Place { node: self.links.offset(from.node, offset.x, offset.z), at: to };
        }
        let Some(mut spot) = self.spot_by(from.node, from.at) else { return from };
        let left = |spot: &Spot| ((to - spot.at) * self.scale()).length_squared();
        for _ in 0..MOST_WALLS {
            let landfall = self.cast(spot, to, |_, _, _| {});
            let (Spot { district, .. }, Some(wall)) = (landfall.spot, landfall.wall) else {
                return self.place_of(landfall.spot);
            };
            let wall = district.edge(wall);
            let at = self.nearest_on(wall, to - district.origin).0;
            let along_the_wall = Contact { district, wall, at }.spot();
            let onward = self.past_a_ledge(landfall.spot.place(), to).unwrap_or(along_the_wall);
            let is_at_a_corner = wall.ends().contains(&at);
            if !is_at_a_corner && onward.at == along_the_wall.at {
                return self.place_of(onward);
            }
            let onward = if left(&onward) < left(&spot) { Some(onward) } else { self.round_the_corner(onward, to) };
            match onward.filter(|onward| left(onward) < left(&spot)) {
                Some(onward) => spot = onward,
                None => break,
            }
        }
        self.place_of(spot)
    }

    /// At a corner, the point of either of its walls that is nearest to another.
    fn round_the_corner<'r>(&'r self, corner: Spot<'r>, to: DVec2) -> Option<Spot<'r>> {
        let mut best: Option<(f64, Contact)> = None;
        self.spread(corner, corner.at, 0.0, false, |district, polygon| {
            let is_here =
                |edge: &&Edge| edge.twin == Twin::WALL && edge.ends().contains(&(corner.at - district.origin));
            for wall in district.edges_of(polygon).iter().filter(is_here) {
                let (at, distance) = self.nearest_on(wall, to - district.origin);
                best = best.filter(|best| best.0 <= distance).or(Some((distance, Contact { district, wall, at })));
            }
            false
        });
        best.map(|best| best.1.spot())
    }

    /// Where the steps lead on from a wall that is only the top of a ledge, or a one-way fence from behind.
    #[inline]
    pub(super) fn past_a_ledge(&self, Place { node, at }: Place, to: DVec2) -> Option<Spot<'_>> {
        let way = self.links.way(node);
        if way.out == way.back && !way.has_extras() {
            return None;
        }
        let end = walk_to(self.links, Place::fitted(self.links, node, at), to).unwrap_or_else(|halt| halt.place);
        // Short of the far side, it is still at the top.
        self.spot_by(end.node, end.at).filter(|spot| (spot.at - at).dot(to - at) > 0.5 * at.distance(to))
    }
}
