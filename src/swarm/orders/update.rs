//! Looking after one order: sending its members to their slots.

use glam::{DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::book::{Duty, Member, Order, Status, Task};
use super::exchange::Exchange;
use super::headway::PATIENCE;
use crate::arena::slot_of;
use crate::level::round_cost;
use crate::links::Links;
use crate::memory::{TryGrow, TryRoom};
use crate::space::Column;
use crate::swarm::agent::{Crowd, Flags, Half, Mode};
use crate::swarm::event::SwarmEvent;
use crate::swarm::goal::agent_path::{AgentPaths, FormationSlot};
use crate::swarm::goal::edits::Edits;
use crate::swarm::goal::field::{FieldSlot, Fields, Request};
use crate::swarm::goal::group::{Group, Groups, class_of};
use crate::swarm::goal::group_links::GroupLinks;
use crate::swarm::goal::ring::SizedGoal;
use crate::swarm::goal::squad::{Squad, SquadSlot, Squads};
use crate::swarm::goal::target::Target;
use crate::swarm::ids::OrderId;
use crate::{Events, Grid, Mover, Result};

/// A squad's field leads to so many of its slots at most.
const MOST_SOURCES: usize = 256;

/// In a leader's pitches: the gap that its followers leave.
const HEEL: f32 = 1.0;

pub(super) struct OrderUpdate<'a> {
    pub grid: &'a Grid,
    pub links: &'a GroupLinks,
    pub id: OrderId,
    pub order: &'a mut Order,
    pub duties: &'a mut FxHashMap<u32, Duty>,
    pub exchange: &'a mut Exchange,
    pub relieved: &'a mut Vec<usize>,
    pub groups: &'a Groups,
    pub crowd: &'a mut Crowd,
    pub paths: &'a mut AgentPaths,
    pub squads: &'a mut Squads,
    pub fields: &'a mut Fields,
    pub events: &'a mut Events<SwarmEvent>,
}

/// A member's place in its order, and its index in the crowd.
pub(super) type Who = (usize, usize);

