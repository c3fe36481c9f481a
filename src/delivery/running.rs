//! One running timer.
//!
//! It keeps a *baseline*: the time that the rest of the delivery takes from the last reported position. After an edit
//! the same trip is timed again, and the timer moves by the difference, so opening and shutting a door earns nothing.

use glam::Vec3;
use rand::RngExt;

use super::DeliveryOptions;
use super::calibration::Measures;
use super::quote::{Courier, Draft, Errand, Leg, Planner};
use super::transit::{Crossing, Stance, arrival};
use super::watch::{Doubt, Lookout, Trip, Watch};
use crate::checksum::Checksum;
use crate::dice::dice;
use crate::error::ensure;
use crate::grid::{Touch, if_any};
use crate::memory::{TryGrow, try_collect};
use crate::space::{Column, Frame};
use crate::{Ends, Events, Grid, Mover, Result, Route, RouteQuery, RouteStyle, Seconds, check};

/// Names a running delivery. Never 0, and never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DeliveryId(pub u64);

/// How a delivery stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DeliveryState {
    /// What is on the timer.
    pub time_left: Seconds,
    /// Which leg it is on.
    pub leg: Leg,
    /// Whether that time is overtime.
    pub is_overtime: bool,
    /// Whether the rest of it has a route. The timer runs on either way.
    pub is_possible: bool,
}

/// What can happen to a delivery.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DeliveryEventKind {
    /// It arrived with `seconds` to spare, and is over.
    Delivered,
    /// Its time ran out, and it is over.
    Expired,
    /// Its time ran out, and it got `seconds` more.
    Overtime,
    /// An edit moved its timer by `seconds`.
    Requoted,
    /// The rest of it has no route any more.
    Impossible,
    /// The rest of it has a route again.
    Possible,
}

/// Something that happened to a delivery.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DeliveryEvent {
    /// Which delivery.
    pub delivery: DeliveryId,
    /// The errand's own value.
    pub user_data: u64,
    /// What happened.
    pub kind: DeliveryEventKind,
    /// As the kind says; otherwise 0.
    pub seconds: f64,
}

pub(super) struct Context<'a> {
    pub grid: &'a Grid,
    pub options: &'a DeliveryOptions,
    pub events: &'a mut Events<DeliveryEvent>,
    pub route: &'a mut Route,
}

/// What is left to do.
#[derive(Clone, Copy)]
pub(super) struct Itinerary {
    leg: Leg,
    courier: Vec3,
    package: Vec3,
}

/// A delivery's places, and where the grid lay when they were taken.
pub(super) struct Places {
    frame: Frame,
    package: Vec3,
    courier: Vec3,
    destinations: Vec<Vec3>,
}

pub(super) struct Running {
    pub state: DeliveryState,
    /// With the position that the baseline is from.
    pub courier: Courier,
    pub package: Vec3,
    pub destinations: Vec<Vec3>,
    /// Where the grid lay when those positions were taken.
    pub frame: Frame,
    pub difficulty: f64,
    /// Calibration as it was at the start, so that new reports are not taken for edits.
    pub measures: Option<Measures>,
    pub user_data: u64,
    pub baseline: Option<f64>,
    /// What edits have added that is not on the timer yet.
    pub owed: f64,
    pub is_any_angle: bool,
    pub watch: Watch,
    pub doubt: Doubt,
    /// What the last searches found, and whether a step has yet to take that in.
    pub fresh: Watch,
    pub is_timed: bool,
    /// Where the destinations come down.
    pub landings: Vec<Vec3>,
}

