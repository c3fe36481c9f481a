//! Saving and loading running timers and calibration.

use serde::{Deserialize, Serialize};

use super::calibration::{Calibration, Estimate, REPORTS_KEPT};
use super::running::Running;
use super::{Courier, Deliveries, DeliveryEvent, DeliveryEventKind, DeliveryId, DeliveryOptions, DeliveryState, Leg};
use crate::arena::Arena;
use crate::grid::Frame;
use crate::save::{self, *};
use crate::{Events, FeatureId, Grid, Result, Route, Seconds, Speed, check};

#[derive(Serialize, Deserialize)]
struct OptionsRecord {
    seed: u64,
    buffer: f64,
    overtime_chance: f32,
    overtime: [f64; 2],
    follows_edits: bool,
    may_shorten: bool,
}

/// The latest reports of each estimate, oldest first.
#[derive(Serialize, Deserialize)]
struct CalibrationRecord {
    speeds: [Vec<f64>; 2],
    edges: Vec<(u64, Vec<f64>)>,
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
    destinations: Vec<[f32; 3]>,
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

impl Deliveries {
    /// Its timers, calibration and waiting events, as bytes that are the same on every platform.
    pub fn save(&self, grid: &Grid) -> Result<Vec<u8>> {
        let mut writer = Writer::owned(Kind::DELIVERIES, grid.checksum_of_cells());
        let DeliveryOptions { seed, buffer, overtime_chance, overtime, follows_edits, may_shorten } = self.options;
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
        self.running.save(writer.section(b"TIMR"), |running| TimerRecord::of(running, grid));
        self.events.save(writer.section(b"EVNT"), |event| {
            (event.delivery.0, event.user_data, event.kind as u8, event.seconds)
        });
        let at_any_angle = self.running.iter().filter(|(_, running)| running.is_any_angle).map(|(id, _)| id);
        let at_any_angle: Vec<u64> = at_any_angle.collect();
        if self.is_any_angle || !at_any_angle.is_empty() {
            writer.section(b"ANGL").put(&self.is_any_angle).list(at_any_angle.iter());
        }
        writer.finish()
    }

    /// The deliveries that were saved. The grid must be as it was then.
    pub fn load(grid: &Grid, bytes: &[u8]) -> Result<Self> {
        save::read(bytes, Kind::DELIVERIES, |reader| {
            reader.check_owner("grid", grid.checksum_of_cells())?;
            let OptionsRecord { seed, buffer, overtime_chance, overtime, follows_edits, may_shorten } =
                reader.section(b"OPTS")?.take()?;
            let (buffer, overtime) = (Seconds::new(buffer)?, [Seconds::new(overtime[0])?, Seconds::new(overtime[1])?]);
            let mut deliveries =
                Self::new(DeliveryOptions { seed, buffer, overtime_chance, overtime, follows_edits, may_shorten })?;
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
                deliveries.is_any_angle = reader.take()?;
                reader.each(|id: u64| deliveries.running.get_mut(id).map(|running| running.is_any_angle = true))?;
            }
            Ok(deliveries)
        })
    }
}

impl CalibrationRecord {
    fn of(calibration: &Calibration) -> Self {
        let reports = |estimate: &Estimate| estimate.reports.iter().copied().collect();
        let edges = calibration.edges.iter().map(|(id, estimate)| (id.0, reports(estimate))).collect();
        Self { speeds: calibration.speeds.each_ref().map(reports), edges }
    }

    fn load(self) -> Result<Calibration> {
        let estimate = |reports: &[f64], check: fn(f64) -> Result<()>| {
            sound(reports.len() <= REPORTS_KEPT, "an estimate has too many reports")?;
            let mut estimate = Estimate::default();
            reports.iter().try_for_each(|&report| check(report).map(|()| estimate.add(report))).map(|()| estimate)
        };
        let [free, carrying] =
            self.speeds.map(|reports| estimate(&reports, |speed| Speed::new(speed as f32).map(drop)));
        let mut calibration = Calibration { speeds: [free?, carrying?], edges: Default::default() };
        for (id, reports) in &self.edges {
            calibration.edges.insert(FeatureId(*id), estimate(reports, |time| Seconds::new(time).map(drop))?);
        }
        Ok(calibration)
    }
}

impl TimerRecord {
    fn of(running: &Running, grid: &Grid) -> Self {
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
            calibration: running.calibration.as_ref().map(CalibrationRecord::of),
            user_data: running.user_data,
            baseline: running.baseline,
            has_seen_grid: running.revision == grid.revision(),
            owed: running.owed,
        }
    }

    fn load(self, grid: &Grid) -> Result<Running> {
        let Self { is_overtime, is_possible, movers: [free, carrying], .. } = self;
        let (time_left, leg) = (Seconds(load_amount(self.time_left)?), numbered(self.leg, &[Leg::Fetch, Leg::Carry])?);
        sound(!self.destinations.is_empty(), "a delivery has no destination")?;
        Ok(Running {
            state: DeliveryState { time_left, leg, is_overtime, is_possible },
            courier: Courier { position: load_vector(self.position)?, free: free.load()?, carrying: carrying.load()? },
            package: load_vector(self.package)?,
            destinations: self.destinations.into_iter().map(load_vector).collect::<Result<_>>()?,
            frame: Frame::new(load_transform(self.transform), grid.rules().cell_size)?,
            difficulty: check::within("difficulty", self.difficulty, 0.0..=1000.0)?,
            calibration: self.calibration.map(CalibrationRecord::load).transpose()?,
            user_data: self.user_data,
            baseline: self.baseline.map(load_amount).transpose()?,
            revision: if self.has_seen_grid { grid.revision() } else { u64::MAX },
            owed: load_amount(self.owed.abs())?.copysign(self.owed),
            is_any_angle: false,
            route: Route::default(),
        })
    }
}
