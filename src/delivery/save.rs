//! Saving and loading running timers and calibration.

use serde::{Deserialize, Serialize};

use super::calibration::{Calibration, Estimate, Measures, REPORTS_KEPT};
use super::running::Running;
use super::watch::{Doubt, Watch};
use super::{Courier, Deliveries, DeliveryEvent, DeliveryEventKind, DeliveryId, DeliveryOptions, DeliveryState, Leg};
use crate::arena::Arena;
use crate::grid::{Listener, RectRecord, load_rect, save_rect};
use crate::level::{
    CellRecord, MoverRecord, TransformRecord, load_amount, load_cell, load_transform, load_vector, save_cell,
    save_transform,
};
use crate::memory::TryGrow;
use crate::save::{self, *};
use crate::{CostFactor, Events, FeatureId, Grid, Result, RouteStyle, Seconds, Snapshot, Speed, check};

#[derive(Serialize, Deserialize)]
struct OptionsRecord {
    seed: u64,
    buffer: f64,
    overtime_chance: f32,
    overtime: [f64; 2],
    follows_edits: bool,
    may_shorten: bool,
}

/// The latest reports of each estimate, oldest first. A timer needs only their medians.
#[derive(Serialize, Deserialize)]
struct CalibrationRecord {
    speeds: [Many<f64>; 2],
    edges: Many<(u64, Many<f64>)>,
}

#[derive(Serialize, Deserialize)]
struct TimerRecord {
    time_left: f64,
    leg: u8,
    is_overtime: bool,
    is_possible: bool,
    position: [f32; 3],
    movers: [MoverRecord; 2],
    package: [f32; 3],
    destinations: Many<[f32; 3]>,
    transform: TransformRecord,
    difficulty: f64,
    calibration: Option<CalibrationRecord>,
    user_data: u64,
    baseline: Option<f64>,
    has_seen_grid: bool,
    owed: f64,
}

/// The delivery, its own value, the kind and the seconds.
type EventRecord = (u64, u64, u8, f64);

/// A timer's doubt, the times of its legs, and the boxes that hold its routes.
type WatchRecord = (u8, [Option<f64>; 2], Many<RectRecord>);

const NAME: &str = "deliveries";

impl Deliveries {
    /// Notes how they are now, at a cost that follows the count of deliveries.
    pub fn take_snapshot(&self, grid: &Grid, snapshot: &mut Snapshot) -> Result<()> {
        self.write(grid, None).map(|save| snapshot.put_save(NAME, grid.stamp(), save))
    }

    /// Puts them back as they were in a snapshot. The grid must have been rolled back first, unless it has not been edited.
    pub fn roll_back(&mut self, grid: &Grid, snapshot: &Snapshot) -> Result<()> {
        Self::read(grid, None, snapshot.save_of(NAME, "grid", grid.stamp())?).map(|old| *self = old)
    }

    /// Its timers, calibration and waiting events, as bytes that are the same on every platform.
    pub fn save(&self, grid: &Grid) -> Result<Vec<u8>> {
        self.write(grid, Some(grid.checksum_of_cells()))
    }

    fn write(&self, grid: &Grid, owner: Owner) -> Result<Vec<u8>> {
        let mut writer = Writer::owned(Kind::DELIVERIES, owner);
        let DeliveryOptions {
            seed,
            buffer,
            overtime_chance,
            overtime,
            follows_edits,
            may_shorten,
            style,
            requotes_per_step,
        } = self.options;
        let (buffer, overtime) = (buffer.0, overtime.map(Seconds::get));
        writer.section(b"OPTS").put(&OptionsRecord {
            seed,
            buffer,
            overtime_chance,
            overtime,
            follows_edits,
            may_shorten,
        });
        writer.section(b"CALI").put(&CalibrationRecord::of(&self.calibration));
        self.running.save(writer.section(b"TIMR"), TimerRecord::of);
        self.events.save(writer.section(b"EVNT"), |event| {
            (event.delivery.0, event.user_data, event.kind as u8, event.seconds)
        });
        let at_any_angle = || self.running.iter().filter(|(_, running)| running.is_any_angle).map(|(id, _)| id);
        if style == RouteStyle::AnyAngle || at_any_angle().next().is_some() {
            writer.section(b"ANGL").put(&(style == RouteStyle::AnyAngle)).put(&at_any_angle().collect::<Many<_>>());
        }
        let least_factor = self.edits.least_factor.min(grid.least_factor());
        writer.section(b"WTCH").put(&(requotes_per_step, self.edits.turn as u32, least_factor));
        self.edits.listener.save(grid, &mut writer);
        for (_, Running { doubt, watch, .. }) in self.running.iter() {
            let record: WatchRecord = (*doubt as u8, watch.legs, watch.boxes.iter().copied().map(save_rect).collect());
            writer.put(&record);
        }
        writer.section(b"CROS").put(&(style == RouteStyle::Cells));
        for (_, running) in self.running.iter() {
            writer.list(running.watch.crossings.iter().map(|ends| ends.map(save_cell)));
        }
        writer.finish()
    }

