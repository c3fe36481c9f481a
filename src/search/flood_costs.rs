//! A flood's cost for each floor, in memory that follows the ground which it has reached.

use super::UNREACHED;
use crate::Result;
use crate::level::{Cost, Node};
use crate::memory::{TryGrow, probe_batch};
use crate::space::Tile;

pub(super) type Page = [Cost; Tile::SLOTS];

static DRY: Page = [UNREACHED; Tile::SLOTS];

/// Each page is a box of its own, so that no slice of a large flood has to move all the others.
#[derive(Default)]
pub(super) struct FloodCosts {
    /// For each sheet.
    pages: Vec<Option<Box<Page>>>,
    /// The sheets that have one.
    wet: Vec<u32>,
    /// Those of earlier floods. It has room for all.
    #[allow(clippy::vec_box, reason = "they move between the two lists")]
    spare: Vec<Box<Page>>,
}

impl FloodCosts {
    pub fn cover(&mut self, sheets: usize) -> Result<()> {
        self.pages.grow_to(sheets, None)
    }

    pub fn clear(&mut self) {
        self.spare.extend(self.wet.drain(..).filter_map(|sheet| self.pages[sheet as usize].take()));
    }

    /// Those that are wet.
    pub fn sheets(&self) -> &[u32] {
        &self.wet
    }

    pub fn is_wet(&self, sheet: usize) -> bool {
        self.pages.get(sheet).is_some_and(Option::is_some)
    }

    #[inline(always)]
    pub fn page(&self, sheet: usize) -> &Page {
        self.pages.get(sheet).and_then(Option::as_deref).unwrap_or(&DRY)
    }

    #[inline(always)]
    pub fn get(&self, node: Node) -> Cost {
        self.page(node.sheet())[usize::from(node.slot())]
    }

    /// `None` unless the sheet has been [wetted](Self::wet).
    #[inline(always)]
    pub fn page_mut(&mut self, sheet: usize) -> Option<&mut Page> {
        self.pages[sheet].as_deref_mut()
    }

    pub fn forget(&mut self, node: Node) {
        if let Some(page) = self.page_mut(node.sheet()) {
            page[usize::from(node.slot())] = UNREACHED;
        }
    }

    #[cold]
    #[inline(never)]
    pub fn wet(&mut self, sheet: usize) -> Result<()> {
        self.wet.make_room(1)?;
        if self.spare.is_empty() {
            probe_batch(self.wet.len(), size_of::<Page>())?;
            self.spare.make_room(self.wet.len() + 1)?;
            self.spare.push(Box::new(DRY));
        }
        let mut page = self.spare.pop().expect("one was just added");
        page.fill(UNREACHED);
        self.pages[sheet] = Some(page);
        self.wet.push(sheet as u32);
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        let lists = self.pages.bytes() + self.wet.bytes() + self.spare.bytes();
        lists + (self.wet.len() + self.spare.len()) * size_of::<Page>()
    }
}
