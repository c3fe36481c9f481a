//! Whose turn it is at a leap. Bodies are solid, so no two may come to wait for each other.

use super::Character;
use crate::swarm::Swarm;
use crate::swarm::agent::{Agent, Flags, Mode};
use crate::swarm::body::lanes::Lane;
use crate::swarm::step::Step;

/// A lane that is not clear after so many seconds is given up, and for so many more, as there may be no room beyond.
const PATIENCE: f64 = 1.5;
const REST: f64 = 2.0;

/// Within so many of its radii of a leap's start, an agent is about to leap.
const NEAR: f32 = 4.0;

impl Swarm {
    /// That of the leap that an agent is about to make.
    pub(super) fn lane_ahead(&self, index: usize, step: &Step) -> Option<Lane> {
        let agent = Some(&self.crowd.agents[index]).filter(|agent| is_under_way(agent))?;
        let (links, ahead) = (step.links.of(agent), self.link_within(index, NEAR, step)?);
        let leap = links.helper_link(ahead.edge, ahead.ends[0], ahead.ends[1])?.leap?;
        let ends = ahead.ends.map(|node| links.point(node) * links.rules.cell_size);
        Some(Lane::of_a_leap(agent, ends, leap.trajectory, links))
    }

    /// `None` unless it has the lane now.
    pub(super) fn claim(&mut self, character: &mut Character, index: usize, lane: Lane, step: &Step) -> Option<()> {
        if let Some(own) = self.lanes.of(character.slot) {
            if own.age <= PATIENCE && own.points[2].distance(lane.points[2]) < lane.radius {
                return Some(());
            }
            character.rests_for = if own.age > PATIENCE { REST } else { 0.0 };
            self.lanes.release(character.slot);
        }
        let may_claim = character.rests_for == 0.0
            && self.lanes.admits(&lane)
            && !(0..self.crowd.agents.len()).any(|other| self.goes_first(other, index, &lane, step));
        (may_claim && self.setbacks.allows(self.lanes.add(lane))).then_some(())
    }

    /// Whether another agent must get on before this one takes a lane.
    fn goes_first(&self, other: usize, index: usize, lane: &Lane, step: &Step) -> bool {
        let [its, own] = [other, index].map(|index| &self.crowd.agents[index]);
        if other == index || its.goal != own.goal || !lane.ends_within_a_leap_of(its, step.links.of(its)) {
            return false;
        }
        match self.lane_ahead(other, step) {
            // It is on the landing, or that is under its own leap. One that waits for this very spot cannot go first.
            Some(next) => {
                let is_in_the_way =
                    lane.has_at_its_end(its) || next.passes_the_end_of(lane) && !lane.passes_the_end_of(&next);
                is_in_the_way && !next.has_at_its_end(own)
            }
            None => is_under_way(its) && !its.is(Flags::SETTLED | Flags::BLOCKED) && lane.has_at_its_end(its),
        }
    }

    /// Rather than wait for good, it leaps over those below who cannot get out of the way.
    pub(super) fn may_leap(&self, slot: u32) -> bool {
        self.lanes.of(slot).is_some_and(|lane| {
            let is_passed = |agent: &Agent| lane.age > 0.9 * PATIENCE && lane.lies_above(agent);
            self.crowd.agents.iter().all(|agent| !lane.is_blocked_by(agent) || is_passed(agent))
        })
    }
}

fn is_under_way(agent: &Agent) -> bool {
    let is_free = matches!(agent.mode, Mode::Going | Mode::Boarding | Mode::Idle) && !agent.is_fixed();
    is_free && (agent.has_destination() || agent.is(Flags::ALERT))
}
