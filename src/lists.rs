//! Many short lists in one buffer.

use crate::Result;
use crate::memory::TryGrow;

/// A list for each number from 0 up.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T> {
    /// Where each list begins, and where the last ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self { starts: Vec::new(), items: Vec::new() }
    }
}

impl<T: Copy> Lists<T> {
    /// Deals items to `count` lists, each to the one that it names. They keep their order.
    pub fn deal(count: usize, items: &[(u32, T)]) -> Result<Self> {
        let Some(&(_, first)) = items.first() else { return Ok(Self::default()) };
        let mut lists = Self::default();
        lists.starts.grow_to(count + 2, 0)?;
        lists.items.grow_to(items.len(), first)?;
        for &(list, _) in items {
            lists.starts[list as usize + 2] += 1;
        }
        for list in 2..count + 2 {
            lists.starts[list] += lists.starts[list - 1];
        }
        for &(list, item) in items {
            let next = &mut lists.starts[list as usize + 1];
            lists.items[*next as usize] = item;
            *next += 1;
        }
        lists.starts.pop();
        Ok(lists)
    }

    pub fn with_room(lists: usize, items: usize) -> Result<Self> {
        let mut all = Self::default();
        all.starts.make_room(lists + 1)?;
        all.items.make_room(items).map(|()| all)
    }

    /// Lets `shorten` rearrange each list that has any items, and keeps as many of the first as it says.
    pub fn shorten_each(&mut self, mut shorten: impl FnMut(usize, &mut [T]) -> usize) {
        let (mut start, mut kept) = (0, 0);
        for list in 1..self.starts.len() {
            let end = self.starts[list] as usize;
            let count = if start < end { shorten(list - 1, &mut self.items[start..end]) } else { 0 };
            for place in (0..count).filter(|_| kept < start) {
                self.items[kept + place] = self.items[start + place];
            }
            start = end;
            kept += count;
            self.starts[list] = kept as u32;
        }
        self.items.truncate(kept);
    }

    /// `keep` is told the list of each item.
    pub fn retain(&mut self, keep: impl Fn(usize, &T) -> bool) {
        self.shorten_each(|list, items| {
            let mut kept = 0;
            for index in 0..items.len() {
                items[kept] = items[index];
                kept += usize::from(keep(list, &items[kept]));
            }
            kept
        });
    }

    /// Adds the next list.
    #[inline(always)]
    pub fn push(&mut self, items: &[T]) -> Result<()> {
        if self.starts.is_empty() {
            self.starts.try_push(0)?;
        }
        self.items.make_room(items.len())?;
        match *items {
            // Most lists have one at most, which is not worth a call to copy.
            [] => {}
            [item] => self.items.push(item),
            _ => self.items.extend_from_slice(items),
        }
        self.starts.try_push(self.items.len() as u32)
    }

    /// One past the last is empty.
    #[inline]
    pub fn get(&self, list: usize) -> &[T] {
        &self.items[self.range(list)]
    }

    #[inline]
    pub fn get_mut(&mut self, list: usize) -> &mut [T] {
        let range = self.range(list);
        &mut self.items[range]
    }

    #[inline]
    fn range(&self, list: usize) -> std::ops::Range<usize> {
        match self.starts.get(list..list + 2) {
            Some(&[start, end]) => start as usize..end as usize,
            _ => 0..0,
        }
    }

    /// Those of all lists, in order.
    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub fn bytes(&self) -> usize {
        self.starts.bytes() + self.items.bytes()
    }
}
