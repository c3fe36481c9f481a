//! Agents with a destination of their own, which follow a route instead of a field.

use std::collections::VecDeque;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::group::Group;
use super::target::Target;
use crate::grid::{Cost, Links, Node};
use crate::memory::TryGrow;
use crate::nav::if_any;
use crate::swarm::agent::{Agent, Flags, Goal, Mode};
use crate::{FeatureId, Grid, Result, Route};

/// A corner of a route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub node: Node,
    pub cost_left: Cost,
    /// The helper edge that leads here, unless the agent walks.
    pub helper_edge: Option<FeatureId>,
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
}

impl Journey {
    /// Finds the route from where the agent is now.
    pub fn plan(&mut self, agent: &mut Agent, group: &Group, grid: &Grid, links: &Links) -> Result<()> {
        self.target = Target::under(self.point, grid, links, group.options.stop_distance);
        self.corners.clear();
        self.is_planned = agent.mode != Mode::OffGrid;
        if let Some(target) = self.target.filter(|_| self.is_planned) {
            agent.goal = Goal::Destination(target.node);
            let ends = [agent.node, target.node].map(|node| links.cell(node));
            let note = |route: &Route| note_corners(route, grid, links, &mut self.corners);
            if_any(grid.with_corners(group.class, &group.options.mover, ends, note))?.transpose()?;
        }
        agent.waypoint = 0;
        agent.timers.aim = 0;
        Ok(())
    }
}

#[derive(Default)]
pub(crate) struct Journeys {
    pub by_slot: FxHashMap<u32, Journey>,
    /// The slots that wait for a route, first come first served. A slot whose journey is not queued is passed over.
    pub queue: VecDeque<u32>,
}

impl Journeys {
    pub fn set(&mut self, agent: &mut Agent, point: DVec3) {
        let journey = self.by_slot.entry(agent.slot).or_default();
        if agent.has_journey() && journey.point == point {
            return;
        }
        // It keeps to its old route until the new one is there, so that a moving destination does not halt it.
        journey.point = point;
        journey.is_planned = false;
        if !agent.has_journey() {
            agent.goal = Goal::Unplanned;
            agent.timers.aim = 0;
        }
        agent.flags -= Flags::CUT_OFF;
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

fn note_corners(route: &Route, grid: &Grid, links: &Links, corners: &mut Vec<Corner>) -> Result<()> {
    let pace = links.rules.pace(route.mover.speed);
    // An agent counts its corners in 16 bits. At the end of a longer route it asks for the rest.
    for point in route.points().iter().take(u16::MAX.into()) {
        let cost_left = pace.cost(route.seconds()) - pace.cost(point.seconds);
        corners.try_push(Corner {
            node: grid.stand(links, "corner", point.cell)?,
            cost_left,
            helper_edge: point.helper_edge,
        })?;
    }
    Ok(())
}
