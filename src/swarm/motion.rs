//! One agent's tick: what it wants, what is in the way, and where it ends up.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::agent::{Agent, AgentState, Ride, middle_of};
use super::chase::{self, Intent};
use super::collide::Limits;
use super::detour::Detour;
use super::group::Group;
use super::neighbours::Neighbours;
use super::right_of_way::Claim;
use super::{SwarmOptions, Techniques, walls};
use crate::Seconds;
use crate::dice::dice;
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
        let (wanted, state, seconds_left) = match chase::choose(agent, group, links, self.options.techniques) {
            Intent::Ride(to, seconds) => return board(agent, links, to, seconds),
            // One that has arrived holds its ground. One with nowhere to go gives way to anybody.
            Intent::Stand(state) => (Vec2::ZERO, state, if state == AgentState::Arrived { 0.0 } else { f32::INFINITY }),
            Intent::Go { offset, state, seconds_left } => (offset.clamp_length_max(reach), state, seconds_left),
        };
        limits.reset(reach);
        walls::add_limits(agent, links, limits);
        let claim = self.neighbours.add_limits(index, agent, reach, limits);

        let gives_way = self.options.techniques.contains(Techniques::RIGHT_OF_WAY) && claim.seconds_left < seconds_left;
        let detour = agent.detour.steer(self.seconds).filter(|_| state == AgentState::Moving);
        let attempt = if gives_way { claim.heading * reach } else { detour.map_or(wanted, |heading| heading * reach) };
        let offset = limits.resolve(attempt, agent.radius);
        let moved = if walls::carry(agent, links, offset) { offset } else { Vec2::ZERO };
        let own = if gives_way { claim.passed_on() } else { Claim { heading: attempt, seconds_left } };
        agent.claim = own.if_held_up(attempt, moved);

        let is_blocked = state == AgentState::Moving && moved.dot(wanted) < BLOCKED_BELOW * wanted.length_squared();
        agent.velocity = moved / self.seconds;
        agent.state = if is_blocked { AgentState::Blocked } else { state };
        if !is_blocked {
            agent.seconds_blocked = 0.0;
        } else if detour.is_none() {
            self.wait(agent, wanted, links);
        }
    }

    /// Counts the time that an agent is blocked, and sends it on a detour when that grows long.
    fn wait(&self, agent: &mut Agent, wanted: Vec2, links: &Links) {
        let SwarmOptions { seed, techniques, sidestep_after, uncrowd_after, .. } = *self.options;
        let before = f64::from(agent.seconds_blocked);
        agent.seconds_blocked += self.seconds;
        let is_due =
            |technique, after: Seconds| techniques.contains(technique) && f64::from(agent.seconds_blocked) > after.0;
        let seconds_a_cell = links.rules.cell_size.xz().min_element() as f32 / agent.speed;
        if is_due(Techniques::UNCROWD, uncrowd_after) {
            agent.detour = Detour::uncrowd(wanted, seconds_a_cell, dice(seed, agent.id.0, self.number));
            agent.seconds_blocked = 0.0;
        } else if is_due(Techniques::SIDESTEP, sidestep_after) && before <= sidestep_after.0 {
            agent.detour = Detour::sidestep(wanted, seconds_a_cell, dice(seed, agent.id.0, self.number));
            // With nothing to try next, it waits and sidesteps again.
            if !techniques.contains(Techniques::UNCROWD) {
                agent.seconds_blocked = 0.0;
            }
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
