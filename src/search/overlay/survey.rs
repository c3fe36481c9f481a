//! A* over squares, outward from a search's target and against its flow. A square is crossed for all that has arrived at
//! it, and again if something cheaper arrives later.
//!
//! Invariant: on every route that costs less than the [horizon](Survey::horizon), each port and door has a cost no higher
//! than that of the rest of the route.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wide::f32x4;

use super::Landmarks;
use super::crossing::{Arrivals, Crossing, Door, SHAVED, ports_where};
use super::landmarks::Fix;
use crate::level::Node;
use crate::links::square::rim::{CORNERS, PORTS_A_SIDE, Ports};
use crate::links::square::spread::lesser;
use crate::links::square::{LOAD_WORK, Square, Table, four, rim};
use crate::links::{Links, Travel};
use crate::memory::{Shortfall, TryGrow, TryRoom, prefetch};
use crate::search::crow::Crow;
use crate::search::prices::Prices;
use crate::search::sheet_map::SheetMap;
use crate::space::Dir;
use crate::{Budget, Result};

/// Work units for a crossing by a table.
const CROSSING_WORK: usize = 10;

/// A square that the survey has reached.
pub(super) struct Station {
    /// The least total of what waits here.
    total: f32,
    /// The ports whose rows have been asked for.
    fetched: Ports,
    pub arrivals: Arrivals,
}

#[derive(Default)]
pub(crate) struct Survey {
    pub(super) stations: SheetMap<Station>,
    /// A total's bits above its station.
    open: BinaryHeap<Reverse<u64>>,
    pub(super) travel: Travel,
    pub prices: Prices,
    pub shortfall: Shortfall,
    /// These bound the cost from the search's sources.
    crow: Crow,
    fix: Option<Fix>,
    /// The last one.
    pub(super) crossing: Crossing,
    pub(super) square: Box<Square>,
    loaded: Option<usize>,
    /// Kept so that a warm survey does not allocate.
    spare_doors: Vec<Vec<Door>>,
}

impl Survey {
    pub fn clear(&mut self) {
        let lists = self.stations.drain().map(|station| station.arrivals.doors).filter(|doors| doors.capacity() > 0);
        self.spare_doors.try_extend(lists).ok();
        self.shortfall = Shortfall::default();
        self.loaded = None;
        self.open.clear();
    }

    pub fn cover(&mut self, sheets: usize) -> Result<()> {
        self.stations.cover(sheets)
    }

    /// `travel` is that of the search. `crow` and `fix` are for its sources.
    pub fn start(&mut self, travel: Travel, crow: Crow, fix: Option<Fix>) {
        self.clear();
        (self.travel, self.crow, self.fix) = (travel, crow, fix);
    }

    pub fn set_out_from(&mut self, links: &Links, landmarks: &Landmarks, node: Node) {
        self.arrive_by_door(links, landmarks, node, 0.0);
    }

    /// Takes new bounds, after the links or the landmarks have changed.
    pub fn aim(&mut self, links: &Links, landmarks: &Landmarks, crow: Crow, fix: Option<Fix>) {
        if crow != self.crow || fix != self.fix {
            (self.crow, self.fix) = (crow, fix);
            self.open.clear();
            for station in 0..self.stations.len() {
                self.stations[station].total = f32::INFINITY;
                self.queue_what_waits(links, landmarks, station);
            }
        }
    }

    pub fn has_reached(&self, links: &Links, node: Node) -> bool {
        links.squares_of(node).any(|sheet| self.stations.has(sheet))
    }

    /// Fills its square. An edit there ends a survey, so what was loaded last still holds.
    pub(super) fn load(&mut self, links: &Links, sheet: usize) {
        if self.loaded.replace(sheet) != Some(sheet) {
            self.square.load(links, sheet, self.travel.flow);
        }
    }

    /// Every route that costs less has been surveyed.
    pub fn horizon(&self) -> f32 {
        self.open.peek().map_or(f32::INFINITY, |top| f32::from_bits((top.0 >> 32) as u32) * SHAVED * SHAVED)
    }

