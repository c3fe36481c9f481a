//! The floors whose links changed lately, from which fields and jobs catch up in their own time.

use std::sync::atomic::{AtomicU64, Ordering};

use crate::level::Node;
use crate::memory::TryGrow;

/// A point in one journal's history. The default is in none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mark {
    volume: u64,
    entry: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub node: Node,
    /// Whether a link of this floor may be new or cheaper. If not, no trip got any quicker through it.
    pub opened: bool,
}

pub(crate) struct Journal {
    first: Mark,
    entries: Vec<Entry>,
    /// The older half is dropped at this length. Whoever is that far behind starts afresh.
    limit: usize,
}

impl Journal {
    const CAPACITY: usize = 1 << 15;

    pub fn new() -> Self {
        // Volumes only tell journals apart, so it does not matter which one gets which number.
        static VOLUMES: AtomicU64 = AtomicU64::new(1);
        Self {
            first: Mark { volume: VOLUMES.fetch_add(1, Ordering::Relaxed), entry: 0 },
            entries: Vec::new(),
            limit: Self::CAPACITY,
        }
    }

    pub fn now(&self) -> Mark {
        Mark { entry: self.first.entry + self.entries.len() as u64, ..self.first }
    }

    /// What changed since `mark`, or `None` if that is no longer known.
    pub fn since(&self, mark: Mark) -> Option<&[Entry]> {
        let skipped = mark.entry.checked_sub(self.first.entry).filter(|_| mark.volume == self.first.volume)?;
        self.entries.get(skipped as usize..)
    }

    #[inline]
    pub(super) fn note(&mut self, node: Node, opened: bool) {
        if self.entries.len() >= self.limit {
            self.keep_last(self.limit / 2);
        }
        if self.entries.try_push(Entry { node, opened }).is_err() {
            self.lose_track();
        }
    }

    fn keep_last(&mut self, count: usize) {
        let dropped = self.entries.len().saturating_sub(count);
        self.entries.drain(..dropped);
        self.first.entry += dropped as u64;
    }

    /// Lets it take so many entries more than usual, until it is [trimmed](Self::trim).
    pub fn stretch(&mut self, entries: usize) {
        self.limit = Self::CAPACITY + entries;
    }

    pub(super) fn stretch_like(&mut self, other: &Self) {
        self.limit = other.limit;
    }

    /// Whether trimming would drop any.
    pub fn is_long(&self) -> bool {
        self.entries.len() >= Self::CAPACITY
    }

    pub fn trim(&mut self) {
        if self.is_long() {
            self.keep_last(Self::CAPACITY / 2);
            self.entries.shrink_to(2 * Self::CAPACITY);
        }
        self.limit = Self::CAPACITY;
    }

    /// Drops every entry and its memory, so that whoever is behind starts afresh.
    pub fn forget(&mut self) {
        self.first = self.now();
        self.entries = Vec::new();
    }

    /// Takes over the entries of another, which nobody else reads.
    pub(super) fn take_from(&mut self, other: &mut Self, mark: Mark) {
        match other.since(mark) {
            Some(entries) => entries.iter().for_each(|entry| self.note(entry.node, entry.opened)),
            None => self.lose_track(),
        }
        other.keep_last(0);
        other.entries.shrink_to(1024);
    }

    /// For changes that cannot be listed: even whoever was up to date starts afresh.
    pub(super) fn lose_track(&mut self) {
        self.forget();
        self.first.entry += 1;
    }

    /// Strikes out the entries since `mark`, whose changes were all taken back.
    pub fn retract(&mut self, mark: Mark) {
        if let Some(count) = self.since(mark).map(<[_]>::len) {
            self.entries.truncate(self.entries.len() - count);
        }
    }

    pub fn bytes(&self) -> usize {
        self.entries.bytes()
    }
}