    /// The deliveries that were saved. The grid must be as it was then.
    pub fn load(grid: &Grid, bytes: &[u8]) -> Result<Self> {
        Self::read(grid, Some(grid.checksum_of_cells()), bytes)
    }

    fn read(grid: &Grid, owner: Owner, bytes: &[u8]) -> Result<Self> {
        save::read(bytes, Kind::DELIVERIES, |reader| {
            reader.check_owner("grid", owner)?;
            let OptionsRecord { seed, buffer, overtime_chance, overtime, follows_edits, may_shorten } =
                reader.section(b"OPTS")?.take()?;
            let (buffer, overtime) = (Seconds::new(buffer)?, [Seconds::new(overtime[0])?, Seconds::new(overtime[1])?]);
            let mut deliveries = Self::new(DeliveryOptions {
                seed,
                buffer,
                overtime_chance,
                overtime,
                follows_edits,
                may_shorten,
                ..DeliveryOptions::default()
            })?;
            deliveries.calibration = reader.section(b"CALI")?.take::<CalibrationRecord>()?.load()?;
            deliveries.running =
                Arena::load("delivery", reader.section(b"TIMR")?, |timer: TimerRecord| timer.load(grid))?;
            deliveries.events =
                Events::load(reader.section(b"EVNT")?, |(id, user_data, kind, seconds): EventRecord| {
                    use DeliveryEventKind::*;
                    let kind = numbered(kind, &[Delivered, Expired, Overtime, Requoted, Impossible, Possible])?;
                    Ok(DeliveryEvent { delivery: DeliveryId(id), user_data, kind, seconds })
                })?;
            if reader.optional_section(b"ANGL", 1)?.is_some() {
                if reader.take()? {
                    deliveries.options.style = RouteStyle::AnyAngle;
                }
                reader.each(|id: u64| deliveries.running.get_mut(id).map(|running| running.is_any_angle = true))?;
            }
            deliveries.edits.listener = Listener::behind(grid, Vec::new());
            if reader.optional_section(b"WTCH", 1)?.is_some() {
                deliveries.load_watches(grid, reader)?;
            }
            if reader.optional_section(b"CROS", 1)?.is_some() {
                if reader.take()? {
                    deliveries.options.style = RouteStyle::Cells;
                }
                for running in deliveries.running.values_mut() {
                    let load = |[from, to]: [CellRecord; 2]| Ok([load_cell(from)?, load_cell(to)?]);
                    running.watch.crossings = reader.list(load)?;
                }
            }
            Ok(deliveries)
        })
    }

    fn load_watches(&mut self, grid: &Grid, reader: &mut Reader) -> Result<()> {
        let (requotes_per_step, turn, least_factor): (u32, u32, f32) = reader.take()?;
        self.set_options(DeliveryOptions { requotes_per_step, ..self.options })?;
        self.edits.turn = turn as usize;
        self.edits.least_factor = CostFactor::new(least_factor)?.0;
        self.edits.listener = Listener::load(grid, reader)?;
        self.running.values_mut().try_for_each(|running| {
            let (doubt, [fetch, carry], boxes): WatchRecord = reader.take()?;
            let legs = [fetch.map(load_amount).transpose()?, carry.map(load_amount).transpose()?];
            running.watch = Watch { legs, boxes: boxes.load(load_rect)?, crossings: Vec::new() };
            numbered(doubt, &[Doubt::None, Doubt::Time, Doubt::Way]).map(|doubt| running.doubt = doubt)
        })
    }
}

