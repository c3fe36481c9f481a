//! Delivery timers.

use super::grid::WwGrid;
use super::handles::{Handle, with};
use super::pointers::{self, Plain, choice, flag};
use super::route::WwRoutePoint;
use super::status::{Outcome, WwStatus, guard};
use super::values::{WwId, WwMover, WwVec3, read_mover};
use crate::sync::Bound;
use crate::{
    Courier, Deliveries, DeliveryEvent, DeliveryId, DeliveryOptions, Errand, Error, FeatureId, Leg, Quote, RouteStyle,
    Seconds,
};

/// Quotes deliveries, runs their timers, and learns how fast players really are.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwDeliveries {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwDeliveries {
    type Object = Bound<Deliveries>;
    const NAME: &'static str = "deliveries";

    fn id(self) -> u64 {
        self.id
    }
}

/// Holds what an errand should take and pay.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwQuote {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwQuote {
    type Object = Quote;
    const NAME: &'static str = "quote";

    fn id(self) -> u64 {
        self.id
    }
}

/// From the courier to the package, at free speed.
pub const WW_LEG_FETCH: u32 = 0;
/// From the package to a destination, at carrying speed.
pub const WW_LEG_CARRY: u32 = 1;

fn read_leg(leg: u32) -> Outcome<Leg> {
    choice(leg, "leg", &[Leg::Fetch, Leg::Carry])
}

/// How deliveries are timed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwDeliveryOptions {
    /// Set by `ww_delivery_options_init`.
    pub size: u32,
    /// The chance that a timer which runs out goes into overtime. Default 0.5.
    pub overtime_chance: f32,
    /// Whether a delivery gets overtime, and how much, follows from this and its id.
    pub seed: u64,
    /// Seconds on top of the two legs, before difficulty. Default 10.
    pub buffer: f64,
    /// Default 10 seconds.
    pub least_overtime: f64,
    /// Default 20 seconds.
    pub most_overtime: f64,
    /// 1 (the default) if timers follow edits by themselves, 0 if only on `ww_deliveries_requote`.
    pub follows_edits: u32,
    /// 1 (the default) if an edit may shorten a timer.
    pub may_shorten: u32,
    /// 1 to time a courier with a body from cell to cell, as a square of cells is, and not along its straight line.
    pub by_cells: u32,
    /// 1 to time a square of cells along its straight line, as a body is.
    pub any_angle: u32,
    /// How many deliveries one step may time again after edits. Default 64. The others have their turn in the next steps,
    /// or when the game reports on them. None expires while it waits.
    pub requotes_per_step: u32,
    /// Leave it 0.
    pub reserved: u32,
}

unsafe impl Plain for WwDeliveryOptions {}

/// Fills a `WwDeliveryOptions` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_delivery_options_init(options: *mut WwDeliveryOptions, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(options, size) })
}

impl Default for WwDeliveryOptions {
    fn default() -> Self {
        let DeliveryOptions {
            seed,
            buffer,
            overtime_chance,
            overtime: [least, most],
            follows_edits,
            may_shorten,
            requotes_per_step,
            ..
        } = DeliveryOptions::default();
        Self {
            size: 0,
            overtime_chance,
            seed,
            buffer: buffer.get(),
            least_overtime: least.get(),
            most_overtime: most.get(),
            follows_edits: follows_edits.into(),
            may_shorten: may_shorten.into(),
            by_cells: 0,
            any_angle: 0,
            requotes_per_step,
            reserved: 0,
        }
    }
}

unsafe fn read_options(options: *const WwDeliveryOptions) -> Outcome<DeliveryOptions> {
    let options = unsafe { pointers::options_or_default(options, "options") }?;
    Ok(DeliveryOptions {
        seed: options.seed,
        buffer: Seconds::named("buffer", options.buffer)?,
        overtime_chance: options.overtime_chance,
        overtime: [
            Seconds::named("least_overtime", options.least_overtime)?,
            Seconds::named("most_overtime", options.most_overtime)?,
        ],
        follows_edits: flag(options.follows_edits, "follows_edits")?,
        may_shorten: flag(options.may_shorten, "may_shorten")?,
        style: RouteStyle::from_flags(
            pointers::flag(options.by_cells, "by_cells")?,
            false,
            pointers::flag(options.any_angle, "any_angle")?,
        )?,
        requotes_per_step: options.requotes_per_step,
    })
}

