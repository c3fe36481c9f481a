//! Events wait here until the game polls for them.

use std::collections::VecDeque;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::Result;
use crate::limits::MAX_EVENTS;
use crate::save::{Reader, Writer, load_count};
use crate::snapshot::Replica;

/// A system's queue of events, oldest first. When it is full, new ones are counted and dropped.
pub struct Events<T> {
    queue: VecDeque<T>,
    dropped: u64,
}

impl<T> Default for Events<T> {
    fn default() -> Self {
        Self { queue: VecDeque::new(), dropped: 0 }
    }
}

impl<T> Events<T> {
    pub(crate) fn push(&mut self, event: T) {
        if self.queue.len() < MAX_EVENTS && self.queue.try_reserve(1).is_ok() {
            self.queue.push_back(event);
        } else {
            self.dropped += 1;
        }
    }

    pub(crate) fn save<R: Serialize>(&self, writer: &mut Writer, record: impl Fn(&T) -> R) {
        writer.put(&self.dropped).list(self.queue.iter().map(record));
    }

    pub(crate) fn load<R: DeserializeOwned>(reader: &mut Reader, load: impl FnMut(R) -> Result<T>) -> Result<Self> {
        Ok(Self { dropped: load_count(reader.take()?)?, queue: reader.list(load)?.into() })
    }

    /// Takes the oldest events, `most` at most.
    pub fn take(&mut self, most: usize) -> impl ExactSizeIterator<Item = T> {
        self.queue.drain(..most.min(self.queue.len()))
    }

    /// Takes all the events.
    pub fn drain(&mut self) -> impl ExactSizeIterator<Item = T> {
        self.take(usize::MAX)
    }

    /// How many events have ever been dropped because the queue was full.
    pub fn dropped(&self) -> u64 {
        self.dropped
    }
}

impl<T: Copy> Replica for Events<T> {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.dropped = source.dropped;
        self.queue.copy_from(&source.queue)
    }
}
