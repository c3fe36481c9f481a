//! How the members of an order get on: who is done, and who has to give up.

use super::book::{Status, Task};
use super::middle_in_cells;
use super::update::{OrderUpdate, Who};
use crate::swarm::agent::{Flags, Mode, PlanePosition};
use crate::swarm::event::{SwarmEvent, SwarmEventKind};
use crate::swarm::goal::agent_path::Jam;
use crate::swarm::goal::field::FieldSlot;
use crate::swarm::goal::squad::MANY_SQUADS;

/// Timer ticks for which an agent is kept from its slot before any place near it will do.
pub(super) const PATIENCE: u8 = 80;

/// In pitches: the headway that renews that, and how near its slot an agent loses patience even without being held up.
const HEADWAY: f32 = 0.5;
const ALMOST_THERE: f32 = 4.0;

/// In pitches. One that is this near its slot when it has waited twice as long takes the place where it stands.
const GOOD_ENOUGH: f32 = 12.0;

impl OrderUpdate<'_> {
    pub fn check_on(&mut self, who @ (place, index): Who, timer_ticks: u8) {
        let status = self.order.members[place].status;
        if status == Status::Interrupted {
            return self.check_chase(who);
        }
        if self.order.is_interruptible && self.interrupt(who) {
            return;
        }
        let agent = &self.crowd.agents[index];
        if status == Status::Going && agent.is_afoot() {
            self.check_headway(who, timer_ticks);
        } else if status == Status::AtItsSlot && agent.is(Flags::SLOTTED) {
            self.check_slot(who, timer_ticks);
        } else if status == Status::AtItsSlot && !agent.stands() {
            self.try_patience(who, timer_ticks);
        }
    }

    /// One that is kept off its slot for much of the time gives it up, or two who want one place would never rest.
    fn check_slot(&mut self, (place, index): Who, timer_ticks: u8) {
        let agent = &mut self.crowd.agents[index];
        let member = &mut self.order.members[place];
        member.in_vain = match agent.mode {
            Mode::Arrived if !agent.is(Flags::YIELDING | Flags::FOREIGN) => member.in_vain.saturating_sub(timer_ticks),
            _ => member.in_vain.saturating_add(timer_ticks.saturating_mul(2)),
        };
        agent.flags.set(Flags::SLOTTED, member.in_vain < 2 * PATIENCE);
    }

    fn check_headway(&mut self, who @ (place, index): Who, timer_ticks: u8) {
        let agent = self.crowd.agents[index];
        let member = &mut self.order.members[place];
        if agent.is(Flags::AWAITS_GROUND) || self.order.stops[self.order.leg].unfitted.is_some() {
            // Wherever it has to wait, any place will do.
            self.crowd.agents[index].flags -= Flags::SLOTTED;
            member.in_vain = 0;
            return;
        }
        let has_met_a_jam = self.paths.by_slot[&agent.slot].jam == Jam::Met;
        let is_in_a_jam =
            (has_met_a_jam || agent.is_in_a_jam()) && !agent.is_forming_up() && self.squads.0.len() < MANY_SQUADS;
        if (agent.mode == Mode::Stranded || is_in_a_jam) && !member.marches {
            // A field, unlike a route, leads round a crowd, and as near as one can get.
            member.marches = true;
            member.status = Status::Unsent;
            return;
        }
        if self.waits_for_a_breach(who) {
            // It queues as one of a horde does.
            self.crowd.agents[index].flags -= Flags::SLOTTED;
            self.order.members[place].in_vain = 0;
            return;
        }
        // A leader may move on, or come back within reach.
        if matches!(self.order.task, Task::Follow(_)) {
            if agent.is(Flags::SLOTTED) {
                self.check_slot(who, timer_ticks);
            }
            return;
        }
        if agent.is(Flags::CUT_OFF) {
            let is_at_the_end = matches!(agent.mode, Mode::Stranded | Mode::AtEnd) || agent.is(Flags::SETTLED);
            if is_at_the_end || self.gets_no_nearer(who, timer_ticks) {
                self.fail(who);
            }
        } else if agent.mode == Mode::Arrived || agent.is(Flags::SETTLED) && self.has_come_to_rest(who, timer_ticks) {
            self.arrive(who);
        } else if !agent.stands() {
            self.try_patience(who, timer_ticks);
        }
    }

    fn waits_for_a_breach(&self, (_, index): Who) -> bool {
        let agent = &self.crowd.agents[index];
        let links = self.links.of(agent);
        let is_kept = !agent.is(Flags::SLOTTED) || agent.is(Flags::BLOCKED | Flags::HELD_UP) || agent.stands();
        let squad = self.paths.by_slot[&agent.slot].marches_with();
        let field = squad.filter(|_| is_kept).map(|squad| self.fields.current.at(FieldSlot::of_squad(squad)));
        field.is_some_and(|field| field.breach_ahead(self.grid, links, agent.node).is_some())
    }

    /// Whether one that is cut off has long been kept from the nearest place by others.
    fn gets_no_nearer(&mut self, who @ (place, index): Who, timer_ticks: u8) -> bool {
        let distance = self.pitches_to_slot(who);
        let agent = &self.crowd.agents[index];
        let is_nearly_there = self.paths.by_slot[&agent.slot].marches_with().is_some_and(|squad| {
            let mut way = self.fields.current.at(FieldSlot::of_squad(squad)).way_from(self.links.of(agent), agent.node);
            way.nth(GOOD_ENOUGH as usize * usize::from(agent.pitch)).is_none()
        });
        let member = &mut self.order.members[place];
        if distance < member.nearest - HEADWAY || distance > member.nearest + ALMOST_THERE {
            member.nearest = distance;
            member.in_vain = 0;
        } else if is_nearly_there || agent.is(Flags::BLOCKED | Flags::HELD_UP) {
            member.in_vain = member.in_vain.saturating_add(timer_ticks);
        }
        member.in_vain >= if is_nearly_there { PATIENCE / 2 } else { PATIENCE }
    }

    /// One that gets nowhere will first do with any place near its slot. Later it stays where it is, or if that is too far
    /// off, squeezes past whoever is in its way.
    fn try_patience(&mut self, who @ (place, index): Who, timer_ticks: u8) {
        let distance = self.pitches_to_slot(who);
        let agent = &mut self.crowd.agents[index];
        let member = &mut self.order.members[place];
        let is_going_round = distance > GOOD_ENOUGH && distance > member.nearest + ALMOST_THERE;
        if distance < member.nearest - HEADWAY || is_going_round {
            member.nearest = distance;
            member.in_vain = 0;
        } else if distance < ALMOST_THERE || agent.is(Flags::BLOCKED | Flags::HELD_UP) {
            member.in_vain = member.in_vain.saturating_add(timer_ticks);
        }
        agent.flags.set(Flags::SLOTTED, !self.order.is_a_heap && member.in_vain < PATIENCE);
        if member.in_vain < 2 * PATIENCE {
            return;
        }
        if distance < GOOD_ENOUGH && !self.order.is_a_heap {
            member.status = Status::Unsent;
            self.order.stops[self.order.leg].slots[place] = middle_in_cells(agent, self.grid);
        } else {
            agent.timers.stalled = u8::MAX;
            member.in_vain = PATIENCE;
        }
    }

    /// Whether one that has settled is done. Far from its place, it may only have met another crowd, and soon go on.
    fn has_come_to_rest(&mut self, who @ (place, index): Who, timer_ticks: u8) -> bool {
        let agent = &self.crowd.agents[index];
        let heap = 3.0 * agent.radius * (self.order.present as f32).sqrt() / agent.span(self.half());
        let is_near = self.pitches_to_slot(who) <= heap + ALMOST_THERE;
        let in_vain = &mut self.order.members[place].in_vain;
        *in_vain = in_vain.saturating_add(timer_ticks).min(PATIENCE).max(*in_vain);
        (is_near || *in_vain >= PATIENCE) && self.is_by_the_rest(index)
    }

    pub fn pitches_to_slot(&self, (place, index): Who) -> f32 {
        let agent = &self.crowd.agents[index];
        let half = self.half();
        if let Some(ring) = self.paths.of(agent).and_then(|path| self.squads.ring_of(path)) {
            return (ring.offset_from(agent.position, half).length() - ring.reach()).max(0.0) / agent.span(half);
        }
        let class = self.groups[agent.group].class;
        agent.position.to(PlanePosition::at(class.anchor(self.order.stop().slot(place)), class, half), half).length()
            / agent.span(half)
    }

    /// Whether only agents stand between one that has settled and its slot, and no lift or wall that they wait for.
    fn is_by_the_rest(&self, index: usize) -> bool {
        let agent = &self.crowd.agents[index];
        !self.fields.current.has_a_wait_ahead(agent, self.paths, self.grid, self.links.of(agent))
    }

    fn arrive(&mut self, (place, index): Who) {
        let member = &mut self.order.members[place];
        member.status = Status::AtItsSlot;
        if self.order.is_a_heap && self.order.extent.is_none() {
            self.crowd.agents[index].timers.stop_skirting();
        }
        if self.order.task == Task::Move && !std::mem::replace(&mut member.is_done, true) {
            self.tell(index, SwarmEventKind::OrderDone);
            let has_another = self.duties.get(&self.crowd.agents[index].slot).is_some_and(|duty| duty.queue.len() > 1);
            if has_another {
                self.relieved.push(index);
            }
        }
    }

    /// The agent stays where it is, unless it has another order.
    pub fn fail(&mut self, (place, index): Who) {
        if !self.order.members[place].is_done {
            self.tell(index, SwarmEventKind::OrderFailed);
        }
        self.order.members[place].status = Status::AtItsSlot;
        self.relieved.push(index);
        let agent = &mut self.crowd.agents[index];
        let links = self.links.of(agent);
        self.paths.halt(agent, links);
        self.paths.by_slot.entry(agent.slot).and_modify(|path| path.has_given_up = true);
    }

    pub fn tell(&mut self, index: usize, kind: SwarmEventKind) {
        self.events.push(SwarmEvent { order: Some(self.id), ..self.crowd.event(index, kind, None) });
    }
}
