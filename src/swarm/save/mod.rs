//! Saving and loading a swarm. Its fields follow from their plans and tolls, and are built again.

mod agents;
mod floors;
mod groups;

use serde::{Deserialize, Serialize};

use self::agents::{AgentRecord, SpotRecord, load_offset, load_spot, save_spot};
use self::floors::Floors;
use self::groups::{GroupRecord, PlanRecord};
use super::clock::Clock;
use super::crowd::Place;
use super::discs::Placed;
use super::field::Field;
use super::spot::Half;
use super::traffic::Stamp;
use super::{AgentId, Swarm, SwarmEvent, SwarmEventKind, SwarmOptions, Techniques};
use crate::arena::Arena;
use crate::grid::{Node, Tile, load_height};
use crate::limits::{MAX_AGENTS, MAX_DISCS, MAX_GROUPS, MAX_LENGTH, MAX_SECONDS};
use crate::memory::TryGrow;
use crate::save::{self, *};
use crate::{Events, FeatureId, Grid, Result, Seconds, check};

#[derive(Serialize, Deserialize)]
struct SwarmRecord {
    seed: u64,
    techniques: u32,
    sidestep_after: f64,
    uncrowd_after: f64,
    squeeze_after: Option<f64>,
    stamp_lapses_after: f64,
    stamp_turns_after: f64,
    field_lag: f64,
    occupied_weight: u8,
    blocked_weight: u8,
    routes_per_step: u32,
    seconds: f64,
    ticks: u64,
    last_step: f32,
    toll_age: f64,
    squeezes: u64,
}

/// The floor, the heading, the seat of its user, and the beats of its use and opposition.
type StampRecord = (u32, [f32; 2], u32, u64, Option<u64>);

/// The spot, the height and the radius.
type DiscRecord = (SpotRecord, i32, f32);

/// The agent, its own value, the kind and the helper edge.
type EventRecord = (u64, u64, u8, Option<u64>);

impl Swarm {
    /// All that affects what it does next, waiting events included, as bytes that are the same on every platform.
    pub fn save(&self, grid: &Grid) -> Result<Vec<u8>> {
        let mut writer = Writer::owned(Kind::SWARM, grid.checksum());
        floors::save(&grid.level.terrain, writer.section(b"SHET"));
        self.save_agents(&mut writer, |node| node.0);
        writer.section(b"FELD").put(&(self.revision == Some(grid.revision())));
        writer.list(self.drafts.iter().map(|draft| PlanRecord::of(&draft.plan, |node| node.0)));
        for tolls in [&self.tolls.current, &self.tolls.draft] {
            writer.put(&!tolls.is_empty()).list(tolled_floors(tolls)?.iter());
        }
        let stamp =
            |(node, stamp): (&Node, &Stamp)| (node.0, stamp.heading.into(), stamp.user, stamp.used, stamp.opposed);
        let mut stamps: Vec<StampRecord> = self.traffic.stamps.iter().map(stamp).collect();
        crate::sort::by_key(&mut stamps, |stamp| stamp.0);
        writer.section(b"STMP").list(stamps.iter());
        self.events.save(writer.section(b"EVNT"), |event| {
            (event.agent.0, event.user_data, event.kind as u8, event.helper_edge.map(|edge| edge.0))
        });
        writer.finish()
    }

    /// A hash of its options, groups and agents. Two games that differ here have gone out of step.
    pub fn checksum(&self) -> u64 {
        let mut writer = Writer::new(Kind::SWARM);
        // How floors are numbered is no part of the game.
        self.save_agents(&mut writer, |_| 0);
        writer.hash()
    }

