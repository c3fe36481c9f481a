//! Worlds that stream. A region is the columns from one cell to another, at every height.

use super::grid::WwGrid;
use super::handles::Handle;
use super::pointers;
use super::status::{WwStatus, guard};
use super::values::{WwCell, WwId, WwVec3};
use crate::sync::Bound;
use crate::{Budget, RegionJob};

/// Takes out all the ground in the columns from one cell to another, at every height, and frees its memory. They are then
/// not loaded. A feature goes too if it starts there, or has its middle there.
#[unsafe(no_mangle)]
pub extern "C" fn ww_grid_clear_region(grid: WwGrid, first: WwCell, last: WwCell) -> WwStatus {
    guard(|| grid.write(|grid| Ok(grid.clear_region([first.into(), last.into()])?)))
}

/// Saves all that `ww_grid_clear_region` would take out. With `out_bytes` null, it only gives the count of bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_save_region(
    grid: WwGrid,
    first: WwCell,
    last: WwCell,
    out_bytes: *mut u8,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let out_bytes = unsafe { pointers::bytes_out(out_bytes, capacity, out_count) }?;
        out_bytes.fill_bytes(&grid.read(|grid| Ok(grid.save_region([first.into(), last.into()])?))?)
    })
}

/// Loads a region's save in one go, `offset` cells from where it was, in place of the ground and the features there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_load_region(grid: WwGrid, bytes: *const u8, count: u32, offset: WwCell) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        grid.write(|grid| Ok(grid.load_region(bytes, offset.into()).map(drop)?))
    })
}

/// Whether anything has been laid in the column of a position, if only a wall, and not cleared since.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_is_loaded(grid: WwGrid, position: WwVec3, out_is_loaded: *mut u32) -> WwStatus {
    guard(|| {
        let out_is_loaded = unsafe { pointers::out(out_is_loaded, "out_is_loaded") }?;
        out_is_loaded.write(grid.read(|grid| Ok(grid.is_loaded(position.into())?))?.into());
        Ok(())
    })
}

/// A region's save on its way into a grid, a few tiles at a time.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwRegionJob {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwRegionJob {
    type Object = Bound<RegionJob>;
    const NAME: &'static str = "region job";

    fn id(self) -> u64 {
        self.id
    }
}

/// Reads a region's save, to be laid `offset` cells from where it was. It does not touch the grid yet, so any thread can
/// do it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_region_job_create(
    grid: WwGrid,
    bytes: *const u8,
    count: u32,
    offset: WwCell,
    out_job: *mut WwRegionJob,
) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        let out_job = unsafe { pointers::out(out_job, "out_job") }?;
        let job = Bound::new(RegionJob::new(bytes, offset.into())?, &grid.get()?);
        out_job.write(WwRegionJob { id: WwRegionJob::register(job)? });
        Ok(())
    })
}

/// Frees a job. What it has laid stays.
#[unsafe(no_mangle)]
pub extern "C" fn ww_region_job_destroy(job: WwRegionJob) -> WwStatus {
    guard(|| job.destroy())
}

/// Lays tiles until the budget is spent, as one edit. `out_done`, which may be null, is set to 1 once all are there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_region_job_advance(job: WwRegionJob, budget: u64, out_done: *mut u32) -> WwStatus {
    guard(|| {
        let out_done = unsafe { pointers::maybe_out(out_done, "out_done") }?;
        out_done.write(job.write(|job| Ok(job.advance(Budget::new(budget))?))?.is_done().into());
        Ok(())
    })
}

/// How far it has got, from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_region_job_get_progress(job: WwRegionJob, out_progress: *mut f32) -> WwStatus {
    guard(|| {
        let out_progress = unsafe { pointers::out(out_progress, "out_progress") }?;
        out_progress.write(job.read(|job| Ok(job.object.progress()))?);
        Ok(())
    })
}

/// Lists the new ids of the features that it has added so far. Each has the value that the game gave it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_region_job_list_features(
    job: WwRegionJob,
    out_features: *mut WwId,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_features, stride, capacity, out_count, "out_features") }?;
        job.read(|job| list.fill(job.object.features().iter().map(|id| id.0)))
    })
}
