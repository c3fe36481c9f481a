//! The sections that only a baked level, or one with bodies, has.

use super::load_height;
use crate::Result;
use crate::level::Level;
use crate::level::body::Body;
use crate::level::contour::{ABYSS, Contour, ContourKind};
use crate::level::tracing::Tracing;
use crate::limits::MAX_COORDINATE;
use crate::memory::TryGrow;
use crate::save::*;
use crate::space::Tile;

/// The slot, the kind, the ends, the top and the depth.
type ContourRecord = (u8, u8, [[u8; 2]; 2], i32, u32);

/// The tile's x and z, and its contours.
type TracingRecord = (i32, i32, Vec<ContourRecord>);

pub(super) fn save(level: &Level, writer: &mut Writer) -> Result<()> {
    if !level.contours.is_empty() {
        let record = |(slot, contour): (u8, Contour)| -> ContourRecord {
            (slot, contour.kind as u8, contour.ends, contour.high, contour.depth().cast_unsigned())
        };
        let tracings = level.contours.in_order()?.into_iter();
        writer.section(b"CONT").list(
            tracings.map(|(tile, tracing)| -> TracingRecord { (tile.x, tile.z, tracing.all().map(record).collect()) }),
        );
    }
    if !level.bodies.is_empty() {
        writer
            .section(b"BODY")
            .put(&(level.is_for_bodies, level.is_side_view))
            .list(level.bodies.iter().map(|body| body.in_world.to_array()));
    }
    if level.bodies.iter().any(|body| body.in_world.drops_through) {
        writer.section(b"THRU").list(level.bodies.iter().map(|body| body.in_world.drops_through));
    }
    Ok(())
}

pub(super) fn load(level: &mut Level, reader: &mut Reader) -> Result<()> {
    if reader.optional_section(b"CONT", 1)?.is_some() {
        reader.each(|record| load_tracing(level, record))?;
    }
    if reader.optional_section(b"BODY", 1)?.is_some() {
        (level.is_for_bodies, level.is_side_view) = reader.take()?;
        reader.each(|values| level.add_body(Body::from_array(values)).map(drop))?;
        sound(!level.bodies.is_empty(), "its list of bodies is empty")?;
    }
    if reader.optional_section(b"THRU", 1)?.is_some() {
        let flags: Vec<bool> = reader.list(Ok)?;
        sound(flags.len() == level.bodies.len(), "its options are not those of its bodies")?;
        for (body, drops_through) in level.bodies.iter_mut().zip(flags) {
            body.in_world.drops_through = drops_through;
        }
    }
    Ok(())
}

fn load_tracing(level: &mut Level, (x, z, records): TracingRecord) -> Result<()> {
    let tiles = -MAX_COORDINATE / 16 - 1..=MAX_COORDINATE / 16 + 1;
    sound(tiles.contains(&x) && tiles.contains(&z), "a contour lies outside any grid")?;
    let mut contours = Vec::new();
    contours.make_room(records.len())?;
    for (slot, kind, ends, high, depth) in records {
        let (kind, high) = (numbered(kind, &ContourKind::ALL)?, load_height(high)?);
        let low = high.saturating_sub_unsigned(depth);
        let low = if depth == ABYSS.cast_unsigned() { low } else { load_height(low)? };
        contours.push((slot.into(), Contour { kind, ends, low, high }));
    }
    level.contours.make_room()?;
    let old = level.contours.swap(Tile { x, z }, Tracing::new(&mut contours)?);
    sound(old.is_none(), "a tile's contours are there twice")
}
