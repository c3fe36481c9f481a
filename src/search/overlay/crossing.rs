//! Crosses one cluster: from the costs that have come in at its entrances and link nodes to the cost at each of them.

use std::array::from_fn;

use wide::{f32x4, f32x8, i32x8, u16x8};

use crate::links::cluster::border::{Border, ENTRANCES, Entrances};
use crate::links::cluster::spread::{Costs, DRIFT, beside_entrance, lesser, row_bit};
use crate::links::cluster::table::{MOST_UNITS, NO_WAY, Row, Table};
use crate::links::cluster::{Cluster, Plane, border, four, place_of_slot};

/// Times this, a float is below what it was before it was last rounded a few times.
pub(super) const SHAVED: f32 = 1.0 - 1.0 / (1 << 21) as f32;

/// Without a table, one crossing takes the arrivals within this many steps of the cheapest.
const WIDEST_START: f32 = 256.0;

/// A floor that a cost has reached other than by the border, or left by.
#[derive(Clone, Copy)]
pub(super) struct LinkNode {
    pub slot: u8,
    /// As for an entrance.
    pub cost: f32,
    pub is_waiting: bool,
    /// The least cost that has been passed on by its links.
    pub passed_on: f32,
}

/// What has reached a cluster.
#[derive(Clone)]
pub(super) struct Arrivals {
    /// For each entrance, the cost that a neighbour has to beat.
    pub costs: Border<f32>,
    /// The entrances whose cost has yet to be taken across.
    pub waiting: Entrances,
    /// By slot.
    pub link_nodes: Vec<LinkNode>,
}

impl Arrivals {
    /// `link_nodes` is an empty list to use.
    pub fn none(link_nodes: Vec<LinkNode>) -> Self {
        Self { costs: [f32::INFINITY; ENTRANCES], waiting: 0, link_nodes }
    }

    pub fn link_node(&mut self, slot: u8) -> &mut LinkNode {
        let index = self.link_nodes.binary_search_by_key(&slot, |link_node| link_node.slot).unwrap_or_else(|index| {
            self.link_nodes
                .insert(index, LinkNode { slot, cost: f32::INFINITY, is_waiting: false, passed_on: f32::INFINITY });
            index
        });
        &mut self.link_nodes[index]
    }

    /// Each entrance's and link node's place in the cluster, with its cost.
    pub fn places(&self) -> impl Iterator<Item = (usize, f32)> {
        let link_nodes = self.link_nodes.iter().map(|link_node| (place_of_slot(link_node.slot), link_node.cost));
        border::PLACES.iter().map(|&at| usize::from(at)).zip(self.costs).chain(link_nodes)
    }

    pub fn waiting_link_nodes(&self) -> impl Iterator<Item = &LinkNode> {
        self.link_nodes.iter().filter(|link_node| link_node.is_waiting)
    }

    fn least_waiting(&self) -> f32 {
        let entrances = border::each(self.waiting).map(|entrance| self.costs[entrance]);
        entrances.chain(self.waiting_link_nodes().map(|link_node| link_node.cost)).fold(f32::INFINITY, lesser)
    }

    /// Ends the wait of the entrances that cost at most `most`.
    fn take_entrances(&mut self, most: f32) -> Entrances {
        let taken = self.waiting & entrances_where(|entrance| four(&self.costs, entrance).simd_le(f32x4::splat(most)));
        self.waiting &= !taken;
        taken
    }

    fn take_link_nodes(&mut self, most: f32) -> impl Iterator<Item = (u8, f32)> {
        self.link_nodes.iter_mut().filter(move |link_node| link_node.is_waiting && link_node.cost <= most).map(
            |link_node| {
                link_node.is_waiting = false;
                (link_node.slot, link_node.cost)
            },
        )
    }
}

/// The entrances for which a test of four at a time holds.
#[inline(always)]
pub(super) fn entrances_where(test: impl Fn(usize) -> f32x4) -> Entrances {
    (0..ENTRANCES / 4)
        .fold(0, |entrances, index| entrances | Entrances::from(test(4 * index).to_bitmask()) << (4 * index))
}

#[inline(always)]
fn take_row(row: Row, start: u16x8, entrances: &mut [u16x8; ENTRANCES / 8], link_nodes: &mut [u16x8; ENTRANCES / 8]) {
    let (to_entrances, to_link_nodes) = row.split_at(ENTRANCES / 32);
    *entrances = from_fn(|eight| entrances[eight].min(to_entrances[eight / 4].0[eight % 4].saturating_add(start)));
    for (link_nodes, line) in link_nodes.as_chunks_mut::<4>().0.iter_mut().zip(to_link_nodes) {
        *link_nodes = from_fn(|eight| link_nodes[eight].min(line.0[eight].saturating_add(start)));
    }
}

