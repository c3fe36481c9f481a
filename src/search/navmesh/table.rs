//! A district's table: its gates and doors, and what it costs to walk between them.
//!
//! A *gate* is a point on the district's border, which the next district has too. A *door* is a floor with a link that is no
//! join, such as a leap. For each gate and each polygon of its island the table has a *hop* toward the gate, so any point
//! reaches every gate with one look.

use glam::{DVec2, Vec2};

use super::district::{District, Sides};
use super::doors::{Door, Doors, Passage};
use super::tree::{NO_EXIT, Tree};
use super::{Reader, Spot, on_the_grain};
use crate::Result;
use crate::lists::Lists;
use crate::memory::{TryGrow, prefetch, prefetch_start, try_collect};
use crate::space::{Column, Dir};

/// What a cell's shorter side costs in a table.
pub(crate) const CELL: f64 = 64.0;
/// An open side of a district has so many gates.
const GATES_A_SIDE: f64 = 2.0;

/// A length in cells as a cost. It is never less than the length, so that no sum of them is either.
#[inline]
pub(crate) fn toll(length: f64) -> u32 {
    (length * CELL) as u32 + 2
}

#[derive(Clone, Copy)]
pub(crate) struct Gate {
    pub at: Vec2,
    /// The seam that it lies on.
    pub edge: u32,
    pub polygon: u32,
    pub island: u32,
    /// Where its hops would start, if its island began with the district's first polygon.
    hops: u32,
    first_way: u32,
    way_count: u16,
    /// The district that it leads to, by which side, and its place among that side's gates.
    pub beyond: u32,
    side: Dir,
    place: u16,
    /// Whether its island has any.
    pub has_doors: bool,
}

#[derive(Clone, Copy)]
struct Hop {
    /// The first corner on the way from the exit's middle.
    corner: Vec2,
    /// To the gate, from the exit's start, from its end and from that corner.
    lengths: [f32; 3],
}

/// What a search that passes through has no need of.
#[derive(Default)]
pub(crate) struct Annex {
    pub doors: Doors,
    /// For each island.
    pub gates_of: Lists<u32>,
    pub doors_of: Lists<u32>,
    scale: DVec2,
}

#[derive(Default)]
pub(crate) struct Table {
    pub number: u32,
    pub corner: Column,
    pub gates: Vec<Gate>,
    sides: Sides,
    /// Those of each gate in turn.
    ways: Vec<(u32, u32)>,
    /// For each hop, the edge by which it leaves its polygon.
    exits: Vec<u32>,
    hops: Vec<Hop>,
    pub annex: Box<Annex>,
}

impl Table {
    pub(super) fn new(reader: &Reader, district: &District) -> Result<Self> {
        let mut table = Self { number: district.number, corner: district.rect.min, ..Self::default() };
        let doors = Doors::new(reader, district)?;
        table.place_gates(reader, district)?;
        let by_island = |polygons: &mut dyn Iterator<Item = u32>| {
            Lists::deal(
                district.islands.len(),
                &try_collect(polygons.map(|polygon| district.island_of(polygon)).zip(0..))?,
            )
        };
        let gates_of = by_island(&mut table.gates.iter().map(|gate| gate.polygon))?;
        let doors_of = by_island(&mut doors.list.iter().map(|door| door.polygon))?;
        *table.annex = Annex { doors, gates_of, doors_of, scale: reader.scale() };
        table.measure(reader, district)?;
        Ok(table)
    }

