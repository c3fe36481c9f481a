//! The traffic technique: the first agent through a doorway reserves it for its heading, and those heading against it wait
//! outside, so that the two sides take turns. The manual and the options call a reservation a *traffic stamp*.
//!
//! It is for agents that are one cell wide. Those on finer cells get through sooner by right of way alone.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::decision::{Decision, Seen};
use super::doorway::is_doorway;
use super::substep::Substep;
use crate::level::Node;
use crate::links::{Flow, Links};
use crate::memory::{Shortfall, TryRoom};
use crate::space::{Dir, Dirs};
use crate::swarm::agent::{Agent, Half};
use crate::swarm::body::collide::Limits;
use crate::swarm::clock::timer_ticks;
use crate::swarm::options::{SwarmOptions, Techniques};

/// Headings are against each other when the cosine between them is below this.
const AGAINST: f32 = -0.2;

/// They close in on each other when the product of their parts along an axis is below this.
const CLOSING_IN: f32 = -0.09;

#[derive(Clone, Copy, Debug)]
pub(crate) struct DoorReservation {
    pub heading: Vec2,
    /// The slot of the agent that last used it, which may turn back over it.
    pub user: u32,
    /// The timer ticks at which that was, and at which an opponent began to wait.
    pub used: u64,
    pub opposed: Option<u64>,
}

#[derive(Default)]
pub(crate) struct Traffic {
    pub reservations: FxHashMap<Node, DoorReservation>,
    /// A doorway that there is no room for stays open to all.
    pub shortfall: Shortfall,
}

impl DoorReservation {
    /// Two that close in on a door from either side are against each other too, but only while the first is going through.
    fn is_against(&self, heading: Vec2, now: u64) -> bool {
        let is_in_use = now.saturating_sub(self.used) <= 1;
        self.heading.dot(heading) < AGAINST || is_in_use && (self.heading * heading).min_element() < CLOSING_IN
    }
}

/// An agent's heading into the floor beside it is taken toward that floor's middle, where it must pass.
#[inline]
fn entering(agent: &Agent, dir: Dir, half: Half) -> Vec2 {
    (2.0 * half.0 * dir.vector() - agent.position.inside).normalize_or_zero()
}

impl Traffic {
    /// Walls off the doorways ahead whose reservations are against the agent. Gives the sides beyond which it is about to
    /// enter a doorway, and whether one stops it.
    pub fn add_limits(
        &self,
        substep: &Substep,
        agent: &Agent,
        heading: Vec2,
        links: &Links,
        limits: &mut Limits,
    ) -> (Dirs, bool) {
        let mut sides = Dirs::NONE;
        let mut is_stopped = false;
        let half = substep.half;
        for axis in 0..2 {
            let sign = 1f32.copysign(heading[axis]);
            let gap = half.0[axis] - agent.position.inside[axis] * sign - agent.radius;
            // It is reserved a substep before the agent's rim gets there, in time to stop one that arrives with it.
            if (gap >= 2.0 * limits.reach) | (heading[axis].abs() < 0.25) {
                continue;
            }
            let dir = Dir::along(axis, sign > 0.0);
            let Some(doorway) =
                links.step_toward(agent.node, dir, Flow::Forward).filter(|&node| is_doorway(links, node, agent.pitch))
            else {
                continue;
            };
            sides.add(dir);
            // One that is in a doorway already would block it by waiting.
            if !is_doorway(links, agent.node, agent.pitch)
                && self.reservations.get(&doorway).is_some_and(|reservation| {
                    reservation.user != agent.slot
                        && reservation.is_against(entering(agent, dir, half), substep.timer_tick)
                })
            {
                limits.add_wall(Vec2::AXES[axis] * sign, gap.max(0.0));
                is_stopped = true;
            }
        }
        (sides, is_stopped)
    }

    /// Reserves the doorways that agents are on or about to enter, in the crowd's order.
    pub fn reserve_all<'a>(&mut self, substep: &Substep, decided: impl Iterator<Item = (&'a Agent, &'a Decision)>) {
        let is_at_a_doorway =
            |decision: &Decision| decision.seen.contains(Seen::DOORWAY) || decision.doorways != Dirs::NONE;
        for (agent, decision) in decided.filter(|(_, decision)| is_at_a_doorway(decision)) {
            for dir in decision.doorways {
                if let Some(doorway) = substep.links.of(agent).step_toward(agent.node, dir, Flow::Forward) {
                    self.reserve(doorway, agent, entering(agent, dir, substep.half), substep);
                }
            }
            if decision.seen.contains(Seen::DOORWAY) {
                self.reserve(agent.node, agent, agent.aim.normalize_or_zero(), substep);
            }
        }
    }

    fn reserve(
        &mut self,
        doorway: Node,
        agent: &Agent,
        heading: Vec2,
        &Substep { timer_tick: now, options, .. }: &Substep,
    ) {
        if !self.shortfall.allows(self.reservations.make_room(1)) {
            return;
        }
        let own = DoorReservation { heading, user: agent.slot, used: now, opposed: None };
        let reservation = self.reservations.entry(doorway).or_insert(own);
        if !reservation.is_against(heading, now) {
            // The first heading holds, but a door that has stood empty for a moment is open to either side.
            let heading = if now.saturating_sub(reservation.used) <= 1 { reservation.heading } else { heading };
            *reservation = DoorReservation { heading, opposed: reservation.opposed, ..own };
        } else if reservation.user == agent.slot
            || now.saturating_sub(*reservation.opposed.get_or_insert(now))
                >= timer_ticks(options.stamp_turns_after).into()
        {
            *reservation = own;
        }
    }

    pub fn fade(&mut self, now: u64, options: &SwarmOptions) {
        let lifetime =
            if options.uses(Techniques::TRAFFIC) { timer_ticks(options.stamp_lapses_after).into() } else { 0 };
        self.reservations.retain(|_, reservation| now.saturating_sub(reservation.used) < lifetime);
    }
}
