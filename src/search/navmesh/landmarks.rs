//! Lower bounds for the search from gate to gate, from sixteen landmarks at once.
//!
//! Each gate has a *potential* for each landmark. The invariant is that those of two gates differ by no more than the way
//! between them costs, so a difference bounds the cost of any route. An edit only lowers potentials until that holds again.
//! Landmarks are measured with a little to spare on every way, so the lowering dies out nearby. They are measured anew one
//! at a time, as edits add up. All the doors of a district count as one place, and links as free.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wide::f32x4;

use super::table::{CELL, Table};
use super::{Leaf, Plot, Spot};
use crate::memory::{TryGrow, TryRoom, prefetch_start};
use crate::{Budget, Progress, Result};

const COUNT: usize = 16;
/// The share of a way's cost that counts when a landmark is measured.
const MEASURED: f32 = 0.998;
/// The potential of a gate that has not been reached. Floats are exact up to here.
const FAR: f32 = 16_000_000.0;
/// One landmark is measured anew each time that this share of the districts has been edited.
const EDITS_A_LANDMARK: usize = 4;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Potentials([f32x4; COUNT / 4]);

impl Potentials {
    fn all(value: f32) -> Self {
        Self([f32x4::splat(value); COUNT / 4])
    }

    fn get(&self, landmark: usize) -> f32 {
        self.0[landmark / 4].as_array()[landmark % 4]
    }

    fn set(&mut self, landmark: usize, value: f32) {
        self.0[landmark / 4].as_mut_array()[landmark % 4] = value;
    }

    /// Lowers them to another's and a cost, where that is not infinite in `spared`, and says whether any fell.
    #[inline]
    fn lower(&mut self, other: &Self, cost: f32, spared: &Self) -> bool {
        let mut fell = f32x4::ZERO;
        for (part, own) in self.0.iter_mut().enumerate() {
            let offer = other.0[part] + (spared.0[part] + cost);
            fell |= offer.simd_lt(*own);
            *own = own.fast_min(offer);
        }
        fell.any()
    }
}

/// One district's potentials: those of its gates, and last those of its doors.
#[derive(Default)]
struct Chart {
    potentials: Vec<Potentials>,
    /// For each gate, the cost to the nearest door.
    to_doors: Vec<f32>,
    is_queued: bool,
    /// Whether it got its table while a landmark was being measured.
    has_missed_a_survey: bool,
}

/// A gate or the doors of a district.
type Stop = (u32, u32);

#[derive(Default)]
enum Survey {
    #[default]
    Idle,
    /// So many districts have been cleared of the landmark, and have offered their best places for it.
    Choosing(usize),
    Spreading,
}

#[derive(Default)]
pub(crate) struct Landmarks {
    charts: Vec<Chart>,
    /// The districts in and around which the invariant may not hold.
    queue: std::collections::VecDeque<u32>,
    /// The landmark that is measured next. It does not count during a survey.
    next: usize,
    survey: Survey,
    /// In districts. Each landmark that is measured pays off its share.
    debt: usize,
    /// Places for the landmark, by their distance from the others. Each part of the level takes its best.
    sites: BinaryHeap<(u32, Stop)>,
    open: BinaryHeap<Reverse<(u32, Stop)>>,
}

/// What the landmarks know of one goal.
#[derive(Clone, Copy)]
pub(crate) struct Bearings {
    least: Potentials,
    most: Potentials,
}

impl Default for Bearings {
    fn default() -> Self {
        Self { least: Potentials::all(2.0 * FAR), most: Potentials::all(-FAR) }
    }
}

impl Bearings {
    /// Notes that the goal is this cost from a place.
    #[inline]
    fn note_approach(&mut self, place: &Potentials, cost: u32) {
        for (part, potentials) in place.0.into_iter().enumerate() {
            self.least.0[part] = self.least.0[part].fast_min(potentials + cost as f32);
            self.most.0[part] = self.most.0[part].fast_max(potentials - cost as f32);
        }
    }

    /// On the cost from a place to the goal. It may be negative.
    #[inline(always)]
    pub fn bound(&self, Potentials(place): &Potentials) -> f32 {
        let by = |part: usize| (self.least.0[part] - place[part]).fast_max(place[part] - self.most.0[part]);
        by(0).fast_max(by(1)).fast_max(by(2).fast_max(by(3))).fast_reduce_max() - CELL as f32 / 16.0
    }
}

impl Landmarks {
    pub(super) fn are_sound(&self) -> bool {
        self.queue.is_empty()
    }

    /// The potentials of a district's gates, and last those of its doors.
    #[inline(always)]
    pub fn chart(&self, district: u32) -> &[Potentials] {
        &self.charts[district as usize].potentials
    }

    #[inline(always)]
    pub fn prefetch(&self, district: u32) {
        prefetch_start::<8, _>(self.chart(district));
    }

