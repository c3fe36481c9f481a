//! Squares or hexagons, and where their cells lie in the *plane*, whose unit is the distance between two neighbours.
//!
//! Hexagons are stored as squares are, and take six of the eight directions. In grid space each is squeezed into its
//! column's unit square, so a point's column is found alike on both. Only what draws a straight line needs the plane.

use glam::{DVec2, DVec3, Vec2Swizzles, Vec3Swizzles};

use super::cell::{Column, floor};
use super::direction::{Dir, Dirs};

/// How hexagons lie, and how they are numbered. Those in rows have a corner toward z, and those in columns toward x.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hexagons {
    /// Pointy, with the odd rows half a cell toward +x.
    OddRows,
    /// Pointy, with the odd rows half a cell toward -x.
    EvenRows,
    /// Pointy, in axial coordinates: each row is half a cell further toward +x.
    AxialRows,
    /// Flat, with the odd columns half a cell toward +z.
    OddColumns,
    /// Flat, with the odd columns half a cell toward -z.
    EvenColumns,
    /// Flat, in axial coordinates: each column is half a cell further toward +z.
    AxialColumns,
}

/// The distance between two rows.
const ROW: f64 = 0.866_025_403_784_438_6;

/// Keeps a point within its own cell.
const ALMOST_HALF: f64 = 0.5 - 1e-8;

/// In cells: how far a line that may run along a side is moved to either hand.
const NUDGE: f64 = 1e-4;

impl Hexagons {
    /// Every layout, in the order of their numbers in C and in saves.
    pub const ALL: [Self; 6] =
        [Self::OddRows, Self::EvenRows, Self::AxialRows, Self::OddColumns, Self::EvenColumns, Self::AxialColumns];

    /// The steps to the six neighbours in [doubled](Self::doubled) coordinates, in order round a cell.
    pub(crate) const AROUND: [[i32; 2]; 6] = [[2, 0], [1, 1], [-1, 1], [-2, 0], [-1, -1], [1, -1]];

    /// Columns are rows with the axes swapped.
    #[inline]
    fn is_flat(self) -> bool {
        self as u8 >= Self::OddColumns as u8
    }

    fn as_rows(self, point: DVec2) -> DVec2 {
        if self.is_flat() { point.yx() } else { point }
    }

    /// In half cells.
    #[inline]
    fn shift_of(self, row: i32) -> i32 {
        match self {
            Self::OddRows | Self::OddColumns => row & 1,
            Self::EvenRows | Self::EvenColumns => -(row & 1),
            Self::AxialRows | Self::AxialColumns => row,
        }
    }

    /// Half cells along the rows, and the row. Steps are the same everywhere in these.
    #[inline]
    pub(crate) fn doubled(self, Column { x, z }: Column) -> [i32; 2] {
        let [along, row] = if self.is_flat() { [z, x] } else { [x, z] };
        [2 * along + self.shift_of(row), row]
    }

    #[inline]
    pub(crate) fn undoubled(self, [halves, row]: [i32; 2]) -> Column {
        let along = (halves - self.shift_of(row)) >> 1;
        if self.is_flat() { Column { x: row, z: along } } else { Column { x: along, z: row } }
    }

    #[inline]
    pub(crate) fn steps_between(self, from: Column, to: Column) -> u32 {
        let (from, to) = (self.doubled(from), self.doubled(to));
        let rows = from[1].abs_diff(to[1]);
        rows + from[0].abs_diff(to[0]).saturating_sub(rows) / 2
    }

    /// For a point that is laid out in rows.
    fn middle_in_rows(self, along: f64, row: f64) -> DVec2 {
        DVec2::new(along + f64::from(self.shift_of(row as i32)) / 2.0, row * ROW) + 0.5
    }

    fn to_plane(self, point: DVec2) -> DVec2 {
        let point = self.as_rows(point);
        let cell = point.floor();
        let inside = point - cell - 0.5;
        self.as_rows(self.middle_in_rows(cell.x, cell.y) + inside.with_y(inside.y * depth_at(inside.x)))
    }

    fn to_grid(self, point: DVec2) -> DVec2 {
        let point = self.as_rows(point);
        let nearest_in = |row: f64| {
            let along = (point.x - self.middle_in_rows(0.0, row).x + 0.5).floor();
            (DVec2::new(along, row), point - self.middle_in_rows(along, row))
        };
        let row = ((point.y - 0.5) / ROW).floor();
        let (first, second) = (nearest_in(row), nearest_in(row + 1.0));
        let (cell, inside) = if first.1.length_squared() < second.1.length_squared() { first } else { second };
        let squeezed = inside.with_y(inside.y / depth_at(inside.x));
        self.as_rows(cell + 0.5 + squeezed.map(|part| part.clamp(-ALMOST_HALF, ALMOST_HALF)))
    }

    /// Those of three sides. The others are opposite.
    pub(crate) fn normals(self) -> [DVec2; 3] {
        [DVec2::X, DVec2::new(0.5, ROW), DVec2::new(-0.5, ROW)].map(|normal| self.as_rows(normal))
    }

