//! Grid space: cells, columns, tiles and directions, and how they lie in the world.

mod cell;
mod direction;
mod frame;
mod segment;
mod tiling;

pub use self::cell::Cell;
pub(crate) use self::cell::{CELL_HEIGHT, Column, Height, Rect, Tile, cells_of, floor, height_of};
pub(crate) use self::direction::{Dir, Dirs};
pub(crate) use self::frame::Frame;
pub use self::frame::Transform;
pub(crate) use self::segment::Segment;
pub use self::tiling::Hexagons;
pub(crate) use self::tiling::{Passage, Tiling};
