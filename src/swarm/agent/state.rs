//! What the game is told that an agent is doing.

use super::{Agent, Flags, Mode};
use crate::AgentState;

impl Agent {
    pub fn state(&self) -> AgentState {
        match self.mode {
            Mode::OffGrid if self.is(Flags::UNLOADED) => AgentState::Unloaded,
            Mode::OffGrid => AgentState::OffGrid,
            _ if self.is(Flags::PAUSED) => AgentState::Paused,
            Mode::Riding => AgentState::Riding,
            _ if self.is(Flags::HOLDING) => AgentState::Holding,
            _ if self.is_at_the_frontier() => AgentState::Unloaded,
            // In a crush at the target, agents may never come free until the game removes some that have arrived.
            Mode::Arrived => AgentState::Arrived,
            _ if self.timers.squeeze > 0 || self.flags.contains(Flags::SQUEEZING | Flags::OVERLAPS) => {
                AgentState::Squeezing
            }
            _ if self.has_no_route() => AgentState::NoRoute,
            _ if self.is(Flags::FOREIGN | Flags::YIELDING) => AgentState::Yielding,
            Mode::Idle => AgentState::Idle,
            Mode::Planning => AgentState::Planning,
            Mode::Stranded => AgentState::NoRoute,
            Mode::Breaking => AgentState::Breaking,
            Mode::Boarding => AgentState::Queueing,
            _ if self.is_at_rest() => AgentState::Settled,
            _ if self.is(Flags::STOPPED) => AgentState::Waiting,
            _ if self.is(Flags::BLOCKED) => AgentState::Blocked,
            _ => AgentState::Moving,
        }
    }

    /// Whether it has gone as far as the loaded ground lets it.
    fn is_at_the_frontier(&self) -> bool {
        self.is(Flags::AWAITS_GROUND) && (matches!(self.mode, Mode::Arrived | Mode::AtEnd) || self.is(Flags::SETTLED))
    }
}
