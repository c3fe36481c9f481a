//! Routes over a graph: the shortest one, and sampling along any.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::Vec3;

use super::{EdgeId, Exit, Graph, NodeId};
use crate::arena::slot_of;
use crate::memory::TryGrow;
use crate::{NoRoute, Result, check};

/// A place on a route.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// Where it is.
    pub position: Vec3,
    /// Which way the route runs there: of length 1, or 0 if the route goes nowhere.
    pub heading: Vec3,
}

/// One node of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GraphStop {
    /// The node. For a route that starts in the middle of an edge, the first stop has none.
    pub node: Option<NodeId>,
    /// The edge that leads to it from the stop before.
    pub edge: Option<EdgeId>,
    /// Where it was when the route was made.
    pub position: Vec3,
    /// How far along the route it is.
    pub distance: f64,
}

/// A route over a graph. It keeps its shape when the graph changes.
#[derive(Clone, Debug, PartialEq)]
pub struct GraphRoute(Vec<GraphStop>);

impl GraphRoute {
    pub(crate) fn new(graph: &Graph, start: NodeId, exits: &[Exit]) -> Self {
        let mut stops =
            vec![GraphStop { node: Some(start), edge: None, position: graph.position(start), distance: 0.0 }];
        for exit in exits {
            let distance = stops[stops.len() - 1].distance + f64::from(exit.length);
            stops.push(GraphStop {
                node: Some(exit.to),
                edge: Some(exit.edge),
                position: graph.position(exit.to),
                distance,
            });
        }
        Self(stops)
    }

    /// Makes the route begin at a position short of its first node.
    pub(crate) fn lead_in(&mut self, position: Vec3, distance: f64) {
        self.0.iter_mut().for_each(|stop| stop.distance += distance);

        self.0.insert(0, GraphStop { node: None, edge: None, position, distance: 0.0 });
    }

    /// Its stops, from the start to the end.
    pub fn stops(&self) -> &[GraphStop] {
        &self.0
    }

    /// The sum of its edges' lengths.
    pub fn length(&self) -> f64 {
        self.0[self.0.len() - 1].distance
    }

    /// The place so far along it. Distances beyond either end give that end.
    pub fn sample(&self, distance: f64) -> Result<Pose> {
        let distance = check::within("distance", distance, f64::MIN..=f64::MAX)?.clamp(0.0, self.length());
        let next = self.0.partition_point(|stop| stop.distance <= distance && stop.distance < self.length());
        let (from, to) = (self.0[next.saturating_sub(1)], self.0[next]);
        let share =
            if to.distance > from.distance { (distance - from.distance) / (to.distance - from.distance) } else { 1.0 };
        Ok(Pose {
            position: from.position.lerp(to.position, share as f32),
            heading: (to.position - from.position).normalize_or_zero(),
        })
    }
}

impl Graph {
    /// The route whose edges' lengths add up to the least.
    pub fn shortest_route(&self, from: NodeId, to: NodeId) -> Result<GraphRoute> {
        self.node(from).and(self.node(to))?;
        let mut best: Vec<(f64, Option<(NodeId, Exit)>)> = Vec::new();
        best.grow_to(self.node_slots(), (f64::INFINITY, None))?;
        best[slot_of(from.0)].0 = 0.0;
        // The bits of numbers that are not negative sort as the numbers do.
        let mut open = BinaryHeap::from([Reverse((0, from))]);
        while let Some(Reverse((bits, node))) = open.pop() {
            if node == to {
                let back = std::iter::successors(best[slot_of(to.0)].1, |(before, _)| best[slot_of(before.0)].1);
                let mut exits: Vec<Exit> = back.map(|(_, exit)| exit).collect();
                exits.reverse();
                return Ok(GraphRoute::new(self, from, &exits));
            }
            if f64::from_bits(bits) > best[slot_of(node.0)].0 {
                continue;
            }
            for &exit in self.exits(node) {
                let distance = f64::from_bits(bits) + f64::from(exit.length);
                if distance < best[slot_of(exit.to.0)].0 {
                    best[slot_of(exit.to.0)] = (distance, Some((node, exit)));
                    open.push(Reverse((distance.to_bits(), exit.to)));
                }
            }
        }
        Err(NoRoute::BetweenNodes(from.0, to.0).into())
    }
}
