//! The section that holds the sheets.
//!
//! Its first version has every sheet as runs of spans, and leaves how those lie to a later section. The second has both in
//! one record, and uneven baked ground packed.

use serde::{Deserialize, Serialize};

use super::packed::PackedRecord;
use super::{SheetPlaceRecord, load_height};
use crate::Result;
use crate::level::attributes::FloorAttributes;
use crate::level::layer::Slots;
use crate::level::sheet::Sheet;
use crate::level::terrain::{Span, Terrain};
use crate::level::{SurfaceRecord, load_surface, save_surface};
use crate::limits::MAX_COORDINATE;
use crate::save::*;
use crate::space::Tile;

const VERSION: u32 = 2;

/// Values for a sheet's spans in order of slot, each with how often it is repeated.
type Runs<T> = Vec<(T, u8)>;

/// A bit for each slot that has a span.
type UsedRecord = [u8; 32];

type SheetRecord = (SheetPlaceRecord, UsedRecord, SpansRecord);

#[derive(Serialize, Deserialize)]
enum SpansRecord {
    /// The spans, and the bits of their attributes. Those are left out if all are 0.
    Runs(Runs<SpanRecord>, Runs<u32>),
    Packed(PackedRecord),
}

#[derive(Serialize, Deserialize, Clone, Copy, PartialEq)]
struct SpanRecord {
    top: i32,
    thickness: u32,
    surface: Option<SurfaceRecord>,
    owner: u64,
}

/// The first version's records, in its own section and in `LIES`.
type FirstSheetRecord = (SheetPlaceRecord, UsedRecord, Runs<SpanRecord>);
type LiesRecord = (SheetPlaceRecord, Runs<u32>);

pub(super) fn save(terrain: &Terrain, sheets: &[usize], writer: &mut Writer) {
    writer.versioned_section(b"TERR", VERSION).list(sheets.iter().map(|&number| -> SheetRecord {
        let sheet = terrain.sheet(number as u32);
        let used = std::array::from_fn(|byte| sheet.used.0[byte / 8].to_le_bytes()[byte % 8]);
        (terrain.save_place(number), used, save_spans(sheet))
    }));
}

fn save_spans(sheet: &Sheet) -> SpansRecord {
    // It is packed anew, so that the same ground gives the same bytes however it came about.
    if let Some(packed) = sheet.packed_anew() {
        return SpansRecord::Packed(PackedRecord::of(&packed));
    }
    let spans = runs_of(sheet, |Span { bottom, top, surface, owner, .. }| SpanRecord {
        top,
        thickness: top.abs_diff(bottom),
        surface: surface.map(save_surface),
        owner,
    });
    let mut lies = runs_of(sheet, |span| span.attributes.to_bits());
    if let [(0, _)] = lies[..] {
        lies.clear();
    }
    SpansRecord::Runs(spans, lies)
}

fn runs_of<T: PartialEq>(sheet: &Sheet, value_of: impl Fn(Span) -> T) -> Runs<T> {
    let mut runs = Runs::new();
    for value in sheet.used.iter().map(|slot| value_of(sheet.span(slot))) {
        match runs.last_mut() {
            Some((last, repeats)) if *last == value => *repeats += 1,
            _ => runs.push((value, 0)),
        }
    }
    runs
}

pub(super) fn load(terrain: &mut Terrain, reader: &mut Reader) -> Result<()> {
    match reader.versioned_section(b"TERR", VERSION)? {
        1 => load_first_version(terrain, reader)?,
        _ => reader.each(|record| load_sheet(terrain, record))?,
    }
    terrain.trim();
    Ok(())
}

/// Reads both sections side by side, so that each sheet is packed before the next is read.
fn load_first_version(terrain: &mut Terrain, reader: &mut Reader) -> Result<()> {
    const MISMATCH: &str = "its slopes are not those of its sheets";
    let count: u64 = reader.take()?;
    let mut lies_reader = reader.look_ahead(b"LIES", 1)?;
    if let Some(lies_reader) = &mut lies_reader {
        sound(lies_reader.take::<u64>()? == count, MISMATCH)?;
    }
    for _ in 0..count {
        let (place, used, spans): FirstSheetRecord = reader.take()?;
        let (own_place, lies): LiesRecord = lies_reader.as_mut().map_or(Ok((place, Runs::new())), Reader::take)?;
        sound(own_place == place, MISMATCH)?;
        load_sheet(terrain, (place, used, SpansRecord::Runs(spans, lies)))?;
    }
    lies_reader.map_or(Ok(()), Reader::finish_section)
}

/// Passes over the section that was read along with the first version.
pub(super) fn skip_lies(reader: &mut Reader) -> Result<()> {
    if reader.optional_section(b"LIES", 1)?.is_some() {
        reader.skip_section();
    }
    Ok(())
}

fn load_sheet(terrain: &mut Terrain, ((x, z, deck), used, spans): SheetRecord) -> Result<()> {
    let tiles = -MAX_COORDINATE / 16..=MAX_COORDINATE / 16;
    sound(tiles.contains(&x) && tiles.contains(&z), "a sheet lies outside any grid")?;
    let number = terrain.sheet_for(Tile { x, z }, deck)?;
    sound(terrain.used(number as usize).is_empty(), "a sheet is there twice")?;
    let bare = Sheet::at(Tile { x, z }, deck);
    let used = Slots(std::array::from_fn(|word| u64::from_le_bytes(used.as_chunks().0[word])));
    let sheet = match spans {
        SpansRecord::Runs(spans, lies) => load_runs(bare, used, &spans, &lies)?,
        SpansRecord::Packed(record) => record.load(bare, used)?,
    };
    terrain.swap_sheet(number, sheet);
    Ok(())
}

fn load_runs(bare: Sheet, used: Slots, runs: &Runs<SpanRecord>, lies: &Runs<u32>) -> Result<Sheet> {
    sound(length_of(runs) == used.count(), "a sheet has too many or too few spans")?;
    sound(lies.is_empty() || length_of(lies) == used.count(), "a sheet has too many or too few slopes")?;
    if let ([(span, _)], 0..=1) = (&runs[..], lies.len()) {
        let attributes = load_attributes(lies.first().map_or(0, |&(bits, _)| bits))?;
        return Ok(bare.filled_with(used, Span { attributes, ..load_span(*span)? }));
    }
    let mut spans = [Span::ground(0, 0, None); Tile::SLOTS];
    let mut slots = used.iter().map(usize::from);
    for &(span, repeats) in runs {
        let span = load_span(span)?;
        slots.by_ref().take(usize::from(repeats) + 1).for_each(|slot| spans[slot] = span);
    }
    let mut slots = used.iter().map(usize::from);
    for &(bits, repeats) in lies {
        let attributes = load_attributes(bits)?;
        slots.by_ref().take(usize::from(repeats) + 1).for_each(|slot| spans[slot].attributes = attributes);
    }
    Ok(bare.holding(used, &spans))
}

fn length_of<T>(runs: &Runs<T>) -> usize {
    runs.iter().map(|(_, repeats)| usize::from(*repeats) + 1).sum()
}

#[inline]
fn load_span(SpanRecord { top, thickness, surface, owner }: SpanRecord) -> Result<Span> {
    let bottom = load_height(top.saturating_sub_unsigned(thickness))?;
    Ok(Span { owner, ..Span::ground(bottom, load_height(top)?, surface.map(load_surface).transpose()?) })
}

pub(super) fn load_attributes(bits: u32) -> Result<FloorAttributes> {
    FloorAttributes::from_bits(bits).ok_or_else(|| damaged("a floor has unknown marks"))
}
