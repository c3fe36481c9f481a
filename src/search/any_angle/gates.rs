//! A* from gate to gate and door to door.
//!
//! It is exact on the graph that the tables make, and settles ties by where things lie. So its answer does not depend on
//! how sharp its estimate is, and landmarks only make it quicker.

use std::ops::Range;

use super::Trip;
use super::catchment::Catchment;
use super::estimate::Estimate;
use super::frontier::Frontier;
use crate::level::{FeatureId, Node, Pace};
use crate::links::HelperLink;
use crate::memory::TryGrow;
use crate::search::navmesh::{Bearings, CELL, Door, Landmarks, Reader, Spot, Table, Tree, toll};
use crate::space::Column;
use crate::{Budget, Progress, Result, check};

/// Work units for taking a label off the open list, and for each way on from it.
const POP: usize = 4;
const WAY: usize = 1;
/// The catchment grows by an island for each so many labels: for a first few islands, which settles a shut yard, and again
/// once the search has taken so many labels for each district that it was expected to cross.
const LABELS_AN_ISLAND: u32 = 2;
const FIRST_LOOK: Range<u32> = 40..52;
const PATIENCE: f64 = 10.0;
/// An entry of the open list has a cost above a label's number, which has so many bits.
const LABEL_BITS: u32 = 26;
const DEAREST: u64 = u64::MAX >> LABEL_BITS;

const START: u32 = 0;
const GOAL: u32 = 1;

/// A place in a district.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stop {
    Start,
    Goal,
    /// About to leave the district by a gate, or by a door.
    Gate(u32),
    Door(u32),
    /// Just come in by a door.
    Landing(u32),
}

#[derive(Clone, Copy)]
struct Label {
    cost: u64,
    /// The estimate of what is left, once it has a cost.
    left: u64,
    before: u32,
    district: u32,
    corner: Column,
    stop: Stop,
}

/// How a search has ended.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Outcome {
    #[default]
    NoRoute,
    /// There is none, as the whole catchment is known.
    CutOff,
    Route,
}

#[derive(Default)]
pub(super) struct GateSearch {
    pub estimate: Estimate,
    bearings: Option<Bearings>,
    pace: Pace,
    labels: Vec<Label>,
    /// For each district, where its labels start if it has been `visited`, and otherwise 0.
    firsts: Vec<u32>,
    pub visited: Vec<u32>,
    open: Frontier,
    pops: u32,
    patience: u32,
    pub tree: Tree,
    pub catchment: Catchment,
    pub outcome: Outcome,
}

/// A district that the search is in.
#[derive(Clone, Copy)]
struct Scene<'r> {
    reader: &'r Reader<'r>,
    table: &'r Table,
    first: u32,
    landmarks: Option<&'r Landmarks>,
}

impl GateSearch {
    /// The estimate has taken aim.
    pub fn start(
        &mut self,
        reader: &Reader,
        trip: &Trip,
        [start, goal]: [Spot; 2],
        uses_landmarks: bool,
    ) -> Result<()> {
        for district in self.visited.drain(..) {
            self.firsts[district as usize] = 0;
        }
        if self.firsts.len() < reader.navmesh.district_count() {
            self.firsts.grow_to(reader.navmesh.district_count(), 0)?;
        }
        self.pace = trip.pace;
        self.pops = 0;
        self.outcome = Outcome::NoRoute;
        self.open.clear();
        self.catchment.clear();
        self.labels.clear();
        let label = |cost, end: Spot, stop| Label {
            cost,
            left: 0,
            before: START,
            district: end.district.number,
            corner: end.district.rect.min,
            stop,
        };
        self.labels.try_extend([label(0, start, Stop::Start), label(u64::MAX, goal, Stop::Goal)])?;
        self.bearings = reader
            .navmesh
            .landmarks()
            .filter(|_| uses_landmarks)
            .and_then(|landmarks| bearings_of(reader, landmarks, goal));
        if let Some(table) = reader.table(goal.district.number) {
            self.enter(reader, table)?;
        }
        self.walk_from(reader, START, start, goal)?;
        let expected = self.open.least().map_or(0, |entry| entry >> LABEL_BITS) as f64 / (CELL * reader.navmesh.side());
        self.patience = FIRST_LOOK.start + (PATIENCE * expected).min(500.0) as u32;
        Ok(())
    }

