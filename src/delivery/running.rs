//! One running timer.
//!
//! It keeps a *baseline*: the time that the rest of the delivery takes from the last reported position. After an edit
//! the same trip is timed again, and the timer moves by the difference, so opening and shutting a door earns nothing.

use glam::Vec3;
use rand::RngExt;

use super::DeliveryOptions;
use super::calibration::Calibration;
use super::quote::{Courier, Errand, Leg, Planner, Quote};
use crate::checksum::Checksum;
use crate::dice::dice;
use crate::error::ensure;
use crate::grid::Frame;
use crate::nav::if_any;
use crate::{Ends, Events, Grid, Result, Route, Seconds};

/// Names a running delivery. Never 0, and never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(clippy::exhaustive_structs, reason = "frozen")]
pub struct DeliveryId(pub u64);

/// How a delivery stands.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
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
#[non_exhaustive]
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
    pub calibration: Option<Calibration>,
    pub user_data: u64,
    pub baseline: Option<f64>,
    pub revision: u64,
    /// What edits have added that is not on the timer yet.
    pub owed: f64,
    pub is_any_angle: bool,
    pub route: Route,
}

impl Running {
    pub fn new(grid: &Grid, errand: &Errand, quote: &Quote, calibration: &Calibration) -> Self {
        Self {
            state: DeliveryState { time_left: quote.timer, leg: Leg::Fetch, is_overtime: false, is_possible: true },
            courier: errand.couriers[quote.courier],
            package: errand.package,
            destinations: errand.destinations.to_vec(),
            frame: *grid.frame(),
            difficulty: errand.difficulty.into(),
            calibration: errand.calibrated.then(|| calibration.clone()),
            user_data: errand.user_data,
            baseline: Some(quote.fetch.seconds().0 + quote.carry.seconds().0),
            revision: grid.revision(),
            owed: 0.0,
            is_any_angle: false,
            route: Route::default(),
        }
    }

    fn tell(&self, delivery: DeliveryId, kind: DeliveryEventKind, seconds: f64, context: &mut Context) {
        context.events.push(DeliveryEvent { delivery, user_data: self.user_data, kind, seconds });
    }

    /// The time for the rest of the delivery, from `position`.
    fn rest_from(&mut self, grid: &Grid, position: Vec3) -> Result<Option<f64>> {
        let planner = Planner { grid, calibration: self.calibration.as_ref(), is_any_angle: self.is_any_angle };
        let (fetch, from) = match self.state.leg {
            Leg::Fetch => (
                planner.plan(Leg::Fetch, Ends::Between(position, self.package), &self.courier.free, &mut self.route)?,
                self.package,
            ),
            Leg::Carry => (Some(0.0), position),
        };
        let carry = planner.plan(
            Leg::Carry,
            Ends::ToNearest(from, &self.destinations),
            &self.courier.carrying,
            &mut self.route,
        )?;
        Ok(fetch.zip(carry).map(|(fetch, carry)| fetch + carry))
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

    /// Carries its places along with a grid that has been moved.
    fn follow_grid(&mut self, grid: &Grid) {
        let (old, new) = (std::mem::replace(&mut self.frame, *grid.frame()), *grid.frame());
        if old.transform != new.transform {
            for place in self.destinations.iter_mut().chain([&mut self.package, &mut self.courier.position]) {
                *place = new.to_world(old.to_grid(*place));
            }
        }
    }

    /// While there is no route the baseline is kept, to be held against the route that opens next.
    pub fn follow_edits(&mut self, id: DeliveryId, context: &mut Context) -> Result<()> {
        self.follow_grid(context.grid);
        if self.revision == context.grid.revision() {
            return Ok(());
        }
        let rest = self.rest_from(context.grid, self.courier.position)?;
        self.revision = context.grid.revision();
        self.set_possible(id, rest.is_some(), context);
        self.owed += rest.zip(self.baseline).map_or(0.0, |(new, old)| (new - old) * self.difficulty);
        self.baseline = rest.or(self.baseline);
        if context.options.follows_edits {
            self.settle(id, context);
        }
        Ok(())
    }

    pub fn settle(&mut self, id: DeliveryId, context: &mut Context) {
        if self.owed > 1e-6 || self.owed < -1e-6 && context.options.may_shorten {
            let change = self.owed.max(-self.state.time_left.0);
            (self.state.time_left.0, self.owed) = (self.state.time_left.0 + change, 0.0);
            self.tell(id, DeliveryEventKind::Requoted, change, context);
        }
    }

    /// Moves the baseline to a new position, and perhaps a new leg. A courier in mid-air keeps the old one.
    pub fn report(&mut self, id: DeliveryId, position: Vec3, leg: Option<Leg>, context: &mut Context) -> Result<()> {
        let (grid, class) = (context.grid, context.grid.class_of(&self.courier.free)?);
        let locate = |position| grid.locate("position", position, class).map(|end| end.cell);
        let cell = if leg.is_some() {
            if_any(locate(position))?
        } else {
            grid.cell_under(grid.anchor("position", position, class)?)
        };
        self.follow_edits(id, context)?;
        if leg.is_none() && (cell.is_none() || cell == locate(self.courier.position).ok()) {
            return Ok(());
        }
        let position = if cell.is_some() { position } else { self.courier.position };
        if let Some(leg) = leg {
            (self.state.leg, self.package, self.baseline) = (leg, position, None);
        }
        let rest = self.rest_from(grid, position)?;
        self.set_possible(id, rest.is_some(), context);
        (self.courier.position, self.baseline) = (position, rest);
        Ok(())
    }

    /// Gives whether that delivered it.
    pub fn drop_package(&mut self, id: DeliveryId, position: Vec3, context: &mut Context) -> Result<bool> {
        ensure!(self.state.leg == Leg::Carry, "delivery {} has not been picked up", id.0);
        self.follow_grid(context.grid);
        let (ends, mover) = (Ends::ToNearest(position, &self.destinations), &self.courier.free);
        let steps = if_any(context.grid.with_route(ends, mover, Default::default(), |route| route.points().len() - 1))?;
        if steps.is_some_and(|steps| steps <= 1) {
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
                (left, self.state.is_overtime) = (left + overtime, true);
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
