//! A character's leaps and rides. It claims a lane, waits until that is clear, and only then sets off.

use glam::Vec2;

use super::Character;
use crate::character::{BLOCKED_AFTER, Course, Crossed, Crossing, Moment, Motion, PRECISION, level};
use crate::level::Node;
use crate::links::{Flight, Trajectory};
use crate::swarm::Swarm;
use crate::swarm::agent::{Agent, Flags, Mode};
use crate::swarm::body::lanes::Lane;
use crate::swarm::body::{footing, ride};
use crate::swarm::step::Step;
use crate::{AgentState, FeatureId, FollowerEvents, Footing, SwarmEventKind};

/// A lane that is not clear after so many seconds is given up, and for so many more, as there may be no room beyond.
const PATIENCE: f64 = 1.5;
const REST: f64 = 2.0;

impl Swarm {
    /// Lends a motor to an agent that the library moves, if a vehicle serves the edge ahead. Says whether one does.
    pub(in crate::swarm) fn hands_over_to_a_motor(&mut self, index: usize, edge: FeatureId, step: &Step) -> bool {
        let is_served = step.grid.vehicle_of(edge).is_some();
        if is_served && self.setbacks.allows(self.characters.make_room(1)) {
            let agent = &self.crowd.agents[index];
            self.characters.get_or_add(agent.slot, agent.place(step.grid.rules().cell_size)).is_on_loan = true;
        }
        is_served
    }

    /// `None` if it is to walk.
    pub(super) fn cross(
        &mut self,
        character: &mut Character,
        index: usize,
        step: &Step,
        now: &Moment,
    ) -> Option<Motion> {
        let agent = &self.crowd.agents[index];
        if character.motor.crossing.is_none() && agent.is_afoot() && !agent.is_fixed() {
            if let Some(berth) = self.berth_ahead(index, step) {
                self.step_aboard(character, index, berth, step, now);
            } else if agent.mode == Mode::Boarding {
                let ahead = self.link_ahead(index, step)?;
                if let Some(approach) = self.set_off(character, index, ahead, step, now) {
                    character.intent = approach.velocity;
                    return Some(approach);
                }
            }
        }
        let was_stuck = character.motor.events.contains(FollowerEvents::STUCK);
        match character.motor.cross(now)? {
            Crossed::NotYet(motion) => Some(self.mind_other_riders(character, index, motion, now)),
            Crossed::Over { .. } => {
                self.land(character, index, step, now);
                if !was_stuck && character.motor.events.contains(FollowerEvents::STUCK) {
                    self.events.push(self.crowd.event(index, SwarmEventKind::Stuck, None));
                }
                None
            }
        }
    }

    /// Begins the crossing if it may. Gives a motion while it has a lane, and is not yet under way.
    fn set_off(
        &mut self,
        character: &mut Character,
        index: usize,
        (edge, to): (FeatureId, Node),
        step: &Step,
        now: &Moment,
    ) -> Option<Motion> {
        let agent = &self.crowd.agents[index];
        let (links, cell) = (step.links.of(agent), now.grid.rules().cell_size);
        let leap = links.helper_link(edge, agent.node, to)?.leap.map(|leap| leap.trajectory);
        let ends = [agent.node, to].map(|node| links.point(node) * cell);
        if let Some(trajectory) = leap {
            self.claim(character, index, Lane::of_a_leap(agent, ends, trajectory, links))?;
            let way = level(ends[0] - now.here);
            if way.length() > PRECISION * now.cell && character.motor.stalled <= BLOCKED_AFTER {
                return Some(character.motor.stride(way.clamp_length_max(now.speed * now.seconds), now));
            }
            if now.footing == Footing::Airborne || !self.lanes.is_clear(character.slot, &self.crowd) {
                return Some(Motion::still(AgentState::Queueing));
            }
        }
        if !self.get_on(index, (edge, to), true, step) {
            return None;
        }
        self.lanes.enter(character.slot);
        let seconds = self.rides.of(character.slot).map_or(0.0, |ride| ride.seconds);
        let trajectory = leap.unwrap_or(Trajectory::Flight(Flight::straight(seconds as f32)));
        character.motor.begin(Crossing::new(Course { link: edge, ends, trajectory, passage: None }, now));
        None
    }

    /// `None` unless it has the lane now.
    pub(super) fn claim(&mut self, character: &mut Character, index: usize, lane: Lane) -> Option<()> {
        if let Some(own) = self.lanes.of(character.slot) {
            if own.age <= PATIENCE && own.points[2].distance(lane.points[2]) < lane.radius {
                return Some(());
            }
            character.rests_for = if own.age > PATIENCE { REST } else { 0.0 };
            self.lanes.release(character.slot);
        }
        let agent = &self.crowd.agents[index];
        let moves_on = |other: &&Agent| other.goal == agent.goal && goes_on_by_itself(other);
        let may_claim = character.rests_for == 0.0
            && self.lanes.admits(&lane)
            && !self.crowd.agents.iter().filter(moves_on).any(|other| lane.has_at_its_end(other));
        (may_claim && self.setbacks.allows(self.lanes.add(lane))).then_some(())
    }

    fn land(&mut self, character: &Character, index: usize, step: &Step, now: &Moment) {
        if let Some(ride) = self.rides.take(character.slot) {
            ride::alight(&ride, index, &mut self.crowd, &mut self.events);
        }
        self.lanes.release(character.slot);
        let agent = &mut self.crowd.agents[index];
        if !character.is_on_loan {
            agent.flags -= Flags::SQUEEZING | Flags::OVERLAPS;
        }
        footing::put(agent, now.position, step.grid, step.links.of(agent), 0.0);
        agent.velocity = Vec2::ZERO;
    }
}

/// One that does will leave a landing without being pushed off it.
fn goes_on_by_itself(agent: &Agent) -> bool {
    let is_under_way = matches!(agent.mode, Mode::Going | Mode::Boarding | Mode::Idle) && !agent.is_fixed();
    is_under_way && !agent.is(Flags::SETTLED | Flags::BLOCKED) && (agent.has_destination() || agent.is(Flags::ALERT))
}