impl Running {
    pub fn new(planner: Planner, errand: &Errand, draft: &Draft, [fetch, carry]: [&Route; 2]) -> Result<Self> {
        let mut watch = Watch::default();
        watch.add(Leg::Fetch, fetch).and(watch.add(Leg::Carry, carry))?;
        let courier = errand.couriers[draft.courier];
        Ok(Self {
            state: DeliveryState { time_left: draft.timer, leg: Leg::Fetch, is_overtime: false, is_possible: true },
            courier: Courier { position: planner.landing(courier.position, &courier.free)?, ..courier },
            package: planner.landing(errand.package, &courier.free)?,
            destinations: try_collect(errand.destinations.iter().copied())?,
            frame: *planner.grid.frame(),
            difficulty: errand.difficulty.into(),
            measures: planner.measures.map(Measures::try_clone).transpose()?,
            user_data: errand.user_data,
            baseline: watch.seconds(),
            owed: 0.0,
            is_any_angle: planner.is_any_angle,
            watch,
            doubt: Doubt::None,
            fresh: Watch::default(),
            is_timed: false,
            landings: Vec::new(),
        })
    }

    pub fn itinerary(&self) -> Itinerary {
        Itinerary { leg: self.state.leg, courier: self.courier.position, package: self.package }
    }

    fn tell(&self, delivery: DeliveryId, kind: DeliveryEventKind, seconds: f64, context: &mut Context) {
        context.events.push(DeliveryEvent { delivery, user_data: self.user_data, kind, seconds });
    }

    pub fn hear(&mut self, grid: &Grid, touch: Touch, least_factor: f32, lookout: &mut Lookout) -> Result<()> {
        if self.doubt == Doubt::Way || !self.state.is_possible {
            self.doubt = if touch.may_open { Doubt::Way } else { self.doubt };
            return Ok(());
        }
        let Courier { position, free, carrying } = self.courier;
        if self.watch.is_crossed_by(touch.rect.grown(grid.width_of(&free).max(grid.width_of(&carrying)) + 1)) {
            self.doubt = Doubt::Way;
        }
        if self.doubt != Doubt::None || !touch.may_open {
            return Ok(());
        }
        let planner = Planner { grid, measures: self.measures.as_ref(), is_any_angle: self.is_any_angle };
        let column = |position: &Vec3| Column::under(self.frame.to_grid(*position));
        let pickup = if self.state.leg == Leg::Fetch { self.package } else { position };
        let legs = [(Leg::Fetch, free, position, &[pickup][..]), (Leg::Carry, carrying, pickup, &self.destinations)];
        for (leg, mover, from, goals) in legs {
            let Some(seconds) = self.watch.legs[leg as usize] else { continue };
            let trip = Trip { leg, mover, from: column(&from), goals: goals.iter().map(column), seconds };
            if lookout.may_quicken(planner, touch, least_factor, trip)? {
                self.doubt = Doubt::Time;
            }
        }
        Ok(())
    }

    /// Finds the rest of the delivery. That changes nothing until it is taken in.
    pub fn time_from(
        &mut self,
        grid: &Grid,
        Itinerary { leg, courier, package }: Itinerary,
        route: &mut Route,
    ) -> Result<()> {
        let planner = Planner { grid, measures: self.measures.as_ref(), is_any_angle: self.is_any_angle };
        let Courier { free, carrying, .. } = &self.courier;
        self.fresh.clear();
        if leg == Leg::Fetch {
            let ends = Ends::Between(planner.landing(courier, free)?, planner.landing(package, free)?);
            if planner.plan(Leg::Fetch, ends, free, route)?.is_none() {
                return Ok(());
            }
            self.fresh.add(Leg::Fetch, route)?;
        }
        land_all(planner, &self.destinations, carrying, &mut self.landings)?;
        let pickup = planner.landing(if leg == Leg::Fetch { package } else { courier }, carrying)?;
        match planner.plan(Leg::Carry, Ends::ToNearest(pickup, &self.landings), carrying, route)? {
            Some(_) => self.fresh.add(Leg::Carry, route)?,
            None => self.fresh.clear(),
        }
        let class = grid.class_of(if leg == Leg::Carry { carrying } else { free })?;
        let is_unmoved = leg == self.state.leg && courier == self.courier.position;
        match self.watch.crossings.first() {
            Some(&crossing) if is_unmoved && courier == arrival(grid, crossing, class) => self.keep_crossing(crossing),
            _ => Ok(()),
        }
    }

