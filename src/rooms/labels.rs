//! Which room each floor is in. Floors go by their tile and deck, as the grid may give a sheet to another tile.

use rustc_hash::FxHashMap;

use crate::level::Node;
use crate::memory::{TryGrow, TryRoom, map_bytes, try_filled};
use crate::space::{Rect, Tile};
use crate::{Grid, Result};

/// One more than the slot of a floor's room, or 0; and whether the floor is at the edge of the level.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Label(u32);

impl Label {
    pub fn new(slot: usize, is_at_the_edge: bool) -> Self {
        Self((slot as u32 + 1) << 1 | u32::from(is_at_the_edge))
    }

    pub fn slot(self) -> Option<usize> {
        (self.0 as usize >> 1).checked_sub(1)
    }

    pub fn is_at_the_edge(self) -> bool {
        self.0 & 1 != 0
    }
}

/// For each tile, a page for each deck. An empty one has no labels.
#[derive(Default)]
pub(super) struct Labels(FxHashMap<Tile, Vec<Vec<Label>>>);

impl Labels {
    #[inline]
    pub fn get(&self, grid: &Grid, floor: Node) -> Label {
        let (tile, deck) = grid.level.terrain.sheet_place(floor.sheet());
        let page = self.0.get(&tile).and_then(|pages| pages.get(usize::from(deck)));
        page.and_then(|page| page.get(usize::from(floor.slot()))).copied().unwrap_or_default()
    }

    /// Gives the one that it had.
    pub fn replace(&mut self, grid: &Grid, floor: Node, label: Label) -> Result<Label> {
        let (tile, deck) = grid.level.terrain.sheet_place(floor.sheet());
        self.0.make_room(1)?;
        let pages = self.0.entry(tile).or_default();
        pages.grow_to(usize::from(deck) + 1, Vec::new())?;
        let page = &mut pages[usize::from(deck)];
        if page.is_empty() {
            *page = try_filled(Tile::SLOTS, Label::default())?;
        }
        Ok(std::mem::replace(&mut page[usize::from(floor.slot())], label))
    }

    /// Takes the labels off the floors of a rectangle that are gone, and tells of each.
    pub fn prune(&mut self, grid: &Grid, rect: Rect, stands: impl Fn(Node) -> bool, mut tell: impl FnMut(Label)) {
        let terrain = &grid.level.terrain;
        let mut prune_tile = |tile: Tile, pages: &mut Vec<Vec<Label>>| {
            for (deck, page) in (0..=u8::MAX).zip(pages.iter_mut()).filter(|(_, page)| !page.is_empty()) {
                let sheet =
                    terrain.sheets_of(tile).iter().find(|&&sheet| terrain.sheet_place(sheet as usize).1 == deck);
                for column in tile.rect().clipped(rect).columns() {
                    let label = &mut page[usize::from(column.slot())];
                    if label.slot().is_some() && !sheet.is_some_and(|&sheet| stands(Node::new(sheet, column.slot()))) {
                        tell(std::mem::take(label));
                    }
                }
                if sheet.is_none() && page.iter().all(|label| label.slot().is_none()) {
                    *page = Vec::new();
                }
            }
            pages.iter().any(|page| !page.is_empty())
        };
        if rect.tile_count() > self.0.len() {
            return self.0.retain(|&tile, pages| tile.rect().clipped(rect).area() == 0 || prune_tile(tile, pages));
        }
        for tile in rect.tiles() {
            if self.0.get_mut(&tile).is_some_and(|pages| !prune_tile(tile, pages)) {
                self.0.remove(&tile);
            }
        }
    }

    pub fn bytes(&self) -> usize {
        map_bytes(&self.0) + self.0.values().flatten().map(TryGrow::bytes).sum::<usize>()
    }
}
