//! The delivery timers node.

use super::*;

/// Quotes how long an errand should take, and runs the timers: (fetch time + carry time + buffer) × difficulty.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwayDeliveriesND)]
pub struct DeliveriesClass {
    /// The grid. With none it takes the one above it, or else the nearest in the scene.
    #[export]
    grid_path: NodePath,
    /// A courier's speed with empty hands, in world units a second.
    #[export]
    #[init(val = 5.0 * UNIT)]
    free_speed: f32,
    /// And with the package.
    #[export]
    #[init(val = 3.0 * UNIT)]
    carrying_speed: f32,
    /// A courier's size and tags with empty hands.
    #[export]
    free_mover: Option<Gd<WendwayMover>>,
    /// And with the package, if those differ.
    #[export]
    carrying_mover: Option<Gd<WendwayMover>>,
    /// Seconds on top of the two legs.
    #[export]
    #[init(val = ww::DeliveryOptions::default().buffer.get())]
    buffer: f64,
    /// What a delivery pays at difficulty 1.
    #[export]
    #[init(val = ww::Errand::new(&[], Vec3::ZERO, &[]).base_reward)]
    base_reward: f32,
    /// The chance that a timer which runs out goes into overtime.
    #[export(range = (0.0, 1.0))]
    #[init(val = ww::DeliveryOptions::default().overtime_chance)]
    overtime_chance: f32,
    /// The least and the most overtime.
    #[export]
    #[init(val = Vector2::from_array(ww::DeliveryOptions::default().overtime.map(|time| time.get() as f32)))]
    overtime_range: Vector2,
    /// Whether timers follow edits to the grid by themselves, rather than on `requote`.
    #[export]
    #[init(val = ww::DeliveryOptions::default().follows_edits)]
    follows_edits: bool,
    /// Whether an edit may shorten a timer.
    #[export]
    #[init(val = ww::DeliveryOptions::default().may_shorten)]
    may_shorten: bool,
    /// How many deliveries one step may time again after edits. The others have their turn in the next steps.
    #[export]
    #[init(val = ww::DeliveryOptions::default().requotes_per_step)]
    requotes_per_step: u32,
    /// Whether new quotes go by routes at any angle even for a square of cells.
    #[export]
    any_angle: bool,
    /// Whether a courier with a body is timed from cell to cell, and not along its straight line.
    #[export]
    by_cells: bool,
    /// Whether quotes use the speeds and times that have been reported.
    #[export]
    calibrated: bool,
    /// Overtime follows from this.
    #[export]
    seed: i64,
    /// Whether the timers run by themselves. Signals that wait are emitted in every physics frame either way.
    #[export]
    #[init(val = true)]
    auto_step: bool,
    deliveries: Option<Bound<ww::Deliveries>>,
    tenancy: Tenancy,
    base: Base<Spatial>,
}

#[dimensional]
#[godot_api]
impl INodeND for DeliveriesClass {
    fn physics_process(&mut self, delta: f64) {
        let moved = self.follow_the_grid();
        if self.or_report(moved).is_none() || !self.deliveries.as_ref().is_some_and(Bound::has_owner) || is_editor() {
            return;
        }
        if self.auto_step { self.step(delta) } else { self.emit_events() }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(grid_for(&self.base(), &self.grid_path).err())
    }
}

impl DeliveriesClass {
    fn follow_the_grid(&mut self) -> ww::Result<()> {
        self.deliveries.as_mut().map_or(Ok(()), |bound| self.tenancy.follow(bound, ww::Deliveries::move_to))
    }

    fn emit_events(&mut self) {
        let events: Vec<_> = self.deliveries.iter_mut().flat_map(|bound| bound.object.events().drain()).collect();
        for (signal, arguments) in events.iter().filter_map(crate::signals::of_delivery) {
            self.base_mut().emit_signal(signal, &arguments);
        }
    }

    fn options(&self) -> ww::Result<ww::DeliveryOptions> {
        Ok(ww::DeliveryOptions {
            seed: self.seed as u64,
            buffer: Seconds::new(self.buffer)?,
            overtime_chance: self.overtime_chance,
            overtime: [Seconds::new(self.overtime_range.x.into())?, Seconds::new(self.overtime_range.y.into())?],
            follows_edits: self.follows_edits,
            may_shorten: self.may_shorten,
            style: ww::RouteStyle::from_flags(self.by_cells, false, self.any_angle)?,
            requotes_per_step: self.requotes_per_step,
        })
    }

