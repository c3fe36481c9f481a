//! What is left of a trip, along rows and diagonals or by a helper edge, in a [wavefront's](super::wavefront) measures.
//!
//! That is up to 8 % more than a straight line, which hurries the search, but never more than a route from cell to cell.
//! A search that is not exact gives another route for another estimate. So unlike the cell search's, this one follows from
//! the level as it is now, and from no index or history.

use glam::{DVec2, Vec2};

use super::Trip;
use super::wavefront::Metric;
use crate::level::Cost;
use crate::links::{Flow, Travel};
use crate::search::atlas::Reader;
use crate::search::distance_heuristic::DistanceHeuristic;
use crate::space::{Column, Rect};

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Outlook {
    pub origin: Column,
    pub goal: Vec2,
    pub metric: Metric,
    /// The cost of a step along x on the cheapest ground, and the share of that for which a leap may do.
    unit: f64,
    share: f32,
    distance: DistanceHeuristic,
    has_shortcuts: bool,
}

impl Outlook {
    pub fn aim(&mut self, Reader { atlas, links, .. }: &Reader, trip: &Trip) {
        // A leap takes no less than walking on plain ground.
        let least = if links.leaps() { atlas.least_factor().min(1.0) } else { atlas.least_factor() };
        let [start, goal] = trip.ends.map(|end| links.column(end.node));
        self.distance.aim_over(
            links,
            [least, trip.least_edge_factor],
            start,
            Rect::of(goal),
            Travel::at(Flow::Forward, trip.pace),
        );
        let cell = links.rules.cell_costs();
        (self.origin, self.metric) = (start, Metric::new((cell.y / cell.x) as f32));
        (self.unit, self.share) = (cell.x * f64::from(atlas.least_factor()), least / atlas.least_factor());
        (self.goal, self.has_shortcuts) = (self.point(trip.ends[1].at), self.distance.knows_a_shortcut());
    }

    #[inline(always)]
    pub fn point(&self, in_lattice_space: DVec2) -> Vec2 {
        (in_lattice_space - self.origin.corner()).as_vec2()
    }

    pub fn steps(&self, cost: Cost) -> f32 {
        (cost as f64 / self.unit) as f32
    }

    #[inline(always)]
    pub fn from(&self, at: Vec2) -> f32 {
        self.through(at, [at; 2])
    }

    /// From the point of a portal that is likeliest for the goal. A helper edge may draw the route to any other.
    #[inline(always)]
    pub fn through(&self, at: Vec2, ends: [Vec2; 2]) -> f32 {
        let straight = self.share * self.metric.stepped(self.goal - at);
        if self.has_shortcuts {
            self.by_shortcuts(at, ends).map_or(straight, |cost| cost.min(straight))
        } else {
            straight
        }
    }

    fn by_shortcuts(&self, at: Vec2, [left, right]: [Vec2; 2]) -> Option<f32> {
        let columns = [at, left, right].map(|point| Column::holding(self.origin.corner() + point.as_dvec2() + 0.5));
        let costs = columns.map(|column| self.distance.at(column));
        let is_of_use = columns.into_iter().zip(costs).any(|(column, cost)| cost < self.distance.over_ground(column));
        is_of_use.then(|| (self.steps(costs[0]) - 2.0 * self.share * self.metric.stepped(left - right)).max(0.0))
    }
}
