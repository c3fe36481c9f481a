//! Baking scenery, in slices or at once.

use super::grid::WwGrid;
use super::handles::Handle;
use super::pointers::{self, Plain, flag};
use super::scenery::WwScenery;
use super::status::{Outcome, WwStatus, guard};
use super::values::WwVec3;
use super::workers::WwWorkers;
use crate::sync::Bound;
use crate::{BakeJob, BakeRequest, Budget, Workers};

/// A bake under way. It does not touch its grid until it is finished, so it can run on any thread.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwBakeJob {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwBakeJob {
    type Object = Bound<BakeJob>;
    const NAME: &'static str = "bake job";

    fn id(self) -> u64 {
        self.id
    }
}

/// What is to be baked of some scenery.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwBakeRequest {
    /// Set by `ww_bake_request_init`.
    pub size: u32,
    /// 1 to bake nothing outside the box below.
    pub has_bounds: u32,
    /// One corner of the box.
    pub bounds_min: WwVec3,
    /// The opposite corner.
    pub bounds_max: WwVec3,
    /// 1 to leave the level outside the box as it is, which is the default. With 0, or with no box, all the ground is replaced.
    pub keeps_the_rest: u32,
    /// The steepest floor, in degrees. With the default, 0, it is that of the grid's bodies, or 50 if it has none.
    pub max_slope: f32,
    /// 1 to bake a level plane over 2,048 cells wide only around the other colliders, if there are no bounds.
    pub trims_vast_colliders: u32,
}

unsafe impl Plain for WwBakeRequest {}

impl Default for WwBakeRequest {
    fn default() -> Self {
        let BakeRequest { keeps_the_rest, trims_vast_colliders, .. } = BakeRequest::default();
        Self {
            size: 0,
            has_bounds: 0,
            bounds_min: WwVec3::default(),
            bounds_max: WwVec3::default(),
            keeps_the_rest: keeps_the_rest.into(),
            max_slope: 0.0,
            trims_vast_colliders: trims_vast_colliders.into(),
        }
    }
}

/// Fills a `WwBakeRequest` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_bake_request_init(request: *mut WwBakeRequest, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(request, size) })
}

unsafe fn read_request<'a>(request: *const WwBakeRequest) -> Outcome<BakeRequest<'a>> {
    let request = unsafe { pointers::options_or_default(request, "request") }?;
    let bounds = [request.bounds_min.into(), request.bounds_max.into()];
    Ok(BakeRequest {
        bounds: flag(request.has_bounds, "has_bounds")?.then_some(bounds),
        keeps_the_rest: flag(request.keeps_the_rest, "keeps_the_rest")?,
        reachable_from: &[],
        max_slope: Some(request.max_slope).filter(|&slope| slope != 0.0),
        trims_vast_colliders: flag(request.trims_vast_colliders, "trims_vast_colliders")?,
    })
}

/// Gets ready to bake scenery into a grid. If any places are given, only the floors that can be reached from them are kept.
/// Later changes to the scenery make no difference. `request` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_bake_job_create(
    grid: WwGrid,
    scenery: WwScenery,
    request: *const WwBakeRequest,
    reachable_from: *const WwVec3,
    place_count: u32,
    out_job: *mut WwBakeJob,
) -> WwStatus {
    guard(|| {
        let request = BakeRequest {
            reachable_from: unsafe { pointers::positions(reachable_from, place_count, "reachable_from") }?,
            ..unsafe { read_request(request) }?
        };
        let out_job = unsafe { pointers::out(out_job, "out_job") }?;
        let grid = grid.get()?;
        let job = scenery.read(|scenery| Ok(grid.read(|grid| BakeJob::new(grid, scenery, &request))?))?;
        out_job.write(WwBakeJob { id: WwBakeJob::register(Bound::new(job, &grid))? });
        Ok(())
    })
}

/// As `ww_bake_job_create`, for a grid that was last baked from `earlier` with the same request. It bakes only
/// around the colliders that differ, unless that is much ground, and if none does it changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_bake_job_create_update(
    grid: WwGrid,
    earlier: WwScenery,
    scenery: WwScenery,
    request: *const WwBakeRequest,
    out_job: *mut WwBakeJob,
) -> WwStatus {
    guard(|| {
        let request = unsafe { read_request(request) }?;
        let out_job = unsafe { pointers::out(out_job, "out_job") }?;
        let (grid, earlier) = (grid.get()?, earlier.copy()?);
        let job = scenery.read(|scenery| Ok(grid.read(|grid| BakeJob::update(grid, &earlier, scenery, &request))?))?;
        out_job.write(WwBakeJob { id: WwBakeJob::register(Bound::new(job, &grid))? });
        Ok(())
    })
}

/// Frees a job. One that was not finished leaves its grid as it was.
#[unsafe(no_mangle)]
pub extern "C" fn ww_bake_job_destroy(job: WwBakeJob) -> WwStatus {
    guard(|| job.destroy())
}

unsafe fn advance(job: WwBakeJob, workers: &Workers, budget: u64, out_done: *mut u32) -> Outcome {
    let out_done = unsafe { pointers::maybe_out(out_done, "out_done") }?;
    out_done.write(job.write(|job| Ok(job.object.advance_on(workers, Budget::new(budget))?))?.is_done().into());
    Ok(())
}

/// Bakes until the budget is spent. `out_done`, which may be null, is set to 1 once the job only needs finishing.
/// After an error it is of no more use, and gives that error again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_bake_job_advance(job: WwBakeJob, budget: u64, out_done: *mut u32) -> WwStatus {
    guard(|| unsafe { advance(job, &Workers::default(), budget, out_done) })
}

/// As `ww_bake_job_advance`, with the work spread over threads. The result is the same to the last bit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_bake_job_advance_on(
    job: WwBakeJob,
    workers: WwWorkers,
    budget: u64,
    out_done: *mut u32,
) -> WwStatus {
    guard(|| workers.read(|workers| unsafe { advance(job, workers, budget, out_done) }))
}

/// How far it has got, from 0 to 1. It never falls, and is 1 only when the job is done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_bake_job_get_progress(job: WwBakeJob, out_progress: *mut f32) -> WwStatus {
    guard(|| {
        let out_progress = unsafe { pointers::out(out_progress, "out_progress") }?;
        out_progress.write(job.read(|job| Ok(job.object.progress()))?);
        Ok(())
    })
}

/// How many level planes it bakes only around the other colliders.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_bake_job_get_trimmed(job: WwBakeJob, out_trimmed: *mut u32) -> WwStatus {
    guard(|| {
        let out_trimmed = unsafe { pointers::out(out_trimmed, "out_trimmed") }?;
        out_trimmed.write(job.read(|job| Ok(job.object.trimmed()))? as u32);
        Ok(())
    })
}

/// Does any work that is left, and puts the result into the grid. To whatever works on that, it is one edit. Features stay
/// as they are now, and so do the changes made to the ground since the job began.
#[unsafe(no_mangle)]
pub extern "C" fn ww_bake_job_finish(job: WwBakeJob) -> WwStatus {
    guard(|| job.write(|job| Ok(job.finish()?)))
}
