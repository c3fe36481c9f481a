//! Pawns that each own a cell, for games that go by turns. They are no part of the grid, so moving one is no edit.

mod board;
mod distances;
mod going_round;
mod moves;
mod passages;
mod save;
mod stages;
mod turn;

use self::board::{Board, Pawn};
use self::distances::Distances;
pub use self::moves::PawnStep;
use self::stages::Stages;
use crate::error::ensure;
use crate::limits::{MAX_PAWNS, MAX_WEIGHT};
use crate::{Cell, Grid, Mover, Result, Sight, check};

/// Names a pawn. Never 0, and never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PawnId(pub u64);

/// How pawns mind each other in a range or a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PawnRules {
    /// Whether a pawn may pass through its own team. It can never stop on one.
    pub passes_allies: bool,
    /// Whether a move ends where it enters an enemy's zone of control: the cells that are one step from that.
    pub zone_stops: bool,
    /// The action points that it costs on top to enter such a cell.
    pub zone_cost: f32,
    /// Whether a step costs the factor of the cell that is entered, as on a tabletop, instead of the mean of the two.
    pub pays_for_cell_entered: bool,
}

impl Default for PawnRules {
    fn default() -> Self {
        Self { passes_allies: true, zone_stops: false, zone_cost: 0.0, pays_for_cell_entered: false }
    }
}

impl PawnRules {
    fn checked(self) -> Result<Self> {
        check::within("zone_cost", self.zone_cost, 0.0..=MAX_WEIGHT).map(|_| self)
    }
}

/// What a pawn is like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PawnOptions {
    /// Its size in cells and its tags. Its speed says how many action points a second on a helper edge is worth.
    pub mover: Mover,
    /// Those of other teams are its enemies.
    pub team: u32,
    /// Whether it has a zone of control.
    pub has_zone: bool,
    /// Whether it stops the sight of others.
    pub blocks_sight: bool,
    /// The game's own value.
    pub user_data: u64,
}

impl Default for PawnOptions {
    fn default() -> Self {
        Self::of_team(0)
    }
}

impl PawnOptions {
    /// One cell wide, with a zone of control.
    pub fn of_team(team: u32) -> Self {
        Self { mover: Mover::default(), team, has_zone: true, blocks_sight: false, user_data: 0 }
    }
}

/// A pawn as it is now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PawnView {
    /// Its id.
    pub id: PawnId,
    /// Where it is. A larger one lies round this cell, and one of even size reaches further toward +x and +z.
    pub cell: Cell,
    /// Where a turn takes it.
    pub goal: Option<Cell>,
    /// What it is like.
    pub options: PawnOptions,
}

/// The pawns on one grid. Pass the same grid to every call.
#[derive(Default)]
pub struct Pawns {
    rules: PawnRules,
    board: Board,
    turns: u64,
    distances: Distances,
}

impl Pawns {
    /// With no pawns yet.
    pub fn new(rules: PawnRules) -> Result<Self> {
        Ok(Self { rules: rules.checked()?, ..Self::default() })
    }

    /// How they mind each other.
    pub fn rules(&self) -> &PawnRules {
        &self.rules
    }

    /// Changes how they mind each other.
    pub fn set_rules(&mut self, rules: PawnRules) -> Result<()> {
        self.rules = rules.checked()?;
        Ok(())
    }

    /// Puts a new pawn on a cell. It is refused if it cannot stand there, or another pawn is in its way.
    pub fn add(&mut self, grid: &Grid, cell: Cell, options: &PawnOptions) -> Result<PawnId> {
        check::at_most("pawns on one board", self.board.pawns.len() as u64 + 1, MAX_PAWNS)?;
        let cells = self.board.room_for(grid, &options.mover, cell, None)?;
        let id = self.board.add(Pawn {
            options: *options,
            cell,
            cells,
            goal: None,
            urgency: 0,
            stages: Stages::default(),
        })?;
        self.note_change(id);
        Ok(id)
    }

