//! Bounds the cost from any floor to the target, by what a [`ClusterSearch`] has left on the border of its cluster.
//!
//! At first that is the best of the entrances as the crow flies. Where the search spends any time, the cluster is *bounded*:
//! the border's costs are spread over its floors, which leaves the search next to nothing to try.

use wide::{f32x4, i32x4};

use super::ClusterSearch;
use super::crossing::{Arrivals, SHAVED};
use crate::level::{Cost, MAX_COST, Node, RoughGround};
use crate::links::cluster::border::ENTRANCES;
use crate::links::cluster::spread::{Costs, DRIFT, lesser, row_bit};
use crate::links::cluster::{
    Cluster, LOAD_WORK, Plane, border, four, four_ints, mask, place, place_beside, place_of_slot,
};
use crate::links::{Flow, Links};
use crate::memory::TryGrow;
use crate::space::{Column, Dir, Dirs, Tile};
use crate::{Budget, Result};

/// On even ground, a cluster is bounded once so many of its floors have been expanded.
const PATIENCE: u16 = 8;

#[derive(Clone, Copy)]
enum Knowledge {
    /// How many floors have been expanded.
    Border(u16),
    SheetBounds(u32),
}

/// A bound for each floor of a sheet. They count from a cost near those that matter, where floats are finest: were
/// they rough, totals would waver along a route and the search would expand the same floors again and again.
struct SheetBounds {
    base: Cost,
    above: [f32; Tile::SLOTS],
    /// For each floor whose total is at least `total`, the steps that must take it above the search's limit.
    hopeless: [u8; Tile::SLOTS],
    total: Cost,
}

/// Stands for any bound above the cost of a route.
const BEYOND: f32 = (2 * MAX_COST) as f32;

impl SheetBounds {
    #[inline(always)]
    fn at(&self, slot: u8) -> Cost {
        (self.base as i64 + lesser(self.above[usize::from(slot)], BEYOND) as i64 - 1).max(0) as Cost
    }
}

/// Where a search stands at a floor.
#[derive(Clone, Copy)]
pub(crate) struct Standing {
    pub node: Node,
    pub cost: Cost,
    /// About the cost of the whole route, and the most that the search allows for.
    pub expected: Cost,
    pub limit: Cost,
}

#[derive(Default)]
pub(crate) struct ClusterHeuristic {
    /// For each cluster that the cluster search has reached.
    known: Vec<Knowledge>,
    bounds_by_sheet: Vec<SheetBounds>,
    ground: RoughGround,
}

impl ClusterHeuristic {
    /// The cluster search may not advance while this is in use.
    pub fn start(&mut self, links: &Links, cluster_search: &ClusterSearch) -> Result<()> {
        self.bounds_by_sheet.clear();
        self.ground = links.rules.rough_ground();
        self.known.clear();
        self.known.grow_to(cluster_search.states.len(), Knowledge::Border(0))
    }

    /// The least cost from any of these floors of one sheet, as far as the cluster search has got.
    pub fn least_from(links: &Links, cluster_search: &mut ClusterSearch, floors: &[Node], budget: &mut Budget) -> f32 {
        let Some(state) = floors.first().and_then(|node| cluster_search.states.index_of(node.sheet())) else {
            return f32::INFINITY;
        };
        let mut plane = [f32::INFINITY; _];
        budget.spend(spread_border(links, cluster_search, state, 0.0, &mut plane));
        floors.iter().map(|node| plane[place_of_slot(node.slot())]).fold(f32::INFINITY, lesser)
    }

    /// Hears that a floor is about to be expanded. Gives the work that it did.
    #[inline]
    pub fn attend(&mut self, links: &Links, cluster_search: &mut ClusterSearch, standing: Standing) -> usize {
        let sheet = standing.node.sheet();
        let Some(state) = cluster_search.states.index_of(sheet) else { return 0 };
        let Knowledge::Border(expanded) = &mut self.known[state] else { return 0 };
        *expanded = expanded.saturating_add(1);
        let is_even = links.table(sheet, cluster_search.travel.flow).is_some_and(|table| table.is_even);
        if is_even && *expanded <= PATIENCE { 0 } else { self.sheet_bounds(links, cluster_search, state, standing) }
    }

