//! The ground from which a goal can be reached, island by island. It runs beside the search, so that a goal which is cut off
//! is settled from whichever side is smaller.

use rustc_hash::FxHashSet;

use crate::Result;
use crate::memory::{TryGrow, TryRoom};
use crate::search::navmesh::{Reader, Table};

/// A district, and an island in it.
pub(super) type Island = (u32, u32);

#[derive(Default)]
pub(super) struct Catchment {
    members: FxHashSet<Island>,
    /// All of them. So many have been looked at.
    list: Vec<Island>,
    done: usize,
}

impl Catchment {
    pub fn clear(&mut self) {
        if !self.list.is_empty() {
            self.members.clear();
        }
        self.list.clear();
        self.done = 0;
    }

    pub fn add(&mut self, island: Island) -> Result<()> {
        self.members.make_room(1).and(self.list.make_room(1))?;
        if self.members.insert(island) {
            self.list.push(island);
        }
        Ok(())
    }

    pub fn contains(&self, island: Island) -> bool {
        self.members.contains(&island)
    }

    pub fn is_whole(&self) -> bool {
        self.done == self.list.len()
    }

    pub fn islands(&self) -> &[Island] {
        &self.list
    }

    /// The one that it grows from next.
    pub fn next(&self) -> Option<Island> {
        self.list.get(self.done).copied()
    }

    /// Adds what leads into the next island.
    pub fn grow(&mut self, reader: &Reader) -> Result<()> {
        let Some((number, island)) = self.next() else { return Ok(()) };
        let Some(table) = reader.table(number) else { return Ok(()) };
        for (beyond, twin) in table.gates_of(island).iter().filter_map(|&gate| reader.through(table, gate)) {
            self.add((beyond.number, beyond.gates[twin as usize].island))?;
        }
        let passages = table.doors_of(island).iter().flat_map(|&door| table.passages_of(door));
        for (far, door) in
            passages.filter(|passage| !passage.leads_out).filter_map(|passage| reader.door_at(passage.far_floor))
        {
            self.add((far.number, far.door(door).island))?;
        }
        self.done += 1;
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.list.bytes() + self.members.capacity() * size_of::<Island>()
    }
}

/// Those that an island's gates lead to.
pub(super) fn districts_beside<'r>(reader: &'r Reader, (number, island): Island) -> impl Iterator<Item = u32> + 'r {
    let beyond = move |table: &'r Table| table.gates_of(island).iter().map(|&gate| table.gates[gate as usize].beyond);
    reader.table(number).into_iter().flat_map(beyond)
}
