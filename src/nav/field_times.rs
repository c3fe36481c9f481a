//! The times of a field for a mover with dislikes, whose flood holds what counts in the choice of a way instead.

use rustc_hash::FxHashMap;

use crate::grid::{Cost, Links, Node, Pace};
use crate::memory::{TryGrow, map_bytes};
use crate::search::{Flood, UNREACHED};

/// Each is worked out when it is first asked for, along the way that the field leads.
#[derive(Default)]
pub(super) struct FieldTimes {
    known: FxHashMap<Node, Cost>,
    /// The floors of a way, each with the time of the link on from it.
    trail: Vec<(Node, Cost)>,
}

impl FieldTimes {
    pub fn forget(&mut self) {
        self.known.clear();
    }

    /// The time of a floor, as a cost. The flood must be done.
    #[inline]
    pub fn at(&mut self, links: &Links, flood: &Flood, pace: Pace, node: Node) -> Option<Cost> {
        let cost = Some(flood.cost(node)).filter(|&cost| cost != UNREACHED)?;
        Some(if links.tariff.has_dislikes() { self.follow(links, flood, pace, node) } else { cost })
    }

    fn follow(&mut self, links: &Links, flood: &Flood, pace: Pace, mut node: Node) -> Cost {
        let mut time = loop {
            if let Some(&time) = self.known.get(&node) {
                break time;
            }
            let Some(link) = flood.link_to_source(links, node) else { break flood.cost(node) };
            self.trail.push((node, links.timed_cost(node, link, pace)));
            node = link.to;
        };
        while let Some((node, link)) = self.trail.pop() {
            time = time.saturating_add(link);
            self.known.insert(node, time);
        }
        time
    }

    pub fn bytes(&self) -> usize {
        map_bytes(&self.known) + self.trail.bytes()
    }
}
