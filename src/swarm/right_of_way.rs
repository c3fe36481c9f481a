//! The right-of-way technique: of two agents in each other's way, the one with less far to go passes.
//!
//! An agent that is held up claims the way ahead. A neighbour in it with a weaker claim gives way, and if it is held
//! up in turn, passes that claim on, as in priority inheritance (Okumura et al., 2019). So the arch that a crowd forms
//! across a door is taken apart from the inside.

use glam::Vec2;

/// An agent that makes less than this share of the headway it wants claims the way.
const CLAIMS_BELOW: f32 = 0.5;

/// A claim that is passed on weakens by this factor, so that it never turns back on its owner.
const INHERITED: f32 = 1.0001;

/// Only a neighbour within 45 degrees of straight behind is out of the way, as a wall may turn the claimant aside.
const BEHIND: f32 = std::f32::consts::FRAC_1_SQRT_2;

#[derive(Clone, Copy, Debug)]
pub(super) struct Claim {
    /// Where the agent is trying to go. Zero if it is only giving way, when room on any side would help.
    pub heading: Vec2,
    /// How many seconds the claim's owner has left to its target. Less is stronger.
    pub seconds_left: f32,
}

impl Claim {
    pub const NONE: Self = Self { heading: Vec2::ZERO, seconds_left: f32::INFINITY };

    /// The claim of an agent that is giving way to this one.
    pub fn passed_on(self) -> Self {
        Self { heading: Vec2::ZERO, seconds_left: self.seconds_left * INHERITED }
    }

    /// This claim, if the agent made too little of the move that it attempted.
    pub fn if_held_up(self, attempt: Vec2, moved: Vec2) -> Self {
        if moved.dot(attempt) < CLAIMS_BELOW * attempt.length_squared() { self } else { Self::NONE }
    }

    /// Takes in the claim of a neighbour that lies `toward` from the agent, keeping the strongest that it stands in the
    /// way of. The result's heading is the way to give way in.
    #[inline]
    pub fn heed(&mut self, theirs: Claim, toward: Vec2, wins_ties: bool) {
        let seconds_left = if wins_ties { theirs.seconds_left * (1.0 - f32::EPSILON) } else { theirs.seconds_left };
        if seconds_left < self.seconds_left && theirs.heading.dot(toward) <= BEHIND * theirs.heading.length() {
            *self = Self { heading: -toward, seconds_left };
        }
    }
}