    fn place_gates(&mut self, reader: &Reader, district: &District) -> Result<()> {
        let spacing = (district.rect.width() - 1) as f64 / GATES_A_SIDE;
        let mut hops = 0_u32;
        let count_on = |edge: u32| {
            let [start, end] = district.edge(edge).ends();
            ((end - start).abs().max_element() / spacing - 1e-9) as u32 + 1
        };
        self.gates.make_room(district.seams.iter().map(|&edge| count_on(edge) as usize).sum())?;
        for (seam, &edge) in (0..).zip(&district.seams) {
            let ([start, end], polygon) = (district.edge(edge).ends(), district.edge(edge).polygon);
            let (low, high) = (start.min(end), start.max(end));
            let count = count_on(edge);
            let (side, island) = (district.sides.side_of(seam), district.island_of(polygon));
            let polygons = district.polygons_of(island);
            for place in 0..count {
                let at = on_the_grain(low + (high - low) * (f64::from(2 * place + 1) / f64::from(2 * count))).as_vec2();
                let first_hop = hops.wrapping_sub(polygons.start);
                self.gates.try_push(Gate {
                    at,
                    edge,
                    polygon,
                    island,
                    hops: first_hop,
                    first_way: 0,
                    way_count: 0,
                    beyond: reader.beside(district.number, side),
                    side,
                    place: self.sides.count_on(side) as u16,
                    has_doors: false,
                })?;
                self.sides.count(side);
                hops += polygons.len() as u32;
            }
        }
        self.hops.make_room(hops as usize).and(self.exits.make_room(hops as usize))
    }

    fn measure(&mut self, reader: &Reader, district: &District) -> Result<()> {
        let is_level = district.storeys.iter().all(|storey| storey.is_level);
        let (mut tree, mut ways) = (Tree::default(), Vec::new());
        ways.make_room(self.gates.len() * self.gates.len().min(16))?;
        for (number, gate) in (0..).zip(&self.gates) {
            tree.grow(district, gate.polygon, gate.at.as_dvec2(), self.annex.scale)?;
            for polygon in district.polygons_of(gate.island) {
                let [left, right, corner] = tree.turns_by(polygon);
                let lengths = [left.length as f32, right.length as f32, corner.length as f32];
                self.exits.push(tree.exit(polygon));
                self.hops.push(Hop { corner: corner.at.as_vec2(), lengths });
            }
            for &other in self.gates_of(gate.island).iter().filter(|&&other| other > number) {
                let Gate { at, polygon, edge, .. } = self.gates[other as usize];
                // No route has a reason to come in and go out by one seam.
                if edge != gate.edge {
                    let climb = if is_level { 0.0 } else { climb(reader, district, &tree, polygon, at.as_dvec2()) };
                    let cost = toll(tree.length_to(polygon, at.as_dvec2()) + climb);
                    ways.try_extend([(number, (other, cost)), (other, (number, cost))])?;
                }
            }
        }
        let ways = Lists::deal(self.gates.len(), &ways)?;
        self.ways.make_room(ways.items().len())?;
        for (number, gate) in self.gates.iter_mut().enumerate() {
            gate.first_way = self.ways.len() as u32;
            gate.way_count = ways.get(number).len().min(u16::MAX.into()) as u16;
            gate.has_doors = !self.annex.doors_of.get(gate.island as usize).is_empty();
            self.ways.extend_from_slice(ways.get(number));
        }
        Ok(())
    }

    /// The other gates that a gate leads to, each with the cost of the way there.
    #[inline]
    pub fn ways_from(&self, gate: u32) -> &[(u32, u32)] {
        let Gate { first_way, way_count, .. } = self.gates[gate as usize];
        &self.ways[first_way as usize..][..way_count.into()]
    }

    #[inline]
    pub fn gates_of(&self, island: u32) -> &[u32] {
        self.annex.gates_of.get(island as usize)
    }

    #[inline]
    pub fn doors_of(&self, island: u32) -> &[u32] {
        self.annex.doors_of.get(island as usize)
    }

    #[inline]
    pub fn door_count(&self) -> usize {
        self.annex.doors.list.len()
    }

    /// The number that a gate has in the table of the district beyond it.
    #[inline]
    pub fn twin_of(&self, gate: &Gate) -> Option<u32> {
        self.sides.nth_on(gate.side.opposite(), gate.place.into())
    }

    #[inline]
    pub fn door(&self, door: u32) -> &Door {
        &self.annex.doors.list[door as usize]
    }

    #[inline]
    pub fn passages_of(&self, door: u32) -> &[Passage] {
        self.annex.doors.passages.get(door as usize)
    }

