//! A heap of four children to a node, which picks the least of them without a branch.

use crate::Result;
use crate::memory::TryGrow;

#[derive(Default)]
pub(super) struct Frontier {
    /// Past its `count` entries, it is padded with the greatest number.
    entries: Vec<u64>,
    count: usize,
}

impl Frontier {
    pub fn clear(&mut self) {
        self.entries[..self.count].fill(u64::MAX);
        self.count = 0;
    }

    #[inline]
    pub fn make_room(&mut self, additional: usize) -> Result<()> {
        let needed = self.count + additional + 4;
        if self.entries.len() < needed { self.entries.grow_to(2 * needed, u64::MAX) } else { Ok(()) }
    }

    #[inline]
    pub fn least(&self) -> Option<u64> {
        self.entries[..self.count].first().copied()
    }

    /// There is room for it.
    #[inline]
    pub fn push(&mut self, entry: u64) {
        let mut place = self.count;
        while place > 0 && self.entries[(place - 1) / 4] > entry {
            self.entries[place] = self.entries[(place - 1) / 4];
            place = (place - 1) / 4;
        }
        self.entries[place] = entry;
        self.count += 1;
    }

    /// Takes the least, which it has.
    #[inline]
    pub fn pop(&mut self) -> u64 {
        let least = self.entries[0];
        self.count -= 1;
        let last = std::mem::replace(&mut self.entries[self.count], u64::MAX);
        let mut place = 0;
        while 4 * place + 1 < self.count {
            let children = &self.entries[4 * place + 1..][..4];
            let [first, second] = [0, 2].map(|pair| pair + usize::from(children[pair + 1] < children[pair]));
            let child = std::hint::select_unpredictable(children[second] < children[first], second, first);
            if children[child] >= last {
                break;
            }
            self.entries[place] = children[child];
            place = 4 * place + 1 + child;
        }
        if self.count > 0 {
            self.entries[place] = last;
        }
        least
    }

    pub fn bytes(&self) -> usize {
        self.entries.bytes()
    }
}
