//! Reading a swarm out.

use glam::{DVec3, Vec3};

use super::agent::{Agent, AgentId, AgentState};
use super::{GroupId, Swarm};
use crate::checksum::Checksum;
use crate::{Grid, Result};

/// An agent as the game sees it, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AgentView {
    /// Its id.
    pub id: AgentId,
    /// Its group.
    pub group: GroupId,
    /// The game's own value.
    pub user_data: u64,
    /// Its middle, at the height of its floor.
    pub position: Vec3,
    /// World units a second, over the last tick.
    pub velocity: Vec3,
    /// What it is doing, or why it is not moving.
    pub state: AgentState,
}

impl Swarm {
    /// How many agents there are.
    pub fn agent_count(&self) -> usize {
        self.crowd.agents.len()
    }

    /// Every agent. The order holds until one is removed, when the last takes its place.
    pub fn agents(&self, grid: &Grid) -> impl ExactSizeIterator<Item = AgentView> {
        self.crowd.agents.iter().map(|agent| self.view(grid, agent))
    }

    /// One agent.
    pub fn agent(&self, grid: &Grid, id: AgentId) -> Result<AgentView> {
        Ok(self.view(grid, &self.crowd.agents[self.crowd.index_of(id)?]))
    }

    fn view(&self, grid: &Grid, agent: &Agent) -> AgentView {
        let mut point = DVec3::new(agent.position.x, agent.height.into(), agent.position.y);
        let mut velocity = Vec3::new(agent.velocity.x, 0.0, agent.velocity.y);
        if let Some(ride) = agent.ride {
            point += (ride.back * (ride.seconds_left / ride.seconds)).as_dvec3();
            velocity = -ride.back / ride.seconds;
        }
        let (frame, cell) = (&grid.level.frame, grid.level.rules.cell_size.with_y(1.0));
        AgentView {
            id: agent.id,
            group: self.groups[agent.group].id,
            user_data: agent.user_data,
            position: frame.to_world(point / cell),
            velocity: frame.vector_to_world(velocity.as_dvec3() / cell),
            state: agent.state,
        }
    }

    /// A hash of its agents, groups and targets. Two games that differ here have gone out of step.
    pub fn checksum(&self) -> u64 {
        let options = &self.options;
        let start = Checksum::default()
            .word(options.seed)
            .word(options.techniques.bits())
            .word(self.ticks)
            .word(self.groups.last_id);
        let groups = self
            .groups
            .slots
            .iter()
            .flatten()
            .fold(start, |sum, group| sum.word(group.id.0).floats(group.wishes.iter().flat_map(DVec3::to_array)));
        let agents = self.crowd.agents.iter().fold(groups, |sum, agent| {
            let clocks =
                [agent.seconds_blocked, agent.detour.seconds_left, agent.ride.map_or(0.0, |ride| ride.seconds_left)];
            sum.word(agent.id.0)
                .word(agent.user_data)
                .ints([agent.group.into(), agent.state as i32])
                .floats(agent.position.to_array())
                .floats([agent.height, agent.velocity.x, agent.velocity.y, agent.radius, agent.speed])
                .floats(clocks)
                .floats([agent.claim.heading.x, agent.claim.heading.y, agent.claim.seconds_left])
        });
        agents.finish()
    }
}
