//! The links in a search from gate to gate.
//!
//! Doors stay shut while there is hope of a walk that is about straight. They are opened afterwards, and only where a way by
//! them could beat that walk. So links cost little on a trip that has no use for them.

use glam::Vec2;
use smallvec::SmallVec;

use super::labels::{GOAL, Stop, UNREACHED};
use super::{GateSearch, Outcome, Scene};
use crate::Result;
use crate::level::{FeatureId, Node};
use crate::memory::TryGrow;
use crate::search::navmesh::{CELL, Reader, Spot, Table, toll};

/// A walk is about straight up to so many times the least that the trip could cost, and so many districts' sides more.
const ABOUT_STRAIGHT: (f64, f64) = (1.5, 1.0);
/// Gates make a walk seem longer than it is, and a link may cut past them. So beside a walk of so many districts' sides,
const LONG_WALK: f64 = 2.0;
/// links have to save this share of it, or that share of a side.
const WORTH_A_LINK: (f64, f64) = (0.03, 0.25);

/// Something small that lies on a corner of four districts has fewer islands than this, each with no more gates than that.
const FEW_ISLANDS: usize = 5;
const FEW_GATES: usize = 2;

#[derive(Default)]
pub(super) struct Doorways {
    are_open: bool,
    /// The labels that have come past shut doors.
    passers: Vec<u32>,
    dearest_walk: u64,
    /// What the goal's label had to beat when they were opened.
    to_beat: u64,
}

impl Doorways {
    /// For a trip that costs at least so much, in districts of this side.
    pub fn shut(&mut self, least: u64, side: f64) {
        self.are_open = false;
        self.passers.clear();
        self.dearest_walk = (ABOUT_STRAIGHT.0 * least as f64 + ABOUT_STRAIGHT.1 * side * CELL) as u64;
    }

    /// For a goal that nobody can walk to.
    pub fn open(&mut self) {
        self.are_open = true;
        self.to_beat = UNREACHED;
    }

    /// The search goes on as it is up to this cost.
    #[inline]
    pub fn patience(&self) -> u64 {
        if self.passers.is_empty() { u64::MAX } else { self.dearest_walk }
    }

    pub fn bytes(&self) -> usize {
        self.passers.bytes()
    }
}

/// Whether a goal with doors beside it lies on a few islands that no walk from the start leads to, as on a crate.
pub(super) fn is_walled_off(Scene { reader, start, goal, .. }: &Scene) -> bool {
    let mut islands = SmallVec::<[(u32, u32); FEW_ISLANDS]>::new();
    islands.push(goal.island());
    for next in 0..FEW_ISLANDS {
        let Some(&(number, island)) = islands.get(next) else { return !islands.contains(&start.island()) };
        let Some(table) = reader.table(number).filter(|table| table.door_count() > 0) else { return false };
        if table.gates_of(island).len() > FEW_GATES {
            return false;
        }
        for (beyond, twin) in table.gates_of(island).iter().filter_map(|&gate| reader.through(table, gate)) {
            let island = (beyond.number, beyond.gates[twin as usize].island);
            islands.extend((!islands.contains(&island)).then_some(island));
        }
    }
    false
}

impl GateSearch {
    /// For a search that has run out of labels or of patience. Says whether it is to go on.
    pub(super) fn open_doors(&mut self, scene: &Scene) -> Result<bool> {
        let cost = self.labels.cost(GOAL);
        if self.doorways.passers.is_empty() {
            let to_beat = if self.doorways.are_open { self.doorways.to_beat } else { UNREACHED };
            return if cost < to_beat { self.take_the_route().map(|()| false) } else { Ok(false) };
        }
        if cost <= self.doorways.dearest_walk {
            self.take_the_route()?;
            let (walk, side) = (cost as f64, scene.navmesh.side() * CELL);
            let saving = if walk > LONG_WALK * side { (WORTH_A_LINK.0 * walk).min(WORTH_A_LINK.1 * side) } else { 0.0 };
            self.labels.demand_less_than(cost - saving as u64);
        }
        self.doorways.are_open = true;
        self.doorways.to_beat = if self.outcome == Outcome::Route { self.labels.cost(GOAL) } else { UNREACHED };
        self.labels.make_room(self.doorways.passers.len())?;
        self.doorways.passers.sort_unstable();
        self.doorways.passers.dedup();
        self.doorways.passers.drain(..).for_each(|number| self.labels.queue(number));
        Ok(true)
    }

    /// For any stop but a gate. Gives how many ways it has tried.
    #[inline(never)]
    pub(super) fn expand_by_doors(&mut self, scene: &Scene, table: &Table, number: u32, stop: Stop) -> Result<usize> {
        match stop {
            Stop::Start => self.walk_from(scene, number, scene.start),
            Stop::Door(door) => self.go_through_door(scene, table, number, door).map(|()| 8),
            Stop::Landing(door) => {
                let (Some(district), door) = (scene.reader.district(table.number), table.door(door)) else {
                    return Ok(0);
                };
                let at = district.origin + door.at.as_dvec2();
                self.walk_from(scene, number, Spot { district, polygon: door.polygon, at })
            }
            Stop::Gate(_) | Stop::Goal => Ok(0),
        }
    }

