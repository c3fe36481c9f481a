//! Crossing: toward an end on the far side of the level, by way of intermediates that lie across that line.

use glam::Vec3;
use rand::RngExt;
use smallvec::SmallVec;

use super::draft::{BATCH, Draft, Obstacle};
use super::roads::Slot;
use super::score::Outline;
use crate::dice::Dice;

/// How far, as a share of the distances at hand, an ideal place is moved at random before the nearest node is taken.
const SCATTER: f32 = 0.25;

/// A level that is no deeper than this share of a crossing is seen from the side.
const FLAT: f32 = 0.01;

pub(super) async fn finish(
    draft: &mut Draft<'_>,
    outline: &Outline,
    aim: f32,
    intermediates: usize,
    dice: &mut Dice,
) -> Result<(), Obstacle> {
    let (start, aim) = (draft.roads.position(draft.node_back(0)), (aim - draft.length as f32).max(1e-6));
    let opposite = start + (2.0 * (outline.center - start)).clamp_length_max(aim);
    let (span, ideal) = (start.distance(opposite), scattered(opposite, SCATTER * outline.radius.min(aim), dice));
    // Where no end lies near the ideal place, one as far away in another direction beats one back by the start.
    let fault = |end: Vec3| end.distance(ideal) + 3.0 * (span - end.distance(start)).max(0.0);
    let (end, goal) = best(draft, &draft.roads.ends, |node| !draft.is_used(node), fault).await.ok_or(Obstacle::End)?;
    draft.keep(end);

    // So far to the side that the straight legs add up to the length aimed for.
    let spare = (aim * aim - start.distance_squared(goal)).max(0.0);
    let aside = if intermediates == 2 { spare / (4.0 * aim) } else { spare.sqrt() / 2.0 };
    let across = across(goal - start, draft.roads.bounds) * if dice.random() { aside } else { -aside };
    let mut waiting = SmallVec::<[Slot; 2]>::new();
    for ideal in [across, -across].into_iter().take(intermediates).map(|across| start.midpoint(goal) + across) {
        let is_free = |node| draft.is_free(node) && !waiting.contains(&node);
        let ideal = scattered(ideal, SCATTER * (aside + aim / 10.0), dice);
        let nearest = best(draft, &draft.roads.intermediates, is_free, |place| place.distance_squared(ideal)).await;
        waiting.extend(nearest.map(|(node, _)| node));
    }

    while !waiting.is_empty() {
        let reached = draft.drive_to(|node| waiting.contains(&node), dice).await.ok_or(Obstacle::Intermediate)?;
        waiting.retain(|node| *node != reached);
    }
    draft.drive_to(|node| node == end, dice).await.map(drop).ok_or(Obstacle::End)
}

/// The direction at right angles to a line in which the level has room: to the side, or upward if it is seen from the side.
fn across(line: Vec3, [least, greatest]: [Vec3; 2]) -> Vec3 {
    let sideways = line.cross(Vec3::Y).normalize_or(Vec3::X);
    let has_depth = sideways.abs().dot(greatest - least) > FLAT * line.length();
    if has_depth { sideways } else { sideways.cross(line).normalize_or(Vec3::Y) }
}

fn scattered(place: Vec3, reach: f32, dice: &mut Dice) -> Vec3 {
    place + Vec3::from_array([(); 3].map(|()| dice.random_range(-1.0..1.0))) * reach
}

async fn best(
    draft: &Draft<'_>,
    nodes: &[Slot],
    accept: impl Fn(Slot) -> bool,
    fault: impl Fn(Vec3) -> f32,
) -> Option<(Slot, Vec3)> {
    let mut best = None;
    for batch in nodes.chunks(BATCH) {
        draft.meter.spend(batch.len()).await;
        let rated = batch.iter().filter(|&&node| accept(node)).map(|&node| (fault(draft.roads.position(node)), node));
        best = best.into_iter().chain(rated).min_by(|a, b| a.0.total_cmp(&b.0));
    }
    best.map(|(_, node)| (node, draft.roads.position(node)))
}
