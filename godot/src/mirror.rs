//! Keeps a graph in step with the waypoints of a scene.

use std::collections::BTreeMap;

use wendway::{EdgeId, Graph, GraphEdge, GraphNode, NodeId, Result};

/// A scene's waypoint, with its instance id and those of the waypoints that it leads to.
#[derive(Clone, PartialEq)]
pub struct Waypoint {
    pub key: i64,
    pub node: GraphNode,
    pub next: Vec<(i64, f32)>,
}

/// The part of a graph that mirrors the scene.
#[derive(Default)]
pub struct Mirror {
    seen: Vec<Waypoint>,
    pub nodes: BTreeMap<i64, NodeId>,
    edges: BTreeMap<(NodeId, NodeId), EdgeId>,
}

impl Mirror {
    /// Changes only what differs, so that walkers keep their edges and what they have learnt.
    pub fn follow(&mut self, graph: &mut Graph, waypoints: Vec<Waypoint>) -> Result<()> {
        if waypoints == self.seen {
            return Ok(());
        }
        self.seen = waypoints;
        let (mut old_nodes, mut old_edges) = (std::mem::take(&mut self.nodes), std::mem::take(&mut self.edges));
        let mut outcome = Ok(());
        for Waypoint { key, node, .. } in &self.seen {
            let id = match old_nodes.remove(key).filter(|&id| graph.node(id).is_ok()) {
                Some(id) => {
                    graph.set_node(id, node.clone()).map(|()| id).or_else(|error| graph.remove_node(id).and(Err(error)))
                }
                None => graph.add_node(node.clone()),
            };
            outcome = outcome.and(id.map(|id| _ = self.nodes.insert(*key, id)));
        }
        for (from, &(to, weight)) in
            self.seen.iter().flat_map(|waypoint| waypoint.next.iter().map(|next| (waypoint.key, next)))
        {
            let ends = self.nodes.get(&from).copied().zip(self.nodes.get(&to).copied());
            let Some(ends) = ends.filter(|ends| !self.edges.contains_key(ends)) else { continue };
            let edge = GraphEdge { weight, ..GraphEdge::new(ends.0, ends.1) };
            let id = match old_edges.get(&ends).filter(|&&id| graph.edge(id).is_ok()) {
                Some(&id) => graph.set_edge(id, edge).map(|()| id),
                None => graph.add_edge(edge),
            };
            if let Ok(id) = id {
                old_edges.remove(&ends);
                self.edges.insert(ends, id);
            }
            outcome = outcome.and(id.map(drop));
        }
        // The game may have removed some of these already.
        old_edges.into_values().for_each(|id| drop(graph.remove_edge(id)));
        old_nodes.into_values().for_each(|id| drop(graph.remove_node(id)));
        outcome
    }
}
