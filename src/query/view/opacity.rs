//! Which columns stop sight, as a bit for each. Tiles are worked out when an eye first looks at them, and kept until edited.

use rustc_hash::FxHashMap;

use super::Sight;
use crate::grid::{Cursor, Workspace};
use crate::level::Level;
use crate::memory::{TryGrow, TryRoom, map_bytes};
use crate::space::{CELL_HEIGHT, Column, Rect, Tile};
use crate::{Grid, Result, Tags};

/// With more than this, it forgets them all.
const MOST_TILES: usize = 1 << 16;

/// A row of bits for each z.
type Bits = [u16; Tile::SIDE as usize];

#[derive(Default)]
pub(super) struct Opacity {
    /// By the level of the eye and the tags that stop it too.
    known: FxHashMap<(Tile, i32, Tags), Bits>,
    cursor: Cursor,
    /// For each tile of a window, one more than its place in `copies`, or 0.
    places: Vec<u16>,
    copies: Vec<Bits>,
}

impl Workspace for Opacity {
    fn bytes(&self) -> usize {
        map_bytes(&self.known) + self.places.bytes() + self.copies.bytes()
    }
}

/// The ground within one eye's range.
pub(super) struct Window<'a> {
    opacity: &'a mut Opacity,
    level: &'a Level,
    sight: &'a Sight,
    /// The columns that are in range and part of the level.
    pub rect: Rect,
    first: Tile,
    tiles_a_row: usize,
}

impl Opacity {
    pub fn around<'a>(&'a mut self, grid: &'a Grid, sight: &'a Sight) -> Result<Window<'a>> {
        self.forget_what_was_edited(grid);
        let around = sight.around();
        let (first, last) = (around.min.tile(), around.max.tile());
        let tiles_a_row = (last.x - first.x + 1) as usize;
        self.places.clear();
        self.places.grow_to(around.tile_count(), 0)?;
        self.copies.clear();
        let nowhere = Rect { min: Column { x: 1, z: 1 }, max: Column::default() };
        let bounds = grid.bounds().map_or(nowhere, |[min, max]| Rect { min: min.column(), max: max.column() });
        Ok(Window { opacity: self, level: &grid.level, sight, rect: around.clipped(bounds), first, tiles_a_row })
    }

    fn forget_what_was_edited(&mut self, grid: &Grid) {
        let since = self.cursor;
        if !grid.edits.catch_up(&mut self.cursor) && self.known.len() < MOST_TILES {
            return;
        }
        match grid.edits.rects_since(since).filter(|_| self.known.len() < MOST_TILES) {
            // Whether a column is a wall depends on those beside it.
            Some(rects) => self
                .known
                .retain(|(tile, ..), _| !rects.clone().any(|rect| rect.grown(1).clipped(tile.rect()).area() > 0)),
            None => self.known.clear(),
        }
    }
}

impl Window<'_> {
    /// For a column within the eye's range. One that is off the level is.
    #[inline(always)]
    pub fn is_opaque(&mut self, column: Column) -> Result<bool> {
        Ok(*self.row_of(column)? >> (column.x & 15) & 1 != 0)
    }

    /// Has a column stop this eye's sight.
    pub fn screen(&mut self, column: Column) -> Result<()> {
        if self.rect.contains(column) {
            *self.row_of(column)? |= 1 << (column.x & 15);
        }
        Ok(())
    }

    #[inline(always)]
    fn row_of(&mut self, column: Column) -> Result<&mut u16> {
        let tile = column.tile();
        let index = (tile.z - self.first.z) as usize * self.tiles_a_row + (tile.x - self.first.x) as usize;
        if self.opacity.places[index] == 0 {
            self.copy_in(tile, index)?;
        }
        Ok(&mut self.opacity.copies[usize::from(self.opacity.places[index]) - 1][(column.z & 15) as usize])
    }

    #[inline(never)]
    fn copy_in(&mut self, tile: Tile, index: usize) -> Result<()> {
        let Self { level, sight, rect, .. } = *self;
        let Opacity { known, places, copies, .. } = self.opacity;
        let work_out = || {
            let mut bits = Bits::default();
            let eye = sight.eye.y * CELL_HEIGHT + CELL_HEIGHT / 2;
            for column in tile.rect().columns().filter(|&column| level.is_opaque(column, eye, sight.opaque)) {
                bits[(column.z & 15) as usize] |= 1 << (column.x & 15);
            }
            bits
        };
        known.make_room(1)?;
        let mut bits = *known.entry((tile, sight.eye.y, sight.opaque)).or_insert_with(work_out);
        let (inside, first) = (tile.rect().clipped(rect), tile.rect().min);
        let across = (inside.min.x..=inside.max.x).fold(0, |across, x| across | 1 << (x & 15));
        for (row, z) in bits.iter_mut().zip(first.z..) {
            *row |= if (inside.min.z..=inside.max.z).contains(&z) { !across } else { u16::MAX };
        }
        copies.try_push(bits)?;
        places[index] = copies.len() as u16;
        Ok(())
    }
}