    fn save_agents(&self, writer: &mut Writer, floor: fn(Node) -> u32) {
        writer.section(b"SWRM").put(&SwarmRecord::of(self));
        writer.section(b"DISC").list(self.discs.iter().map(|disc| (save_spot(disc.spot), disc.height, disc.radius)));
        self.groups.arena.save(writer.section(b"GRUP"), |group| GroupRecord::of(group, floor));
        self.crowd.seats.save(writer.section(b"SEAT"), |place| place.index() as u32);
        writer.section(b"AGNT").list(self.crowd.agents.iter().map(|agent| AgentRecord::of(agent, self, floor)));
        writer.list(self.errands.queue.iter());
    }

    /// The swarm that was saved. The grid must be as it was then.
    pub fn load(grid: &Grid, bytes: &[u8]) -> Result<Self> {
        save::read(bytes, Kind::SWARM, |reader| {
            reader.check_owner("grid", grid.checksum())?;
            let floors = Floors::load(&grid.level.terrain, reader.section(b"SHET")?)?;
            let mut swarm = reader.section(b"SWRM")?.take::<SwarmRecord>()?.load()?;
            swarm.discs = reader.section(b"DISC")?.list(|(spot, height, radius): DiscRecord| {
                let (spot, radius) = (
                    load_spot(spot, Half::of(grid.level.rules.cell_size))?,
                    check::within("radius", radius, 0.0..=MAX_LENGTH)?,
                );
                Ok(Placed { spot, height: load_height(height)?, radius })
            })?;
            swarm.groups.arena =
                Arena::load("group", reader.section(b"GRUP")?, |group: GroupRecord| group.load(grid, &floors))?;
            sound(
                swarm.groups.arena.slot_count() as u64 <= 2 * MAX_GROUPS && swarm.discs.len() as u64 <= MAX_DISCS,
                "it has too many groups or discs",
            )?;
            swarm.with_networks(grid, |swarm| {
                swarm.load_agents(reader, grid, &floors)?;
                swarm.load_fields(reader, grid, &floors)
            })?;
            reader.section(b"STMP")?.each(|(floor, heading, user, used, opposed): StampRecord| {
                let stamp = Stamp { heading: load_offset(heading)?, user, used, opposed };
                swarm.traffic.stamps.extend(floors.node(floor).map(|node| (node, stamp)));
                Ok(())
            })?;
            swarm.events = Events::load(reader.section(b"EVNT")?, |(agent, user_data, kind, edge): EventRecord| {
                use SwarmEventKind::*;
                let kind = numbered(kind, &[Arrived, Unreachable, Noticed, Lost, RideStarted, RideEnded, Squeezed])?;
                Ok(SwarmEvent { kind, agent: AgentId(agent), user_data, helper_edge: edge.map(FeatureId) })
            })?;
            Ok(swarm)
        })
    }

    fn load_agents(&mut self, reader: &mut Reader, grid: &Grid, floors: &Floors) -> Result<()> {
        let crowd = &mut self.crowd;
        crowd.seats = Arena::load("agent", reader.section(b"SEAT")?, |index: u32| Ok(Place::new(index as usize)))?;
        check::at_most("agents in one swarm", crowd.seats.len() as u64, MAX_AGENTS)?;
        crowd.agents.make_room(crowd.seats.len())?;
        let mut rides = Vec::new();
        reader.section(b"AGNT")?.each(|record: AgentRecord| {
            let (links, _) =
                self.scratch.networks.in_slot(record.group()).ok_or_else(|| damaged("an agent has no group"))?;
            let (agent, errand, ride) = record.load(grid, links, floors)?;
            let is_seated =
                crowd.seats.at(agent.seat as usize).is_some_and(|place| place.index() == crowd.agents.len());
            sound(is_seated, "an agent is at odds with its id")?;
            self.errands.by_seat.extend(errand.map(|errand| (agent.seat, errand)));
            rides.extend(ride);
            crowd.agents.try_push(agent)
        })?;
        sound(crowd.agents.len() == crowd.seats.len(), "an id has no agent")?;
        crate::sort::by_key(&mut rides, |ride| ride.seat);
        rides.into_iter().for_each(|ride| self.rides.put(ride));
        self.errands.queue = reader.list(Ok)?.into();
        Ok(())
    }

