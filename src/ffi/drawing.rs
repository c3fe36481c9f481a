//! Between a grid and what an editor draws.

use super::features::WwShape;
use super::handles::Handle;
use super::pointers::{self, Plain};
use super::status::{WwStatus, guard};
use super::values::{WwMover, WwVec3, read_mover};
use super::{WwGrid, WwPair};
use crate::{FloorEdge, FloorPatch, Shape};

/// A nearly flat, convex piece of the ground that a mover can stand on, with its corners in order round it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwFloorPatch {
    /// The first corner.
    pub a: WwVec3,
    /// The second.
    pub b: WwVec3,
    /// The third.
    pub c: WwVec3,
    /// The fourth. In a triangle it is the third again.
    pub d: WwVec3,
    /// Floors that can all reach each other share a region. The largest is 0.
    pub region: u32,
}

unsafe impl Plain for WwFloorPatch {}

impl From<FloorPatch> for WwFloorPatch {
    fn from(FloorPatch { corners, region }: FloorPatch) -> Self {
        let [a, b, c, d] = corners.map(WwVec3::from);
        Self { a, b, c, d, region }
    }
}

/// A straight piece of an edge of the ground that a mover can stand on.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwFloorEdge {
    /// Where it starts.
    pub from: WwVec3,
    /// Where it ends.
    pub to: WwVec3,
    /// 1 if the ground ends here, as at a wall, a drop or a fence. If not, it lies between two polygons.
    pub is_wall: u32,
}

unsafe impl Plain for WwFloorEdge {}

impl From<FloorEdge> for WwFloorEdge {
    fn from(FloorEdge { from, to, is_wall }: FloorEdge) -> Self {
        Self { from: from.into(), to: to.into(), is_wall: is_wall.into() }
    }
}

/// Lists the ground that a mover can stand on, in pieces to draw. A body's are cut from its polygons, and follow the
/// ground. Those of other movers, and of a side view, are rectangles of cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_list_floor_patches(
    grid: WwGrid,
    mover: *const WwMover,
    out_patches: *mut WwFloorPatch,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let mover = unsafe { read_mover(mover) }?;
        let list = unsafe { pointers::list_out(out_patches, stride, capacity, out_count, "out_patches") }?;
        list.fill(grid.read(|grid| Ok(grid.floor_patches(&mover)?))?.into_iter().map(WwFloorPatch::from))
    })
}

/// Lists the edges of a body's polygons, each once, in pieces that follow the ground. Other movers have only walls,
/// along the sides of cells. A side view has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_list_floor_edges(
    grid: WwGrid,
    mover: *const WwMover,
    out_edges: *mut WwFloorEdge,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let mover = unsafe { read_mover(mover) }?;
        let list = unsafe { pointers::list_out(out_edges, stride, capacity, out_count, "out_edges") }?;
        list.fill(grid.read(|grid| Ok(grid.floor_edges(&mover)?))?.into_iter().map(WwFloorEdge::from))
    })
}

/// Lists lines that draw a mover's leaps as arcs. Of many that lie side by side, it draws one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_list_leap_lines(
    grid: WwGrid,
    mover: *const WwMover,
    out_lines: *mut WwPair,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let mover = unsafe { read_mover(mover) }?;
        let list = unsafe { pointers::list_out(out_lines, stride, capacity, out_count, "out_lines") }?;
        let lines = grid.read(|grid| Ok(grid.leap_lines(&mover)?))?;
        list.fill(lines.into_iter().map(|[from, to]| WwPair { from: from.into(), to: to.into() }))
    })
}

/// The least upright box that holds one which is turned, mirrored or skewed against the grid, as a rectangle on the screen
/// is against an isometric map. The half axes lead from the middle to three of its faces, and one may be zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_box_around(
    grid: WwGrid,
    center: WwVec3,
    half_x: WwVec3,
    half_y: WwVec3,
    half_z: WwVec3,
    out_shape: *mut WwShape,
) -> WwStatus {
    guard(|| {
        let out_shape = unsafe { pointers::out(out_shape, "out_shape") }?;
        let shape = grid.read(|grid| Ok(grid.box_around(center.into(), [half_x, half_y, half_z].map(Into::into))?))?;
        if let Shape::Box { center, size, yaw } = shape {
            out_shape.write(WwShape { center: center.into(), extent: size.into(), yaw, ..WwShape::default() });
        }
        Ok(())
    })
}
