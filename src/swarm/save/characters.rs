//! The section with the characters, the lanes and the passengers. A swarm with none of those has none.

use serde::{Deserialize, Serialize};

use crate::character::{FOOTINGS, MotorRecord, load_place};
use crate::level::{PlatformPose, load_amount};
use crate::memory::TryGrow;
use crate::save::*;
use crate::swarm::Swarm;
use crate::swarm::agent::Role;
use crate::swarm::body::lanes::Lane;
use crate::swarm::body::passengers::Passenger;
use crate::swarm::characters::Character;
use crate::{FeatureId, Grid, Result};

#[derive(Serialize, Deserialize)]
struct CharacterRecord {
    slot: u32,
    motor: MotorRecord,
    /// Its place, its last place and its intent.
    vectors: [[f64; 3]; 3],
    footing: u8,
    rests_for: f64,
    deferred_for: f64,
    is_on_loan: bool,
    /// Whether its route only leads near its destination.
    is_cut_off: bool,
}

#[derive(Serialize, Deserialize)]
struct LaneRecord {
    slot: u32,
    points: [[f64; 3]; 4],
    radius: f64,
    headroom: f64,
    rise: f64,
    headway: Option<f64>,
    is_solid: bool,
    is_entered: bool,
    age: f64,
}

/// The slot, the floor, its middle and its x axis.
type PassengerRecord = (u32, u64, [f64; 3], [f64; 2]);

pub(super) fn save(swarm: &Swarm, writer: &mut Writer) {
    if swarm.characters.0.is_empty() && swarm.lanes.0.is_empty() && swarm.passengers.0.is_empty() {
        return;
    }
    writer.section(b"CHAR").list(swarm.characters.0.iter().map(|character| CharacterRecord {
        slot: character.slot,
        motor: MotorRecord::of(&character.motor),
        vectors: [character.place, character.last_place, character.intent].map(Into::into),
        footing: number_of(character.footing, &FOOTINGS),
        rests_for: character.rests_for,
        deferred_for: character.deferred_for,
        is_on_loan: character.is_on_loan,
        is_cut_off: swarm.paths.by_slot.get(&character.slot).is_some_and(|path| path.is_cut_off),
    }));
    writer.list(swarm.lanes.0.iter().map(
        |&Lane { slot, points, radius, headroom, rise, headway, is_solid, is_entered, age, .. }| LaneRecord {
            slot,
            points: points.map(Into::into),
            radius,
            headroom,
            rise,
            headway,
            is_solid,
            is_entered,
            age,
        },
    ));
    writer.list(swarm.passengers.0.iter().map(|Passenger { slot, floor, pose }| -> PassengerRecord {
        (*slot, floor.0, pose.middle.into(), pose.x_axis.into())
    }));
}

pub(super) fn load(swarm: &mut Swarm, reader: &mut Reader, grid: &Grid) -> Result<()> {
    if reader.optional_section(b"CHAR", 1)?.is_none() {
        return Ok(());
    }
    reader.each(|record| load_character(swarm, record))?;
    reader.each(|record| load_lane(swarm, record, grid))?;
    reader.each(|(slot, floor, middle, [x, z]): PassengerRecord| {
        sound(swarm.crowd.slots.at(slot as usize).is_some(), "a passenger has no agent")?;
        let pose = PlatformPose { middle: load_place(middle)?, x_axis: load_place([x, z, 0.0])?.truncate() };
        swarm.passengers.0.try_push(Passenger { slot, floor: FeatureId(floor), pose })
    })
}

fn load_character(swarm: &mut Swarm, record: CharacterRecord) -> Result<()> {
    let CharacterRecord { slot, is_on_loan, .. } = record;
    sound(swarm.crowd.slots.at(slot as usize).is_some(), "a character has no agent")?;
    sound(swarm.characters.0.last().is_none_or(|last| last.slot < slot), "the characters are out of order")?;
    let [place, last_place, intent] = record.vectors.map(load_place);
    let character = Character {
        slot,
        motor: record.motor.load()?,
        place: place?,
        last_place: last_place?,
        footing: numbered(record.footing, &FOOTINGS)?,
        intent: intent?,
        rests_for: load_amount(record.rests_for)?,
        deferred_for: load_amount(record.deferred_for)?,
        is_on_loan,
        corners_left: 0,
    };
    let index = swarm.crowd.index_in(slot);
    let role = &mut swarm.crowd.agents[index].role;
    role.set(Role::CHARACTER, !is_on_loan);
    role.set(Role::TOUCHES, character.motor.touch().is_some());
    if let Some(path) = swarm.paths.by_slot.get_mut(&slot) {
        path.is_cut_off = record.is_cut_off;
    }
    swarm.characters.0.try_push(character)
}

fn load_lane(swarm: &mut Swarm, record: LaneRecord, grid: &Grid) -> Result<()> {
    let LaneRecord { slot, points, is_solid, is_entered, .. } = record;
    sound(swarm.crowd.slots.at(slot as usize).is_some(), "a lane has no agent")?;
    points.into_iter().try_for_each(|point| load_place(point).map(drop))?;
    swarm.lanes.add(Lane {
        slot,
        points: points.map(Into::into),
        radius: load_amount(record.radius)?,
        headroom: load_amount(record.headroom)?,
        rise: load_amount(record.rise)?,
        headway: record.headway.map(load_amount).transpose()?,
        is_solid,
        is_entered,
        age: load_amount(record.age)?,
        cell: grid.rules().cell_size,
    })
}
