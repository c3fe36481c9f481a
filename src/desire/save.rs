//! Saving and loading desire paths. The heat follows from the points and the grid, and is worked out again.

use serde::{Deserialize, Serialize};

use super::{DesireOptions, DesirePaths, Kind, KindId, Point};
use crate::arena::Arena;
use crate::level::{CellRecord, MoverRecord, load_cell, save_cell};
use crate::limits::MAX_WEIGHT;
use crate::save::{Owner, Writer, sound};
use crate::{Grid, Result, Seconds, Snapshot, check, save};

#[derive(Serialize, Deserialize)]
struct OptionsRecord {
    mover: MoverRecord,
    fuzz: f32,
    traffic_weight: f32,
    traffic_half_life: Option<f64>,
}

#[derive(Serialize, Deserialize)]
struct PointRecord {
    cell: CellRecord,
    kind: u64,
    importance: Option<f32>,
    user_data: u64,
}

const NAME: &str = "desire paths";

impl DesirePaths {
    /// Notes how they are now, at a cost that follows their points and real traffic.
    pub fn take_snapshot(&self, grid: &Grid, snapshot: &mut Snapshot) -> Result<()> {
        self.write(None).map(|save| snapshot.put_save(NAME, grid.stamp(), save))
    }

    /// Puts them back as they were in a snapshot. The grid must have been rolled back first, unless it has not been edited.
    pub fn roll_back(&mut self, grid: &Grid, snapshot: &Snapshot) -> Result<()> {
        Self::read(None, snapshot.save_of(NAME, "grid", grid.stamp())?).map(|old| *self = old)
    }

    /// Its kinds, points and real traffic, as bytes that are the same on every platform.
    pub fn save(&self, grid: &Grid) -> Result<Vec<u8>> {
        self.write(Some(grid.checksum_of_cells()))
    }

    fn write(&self, owner: Owner) -> Result<Vec<u8>> {
        let mut writer = Writer::owned(save::Kind::DESIRE_PATHS, owner);
        let DesireOptions { mover, fuzz, traffic_weight, traffic_half_life, any_angle } = self.options;
        let (mover, traffic_half_life) = (MoverRecord::of(mover), traffic_half_life.map(Seconds::get));
        writer.section(b"OPTS").put(&OptionsRecord { mover, fuzz, traffic_weight, traffic_half_life });
        writer.section(b"KIND").list(self.kinds.iter().map(|kind| [kind.importance, kind.range, kind.reach]));
        self.points.save(writer.section(b"PONT"), |&Point { cell, kind, importance, user_data }| PointRecord {
            cell: save_cell(cell),
            kind: kind.0,
            importance,
            user_data,
        });
        writer.section(b"TRAF").list(self.traffic.iter().map(|(&cell, &traffic)| (save_cell(cell), traffic)));
        if any_angle {
            writer.section(b"ANGL");
        }
        writer.finish()
    }

    /// The desire paths that were saved. The grid must be as it was then.
    pub fn load(grid: &Grid, bytes: &[u8]) -> Result<Self> {
        Self::read(Some(grid.checksum_of_cells()), bytes)
    }

    fn read(owner: Owner, bytes: &[u8]) -> Result<Self> {
        save::read(bytes, save::Kind::DESIRE_PATHS, |reader| {
            reader.check_owner("grid", owner)?;
            let OptionsRecord { mover, fuzz, traffic_weight, traffic_half_life } = reader.section(b"OPTS")?.take()?;
            let (mover, traffic_half_life) = (mover.load()?, traffic_half_life.map(Seconds::new).transpose()?);
            let kinds = reader
                .section(b"KIND")?
                .list(|[importance, range, reach]: [f32; 3]| Kind { importance, range, reach }.checked())?;
            sound(kinds.len() >= Kind::BUILT_IN.len(), "a built-in kind is missing")?;
            let mut paths =
                Self::of(kinds, DesireOptions { mover, fuzz, traffic_weight, traffic_half_life, any_angle: false })?;
            let weight = |weight| check::within("a weight", weight, 0.0..=MAX_WEIGHT);
            paths.points = Arena::load(
                "point of interest",
                reader.section(b"PONT")?,
                |PointRecord { cell, kind, importance, user_data }| {
                    paths.kind(KindId(kind))?;
                    Ok(Point {
                        cell: load_cell(cell)?,
                        kind: KindId(kind),
                        importance: importance.map(weight).transpose()?,
                        user_data,
                    })
                },
            )?;
            reader.section(b"TRAF")?.each(|(cell, traffic): (CellRecord, f32)| {
                crate::memory::probe_batch(paths.traffic.len(), super::TRAFFIC_BYTES)?;
                paths.traffic.insert(load_cell(cell)?, weight(traffic)?);
                Ok(())
            })?;
            paths.options.any_angle = reader.optional_section(b"ANGL", 1)?.is_some();
            Ok(paths)
        })
    }
}
