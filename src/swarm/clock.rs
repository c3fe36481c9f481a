//! A swarm's time. Agents count theirs in *beats*, so that a timer fits a byte.

use crate::Seconds;

pub(crate) const BEATS_A_SECOND: f32 = 16.0;

/// A step has at most so many ticks, and the clock counts this many for each.
pub(crate) const MOST_TICKS: u64 = 64;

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

    pub fn after(self, seconds: f64) -> Self {
        Self { seconds: self.seconds + seconds, ..self }
    }

    pub fn passed_in(self, seconds: f64) -> Passed {
        Passed { from: self.parts() % PARTS, parts: (self.after(seconds).parts() - self.parts()).min(255 * PARTS) }
    }
}

/// The stretch of time that one tick covers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Passed {
    from: u64,
    parts: u64,
}

impl Passed {
    /// Whether one of the swarm's own beats falls within it.
    #[inline]
    pub fn has_a_beat(self) -> bool {
        self.from + self.parts >= PARTS
    }

    /// How many of an agent's beats fall within it.
    #[inline]
    pub fn beats_of(self, slot: u32) -> u8 {
        (((self.from + u64::from(slot) * 157) % PARTS + self.parts) / PARTS) as u8
    }
}
