//! A motor's state, and what it does on foot.

use std::ops::Range;

use glam::{DVec3, Vec3};

use super::foothold::Foothold;
use super::steering::Knock;
use super::stepping::Stepping;
use super::{AgentState, Crossing, Errand, FollowerEvents, FollowerOptions, Footing, Moment, Steering, level};
use crate::Grid;
use crate::links::Trajectory;

/// After so many seconds without headway it is blocked.
pub(crate) const BLOCKED_AFTER: f64 = 0.2;

/// A place to leap from, or to stop at, is met to this share of a cell.
pub(crate) const PRECISION: f64 = 0.05;

/// While it is held up it goes through a round of so many seconds, in a part of which it steps aside.
const ROUND: f64 = 0.5;
const SIDESTEP: Range<f64> = 0.15..0.22;

/// In its own radii. What holds it up this near to its goal is taken to be the goal itself.
pub(crate) const TOUCH: f64 = 3.0;

const MOST_MISSES: u32 = 3;

/// The share of its speed by which a body must stray from what it was asked to count as knocked: on foot, and in a leap,
/// where it may well graze a ledge.
const KNOCK: [f64; 2] = [0.25, 0.75];

#[derive(Clone, Copy, Default)]
pub(crate) struct Motor {
    pub options: FollowerOptions,
    pub crossing: Option<Crossing>,
    pub errand: Errand,
    /// Those that have yet to be reported.
    pub events: FollowerEvents,
    /// The seconds since it last made headway, and since it left the ground.
    pub stalled: f64,
    pub airborne: f64,
    /// How many leaps in a row have not ended where they should.
    pub(super) missed_leaps: u32,
    /// How far from its goal it has run into that.
    pub(super) touch: Option<f64>,
    pub(super) stepping: Stepping,
    pub(super) foothold: Option<Foothold>,
    pub(super) command: Command,
}

/// What it wants of its body in one step.
#[derive(Clone, Copy)]
pub(crate) struct Motion {
    pub velocity: DVec3,
    pub overrides_gravity: bool,
    pub state: AgentState,
}

impl Motion {
    pub fn still(state: AgentState) -> Self {
        Self { velocity: DVec3::ZERO, overrides_gravity: false, state }
    }
}

/// What it has last asked of its body.
#[derive(Clone, Copy, Default)]
pub(super) struct Command {
    pub velocity: DVec3,
    pub overrides_gravity: bool,
    /// The level part of the one before.
    pub before: DVec3,
    pub is_airborne: bool,
    /// `None` if no knock counts.
    pub tolerance: Option<f64>,
}

/// What has come of a step in a leap or a ride.
pub(crate) enum Crossed {
    NotYet(Motion),
    Over { is_there: bool },
}

/// What only its owner knows of how far it has got.
pub(crate) struct Outlook {
    pub state: AgentState,
    pub next_point: usize,
    pub next_position: Vec3,
    pub distance_left: f32,
    pub is_reachable: bool,
}

impl Motor {
    /// Comes first in each step.
    pub fn sense(&mut self, now: &mut Moment) {
        if self.stepping.is_lifted && now.footing == Footing::Airborne {
            now.footing = Footing::Grounded;
        }
        if let Some(foothold) = self.foothold {
            foothold.carry(now);
        }
    }

    /// The speed for a step on foot, if it would like this one and has so far to go.
    pub fn pace(&self, speed: f64, distance_left: f64, now: &Moment) -> f64 {
        let Some(acceleration) = self.options.acceleration.map(f64::from) else { return speed };
        let gathered = level(self.command.velocity).length() + acceleration * now.seconds;
        let to_go = (distance_left - f64::from(self.options.stop_distance)).max(PRECISION * now.cell);
        speed.min(gathered).min((2.0 * acceleration * to_go).sqrt())
    }

    /// A level move on foot.
    pub fn stride(&mut self, aim: DVec3, now: &Moment) -> Motion {
        let aim = self.sidestep(aim, now).unwrap_or(aim);
        let state = if self.stalled > BLOCKED_AFTER { AgentState::Blocked } else { AgentState::Moving };
        let mut motion = Motion { velocity: aim / now.seconds, overrides_gravity: false, state };
        if now.footing == Footing::Weightless {
            let ground = now.ground_after(aim);
            motion.velocity.y = ground.map_or(0.0, |ground| (now.local(ground).y - now.here.y) / now.seconds);
        } else if let Some(climb) = self.stepping.climb(aim, self.stalled, now) {
            motion.velocity.y = climb;
            motion.overrides_gravity = true;
        }
        motion
    }

    /// A physics engine may catch a body on a seam in flat ground, which it gets over from another side.
    fn sidestep(&self, aim: DVec3, now: &Moment) -> Option<DVec3> {
        let hand = if self.stalled % (2.0 * ROUND) < ROUND { 0.5 } else { -0.5 };
        let is_free = |aside: &DVec3| {
            let end = now.position + now.to_world(aside.normalize_or_zero() * now.leeway);
            now.scout.cast_ray(now.position, end) == Ok(None)
        };
        let sides = [hand, -hand].map(|hand| aim.cross(DVec3::Y) * hand);
        sides.into_iter().filter(|_| SIDESTEP.contains(&(self.stalled % ROUND))).find(is_free)
    }

