//! Worlds that stream: clearing a region, saving one, and loading it again in slices.

use std::ops::Range;

use glam::Vec3;

use super::Grid;
use crate::error::ensure;
use crate::level::{CellRecord, Change, Excerpt, Level, Shift, load_cell, save_cell};
use crate::limits::MAX_CELLS;
use crate::memory::{TryGrow, try_collect};
use crate::save::{Kind, Writer};
use crate::space::{Column, Rect, Tile};
use crate::{Budget, Cell, FeatureId, Progress, Result, check, save};

/// Work units for a tile, and for each of its spans and each class that follows edits.
const TILE_WORK: usize = 64;
const SPAN_WORK: usize = 6;

/// A region's save on its way into a grid, a few tiles at a time.
pub struct RegionJob {
    excerpt: Excerpt,
    shift: Shift,
    /// The parts of tiles that it is to fill, each with its features' places in `anchored`.
    parts: Vec<(Rect, Range<usize>)>,
    laid: usize,
    anchored: Vec<FeatureId>,
    added: Vec<FeatureId>,
}

/// The columns from one cell to another. Heights do not count.
fn rect_of([first, second]: [Cell; 2]) -> Result<Rect> {
    let corner = |name, cell: Cell| Cell { y: 0, ..cell }.checked(name).map(|cell| Rect::of(cell.column()));
    let rect = corner("the region's corner", first)?.union(corner("the region's corner", second)?);
    check::at_most("columns in one region", rect.area(), MAX_CELLS).map(|()| rect)
}

impl RegionJob {
    #[cfg(feature = "ffi")]
    pub(crate) fn bytes(&self) -> usize {
        self.excerpt.level.bytes()
    }

    /// Reads what [`Grid::save_region`] wrote, to be laid `offset` cells from where it was. It needs no grid yet, so any
    /// thread can do it.
    pub fn new(bytes: &[u8], offset: Cell) -> Result<Self> {
        let excerpt = save::read(bytes, Kind::REGION, |reader| {
            let [first, second]: [CellRecord; 2] = reader.section(b"RECT")?.take()?;
            Ok(Excerpt { rect: rect_of([load_cell(first)?, load_cell(second)?])?, level: Level::load(reader)? })
        })?;
        let (across, up) = (2 * crate::limits::MAX_COORDINATE, crate::limits::MAX_ELEVATION);
        check::within("offset.x", offset.x, -across..=across)?;
        check::within("offset.y", offset.y, -up..=up)?;
        check::within("offset.z", offset.z, -across..=across)?;
        let (shift, rect) = (Shift(offset), Shift(offset).rect(excerpt.rect));
        rect_of([rect.min, rect.max].map(|corner| corner.cell_at(0)))?;

        let anchors = excerpt.level.features.iter().filter_map(|(&id, placed)| Some((placed.anchor()?, id)));
        let anchors = anchors.filter(|&(anchor, _)| excerpt.rect.contains(anchor));
        let mut anchors = try_collect(anchors.map(|(anchor, id)| (shift.column(anchor).tile(), id)))?;
        anchors.sort_unstable();
        let features_of = |tile: Tile| {
            anchors.partition_point(|anchor| anchor.0 < tile)..anchors.partition_point(|anchor| anchor.0 <= tile)
        };
        let parts = try_collect(rect.by_tile().map(|part| (part, features_of(part.min.tile()))))?;
        let mut added = Vec::new();
        added.make_room(anchors.len())?;
        Ok(Self {
            excerpt,
            shift,
            parts,
            laid: 0,
            anchored: try_collect(anchors.iter().map(|anchor| anchor.1))?,
            added,
        })
    }

    /// Lays tiles until all are there or the budget is spent. Each call is one edit, which replaces the ground and the
    /// features of the tiles that it lays. Pass the same grid to every call.
    pub fn advance(&mut self, grid: &mut Grid, budget: Budget) -> Result<Progress> {
        grid.rules().require_squares("regions")?;
        let [own, saved] = [&grid.level, &self.excerpt.level].map(|level| level.rules.options.cell_size);
        ensure!(own == saved, "the region has cells of size {saved}, but the grid's are {own}");
        ensure!(
            grid.level.is_for_bodies == self.excerpt.level.is_for_bodies,
            "only one of the region's grid and this one was made for bodies"
        );
        if self.laid < self.parts.len() && !budget.is_spent() {
            let (known, classes) = (self.added.len(), grid.nav_graphs.eager_count());
            let laid = grid.change(|change| self.lay(change, classes, budget));
            self.laid = laid.inspect_err(|_| self.added.truncate(known))?;
        }
        Ok(if self.laid == self.parts.len() { Progress::Done } else { Progress::Working })
    }

    fn lay(&mut self, change: &mut Change, classes: usize, mut budget: Budget) -> Result<usize> {
        for (index, (part, features)) in self.parts.iter().enumerate().skip(self.laid) {
            if budget.is_spent() {
                return Ok(index);
            }
            let spans = change.lay_excerpt(&self.excerpt, self.shift, *part)?;
            for &id in &self.anchored[features.clone()] {
                self.added.push(change.lay_feature(&self.excerpt, self.shift, id)?);
            }
            budget.spend(TILE_WORK * (1 + features.len()) + SPAN_WORK * spans * (1 + classes));
        }
        Ok(self.parts.len())
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.laid as f32 / self.parts.len() as f32
    }

    /// The new ids of the features that it has added so far. Each has the value that the game gave it.
    pub fn features(&self) -> &[FeatureId] {
        &self.added
    }
}

impl Grid {
    /// Takes out all the ground in the columns from one cell to another, at every height, and frees its memory. They are
    /// then not loaded. A feature goes too if it starts there, or has its middle there.
    pub fn clear_region(&mut self, corners: [Cell; 2]) -> Result<()> {
        self.rules().require_squares("regions")?;
        let rect = rect_of(corners)?;
        self.change_that(false, |change| rect.by_tile().try_for_each(|part| change.unload(part)))
    }

    /// All that [`clear_region`](Self::clear_region) would take out, as bytes that are the same on every platform.
    pub fn save_region(&self, corners: [Cell; 2]) -> Result<Vec<u8>> {
        self.rules().require_squares("regions")?;
        let (Excerpt { level, rect }, mut writer) = (self.level.excerpt(rect_of(corners)?)?, Writer::new(Kind::REGION));
        writer.section(b"RECT").put(&[rect.min, rect.max].map(|corner| save_cell(corner.cell_at(0))));
        level.save(&mut writer)?;
        writer.finish()
    }

    /// Loads a region in one go, as a [`RegionJob`] does in slices. Gives the new ids of its features.
    pub fn load_region(&mut self, bytes: &[u8], offset: Cell) -> Result<Vec<FeatureId>> {
        let mut job = RegionJob::new(bytes, offset)?;
        job.advance(self, Budget::UNLIMITED).map(|_| job.added)
    }

    /// Whether anything has been laid in the column of a position, if only a wall, and not cleared since.
    pub fn is_loaded(&self, position: Vec3) -> Result<bool> {
        Ok(self.level.coverage.has(self.cell_at(position)?.column()))
    }

    /// Whether the game streams this grid, and ground may yet come to a column.
    pub(crate) fn awaits_ground(&self, column: Column) -> bool {
        self.level.is_streamed && !self.level.coverage.has(column)
    }
}
