//! Allocation that fails with an error, for buffers whose size follows the input.

use rustc_hash::FxHashMap;

use crate::{Error, Result};

pub(crate) trait TryGrow<T> {
    /// Makes room for `additional` more items.
    fn make_room(&mut self, additional: usize) -> Result<()>;

    /// Pads with `value` up to `len` items.
    fn grow_to(&mut self, len: usize, value: T) -> Result<()>
    where
        T: Clone;

    fn try_push(&mut self, value: T) -> Result<()>;

    /// Heap bytes held, not counting what the items point to.
    fn bytes(&self) -> usize;
}

impl<T> TryGrow<T> for Vec<T> {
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

    fn try_push(&mut self, value: T) -> Result<()> {
        self.make_room(1)?;
        self.push(value);
        Ok(())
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
    items.try_reserve_exact(more).map_err(|_| Error::OutOfMemory(more.saturating_mul(size_of::<T>())))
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
