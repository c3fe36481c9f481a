//! How a character moves.

use crate::limits::{MAX_LENGTH, MAX_WEIGHT};
use crate::{Mover, Result, check};

/// Who follows, and how. A character in a swarm has the same options.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FollowerOptions {
    /// Its body, speed and tags. In a swarm it has its group's instead.
    pub mover: Mover,
    /// It has arrived when no more than this is left of its route, in world units.
    pub stop_distance: f32,
    /// Whether it stands still on a helper edge with no vehicle or launch, until the game has carried it to the far end or
    /// ends the ride.
    pub game_ends_rides: bool,
    /// The speed that it gains in a second on foot, and sheds before its destination. With `None` it does so at once.
    pub acceleration: Option<f32>,
    /// Whether it keeps its destination and stands still. It finishes a leap or a ride first.
    pub is_stopped: bool,
}

impl Default for FollowerOptions {
    fn default() -> Self {
        Self {
            mover: Mover::default(),
            stop_distance: 0.1,
            game_ends_rides: false,
            acceleration: None,
            is_stopped: false,
        }
    }
}

impl FollowerOptions {
    pub(crate) fn checked(self) -> Result<Self> {
        check::within("stop_distance", self.stop_distance, 0.0..=MAX_LENGTH)?;
        check::within("acceleration", self.acceleration.unwrap_or(1.0), 0.001..=MAX_WEIGHT)?;
        self.mover.check().map(|()| self)
    }
}
