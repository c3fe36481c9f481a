//! Whose turn it is at a leap. Bodies are solid, so no two may come to wait for each other.

use super::Character;
use super::crossing::Takeoff;
use crate::Gait;
use crate::links::Trajectory;
use crate::swarm::Swarm;
use crate::swarm::agent::{Agent, Flags, Mode};
use crate::swarm::body::lanes::Lane;
use crate::swarm::step::Step;

/// A lane that is not clear after so many seconds is given up, and for so many more, as there may be no room beyond.
const PATIENCE: f64 = 1.5;
const REST: f64 = 2.0;

/// It lets others go first for no more than so many seconds, as they may be waiting for it in turn.
const DEFERS_FOR: f64 = 4.0;

/// Within so many of its radii of a leap's start, an agent is about to leap.
const NEAR: f32 = 4.0;

/// In radii.
const LONGEST_LANE: f32 = 12.0;

impl Swarm {
    /// That of the leap that an agent is about to make.
    pub(super) fn lane_ahead(&self, index: usize, step: &Step) -> Option<Lane> {
        let agent = Some(&self.crowd.agents[index]).filter(|agent| is_under_way(agent))?;
        let ahead = self.link_within(index, NEAR, step)?;
        Lane::over(agent, ahead.edge, ahead.ends, step.links.of(agent))
    }

    /// One that is held up in the very lane that it queues for blocks those before it. So it leaps from where it is, if it can.
    pub(super) fn takeoff_out_of_turn(&mut self, character: &Character, index: usize, step: &Step) -> Option<Takeoff> {
        let agent = &self.crowd.agents[index];
        let (links, own) = (step.links.of(agent), self.lanes.of(character.slot));
        let is_held_up = agent.is(Flags::BLOCKED | Flags::SETTLED | Flags::FOREIGN);
        if !links.leaps() || !is_held_up && own.is_none() || character.rests_for > 0.0 {
            return None;
        }
        let link = self.link_within(index, LONGEST_LANE, step).filter(|_| is_under_way(agent))?;
        let ends = [agent.node, link.ends[1]].map(|node| links.point(node) * links.rules.cell_size);
        let lane = Lane { is_entered: false, ..Lane::of_a_gangway(agent, ends, links) };
        let is_in_the_way =
            || is_held_up && Lane::over(agent, link.edge, link.ends, links).is_some_and(|it| it.holds(agent));
        let is_clear = || !self.crowd.agents.iter().any(|other| lane.is_blocked_by(other));
        let may_leap = own.is_some_and(|own| own.starts_with(&lane)) || is_in_the_way() && is_clear();
        if !may_leap {
            return None;
        }
        let flight = links.flight_between(&step.grid.level, Gait::by(Some(link.edge)), [agent.node, link.ends[1]])?;
        self.lanes.0.retain(|other| other.is_entered || !other.is_blocked_by(agent));
        Some(Takeoff { link, trajectory: Some(Trajectory::Flight(flight)) })
    }

    /// Those who come from two sides would keep each other off the start.
    pub(super) fn claim_early(&mut self, character: &mut Character, index: usize, step: &Step) {
        match self.lane_ahead(index, step) {
            Some(lane) => _ = self.claim(character, index, lane, step),
            None => self.lanes.release(character.slot),
        }
    }

    /// `None` unless it has the lane now.
    pub(super) fn claim(&mut self, character: &mut Character, index: usize, lane: Lane, step: &Step) -> Option<()> {
        if let Some(own) = self.lanes.of(character.slot) {
            if own.age <= PATIENCE && own.starts_with(&lane) && own.points[2].distance(lane.points[2]) < lane.radius {
                return Some(());
            }
            character.rests_for = if own.age > PATIENCE { REST } else { 0.0 };
            self.lanes.release(character.slot);
        }
        let others = || (0..self.crowd.agents.len()).filter(|&other| other != index);
        if character.rests_for > 0.0
            || !self.lanes.admits(&lane)
            || others().any(|other| self.waits_at_its_start(other, index, &lane, step))
        {
            return None;
        }
        if character.deferred_for < DEFERS_FOR && others().any(|other| self.goes_first(other, index, &lane, step)) {
            character.deferred_for += step.time.0;
            return None;
        }
        character.deferred_for = 0.0;
        self.setbacks.allows(self.lanes.add(lane)).then_some(())
    }

    /// Whether another agent has got to a lane's start before this one.
    fn waits_at_its_start(&self, other: usize, index: usize, lane: &Lane, step: &Step) -> bool {
        let is_boarding = |index: usize| self.crowd.agents[index].mode == Mode::Boarding;
        let is_at_the_start = || self.lane_ahead(other, step).is_some_and(|next| next.starts_with(lane));
        !is_boarding(index) && is_boarding(other) && is_at_the_start()
    }

    /// Whether another agent must get on before this one takes a lane.
    fn goes_first(&self, other: usize, index: usize, lane: &Lane, step: &Step) -> bool {
        let [its, own] = [other, index].map(|index| &self.crowd.agents[index]);
        if !lane.ends_within_a_leap_of(its, step.links.of(its)) {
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

    /// Rather than wait for good, it passes over or under those on other floors who cannot get out of the way.
    pub(super) fn may_leap(&self, slot: u32) -> bool {
        self.lanes.of(slot).is_some_and(|lane| {
            let is_on_another_floor = |agent: &Agent| lane.lies_above(agent) || lane.descends_below(agent);
            let is_passed = |agent: &Agent| lane.age > 0.9 * PATIENCE && is_on_another_floor(agent);
            self.crowd.agents.iter().all(|agent| !lane.is_blocked_by(agent) || is_passed(agent))
        })
    }
}

fn is_under_way(agent: &Agent) -> bool {
    let is_free = matches!(agent.mode, Mode::Going | Mode::Boarding | Mode::Idle) && !agent.is_fixed();
    is_free && (agent.has_destination() || agent.is(Flags::ALERT))
}
