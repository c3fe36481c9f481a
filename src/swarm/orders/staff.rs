//! Looking after one order: sending its members to their slots.

use glam::{DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::book::{Duty, Member, Order, Status, Task};
use super::exchange::Exchange;
use super::headway::PATIENCE;
use super::middle_in_cells;
use crate::arena::slot_of;
use crate::level::round_cost;
use crate::links::Links;
use crate::memory::{TryGrow, TryRoom};
use crate::space::Column;
use crate::swarm::agent::{Crowd, Flags, Half, Mode};
use crate::swarm::event::SwarmEvent;
use crate::swarm::goal::field::{Call, FieldSlot, Fields};
use crate::swarm::goal::group::{Groups, LEAP, class_of};
use crate::swarm::goal::group_links::GroupLinks;
use crate::swarm::goal::journey::{Journeys, Post};
use crate::swarm::goal::party::{Parties, Party, PartySlot};
use crate::swarm::goal::target::Target;
use crate::swarm::ids::{AgentId, OrderId};
use crate::{Events, Grid, Mover, Result};

/// A party's field leads to so many of its slots at most.
const MOST_SOURCES: usize = 256;

/// In cells: the gap that followers leave, and how far their leader moves before they are told.
const HEEL: f32 = 1.0;
const STIR: f64 = 0.25;

pub(super) struct Staff<'a> {
    pub grid: &'a Grid,
    pub links: &'a GroupLinks,
    pub id: OrderId,
    pub order: &'a mut Order,
    pub duties: &'a mut FxHashMap<u32, Duty>,
    pub exchange: &'a mut Exchange,
    pub relieved: &'a mut Vec<usize>,
    pub groups: &'a Groups,
    pub crowd: &'a mut Crowd,
    pub journeys: &'a mut Journeys,
    pub parties: &'a mut Parties,
    pub fields: &'a mut Fields,
    pub events: &'a mut Events<SwarmEvent>,
}

/// A member's place in its order, and its index in the crowd.
pub(super) type Who = (usize, usize);

