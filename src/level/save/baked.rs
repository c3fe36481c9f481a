//! The sections that only a baked level, or one with bodies, has.

use super::{SheetPlaceRecord, load_height};
use crate::Result;
use crate::level::Level;
use crate::level::attributes::FloorAttributes;
use crate::level::body::Body;
use crate::level::contour::{ABYSS, Contour, ContourKind, Tracing};
use crate::level::layer::Node;
use crate::level::terrain::{Span, Terrain};
use crate::limits::MAX_COORDINATE;
use crate::memory::TryGrow;
use crate::save::*;
use crate::space::Tile;

/// A sheet, and the lies of its spans in order of slot, each with how often it is repeated.
type AttributesRecord = (SheetPlaceRecord, Vec<(u32, u8)>);

/// The slot, the kind, the ends, the top and the depth.
type ContourRecord = (u8, u8, [[u8; 2]; 2], i32, u32);

/// The tile's x and z, and its contours.
type TracingRecord = (i32, i32, Vec<ContourRecord>);

const KINDS: [ContourKind; 4] = [ContourKind::Wall, ContourKind::Brink, ContourKind::OneWayBrink, ContourKind::Ladder];

pub(super) fn save(level: &Level, sheets: &[usize], writer: &mut Writer) -> Result<()> {
    if level.terrain.sums()[1] != 0 {
        writer.section(b"LIES").list(sheets.iter().map(|&sheet| save_floor_attributes(&level.terrain, sheet)));
    }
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
    Ok(())
}

pub(super) fn load(level: &mut Level, reader: &mut Reader) -> Result<()> {
    if reader.optional_section(b"LIES", 1)?.is_some() {
        reader.each(|record| load_floor_attributes(&mut level.terrain, record))?;
    }
    if reader.optional_section(b"CONT", 1)?.is_some() {
        reader.each(|record| load_tracing(level, record))?;
    }
    if reader.optional_section(b"BODY", 1)?.is_some() {
        (level.is_for_bodies, level.is_side_view) = reader.take()?;
        reader.each(|values| level.add_body(Body::from_array(values)).map(drop))?;
        sound(!level.bodies.is_empty(), "its list of bodies is empty")?;
    }
    Ok(())
}

fn save_floor_attributes(terrain: &Terrain, sheet: usize) -> AttributesRecord {
    let mut runs: Vec<(u32, u8)> = Vec::new();
    for slot in terrain.used(sheet).iter() {
        let attributes = terrain.span(Node::new(sheet as u32, slot)).attributes.to_bits();
        match runs.last_mut() {
            Some((last, repeats)) if *last == attributes => *repeats += 1,
            _ => runs.push((attributes, 0)),
        }
    }
    (terrain.save_place(sheet), runs)
}

fn load_floor_attributes(terrain: &mut Terrain, ((x, z, deck), runs): AttributesRecord) -> Result<()> {
    let sheet =
        terrain.sheet_on(Tile { x, z }, deck).ok_or_else(|| damaged("it has slopes for a sheet that it lacks"))?;
    let used = terrain.used(sheet as usize);
    let (mut slots, is_one_run) = (used.iter(), runs.len() == 1);
    for (bits, repeats) in runs {
        let attributes = FloorAttributes::from_bits(bits).ok_or_else(|| damaged("a floor has unknown marks"))?;
        if usize::from(repeats) + 1 == used.count() && is_one_run {
            terrain.fill_attributes(sheet, attributes);
            return Ok(());
        }
        for _ in 0..=repeats {
            let node = Node::new(sheet, slots.next().ok_or_else(|| damaged("a sheet has too many slopes"))?);
            terrain.put(node, Span { attributes, ..terrain.span(node) });
        }
    }
    sound(slots.next().is_none(), "a sheet has too few slopes")
}

fn load_tracing(level: &mut Level, (x, z, records): TracingRecord) -> Result<()> {
    let tiles = -MAX_COORDINATE / 16 - 1..=MAX_COORDINATE / 16 + 1;
    sound(tiles.contains(&x) && tiles.contains(&z), "a contour lies outside any grid")?;
    let mut contours = Vec::new();
    for (slot, kind, ends, high, depth) in records {
        let (kind, high) = (numbered(kind, &KINDS)?, load_height(high)?);
        let low = high.saturating_sub_unsigned(depth);
        let low = if depth == ABYSS.cast_unsigned() { low } else { load_height(low)? };
        contours.try_push((slot.into(), Contour { kind, ends, low, high }))?;
    }
    level.contours.make_room()?;
    let old = level.contours.swap(Tile { x, z }, Tracing::new(&mut contours)?);
    sound(old.is_none(), "a tile's contours are there twice")
}