/// Makes the delivery system of a grid. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_deliveries_create(
    grid: WwGrid,
    options: *const WwDeliveryOptions,
    out_deliveries: *mut WwDeliveries,
) -> WwStatus {
    guard(|| {
        let deliveries = Deliveries::new(unsafe { read_options(options) }?)?;
        let out_deliveries = unsafe { pointers::out(out_deliveries, "out_deliveries") }?;
        out_deliveries.write(WwDeliveries { id: WwDeliveries::register(Bound::new(deliveries, &grid.get()?))? });
        Ok(())
    })
}

/// Frees it, with its running deliveries.
#[unsafe(no_mangle)]
pub extern "C" fn ww_deliveries_destroy(deliveries: WwDeliveries) -> WwStatus {
    guard(|| deliveries.destroy())
}

/// Changes the options during play. A new buffer holds for new quotes only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_deliveries_set_options(
    deliveries: WwDeliveries,
    options: *const WwDeliveryOptions,
) -> WwStatus {
    guard(|| {
        let options = unsafe { read_options(options) }?;
        deliveries.write(|deliveries| Ok(deliveries.object.set_options(options)?))
    })
}

/// Somebody who could run an errand.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwCourier {
    /// Where they are.
    pub position: WwVec3,
    /// Leave it 0.
    pub reserved: u32,
    /// How they move with empty hands.
    pub free: *const WwMover,
    /// How they move with the package. Null for the same.
    pub carrying: *const WwMover,
}

unsafe impl Plain for WwCourier {}

/// A package to deliver.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwErrand {
    /// Set by `ww_errand_init`.
    pub size: u32,
    /// Where it lies.
    pub package: WwVec3,
    /// The timer and the reward are both multiplied by this. Default 1.
    pub difficulty: f32,
    /// What it pays at difficulty 1. Default 1.
    pub base_reward: f32,
    /// 1 to use the speeds and helper edge times that have been measured.
    pub calibrated: u32,
    /// sizeof(WwCourier).
    pub courier_stride: u32,
    /// How many `couriers` there are.
    pub courier_count: u32,
    /// How many `destinations` there are.
    pub destination_count: u32,
    /// The game's own value, which comes back in events.
    pub user_data: u64,
    /// Whoever gets to the package soonest goes.
    pub couriers: *const WwCourier,
    /// Where it may be taken. The quickest counts.
    pub destinations: *const WwVec3,
}

unsafe impl Plain for WwErrand {}

/// Fills a `WwErrand` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_errand_init(errand: *mut WwErrand, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(errand, size) })
}

impl Default for WwErrand {
    fn default() -> Self {
        let Errand { package, difficulty, base_reward, calibrated, user_data, .. } =
            Errand::new(&[], crate::Vec3::ZERO, &[]);
        Self {
            size: 0,
            package: package.into(),
            difficulty,
            base_reward,
            calibrated: calibrated.into(),
            courier_stride: 0,
            courier_count: 0,
            destination_count: 0,
            user_data,
            couriers: std::ptr::null(),
            destinations: std::ptr::null(),
        }
    }
}

unsafe fn with_errand<R>(errand: *const WwErrand, call: impl FnOnce(&Errand) -> Outcome<R>) -> Outcome<R> {
    let errand = unsafe { pointers::options(errand, "errand") }?;
    let courier = |WwCourier { position, free, carrying, .. }| {
        let carrying = unsafe { read_mover(if carrying.is_null() { free } else { carrying }) }?;
        Ok(Courier { position: position.into(), free: unsafe { read_mover(free) }?, carrying })
    };
    let couriers = unsafe {
        pointers::records(errand.couriers, errand.courier_stride, errand.courier_count, "couriers", courier)
    }?;
    let destinations = unsafe { pointers::positions(errand.destinations, errand.destination_count, "destinations") }?;
    let WwErrand { package, difficulty, base_reward, calibrated, user_data, .. } = errand;
    call(&Errand {
        couriers: &couriers,
        package: package.into(),
        destinations,
        difficulty,
        base_reward,
        calibrated: flag(calibrated, "calibrated")?,
        user_data,
    })
}

