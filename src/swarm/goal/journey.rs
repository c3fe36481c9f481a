//! Agents with a destination of their own, which follow a route instead of a field.

use std::collections::VecDeque;

use glam::{DVec3, Vec2};
use rustc_hash::FxHashMap;

use super::group::Group;
use super::party::PartySlot;
use super::target::Target;
use crate::level::{Cost, Node};
use crate::links::Links;
use crate::memory::{Shortfall, TryGrow, TryRoom};
use crate::snapshot::{Replica, copy_map_of_replicas};
use crate::space::{Column, Rect, cells_of};
use crate::swarm::agent::{Agent, Flags, Goal, Half, Mode, Spot};
use crate::{FeatureId, Result};

/// In cells. A destination that rises or falls by less is taken to be on the same floor.
const SAME_LEVEL: f64 = 0.01;

/// A corner of a route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Corner {
    pub node: Node,
    pub cost_left: Cost,
    /// The helper edge that leads here, unless the agent walks.
    pub helper_edge: Option<FeatureId>,
}

impl Corner {
    pub fn walked_to(node: Node) -> Self {
        Self { node, cost_left: 0, helper_edge: None }
    }
}

/// Why a journey waits for a route. The earlier lanes are served first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Lane {
    Ordered,
    /// It has a new destination.
    Sent,
    /// It has left its route, or an edit has touched that.
    Mending,
    /// An edit may have opened a quicker one.
    Review,
}

impl Lane {
    pub const ALL: [Self; 4] = [Self::Ordered, Self::Sent, Self::Mending, Self::Review];
}

/// What an order adds to a destination.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Post {
    /// Those that it marches with, until it needs a route of its own.
    pub party: Option<PartySlot>,
    /// The way that it turns when it is there.
    pub facing: Option<Vec2>,
    /// How far short it stops.
    pub keep_off: f32,
}

#[derive(Default)]
pub(crate) struct Journey {
    /// The destination as given, in grid space, and the floor that it came down on.
    pub point: DVec3,
    pub target: Option<Target>,
    /// Empty while there is no route.
    pub corners: Vec<Corner>,
    /// Whether a route has been looked for since the destination was set.
    pub is_planned: bool,
    pub lane: Option<Lane>,
    /// The columns that its corners lie within.
    pub bounds: Rect,
    pub post: Option<Post>,
    /// The beat before which it looks for no way round what stands on its route.
    pub rests_until: u64,
}

impl Journey {
    #[inline]
    pub fn marches_with(&self) -> Option<PartySlot> {
        self.post?.party
    }

    #[inline]
    pub fn has_a_stand_in(&self) -> bool {
        self.target.is_some_and(|target| target.is_stand_in)
    }

    /// Its agent will ask for another, and march with no party.
    pub fn lose_route(&mut self) {
        self.corners.clear();
        self.target = None;
        self.is_planned = false;
        self.post.iter_mut().for_each(|post| post.party = None);
    }

    pub fn measure_bounds(&mut self, links: &Links) {
        let columns = self.corners.iter().map(|corner| Rect::of(links.column(corner.node)));
        self.bounds = columns.reduce(Rect::union).unwrap_or_default();
    }

    /// Follows a destination that has moved within its cell, which needs no new route.
    fn shift(&mut self, agent: &mut Agent, point: DVec3, group: &Group, half: Half) {
        self.point = point;
        let Some(target) = self.target.as_mut().filter(|target| !target.is_displaced) else { return };
        target.spot = Spot::at(point, group.class, half);
        let offset = agent.spot.to(target.spot, half);
        if agent.is(Flags::TRACKS) {
            agent.aim = offset;
        } else if agent.mode == Mode::Arrived && offset.length() > agent.arrival_reach(group.stop_distance_of(agent)) {
            agent.start_over(Mode::Planning);
        }
    }
}

#[derive(Default)]
pub(crate) struct Journeys {
    pub by_slot: FxHashMap<u32, Journey>,
    /// For each lane, the slots that wait in it, first come first served. One whose journey is not in it is passed over.
    pub queues: [VecDeque<u32>; Lane::ALL.len()],
    /// One that finds no room in a lane asks again.
    pub shortfall: Shortfall,
}

impl Journeys {
    /// For so many new journeys, and so many more that wait in a lane.
    pub fn make_room(&mut self, journeys: usize, lane: Lane, waiting: usize) -> Result<()> {
        self.by_slot.make_room(journeys)?;
        self.queues[lane as usize].make_room(waiting)
    }

    pub fn of(&self, agent: &Agent) -> Option<&Journey> {
        agent.has_journey().then(|| &self.by_slot[&agent.slot])
    }

    pub fn set(&mut self, agent: &mut Agent, point: DVec3, group: &Group, half: Half) {
        let journey = self.by_slot.entry(agent.slot).or_default();
        if agent.has_journey() && journey.point == point {
            return;
        }
        let is_level = (point.y - journey.point.y).abs() < SAME_LEVEL;
        if journey.is_planned && is_level && Column::under(point) == Column::under(journey.point) {
            journey.shift(agent, point, group, half);
            return;
        }
        // It keeps to its old route until the new one is there, so that a moving destination does not halt it.
        journey.point = point;
        journey.is_planned = false;
        if !agent.has_journey() {
            agent.goal = Goal::Unplanned;
            agent.timers.aim = 0;
        }
        agent.flags -= Flags::CUT_OFF | Flags::SETTLED;
        agent.timers.rested = 0;
        if matches!(agent.mode, Mode::Arrived | Mode::Stranded) {
            journey.corners.clear();
            agent.start_over(Mode::Planning);
        }
        self.enqueue(agent.slot, Lane::Sent);
    }

