//! A district's table: its gates and doors, and what it costs to walk between them.
//!
//! A *gate* is a point on the district's border, which the next district has too. A *door* is a floor with a link that is no
//! join, such as a leap. For each gate and each polygon of its island the table has a *hop* toward the gate, so any point
//! reaches every gate with one look.

use glam::{DVec2, Vec2};

use super::district::{District, Sides};
use super::doors::Doors;
use super::tree::{NO_EXIT, Tree};
use super::{Reader, on_the_grain};
use crate::Result;
use crate::lists::Lists;
use crate::memory::{TryGrow, try_collect};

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
    pub at: DVec2,
    /// The seam that it lies on.
    pub edge: u32,
    pub polygon: u32,
    /// Where its hops would start, if its island began with the district's first polygon.
    hops: u32,
}

#[derive(Clone, Copy)]
struct Hop {
    exit: u32,
    /// The first corner on the way from the polygon's middle, and the length from there on.
    corner: Vec2,
    length: f32,
}

#[derive(Default)]
pub(crate) struct Table {
    pub gates: Vec<Gate>,
    pub sides: Sides,
    pub doors: Doors,
    /// For each island.
    pub gates_of: Lists<u32>,
    pub doors_of: Lists<u32>,
    /// For each gate, the others of its island, each with the cost of the way there.
    pub ways: Lists<(u32, u32)>,
    hops: Vec<Hop>,
    scale: DVec2,
}

impl Table {
    pub(super) fn new(reader: &Reader, district: &District) -> Result<Self> {
        let mut table = Self { doors: Doors::new(reader, district)?, scale: reader.scale(), ..Self::default() };
        table.place_gates(district)?;
        let by_island = |polygons: &mut dyn Iterator<Item = u32>| {
            Lists::deal(
                district.islands.len(),
                &try_collect(polygons.map(|polygon| district.island_of(polygon)).zip(0..))?,
            )
        };
        table.gates_of = by_island(&mut table.gates.iter().map(|gate| gate.polygon))?;
        table.doors_of = by_island(&mut table.doors.list.iter().map(|door| door.polygon))?;
        table.measure(reader, district)?;
        Ok(table)
    }

    fn place_gates(&mut self, district: &District) -> Result<()> {
        let spacing = (district.rect.width() - 1) as f64 / GATES_A_SIDE;
        let mut hops = 0_u32;
        for (seam, &edge) in (0..).zip(&district.seams) {
            let ([start, end], polygon) = (district.edge(edge).ends(), district.edge(edge).polygon);
            let (low, high) = (start.min(end), start.max(end));
            let count = ((high - low).max_element() / spacing - 1e-9) as u32 + 1;
            let polygons = district.polygons_of(district.island_of(polygon));
            for place in 0..count {
                let at = on_the_grain(low + (high - low) * (f64::from(2 * place + 1) / f64::from(2 * count)));
                self.gates.try_push(Gate { at, edge, polygon, hops: hops.wrapping_sub(polygons.start) })?;
                self.sides.count(district.sides.side_of(seam));
                hops += polygons.len() as u32;
            }
        }
        self.hops.make_room(hops as usize)
    }

    fn measure(&mut self, reader: &Reader, district: &District) -> Result<()> {
        let middles = try_collect((0..district.polygons.len() as u32).map(|polygon| district.middle_of(polygon)))?;
        let is_level = district.storeys.iter().all(|storey| storey.is_level);
        let (mut tree, mut ways) = (Tree::default(), Vec::new());
        ways.make_room(self.gates.len() * self.gates.len().min(16))?;
        for (number, gate) in (0..).zip(&self.gates) {
            let island = district.island_of(gate.polygon);
            tree.grow(district, gate.polygon, gate.at, self.scale)?;
            self.hops.extend(district.polygons_of(island).map(|polygon| {
                let turn = tree.strings[tree.last_turn(polygon, middles[polygon as usize])];
                Hop { exit: tree.exit(polygon), corner: turn.at.as_vec2(), length: turn.length as f32 }
            }));
            for &other in self.gates_of.get(island as usize).iter().filter(|&&other| other > number) {
                let Gate { at, polygon, .. } = self.gates[other as usize];
                let climb = if is_level { 0.0 } else { climb(reader, district, &tree, polygon, at) };
                let cost = toll(tree.length_to(polygon, at) + climb);
                ways.try_extend([(number, (other, cost)), (other, (number, cost))])?;
            }
        }
        self.ways = Lists::deal(self.gates.len(), &ways)?;
        Ok(())
    }

    #[inline]
    fn hop(&self, gate: u32, polygon: u32) -> &Hop {
        &self.hops[self.gates[gate as usize].hops.wrapping_add(polygon) as usize]
    }

    /// About the cost between a gate and a point of a polygon on its island.
    #[inline]
    pub fn cost(&self, gate: u32, polygon: u32, at: DVec2) -> u32 {
        let hop = self.hop(gate, polygon);
        toll(f64::from(hop.length) + ((hop.corner.as_dvec2() - at) * self.scale).length())
    }

    /// The edge by which the way to a gate leaves a polygon.
    #[inline]
    pub fn exit(&self, gate: u32, polygon: u32) -> u32 {
        self.hop(gate, polygon).exit
    }

    /// In the units of a budget, about what it took to make.
    pub fn work(&self) -> usize {
        2 * self.hops.len() + 4 * self.doors.list.len()
    }

    pub fn bytes(&self) -> usize {
        let lists = self.gates_of.bytes() + self.doors_of.bytes() + self.ways.bytes();
        self.gates.bytes() + self.doors.bytes() + self.hops.bytes() + lists
    }
}

/// What the ground's rise and fall adds to the string from a point to a tree's root, in cells.
fn climb(reader: &Reader, district: &District, tree: &Tree, mut polygon: u32, mut from: DVec2) -> f64 {
    let (links, stride) = (reader.links, 2.0 * reader.stride());
    let rise = links.rules.rise_cost() / links.rules.cell_costs().min_element();
    let mut height = links.height(district.floor_by(polygon, from));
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
            let next = links.height(district.floor_by(polygon, at));
            let run = length / f64::from(count);
            extra += DVec2::new(run, f64::from(next - height) * rise).length() - run;
            height = next;
        }
        from = corner;
    }
    extra.max(0.0)
}
