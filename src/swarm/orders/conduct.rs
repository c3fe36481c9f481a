//! Moving orders on: who goes on to the next, and when an order ends.

use smallvec::SmallVec;

use super::book::Status;
use super::update::OrderUpdate;
use crate::arena::slot_of;
use crate::swarm::Swarm;
use crate::swarm::goal::field::FieldSlot;
use crate::swarm::goal::group_links::GroupLinks;
use crate::swarm::goal::squad::SquadSlot;
use crate::swarm::ids::OrderId;
use crate::{Grid, Result, Seconds};

impl Swarm {
    /// Looks after each order once a timer tick.
    pub(in crate::swarm) fn conduct_orders(&mut self, grid: &Grid, links: &GroupLinks, time: Seconds) -> Result<()> {
        let passed = self.clock.passed_in(time.0);
        for slot in 0..self.orders.arena.slot_count() {
            let timer_ticks = passed.timer_ticks_of(slot as u32);
            if timer_ticks > 0 && self.orders.arena.at(slot).is_some() {
                self.conduct(grid, links, OrderId(self.orders.arena.id_at(slot)), timer_ticks)?;
            }
        }
        Ok(())
    }

    /// With no timer ticks, it only sends off those who have just taken the order up.
    pub(super) fn conduct(&mut self, grid: &Grid, links: &GroupLinks, id: OrderId, timer_ticks: u8) -> Result<()> {
        let Self { orders, groups, crowd, paths, squads, fields, events, .. } = self;
        let order = orders.arena.get_mut(id.0)?;
        let duties = &mut orders.duties;
        let exchange = &mut orders.exchange;
        let relieved = &mut orders.relieved;
        let outcome = OrderUpdate {
            grid,
            links,
            id,
            order,
            duties,
            exchange,
            relieved,
            groups,
            crowd,
            paths,
            squads,
            fields,
            events,
        }
        .look_after(timer_ticks);
        let mut taken_up = SmallVec::<[OrderId; 4]>::new();
        while let Some(index) = self.orders.relieved.pop() {
            self.leave_order(index);
            self.take_up_order(index);
            let next = self.orders.duties.get(&self.crowd.agents[index].slot).map(|duty| duty.queue[0]);
            taken_up.extend(next.filter(|next| !taken_up.contains(next)));
        }
        // Those that have not been sent are at the next timer tick.
        self.setbacks
            .absorb(outcome)
            .and_then(|()| taken_up.into_iter().try_for_each(|order| self.conduct(grid, links, order, 0)))
    }

    /// Whether an agent's only order is done.
    pub(super) fn has_done_its_orders(&self, index: usize) -> bool {
        let agent = &self.crowd.agents[index];
        let only = self.orders.duties.get(&agent.slot).filter(|duty| duty.queue.len() == 1);
        let order = only.and_then(|duty| self.orders.arena.find(duty.queue[0].0));
        order.and_then(|order| Some(order.members[order.place_of(self.crowd.id_of(agent))?].is_done)) == Some(true)
    }

    /// Makes the first in an agent's queue the one that it carries out.
    pub(in crate::swarm) fn take_up_order(&mut self, index: usize) {
        let agent = &self.crowd.agents[index];
        self.orders.send_afresh(agent.slot, self.crowd.id_of(agent));
    }

    /// Takes all orders from an agent, and says whether it had any. It is then to be sent elsewhere, or removed.
    pub(in crate::swarm) fn drop_orders(&mut self, index: usize) -> bool {
        let slot = self.crowd.agents[index].slot;
        let count = self.orders.duties.get(&slot).map_or(0, |duty| duty.queue.len());
        for _ in 0..count {
            self.leave_order(index);
        }
        count > 0
    }

    /// Takes the first order from an agent's queue.
    fn leave_order(&mut self, index: usize) {
        let id = self.crowd.id_of(&self.crowd.agents[index]);
        let agent = &mut self.crowd.agents[index];
        let Some(duty) = self.orders.duties.get_mut(&agent.slot) else { return };
        duty.keep_pace(agent, None);
        let left = duty.queue.pop_front().unwrap_or(OrderId(0));
        if duty.queue.is_empty() {
            self.orders.duties.remove(&agent.slot);
        }
        self.paths.fall_out(agent);
        let Ok(order) = self.orders.arena.get_mut(left.0) else { return };
        if let Some(place) = order.place_of(id) {
            order.members[place].status = Status::Gone;
            order.present -= 1;
        }
        if order.present == 0
            && let Ok(order) = self.orders.arena.remove(left.0)
        {
            for squad in order.squads {
                self.squads.0.remove(squad).ok();
                self.fields.forget(FieldSlot::of_squad(slot_of(squad) as SquadSlot));
            }
        }
    }
}
