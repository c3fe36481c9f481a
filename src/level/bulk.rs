//! Building a level from whole arrays: costs, heights and blocks.

use rustc_hash::FxHashMap;

use super::change::Change;
use super::terrain::{GROUND, Span, Surface};
use crate::error::ensure;
use crate::limits::{MAX_CELLS, MAX_ELEVATION};
use crate::memory::TryGrow;
use crate::space::{CELL_HEIGHT, Column, Height, Rect, Tile, height_of};
use crate::{Cell, CostFactor, Result, Tags, check};

/// A rectangle of floors, row by row along x. A missing array stands for its plain value in every cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct FloorMap<'a> {
    /// The cell of the first entry.
    pub first: Cell,
    /// Cells along x.
    pub width: u32,
    /// Cells along z.
    pub depth: u32,
    /// Each cell's cost factor, or 0 for a wall.
    pub costs: Option<&'a [f32]>,
    /// Each floor's height above the bottom of `first`, in world units. With heights, the map replaces all the ground
    /// in its columns; without, only the floors on the level of `first`.
    pub heights: Option<&'a [f32]>,
    /// Each floor's tags.
    pub tags: Option<&'a [Tags]>,
}

/// A solid cell, as a voxel world gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Block {
    /// The cell that is filled.
    pub cell: Cell,
    /// What its top is made of, or `None` if nobody may walk on it.
    pub surface: Option<Surface>,
}

impl Block {
    /// A block with a plain top.
    pub fn new(cell: Cell) -> Self {
        Self { cell, surface: Some(Surface::PLAIN) }
    }
}

/// The columns of a map, refused if it is empty, too large or out of range.
pub(crate) fn map_rect(first: Cell, width: u32, depth: u32) -> Result<Rect> {
    ensure!(width > 0 && depth > 0, "the map is {width} × {depth} cells; neither may be 0");
    check::at_most("cells in one map", u64::from(width) * u64::from(depth), MAX_CELLS)?;
    let first = first.checked("the map's first cell")?;
    let last =
        Cell::new(first.x + width as i32 - 1, first.y, first.z + depth as i32 - 1).checked("the map's last cell")?;
    Ok(Rect { min: first.column(), max: last.column() })
}

impl Change<'_> {
    pub fn set_floors(&mut self, map: &FloorMap) -> Result<()> {
        let rect = map_rect(map.first, map.width, map.depth)?;
        let lengths = [map.costs.map(<[_]>::len), map.heights.map(<[_]>::len), map.tags.map(<[_]>::len)];
        for (name, length) in ["costs", "heights", "tags"].into_iter().zip(lengths) {
            let length = length.map_or(rect.area(), |length| length as u64);
            ensure!(length == rect.area(), "{name} has {length} entries, but the map has {} cells", rect.area());
        }
        if map.heights.is_some() {
            self.erase_contours(rect, [Height::MIN, Height::MAX])?;
        }
        self.cover(rect, map.first.y, |change, column| {
            let index = rect.index(column);
            let cost =
                CostFactor::or_wall(map.costs.map_or(1.0, |costs| costs[index])).map_err(|e| e.at("costs", index))?;
            let surface = cost.map(|cost| Surface { cost, tags: map.tags.map_or(0, |tags| tags[index]) });
            let Some(heights) = map.heights else {
                return change.set_floor(column, map.first.y * CELL_HEIGHT, surface);
            };
            while change.take_span(column, |span| span.owner == GROUND)?.is_some() {}
            if surface.is_none() {
                return Ok(());
            }
            let y = f64::from(map.first.y) + f64::from(heights[index]) / change.level.rules.cell_size.y;
            let reach = f64::from(MAX_ELEVATION);
            let y = check::within("the height in cells", y, -reach..=reach).map_err(|e| e.at("heights", index))?;
            change.set_floor(column, height_of(y), surface)
        })
    }

    /// Makes `rect` part of the level at `y`, and visits its columns a tile at a time, as they lie in memory.
    pub(super) fn cover(
        &mut self,
        rect: Rect,
        y: i32,
        mut visit: impl FnMut(&mut Self, Column) -> Result<()>,
    ) -> Result<()> {
        self.touch_ground(rect)?;
        self.include(Cell::new(rect.min.x, y, rect.min.z), Cell::new(rect.max.x, y, rect.max.z));
        rect.tiles().flat_map(|tile| tile.rect().clipped(rect).columns()).try_for_each(|column| visit(self, column))
    }

    pub fn add_blocks(&mut self, blocks: &[Block]) -> Result<()> {
        check::at_most("blocks in one call", blocks.len() as u64, MAX_CELLS)?;
        let mut tiles = FxHashMap::<Tile, Vec<Key>>::default();
        for (index, block) in blocks.iter().enumerate() {
            let cell = block.cell.checked("cell").map_err(|error| error.at("blocks", index))?;
            tiles.entry(cell.column().tile()).or_default().try_push(key(cell, index))?;
        }
        let mut tiles: Vec<_> = tiles.into_iter().collect();
        tiles.sort_unstable_by_key(|&(tile, _)| tile);
        let mut spans = Vec::new();
        for (_, mut keys) in tiles {
            keys.sort_unstable();
            spans.clear();
            spans.make_room(keys.len())?;
            // Of two blocks in one cell the later counts, as if they were set one by one.
            let cells = keys.chunk_by(|a, b| a >> 32 == b >> 32);
            stack(cells.map(|keys| blocks[keys[keys.len() - 1] as u32 as usize]), &mut spans);
            self.fill_tile(&mut spans)?;
        }
        Ok(())
    }

    /// The spans lie in one tile, and no two of them should be joined.
    fn fill_tile(&mut self, spans: &mut [(Column, Span)]) -> Result<()> {
        let Some(rect) = spans.iter().map(|&(column, _)| Rect::of(column)).reduce(Rect::union) else { return Ok(()) };
        let is_empty = self.level.terrain.sheets_of(rect.min.tile()).is_empty();
        self.touch_ground(rect)?;
        sort_by_storey(spans);
        spans.iter().try_for_each(
            |&(column, span)| if is_empty { self.insert_span(column, span) } else { self.fill(column, span) },
        )
    }
}

/// Sorts a tile's blocks by level, then slot, then their index, which is the low half.
type Key = i64;

fn key(cell: Cell, index: usize) -> Key {
    (i64::from(cell.y) << 8 | i64::from(cell.column().slot())) << 32 | index as i64
}

/// Joins a tile's blocks, given lowest first, to those of the same surface right below them.
fn stack(blocks: impl Iterator<Item = Block>, spans: &mut Vec<(Column, Span)>) {
    let mut highest = [usize::MAX; Tile::SLOTS];
    for Block { cell, surface } in blocks {
        let (highest, bottom) = (&mut highest[usize::from(cell.column().slot())], cell.y * CELL_HEIGHT);
        match spans.get_mut(*highest) {
            Some((_, span)) if (span.top, span.surface) == (bottom, surface) => span.top += CELL_HEIGHT,
            _ => {
                *highest = spans.len();
                spans.push((cell.column(), Span::ground(bottom, bottom + CELL_HEIGHT, surface)));
            }
        }
    }
}

/// Puts each tile's spans lowest first, so that each storey settles on a deck of its own. They come tile by tile.
fn sort_by_storey(spans: &mut [(Column, Span)]) {
    for tile in spans.chunk_by_mut(|a, b| a.0.tile() == b.0.tile()) {
        tile.sort_unstable_by_key(|(column, span)| i64::from(span.top) << 8 | i64::from(column.slot()));
    }
}
