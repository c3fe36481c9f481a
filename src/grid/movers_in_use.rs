//! The movers that followers and swarms have stepped with lately, which take turns at being prepared for.

use std::collections::VecDeque;

use parking_lot::Mutex;

use super::Grid;
use crate::{Budget, Mover, Progress, Result};

/// Any more wait until there is room.
const MOST: usize = 16;

pub(crate) struct MoversInUse(Mutex<VecDeque<Mover>>);

impl Default for MoversInUse {
    fn default() -> Self {
        Self(Mutex::new(VecDeque::with_capacity(MOST)))
    }
}

impl MoversInUse {
    pub fn note(&self, mover: &Mover) {
        let mut waiting = self.0.lock();
        if waiting.len() < MOST && !waiting.iter().any(|other| other.has_the_ways_of(mover)) {
            waiting.push_back(*mover);
        }
    }
}

impl Grid {
    /// Spends a budget on [preparing](Self::prepare) for a mover, and another on one that a follower or a swarm has
    /// stepped with lately. Call it in every frame, and those take turns. It is done if both of these are.
    pub fn keep_prepared(&mut self, mover: &Mover, budget: Budget) -> Result<Progress> {
        let own = self.prepare(mover, budget)?;
        let waiting = self.movers_in_use.0.get_mut();
        waiting.retain(|other| !other.has_the_ways_of(mover));
        let Some(other) = waiting.pop_front() else { return Ok(own) };
        Ok(if self.prepare(&other, budget)?.is_done() { own } else { Progress::Working })
    }
}