    /// Parts an agent from its order. It is to be sent elsewhere before the next tick.
    pub fn fall_out(&mut self, agent: &mut Agent) {
        agent.flags -= Flags::SLOTTED | Flags::TURNING;
        if let Some(journey) = self.by_slot.get_mut(&agent.slot) {
            journey.is_planned &= journey.post.take().is_none_or(|post| post.party.is_none());
        }
    }

    /// Follows a place that moves, without a halt.
    pub fn move_post(&mut self, agent: &mut Agent, point: DVec3, target: Option<Target>, group: &Group, half: Half) {
        match (self.by_slot.get_mut(&agent.slot).filter(|journey| journey.marches_with().is_some()), target) {
            (Some(journey), Some(target)) => {
                journey.point = point;
                journey.target = Some(target);
                agent.goal = Goal::on_floor(target.node);
            }
            (Some(_), None) => {}
            (None, _) => self.set(agent, point, group, half),
        }
    }

    /// Sends an agent to its place in an order, which is on `target`'s floor. With a party, it needs no route.
    pub fn post(&mut self, agent: &mut Agent, point: DVec3, target: Option<Target>, post: Post) {
        let journey = self.by_slot.entry(agent.slot).or_default();
        let marches = post.party.is_some();
        if marches || !agent.has_journey() || agent.mode != Mode::Going {
            journey.corners.clear();
        }
        journey.point = point;
        journey.target = target;
        journey.post = Some(post);
        journey.is_planned = marches;
        journey.lane = None;
        agent.goal = target.map_or(Goal::Unplanned, |target| Goal::on_floor(target.node));
        agent.flags -= Flags::CUT_OFF | Flags::SETTLED | Flags::DETOUR | Flags::WIDE;
        agent.timers.aim = 0;
        agent.timers.rested = 0;
        if !marches {
            self.enqueue(agent.slot, Lane::Ordered);
        }
    }

    /// Makes the place where an agent stands its destination.
    pub fn halt(&mut self, agent: &mut Agent, links: &Links) {
        let flat = agent.spot.anchor(links.class, Half::of(links.rules.cell_size));
        let Agent { node, height, .. } = *agent;
        let mut journey = Journey { point: DVec3::new(flat.x, cells_of(height), flat.y), ..Journey::default() };
        agent.goal = Goal::Unplanned;
        agent.waypoint = 0;
        agent.flags -= Flags::CUT_OFF | Flags::AWAITS_GROUND;
        if agent.is_afoot() && self.shortfall.allows(journey.corners.try_push(Corner::walked_to(node))) {
            journey.target = Some(Target::of(agent));
            journey.is_planned = true;
            journey.measure_bounds(links);
            agent.goal = Goal::on_floor(node);
            agent.start_over(Mode::Arrived);
        }
        self.by_slot.insert(agent.slot, journey);
    }

    /// Sends an agent back to its group's targets.
    pub fn end(&mut self, agent: &mut Agent) {
        if agent.has_journey() {
            self.cancel(agent.slot);
            agent.goal = Goal::of_group(agent.group);
            agent.start_over(if agent.is_afoot() { Mode::Idle } else { agent.mode });
            agent.flags -= Flags::CUT_OFF | Flags::SLOTTED | Flags::AWAITS_GROUND;
        }
    }

    pub fn cancel(&mut self, slot: u32) {
        self.by_slot.remove(&slot);
    }

    /// One that waits in an earlier lane stays there.
    pub fn enqueue(&mut self, slot: u32, lane: Lane) {
        if let Some(journey) = self.by_slot.get_mut(&slot).filter(|journey| journey.lane.is_none_or(|old| lane < old))
            && self.shortfall.allows(self.queues[lane as usize].make_room(1))
        {
            journey.lane = Some(lane);
            self.queues[lane as usize].push_back(slot);
        }
    }

    pub fn next_in(&mut self, lane: Lane) -> Option<(u32, &mut Journey)> {
        loop {
            let slot = self.queues[lane as usize].pop_front()?;
            if self.by_slot.get_mut(&slot).and_then(|journey| journey.lane.take_if(|own| *own == lane)).is_some() {
                return self.by_slot.get_mut(&slot).map(|journey| (slot, journey));
            }
        }
    }

    /// The helper edge that an agent at a corner of its route should take, and the floor at its far end.
    pub fn edge_ahead(&self, agent: &Agent) -> Option<(FeatureId, Node)> {
        let corner = self.by_slot.get(&agent.slot)?.corners.get(usize::from(agent.waypoint) + 1)?;
        Some((corner.helper_edge?, corner.node))
    }
}

impl Replica for Journey {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        *self = Self { corners: std::mem::take(&mut self.corners), ..*source };
        self.corners.copy_from(&source.corners)
    }
}

impl Replica for Journeys {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.queues.iter_mut().zip(&source.queues).try_for_each(|(own, source)| own.copy_from(source))?;
        copy_map_of_replicas(&mut self.by_slot, &source.by_slot)
    }
}
