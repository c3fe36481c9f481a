//! Wander: depth-first along random edges until the route is long enough, then on to an end.

use rand::seq::IteratorRandom;
use rustc_hash::FxHashSet;

use super::draft::{Draft, Obstacle};
use super::outline::Outline;
use crate::dice::Dice;

pub(super) fn finish(draft: &mut Draft, outline: &Outline, aim: f32, dice: &mut Dice) -> Result<(), Obstacle> {
    let (pinned, mut tried) = (draft.exits.len(), FxHashSet::default());
    let mut longest = Vec::new();
    while draft.length < f64::from(aim) {
        let is_new = |exit: &&crate::graph::Exit| draft.is_free(exit.to) && !tried.contains(&exit.to);
        let Some(&(mut exit)) = draft.graph.exits(draft.node_back(0)).iter().filter(is_new).choose(dice) else {
            // The first dead end after a long way is the fallback, should the level be too small for the length.
            if draft.exits.len() > pinned + 2 * longest.len() {
                longest = draft.exits[pinned..].to_vec();
            }
            if draft.exits.len() == pinned {
                longest.into_iter().for_each(|exit| draft.push(exit));
                break;
            }
            draft.pop();
            continue;
        };
        tried.insert(exit.to);
        // Where A to B to C can be cut to A to C, B is dropped.
        while draft.exits.len() > pinned
            && let Some(&direct) = draft.graph.exits(draft.node_back(1)).iter().find(|direct| direct.to == exit.to)
        {
            draft.pop();
            exit = direct;
        }
        draft.push(exit);
    }

    // If it has walled itself in, it backs out by ever more steps.
    let mut retreat = 1;
    let has_ended = |draft: &Draft| !draft.exits.is_empty() && outline.is_end(draft.node_back(0));
    while !has_ended(draft) && draft.drive_to(outline.ends.iter().map(|end| end.0), dice).is_none() {
        if draft.exits.len() == pinned {
            return Err(Obstacle::End);
        }
        for _ in 0..retreat.min(draft.exits.len() - pinned) {
            draft.pop();
        }
        retreat *= 2;
    }
    Ok(())
}
