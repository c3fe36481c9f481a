//! Finds the mistakes in a graph.

use super::{Graph, NodeFlags, NodeId};
use crate::arena::slot_of;

/// What kind of mistake a graph's finding is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphFindingKind {
    /// A node, not an end, that can be left only the way that it was entered, or not at all.
    DeadEnd,
    /// A node that no start leads to. Without starts, one that no edge leads to.
    Unreachable,
    /// A start with no route to an end, in a graph that has ends.
    StartWithoutEnd,
}

/// One mistake in a graph.
#[derive(Clone, Debug, PartialEq)]
pub struct GraphFinding {
    /// What kind it is.
    pub kind: GraphFindingKind,
    /// The node at fault.
    pub node: NodeId,
    /// What is wrong and what to do about it, for a designer.
    pub message: String,
}

impl Graph {
    /// Lists dead ends, unreachable nodes and starts with no route to an end.
    pub fn audit(&self) -> Vec<GraphFinding> {
        let (starts, ends) = (self.starts(), self.nodes().filter(|(_, node)| node.flags.contains(NodeFlags::END)));
        let ends: Vec<NodeId> = ends.map(|(id, _)| id).collect();
        let sources = |node: NodeId| {
            let entrances = self.nodes.find(node.0).map_or(&[][..], |entry| &entry.entrances);
            entrances.iter().filter_map(|&edge| self.edge(edge).ok()).map(|edge| edge.from)
        };
        let is_reached = self.spread(starts, |node| self.exits(node).iter().map(|exit| exit.to));
        let can_finish = self.spread(&ends, sources);

        let mut findings = Vec::new();
        for (id, node) in self.nodes() {
            let mut report = |kind, problem| {
                findings.push(GraphFinding { kind, node: id, message: format!("The {} {problem}", self.label(id)) })
            };
            let only_leads_back = self
                .exits(id)
                .iter()
                .all(|exit| exit.to == id || sources(id).all(|from| from == exit.to) && sources(id).next().is_some());
            if only_leads_back
                && !node.flags.contains(NodeFlags::END)
                && (self.exits(id).is_empty() || !node.flags.contains(NodeFlags::START))
            {
                report(GraphFindingKind::DeadEnd, "is a dead end. Add a way on from it, or flag it as an end.");
            }
            if if starts.is_empty() { sources(id).next().is_none() } else { !is_reached[slot_of(id.0)] } {
                report(GraphFindingKind::Unreachable, "cannot be reached. Add an edge that leads to it, or remove it.");
            }
            if node.flags.contains(NodeFlags::START) && !ends.is_empty() && !can_finish[slot_of(id.0)] {
                report(
                    GraphFindingKind::StartWithoutEnd,
                    "is a start with no route to an end. Check its edges' directions.",
                );
            }
        }
        findings
    }

    /// Which nodes, by slot, can be got to from `seeds`.
    fn spread<I: Iterator<Item = NodeId>>(&self, seeds: &[NodeId], onward: impl Fn(NodeId) -> I) -> Vec<bool> {
        let (mut seen, mut waiting) = (vec![false; self.node_slots()], seeds.to_vec());
        while let Some(node) = waiting.pop() {
            if !std::mem::replace(&mut seen[slot_of(node.0)], true) {
                waiting.extend(onward(node));
            }
        }
        seen
    }
}
