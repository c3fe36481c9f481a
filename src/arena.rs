//! Things with ids that never come to mean anything else, in memory that is reused.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::memory::{TryGrow, try_collect, try_collect_all};
use crate::save::{Reader, Writer, sound};
use crate::snapshot::Replica;
use crate::{Error, Result, check, limits};

/// An id is a slot number and, above it, how many things have had that slot.
pub(crate) struct Arena<T> {
    kind: &'static str,
    slots: Vec<(u32, Option<T>)>,
    free: Vec<u32>,
    len: usize,
    /// No slot that has been given back to the system had a later generation.
    forgotten: u32,
}

/// Some slots of an arena, and its list of free ones, as they were at another time.
pub(crate) struct Patch<T> {
    slots: Vec<(usize, (u32, Option<T>))>,
    slot_count: usize,
    len: usize,
    /// The free list was as it is now up to here, and went on with these.
    free_kept: usize,
    free_tail: Vec<u32>,
}

impl<T> Default for Patch<T> {
    fn default() -> Self {
        Self { slots: Vec::new(), slot_count: 0, len: 0, free_kept: 0, free_tail: Vec::new() }
    }
}

impl<T> Patch<T> {
    pub fn slots(&self) -> impl Iterator<Item = usize> {
        self.slots.iter().map(|slot| slot.0)
    }
}

/// A slot is retired at this generation, so that ids fit 63 bits.
const LAST_GENERATION: u32 = i32::MAX as u32;

/// Where the thing with this id is stored. Other arrays can run alongside by it.
pub(crate) fn slot_of(id: u64) -> usize {
    id as u32 as usize
}

fn id_of(slot: usize, generation: u32) -> u64 {
    u64::from(generation) << 32 | slot as u64
}