    /// How far along an axis a hexagon reaches whose sides are 1 from its middle.
    pub(crate) fn reach_along(self, axis: DVec2) -> f64 {
        self.normals().map(|normal| normal.perp_dot(axis).abs()).into_iter().fold(0.0, f64::max) / ROW
    }

    /// The nearest point of a hexagon whose sides are so far from its middle, which the offset counts from.
    pub(crate) fn nearest_within(self, offset: DVec2, inradius: f64) -> DVec2 {
        let outward = self.normals().map(|normal| normal * normal.dot(offset).signum());
        let normal = outward.into_iter().max_by(|a, b| a.dot(offset).total_cmp(&b.dot(offset))).unwrap_or(DVec2::X);
        let half_side = inradius / (2.0 * ROW);
        let on_the_side = normal * inradius + normal.perp() * normal.perp_dot(offset).clamp(-half_side, half_side);
        if normal.dot(offset) > inradius { on_the_side } else { offset }
    }
}

/// That of a pointy hexagon, so far along its row from its middle.
fn depth_at(along: f64) -> f64 {
    (1.0 - along.abs().min(0.5)) / ROW
}

/// The part of a line that lies in one column.
#[derive(Clone, Copy)]
pub(crate) struct Passage {
    pub column: Column,
    /// The shares of the line at which it enters and leaves.
    pub shares: [f64; 2],
    /// The side by which it leaves, unless it ends here.
    pub exit: Option<Dir>,
}

/// Squares are `None`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tiling(pub Option<Hexagons>);

impl Tiling {
    #[inline]
    pub fn to_plane(self, point: DVec3) -> DVec3 {
        self.0.map_or(point, |hexagons| hexagons.to_plane(point.xz()).extend(point.y).xzy())
    }

    #[inline]
    pub fn to_grid(self, point: DVec3) -> DVec3 {
        self.0.map_or(point, |hexagons| hexagons.to_grid(point.xz()).extend(point.y).xzy())
    }

    /// The column that holds a point of the plane.
    #[inline]
    pub fn column_at(self, point: DVec2) -> Column {
        let point = self.0.map_or(point, |hexagons| hexagons.to_grid(point));
        Column { x: floor(point.x), z: floor(point.y) }
    }

    /// In the plane.
    #[inline]
    pub fn middle(self, column: Column) -> DVec2 {
        self.0.map_or(column.middle(), |hexagons| hexagons.to_plane(column.middle()))
    }

    /// Whole numbers that keep straight lines straight.
    pub fn lattice(self, column: Column) -> [i32; 2] {
        self.0.map_or([column.x, column.z], |hexagons| hexagons.doubled(column))
    }

    /// The directions of the columns that share a side with one.
    #[inline]
    pub fn sides(self, column: Column) -> Dirs {
        let Some(hexagons) = self.0 else { return Dir::STRAIGHT.into_iter().collect() };
        Dirs::ALL.filter(|&dir| hexagons.steps_between(column, column.step(dir)) == 1).collect()
    }

    /// Outward from a side, of length 1.
    pub fn normal(self, column: Column, side: Dir) -> DVec2 {
        self.middle(column.step(side)) - self.middle(column)
    }

    /// A distance in the plane spans at most this many times as many columns along x or z.
    pub fn columns_a_unit(self) -> f64 {
        if self.0.is_some() { 1.0 / ROW } else { 1.0 }
    }

    /// A distance in the plane is at least this share of that in grid space.
    pub fn least_share(self) -> f64 {
        if self.0.is_some() { 0.4 } else { 1.0 }
    }

    /// The columns along a line in the plane.
    pub fn passages(self, from: DVec2, to: DVec2) -> impl Iterator<Item = Passage> {
        let passage = move |column: Column, entered: f64| {
            let inside = from - self.middle(column);
            let share_at = |side: Dir| {
                let normal = self.normal(column, side);
                let closing = normal.dot(to - from);
                (closing > 1e-12).then(|| ((0.5 - normal.dot(inside)) / closing, side))
            };
            let exit = self.sides(column).filter_map(share_at).min_by(|a, b| a.0.total_cmp(&b.0));
            let exit = exit.filter(|&(share, _)| share < 1.0);
            Passage { column, shares: [entered, exit.map_or(1.0, |exit| exit.0)], exit: exit.map(|exit| exit.1) }
        };
        let first = passage(self.column_at(from), 0.0);
        std::iter::successors(Some(first), move |last| Some(passage(last.column.step(last.exit?), last.shares[1])))
    }

    /// The same line a hair to either hand, whichever end it is given from. One that runs along a side or through a corner
    /// is clear if either is.
    pub fn both_hands(from: DVec2, to: DVec2) -> [[DVec2; 2]; 2] {
        let aside = (to - from).normalize_or_zero().perp() * NUDGE;
        [aside, -aside].map(|aside| [from + aside, to + aside])
    }
}
