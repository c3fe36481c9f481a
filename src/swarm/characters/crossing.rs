//! A character's leaps and rides. It claims a lane, waits until that is clear, and only then sets off.

use glam::{DVec3, Vec2};

use super::Character;
use crate::character::{Course, Crossed, Crossing, Moment, Motion, PRECISION, level};
use crate::links::{Flight, Trajectory};
use crate::swarm::Swarm;
use crate::swarm::agent::{Flags, Mode};
use crate::swarm::boarding::NearLink;
use crate::swarm::body::lanes::Lane;
use crate::swarm::body::{footing, ride};
use crate::swarm::step::Step;
use crate::{AgentState, FeatureId, FollowerEvents, Footing, SwarmEventKind};

/// A link, and the arc or the climb by which a character gets from its own floor to that link's end.
pub(super) struct Takeoff {
    pub link: NearLink,
    pub trajectory: Option<Trajectory>,
}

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
            } else if let Some(takeoff) = self.takeoff(character, index, step) {
                if let Some(approach) = self.set_off(character, index, takeoff, step, now) {
                    character.intent = approach.velocity;
                    return Some(approach);
                }
            } else if self.crowd.agents[index].is(Flags::BLOCKED) || self.lanes.of(character.slot).is_some() {
                self.claim_early(character, index, step);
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

    /// How it is to set off from the floor that it is on, if at all.
    fn takeoff(&mut self, character: &Character, index: usize, step: &Step) -> Option<Takeoff> {
        let agent = &self.crowd.agents[index];
        let Some(link) = (agent.mode == Mode::Boarding).then(|| self.link_within(index, 0.0, step)).flatten() else {
            return self.takeoff_out_of_turn(character, index, step);
        };
        let leap = step.links.of(agent).helper_link(link.edge, link.ends[0], link.ends[1])?.leap;
        Some(Takeoff { link, trajectory: leap.map(|leap| leap.trajectory) })
    }

    /// Begins the crossing if it may. Gives a motion while it has a lane, and is not yet under way.
    fn set_off(
        &mut self,
        character: &mut Character,
        index: usize,
        Takeoff { link, trajectory: leap }: Takeoff,
        step: &Step,
        now: &Moment,
    ) -> Option<Motion> {
        let agent = &self.crowd.agents[index];
        let links = step.links.of(agent);
        let ends = [agent.node, link.ends[1]].map(|node| links.point(node) * links.rules.cell_size);
        if let Some(trajectory) = leap {
            self.claim(character, index, Lane::of_a_leap(agent, ends, trajectory, links), step)?;
            let way = level(ends[0] - now.here);
            let is_short = way.length() > PRECISION * now.cell;
            if is_short && !character.is_held_up() {
                return Some(character.motor.stride(way.clamp_length_max(now.speed * now.seconds), now));
            } else if is_short && falls_short(trajectory, ends[1], now) {
                self.lanes.add_approach(character.slot, now.here);
            }
            if now.footing == Footing::Airborne || !self.may_leap(character.slot) {
                return Some(Motion::still(AgentState::Queueing));
            }
        }
        if !self.get_on(index, link, true, step) {
            return None;
        }
        self.lanes.enter(character.slot);
        let seconds = self.rides.of(character.slot).map_or(0.0, |ride| ride.seconds);
        let trajectory = leap.unwrap_or(Trajectory::Flight(Flight::straight(seconds as f32)));
        character.motor.begin(Crossing::new(Course { link: link.edge, ends, trajectory, passage: None }, now));
        None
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

/// Whether the end of a flight is too far for a body that sets off from where it is.
fn falls_short(trajectory: Trajectory, end: DVec3, now: &Moment) -> bool {
    let (Trajectory::Flight(flight), Some(body)) = (trajectory, now.body) else { return false };
    level(end - now.here).length() > f64::from(body.run_speed) * flight.travel_time()
}
