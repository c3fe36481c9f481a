//! A value for each floor, in memory that follows the sheets in use rather than the size of the map.

use crate::Result;
use crate::level::Node;
use crate::memory::TryGrow;
use crate::snapshot::Replica;
use crate::space::Tile;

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

    /// For things that are numbered from 0, as a graph's are.
    pub fn at(&self, number: usize) -> Option<T> {
        self.get(Node(number as u32))
    }

    pub fn at_mut(&mut self, number: usize, blank: T) -> Result<&mut T> {
        self.get_mut(Node(number as u32), blank)
    }

    /// After this, no number below `count` can be refused. The memory is not touched until it is used.
    pub fn make_room(&mut self, count: usize) -> Result<()> {
        let pages = count.div_ceil(Tile::SLOTS);
        self.shelf_of.grow_to(pages.div_ceil(SHELF), ABSENT)?;
        self.shelves.make_room(pages.div_ceil(SHELF).saturating_sub(self.shelves.len()))?;
        self.sheets.make_room(pages.saturating_sub(self.sheets.len()))?;
        self.pages.make_room(pages.saturating_sub(self.pages.len()))
    }

    /// All that its pages hold, by rising number.
    pub fn values(&self) -> impl Iterator<Item = &T> {
        let shelves = self.shelf_of.iter().filter_map(|&shelf| self.shelves.get(shelf as usize));
        shelves.flatten().filter_map(|&place| self.pages.get(place as usize)).flatten()
    }

    #[inline(never)]
    fn add(&mut self, sheet: usize, blank: T) -> Result<usize> {
        self.shelf_of.grow_to(sheet / SHELF + 1, ABSENT)?;
        self.pages.make_room(1)?;
        self.sheets.make_room(1)?;
        self.shelves.make_room(usize::from(self.shelf_of[sheet / SHELF] == ABSENT))?;
        self.pages.push([blank; Tile::SLOTS]);
        self.sheets.push(sheet as u32);
        self.shelve(self.pages.len() - 1);
        Ok(self.pages.len() - 1)
    }

    /// Drops the pages of some sheets, and says whether it had any.
    pub fn remove(&mut self, is_gone: impl Fn(u32) -> bool) -> bool {
        let count = self.pages.len();
        for place in (0..count).rev() {
            let sheet = self.sheets[place];
            if is_gone(sheet) {
                self.pages.swap_remove(place);
                self.sheets.swap_remove(place);
                self.shelf_of[sheet as usize / SHELF] = ABSENT;
            }
        }
        if self.pages.len() == count {
            return false;
        }
        // No more shelves are needed than there were.
        self.sheets.iter().for_each(|&sheet| self.shelf_of[sheet as usize / SHELF] = ABSENT);
        self.shelves.clear();
        (0..self.sheets.len()).for_each(|place| self.shelve(place));
        true
    }

    fn shelve(&mut self, place: usize) {
        let sheet = self.sheets[place] as usize;
        let shelf = &mut self.shelf_of[sheet / SHELF];
        if *shelf == ABSENT {
            *shelf = self.shelves.len() as u32;
            self.shelves.push([ABSENT; SHELF]);
        }
        self.shelves[*shelf as usize][sheet % SHELF] = place as u32;
    }

    /// Each page with its sheet, in no particular order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (u32, &Page<T>)> {
        self.sheets.iter().copied().zip(&self.pages)
    }

    pub fn bytes(&self) -> usize {
        self.shelf_of.bytes() + self.shelves.bytes() + self.pages.bytes() + self.sheets.bytes()
    }
}

impl<T: Copy> Replica for Pages<T> {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.clear();
        self.shelf_of.grow_to(source.shelf_of.len(), ABSENT)?;
        self.shelves.make_room(source.shelves.len())?;
        self.pages.make_room(source.pages.len())?;
        self.sheets.copy_from(&source.sheets)?;
        self.pages.extend_from_slice(&source.pages);
        (0..self.sheets.len()).for_each(|place| self.shelve(place));
        Ok(())
    }
}
