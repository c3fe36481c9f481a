//! Two techniques for an agent that is blocked. *Sidestep* tries a random diagonal that still leans toward where it
//! wants to go. If that does not help, *uncrowd* backs off, which lets a wedged neighbour through.

use glam::Vec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::agent::AgentId;
use crate::checksum::Checksum;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Detour {
    pub heading: Vec2,
    pub seconds_left: f32,
}

/// A generator for one agent at one tick, so that draws do not depend on the order in which agents are taken.
pub(super) fn dice(seed: u64, agent: AgentId, tick: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(Checksum::default().word(seed).word(agent.0).word(tick).finish())
}

impl Detour {
    /// Turns 45 to 80 degrees off `wanted`, for long enough to cross one to four cells.
    pub fn sidestep(wanted: Vec2, seconds_a_cell: f32, mut dice: Pcg64Mcg) -> Self {
        let aside = dice.random_range(1.0..5.5) * if dice.random() { 1.0 } else { -1.0 };
        Self::new(wanted + wanted.perp() * aside, dice.random_range(1.0..4.0) * seconds_a_cell)
    }

    /// Turns to within 45 degrees of straight back, for long enough to cross one to three cells.
    pub fn uncrowd(wanted: Vec2, seconds_a_cell: f32, mut dice: Pcg64Mcg) -> Self {
        Self::new(wanted.perp() * dice.random_range(-1.0..1.0) - wanted, dice.random_range(1.0..3.0) * seconds_a_cell)
    }

    fn new(heading: Vec2, seconds_left: f32) -> Self {
        Self { heading: heading.normalize_or_zero(), seconds_left }
    }

    /// The heading for this tick, while the detour lasts.
    pub fn steer(&mut self, seconds: f32) -> Option<Vec2> {
        let is_on = self.seconds_left > 0.0;
        self.seconds_left = (self.seconds_left - seconds).max(0.0);
        is_on.then_some(self.heading)
    }
}
