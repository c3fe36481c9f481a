//! A swarm's time. Agents count theirs in *beats*, so that a timer fits a byte.

use crate::Seconds;

pub(crate) const BEATS_A_SECOND: f32 = 16.0;

/// A beat has this many parts, and each agent's beats fall on one of them. That spreads the work which timers set off.
const PARTS: u64 = 256;

/// The beats in a time, rounded, as far as a timer can hold them.
#[inline]
pub(crate) fn beats(time: Seconds) -> u8 {
    (time.0 as f32 * BEATS_A_SECOND + 0.5) as u8
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Clock {
    pub seconds: f64,
    pub ticks: u64,
    /// How long the last step was.
    pub last_step: f32,
}

impl Clock {
    fn parts(&self) -> u64 {
        (self.seconds * f64::from(BEATS_A_SECOND) * PARTS as f64) as u64
    }

    pub fn beat(&self) -> u64 {
        self.parts() / PARTS
    }

    pub fn tick(&mut self, seconds: f64) -> Passed {
        let before = self.parts();
        self.seconds += seconds;
        self.ticks += 1;
        Passed { from: before % PARTS, parts: (self.parts() - before).min(255 * PARTS) }
    }
}

/// The stretch of time that one tick covers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Passed {
    from: u64,
    parts: u64,
}

impl Passed {
    /// How many of an agent's beats fall within it.
    #[inline]
    pub fn beats_of(self, slot: u32) -> u8 {
        (((self.from + u64::from(slot) * 157) % PARTS + self.parts) / PARTS) as u8
    }
}