/// The outcome of a crossing.
pub(super) struct Crossing {
    /// The arrivals that it took.
    pub taken: Entrances,
    /// Never above the true costs.
    pub entrances: Border<f32>,
    pub link_nodes: Vec<(u8, f32)>,
    /// No cost is too low by more than this.
    pub slack: f32,
}

impl Default for Crossing {
    fn default() -> Self {
        Self { taken: 0, entrances: [f32::INFINITY; ENTRANCES], link_nodes: Vec::new(), slack: 0.0 }
    }
}

impl Crossing {
    /// Every waiting link node must be one of the table's. Gives how many rows it read.
    #[inline]
    pub fn by_table(&mut self, table: &Table, arrivals: &mut Arrivals) -> usize {
        let (least, per_cost) = (arrivals.least_waiting(), 1.0 / table.unit);
        let base = (least * per_cost) as i64 as f32 * table.unit;
        let most = least + f32::from(MOST_UNITS - 1) * table.unit;
        let mut entrances = [u16x8::splat(NO_WAY); ENTRANCES / 8];
        let mut link_nodes = [u16x8::splat(NO_WAY); ENTRANCES / 8];
        let start = |cost: f32| u16x8::splat((((cost - base) * per_cost) as i32).min(MOST_UNITS.into()) as u16);
        let mut count = 0;
        self.taken = arrivals.take_entrances(most);
        for entrance in border::each(self.taken) {
            if let Some(row) = table.row_of_entrance(entrance) {
                take_row(row, start(arrivals.costs[entrance]), &mut entrances, &mut link_nodes);
                count += 1;
            }
        }
        for (slot, cost) in arrivals.take_link_nodes(most) {
            take_row(
                table.row_of_link_node(slot).expect("the caller has checked"),
                start(cost),
                &mut entrances,
                &mut link_nodes,
            );
        }
        // Whole units add exactly until they outgrow a float.
        let is_whole = base * per_cost < (1 << 23) as f32;
        let shaved = if is_whole { 1.0 } else { SHAVED };
        let costs = |units: u16x8| {
            let units = f32x8::from_i32x8(i32x8::from_u16x8(units));
            let costs = ((units * table.unit + base) * shaved).fast_max(f32x8::splat(least));
            costs.fast_max(units.simd_eq(f32x8::splat(NO_WAY.into())) & f32x8::INFINITY).to_array()
        };
        for (eight, units) in self.entrances.as_chunks_mut().0.iter_mut().zip(entrances) {
            *eight = costs(units);
        }
        self.link_nodes.clear();
        for (slots, units) in table.link_nodes.chunks(8).zip(link_nodes) {
            self.link_nodes.extend(slots.iter().copied().zip(costs(units)));
        }
        self.slack = if table.is_exact { 0.0 } else { 3.0 * table.unit } + 3.0 * (1.0 - shaved) * most;
        count
    }

    /// Gives how many rows it scanned.
    pub fn by_spreading(&mut self, cluster: &Cluster, link_nodes: &[u8], arrivals: &mut Arrivals) -> usize {
        let base = arrivals.least_waiting();
        let most = base + WIDEST_START * cluster.cheapest;
        let (mut plane, mut rows): (Plane<f32>, u32) = ([f32::INFINITY; _], 0);
        let mut seed = |at: usize, cost| (plane[at], rows) = (lesser(plane[at], cost), rows | row_bit(at));
        self.taken = arrivals.take_entrances(most);
        for entrance in border::each(self.taken) {
            beside_entrance(cluster, entrance).for_each(|(at, step)| seed(at, arrivals.costs[entrance] - base + step));
        }
        arrivals.take_link_nodes(most).for_each(|(slot, cost)| seed(place_of_slot(slot), cost - base));
        let scanned = plane.spread(cluster, rows);
        let mut longest: f32 = 0.0;
        let mut cost_at = |at: usize| {
            longest = longest.max(if plane[at].is_finite() { plane[at] } else { 0.0 });
            ((plane[at] * (1.0 - DRIFT) + base) * SHAVED).max(base)
        };
        self.entrances = border::PLACES.map(|at| cost_at(at.into()));
        self.link_nodes.clear();
        self.link_nodes.extend(link_nodes.iter().map(|&slot| (slot, cost_at(place_of_slot(slot)))));
        self.slack = 3.0 * (DRIFT * longest + (1.0 - SHAVED) * (base + longest));
        scanned
    }
}
