//! The work that a grid node does on its indexes in every frame.

use std::cell::RefCell;
use std::collections::VecDeque;

use super::*;

/// The movers of the agent nodes that have stepped on a grid lately, in the order in which they are prepared for.
#[derive(Default)]
pub struct AgentMovers(RefCell<VecDeque<ww::Mover>>);

/// The indexes serve every speed.
fn share_indexes(first: &ww::Mover, second: &ww::Mover) -> bool {
    *first == ww::Mover { speed: first.speed, ..*second }
}

impl AgentMovers {
    pub fn note(&self, mover: ww::Mover) {
        let mut waiting = self.0.borrow_mut();
        if !waiting.iter().any(|other| share_indexes(other, &mover)) {
            waiting.push_back(mover);
        }
    }

    fn take_any_but(&self, own: &ww::Mover) -> Option<ww::Mover> {
        let mut waiting = self.0.borrow_mut();
        waiting.retain(|mover| !share_indexes(mover, own));
        waiting.pop_front()
    }
}

impl GridClass {
    /// Spends a budget on its own mover, and another on the next of its agents'.
    pub(super) fn keep_prepared(&mut self, work: ww::Budget, cache_bytes: usize) -> ww::Result<()> {
        self.shared()?.write(|grid| {
            grid.set_cache_limit(cache_bytes);
            let own = mover_on(grid, &self.mover)?;
            grid.prepare(&own, work)?;
            if let Some(mover) = self.agent_movers.take_any_but(&own) {
                grid.prepare(&mover, work)?;
            }
            Ok(())
        })
    }
}
