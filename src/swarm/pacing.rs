//! How a step is cut into substeps. Each agent takes as many as its own speed needs, so a fast one slows no other.

use super::agent::{Agent, Flags, Half};
use super::body::contacts::contact_range;
use super::body::impulse::Impulses;
use super::body::neighbours::{LAYERS, LayerStats, Neighbours, layer_of};
use super::goal::group_links::GroupLinks;
use super::setbacks::Setbacks;
use super::steering::decision::Decision;
use super::steering::substep::SUBSTEP_LEVELS;

/// At most one agent in this many is above the usual substep level. Those alone move in the substeps in between.
const FAST_SHARE: usize = 8;

/// An agent of substep level `n` takes 2ⁿ substeps in a step.
#[derive(Clone, Copy)]
pub(super) struct Pacing {
    pub usual: u8,
    pub highest: u8,
}

/// What sets an agent's pace.
pub(super) struct Conditions<'a> {
    pub links: &'a GroupLinks,
    pub impulses: &'a Impulses,
    pub has_fast_ground: bool,
    pub half: Half,
    pub seconds: f32,
}

impl Conditions<'_> {
    /// Whether two agents surely have one substep level and layer.
    #[inline(always)]
    fn are_alike(&self, first: &Agent, second: &Agent) -> bool {
        let is_plain = !(first.flags | second.flags).contains(Flags::HAS_IMPULSE) & !self.has_fast_ground;
        is_plain
            & (first.radius == second.radius)
            & (first.speed == second.speed)
            & (first.pitch == second.pitch)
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
        let impulse = if agent.is(Flags::HAS_IMPULSE) { self.impulses.of(agent.slot).length() } else { 0.0 };
        (speed + impulse) * self.seconds
    }
}

impl Pacing {
    /// Gives every decision its agent's substep level, stride and layer, and arranges the neighbours for that.
    pub fn plan(
        agents: &[Agent],
        decisions: &mut [Decision],
        neighbours: &mut Neighbours,
        conditions: &Conditions,
        setbacks: &mut Setbacks,
    ) -> Self {
        let mut counts = [0; SUBSTEP_LEVELS];
        let mut all_stats = [LayerStats::default(); LAYERS];
        let mut count_in = |radius: f32, is_fast: bool, stride: f32, decisions: &mut [Decision]| {
            let layer = layer_of(radius, conditions.half, is_fast);
            all_stats[usize::from(layer)].add(decisions.len() as u32, radius, contact_range(radius, stride));
            decisions.iter_mut().for_each(|decision| decision.layer = layer);
        };
        let mut rest = &mut *decisions;
        for run in agents.chunk_by(|first, second| conditions.are_alike(first, second)) {
            let decisions = rest.split_off_mut(..run.len()).expect("each agent has a decision");
            let mut stride = conditions.distance(&run[0]);
            let mut level = 0;
            // One that would need more substeps falls behind instead of stalling the frame.
            while stride > run[0].longest_stride(conditions.half) && level + 1 < SUBSTEP_LEVELS {
                stride /= 2.0;
                level += 1;
            }
            decisions.iter_mut().for_each(|decision| decision.substep_level = level as u8);
            counts[level] += run.len();
            if level == 0 {
                count_in(run[0].radius, false, stride, decisions);
            }
        }
        let highest = counts.iter().rposition(|&count| count > 0).unwrap_or(0) as u8;
        let is_common = |level: &usize| counts[*level..].iter().sum::<usize>() * FAST_SHARE > agents.len();
        let usual = (1..SUBSTEP_LEVELS).rfind(is_common).unwrap_or(0) as u8;
        if highest > 0 {
            for (agent, decision) in
                agents.iter().zip(&mut *decisions).filter(|(_, decision)| decision.substep_level > 0)
            {
                let stride = conditions.distance(agent) / f32::from(1u8 << decision.substep_level);
                count_in(
                    agent.radius,
                    decision.substep_level > usual,
                    stride.min(agent.longest_stride(conditions.half)),
                    std::slice::from_mut(decision),
                );
            }
        }
        if setbacks.allows(neighbours.arrange(all_stats, decisions.iter_mut().map(|decision| &mut decision.layer))) {
            return Self { usual, highest };
        }
        let layer = neighbours.arrange_as_one(all_stats);
        decisions.iter_mut().for_each(|decision| decision.layer = layer);
        Self { usual: highest, highest }
    }

    pub fn substeps(self) -> u32 {
        1 << self.highest
    }

    /// The lowest substep level of the agents that move in a substep.
    pub fn lowest_in(self, substep: u32) -> u8 {
        self.highest.saturating_sub(substep.trailing_zeros().min(8) as u8)
    }
}
