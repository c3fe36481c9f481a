//! A route in the making, which never visits a node twice.

use rand::RngExt;

use crate::arena::slot_of;
use crate::dice::Dice;
use crate::graph::Exit;
use crate::memory::TryGrow;
use crate::{Graph, GraphRoute, NodeId, Result};

/// What an attempt could not get to.
#[derive(Clone, Copy)]
pub(super) enum Obstacle {
    Via,
    Intermediate,
    End,
}

/// Each is the number of the draft or the search that last set it, so nothing needs clearing.
#[derive(Clone, Copy, Default)]
struct Marks {
    used: u32,
    kept: u32,
    seen: u32,
}

pub(super) struct Draft<'a> {
    pub graph: &'a Graph,
    start: NodeId,
    pub exits: Vec<Exit>,
    pub length: f64,
    marks: Vec<Marks>,
    drafts: u32,
    searches: u32,
    /// A search's queue: the edge that found each node, and the place in the queue that it led from.
    queue: Vec<(Exit, Option<u32>)>,
}

impl<'a> Draft<'a> {
    pub fn new(graph: &'a Graph) -> Result<Self> {
        let (mut marks, mut queue) = (Vec::new(), Vec::new());
        marks.grow_to(graph.node_slots(), Marks::default())?;
        queue.make_room(graph.node_slots())?;
        Ok(Self {
            graph,
            start: NodeId::default(),
            exits: Vec::new(),
            length: 0.0,
            marks,
            drafts: 0,
            searches: 0,
            queue,
        })
    }

    /// Starts afresh. The `kept` nodes are for later, so the route enters one only when it is the goal.
    pub fn begin(&mut self, start: NodeId, kept: impl Iterator<Item = NodeId>) {
        self.exits.clear();
        (self.start, self.length, self.drafts) = (start, 0.0, self.drafts + 1);
        self.marks[slot_of(start.0)].used = self.drafts;
        kept.for_each(|node| self.keep(node));
    }

    pub fn keep(&mut self, node: NodeId) {
        self.marks[slot_of(node.0)].kept = self.drafts;
    }

    pub fn is_used(&self, node: NodeId) -> bool {
        self.marks[slot_of(node.0)].used == self.drafts
    }

    pub fn is_free(&self, node: NodeId) -> bool {
        !self.is_used(node) && self.marks[slot_of(node.0)].kept != self.drafts
    }

    /// The node that the route has got to, or the one so many before it.
    pub fn node_back(&self, steps: usize) -> NodeId {
        self.exits.iter().rev().nth(steps).map_or(self.start, |exit| exit.to)
    }

    pub fn push(&mut self, exit: Exit) {
        self.marks[slot_of(exit.to.0)].used = self.drafts;
        self.exits.push(exit);
        self.length += f64::from(exit.length);
    }

    /// Takes the last edge back, which frees its node.
    pub fn pop(&mut self) -> Option<Exit> {
        let exit = self.exits.pop()?;
        self.marks[slot_of(exit.to.0)].used = 0;
        self.length -= f64::from(exit.length);
        Some(exit)
    }

    /// Searches breadth-first, past no node of the route, and drives to the first goal that it finds.
    pub fn drive_to(&mut self, is_goal: impl Fn(NodeId) -> bool, dice: &mut Dice) -> Option<NodeId> {
        self.searches += 1;
        self.queue.clear();
        let (mut place, turn) = (None, dice.random::<u32>());
        loop {
            let node = place.map_or(Some(self.node_back(0)), |place: u32| {
                self.queue.get(place as usize).map(|(exit, _)| exit.to)
            })?;
            // Each node's edges are taken from a random one on, so that equal ways all get their turn.
            let exits = self.graph.exits(node);
            let (later, first) =
                exits.split_at(((turn ^ node.0 as u32).wrapping_mul(0x9e37_79b9) >> 16) as usize % exits.len().max(1));
            for &exit in first.iter().chain(later) {
                if !self.is_used(exit.to) && is_goal(exit.to) {
                    let back = std::iter::successors(Some((exit, place)), |(_, from)| {
                        from.map(|from| self.queue[from as usize])
                    });
                    back.collect::<Vec<_>>().into_iter().rev().for_each(|(exit, _)| self.push(exit));
                    return Some(exit.to);
                }
                if self.is_free(exit.to)
                    && std::mem::replace(&mut self.marks[slot_of(exit.to.0)].seen, self.searches) != self.searches
                {
                    self.queue.push((exit, place));
                }
            }
            place = Some(place.map_or(0, |place| place + 1));
        }
    }

    pub fn route(&self) -> GraphRoute {
        GraphRoute::new(self.graph, self.start, &self.exits)
    }
}
