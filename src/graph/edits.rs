//! Changing a graph. Each call takes its memory first, and applies whole or not at all.

use std::iter::{empty, once};

use glam::Vec3;

use super::snapshot::Undo;
use super::{EdgeId, Entry, Exit, Graph, GraphEdge, GraphNode, NodeFlags, NodeId};
use crate::arena::slot_of;
use crate::error::ensure;
use crate::memory::{TryGrow, probe, try_collect};
use crate::{Result, check};

impl Graph {
    /// Adds a node.
    pub fn add_node(&mut self, node: GraphNode) -> Result<NodeId> {
        node.check()?;
        let id = self.nodes.next_ids().next().map(NodeId).unwrap_or_default();
        self.insert_nodes(once(node), 1).map(|()| id)
    }

    /// Adds many nodes and gives their ids. If one is bad, none is added.
    pub fn add_nodes(&mut self, nodes: &[GraphNode]) -> Result<Vec<NodeId>> {
        nodes
            .iter()
            .enumerate()
            .try_for_each(|(index, node)| node.check().map_err(|error| error.at("nodes", index)))?;
        let ids = try_collect(self.nodes.next_ids().take(nodes.len()).map(NodeId))?;
        probe(nodes.iter().map(|node| node.name.len().next_multiple_of(32)).sum())?;
        let starts = nodes.iter().filter(|node| node.flags.contains(NodeFlags::START)).count();
        self.insert_nodes(nodes.iter().cloned(), starts).map(|()| ids)
    }

    /// At most `starts` of them are starts.
    fn insert_nodes(&mut self, nodes: impl ExactSizeIterator<Item = GraphNode>, starts: usize) -> Result<()> {
        if nodes.len() == 0 {
            return Ok(());
        }
        self.nodes.reserve(nodes.len())?;
        self.starts.make_room(starts)?;
        let undo = self.undo_for((empty(), nodes.len()), (empty(), 0))?;
        for node in nodes {
            let id = self.nodes.insert(Entry { node, exits: Vec::new(), entrances: Vec::new() })?;
            self.review_start(slot_of(id));
        }
        self.revise(undo);
        Ok(())
    }

    /// Moves, renames or reflags a node, which keeps its id and its edges.
    pub fn set_node(&mut self, id: NodeId, node: GraphNode) -> Result<()> {
        node.check()?;
        let sources = self.nodes.get(id.0)?.entrances.iter().filter_map(|&edge| Some(self.edges.find(edge.0)?.from));
        let mut sources = try_collect(sources.chain([id]))?;
        sources.sort_unstable();
        sources.dedup();
        self.starts.make_room(1)?;
        let undo = self.undo_for((sources.iter().copied(), 0), (empty(), 0))?;
        self.nodes.get_mut(id.0)?.node = node;
        for source in sources {
            for place in 0..self.exits(source).len() {
                self.nodes.get_mut(source.0)?.exits[place] = self.exit(self.exits(source)[place].edge)?;
            }
        }
        self.review_start(slot_of(id.0));
        self.revise(undo);
        Ok(())
    }

    /// Removes a node and every edge to or from it.
    pub fn remove_node(&mut self, id: NodeId) -> Result<()> {
        let entry = self.nodes.get(id.0)?;
        let edges = || entry.exits.iter().map(|exit| exit.edge).chain(entry.entrances.iter().copied());
        let ends = edges().filter_map(|edge| self.edges.find(edge.0)).flat_map(|edge| [edge.from, edge.to]);
        let undo = self.undo_for((ends.chain([id]), 0), (edges(), 0))?;
        let entry = self.nodes.get_mut(id.0)?;
        let (exits, entrances) = (std::mem::take(&mut entry.exits), std::mem::take(&mut entry.entrances));
        let leaving = exits.into_iter().filter(|exit| exit.to != id).map(|exit| exit.edge);
        leaving.chain(entrances).try_for_each(|edge| self.unlink(edge))?;
        self.nodes.remove(id.0)?;
        self.review_start(slot_of(id.0));
        self.revise(undo);
        Ok(())
    }

    /// Adds an edge.
    pub fn add_edge(&mut self, edge: GraphEdge) -> Result<EdgeId> {
        let id = self.edges.next_ids().next().map(EdgeId).unwrap_or_default();
        self.exit_for(id, &edge)?;
        self.insert_edges(&[edge], &[id]).map(|()| id)
    }

