//! The traffic technique: the first agent through a narrow place stamps its heading there, and those heading against it
//! wait outside, so that doors take turns.
//!
//! Only *gates* are stamped: floors in or at the mouth of a passage one cell wide. Anywhere else two agents can pass
//! each other, and a stamp would halt one in the open.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::decision::{Decision, Seen};
use super::tick::Tick;
use crate::level::Node;
use crate::links::{Flow, Links};
use crate::memory::{Shortfall, TryRoom};
use crate::space::{Dir, Dirs};
use crate::swarm::agent::{Agent, Half};
use crate::swarm::body::collide::Limits;
use crate::swarm::clock::beats;
use crate::swarm::options::{SwarmOptions, Techniques};

/// Headings are against each other when the cosine between them is below this.
const AGAINST: f32 = -0.2;

/// They close in on each other when the product of their parts along an axis is below this.
const CLOSING_IN: f32 = -0.09;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stamp {
    pub heading: Vec2,
    /// The slot of the agent that last used it, which may turn back over it.
    pub user: u32,
    /// The beats at which that was, and at which an opponent began to wait.
    pub used: u64,
    pub opposed: Option<u64>,
}

#[derive(Default)]
pub(crate) struct Traffic {
    pub stamps: FxHashMap<Node, Stamp>,
    /// A gate that there is no room for stays open to all.
    pub shortfall: Shortfall,
}

#[inline(always)]
pub(crate) fn is_gate(links: &Links, node: Node) -> bool {
    links.exits(node).has_narrow_way()
}

/// Whether there is surely no gate at or beside a floor.
pub(crate) fn is_clear_of_gates(links: &Links, node: Node) -> bool {
    let may_be_one = |node| links.way(node).has_extras() | links.way(node).out.has_narrow_way();
    !Dir::STRAIGHT.iter().fold(may_be_one(node), |any, &dir| any | may_be_one(links.beside(node, dir)))
}

impl Stamp {
    /// Two that close in on a door from either side are against each other too, but only while the first is going through.
    fn is_against(&self, heading: Vec2, now: u64) -> bool {
        let is_in_use = now.saturating_sub(self.used) <= 1;
        self.heading.dot(heading) < AGAINST || is_in_use && (self.heading * heading).min_element() < CLOSING_IN
    }
}

/// An agent's heading into the floor beside it is taken toward that floor's middle, where it must pass.
#[inline]
fn entering(agent: &Agent, dir: Dir, half: Half) -> Vec2 {
    (2.0 * half.0 * dir.vector() - agent.spot.inside).normalize_or_zero()
}

impl Traffic {
    /// Walls off the gates ahead whose stamps are against the agent. Gives the sides beyond which it is about to enter a
    /// gate, and whether one stops it.
    pub fn add_limits(
        &self,
        tick: &Tick,
        agent: &Agent,
        heading: Vec2,
        links: &Links,
        limits: &mut Limits,
    ) -> (Dirs, bool) {
        let mut sides = Dirs::NONE;
        let mut is_stopped = false;
        let half = tick.half;
        for axis in 0..2 {
            let sign = 1f32.copysign(heading[axis]);
            let gap = half.0[axis] - agent.spot.inside[axis] * sign - agent.radius;
            // A stamp is made a tick before the agent's rim gets there, in time to stop one that arrives with it.
            if (gap >= 2.0 * limits.reach) | (heading[axis].abs() < 0.25) {
                continue;
            }
            let dir = Dir::along(axis, sign > 0.0);
            let Some(gate) = links.step_toward(agent.node, dir, Flow::Forward).filter(|&node| is_gate(links, node))
            else {
                continue;
            };
            sides.add(dir);
            if self.stamps.get(&gate).is_some_and(|stamp| {
                stamp.user != agent.slot && stamp.is_against(entering(agent, dir, half), tick.beat)
            }) {
                limits.add_wall(Vec2::AXES[axis] * sign, gap.max(0.0));
                is_stopped = true;
            }
        }
        (sides, is_stopped)
    }

    /// Stamps the gates that agents are on or about to enter, in the crowd's order.
    pub fn stamp_all<'a>(&mut self, tick: &Tick, decided: impl Iterator<Item = (&'a Agent, &'a Decision)>) {
        let is_at_a_gate = |decision: &Decision| decision.seen.contains(Seen::GATE) || decision.gates != Dirs::NONE;
        for (agent, decision) in decided.filter(|(_, decision)| is_at_a_gate(decision)) {
            for dir in decision.gates {
                if let Some(gate) = tick.links.of(agent).step_toward(agent.node, dir, Flow::Forward) {
                    self.stamp(gate, agent, entering(agent, dir, tick.half), tick);
                }
            }
            if decision.seen.contains(Seen::GATE) {
                self.stamp(agent.node, agent, agent.aim.normalize_or_zero(), tick);
            }
        }
    }

    fn stamp(&mut self, gate: Node, agent: &Agent, heading: Vec2, &Tick { beat: now, options, .. }: &Tick) {
        if !self.shortfall.allows(self.stamps.make_room(1)) {
            return;
        }
        let own = Stamp { heading, user: agent.slot, used: now, opposed: None };
        let stamp = self.stamps.entry(gate).or_insert(own);
        if !stamp.is_against(heading, now) {
            // The first heading holds, but a door that has stood empty for a moment is open to either side.
            let heading = if now.saturating_sub(stamp.used) <= 1 { stamp.heading } else { heading };
            *stamp = Stamp { heading, opposed: stamp.opposed, ..own };
        } else if stamp.user == agent.slot
            || now.saturating_sub(*stamp.opposed.get_or_insert(now)) >= beats(options.stamp_turns_after).into()
        {
            *stamp = own;
        }
    }

    pub fn fade(&mut self, now: u64, options: &SwarmOptions) {
        let lifetime = if options.uses(Techniques::TRAFFIC) { beats(options.stamp_lapses_after).into() } else { 0 };
        self.stamps.retain(|_, stamp| now.saturating_sub(stamp.used) < lifetime);
    }
}
