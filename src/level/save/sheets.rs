//! The sections that hold the sheets: one for their spans, and a later one for how those lie if any were baked.

use serde::{Deserialize, Serialize};

use super::{SheetPlaceRecord, load_height};
use crate::Result;
use crate::level::attributes::FloorAttributes;
use crate::level::layer::{Node, Slots};
use crate::level::sheet::Sheet;
use crate::level::terrain::{Span, Terrain};
use crate::level::{SurfaceRecord, load_surface, save_surface};
use crate::limits::MAX_COORDINATE;
use crate::save::*;
use crate::space::Tile;

/// Values for a sheet's spans in order of slot, each with how often it is repeated.
type Runs<T> = Vec<(T, u8)>;

#[derive(Serialize, Deserialize)]
struct SheetRecord {
    place: SheetPlaceRecord,
    /// A bit for each slot that has a span.
    used: [u8; 32],
    runs: Runs<SpanRecord>,
}

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
struct SpanRecord {
    top: i32,
    thickness: u32,
    surface: Option<SurfaceRecord>,
    owner: u64,
}

type AttributesRecord = (SheetPlaceRecord, Runs<u32>);

fn runs_of<T: PartialEq>(terrain: &Terrain, sheet: usize, value_of: impl Fn(Span) -> T) -> Runs<T> {
    let mut runs = Runs::new();
    for slot in terrain.used(sheet).iter() {
        let value = value_of(terrain.span(Node::new(sheet as u32, slot)));
        match runs.last_mut() {
            Some((last, repeats)) if *last == value => *repeats += 1,
            _ => runs.push((value, 0)),
        }
    }
    runs
}

pub(super) fn save_spans(terrain: &Terrain, sheets: &[usize], writer: &mut Writer) {
    let span_record = |Span { bottom, top, surface, owner, .. }| SpanRecord {
        top,
        thickness: top.abs_diff(bottom),
        surface: surface.map(save_surface),
        owner,
    };
    writer.section(b"TERR").list(sheets.iter().map(|&sheet| SheetRecord {
        place: terrain.save_place(sheet),
        used: std::array::from_fn(|byte| terrain.used(sheet).0[byte / 8].to_le_bytes()[byte % 8]),
        runs: runs_of(terrain, sheet, span_record),
    }));
}

pub(super) fn save_attributes(terrain: &Terrain, sheets: &[usize], writer: &mut Writer) {
    if terrain.sums()[1] != 0 {
        writer.section(b"LIES").list(sheets.iter().map(|&sheet| -> AttributesRecord {
            (terrain.save_place(sheet), runs_of(terrain, sheet, |span| span.attributes.to_bits()))
        }));
    }
}

/// Reads both sections side by side, so that each sheet is packed once, and before the next is read.
pub(super) fn load(terrain: &mut Terrain, reader: &mut Reader) -> Result<()> {
    let count: u64 = reader.section(b"TERR")?.take()?;
    let mut lies = reader.look_ahead(b"LIES", 1)?;
    if let Some(lies) = &mut lies {
        sound(lies.take::<u64>()? == count, "its slopes are not those of its sheets")?;
    }
    let mut spans = [Span::ground(0, 0, None); Tile::SLOTS];
    for _ in 0..count {
        let record = reader.take()?;
        let attributes = lies.as_mut().map(Reader::take).transpose()?;
        let sheet = load_sheet(record, attributes, &mut spans)?;
        let number = terrain.sheet_for(sheet.tile, sheet.deck)?;
        sound(terrain.used(number as usize).is_empty(), "a sheet is there twice")?;
        terrain.swap_sheet(number, sheet);
    }
    terrain.trim();
    lies.map_or(Ok(()), Reader::finish_section)
}

/// Passes over the section that [`load`] has read already.
pub(super) fn skip_attributes(reader: &mut Reader) -> Result<()> {
    if reader.optional_section(b"LIES", 1)?.is_some() {
        reader.skip_section();
    }
    Ok(())
}

fn load_sheet(
    record: SheetRecord,
    attributes: Option<AttributesRecord>,
    spans: &mut [Span; Tile::SLOTS],
) -> Result<Sheet> {
    let (x, z, deck) = record.place;
    let tiles = -MAX_COORDINATE / 16..=MAX_COORDINATE / 16;
    sound(tiles.contains(&x) && tiles.contains(&z), "a sheet lies outside any grid")?;
    let sheet = Sheet::at(Tile { x, z }, deck);
    let used = Slots(std::array::from_fn(|word| u64::from_le_bytes(record.used.as_chunks().0[word])));
    sound(length_of(&record.runs) == used.count(), "a sheet has too many or too few spans")?;
    if let Some((place, runs)) = &attributes {
        sound(*place == record.place, "its slopes are not those of its sheets")?;
        sound(length_of(runs) == used.count(), "a sheet has too many or too few slopes")?;
    }
    let lies = attributes.map_or(Runs::new(), |(_, runs)| runs);

    if let ([(span, _)], 0..=1) = (&record.runs[..], lies.len()) {
        let attributes = load_attributes(lies.first().map_or(0, |&(bits, _)| bits))?;
        return Ok(sheet.filled_with(used, Span { attributes, ..load_span(*span)? }));
    }
    let mut slots = used.iter().map(usize::from);
    for (span, repeats) in record.runs {
        let span = load_span(span)?;
        slots.by_ref().take(usize::from(repeats) + 1).for_each(|slot| spans[slot] = span);
    }
    let mut slots = used.iter().map(usize::from);
    for (bits, repeats) in lies {
        let attributes = load_attributes(bits)?;
        slots.by_ref().take(usize::from(repeats) + 1).for_each(|slot| spans[slot].attributes = attributes);
    }
    Ok(sheet.holding(used, spans))
}

fn length_of<T>(runs: &Runs<T>) -> usize {
    runs.iter().map(|(_, repeats)| usize::from(*repeats) + 1).sum()
}

#[inline]
fn load_span(SpanRecord { top, thickness, surface, owner }: SpanRecord) -> Result<Span> {
    let bottom = load_height(top.saturating_sub_unsigned(thickness))?;
    Ok(Span { owner, ..Span::ground(bottom, load_height(top)?, surface.map(load_surface).transpose()?) })
}

fn load_attributes(bits: u32) -> Result<FloorAttributes> {
    FloorAttributes::from_bits(bits).ok_or_else(|| damaged("a floor has unknown marks"))
}
