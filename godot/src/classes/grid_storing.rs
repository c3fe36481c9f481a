//! A grid's stored bake: starting from it while the level is unchanged, and keeping it filled.

use wendway::{BakeRequest, Grid, Result, Scenery};

use super::*;
use crate::stored::{self, WendwayStoredBake};
use crate::task::Task;

/// What a bake is made from.
pub struct Reading {
    /// A hash of the settings, and of the cells that are laid with no bake.
    settings: u64,
    pub scenery: Scenery,
}

impl Reading {
    pub fn new(blank: &mut Grid, scenery: Scenery, request: &BakeRequest) -> Result<Self> {
        // A level is the same wherever its scene is put.
        let transform = blank.transform();
        blank.set_transform(ww::Transform::at(Vec3::ZERO))?;
        let cells = blank.checksum();
        blank.set_transform(transform)?;
        let numbers = request.bounds.iter().flatten().flat_map(Vec3::to_array).chain(request.max_slope);
        Ok(Self { settings: numbers.fold(cells, |sum, number| mix(sum, number.to_bits().into())), scenery })
    }

    fn checksum(&self, grid: &Grid) -> i64 {
        mix(self.settings, self.scenery.checksum(grid)).cast_signed()
    }
}

/// A step of FNV-1.
fn mix(sum: u64, word: u64) -> u64 {
    sum.wrapping_mul(0x100_0000_01b3) ^ word
}

#[derive(Default)]
pub struct Storing {
    pub is_due: bool,
    /// With the checksum of the level that is being packed.
    pub running: Option<(Task<Vec<u8>>, i64)>,
}

impl GridClass {
    /// Gives whether it has done so, and needs no bake.
    pub(super) fn start_from_the_stored_bake(&mut self) -> bool {
        let Some(stored) = self.stored_bake.clone().filter(|stored| !stored.bind().data.is_empty()) else {
            return false;
        };
        let loaded = self.take_stock().and_then(|()| stored::unpack(&stored.bind().data));
        let opened = loaded.and_then(|grid| {
            if !grid.bodies().eq(self.all_bodies()) && self.take_over_the_fit_of(&grid)? {
                self.take_stock()?;
            }
            self.read_lattice()?;
            self.take_up(grid)
        });
        if self.or_report(opened).is_none() {
            return false;
        }
        if self.is_watching() || self.follows_cells() {
            drop(self.survey_once());
        }
        let is_current = self.is_baked_from(stored.bind().checksum);
        if !is_current && !is_editor() {
            let name = self.base().get_name();
            godot_warn!(
                "{name}: the level has changed since its bake was stored, so it is baked again. Open and save its scene"
            );
        }
        is_current
    }

    fn is_baked_from(&mut self, checksum: i64) -> bool {
        // A game may ship its bake without the level that it was made from.
        if self.trusts_stored_bake || !self.has_sources() {
            return true;
        }
        // Only the editor can give a checksum to a bake that has none.
        if checksum == 0 {
            return !(is_editor() && self.is_watching());
        }
        let Ok((blank, reading)) = self.read_all() else { return true };
        let is_current = reading.checksum(&blank) == checksum;
        if is_current {
            self.note_baked(&blank, reading);
        }
        is_current
    }

    /// Of the level when it was last baked, or 0 if that is not known.
    fn level_checksum(&self, host: &Host) -> i64 {
        let checksum = |reading: &Reading| host.grid.read(|grid| Result::<_>::Ok(reading.checksum(grid))).ok();
        self.baking.reading().and_then(checksum).unwrap_or(0)
    }

    pub(super) fn pack(&mut self, save: &[u8]) -> Result<Gd<WendwayStoredBake>> {
        let host = self.host()?;
        let data = stored::pack(save, &host.feature_ids())?.into();
        Ok(Gd::from_object(WendwayStoredBake { data, checksum: self.level_checksum(&host) }))
    }

    pub(super) fn keep_stored(&mut self) {
        let (Some(mut stored), Some(host)) = (self.stored_bake.clone(), self.host.clone()) else { return };
        if let Some((task, checksum)) = self.storing.running.take_if(|(task, _)| task.is_done()) {
            if let Some(data) = self.or_report(task.wait()) {
                // Only `set` tells the editor that the resource wants saving.
                stored.set("data", &PackedByteArray::from(data).to_variant());
                stored.set("checksum", &checksum.to_variant());
            }
            stored.emit_changed();
        } else if self.storing.running.is_none()
            && (std::mem::take(&mut self.storing.is_due) || stored.bind().data.is_empty())
        {
            let shared = host.grid.clone();
            let features = host.feature_ids();
            let checksum = self.level_checksum(&host);
            let task = self.or_report(Task::start(move |line| {
                let save = shared.read(Grid::save)?;
                line.report(1.0).and_then(|()| stored::pack(&save, &features))
            }));
            self.storing.running = task.map(|task| (task, checksum));
        }
    }
}
