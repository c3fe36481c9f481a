//! Cells, columns and tiles.

use std::fmt;

use glam::{DVec2, DVec3};

use super::direction::Dir;
use crate::Result;
use crate::error::ensure;
use crate::limits::{MAX_COORDINATE, MAX_ELEVATION};

/// A half-open box of the grid. Y is up; a 2D game's (x, y) is (x, z).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(C)]
#[allow(missing_docs)]
pub struct Cell {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

impl Cell {
    /// The cell at (x, y, z).
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    /// The cell at (x, z) of a flat map.
    pub const fn flat(x: i32, z: i32) -> Self {
        Self { x, y: 0, z }
    }

    pub(crate) fn column(self) -> Column {
        Column { x: self.x, z: self.z }
    }

    pub(crate) fn checked(self, name: &str) -> Result<Self> {
        let across = -MAX_COORDINATE..=MAX_COORDINATE;
        ensure!(
            across.contains(&self.x) && across.contains(&self.z) && (-MAX_ELEVATION..=MAX_ELEVATION).contains(&self.y),
            "{name} {self} is outside any grid; the limits are ±{MAX_COORDINATE} in x and z and ±{MAX_ELEVATION} in y"
        );
        Ok(self)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {}, {})", self.x, self.y, self.z)
    }
}

/// A level above y = 0, in 4096ths of a cell.
pub(crate) type Height = i32;

/// One cell's worth of [`Height`].
pub(crate) const CELL_HEIGHT: Height = 4096;

/// The [`Height`] nearest to `cells`, held to a range in which sums cannot overflow.
#[inline]
pub(crate) fn height_of(cells: f64) -> Height {
    let reach = 2.0 * f64::from(MAX_ELEVATION);
    let exact = cells.clamp(-reach, reach) * f64::from(CELL_HEIGHT);
    // As `round`, which is a call into the C library on the oldest processors that are built for.
    (exact + 0.5f64.next_down().copysign(exact)) as Height
}

/// As `f64::floor`, which is a call into the C library on the oldest processors that are built for.
#[inline]
pub(crate) fn floor(value: f64) -> i32 {
    let whole = value as i32;
    whole.saturating_sub((value < f64::from(whole)).into())
}

pub(crate) fn cells_of(height: Height) -> f64 {
    f64::from(height) / f64::from(CELL_HEIGHT)
}

/// All the cells at one (x, z).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Column {
    pub x: i32,
    pub z: i32,
}

impl Column {
    /// The column that holds a point of grid space.
    pub fn under(point: DVec3) -> Self {
        Self { x: floor(point.x), z: floor(point.z) }
    }

    /// The column that holds a point in plan.
    #[inline]
    pub fn holding(point: DVec2) -> Self {
        Self { x: floor(point.x), z: floor(point.y) }
    }

    /// Where a slot lies within its tile.
    pub fn of_slot(slot: u8) -> Self {
        Tile::default().column(slot)
    }

    /// Its least corner, in plan.
    #[inline]
    pub fn corner(self) -> DVec2 {
        DVec2::new(self.x.into(), self.z.into())
    }

    #[inline]
    pub fn middle(self) -> DVec2 {
        self.corner() + 0.5
    }

    pub fn step(self, dir: Dir) -> Self {
        self.offset(dir.dx(), dir.dz())
    }

    pub fn offset(self, dx: i32, dz: i32) -> Self {
        Self { x: self.x + dx, z: self.z + dz }
    }

    /// Along x and z together.
    pub fn cells_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x) + self.z.abs_diff(other.z)
    }

    pub fn cell_at(self, height: Height) -> Cell {
        Cell::new(self.x, height.div_euclid(CELL_HEIGHT), self.z)
    }

    pub fn tile(self) -> Tile {
        Tile { x: self.x >> 4, z: self.z >> 4 }
    }

    /// This column's place within its tile.
    pub fn slot(self) -> u8 {
        ((self.z & 15) << 4 | self.x & 15) as u8
    }
}

/// A square of 16 × 16 columns: the unit in which memory is taken and edits are worked through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Tile {
    pub z: i32,
    pub x: i32,
}

impl Tile {
    pub const SIDE: i32 = 16;
    pub const SLOTS: usize = 256;

    pub fn column(self, slot: u8) -> Column {
        Column { x: self.x << 4 | i32::from(slot & 15), z: self.z << 4 | i32::from(slot >> 4) }
    }

    pub fn rect(self) -> Rect {
        Rect { min: self.column(0), max: self.column(255) }
    }
}

/// The columns from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Rect {
    pub min: Column,
    pub max: Column,
}

impl Rect {
    pub fn of(column: Column) -> Self {
        Self { min: column, max: column }
    }

    pub fn grown(self, margin: i32) -> Self {
        Self { min: self.min.offset(-margin, -margin), max: self.max.offset(margin, margin) }
    }

    pub fn union(self, other: Self) -> Self {
        Self {
            min: Column { x: self.min.x.min(other.min.x), z: self.min.z.min(other.min.z) },
            max: Column { x: self.max.x.max(other.max.x), z: self.max.z.max(other.max.z) },
        }
    }

    /// The columns in both, which may be none.
    pub fn clipped(self, other: Self) -> Self {
        Self {
            min: Column { x: self.min.x.max(other.min.x), z: self.min.z.max(other.min.z) },
            max: Column { x: self.max.x.min(other.max.x), z: self.max.z.min(other.max.z) },
        }
    }

    pub fn contains(self, column: Column) -> bool {
        (self.min.x..=self.max.x).contains(&column.x) && (self.min.z..=self.max.z).contains(&column.z)
    }

    /// Its column that is nearest to `column`.
    #[inline]
    pub fn nearest_to(self, column: Column) -> Column {
        Column { x: column.x.max(self.min.x).min(self.max.x), z: column.z.max(self.min.z).min(self.max.z) }
    }

    pub fn width(self) -> usize {
        (self.max.x - self.min.x + 1).max(0) as usize
    }

    pub fn depth(self) -> usize {
        (self.max.z - self.min.z + 1).max(0) as usize
    }

    pub fn area(self) -> u64 {
        self.width() as u64 * self.depth() as u64
    }

    /// The place of `column` in [`columns`](Self::columns).
    pub fn index(self, column: Column) -> usize {
        (column.z - self.min.z) as usize * self.width() + (column.x - self.min.x) as usize
    }

    /// The inverse of [`index`](Self::index).
    pub fn column_at(self, index: usize) -> Column {
        self.min.offset((index % self.width()) as i32, (index / self.width()) as i32)
    }

    /// Row by row.
    pub fn columns(self) -> impl Iterator<Item = Column> {
        (self.min.z..self.max.z + 1).flat_map(move |z| (self.min.x..self.max.x + 1).map(move |x| Column { x, z }))
    }

    /// Its parts that each lie within a tile.
    pub fn by_tile(self) -> impl Iterator<Item = Rect> {
        self.tiles().map(move |tile| tile.rect().clipped(self))
    }

    pub fn tile_count(self) -> usize {
        let [min, max] = [self.min, self.max].map(|corner| Column { x: corner.tile().x, z: corner.tile().z });
        Self { min, max }.area() as usize
    }

    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        let (first, last) = (self.min.tile(), self.max.tile());
        (first.z..last.z + 1).flat_map(move |z| (first.x..last.x + 1).map(move |x| Tile { x, z }))
    }
}
