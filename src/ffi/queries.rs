//! Questions that are answered in one call.

use super::grid::WwGrid;
use super::handles::Handle;
use super::pointers::{self, Plain};
use super::status::{Outcome, WW_NO_ROUTE, WW_OK, WwStatus, guard};
use super::values::{WwCell, WwMover, WwVec3, read_mover};
use crate::{Ends, Junction, Seconds, Vec3};

/// The seconds that `mover` needs from `from` to `to`: along its straight line if it has a body, and else by cells.
/// Gives `WW_NO_ROUTE` if there is no way, or an end lies in a wall, in the air or off the level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_shortest_time(
    grid: WwGrid,
    from: WwVec3,
    to: WwVec3,
    mover: *const WwMover,
    out_seconds: *mut f64,
) -> WwStatus {
    guard(|| {
        let mover = unsafe { read_mover(mover) }?;
        let out_seconds = unsafe { pointers::out(out_seconds, "out_seconds") }?;
        out_seconds.write(grid.read(|grid| Ok(grid.shortest_time(from.into(), to.into(), &mover)?))?.get());
        Ok(())
    })
}

/// The two ends of a trip.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwPair {
    /// Where it starts.
    pub from: WwVec3,
    /// Where it ends.
    pub to: WwVec3,
}

unsafe impl Plain for WwPair {}

pub(super) unsafe fn read_pairs<'a>(pairs: *const WwPair, count: u32) -> Outcome<&'a [[Vec3; 2]]> {
    unsafe { pointers::slice(pairs.cast(), count, "pairs") }
}

/// One answer of a batch.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwTime {
    /// How long the trip takes, if it has a route.
    pub seconds: f64,
    /// `WW_OK` or `WW_NO_ROUTE`.
    pub status: WwStatus,
    /// Always 0.
    pub reserved: u32,
}

unsafe impl Plain for WwTime {}

impl From<Option<Seconds>> for WwTime {
    fn from(time: Option<Seconds>) -> Self {
        Self {
            seconds: time.map_or(0.0, Seconds::get),
            status: if time.is_some() { WW_OK } else { WW_NO_ROUTE },
            reserved: 0,
        }
    }
}

/// As `ww_grid_shortest_time` for `count` pairs. A pair without a route does not fail the call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_shortest_times(
    grid: WwGrid,
    pairs: *const WwPair,
    count: u32,
    mover: *const WwMover,
    out_times: *mut WwTime,
) -> WwStatus {
    guard(|| {
        let (pairs, mover) = (unsafe { read_pairs(pairs, count) }?, unsafe { read_mover(mover) }?);
        let out_times = unsafe { pointers::out_slice(out_times, count, "out_times") }?;
        grid.read(|grid| {
            Ok(grid.shortest_times(pairs, &mover, |index, time| {
                out_times[index].write(time.into());
            })?)
        })
    })
}

unsafe fn nearest(
    grid: WwGrid,
    ends: Ends,
    mover: *const WwMover,
    out_index: *mut u32,
    out_seconds: *mut f64,
) -> Outcome {
    let mover = unsafe { read_mover(mover) }?;
    let out_index = unsafe { pointers::out(out_index, "out_index") }?;
    let out_seconds = unsafe { pointers::maybe_out(out_seconds, "out_seconds") }?;
    let nearest = grid.read(|grid| Ok(grid.nearest(ends, &mover)?))?;
    out_index.write(nearest.index as u32);
    out_seconds.write(nearest.seconds.get());
    Ok(())
}

/// Which of many goals is reached soonest from `from`, in one search, or `WW_NO_ROUTE`. `out_seconds` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_nearest_goal(
    grid: WwGrid,
    from: WwVec3,
    goals: *const WwVec3,
    count: u32,
    mover: *const WwMover,
    out_index: *mut u32,
    out_seconds: *mut f64,
) -> WwStatus {
    guard(|| unsafe {
        nearest(
            grid,
            Ends::ToNearest(from.into(), pointers::positions(goals, count, "goals")?),
            mover,
            out_index,
            out_seconds,
        )
    })
}

/// From which of many starts `to` is reached soonest, in one search, or `WW_NO_ROUTE`. `out_seconds` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_nearest_start(
    grid: WwGrid,
    starts: *const WwVec3,
    count: u32,
    to: WwVec3,
    mover: *const WwMover,
    out_index: *mut u32,
    out_seconds: *mut f64,
) -> WwStatus {
    guard(|| unsafe {
        nearest(
            grid,
            Ends::FromNearest(pointers::positions(starts, count, "starts")?, to.into()),
            mover,
            out_index,
            out_seconds,
        )
    })
}

/// Sets `*out_reachable` to 1 if there is a route and to 0 if not. On a prepared grid this seldom needs a search.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_is_reachable(
    grid: WwGrid,
    from: WwVec3,
    to: WwVec3,
    mover: *const WwMover,
    out_reachable: *mut u32,
) -> WwStatus {
    guard(|| {
        let mover = unsafe { read_mover(mover) }?;
        let out_reachable = unsafe { pointers::out(out_reachable, "out_reachable") }?;
        out_reachable.write(grid.read(|grid| Ok(grid.is_reachable(from.into(), to.into(), &mover)?))?.into());
        Ok(())
    })
}

/// Sets `*out_clear` to 1 if the straight line crosses only floors and steps that `mover` can take, and to 0 if a
/// wall, fence, gap or ledge breaks it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_line_of_sight(
    grid: WwGrid,
    from: WwVec3,
    to: WwVec3,
    mover: *const WwMover,
    out_clear: *mut u32,
) -> WwStatus {
    guard(|| {
        let mover = unsafe { read_mover(mover) }?;
        let out_clear = unsafe { pointers::out(out_clear, "out_clear") }?;
        out_clear.write(grid.read(|grid| Ok(grid.line_of_sight(from.into(), to.into(), &mover)?))?.into());
        Ok(())
    })
}

/// A place where three or more ways meet.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwJunction {
    /// Its middle floor.
    pub cell: WwCell,
    /// Where that is in the world.
    pub position: WwVec3,
    /// How many cells it is from the nearest wall.
    pub radius: u32,
    /// The ways out that are no wider than the junction.
    pub corridors: u32,
    /// The ways out that open into something wider.
    pub rooms: u32,
    /// (corridors + 2 × rooms + √radius) / 4.
    pub rating: f32,
}

unsafe impl Plain for WwJunction {}

/// Finds a grid's junctions, and lists them by rising x, then y, then z.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_list_junctions(
    grid: WwGrid,
    mover: *const WwMover,
    out_junctions: *mut WwJunction,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let mover = unsafe { read_mover(mover) }?;
        let list = unsafe { pointers::list_out(out_junctions, stride, capacity, out_count, "out_junctions") }?;
        let convert = |Junction { cell, position, radius, corridors, rooms, rating }| WwJunction {
            cell: cell.into(),
            position: position.into(),
            radius,
            corridors,
            rooms,
            rating,
        };
        list.fill(grid.read(|grid| Ok(grid.junctions(&mover)?))?.into_iter().map(convert))
    })
}
