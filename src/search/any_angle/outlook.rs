//! What is left of a trip, along rows and diagonals or by a helper edge.
//!
//! That is up to 8 % more than a straight line, which hurries the search, but never more than a route from cell to cell.
//! A search that is not exact gives another route for another estimate. So unlike the cell search's, this one follows from
//! the level as it is now, and from no index or history.

use glam::DVec2;

use super::Trip;
use super::funnel::Metric;
use crate::grid::{Column, Flow, Rect, Travel};
use crate::search::atlas::Reader;
use crate::search::crow::Crow;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Outlook {
    pub goal: DVec2,
    ground: Metric,
    crow: Crow,
    has_shortcuts: bool,
}

impl Outlook {
    pub fn aim(&mut self, Reader { atlas, links, .. }: &Reader, trip: &Trip) {
        // A leap takes no less than walking on plain ground.
        let least = if links.leaps() { atlas.least_factor().min(1.0) } else { atlas.least_factor() };
        let [start, goal] = trip.ends.map(|end| links.column(end.node));
        self.crow.aim_over(
            links,
            [least, trip.least_edge_factor],
            start,
            Rect::of(goal),
            Travel::at(Flow::Forward, trip.pace),
        );
        (self.goal, self.ground) = (trip.ends[1].at, Metric::new(&links.rules, least));
        self.has_shortcuts = self.crow.knows_a_shortcut();
    }

    #[inline(always)]
    pub fn from(&self, at: DVec2) -> f64 {
        self.through(at, [at; 2])
    }

    /// From the point of a portal that is likeliest for the goal. A helper edge may draw the route to any other.
    #[inline(always)]
    pub fn through(&self, at: DVec2, ends: [DVec2; 2]) -> f64 {
        let straight = self.ground.stepped(self.goal - at);
        if self.has_shortcuts {
            self.by_shortcuts(at, ends).map_or(straight, |cost| cost.min(straight))
        } else {
            straight
        }
    }

    fn by_shortcuts(&self, at: DVec2, [left, right]: [DVec2; 2]) -> Option<f64> {
        let columns = [at, left, right].map(|point| Column::holding(point + 0.5));
        let costs = columns.map(|column| self.crow.at(column));
        let is_of_use = columns.into_iter().zip(costs).any(|(column, cost)| cost < self.crow.over_ground(column));
        is_of_use.then(|| (costs[0] as f64 - 2.0 * self.ground.stepped(left - right)).max(0.0))
    }
}
