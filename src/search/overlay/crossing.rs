//! Crosses one square: from the costs that have come in at its ports and doors to the cost at each of them.

use std::array::from_fn;

use wide::{f32x4, f32x8, i32x8, u16x8};

use crate::links::square::rim::{PORTS, Ports, Rim};
use crate::links::square::spread::{Costs, DRIFT, beside_port, lesser, row_bit};
use crate::links::square::table::{MOST_UNITS, NO_WAY, Row, Table};
use crate::links::square::{Plane, Square, four, place_of_slot, rim};

/// Times this, a float is below what it was before it was last rounded a few times.
pub(super) const SHAVED: f32 = 1.0 - 1.0 / (1 << 21) as f32;

/// Without a table, one crossing takes the arrivals within this many steps of the cheapest.
const WIDEST_START: f32 = 256.0;

/// A floor that a cost has reached other than by the rim, or left by.
#[derive(Clone, Copy)]
pub(super) struct Door {
    pub slot: u8,
    /// As for a port.
    pub cost: f32,
    pub is_waiting: bool,
    /// The least cost that has been passed on by its links.
    pub passed_on: f32,
}

/// What has reached a square.
#[derive(Clone)]
pub(super) struct Arrivals {
    /// For each port, the cost that a neighbour has to beat.
    pub costs: Rim<f32>,
    /// The ports whose cost has yet to be taken across.
    pub waiting: Ports,
    /// By slot.
    pub doors: Vec<Door>,
}

impl Arrivals {
    /// `doors` is an empty list to use.
    pub fn none(doors: Vec<Door>) -> Self {
        Self { costs: [f32::INFINITY; PORTS], waiting: 0, doors }
    }

    pub fn door(&mut self, slot: u8) -> &mut Door {
        let index = self.doors.binary_search_by_key(&slot, |door| door.slot).unwrap_or_else(|index| {
            self.doors.insert(index, Door { slot, cost: f32::INFINITY, is_waiting: false, passed_on: f32::INFINITY });
            index
        });
        &mut self.doors[index]
    }

    /// Each port's and door's place in the square, with its cost.
    pub fn places(&self) -> impl Iterator<Item = (usize, f32)> {
        let doors = self.doors.iter().map(|door| (place_of_slot(door.slot), door.cost));
        rim::PLACES.iter().map(|&at| usize::from(at)).zip(self.costs).chain(doors)
    }

    pub fn waiting_doors(&self) -> impl Iterator<Item = &Door> {
        self.doors.iter().filter(|door| door.is_waiting)
    }

    fn least_waiting(&self) -> f32 {
        let ports = rim::each(self.waiting).map(|port| self.costs[port]);
        ports.chain(self.waiting_doors().map(|door| door.cost)).fold(f32::INFINITY, lesser)
    }

    /// Ends the wait of the ports that cost at most `most`.
    fn take_ports(&mut self, most: f32) -> Ports {
        let taken = self.waiting & ports_where(|port| four(&self.costs, port).simd_le(f32x4::splat(most)));
        self.waiting &= !taken;
        taken
    }

    fn take_doors(&mut self, most: f32) -> impl Iterator<Item = (u8, f32)> {
        self.doors.iter_mut().filter(move |door| door.is_waiting && door.cost <= most).map(|door| {
            door.is_waiting = false;
            (door.slot, door.cost)
        })
    }
}

/// The ports for which a test of four at a time holds.
#[inline(always)]
pub(super) fn ports_where(test: impl Fn(usize) -> f32x4) -> Ports {
    (0..PORTS / 4).fold(0, |ports, index| ports | Ports::from(test(4 * index).to_bitmask()) << (4 * index))
}

#[inline(always)]
fn take_row(row: Row, start: u16x8, ports: &mut [u16x8; PORTS / 8], doors: &mut [u16x8; PORTS / 8]) {
    let (to_ports, to_doors) = row.split_at(PORTS / 32);
    *ports = from_fn(|eight| ports[eight].min(to_ports[eight / 4].0[eight % 4].saturating_add(start)));
    for (doors, line) in doors.as_chunks_mut::<4>().0.iter_mut().zip(to_doors) {
        *doors = from_fn(|eight| doors[eight].min(line.0[eight].saturating_add(start)));
    }
}

