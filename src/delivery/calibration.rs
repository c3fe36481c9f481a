//! Learning speeds and helper edge times from real trips. Each estimate is the median of the latest reports, so idle
//! players, who only ever make trips slower, barely move it.

use glam::Vec3;
use smallvec::SmallVec;

use super::Deliveries;
use super::quote::Leg;
use crate::checksum::Checksum;
use crate::error::ensure;
use crate::memory::{TryGrow, try_collect};
use crate::{Ends, Error, Feature, FeatureId, Grid, Mover, NoRoute, Result, Route, Seconds, Speed};

pub(super) const REPORTS_KEPT: usize = 63;

#[derive(Clone, Default)]
pub(super) struct Estimate {
    /// Oldest first.
    pub reports: SmallVec<[f64; REPORTS_KEPT + 1]>,
    pub median: Option<f64>,
}

impl Estimate {
    pub fn add(&mut self, report: f64) {
        if self.reports.len() == REPORTS_KEPT {
            self.reports.remove(0);
        }
        self.reports.push(report);
        let mut sorted = self.reports.clone();
        // They are not negative, so their bits sort as they do.
        sorted.sort_unstable_by_key(|report| report.abs().to_bits());
        self.median = Some(sorted[sorted.len() / 2].midpoint(sorted[(sorted.len() - 1) / 2]));
    }
}

#[derive(Default)]
pub(super) struct Calibration {
    pub speeds: [Estimate; 2],
    /// By rising id.
    pub edges: Vec<(FeatureId, Estimate)>,
    pub measures: Measures,
}

/// The estimates as they stand.
#[derive(Default)]
pub(super) struct Measures {
    pub speeds: [Option<Speed>; 2],
    pub timings: Vec<(FeatureId, Seconds)>,
}

impl Calibration {
    /// After a report. There must be room for a timing of each edge.
    pub fn measure(&mut self) {
        self.measures.speeds = self.speeds.each_ref().map(|estimate| estimate.median.map(|speed| Speed(speed as f32)));
        self.measures.timings.clear();
        self.measures
            .timings
            .extend(self.edges.iter().filter_map(|(id, estimate)| Some((*id, Seconds(estimate.median?)))));
    }

    pub fn checksum(&self) -> Checksum {
        let estimates = self.speeds.iter().zip([0, 0]).chain(self.edges.iter().map(|(id, estimate)| (estimate, id.0)));
        estimates.fold(Checksum::default(), |sum, (estimate, id)| sum.word(id).floats(estimate.reports.iter().copied()))
    }
}

impl Measures {
    pub fn try_clone(&self) -> Result<Self> {
        Ok(Self { speeds: self.speeds, timings: try_collect(self.timings.iter().copied())? })
    }

    fn edge_time(&self, edge: FeatureId) -> Option<f64> {
        self.timings.binary_search_by_key(&edge, |timing| timing.0).ok().map(|place| self.timings[place].1.0)
    }

    /// Puts the measured time of each helper edge on a route in place of its price.
    pub fn retime(&self, route: &mut Route) {
        let (mut before, mut total) = (0.0, 0.0);
        for point in &mut route.points {
            let priced = point.seconds.0 - std::mem::replace(&mut before, point.seconds.0);
            total += point.helper_edge.and_then(|edge| self.edge_time(edge)).unwrap_or(priced);
            point.seconds = Seconds(total);
        }
    }
}

impl Deliveries {
    /// Says how long a real trip took, with empty hands or carrying. The time on lifts is taken out, and the rest
    /// gives a speed over the quickest route.
    pub fn report_trip(
        &mut self,
        grid: &Grid,
        leg: Leg,
        [from, to]: [Vec3; 2],
        mover: &Mover,
        time: Seconds,
    ) -> Result<()> {
        let planner = self.planner(grid, true, mover)?;
        let mut route = Route::default();
        let from = planner.landing(from, mover)?;
        let to = planner.landing(to, mover)?;
        if planner.plan(leg, Ends::Between(from, to), mover, &mut route)?.is_none() {
            return Err(NoRoute::Between(grid.cell_at(from)?, grid.cell_at(to)?).into());
        }
        let is_timed = |edge| {
            let has_fixed_price =
                matches!(grid.feature(edge), Ok(Feature::HelperEdge(edge)) if edge.has_a_fixed_time());
            has_fixed_price || self.calibration.measures.edge_time(edge).is_some()
        };
        let rides = route.points().windows(2).filter(|pair| pair[1].helper_edge.is_some_and(is_timed));
        let riding: f64 = rides.map(|pair| pair[1].seconds.0 - pair[0].seconds.0).sum();
        let length = (route.seconds().0 - riding) * f64::from(route.mover.speed.0);
        ensure!(length > 0.0, "the trip has no walking in it to take a speed from");
        ensure!(time.0 > riding, "the trip took {:?} s, but its helper edges alone take {riding:?} s", time.0);
        let speed = Speed::named("the speed of the trip", (length / (time.0 - riding)) as f32)?;
        self.calibration.speeds[leg as usize].add(speed.0.into());
        self.calibration.measure();
        Ok(())
    }

    /// Says how long one real use of a helper edge took. Calibrated errands choose their routes by that.
    pub fn report_helper_edge(&mut self, grid: &Grid, edge: FeatureId, time: Seconds) -> Result<()> {
        grid.helper_edge(edge).ok_or(Error::UnknownId { kind: "helper edge", id: edge.0 })?;
        let Calibration { edges, measures, .. } = &mut self.calibration;
        edges.make_room(1).and(measures.timings.make_room(1))?;
        edges.retain(|&(id, _)| grid.helper_edge(id).is_some());
        let place = edges.binary_search_by_key(&edge, |known| known.0).unwrap_or_else(|place| {
            edges.insert(place, (edge, Estimate::default()));
            place
        });
        edges[place].1.add(time.0);
        self.calibration.measure();
        Ok(())
    }

    /// The speed that has been measured for a leg, if any trip was reported.
    pub fn measured_speed(&self, leg: Leg) -> Option<Speed> {
        self.calibration.measures.speeds[leg as usize]
    }

    /// The time that has been measured for a helper edge, if any use was reported.
    pub fn measured_time(&self, edge: FeatureId) -> Option<Seconds> {
        self.calibration.measures.edge_time(edge).map(Seconds)
    }
}
