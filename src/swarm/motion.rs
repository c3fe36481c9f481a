//! One agent's tick: what it wants, what is in the way, and where it ends up.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::agent::{Agent, AgentState, Ride, middle_of};
use super::chase::{self, Intent};
use super::collide::Limits;
use super::group::Group;
use super::neighbours::Neighbours;
use super::sidestep::{Sidestep, dice};
use super::{SwarmOptions, Techniques, walls};
use crate::grid::{Links, Node};

/// An agent that makes less than this share of the headway it wants is blocked.
const BLOCKED_BELOW: f32 = 0.25;

/// What is the same for every agent in one part of a step.
pub(super) struct Tick<'a> {
    pub options: &'a SwarmOptions,
    pub neighbours: &'a Neighbours,
    pub number: u64,
    pub seconds: f32,
    /// No agent moves farther than this.
    pub stride: f32,
}

impl Tick<'_> {
    pub fn advance(&self, index: usize, agent: &mut Agent, group: &mut Group, links: &Links, limits: &mut Limits) {
        if let Some(ride) = &mut agent.ride {
            ride.seconds_left -= self.seconds;
            agent.ride = agent.ride.filter(|ride| ride.seconds_left > 0.0);
            return;
        }
        let reach = (agent.speed * self.seconds / links.factor(agent.node)).min(self.stride);
        let (wanted, state) = match chase::choose(agent, group, links, self.options.techniques) {
            Intent::Ride(to, seconds) => return board(agent, links, to, seconds),
            Intent::Stand(state) => (Vec2::ZERO, state),
            Intent::Go(offset, state) => (offset.clamp_length_max(reach), state),
        };
        let sidestep = agent.sidestep.steer(self.seconds).filter(|_| state == AgentState::Moving);
        let wanted = sidestep.map_or(wanted, |heading| heading * reach);

        limits.reset(reach);
        walls::add_limits(agent, links, limits);
        self.neighbours.add_limits(index, agent, reach, limits);
        let moved =
            Some(limits.resolve(wanted)).filter(|&offset| walls::carry(agent, links, offset)).unwrap_or(Vec2::ZERO);

        let is_blocked = state == AgentState::Moving && moved.dot(wanted) < BLOCKED_BELOW * wanted.length_squared();
        agent.velocity = moved / self.seconds;
        agent.state = if is_blocked { AgentState::Blocked } else { state };
        agent.seconds_blocked =
            if is_blocked && sidestep.is_none() { agent.seconds_blocked + self.seconds } else { 0.0 };
        if self.options.techniques.contains(Techniques::SIDESTEP)
            && f64::from(agent.seconds_blocked) > self.options.sidestep_after.0
        {
            let cell = links.rules.cell_size.xz().min_element() as f32;
            agent.sidestep = Sidestep::begin(wanted, agent.speed, cell, dice(self.options.seed, agent, self.number));
        }
    }
}

fn board(agent: &mut Agent, links: &Links, to: Node, seconds: f32) {
    let (from, height) = (agent.position, agent.height);
    agent.position += middle_of(links, to) - middle_of(links, agent.node);
    agent.put_on(links, to);
    let back = (from - agent.position).as_vec2();
    agent.ride = Some(Ride { back: Vec3::new(back.x, height - agent.height, back.y), seconds, seconds_left: seconds });
    (agent.state, agent.velocity, agent.seconds_blocked) = (AgentState::Riding, Vec2::ZERO, 0.0);
}
