//! A character's leaps, climbs and rides. Each is steered by where the body really is.

use glam::DVec3;

use super::{Crossed, Footing, Moment, Motion, Passage, level};
use crate::links::{Climb, Flight, Trajectory};
use crate::{AgentState, FeatureId, Gait};

/// A jump is called for again for so many seconds, while the body has not left the ground.
const LAUNCH_WINDOW: f64 = 0.1;

/// A leap is given up so many seconds after it should have ended.
const LONGEST_DELAY: f64 = 3.0;

/// A link, as a character is to take it.
pub(crate) struct Course {
    pub link: FeatureId,
    /// The floor that it leaves and the one that it reaches.
    pub ends: [DVec3; 2],
    pub trajectory: Trajectory,
    pub passage: Option<Passage>,
}

/// A leap or a ride that is under way.
#[derive(Clone, Copy)]
pub(crate) struct Crossing {
    pub gait: Gait,
    pub helper_edge: Option<FeatureId>,
    pub passage: Option<Passage>,
    /// Where the body set off.
    pub start: DVec3,
    pub end: DVec3,
    /// From the floor that it leaves to the one that it reaches.
    pub span: DVec3,
    pub trajectory: Trajectory,
    pub elapsed: f64,
    pub has_left_the_ground: bool,
}

impl Crossing {
    pub fn new(Course { link, ends: [from, end], trajectory, passage }: Course, now: &Moment) -> Self {
        Self {
            gait: Gait::by(Some(link)),
            helper_edge: Some(link).filter(|link| !link.is_a_leap()),
            passage,
            start: now.here,
            end,
            span: end - from,
            trajectory,
            elapsed: 0.0,
            has_left_the_ground: false,
        }
    }

    /// The body has made no headway for `stalled` seconds.
    pub(super) fn advance(&mut self, game_ends_rides: bool, stalled: f64, now: &Moment) -> Crossed {
        if let Some(passage) = &mut self.passage {
            return passage.advance([self.end - self.span, self.end], stalled, now);
        }
        let offset = self.end - now.here;
        let motion = match self.trajectory {
            Trajectory::Climb(_) if stalled > LONGEST_DELAY + self.seconds() => None,
            Trajectory::Climb(climb) => self.climb(climb, offset, now),
            Trajectory::Flight(flight) => {
                let motion = if flight.gravity > 0.0 {
                    self.fly(flight, offset, now)
                } else {
                    self.ride(offset, game_ends_rides, now)
                };
                self.elapsed += now.seconds;
                motion
            }
        };
        let is_there = now.is_level_with(offset.y) && level(offset).length() <= 2.0 * now.leeway;
        motion.map_or(Crossed::Over { is_there }, Crossed::NotYet)
    }

    pub fn is_a_ride(&self) -> bool {
        self.gait == Gait::Ride
    }

    pub fn state(&self) -> AgentState {
        match self.gait {
            Gait::Ride => AgentState::Riding,
            _ if self.trajectory.is_in_the_air_after(self.elapsed, self.origin()) => AgentState::Leaping,
            _ => AgentState::Climbing,
        }
    }

    /// Whether it is in a flight that has yet to end.
    pub fn is_flying(&self) -> bool {
        matches!(self.trajectory, Trajectory::Flight(flight) if flight.gravity > 0.0) && self.elapsed < self.seconds()
    }

    /// The floor that it leaves, measured from its end. A body whose rim rests on a step cannot get down to that.
    fn origin(&self) -> DVec3 {
        (-self.span).with_y((self.start.y - self.end.y).max(-self.span.y))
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
        let is_launch = flight.launch > 0.0 && !self.has_left_the_ground && self.elapsed < LAUNCH_WINDOW;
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
        let is_thrown = self.is_a_ride() && until < self.seconds() - LAUNCH_WINDOW;
        Some(Motion { velocity, overrides_gravity: is_launch || is_sinking || is_thrown, state: self.state() })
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
        let leg = climb.leg_after(self.elapsed, self.origin())?;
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
