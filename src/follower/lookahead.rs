//! Spreading the cost of a new errand on a large level over several steps.
//!
//! Ground is linked and meshed when a route first needs it. So the follower waits a moment, and runs a search in slices
//! only to fill those caches. The wait follows from the length of the trip alone, so replays do not depend on what was cached.

use glam::Vec3;

use super::{Ending, Follower};
use crate::character::{Moment, level};
use crate::search::navmesh::MAX_SIDE;
use crate::{Budget, Ends, Progress, RouteJob, RouteQuery, RouteStyle};

/// A level with no more floors than this is soon all cached.
const SMALL_LEVEL: usize = 500_000;

/// A walker waits so many seconds for each district on the straight line, and for those around its ends.
const WAIT_A_DISTRICT: f64 = 1.0 / 60.0;
const AROUND_THE_ENDS: f64 = 3.0;
const LONGEST_WAIT: f64 = 0.4;
/// The work that the ground beside a district of that line may take.
const WORK_A_DISTRICT: f64 = 25_000.0;
/// Leaps make the wait and the work so many times as great.
const FOR_LEAPS: [f64; 2] = [3.0, 9.0];

/// A destination that moves by less than this share of the way left is on ground that has been searched.
const SAME_ERRAND: f64 = 0.25;

#[derive(Default)]
pub(super) struct Lookahead {
    /// The seconds that it has waited, while it does.
    pub waited: Option<f64>,
    job: Option<Box<RouteJob>>,
    is_started: bool,
}

impl Lookahead {
    pub fn after(waited: Option<f64>) -> Self {
        Self { waited, ..Self::default() }
    }

    pub fn stop(&mut self) {
        self.waited = None;
        self.is_started = false;
    }

    /// Whatever it finds or fails at, the search that counts will too.
    fn work(&mut self, query: &RouteQuery, budget: Budget, now: &Moment) {
        let job = self.job.get_or_insert_default();
        self.is_started = self.is_started || job.start(now.grid, query).is_ok();
        if self.is_started {
            job.advance(now.grid, budget).ok();
        }
    }
}

impl Follower {
    /// Comes before each new route.
    pub(super) fn look_ahead(&mut self, destination: Vec3, now: &Moment) -> Progress {
        let Some(waited) = self.lookahead.waited.or_else(|| self.is_a_new_errand(destination, now).then_some(0.0))
        else {
            return Progress::Done;
        };
        let [for_time, for_work] = if now.scout.links().leaps() { FOR_LEAPS } else { [1.0; 2] };
        let distance = level(now.local(destination) - now.here).length();
        let districts = AROUND_THE_ENDS + distance / (now.cell * f64::from(MAX_SIDE));
        let wait = (districts * WAIT_A_DISTRICT * for_time).min(LONGEST_WAIT);
        if now.seconds == 0.0 || waited + now.seconds > wait {
            self.lookahead.stop();
            return Progress::Done;
        }
        self.basis = None;
        self.ending = Ending::Short;
        self.drop_route();
        self.lookahead.waited = Some(waited + now.seconds);
        let query = RouteQuery::new(Ends::Between(now.position, destination), self.motor.options.mover);
        let work = districts * WORK_A_DISTRICT * for_work * now.seconds / wait;
        self.lookahead.work(
            &RouteQuery { style: RouteStyle::AnyAngle, closest: true, ..query },
            Budget::new(work as u64),
            now,
        );
        Progress::Working
    }

    fn is_a_new_errand(&self, destination: Vec3, now: &Moment) -> bool {
        let is_far_from = |last| {
            let moved = level(now.local(destination) - last * now.grid.level.rules.cell_size).length();
            moved > (SAME_ERRAND * self.distance_left(now)).max(now.cell * f64::from(MAX_SIDE))
        };
        now.grid.level.is_for_bodies
            && now.scout.links().floor_count() > SMALL_LEVEL
            && self.anchors.basis.is_none_or(is_far_from)
    }
}
