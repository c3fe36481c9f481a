//! Turning a finished search into a route's points, in slices.

use super::{RouteJob, Stage};
use crate::grid::{Links, Pace};
use crate::memory::TryGrow;
use crate::nav::stops::{self, Stop};
use crate::search::Tracer;
use crate::{Budget, Grid, Result};

impl RouteJob {
    pub(super) fn trace(
        &mut self,
        grid: &Grid,
        links: &Links,
        mut tracer: Tracer,
        pace: Pace,
        budget: &mut Budget,
    ) -> Result<Stage> {
        while !budget.is_spent() {
            let may_glide = !self.options.straighten && !self.extras.any_angle && !links.tariff.has_dislikes();
            let (stop, is_last) = Stop::trace(&mut tracer, links, &self.search, self.traced_flow(), may_glide);
            budget.spend(1 + stop.floor_count());
            self.stops.try_push(stop)?;
            if is_last {
                self.route.chosen = self.floors.iter().find(|floor| floor.0 == tracer.node).map_or(0, |floor| floor.1);
                let flow = self.traced_flow();
                stops::put_in_order(&mut self.stops, flow);
                if self.extras.any_angle {
                    let ends = [tracer.node, self.search.target];
                    return Ok(if self.has_a_course { Stage::Pilot } else { self.set_course(grid, links, ends, pace) });
                }
                return Ok(if self.options.straighten { Stage::Straighten } else { Stage::Write(0) });
            }
        }
        Ok(Stage::Trace(tracer))
    }

    /// The old points stay until nothing can fail any more.
    pub(super) fn write(
        &mut self,
        grid: &Grid,
        links: &Links,
        pace: Pace,
        written: usize,
        budget: &mut Budget,
    ) -> Result<Stage> {
        let stops = if self.options.straighten { &self.straightener.corners } else { &self.stops };
        let points = &mut self.route.points;
        if written == 0 {
            points.make_room(stops.iter().map(Stop::floor_count).sum::<usize>().saturating_sub(points.len()))?;
            points.clear();
            self.timed = 0;
        }
        for (index, stop) in stops.iter().enumerate().skip(written) {
            if budget.is_spent() {
                return Ok(Stage::Write(index));
            }
            let mut stop = *stop;
            if let Some(before) =
                index.checked_sub(1).filter(|_| links.tariff.has_dislikes()).map(|before| &stops[before])
            {
                let stretch = stops::timed_stretch(links, [before.node, stop.node], stop.helper_edge, pace);
                self.timed = self.timed.saturating_add(stretch.unwrap_or(stop.cost - before.cost));
                stop.cost = self.timed;
            }
            stop.write(links, &grid.level.frame, pace, points);
            budget.spend(stop.floor_count());
        }
        Ok(Stage::Done)
    }
}
