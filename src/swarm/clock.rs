//! A swarm's time. Agents count theirs in *timer ticks* of a sixteenth of a second, so that a timer fits a byte.

use crate::Seconds;

pub(crate) const TIMER_TICKS_A_SECOND: f32 = 16.0;

/// A step has at most so many substeps, and the clock counts this many for each.
pub(crate) const MOST_SUBSTEPS: u64 = 64;

/// Each agent's timers tick on one of so many parts of a timer tick. That spreads the work which timers set off.
const PARTS: u64 = 256;

/// The timer ticks in a time, rounded, as far as a timer can hold them.
#[inline]
pub(crate) fn timer_ticks(time: Seconds) -> u8 {
    (time.0 as f32 * TIMER_TICKS_A_SECOND + 0.5) as u8
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Clock {
    pub seconds: f64,
    pub substeps: u64,
    /// How long the last step was.
    pub last_step: f32,
}

impl Clock {
    fn parts(&self) -> u64 {
        (self.seconds * f64::from(TIMER_TICKS_A_SECOND) * PARTS as f64) as u64
    }

    pub fn timer_tick(&self) -> u64 {
        self.parts() / PARTS
    }

    pub fn after(self, seconds: f64) -> Self {
        Self { seconds: self.seconds + seconds, ..self }
    }

    pub fn passed_in(self, seconds: f64) -> Passed {
        Passed { from: self.parts() % PARTS, parts: (self.after(seconds).parts() - self.parts()).min(255 * PARTS) }
    }
}

/// The stretch of time that one substep covers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Passed {
    from: u64,
    parts: u64,
}

impl Passed {
    /// Whether one of the swarm's own timer ticks falls within it.
    #[inline]
    pub fn has_a_timer_tick(self) -> bool {
        self.from + self.parts >= PARTS
    }

    /// How many of an agent's timer ticks fall within it.
    #[inline]
    pub fn timer_ticks_of(self, slot: u32) -> u8 {
        (((self.from + u64::from(slot) * 157) % PARTS + self.parts) / PARTS) as u8
    }
}