    /// The rest of the route begins where a crossing ends, but the courier is still on that.
    fn keep_crossing(&mut self, crossing: Crossing) -> Result<()> {
        self.fresh.crossings.try_push(crossing)?;
        self.fresh.crossings.rotate_right(1);
        Ok(())
    }

    /// Gives the time that was last found.
    fn take_in(&mut self, id: DeliveryId, context: &mut Context) -> Option<f64> {
        std::mem::swap(&mut self.watch, &mut self.fresh);
        self.doubt = Doubt::None;
        self.is_timed = false;
        self.set_possible(id, self.watch.seconds().is_some(), context);
        self.watch.seconds()
    }

    fn set_possible(&mut self, id: DeliveryId, is_possible: bool, context: &mut Context) {
        if std::mem::replace(&mut self.state.is_possible, is_possible) != is_possible {
            self.tell(
                id,
                if is_possible { DeliveryEventKind::Possible } else { DeliveryEventKind::Impossible },
                0.0,
                context,
            );
        }
    }

    /// What [`follow_grid`](Self::follow_grid) would change, for a call that fails to put back.
    pub fn places_if_moved(&self, grid: &Grid) -> Result<Option<Places>> {
        if self.frame.transform == grid.frame().transform {
            return Ok(None);
        }
        let destinations = try_collect(self.destinations.iter().copied())?;
        Ok(Some(Places { frame: self.frame, package: self.package, courier: self.courier.position, destinations }))
    }

    pub fn put_back(&mut self, places: Places) {
        self.frame = places.frame;
        self.package = places.package;
        self.courier.position = places.courier;
        self.destinations = places.destinations;
    }

    /// Carries its places along with a grid that has been moved.
    pub fn follow_grid(&mut self, grid: &Grid) {
        let (old, new) = (std::mem::replace(&mut self.frame, *grid.frame()), *grid.frame());
        if old.transform != new.transform {
            for place in self.destinations.iter_mut().chain([&mut self.package, &mut self.courier.position]) {
                *place = new.to_world(old.to_grid(*place));
            }
        }
    }

    pub fn follow_edits(&mut self, id: DeliveryId, context: &mut Context) -> Result<()> {
        if self.doubt != Doubt::None {
            self.time_from(context.grid, self.itinerary(), context.route)?;
            self.take_in_edits(id, context);
        }
        Ok(())
    }

    /// While there is no route the baseline is kept, to be held against the route that opens next.
    pub fn take_in_edits(&mut self, id: DeliveryId, context: &mut Context) {
        let rest = self.take_in(id, context);
        self.owed += rest.zip(self.baseline).map_or(0.0, |(new, old)| (new - old) * self.difficulty);
        self.baseline = rest.or(self.baseline);
        if context.options.follows_edits {
            self.settle(id, context);
        }
    }

    pub fn settle(&mut self, id: DeliveryId, context: &mut Context) {
        if self.owed > 1e-6 || self.owed < -1e-6 && context.options.may_shorten {
            let change = self.owed.max(-self.state.time_left.0);
            self.state.time_left.0 += change;
            self.owed = 0.0;
            self.tell(id, DeliveryEventKind::Requoted, change, context);
        }
    }

