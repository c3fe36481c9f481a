//! A* over clusters, outward from a search's target and against its flow. A cluster is crossed for all that has arrived at
//! it, and again if something cheaper arrives later.
//!
//! Invariant: on every route that costs less than the [horizon](ClusterSearch::horizon), each entrance and link node
//! has a cost no higher than that of the rest of the route.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wide::f32x4;

use super::Landmarks;
use super::crossing::{Arrivals, Crossing, LinkNode, SHAVED, entrances_where};
use super::landmarks::Fix;
use crate::level::Node;
use crate::links::cluster::border::{CORNERS, ENTRANCES_A_SIDE, Entrances};
use crate::links::cluster::spread::lesser;
use crate::links::cluster::{Cluster, LOAD_WORK, Table, border, four};
use crate::links::{Links, Travel};
use crate::memory::{Shortfall, TryGrow, TryRoom, prefetch};
use crate::search::distance_heuristic::DistanceHeuristic;
use crate::search::prices::Prices;
use crate::search::sheet_map::SheetMap;
use crate::space::Dir;
use crate::{Budget, Result};

/// Work units for a crossing by a table.
const CROSSING_WORK: usize = 10;

/// A cluster that the cluster search has reached.
pub(super) struct ClusterState {
    /// The least total of what waits here.
    total: f32,
    /// The entrances whose rows have been asked for.
    fetched: Entrances,
    pub arrivals: Arrivals,
}

#[derive(Default)]
pub(crate) struct ClusterSearch {
    pub(super) states: SheetMap<ClusterState>,
    /// A total's bits above its cluster state.
    open: BinaryHeap<Reverse<u64>>,
    pub(super) travel: Travel,
    pub prices: Prices,
    pub shortfall: Shortfall,
    /// These bound the cost from the search's sources.
    distance: DistanceHeuristic,
    fix: Option<Fix>,
    /// The last one.
    pub(super) crossing: Crossing,
    pub(super) cluster: Box<Cluster>,
    loaded: Option<usize>,
    /// Kept so that a warm cluster search does not allocate.
    spare_link_nodes: Vec<Vec<LinkNode>>,
}

impl ClusterSearch {
    pub fn clear(&mut self) {
        let lists =
            self.states.drain().map(|state| state.arrivals.link_nodes).filter(|link_nodes| link_nodes.capacity() > 0);
        self.spare_link_nodes.try_extend(lists).ok();
        self.shortfall = Shortfall::default();
        self.loaded = None;
        self.open.clear();
    }

    pub fn cover(&mut self, sheets: usize) -> Result<()> {
        self.states.cover(sheets)
    }

    /// `travel` is that of the search. `distance` and `fix` are for its sources.
    pub fn start(&mut self, travel: Travel, distance: DistanceHeuristic, fix: Option<Fix>) {
        self.clear();
        self.travel = travel;
        self.distance = distance;
        self.fix = fix;
    }

    pub fn set_out_from(&mut self, links: &Links, landmarks: &Landmarks, node: Node) {
        self.arrive_by_link_node(links, landmarks, node, 0.0);
    }

    /// Takes new bounds, after the links or the landmarks have changed.
    pub fn aim(&mut self, links: &Links, landmarks: &Landmarks, distance: DistanceHeuristic, fix: Option<Fix>) {
        if distance != self.distance || fix != self.fix {
            self.distance = distance;
            self.fix = fix;
            self.open.clear();
            for state in 0..self.states.len() {
                self.states[state].total = f32::INFINITY;
                self.queue_what_waits(links, landmarks, state);
            }
        }
    }

    pub fn has_reached(&self, links: &Links, node: Node) -> bool {
        links.clusters_of(node).any(|sheet| self.states.has(sheet))
    }

    /// Fills its cluster. An edit there ends a cluster search, so what was loaded last still holds.
    pub(super) fn load(&mut self, links: &Links, sheet: usize) {
        if self.loaded.replace(sheet) != Some(sheet) {
            self.cluster.load(links, sheet, self.travel.flow);
        }
    }

    /// Every route that costs less has been surveyed.
    pub fn horizon(&self) -> f32 {
        self.open.peek().map_or(f32::INFINITY, |top| f32::from_bits((top.0 >> 32) as u32) * SHAVED * SHAVED)
    }