    #[inline(never)]
    pub(super) fn walk_to_doors_from_gate(
        &mut self,
        scene: &Scene,
        table: &Table,
        number: u32,
        gate: u32,
    ) -> Result<usize> {
        let Some(district) = scene.reader.district(table.number) else { return Ok(0) };
        let own = &table.gates[gate as usize];
        self.offer_doors(scene, table, number, (own.island, own.at), |_, door| {
            Ok(table.cost(district, gate, table.door(door).polygon, table.door(door).at.as_dvec2()))
        })
    }

    /// The tree may have been grown from that spot already.
    pub(super) fn walk_to_doors(
        &mut self,
        scene: &Scene,
        table: &Table,
        number: u32,
        from: Spot,
        mut has_grown: bool,
    ) -> Result<usize> {
        let (island, at) = (from.island().1, from.local());
        if table.doors_of(island).is_empty() {
            return Ok(0);
        }
        let tried = self.offer_doors(scene, table, number, (island, at.as_vec2()), |search, door| {
            if !std::mem::replace(&mut has_grown, true) {
                search.tree.grow(from.district, from.polygon, at, scene.reader.scale())?;
            }
            Ok(toll(search.tree.length_to(table.door(door).polygon, table.door(door).at.as_dvec2())))
        })?;
        Ok(tried + if has_grown { 2 * from.district.polygons_of(island).len() } else { 0 })
    }

    /// Offers those of an island's doors that could lead to the goal soon enough from a point, if the way there were
    /// straight. `way_to` gives what it really costs.
    #[inline]
    fn offer_doors(
        &mut self,
        scene: &Scene,
        table: &Table,
        before: u32,
        (island, from): (u32, Vec2),
        mut way_to: impl FnMut(&mut Self, u32) -> Result<u32>,
    ) -> Result<usize> {
        if !self.doorways.are_open {
            return self.doorways.passers.try_push(before).map(|()| 0);
        }
        let (doors, first, cost) = (table.doors_of(island), self.labels.enter_doors(table)?, self.labels.cost(before));
        let spare = self.labels.cost(GOAL).saturating_sub(cost) as f32;
        let (cell, by_landmarks) = ((scene.reader.scale() * CELL).as_vec2(), self.by_landmarks(scene, table));
        self.labels.make_room(doors.len())?;
        for &door in doors {
            let number = first + 2 * door;
            let straight = ((table.door(door).at - from) * cell).length();
            if cost + straight as u64 > self.labels.cost(number) {
                continue;
            }
            let left = self.estimate_through(table, door).max(by_landmarks);
            if left < f32::MAX && straight + left <= spare {
                let way = way_to(self, door)?;
                let describe = || (table.number, Stop::Door(door), left);
                self.labels.offer(scene.navmesh, (number, before), cost + u64::from(way), describe);
            }
        }
        Ok(doors.len())
    }

    /// A door is left by one of its links, so one whose links are slow or lead the wrong way is never opened.
    #[inline]
    fn estimate_through(&self, table: &Table, door: u32) -> f32 {
        let (outlook, mut least) = (self.estimate.outlook(table.corner), f32::MAX);
        for passage in table.passages_of(door).iter().filter(|passage| passage.leads_out) {
            let far = (passage.far_column.corner() - table.corner.corner()).as_vec2();
            least = least.min(self.estimate.of_least(passage.least_cost) + outlook.from(far));
        }
        least
    }

    /// From any door of a district.
    fn by_landmarks(&self, scene: &Scene, table: &Table) -> f32 {
        let doors = scene.landmarks.and_then(|landmarks| landmarks.chart(table.number).last());
        doors.map_or(0.0, |doors| self.bearings.bound(doors))
    }

    fn go_through_door(&mut self, scene: &Scene, table: &Table, number: u32, door: u32) -> Result<()> {
        for passage in table.passages_of(door).iter().filter(|passage| passage.leads_out) {
            let link = self.cost_of(scene.reader, [table.door(door).floor, passage.far_floor], passage.link);
            let Some(((far, landing), link)) = scene.reader.door_at(passage.far_floor).zip(link) else { continue };
            let own = self.labels.enter_doors(far)? + 2 * landing + 1;
            let left = self.estimate.outlook(far.corner).from(far.door(landing).at).max(self.by_landmarks(scene, far));
            let (cost, describe) = (self.labels.cost(number) + link, || (far.number, Stop::Landing(landing), left));
            self.labels.make_room(1)?;
            self.labels.offer(scene.navmesh, (own, number), cost, describe);
        }
        Ok(())
    }

    pub fn cost_of(&self, reader: &Reader, [from, to]: [Node; 2], link: Option<FeatureId>) -> Option<u64> {
        reader.links.link_between(from, to, link, self.pace).map(|link| self.estimate.of_link(link.cost))
    }
}