    #[inline(never)]
    fn sheet_bounds(
        &mut self,
        links: &Links,
        cluster_search: &mut ClusterSearch,
        state: usize,
        standing: Standing,
    ) -> usize {
        // Without these bounds the search is only slower.
        if self.bounds_by_sheet.make_room(1).is_err() {
            return 0;
        }
        let (mut plane, base) = ([f32::INFINITY; _], standing.expected.saturating_sub(standing.cost) as f32);
        let work = spread_border(links, cluster_search, state, base, &mut plane);
        self.known[state] = Knowledge::SheetBounds(self.bounds_by_sheet.len() as u32);
        self.bounds_by_sheet.push(SheetBounds {
            base: base as Cost,
            above: [0.0; _],
            hopeless: [0; _],
            total: Cost::MAX,
        });
        let sheet_bounds = self.bounds_by_sheet.last_mut().expect("it was just added");
        for (z, row) in sheet_bounds.above.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            row.copy_from_slice(&plane[place(0, z)..place(16, z)]);
        }
        if !cluster_search.cluster.is_even {
            // Totals drift a little, also downward.
            let grace = (standing.limit - standing.expected) / 8;
            sheet_bounds.total =
                (standing.cost + sheet_bounds.at(standing.node.slot())).min(standing.limit).saturating_sub(grace);
            sheet_bounds.hopeless =
                steps_that_lose(&cluster_search.cluster, &plane, (standing.limit - sheet_bounds.total + 4) as f32);
        }
        work
    }

    /// The steps from a floor with this total that are not worth pricing.
    #[inline(always)]
    pub fn hopeless_steps(&self, cluster_search: &ClusterSearch, node: Node, total: Cost) -> Option<Dirs> {
        let Knowledge::SheetBounds(sheet_bounds) = self.known[cluster_search.states.index_of(node.sheet())?] else {
            return None;
        };
        let sheet_bounds = &self.bounds_by_sheet[sheet_bounds as usize];
        (total >= sheet_bounds.total).then_some(Dirs(sheet_bounds.hopeless[usize::from(node.slot())]))
    }

    /// More than any route costs, where none within the cluster search's horizon passes.
    #[inline(always)]
    pub fn at(&self, links: &Links, cluster_search: &ClusterSearch, node: Node) -> Cost {
        let Some(state) = cluster_search.states.index_of(node.sheet()) else { return BEYOND as Cost };
        match self.known[state] {
            Knowledge::SheetBounds(sheet_bounds) => self.bounds_by_sheet[sheet_bounds as usize].at(node.slot()),
            Knowledge::Border(_) => {
                by_border(links, cluster_search.travel.flow, self.ground, &cluster_search.states[state].arrivals, node)
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.known.bytes() + self.bounds_by_sheet.bytes()
    }
}

/// Fills `plane` with bounds that count from `base`. Gives the work that it did.
fn spread_border(
    links: &Links,
    cluster_search: &mut ClusterSearch,
    state: usize,
    base: f32,
    plane: &mut Plane<f32>,
) -> usize {
    cluster_search.load(links, cluster_search.states.sheet_at(state));
    // No sum along a walk is farther from zero than both its first and its last, so lowering those covers its drift.
    let mut rows = 0;
    for (at, cost) in cluster_search.states[state].arrivals.places() {
        plane[at] = lesser(plane[at], lowered(cost - base));
        rows |= if cost.is_finite() { row_bit(at) } else { 0 };
    }
    let scanned = plane.spread(&cluster_search.cluster, rows);
    plane.iter_mut().for_each(|cost| *cost = lowered(*cost));
    LOAD_WORK + scanned
}

#[inline(always)]
fn lowered(cost: f32) -> f32 {
    lesser(cost * (1.0 - DRIFT), cost * (1.0 + DRIFT))
}

/// The best of a cluster's entrances and link nodes, as the crow flies from one of its floors.
#[inline(never)]
fn by_border(links: &Links, flow: Flow, ground: RoughGround, arrivals: &Arrivals, node: Node) -> Cost {
    let table = links.table(node.sheet(), flow);
    let ground = ground.times(table.map_or(links.rules.rough_step(links.least_factor), |table| table.cheapest));
    let here = Column::of_slot(node.slot());
    let (x, z) = (f32x4::splat(here.x as f32), f32x4::splat(here.z as f32));
    let by_entrances = |entrance| {
        let (dx, dz) = (four(&border::XS, entrance) - x, four(&border::ZS, entrance) - z);
        four(&arrivals.costs, entrance) + ground.across(dx.abs(), dz.abs())
    };
    let entrances = (0..ENTRANCES / 4).map(|index| 4 * index);
    let least = match table.and_then(|table| table.pieces.as_deref()) {
        None => entrances.map(by_entrances).fold(f32x4::INFINITY, f32x4::fast_min),
        Some(pieces) => {
            let piece = i32x4::splat(pieces.of_slot[usize::from(node.slot())].into());
            let is_joined = |entrance| four_ints(&pieces.of_entrance, entrance).simd_eq(piece);
            let joined = |entrance| mask(is_joined(entrance)).select(by_entrances(entrance), f32x4::INFINITY);
            entrances.map(joined).fold(f32x4::INFINITY, f32x4::fast_min)
        }
    };
    let by_link_nodes = arrivals.link_nodes.iter().map(|link_node| {
        let there = Column::of_slot(link_node.slot);
        let [dx, dz] = [here.x - there.x, here.z - there.z].map(|cells| f32x4::splat(cells.abs() as f32));
        link_node.cost + ground.across(dx, dz).to_array()[0]
    });
    lesser(by_link_nodes.fold(least.fast_reduce_min(), lesser) * SHAVED, BEYOND) as i64 as Cost
}

/// For each slot, the steps within the cluster by which a total rises more than `most`.
fn steps_that_lose(cluster: &Cluster, plane: &Plane<f32>, most: f32) -> [u8; Tile::SLOTS] {
    let mut steps = [0; Tile::SLOTS];
    for (index, four_slots) in steps.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let at = place_of_slot(4 * index as u8);
        let (here, mut losing) = (four(plane, at), i32x4::ZERO);
        let bar = here + here.abs() * DRIFT + most;
        Dir::each(
            #[inline(always)]
            |dir| {
                let loses = (four(plane, place_beside(at, dir)) + four(&cluster.steps[dir as usize], at)).simd_gt(bar);
                losing |= loses.to_bits().cast_signed() & i32x4::splat(1 << dir as u8);
            },
        );
        *four_slots = losing.to_array().map(|dirs| dirs as u8);
    }
    for along in 0..16 {
        steps[16 * along] &= !Dir::West.beyond().0;
        steps[along] &= !Dir::North.beyond().0;
    }
    steps
}