    /// Crosses the cluster that is next, and gives its sheet.
    pub fn advance(&mut self, links: &Links, landmarks: &Landmarks, budget: &mut Budget) -> Result<Option<usize>> {
        let Some(Reverse(entry)) = self.open.pop() else { return Ok(None) };
        let index = entry as u32 as usize;
        let state = &mut self.states[index];
        if state.total.to_bits() != (entry >> 32) as u32 {
            budget.spend(1);
            return Ok(None);
        }
        state.total = f32::INFINITY;
        self.fetch(links, landmarks, index);
        if let Some(&Reverse(next)) = self.open.peek() {
            self.fetch(links, landmarks, next as u32 as usize);
        }
        let (sheet, arrivals) = (self.states.sheet_at(index), &mut self.states[index].arrivals);
        let has_rows = |table: &&Table| {
            arrivals.waiting_link_nodes().all(|link_node| table.row_of_link_node(link_node.slot).is_some())
        };
        if let Some(table) = links.table(sheet, self.travel.flow).filter(has_rows) {
            budget.spend(CROSSING_WORK + self.crossing.by_table(table, arrivals) / 4);
        } else {
            self.load(links, sheet);
            let arrivals = &mut self.states[index].arrivals;
            budget.spend(LOAD_WORK + self.crossing.by_spreading(&self.cluster, &links.link_nodes_of(sheet), arrivals));
        }
        budget.spend(2 * self.crossing.link_nodes.len());
        self.pass_on_by_link_nodes(links, landmarks, index);
        self.states.make_room(Dir::COUNT)?;
        self.pass_on_by_border(links, landmarks, index);
        self.queue_what_waits(links, landmarks, index);
        self.shortfall.take().map(|()| Some(sheet))
    }

    /// Waiting for a table's rows would take longer than the rest of a crossing.
    #[inline(always)]
    fn fetch(&mut self, links: &Links, landmarks: &Landmarks, index: usize) {
        let (sheet, ClusterState { arrivals, fetched, .. }) = (self.states.sheet_at(index), &mut self.states[index]);
        let wanted = arrivals.waiting & !std::mem::replace(fetched, arrivals.waiting);
        if let Some(table) = links.table(sheet, self.travel.flow).filter(|_| wanted != 0) {
            for row in border::each(wanted).filter_map(|entrance| table.row_of_entrance(entrance)) {
                prefetch(&row[0]);
                prefetch(&row[1]);
            }
            if self.fix.is_some() {
                landmarks.prefetch_border(links, sheet);
            }
        }
    }

    fn pass_on_by_link_nodes(&mut self, links: &Links, landmarks: &Landmarks, index: usize) {
        for link_node in 0..self.crossing.link_nodes.len() {
            let (slot, across) = self.crossing.link_nodes[link_node];
            let (sheet, arrivals) = (self.states.sheet_at(index), &mut self.states[index].arrivals);
            let taken = border::entrance_of(slot).filter(|entrance| self.crossing.taken >> entrance & 1 != 0);
            let cost = taken.map_or(across, |entrance| lesser(across, arrivals.costs[entrance]));
            if cost == f32::INFINITY {
                continue;
            }
            let (node, link_node) = (Node::new(sheet as u32, slot), arrivals.link_node(slot));
            link_node.cost = lesser(link_node.cost, across + self.crossing.slack);
            if cost < link_node.passed_on {
                link_node.passed_on = cost;
                links.each_link_by_link_node(node, self.travel.reversed(), &mut |link| {
                    let onward = (cost + self.prices.cost_of(link) as f32) * SHAVED;
                    self.arrive_by_link_node(links, landmarks, link.to, onward.max(cost));
                });
            }
        }
    }

    fn arrive_by_link_node(&mut self, links: &Links, landmarks: &Landmarks, node: Node, cost: f32) {
        if !self.shortfall.allows(self.states.make_room(1)) {
            return;
        }
        let index = self.state_for(links, node.sheet());
        let link_node = self.states[index].arrivals.link_node(node.slot());
        if cost < link_node.cost {
            link_node.cost = cost;
            link_node.is_waiting = true;
            self.queue(index, cost + self.bound(links, landmarks, node));
        }
    }

    /// Bounds the cost from the sources to a floor.
    #[inline]
    fn bound(&self, links: &Links, landmarks: &Landmarks, node: Node) -> f32 {
        let by_landmarks = self.fix.as_ref().map_or(0.0, |fix| fix.bound_at(landmarks, node));
        by_landmarks.max(self.distance.at(links.column(node)) as i64 as f32)
    }

    fn pass_on_by_border(&mut self, links: &Links, landmarks: &Landmarks, index: usize) {
        let (sheet, costs) = (self.states.sheet_at(index), self.crossing.entrances);
        let own = &mut self.states[index].arrivals.costs;
        let better = entrances_where(|entrance| four(&costs, entrance).simd_lt(four(own, entrance)));
        if better == 0 {
            return;
        }
        for (own, &costs) in own.as_chunks_mut().0.iter_mut().zip(costs.as_chunks().0) {
            *own = (f32x4::from_array(costs) + self.crossing.slack).fast_min(f32x4::from_array(*own)).to_array();
        }
        for side in Dir::STRAIGHT {
            let first = side as usize * ENTRANCES_A_SIDE;
            if (better & !CORNERS) >> first & 0xffff != 0
                && let Some(other) = links.sheet_toward(sheet, side)
            {
                let costs = &costs[first..first + ENTRANCES_A_SIDE];
                let bounds = self.bounds_along(links, landmarks, sheet, side);
                let totals = std::array::from_fn(|part| four(costs, 4 * part) + bounds[part]);
                let other = self.state_for(links, other);
                self.arrive_by_side(other, side.opposite(), costs, totals);
            }
        }
        for corner in border::each(better & CORNERS) {
            let total = costs[corner] + self.bound(links, landmarks, border::node(links, sheet, corner));
            for (dir, entrance) in border::sharers(corner) {
                if let Some(other) = links.sheet_toward(sheet, dir) {
                    let other = self.state_for(links, other);
                    self.arrive_by_corner(other, entrance, costs[corner], total);
                }
            }
        }
    }

