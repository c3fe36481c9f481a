//! Agents that the library moves, on extra floors. When such a floor moves, it takes them along.

use glam::Vec3Swizzles;

use super::footing;
use crate::level::{Level, PlatformPose};
use crate::links::Links;
use crate::memory::TryGrow;
use crate::space::{Column, height_of};
use crate::swarm::agent::{Agent, Flags, Half, PlanePosition};
use crate::{FeatureId, Grid, Result};

#[derive(Clone, Copy)]
pub(crate) struct Passenger {
    pub slot: u32,
    pub floor: FeatureId,
    /// That of the floor when the agent was last seen on it.
    pub pose: PlatformPose,
}

#[derive(Default)]
pub(crate) struct Passengers(pub Vec<Passenger>);

impl Passengers {
    /// Adds those of these agents that stand on an extra floor.
    pub fn note(&mut self, agents: &[Agent], level: &Level) -> Result<()> {
        if !level.has_extra_floors() {
            return Ok(());
        }
        let passenger = |agent: &Agent| {
            let floor = level.extra_floor_at(agent.node)?;
            Some(Passenger { slot: agent.slot, floor, pose: level.platform(floor)?.pose })
        };
        let mut passengers = agents.iter().filter(|it| it.is_afoot() && !it.is(Flags::DRIVEN)).filter_map(passenger);
        passengers.try_for_each(|passenger| self.0.try_push(passenger))
    }

    pub fn remove(&mut self, slot: u32) {
        self.0.retain(|passenger| passenger.slot != slot);
    }
}

impl Passenger {
    /// Says whether its floor had moved.
    pub fn carry(&mut self, agent: &mut Agent, grid: &Grid, links: &Links) -> bool {
        let Some(pose) = grid.level.platform(self.floor).map(|it| it.pose).filter(|&pose| pose != self.pose) else {
            return false;
        };
        let (cell, half) = (links.rules.cell_size, Half::of(links.rules.cell_size));
        let before = std::mem::replace(&mut self.pose, pose);
        let anchor = links.class.anchor(before.carry(agent.place(cell), &pose).with_y(pose.middle.y) / cell);
        let is_its_own = |&node: &_| grid.level.extra_floor_at(node) == Some(self.floor);
        agent.position = PlanePosition::at(anchor, links.class, half);
        agent.height = height_of(anchor.y);
        match grid.nodes_in(links, Column::holding(anchor.xz())).find(is_its_own) {
            Some(node) => {
                agent.timers.aim = if node == agent.node { agent.timers.aim } else { 0 };
                agent.put_on(links, node, half);
            }
            None => footing::find(agent, grid, links, half),
        }
        true
    }
}