    /// The table is that of the goal's district.
    pub fn bearings_of(&self, table: &Table, goal: Spot) -> Bearings {
        let (chart, island, mut bearings) = (self.chart(table.number), goal.island().1, Bearings::default());
        for &gate in table.gates_of(island) {
            bearings.note_approach(&chart[gate as usize], table.cost(goal.district, gate, goal.polygon, goal.local()));
        }
        if !table.doors_of(island).is_empty() {
            bearings.note_approach(&chart[table.gates.len()], 0);
        }
        if !matches!(self.survey, Survey::Idle) {
            bearings.least.set(self.next, -FAR);
            bearings.most.set(self.next, 2.0 * FAR);
        }
        bearings
    }

    /// Hears that a district has a new table.
    pub(super) fn take_on(&mut self, plots: &[Plot], number: u32) -> Result<()> {
        self.charts.make_room(plots.len() - self.charts.len())?;
        self.charts.resize_with(plots.len(), Chart::default);
        self.queue.make_room(plots.len() - self.queue.len())?;
        let (table, chart) = (table_of(plots, number), &mut self.charts[number as usize]);
        let is_new = chart.potentials.is_empty();
        *chart = Chart {
            is_queued: chart.is_queued,
            has_missed_a_survey: !matches!(self.survey, Survey::Idle),
            ..Chart::default()
        };
        chart.potentials.grow_to(table.gates.len() + 1, Potentials::all(FAR))?;
        chart.to_doors.grow_to(table.gates.len(), FAR)?;
        for (gate, own) in (0..).zip(&table.gates).filter(|gate| gate.1.has_doors) {
            let district = plots[number as usize].polygons.get().expect("it has a table");
            let costs = table
                .doors_of(own.island)
                .iter()
                .map(|&door| table.door(door))
                .map(|door| table.cost(district, gate, door.polygon, door.at.as_dvec2()));
            chart.to_doors[gate as usize] = costs.min().map_or(FAR, |cost| cost as f32);
        }
        self.enqueue(number);
        self.debt = (self.debt + if is_new { COUNT } else { EDITS_A_LANDMARK }).min(COUNT * plots.len());

        Ok(())
    }

    fn enqueue(&mut self, number: u32) {
        if !std::mem::replace(&mut self.charts[number as usize].is_queued, true) {
            self.queue.push_back(number);
        }
    }

    /// Every district has its table.
    pub(super) fn advance(&mut self, plots: &[Plot], leaves: &[Leaf], budget: &mut Budget) -> Result<Progress> {
        let map = Map { plots, leaves };
        while !budget.is_spent() {
            if let Some(number) = self.queue.pop_front() {
                self.charts[number as usize].is_queued = false;
                self.mend(map, number, budget);
            } else if matches!(self.survey, Survey::Idle) && self.debt < plots.len().max(1) {
                return Ok(Progress::Done);
            } else {
                self.go_on_surveying(map, budget).inspect_err(|_| self.survey = Survey::Choosing(0))?;
            }
        }
        Ok(Progress::Working)
    }

    /// Restores the invariant in a district and on its borders, and queues the districts that this lowers.
    fn mend(&mut self, map: Map, number: u32, budget: &mut Budget) {
        let table = table_of(map.plots, number);
        let spared = &mut Potentials::all(0.0);
        spared.set(self.next, if matches!(self.survey, Survey::Idle) { 0.0 } else { f32::INFINITY });
        let mut has_fallen = true;
        self.exchange(map, number, spared);
        while std::mem::take(&mut has_fallen) {
            let Chart { potentials, to_doors, .. } = &mut self.charts[number as usize];
            let (doors, gates) = potentials.split_last_mut().expect("the doors have theirs");
            for gate in 0..gates.len() {
                let mut own = gates[gate];
                for &(other, cost) in table.ways_from(gate as u32) {
                    has_fallen |= own.lower(&gates[other as usize], cost as f32 - 1.0, spared);
                }
                has_fallen |= own.lower(doors, to_doors[gate], spared) | doors.lower(&own, to_doors[gate], spared);
                gates[gate] = own;
            }
            budget.spend(1 + gates.len() * gates.len().min(16) / 8);
        }
        self.exchange(map, number, spared);
    }

    /// Gives each place that two districts share the lesser of its two potentials.
    fn exchange(&mut self, map: Map, number: u32, spared: &Potentials) {
        for own in 0..self.charts[number as usize].potentials.len() as u32 {
            for (district, place) in map.twins((number, own)) {
                let theirs = self.charts[district as usize].potentials[place as usize];
                let ours = &mut self.charts[number as usize].potentials[own as usize];
                ours.lower(&theirs, 0.0, spared);
                let ours = *ours;
                if self.charts[district as usize].potentials[place as usize].lower(&ours, 0.0, spared) {
                    self.enqueue(district);
                }
            }
        }
    }

