//! What has changed in a level's ground since some moment, and making the same changes to other ground.
//!
//! A bake that runs in the background uses it to keep the edits made meanwhile. It compares states, so it makes no
//! difference whether they came of edits, regions or a rollback. Features are no part of the ground.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Level;
use super::change::Change;
use super::contour::Contour;
use super::fences::Panel;
use super::layer::Slots;
use super::sheet::Sheet;
use super::terrain::{GROUND, Span};
use super::tracing::Tracing;
use crate::Result;
use crate::memory::{TryGrow, TryRoom, probe_batch, try_collect};
use crate::space::{Column, Rect, Tile};

/// One tile's ground. It shares its layers and contours with the level.
#[derive(Default)]
struct TileCopy {
    sheets: SmallVec<[Sheet; 1]>,
    tracing: Option<Arc<Tracing>>,
    walls: Vec<Panel>,
    laid: Slots,
}

impl TileCopy {
    fn of(level: &Level, tile: Tile) -> Result<Self> {
        let is_own = |panel: &Panel| panel.side.column.tile() == tile;
        Ok(Self {
            sheets: level.terrain.sheets_of(tile).iter().map(|&sheet| level.terrain.sheet(sheet).clone()).collect(),
            tracing: level.contours.share(tile),
            walls: try_collect(level.walls_of(tile.rect()).filter(is_own))?,
            laid: level.coverage.of(tile),
        })
    }

    fn spans(&self, slot: u8) -> impl Iterator<Item = Span> {
        let spans = self.sheets.iter().filter(move |sheet| sheet.used.has(slot)).map(move |sheet| sheet.span(slot));
        spans.filter(|span| span.owner == GROUND)
    }

    fn has_contour(&self, slot: u8, contour: &Contour) -> bool {
        self.tracing.as_ref().is_some_and(|tracing| tracing.at(slot).any(|own| own == *contour))
    }

    /// The slots in which another may have other spans.
    fn differences(&self, other: &Self) -> Slots {
        if self.sheets.len() != other.sheets.len() {
            return Slots::ALL;
        }
        let pairs = self.sheets.iter().zip(&other.sheets);
        pairs.map(|(own, theirs)| own.differences(theirs)).fold(Slots::default(), Slots::with)
    }

    /// What it has and another lacks.
    fn without(&self, other: &Self, slots: Slots) -> Result<Pieces> {
        let spans = slots.iter().flat_map(|slot| self.spans(slot).map(move |span| (slot, span)));
        let contours = self.tracing.iter().flat_map(|tracing| tracing.all());
        let shares_contours = self.tracing.as_ref().map(Arc::as_ptr) == other.tracing.as_ref().map(Arc::as_ptr);
        let contours = contours.take_while(|_| !shares_contours);
        Ok(Pieces {
            spans: try_collect(spans.filter(|&(slot, span)| other.spans(slot).all(|theirs| theirs != span)))?,
            contours: try_collect(contours.filter(|(slot, contour)| !other.has_contour(*slot, contour)))?,
            walls: try_collect(self.walls.iter().copied().filter(|panel| !other.walls.contains(panel)))?,
            laid: self.laid.without(other.laid),
        })
    }
}

/// Some of a tile's ground, by slot.
#[derive(Default, PartialEq)]
struct Pieces {
    spans: Vec<(u8, Span)>,
    contours: Vec<(u8, Contour)>,
    walls: Vec<Panel>,
    laid: Slots,
}

/// How one tile's ground has changed.
pub(crate) struct TileDiff {
    tile: Tile,
    removed: Pieces,
    added: Pieces,
}

/// The ground of the tiles that a rectangle reaches into, as it was at one moment.
pub(crate) struct GroundCopy {
    rect: Rect,
    tiles: FxHashMap<Tile, TileCopy>,
}

impl GroundCopy {
    pub fn empty(rect: Rect) -> Self {
        Self { rect, tiles: FxHashMap::default() }
    }

    pub fn of(level: &Level, rect: Rect) -> Result<Self> {
        let mut copy = Self::empty(rect);
        for tile in copy.tiles_to_compare(level)? {
            probe_batch(copy.tiles.len(), 4 * size_of::<Sheet>())?;
            copy.tiles.make_room(1)?;
            copy.tiles.insert(tile, TileCopy::of(level, tile)?);
        }
        Ok(copy)
    }

