//! Spreading the cost of a long route on a large level over several steps.
//!
//! Ground is linked and meshed when a route first needs it. So whoever wants one waits a moment, and a search runs in slices
//! only to fill those caches. The wait follows from the length of the trip alone, so replays do not depend on what was cached.

use glam::{DVec3, Vec3, Vec3Swizzles};

use crate::links::Links;
use crate::search::navmesh::MAX_SIDE;
use crate::{Budget, Ends, Grid, Mover, Progress, RouteJob, RouteQuery, RouteStyle};

/// A level with no more floors than this is soon all cached.
const SMALL_LEVEL: usize = 500_000;

/// A walker waits so many seconds for each district on the straight line, and for those around its ends.
const WAIT_A_DISTRICT: f64 = 1.0 / 60.0;
const AROUND_THE_ENDS: f64 = 3.0;

/// The work that the ground beside a district of that line may take. Beyond so many districts, a search widens as it lengthens.
const WORK_A_DISTRICT: f64 = 25_000.0;
const WIDENS_AFTER: f64 = 30.0;

/// Leaps make the wait and the work so many times as great. A wait that is no longer brief grows by the root of that.
const FOR_LEAPS: [f64; 2] = [3.0, 9.0];
const BRIEF: f64 = 0.4;

/// A goal that moves by less than this share of the way left is on ground that has been searched.
const SAME_ERRAND: f64 = 0.25;

/// How long a trip waits for its route, and the work that is done in each second of that.
#[derive(Clone, Copy)]
pub(crate) struct Wait {
    pub seconds: f64,
    work_a_second: f64,
}

impl Wait {
    /// For a trip of this offset, in world units along the grid's axes.
    pub fn for_a_trip(links: &Links, offset: DVec3) -> Self {
        let [for_time, for_work] = if links.leaps() { FOR_LEAPS } else { [1.0; 2] };
        let districts = AROUND_THE_ENDS + offset.xz().length() / district_side(links);
        let work = districts * WORK_A_DISTRICT * for_work * (districts / WIDENS_AFTER).max(1.0);
        let for_a_walker = districts * WAIT_A_DISTRICT;
        let seconds = (for_a_walker * for_time).min(BRIEF).max(for_a_walker * for_time.sqrt());
        Self { seconds, work_a_second: work / seconds }
    }

    /// Whether a trip of some length has to wait, when its goal has moved by `shift` or is its first.
    pub fn is_due(links: &Links, shift: Option<DVec3>, length: f64) -> bool {
        let is_far = |shift: DVec3| shift.xz().length() > (SAME_ERRAND * length).max(district_side(links));
        links.floor_count() > SMALL_LEVEL && shift.is_none_or(is_far)
    }
}

/// In world units.
pub(crate) fn district_side(links: &Links) -> f64 {
    links.rules.shorter_side() * f64::from(MAX_SIDE)
}

/// The search that runs meanwhile. Nothing that has to replay may read it.
#[derive(Default)]
pub(crate) struct Warmup {
    job: Option<Box<RouteJob>>,
    is_started: bool,
}

impl Warmup {
    /// The next work is for another trip.
    pub fn stop(&mut self) {
        self.is_started = false;
    }

    /// Does the work of so many seconds of a wait. Whatever it finds or fails at, the search that counts will too.
    pub fn work(&mut self, grid: &Grid, mover: Mover, [from, to]: [Vec3; 2], wait: Wait, seconds: f64) -> Progress {
        let query = RouteQuery {
            style: RouteStyle::AnyAngle,
            closest: true,
            ..RouteQuery::new(Ends::Between(from, to), mover)
        };
        let job = self.job.get_or_insert_default();
        self.is_started = self.is_started || job.start(grid, &query).is_ok();
        let budget = Budget::new((wait.work_a_second * seconds) as u64);
        self.is_started.then(|| job.advance(grid, budget).ok()).flatten().unwrap_or(Progress::Done)
    }
}
