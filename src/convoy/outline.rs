//! What a request needs to know of the whole level.

use glam::Vec3;

use super::ConvoyRequest;
use crate::error::ensure;
use crate::{Graph, NodeFlags, NodeId, Result};

pub(super) struct Outline {
    pub starts: Vec<NodeId>,
    /// Sorted by id, with their positions.
    pub ends: Vec<(NodeId, Vec3)>,
    pub intermediates: Vec<(NodeId, Vec3)>,
    pub center: Vec3,
    /// How far the farthest node is from the centre. Never 0.
    pub radius: f32,
}

impl Outline {
    pub fn new(graph: &Graph, request: &ConvoyRequest) -> Result<Self> {
        let either = |pinned: Option<NodeId>, flag| pinned.map_or_else(|| graph.flagged(flag), |node| vec![node]);
        let (mut starts, mut ends) = (either(request.start(), NodeFlags::START), either(request.end, NodeFlags::END));
        starts.retain(|start| !request.via.contains(start) && request.end != Some(*start));
        ensure!(!starts.is_empty(), "the graph has no start node; flag one, or pin the start");
        ensure!(!ends.is_empty(), "the graph has no end node; flag one, or pin the end");
        ends.sort_unstable();

        let positions = || graph.nodes().map(|(_, node)| node.position);
        let center = positions().fold(Vec3::MAX, Vec3::min).midpoint(positions().fold(Vec3::MIN, Vec3::max));
        let radius = positions().map(|position| position.distance(center)).fold(1e-6, f32::max);
        let placed = |nodes: Vec<NodeId>| nodes.into_iter().map(|node| (node, graph.position(node))).collect();
        Ok(Self {
            starts,
            ends: placed(ends),
            intermediates: placed(graph.flagged(NodeFlags::INTERMEDIATE)),
            center,
            radius,
        })
    }

    pub fn is_end(&self, node: NodeId) -> bool {
        self.ends.binary_search_by_key(&node, |end| end.0).is_ok()
    }
}
