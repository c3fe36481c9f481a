//! Agents with a destination of their own, which follow a route instead of a field.

use std::collections::VecDeque;

use glam::{DVec3, Vec2};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::extent::Extent;
use super::group::Group;
use super::squad::SquadSlot;
use super::target::Target;
use crate::level::{Cost, Node};
use crate::links::Links;
use crate::memory::{Shortfall, TryGrow, TryRoom};
use crate::snapshot::{Replica, copy_map_of_replicas};
use crate::space::{Column, Rect, cells_of};
use crate::swarm::agent::{Agent, Flags, Goal, Half, Mode, PlanePosition};
use crate::{FeatureId, Result};

/// In cells. A destination that rises or falls by less is taken to be on the same floor.
const SAME_LEVEL: f64 = 0.01;

/// In pitches. A field knows no better way than a straight one that is so short.
const LAST_STRETCH: f32 = 8.0;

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

/// Why a path waits for a route. The earlier ones are served first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Priority {
    Ordered,
    /// It has a new destination.
    Sent,
    /// It has left its route, or an edit has touched that.
    Mending,
    /// An edit may have opened a quicker one.
    Review,
}

impl Priority {
    pub const ALL: [Self; 4] = [Self::Ordered, Self::Sent, Self::Mending, Self::Review];
}

/// An agent that meets a jam looks for a squad, but only once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Jam {
    #[default]
    None,
    Met,
    Answered,
}

/// What an order adds to a destination: its place in the formation is the destination itself.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FormationSlot {
    /// The way that it turns when it is there.
    pub facing: Option<Vec2>,
    /// How far short it stops.
    pub keep_off: f32,
}

#[derive(Default)]
pub(crate) struct AgentPath {
    /// The destination as given, in grid space, and the floor that it came down on.
    pub point: DVec3,
    pub target: Option<Target>,
    /// Empty while there is no route.
    pub corners: Vec<Corner>,
    /// How much of the way to the first corner lay on disliked ground when it set out.
    pub disliked_at_first: Cost,
    /// Whether a route has been looked for since the destination was set.
    pub is_planned: bool,
    pub priority: Option<Priority>,
    /// The columns that its corners lie within.
    pub bounds: Rect,
    pub formation_slot: Option<FormationSlot>,
    /// That of a destination. An order keeps its own.
    pub extent: Option<Extent>,
    /// Those that it shares its goal with, and whether it goes by their field instead of a route.
    pub squad: Option<SquadSlot>,
    pub marches: bool,
    /// Since its destination was set.
    pub jam: Jam,
    /// The timer tick before which it looks for no way round what stands on its route.
    pub rests_until: u64,
    /// The swarm's time at which it began to [wait](super::waiting).
    pub waits_since: Option<f64>,
    /// For a character: how near its destination it stops, and whether its route only leads as near as any does.
    pub stop_distance: f32,
    pub is_cut_off: bool,
    /// Whether its destination is only where it stood when its order failed.
    pub has_given_up: bool,
    /// Whether it has got another route in this step.
    pub has_changed: bool,
}

impl AgentPath {
    pub fn corners_left(&self, agent: &Agent) -> usize {
        self.corners.len().saturating_sub(agent.waypoint.into())
    }

    #[inline]
    pub fn marches_with(&self) -> Option<SquadSlot> {
        self.squad.filter(|_| self.marches)
    }

    #[inline]
    pub fn has_a_stand_in(&self) -> bool {
        self.target.is_some_and(|target| target.is_stand_in)
    }

    /// Its agent will ask for another, and march with no squad.
    pub fn lose_route(&mut self) {
        self.corners.clear();
        self.target = None;
        self.is_planned = false;
        self.marches = false;
    }

    pub fn leave_squad(&mut self) {
        // One that marched has no route of its own.
        self.is_planned &= !self.marches;
        self.squad = None;
        self.marches = false;
    }

    pub fn measure_bounds(&mut self, links: &Links) {
        let columns = self.corners.iter().map(|corner| Rect::of(links.column(corner.node)));
        self.bounds = columns.reduce(Rect::union).unwrap_or_default();
    }

    /// Follows a destination that has moved within its cell, which needs no new route.
    fn shift(&mut self, agent: &mut Agent, point: DVec3, group: &Group, half: Half) {
        self.point = point;
        let Some(target) = self.target.as_mut().filter(|target| !target.is_displaced) else { return };
        target.position = PlanePosition::at(point, group.class, half);
        let offset = agent.position.to(target.position, half);
        if agent.is(Flags::TRACKS) {
            agent.aim = offset;
        } else if agent.mode == Mode::Arrived && offset.length() > agent.arrival_reach(group.stop_distance_of(agent)) {
            agent.start_over(Mode::Planning);
        }
    }
}

