//! Bounds the cost from any floor to the target, by what a [`Survey`] has left on the rim of its square.
//!
//! At first that is the best of the ports as the crow flies. Where the search spends any time, the square is *charted*:
//! the rim's costs are spread over its floors, which leaves the search next to nothing to try.

use wide::{f32x4, i32x4};

use super::Survey;
use super::crossing::{Arrivals, SHAVED};
use crate::level::{Cost, MAX_COST, Node, RoughGround};
use crate::links::square::rim::PORTS;
use crate::links::square::spread::{Costs, DRIFT, lesser, row_bit};
use crate::links::square::{LOAD_WORK, Plane, Square, four, four_ints, mask, place, place_beside, place_of_slot, rim};
use crate::links::{Flow, Links};
use crate::memory::TryGrow;
use crate::space::{Column, Dir, Dirs, Tile};
use crate::{Budget, Result};

/// On even ground, a square is charted once so many of its floors have been expanded.
const PATIENCE: u16 = 8;

#[derive(Clone, Copy)]
enum Knowledge {
    /// How many floors have been expanded.
    Rim(u16),
    Chart(u32),
}

/// A bound for each floor of a sheet. They count from a cost near those that matter, where floats are finest: were
/// they rough, totals would waver along a route and the search would expand the same floors again and again.
struct Chart {
    base: Cost,
    above: [f32; Tile::SLOTS],
    /// For each floor whose total is at least `total`, the steps that must take it above the search's limit.
    hopeless: [u8; Tile::SLOTS],
    total: Cost,
}

/// Stands for any bound above the cost of a route.
const BEYOND: f32 = (2 * MAX_COST) as f32;

impl Chart {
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
pub(crate) struct Guide {
    /// For each station of the survey.
    known: Vec<Knowledge>,
    charts: Vec<Chart>,
    ground: RoughGround,
}

impl Guide {
    /// The survey may not advance while this is in use.
    pub fn start(&mut self, links: &Links, survey: &Survey) -> Result<()> {
        self.charts.clear();
        self.ground = links.rules.rough_ground();
        self.known.clear();
        self.known.grow_to(survey.stations.len(), Knowledge::Rim(0))
    }

    /// The least cost from any of these floors of one sheet, as far as the survey has got.
    pub fn least_from(links: &Links, survey: &mut Survey, floors: &[Node], budget: &mut Budget) -> f32 {
        let Some(station) = floors.first().and_then(|node| survey.stations.index_of(node.sheet())) else {
            return f32::INFINITY;
        };
        let mut plane = [f32::INFINITY; _];
        budget.spend(spread_rim(links, survey, station, 0.0, &mut plane));
        floors.iter().map(|node| plane[place_of_slot(node.slot())]).fold(f32::INFINITY, lesser)
    }

    /// Hears that a floor is about to be expanded. Gives the work that it did.
    #[inline]
    pub fn attend(&mut self, links: &Links, survey: &mut Survey, standing: Standing) -> usize {
        let sheet = standing.node.sheet();
        let Some(station) = survey.stations.index_of(sheet) else { return 0 };
        let Knowledge::Rim(expanded) = &mut self.known[station] else { return 0 };
        *expanded = expanded.saturating_add(1);
        let is_even = links.table(sheet, survey.travel.flow).is_some_and(|table| table.is_even);
        if is_even && *expanded <= PATIENCE { 0 } else { self.chart(links, survey, station, standing) }
    }

    #[inline(never)]
    fn chart(&mut self, links: &Links, survey: &mut Survey, station: usize, standing: Standing) -> usize {
        // Without a chart the search is only slower.
        if self.charts.make_room(1).is_err() {
            return 0;
        }
        let (mut plane, base) = ([f32::INFINITY; _], standing.expected.saturating_sub(standing.cost) as f32);
        let work = spread_rim(links, survey, station, base, &mut plane);
        self.known[station] = Knowledge::Chart(self.charts.len() as u32);
        self.charts.push(Chart { base: base as Cost, above: [0.0; _], hopeless: [0; _], total: Cost::MAX });
        let chart = self.charts.last_mut().expect("it was just added");
        for (z, row) in chart.above.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            row.copy_from_slice(&plane[place(0, z)..place(16, z)]);
        }
        if !survey.square.is_even {
            // Totals drift a little, also downward.
            let grace = (standing.limit - standing.expected) / 8;
            chart.total = (standing.cost + chart.at(standing.node.slot())).min(standing.limit).saturating_sub(grace);
            chart.hopeless = steps_that_lose(&survey.square, &plane, (standing.limit - chart.total + 4) as f32);
        }
        work
    }