impl OrderUpdate<'_> {
    /// With no timer ticks, it only sends those that are unsent.
    pub fn look_after(&mut self, timer_ticks: u8) -> Result<()> {
        if timer_ticks > 0 {
            match self.order.task {
                Task::Follow(leader) if self.crowd.index_of(leader).is_err() => {
                    return self.each_in_play(|update, who| update.make_room_for_one().map(|()| update.fail(who)));
                }
                Task::Follow(leader) => self.keep_by(leader)?,
                Task::Move | Task::Patrol => {}
            }
            self.each_in_play(|update, who| update.make_room_for_one().map(|()| update.check_on(who, timer_ticks)))?;
            self.exchange_slots()?;
            if self.order.task == Task::Patrol && self.has_formed_up() {
                self.order.leg = (self.order.leg + 1) % self.order.stops.len();
                self.send_all_afresh()?;
            }
            self.fit_when_loaded()?;
        }
        self.each_in_play(|update, who| match update.order.members[who.0].status {
            Status::Unsent => update.send(who),
            _ => Ok(()),
        })?;
        self.keep_pace()
    }

    /// Visits the members that are carrying it out.
    pub fn each_in_play(&mut self, mut visit: impl FnMut(&mut Self, Who) -> Result<()>) -> Result<()> {
        for place in 0..self.order.members.len() {
            let member = self.order.members[place];
            if !matches!(member.status, Status::Queued | Status::Gone) {
                visit(self, (place, self.crowd.index_of(member.id)?))?;
            }
        }
        Ok(())
    }

    /// For a member to be sent, halted or relieved.
    fn make_room_for_one(&mut self) -> Result<()> {
        self.relieved.make_room(1).and(self.paths.by_slot.make_room(1))
    }

    pub fn half(&self) -> Half {
        Half::of(self.grid.rules().cell_size)
    }

    fn send(&mut self, (place, index): Who) -> Result<()> {
        self.make_room_for_one()?;
        let group = &self.groups[self.crowd.agents[index].group];
        let links = self.links.of(&self.crowd.agents[index]);
        let unfitted = self.order.stop().unfitted;
        let point = group.class.anchor(unfitted.map_or(self.order.stop().slot(place), |unfitted| unfitted.place));
        let is_loaded = unfitted.is_none() && !self.grid.awaits_ground(Column::under(point));
        let under = is_loaded.then(|| Target::under(point, self.grid, links)).flatten();
        let marches = self.order.members[place].marches || self.grid.has_breakables_for(group.class.keys);
        let needs_a_squad = marches && under.is_some() || self.order.extent.is_some();
        let squad = needs_a_squad.then(|| self.squad_of(group, links)).transpose()?;
        let ring = squad.and_then(|squad| self.squads.at(squad as usize)?.ring.if_any());
        let target = ring.map(|ring| ring.middle(links)).or(under);
        let marches = marches && target.is_some();
        let keep_off = match self.order.task {
            Task::Follow(leader) => self
                .crowd
                .index_of(leader)
                .map(|leader| &self.crowd.agents[leader])
                .map_or(0.0, |leader| leader.radius + HEEL * leader.span(self.half())),
            Task::Move | Task::Patrol => 0.0,
        };
        let agent = &mut self.crowd.agents[index];
        self.paths.send_to_slot(
            agent,
            point,
            target,
            FormationSlot { facing: self.order.stop().facing, keep_off },
            (squad, marches),
        );
        if agent.is_afoot() && agent.mode != Mode::Going {
            agent.start_over(Mode::Planning);
        }
        agent.flags -= Flags::ALERT;
        agent.flags.set(Flags::SLOTTED, self.order.has_a_slot_for(place) && is_loaded);
        let member = &mut self.order.members[place];
        member.status = Status::Going;
        member.nearest = f32::MAX;
        member.in_vain = 0;
        Ok(())
    }

    fn squad_of(&mut self, group: &Group, links: &Links) -> Result<SquadSlot> {
        let mover = group.options.mover;
        let goal_of = |group: &Group| {
            self.order.extent.map(|extent| SizedGoal::new(self.order.stop().slot(0), extent, &group.options))
        };
        let goal = goal_of(group);
        let serves = |squad: &Squad, group: &Group| {
            let ring = |goal: SizedGoal| (goal.extent, goal.needs_sight);
            squad.mover == group.options.mover && squad.goal.map(ring) == goal_of(group).map(ring)
        };
        let squads = || self.order.squads.iter().filter_map(|&id| Some((id, self.squads.0.find(id)?)));
        if let Some((id, _)) = squads().find(|(_, squad)| serves(squad, group)) {
            return Ok(slot_of(id) as SquadSlot);
        }
        // A group whose stop distance has changed leaves one behind.
        let is_left = |squad| !self.groups.arena.iter().any(|(_, group)| serves(squad, group));
        let left = squads().find(|&(_, squad)| squad.mover == mover && is_left(squad)).map(|(id, _)| id);
        let id = left.map_or_else(|| self.add_squad(mover), Ok)?;
        self.squads.0.get_mut(id)?.goal = goal;
        let field = FieldSlot::of_squad(slot_of(id) as SquadSlot);
        self.fields.request(field, Request::NewTargets);
        self.lead_squad(id, links).map(|()| slot_of(id) as SquadSlot)
    }

    fn add_squad(&mut self, mover: Mover) -> Result<u64> {
        self.fields.cover(FieldSlot::of_squad(self.squads.0.slot_count() as SquadSlot))?;
        let id = self.squads.0.insert(Squad { mover, ..Squad::default() })?;
        self.order.squads.push(id);
        Ok(id)
    }

    /// Points a squad's field at the slots of its members.
    fn lead_squad(&mut self, id: u64, links: &Links) -> Result<()> {
        let Self { grid, order, crowd, groups, .. } = self;
        let squad = self.squads.0.get_mut(id)?;
        let mover = squad.mover;
        let belongs = |&place: &usize| {
            let index = crowd.index_of(order.members[place].id);
            order.is_a_heap || index.is_ok_and(|index| groups[crowd.agents[index].group].options.mover == mover)
        };
        let slots = || (0..order.stop().slots.len()).filter(belongs).map(|place| order.stop().slot(place));
        let sample = slots().step_by(slots().count().div_ceil(MOST_SOURCES).max(1));
        squad.sources.clear();
        squad.sources.extend(sample.filter_map(|slot| Target::around(slot, grid, links)).map(|target| target.node));
        let extent = slots().reduce(DVec3::max).unwrap_or_default() - slots().reduce(DVec3::min).unwrap_or_default();
        let [across, down] = extent.xz().ceil().as_ivec2().to_array();
        let factor = squad.sources.first().map_or(1.0, |&source| links.factor(source));
        squad.span = round_cost(links.rules.line_length(across + 1, down + 1, 0) * f64::from(factor));
        squad.goal = squad.goal.map(|goal| SizedGoal { middle: order.stop().slot(0), ..goal });
        squad.keep_ring(&Edits::default(), grid)
    }

    /// Visits the field of each squad, once that leads to the present slots.
    pub fn lead_squads(&mut self, then: impl Fn(&mut Fields, FieldSlot)) -> Result<()> {
        for id in self.order.squads.clone() {
            let class = class_of(self.grid, &self.squads.0.get(id)?.mover)?;
            self.lead_squad(id, &self.grid.nav_graph(class)?.links)?;
            then(self.fields, FieldSlot::of_squad(slot_of(id) as SquadSlot));
        }
        Ok(())
    }

    /// Whether a patrol has nobody left who is worth waiting for.
    fn has_formed_up(&self) -> bool {
        let is_awaited = |member: &Member| {
            let can_move = || self.crowd.index_of(member.id).is_ok_and(|index| !self.crowd.agents[index].is_fixed());
            member.status == Status::Going && member.in_vain < PATIENCE && can_move()
        };
        let members = || self.order.members.iter();
        members().any(|member| member.status == Status::AtItsSlot)
            && !members().any(is_awaited)
            && self.relieved.is_empty()
    }

    /// For when the slots are others.
    pub fn send_all_afresh(&mut self) -> Result<()> {
        for member in
            self.order.members.iter_mut().filter(|member| matches!(member.status, Status::Going | Status::AtItsSlot))
        {
            member.status = Status::Unsent;
        }
        self.lead_squads(Fields::renew)
    }

    fn keep_pace(&mut self) -> Result<()> {
        if !self.order.keeps_pace || self.order.train.is_some() {
            return Ok(());
        }
        let mut pace = f32::MAX;
        self.each_in_play(|update, (place, index)| {
            let agent = &update.crowd.agents[index];
            if update.order.members[place].status == Status::Going && !agent.is_fixed() {
                pace = pace.min(update.duties.get(&agent.slot).and_then(|duty| duty.own_speed).unwrap_or(agent.speed));
            }
            Ok(())
        })?;
        self.each_in_play(|update, (place, index)| {
            let agent = &mut update.crowd.agents[index];
            if let Some(duty) = update.duties.get_mut(&agent.slot) {
                duty.keep_pace(agent, (update.order.members[place].status == Status::Going).then_some(pace));
            }
            Ok(())
        })
    }
}