    pub fn uses_landmarks(&self) -> bool {
        self.bearings.is_some()
    }

    pub fn advance(&mut self, reader: &Reader, [start, goal]: [Spot; 2], budget: &mut Budget) -> Result<Progress> {
        while let Some(entry) = self.open.least().filter(|entry| entry >> LABEL_BITS <= self.labels[GOAL as usize].cost)
        {
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            self.open.pop();
            let number = (entry & ((1 << LABEL_BITS) - 1)) as u32;
            let label = self.labels[number as usize];
            if label.cost + label.left == entry >> LABEL_BITS {
                budget.spend(POP + WAY * self.expand(reader, number, label, goal)?);
                self.pops += 1;
                if self.is_cut_off(reader, [start, goal])? {
                    self.outcome = Outcome::CutOff;
                    return reader.settle_up(budget).map(|()| Progress::Done);
                }
            }
            reader.settle_up(budget)?;
        }
        if self.labels[GOAL as usize].cost != u64::MAX {
            self.outcome = Outcome::Route;
        }
        Ok(Progress::Done)
    }

    fn is_cut_off(&mut self, reader: &Reader, [start, goal]: [Spot; 2]) -> Result<bool> {
        let is_due = (FIRST_LOOK.contains(&self.pops) || self.pops >= self.patience)
            && self.pops.is_multiple_of(LABELS_AN_ISLAND);
        if !is_due || self.labels[GOAL as usize].cost != u64::MAX || self.catchment.contains(start.island()) {
            return Ok(false);
        }
        self.catchment.add(goal.island())?;
        self.catchment.grow(reader)?;
        Ok(self.catchment.is_whole() && !self.catchment.contains(start.island()))
    }

    #[inline]
    fn enter<'r>(&mut self, reader: &'r Reader, table: &'r Table) -> Result<Scene<'r>> {
        let (number, landmarks) = (table.number, reader.navmesh.landmarks().filter(|_| self.bearings.is_some()));
        if self.firsts[number as usize] == 0 {
            table.prefetch_ways();
            landmarks.inspect(|landmarks| landmarks.prefetch(number));
            let (gates, doors) = (0..table.gates.len() as u32, 0..table.door_count);
            let count = gates.len() + 2 * doors.len();
            check::at_most("gates and doors in one search", (self.labels.len() + count) as u64, 1 << LABEL_BITS)?;
            self.labels.make_room(count).and(self.visited.try_push(number))?;
            self.firsts[number as usize] = self.labels.len() as u32;
            let label =
                |stop| Label { cost: u64::MAX, left: 0, before: START, district: number, corner: table.corner, stop };
            self.labels.extend(gates.map(Stop::Gate).map(label));
            for door in doors {
                self.labels.extend([Stop::Door(door), Stop::Landing(door)].map(label));
            }
        }
        Ok(Scene { reader, table, first: self.firsts[number as usize], landmarks })
    }

    /// Gives how many ways it has tried.
    #[inline]
    fn expand(&mut self, reader: &Reader, number: u32, label: Label, goal: Spot) -> Result<usize> {
        let Some(table) = reader.table(label.district) else { return Ok(0) };
        match label.stop {
            Stop::Gate(gate) => {
                let Some((table, gate)) = reader.through(table, gate) else { return Ok(0) };
                let scene = self.enter(reader, table)?;
                self.walk_from_gate(scene, number, gate, goal)
            }
            Stop::Door(door) => self.go_through_door(reader, table, number, door).map(|()| 8),
            Stop::Landing(door) => {
                let (Some(district), door) = (reader.district(table.number), table.door(door)) else { return Ok(0) };
                self.walk_from(
                    reader,
                    number,
                    Spot { district, polygon: door.polygon, at: district.origin + door.at },
                    goal,
                )?;
                Ok(table.doors_of(door.island).len() + 2 * district.polygons_of(door.island).len())
            }
            Stop::Start | Stop::Goal => Ok(0),
        }
    }

