//! What takes a mover along a helper edge.

use super::{FeatureId, HelperEdge, Level, Placed, Price};
use crate::checksum::Checksum;
use crate::error::ensure;
use crate::limits::MAX_LENGTH;
use crate::{Cell, Result, Seconds, check};

/// In seconds. A launch that is over sooner could not be seen.
const SHORTEST_FLIGHT: f64 = 0.05;

/// What takes a mover along a helper edge.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Conveyance {
    /// It goes straight across, unless the game carries it.
    #[default]
    Direct,
    /// A lift or a ferry. A character waits at the start, boards when that is there, rides, and steps off at the end.
    Vehicle {
        /// An extra floor that [is a vehicle](super::ExtraFloor::is_vehicle). While it is gone, nobody uses the edge.
        floor: FeatureId,
        /// With one, the mean wait counts in routes and quotes, on top of the price.
        timetable: Option<Timetable>,
    },
    /// A trampoline or a catapult. The time of the flight takes the place of the price.
    Launch {
        /// Upward, in world units a second. The speed over the ground is what brings it down at the end.
        speed: f32,
        /// How quickly the mover gathers speed in a fall.
        gravity: f32,
    },
}

/// How often a vehicle comes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timetable {
    /// From one of its calls at an end to the next.
    pub period: Seconds,
    /// How long it stays.
    pub stay: Seconds,
}

impl Timetable {
    /// The mean wait of one who comes at any time.
    pub fn expected_wait(&self) -> Seconds {
        let away = (self.period.0 - self.stay.0).max(0.0);
        Seconds(if away > 0.0 { away * away / (2.0 * self.period.0) } else { 0.0 })
    }
}

impl Conveyance {
    /// From plain numbers, as an inspector has them. A period of 0 is no timetable, and a speed of 0 no launch.
    pub fn from_parts(
        vehicle: Option<FeatureId>,
        [period, stay]: [f64; 2],
        [speed, gravity]: [f32; 2],
    ) -> Result<Self> {
        let timetable = Timetable { period: Seconds::named("period", period)?, stay: Seconds::named("stay", stay)? };
        let timetable = (period > 0.0 || stay > 0.0).then_some(timetable);
        ensure!(vehicle.is_some() || timetable.is_none(), "a timetable needs a vehicle");
        ensure!(vehicle.is_none() || speed == 0.0, "a helper edge cannot have both a vehicle and a launch");
        Ok(match vehicle {
            Some(floor) => Self::Vehicle { floor, timetable },
            None if speed == 0.0 => Self::Direct,
            None => Self::Launch { speed, gravity },
        })
    }

    pub(crate) fn vehicle(self) -> Option<FeatureId> {
        if let Self::Vehicle { floor, .. } = self { Some(floor) } else { None }
    }

    /// Those of saves from before there were any stay as they were.
    pub(super) fn checksum(self, sum: Checksum) -> Checksum {
        match self {
            Self::Direct => sum,
            Self::Vehicle { floor, timetable } => {
                sum.word(floor.0).floats(timetable.map_or([0.0; 2], |it| [it.period.0, it.stay.0]))
            }
            Self::Launch { speed, gravity } => sum.floats([speed, gravity]),
        }
    }
}

/// `None` if it never gets as high as it has to come down.
pub(crate) fn time_of_flight(speed: f32, gravity: f32, rise: f64) -> Option<Seconds> {
    let [speed, gravity] = [speed, gravity].map(f64::from);
    let landing_speed_squared = speed * speed - 2.0 * gravity * rise;
    (landing_speed_squared > 0.0).then(|| Seconds((speed + landing_speed_squared.sqrt()) / gravity))
}

impl HelperEdge {
    /// Whether it takes every mover as long.
    pub(crate) fn has_a_fixed_time(&self) -> bool {
        matches!(self.price, Price::Seconds(_)) || matches!(self.conveyance, Conveyance::Launch { .. })
    }

    /// All that does not depend on the level.
    pub(super) fn check_conveyance(&self) -> Result<()> {
        match self.conveyance {
            Conveyance::Direct => {}
            Conveyance::Vehicle { timetable, .. } => {
                let Price::Seconds(ride) = self.price else {
                    return Err(crate::Error::Invalid(
                        "a vehicle takes every mover as long, so give its price in seconds".into(),
                    ));
                };
                timetable.map_or(Ok(()), |timetable| check_timetable(timetable, ride))?;
            }
            Conveyance::Launch { speed, gravity } => {
                check::within("the launch speed", speed, 0.0001..=MAX_LENGTH)?;
                check::within("the launch's gravity", gravity, 0.0001..=MAX_LENGTH)?;
                ensure!(!self.two_way, "a launch leads one way; add another for the way back");
            }
        }
        Ok(())
    }
}

fn check_timetable(Timetable { period, stay }: Timetable, ride: Seconds) -> Result<()> {
    ensure!(
        period.0 > stay.0 && period.0 >= stay.0 + ride.0,
        "the timetable's period is {:?} s, but the vehicle stays for {:?} s and one ride takes {:?} s",
        period.0,
        stay.0,
        ride.0
    );
    Ok(())
}

impl Level {
    pub(super) fn check_conveyance(&self, edge: &HelperEdge, ends: [Cell; 2]) -> Result<()> {
        edge.check_conveyance()?;
        match edge.conveyance {
            Conveyance::Direct => {}
            Conveyance::Vehicle { floor, .. } => {
                let is_gone =
                    |_| crate::Error::Invalid(format!("the helper edge's vehicle, {floor}, is not in the grid"));
                let kind = self.placed(floor).map_err(is_gone)?.feature().kind();
                ensure!(self.has_vehicle(floor), "{kind} {floor} cannot serve a helper edge, as it is no vehicle");
            }
            Conveyance::Launch { speed, gravity } => {
                let rise = (self.center_of(ends[1]).y - self.center_of(ends[0]).y) * self.rules.cell_size.y;
                ensure!(
                    time_of_flight(speed, gravity, rise).is_some(),
                    "a launch at {speed:?} under a gravity of {gravity:?} rises by {:.2}, but its end is {rise:.2} above its start",
                    speed * speed / (2.0 * gravity)
                );
                let length = ((self.center_of(ends[1]) - self.center_of(ends[0])) * self.rules.cell_size).length();
                let seconds = time_of_flight(speed, gravity, rise).unwrap_or_default().0;
                ensure!(
                    seconds >= SHORTEST_FLIGHT,
                    "a launch at {speed:?} under a gravity of {gravity:?} comes down after {seconds:.4} s, too soon to cover {length:.2}"
                );
            }
        }
        Ok(())
    }

    pub fn has_vehicle(&self, id: FeatureId) -> bool {
        matches!(self.features.get(&id), Some(Placed::ExtraFloor { floor, .. }) if floor.is_vehicle)
    }

    /// The ends of the helper edges that a vehicle serves.
    pub(super) fn ends_served_by(&self, id: FeatureId) -> impl Iterator<Item = [Cell; 2]> {
        self.features.values().filter_map(move |placed| match placed {
            Placed::HelperEdge { edge, ends, .. } if edge.conveyance.vehicle() == Some(id) => Some(*ends),
            _ => None,
        })
    }
}
