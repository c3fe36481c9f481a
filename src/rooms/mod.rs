//! Rooms: the stretches of ground that walls, fences and doors part from each other, kept up through edits.

mod labels;
mod parting;
mod save;
mod survey;

use glam::Vec3;

use self::labels::Labels;
use self::survey::Survey;
use crate::arena::Arena;
use crate::grid::Cursor;
use crate::memory::try_collect;
use crate::space::Rect;
use crate::{Cell, Events, Grid, Mover, Result, Tags};

/// Names a room. Never 0, and never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RoomId(pub u64);

/// A room as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    /// Its id, which it keeps through edits.
    pub id: RoomId,
    /// How many floors it has.
    pub floors: u64,
    /// The same in square world units.
    pub area: f32,
    /// Whether it reaches neither the edge of the level nor ground that is not loaded.
    pub is_enclosed: bool,
}

/// What an edit has done to a room. The larger part keeps its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomEventKind {
    /// The other room is new, and was a part of it.
    Split,
    /// The other room is gone, and is now a part of it.
    Joined,
}

/// A split or a join.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoomEvent {
    /// Which.
    pub kind: RoomEventKind,
    /// The room that goes on.
    pub room: RoomId,
    /// The one that has come or gone.
    pub other: RoomId,
}

struct Entry {
    id: RoomId,
    floors: u64,
    /// How many of those are at the edge of the level.
    at_the_edge: u64,
    /// Any one of them, by which a save names it.
    anchor: Cell,
}

/// The rooms of one grid. Every call first takes in the edits since the last.
pub struct Rooms {
    doors: Tags,
    entries: Arena<Entry>,
    labels: Labels,
    last_id: u64,
    events: Events<RoomEvent>,
    cursor: Cursor,
    /// The grid's, when it last caught up.
    bounds: Option<Rect>,
    /// Whether the grid was streamed then.
    is_streamed: bool,
}

impl Rooms {
    /// Finds the rooms of a grid. Every fence parts two, and so does ground with any of the tags in `doors`, which is
    /// in no room itself.
    pub fn new(grid: &Grid, doors: Tags) -> Result<Self> {
        let (labels, events, cursor, bounds, is_streamed) = Default::default();
        let mut rooms =
            Self { doors, entries: Arena::new("room"), labels, last_id: 0, events, cursor, bounds, is_streamed };
        rooms.catch_up(grid).map(|()| rooms)
    }

    fn mover(&self) -> Mover {
        Mover { barred: self.doors, ..Mover::default() }
    }

    /// After a failure, the next call finds the rooms afresh, under new ids.
    fn catch_up(&mut self, grid: &Grid) -> Result<()> {
        if self.cursor == grid.edits.now() {
            return Ok(());
        }
        let nav_graph = grid.nav_graph(grid.class_of(&self.mover())?)?;
        Survey::new(self, grid, &nav_graph.links).run().inspect_err(|_| {
            self.entries = Arena::new("room");
            self.labels = Labels::default();
            self.cursor = Cursor::default();
        })
    }

    /// The room at a position, or `None` in a wall, in a door or off the level.
    pub fn room_at(&mut self, grid: &Grid, position: Vec3) -> Result<Option<Room>> {
        self.catch_up(grid)?;
        let class = grid.class_of(&self.mover())?;
        let links = &grid.nav_graph(class)?.links;
        let end = grid.end_at(grid.anchor("position", position, class)?);
        let floor = end
            .and_then(|end| if class.has_a_body() { grid.node_at(links, end) } else { grid.node_in(links, end.cell) });
        let slot = floor.and_then(|floor| self.labels.get(grid, floor).slot());
        Ok(slot.and_then(|slot| self.entries.at(slot)).map(|entry| entry.view(grid)))
    }

    /// Every room, in rising order of id.
    pub fn rooms(&mut self, grid: &Grid) -> Result<Vec<Room>> {
        self.catch_up(grid)?;
        let mut rooms = try_collect(self.entries.iter().map(|(_, entry)| entry.view(grid)))?;
        rooms.sort_unstable_by_key(|room| room.id);
        Ok(rooms)
    }

    /// The splits and joins since the game last asked.
    pub fn events(&mut self, grid: &Grid) -> Result<&mut Events<RoomEvent>> {
        self.catch_up(grid).map(|()| &mut self.events)
    }

    /// The bytes that it holds.
    pub fn bytes(&self) -> usize {
        self.entries.bytes() + self.labels.bytes()
    }
}

impl Entry {
    fn view(&self, grid: &Grid) -> Room {
        let cell = grid.options().cell_size;
        let area = self.floors as f64 * f64::from(cell.x * cell.z) / grid.rules().tiling().columns_a_unit();
        Room { id: self.id, floors: self.floors, area: area as f32, is_enclosed: self.at_the_edge == 0 }
    }
}
