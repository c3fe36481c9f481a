//! The section with vehicles, and what conveys movers along helper edges. A level with neither has none.

use serde::{Deserialize, Serialize};

use crate::level::{Level, Placed};
use crate::save::{Many, Reader, Writer, damaged};
use crate::{Conveyance, FeatureId, Result, Seconds, Timetable};

/// What a feature's own record leaves out.
#[derive(Serialize, Deserialize)]
enum Record {
    Vehicle,
    /// The vehicle, and its timetable's period and stay.
    Served(u64, Option<[f64; 2]>),
    /// The speed and the gravity.
    Launch(f32, f32),
}

fn record_of(placed: &Placed) -> Option<Record> {
    match placed {
        Placed::ExtraFloor { floor, .. } => floor.is_vehicle.then_some(Record::Vehicle),
        Placed::HelperEdge { edge, .. } => match edge.conveyance {
            Conveyance::Direct => None,
            Conveyance::Vehicle { floor, timetable } => {
                Some(Record::Served(floor.0, timetable.map(|it| [it.period.0, it.stay.0])))
            }
            Conveyance::Launch { speed, gravity } => Some(Record::Launch(speed, gravity)),
        },
        Placed::Fence { .. } | Placed::Area { .. } => None,
    }
}

pub(super) fn save(level: &Level, writer: &mut Writer) {
    let records = || level.features.iter().filter_map(|(id, placed)| Some((id.0, record_of(placed)?)));
    if records().next().is_some() {
        writer.section(b"CONV").put(&records().collect::<Many<_>>());
    }
}

pub(super) fn load(level: &mut Level, reader: &mut Reader) -> Result<()> {
    if reader.optional_section(b"CONV", 1)?.is_none() {
        return Ok(());
    }
    reader.each(|(id, record): (u64, Record)| {
        let mut placed = level.placed(FeatureId(id))?.clone();
        match (&mut placed, record) {
            (Placed::ExtraFloor { floor, .. }, Record::Vehicle) => floor.is_vehicle = true,
            (Placed::HelperEdge { edge, .. }, Record::Served(floor, timetable)) => {
                let timetable = timetable.map(load_timetable).transpose()?;
                edge.conveyance = Conveyance::Vehicle { floor: FeatureId(floor), timetable };
                edge.check_conveyance()?;
            }
            (Placed::HelperEdge { edge, .. }, Record::Launch(speed, gravity)) => {
                edge.conveyance = Conveyance::Launch { speed, gravity };
                edge.check_conveyance()?;
            }
            _ => return Err(damaged("a vehicle or a launch is a feature of another kind")),
        }
        level.swap_feature(FeatureId(id), Some(placed));
        Ok(())
    })
}

fn load_timetable([period, stay]: [f64; 2]) -> Result<Timetable> {
    Ok(Timetable { period: Seconds::new(period)?, stay: Seconds::new(stay)? })
}
