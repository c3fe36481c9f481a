//! A lower bound on what is left of a trip, which needs no landmarks: the straight line, or the way by a helper edge.

use glam::{DVec2, Vec2};

use super::Trip;
use crate::level::{CELL_COST, Cost, ROUNDED_DOWN};
use crate::links::{Flow, Travel};
use crate::search::distance_heuristic::DistanceHeuristic;
use crate::search::navmesh::{CELL, Reader};
use crate::space::{Column, Rect};

/// Costs are in a table's units, in which all ground is as cheap as the cheapest.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Estimate {
    goal: DVec2,
    /// A cell's sides as such costs, by the quickest way of crossing it but for helper edges.
    cell: DVec2,
    /// What a link's cost is multiplied by.
    rate: f64,
    by_helpers: Option<DistanceHeuristic>,
    /// A straight line is at least this share of the way along rows and diagonals.
    straightness: f64,
}

/// An estimate, for points that count from one district's corner.
#[derive(Clone, Copy)]
pub(super) struct Outlook<'a> {
    estimate: &'a Estimate,
    corner: DVec2,
    goal: Vec2,
    cell: Vec2,
}

impl Outlook<'_> {
    #[inline(always)]
    pub fn from(&self, at: Vec2) -> f32 {
        let straight = ((self.goal - at) * self.cell).length();
        match &self.estimate.by_helpers {
            None => straight,
            Some(distance) => {
                straight.min(self.estimate.by_way_of(distance, self.corner + at.as_dvec2()) as f32 * ROUNDED_DOWN)
            }
        }
    }
}

impl Estimate {
    #[inline(always)]
    pub fn outlook(&self, corner: Column) -> Outlook<'_> {
        let (corner, cell) = (corner.corner(), self.cell.as_vec2() * ROUNDED_DOWN);
        Outlook { estimate: self, corner, goal: (self.goal - corner).as_vec2(), cell }
    }

    #[inline]
    pub fn aim(&mut self, reader: &Reader, trip: &Trip) {
        let (links, cheapest) = (reader.links, reader.navmesh.least_factor());
        // A leap takes no less than walking on plain ground.
        let least = if links.leaps() { cheapest.min(1.0) } else { cheapest };
        self.goal = trip.ends[1].at;
        self.cell = reader.scale() * CELL * f64::from(least / cheapest);
        self.rate = CELL / (CELL_COST as f64 * f64::from(cheapest));
        self.by_helpers = None;
        self.straightness = 1.0;
        if reader.level.has_helper_edges() {
            let [start, goal] = trip.ends.map(|end| links.column(end.node));
            let distance = self.by_helpers.insert(DistanceHeuristic::default());
            distance.aim_over(
                links,
                [least, trip.least_edge_factor],
                start,
                Rect::of(goal),
                Travel::at(Flow::Forward, trip.pace),
            );
            self.by_helpers.take_if(|distance| !distance.knows_a_shortcut());
            self.straightness = ((1.0 + reader.scale().normalize().min_element()) / 2.0).sqrt();
        }
    }

    pub fn of_link(&self, cost: Cost) -> u64 {
        (cost as f64 * self.rate) as u64 + 2
    }

    /// Whether a helper edge may be quicker than the straight line from a point.
    pub fn may_be_beaten_from(&self, at: DVec2) -> bool {
        let column = Column::holding(at + 0.5);
        self.by_helpers.as_ref().is_some_and(|distance| distance.at(column) < distance.over_ground(column))
    }

    #[inline(always)]
    pub fn from(&self, at: DVec2) -> u64 {
        let straight = ((self.goal - at) * self.cell).length();
        match &self.by_helpers {
            None => straight as i64 as u64,
            Some(distance) => straight.min(self.by_way_of(distance, at)) as u64,
        }
    }

    #[inline(never)]
    fn by_way_of(&self, distance: &DistanceHeuristic, at: DVec2) -> f64 {
        // It goes from column to column.
        distance.at(Column::holding(at + 0.5)) as f64 * self.rate * self.straightness - 2.0 * self.cell.length()
    }
}
