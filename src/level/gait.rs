//! The ways of getting from one floor to the next.

use super::feature::FeatureId;

/// How a point of a route is reached from the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gait {
    /// On foot.
    #[default]
    Walk,
    /// By a jump from the point before.
    Jump,
    /// By running off a ledge.
    Drop,
    /// By a helper edge.
    Ride,
    /// By a ladder.
    Climb,
    /// By falling through the one-way platform that the point before is on.
    DropThrough,
}

/// Leaps go wherever helper edges do, under ids that no feature has: one for each gait.
const LEAPS: [Gait; 4] = [Gait::DropThrough, Gait::Jump, Gait::Drop, Gait::Climb];
const FIRST_LEAP: u64 = u64::MAX - 3;

impl Gait {
    /// That of a step, or of a link with this id.
    #[inline]
    pub(crate) fn by(link: Option<FeatureId>) -> Self {
        link.map_or(Self::Walk, |id| id.0.checked_sub(FIRST_LEAP).map_or(Self::Ride, |leap| LEAPS[leap as usize]))
    }

    /// The id of its links, if it is a leap.
    pub(crate) fn leap_id(self) -> Option<FeatureId> {
        LEAPS.iter().position(|&leap| leap == self).map(|leap| FeatureId(FIRST_LEAP + leap as u64))
    }
}

impl FeatureId {
    #[inline]
    pub(crate) fn is_a_leap(self) -> bool {
        self.0 >= FIRST_LEAP
    }
}