    fn go_on_surveying(&mut self, map: Map, budget: &mut Budget) -> Result<()> {
        budget.spend(2);
        match self.survey {
            Survey::Idle => self.survey = Survey::Choosing(0),
            Survey::Choosing(number) if number < self.charts.len() => {
                if number == 0 {
                    self.sites.clear();
                    self.open.clear();
                }
                self.offer_sites(map, number as u32, budget)?;
                self.survey = Survey::Choosing(number + 1);
            }
            Survey::Choosing(_) => self.survey = Survey::Spreading,
            Survey::Spreading => match (self.open.pop(), self.sites.peek()) {
                (Some(Reverse((bits, stop))), _) => self.spread_from(map, stop, f32::from_bits(bits))?,
                (None, Some(&(_, site))) => {
                    self.sites.pop();
                    if self.potential(site) == Some(FAR) {
                        self.reach(site, 0.0)?;
                    }
                }
                (None, None) => self.end_survey(),
            },
        }
        Ok(())
    }

    fn end_survey(&mut self) {
        self.survey = Survey::Idle;
        self.next = (self.next + 1) % COUNT;
        self.debt -= self.charts.len().min(self.debt);
        self.sites = BinaryHeap::new();
        for number in 0..self.charts.len() {
            if std::mem::take(&mut self.charts[number].has_missed_a_survey) {
                self.enqueue(number as u32);
            }
        }
    }

    /// Clears a district of the landmark, and offers the gate of each island that is farthest from the other landmarks.
    fn offer_sites(&mut self, map: Map, number: u32, budget: &mut Budget) -> Result<()> {
        let (table, landmark) = (table_of(map.plots, number), self.next);
        let potentials = &mut self.charts[number as usize].potentials;
        potentials.iter_mut().for_each(|potentials| potentials.set(landmark, FAR));
        let remoteness = |gate: u32| {
            potentials[gate as usize]
                .0
                .into_iter()
                .fold(f32x4::splat(FAR), f32x4::fast_min)
                .as_array()
                .iter()
                .copied()
                .fold(FAR, f32::min)
        };
        for island in 0..map.plots[number as usize].polygons.get().map_or(0, |district| district.islands.len()) {
            self.sites.make_room(1)?;
            self.sites.extend(
                table.gates_of(island as u32).iter().map(|&gate| (remoteness(gate).to_bits(), (number, gate))).max(),
            );
        }
        budget.spend(table.gates.len());
        Ok(())
    }

    /// `None` for a stop that an edit has taken away since it was noted.
    fn potential(&self, (district, place): Stop) -> Option<f32> {
        Some(self.charts[district as usize].potentials.get(place as usize)?.get(self.next))
    }

    fn reach(&mut self, stop: Stop, potential: f32) -> Result<()> {
        if self.potential(stop).is_some_and(|known| potential < known) {
            self.open.make_room(1)?;
            self.open.push(Reverse((potential.to_bits(), stop)));
            self.charts[stop.0 as usize].potentials[stop.1 as usize].set(self.next, potential);
        }
        Ok(())
    }

    fn spread_from(&mut self, map: Map, stop @ (district, place): Stop, potential: f32) -> Result<()> {
        if self.potential(stop) != Some(potential) {
            return Ok(());
        }
        let (table, by) = (table_of(map.plots, district), |cost: f32| potential + (cost - 1.0) * MEASURED);
        let doors = table.gates.len() as u32;
        map.twins(stop).try_for_each(|twin| self.reach(twin, potential))?;
        if place == doors {
            return (0..doors).try_for_each(|gate| {
                self.reach((district, gate), by(self.charts[district as usize].to_doors[gate as usize]))
            });
        }
        if table.door_count() > 0 {
            self.reach((district, doors), by(self.charts[district as usize].to_doors[place as usize]))?;
        }
        table.ways_from(place).iter().try_for_each(|&(other, cost)| self.reach((district, other), by(cost as f32)))
    }

    pub fn bytes(&self) -> usize {
        let charts: usize = self.charts.iter().map(|chart| chart.potentials.bytes() + chart.to_doors.bytes()).sum();
        charts + self.charts.bytes() + 4 * self.queue.capacity() + 12 * (self.sites.capacity() + self.open.capacity())
    }
}

/// Districts that all have their tables.
#[derive(Clone, Copy)]
struct Map<'a> {
    plots: &'a [Plot],
    leaves: &'a [Leaf],
}

fn table_of(plots: &[Plot], number: u32) -> &Table {
    plots[number as usize].table.get().expect("tables are made first")
}

impl Map<'_> {
    /// The stops of other districts that it costs nothing to reach.
    fn twins(self, (number, place): Stop) -> impl Iterator<Item = Stop> {
        let table = table_of(self.plots, number);
        let is_a_gate = (place as usize) < table.gates.len();
        let gate = table
            .gates
            .get(place as usize)
            .and_then(|gate| Some((gate.beyond, self.plots.get(gate.beyond as usize)?.table.get()?.twin_of(gate)?)));
        let passages = if is_a_gate { &[] } else { table.annex.doors.passages.items() };
        let far = passages
            .iter()
            .map(move |passage| self.leaves[passage.far_floor.sheet()].district)
            .filter(move |&far| far != number);
        gate.into_iter().chain(far.map(move |far| (far, table_of(self.plots, far).gates.len() as u32)))
    }
}
