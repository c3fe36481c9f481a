//! What makes a convoy route good.

use glam::Vec3;

use super::brief::Brief;
use super::draft::{BATCH, Draft};
use super::roads::Roads;
use super::slices::Meter;
use crate::limits::MAX_WEIGHT;
use crate::{NodeId, Result, check};

/// The level as a ball.
pub(super) struct Outline {
    pub center: Vec3,
    /// How far the farthest node is from the centre. Never 0.
    pub radius: f32,
}

impl Outline {
    pub async fn of(roads: &Roads, meter: &Meter) -> Self {
        let (center, mut radius) = (roads.bounds[0].midpoint(roads.bounds[1]), 1e-6);
        for batch in roads.nodes.chunks(BATCH) {
            meter.spend(BATCH).await;
            let nodes = batch.iter().filter(|node| node.id != NodeId::default());
            radius = nodes.map(|node| node.position.distance(center)).fold(radius, f32::max);
        }
        Self { center, radius }
    }
}

/// How much each part of a [`Score`] counts. A negative weight turns a fault into a virtue, and the other way round.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// Against using recent routes' edges. With 0 or less, missions may repeat.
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
    /// How much it climbs along the graph's up, for its length.
    pub climb: f32,
    /// The share of its length that recent routes took too.
    pub overlap: f32,
}

impl Score {
    /// Gives the route's length too.
    pub(super) fn of(&Draft { roads, start, ref route, .. }: &Draft, outline: &Outline, brief: &Brief) -> (Self, f64) {
        const COSINE_OF_SHARP: f32 = -0.17;
        let start = roads.position(start);
        let on_the_road = brief.lead_in.map(|position| roads.turned(position));
        let lead_in = on_the_road.map(|position| (start, f64::from(position.distance(start)), false));
        let driven = route.iter().map(|&road| {
            (roads.position(roads.target(road)), roads.length(road), brief.history.is_recent(roads.edge(road)))
        });
        let total =
            route.iter().map(|&road| roads.length(road)).sum::<f64>() + lead_in.map_or(0.0, |lead_in| lead_in.1);
        let (first, length) = (on_the_road.unwrap_or(start), total.max(1e-6));
        let mut score = Self { length_error: (length as f32 - brief.length).abs() / brief.length, ..Self::default() };
        let mut from = first;
        let mut heading = None::<Vec3>;
        let mut turns = 0;
        let mut sharp_turns = 0;
        for (to, stretch, is_recent) in lead_in.into_iter().chain(driven) {
            let (share, onward) = ((stretch / length) as f32, (to - from).normalize_or_zero());
            score.centrality += share * (1.0 - from.midpoint(to).distance(outline.center) / outline.radius);
            score.climb += (to.y - from.y).max(0.0) / length as f32;
            score.overlap += if is_recent { share } else { 0.0 };
            if let Some(heading) = heading.replace(onward) {
                turns += 1;
                sharp_turns += usize::from(heading.dot(onward) < COSINE_OF_SHARP);
            }
            from = to;
        }
        score.separation = first.distance(from) / (2.0 * outline.radius);
        score.sharp_turns = sharp_turns as f32 / turns.max(1) as f32;

        let weights = &brief.weights;
        let virtues = weights.centrality * score.centrality + weights.separation * score.separation;
        let faults = weights.length_error * score.length_error
            + weights.sharp_turns * score.sharp_turns
            + weights.climb * score.climb
            + weights.overlap * score.overlap;
        (Self { total: virtues - faults, ..score }, total)
    }
}