/// Fills a quote. If a leg has no route, gives `WW_NO_ROUTE` and a message that says which.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_deliveries_quote(
    deliveries: WwDeliveries,
    errand: *const WwErrand,
    quote: WwQuote,
) -> WwStatus {
    guard(|| {
        let fill = |errand: &Errand| {
            quote.write(|quote| with(deliveries, |deliveries, grid| deliveries.quote(grid, errand, quote)))
        };
        unsafe { with_errand(errand, fill) }
    })
}

/// Fills a quote, and starts its timer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_deliveries_start(
    deliveries: WwDeliveries,
    errand: *const WwErrand,
    quote: WwQuote,
    out_id: *mut WwId,
) -> WwStatus {
    guard(|| {
        let out_id = unsafe { pointers::out(out_id, "out_id") }?;
        let start = |errand: &Errand| {
            quote.write(|quote| with(deliveries, |deliveries, grid| deliveries.start(grid, errand, quote)))
        };
        out_id.write(unsafe { with_errand(errand, start) }?.0);
        Ok(())
    })
}

/// Drops a delivery, with no event.
#[unsafe(no_mangle)]
pub extern "C" fn ww_deliveries_cancel(deliveries: WwDeliveries, id: WwId) -> WwStatus {
    guard(|| deliveries.write(|deliveries| Ok(deliveries.object.cancel(DeliveryId(id))?)))
}

/// Runs every timer down. One that expires is removed.
#[unsafe(no_mangle)]
pub extern "C" fn ww_deliveries_step(deliveries: WwDeliveries, seconds: f64) -> WwStatus {
    guard(|| with(deliveries, |deliveries, grid| deliveries.step(grid, Seconds::new(seconds)?)))
}

/// Says where the courier is, or is above. An edit is measured from the position last reported.
#[unsafe(no_mangle)]
pub extern "C" fn ww_deliveries_report_position(deliveries: WwDeliveries, id: WwId, position: WwVec3) -> WwStatus {
    guard(|| with(deliveries, |deliveries, grid| deliveries.report_position(grid, DeliveryId(id), position.into())))
}

/// Says that the courier has picked the package up here.
#[unsafe(no_mangle)]
pub extern "C" fn ww_deliveries_report_pickup(deliveries: WwDeliveries, id: WwId, position: WwVec3) -> WwStatus {
    guard(|| with(deliveries, |deliveries, grid| deliveries.report_pickup(grid, DeliveryId(id), position.into())))
}

/// Says that the courier has let go of the package here. If it lands within a step or a body's width of a
/// destination, that ends the delivery.
#[unsafe(no_mangle)]
pub extern "C" fn ww_deliveries_report_drop(deliveries: WwDeliveries, id: WwId, position: WwVec3) -> WwStatus {
    guard(|| with(deliveries, |deliveries, grid| deliveries.report_drop(grid, DeliveryId(id), position.into())))
}

/// Moves a timer by what edits have done to its route, when `follows_edits` is 0.
#[unsafe(no_mangle)]
pub extern "C" fn ww_deliveries_requote(deliveries: WwDeliveries, id: WwId) -> WwStatus {
    guard(|| with(deliveries, |deliveries, grid| deliveries.requote(grid, DeliveryId(id))))
}

/// How a delivery stands.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwDeliveryState {
    /// Set this to sizeof the struct before the call.
    pub size: u32,
    /// A `WW_LEG_` value.
    pub leg: u32,
    /// What is on the timer.
    pub seconds_left: f64,
    /// 1 if that is overtime.
    pub is_overtime: u32,
    /// 1 if the rest of it has a route. The timer runs on either way.
    pub is_possible: u32,
}