    fn with<T>(&mut self, call: impl FnOnce(&mut ww::Deliveries, &ww::Grid) -> ww::Result<T>) -> Option<T> {
        let answer = (|| {
            let options = self.options()?;
            self.follow_the_grid()?;
            let bound = match self.deliveries.take().filter(Bound::has_owner) {
                Some(bound) => bound,
                None => {
                    self.tenancy = tenancy_of(&self.base(), &self.grid_path)?;
                    Bound::new(ww::Deliveries::new(options)?, &grid_of(&self.base(), &self.grid_path)?)
                }
            };
            self.deliveries
                .insert(bound)
                .with_owner(|deliveries, grid| deliveries.set_options(options).and_then(|()| call(deliveries, grid)))
        })();
        self.or_report(answer)
    }

    fn movers(&self) -> ww::Result<[ww::Mover; 2]> {
        let carrying = self.carrying_mover.clone().or(self.free_mover.clone());
        grid_of(&self.base(), &self.grid_path)?.read(|grid| {
            Ok([mover_at(grid, &self.free_mover, self.free_speed)?, mover_at(grid, &carrying, self.carrying_speed)?])
        })
    }

    fn ask(
        &mut self,
        couriers: &Points,
        package: Point,
        destinations: &Points,
        difficulty: f32,
        starts: bool,
    ) -> VarDictionary {
        let movers = self.movers();
        let base_reward = self.base_reward;
        let calibrated = self.calibrated;
        let mut quote = ww::Quote::default();
        let id = self.with(|deliveries, grid| {
            let [free, carrying] = movers?;
            let couriers: Vec<_> =
                all_inward(couriers).into_iter().map(|position| ww::Courier { position, free, carrying }).collect();
            let destinations = all_inward(destinations);
            let errand = ww::Errand {
                difficulty,
                base_reward,
                calibrated,
                ..ww::Errand::new(&couriers, inward(package), &destinations)
            };
            if starts {
                deliveries.start(grid, &errand, &mut quote).map(|id| id.0)
            } else {
                deliveries.quote(grid, &errand, &mut quote).map(|()| 0)
            }
        });
        let points = |route: &ww::Route| {
            route.points().iter().map(|point| outward(point.position)).collect::<Points>().to_variant()
        };
        id.map_or(record([]), |id| {
            record([
                ("id", (id as i64).to_variant()),
                ("timer", quote.timer.get().to_variant()),
                ("reward", quote.reward.to_variant()),
                ("courier", (quote.courier as i64).to_variant()),
                ("destination", (quote.carry.chosen() as i64).to_variant()),
                ("fetch_seconds", quote.fetch.seconds().get().to_variant()),
                ("carry_seconds", quote.carry.seconds().get().to_variant()),
                ("fetch_route", points(&quote.fetch)),
                ("carry_route", points(&quote.carry)),
                (
                    "passed_over",
                    quote.passed_over.iter().map(|&at| at as i32).collect::<PackedInt32Array>().to_variant(),
                ),
            ])
        })
    }
}

#[godot_api]
impl DeliveriesClass {
    /// It arrived with `seconds` to spare, and is over.
    #[signal]
    fn delivered(delivery: i64, seconds: f64);
    /// Its time ran out, and it is over.
    #[signal]
    fn expired(delivery: i64);
    /// Its time ran out, and it got `seconds` more.
    #[signal]
    fn overtime(delivery: i64, seconds: f64);
    /// An edit moved its timer by `seconds`.
    #[signal]
    fn requoted(delivery: i64, seconds: f64);
    /// The rest of it has no route any more.
    #[signal]
    fn impossible(delivery: i64);
    /// The rest of it has a route again.
    #[signal]
    fn possible(delivery: i64);

    /// A quote for whoever gets to the package soonest: `timer`, `reward`, `courier`, `destination`,
    /// `fetch_seconds`, `carry_seconds`, `fetch_route`, `carry_route`, and as `passed_over` the couriers with no floor
    /// beneath them. It is empty if a leg has no route.
    #[func]
    fn quote(
        &mut self,
        couriers: Points,
        package: Point,
        destinations: Points,
        #[opt(default = 1.0)] difficulty: f32,
    ) -> VarDictionary {
        self.ask(&couriers, package, &destinations, difficulty, false)
    }

    /// As `quote`, and starts the timer. The quote's `id` names the delivery.
    #[func]
    fn start(
        &mut self,
        couriers: Points,
        package: Point,
        destinations: Points,
        #[opt(default = 1.0)] difficulty: f32,
    ) -> VarDictionary {
        self.ask(&couriers, package, &destinations, difficulty, true)
    }

    /// Runs the timers down, and emits the signals.
    #[func]
    fn step(&mut self, seconds: f64) {
        self.with(|deliveries, grid| deliveries.step(grid, Seconds::new(seconds)?));
        self.emit_events();
    }

    /// The seconds on a delivery's timer.
    #[func]
    fn get_time_left(&mut self, delivery: i64) -> f64 {
        self.with(|deliveries, _| deliveries.state(ww::DeliveryId(delivery as u64)))
            .map_or(NO_TIME, |state| state.time_left.get())
    }

