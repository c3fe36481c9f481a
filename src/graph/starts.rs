//! The start nodes, kept in a list so that a spawn need not look through the graph.

use super::{Graph, NodeFlags, NodeId};
use crate::Result;
use crate::arena::slot_of;
use crate::memory::TryGrow;

#[derive(Default)]
pub(super) struct Starts {
    /// By rising slot.
    nodes: Vec<NodeId>,
    /// For each of those, whether no walker can leave it; and how many such there are.
    is_closed: Vec<bool>,
    closed: usize,
}

impl Starts {
    pub fn make_room(&mut self, count: usize) -> Result<()> {
        self.nodes.make_room(count).and(self.is_closed.make_room(count))
    }
}

impl Graph {
    pub(crate) fn starts(&self) -> &[NodeId] {
        &self.starts.nodes
    }

    pub(crate) fn has_a_closed_start(&self) -> bool {
        self.starts.closed > 0
    }

    /// Whether a walker can leave it.
    pub(crate) fn is_open(&self, id: NodeId) -> bool {
        self.exits(id).iter().any(|exit| exit.weight > 0.0)
    }

    /// Takes in what an edit has done to the node in a slot, or to its exits.
    pub(super) fn review_start(&mut self, slot: usize) {
        let start = self.node_in(slot).filter(|(_, node)| node.flags.contains(NodeFlags::START));
        let start = start.map(|(id, _)| (id, !self.is_open(id)));
        let Starts { nodes, is_closed, closed } = &mut self.starts;
        let place = nodes.binary_search_by_key(&slot, |node| slot_of(node.0));
        *closed -= usize::from(place.is_ok_and(|place| is_closed[place]));
        *closed += usize::from(start.is_some_and(|start| start.1));
        match (place, start) {
            (Ok(place), Some(start)) => (nodes[place], is_closed[place]) = start,
            (Ok(place), None) => _ = (nodes.remove(place), is_closed.remove(place)),
            (Err(place), Some(start)) => {
                nodes.insert(place, start.0);
                is_closed.insert(place, start.1);
            }
            (Err(_), None) => {}
        }
    }
}
