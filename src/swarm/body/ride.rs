//! Agents on helper edges, and those that leap.

use glam::{DVec3, Vec3};
use rustc_hash::FxHashMap;

use crate::level::Node;
use crate::links::{Links, Trajectory};
use crate::memory::{TryGrow, TryRoom};
use crate::snapshot::{Replica, copy_map};
use crate::space::cells_of;
use crate::swarm::agent::{Agent, Crowd, Flags, Half, Mode, PlanePosition};
use crate::swarm::event::{SwarmEvent, SwarmEventKind};
use crate::{AgentState, Events, FeatureId, Gait, Grid, Result, Speed};

/// A trip along a helper edge or a leap, which ends on the agent's `node`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ride {
    pub slot: u32,
    pub edge: FeatureId,
    /// From the end of the edge back to where the agent got on: in the plane, and in cells of height.
    pub back: Vec3,
    pub seconds: f64,
    pub seconds_left: f64,
    /// Whether the agent stays on at the far end until the game says otherwise.
    pub is_held: bool,
    /// If it is a leap.
    pub trajectory: Option<Trajectory>,
}

impl Ride {
    /// Where the agent is with so many seconds left, from the ride's end, and its velocity. Both are along the grid's axes.
    pub fn motion(&self, seconds_left: f64, cell_height: f64) -> (DVec3, DVec3) {
        let (start, seconds) = (self.start(cell_height), (self.seconds - seconds_left).max(0.0));
        match self.trajectory {
            Some(trajectory) => (trajectory.place_after(seconds, start), trajectory.velocity_after(seconds, start)),
            None => (start * (seconds_left / self.seconds).min(1.0), -start / self.seconds),
        }
    }

    pub fn state(&self, cell_height: f64) -> AgentState {
        let (start, seconds) = (self.start(cell_height), self.seconds - self.seconds_left);
        match self.trajectory {
            _ if !self.edge.is_a_leap() => AgentState::Riding,
            Some(trajectory) if trajectory.is_in_the_air_after(seconds, start) => AgentState::Leaping,
            _ => AgentState::Climbing,
        }
    }

    /// From its end, in world units.
    pub fn start(&self, cell_height: f64) -> DVec3 {
        self.back.as_dvec3() * DVec3::new(1.0, cell_height, 1.0)
    }
}

#[derive(Default)]
pub(crate) struct Rides {
    /// In order of slot.
    pub list: Vec<Ride>,
    riders: FxHashMap<FeatureId, u32>,
}

impl Rides {
    fn place_of(&self, slot: u32) -> Result<usize, usize> {
        self.list.binary_search_by_key(&slot, |ride| ride.slot)
    }

    pub fn of(&self, slot: u32) -> Option<&Ride> {
        self.place_of(slot).ok().map(|place| &self.list[place])
    }

    /// For one more.
    pub fn make_room(&mut self) -> Result<()> {
        self.list.make_room(1).and(self.riders.make_room(1))
    }

    pub fn put(&mut self, ride: Ride) {
        *self.riders.entry(ride.edge).or_default() += 1;
        self.list.insert(self.place_of(ride.slot).unwrap_or_else(|place| place), ride);
    }

    pub fn take(&mut self, slot: u32) -> Option<Ride> {
        let ride = self.list.remove(self.place_of(slot).ok()?);
        get_off(&mut self.riders, ride.edge);
        Some(ride)
    }

    /// Puts an agent on an edge from its floor to `to`, if there is one with room. Says whether it did.
    pub fn board(
        &mut self,
        agent: &mut Agent,
        (edge, to): (FeatureId, Node),
        grid: &Grid,
        links: &Links,
        is_held: bool,
    ) -> bool {
        let Some(link) = links.helper_link(edge, agent.node, to) else { return false };
        let capacity = grid.helper_edge(edge).map_or(0, |edge| edge.capacity);
        if capacity > 0 && self.riders.get(&edge).is_some_and(|&riders| riders >= capacity) {
            return false;
        }
        let pace = links.rules.pace(Speed(agent.speed));
        let half = Half::of(links.rules.cell_size);
        let from = agent.position;
        let height = agent.height;
        let trajectory = link.leap.map(|leap| leap.trajectory);
        let seconds = trajectory.map_or_else(|| pace.time(link.timed_cost(pace)).0, |it| it.seconds().into());
        agent.position = PlanePosition::on(links, to);
        agent.put_on(links, to, half);
        agent.start_over(Mode::Riding);
        agent.waypoint = agent.waypoint.saturating_add(agent.has_destination().into());
        let back = agent.position.to(from, half);
        let back = Vec3::new(back.x, cells_of(height - agent.height) as f32, back.y);
        self.put(Ride { slot: agent.slot, edge, back, seconds, seconds_left: seconds, is_held, trajectory });
        true
    }

    pub fn advance(&mut self, seconds: f64, crowd: &mut Crowd, events: &mut Events<SwarmEvent>) {
        self.list.retain_mut(|ride| {
            let index = crowd.index_in(ride.slot);
            let agent = &crowd.agents[index];
            if !agent.is(Flags::PAUSED) {
                ride.seconds_left = (ride.seconds_left - seconds).max(0.0);
            }
            let goes_on = agent.mode == Mode::Riding && (ride.seconds_left > 0.0 || ride.is_held);
            if !goes_on {
                get_off(&mut self.riders, ride.edge);
                alight(ride, index, crowd, events);
            }
            goes_on
        });
    }
}

impl Replica for Rides {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.list.copy_from(&source.list)?;
        copy_map(&mut self.riders, &source.riders)
    }
}

fn get_off(riders: &mut FxHashMap<FeatureId, u32>, edge: FeatureId) {
    match riders.get_mut(&edge) {
        Some(count @ 2..) => *count -= 1,
        _ => _ = riders.remove(&edge),
    }
}

pub(crate) fn alight(ride: &Ride, index: usize, crowd: &mut Crowd, events: &mut Events<SwarmEvent>) {
    let agent = &mut crowd.agents[index];
    if agent.mode == Mode::Riding {
        agent.start_over(Mode::Idle);
        // Somebody may be standing where it comes down.
        agent.flags |= Flags::SQUEEZING | Flags::OVERLAPS;
    }
    crowd.is_binned = false;
    let kind = if ride.edge.is_a_leap() { SwarmEventKind::LeapEnded } else { SwarmEventKind::RideEnded };
    events.push(crowd.event(index, kind, Some(ride.edge)));
}

impl Crowd {
    pub fn event(&self, index: usize, kind: SwarmEventKind, link: Option<FeatureId>) -> SwarmEvent {
        let agent = &self.agents[index];
        SwarmEvent {
            kind,
            agent: self.id_of(agent),
            user_data: agent.user_data,
            helper_edge: link.filter(|id| !id.is_a_leap()),
            target: None,
            order: None,
            breakable: None,
            gait: Gait::by(link),
            launch: Vec3::ZERO,
        }
    }
}