impl Staff<'_> {
    /// With no beats, it only sends those that are unsent.
    pub fn look_after(&mut self, beats: u8) -> Result<()> {
        if beats > 0 {
            match self.order.task {
                Task::Follow(leader) if self.crowd.index_of(leader).is_err() => {
                    return self.each_in_play(|staff, who| staff.make_room_for_one().map(|()| staff.fail(who)));
                }
                Task::Follow(leader) => self.keep_by(leader)?,
                Task::Move | Task::Patrol => {}
            }
            self.each_in_play(|staff, who| staff.make_room_for_one().map(|()| staff.check_on(who, beats)))?;
            self.exchange_slots()?;
            if self.order.task == Task::Patrol && self.has_formed_up() {
                self.order.leg = (self.order.leg + 1) % self.order.stops.len();
                self.send_all_afresh()?;
            }
            self.fit_when_loaded()?;
        }
        self.each_in_play(|staff, who| match staff.order.members[who.0].status {
            Status::Unsent => staff.send(who),
            _ => Ok(()),
        })?;
        self.keep_pace()
    }

    /// Visits the members that are carrying it out.
    fn each_in_play(&mut self, mut visit: impl FnMut(&mut Self, Who) -> Result<()>) -> Result<()> {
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
        self.relieved.make_room(1).and(self.journeys.by_slot.make_room(1))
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
        let target = is_loaded.then(|| Target::under(point, self.grid, links)).flatten();
        let marches = self.order.members[place].marches || self.grid.has_breakables_for(group.class.keys);
        let party = (marches && target.is_some()).then(|| self.party_of(group.options.mover, links)).transpose()?;
        let keep_off = match self.order.task {
            Task::Follow(leader) => self
                .crowd
                .index_of(leader)
                .map_or(0.0, |leader| self.crowd.agents[leader].radius + HEEL * self.half().cell()),
            Task::Move | Task::Patrol => 0.0,
        };
        let agent = &mut self.crowd.agents[index];
        self.journeys.post(agent, point, target, Post { party, facing: self.order.stop().facing, keep_off });
        if agent.is_afoot() && agent.mode != Mode::Going {
            agent.start_over(Mode::Planning);
        }
        agent.flags -= Flags::ALERT;
        agent.flags.set(Flags::SLOTTED, !self.order.is_a_heap && is_loaded);
        let member = &mut self.order.members[place];
        member.status = Status::Going;
        member.nearest = f32::MAX;
        member.in_vain = 0;
        Ok(())
    }

    fn party_of(&mut self, mover: Mover, links: &Links) -> Result<PartySlot> {
        let is_its_own = |&id: &u64| self.parties.0.find(id).is_some_and(|party| party.mover == mover);
        if let Some(id) = self.order.parties.iter().copied().find(is_its_own) {
            return Ok(slot_of(id) as PartySlot);
        }
        self.fields.cover(FieldSlot::of_party(self.parties.0.slot_count() as PartySlot))?;
        let id = self.parties.0.insert(Party { mover, sources: Vec::new(), span: 0 })?;
        self.order.parties.push(id);
        let field = FieldSlot::of_party(slot_of(id) as PartySlot);
        self.fields.call(field, Call::NewTargets);
        self.lead_party(id, links).map(|()| slot_of(id) as PartySlot)
    }

    /// Points a party's field at the slots of its members.
    fn lead_party(&mut self, id: u64, links: &Links) -> Result<()> {
        let Self { grid, order, crowd, groups, .. } = self;
        let party = self.parties.0.get_mut(id)?;
        let mover = party.mover;
        let belongs = |&place: &usize| {
            let index = crowd.index_of(order.members[place].id);
            order.is_a_heap || index.is_ok_and(|index| groups[crowd.agents[index].group].options.mover == mover)
        };
        let slots = || (0..order.stop().slots.len()).filter(belongs).map(|place| order.stop().slot(place));
        let sample = slots().step_by(slots().count().div_ceil(MOST_SOURCES).max(1));
        party.sources.clear();
        party.sources.extend(sample.filter_map(|slot| Target::around(slot, grid, links)).map(|target| target.node));
        let extent = slots().reduce(DVec3::max).unwrap_or_default() - slots().reduce(DVec3::min).unwrap_or_default();
        let [across, down] = extent.xz().ceil().as_ivec2().to_array();
        let factor = party.sources.first().map_or(1.0, |&source| links.factor(source));
        party.span = round_cost(links.rules.line_length(across + 1, down + 1, 0) * f64::from(factor));
        Ok(())
    }

    /// Visits the field of each party, once that leads to the present slots.
    fn lead_parties(&mut self, then: impl Fn(&mut Fields, FieldSlot)) -> Result<()> {
        for id in self.order.parties.clone() {
            let class = class_of(self.grid, &self.parties.0.get(id)?.mover)?;
            self.lead_party(id, &self.grid.nav_graph(class)?.links)?;
            then(self.fields, FieldSlot::of_party(slot_of(id) as PartySlot));
        }
        Ok(())
    }

    fn keep_by(&mut self, leader: AgentId) -> Result<()> {
        let place = middle_in_cells(&self.crowd.agents[self.crowd.index_of(leader)?], self.grid);
        let moved = place.distance(self.order.stop().slot(0));
        if moved < STIR {
            return Ok(());
        }
        self.order.stops[0].slots[0] = place;
        self.lead_parties(|fields, field| {
            fields.call(field, if moved > LEAP { Call::NewTargets } else { Call::None })
        })?;
        self.each_in_play(|staff, (member, index)| {
            if staff.order.members[member].status == Status::Going {
                let half = staff.half();
                let agent = &mut staff.crowd.agents[index];
                let group = &staff.groups[agent.group];
                let target = Target::around(place, staff.grid, staff.links.of(agent));
                staff.journeys.move_post(agent, group.class.anchor(place), target, group, half);
            }
            Ok(())
        })
    }

    /// Whether a patrol has nobody left who is worth waiting for.
    fn has_formed_up(&self) -> bool {
        let is_awaited = |member: &Member| {
            let can_move = || self.crowd.index_of(member.id).is_ok_and(|index| !self.crowd.agents[index].is_fixed());
            member.status == Status::Going && member.in_vain < PATIENCE && can_move()
        };
        let members = || self.order.members.iter();
        members().any(|member| member.status == Status::AtItsPost)
            && !members().any(is_awaited)
            && self.relieved.is_empty()
    }

    /// For when the slots are others.
    pub fn send_all_afresh(&mut self) -> Result<()> {
        for member in
            self.order.members.iter_mut().filter(|member| matches!(member.status, Status::Going | Status::AtItsPost))
        {
            member.status = Status::Unsent;
        }
        self.lead_parties(Fields::renew)
    }

    fn keep_pace(&mut self) -> Result<()> {
        if !self.order.keeps_pace {
            return Ok(());
        }
        let mut pace = f32::MAX;
        self.each_in_play(|staff, (place, index)| {
            let agent = &staff.crowd.agents[index];
            if staff.order.members[place].status == Status::Going && !agent.is_fixed() {
                pace = pace.min(staff.duties.get(&agent.slot).and_then(|duty| duty.own_speed).unwrap_or(agent.speed));
            }
            Ok(())
        })?;
        self.each_in_play(|staff, (place, index)| {
            let agent = &mut staff.crowd.agents[index];
            if let Some(duty) = staff.duties.get_mut(&agent.slot) {
                duty.keep_pace(agent, (staff.order.members[place].status == Status::Going).then_some(pace));
            }
            Ok(())
        })
    }
}
