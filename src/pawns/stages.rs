//! Long trips in stages. A search that knows the way to a far goal from every floor around covers much of the level, which many
//! pawns cannot each afford. They then take a route, and head for one waypoint of it after another.

use rustc_hash::FxHashSet;

use super::board::Pawn;
use super::{PawnId, Pawns, require_cells};
use crate::arena::slot_of;
use crate::grid::if_any;
use crate::memory::{TryGrow, TryRoom, try_collect};
use crate::space::Rect;
use crate::{Cell, Grid, Result, Route, RouteStyle};

/// The level's columns times the different goals. Up to this, each pawn heads straight for its goal, and so has the most choice.
const AFFORDABLE: u64 = 1 << 22;

/// In steps.
const STAGE: usize = 16;

/// In cells, along x and z together: how near a waypoint a pawn turns to the next.
const NEAR: u32 = 4;

/// After an edit, a pawn whose waypoint can still be reached takes another route within so many turns.
const REVIEWED_WITHIN: u64 = 32;

#[derive(Default)]
pub(super) struct Stages {
    /// The next is the last.
    pub waypoints: Vec<Cell>,
    /// The checksum of the grid that they were planned on.
    pub planned_on: Option<u64>,
}

/// Pawns with stages that are to replace their own.
pub(super) type Changes = Vec<(PawnId, Stages)>;

impl Pawns {
    pub(super) fn plan_stages(&self, grid: &Grid) -> Result<Changes> {
        let bound = || self.board.pawns.iter().filter_map(|(id, pawn)| Some((PawnId(id), pawn, pawn.goal?)));
        let columns = grid.bounds().map_or(0, |[min, max]| Rect { min: min.column(), max: max.column() }.area());
        let mut goals = FxHashSet::default();
        goals.make_room(self.board.pawns.len())?;
        let is_affordable = bound().all(|(.., goal)| {
            !goals.insert(goal) || columns.saturating_mul(goals.len() as u64) <= AFFORDABLE || goals.len() == 1
        });
        let checksum = grid.checksum_of_cells();
        let mut changes = Vec::new();
        for (id, pawn, goal) in bound().filter(|(_, pawn, _)| !is_affordable || pawn.stages.planned_on.is_some()) {
            let Stages { waypoints, planned_on } = &pawn.stages;
            let is_near = |cell: &&Cell| cell.column().cells_to(pawn.cell.column()) <= NEAR;
            let passed = waypoints.iter().rev().take_while(is_near).count();
            let is_due = (self.turns + slot_of(id.0) as u64).is_multiple_of(REVIEWED_WITHIN);
            if *planned_on != Some(checksum) && (is_due || passed > 0 || !may_go_on(pawn, goal, grid)?) {
                let waypoints = waypoints_of(pawn, grid)?;
                changes.try_push((id, Stages { waypoints, planned_on: Some(checksum) }))?;
            } else if passed > 0 {
                let waypoints = try_collect(waypoints[..waypoints.len() - passed].iter().copied())?;
                changes.try_push((id, Stages { waypoints, planned_on: *planned_on }))?;
            }
        }
        Ok(changes)
    }

    /// Doing so again undoes it.
    pub(super) fn exchange_stages(&mut self, changes: &mut Changes) {
        changes.iter_mut().for_each(|(id, stages)| std::mem::swap(&mut self.board.at_mut(*id).stages, stages));
    }
}

/// Whether a pawn has no need of a new route at once.
fn may_go_on(pawn: &Pawn, goal: Cell, grid: &Grid) -> Result<bool> {
    let Some(&next) = pawn.stages.waypoints.last() else {
        return Ok(goal.column().cells_to(pawn.cell.column()) as usize <= STAGE);
    };
    let mover = &pawn.options.mover;
    let links = &grid.nav_graph(require_cells(grid, mover)?)?.links;
    let position = |cell| grid.node_in(links, cell).map(|node| grid.frame().to_world(links.point(node)));
    position(pawn.cell).zip(position(next)).map_or(Ok(false), |(from, to)| grid.is_reachable(from, to, mover))
}

/// With no route there are none.
fn waypoints_of(pawn: &Pawn, grid: &Grid) -> Result<Vec<Cell>> {
    let read = |route: &Route| {
        let between = route.points().get(STAGE..route.points().len().saturating_sub(STAGE / 2)).unwrap_or_default();
        try_collect(between.iter().step_by(STAGE).rev().map(|point| point.cell))
    };
    let mover = &pawn.options.mover;
    let class = require_cells(grid, mover)?;
    let Some(end) = pawn.end_of_its_trip(grid, &grid.nav_graph(class)?.links) else { return Ok(Vec::new()) };
    let found = grid.with_corners(class, mover, pawn.cell, std::iter::once(end), RouteStyle::Cells, read);
    if_any(found)?.unwrap_or(Ok(Vec::new()))
}
