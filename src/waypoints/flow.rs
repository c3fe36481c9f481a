//! The flow preview: where walkers would go, worked out rather than simulated.
//!
//! The rule against turning back makes the next choice depend on the last edge, so the Markov chain runs over edges.

use super::{Walkers, starts};
use crate::arena::slot_of;
use crate::memory::{TryGrow, try_collect};
use crate::{EdgeId, Graph, NodeFlags, NodeId, Result, check};

/// The most crossings times edges that one preview may take.
const MAX_WORK: u64 = 1 << 28;

impl Walkers {
    /// Each edge's expected share of all crossings, when walkers from `from` (or from every start node, if that is
    /// empty) each make `crossings` of them or finish first. It uses the present weights and learns nothing.
    pub fn preview_flow(&self, graph: &Graph, from: &[NodeId], crossings: u32) -> Result<Vec<(EdgeId, f32)>> {
        let starts = starts(graph, from)?;
        check::within("crossings", crossings, 1..=u32::MAX)?;
        check::at_most("crossings times edges", u64::from(crossings) * graph.edge_slots() as u64, MAX_WORK)?;
        let [mut now, mut next, mut totals] = [const { Vec::new() }; 3];
        [&mut now, &mut next, &mut totals]
            .into_iter()
            .try_for_each(|shares| shares.grow_to(graph.edge_slots(), 0.0))?;

        let pour = |shares: &mut [f64], node, came_from, amount: f64| {
            let candidates = self.chooser.candidates(graph, node, came_from);
            let total: f64 = candidates.clone().map(|(_, weight)| weight).sum();
            candidates.for_each(|(exit, weight)| shares[slot_of(exit.edge.0)] += amount * weight / total);
        };
        starts.iter().for_each(|&start| pour(&mut now, start, None, 1.0));
        for _ in 0..crossings {
            for (id, edge) in graph.edges() {
                let amount = std::mem::take(&mut now[slot_of(id.0)]);
                totals[slot_of(id.0)] += amount;
                // Traces are dropped before they turn denormal.
                if amount > 1e-30 && !graph.has_flag(edge.to, NodeFlags::END) {
                    pour(&mut next, edge.to, Some(edge.from), amount);
                }
            }
            std::mem::swap(&mut now, &mut next);
        }
        let total: f64 = totals.iter().sum();
        try_collect(graph.edges().map(|(id, _)| (id, (totals[slot_of(id.0)] / total) as f32)))
    }
}
