//! A search's labels, in pages that are lent to sheets as it reaches them. Its memory so follows the search rather than
//! the map, and the same few pages stay in the cache from one query to the next.

use super::label::Label;
use crate::Result;
use crate::level::Node;
use crate::memory::{Shortfall, TryGrow};
use crate::space::Tile;

/// The page of every sheet that has none of its own. It is never written to.
const BLANK: u32 = 0;

#[derive(Default)]
pub(super) struct Labels {
    page_of: Vec<u32>,
    pages: Vec<[Label; Tile::SLOTS]>,
    /// The sheet that each page after the blank one is lent to.
    borrowers: Vec<u32>,
    labelled: Vec<Node>,
    /// A label that there is no room for is not set.
    pub shortfall: Shortfall,
}

impl Labels {
    pub fn cover(&mut self, sheets: usize) -> Result<()> {
        self.pages.grow_to(1, [Label::NONE; Tile::SLOTS])?;
        self.page_of.grow_to(sheets, BLANK)
    }

    #[inline]
    pub fn page(&self, sheet: usize) -> &[Label; Tile::SLOTS] {
        &self.pages[self.page_of[sheet] as usize]
    }

    #[inline]
    pub fn get(&self, node: Node) -> Label {
        self.page(node.sheet())[usize::from(node.slot())]
    }

    #[inline(always)]
    pub fn set(&mut self, node: Node, label: Label) {
        if (self.page_of[node.sheet()] == BLANK || self.labelled.len() == self.labelled.capacity())
            && !self.make_room_for(node)
        {
            return;
        }
        if std::mem::replace(self.place(node), label) == Label::NONE {
            self.labelled.push(node);
        }
    }

    #[inline]
    fn place(&mut self, node: Node) -> &mut Label {
        &mut self.pages[self.page_of[node.sheet()] as usize][usize::from(node.slot())]
    }

    #[inline(never)]
    fn make_room_for(&mut self, node: Node) -> bool {
        let room = self.labelled.make_room(1).and_then(|()| self.lend_page(node.sheet()));
        self.shortfall.allows(room)
    }

    fn lend_page(&mut self, sheet: usize) -> Result<()> {
        if self.page_of[sheet] == BLANK {
            self.pages.grow_to(self.borrowers.len() + 2, [Label::NONE; Tile::SLOTS])?;
            self.borrowers.try_push(sheet as u32)?;
            self.page_of[sheet] = self.borrowers.len() as u32;
        }
        Ok(())
    }

    /// Clears at most `most` labels and gives how many. With the last of them, every page is free again.
    pub fn wipe(&mut self, most: usize) -> usize {
        let count = most.min(self.labelled.len());
        for index in self.labelled.len() - count..self.labelled.len() {
            *self.place(self.labelled[index]) = Label::NONE;
        }
        self.labelled.truncate(self.labelled.len() - count);
        if self.is_empty() {
            self.borrowers.drain(..).for_each(|sheet| self.page_of[sheet as usize] = BLANK);
        }
        count
    }

    pub fn is_empty(&self) -> bool {
        self.labelled.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.page_of.bytes() + self.pages.bytes() + self.borrowers.bytes() + self.labelled.bytes()
    }
}
