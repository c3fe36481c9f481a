//! Several characters on one vehicle. They fill it from the far side, and get off nearest first.

use glam::{DVec2, DVec3};

use super::Character;
use crate::FeatureId;
use crate::character::{Course, Crossing, Moment, Motion, Passage, level};
use crate::level::Platform;
use crate::links::{Flight, Trajectory};
use crate::swarm::Swarm;
use crate::swarm::agent::{Agent, Mode};
use crate::swarm::boarding::NearLink;
use crate::swarm::body::lanes::Lane;
use crate::swarm::step::Step;

/// In radii. One that is this near the start of a vehicle's edge may step aboard from where it stands.
const BY_THE_QUAY: f32 = 8.0;

/// Seats are so many radii apart, and there are no more than so many in a row.
const SPACING: f64 = 2.2;
const LONGEST_ROW: f64 = 16.0;

/// A helper edge with a vehicle, which an agent is about to take.
#[derive(Clone, Copy)]
pub(super) struct Berth {
    link: NearLink,
    vehicle: FeatureId,
}

impl Swarm {
    pub(super) fn berth_ahead(&self, index: usize, step: &Step) -> Option<Berth> {
        let is_under_way = matches!(self.crowd.agents[index].mode, Mode::Going | Mode::Boarding);
        if !step.grid.level.has_helper_edges() || !is_under_way {
            return None;
        }
        let link = self.link_within(index, BY_THE_QUAY, step)?;
        Some(Berth { link, vehicle: step.grid.vehicle_of(link.edge)? })
    }

    /// Begins the ride if the vehicle is there, has room, and nobody is in the way.
    pub(super) fn step_aboard(
        &mut self,
        character: &mut Character,
        index: usize,
        berth: Berth,
        step: &Step,
        now: &Moment,
    ) -> Option<()> {
        let agent = self.crowd.agents[index];
        let (links, cell) = (step.links.of(&agent), now.grid.rules().cell_size);
        let ([start, end], own) = (berth.link.ends.map(|node| links.point(node) * cell), agent.place(cell));
        let is_there = |vehicle: &Platform| now.is_docked(vehicle, start) && now.is_docked(vehicle, own);
        let vehicle = now.grid.level.platform(berth.vehicle).filter(is_there)?;
        let seat = self.find_a_seat(berth.vehicle, &vehicle, &agent, now)?;
        if !character.is_on_loan {
            self.take_the_gangway(character, index, berth.vehicle, [own, now.gangway(&vehicle, own)], step)?;
        }
        if !self.get_on(index, berth.link, true, step) {
            self.lanes.release(agent.slot);
            return None;
        }
        self.lanes.enter(agent.slot);
        let course = Course {
            link: berth.link.edge,
            ends: [own, end],
            trajectory: Trajectory::Flight(Flight::default()),
            passage: Some(Passage::on(berth.vehicle, seat)),
        };
        character.motor.begin(Crossing::new(course, now));
        Some(())
    }

    /// Only the one at the edge's very start has others make way.
    fn take_the_gangway(
        &mut self,
        character: &mut Character,
        index: usize,
        vehicle: FeatureId,
        ends: [DVec3; 2],
        step: &Step,
    ) -> Option<()> {
        let agent = &self.crowd.agents[index];
        let lane = Lane { is_entered: false, ..Lane::of_a_gangway(agent, ends, step.links.of(agent)) };
        let is_on_it = |(other, ..): (&Character, _, _)| level(other.place - ends[1]).length() < SPACING * lane.radius;
        if self.riders_of(vehicle, agent.slot).any(is_on_it) {
            return None;
        }
        let is_clear = !self.crowd.agents.iter().any(|other| lane.is_blocked_by(other));
        if is_clear || agent.mode == Mode::Boarding {
            self.claim(character, index, lane, step)?;
        }
        is_clear.then_some(())
    }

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

