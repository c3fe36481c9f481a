//! The ground from which a goal can be reached, island by island. It runs beside the search, so that a goal which is cut off
//! is settled from whichever side is smaller. Grown the other way, it is the ground that a start leads to.

use rustc_hash::FxHashSet;

use crate::links::Flow;
use crate::memory::{TryGrow, TryRoom};
use crate::search::navmesh::{Reader, Table};
use crate::{Budget, Progress, Result};

const ISLAND_WORK: usize = 20;
const FEW_ISLANDS: usize = 12;

/// A district, and an island in it.
pub(crate) type Island = (u32, u32);

#[derive(Default)]
pub(crate) struct Catchment {
    members: FxHashSet<Island>,
    /// Those of the islands that it has [spread](Self::spread) from.
    districts: FxHashSet<u32>,
    /// All of them. So many have been looked at.
    list: Vec<Island>,
    done: usize,
}

impl Catchment {
    pub fn clear(&mut self) {
        if !self.list.is_empty() {
            self.members.clear();
            self.districts.clear();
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

    /// Whether it has spread into a district.
    pub fn enters(&self, district: u32) -> bool {
        self.districts.contains(&district)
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

    /// Adds all that an island leads to, in slices.
    pub fn spread(&mut self, reader: &Reader, budget: &mut Budget) -> Result<Progress> {
        let slices_leaps = reader.links.leaps() && budget.is_limited();
        while let Some(island) = self.next() {
            if budget.is_spent()
                || slices_leaps && !reader.find_leaps_of(districts_beside(reader, island), budget)?.is_done()
            {
                return Ok(Progress::Working);
            }
            self.districts.make_room(1)?;
            self.districts.insert(island.0);
            self.grow(reader, Flow::Forward)?;
            budget.spend(ISLAND_WORK);
            reader.settle_up(budget)?;
        }
        Ok(Progress::Done)
    }

    /// For ground that the `start` has no route to. It takes in an island to which only a few others lead, besides its own.
    /// Says whether it has the island then.
    pub fn take_in_if_shut(
        &mut self,
        reader: &Reader,
        island: Island,
        start: Island,
        probe: &mut Self,
    ) -> Result<bool> {
        probe.clear();
        probe.add(island)?;
        while let Some(next) = probe.next() {
            if self.contains(next) {
                probe.done += 1;
            } else if next == start || probe.list.len() > FEW_ISLANDS {
                return Ok(false);
            } else {
                probe.grow(reader, Flow::Backward)?;
            }
        }
        probe.list.iter().try_for_each(|&island| self.add(island)).map(|()| true)
    }

    /// Adds what the next island leads to, or backward what leads into it.
    pub fn grow(&mut self, reader: &Reader, flow: Flow) -> Result<()> {
        let Some((number, island)) = self.next() else { return Ok(()) };
        let Some(table) = reader.table(number) else { return reader.vouch_for(()) };
        for (beyond, twin) in table.gates_of(island).iter().filter_map(|&gate| reader.through(table, gate)) {
            self.add((beyond.number, beyond.gates[twin as usize].island))?;
        }
        let passages = table.doors_of(island).iter().flat_map(|&door| table.passages_of(door));
        for (far, door) in passages
            .filter(|passage| passage.leads_out == (flow == Flow::Forward))
            .filter_map(|passage| reader.door_at(passage.far_floor))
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
