//! The section with the orders and their squads, why each path waits, and what agents wait to break. The first format
//! has none.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::agents::{load_offset, load_point};
use super::codes::{PRIORITIES, STATUSES};
use super::floors::Floors;
use crate::arena::Arena;
use crate::level::{MAX_COST, MoverRecord, Node};
use crate::limits::MAX_LENGTH;
use crate::memory::TryRoom;
use crate::save::{Many, Reader, Writer, damaged, number_of, numbered, sound};
use crate::swarm::goal::agent_path::{AgentPath, FormationSlot, Priority};
use crate::swarm::goal::field::FieldSlot;
use crate::swarm::goal::squad::{Squad, SquadSlot};
use crate::swarm::orders::{Duty, Member, Order, Status, Stop, Task};
use crate::swarm::{AgentId, OrderId, Swarm};
use crate::{FeatureId, Result, Speed, check};

/// The mover, the sources and the span.
type SquadRecord = (MoverRecord, Many<u32>, u64);

/// The agent, its status, whether it marches and is done, its nearest, and the timer ticks in vain.
type MemberRecord = (u64, u8, bool, bool, f32, u8);

/// The facing and the slots.
type StopRecord = (Option<[f32; 2]>, Many<[f64; 3]>);

/// The squad, the facing, and how far short it stops.
type FormationSlotRecord = (Option<u32>, Option<[f32; 2]>, f32);

#[derive(Serialize, Deserialize)]
enum TaskRecord {
    Move,
    Patrol,
    Follow(u64),
}

#[derive(Serialize, Deserialize)]
struct OrderRecord {
    task: TaskRecord,
    is_a_heap: bool,
    keeps_pace: bool,
    is_interruptible: bool,
    members: Many<MemberRecord>,
    stops: Many<StopRecord>,
    leg: u32,
    squads: Many<u64>,
}

/// Only for agents that have any of these.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct AgentRecord {
    queue: Many<u64>,
    own_speed: Option<f32>,
    priority: Option<u8>,
    formation_slot: Option<FormationSlotRecord>,
    breaking: Option<u64>,
}

pub(super) fn save(swarm: &Swarm, writer: &mut Writer, floor: fn(Node) -> u32) {
    swarm.squads.0.save(writer, |squad| -> SquadRecord {
        (MoverRecord::of(squad.mover), squad.sources.iter().copied().map(floor).collect(), squad.span)
    });
    swarm.orders.arena.save(writer, OrderRecord::of);
    let records = swarm.crowd.agents.iter().map(|agent| (agent.slot, AgentRecord::of(swarm, agent.slot)));
    writer.put(&records.filter(|(_, record)| *record != AgentRecord::default()).collect::<Many<_>>());
    // The first of the queues is with the agents.
    for priority in &PRIORITIES[1..] {
        writer.list(swarm.paths.queues[*priority as usize].iter());
    }
}

pub(super) fn load(swarm: &mut Swarm, reader: &mut Reader, floors: &Floors) -> Result<()> {
    swarm.squads.0 = Arena::load("squad", reader, |(mover, sources, span): SquadRecord| {
        Ok(Squad {
            mover: mover.load()?,
            sources: floors.nodes(sources)?,
            span: span.min(MAX_COST),
            ..Squad::default()
        })
    })?;
    swarm.fields.cover(FieldSlot::of_squad(swarm.squads.0.slot_count() as SquadSlot))?;
    swarm.orders.arena = Arena::load("order", reader, OrderRecord::load)?;
    reader.each(|(slot, record): (u32, AgentRecord)| record.load(swarm, slot))?;
    for priority in &PRIORITIES[1..] {
        swarm.paths.queues[*priority as usize] = reader.list(Ok)?.into();
    }
    sound(are_orders_sound(swarm), "its orders are at odds with its agents")
}

/// Whether every queue names just the orders that count its agent as present, and only the first is in play.
fn are_orders_sound(Swarm { orders, crowd, squads, .. }: &Swarm) -> bool {
    let is_sound = |id: u64, member: &Member| {
        let agent = crowd.index_of(member.id).ok().map(|index| &crowd.agents[index]);
        let queue = agent.and_then(|agent| Some(&orders.duties.get(&agent.slot)?.queue));
        let place = queue.and_then(|queue| queue.iter().position(|order| order.0 == id));
        match member.status {
            Status::Gone => place.is_none(),
            Status::Queued => place.is_some_and(|place| place > 0),
            Status::Going => place == Some(0) && agent.is_some_and(|agent| agent.has_destination()),
            _ => place == Some(0),
        }
    };
    let queued: usize = orders.duties.values().map(|duty| duty.queue.len()).sum();
    orders.arena.iter().map(|(_, order)| order.present).sum::<usize>() == queued
        && orders.arena.iter().all(|(id, order)| order.members.iter().all(|member| is_sound(id, member)))
        && orders.arena.iter().flat_map(|(_, order)| &order.squads).all(|&squad| squads.0.find(squad).is_some())
}