unsafe impl Plain for WwDeliveryState {}

/// Describes a running delivery.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_deliveries_get_state(
    deliveries: WwDeliveries,
    id: WwId,
    out_state: *mut WwDeliveryState,
) -> WwStatus {
    guard(|| {
        let out_state = unsafe { pointers::sized_out(out_state, "out_state") }?;
        let state = deliveries.read(|deliveries| Ok(deliveries.object.state(DeliveryId(id))?))?;
        out_state.write(WwDeliveryState {
            size: 0,
            leg: state.leg as u32,
            seconds_left: state.time_left.get(),
            is_overtime: state.is_overtime.into(),
            is_possible: state.is_possible.into(),
        });
        Ok(())
    })
}

/// It arrived with `seconds` to spare, and is over.
pub const WW_DELIVERY_DELIVERED: u32 = 0;
/// Its time ran out, and it is over.
pub const WW_DELIVERY_EXPIRED: u32 = 1;
/// Its time ran out, and it got `seconds` more.
pub const WW_DELIVERY_OVERTIME: u32 = 2;
/// An edit moved its timer by `seconds`.
pub const WW_DELIVERY_REQUOTED: u32 = 3;
/// The rest of it has no route any more.
pub const WW_DELIVERY_IMPOSSIBLE: u32 = 4;
/// The rest of it has a route again.
pub const WW_DELIVERY_POSSIBLE: u32 = 5;

/// Something that happened to a delivery.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwDeliveryEvent {
    /// Which delivery.
    pub delivery: WwId,
    /// The errand's own value.
    pub user_data: u64,
    /// As the kind says; otherwise 0.
    pub seconds: f64,
    /// A `WW_DELIVERY_` value.
    pub kind: u32,
    /// Always 0.
    pub reserved: u32,
}

unsafe impl Plain for WwDeliveryEvent {}

impl From<DeliveryEvent> for WwDeliveryEvent {
    fn from(DeliveryEvent { delivery, user_data, kind, seconds }: DeliveryEvent) -> Self {
        Self { delivery: delivery.0, user_data, seconds, kind: kind as u32, reserved: 0 }
    }
}

/// Takes the oldest events, as many as fit. `out_dropped`, which may be null, gets how many a full queue has ever lost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_deliveries_poll_events(
    deliveries: WwDeliveries,
    out_events: *mut WwDeliveryEvent,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
    out_dropped: *mut u64,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_events, stride, capacity, out_count, "out_events") }?;
        let out_dropped = unsafe { pointers::maybe_out(out_dropped, "out_dropped") }?;
        deliveries.write(|deliveries| list.poll(deliveries.object.events(), out_dropped))
    })
}

/// Says how long a real trip took on a `WW_LEG_`. The time on lifts is taken out, and the rest gives a speed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_deliveries_report_trip(
    deliveries: WwDeliveries,
    leg: u32,
    from: WwVec3,
    to: WwVec3,
    mover: *const WwMover,
    seconds: f64,
) -> WwStatus {
    guard(|| {
        let (leg, mover) = (read_leg(leg)?, unsafe { read_mover(mover) }?);
        with(deliveries, |deliveries, grid| {
            deliveries.report_trip(grid, leg, [from.into(), to.into()], &mover, Seconds::new(seconds)?)
        })
    })
}

/// Says how long one real use of a helper edge took.
#[unsafe(no_mangle)]
pub extern "C" fn ww_deliveries_report_helper_edge(deliveries: WwDeliveries, edge: WwId, seconds: f64) -> WwStatus {
    guard(|| {
        with(deliveries, |deliveries, grid| {
            deliveries.report_helper_edge(grid, FeatureId(edge), Seconds::new(seconds)?)
        })
    })
}

/// The speed that has been measured for a `WW_LEG_`, or `WW_NOT_READY`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_deliveries_measured_speed(
    deliveries: WwDeliveries,
    leg: u32,
    out_speed: *mut f32,
) -> WwStatus {
    guard(|| {
        let out_speed = unsafe { pointers::out(out_speed, "out_speed") }?;
        let speed = deliveries.read(|deliveries| Ok(deliveries.object.measured_speed(read_leg(leg)?)))?;
        out_speed.write(speed.ok_or(Error::NotReady("no trip has been reported for that leg"))?.get());
        Ok(())
    })
}

