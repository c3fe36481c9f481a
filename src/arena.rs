//! Things with ids that never come to mean anything else, in memory that is reused.

use crate::memory::TryGrow;
use crate::{Error, Result, check, limits};

/// An id is a slot number and, above it, how many things have had that slot.
pub(crate) struct Arena<T> {
    kind: &'static str,
    slots: Vec<(u32, Option<T>)>,
    free: Vec<u32>,
}

/// Where the thing with this id is stored. Other arrays can run alongside by it.
pub(crate) fn slot_of(id: u64) -> usize {
    id as u32 as usize
}

fn id_of(slot: usize, generation: u32) -> u64 {
    u64::from(generation) << 32 | slot as u64
}

impl<T> Arena<T> {
    pub fn new(kind: &'static str) -> Self {
        Self { kind, slots: Vec::new(), free: Vec::new() }
    }

    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    /// After this, `count` insertions cannot fail.
    pub fn reserve(&mut self, count: usize) -> Result<()> {
        check::at_most("items of one kind", self.len() as u64 + count as u64, limits::MAX_ITEMS)?;
        self.slots.make_room(count)
    }

    pub fn insert(&mut self, value: T) -> Result<u64> {
        self.reserve(1)?;
        let slot = self.free.pop().map_or(self.slots.len(), |slot| slot as usize);
        self.slots.resize_with(self.slots.len().max(slot + 1), || (0, None));
        // Generations stay within 31 bits, so that ids fit 63.
        self.slots[slot] = (self.slots[slot].0 % i32::MAX as u32 + 1, Some(value));
        Ok(id_of(slot, self.slots[slot].0))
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
        self.free.push(slot_of(id) as u32);
        Ok(self.slots[slot_of(id)].1.take().expect("it was just found"))
    }

    /// Visits every thing, and removes those for which `keep` says no.
    pub fn retain(&mut self, mut keep: impl FnMut(u64, &mut T) -> bool) {
        for (slot, (generation, value)) in self.slots.iter_mut().enumerate() {
            if value.take_if(|value| !keep(id_of(slot, *generation), value)).is_some() {
                self.free.push(slot as u32);
            }
        }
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
