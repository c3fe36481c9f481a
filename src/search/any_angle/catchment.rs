//! The ground from which a goal can be reached, island by island. It runs beside the search, so that a goal which is cut off
//! is settled from whichever side is smaller.

use rustc_hash::FxHashSet;

use crate::Result;
use crate::memory::{TryGrow, TryRoom};
use crate::search::navmesh::Reader;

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

    /// Adds what leads into the next island.
    pub fn grow(&mut self, reader: &Reader) -> Result<()> {
        let Some(&(number, island)) = self.list.get(self.done) else { return Ok(()) };
        let Some((_, table)) = reader.table(number) else { return Ok(()) };
        for &gate in table.gates_of.get(island as usize) {
            if let Some((district, beyond, twin)) = reader.through(number, table, gate) {
                self.add((district.number, district.island_of(beyond.gates[twin as usize].polygon)))?;
            }
        }
        let passages =
            table.doors_of.get(island as usize).iter().flat_map(|&door| table.doors.passages.get(door as usize));
        for (district, far, door) in
            passages.filter(|passage| !passage.leads_out).filter_map(|passage| reader.door_at(passage.far_floor))
        {
            self.add((district.number, district.island_of(far.doors.list[door as usize].polygon)))?;
        }
        self.done += 1;
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.list.bytes() + self.members.capacity() * size_of::<Island>()
    }
}
