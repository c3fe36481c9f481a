//! Points of interest, their kinds, and the ways of placing them.

use smallvec::SmallVec;

use super::DesirePaths;
use crate::level::Node;
use crate::limits::{MAX_ITEMS, MAX_LENGTH, MAX_WEIGHT};
use crate::links::Links;
use crate::memory::{TryGrow, try_collect, try_collect_all};
use crate::space::Dir;
use crate::{Body, BodyId, Cell, Error, Grid, Mover, Result, check};

/// Names a kind of point. The built-in kinds' distances are in paces: 2.5 times the radius of the mover's body, which
/// is 1 for a person in metres, or else the side of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KindId(pub u64);

impl KindId {
    /// A way into the level: importance 4, range 200, reach 300.
    pub const EXIT: Self = Self(1);
    /// Something that is worked at: importance 2, range 20, reach 30.
    pub const MACHINE: Self = Self(2);
    /// A place where ways meet: importance 1, range 16, reach 24.
    pub const JUNCTION: Self = Self(3);
    /// Somewhere that things are brought to: importance 3, range 32, reach 48.
    pub const CHUTE: Self = Self(4);
}

/// What points of one kind have in common. Distances are world units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Kind {
    /// A route is worth the mean of its two ends' importances.
    pub importance: f32,
    /// The farthest point that it is joined to, in a straight line.
    pub range: f32,
    /// The longest route that it is joined by, counting cost factors.
    pub reach: f32,
}

impl Kind {
    /// In paces.
    pub(super) const BUILT_IN: [Kind; 4] = [
        Kind { importance: 4.0, range: 200.0, reach: 300.0 },
        Kind { importance: 2.0, range: 20.0, reach: 30.0 },
        Kind { importance: 1.0, range: 16.0, reach: 24.0 },
        Kind { importance: 3.0, range: 32.0, reach: 48.0 },
    ];

    /// In world units.
    pub(super) fn built_in(grid: &Grid, mover: &Mover) -> Result<[Self; 4]> {
        let cell = grid.options().cell_size;
        let pace = match grid.class_of(mover)?.body {
            0 => cell.x.max(cell.z),
            body => grid.body(BodyId(body.into()))?.radius / Body::default().radius,
        };
        let scaled = |paces: f32| (paces * pace).min(MAX_LENGTH);
        Ok(Self::BUILT_IN.map(|kind| Self { range: scaled(kind.range), reach: scaled(kind.reach), ..kind }))
    }

    pub(super) fn checked(self) -> Result<Self> {
        check::within("importance", self.importance, 0.0..=MAX_WEIGHT)?;
        check::within("range", self.range, 0.0..=MAX_LENGTH)?;
        check::within("reach", self.reach, 0.0..=MAX_LENGTH).map(|_| self)
    }
}

/// Names a point of interest. Never 0, and never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PointId(pub u64);

/// Somewhere that people would have walked to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// Its cell. If that is solid, as a machine's is, it is reached from the floors on its four sides.
    pub cell: Cell,
    /// Its kind.
    pub kind: KindId,
    /// An importance in place of its kind's.
    pub importance: Option<f32>,
    /// The game's own value, such as its number within a prefab.
    pub user_data: u64,
}

impl Point {
    /// A point with its kind's importance.
    pub fn new(cell: Cell, kind: KindId) -> Self {
        Self { cell, kind, importance: None, user_data: 0 }
    }

    /// The floors that a route to it may end on.
    pub(super) fn doorsteps(&self, grid: &Grid, links: &Links) -> SmallVec<[Node; 4]> {
        if let Some(own) = grid.node_in(links, self.cell) {
            return SmallVec::from_slice(&[own]);
        }
        let beside = |dir: Dir| {
            [0, -1, 1].into_iter().find_map(|dy| {
                grid.node_in(links, Cell::new(self.cell.x + dir.dx(), self.cell.y + dy, self.cell.z + dir.dz()))
            })
        };
        grid.rules().tiling().sides(self.cell.column()).filter_map(beside).collect()
    }
}

/// Where a prefab is stamped into the map. It is flipped, then turned about its cell (0, 0, 0), then moved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    /// Where its cell (0, 0, 0) goes.
    pub offset: Cell,
    /// Quarter turns, each taking +z to +x.
    pub quarter_turns: u32,
    /// Whether its x is mirrored.
    pub flipped: bool,
}