    fn load_fields(&mut self, reader: &mut Reader, grid: &Grid, floors: &Floors) -> Result<()> {
        self.revision = reader.section(b"FELD")?.take::<bool>()?.then_some(grid.revision());
        let mut slots = 0..self.groups.arena.slot_count();
        self.drafts = reader.list(|plan: PlanRecord| {
            let mut draft = Field::default();
            sound(slots.next().is_some(), "a field has no group")?;
            plan.load(floors).map(|plan| draft.follow(plan)).map(|()| draft)
        })?;
        sound(slots.is_empty(), "a group has no field")?;
        for tolls in [&mut self.tolls.current, &mut self.tolls.draft] {
            tolls.grow_to(if reader.take()? { grid.level.terrain.sheet_count() * Tile::SLOTS } else { 0 }, 0)?;
            reader.each(|(floor, toll): (u32, u8)| {
                floors
                    .node(floor)
                    .and_then(|node| tolls.get_mut(node.index()))
                    .into_iter()
                    .for_each(|place| *place = toll);
                Ok(())
            })?;
        }
        for slot in 0..self.drafts.len() {
            if let (Some(group), Some((links, pace))) =
                (self.groups.arena.at_mut(slot), self.scratch.networks.in_slot(slot))
            {
                group.field.finish(links, pace, &self.tolls.current)?;
            }
        }
        Ok(())
    }
}

fn tolled_floors(tolls: &[u8]) -> Result<Vec<(u32, u8)>> {
    let mut floors = Vec::new();
    for (first, row) in (0..).step_by(16).zip(tolls.as_chunks::<16>().0).filter(|(_, row)| **row != [0; 16]) {
        (first..).zip(*row).filter(|&(_, toll)| toll != 0).try_for_each(|floor| floors.try_push(floor))?;
    }
    Ok(floors)
}

impl SwarmRecord {
    fn of(Swarm { options, clock, tolls, squeezes, .. }: &Swarm) -> Self {
        Self {
            seed: options.seed,
            techniques: options.techniques.bits(),
            sidestep_after: options.sidestep_after.0,
            uncrowd_after: options.uncrowd_after.0,
            squeeze_after: options.squeeze_after.map(Seconds::get),
            stamp_lapses_after: options.stamp_lapses_after.0,
            stamp_turns_after: options.stamp_turns_after.0,
            field_lag: options.field_lag.0,
            occupied_weight: options.occupied_weight,
            blocked_weight: options.blocked_weight,
            routes_per_step: options.routes_per_step,
            seconds: clock.seconds,
            ticks: clock.ticks,
            last_step: clock.last_step,
            toll_age: tolls.age,
            squeezes: *squeezes,
        }
    }

    fn load(self) -> Result<Swarm> {
        let mut swarm = Swarm::new(SwarmOptions {
            seed: self.seed,
            techniques: Techniques::from_bits(self.techniques).ok_or_else(|| damaged("it has an unknown technique"))?,
            sidestep_after: Seconds::new(self.sidestep_after)?,
            uncrowd_after: Seconds::new(self.uncrowd_after)?,
            squeeze_after: self.squeeze_after.map(Seconds::new).transpose()?,
            stamp_lapses_after: Seconds::new(self.stamp_lapses_after)?,
            stamp_turns_after: Seconds::new(self.stamp_turns_after)?,
            field_lag: Seconds::new(self.field_lag)?,
            occupied_weight: self.occupied_weight,
            blocked_weight: self.blocked_weight,
            routes_per_step: self.routes_per_step,
        })?;
        let last_step = check::within("the last step", self.last_step, 0.0..=MAX_SECONDS as f32)?;
        swarm.clock = Clock { seconds: load_amount(self.seconds)?, ticks: load_count(self.ticks)?, last_step };
        (swarm.tolls.age, swarm.squeezes) = (load_amount(self.toll_age)?, load_count(self.squeezes)?);
        Ok(swarm)
    }
}
