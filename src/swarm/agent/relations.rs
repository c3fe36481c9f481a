//! How two agents stand to each other.

use super::{Agent, Flags, Mode, Rank};

impl Agent {
    /// Whether the other is going the same way, so that following it helps.
    #[inline]
    pub fn goes_with(&self, other: &Agent) -> bool {
        (other.goal == self.goal) & !other.is(Flags::PAUSED)
    }

    /// Crowd weight can send groupmates into one corridor from both ends, and then following does not help.
    #[inline]
    pub fn meets_head_on(&self, other: &Agent) -> bool {
        let along = self.aim.dot(other.aim);
        let is_on_its_way = !other.is_at_rest() & !other.is(Flags::DETOUR | Flags::FOREIGN);
        is_on_its_way & (along < 0.0) & (along * along > 0.75 * self.aim.length_squared() * other.aim.length_squared())
    }

    #[inline]
    pub fn outranks(&self, other: &Agent) -> bool {
        self.rank.with_slot(self.slot) < other.rank.with_slot(other.slot)
    }

    /// What it presses on others when it yields to nobody.
    #[inline]
    pub fn own_claim(&self) -> Rank {
        if self.is(Flags::FOREIGN) { self.claim } else { self.rank }
    }

    /// In a squeeze, agents with different goals ignore each other. Only the one that squeezes ignores groupmates.
    pub fn passes_through(&self, other: &Agent) -> bool {
        let is_squeezing = self.timers.squeeze > 0;
        let may_pass = if self.goes_with(other) {
            is_squeezing && (self.outranks(other) || self.meets_head_on(other))
        } else {
            is_squeezing || other.timers.squeeze > 0
        };
        self.mode == Mode::Going && may_pass
    }
}