impl Placement {
    fn apply(&self, cell: Cell, grid: &Grid) -> Result<Cell> {
        let (cell, offset) = (cell.checked("cell")?, self.offset.checked("offset")?);
        if self.flipped || !self.quarter_turns.is_multiple_of(4) {
            grid.rules().require_squares("a prefab that is flipped or turned")?;
        } else if let Some(hexagons) = grid.options().hexagons {
            let [own, by] = [cell, offset].map(|cell| hexagons.doubled(cell.column()));
            let column = hexagons.undoubled([own[0] + by[0], own[1] + by[1]]);
            return Cell::new(column.x, offset.y + cell.y, column.z).checked("cell");
        }
        let (x, z) = (0..self.quarter_turns % 4)
            .fold((if self.flipped { -cell.x } else { cell.x }, cell.z), |(x, z), _| (z, -x));
        Cell::new(offset.x + x, offset.y + cell.y, offset.z + z).checked("cell")
    }
}

impl DesirePaths {
    /// Adds a kind of the game's own, or a subtype of a built-in one.
    pub fn add_kind(&mut self, kind: Kind) -> Result<KindId> {
        check::at_most("kinds", self.kinds.len() as u64 + 1, MAX_ITEMS)?;
        self.kinds.try_push(kind.checked()?)?;
        Ok(KindId(self.kinds.len() as u64))
    }

    /// Changes a kind, built-in or not.
    pub fn set_kind(&mut self, id: KindId, kind: Kind) -> Result<()> {
        self.kind(id)?;
        self.kinds[id.0 as usize - 1] = kind.checked()?;
        self.heat.invalidate();
        Ok(())
    }

    /// A kind's values.
    pub fn kind(&self, id: KindId) -> Result<Kind> {
        let index = usize::try_from(id.0).ok().and_then(|id| id.checked_sub(1));
        index.and_then(|index| self.kinds.get(index).copied()).ok_or(Error::UnknownId { kind: "kind", id: id.0 })
    }

    /// Adds points and gives their ids. If one is bad, none is added.
    pub fn add_points(&mut self, grid: &Grid, points: &[Point]) -> Result<Vec<PointId>> {
        self.stamp(grid, points, Placement::default())
    }

    /// Adds a prefab's points, given in its own cells.
    pub fn stamp(&mut self, grid: &Grid, points: &[Point], placement: Placement) -> Result<Vec<PointId>> {
        let links = &grid.nav_graph(grid.class_of(&self.options.mover)?)?.links;
        let place = |point: &Point| {
            let point = Point { cell: placement.apply(point.cell, grid)?, ..*point };
            check::within(
                "importance",
                point.importance.unwrap_or(self.kind(point.kind)?.importance),
                0.0..=MAX_WEIGHT,
            )?;
            if point.doorsteps(grid, links).is_empty() {
                return Err(grid.off_grid("the point at", grid.position_of(point.cell)));
            }
            Ok(point)
        };
        let placed =
            points.iter().enumerate().map(|(index, point)| place(point).map_err(|error| error.at("points", index)));
        let (placed, mut ids) = (try_collect_all(placed)?, Vec::new());
        ids.make_room(placed.len())?;
        self.points.reserve(placed.len())?;
        self.heat.invalidate();
        placed.into_iter().try_for_each(|point| self.points.insert(point).map(|id| ids.push(PointId(id))))?;
        Ok(ids)
    }

    /// Adds a point at each of the grid's [junctions](Grid::junctions), with its rating as its importance.
    pub fn add_junctions(&mut self, grid: &Grid) -> Result<Vec<PointId>> {
        let point = |junction: &crate::Junction| Point {
            importance: Some(junction.rating),
            ..Point::new(junction.cell, KindId::JUNCTION)
        };
        self.add_points(grid, &try_collect(grid.junctions(&self.options.mover)?.iter().map(point))?)
    }

    /// Removes a point.
    pub fn remove_point(&mut self, id: PointId) -> Result<()> {
        self.points.remove(id.0).map(|_| self.heat.invalidate())
    }

    /// Every point.
    pub fn points(&self) -> impl ExactSizeIterator<Item = (PointId, &Point)> {
        self.points.iter().map(|(id, point)| (PointId(id), point))
    }
}
