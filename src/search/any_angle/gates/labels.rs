//! The labels of a search from gate to gate, and its open list. A district gets its labels when it is first entered.

use crate::memory::TryGrow;
use crate::search::any_angle::frontier::Frontier;
use crate::search::navmesh::{Landmarks, Navmesh, Table};
use crate::{Result, check};

/// An entry of the open list has a cost above a label's number, which has so many bits.
const LABEL_BITS: u32 = 26;
const DEAREST: u64 = u64::MAX >> LABEL_BITS;

pub(super) const UNREACHED: u64 = u64::MAX;
pub(super) const START: u32 = 0;
pub(super) const GOAL: u32 = 1;

/// A place in a district.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::search::any_angle) enum Stop {
    #[default]
    Start,
    Goal,
    /// About to leave the district by a gate, or by a door.
    Gate(u32),
    Door(u32),
    /// Just come in by a door.
    Landing(u32),
}

#[derive(Clone, Copy, Default)]
struct Label {
    /// The estimate of what is left.
    left: u32,
    before: u32,
    district: u32,
    stop: Stop,
}

#[derive(Default)]
pub(super) struct Labels {
    costs: Vec<u64>,
    /// At least as many. Only those that have a cost mean anything.
    labels: Vec<Label>,
    /// For each district, where the labels of its gates and those of its doors start, or 0 while it has none.
    firsts: Vec<[u32; 2]>,
    visited: Vec<u32>,
    open: Frontier,
}

impl Labels {
    /// Is given the districts of the start and the goal.
    pub fn start(&mut self, district_count: usize, [start, goal]: [u32; 2]) -> Result<()> {
        for district in self.visited.drain(..) {
            self.firsts[district as usize] = [0; 2];
        }
        if self.firsts.len() < district_count {
            self.firsts.grow_to(district_count, [0; 2])?;
        }
        self.open.clear();
        self.costs.clear();
        self.add(2)?;
        self.costs[START as usize] = 0;
        self.labels[START as usize] = Label { district: start, stop: Stop::Start, ..Label::default() };
        self.labels[GOAL as usize] = Label { district: goal, stop: Stop::Goal, ..Label::default() };
        Ok(())
    }

    /// Gives the number of the first.
    #[inline]
    fn add(&mut self, count: usize) -> Result<u32> {
        let first = self.costs.len();
        if first + count > self.labels.len() {
            self.enlarge(first + count)?;
        }
        self.costs.resize(first + count, UNREACHED);
        Ok(first as u32)
    }

    #[cold]
    fn enlarge(&mut self, count: usize) -> Result<()> {
        check::at_most("gates and doors in one search", count as u64, 1 << LABEL_BITS)?;
        self.costs.make_room(count - self.costs.len())?;
        self.labels.grow_to(count, Label::default())
    }

    /// Gives the number of the label of a district's first gate.
    #[inline(always)]
    pub fn enter(&mut self, table: &Table, landmarks: Option<&Landmarks>) -> Result<u32> {
        match self.firsts[table.number as usize][0] {
            0 => self.visit(table, landmarks),
            first => Ok(first),
        }
    }

    #[inline]
    fn visit(&mut self, table: &Table, landmarks: Option<&Landmarks>) -> Result<u32> {
        table.prefetch_ways();
        if let Some(landmarks) = landmarks {
            landmarks.prefetch(table.number);
        }
        self.visited.try_push(table.number)?;
        let first = self.add(table.gates.len())?;
        self.firsts[table.number as usize][0] = first;
        Ok(first)
    }

    /// The same for its first door. Each has two labels: the one for leaving, and then the one for landing.
    pub fn enter_doors(&mut self, table: &Table) -> Result<u32> {
        self.enter(table, None)?;
        if self.firsts[table.number as usize][1] == 0 {
            self.firsts[table.number as usize][1] = self.add(2 * table.door_count())?;
        }
        Ok(self.firsts[table.number as usize][1])
    }

