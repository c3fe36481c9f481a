//! The small values that many calls share.

use super::pointers::{self, Plain};
use super::status::{Outcome, WwStatus, guard};
use crate::{BodyId, Cell, CostFactor, Mover, MoverShape, Speed, Surface, Vec2, Vec3};

/// Names a feature, group or agent within its owner. Never 0, never reused, and below 2^63.
pub type WwId = u64;

/// A budget that finishes any job. Budgets count work, at about one unit for each floor looked at.
pub const WW_UNLIMITED: u64 = 0xffff_ffff_ffff_ffff;

/// A position or a direction in world space.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct WwVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A point of a 2D shape: (x, z) on a grid that is seen from above, and (x, y) on one that is seen from the side.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct WwVec2 {
    pub x: f32,
    pub y: f32,
}

/// A cell of a grid. A flat map has y = 0.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub struct WwCell {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

/// Who is travelling. Wherever a call takes one, null stands for the defaults.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwMover {
    /// Set by `ww_mover_init`.
    pub size: u32,
    /// World units a second on plain ground. Default 1.
    pub speed: f32,
    /// The side of its square body, from 1 (the default) to 16 cells.
    pub size_in_cells: u32,
    /// It keeps off floors and helper edges that have any of these tags.
    pub barred_tags: u32,
    /// It passes fences that have any of these tags, and pays the tag costs that name any.
    pub key_tags: u32,
    /// The number of one of its grid's bodies, which it has in place of a square of cells. On a grid that was made
    /// for bodies, the default of 0 stands for the first.
    pub body: u32,
}

/// Fills a mover with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_mover_init(mover: *mut WwMover, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(mover, size) })
}

unsafe impl Plain for WwVec3 {}
unsafe impl Plain for WwCell {}
unsafe impl Plain for WwMover {}

impl Default for WwMover {
    fn default() -> Self {
        let Mover { speed, barred, keys, .. } = Mover::default();
        Self { size: 0, speed: speed.get(), size_in_cells: 1, barred_tags: barred, key_tags: keys, body: 0 }
    }
}

pub(super) unsafe fn read_mover(mover: *const WwMover) -> Outcome<Mover> {
    let mover = unsafe { pointers::options_or_default(mover, "mover") }?;
    let speed = Speed::named("the mover's speed", mover.speed)?;
    let square = Mover {
        speed,
        shape: MoverShape::Square(mover.size_in_cells),
        barred: mover.barred_tags,
        keys: mover.key_tags,
    };
    Ok(if mover.body == 0 { square } else { square.with_body(BodyId(mover.body)) })
}

pub(super) fn surface(cost: f32, tags: u32) -> Outcome<Surface> {
    Ok(Surface { cost: CostFactor::new(cost)?, tags })
}

/// A cost factor of 0 stands for no floor.
pub(super) fn surface_or_wall(cost: f32, tags: u32) -> Outcome<Option<Surface>> {
    Ok(CostFactor::or_wall(cost)?.map(|cost| Surface { cost, tags }))
}

impl From<WwVec2> for Vec2 {
    fn from(WwVec2 { x, y }: WwVec2) -> Self {
        Self { x, y }
    }
}

impl From<WwVec3> for Vec3 {
    fn from(WwVec3 { x, y, z }: WwVec3) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for WwVec3 {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        Self { x, y, z }
    }
}

impl From<WwCell> for Cell {
    fn from(WwCell { x, y, z }: WwCell) -> Self {
        Self { x, y, z }
    }
}

impl From<Cell> for WwCell {
    fn from(Cell { x, y, z }: Cell) -> Self {
        Self { x, y, z }
    }
}
