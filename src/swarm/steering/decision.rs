//! What the first half of a tick hands to the second.

use bitflags::bitflags;
use glam::Vec2;

use crate::grid::Dirs;
use crate::swarm::agent::{Flags, Rank};
use crate::swarm::event::News;

bitflags! {
    /// What an agent found around it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Seen: u8 {
        const WALL = 1;
        /// It is going over a gate, and stamps it.
        const GATE = 2;
        /// Others hold it up, and waiting for a groupmate ahead will not help.
        const STALL = 4;
        /// It should yield, but has only walls behind it.
        const DEAD_END = 8;
        /// It meets one that is squeezing the other way in a narrow place, or is still passing through somebody.
        const SQUEEZE = 16;
        /// It has just been asked to yield by an agent with another goal.
        const FOREIGN_CLAIM = 32;
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Decision {
    pub offset: Vec2,
    pub claim: Rank,
    /// Of [`Flags::OUTCOME`].
    pub outcome: Flags,
    pub seen: Seen,
    /// The sides beyond which it stamps a gate.
    pub gates: Dirs,
    /// From the second half.
    pub news: News,
}