impl CalibrationRecord {
    fn of(calibration: &Calibration) -> Self {
        let reports = |estimate: &Estimate| estimate.reports.iter().copied().collect();
        let edges = calibration.edges.iter().map(|(id, estimate)| (id.0, reports(estimate))).collect();
        Self { speeds: calibration.speeds.each_ref().map(reports), edges }
    }

    fn of_measures(measures: &Measures) -> Self {
        Self {
            speeds: measures.speeds.map(|speed| speed.iter().map(|speed| speed.0.into()).collect()),
            edges: measures.timings.iter().map(|&(id, time)| (id.0, [time.0].into_iter().collect())).collect(),
        }
    }

    fn load(self) -> Result<Calibration> {
        let estimate = |reports: Many<f64>, check: fn(f64) -> Result<()>| {
            let (reports, mut estimate) = (reports.items()?, Estimate::default());
            sound(reports.len() <= REPORTS_KEPT, "an estimate has too many reports")?;
            reports.iter().try_for_each(|&report| check(report).map(|()| estimate.add(report))).map(|()| estimate)
        };
        let [free, carrying] = self.speeds.map(|reports| estimate(reports, |speed| Speed::new(speed as f32).map(drop)));
        let edges = self
            .edges
            .load(|(id, reports)| Ok((FeatureId(id), estimate(reports, |time| Seconds::new(time).map(drop))?)))?;
        sound(edges.is_sorted_by(|first, second| first.0 < second.0), "its measured edges are out of order")?;
        let mut calibration = Calibration { speeds: [free?, carrying?], edges, measures: Measures::default() };
        calibration.measures.timings.make_room(calibration.edges.len())?;
        calibration.measure();
        Ok(calibration)
    }
}

impl TimerRecord {
    fn of(running: &Running) -> Self {
        let (DeliveryState { time_left, leg, is_overtime, is_possible }, courier) = (running.state, running.courier);
        Self {
            time_left: time_left.0,
            leg: leg as u8,
            is_overtime,
            is_possible,
            position: courier.position.into(),
            movers: [courier.free, courier.carrying].map(MoverRecord::of),
            package: running.package.into(),
            destinations: running.destinations.iter().map(|&place| place.into()).collect(),
            transform: save_transform(running.frame.transform),
            difficulty: running.difficulty,
            calibration: running.measures.as_ref().map(CalibrationRecord::of_measures),
            user_data: running.user_data,
            baseline: running.baseline,
            has_seen_grid: running.doubt == Doubt::None,
            owed: running.owed,
        }
    }

    fn load(self, grid: &Grid) -> Result<Running> {
        let Self { is_overtime, is_possible, movers: [free, carrying], .. } = self;
        let (time_left, leg) = (Seconds(load_amount(self.time_left)?), numbered(self.leg, &[Leg::Fetch, Leg::Carry])?);
        let destinations = self.destinations.load(load_vector)?;
        sound(!destinations.is_empty(), "a delivery has no destination")?;
        Ok(Running {
            state: DeliveryState { time_left, leg, is_overtime, is_possible },
            courier: Courier { position: load_vector(self.position)?, free: free.load()?, carrying: carrying.load()? },
            package: load_vector(self.package)?,
            destinations,
            frame: grid.frame().moved(load_transform(self.transform))?,
            difficulty: check::within("difficulty", self.difficulty, 0.0..=1000.0)?,
            measures: self
                .calibration
                .map(CalibrationRecord::load)
                .transpose()?
                .map(|calibration| calibration.measures),
            user_data: self.user_data,
            baseline: self.baseline.map(load_amount).transpose()?,
            owed: load_amount(self.owed.abs())?.copysign(self.owed),
            is_any_angle: false,
            watch: Watch::default(),
            doubt: if self.has_seen_grid { Doubt::None } else { Doubt::Way },
            fresh: Watch::default(),
            is_timed: false,
            landings: Vec::new(),
        })
    }
}
