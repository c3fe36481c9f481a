//! Saving and loading a swarm.

mod agents;
mod characters;
mod codes;
mod fields;
mod floors;
mod frontier;
mod goals;
mod groups;
mod handling;
mod orders;
mod stirring;
mod waiting;

use serde::{Deserialize, Serialize};

use self::agents::{AgentRecord, PlanePositionRecord, load_offset, load_position, save_position};
use self::codes::EVENT_KINDS;
use self::floors::Floors;
use self::groups::{GroupRecord, RecipeRecord};
use super::agent::{Half, Place};
use super::body::discs::PlacedDisc;
use super::body::ride::Ride;
use super::clock::Clock;
use super::goal::agent_path::Priority;
use super::goal::group_links::GroupLinks;
use super::steering::traffic::DoorReservation;
use super::{AgentId, OrderId, Swarm, SwarmEvent, SwarmOptions, Techniques};
use crate::arena::Arena;
use crate::level::{Node, load_amount, load_height, load_vector};
use crate::limits::{MAX_AGENTS, MAX_DISCS, MAX_GROUPS, MAX_LENGTH, MAX_SECONDS};
use crate::links::TrajectoryRecord;
use crate::memory::{TryGrow, TryRoom, try_collect};
use crate::save::{self, *};
use crate::{Events, FeatureId, Gait, Grid, Result, Seconds, check};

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
    substeps: u64,
    last_step: f32,
    field_age: f64,
    squeezes: u64,
}

/// The floor, the heading, the slot of its user, and the timer ticks of its use and opposition.
type DoorReservationRecord = (u32, [f32; 2], u32, u64, Option<u64>);

/// The position, the height and the radius.
type DiscRecord = (PlanePositionRecord, i32, f32);

/// The agent, its own value, the kind and the helper edge.
type EventRecord = (u64, u64, u8, Option<u64>);

/// What follows that from version 2: the target, the order and the breakable.
type SubjectRecord = (Option<u32>, Option<u64>, Option<u64>);

/// What follows that from version 3: the launch velocity. A leap's id stands in the helper edge's place.
type LaunchRecord = [f32; 3];

/// A leap in version 1: the agent's slot, the upward speed, the seconds of run-up and the gravity.
type FlightRecord = (u32, f32, f32, f32);

impl Swarm {
    /// All that affects what it does next, waiting events included, as bytes that are the same on every platform.
    pub fn save(&self, grid: &Grid) -> Result<Vec<u8>> {
        let mut writer = Writer::owned(Kind::SWARM, Some(grid.checksum_of_cells()));
        floors::save(self, grid, &mut writer)?;
        self.save_state(&mut writer, |node| node.0);
        fields::save(self, grid, writer.versioned_section(b"FELD", 2))?;
        self.save_reservations(writer.section(b"STMP"))?;
        self.events.save(writer.versioned_section(b"EVNT", 3), |event| {
            let kind = number_of(event.kind, &EVENT_KINDS);
            let subject = (event.target, event.order.map(|order| order.0), event.breakable.map(|feature| feature.0));
            let link = event.helper_edge.or_else(|| event.gait.leap_id());
            ((event.agent.0, event.user_data, kind, link.map(|link| link.0)), subject, event.launch.to_array())
        });
        stirring::save(self, &mut writer)?;
        writer.finish()
    }

    /// A hash of its options, groups, agents and orders. Two games that differ here have gone out of step.
    pub fn checksum(&self) -> u64 {
        let mut writer = Writer::for_checksum();
        // How floors are numbered is no part of the game.
        self.save_state(&mut writer, |_| 0);
        writer.hash()
    }

