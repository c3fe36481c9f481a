//! A* from gate to gate and door to door.
//!
//! It is exact on the graph that the tables make, and settles ties by where things lie. So its answer does not depend on
//! how sharp its estimate is, and landmarks only make it quicker.

mod doors;
mod labels;

use std::ops::Range;

use self::doors::Doorways;
pub(super) use self::labels::Stop;
use self::labels::{GOAL, Labels, START, UNREACHED};
use super::Trip;
use super::catchment::{self, Catchment};
use super::estimate::Estimate;
use crate::level::Pace;
use crate::links::Flow;
use crate::memory::TryGrow;
use crate::search::navmesh::{Bearings, CELL, Landmarks, Navmesh, Reader, Spot, Table, Tree, toll};
use crate::{Budget, Progress, Result};

/// Work units for taking a label off the open list, and for each way on from it.
const POP: usize = 4;
const WAY: usize = 1;
/// The catchment grows by an island for each so many labels: for a first few islands, which settles a shut yard, and again
/// once the search has taken so many labels for each district that it was expected to cross.
const LABELS_AN_ISLAND: u32 = 2;
const FIRST_LOOK: Range<u32> = 40..52;
const PATIENCE: f64 = 10.0;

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
    bearings: Bearings,
    pub uses_landmarks: bool,
    pace: Pace,
    labels: Labels,
    doorways: Doorways,
    pops: u32,
    patience: u32,
    /// From the start, if the goal is on its island, or else from wherever a door was last walked to.
    pub tree: Tree,
    pub catchment: Catchment,
    pub outcome: Outcome,
    /// The stops of the best route so far from the goal back, each with its district, and its cost.
    pub stops: Vec<(u32, Stop)>,
    cost: u64,
}

/// What one slice of a search reads.
#[derive(Clone, Copy)]
struct Scene<'r> {
    reader: &'r Reader<'r>,
    navmesh: &'r Navmesh,
    landmarks: Option<&'r Landmarks>,
    start: Spot<'r>,
    goal: Spot<'r>,
}

impl GateSearch {
    /// The estimate has taken aim.
    pub fn start(&mut self, reader: &Reader, trip: &Trip, ends: [Spot; 2], may_use_landmarks: bool) -> Result<()> {
        self.pace = trip.pace;
        self.pops = 0;
        self.outcome = Outcome::NoRoute;
        self.catchment.clear();
        self.stops.clear();
        self.labels.start(reader.navmesh.district_count(), ends.map(|end| end.district.number))?;
        self.doorways.shut(self.estimate.from(ends[0].at), reader.navmesh.side());
        self.uses_landmarks = may_use_landmarks && reader.navmesh.landmarks().is_some();
        let scene = &self.scene(reader, ends);
        if let Some(table) = reader.table(scene.goal.district.number) {
            self.labels.enter(table, scene.landmarks)?;
            if let Some(landmarks) = scene.landmarks {
                self.bearings = landmarks.bearings_of(table, scene.goal);
            }
        }
        if doors::is_walled_off(scene) {
            self.doorways.open();
        }
        self.walk_from(scene, START, scene.start)?;
        let expected = self.labels.least_total().unwrap_or(0) as f64 / (CELL * reader.navmesh.side());
        self.patience = FIRST_LOOK.start + (PATIENCE * expected).min(500.0) as u32;
        Ok(())
    }

