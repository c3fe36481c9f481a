//! Who owns which cell.

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use super::stages::Stages;
use super::{PawnId, PawnOptions, PawnView, require_cells};
use crate::arena::{Arena, slot_of};
use crate::level::Node;
use crate::links::Links;
use crate::memory::{TryGrow, TryRoom, map_bytes};
use crate::save::sound;
use crate::space::{Column, Rect};
use crate::{Cell, Error, Grid, Mover, Result};

/// Those that one pawn owns.
pub(super) type Cells = SmallVec<[Cell; 1]>;

pub(super) struct Pawn {
    pub options: PawnOptions,
    pub cell: Cell,
    /// They stay its own whatever becomes of their floors.
    pub cells: Cells,
    pub goal: Option<Cell>,
    /// 0 on its goal. Otherwise the steps of its first stage when it set out, and the turns since.
    pub urgency: u32,
    pub stages: Stages,
}

impl Pawn {
    pub fn view(&self, id: PawnId) -> PawnView {
        PawnView { id, cell: self.cell, goal: self.goal, options: self.options }
    }

    /// The floor nearest to its goal that it fits on, as a large one may not where its quarry stands.
    #[inline]
    pub fn end_of_its_trip(&self, grid: &Grid, links: &Links) -> Option<Cell> {
        let goal = self.goal?;
        if grid.node_in(links, goal).is_some() {
            return Some(goal);
        }
        let around = Rect::of(grid.floor(goal).map(|_| goal.column())?).grown(links.class.size).columns();
        let cells =
            around.map(|Column { x, z }| Cell { x, z, ..goal }).filter(|&cell| grid.node_in(links, cell).is_some());
        cells.min_by_key(|cell| [goal, self.cell].map(|other| other.column().cells_to(cell.column())))
    }

    pub fn rect(&self) -> Rect {
        self.cells.iter().fold(Rect::of(self.cell.column()), |rect, cell| rect.union(Rect::of(cell.column())))
    }
}

pub(super) struct Board {
    pub pawns: Arena<Pawn>,
    owners: FxHashMap<Cell, PawnId>,
}

impl Default for Board {
    fn default() -> Self {
        Self { pawns: Arena::new("pawn"), owners: FxHashMap::default() }
    }
}

/// What a pawn covers when it stands on a floor. On a slope, that is the nearest floor in each of its columns.
#[inline]
pub(super) fn cells_under(grid: &Grid, links: &Links, node: Node) -> Cells {
    let size = links.class.size;
    if size == 1 {
        return smallvec![links.cell(node)];
    }
    let (own, height) = (links.column(node), links.height(node));
    let square = Rect { min: own.offset(-(size - 1) / 2, -(size - 1) / 2), max: own.offset(size / 2, size / 2) };
    let cell_in = |column: Column| {
        let floors = grid.level.floors(column).map(|floor| floor.height);
        column.cell_at(floors.min_by_key(|&floor| ((floor - height).abs(), floor)).unwrap_or(height))
    };
    square.columns().map(cell_in).collect()
}

impl Board {
    /// Refuses pawns that overlap.
    pub fn of(pawns: Arena<Pawn>) -> Result<Self> {
        let mut owners = FxHashMap::default();
        for (id, pawn) in pawns.iter() {
            owners.make_room(pawn.cells.len())?;
            let is_free = pawn.cells.iter().all(|&cell| owners.insert(cell, PawnId(id)).is_none());
            sound(is_free && pawn.cells.contains(&pawn.cell), "two pawns are on one cell")?;
        }
        Ok(Self { pawns, owners })
    }

    /// For an id that has been checked.
    #[inline]
    pub fn at(&self, id: PawnId) -> &Pawn {
        self.pawns.at(slot_of(id.0)).expect("the id has been checked")
    }

    pub fn at_mut(&mut self, id: PawnId) -> &mut Pawn {
        self.pawns.at_mut(slot_of(id.0)).expect("the id has been checked")
    }

    #[inline]
    pub fn owner_of(&self, cell: Cell) -> Option<PawnId> {
        self.owners.get(&cell).copied()
    }

    /// The cells that a mover would own on one, if they are free of all pawns but `own`.
    pub fn room_for(&self, grid: &Grid, mover: &Mover, cell: Cell, own: Option<PawnId>) -> Result<Cells> {
        let links = &grid.nav_graph(require_cells(grid, mover)?)?.links;
        let cannot_stand = || {
            Error::Invalid(format!(
                "the pawn cannot stand at {cell}: it has no floor, or is blocked, barred or too narrow"
            ))
        };
        let cells = cells_under(grid, links, grid.node_in(links, cell.checked("cell")?).ok_or_else(cannot_stand)?);
        let taken = cells.iter().find_map(|&cell| Some((cell, self.owner_of(cell).filter(|&id| Some(id) != own)?)));
        taken.map_or(Ok(cells), |(cell, other)| Err(Error::Invalid(format!("pawn {} is on {cell} already", other.0))))
    }

    pub fn make_room(&mut self, cells: usize) -> Result<()> {
        self.owners.make_room(cells)
    }

    pub fn add(&mut self, pawn: Pawn) -> Result<PawnId> {
        self.make_room(pawn.cells.len())?;
        let (cell, cells) = (pawn.cell, pawn.cells.clone());
        let id = PawnId(self.pawns.insert(pawn)?);
        self.put(id, cell, cells);
        Ok(id)
    }

    pub fn remove(&mut self, id: PawnId) -> Result<()> {
        self.lift(id);
        self.pawns.remove(id.0).map(drop)
    }

    /// It must be put down again, or removed.
    pub fn lift(&mut self, id: PawnId) {
        for cell in std::mem::take(&mut self.at_mut(id).cells) {
            self.owners.remove(&cell);
        }
    }

    pub fn put(&mut self, id: PawnId, cell: Cell, cells: Cells) {
        self.owners.extend(cells.iter().map(|&cell| (cell, id)));
        let pawn = self.at_mut(id);
        pawn.cell = cell;
        pawn.cells = cells;
    }

    pub fn bytes(&self) -> usize {
        let waypoints: usize = self.pawns.iter().map(|(_, pawn)| pawn.stages.waypoints.bytes()).sum();
        self.pawns.bytes() + map_bytes(&self.owners) + waypoints
    }
}