impl<T> Arena<T> {
    pub const fn new(kind: &'static str) -> Self {
        Self { kind, slots: Vec::new(), free: Vec::new(), len: 0, forgotten: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    /// After this, `count` insertions cannot fail.
    pub fn reserve(&mut self, count: usize) -> Result<()> {
        check::at_most("items of one kind", self.len() as u64 + count as u64, limits::MAX_ITEMS)?;
        self.slots.make_room(count.saturating_sub(self.free.len()))?;
        self.make_room_to_free()
    }

    /// Removing cannot fail.
    fn make_room_to_free(&mut self) -> Result<()> {
        self.free.make_room(self.slots.capacity().saturating_sub(self.free.len()))
    }

    /// As [`Replica::copy_from`]. `copy` is lent what was in the slot, for its memory.
    pub fn copy_with(&mut self, source: &Self, copy: impl Fn(Option<T>, &T) -> Result<T>) -> Result<()> {
        self.slots.make_room(source.slots.len().saturating_sub(self.slots.len()))?;
        self.slots.resize_with(source.slots.len(), || (0, None));
        for (own, (generation, value)) in self.slots.iter_mut().zip(&source.slots) {
            *own = (*generation, value.as_ref().map(|value| copy(own.1.take(), value)).transpose()?);
        }
        self.copy_ids_from(source)
    }

    fn copy_ids_from(&mut self, source: &Self) -> Result<()> {
        self.len = source.len;
        self.forgotten = source.forgotten;
        self.free.copy_from(&source.free)?;
        self.make_room_to_free()
    }

    pub fn insert(&mut self, value: T) -> Result<u64> {
        self.reserve(1)?;
        let slot = self.free.pop().map_or(self.slots.len(), |slot| slot as usize);
        self.slots.resize_with(self.slots.len().max(slot + 1), || (self.forgotten, None));
        self.slots[slot] = (self.slots[slot].0 + 1, Some(value));
        self.len += 1;
        Ok(id_of(slot, self.slots[slot].0))
    }

    /// The ids that insertions will give, if nothing is removed meanwhile.
    pub fn next_ids(&self) -> impl Iterator<Item = u64> {
        let slots = self.free.iter().rev().map(|&slot| slot as usize).chain(self.slots.len()..);
        slots.map(|slot| id_of(slot, self.slots.get(slot).map_or(self.forgotten, |slot| slot.0) + 1))
    }

    /// What will undo an edit that changes or removes these things, or else makes so many insertions.
    pub fn patch(
        &self,
        ids: impl Iterator<Item = u64>,
        insertions: usize,
        copy: impl Fn(&T) -> Result<T>,
    ) -> Result<Patch<T>> {
        let mut slots = try_collect(ids.chain(self.next_ids().take(insertions)).map(slot_of))?;
        slots.sort_unstable();
        slots.dedup();
        let (free_kept, mut free_tail) = (self.free.len().saturating_sub(insertions), Vec::new());
        free_tail.make_room(slots.len())?;
        free_tail.extend(&self.free[free_kept..]);
        let slots = try_collect_all(slots.into_iter().map(|slot| {
            let generation = self.slots.get(slot).map_or(self.forgotten, |slot| slot.0);
            Ok((slot, (generation, self.at(slot).map(&copy).transpose()?)))
        }))?;
        Ok(Patch { slots, slot_count: self.slots.len(), len: self.len, free_kept, free_tail })
    }

    /// Applies a patch, which then undoes that. Both have had the memory before.
    pub fn swap(&mut self, patch: &mut Patch<T>) {
        let slot_count = std::mem::replace(&mut patch.slot_count, self.slots.len());
        self.slots.resize_with(self.slots.len().max(slot_count), || (self.forgotten, None));
        for (slot, other) in &mut patch.slots {
            if let Some(own) = self.slots.get_mut(*slot) {
                std::mem::swap(own, other);
            }
        }
        self.slots.truncate(slot_count);
        std::mem::swap(&mut self.len, &mut patch.len);
        // An edit either frees slots or fills them, so only one of the two has a tail that differs.
        if patch.free_tail.is_empty() {
            patch.free_tail.extend(self.free.drain(patch.free_kept..));
        } else {
            self.free.append(&mut patch.free_tail);
        }
    }

    /// The id of the thing in a slot, or of the last one there.
    pub fn id_at(&self, slot: usize) -> u64 {
        id_of(slot, self.slots[slot].0)
    }

    pub fn find(&self, id: u64) -> Option<&T> {
        self.slots.get(slot_of(id)).filter(|slot| u64::from(slot.0) == id >> 32)?.1.as_ref()
    }

    pub fn get(&self, id: u64) -> Result<&T> {
        self.find(id).ok_or(Error::UnknownId { kind: self.kind, id })
    }

    pub fn get_mut(&mut self, id: u64) -> Result<&mut T> {
        self.get(id)?;
        Ok(self.slots[slot_of(id)].1.as_mut().expect("it was just found"))
    }

    pub fn remove(&mut self, id: u64) -> Result<T> {
        self.get(id)?;
        self.release(slot_of(id));
        Ok(self.slots[slot_of(id)].1.take().expect("it was just found"))
    }

    /// Visits every thing, and removes those for which `keep` says no.
    pub fn retain(&mut self, mut keep: impl FnMut(u64, &mut T) -> bool) {
        for slot in 0..self.slots.len() {
            let (generation, value) = &mut self.slots[slot];
            if value.take_if(|value| !keep(id_of(slot, *generation), value)).is_some() {
                self.release(slot);
            }
        }
    }

    fn release(&mut self, slot: usize) {
        self.free.extend((self.slots[slot].0 < LAST_GENERATION).then_some(slot as u32));
        self.len -= 1;
    }

    /// Gives all memory back if nothing is left in it. Ids are still never reused.
    #[cfg(feature = "ffi")]
    pub fn free_if_empty(&mut self) {
        let latest = || self.slots.iter().fold(self.forgotten, |latest, slot| latest.max(slot.0));
        if self.len == 0 && latest() < LAST_GENERATION / 2 {
            *self = Self { forgotten: latest(), ..Self::new(self.kind) };
        }
    }

    /// The thing in a slot, if there is one.
    #[inline]
    pub fn at(&self, slot: usize) -> Option<&T> {
        self.slots.get(slot)?.1.as_ref()
    }

    #[inline]
    pub fn at_mut(&mut self, slot: usize) -> Option<&mut T> {
        self.slots.get_mut(slot)?.1.as_mut()
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.slots.iter_mut().filter_map(|slot| slot.1.as_mut())
    }

    /// Free slots are saved in their order, so that later ids are the same too.
    pub fn save<R: Serialize>(&self, writer: &mut Writer, record: impl Fn(&T) -> R) {
        let slot_record = |(generation, value): &(u32, Option<T>)| (*generation, value.as_ref().map(&record));
        writer.list(self.slots.iter().map(slot_record)).list(self.free.iter());
    }

    pub fn load<R: DeserializeOwned>(
        kind: &'static str,
        reader: &mut Reader,
        mut load: impl FnMut(R) -> Result<T>,
    ) -> Result<Self> {
        let slots = reader.list(|(generation, record): (u32, Option<R>)| {
            Ok((check::within("a generation", generation, 1..=LAST_GENERATION)?, record.map(&mut load).transpose()?))
        })?;
        let (free, len) = (reader.list(Ok::<u32, _>)?, slots.iter().filter(|slot| slot.1.is_some()).count());
        check::at_most("items of one kind", len as u64, limits::MAX_ITEMS)?;
        let mut sorted = try_collect(free.iter().copied())?;
        sorted.sort_unstable();
        let reusable = (0..).zip(&slots).filter(|(_, slot)| slot.1.is_none() && slot.0 < LAST_GENERATION);
        sound(reusable.map(|(number, _)| number).eq(sorted), "its free ids are at odds with those in use")?;
        let mut arena = Self { kind, slots, free, len, forgotten: 0 };
        arena.make_room_to_free().map(|()| arena)
    }

    pub fn bytes(&self) -> usize {
        self.slots.bytes() + self.free.bytes()
    }

    pub fn values_in(&self, slots: std::ops::Range<usize>) -> impl Iterator<Item = &T> {
        self.slots[slots].iter().filter_map(|(_, value)| value.as_ref())
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = (u64, &T)> {
        let mut filled = self
            .slots
            .iter()
            .enumerate()
            .filter_map(|(slot, (generation, value))| Some((id_of(slot, *generation), value.as_ref()?)));
        (0..self.len()).map(move |_| filled.next().expect("every slot that is not free is filled"))
    }
}

impl<T: Copy> Replica for Arena<T> {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.slots.copy_from(&source.slots)?;
        self.copy_ids_from(source)
    }
}
