//! Routes over a graph: the shortest one, and sampling along any.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::{DVec3, Vec3};

use super::{EdgeId, Graph, NodeId};
use crate::arena::slot_of;
use crate::limits::MAX_LENGTH;
use crate::memory::{TryGrow, TryRoom};
use crate::search::Pages;
use crate::{NoRoute, Result, check};

/// A place on a route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    /// Where it is.
    pub position: Vec3,
    /// Which way the route runs there: of length 1, or 0 if the route goes nowhere.
    pub heading: Vec3,
}

/// One node of a route.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    #[cfg(feature = "ffi")]
    pub(crate) fn try_clone(&self) -> Result<Self> {
        crate::memory::try_collect(self.0.iter().copied()).map(Self)
    }

    /// Along edges that follow each other, after a straight drive to the start from `lead_in`.
    pub(crate) fn new(
        graph: &Graph,
        lead_in: Option<Vec3>,
        start: NodeId,
        edges: impl ExactSizeIterator<Item = EdgeId>,
    ) -> Result<Self> {
        let (mut stops, first) = (Vec::new(), graph.node(start)?.position);
        stops.make_room(edges.len() + 2)?;
        stops.extend(lead_in.map(|position| GraphStop { node: None, edge: None, position, distance: 0.0 }));
        let (lead, mut length) = (lead_in.map_or(0.0, |position| position.distance(first).into()), 0.0);
        stops.push(GraphStop { node: Some(start), edge: None, position: first, distance: lead });
        for edge in edges {
            let exit = graph.exit(edge)?;
            length += f64::from(exit.length);
            let position = graph.position(exit.to);
            stops.push(GraphStop { node: Some(exit.to), edge: Some(edge), position, distance: length + lead });
        }
        Ok(Self(stops))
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

    /// As [`sample`](Self::sample) with the corners rounded, so that the heading never jumps. Each turn begins `radius`
    /// before its corner and ends as far after it. The route still starts and ends at its very ends.
    pub fn sample_rounded(&self, distance: f64, radius: f32) -> Result<Pose> {
        let sharp = self.sample(distance)?;
        let distance = distance.clamp(0.0, self.length());
        let radius = f64::from(check::within("radius", radius, 0.0..=MAX_LENGTH)?);
        let reach = radius.min(distance).min(self.length() - distance);
        let (first, last) = (distance - reach, distance + reach);
        // The mean of the places within reach, which turns each corner into a parabola.
        let (mut sum, mut chord) = (DVec3::ZERO, DVec3::ZERO);
        let pairs = self.0[self.0.partition_point(|stop| stop.distance <= first).saturating_sub(1)..].windows(2);
        for pair in pairs.take_while(|pair| pair[0].distance < last).filter(|pair| pair[0].distance < pair[1].distance)
        {
            let (from, to) = (pair[0].distance.max(first), pair[1].distance.min(last));
            let along =
                (pair[1].position.as_dvec3() - pair[0].position.as_dvec3()) / (pair[1].distance - pair[0].distance);
            sum += (pair[0].position.as_dvec3() + along * (from.midpoint(to) - pair[0].distance)) * (to - from);
            chord += along * (to - from);
        }
        if last <= first {
            return Ok(sharp);
        }
        Ok(Pose { position: (sum / (last - first)).as_vec3(), heading: chord.as_vec3().normalize_or(sharp.heading) })
    }
}

impl Graph {
    /// The route whose edges' lengths add up to the least. It looks at no node that is farther from the start.
    pub fn shortest_route(&self, from: NodeId, to: NodeId) -> Result<GraphRoute> {
        const UNREACHED: (f64, EdgeId) = (f64::INFINITY, EdgeId(0));
        self.node(from).and(self.node(to))?;
        // For each node's slot, the length of the best way to it, and the last edge of that.
        let mut best = Pages::default();
        best.at_mut(slot_of(from.0), UNREACHED)?.0 = 0.0;
        // The bits of numbers that are not negative sort as the numbers do.
        let mut open = BinaryHeap::from([Reverse((0, from))]);
        while let Some(Reverse((bits, node))) = open.pop() {
            let way_to = |node: NodeId| best.at(slot_of(node.0)).unwrap_or(UNREACHED);
            if node == to {
                let (mut edges, mut node) = (Vec::new(), to);
                while node != from {
                    edges.try_push(way_to(node).1)?;
                    node = self.edge(way_to(node).1)?.from;
                }
                return GraphRoute::new(self, None, from, edges.into_iter().rev());
            }
            if f64::from_bits(bits) > way_to(node).0 {
                continue;
            }
            open.make_room(self.exits(node).len())?;
            for exit in self.exits(node) {
                let distance = f64::from_bits(bits) + f64::from(exit.length);
                let known = best.at_mut(slot_of(exit.to.0), UNREACHED)?;
                if distance < known.0 {
                    *known = (distance, exit.edge);
                    open.push(Reverse((distance.to_bits(), exit.to)));
                }
            }
        }
        Err(NoRoute::BetweenNodes(from.0, to.0).into())
    }
}
