//! Knockback: a velocity on top of an agent's own, which dies away and is shared with those that it runs into.

use glam::Vec2;

use super::contacts::Space;
use crate::Result;
use crate::limits::MAX_LENGTH;
use crate::memory::{Shortfall, TryGrow};
use crate::swarm::agent::{Crowd, Flags};

/// The seconds in which it falls by a factor of e. An agent slides as far as it would have gone in this time.
const FADE: f32 = 0.25;

/// It ends below this many cells a second.
const SLOWEST: f32 = 0.05;

#[derive(Default)]
pub(crate) struct Impulses {
    /// Each slot's velocity, in order of slot. Those agents are flagged [`Flags::HAS_IMPULSE`].
    pub list: Vec<(u32, Vec2)>,
    added: Vec<(u32, Vec2)>,
    /// A shove that there is no room for is not felt.
    pub shortfall: Shortfall,
}

/// The mean of a velocity over the next `seconds`, as a share of what it is now.
pub(crate) fn mean_share(seconds: f32) -> f32 {
    -libm::expm1f(-seconds / FADE) * FADE / seconds
}

impl Impulses {
    pub fn of(&self, slot: u32) -> Vec2 {
        self.list.binary_search_by_key(&slot, |impulse| impulse.0).map_or(Vec2::ZERO, |place| self.list[place].1)
    }

    pub fn cancel(&mut self, slot: u32) {
        if let Ok(place) = self.list.binary_search_by_key(&slot, |impulse| impulse.0) {
            self.list.remove(place);
        }
    }

    /// They act once they have been [tidied](Self::tidy).
    pub fn add(&mut self, mut impulses: impl ExactSizeIterator<Item = Result<(u32, Vec2)>>) -> Result<()> {
        self.list.make_room(impulses.len())?;
        impulses.try_for_each(|impulse| impulse.map(|impulse| self.list.push(impulse)))
    }

    /// Lets `seconds` pass. An agent that runs into another shares its momentum along the line between them.
    pub fn advance(&mut self, seconds: f32, crowd: &mut Crowd, space: &Space) {
        if self.list.is_empty() {
            return;
        }
        for place in 0..self.list.len() {
            self.share_momentum(place, seconds, crowd, space);
        }
        self.shortfall.allows(self.list.try_extend(self.added.drain(..)));
        let kept = libm::expf(-seconds / FADE);
        for (_, velocity) in &mut self.list {
            *velocity *= kept;
        }
        self.tidy(crowd, SLOWEST * space.half.cell());
    }

    fn share_momentum(&mut self, place: usize, seconds: f32, crowd: &Crowd, space: &Space) {
        let (slot, mut velocity) = self.list[place];
        let agent = &crowd.agents[crowd.index_in(slot)];
        let contact_range = (velocity.length() * seconds).min(agent.longest_stride(space.half));
        space.neighbours.each_near_since(agent, contact_range, &mut |index| {
            let other = &crowd.agents[index];
            let Some((toward, _)) =
                space.gap(agent, other).filter(|&(_, gap)| gap < contact_range && other.slot != slot)
            else {
                return;
            };
            let closing = (velocity - self.of(other.slot)).dot(toward);
            if closing > 0.0 && !other.is_fixed() {
                let share = agent.mass / (agent.mass + other.mass);
                velocity -= toward * closing * (1.0 - share);
                self.shortfall.push(&mut self.added, (other.slot, toward * closing * share));
            }
        });
        self.list[place].1 = velocity;
    }

    /// Adds up each agent's entries, and drops those that are spent or cannot be felt.
    pub fn tidy(&mut self, crowd: &mut Crowd, slowest: f32) {
        self.list.sort_unstable_by_key(|&(slot, velocity)| (slot, velocity.to_array().map(f32::to_bits)));
        self.list.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            kept.1 += if is_same { later.1 } else { Vec2::ZERO };
            is_same
        });
        self.list.retain_mut(|(slot, velocity)| {
            let index = crowd.index_in(*slot);
            let agent = &mut crowd.agents[index];
            *velocity = velocity.clamp_length_max(MAX_LENGTH);
            let is_felt = velocity.length() > slowest && agent.is_afoot() && !agent.is_fixed();
            agent.flags.set(Flags::HAS_IMPULSE, is_felt);
            is_felt
        });
    }
}
