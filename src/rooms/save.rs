//! Saving rooms. They follow from the grid, so only their ids are saved, each with one of its floors.

use super::{RoomEvent, RoomEventKind, RoomId, Rooms};
use crate::level::{CellRecord, load_cell, save_cell};
use crate::memory::try_collect;
use crate::save::{self, Kind, Owner, Reader, Writer, damaged, load_count, sound};
use crate::{Events, Grid, Result, Snapshot, Tags};

const NAME: &str = "rooms";

/// Whether it is a join, the room and the other.
type EventRecord = (bool, u64, u64);

impl Rooms {
    /// Their ids and the events that wait, as bytes that are the same on every platform.
    pub fn save(&mut self, grid: &Grid) -> Result<Vec<u8>> {
        self.save_for(grid, Some(grid.checksum_of_cells()))
    }

    /// The rooms that were saved. The grid must be as it was then.
    pub fn load(grid: &Grid, bytes: &[u8]) -> Result<Self> {
        save::read(bytes, Kind::ROOMS, |reader| {
            reader.check_owner("grid", Some(grid.checksum_of_cells()))?;
            let mut rooms = Self::new(grid, reader.section(b"DOOR")?.take()?)?;
            rooms.take_names(grid, reader).map(|()| rooms)
        })
    }

    /// A hash of the rooms. Two games that differ here have gone out of step.
    pub fn checksum(&mut self, grid: &Grid) -> Result<u64> {
        let rooms = self.rooms(grid)?;
        let mut writer = Writer::for_checksum();
        writer
            .section(b"ROOM")
            .put(&self.last_id)
            .list(rooms.iter().map(|room| (room.id.0, room.floors, room.is_enclosed)));
        Ok(writer.hash())
    }

    /// Notes how they are now.
    pub fn take_snapshot(&mut self, grid: &Grid, snapshot: &mut Snapshot) -> Result<()> {
        self.save_for(grid, None).map(|save| snapshot.put_save(NAME, grid.stamp(), save))
    }

    /// Puts them back as they were in a snapshot. The grid must have been rolled back first, unless it has not been edited.
    pub fn roll_back(&mut self, grid: &Grid, snapshot: &Snapshot) -> Result<()> {
        save::read(snapshot.save_of(NAME, "grid", grid.stamp())?, Kind::ROOMS, |reader| {
            reader.check_owner("grid", None)?;
            let doors: Tags = reader.section(b"DOOR")?.take()?;
            if doors != self.doors {
                *self = Self::new(grid, doors)?;
            }
            self.catch_up(grid)?;
            self.take_names(grid, reader)
        })
    }

    fn save_for(&mut self, grid: &Grid, owner: Owner) -> Result<Vec<u8>> {
        self.catch_up(grid)?;
        let mut names = try_collect(self.entries.iter().map(|(_, entry)| (entry.id.0, save_cell(entry.anchor))))?;
        names.sort_unstable();
        let mut writer = Writer::owned(Kind::ROOMS, owner);
        writer.section(b"DOOR").put(&self.doors);
        writer.section(b"ROOM").put(&self.last_id).list(names.iter());
        let record =
            |event: &RoomEvent| -> EventRecord { (event.kind == RoomEventKind::Joined, event.room.0, event.other.0) };
        self.events.save(writer.section(b"EVNT"), record);
        writer.finish()
    }

    fn take_names(&mut self, grid: &Grid, reader: &mut Reader) -> Result<()> {
        let links = &grid.nav_graph(grid.class_of(&self.mover())?)?.links;
        let last_id = load_count(reader.section(b"ROOM")?.take()?)?;
        let mut names = reader.list(|(id, anchor): (u64, CellRecord)| {
            let slot = grid.node_in(links, load_cell(anchor)?).and_then(|floor| self.labels.get(grid, floor).slot());
            Ok((slot.ok_or_else(|| damaged("a room has no floor"))?, id))
        })?;
        let are_rising =
            names.is_sorted_by(|a, b| a.1 < b.1) && names.iter().all(|name| (1..=last_id).contains(&name.1));
        names.sort_unstable();
        names.dedup_by_key(|name| name.0);
        sound(are_rising && names.len() == self.entries.len(), "its rooms are at odds with the grid")?;
        self.events = Events::load(reader.section(b"EVNT")?, |(is_a_join, room, other): EventRecord| {
            let kind = if is_a_join { RoomEventKind::Joined } else { RoomEventKind::Split };
            Ok(RoomEvent { kind, room: RoomId(room), other: RoomId(other) })
        })?;
        self.last_id = last_id;
        for (slot, id) in names {
            self.entries.at_mut(slot).expect("a label names a room").id = RoomId(id);
        }
        Ok(())
    }
}
