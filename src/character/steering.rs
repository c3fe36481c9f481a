//! What a character is told, and what it answers.

use glam::Vec3;

use crate::{AgentState, FeatureId};

/// How a body stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Footing {
    /// No gravity acts on it. It moves just as it is told, so the velocity follows the ground and the arcs.
    #[default]
    Weightless,
    /// The game's physics holds it on the ground.
    Grounded,
    /// The game's physics has it in the air.
    Airborne,
}

bitflags::bitflags! {
    /// What has happened in a step.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct FollowerEvents: u32 {
        /// It has another route, or none any more.
        const ROUTE_CHANGED = 1;
        /// It has passed one or more of its route's points.
        const POINT_REACHED = 1 << 1;
        /// A jump, a drop or a climb begins.
        const LEAP_STARTED = 1 << 2;
        /// One has ended, well or badly.
        const LEAP_ENDED = 1 << 3;
        /// It has got on a helper edge.
        const RIDE_STARTED = 1 << 4;
        /// It has got off.
        const RIDE_ENDED = 1 << 5;
        /// It has reached its destination. That is said once for each time that it is sent.
        const ARRIVED = 1 << 6;
        /// No route leads to its destination. It goes as near as it can.
        const UNREACHABLE = 1 << 7;
        /// It has made no headway for two seconds, or missed a leap three times. It keeps trying.
        const STUCK = 1 << 8;
    }
}

/// How a character should move, and how far it has got.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Steering {
    /// The velocity that it wants. In a leap or on a helper edge, that is the arc's or the ride's.
    pub velocity: Vec3,
    /// The part of that which is level.
    pub level_velocity: Vec3,
    /// Whether a body with gravity must take the whole velocity: as it jumps, up a step, on a ladder and on a helper edge.
    /// While that leads down, the body must pass through one-way platforms.
    pub overrides_gravity: bool,
    /// What it is doing. One that has gone as near as it can to a place that it cannot reach has `NoRoute`, or
    /// `Unloaded` if it waits there for more ground.
    pub state: AgentState,
    /// What has happened since the last step.
    pub events: FollowerEvents,
    /// The index of the route's point that it makes for.
    pub next_point: usize,
    /// That point, or where it is if it has no route.
    pub next_position: Vec3,
    /// The length of what is left of its route, and of the straight line over any ground that is not loaded.
    pub distance_left: f32,
    /// Whether the route ends at the destination, or may do so once more ground is loaded.
    pub is_reachable: bool,
    /// The helper edge that it is on.
    pub helper_edge: Option<FeatureId>,
    pub(super) up: Vec3,
    pub(super) knock: Option<Knock>,
}

/// What tells a knock from what the body was asked to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Knock {
    /// The level velocity of the step before.
    pub asked: Vec3,
    pub is_airborne: bool,
    pub tolerance: f32,
}

impl Knock {
    /// Whatever a body slides along, its velocity stays in the ball that has the one that was asked for as a diameter.
    fn has_thrown(&self, level: Vec3, rise: f32) -> bool {
        let has_strayed = level.distance(self.asked / 2.0) > self.asked.length() / 2.0 + self.tolerance;
        has_strayed && (self.is_airborne || rise > self.tolerance)
    }
}

impl Steering {
    pub(crate) fn at_a_standstill(self) -> Self {
        Self { velocity: Vec3::ZERO, level_velocity: Vec3::ZERO, overrides_gravity: false, ..self }
    }

    /// The new velocity of a body that has this one, with gravity applied. It keeps its falling speed, unless gravity is
    /// overridden. One that has been knocked off its feet keeps all its velocity until it has landed.
    pub fn applied_to(&self, velocity: Vec3) -> Vec3 {
        let rise = velocity.dot(self.up);
        if self.knock.is_some_and(|knock| knock.has_thrown(velocity - self.up * rise, rise)) {
            velocity
        } else if self.overrides_gravity {
            self.velocity
        } else {
            self.level_velocity + self.up * rise
        }
    }
}
