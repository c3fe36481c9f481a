//! A lower bound that needs no index: the distance to a goal as the crow flies, over the cheapest ground.
//!
//! Helper edges that beat that ground lower it, but only beyond the nearest of them, since the last stretch is walked.

use wide::f32x4;

use crate::grid::{Column, Cost, HelperIndex, HelperLink, Links, OpenGround, Pace, Rect, RoughGround};

/// Among many quick helper edges, the nearest is looked for only this many cells around the goal.
const LOOKOUT: u32 = 16;

/// Nor is it looked for in more columns than this, as around many goals.
const WIDEST_LOOKOUT: u64 = 64 * 64;

/// Up to this many quick helper edges are looked at one by one.
const FEW: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Crow {
    goal: Rect,
    ground: OpenGround,
    rough: RoughGround,
    /// The cost of the last stretch, and the share of the ground's cost that counts before it.
    walked: Cost,
    share: f32,
}

impl Crow {
    /// It is sharpest for trips of up to `span` cells.
    pub fn new(links: &Links, goal: Rect, pace: Option<Pace>, span: u32) -> Self {
        let ground = links.rules.open_ground(links.least_factor);
        let mut crow = Self { goal, ground, rough: ground.rough(), walked: Cost::MAX, share: 1.0 };
        let helpers = links.helpers();
        if let Some(pace) = pace.filter(|_| !helpers.is_empty()) {
            crow.allow_for_helpers(links, &helpers, pace, span.min(LOOKOUT));
        }
        crow
    }

    fn allow_for_helpers(&mut self, links: &Links, helpers: &HelperIndex, pace: Pace, lookout: u32) {
        let dearness = self.ground.factor_over(links.rules.open_ground(1.0)) / f64::from(links.least_edge_factor);
        // The margins cover the rounding of an edge's cost, and a class that measures diagonals in another way.
        let leeway = if links.class.moves_freely { std::f64::consts::SQRT_2 } else { 1.0 };
        let share_of = |gain: f64| (1.0 / (gain * dearness * leeway) - 1e-3).max(0.0) as f32;
        let quickest = helpers.by_gain(pace).into_iter().filter_map(|mut list| list.next());
        self.share = quickest.map(|(gain, _)| share_of(gain)).fold(1.0, f32::min);
        if self.share == 1.0 {
            return;
        }
        let quick =
            || helpers.by_gain(pace).into_iter().flat_map(|list| list.take_while(|&(gain, _)| share_of(gain) < 1.0));
        let ends = |link: &HelperLink| link.columns.map(|end| self.over_ground(end));
        let around = self.goal.grown(lookout as i32);
        let walked = if quick().nth(FEW).is_none() {
            quick().flat_map(|(_, id)| ends(helpers.get(id))).min()
        } else if around.area() <= WIDEST_LOOKOUT {
            let near = around.tiles().flat_map(|tile| helpers.in_tile(tile));
            let beyond = [(1, 0), (0, 1)]
                .map(|(x, z)| self.over_ground(self.goal.max.offset(x * lookout as i32, z * lookout as i32)));
            near.filter(|link| share_of(link.gain(pace)) < 1.0).flat_map(ends).chain(beyond).min()
        } else {
            None
        };
        self.walked = walked.unwrap_or(0);
    }

    #[inline(always)]
    fn over_ground(&self, column: Column) -> Cost {
        self.ground.between(column, self.goal.nearest_to(column))
    }

    #[inline(always)]
    pub fn at(&self, column: Column) -> Cost {
        let cost = self.over_ground(column);
        if cost <= self.walked {
            cost
        } else {
            self.walked + ((cost - self.walked) as i64 as f32 * self.share) as i64 as Cost
        }
    }

    /// For four columns, counted from `corner`.
    #[inline(always)]
    pub fn at_four(&self, corner: Column, x: f32x4, z: f32x4) -> f32x4 {
        let Rect { min, max } = self.goal;
        let outside =
            |at: f32x4, low: i32, high: i32| (low as f32 - at).fast_max(at - high as f32).fast_max(f32x4::ZERO);
        let cost = self
            .rough
            .across(outside(x, min.x - corner.x, max.x - corner.x), outside(z, min.z - corner.z, max.z - corner.z));
        let walked = cost.fast_min(f32x4::splat(self.walked as f32));
        walked + (cost - walked) * self.share
    }
}
