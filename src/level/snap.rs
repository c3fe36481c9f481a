//! From a world position to the floor that is meant.

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::{BodyInCells, Contour, ContourKind, Level};
use crate::error::Unplaced;
use crate::space::{CELL_HEIGHT, Column, Height, Rect, Segment, cells_of};
use crate::{Cell, Error, Result, check};

/// How many columns out the search for a floor goes, whatever the tolerance.
pub(crate) const SEARCH_RADIUS: i32 = 32;

/// A point that lands on a hexagon lies just within it.
const WITHIN: f64 = 0.499;

/// A position, moved onto a floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snap {
    /// The floor's cell.
    pub cell: Cell,
    /// The point of the floor that is nearest to the position.
    pub position: Vec3,
    /// How far the position moved.
    pub distance: f32,
}

/// A floor, and the move in cells that takes a point onto it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Landing {
    pub cell: Cell,
    pub shift: DVec3,
    pub distance: f64,
    sideways: f64,
    is_beside: bool,
}

impl Landing {
    /// Ties go to the point's own column, then to the least cell.
    pub fn is_nearer_than(&self, other: &Landing) -> bool {
        (self.distance, self.is_beside, self.cell) < (other.distance, other.is_beside, other.cell)
    }
}

impl BodyInCells {
    /// Whether two heights by one point are of one storey to it.
    pub fn are_level(&self, first: Height, second: Height) -> bool {
        (first - second).abs() <= self.height / 2
    }
}

impl Level {
    pub fn snap(&self, what: &'static str, position: Vec3) -> Result<Snap> {
        let point = self.frame.to_grid(check::finite(what, position)?);
        let landing = self.land(point).ok_or_else(|| Error::OffGrid(self.unplaced(what, position)))?;
        let position = self.frame.to_world(point + landing.shift);
        Ok(Snap { cell: landing.cell, position, distance: landing.distance as f32 })
    }

    /// The nearest floor within the snap tolerance. A point in a floor's own cell is always within it.
    pub fn land(&self, point: DVec3) -> Option<Landing> {
        self.land_where(point, |_| true)
    }

    pub fn land_where(&self, point: DVec3, accept: impl Fn(Cell) -> bool) -> Option<Landing> {
        let (options, size) = (&self.rules.options, self.rules.cell_size);
        let (up, sideways) = (f64::from(options.snap_height), f64::from(options.snap_sideways));
        self.nearest_floor(point, sideways, |landing| {
            let is_level = (landing.shift.y * size.y).abs() <= up || f64::from(landing.cell.y) == point.y.floor();
            is_level && landing.sideways <= sideways && accept(landing.cell)
        })
    }

    /// The nearest acceptable floor, looking at most `reach` world units sideways.
    pub fn nearest_floor(&self, point: DVec3, reach: f64, accept: impl Fn(&Landing) -> bool) -> Option<Landing> {
        let [min, max] = self.bounds?;
        let bounds = Rect { min: min.column(), max: max.column() };
        let own = Column::under(point);
        let middle = Column { x: own.x.clamp(min.x, max.x), z: own.z.clamp(min.z, max.z) };
        let size = self.rules.cell_size;

        let mut best: Option<Landing> = None;
        for radius in 0..=SEARCH_RADIUS {
            let square = Rect::of(middle).grown(radius);
            for column in ring(square).filter(|&column| bounds.contains(column)) {
                for landing in self.floors(column).map(|floor| self.landing(point, column, floor.height)) {
                    if best.is_none_or(|best| landing.is_nearer_than(&best)) && accept(&landing) {
                        best = Some(landing);
                    }
                }
            }
            let to_x = (point.x - f64::from(square.min.x)).min(f64::from(square.max.x + 1) - point.x) * size.x;
            let to_z = (point.z - f64::from(square.min.z)).min(f64::from(square.max.z + 1) - point.z) * size.z;
            if to_x.min(to_z) * self.rules.tiling().least_share() > best.map_or(reach, |best| best.distance.min(reach))
            {
                break;
            }
        }
        best
    }

    pub fn landing(&self, point: DVec3, column: Column, height: Height) -> Landing {
        let (tiling, is_beside) = (self.rules.tiling(), column != Column::under(point));
        let corner = DVec3::new(column.x.into(), cells_of(height), column.z.into());
        let mut shift = point.clamp(corner, corner + DVec3::new(1.0, 0.0, 1.0)) - point;
        let mut in_the_plane = shift;
        if let Some(hexagons) = tiling.0.filter(|_| is_beside) {
            let (from, middle) = (tiling.to_plane(point), tiling.middle(column));
            let nearest = (middle + hexagons.nearest_within(from.xz() - middle, WITHIN)).extend(corner.y).xzy();
            shift = tiling.to_grid(nearest) - point;
            in_the_plane = nearest - from;
        }
        let [distance, sideways] = [in_the_plane, in_the_plane.with_y(0.0)].map(|shift| self.rules.distance(shift));
        Landing { cell: column.cell_at(height), shift, distance, sideways, is_beside }
    }

    /// Whether a line in grid space crosses a baked wall of a column that a walker at `height` cannot step over.
    pub fn has_a_wall_across(&self, line: Segment, column: Column, height: Height) -> bool {
        self.walls_across(line, column, height).next().is_some()
    }

    /// The shares of the way at which it does so.
    pub fn walls_across(&self, line: Segment, column: Column, height: Height) -> impl Iterator<Item = f64> {
        // The ground at the wall's foot may be higher than at the probe.
        let knees = height + self.rules.jump + CELL_HEIGHT / 2;
        let is_in_the_way = move |wall: &Contour| {
            wall.kind == ContourKind::Wall && wall.high > knees && wall.low < height + self.rules.headroom
        };
        self.contours.at(column).filter(is_in_the_way).filter_map(move |wall| line.crossing(wall.line(column)))
    }

    /// Describes a position that snaps to nothing.
    pub fn unplaced(&self, what: &'static str, position: Vec3) -> Unplaced {
        let nearest = self.nearest_floor(self.frame.to_grid(position), f64::INFINITY, |_| true);
        Unplaced {
            what,
            position,
            nearest: nearest.map(|landing| (landing.cell, landing.distance as f32)),
            snap_height: self.rules.options.snap_height,
            snap_sideways: self.rules.options.snap_sideways,
        }
    }

    /// Whether a point lies within the level's bounds, give or take the snap height, be it in a wall or in the air.
    pub fn encloses(&self, point: DVec3) -> bool {
        let corner = |cell: Cell| DVec3::new(cell.x.into(), cell.y.into(), cell.z.into());
        let leeway = DVec3::Y * f64::from(self.rules.options.snap_height) / self.rules.cell_size.y;
        self.bounds.is_some_and(|[min, max]| {
            point.cmpge(corner(min) - leeway).all() && point.cmplt(corner(max) + 1.0 + leeway).all()
        })
    }
}

/// The outermost columns of a square.
fn ring(square: Rect) -> impl Iterator<Item = Column> {
    let Rect { min, max } = square;
    (min.z..max.z + 1).flat_map(move |z| {
        let stride = if z == min.z || z == max.z { 1 } else { square.width() - 1 };
        (min.x..max.x + 1).step_by(stride).map(move |x| Column { x, z })
    })
}
