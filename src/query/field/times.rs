//! The times of a field for a mover with dislikes, whose flood holds what counts in the choice of a way instead.

use rustc_hash::FxHashMap;

use crate::level::{Cost, Node, Pace};
use crate::links::Links;
use crate::memory::{TryGrow, TryRoom, map_bytes};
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
        Some(if links.cost_table.has_dislikes() { self.follow(links, flood, pace, node) } else { cost })
    }

    /// What there is no memory to note is only added up.
    fn follow(&mut self, links: &Links, flood: &Flood, pace: Pace, mut node: Node) -> Cost {
        let mut unnoted: Option<Cost> = None;
        let mut time = loop {
            if let Some(&time) = self.known.get(&node) {
                break time;
            }
            let Some(link) = flood.link_to_source(links, node) else { break flood.cost(node) };
            let cost = links.timed_cost(node, link, pace);
            if unnoted.is_some() || self.trail.try_push((node, cost)).is_err() {
                unnoted = Some(unnoted.unwrap_or(0).saturating_add(cost));
            }
            node = link.to;
        };
        time = time.saturating_add(unnoted.unwrap_or(0));
        while let Some((node, link)) = self.trail.pop() {
            time = time.saturating_add(link);
            if self.known.make_room(1).is_ok() {
                self.known.insert(node, time);
            }
        }
        time
    }

    pub fn bytes(&self) -> usize {
        map_bytes(&self.known) + self.trail.bytes()
    }
}
