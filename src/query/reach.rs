//! Goals that are reached from beside them, or from within a range.

use glam::{DVec3, Vec3};

use crate::error::ensure;
use crate::grid::{End, Grid};
use crate::level::{Class, Node};
use crate::limits::{MAX_LENGTH, MAX_RANGE_CELLS};
use crate::links::Links;
use crate::space::{Column, Dir, Rect, cells_of};
use crate::{Result, check};

/// Where a mover has to stand for a goal to be reached.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Reach {
    /// On the goal's own floor.
    #[default]
    Floor,
    /// With a side of its body against the goal's column, and no fence between: a miner at a wall. The goal may be from a
    /// cell below the mover's floor to its headroom above it.
    Beside,
    /// With the middle of its body at most so many world units from the goal, whatever is between: an archer in bowshot.
    Within(f32),
}

/// Distances that are equal but for rounding count as within range, to this fraction of a cell.
const GRACE: f64 = 1.0 / 4096.0;

impl Reach {
    pub(super) fn checked(self, grid: &Grid) -> Result<Self> {
        if let Reach::Within(range) = self {
            check::within("range", range, 0.0..=MAX_LENGTH)?;
            let cells = f64::from(range) / grid.rules().shorter_side();
            ensure!(
                cells <= MAX_RANGE_CELLS.into(),
                "range is {range}, which is {cells:.0} cells; the limit is {MAX_RANGE_CELLS}"
            );
        }
        Ok(self)
    }
}

/// A goal, found on the grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Goal {
    Floor(End),
    /// In grid space. It has no floor, until an edit gives it one.
    Unplaced(DVec3),
    /// In grid space, for any reach but [`Reach::Floor`].
    Point(DVec3),
}

impl Grid {
    /// One of many goals.
    pub(super) fn goal_among(
        &self,
        list: &'static str,
        index: usize,
        position: Vec3,
        class: Class,
        reach: Reach,
    ) -> Result<Goal> {
        let goal = match reach {
            Reach::Floor => self.anchor("position", position, class).map(|point| Goal::at(self, point)),
            Reach::Beside | Reach::Within(_) => self.point("position", position).map(Goal::Point),
        };
        goal.map_err(|error| error.at(list, index))
    }
}

impl Goal {
    /// The floor that a point means.
    pub fn at(grid: &Grid, point: DVec3) -> Self {
        grid.end_at(point).map_or(Goal::Unplaced(point), Goal::Floor)
    }

    /// What it means after edits.
    pub fn relocated(self, grid: &Grid) -> Self {
        match self {
            Goal::Floor(End { point: Some(point), .. }) | Goal::Unplaced(point) => Self::at(grid, point),
            Goal::Floor(_) | Goal::Point(_) => self,
        }
    }

    pub fn end(self) -> Option<End> {
        if let Goal::Floor(end) = self { Some(end) } else { None }
    }

    pub fn is_placed(&self) -> bool {
        !matches!(self, Goal::Unplaced(_))
    }

    /// Holds the columns of every floor from which it may be reached.
    pub fn around(self, grid: &Grid, class: Class, reach: Reach) -> Rect {
        let cells = if let Reach::Within(range) = reach { f64::from(range) / grid.rules().shorter_side() } else { 0.0 };
        match self {
            Goal::Floor(end) => Rect::of(end.cell.column()),
            Goal::Unplaced(_) => Rect { min: Column { x: 1, z: 1 }, max: Column::default() },
            Goal::Point(point) => Rect::of(Column::under(point)).grown(cells as i32 + class.size / 2 + 2),
        }
    }

    /// Visits the floors from which it is reached.
    pub fn each_floor(
        self,
        grid: &Grid,
        links: &Links,
        reach: Reach,
        visit: impl FnMut(Node) -> Result<()>,
    ) -> Result<()> {
        let goal = match self {
            Goal::Floor(end) => return grid.node_at(links, end).into_iter().try_for_each(visit),
            Goal::Unplaced(_) => return Ok(()),
            Goal::Point(point) => point,
        };
        let slots = |piece: Rect| {
            let sheets = grid.level.terrain.sheets_of(piece.min.tile()).iter();
            sheets.flat_map(move |&sheet| piece.columns().map(move |column| Node::new(sheet, column.slot())))
        };
        let grace = GRACE * links.rules.shorter_side();
        let will_do = |&node: &Node| match reach {
            _ if !links.way(node).stands() => false,
            Reach::Within(range) => links.rules.distance(links.point(node) - goal) <= f64::from(range) + grace,
            _ => is_beside(grid, links, node, goal),
        };
        self.around(grid, links.class, reach).by_tile().flat_map(slots).filter(will_do).try_for_each(visit)
    }
}

fn is_beside(grid: &Grid, links: &Links, node: Node, goal: DVec3) -> bool {
    let own = links.column(node);
    let height = links.height(node);
    let size = links.class.size;
    let there = Column::under(goal);
    let body = Rect { min: own.offset(-(size - 1) / 2, -(size - 1) / 2), max: own.offset(size / 2, size / 2) };
    let nearest = body.nearest_to(there);
    let side = Dir::from_offset(there.x - nearest.x, there.z - nearest.z).filter(|dir| !dir.is_diagonal());
    (-1.0 - GRACE..=cells_of(links.rules.headroom + 1) + GRACE).contains(&(goal.y - cells_of(height)))
        && side.is_some_and(|side| !grid.level.fences.stops(nearest, side, height, links.class.keys))
}
