//! A compact copy of the graph, as a request searches it hundreds of times. Nodes go by their slots, and edges by their
//! places in the copy. Positions are turned so that the graph's up is +y.

use std::ops::Range;

use glam::{Mat3, Vec3};

use super::brief::Brief;
use crate::arena::slot_of;
use crate::error::ensure;
use crate::memory::TryGrow;
use crate::{Budget, EdgeId, Graph, NodeFlags, NodeId, Progress, Result};

pub(super) type Slot = u32;
pub(super) type Road = u32;

/// Work units for copying a node or an edge.
const COPY_WORK: usize = 4;

/// An empty slot has one with no id, no flags and no roads.
#[derive(Clone, Copy, Default)]
pub(super) struct Crossroads {
    pub id: NodeId,
    pub position: Vec3,
    /// Where the request pins the start or the end, no other node is flagged as one.
    pub flags: NodeFlags,
}

#[derive(Default)]
pub(super) struct Roads {
    pub nodes: Vec<Crossroads>,
    /// Where each slot's roads begin, and where the last one's end.
    firsts: Vec<Road>,
    targets: Vec<Slot>,
    edges: Vec<(EdgeId, f32)>,
    pub starts: Vec<Slot>,
    pub ends: Vec<Slot>,
    pub intermediates: Vec<Slot>,
    /// The least and the greatest position.
    pub bounds: [Vec3; 2],
    /// From the world's axes to those of the copy.
    upright: Mat3,
    /// How many slots the graph had when copying began. Later ones are left out.
    slot_count: usize,
}

impl Roads {
    pub fn new(graph: &Graph) -> Result<Self> {
        let mut roads = Self { slot_count: graph.node_slots(), bounds: [Vec3::MAX, Vec3::MIN], ..Self::default() };
        roads.upright = upright(graph.up_axis());
        roads.nodes.make_room(roads.slot_count)?;
        roads.firsts.make_room(roads.slot_count + 1)?;
        roads.targets.make_room(graph.edges().len())?;
        roads.edges.make_room(graph.edges().len())?;
        roads.firsts.push(0);
        Ok(roads)
    }

    pub fn copy(&mut self, graph: &Graph, brief: &Brief, budget: &mut Budget) -> Result<Progress> {
        for slot in self.nodes.len()..self.slot_count {
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            let node = graph.node_in(slot).map(|(id, node)| Crossroads {
                id,
                position: self.turned(node.position),
                flags: brief.flags_of(id, node.flags),
            });
            node.map_or(Ok(()), |node| self.add(graph, slot as Slot, node))?;
            self.nodes.push(node.unwrap_or_default());
            self.firsts.push(self.targets.len() as Road);
            budget.spend(COPY_WORK * (1 + self.from(slot as Slot).len()));
        }
        ensure!(!self.starts.is_empty(), "the graph has no start node; flag one, or pin the start");
        ensure!(!self.ends.is_empty(), "the graph has no end node; flag one, or pin the end");
        Ok(Progress::Done)
    }

    fn add(&mut self, graph: &Graph, slot: Slot, node: Crossroads) -> Result<()> {
        for exit in graph.exits(node.id).iter().filter(|exit| slot_of(exit.to.0) < self.slot_count) {
            self.targets.try_push(slot_of(exit.to.0) as Slot)?;
            self.edges.try_push((exit.edge, exit.length))?;
        }
        self.bounds = [self.bounds[0].min(node.position), self.bounds[1].max(node.position)];
        let lists = [
            (NodeFlags::START, &mut self.starts),
            (NodeFlags::END, &mut self.ends),
            (NodeFlags::INTERMEDIATE, &mut self.intermediates),
        ];
        lists.into_iter().filter(|(flag, _)| node.flags.contains(*flag)).try_for_each(|(_, list)| list.try_push(slot))
    }

    #[inline]
    pub fn from(&self, slot: Slot) -> Range<Road> {
        self.firsts[slot as usize]..self.firsts[slot as usize + 1]
    }

    #[inline]
    pub fn target(&self, road: Road) -> Slot {
        self.targets[road as usize]
    }

    #[inline]
    pub fn length(&self, road: Road) -> f64 {
        self.edges[road as usize].1.into()
    }

    pub fn edge(&self, road: Road) -> EdgeId {
        self.edges[road as usize].0
    }

    /// A position of the world, as the copy has it.
    pub fn turned(&self, position: Vec3) -> Vec3 {
        self.upright * position
    }

    pub fn position(&self, slot: Slot) -> Vec3 {
        self.nodes[slot as usize].position
    }

    #[inline]
    pub fn is(&self, slot: Slot, flag: NodeFlags) -> bool {
        self.nodes[slot as usize].flags.contains(flag)
    }
}

/// A rotation that takes `up` to +y. It is exact where that is one of the world's axes.
fn upright(up: Vec3) -> Mat3 {
    let level = if up.x.abs() < 0.9 { Vec3::X } else { Vec3::Z };
    let x_axis = level.reject_from_normalized(up).normalize();
    Mat3::from_cols(x_axis, up, x_axis.cross(up)).transpose()
}
