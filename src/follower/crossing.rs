//! A follower's leaps, climbs and rides. Each is steered by where the body really is.

use glam::DVec3;

use super::{Follower, FollowerEvents, Footing, Moment, Motion, level};
use crate::links::{Climb, Flight, Trajectory};
use crate::{AgentState, Gait};

/// A jump is called for again for so many seconds, while the body has not left the ground.
const LAUNCH_WINDOW: f64 = 0.1;

/// A leap is given up so many seconds after it should have ended.
const LONGEST_DELAY: f64 = 3.0;

const MOST_MISSES: u32 = 3;

/// The way from one point of the route to the next, if that is not walked.
pub(super) struct Crossing {
    pub gait: Gait,
    pub start: DVec3,
    /// From the floor that it leaves to the one that it reaches.
    pub span: DVec3,
    pub trajectory: Trajectory,
    pub elapsed: f64,
    pub has_left_the_ground: bool,
}

impl Crossing {
    pub fn is_a_ride(&self) -> bool {
        self.gait == Gait::Ride
    }

    pub fn state(&self) -> AgentState {
        match self.gait {
            Gait::Ride => AgentState::Riding,
            _ if self.trajectory.is_in_the_air_after(self.elapsed, -self.span) => AgentState::Leaping,
            _ => AgentState::Climbing,
        }
    }

    fn seconds(&self) -> f64 {
        self.trajectory.seconds().into()
    }

    /// `None` once it is down.
    fn fly(&mut self, flight: Flight, offset: DVec3, now: &Moment) -> Option<Motion> {
        self.has_left_the_ground |= now.footing == Footing::Airborne;
        let is_due = self.elapsed >= self.seconds();
        let is_down = match now.footing {
            Footing::Weightless => is_due,
            Footing::Grounded => {
                is_due || self.has_left_the_ground && self.elapsed > self.seconds() / 2.0 && offset.y.abs() < now.cell
            }
            Footing::Airborne => self.elapsed > self.seconds() + LONGEST_DELAY,
        };
        if is_down {
            return None;
        }
        let until = self.elapsed + now.seconds;
        let is_launch = self.gait == Gait::Jump && !self.has_left_the_ground && self.elapsed < LAUNCH_WINDOW;
        // The game lets it through the platform for as long as it is drawn down, which must end above the next floor.
        let is_sinking = self.gait == Gait::DropThrough && now.here.y - self.start.y > self.span.y / 2.0;
        let height = flight.height_after(until, self.span.y);
        let height = if is_sinking { height.max(0.75 * self.span.y) } else { height };
        let climb = if is_launch && now.footing == Footing::Grounded {
            flight.launch.into()
        } else {
            (self.start.y + height - now.here.y) / now.seconds
        };
        let velocity = self.level_velocity(flight, level(offset), now).with_y(climb);
        Some(Motion { velocity, overrides_gravity: is_launch || is_sinking, state: self.state() })
    }

    /// It makes up for a ledge that has held it back.
    fn level_velocity(&self, flight: Flight, offset: DVec3, now: &Moment) -> DVec3 {
        let sets_off = f64::from(flight.rising);
        let planned = level(self.span).length() / flight.travel_time();
        let time_left = sets_off + flight.travel_time() - self.elapsed.max(sets_off);
        let needed = offset.length() / time_left.max(now.seconds);
        let speed = needed.min(now.body.map_or(0.0, |body| body.run_speed.into())).max(planned);
        let share_of_the_step = ((self.elapsed + now.seconds - sets_off) / now.seconds).clamp(0.0, 1.0);
        (offset / now.seconds).clamp_length_max(speed * share_of_the_step)
    }

    /// `None` once it is there, or far off its way. Its clock stops at each corner, and while the body is held up.
    fn climb(&mut self, climb: Climb, offset: DVec3, now: &Moment) -> Option<Motion> {
        let leg = climb.leg_after(self.elapsed, -self.span)?;
        let way_to = |seconds: f64| offset + leg.place_after(seconds) + clearance(now);
        let (lag, state) = (way_to(self.elapsed).length(), self.state());
        if lag > 2.0 * now.leeway {
            return None;
        }
        if lag <= now.leeway / 2.0 {
            self.elapsed = (self.elapsed + now.seconds).min(leg.ends());
        }
        let run_speed = now.body.map_or(0.0, |body| body.run_speed.into());
        let speed = leg.velocity_after(self.elapsed).length().max(leg.velocity_after(leg.starts).length()) + run_speed;
        let velocity = (way_to(self.elapsed) / now.seconds).clamp_length_max(speed);
        Some(Motion { velocity, overrides_gravity: true, state })
    }

