//! Something for each sheet that a search has come to. Clearing it costs what was put in, not the size of the map.

use std::ops::{Index, IndexMut};

use crate::Result;
use crate::memory::TryGrow;

const ABSENT: u32 = u32::MAX;

pub(super) struct SheetMap<T> {
    index_of: Vec<u32>,
    /// In the order of insertion, which gives each its index.
    entries: Vec<(u32, T)>,
}

impl<T> Default for SheetMap<T> {
    fn default() -> Self {
        Self { index_of: Vec::new(), entries: Vec::new() }
    }
}

impl<T> SheetMap<T> {
    pub fn cover(&mut self, sheets: usize) -> Result<()> {
        self.index_of.grow_to(sheets, ABSENT)
    }

    /// For so many more entries.
    #[inline]
    pub fn make_room(&mut self, count: usize) -> Result<()> {
        self.entries.make_room(count)
    }

    pub fn clear(&mut self) {
        self.drain().for_each(drop);
    }

    pub fn drain(&mut self) -> impl Iterator<Item = T> {
        self.entries.iter().for_each(|&(sheet, _)| self.index_of[sheet as usize] = ABSENT);
        self.entries.drain(..).map(|(_, value)| value)
    }

    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    pub fn index_of(&self, sheet: usize) -> Option<usize> {
        Some(self.index_of[sheet]).filter(|&index| index != ABSENT).map(|index| index as usize)
    }

    #[inline(always)]
    pub fn has(&self, sheet: usize) -> bool {
        self.index_of[sheet] != ABSENT
    }

    pub fn get(&self, sheet: usize) -> Option<&T> {
        self.index_of(sheet).map(|index| &self[index])
    }

    pub fn sheet_at(&self, index: usize) -> usize {
        self.entries[index].0 as usize
    }

    /// The sheet may not have an entry yet. Gives the new one's index.
    #[inline(never)]
    pub fn insert(&mut self, sheet: usize, value: T) -> usize {
        self.index_of[sheet] = self.entries.len() as u32;
        self.entries.push((sheet as u32, value));
        self.entries.len() - 1
    }

    pub fn bytes(&self) -> usize {
        self.index_of.bytes() + self.entries.bytes()
    }
}

impl SheetMap<()> {
    #[inline(always)]
    pub fn mark(&mut self, sheet: usize) {
        if !self.has(sheet) {
            self.insert(sheet, ());
        }
    }
}

impl<T> Index<usize> for SheetMap<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.entries[index].1
    }
}

impl<T> IndexMut<usize> for SheetMap<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        &mut self.entries[index].1
    }
}
