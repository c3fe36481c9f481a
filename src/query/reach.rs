//! Goals that are reached from beside them, or from within a range.

use glam::{DVec3, Vec3};

use crate::error::ensure;
use crate::grid::{End, Grid};
use crate::level::{Class, Node};
use crate::limits::{MAX_COORDINATE, MAX_LENGTH, MAX_RANGE_CELLS};
use crate::links::Links;
use crate::space::{Column, Dir, Frame, Rect, cells_of};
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

/// So many columns span any grid.
const MAX_SPREAD: f64 = 2.0 * MAX_COORDINATE as f64;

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

    /// Where a goal is in grid space.
    #[inline]
    pub(super) fn point(self, frame: &Frame, position: Vec3, class: Class) -> DVec3 {
        let point = frame.to_grid(position);
        if self == Reach::Floor { class.anchor(point) } else { point }
    }

    pub(super) fn goal_at(self, grid: &Grid, point: DVec3) -> Goal {
        if self == Reach::Floor { Goal::at(grid, point) } else { Goal::Point(point) }
    }

    /// No floor from which a point is reached lies more columns from it than this.
    pub(super) fn spread(self, grid: &Grid, class: Class) -> i32 {
        let in_cells = |length: f32| grid.rules().columns_in(length.into()).min(MAX_SPREAD) as i32;
        match self {
            Reach::Floor => in_cells(grid.options().snap_sideways) + 2,
            Reach::Beside => class.size / 2 + 2,
            Reach::Within(range) => in_cells(range) + class.size / 2 + 2,
        }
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
        self.check_goal(position, reach).map_err(|error| error.at(list, index))?;
        Ok(reach.goal_at(self, reach.point(self.frame(), position, class)))
    }

    /// Finds the first mistake among many goals, without looking any up.
    pub(super) fn check_goals(&self, list: &'static str, positions: &[Vec3], reach: Reach) -> Result<()> {
        for (index, &position) in positions.iter().enumerate() {
            self.check_goal(position, reach).map_err(|error| error.at(list, index))?;
        }
        Ok(())
    }

    #[inline]
    fn check_goal(&self, position: Vec3, reach: Reach) -> Result<()> {
        match reach {
            Reach::Floor => check::finite("position", position).map(drop),
            Reach::Beside | Reach::Within(_) => self.point("position", position).map(drop),
        }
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
        match self {
            Goal::Floor(end) => Rect::of(end.cell.column()),
            Goal::Unplaced(_) => Rect { min: Column { x: 1, z: 1 }, max: Column::default() },
            Goal::Point(point) => Rect::of(Column::under(point)).grown(reach.spread(grid, class)),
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
            Reach::Within(range) => links.rules.distance_between(goal, links.point(node)) <= f64::from(range) + grace,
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
    let side = Dir::from_offset(there.x - nearest.x, there.z - nearest.z)
        .filter(|&dir| links.rules.tiling().sides(nearest).has(dir));
    (-1.0 - GRACE..=cells_of(links.rules.headroom + 1) + GRACE).contains(&(goal.y - cells_of(height)))
        && side.is_some_and(|side| !grid.level.fences.stops(nearest, side, height, links.class.keys))
}