    #[inline(always)]
    fn hop(&self, gate: u32, polygon: u32) -> usize {
        self.gates[gate as usize].hops.wrapping_add(polygon) as usize
    }

    /// About the cost between a gate and a point of a polygon on its island.
    #[inline]
    pub fn cost(&self, district: &District, gate: u32, polygon: u32, at: DVec2) -> u32 {
        let (hop, exit) = (&self.hops[self.hop(gate, polygon)], self.exits[self.hop(gate, polygon)]);
        let mut by = (hop.corner.as_dvec2(), hop.lengths[2]);
        if let Some([start, end]) = district.edges.get(exit as usize).map(|edge| edge.ends()) {
            if (by.0 - at).perp_dot(start - at) > 0.0 {
                by = (start, hop.lengths[0]);
            } else if (by.0 - at).perp_dot(end - at) < 0.0 {
                by = (end, hop.lengths[1]);
            }
        }
        toll(f64::from(by.1) + ((by.0 - at) * self.annex.scale).length())
    }

    /// The same with about what hills add.
    #[inline]
    pub fn cost_over_hills(&self, reader: &Reader, gate: u32, spot: Spot) -> u32 {
        let climb = reader.climb(spot, self.gates[gate as usize].at.as_dvec2());
        self.cost(spot.district, gate, spot.polygon, spot.local()) + (climb * CELL) as u32
    }

    /// For each polygon, the edge by which the way to a gate leaves it.
    #[inline(always)]
    pub fn exits_toward(&self, gate: u32) -> impl Fn(u32) -> u32 {
        let first = self.gates[gate as usize].hops;
        move |polygon| self.exits[first.wrapping_add(polygon) as usize]
    }

    /// Asks for what a search reads.
    #[inline(always)]
    pub fn prefetch_ways(&self) {
        prefetch_start::<4, _>(&self.gates);
        prefetch_start::<4, _>(&self.ways);
    }

    /// Asks for what a corridor to a gate reads.
    #[inline]
    pub fn prefetch_exits(&self, gate: u32) {
        prefetch(&self.exits[self.hop(gate, self.gates[gate as usize].polygon)]);
    }

    /// In the units of a budget, about what it took to make.
    pub fn work(&self) -> usize {
        2 * self.hops.len() + 4 * self.door_count()
    }

    pub fn bytes(&self) -> usize {
        let Annex { doors, gates_of, doors_of, .. } = &*self.annex;
        let annex = size_of::<Annex>() + doors.bytes() + gates_of.bytes() + doors_of.bytes();
        self.gates.bytes() + self.ways.bytes() + self.exits.bytes() + self.hops.bytes() + annex
    }
}

/// What the ground's rise and fall adds to the string from a point to a tree's root, in cells.
fn climb(reader: &Reader, district: &District, tree: &Tree, mut polygon: u32, mut from: DVec2) -> f64 {
    let (links, stride) = (reader.links, 2.0 * reader.stride());
    let rise = reader.rise();
    let height_in = |polygon, at| district.storey_by(polygon, at).height_at(links, at);
    let mut height = height_in(polygon, from);
    let mut extra = 0.0;
    let corners = tree.strings.back_from(tree.last_turn(polygon, from)).chain([&tree.strings[0]]);
    for corner in corners.map(|turn| turn.at) {
        let length = tree.strings.distance(from, corner);
        let count = (length / stride) as u32 + 1;
        for step in 1..=count {
            let at = from.lerp(corner, f64::from(step) / f64::from(count));
            while tree.exit(polygon) != NO_EXIT && district.edge(tree.exit(polygon)).side_of(at) < 0.0 {
                polygon =
                    district.edge(district.edge(tree.exit(polygon)).twin.inner().expect("an exit leads on")).polygon;
            }
            let next = height_in(polygon, at);
            let run = length / f64::from(count);
            extra += DVec2::new(run, (next - height) * rise).length() - run;
            height = next;
        }
        from = corner;
    }
    extra.max(0.0)
}
