//! A climber's way: to the ladder, along it, and off it.

use glam::{DVec3, Vec2, Vec3Swizzles};
use smallvec::SmallVec;

use super::Flight;

/// Places are measured from the floor on which it ends, in world units along the grid's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Climb {
    /// Where in plan the climber's middle is while it climbs.
    pub ladder: Vec2,
    pub on: Transfer,
    /// The seconds on the ladder.
    pub along: f32,
    pub off: Transfer,
}

/// The way between a floor and a ladder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transfer {
    /// The height of the feet where it takes hold, or lets go.
    pub hold: f32,
    pub seconds: f32,
    /// That of its arc. With 0 it goes level at the height of the higher end, and straight up or down at the lower.
    pub gravity: f32,
    /// The seconds for which its arc goes straight up.
    pub rising: f32,
}

/// A part of a climb that has no corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub from: DVec3,
    pub to: DVec3,
    /// The seconds from the start of the climb to its own.
    pub starts: f64,
    pub flight: Flight,
}

impl Leg {
    pub fn ends(&self) -> f64 {
        self.starts + f64::from(self.flight.seconds)
    }

    pub fn is_a_leap(&self) -> bool {
        self.flight.gravity > 0.0
    }

    /// The seconds count from the start of the climb.
    pub fn place_after(&self, seconds: f64) -> DVec3 {
        self.from + self.flight.offset_after(seconds - self.starts, self.to - self.from)
    }

    pub fn velocity_after(&self, seconds: f64) -> DVec3 {
        self.flight.velocity_after(seconds - self.starts, self.to - self.from)
    }
}

impl Climb {
    pub fn seconds(&self) -> f32 {
        self.on.seconds + self.along + self.off.seconds
    }

    /// Where the climber gets on the ladder, and off it.
    pub fn holds(&self) -> [DVec3; 2] {
        [self.on, self.off].map(|transfer| self.ladder.extend(transfer.hold).xzy().as_dvec3())
    }

    /// The leg that a climber who set off from `start` is on after some seconds. `None` once it is there.
    pub fn leg_after(&self, seconds: f64, start: DVec3) -> Option<Leg> {
        let [first, last] = self.holds();
        let corner = if first.y < start.y { first.with_y(start.y) } else { start.with_y(first.y) };
        let mut ends = self.on.pieces(start, first, corner);
        ends.push((last, Flight::straight(self.along)));
        ends.extend(self.off.pieces(last, DVec3::ZERO, DVec3::Y * last.y));
        let mut leg = Leg { from: start, to: start, starts: 0.0, flight: Flight::default() };
        for (to, flight) in ends {
            leg = Leg { from: leg.to, to, starts: leg.ends(), flight };
            if seconds < leg.ends() {
                return Some(leg);
            }
        }
        None
    }
}

impl Transfer {
    /// The end of each, and the way there. Only a transfer that is no leap goes by the `corner`.
    fn pieces(&self, from: DVec3, to: DVec3, corner: DVec3) -> SmallVec<[(DVec3, Flight); 5]> {
        let Self { seconds, gravity, rising, .. } = *self;
        if gravity > 0.0 && seconds > 0.0 {
            let launch = (to.y - from.y) as f32 / seconds + gravity * seconds / 2.0;
            return SmallVec::from_slice(&[(to, Flight { seconds, launch, gravity, rising, ..Flight::default() })]);
        }
        let length = from.distance(corner) + corner.distance(to);
        let before = seconds * (from.distance(corner) / length.max(f64::MIN_POSITIVE)) as f32;
        SmallVec::from_slice(&[(corner, Flight::straight(before)), (to, Flight::straight(seconds - before))])
    }
}
