//! The nearest wall, the nearest point, and sliding along walls.

use glam::DVec2;
use smallvec::SmallVec;

use super::cast::Blur;
use super::district::{District, Edge, Twin};
use super::{Reader, Spot};
use crate::level::{Level, Node};
use crate::links::{Flow, GRAIN, Links};
use crate::search::{Halt, Impact, Place, walk_to};
use crate::space::{Column, Dir, Height, Rect, Segment};

/// A point this many cells from a floor may lie in a polygon that is joined to it right there.
const NEXT_TO_A_FLOOR: f64 = 1.5;
/// A point this many cells off a polygon was meant to be on it. The ground on two sides of a slit is farther apart.
const JUST_OFF: f64 = 0.05;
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

impl Links {
    /// A body's floors at the corners of the square that holds a point of lattice space, on the storey of a height.
    pub fn floors_around<'a>(&'a self, level: &'a Level, at: DVec2, height: Height) -> impl Iterator<Item = Node> + 'a {
        let square = Rect { min: Column::holding(at), max: Column::holding(at).offset(1, 1) };
        let is_level = move |&floor: &Node| self.body.is_some_and(|body| body.are_level(self.height(floor), height));
        square.columns().flat_map(|column| self.nodes_in(level, column)).filter(is_level)
    }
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
        // What lies beyond a portal is looked up only when its turn comes, as a wall mostly rules it out before.
        let mut portals = SmallVec::<[(f64, &District, u32); 16]>::new();
        let mut seen = SmallVec::<[(u32, u32); 16]>::new();
        let (mut district, mut polygon, mut entry) = (from.district, from.polygon, None);
        let (mut best, mut least) = (None, range * range);
        let limit = |least| if narrows { least } else { range * range };
        while !visit(district, polygon) {
            seen.push((district.number, polygon));
            let edges = district.numbers_of(polygon).zip(district.edges_of(polygon));
            for (number, edge) in edges.filter(|&(number, _)| Some(number) != entry) {
                let (near, distance) = self.nearest_on(edge, at - district.origin);
                if distance > limit(least) {
                    continue;
                }
                let is_minded = || !narrows || !self.level.is_side_view || edge.start.y != edge.end.y;
                if edge.twin != Twin::WALL {
                    portals.push((distance, district, number));
                } else if distance <= least && is_minded() {
                    least = distance;
                    best = Some(Contact { district, wall: edge, at: near });
                }
            }
            let nearest_first = std::iter::from_fn(|| {
                let nearest = (0..portals.len()).min_by_key(|&portal| portals[portal].0.to_bits())?;
                Some(portals.swap_remove(nearest)).filter(|portal| portal.0 <= limit(least))
            });
            let mut onward = nearest_first.filter_map(|(_, district, portal)| self.twin(district, portal));
            let is_new =
                |&(beyond, twin): &(&District, u32)| !seen.contains(&(beyond.number, beyond.edge(twin).polygon));
            let Some((beyond, twin)) = onward.find(is_new) else { return best };
            district = beyond;
            polygon = beyond.edge(twin).polygon;
            entry = Some(twin);
        }
        None
    }

    /// The spot that is nearest to a point, on the ground around a floor.
    #[inline]
    pub fn spot_by(&self, floor: Node, at: DVec2) -> Option<Spot<'_>> {
        self.locate(floor, at).or_else(|| self.spot_beside(floor, at))
    }

    fn spot_beside(&self, floor: Node, at: DVec2) -> Option<Spot<'_>> {
        let square = Rect { min: Column::holding(at), max: Column::holding(at).offset(1, 1) };
        if !square.grown(1).contains(self.links.column(floor)) {
            return self.spot_from(floor, at);
        }
        // Round a sharp corner, the nearest floor may not be one of the point's own.
        let corners: SmallVec<[Node; 4]> = self.links.floors_around(self.level, at, self.links.height(floor)).collect();
        if let Some(spot) =
            corners.iter().filter(|&&corner| corner != floor).find_map(|&corner| self.locate(corner, at))
        {
            return Some(spot);
        }
        // Nor need it be by a slit, if rounding has put the point just off the ground on the other side.
        let is_touched = |spot: &Spot| spot.at.distance_squared(at) <= JUST_OFF * JUST_OFF;
        let own = self.spot_from(floor, at);
        let mut others = corners;
        self.links.each_neighbour(floor, |neighbour| others.retain(|corner| ![floor, neighbour].contains(corner)));
        let by_others = others.into_iter().filter_map(|corner| self.spot_from(corner, at)).filter(is_touched);
        own.into_iter().chain(by_others).min_by_key(|spot| spot.at.distance_squared(at).to_bits())
    }

    /// The same, of the ground that hangs together with the floor on the way there.
    fn spot_from(&self, floor: Node, at: DVec2) -> Option<Spot<'_>> {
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

    /// The nearest wall within so many shorter sides of where the mover fits at a point by a floor.
    pub fn nearest_wall(&self, from: Place, range: f64) -> Option<Impact> {
        let at = if self.links.body.is_some() { from.at } else { Place::fitted(self.links, from.node, from.at).at };
        let from = self.spot_by(from.node, at)?;
        let contact = self.spread(from, from.at, range, true, |_, _| false)?;
        let spot = contact.spot();
        let halt = Halt { place: self.place_of(spot), normal: normal_of(contact.wall) };
        Some(Impact::new(from.at, halt, self.height_at(spot, halt.place)))
    }

    /// Goes straight toward a point, and along each wall that it meets for as long as that brings it nearer. It ends no
    /// farther off than that point is.
    pub fn slide(&self, from: Place, to: DVec2, remoteness: f64) -> Place {
        if [from.at, to].iter().all(|&at| self.is_in_the_open(from.node, at, 1.0)) {
            let to = super::on_the_grain(to);
            let offset = Column::holding(to - self.links.column(from.node).corner() + 0.5);
            return Place { node: self.links.offset(from.node, offset.x, offset.z), at: to };
        }
        let Some(mut spot) = self.spot_by(from.node, from.at) else { return from };
        let left = |spot: &Spot| ((to - spot.at) * self.scale()).length_squared();
        let (push, blur) = (Segment(spot.at, to), Blur { remoteness });
        for _ in 0..MOST_WALLS {
            let landfall = self.cast_loosely(spot, to, blur);
            let (Spot { district, .. }, Some(wall)) = (landfall.spot, landfall.wall) else {
                return self.place_of(landfall.spot);
            };
            let wall = district.edge(wall);
            let at = self.nearest_on(wall, to - district.origin).0;
            let along_the_wall = Contact { district, wall, at }.spot();
            let onward = self.past_a_ledge(landfall.spot.place(), to).unwrap_or(along_the_wall);
            if let Some(end) = self.end_of_reach(push, [landfall.spot, onward], blur) {
                return end;
            }
            let is_at_a_corner = wall.ends().contains(&at);
            if !is_at_a_corner && onward.at == along_the_wall.at {
                return self.place_of(onward);
            }
            let beyond = if left(&onward) < left(&spot) { Some(onward) } else { self.round_the_corner(onward, to) };
            let Some(beyond) = beyond.filter(|beyond| left(beyond) < left(&spot)) else { break };
            if let Some(end) = self.end_of_reach(push, [onward, beyond], blur) {
                return end;
            }
            spot = beyond;
        }
        self.place_of(spot)
    }

    /// Where a move from one spot to another gets as far from the start of a push as that is long, if it does.
    #[inline]
    fn end_of_reach(&self, Segment(start, end): Segment, [from, to]: [Spot; 2], blur: Blur) -> Option<Place> {
        let [push, offset, along] = [end - start, from.at - start, to.at - from.at].map(|way| way * self.scale());
        if (offset + along).length() <= push.length() + 4.0 * GRAIN || along == DVec2::ZERO {
            return None;
        }
        let (ahead, spare) = (offset.dot(along), (push.length_squared() - offset.length_squared()).max(0.0));
        let share = ((ahead * ahead + spare * along.length_squared()).sqrt() - ahead) / along.length_squared();
        Some(self.place_of(self.cast_loosely(from, from.at.lerp(to.at, share), blur).spot))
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