    fn save_state(&self, writer: &mut Writer, floor: fn(Node) -> u32) {
        writer.section(b"SWRM").put(&SwarmRecord::of(self));
        writer
            .section(b"DISC")
            .list(self.discs.iter().map(|disc| (save_position(disc.position), disc.height, disc.radius)));
        self.groups.arena.save(writer.versioned_section(b"GRUP", 2), GroupRecord::of);
        self.crowd.slots.save(writer.section(b"SEAT"), |place| place.index() as u32);
        writer.section(b"AGNT").list(self.crowd.agents.iter().map(|agent| AgentRecord::of(agent, self, floor)));
        writer.list(self.paths.queues[Priority::Sent as usize].iter());
        handling::save(self, writer.section(b"HAND"));
        orders::save(self, writer.section(b"ORDR"), floor);
        let record = |ride: &Ride| ride.trajectory.map(|trajectory| (ride.slot, TrajectoryRecord::of(trajectory)));
        if self.rides.list.iter().any(|ride| ride.trajectory.is_some()) {
            writer.versioned_section(b"LEAP", 2).put(&self.rides.list.iter().filter_map(record).collect::<Many<_>>());
        }
        frontier::save(self, writer);
        characters::save(self, writer);
        waiting::save(self, writer);
        goals::save(self, writer);
    }

    fn load_flight(&mut self, (slot, launch, run_up, gravity): FlightRecord) -> Result<()> {
        let seconds = self.rides.of(slot).map_or(0.0, |ride| ride.seconds as f32);
        self.load_leap(slot, TrajectoryRecord::Flight { seconds, launch, run_up, gravity, rising: 0.0, sinking: 0.0 })
    }

    fn load_leap(&mut self, slot: u32, trajectory: TrajectoryRecord) -> Result<()> {
        let ride = self.rides.take(slot).ok_or_else(|| damaged("a leap has no agent"))?;
        self.rides.put(Ride { trajectory: Some(trajectory.load()?), ..ride });
        Ok(())
    }

    fn save_reservations(&self, writer: &mut Writer) -> Result<()> {
        let record = |(node, reservation): (&Node, &DoorReservation)| {
            (node.0, reservation.heading.into(), reservation.user, reservation.used, reservation.opposed)
        };
        let mut reservations: Vec<DoorReservationRecord> = try_collect(self.traffic.reservations.iter().map(record))?;
        reservations.sort_unstable_by_key(|reservation| reservation.0);
        writer.list(reservations.iter());
        Ok(())
    }

    /// The swarm that was saved. The grid must be as it was then.
    pub fn load(grid: &Grid, bytes: &[u8]) -> Result<Self> {
        save::read(bytes, Kind::SWARM, |reader| {
            reader.check_owner("grid", Some(grid.checksum_of_cells()))?;
            let floors = Floors::load(grid, reader)?;
            let mut swarm = reader.section(b"SWRM")?.take::<SwarmRecord>()?.load()?;
            swarm.load_discs(reader.section(b"DISC")?, grid)?;
            swarm.load_groups(reader, grid)?;
            swarm.with_links(grid, |swarm, links| swarm.load_agents(reader, grid, links, &floors))?;
            if reader.optional_section(b"HAND", 1)?.is_some() {
                handling::load(&mut swarm, reader)?;
            }
            if reader.optional_section(b"ORDR", 1)?.is_some() {
                orders::load(&mut swarm, reader, &floors)?;
            }
            match reader.optional_section(b"LEAP", 2)? {
                Some(1) => reader.each(|flight| swarm.load_flight(flight))?,
                Some(_) => reader.each(|(slot, trajectory)| swarm.load_leap(slot, trajectory))?,
                None => {}
            }
            frontier::load(&mut swarm, reader)?;
            characters::load(&mut swarm, reader, grid)?;
            waiting::load(&mut swarm, reader)?;
            goals::load(&mut swarm, reader)?;
            swarm.with_links(grid, |swarm, links| {
                swarm.ground_targets(grid, links);
                Ok(())
            })?;
            let version = reader.versioned_section(b"FELD", 2)?;
            fields::load(&mut swarm, reader, version, grid, &floors)?;
            swarm.load_reservations(reader.section(b"STMP")?, &floors)?;
            swarm.events = match reader.versioned_section(b"EVNT", 3)? {
                1 => Events::load(reader, |event| load_event((event, SubjectRecord::default(), [0.0; 3])))?,
                2 => Events::load(reader, |(event, subject)| load_event((event, subject, [0.0; 3])))?,
                _ => Events::load(reader, load_event)?,
            };
            stirring::load(&mut swarm, reader)?;
            swarm.take_a_lease(grid)?;
            Ok(swarm)
        })
    }

