//! The records of agents, with their paths and rides.

use glam::{IVec2, Vec2};
use serde::{Deserialize, Serialize};

use super::codes::{MODES, load_flags, save_flags};
use super::floors::Floors;
use crate::level::{MAX_COST, Node, load_amount, load_height, load_vector};
use crate::limits::MAX_COORDINATE;
use crate::links::Links;
use crate::memory::try_collect;
use crate::save::*;
use crate::swarm::Swarm;
use crate::swarm::agent::{Agent, Goal, Half, Handling, Mode, PlanePosition, Rank, Timers, check_radius, pitch_of};
use crate::swarm::body::footing;
use crate::swarm::body::ride::Ride;
use crate::swarm::goal::agent_path::{AgentPath, Corner, Priority};
use crate::swarm::goal::target::Target;
use crate::{FeatureId, Grid, Result, Speed};

/// The middle of a floor in half cells, and the offset from it.
pub(crate) type PlanePositionRecord = ([i32; 2], [f32; 2]);

pub(crate) fn save_position(position: PlanePosition) -> PlanePositionRecord {
    (position.middle.into(), position.inside.into())
}

pub(crate) fn load_position((middle, inside): PlanePositionRecord, half: Half) -> Result<PlanePosition> {
    let is_sound = middle.iter().all(|half_cells| half_cells.unsigned_abs() <= 2 * MAX_COORDINATE as u32 + 64)
        && Vec2::from(inside).abs().cmple(half.0 * 1.01).all();
    sound(is_sound, "a place lies outside any grid")
        .map(|()| PlanePosition { middle: IVec2::from(middle), inside: inside.into() })
}

pub(crate) fn load_offset(offset: [f32; 2]) -> Result<Vec2> {
    sound(offset.iter().all(|part| part.abs() < 1e18), "a distance is not finite").map(|()| offset.into())
}

/// A target or destination in grid space.
pub(crate) fn load_point(point: [f64; 3]) -> Result<glam::DVec3> {
    sound(point.iter().all(|part| part.abs() < 2.0 * f64::from(MAX_COORDINATE)), "a target lies outside any grid")
        .map(|()| point.into())
}

#[derive(Serialize, Deserialize)]
pub(crate) struct AgentRecord {
    slot: u32,
    group: u16,
    user_data: u64,
    radius: f32,
    speed: f32,
    position: PlanePositionRecord,
    floor: u32,
    height: i32,
    velocity: [f32; 2],
    facing: [i16; 2],
    mode: u8,
    flags: u64,
    aim: [f32; 2],
    waypoint: u16,
    rank: u32,
    effective_rank: u32,
    /// Aim, blocked, stalled, squeeze and cornered.
    timers: [u8; 5],
    path: Option<AgentPathRecord>,
    ride: Option<RideRecord>,
}

#[derive(Serialize, Deserialize)]
struct AgentPathRecord {
    point: [f64; 3],
    /// The floor that tells it from other agents' destinations.
    goal: Option<u32>,
    /// The floor, its height, the position, and a number that only the first format used.
    target: Option<(u32, i32, PlanePositionRecord, f32)>,
    /// The floor, the cost left and the helper edge.
    corners: Many<(u32, u64, Option<u64>)>,
    is_planned: bool,
    is_queued: bool,
}

#[derive(Serialize, Deserialize)]
struct RideRecord {
    edge: u64,
    back: [f32; 3],
    seconds: f64,
    seconds_left: f64,
    is_held: bool,
}

impl AgentRecord {
    pub fn of(agent: &Agent, swarm: &Swarm, floor: fn(Node) -> u32) -> Self {
        let Timers { aim, blocked, stalled, squeeze, cornered, .. } = agent.timers;
        let path = swarm.paths.of(agent).map(|path| AgentPathRecord {
            point: path.point.into(),
            goal: agent.goal.floor().map(&floor),
            target: path.target.map(|target| (floor(target.node), target.height, save_position(target.position), 0.0)),
            corners: path
                .corners
                .iter()
                .map(|corner| (floor(corner.node), corner.cost_left, corner.helper_edge.map(|edge| edge.0)))
                .collect(),
            is_planned: path.is_planned,
            is_queued: path.priority.is_some(),
        });
        let ride = (!agent.is_afoot()).then(|| swarm.rides.of(agent.slot)).flatten();
        Self {
            slot: agent.slot,
            group: agent.group,
            user_data: agent.user_data,
            radius: agent.radius,
            speed: agent.speed,
            position: save_position(agent.position),
            floor: floor(agent.node),
            height: agent.height,
            velocity: agent.velocity.into(),
            facing: agent.facing,
            mode: number_of(agent.mode, &MODES),
            flags: save_flags(agent.flags),
            aim: agent.aim.into(),
            waypoint: agent.waypoint,
            rank: agent.rank.0,
            effective_rank: agent.effective_rank.0,
            timers: [aim, blocked, stalled, squeeze, cornered],
            path,
            ride: ride.map(|&Ride { edge, back, seconds, seconds_left, is_held, .. }| RideRecord {
                edge: edge.0,
                back: back.into(),
                seconds,
                seconds_left,
                is_held,
            }),
        }
    }

