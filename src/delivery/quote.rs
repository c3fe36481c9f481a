//! Quoting an errand: who goes, how long each leg takes, and what the timer and the reward are.

use glam::Vec3;

use super::Deliveries;
use super::calibration::Measures;
use crate::error::ensure;
use crate::grid::if_any;
use crate::level::Class;
use crate::limits::MAX_WEIGHT;
use crate::memory::TryGrow;
use crate::search::Timings;
use crate::{Ends, Grid, Mover, NoRoute, Result, Route, RouteQuery, RouteStyle, Seconds, Speed, check};

/// One of the two parts of a delivery.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leg {
    /// From the courier to the package, at free speed.
    Fetch,
    /// From the package to a destination, at carrying speed.
    Carry,
}

/// Somebody who could run an errand.
#[derive(Clone, Copy, Debug, PartialEq)]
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
pub struct Errand<'a> {
    /// Whoever gets to the package soonest goes. One in the air counts as on the floor beneath, and one with no floor is
    /// [passed over](Quote::passed_over).
    pub couriers: &'a [Courier],
    /// Where it lies, or will land.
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
    /// The couriers that had no floor beneath them, by their places in the errand's list.
    pub passed_over: Vec<usize>,
    drafts: Drafts,
}

/// A quote is worked out here, so that one which fails leaves the last as it was.
#[derive(Clone, Debug, Default)]
struct Drafts {
    routes: [Route; 3],
    passed_over: Vec<usize>,
    /// Those that have a floor, each with its place in the list.
    couriers: Vec<(usize, Courier)>,
    positions: Vec<Vec3>,
}

/// The figures of a quote whose routes are still drafts.
pub(super) struct Draft {
    pub courier: usize,
    pub timer: Seconds,
    reward: f32,
}

impl Quote {
    pub(super) fn draft_legs(&self) -> [&Route; 2] {
        [&self.drafts.routes[0], &self.drafts.routes[1]]
    }

    pub(super) fn accept(&mut self, draft: Draft) {
        let [fetch, carry, _] = &mut self.drafts.routes;
        std::mem::swap(&mut self.fetch, fetch);
        std::mem::swap(&mut self.carry, carry);
        std::mem::swap(&mut self.passed_over, &mut self.drafts.passed_over);
        self.courier = draft.courier;
        self.timer = draft.timer;
        self.reward = draft.reward;
    }
}

impl Deliveries {
    /// Fills `quote`. If a leg has no route, the error says which.
    pub fn quote(&self, grid: &Grid, errand: &Errand, quote: &mut Quote) -> Result<()> {
        self.draft(grid, errand, quote).map(|draft| quote.accept(draft))
    }

    /// For a courier who is this mover with empty hands.
    pub(super) fn planner<'a>(&'a self, grid: &'a Grid, is_calibrated: bool, mover: &Mover) -> Result<Planner<'a>> {
        Ok(Planner {
            grid,
            measures: is_calibrated.then_some(&self.calibration.measures),
            is_any_angle: self.options.style.for_mover(grid, mover)? == RouteStyle::AnyAngle,
        })
    }

    pub(super) fn draft(&self, grid: &Grid, errand: &Errand, Quote { drafts, .. }: &mut Quote) -> Result<Draft> {
        let difficulty = check::within("difficulty", errand.difficulty, 0.001..=1000.0)?;
        let base_reward = check::within("base_reward", errand.base_reward, 0.0..=MAX_WEIGHT)?;
        ensure!(!errand.couriers.is_empty(), "the errand has no courier");
        ensure!(!errand.destinations.is_empty(), "the errand has no destination");
        check::finite("package", errand.package)?;
        for (index, &destination) in errand.destinations.iter().enumerate() {
            check::finite("position", destination).map_err(|error| error.at("destinations", index))?;
        }

        let courier = self.soonest_courier(grid, errand, drafts)?.ok_or(NoRoute::Fetch)?;
        let planner = self.planner(grid, errand.calibrated, &errand.couriers[courier].free)?;
        let ([fetch, carry, _], mover) = (&mut drafts.routes, &errand.couriers[courier].carrying);
        drafts.positions.clear();
        drafts.positions.make_room(errand.destinations.len())?;
        for &destination in errand.destinations {
            drafts.positions.push(planner.landing(destination, mover)?);
        }
        let ends = Ends::ToNearest(planner.landing(errand.package, mover)?, &drafts.positions);
        planner.plan(Leg::Carry, ends, mover, carry)?.ok_or(NoRoute::Carry)?;

        let seconds = fetch.seconds().0 + carry.seconds().0 + self.options.buffer.0;
        Ok(Draft { courier, timer: Seconds(seconds * f64::from(difficulty)), reward: base_reward * difficulty })
    }