    fn load_discs(&mut self, reader: &mut Reader, grid: &Grid) -> Result<()> {
        self.discs = reader.list(|(position, height, radius): DiscRecord| {
            Ok(PlacedDisc {
                position: load_position(position, Half::of(grid.rules().cell_size))?,
                height: load_height(height)?,
                radius: check::within("radius", radius, 0.0..=MAX_LENGTH)?,
            })
        })?;
        sound(self.discs.len() as u64 <= MAX_DISCS, "it has too many discs")
    }

    fn load_groups(&mut self, reader: &mut Reader, grid: &Grid) -> Result<()> {
        self.groups.arena = match reader.versioned_section(b"GRUP", 2)? {
            1 => Arena::load("group", reader, |(record, _): (GroupRecord, RecipeRecord)| record.load(grid))?,
            _ => Arena::load("group", reader, |record: GroupRecord| record.load(grid))?,
        };
        sound(self.groups.arena.slot_count() as u64 <= 2 * MAX_GROUPS, "it has too many groups")?;
        self.fields.cover_groups(self.groups.arena.slot_count())
    }

    fn load_reservations(&mut self, reader: &mut Reader, floors: &Floors) -> Result<()> {
        reader.each(|(floor, heading, user, used, opposed): DoorReservationRecord| {
            let reservation = DoorReservation { heading: load_offset(heading)?, user, used, opposed };
            self.traffic.reservations.make_room(1)?;
            self.traffic.reservations.extend(floors.node(floor).map(|node| (node, reservation)));
            Ok(())
        })
    }

    fn load_agents(&mut self, reader: &mut Reader, grid: &Grid, links: &GroupLinks, floors: &Floors) -> Result<()> {
        let crowd = &mut self.crowd;
        crowd.slots = Arena::load("agent", reader.section(b"SEAT")?, |index: u32| Ok(Place::new(index as usize)))?;
        check::at_most("agents in one swarm", crowd.slots.len() as u64, MAX_AGENTS)?;
        crowd.agents.make_room(crowd.slots.len())?;
        let mut rides = Vec::new();
        reader.section(b"AGNT")?.each(|record: AgentRecord| {
            let (links, _) = links.in_slot(record.group()).ok_or_else(|| damaged("an agent has no group"))?;
            let (agent, path, ride) = record.load(grid, links, floors)?;
            let is_in_its_slot =
                crowd.slots.at(agent.slot as usize).is_some_and(|place| place.index() == crowd.agents.len());
            sound(is_in_its_slot, "an agent is at odds with its id")?;
            self.paths.by_slot.make_room(path.iter().len())?;
            self.paths.by_slot.extend(path.map(|path| (agent.slot, path)));
            rides.try_extend(ride)?;
            crowd.agents.try_push(agent)
        })?;
        sound(crowd.agents.len() == crowd.slots.len(), "an id has no agent")?;
        rides.sort_unstable_by_key(|ride| ride.slot);
        rides.into_iter().try_for_each(|ride| self.rides.make_room().map(|()| self.rides.put(ride)))?;
        self.paths.queues[Priority::Sent as usize] = reader.list(Ok)?.into();
        Ok(())
    }
}

fn load_event(
    ((agent, user_data, kind, edge), (target, order, breakable), launch): (EventRecord, SubjectRecord, LaunchRecord),
) -> Result<SwarmEvent> {
    let kind = numbered(kind, &EVENT_KINDS)?;
    let link = edge.map(FeatureId);
    let order = order.map(OrderId);
    let breakable = breakable.map(FeatureId);
    let helper_edge = link.filter(|id| !id.is_a_leap());
    let gait = Gait::by(link);
    let launch = load_vector(launch)?;
    Ok(SwarmEvent { kind, agent: AgentId(agent), user_data, helper_edge, target, order, breakable, gait, launch })
}

impl SwarmRecord {
    fn of(Swarm { options, clock, fields, squeezes, .. }: &Swarm) -> Self {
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
            substeps: clock.substeps,
            last_step: clock.last_step,
            field_age: fields.age,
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
        swarm.clock = Clock { seconds: load_amount(self.seconds)?, substeps: load_count(self.substeps)?, last_step };
        swarm.fields.age = load_amount(self.field_age)?;
        swarm.squeezes = load_count(self.squeezes)?;
        Ok(swarm)
    }
}
