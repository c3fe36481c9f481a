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

/// While nobody leaps, it lets others go first for no more than so many seconds, as they may be waiting for it in turn.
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
        let trajectory = match Gait::by(Some(link.edge)) {
            Gait::Climb if own.is_none() || !character.is_held_up() => return None,
            // A climb leads to its ladder from anywhere near its start.
            Gait::Climb => links.helper_link(link.edge, link.ends[0], link.ends[1])?.leap?.trajectory,
            gait => Trajectory::Flight(links.flight_between(&step.grid.level, gait, [agent.node, link.ends[1]])?),
        };
        self.lanes.0.retain(|other| other.is_entered || !other.is_blocked_by(agent));
        Some(Takeoff { link, trajectory: Some(trajectory) })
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
            if own.age <= PATIENCE && own.starts_with(&lane) && own.end().distance(lane.end()) < lane.radius {
                return Some(());
            }
            character.rests_for = if own.age > PATIENCE { REST } else { 0.0 };
            self.lanes.release(character.slot);
        }
        if self.lanes.is_busy(&lane) {
            character.deferred_for = 0.0;
        }
        if character.rests_for > 0.0 || !self.lanes.admits(&lane) || self.is_behind_another(index, &lane, step) {
            return None;
        }
        if character.deferred_for < DEFERS_FOR
            && let Some(first) = self.others(index).find(|&other| self.goes_first(other, index, &lane, step))
        {
            let is_queue_moving = self.lane_ahead(first, step).is_some_and(|next| self.lanes.is_busy(&next));
            character.deferred_for = if is_queue_moving { 0.0 } else { character.deferred_for + step.time.0 };
            return None;
        }
        character.deferred_for = 0.0;
        self.setbacks.allows(self.lanes.add(lane)).then_some(())
    }

    /// Whether another agent has got to a lane's start before this one.
    fn is_behind_another(&self, index: usize, lane: &Lane, step: &Step) -> bool {
        let own = &self.crowd.agents[index];
        if own.mode == Mode::Boarding {
            return false;
        }
        let distance = |agent: &Agent| agent.place(lane.cell).distance(lane.start());
        let nearer_than = distance(own).min(lane.radius);
        let is_ahead = |other: &Agent| other.mode == Mode::Boarding || distance(other) < nearer_than;
        let has_that_start = |other| self.lane_ahead(other, step).is_some_and(|next| next.starts_with(lane));
        self.others(index).any(|other| is_ahead(&self.crowd.agents[other]) && has_that_start(other))
    }

    fn others(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        (0..self.crowd.agents.len()).filter(move |&other| other != index)
    }

    /// Whether another agent must get on before this one takes a lane.
    fn goes_first(&self, other: usize, index: usize, lane: &Lane, step: &Step) -> bool {
        let [its, own] = [other, index].map(|index| &self.crowd.agents[index]);
        if !lane.ends_within_a_leap_of(its, step.links.of(its)) {
            return false;
        }
        match self.lane_ahead(other, step) {
            // It is on the landing, or that is under its own leap. One that waits for this one to move cannot go first.
            Some(next) => {
                let is_in_the_way =
                    lane.has_at_its_end(its) || next.passes_the_end_of(lane) && !lane.passes_the_end_of(&next);
                is_in_the_way && !next.is_blocked_by(own)
            }
            None => is_under_way(its) && !its.is(Flags::SETTLED | Flags::BLOCKED) && lane.has_at_its_end(its),
        }
    }

    /// Rather than wait for good for those who cannot get out of the way, it passes over them or brushes past.
    pub(super) fn may_leap(&self, slot: u32) -> bool {
        self.lanes.of(slot).is_some_and(|lane| {
            let is_overdue = lane.age > 0.9 * PATIENCE;
            let is_passed = |agent: &Agent| is_overdue && (lane.lies_above(agent) || lane.only_grazes(agent));
            self.crowd.agents.iter().all(|agent| !lane.is_blocked_by(agent) || is_passed(agent))
        })
    }
}

fn is_under_way(agent: &Agent) -> bool {
    let is_free = matches!(agent.mode, Mode::Going | Mode::Boarding | Mode::Idle) && !agent.is_fixed();
    is_free && (agent.has_destination() || agent.is(Flags::ALERT))
}
