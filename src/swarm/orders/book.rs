//! The orders that have been given, and which agent has which.
//!
//! An order lasts for as long as it is in somebody's queue. An agent's last order stays there when it is done, so
//! that it keeps its slot.

use std::collections::VecDeque;

use glam::{DVec3, Vec2};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::exchange::Exchange;
use crate::arena::Arena;
use crate::memory::{TryGrow, map_bytes};
use crate::snapshot::{Replica, copy_map_of_replicas, copy_replicas};
use crate::swarm::agent::Agent;
use crate::swarm::ids::{AgentId, OrderId};
use crate::{Extent, Result};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Status {
    /// It has earlier orders.
    Queued,
    /// It is to be sent to its slot.
    Unsent,
    Going,
    /// It is after a target of its group.
    Interrupted,
    AtItsSlot,
    /// It has moved on, or been removed.
    Gone,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Member {
    pub id: AgentId,
    pub status: Status,
    /// Whether enough others have its mover for a field to pay. If not, it goes by a route.
    pub marches: bool,
    /// Whether the game has been told that it is done.
    pub is_done: bool,
    /// The nearest that it has been to its slot, and for how many timer ticks it has been kept from getting nearer.
    pub nearest: f32,
    pub in_vain: u8,
    /// Where it turned on a target, in grid space, until it has made up the ground that it lost.
    pub post: Option<DVec3>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Task {
    Move,
    Patrol,
    Follow(AgentId),
}

/// One place of an order, and how the squad stands there.
#[derive(Debug, Default)]
pub(crate) struct Stop {
    pub facing: Option<Vec2>,
    /// The middle of each member's body, in grid space. A heap has one for all.
    pub slots: Vec<DVec3>,
    /// Until its ground is loaded, the slots lie as on an open plain.
    pub unfitted: Option<Unfitted>,
}

/// What is needed to fit a formation round walls later.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Unfitted {
    /// The middle, in grid space.
    pub place: DVec3,
    pub spacing: f32,
}

/// A formation that goes along with a leader.
#[derive(Default)]
pub(crate) struct Train {
    /// Where the leader was when the slots were last moved, in grid space.
    pub head: DVec3,
    /// Each member's from there, for a leader that goes toward +z.
    pub offsets: Vec<Vec2>,
}

pub(crate) struct Order {
    pub task: Task,
    pub is_a_heap: bool,
    pub keeps_pace: bool,
    pub is_interruptible: bool,
    pub extent: Option<Extent>,
    pub leash: Option<f32>,
    /// For following in formation.
    pub train: Option<Train>,
    /// By rising id.
    pub members: Vec<Member>,
    /// How many of those are not gone.
    pub present: usize,
    pub stops: Vec<Stop>,
    /// Which of those it is bound for.
    pub leg: usize,
    /// The ids of its squads.
    pub squads: SmallVec<[u64; 2]>,
}

impl Stop {
    pub fn slot(&self, member: usize) -> DVec3 {
        self.slots[member.min(self.slots.len() - 1)]
    }
}

impl Order {
    pub fn place_of(&self, id: AgentId) -> Option<usize> {
        self.members.binary_search_by_key(&id, |member| member.id).ok()
    }

    /// Whether a member is to stand on its very slot. One that has no room in a train keeps by the leader instead.
    pub fn has_a_slot_for(&self, member: usize) -> bool {
        !self.is_a_heap && self.train.as_ref().is_none_or(|train| self.stop().slot(member) != train.head)
    }

    pub fn stop(&self) -> &Stop {
        &self.stops[self.leg]
    }
}

/// What one agent has been ordered.
#[derive(Default)]
pub(crate) struct Duty {
    /// Never empty. It is carrying out the first.
    pub queue: VecDeque<OrderId>,
    /// Its own speed, while it keeps to a slower one.
    pub own_speed: Option<f32>,
}

pub(crate) struct Orders {
    pub arena: Arena<Order>,
    /// By the agents' slots.
    pub duties: FxHashMap<u32, Duty>,
    /// While one order is looked after, the indexes of the agents that are to go on to their next.
    pub(super) relieved: Vec<usize>,
    pub(super) exchange: Exchange,
}

impl Default for Orders {
    fn default() -> Self {
        Self {
            arena: Arena::new("order"),
            duties: FxHashMap::default(),
            relieved: Vec::new(),
            exchange: Exchange::default(),
        }
    }
}

impl Duty {
    /// Slows an agent to a pace, or with none gives it its own speed back.
    pub fn keep_pace(&mut self, agent: &mut Agent, pace: Option<f32>) {
        let own = self.own_speed.unwrap_or(agent.speed);
        agent.speed = pace.map_or(own, |pace| pace.min(own));
        self.own_speed = (agent.speed != own).then_some(own);
    }
}

impl Orders {
    pub fn set_speed(&mut self, agent: &mut Agent, speed: f32) {
        match self.duties.get_mut(&agent.slot).filter(|duty| duty.own_speed.is_some()) {
            Some(duty) => {
                duty.own_speed = Some(speed);
                duty.keep_pace(agent, Some(agent.speed));
            }
            None => agent.speed = speed,
        }
    }

    /// Has an agent sent to its slot in the first order of its queue, when that is next looked after.
    pub fn send_afresh(&mut self, slot: u32, id: AgentId) {
        let current = self.duties.get(&slot).and_then(|duty| self.arena.get_mut(duty.queue.front()?.0).ok());
        if let Some((place, order)) = current.and_then(|order| Some((order.place_of(id)?, order))) {
            order.members[place].status = Status::Unsent;
        }
    }

    pub fn bytes(&self) -> usize {
        let slots = |order: &Order| order.stops.iter().map(|stop| stop.slots.bytes()).sum::<usize>();
        let orders: usize = self.arena.iter().map(|(_, order)| order.members.bytes() + slots(order)).sum();
        let queues: usize = self.duties.values().map(|duty| duty.queue.capacity() * size_of::<OrderId>()).sum();
        self.arena.bytes() + orders + map_bytes(&self.duties) + queues
    }
}

impl Replica for Stop {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.facing = source.facing;
        self.unfitted = source.unfitted;
        self.slots.copy_from(&source.slots)
    }
}

impl Replica for Duty {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.own_speed = source.own_speed;
        self.queue.copy_from(&source.queue)
    }
}

impl Replica for Orders {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.arena.copy_with(&source.arena, |old, source| {
            let (members, stops, train) = old.map(|old| (old.members, old.stops, old.train)).unwrap_or_default();
            let mut order = Order { members, stops, train: None, squads: source.squads.clone(), ..*source };
            if let Some(source) = &source.train {
                order
                    .train
                    .insert(Train { head: source.head, ..train.unwrap_or_default() })
                    .offsets
                    .copy_from(&source.offsets)?;
            }
            order.members.copy_from(&source.members)?;
            copy_replicas(&mut order.stops, &source.stops).map(|()| order)
        })?;
        copy_map_of_replicas(&mut self.duties, &source.duties)
    }
}