/// The time that has been measured for a helper edge, or `WW_NOT_READY`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_deliveries_measured_time(
    deliveries: WwDeliveries,
    edge: WwId,
    out_seconds: *mut f64,
) -> WwStatus {
    guard(|| {
        let out_seconds = unsafe { pointers::out(out_seconds, "out_seconds") }?;
        let time = deliveries.read(|deliveries| Ok(deliveries.object.measured_time(FeatureId(edge))))?;
        out_seconds.write(time.ok_or(Error::NotReady("no use of that helper edge has been reported"))?.get());
        Ok(())
    })
}

/// A hash of the timers and estimates. Two games that differ here have gone out of step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_deliveries_checksum(deliveries: WwDeliveries, out_checksum: *mut u64) -> WwStatus {
    guard(|| {
        let out_checksum = unsafe { pointers::out(out_checksum, "out_checksum") }?;
        out_checksum.write(deliveries.read(|deliveries| Ok(deliveries.object.checksum()))?);
        Ok(())
    })
}

/// Makes an empty quote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_quote_create(out_quote: *mut WwQuote) -> WwStatus {
    guard(|| {
        let out_quote = unsafe { pointers::out(out_quote, "out_quote") }?;
        out_quote.write(WwQuote { id: WwQuote::register(Quote::default())? });
        Ok(())
    })
}

/// Frees a quote.
#[unsafe(no_mangle)]
pub extern "C" fn ww_quote_destroy(quote: WwQuote) -> WwStatus {
    guard(|| quote.destroy())
}

/// What an errand should take and pay.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwQuoteInfo {
    /// Set this to sizeof the struct before the call.
    pub size: u32,
    /// base reward × difficulty.
    pub reward: f32,
    /// (fetch time + carry time + buffer) × difficulty, in seconds.
    pub timer: f64,
    /// The time from the courier to the package.
    pub fetch_seconds: f64,
    /// The time from there to the destination.
    pub carry_seconds: f64,
    /// Which courier goes.
    pub courier: u32,
    /// Which destination is the quickest.
    pub destination: u32,
}

unsafe impl Plain for WwQuoteInfo {}

/// Describes a quote, or gives `WW_NOT_READY` if it has never been filled.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_quote_get_info(quote: WwQuote, out_info: *mut WwQuoteInfo) -> WwStatus {
    guard(|| {
        let out_info = unsafe { pointers::sized_out(out_info, "out_info") }?;
        quote.read(|quote| {
            quote.fetch.points().first().ok_or(Error::NotReady("the quote has not been filled"))?;
            out_info.write(WwQuoteInfo {
                size: 0,
                reward: quote.reward,
                timer: quote.timer.get(),
                fetch_seconds: quote.fetch.seconds().get(),
                carry_seconds: quote.carry.seconds().get(),
                courier: quote.courier as u32,
                destination: quote.carry.chosen() as u32,
            });
            Ok(())
        })
    })
}

/// Lists the points of the route of one `WW_LEG_`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_quote_list_points(
    quote: WwQuote,
    leg: u32,
    out_points: *mut WwRoutePoint,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let leg = read_leg(leg)?;
        let list = unsafe { pointers::list_out(out_points, stride, capacity, out_count, "out_points") }?;
        quote
            .read(|quote| list.fill([&quote.fetch, &quote.carry][leg as usize].points().iter().map(WwRoutePoint::from)))
    })
}

/// Lists the couriers that were passed over for having no floor beneath them, by their places in the errand's list.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_quote_list_passed_over(
    quote: WwQuote,
    out_couriers: *mut u32,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_couriers, stride, capacity, out_count, "out_couriers") }?;
        quote.read(|quote| list.fill(quote.passed_over.iter().map(|&courier| courier as u32)))
    })
}
