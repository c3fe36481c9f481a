//! A value for each floor, in memory that follows the sheets in use rather than the size of the map.

use crate::Result;
use crate::grid::{Node, Tile};
use crate::memory::TryGrow;

/// Sheets are looked up in two steps, the first by so many at a time.
const SHELF: usize = 64;

/// Stands for no shelf, and no page.
const ABSENT: u32 = u32::MAX;

type Page<T> = [T; Tile::SLOTS];

pub(crate) struct Pages<T> {
    shelf_of: Vec<u32>,
    shelves: Vec<[u32; SHELF]>,
    pages: Vec<Page<T>>,
    /// For each page.
    sheets: Vec<u32>,
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self { shelf_of: Vec::new(), shelves: Vec::new(), pages: Vec::new(), sheets: Vec::new() }
    }
}

impl<T: Copy> Pages<T> {
    pub fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }

    /// It keeps its memory.
    pub fn clear(&mut self) {
        self.sheets.drain(..).for_each(|sheet| self.shelf_of[sheet as usize / SHELF] = ABSENT);
        self.shelves.clear();
        self.pages.clear();
    }

    #[inline(always)]
    fn place_of(&self, sheet: usize) -> Option<usize> {
        let shelf = self.shelves.get(*self.shelf_of.get(sheet / SHELF)? as usize)?;
        Some(shelf[sheet % SHELF] as usize).filter(|&place| place < self.pages.len())
    }

    #[inline(always)]
    pub fn page(&self, sheet: usize) -> Option<&Page<T>> {
        self.place_of(sheet).map(|place| &self.pages[place])
    }

    #[inline(always)]
    pub fn get(&self, node: Node) -> Option<T> {
        self.page(node.sheet()).map(|page| page[usize::from(node.slot())])
    }

    /// A new page is filled with `blank`.
    #[inline(always)]
    pub fn page_mut(&mut self, sheet: usize, blank: T) -> Result<&mut Page<T>> {
        let place = match self.place_of(sheet) {
            Some(place) => place,
            None => self.add(sheet, blank)?,
        };
        Ok(&mut self.pages[place])
    }

    #[inline(always)]
    pub fn get_mut(&mut self, node: Node, blank: T) -> Result<&mut T> {
        Ok(&mut self.page_mut(node.sheet(), blank)?[usize::from(node.slot())])
    }

    #[inline(never)]
    fn add(&mut self, sheet: usize, blank: T) -> Result<usize> {
        self.shelf_of.grow_to(sheet / SHELF + 1, ABSENT)?;
        self.pages.make_room(1)?;
        self.sheets.make_room(1)?;
        let shelf = &mut self.shelf_of[sheet / SHELF];
        if *shelf == ABSENT {
            self.shelves.try_push([ABSENT; SHELF])?;
            *shelf = self.shelves.len() as u32 - 1;
        }
        self.shelves[*shelf as usize][sheet % SHELF] = self.pages.len() as u32;
        self.pages.push([blank; Tile::SLOTS]);
        self.sheets.push(sheet as u32);
        Ok(self.pages.len() - 1)
    }

    /// Each page with its sheet, in the order in which they were added.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (u32, &Page<T>)> {
        self.sheets.iter().copied().zip(&self.pages)
    }

    pub fn bytes(&self) -> usize {
        self.shelf_of.bytes() + self.shelves.bytes() + self.pages.bytes() + self.sheets.bytes()
    }
}