    /// As [`bound`](Self::bound) for the entrances of a side, without its corner.
    #[inline(always)]
    fn bounds_along(&self, links: &Links, landmarks: &Landmarks, sheet: usize, side: Dir) -> [f32x4; 4] {
        let (corner, first) = (links.column(Node::new(sheet as u32, 0)), side as usize * ENTRANCES_A_SIDE);
        let by_landmarks = self.fix.as_ref().map_or([0.0; _], |fix| fix.bounds_along(links, landmarks, sheet, side));
        let columns = std::array::from_fn(|part| [&border::XS, &border::ZS].map(|axis| four(axis, first + 4 * part)));
        let by_distance = self.distance.at_sixteen(corner, columns);
        std::array::from_fn(|part| by_distance[part].fast_max(four(&by_landmarks, 4 * part)))
    }

    #[inline(always)]
    fn arrive_by_side(&mut self, index: usize, side: Dir, costs: &[f32], totals: [f32x4; 4]) {
        let first = side as usize * ENTRANCES_A_SIDE;
        let arrivals = &mut self.states[index].arrivals;
        let mut least = f32x4::INFINITY;
        for (part, total) in totals.into_iter().enumerate() {
            let entrance = first + 4 * part;
            let not_a_corner = f32x4::from_array([0.0, 0.0, 0.0, if part == 3 { f32::INFINITY } else { 0.0 }]);
            let (old, new) = (four(&arrivals.costs, entrance), four(costs, 4 * part) + not_a_corner);
            let is_better = new.simd_lt(old);
            arrivals.costs[entrance..entrance + 4].copy_from_slice(new.fast_min(old).as_array());
            arrivals.waiting |= Entrances::from(is_better.to_bitmask()) << entrance;
            least = least.fast_min(is_better.select(total, f32x4::INFINITY));
        }
        self.queue(index, least.fast_reduce_min());
    }

    #[inline(always)]
    fn arrive_by_corner(&mut self, index: usize, entrance: usize, cost: f32, total: f32) {
        let arrivals = &mut self.states[index].arrivals;
        if cost < arrivals.costs[entrance] {
            arrivals.costs[entrance] = cost;
            arrivals.waiting |= 1 << entrance;
            self.queue(index, total);
        }
    }

    #[inline(always)]
    fn queue_what_waits(&mut self, links: &Links, landmarks: &Landmarks, index: usize) {
        let (sheet, arrivals) = (self.states.sheet_at(index), &self.states[index].arrivals);
        if arrivals.waiting == 0 && arrivals.link_nodes.is_empty() {
            return;
        }
        let entrances = border::each(arrivals.waiting)
            .map(|entrance| (border::node(links, sheet, entrance), arrivals.costs[entrance]));
        let link_nodes =
            arrivals.waiting_link_nodes().map(|link_node| (Node::new(sheet as u32, link_node.slot), link_node.cost));
        let least = entrances
            .chain(link_nodes)
            .map(|(node, cost)| cost + self.bound(links, landmarks, node))
            .fold(f32::INFINITY, lesser);
        self.queue(index, least);
    }

    #[inline(always)]
    fn queue(&mut self, index: usize, total: f32) {
        if total < self.states[index].total && self.shortfall.allows(self.open.make_room(1)) {
            self.states[index].total = total;
            self.open.push(Reverse(u64::from(total.to_bits()) << 32 | index as u64));
        }
    }

    #[inline(always)]
    fn state_for(&mut self, links: &Links, sheet: usize) -> usize {
        self.states.index_of(sheet).unwrap_or_else(|| self.add_state(links, sheet))
    }

    #[inline(never)]
    fn add_state(&mut self, links: &Links, sheet: usize) -> usize {
        links.prefetch_cluster(sheet);
        let mut link_nodes = self.spare_link_nodes.pop().unwrap_or_default();
        link_nodes.clear();
        self.states
            .insert(sheet, ClusterState { total: f32::INFINITY, fetched: 0, arrivals: Arrivals::none(link_nodes) })
    }

    pub fn bytes(&self) -> usize {
        self.states.bytes() + self.open.capacity() * size_of::<u64>() + size_of::<Cluster>()
    }
}