    #[inline(never)]
    fn go_through_door(&mut self, reader: &Reader, table: &Table, number: u32, door: u32) -> Result<()> {
        for passage in table.passages_of(door).iter().filter(|passage| passage.leads_out) {
            let cost = self.cost_of(reader, [table.door(door).floor, passage.far_floor], passage.link);
            if let Some(((table, landing), cost)) = reader.door_at(passage.far_floor).zip(cost) {
                let scene = self.enter(reader, table)?;
                self.open.make_room(1)?;
                self.offer_door(scene, landing, true, number, self.labels[number as usize].cost + cost);
            }
        }
        Ok(())
    }

    pub fn cost_of(&self, reader: &Reader, [from, to]: [Node; 2], link: Option<FeatureId>) -> Option<u64> {
        reader.links.link_between(from, to, link, self.pace).map(|link| self.estimate.of_link(link.cost))
    }

    #[inline]
    fn walk_from_gate(
        &mut self,
        scene @ Scene { reader, table, .. }: Scene,
        number: u32,
        gate: u32,
        goal: Spot,
    ) -> Result<usize> {
        let (cost, own, ways) = (self.labels[number as usize].cost, &table.gates[gate as usize], table.ways_from(gate));
        let doors = if own.has_doors { table.doors_of(own.island) } else { &[] };
        self.open.make_room(ways.len() + doors.len())?;
        if goal.district.number == table.number && goal.island().1 == own.island {
            self.offer(GOAL, number, cost + u64::from(table.cost(goal.district, gate, goal.polygon, goal.local())));
        }
        for &(other, way) in ways {
            self.offer_gate(scene, other, number, cost + u64::from(way));
        }
        if let Some(district) = own.has_doors.then(|| reader.district(table.number)).flatten() {
            for &door in doors {
                let way = table.cost(district, gate, table.door(door).polygon, table.door(door).at);
                self.offer_door(scene, door, false, number, cost + u64::from(way));
            }
        }
        Ok(ways.len() + doors.len())
    }

    /// From the start or a landing.
    #[inline(never)]
    fn walk_from(
        &mut self,
        reader: &Reader,
        number: u32,
        from @ Spot { district, .. }: Spot,
        goal: Spot,
    ) -> Result<()> {
        let Some(table) = reader.table(district.number) else { return Ok(()) };
        let (scene, cost) = (self.enter(reader, table)?, self.labels[number as usize].cost);
        let (gates, doors) = (table.gates_of(from.island().1), table.doors_of(from.island().1));
        self.open.make_room(gates.len() + doors.len())?;
        if !doors.is_empty() || goal.island() == from.island() {
            self.tree.grow(district, from.polygon, from.local(), reader.scale())?;
        }
        if goal.island() == from.island() {
            self.offer(GOAL, number, cost + u64::from(toll(self.tree.length_to(goal.polygon, goal.local()))));
        }
        for &gate in gates {
            self.offer_gate(
                scene,
                gate,
                number,
                cost + u64::from(table.cost(district, gate, from.polygon, from.local())),
            );
        }
        for &door in doors {
            let way = toll(self.tree.length_to(table.door(door).polygon, table.door(door).at));
            self.offer_door(scene, door, false, number, cost + u64::from(way));
        }
        Ok(())
    }

    #[inline(always)]
    fn offer_gate(&mut self, scene: Scene, gate: u32, before: u32, cost: u64) {
        self.offer_stop(
            scene.first + gate,
            before,
            cost,
            #[inline(always)]
            |search| {
                scene.reader.prefetch_beyond(scene.table, gate);
                let at = scene.table.corner.corner() + scene.table.gates[gate as usize].at.as_dvec2();
                search.estimate.from(at).max(search.by_landmarks(scene, Some(gate)))
            },
        );
    }

