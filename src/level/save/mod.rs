//! A level's save. Links and indexes follow from it, and are not saved.

mod baked;
mod conveyances;
mod coverage;
mod features;
mod packed;
mod sheets;

use serde::{Deserialize, Serialize};

use self::features::{FeatureRecord, PanelRecord};
use super::feature::FeatureId;
use super::terrain::{GROUND, Terrain};
use super::{Level, Placed};
use crate::level::{CellRecord, TransformRecord, load_transform, save_cell, save_transform};
use crate::limits::{MAX_COORDINATE, MAX_ELEVATION};
use crate::memory::{TryGrow, try_collect};
use crate::save::*;
use crate::space::{CELL_HEIGHT, Height};
use crate::{Breakable, CostFactor, Diagonals, GridOptions, Hexagons, Result, Seconds, TagCost, check};

#[derive(Serialize, Deserialize)]
struct RulesRecord {
    origin: [f32; 3],
    cell_size: [f32; 3],
    diagonals: u8,
    diagonal_counts_as_straight: bool,
    jump_height: f32,
    drop_height: f32,
    headroom: f32,
    snap_height: f32,
    snap_sideways: f32,
    transform: TransformRecord,
    bounds: Option<[CellRecord; 2]>,
    last_id: u64,
}

/// The keys, the ground, the factor and the dislike.
type TagCostRecord = (u32, u32, f32, f32);

/// The feature, the seconds, and the keys that spare it.
type BreakableRecord = (u64, f64, u32);

/// The tile's x and z, and the deck.
pub(crate) type SheetPlaceRecord = (i32, i32, u8);

#[inline]
pub(crate) fn load_height(height: i32) -> Result<Height> {
    let most = 2 * MAX_ELEVATION * CELL_HEIGHT;
    check::within("a height", height, -most..=most)
}

impl Level {
    pub fn save(&self, writer: &mut Writer) -> Result<()> {
        let options = &self.rules.options;
        writer.section(b"RULE").put(&RulesRecord {
            origin: options.origin.into(),
            cell_size: options.cell_size.into(),
            diagonals: options.diagonals as u8,
            diagonal_counts_as_straight: options.diagonal_counts_as_straight,
            jump_height: options.jump_height,
            drop_height: options.drop_height,
            headroom: options.headroom,
            snap_height: options.snap_height,
            snap_sideways: options.snap_sideways,
            transform: save_transform(self.frame.transform),
            bounds: self.bounds.map(|bounds| bounds.map(save_cell)),
            last_id: self.last_id,
        });
        if let Some(hexagons) = options.hexagons {
            writer.section(b"HEXA").put(&number_of(hexagons, &Hexagons::ALL));
        }
        // Empty sheets are saved too, as a swarm may still remember floors on them.
        let mut sheets = try_collect(self.terrain.sheets_in_use())?;
        sheets.sort_unstable_by_key(|&sheet| self.terrain.sheet_place(sheet));
        sheets::save(&self.terrain, &sheets, writer);
        let mut walls = try_collect(self.fences.panels().filter(|panel| panel.owner == GROUND).map(PanelRecord::of))?;
        walls.sort_unstable();
        writer.section(b"WALL").list(walls.iter());
        writer.section(b"FEAT").list(self.features.iter().map(|(id, placed)| (id.0, FeatureRecord::of(placed))));
        if !self.tag_costs.is_empty() {
            let record = |cost: &TagCost| -> TagCostRecord { (cost.keys, cost.ground, cost.factor.0, cost.dislike) };
            writer.section(b"COST").list(self.tag_costs.iter().map(record));
        }
        if !self.breakables.is_empty() {
            let breakables = self.breakables.iter();
            writer
                .section(b"BRAK")
                .list(breakables.map(|(id, it)| -> BreakableRecord { (id.0, it.seconds.0, it.spared_by) }));
        }
        conveyances::save(self, writer);
        baked::save(self, writer)?;
        coverage::save(self, writer)
    }

    pub fn load(reader: &mut Reader) -> Result<Self> {
        let rules: RulesRecord = reader.section(b"RULE")?.take()?;
        let diagonals = [Diagonals::Never, Diagonals::BothSidesOpen, Diagonals::OneSideOpen, Diagonals::Always];
        let hexagons = reader.optional_section(b"HEXA", 1)?.map(|_| numbered(reader.take()?, &Hexagons::ALL));
        let mut level = Level::new(GridOptions {
            hexagons: hexagons.transpose()?,
            origin: rules.origin.into(),
            cell_size: rules.cell_size.into(),
            diagonals: numbered(rules.diagonals, &diagonals)?,
            diagonal_counts_as_straight: rules.diagonal_counts_as_straight,
            jump_height: rules.jump_height,
            drop_height: rules.drop_height,
            headroom: rules.headroom,
            snap_height: rules.snap_height,
            snap_sideways: rules.snap_sideways,
        })?;
        level.frame = level.frame.moved(load_transform(rules.transform))?;
        level.last_id = load_count(rules.last_id)?;
        if let Some([min, max]) = rules.bounds {
            let is_sound = |axis: usize| {
                -2 * MAX_COORDINATE <= min[axis] && min[axis] <= max[axis] && max[axis] <= 2 * MAX_COORDINATE
            };
            sound((0..3).all(is_sound), "its bounds are inside out or too wide")?;
            level.bounds = Some([min, max].map(|[x, y, z]| crate::Cell::new(x, y, z)));
        }
        sheets::load(&mut level.terrain, reader)?;
        reader.section(b"WALL")?.each(|panel: PanelRecord| {
            level.fences.make_room()?;
            panel.load(GROUND).map(|panel| level.fences.add(panel))
        })?;
        reader.section(b"FEAT")?.each(|(id, feature): (u64, FeatureRecord)| {
            let last = level.features.last_key_value().map_or(0, |(id, _)| id.0);
            sound(last < id && id <= level.last_id, "its features are out of order")?;
            let placed = feature.load(id, &level)?;
            if let Placed::Fence { panels, .. } = &placed {
                panels.iter().try_for_each(|&panel| level.fences.make_room().map(|()| level.fences.add(panel)))?;
            }
            level.make_room_for(&placed)?;
            level.swap_feature(FeatureId(id), Some(placed));
            Ok(())
        })?;
        if reader.optional_section(b"COST", 1)?.is_some() {
            reader.each(|(keys, ground, factor, dislike): TagCostRecord| {
                level.tag_costs.try_push(TagCost { keys, ground, factor: CostFactor::new(factor)?, dislike })
            })?;
            TagCost::check_all(&level.tag_costs)?;
        }
        if reader.optional_section(b"BRAK", 1)?.is_some() {
            reader.each(|(id, seconds, spared_by): BreakableRecord| {
                level.breakables.insert(FeatureId(id), Breakable { seconds: Seconds::new(seconds)?, spared_by });
                let is_an_obstacle = level.features.get(&FeatureId(id)).is_some_and(Placed::is_an_obstacle);
                sound(is_an_obstacle, "a breakable is neither a blocker nor a fence")
            })?;
        }
        conveyances::load(&mut level, reader)?;
        sheets::skip_lies(reader)?;
        baked::load(&mut level, reader)?;
        coverage::load(&mut level, reader).map(|()| level)
    }
}

impl Terrain {
    pub fn save_place(&self, sheet: usize) -> SheetPlaceRecord {
        let (tile, deck) = self.sheet_place(sheet);
        (tile.x, tile.z, deck)
    }
}
