//! Agents with a destination of their own, which follow a route instead of a field.

use std::collections::VecDeque;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::group::Group;
use super::target::Target;
use crate::FeatureId;
use crate::grid::{Column, Cost, Node};
use crate::swarm::agent::{Agent, Flags, Goal, Half, Mode, Spot};

/// In cells. A destination that rises or falls by less is taken to be on the same floor.
const SAME_LEVEL: f64 = 0.01;

/// A corner of a route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub node: Node,
    pub cost_left: Cost,
    /// The helper edge that leads here, unless the agent walks.
    pub helper_edge: Option<FeatureId>,
}

impl Corner {
    pub fn walked_to(node: Node) -> Self {
        Self { node, cost_left: 0, helper_edge: None }
    }
}

#[derive(Default)]
pub(crate) struct Journey {
    /// The destination as given, in grid space, and the floor that it came down on.
    pub point: DVec3,
    pub target: Option<Target>,
    /// Empty while there is no route.
    pub corners: Vec<Corner>,
    /// Whether a route has been looked for since the destination was set.
    pub is_planned: bool,
    pub is_queued: bool,
    /// The beat before which it looks for no way round what stands on its route.
    pub rests_until: u64,
}

impl Journey {
    /// Follows a destination that has moved within its cell, which needs no new route.
    fn shift(&mut self, agent: &mut Agent, point: DVec3, group: &Group, half: Half) {
        self.point = point;
        let Some(target) = self.target.as_mut().filter(|target| !target.is_displaced) else { return };
        target.spot = Spot::at(point, group.class, half);
        let offset = agent.spot.to(target.spot, half);
        if agent.is(Flags::TRACKS) {
            agent.aim = offset;
        } else if agent.mode == Mode::Arrived && offset.length() > agent.arrival_reach(group.stop_distance_of(agent)) {
            agent.start_over(Mode::Planning);
        }
    }
}

#[derive(Default)]
pub(crate) struct Journeys {
    pub by_slot: FxHashMap<u32, Journey>,
    /// The slots that wait for a route, first come first served. A slot whose journey is not queued is passed over.
    pub queue: VecDeque<u32>,
}

impl Journeys {
    pub fn set(&mut self, agent: &mut Agent, point: DVec3, group: &Group, half: Half) {
        let journey = self.by_slot.entry(agent.slot).or_default();
        if agent.has_journey() && journey.point == point {
            return;
        }
        let is_level = (point.y - journey.point.y).abs() < SAME_LEVEL;
        if journey.is_planned && is_level && Column::under(point) == Column::under(journey.point) {
            journey.shift(agent, point, group, half);
            return;
        }
        // It keeps to its old route until the new one is there, so that a moving destination does not halt it.
        journey.point = point;
        journey.is_planned = false;
        if !agent.has_journey() {
            agent.goal = Goal::Unplanned;
            agent.timers.aim = 0;
        }
        agent.flags -= Flags::CUT_OFF | Flags::SETTLED;
        agent.timers.rested = 0;
        if matches!(agent.mode, Mode::Arrived | Mode::Stranded) {
            journey.corners.clear();
            agent.start_over(Mode::Planning);
        }
        self.enqueue(agent.slot);
    }

    pub fn cancel(&mut self, slot: u32) {
        self.by_slot.remove(&slot);
    }

    pub fn enqueue(&mut self, slot: u32) {
        if let Some(journey) = self.by_slot.get_mut(&slot).filter(|journey| !journey.is_queued) {
            journey.is_queued = true;
            self.queue.push_back(slot);
        }
    }

    pub fn next_in_queue(&mut self) -> Option<(u32, &mut Journey)> {
        loop {
            let slot = self.queue.pop_front()?;
            if self.by_slot.get_mut(&slot).is_some_and(|journey| std::mem::take(&mut journey.is_queued)) {
                return self.by_slot.get_mut(&slot).map(|journey| (slot, journey));
            }
        }
    }

    /// The helper edge that an agent at a corner of its route should take, and the floor at its far end.
    pub fn edge_ahead(&self, agent: &Agent) -> Option<(FeatureId, Node)> {
        let corner = self.by_slot.get(&agent.slot)?.corners.get(usize::from(agent.waypoint) + 1)?;
        Some((corner.helper_edge?, corner.node))
    }
}