    /// `None` while the vehicle is full, or others are still to get off here.
    fn find_a_seat(&self, id: FeatureId, vehicle: &Platform, agent: &Agent, now: &Moment) -> Option<DVec2> {
        let (riders, radius) = (self.riders_of(id, agent.slot), f64::from(agent.radius));
        if riders.clone().any(|(_, crossing, _)| now.is_docked(vehicle, crossing.end)) {
            return None;
        }
        let (reach, entry) = (vehicle.reach_within(now.berth()), vehicle.pose.aboard(now.here));
        let gaps = (2.0 * reach / (SPACING * radius)).floor().min(DVec2::splat(LONGEST_ROW - 1.0));
        let places = (0..=gaps.x as u32).flat_map(|x| (0..=gaps.y as u32).map(move |z| DVec2::new(x.into(), z.into())));
        let seats = places.map(|place| (place - gaps / 2.0) * SPACING * radius);
        let seats = seats.filter(|&seat| vehicle.within(seat, now.berth()).distance(seat) <= radius / 100.0);
        // On a small round deck, every one of those may lie over the rim.
        let seats = seats.clone().chain(seats.clone().next().is_none().then_some(DVec2::ZERO));
        let is_free = |seat: &DVec2| {
            riders.clone().all(|(other, _, passage)| passage.seat.distance(*seat) >= radius + self.radius_of(other))
        };
        // The far row comes first, and in a row the seat that is straight ahead.
        let inward = (vehicle.within(entry, now.berth()) - entry).normalize_or_zero();
        let merit = |seat: &DVec2| inward.dot(*seat) - inward.perp_dot(*seat - entry).abs() / LONGEST_ROW;
        seats.filter(is_free).max_by(|a, b| merit(a).total_cmp(&merit(b)))
    }

    /// One that another rider holds up takes that one's seat, if its own lies beyond.
    fn swap_seats(&mut self, character: &mut Character, own: Passage, now: &Moment) -> Option<()> {
        let here = now.grid.level.platform(own.vehicle)?.pose.aboard(now.here);
        let is_in_the_way = |&(other, _, its): &(&Character, Crossing, Passage)| {
            let near = SPACING / 2.0 * (self.radius_of(character) + self.radius_of(other));
            its.seat.distance(here) < own.seat.distance(here) && level(other.place - now.here).length() < near
        };
        let riders = self.riders_of(own.vehicle, character.slot).filter(is_in_the_way);
        let slot = riders.min_by_key(|rider| rider.2.seat.distance(own.seat).to_bits())?.0.slot;
        let [own, its] =
            [character, self.characters.of_mut(slot)?].map(|it| it.motor.crossing.as_mut()?.passage.as_mut());
        std::mem::swap(&mut own?.seat, &mut its?.seat);
        Some(())
    }

    /// A rider keeps a lane while it gets on or off, and lets those who are nearer to its exit go first.
    pub(super) fn mind_other_riders(
        &mut self,
        character: &mut Character,
        index: usize,
        motion: Motion,
        now: &Moment,
    ) -> Motion {
        let Some(passage) = character.motor.crossing.and_then(|crossing| crossing.passage) else { return motion };
        let Some(vehicle) = now.grid.level.platform(passage.vehicle) else { return motion };
        let Some(exit) = passage.exit else {
            if passage.has_boarded {
                self.lanes.release(character.slot);
            }
            if character.motor.stalled > 0.0 {
                self.swap_seats(character, passage, now);
            }
            return motion;
        };
        if !character.is_on_loan && self.lanes.of(character.slot).is_none() {
            let ends = [now.gangway(&vehicle, exit), exit];
            let lane = Lane::of_a_gangway(&self.crowd.agents[index], ends, now.scout.links());
            self.setbacks.allows(self.lanes.add(lane));
        }
        let own = level(now.here - exit).length();
        let goes_first = |(other, _, its): (&Character, Crossing, Passage)| {
            let near = SPACING / 2.0 * (self.radius_of(character) + self.radius_of(other));
            let theirs = level(other.place - exit).length();
            its.exit.is_some_and(|its_exit| its_exit.distance(exit) < near / 2.0)
                && (theirs, other.slot) < (own, character.slot)
                && own < theirs + near
        };
        let waits =
            vehicle.distance_to(now.here) == 0.0 && self.riders_of(passage.vehicle, character.slot).any(goes_first);
        if waits { Motion { velocity: DVec3::Y * motion.velocity.y, ..motion } } else { motion }
    }
}
