//! The way that a body takes from one end of a leap to the other, and its record in a save.

use glam::{DVec3, Vec2};
use serde::{Deserialize, Serialize};

use super::Flight;
use super::climb::{Climb, Transfer};
use crate::Result;
use crate::save::sound;

/// Places are measured from its end, in world units along the grid's axes. So it leads there from any `start` nearby.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trajectory {
    Flight(Flight),
    Climb(Climb),
}

impl Trajectory {
    pub fn seconds(&self) -> f32 {
        match self {
            Self::Flight(flight) => flight.seconds,
            Self::Climb(climb) => climb.seconds(),
        }
    }

    pub fn place_after(&self, seconds: f64, start: DVec3) -> DVec3 {
        match self {
            Self::Flight(flight) => start + flight.offset_after(seconds, -start),
            Self::Climb(climb) => climb.leg_after(seconds, start).map_or(DVec3::ZERO, |leg| leg.place_after(seconds)),
        }
    }

    pub fn velocity_after(&self, seconds: f64, start: DVec3) -> DVec3 {
        match self {
            Self::Flight(flight) => flight.velocity_after(seconds, -start),
            Self::Climb(climb) => {
                climb.leg_after(seconds, start).map_or(DVec3::ZERO, |leg| leg.velocity_after(seconds))
            }
        }
    }

    /// The velocity that a game gives the body to start a flight. A wall holds back one that has to rise first.
    pub fn launch(&self, start: DVec3) -> DVec3 {
        match self {
            Self::Flight(flight) => (-start / flight.travel_time()).with_y(flight.launch.into()),
            Self::Climb(_) => DVec3::ZERO,
        }
    }

    /// Whether the body is on an arc then, as it also is in a jump to or from a ladder.
    pub fn is_in_the_air_after(&self, seconds: f64, start: DVec3) -> bool {
        match self {
            Self::Flight(flight) => flight.gravity > 0.0,
            Self::Climb(climb) => climb.leg_after(seconds, start).is_some_and(|leg| leg.is_a_leap()),
        }
    }
}

/// The hold, the seconds, the gravity and the seconds of rising.
type TransferRecord = [f32; 4];

#[derive(Serialize, Deserialize)]
pub(crate) enum TrajectoryRecord {
    Flight { seconds: f32, launch: f32, run_up: f32, gravity: f32, rising: f32, sinking: f32 },
    Climb { ladder: [f32; 2], on: TransferRecord, along: f32, off: TransferRecord },
}

/// Products of a few numbers of this size are still finite.
const LARGEST: f32 = 1e18;

impl TrajectoryRecord {
    pub fn of(trajectory: Trajectory) -> Self {
        match trajectory {
            Trajectory::Flight(Flight { seconds, launch, run_up, gravity, rising, sinking }) => {
                Self::Flight { seconds, launch, run_up, gravity, rising, sinking }
            }
            Trajectory::Climb(Climb { ladder, on, along, off }) => {
                let [on, off] =
                    [on, off].map(|Transfer { hold, seconds, gravity, rising }| [hold, seconds, gravity, rising]);
                Self::Climb { ladder: ladder.into(), on, along, off }
            }
        }
    }

    pub fn load(self) -> Result<Trajectory> {
        let check =
            |amounts: &[f32]| sound(amounts.iter().all(|it| (0.0..LARGEST).contains(it)), "a leap is not finite");
        match self {
            Self::Flight { seconds, launch, run_up, gravity, rising, sinking } => {
                check(&[seconds, launch, run_up, gravity, rising, sinking])?;
                Ok(Trajectory::Flight(Flight { seconds, launch, run_up, gravity, rising, sinking }))
            }
            Self::Climb { ladder, on, along, off } => {
                let [on, off] =
                    [on, off].map(|[hold, seconds, gravity, rising]| Transfer { hold, seconds, gravity, rising });
                check(&[ladder[0], ladder[1], on.hold, off.hold].map(f32::abs))?;
                check(&[on.seconds, on.gravity, on.rising, along, off.seconds, off.gravity, off.rising])?;
                sound([on, off].iter().all(|it| it.gravity == 0.0 || it.seconds > 1e-9), "a leap takes no time")?;
                Ok(Trajectory::Climb(Climb { ladder: Vec2::from(ladder), on, along, off }))
            }
        }
    }
}
