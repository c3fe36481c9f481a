//! Fields of view.

use super::grid::WwGrid;
use super::handles::Handle;
use super::pointers::{self, Plain};
use super::status::{Outcome, WwStatus, guard};
use super::values::{WwCell, WwVec3};
use crate::{Cell, Sight};

/// How far and which way an eye looks.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwSightOptions {
    /// Set by `ww_sight_options_init`.
    pub size: u32,
    /// In cells, from middle to middle: up to 256, which is the default. Where diagonals count as straight and on hexagons,
    /// it counts steps.
    pub range: f32,
    /// The middle of the cone, as a direction in the world.
    pub facing: WwVec3,
    /// The cone's whole angle, in radians. The default is a full turn.
    pub cone: f32,
    /// Ground and fences with any of these tags stop sight as walls do: smoke, or a shut door.
    pub opaque_tags: u32,
}

unsafe impl Plain for WwSightOptions {}

impl Default for WwSightOptions {
    fn default() -> Self {
        let Sight { range, facing, cone, opaque, .. } = Sight::from(Cell::default());
        Self { size: 0, range, facing: facing.into(), cone, opaque_tags: opaque }
    }
}

/// Fills a `WwSightOptions` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_sight_options_init(options: *mut WwSightOptions, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(options, size) })
}

pub(super) unsafe fn read_sight(eye: WwCell, options: *const WwSightOptions) -> Outcome<Sight> {
    let WwSightOptions { range, facing, cone, opaque_tags, .. } =
        unsafe { pointers::options_or_default(options, "options") }?;
    Ok(Sight { eye: eye.into(), range, facing: facing.into(), cone, opaque: opaque_tags })
}

/// Lists the field of view from a cell: the cells on its level that it sees, its own first, and the walls that stop it.
/// Whoever sees a floor is seen from there. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_list_seen(
    grid: WwGrid,
    eye: WwCell,
    options: *const WwSightOptions,
    out_cells: *mut WwCell,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let sight = unsafe { read_sight(eye, options) }?;
        let list = unsafe { pointers::list_out(out_cells, stride, capacity, out_count, "out_cells") }?;
        let mut seen = Vec::new();
        grid.read(|grid| Ok(grid.field_of_view(&sight, &mut seen)?))?;
        list.fill(seen.into_iter().map(WwCell::from))
    })
}
