//! Agents on helper edges.

use glam::Vec3;
use rustc_hash::FxHashMap;

use crate::grid::{HelperLink, Links, Node, cells_of};
use crate::swarm::agent::{Agent, Crowd, Flags, Half, Mode, Spot};
use crate::swarm::event::{SwarmEvent, SwarmEventKind};
use crate::{Events, FeatureId, Grid, Speed};

/// A trip along a helper edge, which ends on the agent's `node`.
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
        let leads_there = |link: &&HelperLink| {
            let goes_forth = link.from == agent.node && link.to == to;
            let goes_back = link.two_way && link.to == agent.node && link.from == to;
            link.id == edge && (goes_forth || goes_back)
        };
        let Some(link) = links.helper_links_of(agent.node).find(leads_there) else { return false };
        let capacity = grid.helper_edge(edge).map_or(0, |edge| edge.capacity);
        if capacity > 0 && self.riders.get(&edge).is_some_and(|&riders| riders >= capacity) {
            return false;
        }
        let pace = links.rules.pace(Speed(agent.speed));
        let half = Half::of(links.rules.cell_size);
        let from = agent.spot;
        let height = agent.height;
        let seconds = pace.time(link.timed_cost(pace)).0;
        agent.spot = Spot::on(links, to);
        agent.put_on(links, to, half);
        agent.start_over(Mode::Riding);
        agent.waypoint = agent.waypoint.saturating_add(agent.has_journey().into());
        let back = agent.spot.to(from, half);
        let back = Vec3::new(back.x, cells_of(height - agent.height) as f32, back.y);
        self.put(Ride { slot: agent.slot, edge, back, seconds, seconds_left: seconds, is_held });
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

fn get_off(riders: &mut FxHashMap<FeatureId, u32>, edge: FeatureId) {
    if let Some(left) = riders.remove(&edge).filter(|&riders| riders > 1) {
        riders.insert(edge, left - 1);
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
    events.push(crowd.event(index, SwarmEventKind::RideEnded, Some(ride.edge)));
}

impl Crowd {
    pub fn event(&self, index: usize, kind: SwarmEventKind, helper_edge: Option<FeatureId>) -> SwarmEvent {
        let agent = &self.agents[index];
        let (agent, user_data) = (self.id_of(agent), agent.user_data);
        SwarmEvent { kind, agent, user_data, helper_edge, target: None, order: None, breakable: None }
    }
}