#[derive(Default)]
pub(crate) struct AgentPaths {
    pub by_slot: FxHashMap<u32, AgentPath>,
    /// For each priority, the slots that wait, first come first served. One whose path has another by now is passed over.
    pub queues: [VecDeque<u32>; Priority::ALL.len()],
    /// The slots of those that wait before a long route, and of some that did.
    pub waiting: Vec<u32>,
    /// One that finds no room in a queue asks again.
    pub shortfall: Shortfall,
}

impl AgentPaths {
    /// For so many new paths, and so many more that wait at one priority.
    pub fn make_room(&mut self, paths: usize, priority: Priority, waiting: usize) -> Result<()> {
        self.by_slot.make_room(paths)?;
        self.queues[priority as usize].make_room(waiting)
    }

    pub fn of(&self, agent: &Agent) -> Option<&AgentPath> {
        agent.has_destination().then(|| &self.by_slot[&agent.slot])
    }

    pub fn set(&mut self, agent: &mut Agent, point: DVec3, extent: Option<Extent>, group: &Group, half: Half) {
        let path = self.by_slot.entry(agent.slot).or_default();
        if agent.has_destination() && (path.point, path.extent) == (point, extent) {
            return;
        }
        let is_level = (point.y - path.point.y).abs() < SAME_LEVEL;
        let are_points = std::mem::replace(&mut path.extent, extent).or(extent).is_none();
        if path.is_planned && is_level && are_points && Column::under(point) == Column::under(path.point) {
            path.shift(agent, point, group, half);
            return;
        }
        // It keeps to its old route until the new one is there, so that a moving destination does not halt it.
        path.point = point;
        path.is_planned = false;
        path.is_cut_off = false;
        path.jam = Jam::None;
        path.has_given_up = false;
        agent.forget_rebuffs();
        if !agent.has_destination() {
            agent.goal = Goal::Unplanned;
            agent.timers.aim = 0;
        }
        // Round a goal that has only crept on, those who have their places keep them.
        if extent.is_some() && path.squad.is_some() && agent.is_at_rest() {
            return self.enqueue(agent.slot, Priority::Sent);
        }
        agent.flags -= Flags::CUT_OFF | Flags::SETTLED;
        agent.timers.rested = 0;
        if matches!(agent.mode, Mode::Arrived | Mode::Stranded) || agent.mode == Mode::AtEnd && agent.is_a_character() {
            path.corners.clear();
            agent.start_over(Mode::Planning);
        }
        self.enqueue(agent.slot, Priority::Sent);
    }

    /// For an agent that others keep from getting on. The heap at its destination is no jam.
    pub fn note_jam(&mut self, agent: &Agent, half: Half) {
        let Some(path) = self.by_slot.get_mut(&agent.slot) else { return };
        let is_at_its_heap = agent.is(Flags::SETTLED)
            || agent.timers.skirting > 0
            || agent.is_bound_within(LAST_STRETCH * agent.span(half), half);
        let may_be_helped = path.extent.is_some() || path.corners_left(agent) > 1 || !is_at_its_heap;
        if path.jam != Jam::None || path.marches {
            return;
        }
        if path.formation_slot.is_some() {
            // Its order sees to it.
            path.jam = if path.squad.is_some() { Jam::Met } else { Jam::None };
        } else if may_be_helped {
            path.jam = Jam::Met;
            self.enqueue(agent.slot, Priority::Mending);
        }
    }

    /// Parts an agent from its order. It is to be sent elsewhere before the next substep.
    pub fn fall_out(&mut self, agent: &mut Agent) {
        agent.flags -= Flags::SLOTTED | Flags::TURNING | Flags::SEEKS_A_WAY;
        if let Some(path) = self.by_slot.get_mut(&agent.slot).filter(|path| path.formation_slot.is_some()) {
            path.leave_squad();
            path.formation_slot = None;
        }
    }