    /// Whether a goal that is a straight walk of this length away is solid, and has stopped it.
    pub fn touches(&mut self, distance: Option<f64>, now: &Moment) -> bool {
        let holds = |touch: &f64| distance.is_some_and(|distance| distance <= touch + now.radius() / 2.0);
        let begins = || distance.filter(|&distance| self.stalled > BLOCKED_AFTER && distance <= TOUCH * now.radius());
        self.touch = self.touch.filter(holds).or_else(begins);
        self.touch.is_some()
    }

    pub fn touch(&self) -> Option<f64> {
        self.touch
    }

    /// The clock of the climb that it is on, which stops while its body is held up.
    pub fn time_climbed(&self) -> f64 {
        self.crossing.filter(|it| matches!(it.trajectory, Trajectory::Climb(_))).map_or(0.0, |it| it.elapsed)
    }

    pub fn begin(&mut self, crossing: Crossing) {
        self.events |= if crossing.is_a_ride() { FollowerEvents::RIDE_STARTED } else { FollowerEvents::LEAP_STARTED };
        self.crossing = Some(crossing);
        self.stalled = 0.0;
    }

    /// `None` if it is on foot.
    pub fn cross(&mut self, now: &Moment) -> Option<Crossed> {
        let crossed = self.crossing.as_mut()?.advance(self.options.game_ends_rides, self.stalled, now);
        if let Crossed::Over { is_there } = crossed {
            self.finish_crossing(is_there);
        }
        Some(crossed)
    }

    pub fn finish_crossing(&mut self, is_there: bool) {
        let Some(crossing) = self.crossing.take() else { return };
        self.events |= if crossing.is_a_ride() { FollowerEvents::RIDE_ENDED } else { FollowerEvents::LEAP_ENDED };
        self.airborne = 0.0;
        self.missed_leaps = if is_there { 0 } else { self.missed_leaps.saturating_add(1) };
        if self.missed_leaps == MOST_MISSES {
            self.events |= FollowerEvents::STUCK;
        }
    }

    /// Comes last in each step that takes time.
    pub fn drive(&mut self, mut motion: Motion, now: &Moment) {
        self.airborne = if now.footing == Footing::Airborne { self.airborne + now.seconds } else { 0.0 };
        let is_on_foot = self.crossing.is_none();
        let was_lifted = std::mem::replace(&mut self.stepping.is_lifted, is_on_foot && motion.overrides_gravity);
        // It would keep the speed with which it has been lifted.
        if was_lifted && !motion.overrides_gravity {
            motion.velocity.y = 0.0;
            motion.overrides_gravity = true;
        }
        let floor = self.foothold.map(|foothold| foothold.floor);
        self.foothold = Foothold::after(motion.velocity * now.seconds, self.crossing.as_ref(), floor, now);
        let run_speed = now.body.map_or(0.0, |body| body.run_speed.into());
        self.command = Command {
            velocity: motion.velocity + now.carried / now.seconds,
            overrides_gravity: motion.overrides_gravity,
            before: level(self.command.velocity),
            is_airborne: now.footing == Footing::Airborne,
            tolerance: match is_on_foot {
                true => Some(KNOCK[0] * now.speed),
                false => (!motion.overrides_gravity).then_some(KNOCK[1] * now.speed.max(run_speed)),
            },
        };
    }

    /// For a step that cannot tell where the body is.
    pub fn idle(&mut self) {
        self.command = Command::default();
    }

    /// That which it has last asked for.
    pub fn velocity(&self) -> DVec3 {
        self.command.velocity
    }

    /// What it has last asked for, with the events since this was last called.
    pub fn report(&mut self, grid: &Grid, outlook: Outlook) -> Steering {
        Steering { events: std::mem::take(&mut self.events), ..self.steering(grid, outlook) }
    }

    /// As [`Steering::applied_to`], for what it has last asked for.
    pub fn applied_to(&self, grid: &Grid, velocity: Vec3) -> Vec3 {
        let nothing = Outlook {
            state: AgentState::Idle,
            next_point: 0,
            next_position: Vec3::ZERO,
            distance_left: 0.0,
            is_reachable: false,
        };
        self.steering(grid, nothing).applied_to(velocity)
    }

    fn steering(&self, grid: &Grid, outlook: Outlook) -> Steering {
        let Outlook { state, next_point, next_position, distance_left, is_reachable } = outlook;
        let Command { velocity, overrides_gravity, before, is_airborne, tolerance } = self.command;
        let to_world = |vector: DVec3| grid.frame().vector_to_world(vector / grid.level.rules.cell_size);
        Steering {
            velocity: to_world(velocity),
            level_velocity: to_world(level(velocity)),
            overrides_gravity,
            state,
            events: FollowerEvents::empty(),
            next_point,
            next_position,
            distance_left,
            is_reachable,
            helper_edge: self.crossing.and_then(|crossing| crossing.helper_edge),
            up: grid.transform().y_axis.normalize(),
            knock: tolerance.map(|tolerance| Knock {
                asked: to_world(before),
                is_airborne,
                tolerance: tolerance as f32,
            }),
        }
    }
}
