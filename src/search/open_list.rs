//! The floors that a search has yet to expand, least total first.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::level::{Cost, Node};
use crate::memory::{Shortfall, TryGrow, TryRoom};

/// A total above its node, so that one comparison orders two.
type Entry = u128;

const NO_ENTRY: Entry = Entry::MAX;

fn total_of(entry: Entry) -> Cost {
    (entry >> Cost::BITS) as Cost
}

pub(super) struct OpenList {
    /// The total of the floor that was last taken.
    current: Cost,
    /// Floors whose total is no worse than that.
    ties: Vec<Node>,
    /// The best floor that was added since. It is mostly the next, and then never enters the heap.
    lead: Entry,
    heap: BinaryHeap<Reverse<Entry>>,
    /// A floor that there is no room for is dropped.
    pub shortfall: Shortfall,
}

impl Default for OpenList {
    fn default() -> Self {
        Self { current: 0, ties: Vec::new(), lead: NO_ENTRY, heap: BinaryHeap::new(), shortfall: Shortfall::default() }
    }
}

impl OpenList {
    pub fn clear(&mut self) {
        self.current = 0;
        self.lead = NO_ENTRY;
        self.ties.clear();
        self.heap.clear();
    }

    #[inline(always)]
    pub fn current(&self) -> Cost {
        self.current
    }

    #[inline(always)]
    pub fn push(&mut self, node: Node, total: Cost) {
        if total <= self.current {
            return self.shortfall.push(&mut self.ties, node);
        }
        let entry = Entry::from(total) << Cost::BITS | Entry::from(node.0);
        let second = entry.max(self.lead);
        self.lead = entry.min(self.lead);
        if second != NO_ENTRY && self.shortfall.allows(self.heap.make_room(1)) {
            self.heap.push(Reverse(second));
        }
    }

    /// Whether a floor is left whose total may be at most `cost`.
    #[inline(always)]
    pub fn has_any_within(&self, cost: Cost) -> bool {
        !self.ties.is_empty()
            || total_of(self.lead) <= cost
            || self.heap.peek().is_some_and(|top| total_of(top.0) <= cost)
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<Node> {
        self.ties.pop().or_else(|| {
            let mut entry = std::mem::replace(&mut self.lead, NO_ENTRY);
            if entry == NO_ENTRY {
                entry = self.heap.pop()?.0;
            } else if let Some(mut top) = self.heap.peek_mut().filter(|top| top.0 < entry) {
                std::mem::swap(&mut top.0, &mut entry);
            }
            self.current = total_of(entry);
            Some(Node(entry as u32))
        })
    }

    /// Gives every floor a new total.
    pub fn reckon_again(&mut self, total: impl Fn(Node) -> Cost) {
        let mut entries = std::mem::take(&mut self.heap).into_vec();
        self.shortfall.allows(entries.try_extend((self.lead != NO_ENTRY).then_some(Reverse(self.lead))));
        for Reverse(entry) in &mut entries {
            *entry = Entry::from(total(Node(*entry as u32))) << Cost::BITS | *entry & Entry::from(u32::MAX);
        }
        self.heap = entries.into();
        self.current = 0;
        self.lead = NO_ENTRY;
    }

    pub fn bytes(&self) -> usize {
        self.ties.bytes() + self.heap.capacity() * size_of::<Entry>()
    }
}
