//! The sidestep technique: an agent that has been blocked for a while tries a random diagonal that still leans toward
//! where it wants to go.

use glam::Vec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::agent::Agent;
use crate::checksum::Checksum;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sidestep {
    pub heading: Vec2,
    pub seconds_left: f32,
}

/// A generator for one agent at one tick, so that draws do not depend on the order in which agents are taken.
pub(super) fn dice(seed: u64, agent: &Agent, tick: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(Checksum::default().word(seed).word(agent.id.0).word(tick).finish())
}

impl Sidestep {
    /// Turns 45 to 80 degrees off `wanted`, for long enough to cross one to four cells of side `cell`.
    pub fn begin(wanted: Vec2, speed: f32, cell: f32, mut dice: Pcg64Mcg) -> Self {
        let aside = dice.random_range(1.0..5.5) * if dice.random() { 1.0 } else { -1.0 };
        Self {
            heading: (wanted + wanted.perp() * aside).normalize_or_zero(),
            seconds_left: dice.random_range(1.0..4.0) * cell / speed,
        }
    }

    /// The heading for this tick, while the sidestep lasts.
    pub fn steer(&mut self, seconds: f32) -> Option<Vec2> {
        let is_on = self.seconds_left > 0.0;
        self.seconds_left = (self.seconds_left - seconds).max(0.0);
        is_on.then_some(self.heading)
    }
}
