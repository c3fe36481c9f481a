//! Two techniques for an agent that is blocked. *Sidestep* tries a random diagonal that still leans toward where it
//! wants to go. If that does not help, *uncrowd* backs off, which lets a wedged neighbour through.

use glam::Vec2;
use rand::RngExt;

use crate::dice::Dice;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Detour {
    pub heading: Vec2,
    pub seconds_left: f32,
}

impl Detour {
    /// Turns 45 to 80 degrees off `wanted`, for long enough to cross one to four cells.
    pub fn sidestep(wanted: Vec2, seconds_a_cell: f32, mut dice: Dice) -> Self {
        let aside = dice.random_range(1.0..5.5) * if dice.random() { 1.0 } else { -1.0 };
        Self::new(wanted + wanted.perp() * aside, dice.random_range(1.0..4.0) * seconds_a_cell)
    }

    /// Turns to within 45 degrees of straight back, for long enough to cross one to three cells.
    pub fn uncrowd(wanted: Vec2, seconds_a_cell: f32, mut dice: Dice) -> Self {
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