    /// Moves the baseline to a new position, and perhaps a new leg. A courier on a crossing counts as at its far end.
    /// It keeps the old baseline while it is over no floor, or in the air over one that has no route.
    pub fn report(&mut self, id: DeliveryId, position: Vec3, leg: Option<Leg>, context: &mut Context) -> Result<()> {
        let Courier { free, carrying, .. } = &self.courier;
        let mover = if leg.unwrap_or(self.state.leg) == Leg::Carry { carrying } else { free };
        let (grid, class) = (context.grid, context.grid.class_of(mover)?);
        check::finite("position", position)?;
        let stance = match leg {
            Some(_) => Stance::Standing,
            None => Stance::of(grid, position, class, &self.watch.crossings)?,
        };
        let landing = match stance {
            Stance::Crossing(crossing) => Some(arrival(grid, crossing, class)),
            _ => grid.footing(position, class)?,
        };
        let cell_of = |position| grid.locate("position", position, class).map(|end| end.cell).ok();
        let has_moved = landing.is_some_and(|landing| cell_of(landing) != cell_of(self.courier.position));
        if leg.is_none() && (!has_moved || stance == Stance::SettingOut) {
            return self.follow_edits(id, context);
        }
        let courier = landing.unwrap_or(self.courier.position);
        let next =
            Itinerary { leg: leg.unwrap_or(self.state.leg), courier, package: leg.map_or(self.package, |_| courier) };
        // Both are found before either is taken in, as a search can fail.
        self.time_from(grid, next, context.route)?;
        if stance != Stance::Standing && self.fresh.seconds().is_none() {
            return self.follow_edits(id, context);
        }
        if let Stance::Crossing(crossing) = stance {
            self.keep_crossing(crossing)?;
        }
        if self.doubt != Doubt::None {
            let onward = std::mem::take(&mut self.fresh);
            self.follow_edits(id, context)?;
            self.fresh = onward;
        }
        self.state.leg = next.leg;
        self.courier.position = next.courier;
        self.package = next.package;
        self.baseline = self.take_in(id, context);
        Ok(())
    }

    /// Gives whether that delivered it.
    pub fn drop_package(&mut self, id: DeliveryId, position: Vec3, context: &mut Context) -> Result<bool> {
        ensure!(self.state.leg == Leg::Carry, "delivery {} has not been picked up", id.0);
        let planner = Planner { grid: context.grid, measures: None, is_any_angle: false };
        let mover = &self.courier.free;
        land_all(planner, &self.destinations, mover, &mut self.landings)?;
        let ends = Ends::ToNearest(planner.landing(position, mover)?, &self.landings);
        let class = context.grid.class_of(mover)?;
        let near = if class.has_a_body() { class.size as usize } else { 1 };
        let query = RouteQuery { style: RouteStyle::Cells, ..RouteQuery::new(ends, *mover) };
        let count_steps = |route: &Route| route.points().len() - 1;
        let steps = if_any(context.grid.with_route(&query, count_steps))?;
        if steps.is_some_and(|steps| steps <= near) {
            self.tell(id, DeliveryEventKind::Delivered, self.state.time_left.0, context);
            return Ok(true);
        }
        self.report(id, position, Some(Leg::Fetch), context).map(|()| false)
    }

    /// Gives whether it is still running. Time past zero is taken from the overtime, so the frame rate has no say.
    pub fn tick(&mut self, id: DeliveryId, time: Seconds, context: &mut Context) -> bool {
        let mut left = self.state.time_left.0 - time.0;
        if left <= 0.0 && !self.state.is_overtime {
            let (mut dice, [least, most]) = (dice(context.options.seed, id.0, 0), context.options.overtime);
            if dice.random::<f32>() < context.options.overtime_chance {
                let overtime = least.0 + (most.0 - least.0) * dice.random::<f64>();
                left += overtime;
                self.state.is_overtime = true;
                self.tell(id, DeliveryEventKind::Overtime, overtime, context);
            }
        }
        self.state.time_left = Seconds(left.max(0.0));
        if left <= 0.0 {
            self.tell(id, DeliveryEventKind::Expired, 0.0, context);
        }
        left > 0.0
    }

    pub fn add_to(&self, sum: Checksum) -> Checksum {
        let DeliveryState { time_left, leg, is_overtime, is_possible } = self.state;
        let sum = sum.floats([time_left.0, self.owed, self.baseline.unwrap_or(-1.0)]);
        sum.ints([leg as i32, is_overtime.into(), is_possible.into()])
            .vector(self.courier.position)
            .vector(self.package)
    }
}

fn land_all(planner: Planner, positions: &[Vec3], mover: &Mover, landings: &mut Vec<Vec3>) -> Result<()> {
    landings.clear();
    positions.iter().try_for_each(|&position| landings.try_push(planner.landing(position, mover)?))
}