    /// The steps from a floor with this total that are not worth pricing.
    #[inline(always)]
    pub fn hopeless_steps(&self, survey: &Survey, node: Node, total: Cost) -> Option<Dirs> {
        let Knowledge::Chart(chart) = self.known[survey.stations.index_of(node.sheet())?] else { return None };
        let chart = &self.charts[chart as usize];
        (total >= chart.total).then_some(Dirs(chart.hopeless[usize::from(node.slot())]))
    }

    /// More than any route costs, where none within the survey's horizon passes.
    #[inline(always)]
    pub fn at(&self, links: &Links, survey: &Survey, node: Node) -> Cost {
        let Some(station) = survey.stations.index_of(node.sheet()) else { return BEYOND as Cost };
        match self.known[station] {
            Knowledge::Chart(chart) => self.charts[chart as usize].at(node.slot()),
            Knowledge::Rim(_) => {
                by_rim(links, survey.travel.flow, self.ground, &survey.stations[station].arrivals, node)
            }
        }
    }

    pub fn bytes(&self) -> usize {
        self.known.bytes() + self.charts.bytes()
    }
}

/// Fills `plane` with bounds that count from `base`. Gives the work that it did.
fn spread_rim(links: &Links, survey: &mut Survey, station: usize, base: f32, plane: &mut Plane<f32>) -> usize {
    survey.load(links, survey.stations.sheet_at(station));
    // No sum along a walk is farther from zero than both its first and its last, so lowering those covers its drift.
    let mut rows = 0;
    for (at, cost) in survey.stations[station].arrivals.places() {
        plane[at] = lesser(plane[at], lowered(cost - base));
        rows |= if cost.is_finite() { row_bit(at) } else { 0 };
    }
    let scanned = plane.spread(&survey.square, rows);
    plane.iter_mut().for_each(|cost| *cost = lowered(*cost));
    LOAD_WORK + scanned
}

#[inline(always)]
fn lowered(cost: f32) -> f32 {
    lesser(cost * (1.0 - DRIFT), cost * (1.0 + DRIFT))
}

/// The best of a square's ports and doors, as the crow flies from one of its floors.
#[inline(never)]
fn by_rim(links: &Links, flow: Flow, ground: RoughGround, arrivals: &Arrivals, node: Node) -> Cost {
    let table = links.table(node.sheet(), flow);
    let ground = ground.times(table.map_or(links.rules.rough_step(links.least_factor), |table| table.cheapest));
    let here = Column::of_slot(node.slot());
    let (x, z) = (f32x4::splat(here.x as f32), f32x4::splat(here.z as f32));
    let by_ports = |port| {
        let (dx, dz) = (four(&rim::XS, port) - x, four(&rim::ZS, port) - z);
        four(&arrivals.costs, port) + ground.across(dx.abs(), dz.abs())
    };
    let ports = (0..PORTS / 4).map(|index| 4 * index);
    let least = match table.and_then(|table| table.pieces.as_deref()) {
        None => ports.map(by_ports).fold(f32x4::INFINITY, f32x4::fast_min),
        Some(pieces) => {
            let piece = i32x4::splat(pieces.of_slot[usize::from(node.slot())].into());
            let is_joined = |port| four_ints(&pieces.of_port, port).simd_eq(piece);
            let joined = |port| mask(is_joined(port)).select(by_ports(port), f32x4::INFINITY);
            ports.map(joined).fold(f32x4::INFINITY, f32x4::fast_min)
        }
    };
    let by_doors = arrivals.doors.iter().map(|door| {
        let there = Column::of_slot(door.slot);
        let [dx, dz] = [here.x - there.x, here.z - there.z].map(|cells| f32x4::splat(cells.abs() as f32));
        door.cost + ground.across(dx, dz).to_array()[0]
    });
    lesser(by_doors.fold(least.fast_reduce_min(), lesser) * SHAVED, BEYOND) as i64 as Cost
}

/// For each slot, the steps within the square by which a total rises more than `most`.
fn steps_that_lose(square: &Square, plane: &Plane<f32>, most: f32) -> [u8; Tile::SLOTS] {
    let mut steps = [0; Tile::SLOTS];
    for (index, four_slots) in steps.as_chunks_mut::<4>().0.iter_mut().enumerate() {
        let at = place_of_slot(4 * index as u8);
        let (here, mut losing) = (four(plane, at), i32x4::ZERO);
        let bar = here + here.abs() * DRIFT + most;
        Dir::each(
            #[inline(always)]
            |dir| {
                let loses = (four(plane, place_beside(at, dir)) + four(&square.steps[dir as usize], at)).simd_gt(bar);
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