fn load_facing(facing: Option<[f32; 2]>) -> Result<Option<Vec2>> {
    facing.map(load_offset).transpose()
}

impl AgentRecord {
    fn of(swarm: &Swarm, slot: u32) -> Self {
        let duty = swarm.orders.duties.get(&slot);
        let path = swarm.paths.by_slot.get(&slot);
        let formation_slot = path.and_then(|path| path.formation_slot);
        Self {
            queue: duty.iter().flat_map(|duty| &duty.queue).map(|order| order.0).collect(),
            own_speed: duty.and_then(|duty| duty.own_speed),
            priority: path
                .and_then(|path| path.priority)
                .filter(|&priority| priority != Priority::Sent)
                .map(|priority| number_of(priority, &PRIORITIES)),
            formation_slot: formation_slot.map(|formation_slot| {
                (path.and_then(AgentPath::marches_with), formation_slot.facing.map(Into::into), formation_slot.keep_off)
            }),
            breaking: swarm.breaking.get(&slot).map(|breakable| breakable.0),
        }
    }

    fn load(self, swarm: &mut Swarm, slot: u32) -> Result<()> {
        sound(swarm.crowd.slots.at(slot as usize).is_some(), "an order has no agent")?;
        swarm.breaking.make_room(self.breaking.iter().len())?;
        swarm.breaking.extend(self.breaking.map(|breakable| (slot, FeatureId(breakable))));
        let queue = self.queue.load(|order| Ok(OrderId(order)))?;
        if !queue.is_empty() {
            let own_speed = self.own_speed.map(Speed::new).transpose()?.map(|speed| speed.0);
            swarm.orders.duties.make_room(1)?;
            swarm.orders.duties.insert(slot, Duty { queue: queue.into(), own_speed });
        }
        if self.priority.is_none() && self.formation_slot.is_none() {
            return Ok(());
        }
        let path = swarm.paths.by_slot.get_mut(&slot).ok_or_else(|| damaged("a formation slot has no destination"))?;
        path.priority = self.priority.map(|priority| numbered(priority, &PRIORITIES)).transpose()?.or(path.priority);
        if let Some((squad, facing, keep_off)) = self.formation_slot {
            sound(squad.is_none_or(|squad| swarm.squads.at(squad as usize).is_some()), "an agent has no squad")?;
            let keep_off = check::within("a gap", keep_off, 0.0..=4.0 * MAX_LENGTH)?;
            path.formation_slot = Some(FormationSlot { facing: load_facing(facing)?, keep_off });
            path.squad = squad;
            path.marches = squad.is_some();
        }
        Ok(())
    }
}

impl OrderRecord {
    fn of(order: &Order) -> Self {
        let member = |&Member { id, status, marches, is_done, nearest, in_vain, .. }: &Member| {
            (id.0, number_of(status, &STATUSES), marches, is_done, nearest, in_vain)
        };
        let stop = |stop: &Stop| (stop.facing.map(Into::into), stop.slots.iter().map(|&slot| slot.into()).collect());
        Self {
            task: match order.task {
                Task::Move => TaskRecord::Move,
                Task::Patrol => TaskRecord::Patrol,
                Task::Follow(leader) => TaskRecord::Follow(leader.0),
            },
            is_a_heap: order.is_a_heap,
            keeps_pace: order.keeps_pace,
            is_interruptible: order.is_interruptible,
            members: order.members.iter().map(member).collect(),
            stops: order.stops.iter().map(stop).collect(),
            leg: order.leg as u32,
            squads: order.squads.iter().copied().collect(),
        }
    }

    fn load(self) -> Result<Order> {
        let member = |(id, status, marches, is_done, nearest, in_vain): MemberRecord| {
            Ok(Member {
                id: AgentId(id),
                status: numbered(status, &STATUSES)?,
                marches,
                is_done,
                nearest,
                in_vain,
                post: None,
            })
        };
        let members = self.members.load(member)?;
        let stops = self.stops.load(|(facing, slots)| {
            let slots = slots.load(load_point)?;
            let count = if self.is_a_heap { 1 } else { members.len().max(1) };
            sound(slots.len() == count, "an order is at odds with its slots")?;
            Ok(Stop { facing: load_facing(facing)?, slots, unfitted: None })
        })?;
        let is_sorted = members.is_sorted_by(|first, second| first.id < second.id);
        sound(is_sorted && !members.is_empty() && (self.leg as usize) < stops.len(), "an order cannot be read")?;
        Ok(Order {
            task: match self.task {
                TaskRecord::Move => Task::Move,
                TaskRecord::Patrol => Task::Patrol,
                TaskRecord::Follow(leader) => Task::Follow(AgentId(leader)),
            },
            is_a_heap: self.is_a_heap,
            keeps_pace: self.keeps_pace,
            is_interruptible: self.is_interruptible,
            extent: None,
            leash: None,
            train: None,
            present: members.iter().filter(|member| member.status != Status::Gone).count(),
            members,
            stops,
            leg: self.leg as usize,
            squads: self.squads.items()?.into(),
        })
    }
}
