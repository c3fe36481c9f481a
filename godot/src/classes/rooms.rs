//! The node for rooms.

use super::*;

/// The rooms of a grid: the stretches of ground that walls, fences and doors part from each other. A room is a dictionary with
/// its `id`, its number of `floors`, its `area`, and whether it `is_enclosed`.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwayRoomsND)]
pub struct RoomsClass {
    /// The grid. With none it takes the one above it, or else the nearest in the scene.
    #[export]
    grid_path: NodePath,
    /// Ground with any of these tags is a door, and in no room itself. This is read when the node is first used.
    #[export(flags_3d_navigation)]
    door_tags: u32,
    rooms: Option<Bound<ww::Rooms>>,
    base: Base<Spatial>,
}

#[dimensional]
#[godot_api]
impl INodeND for RoomsClass {
    fn process(&mut self, _delta: f64) {
        if !is_editor() {
            let events = self.try_with(take_events);
            self.tell(events.unwrap_or_default());
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(grid_for(&self.base(), &self.grid_path).err())
    }
}

fn take_events(rooms: &mut ww::Rooms, grid: &ww::Grid) -> ww::Result<Vec<ww::RoomEvent>> {
    Ok(rooms.events(grid)?.drain().collect())
}

fn room_out(room: ww::Room) -> VarDictionary {
    record([
        ("id", (room.id.0 as i64).to_variant()),
        ("floors", (room.floors as i64).to_variant()),
        ("area", room.area.to_variant()),
        ("is_enclosed", room.is_enclosed.to_variant()),
    ])
}

impl RoomsClass {
    fn try_with<T>(&mut self, call: impl FnOnce(&mut ww::Rooms, &ww::Grid) -> ww::Result<T>) -> ww::Result<T> {
        let bound = match self.rooms.take().filter(Bound::has_owner) {
            Some(bound) => bound,
            None => {
                let grid = settled_grid_of(&self.base(), &self.grid_path)?;
                Bound::new(grid.read(|grid| ww::Rooms::new(grid, self.door_tags))?, &grid)
            }
        };
        self.rooms.insert(bound).with_owner(call)
    }

    fn with<T>(&mut self, call: impl FnOnce(&mut ww::Rooms, &ww::Grid) -> ww::Result<T>) -> Option<T> {
        let answer = self.try_with(call);
        self.or_report(answer)
    }

    fn tell(&mut self, events: Vec<ww::RoomEvent>) {
        for ww::RoomEvent { kind, room, other } in events {
            let signal = if kind == ww::RoomEventKind::Split { "split" } else { "joined" };
            self.base_mut().emit_signal(signal, &[room, other].map(|id| (id.0 as i64).to_variant()));
        }
    }
}

#[godot_api]
impl RoomsClass {
    /// An edit has parted a new room from one. The larger part keeps its id.
    #[signal]
    fn split(room: i64, new_room: i64);
    /// An edit has made another room a part of one.
    #[signal]
    fn joined(room: i64, gone_room: i64);

    /// The room at a position. Empty in a wall, in a door or off the level.
    #[func]
    fn room_at(&mut self, position: Point) -> VarDictionary {
        self.with(|rooms, grid| rooms.room_at(grid, inward(position))).flatten().map(room_out).unwrap_or_default()
    }

    /// Every room, in rising order of id.
    #[func]
    fn get_rooms(&mut self) -> Array<VarDictionary> {
        self.with(|rooms, grid| rooms.rooms(grid)).into_iter().flatten().map(room_out).collect()
    }

    /// Emits the signals for the edits so far, as it does in every frame.
    #[func]
    fn refresh(&mut self) {
        let events = self.with(take_events);
        self.tell(events.unwrap_or_default());
    }

    /// All of them, as bytes.
    #[func]
    fn save(&mut self) -> PackedByteArray {
        self.with(|rooms, grid| rooms.save(grid)).unwrap_or_default().into()
    }

    /// Puts them back as they were saved. The grid must be as it was then.
    #[func]
    fn restore(&mut self, bytes: PackedByteArray) -> bool {
        self.with(|rooms, grid| ww::Rooms::load(grid, bytes.as_slice()).map(|loaded| *rooms = loaded)).is_some()
    }

    /// Notes how they are now.
    #[func]
    fn take_snapshot(&mut self, snapshot: SnapshotRef) -> bool {
        self.with(|rooms, grid| with_snapshot(snapshot, |snapshot| rooms.take_snapshot(grid, snapshot))).is_some()
    }

    /// Puts them back as they were in a snapshot. Roll the grid back first, if it has been edited.
    #[func]
    fn roll_back(&mut self, snapshot: SnapshotRef) -> bool {
        self.with(|rooms, grid| with_snapshot(snapshot, |snapshot| rooms.roll_back(grid, snapshot))).is_some()
    }

    /// A hash of its state. Two games that differ here have gone out of step.
    #[func]
    fn checksum(&mut self) -> i64 {
        self.with(|rooms, grid| rooms.checksum(grid)).unwrap_or(0) as i64
    }
}
