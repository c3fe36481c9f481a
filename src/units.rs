//! Quantities that are checked once, when they are made.

use crate::limits::{MAX_COST_FACTOR, MAX_LENGTH, MAX_SECONDS, MIN_COST_FACTOR};
use crate::{Result, check};

/// A stretch of game time: finite and not negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Seconds(pub(crate) f64);

impl Seconds {
    /// No time at all.
    pub const ZERO: Self = Self(0.0);

    /// Checks `seconds`.
    pub fn new(seconds: f64) -> Result<Self> {
        Self::named("seconds", seconds)
    }

    pub(crate) fn named(name: &str, seconds: f64) -> Result<Self> {
        check::within(name, seconds, 0.0..=MAX_SECONDS).map(Self)
    }

    /// The plain number.
    pub fn get(self) -> f64 {
        self.0
    }
}

/// World units a second: finite and above zero.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Speed(pub(crate) f32);

impl Speed {
    /// One world unit a second.
    pub const ONE: Self = Self(1.0);

    /// Checks `speed`.
    pub fn new(speed: f32) -> Result<Self> {
        Self::named("speed", speed)
    }

    pub(crate) fn named(name: &str, speed: f32) -> Result<Self> {
        check::within(name, speed, 0.0001..=MAX_LENGTH).map(Self)
    }

    /// The plain number.
    pub fn get(self) -> f32 {
        self.0
    }
}

/// How many times longer than plain ground something takes to cross: mud 3, road 0.5.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct CostFactor(pub(crate) f32);

impl CostFactor {
    /// Plain ground.
    pub const ONE: Self = Self(1.0);

    /// Checks `factor`.
    pub fn new(factor: f32) -> Result<Self> {
        check::within("cost factor", factor, MIN_COST_FACTOR..=MAX_COST_FACTOR).map(Self)
    }

    /// As [`new`](Self::new), but reads 0 as "not walkable", the way bulk arrays say it.
    pub fn or_wall(factor: f32) -> Result<Option<Self>> {
        (factor != 0.0).then(|| Self::new(factor)).transpose()
    }

    /// The plain number.
    pub fn get(self) -> f32 {
        self.0
    }
}

/// A set of up to 32 tags, one a bit, whose meanings are the game's own.
pub type Tags = u32;

/// How much work a sliced job may do in one call. A unit is about one floor looked at, never a time, so slices replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget(u64);

impl Budget {
    /// Enough to finish any job.
    pub const UNLIMITED: Self = Self(u64::MAX);

    /// A budget of `work` units.
    pub const fn new(work: u64) -> Self {
        Self(work)
    }

    /// The units not yet spent.
    pub const fn left(self) -> u64 {
        self.0
    }

    pub(crate) fn spend(&mut self, work: usize) {
        self.0 = self.0.saturating_sub(work as u64);
    }

    /// Whether it could ever be spent.
    pub(crate) fn is_limited(self) -> bool {
        self.0 < u64::MAX / 2
    }

    pub(crate) fn is_spent(self) -> bool {
        self.0 == 0
    }
}

/// Where a sliced job stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// The budget ran out: call again.
    Working,
    /// The answer is ready.
    Done,
}

impl Progress {
    /// Whether the answer is ready.
    pub fn is_done(self) -> bool {
        self == Progress::Done
    }
}
