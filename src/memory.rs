//! Allocation that fails with an error, for buffers whose size follows the input.

use std::collections::{BinaryHeap, VecDeque};
use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Error, Result};

pub(crate) trait TryRoom {
    /// Makes room for `additional` more items.
    fn make_room(&mut self, additional: usize) -> Result<()>;
}

pub(crate) trait TryGrow<T> {
    /// Makes room for `additional` more items.
    fn make_room(&mut self, additional: usize) -> Result<()>;

    /// Pads with `value` up to `len` items.
    fn grow_to(&mut self, len: usize, value: T) -> Result<()>
    where
        T: Clone;

    fn try_push(&mut self, value: T) -> Result<()>;

    fn try_extend(&mut self, values: impl IntoIterator<Item = T>) -> Result<()>;

    /// Heap bytes held, not counting what the items point to.
    fn bytes(&self) -> usize;
}

impl<T> TryGrow<T> for Vec<T> {
    #[inline]
    fn make_room(&mut self, additional: usize) -> Result<()> {
        if self.capacity() - self.len() >= additional { Ok(()) } else { enlarge(self, additional) }
    }

    #[inline(never)]
    fn grow_to(&mut self, len: usize, value: T) -> Result<()>
    where
        T: Clone,
    {
        if len > self.len() {
            self.make_room(len - self.len())?;
            self.resize(len, value);
        }
        Ok(())
    }

    #[inline]
    fn try_push(&mut self, value: T) -> Result<()> {
        self.make_room(1)?;
        self.push(value);
        Ok(())
    }

    fn try_extend(&mut self, values: impl IntoIterator<Item = T>) -> Result<()> {
        let mut values = values.into_iter();
        self.make_room(values.size_hint().0)?;
        values.try_for_each(|value| self.try_push(value))
    }

    fn bytes(&self) -> usize {
        self.capacity() * size_of::<T>()
    }
}

/// These buffers are large, so they grow by a quarter rather than doubling.
#[cold]
#[inline(never)]
fn enlarge<T>(items: &mut Vec<T>, additional: usize) -> Result<()> {
    let more = additional.max(items.len() / 4).max(4);
    items.try_reserve_exact(more).map_err(|_| refusal::<T>(items.len(), more))
}

fn refusal<T>(len: usize, additional: usize) -> Error {
    Error::OutOfMemory(len.saturating_add(additional).saturating_mul(size_of::<T>()))
}

impl<T> TryRoom for VecDeque<T> {
    #[inline]
    fn make_room(&mut self, additional: usize) -> Result<()> {
        self.try_reserve(additional).map_err(|_| refusal::<T>(self.len(), additional))
    }
}

impl<T: Ord> TryRoom for BinaryHeap<T> {
    #[inline]
    fn make_room(&mut self, additional: usize) -> Result<()> {
        self.try_reserve(additional).map_err(|_| refusal::<T>(self.len(), additional))
    }
}

impl<K: Eq + Hash, V> TryRoom for FxHashMap<K, V> {
    #[inline]
    fn make_room(&mut self, additional: usize) -> Result<()> {
        self.try_reserve(additional).map_err(|_| refusal::<(K, V)>(self.len(), additional))
    }
}

impl<K: Eq + Hash> TryRoom for FxHashSet<K> {
    #[inline]
    fn make_room(&mut self, additional: usize) -> Result<()> {
        self.try_reserve(additional).map_err(|_| refusal::<K>(self.len(), additional))
    }
}

pub(crate) fn try_collect<T>(values: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let mut list = Vec::new();
    list.try_extend(values).map(|()| list)
}

pub(crate) fn try_filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>> {
    let mut list = Vec::new();
    list.grow_to(len, value).map(|()| list)
}

/// As [`try_collect`], stopping at the first error.
pub(crate) fn try_collect_all<T>(values: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let (mut list, mut values) = (Vec::new(), values.into_iter());
    list.make_room(values.size_hint().0)?;
    values.try_for_each(|value| list.try_push(value?)).map(|()| list)
}

/// Asks for memory and gives it back. Boxes and tree nodes cannot be refused softly, so work that takes many asks for
/// their sum first.
pub(crate) fn probe(bytes: usize) -> Result<()> {
    let mut block = Vec::<u8>::new();
    block.make_room(bytes)?;
    // An allocation that nothing uses may be optimised away.
    std::hint::black_box(&mut block);
    Ok(())
}

/// As [`probe`] before the `count`th of many things that each take at most so many bytes, for a batch at a time.
#[inline]
pub(crate) fn probe_batch(count: usize, bytes_each: usize) -> Result<()> {
    const BATCH_BYTES: usize = 1 << 19;
    if (count + 1).is_multiple_of((BATCH_BYTES / bytes_each).max(1)) { probe(2 * BATCH_BYTES) } else { Ok(()) }
}

/// Remembers a refusal in a loop that is too hot to return it. Its owner asks between one round of work and the next.
#[derive(Default)]
pub(crate) struct Shortfall(usize);

impl Shortfall {
    /// Says whether there was room.
    #[inline(always)]
    pub fn allows(&mut self, room: Result<()>) -> bool {
        if let Err(Error::OutOfMemory(bytes)) = room {
            self.0 = bytes.max(1);
        }
        room.is_ok()
    }

    /// Drops the value if there is no room for it.
    #[inline(always)]
    pub fn push<T>(&mut self, list: &mut Vec<T>, value: T) {
        if list.len() < list.capacity() || self.enlarge(list) {
            list.push(value);
        }
    }

    #[cold]
    #[inline(never)]
    fn enlarge<T>(&mut self, list: &mut Vec<T>) -> bool {
        self.allows(list.make_room(list.len().max(1)))
    }

    pub fn is_noted(&self) -> bool {
        self.0 != 0
    }

    /// The refusal since the last call, if there was one.
    #[inline]
    pub fn take(&mut self) -> Result<()> {
        if self.0 == 0 { Ok(()) } else { Err(Error::OutOfMemory(std::mem::take(&mut self.0))) }
    }
}

/// Heap bytes that a map's table holds: an entry and a control byte a bucket, of which one in eight stays empty.
pub(crate) fn map_bytes<K, V>(map: &FxHashMap<K, V>) -> usize {
    map.capacity() * 8 / 7 * (size_of::<(K, V)>() + 1)
}

/// Asks for memory that will soon be read, on processors where safe code can.
#[inline(always)]
pub(crate) fn prefetch<T>(_item: &T) {
    #[cfg(target_arch = "x86_64")]
    safe_arch::prefetch_t0(_item);
}

/// The same for so many cache lines from the start of a list, or all of a shorter one.
#[inline(always)]
pub(crate) fn prefetch_start<const LINES: usize, T>(items: &[T]) {
    if let Some(last) = items.len().checked_sub(1) {
        (0..LINES).for_each(|line| prefetch(&items[(line * 64).div_ceil(size_of::<T>()).min(last)]));
    }
}
