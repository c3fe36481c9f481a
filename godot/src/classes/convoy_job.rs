//! Planning a convoy's routes in slices.

use super::*;

/// A plan under way, from a convoy planner's `start_plan`. Edits do not hold it up: it gives only routes that still stand
/// when it finishes. One thread at a time may use it.
#[dimensional]
#[derive(GodotClass)]
#[class(no_init, base = RefCounted, rename = WendwayConvoyJobND)]
pub struct ConvoyJobClass {
    job: Bound<ww::ConvoyJob, ww::Graph>,
    base: Base<RefCounted>,
}

impl ConvoyJobClass {
    pub fn of(job: Bound<ww::ConvoyJob, ww::Graph>) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { job, base })
    }
}

#[godot_api]
impl ConvoyJobClass {
    /// Plans for about so much work, and gives whether there is no more to do.
    #[func]
    fn advance(&mut self, work: i64) -> bool {
        let progress = self.job.with_owner(|job, graph| job.advance(graph, budget(work)));
        self.or_report(progress).is_none_or(ww::Progress::is_done)
    }

    /// The best few routes, best first; none before it is done, or if there is no route.
    #[func]
    fn get_routes(&self) -> Array<Gd<GraphRouteClass>> {
        self.job.object.routes().into_iter().flatten().cloned().map(GraphRouteClass::planned).collect()
    }
}