    fn ground_couriers(grid: &Grid, errand: &Errand, drafts: &mut Drafts) -> Result<()> {
        drafts.couriers.clear();
        drafts.passed_over.clear();
        for (index, &courier) in errand.couriers.iter().enumerate() {
            check::finite("position", courier.position).map_err(|error| error.at("couriers", index))?;
            match grid.footing(courier.position, grid.class_of(&courier.free)?)? {
                Some(position) => drafts.couriers.try_push((index, Courier { position, ..courier }))?,
                None => drafts.passed_over.try_push(index)?,
            }
        }
        Ok(())
    }

    /// One search for each kind of courier, however many there are of it. Leaves the best route in the first draft.
    fn soonest_courier(&self, grid: &Grid, errand: &Errand, drafts: &mut Drafts) -> Result<Option<usize>> {
        Self::ground_couriers(grid, errand, drafts)?;
        let (mut best, Drafts { routes: [fetch, _, draft], couriers, positions, .. }) = (None, drafts);
        let kind = |Mover { speed, shape, barred, keys }| (speed.0.to_bits(), shape, barred, keys);
        couriers.sort_unstable_by_key(|&(index, courier)| (kind(courier.free), index));
        for alike in couriers.chunk_by(|first, second| first.1.free == second.1.free) {
            let mover = &alike[0].1.free;
            let planner = self.planner(grid, errand.calibrated, mover)?;
            positions.clear();
            positions.try_extend(alike.iter().map(|(_, courier)| courier.position))?;
            let ends = Ends::FromNearest(positions, planner.landing(errand.package, mover)?);
            let found = planner.plan(Leg::Fetch, ends, mover, draft)?.map(|time| (time, alike[draft.chosen()].0));
            if found.is_some_and(|found| best.is_none_or(|best| found < best)) {
                best = found;
                std::mem::swap(fetch, draft);
            }
        }
        Ok(best.map(|(_, courier)| courier))
    }
}

/// Finds legs, with or without calibration.
#[derive(Clone, Copy)]
pub(super) struct Planner<'a> {
    pub grid: &'a Grid,
    pub measures: Option<&'a Measures>,
    pub is_any_angle: bool,
}

impl<'a> Planner<'a> {
    pub fn class_of(self, mover: &Mover) -> Result<Class> {
        if self.is_any_angle { self.grid.free_class_of(mover) } else { self.grid.class_of(mover) }
    }

    pub fn speed(self, leg: Leg, mover: &Mover) -> Speed {
        self.measures.and_then(|measures| measures.speeds[leg as usize]).unwrap_or(mover.speed)
    }

    pub fn timings(self) -> &'a Timings {
        self.measures.map_or(&[], |measures| &measures.timings)
    }

    /// Where something in the air comes down. With no floor beneath, it is left where it is.
    pub fn landing(self, position: Vec3, mover: &Mover) -> Result<Vec3> {
        Ok(self.grid.footing(position, self.grid.class_of(mover)?)?.unwrap_or(position))
    }

    /// Fills `route` and gives its time, unless there is none.
    pub fn plan(self, leg: Leg, ends: Ends, mover: &Mover, route: &mut Route) -> Result<Option<f64>> {
        let mover = Mover { speed: self.speed(leg, mover), ..*mover };
        let style = if self.is_any_angle { RouteStyle::AnyAngle } else { RouteStyle::Cells };
        let found = if_any(self.grid.find_route_by(
            self.timings(),
            &RouteQuery { style, ..RouteQuery::new(ends, mover) },
            route,
        ))?;
        Ok(found.map(|()| {
            if let Some(measures) = self.measures {
                measures.retime(route);
            }
            route.seconds().0
        }))
    }
}
