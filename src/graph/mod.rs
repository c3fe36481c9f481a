//! A directed graph of waypoints or roads, which walkers and convoys travel.

mod audit;
mod derive;
mod edits;
mod route;
mod save;
mod snapshot;
mod starts;

use bitflags::bitflags;
use glam::Vec3;

pub use self::audit::{GraphFinding, GraphFindingKind};
pub use self::route::{GraphRoute, GraphStop, Pose};
use self::snapshot::Undo;
use self::starts::Starts;
use crate::arena::Arena;
use crate::checksum::Checksum;
use crate::limits::{MAX_LENGTH, MAX_WEIGHT};
use crate::snapshot::{Lineage, Stamp};
use crate::{Result, check};

/// Names a node within its graph. Never 0, and never reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct NodeId(pub u64);

/// Names an edge within its graph. Never 0, and never reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct EdgeId(pub u64);

bitflags! {
    /// The parts that a node can play, in any combination.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct NodeFlags: u32 {
        /// Walkers spawn and convoys start here.
        const START = 1;
        /// Walkers finish and convoys end here.
        const END = 2;
        /// Convoys may be routed by way of it.
        const INTERMEDIATE = 4;
    }
}

/// A waypoint or a crossroads.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GraphNode {
    /// Where it is in the world.
    pub position: Vec3,
    /// What messages call it. May be empty.
    pub name: String,
    /// The parts that it can play.
    pub flags: NodeFlags,
    /// The game's own value.
    pub user_data: u64,
}

impl GraphNode {
    /// A node with no name.
    pub fn new(position: Vec3, flags: NodeFlags) -> Self {
        Self { position, flags, ..Self::default() }
    }

    fn check(&self) -> Result<()> {
        check::within(
            "the node's distance from the origin",
            check::finite("position", self.position)?.abs().max_element(),
            0.0..=MAX_LENGTH,
        )
        .map(drop)
    }
}

/// A one-way link. A two-way link is two edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GraphEdge {
    /// Where it starts.
    pub from: NodeId,
    /// Where it ends.
    pub to: NodeId,
    /// Its length, or `None` for the straight distance between its nodes, wherever they are moved.
    pub length: Option<f32>,
    /// How likely a walker is to take it, relative to the other edges from its node. 0 for never.
    pub weight: f32,
    /// The game's own value.
    pub user_data: u64,
}

impl GraphEdge {
    /// A straight edge of weight 1.
    pub fn new(from: NodeId, to: NodeId) -> Self {
        Self { from, to, length: None, weight: 1.0, user_data: 0 }
    }
}

/// An edge as seen from its start, with all that a search needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Exit {
    pub edge: EdgeId,
    pub to: NodeId,
    pub length: f32,
    pub weight: f32,
}

struct Entry {
    node: GraphNode,
    exits: Vec<Exit>,
    entrances: Vec<EdgeId>,
}

/// Nodes with positions, and directed edges with lengths and weights. All of it can change during play.
pub struct Graph {
    nodes: Arena<Entry>,
    edges: Arena<GraphEdge>,
    starts: Starts,
    /// Of length 1.
    up_axis: Vec3,
    revision: u64,
    stamp: Stamp,
    lineage: Lineage<Undo>,
}

impl Default for Graph {
    fn default() -> Self {
        Self {
            nodes: Arena::new("node"),
            edges: Arena::new("edge"),
            starts: Starts::default(),
            up_axis: Vec3::Y,
            revision: 0,
            stamp: Stamp::default(),
            lineage: Lineage::default(),
        }
    }
}

impl Graph {
    /// A node, as it was last given.
    pub fn node(&self, id: NodeId) -> Result<&GraphNode> {
        self.nodes.get(id.0).map(|entry| &entry.node)
    }

    /// An edge, as it was last given.
    pub fn edge(&self, id: EdgeId) -> Result<&GraphEdge> {
        self.edges.get(id.0)
    }

    /// Every node.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (NodeId, &GraphNode)> {
        self.nodes.iter().map(|(id, entry)| (NodeId(id), &entry.node))
    }

    /// Every edge.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = (EdgeId, &GraphEdge)> {
        self.edges.iter().map(|(id, edge)| (EdgeId(id), edge))
    }

    /// Rises with every change.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// A hash of its nodes and edges. Two games that differ here have gone out of step.
    pub fn checksum(&self) -> u64 {
        let node = |sum: Checksum, (id, entry): (u64, &Entry)| {
            let sum = sum.word(id).vector(entry.node.position).word(entry.node.flags.bits()).word(entry.node.user_data);
            entry
                .exits
                .iter()
                .fold(sum, |sum, exit| sum.word(exit.edge.0).word(exit.to.0).floats([exit.length, exit.weight]))
        };
        let sum = self.nodes.iter().fold(Checksum::default(), node);
        if self.up_axis == Vec3::Y { sum } else { sum.vector(self.up_axis) }.finish()
    }

    pub(crate) fn up_axis(&self) -> Vec3 {
        self.up_axis
    }

    /// The edges from a node, oldest first; none if it is gone.
    pub(crate) fn exits(&self, id: NodeId) -> &[Exit] {
        self.nodes.find(id.0).map_or(&[], |entry| &entry.exits)
    }

    pub(crate) fn exit(&self, id: EdgeId) -> Result<Exit> {
        self.exit_for(id, self.edge(id)?)
    }

    /// The node in a slot, if there is one.
    pub(crate) fn node_in(&self, slot: usize) -> Option<(NodeId, &GraphNode)> {
        self.nodes.at(slot).map(|entry| (NodeId(self.nodes.id_at(slot)), &entry.node))
    }

    /// The position of a node that is known to exist.
    pub(crate) fn position(&self, id: NodeId) -> Vec3 {
        self.nodes.find(id.0).expect("the node exists").node.position
    }

    pub(crate) fn has_flag(&self, id: NodeId, flag: NodeFlags) -> bool {
        self.nodes.find(id.0).is_some_and(|entry| entry.node.flags.contains(flag))
    }

    pub(crate) fn node_slots(&self) -> usize {
        self.nodes.slot_count()
    }

    pub(crate) fn edge_slots(&self) -> usize {
        self.edges.slot_count()
    }

    /// How messages refer to a node.
    pub(crate) fn label(&self, id: NodeId) -> String {
        match self.node(id) {
            Ok(node) if !node.name.is_empty() => format!("node \"{}\"", node.name),
            _ => format!("node {}", id.0),
        }
    }

    fn exit_for(&self, id: EdgeId, edge: &GraphEdge) -> Result<Exit> {
        let straight = self.node(edge.from)?.position.distance(self.node(edge.to)?.position);
        let length = edge.length.map_or(Ok(straight), |length| check::within("length", length, 0.0..=MAX_LENGTH))?;
        Ok(Exit { edge: id, to: edge.to, length, weight: check::within("weight", edge.weight, 0.0..=MAX_WEIGHT)? })
    }
}
