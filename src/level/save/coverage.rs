//! The section that says which columns are loaded. The first three formats have none.

use rustc_hash::FxHashMap;

use crate::Result;
use crate::level::Level;
use crate::level::layer::Slots;
use crate::limits::{MAX_CELLS, MAX_COORDINATE};
use crate::memory::{TryRoom, try_collect};
use crate::save::{Reader, Writer, sound};
use crate::space::{Rect, Tile};

/// The x and z of a tile or of a square of tiles, and a bit for each of its slots.
type SlotsRecord = (i32, i32, [u64; 4]);

pub(super) fn save(level: &Level, writer: &mut Writer) -> Result<()> {
    writer.section(b"LAID").put(&level.is_streamed);
    for map in [&level.coverage.whole, &level.coverage.partial] {
        let mut records: Vec<SlotsRecord> = try_collect(map.iter().map(|(tile, slots)| (tile.x, tile.z, slots.0)))?;
        records.sort_unstable();
        writer.list(records.iter());
    }
    Ok(())
}

pub(super) fn load(level: &mut Level, reader: &mut Reader) -> Result<()> {
    if reader.optional_section(b"LAID", 1)?.is_none() {
        return cover_the_bounds(level);
    }
    level.is_streamed = reader.take()?;
    load_map(&mut level.coverage.whole, reader, MAX_COORDINATE / 256)?;
    load_map(&mut level.coverage.partial, reader, MAX_COORDINATE / 16)
}

fn load_map(map: &mut FxHashMap<Tile, Slots>, reader: &mut Reader, farthest: i32) -> Result<()> {
    reader.each(|(x, z, slots): SlotsRecord| {
        let is_near = x.unsigned_abs().max(z.unsigned_abs()) <= farthest.unsigned_abs() + 1;
        sound(is_near && slots != [0; 4], "what it has loaded lies outside any grid")?;
        map.make_room(1)?;
        map.insert(Tile { x, z }, Slots(slots));
        Ok(())
    })
}

/// Of a level that is strewn over a vast area, only the tiles with any ground count.
fn cover_the_bounds(level: &mut Level) -> Result<()> {
    let Some([min, max]) = level.bounds else { return Ok(()) };
    let (bounds, Level { terrain, coverage, .. }) = (Rect { min: min.column(), max: max.column() }, level);
    let mut cover = |tile: Tile| {
        let part = tile.rect().clipped(bounds);
        coverage.make_room().map(|()| coverage.set(tile, Slots::of(part)))
    };
    if bounds.area() <= MAX_CELLS {
        return bounds.tiles().try_for_each(cover);
    }
    terrain.sheets_in_use().try_for_each(|sheet| cover(terrain.sheet_place(sheet).0))
}