    pub fn group(&self) -> usize {
        self.group.into()
    }

    pub fn load(self, grid: &Grid, links: &Links, floors: &Floors) -> Result<(Agent, Option<AgentPath>, Option<Ride>)> {
        let half = Half::of(links.rules.cell_size);
        let [aim, blocked, stalled, squeeze, cornered] = self.timers;
        check_radius(self.radius, links)?;
        let own_goal = |path: &AgentPathRecord| {
            path.goal.and_then(|goal| floors.node(goal)).map_or(Goal::Unplanned, Goal::on_floor)
        };
        let mut agent = Agent {
            user_data: self.user_data,
            slot: self.slot,
            goal: self.path.as_ref().map_or(Goal::of_group(self.group), own_goal),
            position: load_position(self.position, half)?,
            node: Node::default(),
            height: load_height(self.height)?,
            velocity: load_offset(self.velocity)?,
            radius: self.radius,
            speed: Speed::new(self.speed)?.0,
            aim: load_offset(self.aim)?,
            rank: Rank(self.rank),
            effective_rank: Rank(self.effective_rank),
            facing: self.facing,
            group: self.group,
            pitch: pitch_of(links),
            waypoint: self.waypoint,
            flags: load_flags(self.flags),
            mode: numbered(self.mode, &MODES)?,
            timers: Timers { aim, blocked, stalled, squeeze, cornered, ..Timers::default() },
            mass: Handling::default().mass,
            ..Agent::default()
        };
        let fits_ride = if self.ride.is_some() { !agent.is_afoot() } else { agent.mode != Mode::Riding };
        sound(fits_ride, "an agent is at odds with its ride")?;
        match floors.node(self.floor).filter(|&node| PlanePosition::on(links, node).middle == agent.position.middle) {
            Some(node) => {
                agent.node = node;
                agent.exits = links.exits(node);
            }
            None if agent.mode == Mode::OffGrid => {}
            None => footing::find(&mut agent, grid, links, half),
        }
        let path = self.path.map(|path| path.load(links, floors, half)).transpose()?;
        Ok((agent, path, self.ride.map(|ride| ride.load(self.slot)).transpose()?))
    }
}

impl AgentPathRecord {
    fn load(self, links: &Links, floors: &Floors, half: Half) -> Result<AgentPath> {
        let target = |(floor, height, position, _): (u32, i32, PlanePositionRecord, f32)| -> Result<_> {
            let height = load_height(height)?;
            let position = load_position(position, half)?;
            Ok(floors.node(floor).map(|node| Target {
                node,
                height,
                position,
                index: 0,
                is_displaced: false,
                is_stand_in: false,
                keep_off: 0.0,
            }))
        };
        let saved = self.corners.items()?;
        let is_sound = saved.is_sorted_by(|a, b| a.1 >= b.1) && saved.iter().all(|corner| corner.1 <= MAX_COST);
        sound(is_sound && saved.len() <= u16::MAX.into(), "a route is too long or runs backward")?;
        let corner = |&(floor, cost_left, edge): &(u32, u64, Option<u64>)| {
            floors.node(floor).map(|node| Corner { node, cost_left, helper_edge: edge.map(FeatureId) })
        };
        let corners = Some(try_collect(saved.iter().map_while(corner))?).filter(|corners| corners.len() == saved.len());
        let mut path = AgentPath {
            point: load_point(self.point)?,
            target: self.target.map(target).transpose()?.flatten(),
            is_planned: self.is_planned && corners.is_some(),
            corners: corners.unwrap_or_default(),
            priority: self.is_queued.then_some(Priority::Sent),
            ..AgentPath::default()
        };
        path.measure_bounds(links);
        Ok(path)
    }
}

impl RideRecord {
    fn load(self, slot: u32) -> Result<Ride> {
        let seconds = load_amount(self.seconds)?;
        let seconds_left = load_amount(self.seconds_left)?;
        sound(seconds > 0.0, "a ride takes no time")?;
        Ok(Ride {
            slot,
            edge: FeatureId(self.edge),
            back: load_vector(self.back)?,
            seconds,
            seconds_left,
            is_held: self.is_held,
            trajectory: None,
        })
    }
}