    /// Takes a pawn off the board.
    pub fn remove(&mut self, id: PawnId) -> Result<()> {
        self.board.pawns.get(id.0)?;
        self.note_change(id);
        self.board.remove(id)
    }

    /// Puts a pawn on another cell, however far off. It is refused as [`add`](Self::add) is.
    pub fn place(&mut self, grid: &Grid, id: PawnId, cell: Cell) -> Result<()> {
        let cells = self.board.room_for(grid, &self.board.pawns.get(id.0)?.options.mover, cell, Some(id))?;
        self.board.make_room(cells.len())?;
        self.note_change(id);
        self.board.lift(id);
        self.board.put(id, cell, cells);
        self.board.at_mut(id).stages = Stages::default();
        self.note_change(id);
        Ok(())
    }

    /// Changes what a pawn is like. A larger one must have room.
    pub fn set_options(&mut self, grid: &Grid, id: PawnId, options: &PawnOptions) -> Result<()> {
        let cell = self.board.pawns.get(id.0)?.cell;
        self.board.room_for(grid, &options.mover, cell, Some(id))?;
        let old = std::mem::replace(&mut self.board.pawns.get_mut(id.0)?.options, *options);
        self.place(grid, id, cell).inspect_err(|_| self.board.at_mut(id).options = old)
    }

    /// Says where a [turn](Self::take_turn) takes a pawn. With none, no turn moves it, and the others go round it.
    pub fn set_goal(&mut self, id: PawnId, goal: Option<Cell>) -> Result<()> {
        let goal = goal.map(|goal| goal.checked("goal")).transpose()?;
        self.board.pawns.get(id.0)?;
        if self.board.at(id).goal.is_some() != goal.is_some() {
            self.distances.forget_around(self.board.at(id).rect());
        }
        let pawn = self.board.at_mut(id);
        if std::mem::replace(&mut pawn.goal, goal) != goal {
            pawn.stages = Stages::default();
        }
        Ok(())
    }

    /// The ways of the others lead round a pawn that has no goal.
    fn note_change(&mut self, id: PawnId) {
        let pawn = self.board.at(id);
        if pawn.goal.is_none() {
            self.distances.forget_around(pawn.rect());
        }
    }

    /// One pawn.
    pub fn pawn(&self, id: PawnId) -> Result<PawnView> {
        self.board.pawns.get(id.0).map(|pawn| pawn.view(id))
    }

    /// All of them.
    pub fn pawns(&self) -> impl ExactSizeIterator<Item = PawnView> {
        self.board.pawns.iter().map(|(id, pawn)| pawn.view(PawnId(id)))
    }

    /// The one that owns a cell.
    pub fn pawn_at(&self, cell: Cell) -> Option<PawnId> {
        self.board.owner_of(cell)
    }

    /// As [`Grid::field_of_view`], where pawns that block sight are walls to all but their own eyes.
    pub fn field_of_view(&self, grid: &Grid, sight: &Sight, seen: &mut Vec<Cell>) -> Result<()> {
        let own = self.pawn_at(sight.eye);
        let screens =
            self.board.pawns.iter().filter(|&(id, pawn)| pawn.options.blocks_sight && own != Some(PawnId(id)));
        let cells = screens.flat_map(|(_, pawn)| &pawn.cells).filter(|cell| cell.y == sight.eye.y);
        grid.field_of_view_past(sight, cells.map(|cell| cell.column()), seen)
    }

    /// The bytes that it holds.
    pub fn bytes(&self) -> usize {
        self.board.bytes() + self.distances.bytes()
    }
}

fn require_cells(grid: &Grid, mover: &Mover) -> Result<crate::level::Class> {
    let class = grid.class_of(mover)?;
    ensure!(
        !class.has_a_body(),
        "a pawn is a square of cells, but the mover has a body; use a grid of tiles or blocks"
    );
    Ok(class)
}
