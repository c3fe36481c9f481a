//! What it costs to cross a cluster, from each of its entrances and link nodes to each other, in 15 bits that round down.

use std::sync::Arc;

use smallvec::SmallVec;
use wide::{f32x4, u16x8};

use super::border::{Border, ENTRANCES, ENTRANCES_A_SIDE};
use super::spread::{Bundle, Costs, DRIFT, beside_entrance, lesser, row_bit};
use super::{Cluster, LOAD_WORK, Plane, SIDE, border, place, place_beside, place_of_slot};
use crate::Budget;
use crate::links::{Flow, Links};
use crate::memory::TryGrow;
use crate::space::{Dirs, Tile};

/// A cluster with more link nodes than this gets no table.
const MAX_LINK_NODES: usize = 64;

/// Neither a crossing nor the cost that it starts with is more units than this, so their sum is below [`NO_WAY`].
pub(crate) const MOST_UNITS: u16 = 32767;
pub(crate) const NO_WAY: u16 = u16::MAX;

/// A crossing that costs more than this many of the cluster's cheapest steps counts as that many.
const LONGEST_CROSSING: f32 = 1024.0;

/// Work units for a table, apart from loading its cluster and spreading over that.
const TABULATING_WORK: usize = 250;

const NO_ROW: u8 = u8::MAX;

/// Thirty-two costs, which fill a cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Line(pub [u16x8; 4]);

/// The costs of the crossings that end at one entrance or link node.
pub(crate) type Row<'a> = &'a [Line];

#[derive(Clone)]
pub(crate) struct Table {
    /// The cost of a unit: a power of two, so that a cost which has crossed one cluster needs no rounding at the next.
    pub unit: f32,
    /// Whether no crossing was rounded, which keeps equal costs equal.
    pub is_exact: bool,
    /// As in [`Cluster`].
    pub cheapest: f32,
    pub is_even: bool,
    pub is_symmetric: bool,
    pub link_nodes: Box<[u8]>,
    /// For an even cluster that walls cut up.
    pub pieces: Option<Box<Pieces>>,
    row_of: Border<u8>,
    /// The rows of the link nodes, and then of the entrances that have any crossing. Each has the entrances and then
    /// the link nodes.
    lines: Arc<[Line]>,
}

#[derive(Clone)]
/// Numbers the floors of a cluster so that those with a walk between them are alike.
pub(crate) struct Pieces {
    pub of_slot: [u8; Tile::SLOTS],
    pub of_entrance: Border<i32>,
}

impl Table {
    fn row_length(&self) -> usize {
        (ENTRANCES + self.link_nodes.len()).div_ceil(32)
    }

    #[inline]
    fn row(&self, row: usize) -> Row<'_> {
        &self.lines[row * self.row_length()..][..self.row_length()]
    }

    #[inline]
    pub fn row_of_entrance(&self, entrance: usize) -> Option<Row<'_>> {
        (self.row_of[entrance] != NO_ROW).then(|| self.row(self.row_of[entrance].into()))
    }

    pub fn row_of_link_node(&self, slot: u8) -> Option<Row<'_>> {
        self.link_nodes.binary_search(&slot).ok().map(|link_node| self.row(link_node))
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.lines) / Arc::strong_count(&self.lines)
            + self.link_nodes.len()
            + self.pieces.as_deref().map_or(0, size_of_val)
    }
}

/// Where a row's crossings end.
#[derive(Clone, Copy)]
enum End {
    LinkNode(u8),
    Entrance(usize),
}

/// The working memory for measuring clusters.
pub(crate) struct Workshop {
    cluster: Cluster,
    /// The table of the last cluster that was all open ground, which serves every other of its cost.
    open: Option<Table>,
    bundles: Plane<Bundle<4>>,
    ends: Vec<End>,
    /// For each sixteen rows, a bundle for each column.
    costs: Vec<Bundle<4>>,
}

const UNREACHED: Bundle<4> = [f32x4::INFINITY; 4];

impl Default for Workshop {
    fn default() -> Self {
        Self { cluster: Cluster::default(), open: None, bundles: [UNREACHED; _], ends: Vec::new(), costs: Vec::new() }
    }
}

impl Workshop {
    /// The table of a sheet's cluster, for routes that are searched forward.
    pub fn measure(&mut self, links: &Links, sheet: usize, budget: &mut Budget) -> Option<Table> {
        let link_nodes = links.link_nodes_of(sheet);
        if link_nodes.len() > MAX_LINK_NODES {
            return None;
        }
        self.cluster.load(links, sheet, Flow::Forward);
        budget.spend(LOAD_WORK);
        let is_open =
            link_nodes.is_empty() && self.cluster.is_symmetric && self.cluster.is_open(links.turns.steps(Dirs::ALL));
        if let Some(open) = self.open.as_ref().filter(|open| is_open && open.cheapest == self.cluster.cheapest) {
            return Some(open.clone());
        }
        let has_crossings =
            |&entrance: &usize| beside_entrance(&self.cluster, entrance).any(|(_, step)| step.is_finite());
        self.ends.clear();
        self.ends.extend(link_nodes.iter().map(|&slot| End::LinkNode(slot)));
        self.ends.extend((0..ENTRANCES).filter(has_crossings).map(End::Entrance));
        self.costs.clear();
        for first in (0..self.ends.len()).step_by(ENTRANCES_A_SIDE) {
            budget.spend(4 * self.spread_from(first));
            let starts =
                border::PLACES.iter().map(|&at| at.into()).chain(link_nodes.iter().map(|&slot| place_of_slot(slot)));
            self.costs.extend(starts.map(|at: usize| self.bundles[at]));
        }
        budget.spend(TABULATING_WORK);
        let table = self.tabulate(link_nodes[..].into());
        if is_open {
            self.open = Some(table.clone());
        }
        Some(table)
    }

