//! Several characters on one vehicle. They fill it from the far side, and get off nearest first.

use glam::{DVec2, DVec3};

use super::Character;
use crate::FeatureId;
use crate::character::{Crossing, Moment, Motion, Passage, level};
use crate::swarm::Swarm;
use crate::swarm::agent::Agent;
use crate::swarm::body::lanes::Lane;

/// Seats are so many radii apart, and there are no more than so many in a row.
const SPACING: f64 = 2.2;
const LONGEST_ROW: f64 = 16.0;

impl Swarm {
    fn riders_of(
        &self,
        vehicle: FeatureId,
        slot: u32,
    ) -> impl Iterator<Item = (&Character, Crossing, Passage)> + Clone {
        let others = self.characters.0.iter().filter(move |other| other.slot != slot);
        let riders = others.filter_map(|other| Some((other, other.motor.crossing?, other.motor.crossing?.passage?)));
        riders.filter(move |rider| rider.2.vehicle == vehicle)
    }

    fn radius_of(&self, character: &Character) -> f64 {
        self.crowd.agents[self.crowd.index_in(character.slot)].radius.into()
    }

    /// `None` while the vehicle is away or full, or others are still to get off here.
    pub(super) fn find_a_seat(&self, id: FeatureId, agent: &Agent, start: DVec3, now: &Moment) -> Option<DVec2> {
        let vehicle = now.grid.level.platform(id).filter(|vehicle| now.is_docked(vehicle, start))?;
        let (riders, radius) = (self.riders_of(id, agent.slot), f64::from(agent.radius));
        if riders.clone().any(|(_, crossing, _)| now.is_docked(&vehicle, crossing.end)) {
            return None;
        }
        let (reach, entry) = (vehicle.reach_within(now.berth()), vehicle.pose.aboard(start));
        let gaps = (2.0 * reach / (SPACING * radius)).floor().min(DVec2::splat(LONGEST_ROW - 1.0));
        let places = (0..=gaps.x as u32).flat_map(|x| (0..=gaps.y as u32).map(move |z| DVec2::new(x.into(), z.into())));
        let seats = places.map(|place| (place - gaps / 2.0) * SPACING * radius);
        let seats = seats.filter(|&seat| vehicle.within(seat, now.berth()).distance(seat) <= radius / 100.0);
        let is_free = |seat: &DVec2| {
            riders.clone().all(|(other, _, passage)| passage.seat.distance(*seat) >= radius + self.radius_of(other))
        };
        seats.filter(is_free).max_by_key(|seat| seat.distance(entry).to_bits())
    }

    /// A rider waits for one that is in its way and gets off first. It also keeps its way ashore clear.
    pub(super) fn mind_other_riders(
        &mut self,
        character: &Character,
        index: usize,
        motion: Motion,
        now: &Moment,
    ) -> Motion {
        let Some((crossing, passage)) = character.motor.crossing.and_then(|it| Some((it, it.passage?))) else {
            return motion;
        };
        let Some(vehicle) = now.grid.level.platform(passage.vehicle) else { return motion };
        if !passage.has_boarded || !now.is_docked(&vehicle, crossing.end) {
            self.lanes.release(character.slot);
            return motion;
        }
        if !character.is_on_loan && self.lanes.of(character.slot).is_none() {
            let ends = [now.gangway(&vehicle, crossing.end), crossing.end];
            let lane = Lane::of_a_gangway(&self.crowd.agents[index], ends, now.scout.links());
            self.setbacks.allows(self.lanes.add(lane));
        }
        let rank = |place: DVec3, slot: u32| (level(place - crossing.end).length().to_bits(), slot);
        let is_in_the_way = |(other, its_crossing, _): (&Character, Crossing, Passage)| {
            let near = SPACING / 2.0 * (self.radius_of(character) + self.radius_of(other));
            its_crossing.end == crossing.end
                && rank(other.place, other.slot) < rank(now.here, character.slot)
                && level(other.place - now.here - motion.velocity * now.seconds).length() < near
        };
        let waits = self.riders_of(passage.vehicle, character.slot).any(is_in_the_way);
        if waits { Motion { velocity: DVec3::Y * motion.velocity.y, ..motion } } else { motion }
    }
}
