//! Wander: depth-first along random edges until the route is long enough, then on to an end.

use rand::seq::IteratorRandom;

use super::draft::{Draft, Obstacle};
use super::roads::Road;
use crate::NodeFlags;
use crate::dice::Dice;

/// Work units for a step on or back.
const STEP_WORK: usize = 8;

/// `longest` has room for any route.
pub(super) async fn finish(
    draft: &mut Draft<'_>,
    longest: &mut Vec<Road>,
    aim: f32,
    dice: &mut Dice,
) -> Result<(), Obstacle> {
    let (roads, pinned) = (draft.roads, draft.route.len());
    longest.clear();
    draft.forget_seen();
    while draft.length < f64::from(aim) {
        draft.meter.spend(STEP_WORK).await;
        let is_new = |&road: &Road| draft.is_free(roads.target(road)) && !draft.is_seen(roads.target(road));
        let Some(mut road) = roads.from(draft.node_back(0)).filter(is_new).choose(dice) else {
            // The first dead end after a long way is the fallback, should the level be too small for the length.
            if draft.route.len() > pinned + 2 * longest.len() {
                longest.splice(.., draft.route[pinned..].iter().copied());
            }
            if draft.route.len() == pinned {
                longest.iter().for_each(|&road| draft.push(road));
                break;
            }
            draft.pop();
            continue;
        };
        let next = roads.target(road);
        draft.see(next);
        // Where A to B to C can be cut to A to C, B is dropped.
        while draft.route.len() > pinned
            && let Some(direct) = roads.from(draft.node_back(1)).find(|&direct| roads.target(direct) == next)
        {
            draft.pop();
            road = direct;
        }
        draft.push(road);
    }

    // If it has walled itself in, it backs out by ever more steps.
    let mut retreat = 1;
    let is_an_end = |node| roads.is(node, NodeFlags::END);
    while (draft.route.is_empty() || !is_an_end(draft.node_back(0))) && draft.drive_to(is_an_end, dice).await.is_none()
    {
        if draft.route.len() == pinned {
            return Err(Obstacle::End);
        }
        for _ in 0..retreat.min(draft.route.len() - pinned) {
            draft.pop();
        }
        retreat *= 2;
    }
    Ok(())
}
