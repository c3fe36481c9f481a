//! What a search knows about a floor, packed so that one comparison picks the better of two arrivals.

use crate::grid::{Cost, Dir, MAX_COST};

/// From the top: the cost, the direction of arrival, the length of the run that arrived, and whether the floor has
/// been expanded. Less is better, so ties go to the earlier direction and then to the longer run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label(u64);

impl Label {
    pub const NONE: Label = Label(u64::MAX);
    pub const LONGEST_RUN: u32 = 1023;
    const NO_DIRECTION: u64 = 8;

    /// Reached by `run` steps in one direction on one deck.
    #[inline]
    pub fn by_run(cost: Cost, dir: Dir, run: u32) -> Self {
        Self(cost.min(MAX_COST + 1) << 15 | (dir as u64) << 11 | u64::from(Self::LONGEST_RUN - run) << 1)
    }

    /// A source, or reached from another deck or by a helper edge.
    pub fn by_other(cost: Cost) -> Self {
        Self(cost.min(MAX_COST + 1) << 15 | Self::NO_DIRECTION << 11)
    }

    /// For [`NONE`](Self::NONE), more than any route costs.
    #[inline]
    pub fn cost(self) -> Cost {
        self.0 >> 15
    }

    #[inline]
    pub fn dir(self) -> Option<Dir> {
        Dir::ALL.get((self.0 >> 11 & 15) as usize).copied()
    }

    pub fn run(self) -> u32 {
        Self::LONGEST_RUN - (self.0 >> 1) as u32 % (Self::LONGEST_RUN + 1)
    }

    #[inline]
    pub fn is_expanded(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline]
    pub fn with_expanded(self, expanded: bool) -> Self {
        Self(self.0 & !1 | u64::from(expanded))
    }
}
