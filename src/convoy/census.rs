//! Every route in turn, depth-first. A small graph has few enough that a plan can be sure that no new mission is left.

use super::draft::Draft;
use super::roads::Road;
use crate::NodeFlags;

/// Work units for a step on or back.
const STEP_WORK: usize = 2;

/// Goes through the ways of finishing a draft.
pub(super) struct Census {
    /// How many roads the draft had, which stay.
    pinned: usize,
    /// The first road that it has not tried from the draft's last node.
    untried: Road,
}

impl Census {
    pub fn new(draft: &Draft) -> Self {
        Self { pinned: draft.route.len(), untried: draft.roads.from(draft.node_back(0)).start }
    }

    /// Makes the draft the next route to an end that is no longer than `limit`. Says whether it found one in so many steps.
    pub async fn next(&mut self, draft: &mut Draft<'_>, limit: f64, steps_left: &mut usize) -> bool {
        let roads = draft.roads;
        while *steps_left > 0 {
            *steps_left -= 1;
            draft.meter.spend(STEP_WORK).await;
            let may_take = |&road: &Road| {
                let target = roads.target(road);
                let is_open = draft.is_free(target) || roads.is(target, NodeFlags::END) && !draft.is_used(target);
                is_open && draft.length + roads.length(road) <= limit
            };
            if let Some(road) = (self.untried..roads.from(draft.node_back(0)).end).find(may_take) {
                let target = roads.target(road);
                // A pinned end is the only one, so nothing lies beyond it.
                self.untried = if draft.is_free(target) { roads.from(target).start } else { roads.from(target).end };
                draft.push(road);
                if roads.is(target, NodeFlags::END) {
                    return true;
                }
            } else if draft.route.len() > self.pinned
                && let Some(road) = draft.pop()
            {
                self.untried = road + 1;
            } else {
                break;
            }
        }
        false
    }
}
