//! How quick a trip could be that passes some columns, whatever lies there.

use super::distance_heuristic::DistanceHeuristic;
use crate::level::Cost;
use crate::limits::MAX_COORDINATE;
use crate::links::{Flow, Links, Travel};
use crate::space::{Column, Rect};

#[derive(Default)]
pub(crate) struct Detour {
    there: DistanceHeuristic,
    onward: DistanceHeuristic,
}

impl Detour {
    /// `least_factors` are those of the ground and of helper edges.
    pub fn aim(&mut self, links: &Links, least_factors: [f32; 2], by: Rect, travel: Travel) {
        // For trips from anywhere.
        let afar = Column { x: if by.min.x > 0 { -MAX_COORDINATE } else { MAX_COORDINATE }, z: by.min.z };
        self.there.aim_over(links, least_factors, afar, by, Travel { flow: Flow::Forward, ..travel });
        self.onward.aim_over(links, least_factors, afar, by, Travel { flow: Flow::Backward, ..travel });
    }

    pub fn least_cost(&self, from: Column, to: Column) -> Cost {
        self.there.at(from) + self.onward.at(to)
    }
}
