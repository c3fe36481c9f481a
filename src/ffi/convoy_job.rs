//! Convoy plans that are made in slices.

use super::convoy::{WwConvoyRequest, WwConvoys, WwPlan, read_request};
use super::handles::{Handle, with};
use super::pointers;
use super::status::{WwStatus, guard};
use crate::memory::try_collect_all;
use crate::sync::Bound;
use crate::{Budget, ConvoyJob, ConvoyRoute, Graph};

/// A convoy plan under way. Edits do not hold it up: it gives only routes that still stand when it finishes.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwConvoyJob {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwConvoyJob {
    type Object = Bound<ConvoyJob, Graph>;
    const NAME: &'static str = "convoy job";

    fn id(self) -> u64 {
        self.id
    }
}

/// Checks a request and notes what the planner remembers. It does no searching yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_convoy_job_create(
    convoys: WwConvoys,
    request: *const WwConvoyRequest,
    out_job: *mut WwConvoyJob,
) -> WwStatus {
    guard(|| {
        let request = unsafe { read_request(request) }?;
        let out_job = unsafe { pointers::out(out_job, "out_job") }?;
        let job =
            convoys.read(|planner| Ok(planner.beget(|planner, graph| ConvoyJob::new(planner, graph, &request))?))?;
        out_job.write(WwConvoyJob { id: WwConvoyJob::register(job)? });
        Ok(())
    })
}

/// Frees a job.
#[unsafe(no_mangle)]
pub extern "C" fn ww_convoy_job_destroy(job: WwConvoyJob) -> WwStatus {
    guard(|| job.destroy())
}

/// Plans until the budget is spent, or gives `WW_NO_ROUTE`. Once it is done, it fills the plan as `ww_convoys_plan` does
/// and sets `out_done`, which may be null, to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_convoy_job_advance(
    job: WwConvoyJob,
    budget: u64,
    plan: WwPlan,
    out_done: *mut u32,
) -> WwStatus {
    guard(|| {
        let out_done = unsafe { pointers::maybe_out(out_done, "out_done") }?;
        let advance = |routes: &mut Vec<ConvoyRoute>, job: &mut ConvoyJob, graph: &Graph| {
            let progress = job.advance(graph, Budget::new(budget))?;
            if let Some(found) = job.routes() {
                *routes = try_collect_all(found.iter().map(ConvoyRoute::try_clone))?;
            }
            Ok(progress)
        };
        out_done.write(plan.write(|routes| with(job, |job, graph| advance(routes, job, graph)))?.is_done().into());
        Ok(())
    })
}