    #[inline]
    fn offer_door(&mut self, scene: Scene, door: u32, is_a_landing: bool, before: u32, cost: u64) {
        let number = scene.first + scene.table.gates.len() as u32 + 2 * door + u32::from(is_a_landing);
        self.offer_stop(number, before, cost, |search| {
            let Door { floor, at, .. } = scene.table.door(door);
            let on_foot = search.estimate.from(scene.table.corner.corner() + at).max(search.by_landmarks(scene, None));
            if is_a_landing { on_foot } else { on_foot.max(search.estimate_through(scene, door, floor)) }
        });
    }

    /// A door is left by one of its links, so one whose links are slow or lead the wrong way is never opened.
    fn estimate_through(
        &self,
        Scene { reader: Reader { links, .. }, table, .. }: Scene,
        door: u32,
        floor: Node,
    ) -> u64 {
        if table.passages_of(door).iter().any(|passage| passage.link.is_none()) {
            return 0;
        }
        let exits = links.helper_links_of(floor).filter(|link| link.two_way || link.from == floor);
        let by = |link: &HelperLink| {
            self.estimate.of_link(link.cost(self.pace))
                + self.estimate.from(link.columns[usize::from(link.from == floor)].corner())
        };
        exits.map(by).min().unwrap_or(DEAREST)
    }

    #[inline(always)]
    fn by_landmarks(&self, scene: Scene, gate: Option<u32>) -> u64 {
        let bound = |(landmarks, bearings): (&Landmarks, _)| landmarks.bound(bearings, scene.table.number, gate).into();
        scene.landmarks.zip(self.bearings.as_ref()).map_or(0, bound)
    }

    /// The open list has room.
    #[inline(always)]
    fn offer_stop(&mut self, number: u32, before: u32, cost: u64, estimate: impl FnOnce(&Self) -> u64) {
        let is_new = self.labels[number as usize].cost == u64::MAX;
        if !self.offer(number, before, cost) {
            return;
        }
        if is_new {
            self.labels[number as usize].left = estimate(self);
        }
        let total = cost + self.labels[number as usize].left;
        if total <= self.labels[GOAL as usize].cost.min(DEAREST) {
            self.open.push(total << LABEL_BITS | u64::from(number));
        }
    }

    /// Says whether the label is cheaper now.
    #[inline(always)]
    fn offer(&mut self, number: u32, before: u32, cost: u64) -> bool {
        let label = &mut self.labels[number as usize];
        if cost < label.cost {
            label.cost = cost;
            label.before = before;
            return true;
        }
        if cost == label.cost {
            self.settle_tie(number, before);
        }
        false
    }

    #[cold]
    fn settle_tie(&mut self, number: u32, before: u32) {
        let rank = |number: u32| (self.labels[number as usize].corner, self.labels[number as usize].stop);
        if rank(before) < rank(self.labels[number as usize].before) {
            self.labels[number as usize].before = before;
        }
    }

    /// That of the route that it has found, in shorter sides.
    pub fn length(&self) -> f64 {
        self.labels[GOAL as usize].cost as f64 / CELL
    }

    /// The stops of the route from the goal back, each with its district.
    pub fn stops_from_the_goal(&self) -> impl Iterator<Item = (u32, Stop)> {
        let numbers =
            std::iter::successors(Some(GOAL), |&number| (number != START).then(|| self.labels[number as usize].before));
        numbers.map(|number| (self.labels[number as usize].district, self.labels[number as usize].stop))
    }

    pub fn bytes(&self) -> usize {
        let lists = self.labels.bytes() + self.firsts.bytes() + self.visited.bytes() + self.open.bytes();
        lists + self.tree.bytes() + self.catchment.bytes()
    }
}

fn bearings_of(reader: &Reader, landmarks: &Landmarks, goal: Spot) -> Option<Bearings> {
    let ((number, island), mut bearings) = (goal.island(), Bearings::default());
    let table = reader.table(number)?;
    for &gate in table.gates_of(island) {
        landmarks.note_approach(
            &mut bearings,
            number,
            Some(gate),
            table.cost(goal.district, gate, goal.polygon, goal.local()),
        );
    }
    if !table.doors_of(island).is_empty() {
        landmarks.note_approach(&mut bearings, number, None, 0);
    }
    landmarks.finish(&mut bearings);
    Some(bearings)
}