    pub fn visited(&self) -> impl Iterator<Item = u32> {
        self.visited.iter().copied()
    }

    #[inline]
    pub fn cost(&self, number: u32) -> u64 {
        self.costs[number as usize]
    }

    /// With the estimate of what is left.
    #[inline]
    pub fn total(&self, number: u32) -> u64 {
        self.cost(number) + u64::from(self.labels[number as usize].left)
    }

    #[inline]
    pub fn place(&self, number: u32) -> (u32, Stop) {
        let Label { district, stop, .. } = self.labels[number as usize];
        (district, stop)
    }

    /// That of the first on the open list, unless the goal has less.
    #[inline]
    pub fn least_total(&self) -> Option<u64> {
        self.open.least().map(|entry| entry >> LABEL_BITS).filter(|&total| total <= self.cost(GOAL))
    }

    /// The first on the open list, which has one.
    pub fn next(&self) -> u32 {
        self.open.least().map_or(START, |entry| (entry & ((1 << LABEL_BITS) - 1)) as u32)
    }

    /// Takes the first off the open list. `None` if its label has got cheaper since.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        let entry = self.open.pop();
        let number = (entry & ((1 << LABEL_BITS) - 1)) as u32;
        (self.total(number) == entry >> LABEL_BITS).then_some(number)
    }

    /// On the open list.
    #[inline]
    pub fn make_room(&mut self, offers: usize) -> Result<()> {
        self.open.make_room(offers)
    }

    /// Puts a label on the open list, which has room, unless the goal costs less.
    #[inline(always)]
    pub fn queue(&mut self, number: u32) {
        let total = self.total(number);
        if total <= self.cost(GOAL).min(DEAREST) {
            self.open.push(total << LABEL_BITS | u64::from(number));
        }
    }

    /// `describe` gives the district, the stop and the estimate of a label that has had no cost yet.
    #[inline(always)]
    pub fn offer(
        &mut self,
        navmesh: &Navmesh,
        (number, before): (u32, u32),
        cost: u64,
        describe: impl FnOnce() -> (u32, Stop, f32),
    ) {
        let known = self.costs[number as usize];
        if cost >= known {
            if cost == known {
                self.settle_tie(navmesh, number, before);
            }
            return;
        }
        self.costs[number as usize] = cost;
        let label = &mut self.labels[number as usize];
        label.before = before;
        if known == UNREACHED {
            let (district, stop, left) = describe();
            *label = Label { left: left as u32, before, district, stop };
        }
        self.queue(number);
    }

    pub fn offer_the_goal(&mut self, navmesh: &Navmesh, before: u32, cost: u64) {
        if cost < self.cost(GOAL) {
            self.costs[GOAL as usize] = cost;
            self.labels[GOAL as usize].before = before;
        } else if cost == self.cost(GOAL) {
            self.settle_tie(navmesh, GOAL, before);
        }
    }

    /// From now on the goal takes only what is cheaper than this.
    pub fn demand_less_than(&mut self, cost: u64) {
        self.costs[GOAL as usize] = cost;
    }

    #[inline(never)]
    fn settle_tie(&mut self, navmesh: &Navmesh, number: u32, before: u32) {
        let rank = |number: u32| {
            let (district, stop) = self.place(number);
            (navmesh.corner(district), stop)
        };
        if rank(before) < rank(self.labels[number as usize].before) {
            self.labels[number as usize].before = before;
        }
    }

    /// Each with its district, and without the start.
    pub fn back_from_the_goal(&self) -> impl Iterator<Item = (u32, Stop)> {
        let before = |&number: &u32| Some(self.labels[number as usize].before).filter(|&before| before != START);
        std::iter::successors(Some(GOAL), before).map(|number| self.place(number))
    }

    pub fn bytes(&self) -> usize {
        self.costs.bytes() + self.labels.bytes() + self.firsts.bytes() + self.visited.bytes() + self.open.bytes()
    }
}