    /// Takes the copy again.
    pub fn renew(&mut self, level: &Level) -> Result<()> {
        *self = Self::of(level, self.rect)?;
        Ok(())
    }

    /// In rising order. It takes no longer than listing all of the level's.
    fn tiles_to_compare(&self, level: &Level) -> Result<Vec<Tile>> {
        if self.rect.area() / Tile::SLOTS as u64 <= level.terrain.sheet_count() as u64 {
            return try_collect(self.rect.tiles());
        }
        let known = self.tiles.keys().copied().chain(level.coverage.tiles()).chain(level.contours.tiles());
        let mut tiles = try_collect(known.filter(|tile| tile.rect().clipped(self.rect).area() > 0))?;
        tiles.sort_unstable();
        tiles.dedup();
        Ok(tiles)
    }

    /// Adds to `diffs` how the level differs from it now.
    pub fn compare(&self, level: &Level, diffs: &mut Vec<TileDiff>) -> Result<()> {
        let blank = TileCopy::default();
        for tile in self.tiles_to_compare(level)? {
            let before = self.tiles.get(&tile).unwrap_or(&blank);
            let now = TileCopy::of(level, tile)?;
            let slots = before.differences(&now);
            let diff = TileDiff { tile, removed: before.without(&now, slots)?, added: now.without(before, slots)? };
            if diff.removed != Pieces::default() || diff.added != Pieces::default() {
                probe_batch(diffs.len(), Sheet::MOST_BYTES)?;
                diffs.try_push(diff)?;
            }
        }
        Ok(())
    }
}

impl Change<'_> {
    /// Empties what was emptied and fills what was filled, whatever is there now. Spans outside `rect` stay as they are.
    pub fn redo(&mut self, diff: &TileDiff, rect: Rect) -> Result<()> {
        let TileDiff { tile, removed, added } = diff;
        let part = tile.rect().clipped(rect);
        if part.area() > 0 {
            self.touch(part)?;
        }
        let within = |slot: u8| Some(tile.column(slot)).filter(|&column| part.contains(column));
        for column in removed.laid.iter().filter_map(within) {
            while self.take_span(column, |span| span.owner == GROUND)?.is_some() {}
        }
        for &(slot, span) in &removed.spans {
            within(slot).map_or(Ok(()), |column| self.take_out(column, span))?;
        }
        for &(slot, span) in &added.spans {
            within(slot).map_or(Ok(()), |column| self.fill(column, span))?;
        }
        self.redo_contours(diff)?;
        self.redo_walls(diff)?;
        let laid = self.level.coverage.of(*tile).without(removed.laid).with(added.laid);
        self.set_coverage(*tile, laid).map(drop)
    }

    fn take_out(&mut self, column: Column, span: Span) -> Result<()> {
        if span.bottom == span.top {
            return self.set_floor(column, span.top, None);
        }
        self.carve(column, span.bottom, span.top)
    }

    fn redo_contours(&mut self, TileDiff { tile, removed, added }: &TileDiff) -> Result<()> {
        if removed.contours.is_empty() && added.contours.is_empty() && removed.laid.is_empty() {
            return Ok(());
        }
        let stays =
            |piece: &(u8, Contour)| !removed.laid.has(piece.0) && removed.contours.binary_search(piece).is_err();
        let kept = self.level.contours.of(*tile).into_iter().flat_map(Tracing::all).filter(stays);
        let all = kept.chain(added.contours.iter().copied());
        let mut contours = try_collect(all.map(|(slot, contour)| (slot.into(), contour)))?;
        self.touch(tile.rect())?;
        self.set_tracing(*tile, Tracing::new(&mut contours)?)
    }

    fn redo_walls(&mut self, TileDiff { removed, added, .. }: &TileDiff) -> Result<()> {
        for &panel in &removed.walls {
            if self.level.fences.on(panel.side).contains(&panel) {
                self.remove_panel(panel)?;
            }
        }
        for &panel in &added.walls {
            if !self.level.fences.on(panel.side).contains(&panel) {
                self.add_panel(panel)?;
            }
        }
        Ok(())
    }
}
