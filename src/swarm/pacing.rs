//! How a step is cut into ticks. Each agent takes as many as its own speed needs, so a fast one slows no other.

use super::agent::{Agent, Flags, Half};
use super::body::contacts::horizon;
use super::body::impulse::Knocks;
use super::body::neighbours::{Census, Neighbours, TIERS, tier_of};
use super::goal::group_links::GroupLinks;
use super::setbacks::Setbacks;
use super::steering::decision::Decision;
use super::steering::tick::{LEVELS, STRIDE};

/// Those with more ticks than the *usual* level are at most one in this many. They alone are gone through in between.
const FAST_SHARE: usize = 8;

/// An agent of level `n` takes 2ⁿ ticks in a step.
#[derive(Clone, Copy)]
pub(super) struct Pacing {
    pub usual: u8,
    pub highest: u8,
}

/// What sets an agent's pace.
pub(super) struct Conditions<'a> {
    pub links: &'a GroupLinks,
    pub knocks: &'a Knocks,
    pub has_fast_ground: bool,
    pub half: Half,
    pub seconds: f32,
}

impl Conditions<'_> {
    /// Whether two agents surely have one level and tier.
    #[inline(always)]
    fn are_alike(&self, first: &Agent, second: &Agent) -> bool {
        let is_plain = !(first.flags | second.flags).contains(Flags::KNOCKED) & !self.has_fast_ground;
        is_plain
            & (first.radius == second.radius)
            & (first.speed == second.speed)
            & (first.is_afoot() == second.is_afoot())
    }

    /// How far an agent could get in the whole step.
    #[inline(always)]
    fn distance(&self, agent: &Agent) -> f32 {
        if !agent.is_afoot() {
            return 0.0;
        }
        let links = self.links.of(agent);
        let speed =
            if links.least_factor < 1.0 { agent.speed / links.time_factor(agent.node).min(1.0) } else { agent.speed };
        let knock = if agent.is(Flags::KNOCKED) { self.knocks.of(agent.slot).length() } else { 0.0 };
        (speed + knock) * self.seconds
    }
}

impl Pacing {
    /// Gives every decision its agent's level, stride and tier, and arranges the neighbours for that.
    pub fn plan(
        agents: &[Agent],
        decisions: &mut [Decision],
        neighbours: &mut Neighbours,
        conditions: &Conditions,
        setbacks: &mut Setbacks,
    ) -> Self {
        let longest = STRIDE * conditions.half.cell();
        let mut counts = [0; LEVELS];
        let mut censuses = [Census::default(); TIERS];
        let mut count_in = |radius: f32, is_fast: bool, stride: f32, decisions: &mut [Decision]| {
            let tier = tier_of(radius, conditions.half, is_fast);
            censuses[usize::from(tier)].add(decisions.len() as u32, radius, horizon(radius, stride));
            decisions.iter_mut().for_each(|decision| decision.tier = tier);
        };
        let mut rest = &mut *decisions;
        for run in agents.chunk_by(|first, second| conditions.are_alike(first, second)) {
            let decisions = rest.split_off_mut(..run.len()).expect("each agent has a decision");
            let mut stride = conditions.distance(&run[0]);
            let mut level = 0;
            // One that would need more ticks falls behind instead of stalling the frame.
            while stride > longest && level + 1 < LEVELS {
                stride /= 2.0;
                level += 1;
            }
            decisions.iter_mut().for_each(|decision| decision.level = level as u8);
            counts[level] += run.len();
            if level == 0 {
                count_in(run[0].radius, false, stride, decisions);
            }
        }
        let highest = counts.iter().rposition(|&count| count > 0).unwrap_or(0) as u8;
        let is_common = |level: &usize| counts[*level..].iter().sum::<usize>() * FAST_SHARE > agents.len();
        let usual = (1..LEVELS).rfind(is_common).unwrap_or(0) as u8;
        if highest > 0 {
            for (agent, decision) in agents.iter().zip(&mut *decisions).filter(|(_, decision)| decision.level > 0) {
                let stride = conditions.distance(agent) / f32::from(1u8 << decision.level);
                count_in(agent.radius, decision.level > usual, stride.min(longest), std::slice::from_mut(decision));
            }
        }
        if setbacks.allows(neighbours.arrange(censuses, decisions.iter_mut().map(|decision| &mut decision.tier))) {
            return Self { usual, highest };
        }
        let tier = neighbours.arrange_as_one(censuses);
        decisions.iter_mut().for_each(|decision| decision.tier = tier);
        Self { usual: highest, highest }
    }

    pub fn ticks(self) -> u32 {
        1 << self.highest
    }

    /// The lowest level of the agents that move in a tick.
    pub fn lowest_in(self, tick: u32) -> u8 {
        self.highest.saturating_sub(tick.trailing_zeros().min(8) as u8)
    }
}
