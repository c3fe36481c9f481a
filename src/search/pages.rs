//! A value for each floor, in memory that follows the sheets in use rather than the size of the map.

use crate::Result;
use crate::level::Node;
use crate::memory::TryGrow;
use crate::snapshot::Replica;
use crate::space::Tile;

/// Sheets are looked up in two steps, the first by so many at a time.
const SHELF: usize = 64;

/// Stands for no shelf.
const ABSENT: u32 = u32::MAX;

type Page<T> = [T; Tile::SLOTS];

struct Shelf<T> {
    pages: [Option<Box<Page<T>>>; SHELF],
    count: usize,
    /// Its place in `shelf_of`.
    number: usize,
}

/// Each page has a block of its own, as one list of them all would stall a frame to copy itself when it grows.
pub(crate) struct Pages<T> {
    shelf_of: Vec<u32>,
    shelves: Vec<Shelf<T>>,
    /// Those that have a page.
    sheets: Vec<u32>,
    /// Empty, each with room for a page. The list has room for the pages in use as well.
    spares: Vec<Vec<T>>,
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self { shelf_of: Vec::new(), shelves: Vec::new(), sheets: Vec::new(), spares: Vec::new() }
    }
}

impl<T: Copy> Pages<T> {
    pub fn is_empty(&self) -> bool {
        self.sheets.is_empty()
    }

    /// It keeps its memory.
    pub fn clear(&mut self) {
        self.remove(|_| true);
    }

    #[inline(always)]
    pub fn page(&self, sheet: usize) -> Option<&Page<T>> {
        self.shelves.get(*self.shelf_of.get(sheet / SHELF)? as usize)?.pages[sheet % SHELF].as_deref()
    }

    /// The sheet has a shelf.
    #[inline(always)]
    fn shelf_for(&mut self, sheet: usize) -> &mut Shelf<T> {
        &mut self.shelves[self.shelf_of[sheet / SHELF] as usize]
    }

    #[inline(always)]
    pub fn get(&self, node: Node) -> Option<T> {
        self.page(node.sheet()).map(|page| page[usize::from(node.slot())])
    }

    /// A new page is filled with `blank`.
    #[inline(always)]
    pub fn page_mut(&mut self, sheet: usize, blank: T) -> Result<&mut Page<T>> {
        if self.page(sheet).is_none() {
            self.add(sheet, |page| page.resize(Tile::SLOTS, blank))?;
        }
        Ok(self.shelf_for(sheet).pages[sheet % SHELF].as_deref_mut().expect("it has been added"))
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
        self.make_pages(pages)
    }

    /// Sees that it has so many, in use or spare.
    fn make_pages(&mut self, count: usize) -> Result<()> {
        self.sheets.make_room(count.saturating_sub(self.sheets.len()))?;
        self.spares.make_room(count.saturating_sub(self.spares.len()))?;
        while self.sheets.len() + self.spares.len() < count {
            let mut page = Vec::new();
            page.make_room(Tile::SLOTS)?;
            self.spares.push(page);
        }
        Ok(())
    }

    /// All that its pages hold, by rising number.
    pub fn values(&self) -> impl Iterator<Item = &T> {
        let shelves = self.shelf_of.iter().filter_map(|&shelf| self.shelves.get(shelf as usize));
        shelves.flat_map(|shelf| &shelf.pages).flatten().flat_map(|page| page.iter())
    }

    #[inline(never)]
    fn add(&mut self, sheet: usize, fill: impl FnOnce(&mut Vec<T>)) -> Result<()> {
        self.shelf_of.grow_to(sheet / SHELF + 1, ABSENT)?;
        self.make_pages(self.sheets.len() + 1)?;
        if self.shelf_of[sheet / SHELF] == ABSENT {
            self.shelves.try_push(Shelf { pages: [const { None }; SHELF], count: 0, number: sheet / SHELF })?;
            self.shelf_of[sheet / SHELF] = self.shelves.len() as u32 - 1;
        }
        let mut page = self.spares.pop().expect("one has been made");
        fill(&mut page);
        let shelf = self.shelf_for(sheet);
        shelf.pages[sheet % SHELF] = page.try_into().ok();
        shelf.count += 1;
        self.sheets.push(sheet as u32);
        Ok(())
    }

    /// Drops the pages of some sheets, and says whether it had any.
    pub fn remove(&mut self, is_gone: impl Fn(u32) -> bool) -> bool {
        let mut sheets = std::mem::take(&mut self.sheets);
        let count = sheets.len();
        sheets.extract_if(.., |sheet| is_gone(*sheet)).for_each(|sheet| self.take_down(sheet as usize));
        self.sheets = sheets;
        self.sheets.len() < count
    }

    /// Makes a spare of a sheet's page. The last one takes its shelf with it.
    fn take_down(&mut self, sheet: usize) {
        let shelf = self.shelf_for(sheet);
        let page: Box<[T]> = shelf.pages[sheet % SHELF].take().expect("it is listed");
        shelf.count -= 1;
        if shelf.count == 0 {
            let place = std::mem::replace(&mut self.shelf_of[sheet / SHELF], ABSENT);
            self.shelves.swap_remove(place as usize);
            if let Some(moved) = self.shelves.get(place as usize) {
                self.shelf_of[moved.number] = place;
            }
        }
        let mut spare = page.into_vec();
        spare.clear();
        self.spares.push(spare);
    }

    /// Each page with its sheet, in no particular order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (u32, &Page<T>)> {
        self.sheets.iter().map(|&sheet| (sheet, self.page(sheet as usize).expect("it is listed")))
    }

    pub fn bytes(&self) -> usize {
        let pages = (self.sheets.len() + self.spares.len()) * size_of::<Page<T>>();
        self.shelf_of.bytes() + self.shelves.bytes() + self.sheets.bytes() + self.spares.bytes() + pages
    }
}

impl<T: Copy> Replica for Pages<T> {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.clear();
        source.iter().try_for_each(|(sheet, values)| self.add(sheet as usize, |page| page.extend_from_slice(values)))
    }
}