    /// Spreads from sixteen ends at once.
    fn spread_from(&mut self, first: usize) -> usize {
        self.bundles.fill(UNREACHED);
        let mut rows = 0;
        for (lane, &end) in self.ends[first..].iter().take(ENTRANCES_A_SIDE).enumerate() {
            let mut seed = |(at, cost): (usize, f32)| {
                self.bundles[at][lane / 4].as_mut_array()[lane % 4] = cost;
                rows |= row_bit(at);
            };
            match end {
                End::LinkNode(slot) => seed((place_of_slot(slot), 0.0)),
                End::Entrance(entrance) => beside_entrance(&self.cluster, entrance).for_each(seed),
            }
        }
        self.bundles.spread(&self.cluster, rows)
    }

    fn tabulate(&self, link_nodes: Box<[u8]>) -> Table {
        let Cluster { cheapest, is_even, is_symmetric, grain, .. } = self.cluster;
        let unit = grain.unwrap_or_else(|| self.finest_unit());
        let per_cost = if grain.is_some() { 1.0 } else { 1.0 - DRIFT } / unit;
        let columns = ENTRANCES + link_nodes.len();
        let length = columns.div_ceil(32);
        let mut lines: Arc<[Line]> =
            std::iter::repeat_n(Line([u16x8::splat(NO_WAY); 4]), self.ends.len() * length).collect();
        let rows = Arc::get_mut(&mut lines).expect("it is new").chunks_mut(ENTRANCES_A_SIDE * length);
        for (bundles, rows) in self.costs.chunks(columns).zip(rows) {
            for (column, bundle) in bundles.iter().enumerate() {
                let units = bundle.map(|cost| {
                    let units = (cost * per_cost).fast_min(f32x4::splat(MOST_UNITS.into()));
                    cost.is_finite().select(units, f32x4::splat(NO_WAY.into())).fast_trunc_int().to_array()
                });
                for (row, &units) in rows.chunks_exact_mut(length).zip(units.as_flattened()) {
                    row[column / 32].0[column / 8 % 4].as_mut_array()[column % 8] = units as u16;
                }
            }
        }
        let mut row_of = [NO_ROW; ENTRANCES];
        for (row, &end) in self.ends.iter().enumerate() {
            if let End::Entrance(entrance) = end {
                row_of[entrance] = row as u8;
            }
        }
        let pieces = if is_even { self.pieces() } else { None };
        Table { unit, is_exact: grain.is_some(), cheapest, is_even, is_symmetric, link_nodes, pieces, row_of, lines }
    }

    fn finest_unit(&self) -> f32 {
        let costs = self.costs.as_flattened().iter();
        let longest =
            costs.fold(f32x4::splat(self.cluster.cheapest), |most, &cost| most.fast_max(cost & cost.is_finite()));
        let longest = lesser(longest.fast_reduce_max(), LONGEST_CROSSING * self.cluster.cheapest);
        (longest as u64).next_power_of_two() as f32 / (f32::from(MOST_UNITS) + 1.0)
    }

    /// `None` where all the floors are of one piece.
    fn pieces(&self) -> Option<Box<Pieces>> {
        let cluster = &self.cluster;
        if !cluster.is_symmetric {
            return None;
        }
        let (mut piece_at, mut count): (Plane<u8>, u8) = ([0; _], 0);
        let mut frontier = SmallVec::<[usize; SIDE * SIDE]>::new();
        for start in (0..SIDE).flat_map(|z| place(0, z)..place(SIDE, z)) {
            if piece_at[start] != 0 || cluster.steps_within(start) == Dirs::NONE {
                continue;
            }
            count += 1;
            piece_at[start] = count;
            frontier.push(start);
            while let Some(at) = frontier.pop() {
                for next in cluster.steps_within(at).map(|dir| place_beside(at, dir)) {
                    if std::mem::replace(&mut piece_at[next], count) == 0 {
                        frontier.push(next);
                    }
                }
            }
        }
        (count > 1).then(|| {
            let of_slot = std::array::from_fn(|slot| piece_at[place_of_slot(slot as u8)]);
            Box::new(Pieces { of_slot, of_entrance: border::PLACES.map(|at| piece_at[usize::from(at)].into()) })
        })
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.ends.bytes() + self.costs.bytes()
    }
}
