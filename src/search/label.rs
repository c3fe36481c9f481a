//! What a search knows about a floor, packed so that one comparison picks the better of two arrivals.

use crate::level::{Cost, MAX_COST};
use crate::space::Dir;

/// From the top: the cost, the direction of arrival, the length of the run that arrived, and whether the floor has
/// been expanded. Less is better, so ties go to the earlier direction and then to the longer run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Label(u64);

impl Label {
    pub const NONE: Label = Label(u64::MAX);
    pub const LONGEST_RUN: u32 = 1023;
    const NO_DIRECTION: u64 = Dir::COUNT as u64;
    const EXPANDED: u64 = 1;
    const RUN_SHIFT: u32 = 1;
    const DIRECTION_SHIFT: u32 = 11;
    const COST_SHIFT: u32 = 15;
    const DIRECTION_MASK: u64 = (1 << (Self::COST_SHIFT - Self::DIRECTION_SHIFT)) - 1;

    /// Reached by `run` steps in one direction on one deck.
    #[inline]
    pub fn by_run(cost: Cost, dir: Dir, run: u32) -> Self {
        Self::pack(cost, dir as u64, Self::LONGEST_RUN - run)
    }

    /// A source, or reached from another deck or by a helper edge.
    pub fn by_other(cost: Cost) -> Self {
        Self::pack(cost, Self::NO_DIRECTION, 0)
    }

    #[inline]
    fn pack(cost: Cost, direction: u64, shortfall: u32) -> Self {
        let cost = cost.min(MAX_COST + 1);
        Self(cost << Self::COST_SHIFT | direction << Self::DIRECTION_SHIFT | u64::from(shortfall) << Self::RUN_SHIFT)
    }

    /// For [`NONE`](Self::NONE), more than any route costs.
    #[inline]
    pub fn cost(self) -> Cost {
        self.0 >> Self::COST_SHIFT
    }

    #[inline]
    pub fn dir(self) -> Option<Dir> {
        Dir::ALL.get((self.0 >> Self::DIRECTION_SHIFT & Self::DIRECTION_MASK) as usize).copied()
    }

    pub fn run(self) -> u32 {
        Self::LONGEST_RUN - (self.0 >> Self::RUN_SHIFT) as u32 % (Self::LONGEST_RUN + 1)
    }

    #[inline]
    pub fn is_expanded(self) -> bool {
        self.0 & Self::EXPANDED != 0
    }

    #[inline]
    pub fn with_expanded(self, expanded: bool) -> Self {
        Self(self.0 & !Self::EXPANDED | u64::from(expanded))
    }
}
