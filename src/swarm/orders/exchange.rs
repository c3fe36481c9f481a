//! Changing slots on arrival.
//!
//! A gap or a bend brings a squad in out of order. One that comes upon an equal on its way to its slot does not push past:
//! it takes that one's slot, and the other moves on to its own. That is the rule of `dealing`, applied between neighbours.

use glam::{DVec2, Vec3Swizzles};

use super::book::Status;
use super::update::{OrderUpdate, Who};
use crate::Result;
use crate::memory::TryGrow;
use crate::swarm::agent::{Agent, Flags};
use crate::swarm::goal::target::Target;

/// Neighbours are at most this many radii apart.
const NEAR: f32 = 4.0;

/// The cosine of the angle by which two must be out of order. Near a right angle they would change to and fro.
const CROSSED: f64 = -0.3;

/// The members of one order by their radius and then by squares that are [`NEAR`] wide, row by row.
#[derive(Default)]
pub(super) struct Exchange(Vec<(Square, Who)>);

type Square = (u32, i32, i32);

impl OrderUpdate<'_> {
    pub fn exchange_slots(&mut self) -> Result<()> {
        let has = |status| self.order.members.iter().any(|member| member.status == status);
        if self.order.is_a_heap || !has(Status::Going) || !has(Status::AtItsSlot) {
            return Ok(());
        }
        let mut squares = std::mem::take(&mut self.exchange.0);
        squares.clear();
        for (place, member) in self.order.members.iter().enumerate() {
            if matches!(member.status, Status::Going | Status::AtItsSlot) {
                let index = self.crowd.index_of(member.id)?;
                let agent = &self.crowd.agents[index];
                if agent.is_afoot() && !agent.is_fixed() && agent.is(Flags::SLOTTED) {
                    squares.try_push((self.square_of(agent), (place, index)))?;
                }
            }
        }
        squares.sort_unstable();
        for &((radius, z, x), who) in &squares {
            if self.order.members[who.0].status != Status::Going {
                continue;
            }
            let row = |z: i32| {
                let first = squares.partition_point(|entry| entry.0 < (radius, z, x - 1));
                squares[first..].iter().take_while(move |entry| entry.0 <= (radius, z, x + 1))
            };
            let other =
                (z - 1..=z + 1).flat_map(row).map(|entry| entry.1).find(|&other| self.is_in_the_way(other, who));
            if let Some(other) = other.filter(|&other| self.has_a_way_to_slot_of(other, who)) {
                self.order.stops[self.order.leg].slots.swap(who.0, other.0);
                self.order.members[who.0].status = Status::Unsent;
                self.order.members[other.0].status = Status::Unsent;
            }
        }
        self.exchange.0 = squares;
        Ok(())
    }

    fn square_of(&self, agent: &Agent) -> Square {
        let place = agent.position.in_cells(self.half()) * self.grid.rules().cell_size.xz();
        let square = (place / f64::from(NEAR * agent.radius)).floor().clamp(DVec2::splat(-1e9), DVec2::splat(1e9));
        (agent.radius.to_bits(), square.y as i32, square.x as i32)
    }

    fn is_in_the_way(&self, other: Who, of: Who) -> bool {
        let [standing, coming] = [other, of].map(|who| &self.crowd.agents[who.1]);
        let apart = standing.position.to(coming.position, self.half());
        let slots_apart =
            (self.order.stop().slot(of.0) - self.order.stop().slot(other.0)).xz() * self.grid.rules().cell_size.xz();
        self.order.members[other.0].status == Status::AtItsSlot
            && apart.length() <= NEAR * coming.radius
            && apart.as_dvec2().dot(slots_apart) < CROSSED * f64::from(apart.length()) * slots_apart.length()
            && self.groups[standing.group].class == self.groups[coming.group].class
    }

    /// Whether no wall makes the straight line a poor guide.
    fn has_a_way_to_slot_of(&self, other: Who, of: Who) -> bool {
        let [standing, coming] = [other, of].map(|who| &self.crowd.agents[who.1]);
        let links = self.links.of(standing);
        let half = self.half();
        let slot = Target::around(self.order.stop().slot(of.0), self.grid, links);
        slot.is_some_and(|slot| slot.is_seen_by(standing, links, half))
            && Target::of(standing).is_seen_by(coming, links, half)
    }
}
