//! A request that has been checked, with all that it borrowed and what the planner remembered when it was made.

use glam::Vec3;

use super::history::History;
use super::roads::Slot;
use super::{ConvoyPlanner, ConvoyRequest, Departure, ScoreWeights, Strategy};
use crate::arena::slot_of;
use crate::error::ensure;
use crate::limits::MAX_LENGTH;
use crate::memory::try_collect;
use crate::{Graph, NodeFlags, NodeId, Result, check};

pub(super) struct Brief {
    pub length: f32,
    pub seed: u64,
    pub strategy: Strategy,
    pub candidates: u32,
    pub best: usize,
    pub weights: ScoreWeights,
    /// The position on the road that it first drives from.
    pub lead_in: Option<Vec3>,
    pub via: Vec<Slot>,
    start: Option<NodeId>,
    end: Option<NodeId>,
    /// Sorted.
    pinned: Vec<NodeId>,
    pub history: History,
}

impl Brief {
    pub fn new(planner: &ConvoyPlanner, graph: &Graph, request: &ConvoyRequest) -> Result<Self> {
        let ConvoyRequest { length, seed, strategy, departure, end, via, candidates, best, weights } = *request;
        check::within("length", length, 0.001..=MAX_LENGTH)?;
        check::within("candidates", candidates, 1..=4096)?;
        check::within("best", best, 1..=4096)?;
        weights.check()?;
        let (lead_in, start) = match departure {
            Departure::AnyStart => (None, None),
            Departure::Node(node) => (None, Some(node)),
            Departure::Road(position, node) => (Some(check::finite("the position on the road", position)?), Some(node)),
        };
        let mut pinned = try_collect(via.iter().copied().chain(end).chain(start))?;
        pinned.iter().try_for_each(|&node| graph.node(node).map(drop))?;
        pinned.sort_unstable();
        let twice = pinned.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| graph.label(pair[0]));
        ensure!(twice.is_none(), "{} is pinned twice, but a route visits no node twice", twice.unwrap_or_default());
        let via = try_collect(via.iter().map(|node| slot_of(node.0) as Slot))?;
        Ok(Self {
            length,
            seed,
            strategy,
            candidates,
            best: best as usize,
            weights,
            lead_in,
            via,
            start,
            end,
            pinned,
            history: planner.history.try_clone()?,
        })
    }

    pub fn check_pins(&self, graph: &Graph) -> Result<()> {
        self.pinned.iter().try_for_each(|&node| graph.node(node).map(drop))
    }

    /// The parts that a node plays in this request.
    pub fn flags_of(&self, id: NodeId, mut flags: NodeFlags) -> NodeFlags {
        let is_a_start = || flags.contains(NodeFlags::START) && self.pinned.binary_search(&id).is_err();
        flags.set(NodeFlags::START, self.start.map_or_else(is_a_start, |start| start == id));
        flags.set(NodeFlags::END, self.end.map_or(flags.contains(NodeFlags::END), |end| end == id));
        flags
    }

    /// The nodes that a route enters only when their turn has come.
    pub fn kept(&self) -> impl Iterator<Item = Slot> {
        self.via.iter().copied().chain(self.end.map(|end| slot_of(end.0) as Slot))
    }

    /// Whether it asks for a mission unlike those remembered. A convoy on the road goes on with the one that it has.
    pub fn wants_variety(&self) -> bool {
        self.weights.overlap > 0.0 && self.lead_in.is_none() && !self.history.routes.is_empty()
    }
}
