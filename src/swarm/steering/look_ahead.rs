//! Going straight: the farthest floor along the field that a body can reach in a line, at no more cost.

use crate::level::{CELL_COST, Cost, Node};
use crate::links::Links;
use crate::search::{Surcharges, body_line_over, crosses_dislikes};
use crate::swarm::goal::field::FlowField;

/// How many floors ahead an agent looks.
const FARTHEST: usize = 64;

/// A field that is fled ends in corners, which are best not headed for from afar.
const FARTHEST_FLEEING: usize = 4;

#[derive(Clone, Copy)]
pub(crate) struct LookAhead<'a> {
    pub links: &'a Links,
    pub field: &'a FlowField,
    /// The crowd costs, but for those of agents that were moving, and will be gone by the time that this one gets there.
    pub surcharges: Surcharges<'a>,
}

impl LookAhead<'_> {
    /// Whether the line between two floors is free, and costs no more than `cost` give or take rounding. The crowd
    /// weights in that cost must not buy a short cut over disliked ground.
    #[inline]
    pub fn is_clear(&self, from: Node, to: Node, cost: Cost) -> bool {
        body_line_over(self.links, from, to, self.surcharges)
            .is_some_and(|line| line <= cost.saturating_add(CELL_COST / 1024))
            && !crosses_dislikes(self.links, from, to)
    }

    /// Tries lines to ever farther floors until one fails. Also says whether none did.
    pub fn farthest(&self, from: Node) -> (Node, bool) {
        let Self { links, field, .. } = *self;
        let cost = field.cost(from);
        let farthest = if field.flees { FARTHEST_FLEEING } else { FARTHEST };
        let Some(mut best) = field.next(links, from) else { return (from, true) };
        let mut steps = 1;
        while steps < farthest {
            let node = field.ahead(links, best, steps);
            if node == best {
                break;
            }
            if !self.is_clear(from, node, cost.abs_diff(field.cost(node))) {
                return (best, false);
            }
            best = node;
            steps *= 2;
        }
        (best, true)
    }
}