    /// Crosses the square that is next, and gives its sheet.
    pub fn advance(&mut self, links: &Links, landmarks: &Landmarks, budget: &mut Budget) -> Result<Option<usize>> {
        let Some(Reverse(entry)) = self.open.pop() else { return Ok(None) };
        let index = entry as u32 as usize;
        let station = &mut self.stations[index];
        if station.total.to_bits() != (entry >> 32) as u32 {
            budget.spend(1);
            return Ok(None);
        }
        station.total = f32::INFINITY;
        self.fetch(links, landmarks, index);
        if let Some(&Reverse(next)) = self.open.peek() {
            self.fetch(links, landmarks, next as u32 as usize);
        }
        let (sheet, arrivals) = (self.stations.sheet_at(index), &mut self.stations[index].arrivals);
        let has_rows = |table: &&Table| arrivals.waiting_doors().all(|door| table.row_of_door(door.slot).is_some());
        if let Some(table) = links.table(sheet, self.travel.flow).filter(has_rows) {
            budget.spend(CROSSING_WORK + self.crossing.by_table(table, arrivals) / 4);
        } else {
            self.load(links, sheet);
            let arrivals = &mut self.stations[index].arrivals;
            budget.spend(LOAD_WORK + self.crossing.by_spreading(&self.square, &links.doors_of(sheet), arrivals));
        }
        budget.spend(2 * self.crossing.doors.len());
        self.pass_on_by_doors(links, landmarks, index);
        self.stations.make_room(Dir::COUNT)?;
        self.pass_on_by_rim(links, landmarks, index);
        self.queue_what_waits(links, landmarks, index);
        self.shortfall.take().map(|()| Some(sheet))
    }

    /// Waiting for a table's rows would take longer than the rest of a crossing.
    #[inline(always)]
    fn fetch(&mut self, links: &Links, landmarks: &Landmarks, index: usize) {
        let (sheet, Station { arrivals, fetched, .. }) = (self.stations.sheet_at(index), &mut self.stations[index]);
        let wanted = arrivals.waiting & !std::mem::replace(fetched, arrivals.waiting);
        if let Some(table) = links.table(sheet, self.travel.flow).filter(|_| wanted != 0) {
            for row in rim::each(wanted).filter_map(|port| table.row_of_port(port)) {
                prefetch(&row[0]);
                prefetch(&row[1]);
            }
            if self.fix.is_some() {
                landmarks.prefetch_rim(links, sheet);
            }
        }
    }

    fn pass_on_by_doors(&mut self, links: &Links, landmarks: &Landmarks, index: usize) {
        for door in 0..self.crossing.doors.len() {
            let (slot, across) = self.crossing.doors[door];
            let (sheet, arrivals) = (self.stations.sheet_at(index), &mut self.stations[index].arrivals);
            let taken = rim::port_of(slot).filter(|port| self.crossing.taken >> port & 1 != 0);
            let cost = taken.map_or(across, |port| lesser(across, arrivals.costs[port]));
            if cost == f32::INFINITY {
                continue;
            }
            let (node, door) = (Node::new(sheet as u32, slot), arrivals.door(slot));
            door.cost = lesser(door.cost, across + self.crossing.slack);
            if cost < door.passed_on {
                door.passed_on = cost;
                links.each_link_by_door(node, self.travel.reversed(), &mut |link| {
                    let onward = (cost + self.prices.cost_of(link) as f32) * SHAVED;
                    self.arrive_by_door(links, landmarks, link.to, onward.max(cost));
                });
            }
        }
    }

    fn arrive_by_door(&mut self, links: &Links, landmarks: &Landmarks, node: Node, cost: f32) {
        if !self.shortfall.allows(self.stations.make_room(1)) {
            return;
        }
        let index = self.station_for(links, node.sheet());
        let door = self.stations[index].arrivals.door(node.slot());
        if cost < door.cost {
            (door.cost, door.is_waiting) = (cost, true);
            self.queue(index, cost + self.bound(links, landmarks, node));
        }
    }

    /// Bounds the cost from the sources to a floor.
    #[inline]
    fn bound(&self, links: &Links, landmarks: &Landmarks, node: Node) -> f32 {
        let by_landmarks = self.fix.as_ref().map_or(0.0, |fix| fix.bound_at(landmarks, node));
        by_landmarks.max(self.crow.at(links.column_anywhere(node)) as i64 as f32)
    }

    fn pass_on_by_rim(&mut self, links: &Links, landmarks: &Landmarks, index: usize) {
        let (sheet, costs) = (self.stations.sheet_at(index), self.crossing.ports);
        let own = &mut self.stations[index].arrivals.costs;
        let better = ports_where(|port| four(&costs, port).simd_lt(four(own, port)));
        if better == 0 {
            return;
        }
        for (own, &costs) in own.as_chunks_mut().0.iter_mut().zip(costs.as_chunks().0) {
            *own = (f32x4::from_array(costs) + self.crossing.slack).fast_min(f32x4::from_array(*own)).to_array();
        }
        for side in Dir::STRAIGHT {
            let first = side as usize * PORTS_A_SIDE;
            if (better & !CORNERS) >> first & 0xffff != 0
                && let Some(other) = links.sheet_toward(sheet, side)
            {
                let costs = &costs[first..first + PORTS_A_SIDE];
                let bounds = self.bounds_along(links, landmarks, sheet, side);
                let totals = std::array::from_fn(|part| four(costs, 4 * part) + bounds[part]);
                let other = self.station_for(links, other);
                self.arrive_by_side(other, side.opposite(), costs, totals);
            }
        }
        for corner in rim::each(better & CORNERS) {
            let total = costs[corner] + self.bound(links, landmarks, rim::node(links, sheet, corner));
            for (dir, port) in rim::sharers(corner) {
                if let Some(other) = links.sheet_toward(sheet, dir) {
                    let other = self.station_for(links, other);
                    self.arrive_by_corner(other, port, costs[corner], total);
                }
            }
        }
    }

