//! The right-of-way technique: of two agents in each other's way, the one with less far to go passes.
//!
//! An agent that is held up claims the way ahead. A neighbour in it with a weaker rank yields, and if it is held up in
//! turn, passes that claim on, as in priority inheritance (Okumura et al., 2019). The winner gets nearer and so
//! stronger, which keeps the outcome from swinging. One that cannot yield, at the end of a pocket, outranks everybody
//! until it is out: that is the backtracking. When all of this fails for long enough, the agent squeezes past.

use glam::Vec2;

use super::agent::{Agent, Flags, Mode};

/// Less is stronger. The low bits count how often a claim has been passed on, so that it never turns back on its owner
/// and dies out in a ring of agents that hand it to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(pub u32);

const HOPS: u32 = 63;

/// A claim among groupmates only has to take apart the arch across a door.
const HOPS_AMONG_GROUPMATES: u32 = 4;

impl Default for Rank {
    fn default() -> Self {
        Self::NONE
    }
}

impl Rank {
    /// Of a moving disc.
    pub const DISC: Self = Self(0);
    pub const CORNERED: Self = Self(HOPS + 1);
    pub const AT_REST: Self = Self(2 * (HOPS + 1));
    pub const NONE: Self = Self(u32::MAX);

    /// Of an agent with so many cells to go.
    #[inline]
    pub fn of(cells: f32) -> Self {
        Self((cells + 2.0).max(1.0).to_bits() & !HOPS)
    }

    /// Seats settle ties.
    #[inline]
    fn with_seat(self, seat: u32) -> u64 {
        u64::from(self.0) << 32 | u64::from(seat)
    }

    pub fn passed_on(self, is_foreign: bool) -> Self {
        if self.0 & HOPS < if is_foreign { HOPS } else { HOPS_AMONG_GROUPMATES } {
            Self(self.0 + 1)
        } else {
            Self::NONE
        }
    }
}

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
        self.rank.with_seat(self.seat) < other.rank.with_seat(other.seat)
    }

    /// What it presses on others when it yields to nobody.
    #[inline]
    pub fn own_claim(&self) -> Rank {
        if self.is(Flags::FOREIGN) { self.claim } else { self.rank }
    }

    /// In a squeeze, agents with different goals ignore each other. Only the one that squeezes ignores groupmates.
    pub fn passes_through(&self, other: &Agent) -> bool {
        let is_squeezing = self.timers.squeeze > 0;
        self.mode == Mode::Going
            && if self.goes_with(other) {
                is_squeezing && (self.outranks(other) || self.meets_head_on(other))
            } else {
                is_squeezing || other.timers.squeeze > 0
            }
    }
}

/// The strongest claim that an agent stands in the way of.
#[derive(Clone, Copy, Default)]
pub(super) struct Claim {
    pub rank: Rank,
    /// Whether it comes from an agent with another goal.
    pub is_foreign: bool,
    /// Back from the claimant, and off its line.
    pub back: Vec2,
    pub aside: Vec2,
}

/// A groupmate within 45 degrees of straight behind is out of the way. Any other is not, as a wall may turn the
/// claimant aside.
const BEHIND: f32 = std::f32::consts::FRAC_1_SQRT_2;

impl Claim {
    /// Takes in the claim of a neighbour that lies `toward` from the agent.
    #[inline]
    pub fn heed(&mut self, agent: &Agent, other: &Agent, toward: Vec2) {
        if !other.is(Flags::HELD_UP) | (other.claim >= self.rank) {
            return;
        }
        let is_foreign = other.goal != agent.goal || other.is(Flags::FOREIGN);
        let stands = agent.mode != Mode::Going || agent.is(Flags::SETTLED | Flags::STOPPED);
        let own = if is_foreign && stands { Rank::NONE } else { agent.rank };
        if other.claim.with_seat(other.seat) >= own.with_seat(agent.seat) {
            return;
        }
        let heading = other.aim.normalize_or_zero();
        let (ahead, lateral) = (-heading.dot(toward), -heading.perp().dot(toward));
        if is_foreign && ahead > 0.0 {
            *self = Self { rank: other.claim, is_foreign, back: heading, aside: heading.perp() * lateral.signum() };
        } else if !is_foreign && (ahead >= -BEHIND || other.is(Flags::YIELDING)) {
            *self = Self { rank: other.claim, is_foreign, back: -toward, aside: Vec2::ZERO };
        }
    }
}