    fn scene<'r>(&self, reader: &'r Reader, [start, goal]: [Spot<'r>; 2]) -> Scene<'r> {
        let landmarks = reader.navmesh.landmarks().filter(|_| self.uses_landmarks);
        Scene { reader, navmesh: &reader.navmesh, landmarks, start, goal }
    }

    /// The districts whose tables it has read.
    pub fn visited(&self) -> impl Iterator<Item = u32> {
        self.labels.visited().chain(self.catchment.islands().iter().map(|island| island.0))
    }

    pub fn advance(&mut self, reader: &Reader, ends: [Spot; 2], budget: &mut Budget) -> Result<Progress> {
        let scene = &self.scene(reader, ends);
        let slices_leaps = reader.links.leaps() && budget.is_limited();
        loop {
            while self.labels.least_total().is_some_and(|total| total <= self.doorways.patience()) {
                if budget.is_spent() || slices_leaps && !self.find_leaps_ahead(scene, budget)?.is_done() {
                    return Ok(Progress::Working);
                }
                let Some(number) = self.labels.pop() else { continue };
                budget.spend(POP + WAY * self.expand(scene, number)?);
                self.pops += 1;
                if self.pops >= FIRST_LOOK.start && self.is_cut_off(scene)? {
                    self.outcome = Outcome::CutOff;
                    return reader.settle_up(budget).map(|()| Progress::Done);
                }
                reader.settle_up(budget)?;
            }
            if !self.open_doors(scene)? {
                return Ok(Progress::Done);
            }
        }
    }

    /// Those of the districts that the next label leads into, and that the catchment then grows into.
    #[inline(never)]
    fn find_leaps_ahead(&self, scene @ Scene { reader, goal, .. }: &Scene, budget: &mut Budget) -> Result<Progress> {
        let island = self.catchment.next().unwrap_or(goal.island());
        if self.is_catchment_due(self.pops + 1, scene)
            && !reader.find_leaps_of(catchment::districts_beside(reader, island), budget)?.is_done()
        {
            return Ok(Progress::Working);
        }
        let (district, stop) = self.labels.place(self.labels.next());
        let Some(table) = reader.table(district) else { return Ok(Progress::Done) };
        match stop {
            Stop::Gate(gate) => reader.find_leaps_of([table.gates[gate as usize].beyond], budget),
            Stop::Door(door) => {
                let ways_out = table.passages_of(door).iter().filter(|passage| passage.leads_out);
                reader.find_leaps_of(ways_out.map(|passage| reader.navmesh.district_of(passage.far_floor)), budget)
            }
            Stop::Start | Stop::Goal | Stop::Landing(_) => Ok(Progress::Done),
        }
    }

    /// Keeps the route that leads to the goal's label.
    fn take_the_route(&mut self) -> Result<()> {
        self.outcome = Outcome::Route;
        self.cost = self.labels.cost(GOAL);
        self.stops.clear();
        self.labels.back_from_the_goal().try_for_each(|stop| self.stops.try_push(stop))
    }

    #[inline]
    fn is_catchment_due(&self, pops: u32, scene: &Scene) -> bool {
        (FIRST_LOOK.contains(&pops) || pops >= self.patience)
            && pops.is_multiple_of(LABELS_AN_ISLAND)
            && self.labels.cost(GOAL) == UNREACHED
            && !self.catchment.contains(scene.start.island())
    }

    fn is_cut_off(&mut self, scene @ Scene { reader, start, goal, .. }: &Scene) -> Result<bool> {
        if !self.is_catchment_due(self.pops, scene) {
            return Ok(false);
        }
        self.catchment.add(goal.island())?;
        self.catchment.grow(reader, Flow::Backward)?;
        Ok(self.catchment.is_whole() && !self.catchment.contains(start.island()))
    }

    /// Gives how many ways it has tried.
    #[inline(always)]
    fn expand(&mut self, scene: &Scene, number: u32) -> Result<usize> {
        let (district, stop) = self.labels.place(number);
        let Some(table) = scene.reader.table(district) else { return Ok(0) };
        let Stop::Gate(gate) = stop else { return self.expand_by_doors(scene, table, number, stop) };
        let Some((table, gate)) = scene.reader.through(table, gate) else { return Ok(0) };
        let (cost, own, ways) = (self.labels.cost(number), &table.gates[gate as usize], table.ways_from(gate));
        if scene.goal.district.number == table.number && scene.goal.island().1 == own.island {
            let way = table.cost_over_hills(scene.reader, gate, scene.goal);
            self.labels.offer_the_goal(scene.navmesh, number, cost + u64::from(way));
        }
        self.offer_gates(scene, table, number, ways.iter().copied())?;
        let doors = if own.has_doors { self.walk_to_doors_from_gate(scene, table, number, gate)? } else { 0 };
        Ok(ways.len() + doors)
    }

    /// From the start or a landing.
    #[inline(never)]
    fn walk_from(&mut self, scene @ Scene { reader, goal, .. }: &Scene, number: u32, from: Spot) -> Result<usize> {
        let Spot { district, polygon, .. } = from;
        let Some(table) = reader.table(district.number) else { return Ok(0) };
        let (gates, at) = (table.gates_of(from.island().1), from.local());
        let is_by_the_goal = goal.island() == from.island();
        if is_by_the_goal {
            self.tree.grow(district, polygon, at, reader.scale())?;
            let way = toll(self.tree.length_to(goal.polygon, goal.local()) + reader.climb(from, goal.local()));
            self.labels.offer_the_goal(scene.navmesh, number, self.labels.cost(number) + u64::from(way));
        }
        let ways = gates.iter().map(|&gate| (gate, table.cost_over_hills(reader, gate, from)));
        self.offer_gates(scene, table, number, ways)?;
        Ok(gates.len() + self.walk_to_doors(scene, table, number, from, is_by_the_goal)?)
    }

    /// Offers some gates of a district, each at a cost beyond that of the label `before`.
    #[inline(always)]
    fn offer_gates(
        &mut self,
        &Scene { navmesh, landmarks, .. }: &Scene,
        table: &Table,
        before: u32,
        ways: impl ExactSizeIterator<Item = (u32, u32)>,
    ) -> Result<()> {
        let Self { labels, estimate, bearings, .. } = self;
        let (first, cost) = (labels.enter(table, landmarks)?, labels.cost(before));
        let (outlook, chart) = (estimate.outlook(table.corner), landmarks.map(|all| all.chart(table.number)));
        labels.make_room(ways.len())?;
        for (gate, way) in ways {
            labels.offer(
                navmesh,
                (first + gate, before),
                cost + u64::from(way),
                #[inline(always)]
                || {
                    let own = &table.gates[gate as usize];
                    navmesh.prefetch(own.beyond);
                    let by_landmarks = chart.map_or(0.0, |chart| bearings.bound(&chart[gate as usize]));
                    (table.number, Stop::Gate(gate), outlook.from(own.at).max(by_landmarks))
                },
            );
        }
        Ok(())
    }

    /// That of the route that it has found, in shorter sides.
    pub fn length(&self) -> f64 {
        self.cost as f64 / CELL
    }

    pub fn bytes(&self) -> usize {
        let own = self.labels.bytes() + self.doorways.bytes() + self.stops.bytes();
        own + self.tree.bytes() + self.catchment.bytes()
    }
}
