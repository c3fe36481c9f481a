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
    goal: u32,
}

pub(super) struct Draft<'a> {
    pub graph: &'a Graph,
    start: NodeId,
    pub exits: Vec<Exit>,
    pub length: f64,
    marks: Vec<Marks>,
    drafts: u32,
    searches: u32,
    /// A compact copy of the graph, as a request searches it hundreds of times: where each slot's edges begin, and the
    /// slot that each leads to.
    firsts: Vec<u32>,
    targets: Vec<u32>,
    roads: Vec<Exit>,
    /// A search's queue: the edge that found each node, and the place in the queue that it led from.
    queue: Vec<(u32, u32)>,
}

impl<'a> Draft<'a> {
    pub fn new(graph: &'a Graph) -> Result<Self> {
        let (mut marks, mut queue, mut firsts, mut roads) = (Vec::new(), Vec::new(), Vec::new(), Vec::<Exit>::new());
        marks.grow_to(graph.node_slots(), Marks::default())?;
        queue.make_room(graph.node_slots() + 1)?;
        firsts.make_room(graph.node_slots() + 1)?;
        roads.make_room(graph.edges().len())?;
        for (node, _) in graph.nodes() {
            firsts.resize(slot_of(node.0) + 1, roads.len() as u32);
            roads.extend(graph.exits(node));
        }
        firsts.push(roads.len() as u32);
        let targets = roads.iter().map(|exit| slot_of(exit.to.0) as u32).collect();
        Ok(Self {
            graph,
            start: NodeId::default(),
            exits: Vec::new(),
            length: 0.0,
            marks,
            drafts: 0,
            searches: 0,
            firsts,
            targets,
            roads,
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
    pub fn drive_to(&mut self, goals: impl IntoIterator<Item = NodeId>, dice: &mut Dice) -> Option<NodeId> {
        self.searches += 1;
        goals.into_iter().for_each(|goal| self.marks[slot_of(goal.0)].goal = self.searches);
        self.queue.clear();
        self.queue.push((0, 0));
        let (mut slot, turn) = (slot_of(self.node_back(0).0), dice.random::<u32>());
        for place in 0.. {
            // Each node's edges are taken from a random one on, so that equal ways all get their turn.
            let (first, end) = (self.firsts[slot], self.firsts[slot + 1]);
            let middle = first
                + ((u64::from((turn ^ slot as u32).wrapping_mul(0x9e37_79b9)) * u64::from(end - first)) >> 32) as u32;
            for edge in (middle..end).chain(first..middle) {
                let marks = &mut self.marks[self.targets[edge as usize] as usize];
                if marks.used == self.drafts || std::mem::replace(&mut marks.seen, self.searches) == self.searches {
                    continue;
                }
                if marks.goal == self.searches {
                    let back = std::iter::successors(Some((edge, place)), |&(_, from)| {
                        (from > 0).then(|| self.queue[from as usize])
                    });
                    back.collect::<Vec<_>>()
                        .into_iter()
                        .rev()
                        .for_each(|(edge, _)| self.push(self.roads[edge as usize]));
                    return Some(self.node_back(0));
                }
                if marks.kept != self.drafts {
                    self.queue.push((edge, place));
                }
            }
            slot = self.targets[self.queue.get(place as usize + 1)?.0 as usize] as usize;
        }
        None
    }

    pub fn route(&self) -> GraphRoute {
        GraphRoute::new(self.graph, self.start, &self.exits)
    }
}