    /// Follows a place that moves, without a halt.
    pub fn move_slot(&mut self, agent: &mut Agent, point: DVec3, target: Option<Target>, group: &Group, half: Half) {
        match (self.by_slot.get_mut(&agent.slot).filter(|path| path.marches_with().is_some()), target) {
            (Some(path), Some(target)) => {
                path.point = point;
                path.target = Some(target);
                agent.goal = Goal::on_floor(target.node);
                agent.timers.aim = if agent.mode == Mode::Arrived { 0 } else { agent.timers.aim };
                if agent.flags.contains(Flags::TRACKS | Flags::SLOTTED) {
                    agent.aim = agent.position.to(target.position, half);
                }
            }
            (Some(_), None) => {}
            (None, _) => self.set(agent, point, None, group, half),
        }
    }

    /// Sends an agent to its place in an order, which is on `target`'s floor. One that marches needs no route.
    pub fn send_to_slot(
        &mut self,
        agent: &mut Agent,
        point: DVec3,
        target: Option<Target>,
        formation_slot: FormationSlot,
        (squad, marches): (Option<SquadSlot>, bool),
    ) {
        let path = self.by_slot.entry(agent.slot).or_default();
        path.extent = None;
        path.squad = squad;
        path.marches = marches;
        if marches || !agent.has_destination() || agent.mode != Mode::Going {
            path.corners.clear();
        }
        path.point = point;
        path.target = target;
        path.formation_slot = Some(formation_slot);
        path.is_planned = marches;
        path.is_cut_off = false;
        path.jam = Jam::None;
        path.has_given_up = false;
        path.priority = None;
        agent.goal = target.map_or(Goal::Unplanned, |target| Goal::on_floor(target.node));
        agent.flags -= Flags::CUT_OFF | Flags::SETTLED | Flags::DETOUR | Flags::WIDE;
        agent.timers.aim = 0;
        agent.timers.rested = 0;
        agent.forget_rebuffs();
        if !marches {
            self.enqueue(agent.slot, Priority::Ordered);
        }
    }

    /// Makes the place where an agent stands its destination.
    pub fn halt(&mut self, agent: &mut Agent, links: &Links) {
        let flat = agent.position.anchor(links.class, Half::of(links.rules.cell_size));
        let Agent { node, height, .. } = *agent;
        let mut path = AgentPath { point: DVec3::new(flat.x, cells_of(height), flat.y), ..AgentPath::default() };
        agent.goal = Goal::Unplanned;
        agent.waypoint = 0;
        agent.flags -= Flags::CUT_OFF | Flags::AWAITS_GROUND;
        if agent.is_afoot() && self.shortfall.allows(path.corners.try_push(Corner::walked_to(node))) {
            path.target = Some(Target::of(agent));
            path.is_planned = true;
            path.measure_bounds(links);
            agent.goal = Goal::on_floor(node);
            agent.start_over(Mode::Arrived);
        }
        self.by_slot.insert(agent.slot, path);
    }

    /// Sends an agent back to its group's targets.
    pub fn end(&mut self, agent: &mut Agent) {
        if agent.has_destination() {
            self.cancel(agent.slot);
            agent.goal = Goal::of_group(agent.group);
            agent.start_over(if agent.is_afoot() { Mode::Idle } else { agent.mode });
            agent.flags -= Flags::CUT_OFF | Flags::SLOTTED | Flags::AWAITS_GROUND;
        }
    }

    pub fn cancel(&mut self, slot: u32) {
        self.by_slot.remove(&slot);
    }

    /// One that waits at a higher priority keeps that.
    pub fn enqueue(&mut self, slot: u32, priority: Priority) {
        if let Some(path) = self.by_slot.get_mut(&slot).filter(|path| path.priority.is_none_or(|old| priority < old))
            && self.shortfall.allows(self.queues[priority as usize].make_room(1))
        {
            path.priority = Some(priority);
            self.queues[priority as usize].push_back(slot);
        }
    }

    pub fn next_in(&mut self, priority: Priority) -> Option<u32> {
        loop {
            let slot = self.queues[priority as usize].pop_front()?;
            if self.by_slot.get_mut(&slot).and_then(|path| path.priority.take_if(|own| *own == priority)).is_some() {
                return Some(slot);
            }
        }
    }
}

impl Replica for AgentPath {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        *self = Self { corners: std::mem::take(&mut self.corners), ..*source };
        self.corners.copy_from(&source.corners)
    }
}

impl Replica for AgentPaths {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.queues.iter_mut().zip(&source.queues).try_for_each(|(own, source)| own.copy_from(source))?;
        self.waiting.copy_from(&source.waiting)?;
        copy_map_of_replicas(&mut self.by_slot, &source.by_slot)
    }
}