    /// Whether its package has been picked up.
    #[func]
    fn is_carried(&mut self, delivery: i64) -> bool {
        self.with(|deliveries, _| deliveries.state(ww::DeliveryId(delivery as u64)))
            .is_some_and(|state| state.leg == ww::Leg::Carry)
    }

    /// Drops a delivery, with no signal.
    #[func]
    fn cancel(&mut self, delivery: i64) -> bool {
        self.with(|deliveries, _| deliveries.cancel(ww::DeliveryId(delivery as u64))).is_some()
    }

    /// Says where the courier is, or is above. An edit is measured from the position last reported.
    #[func]
    fn report_position(&mut self, delivery: i64, position: Point) -> bool {
        self.with(|deliveries, grid| {
            deliveries.report_position(grid, ww::DeliveryId(delivery as u64), inward(position))
        })
        .is_some()
    }

    /// Says that the courier has picked the package up here.
    #[func]
    fn report_pickup(&mut self, delivery: i64, position: Point) -> bool {
        self.with(|deliveries, grid| deliveries.report_pickup(grid, ww::DeliveryId(delivery as u64), inward(position)))
            .is_some()
    }

    /// Says that the courier has let go of it here. If it lands at a destination, that ends the delivery.
    #[func]
    fn report_drop(&mut self, delivery: i64, position: Point) -> bool {
        self.with(|deliveries, grid| deliveries.report_drop(grid, ww::DeliveryId(delivery as u64), inward(position)))
            .is_some()
    }

    /// Moves a timer by what edits have done to its route.
    #[func]
    fn requote(&mut self, delivery: i64) -> bool {
        self.with(|deliveries, grid| deliveries.requote(grid, ww::DeliveryId(delivery as u64))).is_some()
    }

    /// Says how long a real trip took, for calibration.
    #[func]
    fn report_trip(&mut self, is_carrying: bool, from: Point, to: Point, seconds: f64) -> bool {
        let (movers, leg) = (self.movers(), if is_carrying { ww::Leg::Carry } else { ww::Leg::Fetch });
        self.with(|deliveries, grid| {
            deliveries.report_trip(grid, leg, [from, to].map(inward), &movers?[leg as usize], Seconds::new(seconds)?)
        })
        .is_some()
    }

    /// Says how long one real use of a helper edge took.
    #[func]
    fn report_helper_edge(&mut self, helper_edge: i64, seconds: f64) -> bool {
        self.with(|deliveries, grid| {
            deliveries.report_helper_edge(grid, ww::FeatureId(helper_edge as u64), Seconds::new(seconds)?)
        })
        .is_some()
    }

    /// The speed that has been measured, or -1.
    #[func]
    fn measured_speed(&mut self, is_carrying: bool) -> f32 {
        let leg = if is_carrying { ww::Leg::Carry } else { ww::Leg::Fetch };
        self.with(|deliveries, _| Ok(deliveries.measured_speed(leg))).flatten().map_or(-1.0, ww::Speed::get)
    }

    /// The time that has been measured for a helper edge, or -1.
    #[func]
    fn measured_time(&mut self, helper_edge: i64) -> f64 {
        self.with(|deliveries, _| Ok(deliveries.measured_time(ww::FeatureId(helper_edge as u64))))
            .flatten()
            .map_or(NO_TIME, Seconds::get)
    }

    /// The timers and calibration as bytes.
    #[func]
    fn save(&mut self) -> PackedByteArray {
        self.with(|deliveries, grid| deliveries.save(grid)).unwrap_or_default().into()
    }

    /// Puts them back as they were saved. The grid must be as it was then.
    #[func]
    fn restore(&mut self, bytes: PackedByteArray) -> bool {
        self.with(|deliveries, grid| ww::Deliveries::load(grid, bytes.as_slice()).map(|loaded| *deliveries = loaded))
            .is_some()
    }

    /// Notes how they are now.
    #[func]
    fn take_snapshot(&mut self, snapshot: SnapshotRef) -> bool {
        self.with(|deliveries, grid| with_snapshot(snapshot, |snapshot| deliveries.take_snapshot(grid, snapshot)))
            .is_some()
    }

    /// Puts them back as they were in a snapshot. Roll the grid back first, if it has been edited.
    #[func]
    fn roll_back(&mut self, snapshot: SnapshotRef) -> bool {
        self.with(|deliveries, grid| with_snapshot(snapshot, |snapshot| deliveries.roll_back(grid, snapshot))).is_some()
    }

    /// A hash of its state. Two games that differ here have gone out of step.
    #[func]
    fn checksum(&mut self) -> i64 {
        self.with(|deliveries, _| Ok(deliveries.checksum() as i64)).unwrap_or(0)
    }
}
