//! The traffic technique: the first agent through a narrow place stamps its heading there, and those heading against it
//! wait outside, so that doors take turns.
//!
//! Only *gates* are stamped: floors in or at the mouth of a passage one cell wide. Anywhere else two agents can pass
//! each other, and a stamp would halt one in the open.

use glam::Vec2;
use rustc_hash::FxHashMap;

use super::agent::Agent;
use super::clock::beats;
use super::collide::Limits;
use super::decide::{Move, Seen};
use super::options::SwarmOptions;
use super::spot::Half;
use super::step::Tick;
use crate::grid::{Dir, Dirs, Flow, Links, Node};

/// Headings are against each other when the cosine between them is below this.
const AGAINST: f32 = -0.2;

/// They close in on each other when the product of their parts along an axis is below this.
const CLOSING_IN: f32 = -0.09;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stamp {
    pub heading: Vec2,
    /// The seat of the agent that last used it, which may turn back over it.
    pub user: u32,
    /// The beats at which that was, and at which an opponent began to wait.
    pub used: u64,
    pub opposed: Option<u64>,
}

#[derive(Default)]
pub(super) struct Traffic {
    pub stamps: FxHashMap<Node, Stamp>,
}

/// For each set of exits, whether one of the straight ones has neither of the diagonals beside it.
const IS_GATE: [bool; 256] = {
    use Dir::*;
    let fans = [
        [East, NorthEast, SouthEast],
        [West, NorthWest, SouthWest],
        [South, SouthWest, SouthEast],
        [North, NorthWest, NorthEast],
    ];
    let (mut table, mut case) = ([false; 256], 0);
    while case < 4 * 256 {
        let (exits, [dir, left, right]) = (case / 4, fans[case % 4]);
        table[exits] |= exits & (1 << dir as u8 | 1 << left as u8 | 1 << right as u8) == 1 << dir as u8;
        case += 1;
    }
    table
};

#[inline(always)]
pub(super) fn is_gate(links: &Links, node: Node) -> bool {
    IS_GATE[usize::from(links.exits(node).0)]
}

/// Seldom true, and found without a branch that is hard to predict.
#[inline(always)]
fn may_meet_a_gate(links: &Links, node: Node, heading: Vec2) -> bool {
    let sign = |part: f32| 1 - 2 * i32::from(part.is_sign_negative());
    let leads_to_one = |dx, dz| {
        let way = links.way(links.offset(node, dx, dz));
        way.has_extras() | IS_GATE[usize::from(way.out.0)]
    };
    links.way(node).has_extras() | leads_to_one(sign(heading.x), 0) | leads_to_one(0, sign(heading.y))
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
    (2.0 * half.0 * Vec2::new(dir.dx() as f32, dir.dz() as f32) - agent.spot.inside).normalize_or_zero()
}

impl Traffic {
    /// Walls off the gates ahead whose stamps are against the agent. Gives the sides beyond which it is about to enter a
    /// gate, and whether one stops it.
    #[inline]
    pub fn add_limits(
        &self,
        tick: &Tick,
        agent: &Agent,
        heading: Vec2,
        links: &Links,
        limits: &mut Limits,
    ) -> (Dirs, bool) {
        let (mut sides, mut is_stopped, half) = (Dirs::NONE, false, tick.half);
        if !may_meet_a_gate(links, agent.node, heading) {
            return (sides, is_stopped);
        }
        for (axis, dirs) in [[Dir::West, Dir::East], [Dir::North, Dir::South]].into_iter().enumerate() {
            let sign = 1f32.copysign(heading[axis]);
            let gap = half.0[axis] - agent.spot.inside[axis] * sign - agent.radius;
            // A stamp is made a tick before the agent's rim gets there, in time to stop one that arrives with it.
            if (gap >= 2.0 * limits.reach) | (heading[axis].abs() < 0.25) {
                continue;
            }
            let dir = dirs[usize::from(sign > 0.0)];
            let Some(gate) = links.step_toward(agent.node, dir, Flow::Forward).filter(|&node| is_gate(links, node))
            else {
                continue;
            };
            sides.add(dir);
            if self.stamps.get(&gate).is_some_and(|stamp| {
                stamp.user != agent.seat && stamp.is_against(entering(agent, dir, half), tick.beat)
            }) {
                limits.add_wall(Vec2::AXES[axis] * sign, gap.max(0.0));
                is_stopped = true;
            }
        }
        (sides, is_stopped)
    }

    /// Stamps the gates that agents are on or about to enter, in the crowd's order.
    pub fn stamp_all(&mut self, tick: &Tick, agents: &[Agent], moves: &[Move]) {
        for (agent, next) in
            agents.iter().zip(moves).filter(|(_, next)| next.seen.contains(Seen::GATE) || next.gates != Dirs::NONE)
        {
            for dir in next.gates {
                if let Some(gate) = tick.networks.of(agent).step_toward(agent.node, dir, Flow::Forward) {
                    self.stamp(gate, agent, entering(agent, dir, tick.half), tick);
                }
            }
            if next.seen.contains(Seen::GATE) {
                self.stamp(agent.node, agent, agent.aim.normalize_or_zero(), tick);
            }
        }
    }

    fn stamp(&mut self, gate: Node, agent: &Agent, heading: Vec2, &Tick { beat: now, options, .. }: &Tick) {
        let own = Stamp { heading, user: agent.seat, used: now, opposed: None };
        let stamp = self.stamps.entry(gate).or_insert(own);
        if !stamp.is_against(heading, now) {
            // The first heading holds, but a door that has stood empty for a moment is open to either side.
            let heading = if now.saturating_sub(stamp.used) <= 1 { stamp.heading } else { heading };
            *stamp = Stamp { heading, opposed: stamp.opposed, ..own };
        } else if stamp.user == agent.seat
            || now.saturating_sub(*stamp.opposed.get_or_insert(now)) >= beats(options.stamp_turns_after).into()
        {
            *stamp = own;
        }
    }

    pub fn fade(&mut self, now: u64, options: &SwarmOptions) {
        let lifetime =
            if options.uses(super::Techniques::TRAFFIC) { beats(options.stamp_lapses_after).into() } else { 0 };
        self.stamps.retain(|_, stamp| now.saturating_sub(stamp.used) < lifetime);
    }
}
