//! Bodies, and the grids that suit them.

use super::grid::WwGrid;
use super::handles::Handle;
use super::pointers::{self, Plain, flag};
use super::status::{Outcome, WwStatus, guard};
use super::values::WwVec3;
use crate::{Body, BodyId, Grid, Layout};

/// An upright cylinder that walks, and perhaps jumps. Lengths are world units, and the defaults a person's in metres.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwBody {
    /// Set by `ww_body_init`.
    pub size: u32,
    /// Its middle keeps this far from walls and drops. Default 0.4.
    pub radius: f32,
    /// The free height that it needs. Default 1.8.
    pub height: f32,
    /// The tallest step that it walks up or down. Default 0.3.
    pub step_height: f32,
    /// The steepest ground that it walks on, in degrees. Default 45.
    pub max_slope: f32,
    /// How high its feet get in a full jump. With the default, 0, it cannot jump.
    pub jump_height: f32,
    /// The longest safe drop, from floor to floor. With the default, 0, it never leaps down.
    pub drop_height: f32,
    /// Its greatest speed over the ground in a leap. Default 5.
    pub run_speed: f32,
    /// How quickly it gathers speed in a fall. Default 9.8.
    pub gravity: f32,
    /// Its speed on a ladder. With the default, 0, it cannot climb.
    pub climb_speed: f32,
    /// 1 if it can let itself fall through a one-way platform, by no more than `drop_height`.
    pub drops_through: u32,
}

unsafe impl Plain for WwBody {}

/// Fills a `WwBody` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_body_init(body: *mut WwBody, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(body, size) })
}

impl Default for WwBody {
    fn default() -> Self {
        Body::default().into()
    }
}

impl From<Body> for WwBody {
    fn from(body: Body) -> Self {
        let Body {
            radius,
            height,
            step_height,
            max_slope,
            jump_height,
            drop_height,
            run_speed,
            gravity,
            climb_speed,
            drops_through,
        } = body;
        Self {
            size: 0,
            radius,
            height,
            step_height,
            max_slope,
            jump_height,
            drop_height,
            run_speed,
            gravity,
            climb_speed,
            drops_through: drops_through.into(),
        }
    }
}

impl WwBody {
    fn read(self) -> Outcome<Body> {
        let WwBody {
            radius,
            height,
            step_height,
            max_slope,
            jump_height,
            drop_height,
            run_speed,
            gravity,
            climb_speed,
            ..
        } = self;
        let drops_through = flag(self.drops_through, "drops_through")?;
        Ok(Body {
            radius,
            height,
            step_height,
            max_slope,
            jump_height,
            drop_height,
            run_speed,
            gravity,
            climb_speed,
            drops_through,
        })
    }
}

/// How a grid for bodies is laid out.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwLayout {
    /// Set by `ww_layout_init`.
    pub size: u32,
    /// The world position of the least corner of cell (0, 0, 0). Seen from the side, its z is that of the play.
    pub origin: WwVec3,
    /// The side of a cell. With the default, 0, it is half the least radius.
    pub cell_size: f32,
    /// 1 if the level is a platformer's: one row of columns along x, with y up.
    pub side_view: u32,
}

unsafe impl Plain for WwLayout {}

/// Fills a `WwLayout` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_layout_init(layout: *mut WwLayout, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(layout, size) })
}

/// Makes an empty grid whose cells and limits suit these bodies, which get the numbers from 1 up. A mover has the first
/// of them, unless it names another as its `body`. `layout` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_create_for_bodies(
    bodies: *const WwBody,
    stride: u32,
    count: u32,
    layout: *const WwLayout,
    out_grid: *mut WwGrid,
) -> WwStatus {
    guard(|| {
        crate::check::at_most("bodies in one grid", count.into(), crate::limits::MAX_BODIES)?;
        let bodies = unsafe { pointers::records(bodies, stride, count, "bodies", WwBody::read) }?;
        let layout = unsafe { pointers::options_or_default(layout, "layout") }?;
        let out_grid = unsafe { pointers::out(out_grid, "out_grid") }?;
        let layout = Layout {
            origin: layout.origin.into(),
            cell_size: Some(layout.cell_size).filter(|&side| side != 0.0),
            side_view: flag(layout.side_view, "side_view")?,
        };
        out_grid.write(WwGrid { id: WwGrid::register(Grid::for_bodies(&bodies, layout)?)? });
        Ok(())
    })
}

/// Adds a body to those that use a grid, and gives its number. It walks on no ground that is steeper than the level was
/// baked for.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_add_body(grid: WwGrid, body: *const WwBody, out_number: *mut u32) -> WwStatus {
    guard(|| {
        let body = unsafe { pointers::options(body, "body") }?.read()?;
        let out_number = unsafe { pointers::out(out_number, "out_number") }?;
        out_number.write(grid.write(|grid| Ok(grid.add_body(body)?))?.0);
        Ok(())
    })
}

/// Reads the body with this number. Set `out_body->size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_get_body(grid: WwGrid, number: u32, out_body: *mut WwBody) -> WwStatus {
    guard(|| {
        let out_body = unsafe { pointers::sized_out(out_body, "out_body") }?;
        out_body.write(grid.read(|grid| Ok(grid.body(BodyId(number))?))?.into());
        Ok(())
    })
}

/// On foot.
pub const WW_GAIT_WALK: u32 = 0;
/// By a jump.
pub const WW_GAIT_JUMP: u32 = 1;
/// By running off a ledge.
pub const WW_GAIT_DROP: u32 = 2;
/// By a helper edge.
pub const WW_GAIT_RIDE: u32 = 3;
/// By a ladder.
pub const WW_GAIT_CLIMB: u32 = 4;
/// By falling through the one-way platform that the point before is on.
pub const WW_GAIT_DROP_THROUGH: u32 = 5;