/// The outcome of a crossing.
pub(super) struct Crossing {
    /// The arrivals that it took.
    pub taken: Ports,
    /// Never above the true costs.
    pub ports: Rim<f32>,
    pub doors: Vec<(u8, f32)>,
    /// No cost is too low by more than this.
    pub slack: f32,
}

impl Default for Crossing {
    fn default() -> Self {
        Self { taken: 0, ports: [f32::INFINITY; PORTS], doors: Vec::new(), slack: 0.0 }
    }
}

impl Crossing {
    /// Every waiting door must be one of the table's. Gives how many rows it read.
    #[inline]
    pub fn by_table(&mut self, table: &Table, arrivals: &mut Arrivals) -> usize {
        let (least, per_cost) = (arrivals.least_waiting(), 1.0 / table.unit);
        let base = (least * per_cost) as i64 as f32 * table.unit;
        let most = least + f32::from(MOST_UNITS - 1) * table.unit;
        let mut ports = [u16x8::splat(NO_WAY); PORTS / 8];
        let mut doors = [u16x8::splat(NO_WAY); PORTS / 8];
        let start = |cost: f32| u16x8::splat((((cost - base) * per_cost) as i32).min(MOST_UNITS.into()) as u16);
        let mut count = 0;
        self.taken = arrivals.take_ports(most);
        for port in rim::each(self.taken) {
            if let Some(row) = table.row_of_port(port) {
                take_row(row, start(arrivals.costs[port]), &mut ports, &mut doors);
                count += 1;
            }
        }
        for (slot, cost) in arrivals.take_doors(most) {
            take_row(table.row_of_door(slot).expect("the caller has checked"), start(cost), &mut ports, &mut doors);
        }
        // Whole units add exactly until they outgrow a float.
        let is_whole = base * per_cost < (1 << 23) as f32;
        let shaved = if is_whole { 1.0 } else { SHAVED };
        let costs = |units: u16x8| {
            let units = f32x8::from_i32x8(i32x8::from_u16x8(units));
            let costs = ((units * table.unit + base) * shaved).fast_max(f32x8::splat(least));
            costs.fast_max(units.simd_eq(f32x8::splat(NO_WAY.into())) & f32x8::INFINITY).to_array()
        };
        for (eight, units) in self.ports.as_chunks_mut().0.iter_mut().zip(ports) {
            *eight = costs(units);
        }
        self.doors.clear();
        for (slots, units) in table.doors.chunks(8).zip(doors) {
            self.doors.extend(slots.iter().copied().zip(costs(units)));
        }
        self.slack = if table.is_exact { 0.0 } else { 3.0 * table.unit } + 3.0 * (1.0 - shaved) * most;
        count
    }

    /// Gives how many rows it scanned.
    pub fn by_spreading(&mut self, square: &Square, doors: &[u8], arrivals: &mut Arrivals) -> usize {
        let base = arrivals.least_waiting();
        let most = base + WIDEST_START * square.cheapest;
        let (mut plane, mut rows): (Plane<f32>, u32) = ([f32::INFINITY; _], 0);
        let mut seed = |at: usize, cost| (plane[at], rows) = (lesser(plane[at], cost), rows | row_bit(at));
        self.taken = arrivals.take_ports(most);
        for port in rim::each(self.taken) {
            beside_port(square, port).for_each(|(at, step)| seed(at, arrivals.costs[port] - base + step));
        }
        arrivals.take_doors(most).for_each(|(slot, cost)| seed(place_of_slot(slot), cost - base));
        let scanned = plane.spread(square, rows);
        let mut longest: f32 = 0.0;
        let mut cost_at = |at: usize| {
            longest = longest.max(if plane[at].is_finite() { plane[at] } else { 0.0 });
            ((plane[at] * (1.0 - DRIFT) + base) * SHAVED).max(base)
        };
        self.ports = rim::PLACES.map(|at| cost_at(at.into()));
        self.doors.clear();
        self.doors.extend(doors.iter().map(|&slot| (slot, cost_at(place_of_slot(slot)))));
        self.slack = 3.0 * (DRIFT * longest + (1.0 - SHAVED) * (base + longest));
        scanned
    }
}
