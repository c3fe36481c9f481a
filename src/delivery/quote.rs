//! Quoting an errand: who goes, how long each leg takes, and what the timer and the reward are.

use glam::Vec3;
use smallvec::SmallVec;

use super::Deliveries;
use super::calibration::Calibration;
use crate::error::ensure;
use crate::limits::MAX_WEIGHT;
use crate::nav::if_any;
use crate::{Ends, Grid, Mover, NoRoute, Result, Route, RouteExtras, RouteOptions, Seconds, check};

/// One of the two parts of a delivery.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(clippy::exhaustive_enums, reason = "frozen")]
pub enum Leg {
    /// From the courier to the package, at free speed.
    Fetch,
    /// From the package to a destination, at carrying speed.
    Carry,
}

/// Somebody who could run an errand.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::exhaustive_structs, reason = "frozen")]
pub struct Courier {
    /// Where they are.
    pub position: Vec3,
    /// How they move with empty hands.
    pub free: Mover,
    /// How they move with the package: slower, perhaps, and barred from ladders.
    pub carrying: Mover,
}

/// A package to deliver.
#[derive(Clone, Copy, Debug)]
#[expect(clippy::exhaustive_structs, reason = "frozen")]
pub struct Errand<'a> {
    /// Whoever gets to the package soonest goes. Those in a wall or in the air are passed over.
    pub couriers: &'a [Courier],
    /// Where it lies.
    pub package: Vec3,
    /// Where it may be taken. The quickest counts.
    pub destinations: &'a [Vec3],
    /// How awkward it is. The timer and the reward are both multiplied by this.
    pub difficulty: f32,
    /// What it pays at difficulty 1.
    pub base_reward: f32,
    /// Whether to use the speeds and helper edge times that have been measured, where there are any.
    pub calibrated: bool,
    /// The game's own value, which comes back in events.
    pub user_data: u64,
}

impl<'a> Errand<'a> {
    /// An errand of difficulty 1 and base reward 1.
    pub fn new(couriers: &'a [Courier], package: Vec3, destinations: &'a [Vec3]) -> Self {
        Self { couriers, package, destinations, difficulty: 1.0, base_reward: 1.0, calibrated: false, user_data: 0 }
    }
}

/// What an errand should take and pay. Reuse one, and later quotes do not allocate.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Quote {
    /// Which courier goes.
    pub courier: usize,
    /// Their way to the package.
    pub fetch: Route,
    /// Their way on from it. Its [`chosen`](Route::chosen) is the destination.
    pub carry: Route,
    /// `(fetch time + carry time + buffer) × difficulty`.
    pub timer: Seconds,
    /// `base reward × difficulty`.
    pub reward: f32,
    /// The legs are found here, so that a failed quote leaves the last one as it was.
    drafts: [Route; 3],
    positions: Vec<Vec3>,
}

impl Deliveries {
    /// Fills `quote`. If a leg has no route, the error says which.
    pub fn quote(&self, grid: &Grid, errand: &Errand, quote: &mut Quote) -> Result<()> {
        let difficulty = check::within("difficulty", errand.difficulty, 0.001..=1000.0)?;
        let base_reward = check::within("base_reward", errand.base_reward, 0.0..=MAX_WEIGHT)?;
        ensure!(!errand.couriers.is_empty(), "the errand has no courier");
        ensure!(!errand.destinations.is_empty(), "the errand has no destination");
        let class = grid.class_of(&errand.couriers[0].free)?;
        if_any(grid.locate("package", errand.package, class))?;
        for (index, &destination) in errand.destinations.iter().enumerate() {
            grid.locate_among("destinations", index, destination, class)?;
        }

        let planner = Planner {
            grid,
            calibration: errand.calibrated.then_some(&self.calibration),
            is_any_angle: self.is_any_angle,
        };
        let courier = planner.soonest_courier(errand, quote)?.ok_or(NoRoute::Fetch)?;
        let [fetch, carry, _] = &mut quote.drafts;
        let ends = Ends::ToNearest(errand.package, errand.destinations);
        planner.plan(Leg::Carry, ends, &errand.couriers[courier].carrying, carry)?.ok_or(NoRoute::Carry)?;

        std::mem::swap(&mut quote.fetch, fetch);
        std::mem::swap(&mut quote.carry, carry);
        let seconds = quote.fetch.seconds().0 + quote.carry.seconds().0 + self.options.buffer.0;
        (quote.courier, quote.timer, quote.reward) =
            (courier, Seconds(seconds * f64::from(difficulty)), base_reward * difficulty);
        Ok(())
    }
}

/// Finds legs, with or without calibration.
#[derive(Clone, Copy)]
pub(super) struct Planner<'a> {
    pub grid: &'a Grid,
    pub calibration: Option<&'a Calibration>,
    pub is_any_angle: bool,
}

impl Planner<'_> {
    /// Fills `route` and gives its time, unless there is none.
    pub fn plan(self, leg: Leg, ends: Ends, mover: &Mover, route: &mut Route) -> Result<Option<f64>> {
        let speed = self.calibration.and_then(|calibration| calibration.speed(leg)).unwrap_or(mover.speed);
        let (mover, extras) = (Mover { speed, ..*mover }, RouteExtras::default().with_any_angle(self.is_any_angle));
        let found = if_any(self.grid.find_route_with(ends, &mover, RouteOptions::default(), extras, route))?;
        Ok(found.map(|()| {
            self.calibration.inspect(|calibration| calibration.retime(route));
            route.seconds().0
        }))
    }

    /// One search for each kind of courier, however many there are of it. Leaves the best route in the first draft.
    fn soonest_courier(self, errand: &Errand, quote: &mut Quote) -> Result<Option<usize>> {
        let mut kinds = SmallVec::<[Mover; 8]>::new();
        for courier in errand.couriers {
            kinds.extend((!kinds.contains(&courier.free)).then_some(courier.free));
        }
        let (mut best, [fetch, _, draft]) = (None, &mut quote.drafts);
        for kind in kinds {
            let alike = || errand.couriers.iter().enumerate().filter(|(_, courier)| courier.free == kind);
            quote.positions.clear();
            quote.positions.extend(alike().map(|(_, courier)| courier.position));
            let number = |place| alike().nth(place).map_or(0, |(number, _)| number);
            let time = self
                .plan(Leg::Fetch, Ends::FromNearest(&quote.positions, errand.package), &kind, draft)
                .map_err(|error| match error {
                    crate::Error::InList { index, cause, .. } => cause.at("couriers", number(index)),
                    other => other,
                })?;
            if let Some(found) =
                time.map(|time| (time, number(draft.chosen()))).filter(|&found| best.is_none_or(|best| found < best))
            {
                best = Some(found);
                std::mem::swap(fetch, draft);
            }
        }
        Ok(best.map(|(_, courier)| courier))
    }
}
