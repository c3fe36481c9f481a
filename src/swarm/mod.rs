//! A horde of discs that chase targets over a grid without entering walls or each other.

mod agent;
mod chase;
mod collide;
mod crowd;
mod detour;
mod follow;
mod group;
mod motion;
mod neighbours;
mod read;
mod right_of_way;
mod step;
mod walls;

use bitflags::bitflags;
use glam::Vec3;

use self::agent::Agent;
pub use self::agent::{AgentId, AgentOptions, AgentState};
use self::crowd::Crowd;
use self::group::Groups;
pub use self::group::{GroupId, GroupOptions};
pub use self::read::AgentView;
use crate::{Grid, Result, Seconds, Speed};

bitflags! {
    /// The ways in which agents find their way. Each has a switch, so that its effect can be shown.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Techniques: u32 {
        /// Where the field gives no lead, head straight for the target and slide along whatever is in the way.
        const DIRECT_CHASE = 1;
        /// When blocked for a while, try a random diagonal that still leans toward the target.
        const SIDESTEP = 2;
        /// Follow a distance field, going straight to the farthest point of it that the body can.
        const FIELD = 4;
        /// When blocked for longer still, back off in a random direction.
        const UNCROWD = 8;
        /// Give way to an agent that is held up and has less far to go.
        const RIGHT_OF_WAY = 16;
    }
}

/// How a swarm behaves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SwarmOptions {
    /// Every random draw follows from this, the agent's id and the step.
    pub seed: u64,
    /// Which techniques are on.
    pub techniques: Techniques,
    /// How long an agent is blocked before it sidesteps.
    pub sidestep_after: Seconds,
    /// How long an agent is blocked before it backs off.
    pub uncrowd_after: Seconds,
    /// How far a field may lag behind a moving target. Its rebuilding is spread over this time.
    pub field_lag: Seconds,
}

impl Default for SwarmOptions {
    fn default() -> Self {
        Self {
            seed: 0,
            techniques: Techniques::all(),
            sidestep_after: Seconds(1.0),
            uncrowd_after: Seconds(2.0),
            field_lag: Seconds(0.5),
        }
    }
}

/// Agents in groups, each group chasing its targets. Pass the same grid to every call.
pub struct Swarm {
    options: SwarmOptions,
    groups: Groups,
    crowd: Crowd,
    /// Counts the parts of steps, as a long step is made in several.
    ticks: u64,
    scratch: step::Scratch,
}

impl Swarm {
    /// A swarm with no groups or agents.
    pub fn new(options: SwarmOptions) -> Self {
        Self {
            options,
            groups: Groups::default(),
            crowd: Crowd::default(),
            ticks: 0,
            scratch: step::Scratch::default(),
        }
    }

    /// Switches techniques on and off, from the next step.
    pub fn set_techniques(&mut self, techniques: Techniques) {
        self.options.techniques = techniques;
    }

    /// Adds a group, with no target yet.
    pub fn add_group(&mut self, grid: &Grid, options: GroupOptions) -> Result<GroupId> {
        self.groups.add(grid, options)
    }

    /// Removes a group and its agents.
    pub fn remove_group(&mut self, group: GroupId) -> Result<()> {
        let slot = self.groups.remove(group)?;
        self.crowd.remove_where(|agent| agent.group == slot);
        Ok(())
    }

    /// Says what a group chases; each agent goes for the nearest. Call it as often as the targets move.
    /// A target in the air counts as on the floor beneath it. With none, the agents stand still.
    pub fn set_targets(&mut self, grid: &Grid, group: GroupId, targets: &[Vec3]) -> Result<()> {
        let slot = self.groups.slot_of(group)?;
        self.groups[slot].set_targets(grid, targets)
    }

    /// Adds an agent at each position and gives their ids. If one cannot be placed, none is added.
    pub fn add_agents(&mut self, grid: &Grid, options: &AgentOptions, positions: &[Vec3]) -> Result<Vec<AgentId>> {
        let slot = self.groups.slot_of(options.group)?;
        let links = &grid.network(self.groups[slot].class)?.links;
        options.check(links)?;
        let place = |index: usize| {
            Agent::new(grid, links, slot, options, positions[index]).map_err(|error| error.at("positions", index))
        };
        self.crowd.add(positions.len(), place)
    }

    /// Removes agents. If one id is unknown, none is removed.
    pub fn remove_agents(&mut self, ids: &[AgentId]) -> Result<()> {
        self.crowd.remove(ids)
    }

    /// Gives each agent a new speed, in world units a second. If one id or speed is bad, none changes.
    pub fn set_speeds(&mut self, ids: &[AgentId], speeds: &[f32]) -> Result<()> {
        for (index, &speed) in speeds.iter().enumerate() {
            Speed::new(speed).map_err(|error| error.at("speeds", index))?;
        }
        self.crowd.update(ids, speeds, |agent, &speed| agent.speed = speed)
    }

    /// Gives each agent a value of the game's own, which comes back in every read-out.
    pub fn set_user_data(&mut self, ids: &[AgentId], values: &[u64]) -> Result<()> {
        self.crowd.update(ids, values, |agent, &value| agent.user_data = value)
    }
}
