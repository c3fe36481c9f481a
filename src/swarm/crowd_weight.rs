//! The crowd-weight technique: floors with agents on them cost more in the field.

use super::agent::{Agent, Flags};
use super::options::{SwarmOptions, Techniques};
use crate::Result;
use crate::memory::TryGrow;

/// Each floor's extra cost in plain steps, as the crowd stood when a field was begun. Empty with the technique off.
#[derive(Default)]
pub(super) struct Tolls {
    /// For the fields that agents read.
    pub current: Vec<u8>,
    /// For the fields that are being built.
    pub draft: Vec<u8>,
    /// Seconds since `draft` was taken.
    pub age: f64,
}

impl Tolls {
    /// The draft becomes current, and a new one is taken from the crowd.
    pub fn turn(&mut self, agents: &[Agent], options: &SwarmOptions, node_count: usize) -> Result<()> {
        std::mem::swap(&mut self.current, &mut self.draft);
        self.draft.clear();
        self.age = 0.0;
        if options.uses(Techniques::CROWD_WEIGHT) && options.uses(Techniques::FIELD) {
            self.draft.grow_to(node_count, 0)?;
            for agent in agents.iter().filter(|agent| agent.is_afoot()) {
                let is_held = agent.is(Flags::BLOCKED | Flags::STOPPED | Flags::PAUSED) || agent.is_at_rest();
                let toll = &mut self.draft[agent.node.index()];
                *toll = (*toll).max(if is_held { options.blocked_weight } else { options.occupied_weight });
            }
        }
        Ok(())
    }
}
