//! Delivery timers: how long an errand should take, at best and in fairness.

mod calibration;
mod edits;
mod moving;
mod quote;
mod running;
mod save;
mod transit;
mod watch;

use glam::Vec3;

use self::calibration::Calibration;
use self::edits::Edits;
pub use self::quote::{Courier, Errand, Leg, Quote};
use self::running::Running;
pub use self::running::{DeliveryEvent, DeliveryEventKind, DeliveryId, DeliveryState};
use crate::arena::Arena;
use crate::checksum::Checksum;
use crate::error::ensure;
use crate::{Events, Grid, Result, RouteStyle, Seconds, check};

/// How deliveries are timed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DeliveryOptions {
    /// Whether a delivery gets overtime, and how much, follows from this and its id.
    pub seed: u64,
    /// Time on top of the two legs, before difficulty.
    pub buffer: Seconds,
    /// The chance that a timer which runs out goes into overtime.
    pub overtime_chance: f32,
    /// The least and the most overtime.
    pub overtime: [Seconds; 2],
    /// Whether timers follow edits to the grid by themselves, rather than on [request](Deliveries::requote).
    pub follows_edits: bool,
    /// Whether an edit may shorten a timer. If not, the time saved is set against later edits that would lengthen it.
    pub may_shorten: bool,
    /// The routes that new quotes and measured trips go by. They cannot be straightened.
    pub style: RouteStyle,
    /// How many deliveries one step may time again after edits. The others have their turn in the next steps, or when the
    /// game reports on them. None expires while it waits.
    pub requotes_per_step: u32,
}

impl Default for DeliveryOptions {
    fn default() -> Self {
        Self {
            seed: 0,
            buffer: Seconds(10.0),
            overtime_chance: 0.5,
            overtime: [Seconds(10.0), Seconds(20.0)],
            follows_edits: true,
            may_shorten: true,
            style: RouteStyle::Natural,
            requotes_per_step: 64,
        }
    }
}

/// Quotes deliveries, runs their timers, and learns how fast players really are. Pass the same grid to every call.
pub struct Deliveries {
    options: DeliveryOptions,
    running: Arena<Running>,
    calibration: Calibration,
    events: Events<DeliveryEvent>,
    edits: Edits,
}

impl Deliveries {
    /// Makes one with no deliveries.
    pub fn new(options: DeliveryOptions) -> Result<Self> {
        let mut deliveries = Self {
            options,
            running: Arena::new("delivery"),
            calibration: Calibration::default(),
            events: Events::default(),
            edits: Edits::default(),
        };
        deliveries.set_options(options).map(|()| deliveries)
    }

    /// Changes the options during play. A new buffer holds for new quotes only.
    pub fn set_options(&mut self, options: DeliveryOptions) -> Result<()> {
        check::within("overtime_chance", options.overtime_chance, 0.0..=1.0)?;
        let [least, most] = options.overtime.map(Seconds::get);
        ensure!(least <= most, "the least overtime, {least:?}, is above the most, {most:?}");
        ensure!(
            options.style != RouteStyle::Straightened,
            "a delivery goes by cells or at any angle, and cannot be straightened"
        );
        check::within("requotes_per_step", options.requotes_per_step, 1..=u32::MAX)?;
        self.options = options;
        Ok(())
    }

    /// Quotes an errand as [`quote`](Self::quote) does, and starts its timer.
    pub fn start(&mut self, grid: &Grid, errand: &Errand, quote: &mut Quote) -> Result<DeliveryId> {
        self.running.reserve(1)?;
        self.hear_of_edits(grid)?;
        let draft = self.draft(grid, errand, quote)?;
        let running = Running::new(
            self.planner(grid, errand.calibrated, &errand.couriers[draft.courier].free)?,
            errand,
            &draft,
            quote.draft_legs(),
        )?;
        quote.accept(draft);
        self.running.insert(running).map(DeliveryId)
    }

    /// Drops a delivery, with no event.
    pub fn cancel(&mut self, id: DeliveryId) -> Result<()> {
        self.running.remove(id.0).map(drop)
    }

    /// Runs every timer down by `time`. One that expires is removed.
    pub fn step(&mut self, grid: &Grid, time: Seconds) -> Result<()> {
        self.hear_of_edits(grid)?;
        self.time_those_due(grid, time)?;
        let Self { options, events, running, edits, .. } = self;
        let mut context = running::Context { grid, options, events, route: &mut edits.route };
        running.retain(|id, running| {
            if running.is_timed {
                running.take_in_edits(DeliveryId(id), &mut context);
            }
            running.tick(DeliveryId(id), time, &mut context)
        });
        Ok(())
    }

    /// Says where the courier is, on the ground or in the air. An edit is measured from the position last reported.
    pub fn report_position(&mut self, grid: &Grid, id: DeliveryId, position: Vec3) -> Result<()> {
        self.with(grid, id, |running, context| running.report(id, position, None, context))
    }

    /// Says that the courier has picked the package up here.
    pub fn report_pickup(&mut self, grid: &Grid, id: DeliveryId, position: Vec3) -> Result<()> {
        self.with(grid, id, |running, context| running.report(id, position, Some(Leg::Carry), context))
    }

    /// Says that the courier has let go of the package here. If it lands within a step or a body's width of a
    /// destination, that ends the delivery; anywhere else, the package has to be fetched again.
    pub fn report_drop(&mut self, grid: &Grid, id: DeliveryId, position: Vec3) -> Result<()> {
        if self.with(grid, id, |running, context| running.drop_package(id, position, context))? {
            self.running.remove(id.0)?;
        }
        Ok(())
    }

    /// Moves a timer by what edits have done to its route, for a game that has switched `follows_edits` off.
    pub fn requote(&mut self, grid: &Grid, id: DeliveryId) -> Result<()> {
        self.with(grid, id, |running, context| running.follow_edits(id, context).map(|()| running.settle(id, context)))
    }

    /// How a delivery stands.
    pub fn state(&self, id: DeliveryId) -> Result<DeliveryState> {
        self.running.get(id.0).map(|running| running.state)
    }

    #[cfg(feature = "ffi")]
    pub(crate) fn bytes(&self) -> usize {
        self.running.bytes()
    }

    /// What has happened since the game last asked.
    pub fn events(&mut self) -> &mut Events<DeliveryEvent> {
        &mut self.events
    }

    /// A hash of its timers and estimates. Two games that differ here have gone out of step.
    pub fn checksum(&self) -> u64 {
        let start = self.calibration.checksum().word(self.options.seed);
        let start = match self.options.style {
            RouteStyle::AnyAngle => start.word(1_u32),
            RouteStyle::Cells => start.word(2_u32),
            RouteStyle::Natural | RouteStyle::Straightened => start,
        };
        self.running.iter().fold(start, |sum: Checksum, (id, running)| running.add_to(sum.word(id))).finish()
    }
}
