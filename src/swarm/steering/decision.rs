//! What the first half of a substep hands to the second.

use bitflags::bitflags;
use glam::Vec2;

use crate::space::Dirs;
use crate::swarm::agent::{Flags, Rank};
use crate::swarm::event::News;

bitflags! {
    /// What an agent found around it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Seen: u8 {
        const WALL = 1;
        /// It is going over a doorway, and reserves it.
        const DOORWAY = 2;
        /// Others hold it up, and waiting for a groupmate ahead will not help.
        const STALL = 4;
        /// It should yield, but has only walls behind it.
        const DEAD_END = 8;
        /// It meets one that is squeezing the other way in a narrow place, or is still passing through somebody.
        const SQUEEZE = 16;
        /// It has just been asked to yield by an agent with another goal.
        const FOREIGN_REQUEST = 32;
        /// It walks along the edge of a heap that it may rest in.
        const HEAP = 64;
        /// It is held up among several others.
        const CRUSH = 128;
    }
}

bitflags! {
    /// The flags of [`Flags::OUTCOME`], in half the room.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Outcome: u16 {
        const YIELDING = Flags::YIELDING.bits() as u16;
        const HELD_UP = Flags::HELD_UP.bits() as u16;
        const BLOCKED = Flags::BLOCKED.bits() as u16;
        const SETTLED = Flags::SETTLED.bits() as u16;
        const STOPPED = Flags::STOPPED.bits() as u16;
        const OVERLAPS = Flags::OVERLAPS.bits() as u16;
    }
}

impl From<Outcome> for Flags {
    #[inline]
    fn from(outcome: Outcome) -> Self {
        Self::from_bits_retain(outcome.bits().into())
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Decision {
    pub offset: Vec2,
    /// The direction in which it makes way, or tries to.
    pub way_out: Vec2,
    pub effective_rank: Rank,
    pub outcome: Outcome,
    pub seen: Seen,
    /// The sides beyond which it reserves a doorway.
    pub doorways: Dirs,
    /// Mostly from the second half.
    pub news: News,
    /// These two hold for the whole step: it takes 2ⁿ substeps at level `n`, and is binned in this broad-phase layer.
    pub substep_level: u8,
    pub layer: u8,
}

impl Decision {
    #[inline]
    pub fn clear(&mut self) {
        *self = Self { substep_level: self.substep_level, layer: self.layer, ..Self::default() };
    }
}