    /// As [`bound`](Self::bound) for the ports of a side, without its corner.
    #[inline(always)]
    fn bounds_along(&self, links: &Links, landmarks: &Landmarks, sheet: usize, side: Dir) -> [f32x4; 4] {
        let (corner, first) = (links.column(Node::new(sheet as u32, 0)), side as usize * PORTS_A_SIDE);
        let by_landmarks = self.fix.as_ref().map_or([0.0; _], |fix| fix.bounds_along(links, landmarks, sheet, side));
        let columns = std::array::from_fn(|part| [&rim::XS, &rim::ZS].map(|axis| four(axis, first + 4 * part)));
        let by_crow = self.crow.at_sixteen(corner, columns);
        std::array::from_fn(|part| by_crow[part].fast_max(four(&by_landmarks, 4 * part)))
    }

    #[inline(always)]
    fn arrive_by_side(&mut self, index: usize, side: Dir, costs: &[f32], totals: [f32x4; 4]) {
        let first = side as usize * PORTS_A_SIDE;
        let arrivals = &mut self.stations[index].arrivals;
        let mut least = f32x4::INFINITY;
        for (part, total) in totals.into_iter().enumerate() {
            let port = first + 4 * part;
            let not_a_corner = f32x4::from_array([0.0, 0.0, 0.0, if part == 3 { f32::INFINITY } else { 0.0 }]);
            let (old, new) = (four(&arrivals.costs, port), four(costs, 4 * part) + not_a_corner);
            let is_better = new.simd_lt(old);
            arrivals.costs[port..port + 4].copy_from_slice(new.fast_min(old).as_array());
            arrivals.waiting |= Ports::from(is_better.to_bitmask()) << port;
            least = least.fast_min(is_better.select(total, f32x4::INFINITY));
        }
        self.queue(index, least.fast_reduce_min());
    }

    #[inline(always)]
    fn arrive_by_corner(&mut self, index: usize, port: usize, cost: f32, total: f32) {
        let arrivals = &mut self.stations[index].arrivals;
        if cost < arrivals.costs[port] {
            arrivals.costs[port] = cost;
            arrivals.waiting |= 1 << port;
            self.queue(index, total);
        }
    }

    #[inline(always)]
    fn queue_what_waits(&mut self, links: &Links, landmarks: &Landmarks, index: usize) {
        let (sheet, arrivals) = (self.stations.sheet_at(index), &self.stations[index].arrivals);
        if arrivals.waiting == 0 && arrivals.doors.is_empty() {
            return;
        }
        let ports = rim::each(arrivals.waiting).map(|port| (rim::node(links, sheet, port), arrivals.costs[port]));
        let doors = arrivals.waiting_doors().map(|door| (Node::new(sheet as u32, door.slot), door.cost));
        let least = ports
            .chain(doors)
            .map(|(node, cost)| cost + self.bound(links, landmarks, node))
            .fold(f32::INFINITY, lesser);
        self.queue(index, least);
    }

    #[inline(always)]
    fn queue(&mut self, index: usize, total: f32) {
        if total < self.stations[index].total && self.shortfall.allows(self.open.make_room(1)) {
            self.stations[index].total = total;
            self.open.push(Reverse(u64::from(total.to_bits()) << 32 | index as u64));
        }
    }

    #[inline(always)]
    fn station_for(&mut self, links: &Links, sheet: usize) -> usize {
        self.stations.index_of(sheet).unwrap_or_else(|| self.add_station(links, sheet))
    }

    #[inline(never)]
    fn add_station(&mut self, links: &Links, sheet: usize) -> usize {
        links.prefetch_square(sheet);
        let mut doors = self.spare_doors.pop().unwrap_or_default();
        doors.clear();
        self.stations.insert(sheet, Station { total: f32::INFINITY, fetched: 0, arrivals: Arrivals::none(doors) })
    }

    pub fn bytes(&self) -> usize {
        self.stations.bytes() + self.open.capacity() * size_of::<u64>() + size_of::<Square>()
    }
}
