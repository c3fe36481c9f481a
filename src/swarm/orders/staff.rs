//! Looking after one order: sending its members to their slots, and seeing how they get on.

use glam::{DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::book::{Duty, Member, Order, Status, Task};
use super::exchange::Exchange;
use super::middle_in_cells;
use crate::arena::slot_of;
use crate::grid::{Links, round_cost};
use crate::swarm::agent::{Agent, Crowd, Flags, Half, Mode, Spot};
use crate::swarm::event::{SwarmEvent, SwarmEventKind};
use crate::swarm::goal::field::{Call, FieldSlot, Fields};
use crate::swarm::goal::group::{Groups, LEAP, class_of};
use crate::swarm::goal::journey::{Journeys, Post};
use crate::swarm::goal::party::{Parties, Party, PartySlot};
use crate::swarm::goal::target::{Target, anchor_of};
use crate::swarm::ids::{AgentId, OrderId};
use crate::{Events, Grid, Mover, Result};

/// Beats for which an agent is kept from its slot before any place near it will do.
const PATIENCE: u8 = 80;

/// In cells: the headway that renews that, and how near its slot an agent loses patience even without being held up.
const HEADWAY: f32 = 0.5;
const ALMOST_THERE: f32 = 4.0;

/// In cells. One that is this near its slot when it has waited twice as long takes the place where it stands.
const GOOD_ENOUGH: f32 = 12.0;

/// A party's field leads to so many of its slots at most.
const MOST_SOURCES: usize = 256;

/// In cells: the gap that followers leave, and how far their leader moves before they are told.
const HEEL: f32 = 1.0;
const STIR: f64 = 0.25;

pub(super) struct Staff<'a> {
    pub grid: &'a Grid,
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
                    return self.each_in_play(|staff, who| staff.fail(who));
                }
                Task::Follow(leader) => self.keep_by(leader)?,
                Task::Move | Task::Patrol => {}
            }
            self.each_in_play(|staff, who| staff.check_on(who, beats))?;
            self.exchange_slots()?;
            if self.order.task == Task::Patrol && self.has_formed_up() {
                self.start_next_leg()?;
            }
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

    pub fn half(&self) -> Half {
        Half::of(self.grid.rules().cell_size)
    }

    fn check_on(&mut self, who @ (place, index): Who, beats: u8) -> Result<()> {
        let agent = &self.crowd.agents[index];
        let status = self.order.members[place].status;
        if status == Status::Interrupted {
            let has_lost_it = !agent.is(Flags::ALERT) && agent.timers.aim > 0;
            self.order.members[place].status = if has_lost_it { Status::Unsent } else { status };
        } else if self.order.is_interruptible && self.notices(agent)? {
            self.order.members[place].status = Status::Interrupted;
            self.journeys.end(&mut self.crowd.agents[index]);
        } else if status == Status::Going && agent.is_afoot() {
            return self.check_headway(who, beats);
        } else if status == Status::AtItsPost && agent.is(Flags::SLOTTED) {
            self.check_post(who, beats);
        } else if status == Status::AtItsPost && !agent.stands() {
            self.try_patience(who, beats);
        }
        Ok(())
    }

    /// One that is kept off its slot for much of the time gives it up, or two who want one place would never rest.
    fn check_post(&mut self, (place, index): Who, beats: u8) {
        let (agent, member) = (&mut self.crowd.agents[index], &mut self.order.members[place]);
        member.in_vain = match agent.mode {
            Mode::Arrived if !agent.is(Flags::YIELDING | Flags::FOREIGN) => member.in_vain.saturating_sub(beats),
            _ => member.in_vain.saturating_add(beats.saturating_mul(2)),
        };
        agent.flags.set(Flags::SLOTTED, member.in_vain < 2 * PATIENCE);
    }

    fn notices(&self, agent: &Agent) -> Result<bool> {
        let group = &self.groups[agent.group];
        if group.targets.is_empty() || !agent.is_afoot() {
            return Ok(false);
        }
        Ok(group.minded_by(agent, &self.grid.network(group.class)?.links, self.half()).is_some())
    }

    fn check_headway(&mut self, who @ (place, index): Who, beats: u8) -> Result<()> {
        let (agent, member) = (&self.crowd.agents[index], &mut self.order.members[place]);
        if agent.mode == Mode::Stranded && !member.marches {
            // A field, unlike a route, leads as near as one can get.
            (member.marches, member.status) = (true, Status::Unsent);
            return Ok(());
        }
        // A leader may move on, or come back within reach.
        if matches!(self.order.task, Task::Follow(_)) {
            return Ok(());
        }
        if agent.is(Flags::CUT_OFF) {
            if matches!(agent.mode, Mode::Stranded | Mode::AtEnd) || agent.is(Flags::SETTLED) {
                self.fail(who)?;
            }
        } else if agent.mode == Mode::Arrived || agent.is(Flags::SETTLED) && self.is_by_the_rest(index)? {
            self.arrive(who);
        } else if !agent.stands() {
            self.try_patience(who, beats);
        }
        Ok(())
    }

    /// One that gets nowhere will first do with any place near its slot. Later it stays where it is, or if that is too far
    /// off, squeezes past whoever is in its way.
    fn try_patience(&mut self, (place, index): Who, beats: u8) {
        let (half, slot) = (self.half(), self.order.stop().slot(place));
        let (agent, member) = (&mut self.crowd.agents[index], &mut self.order.members[place]);
        let class = self.groups[agent.group].class;
        let distance = agent.spot.to(Spot::at(anchor_of(slot, class), class, half), half).length() / half.cell();
        let is_going_round = distance > GOOD_ENOUGH && distance > member.nearest + ALMOST_THERE;
        if distance < member.nearest - HEADWAY || is_going_round {
            (member.nearest, member.in_vain) = (distance, 0);
        } else if distance < ALMOST_THERE || agent.is(Flags::BLOCKED | Flags::HELD_UP) {
            member.in_vain = member.in_vain.saturating_add(beats);
        }
        agent.flags.set(Flags::SLOTTED, !self.order.is_a_heap && member.in_vain < PATIENCE);
        if member.in_vain < 2 * PATIENCE {
            return;
        }
        if distance < GOOD_ENOUGH && !self.order.is_a_heap {
            member.status = Status::Unsent;
            self.order.stops[self.order.leg].slots[place] = middle_in_cells(agent, self.grid);
        } else {
            (agent.timers.stalled, member.in_vain) = (u8::MAX, PATIENCE);
        }
    }

    /// Whether only agents stand between one that has settled and its slot, and no lift or wall that they wait for.
    fn is_by_the_rest(&self, index: usize) -> Result<bool> {
        let agent = &self.crowd.agents[index];
        let journey = &self.journeys.by_slot[&agent.slot];
        let Some(party) = journey.marches_with() else {
            return Ok(journey.corners.iter().skip(agent.waypoint.into()).all(|corner| corner.helper_edge.is_none()));
        };
        let field = self.fields.current.at(FieldSlot::of_party(party));
        Ok(!field.leads_to_a_wait(self.grid, &self.grid.network(self.groups[agent.group].class)?.links, agent.node))
    }

    fn arrive(&mut self, (place, index): Who) {
        let member = &mut self.order.members[place];
        member.status = Status::AtItsPost;
        if self.order.task == Task::Move && !std::mem::replace(&mut member.is_done, true) {
            self.tell(index, SwarmEventKind::OrderDone);
            let has_another = self.duties.get(&self.crowd.agents[index].slot).is_some_and(|duty| duty.queue.len() > 1);
            self.relieved.extend(has_another.then_some(index));
        }
    }

    /// The agent stays where it is, unless it has another order.
    fn fail(&mut self, (place, index): Who) -> Result<()> {
        if !self.order.members[place].is_done {
            self.tell(index, SwarmEventKind::OrderFailed);
        }
        self.order.members[place].status = Status::AtItsPost;
        self.relieved.push(index);
        let agent = &mut self.crowd.agents[index];
        let links = &self.grid.network(self.groups[agent.group].class)?.links;
        self.journeys.halt(agent, links);
        Ok(())
    }

    fn tell(&mut self, index: usize, kind: SwarmEventKind) {
        self.events.push(SwarmEvent { order: Some(self.id), ..self.crowd.event(index, kind, None) });
    }

    fn send(&mut self, (place, index): Who) -> Result<()> {
        let group = &self.groups[self.crowd.agents[index].group];
        let links = &self.grid.network(group.class)?.links;
        let point = anchor_of(self.order.stop().slot(place), group.class);
        let target = Target::under(point, self.grid, links);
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
        agent.flags.set(Flags::SLOTTED, !self.order.is_a_heap);
        let member = &mut self.order.members[place];
        (member.status, member.nearest, member.in_vain) = (Status::Going, f32::MAX, 0);
        Ok(())
    }

    fn party_of(&mut self, mover: Mover, links: &Links) -> Result<PartySlot> {
        let is_its_own = |&id: &u64| self.parties.0.find(id).is_some_and(|party| party.mover == mover);
        if let Some(id) = self.order.parties.iter().copied().find(is_its_own) {
            return Ok(slot_of(id) as PartySlot);
        }
        let id = self.parties.0.insert(Party { mover, sources: Vec::new(), span: 0 })?;
        self.order.parties.push(id);
        let field = FieldSlot::of_party(slot_of(id) as PartySlot);
        self.fields.cover(field);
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
            self.lead_party(id, &self.grid.network(class)?.links)?;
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
                let target = Target::around(place, staff.grid, &staff.grid.network(group.class)?.links);
                staff.journeys.move_post(agent, anchor_of(place, group.class), target, group, half);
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

    fn start_next_leg(&mut self) -> Result<()> {
        self.order.leg = (self.order.leg + 1) % self.order.stops.len();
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
