//! What makes a convoy route good.

use std::collections::VecDeque;

use super::ConvoyRequest;
use super::outline::Outline;
use crate::limits::MAX_WEIGHT;
use crate::{EdgeId, GraphRoute, Result, check};

/// How much each part of a [`Score`] counts. A negative weight turns a fault into a virtue, and the other way round.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::exhaustive_structs, reason = "frozen")]
pub struct ScoreWeights {
    /// Against missing the wanted length.
    pub length_error: f32,
    /// For keeping near the centre.
    pub centrality: f32,
    /// For ending far from the start.
    pub separation: f32,
    /// Against sharp turns.
    pub sharp_turns: f32,
    /// Against climbing.
    pub climb: f32,
    /// Against using recent routes' edges.
    pub overlap: f32,
}

impl Default for ScoreWeights {
    fn default() -> Self {
        Self { length_error: 6.0, centrality: 1.0, separation: 1.0, sharp_turns: 0.5, climb: 0.5, overlap: 1.0 }
    }
}

impl ScoreWeights {
    pub(super) fn check(&self) -> Result<()> {
        let Self { length_error, centrality, separation, sharp_turns, climb, overlap } = *self;
        let names = ["length_error", "centrality", "separation", "sharp_turns", "climb", "overlap"];
        let weights = [length_error, centrality, separation, sharp_turns, climb, overlap];
        names
            .into_iter()
            .zip(weights)
            .try_for_each(|(name, weight)| check::within(name, weight, -MAX_WEIGHT..=MAX_WEIGHT).map(drop))
    }
}

/// A route's score. Each part is about 0 to 1, before its weight.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Score {
    /// The weighted virtues less the weighted faults. More is better.
    pub total: f32,
    /// How far it misses the wanted length, as a share of that.
    pub length_error: f32,
    /// How near the centre it runs on average: 1 at the centre, 0 as far out as the farthest node.
    pub centrality: f32,
    /// The distance between its ends, as a share of the level's diameter.
    pub separation: f32,
    /// The share of its turns that are sharper than 100 degrees.
    pub sharp_turns: f32,
    /// How much it climbs for its length.
    pub climb: f32,
    /// The share of its length that recent routes took too.
    pub overlap: f32,
}

impl Score {
    pub(super) fn of(
        route: &GraphRoute,
        outline: &Outline,
        request: &ConvoyRequest,
        recent: &VecDeque<Vec<EdgeId>>,
    ) -> Self {
        const COSINE_OF_SHARP: f32 = -0.17;
        let (stops, length) = (route.stops(), route.length().max(1e-6));
        let mut score = Self {
            length_error: (length as f32 - request.length).abs() / request.length,
            separation: stops[0].position.distance(stops[stops.len() - 1].position) / (2.0 * outline.radius),
            ..Self::default()
        };
        for pair in stops.windows(2) {
            let (from, to, share) =
                (pair[0].position, pair[1].position, ((pair[1].distance - pair[0].distance) / length) as f32);
            let is_recent =
                pair[1].edge.is_some_and(|edge| recent.iter().any(|edges| edges.binary_search(&edge).is_ok()));
            score.centrality += share * (1.0 - from.midpoint(to).distance(outline.center) / outline.radius);
            score.climb += (to.y - from.y).max(0.0) / length as f32;
            score.overlap += if is_recent { share } else { 0.0 };
        }
        let heading = |from: usize| (stops[from + 1].position - stops[from].position).normalize_or_zero();
        let turns = stops.len().saturating_sub(2);
        score.sharp_turns = (0..turns).filter(|&turn| heading(turn).dot(heading(turn + 1)) < COSINE_OF_SHARP).count()
            as f32
            / turns.max(1) as f32;

        let weights = &request.weights;
        let virtues = weights.centrality * score.centrality + weights.separation * score.separation;
        let faults = weights.length_error * score.length_error
            + weights.sharp_turns * score.sharp_turns
            + weights.climb * score.climb
            + weights.overlap * score.overlap;
        Self { total: virtues - faults, ..score }
    }
}
