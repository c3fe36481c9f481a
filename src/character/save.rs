//! A motor's record in a save.

use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};

use super::foothold::Foothold;
use super::motor::Command;
use super::stepping::Stepping;
use super::{Crossing, Errand, FollowerEvents, FollowerOptions, Footing, Motor, Passage};
use crate::level::{MoverRecord, PlatformPose, load_amount};
use crate::links::TrajectoryRecord;
use crate::save::*;
use crate::{FeatureId, Gait, Result};

// The numbers of these are part of the format.
pub(crate) const GAITS: [Gait; 6] = [Gait::Walk, Gait::Jump, Gait::Drop, Gait::Ride, Gait::Climb, Gait::DropThrough];
pub(crate) const FOOTINGS: [Footing; 3] = [Footing::Weightless, Footing::Grounded, Footing::Airborne];
const ERRANDS: [Errand; 4] = [Errand::Over, Errand::Open, Errand::Refused, Errand::Repeated];

#[derive(Serialize, Deserialize)]
pub(crate) struct MotorRecord {
    mover: MoverRecord,
    stop_distance: f32,
    game_ends_rides: bool,
    acceleration: Option<f32>,
    is_stopped: bool,
    crossing: Option<CrossingRecord>,
    errand: u8,
    events: u32,
    stalled: f64,
    airborne: f64,
    missed_leaps: u32,
    touch: Option<f64>,
    is_lifted: bool,
    wary_for: f64,
    foothold: Option<FootholdRecord>,
    command: CommandRecord,
}

/// The floor, its middle and x axis, and the body's place.
type FootholdRecord = (u64, [f64; 3], [f64; 2], [f64; 3]);

#[derive(Serialize, Deserialize)]
struct CommandRecord {
    velocity: [f64; 3],
    overrides_gravity: bool,
    before: [f64; 3],
    is_airborne: bool,
    tolerance: Option<f64>,
}

#[derive(Serialize, Deserialize)]
struct CrossingRecord {
    gait: u8,
    helper_edge: Option<u64>,
    start: [f64; 3],
    end: [f64; 3],
    span: [f64; 3],
    trajectory: TrajectoryRecord,
    passage: Option<PassageRecord>,
    elapsed: f64,
    has_left_the_ground: bool,
}

/// The vehicle, the seat, whether it has boarded, and the exit.
type PassageRecord = (u64, [f64; 2], bool, Option<[f64; 3]>);

/// Products of a few numbers within this bound are finite.
pub(crate) fn load_place(place: [f64; 3]) -> Result<DVec3> {
    sound(place.iter().all(|part| part.abs() <= 1e60), "a place is not finite").map(|()| DVec3::from(place))
}

fn load_spot([x, z]: [f64; 2]) -> Result<DVec2> {
    load_place([x, z, 0.0]).map(DVec3::truncate)
}

impl MotorRecord {
    pub fn of(motor: &Motor) -> Self {
        let FollowerOptions { mover, stop_distance, game_ends_rides, acceleration, is_stopped } = motor.options;
        let Command { velocity, overrides_gravity, before, is_airborne, tolerance } = motor.command;
        let foothold =
            |Foothold { floor, pose, place }| (floor.0, pose.middle.into(), pose.x_axis.into(), place.into());
        Self {
            mover: MoverRecord::of(mover),
            stop_distance,
            game_ends_rides,
            acceleration,
            is_stopped,
            crossing: motor.crossing.as_ref().map(CrossingRecord::of),
            errand: number_of(motor.errand, &ERRANDS),
            events: motor.events.bits(),
            stalled: motor.stalled,
            airborne: motor.airborne,
            missed_leaps: motor.missed_leaps,
            touch: motor.touch,
            is_lifted: motor.stepping.is_lifted,
            wary_for: motor.stepping.wary_for,
            foothold: motor.foothold.map(foothold),
            command: CommandRecord {
                velocity: velocity.into(),
                overrides_gravity,
                before: before.into(),
                is_airborne,
                tolerance,
            },
        }
    }

    pub fn load(self) -> Result<Motor> {
        let Self { stop_distance, game_ends_rides, acceleration, is_stopped, .. } = self;
        let options =
            FollowerOptions { mover: self.mover.load()?, stop_distance, game_ends_rides, acceleration, is_stopped };
        let CommandRecord { velocity, overrides_gravity, before, is_airborne, tolerance } = self.command;
        let foothold = |(floor, middle, x_axis, place)| -> Result<_> {
            let pose = PlatformPose { middle: load_place(middle)?, x_axis: load_spot(x_axis)? };
            Ok(Foothold { floor: FeatureId(floor), pose, place: load_place(place)? })
        };
        Ok(Motor {
            options: options.checked()?,
            crossing: self.crossing.map(CrossingRecord::load).transpose()?,
            errand: numbered(self.errand, &ERRANDS)?,
            events: FollowerEvents::from_bits(self.events).ok_or_else(|| damaged("it has an unknown event"))?,
            stalled: load_amount(self.stalled)?,
            airborne: load_amount(self.airborne)?,
            missed_leaps: self.missed_leaps,
            touch: self.touch.map(load_amount).transpose()?,
            stepping: Stepping { is_lifted: self.is_lifted, wary_for: load_amount(self.wary_for)? },
            foothold: self.foothold.map(foothold).transpose()?,
            command: Command {
                velocity: load_place(velocity)?,
                overrides_gravity,
                before: load_place(before)?,
                is_airborne,
                tolerance: tolerance.map(load_amount).transpose()?,
            },
        })
    }
}

impl CrossingRecord {
    fn of(crossing: &Crossing) -> Self {
        Self {
            gait: number_of(crossing.gait, &GAITS),
            helper_edge: crossing.helper_edge.map(|edge| edge.0),
            start: crossing.start.into(),
            end: crossing.end.into(),
            span: crossing.span.into(),
            trajectory: TrajectoryRecord::of(crossing.trajectory),
            passage: crossing.passage.map(|it| (it.vehicle.0, it.seat.into(), it.has_boarded, it.exit.map(Into::into))),
            elapsed: crossing.elapsed,
            has_left_the_ground: crossing.has_left_the_ground,
        }
    }

    fn load(self) -> Result<Crossing> {
        let (gait, trajectory) = (numbered(self.gait, &GAITS)?, self.trajectory.load()?);
        sound(gait != Gait::Walk, "it leaps or rides where its route is walked")?;
        sound(trajectory.seconds() > 0.0 || gait == Gait::Ride, "a leap takes no time")?;
        let passage = |(vehicle, seat, has_boarded, exit): PassageRecord| -> Result<_> {
            let exit = exit.map(load_place).transpose()?;
            Ok(Passage { vehicle: FeatureId(vehicle), seat: load_spot(seat)?, has_boarded, exit })
        };
        Ok(Crossing {
            gait,
            helper_edge: self.helper_edge.map(FeatureId),
            start: load_place(self.start)?,
            end: load_place(self.end)?,
            span: load_place(self.span)?,
            trajectory,
            passage: self.passage.map(passage).transpose()?,
            elapsed: load_amount(self.elapsed)?,
            has_left_the_ground: self.has_left_the_ground,
        })
    }
}
