//! Saving pawns. How far their goals are is worked out again.

use serde::{Deserialize, Serialize};

use super::board::{Board, Pawn};
use super::stages::Stages;
use super::{PawnId, PawnOptions, PawnRules, Pawns};
use crate::arena::Arena;
use crate::level::{CellRecord, MoverRecord, load_cell, save_cell};
use crate::save::{self, Kind, Many, Owner, Writer, load_count};
use crate::{Grid, Result, Snapshot};

const NAME: &str = "pawns";

/// Whether allies are passed, whether a zone stops, its cost, whether the cell entered is paid for, and the turns so far.
type RulesRecord = (bool, bool, f32, bool, u64);

#[derive(Serialize, Deserialize)]
struct PawnRecord {
    mover: MoverRecord,
    team: u32,
    has_zone: bool,
    blocks_sight: bool,
    user_data: u64,
    cell: CellRecord,
    cells: Many<CellRecord>,
    goal: Option<CellRecord>,
    urgency: u32,
    waypoints: Many<CellRecord>,
    planned_on: Option<u64>,
}

impl Pawns {
    /// All that affects what they do next, as bytes that are the same on every platform.
    pub fn save(&self, grid: &Grid) -> Result<Vec<u8>> {
        self.save_for(Some(grid.checksum_of_cells()))
    }

    /// The pawns that were saved. The grid must be as it was then.
    pub fn load(grid: &Grid, bytes: &[u8]) -> Result<Self> {
        Self::load_for(Some(grid.checksum_of_cells()), bytes)
    }

    /// A hash of the rules and the pawns. Two games that differ here have gone out of step.
    pub fn checksum(&self) -> u64 {
        let mut writer = Writer::for_checksum();
        self.write(&mut writer);
        writer.hash()
    }

    /// Notes how they are now.
    pub fn take_snapshot(&self, grid: &Grid, snapshot: &mut Snapshot) -> Result<()> {
        self.save_for(None).map(|save| snapshot.put_save(NAME, grid.stamp(), save))
    }

    /// Puts them back as they were in a snapshot. The grid must have been rolled back first, unless it has not been edited.
    pub fn roll_back(&mut self, grid: &Grid, snapshot: &Snapshot) -> Result<()> {
        let Self { rules, board, turns, .. } = Self::load_for(None, snapshot.save_of(NAME, "grid", grid.stamp())?)?;
        for (own, other) in [(&self.board, &board), (&board, &self.board)] {
            for (_, pawn) in own.pawns.iter().filter(|(_, pawn)| pawn.goal.is_none()) {
                let twin = other.owner_of(pawn.cell).map(|twin: PawnId| other.at(twin));
                if twin.is_none_or(|twin| twin.goal.is_some() || twin.cells != pawn.cells) {
                    self.distances.forget_around(pawn.rect());
                }
            }
        }
        *self = Self { rules, board, turns, distances: std::mem::take(&mut self.distances) };
        Ok(())
    }

    fn save_for(&self, owner: Owner) -> Result<Vec<u8>> {
        let mut writer = Writer::owned(Kind::PAWNS, owner);
        self.write(&mut writer);
        writer.finish()
    }

    fn write(&self, writer: &mut Writer) {
        let PawnRules { passes_allies, zone_stops, zone_cost, pays_for_cell_entered } = self.rules;
        let rules: RulesRecord = (passes_allies, zone_stops, zone_cost, pays_for_cell_entered, self.turns);
        writer.section(b"RULE").put(&rules);
        self.board.pawns.save(writer.section(b"PAWN"), PawnRecord::of);
    }

    fn load_for(owner: Owner, bytes: &[u8]) -> Result<Self> {
        save::read(bytes, Kind::PAWNS, |reader| {
            reader.check_owner("grid", owner)?;
            let (passes_allies, zone_stops, zone_cost, pays_for_cell_entered, turns): RulesRecord =
                reader.section(b"RULE")?.take()?;
            let pawns = Self::new(PawnRules { passes_allies, zone_stops, zone_cost, pays_for_cell_entered })?;
            let board = Board::of(Arena::load("pawn", reader.section(b"PAWN")?, PawnRecord::load)?)?;
            Ok(Self { board, turns: load_count(turns)?, ..pawns })
        })
    }
}

impl PawnRecord {
    fn of(pawn: &Pawn) -> Self {
        let PawnOptions { mover, team, has_zone, blocks_sight, user_data } = pawn.options;
        Self {
            mover: MoverRecord::of(mover),
            team,
            has_zone,
            blocks_sight,
            user_data,
            cell: save_cell(pawn.cell),
            cells: pawn.cells.iter().copied().map(save_cell).collect(),
            goal: pawn.goal.map(save_cell),
            urgency: pawn.urgency,
            waypoints: pawn.stages.waypoints.iter().copied().map(save_cell).collect(),
            planned_on: pawn.stages.planned_on,
        }
    }

    fn load(self) -> Result<Pawn> {
        let Self { team, has_zone, blocks_sight, user_data, urgency, .. } = self;
        Ok(Pawn {
            options: PawnOptions { mover: self.mover.load()?, team, has_zone, blocks_sight, user_data },
            cell: load_cell(self.cell)?,
            cells: self.cells.load(load_cell)?.into(),
            goal: self.goal.map(load_cell).transpose()?,
            urgency,
            stages: Stages { waypoints: self.waypoints.load(load_cell)?, planned_on: self.planned_on },
        })
    }
}
