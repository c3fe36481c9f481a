//! What tagged ground costs the movers that hold certain keys.

use smallvec::SmallVec;

use crate::error::ensure;
use crate::limits::{MAX_COST_FACTOR, MAX_TAG_COSTS, MIN_COST_FACTOR};
use crate::{CostFactor, Result, Tags, check};

/// Makes tagged floors and helper edges slower, quicker or less welcome for some movers: a boat is quick on water, a tank
/// slow in woods, and a villager goes round fire. Where several apply, they multiply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TagCost {
    /// It holds for movers whose [`keys`](crate::Mover::keys) have any of these tags.
    pub keys: Tags,
    /// It holds on floors and helper edges that have any of these tags.
    pub ground: Tags,
    /// They take this many times as long to cross.
    pub factor: CostFactor,
    /// In the choice of a route, their time counts this many times over. It changes no time. Below 1 it is a liking.
    pub dislike: f32,
}

impl Default for TagCost {
    fn default() -> Self {
        Self::new(0, 0)
    }
}

impl TagCost {
    /// For movers with any of `keys` on ground with any of the tags in `ground`. It changes nothing yet.
    pub fn new(keys: Tags, ground: Tags) -> Self {
        Self { keys, ground, factor: CostFactor::ONE, dislike: 1.0 }
    }

    /// With this dislike.
    pub fn with_dislike(self, dislike: f32) -> Self {
        Self { dislike, ..self }
    }

    pub(crate) fn check_all(costs: &[Self]) -> Result<()> {
        check::at_most("tag costs", costs.len() as u64, MAX_TAG_COSTS)?;
        let check = |cost: &Self| {
            ensure!(cost.keys != 0, "keys is 0, so it would hold for no mover");
            ensure!(cost.ground != 0, "ground is 0, so it would hold on no floor");
            check::within("dislike", cost.dislike, MIN_COST_FACTOR..=MAX_COST_FACTOR).map(drop)
        };
        costs.iter().enumerate().try_for_each(|(index, cost)| check(cost).map_err(|error| error.at("costs", index)))
    }
}

/// How slow something is for a mover, and how much it counts in the choice of a route.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Factors {
    pub time: f32,
    pub choice: f32,
}

/// The tag costs that hold for one class of mover.
#[derive(Clone, Debug, Default)]
pub(crate) struct TagCostTable(SmallVec<[TagCost; 2]>);

impl TagCostTable {
    pub fn of(costs: &[TagCost], keys: Tags) -> Self {
        Self(costs.iter().copied().filter(|cost| cost.keys & keys != 0).collect())
    }

    #[inline]
    pub fn has_dislikes(&self) -> bool {
        self.0.iter().any(|cost| cost.dislike != 1.0)
    }

    /// The mildest dislike that is no liking.
    #[inline]
    pub fn mildest_dislike(&self) -> Option<f32> {
        self.0.iter().map(|cost| cost.dislike).filter(|&dislike| dislike > 1.0).reduce(f32::min)
    }

    pub fn minds(&self, tags: Tags) -> bool {
        self.0.iter().any(|cost| cost.ground & tags != 0)
    }

    /// For ground of this factor and these tags.
    #[inline]
    pub fn factors(&self, factor: f32, tags: Tags) -> Factors {
        let times = |own: f32, other: f32| (own * other).clamp(MIN_COST_FACTOR, MAX_COST_FACTOR);
        let holding = || self.0.iter().filter(|cost| cost.ground & tags != 0);
        let time = holding().fold(factor, |time, cost| times(time, cost.factor.0));
        Factors { time, choice: holding().fold(time, |choice, cost| times(choice, cost.dislike)) }
    }

    /// It leaves no factor below this, of ground that has at least `factor` and any of `tags`.
    pub fn least_factor(&self, factor: f32, tags: Tags) -> f32 {
        let lowering = |cost: &TagCost| TagCost {
            factor: CostFactor(cost.factor.0.min(1.0)),
            dislike: cost.dislike.min(1.0),
            ..*cost
        };
        Self(self.0.iter().map(lowering).collect()).factors(factor, tags).choice
    }

    /// No time counts more than this many times over.
    pub fn greatest_dislike(&self) -> f64 {
        self.0.iter().map(|cost| f64::from(cost.dislike.max(1.0))).product()
    }
}