    /// Adds many edges and gives their ids. If one is bad, none is added.
    pub fn add_edges(&mut self, edges: &[GraphEdge]) -> Result<Vec<EdgeId>> {
        for (index, edge) in edges.iter().enumerate() {
            self.exit_for(EdgeId(0), edge).map_err(|error| error.at("edges", index))?;
        }
        let ids = try_collect(self.edges.next_ids().take(edges.len()).map(EdgeId))?;
        self.insert_edges(edges, &ids).map(|()| ids)
    }

    /// Adds a straight edge of weight 1 in each direction.
    pub fn link(&mut self, a: NodeId, b: NodeId) -> Result<[EdgeId; 2]> {
        self.node(a).and(self.node(b))?;
        let ids = [0, 1].map(|place| self.edges.next_ids().nth(place).map(EdgeId).unwrap_or_default());
        self.insert_edges(&[GraphEdge::new(a, b), GraphEdge::new(b, a)], &ids).map(|()| ids)
    }

    /// The edges have been checked, and `ids` are the next.
    fn insert_edges(&mut self, edges: &[GraphEdge], ids: &[EdgeId]) -> Result<()> {
        if edges.is_empty() {
            return Ok(());
        }
        self.edges.reserve(edges.len())?;
        let undo = self.undo_for((edges.iter().flat_map(|edge| [edge.from, edge.to]), 0), (empty(), edges.len()))?;
        for (done, (edge, &id)) in edges.iter().zip(ids).enumerate() {
            if let Err(error) = self.attach(edge.from, self.exit_for(id, edge)?) {
                for edge in &edges[..done] {
                    self.nodes.get_mut(edge.from.0)?.exits.pop();
                    self.nodes.get_mut(edge.to.0)?.entrances.pop();
                }
                return Err(error);
            }
        }
        for &edge in edges {
            self.edges.insert(edge)?;
            self.review_start(slot_of(edge.from.0));
        }
        self.revise(undo);
        Ok(())
    }

    fn attach(&mut self, from: NodeId, exit: Exit) -> Result<()> {
        self.nodes.get_mut(from.0)?.exits.make_room(1)?;
        self.nodes.get_mut(exit.to.0)?.entrances.try_push(exit.edge)?;
        self.nodes.get_mut(from.0).map(|entry| entry.exits.push(exit))
    }

    /// Changes an edge's length, weight or value. It keeps its id and its nodes.
    pub fn set_edge(&mut self, id: EdgeId, edge: GraphEdge) -> Result<()> {
        let (old, exit) = (*self.edge(id)?, self.exit_for(id, &edge)?);
        ensure!(
            (old.from, old.to) == (edge.from, edge.to),
            "edge {} cannot change its nodes; remove it and add another",
            id.0
        );
        let undo = self.undo_for((once(edge.from), 0), (once(id), 0))?;
        *self.edges.get_mut(id.0)? = edge;
        self.nodes.get_mut(edge.from.0)?.exits.iter_mut().filter(|old| old.edge == id).for_each(|old| *old = exit);
        self.review_start(slot_of(edge.from.0));
        self.revise(undo);
        Ok(())
    }

    /// Removes an edge.
    pub fn remove_edge(&mut self, id: EdgeId) -> Result<()> {
        let edge = self.edge(id)?;
        let undo = self.undo_for(([edge.from, edge.to].into_iter(), 0), (once(id), 0))?;
        self.unlink(id)?;
        self.revise(undo);
        Ok(())
    }

    /// Says which way is up, for convoys. That is +y at first, or the up of the grid that it was made from.
    pub fn set_up_axis(&mut self, up: Vec3) -> Result<()> {
        let up = check::finite("up", up)?.as_dvec3().normalize_or_zero().as_vec3();
        ensure!(up != Vec3::ZERO, "up is zero, but it must be a direction");
        if up != self.up_axis {
            let undo = Undo { up_axis: Some(self.up_axis), ..self.undo_for((empty(), 0), (empty(), 0))? };
            self.up_axis = up;
            self.revise(undo);
        }
        Ok(())
    }

    fn unlink(&mut self, id: EdgeId) -> Result<()> {
        let edge = self.edges.remove(id.0)?;
        self.nodes.get_mut(edge.from.0)?.exits.retain(|exit| exit.edge != id);
        self.nodes.get_mut(edge.to.0)?.entrances.retain(|&entrance| entrance != id);
        self.review_start(slot_of(edge.from.0));
        Ok(())
    }
}