    /// `None` once it is there. Where it is steep, it goes up and then across or across and then down, to clear the ledge.
    fn ride(&self, offset: DVec3, is_carried: bool, now: &Moment) -> Option<Motion> {
        let is_steep = self.span.y.abs() > level(self.span).length();
        let is_nearer_the_end = offset.length() < (offset - self.span).length();
        if is_carried {
            let is_there = level(offset).length() <= 2.0 * now.leeway && offset.y.abs() <= now.cell / 2.0;
            return (!is_there || !is_nearer_the_end).then(|| Motion::still(self.state()));
        }
        if offset.length() > 2.0 * (self.span.length() + now.leeway) {
            return None;
        }
        let has_landed = now.footing == Footing::Grounded && is_nearer_the_end && now.is_level_with(offset.y);
        let offset = offset + clearance(now);
        if level(offset).length() <= now.cell / 20.0
            && (offset.y.abs() <= now.cell / 20.0 || has_landed && offset.y < 0.0)
        {
            return None;
        }
        let (length, way) = match is_steep {
            false => (self.span.length(), offset),
            true => {
                let is_upright = if self.span.y > 0.0 {
                    offset.y > now.cell / 20.0
                } else {
                    level(offset).length() <= now.cell / 20.0
                };
                (
                    level(self.span).length() + self.span.y.abs(),
                    if is_upright { DVec3::Y * offset.y } else { level(offset) },
                )
            }
        };
        let velocity = (way / now.seconds).clamp_length_max(length.max(now.cell) / self.seconds().max(now.seconds));
        Some(Motion { velocity, overrides_gravity: true, state: self.state() })
    }
}

/// A body with weight is carried so far above its way, so that it catches on no ledge.
fn clearance(now: &Moment) -> DVec3 {
    let lift = now.body.map_or(now.cell, |body| now.cell.min(f64::from(body.radius) / 2.0)) / 4.0;
    DVec3::Y * if now.footing == Footing::Weightless { 0.0 } else { lift }
}

impl Follower {
    pub(super) fn begin_crossing(&mut self, now: &Moment) -> Motion {
        let [from, to] = [self.next - 1, self.next].map(|index| self.route.points()[index]);
        let trajectory = match to.gait {
            Gait::Ride => Some(Trajectory::Flight(Flight::straight((to.seconds.0 - from.seconds.0) as f32))),
            _ => now.scout.trajectory_between(&from, &to),
        };
        self.basis.take_if(|_| trajectory.is_none());
        let can_start = now.footing != Footing::Airborne || matches!(to.gait, Gait::Ride | Gait::Climb);
        let Some(trajectory) = trajectory.filter(|_| can_start) else { return Motion::still(AgentState::Moving) };
        let span = now.local(to.position) - now.local(from.position);
        let crossing =
            Crossing { gait: to.gait, start: now.here, span, trajectory, elapsed: 0.0, has_left_the_ground: false };
        self.events |= if crossing.is_a_ride() { FollowerEvents::RIDE_STARTED } else { FollowerEvents::LEAP_STARTED };
        self.crossing = Some(crossing);
        self.cross(now).unwrap_or(Motion::still(AgentState::Moving))
    }

    /// `None` if it is on foot, or has just come to be.
    pub(super) fn cross(&mut self, now: &Moment) -> Option<Motion> {
        let crossing = self.crossing.as_mut()?;
        let offset = now.offset_to(&self.route.points()[self.next]);
        let motion = match crossing.trajectory {
            Trajectory::Climb(_) if self.stalled > LONGEST_DELAY => None,
            Trajectory::Climb(climb) => {
                let before = crossing.elapsed;
                let motion = crossing.climb(climb, offset, now);
                // Its way may lead away from its end for a while, and is headway even so.
                if crossing.elapsed > before {
                    self.least_left = f64::MAX;
                }
                motion
            }
            Trajectory::Flight(flight) => {
                let motion = if flight.gravity > 0.0 {
                    crossing.fly(flight, offset, now)
                } else {
                    crossing.ride(offset, crossing.is_a_ride() && self.options.game_ends_rides, now)
                };
                crossing.elapsed += now.seconds;
                motion
            }
        };
        if motion.is_none() {
            self.finish_crossing(now.is_level_with(offset.y) && level(offset).length() <= 2.0 * now.leeway);
        }
        motion
    }

    pub(super) fn finish_crossing(&mut self, is_there: bool) {
        let is_a_ride = self.crossing.take().is_some_and(|crossing| crossing.is_a_ride());
        self.events |= if is_a_ride { FollowerEvents::RIDE_ENDED } else { FollowerEvents::LEAP_ENDED };
        self.has_crossed = true;
        self.airborne = 0.0;
        self.least_left = f64::MAX;
        self.missed_leaps = if is_there { 0 } else { self.missed_leaps.saturating_add(1) };
        self.basis.take_if(|_| !is_there);
        if self.missed_leaps == MOST_MISSES {
            self.events |= FollowerEvents::STUCK;
        }
    }
}
