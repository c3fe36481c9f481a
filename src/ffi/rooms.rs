//! Rooms: the stretches of ground that walls, fences and doors part from each other.

use super::grid::WwGrid;
use super::handles::{Handle, with};
use super::pointers::{self, Plain};
use super::status::{WwStatus, guard};
use super::values::{WwId, WwVec3};
use crate::sync::Bound;
use crate::{Room, RoomEvent, Rooms};

/// The rooms of one grid. Every call first takes in the edits since the last.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwRooms {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwRooms {
    type Object = Bound<Rooms>;
    const NAME: &'static str = "rooms";

    fn id(self) -> u64 {
        self.id
    }
}

/// Finds the rooms of a grid. Every fence parts two, and so does ground with any of `door_tags`, which is in no room itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_rooms_create(grid: WwGrid, door_tags: u32, out_rooms: *mut WwRooms) -> WwStatus {
    guard(|| {
        let out_rooms = unsafe { pointers::out(out_rooms, "out_rooms") }?;
        let grid = grid.get()?;
        let rooms = Bound::new(grid.read(|grid| Rooms::new(grid, door_tags))?, &grid);
        out_rooms.write(WwRooms { id: WwRooms::register(rooms)? });
        Ok(())
    })
}

/// Frees rooms.
#[unsafe(no_mangle)]
pub extern "C" fn ww_rooms_destroy(rooms: WwRooms) -> WwStatus {
    guard(|| rooms.destroy())
}

/// A room as it is now.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwRoom {
    /// Its id, which it keeps through edits; or 0 for no room.
    pub id: WwId,
    /// How many floors it has.
    pub floors: u64,
    /// The same in square world units.
    pub area: f32,
    /// 1 if it reaches neither the edge of the level nor ground that is not loaded.
    pub is_enclosed: u32,
}

unsafe impl Plain for WwRoom {}

impl From<Room> for WwRoom {
    fn from(Room { id, floors, area, is_enclosed }: Room) -> Self {
        Self { id: id.0, floors, area, is_enclosed: is_enclosed.into() }
    }
}

/// Reads the room at a position into a record of `size` bytes. Where there is no floor to snap to, or in a door, its id is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_rooms_room_at(
    rooms: WwRooms,
    position: WwVec3,
    out_room: *mut WwRoom,
    size: u32,
) -> WwStatus {
    guard(|| {
        let out = unsafe { pointers::record_out(out_room, size, "out_room") }?;
        let room = with(rooms, |rooms, grid| rooms.room_at(grid, position.into()))?;
        out.write(room.map(WwRoom::from).unwrap_or_default());
        Ok(())
    })
}

/// Lists every room, in rising order of id.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_rooms_list_rooms(
    rooms: WwRooms,
    out_rooms: *mut WwRoom,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_rooms, stride, capacity, out_count, "out_rooms") }?;
        list.fill(with(rooms, |rooms, grid| rooms.rooms(grid))?.into_iter().map(WwRoom::from))
    })
}

/// The other room is new, and was a part of this one.
pub const WW_ROOM_SPLIT: u32 = 0;
/// The other room is gone, and is now a part of this one.
pub const WW_ROOM_JOINED: u32 = 1;

/// A split or a join. The larger part keeps its id.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwRoomEvent {
    /// The room that goes on.
    pub room: WwId,
    /// The one that has come or gone.
    pub other: WwId,
    /// A `WW_ROOM_` value.
    pub kind: u32,
    /// Always 0.
    pub reserved: u32,
}

unsafe impl Plain for WwRoomEvent {}

impl From<RoomEvent> for WwRoomEvent {
    fn from(RoomEvent { kind, room, other }: RoomEvent) -> Self {
        Self { room: room.0, other: other.0, kind: kind as u32, reserved: 0 }
    }
}

/// Takes the oldest splits and joins, as many as fit. `out_dropped`, which may be null, gets how many have ever been dropped
/// because the queue was full.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_rooms_poll_events(
    rooms: WwRooms,
    out_events: *mut WwRoomEvent,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
    out_dropped: *mut u64,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_events, stride, capacity, out_count, "out_events") }?;
        let out_dropped = unsafe { pointers::maybe_out(out_dropped, "out_dropped") }?;
        rooms.write(|rooms| rooms.with_owner(|rooms, grid| list.poll(rooms.events(grid)?, out_dropped)))
    })
}

/// A hash of the rooms. Two games that differ here have gone out of step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_rooms_checksum(rooms: WwRooms, out_checksum: *mut u64) -> WwStatus {
    guard(|| {
        let out_checksum = unsafe { pointers::out(out_checksum, "out_checksum") }?;
        out_checksum.write(with(rooms, |rooms, grid| rooms.checksum(grid))?);
        Ok(())
    })
}
