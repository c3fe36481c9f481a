//! A lower bound that needs no index: the distance to a goal as the crow flies, over the cheapest ground.
//!
//! A few helper edges that beat that ground become *portals*, and the bound is the least of flying straight and flying by
//! way of those. With many, the ground is made as cheap as the quickest of them, but only beyond the nearest, since the
//! last stretch is walked. Either way, a short trip looks at no edge that is far off.

use smallvec::SmallVec;
use wide::f32x4;

use crate::level::{Cost, OpenGround, Pace, ROUNDED_DOWN, RoughGround};
use crate::links::{Flow, HelperIndex, HelperLink, Links, Travel};
use crate::space::{Column, Rect};

/// Up to this many quick helper edges are looked at one by one.
const FEW: usize = 48;

/// Among more, the nearest is looked for only this many cells around the goal, and in no more than so many columns.
const LOOKOUT: u32 = 16;
const WIDEST_LOOKOUT: u64 = 64 * 64;

#[derive(Clone, Copy, Debug, PartialEq)]
struct Portal {
    entry: Column,
    /// A bound on the cost from its entry, through it, to the goal.
    onward: Cost,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct DistanceHeuristic {
    goal: Rect,
    ground: OpenGround,
    rough: RoughGround,
    /// Those that bring the goal nearer, by rising `onward`.
    portals: SmallVec<[Portal; 2 * FEW]>,
    /// The cost of the last stretch, and the share of the ground's cost that counts before it.
    walked: Cost,
    share: f32,
}

impl DistanceHeuristic {
    /// Takes aim for travelling to `goal`. It is sharpest for a trip from about `start`.
    pub fn aim(&mut self, links: &Links, start: Column, goal: Rect, travel: Travel) {
        self.aim_over(links, [links.least_factor, links.least_edge_factor], start, goal, travel);
    }

    /// The same, given the least factors of the ground and of helper edges.
    pub fn aim_over(
        &mut self,
        links: &Links,
        [of_ground, of_edges]: [f32; 2],
        start: Column,
        goal: Rect,
        travel: Travel,
    ) {
        self.ground = links.rules.open_ground(of_ground);
        self.goal = goal;
        self.rough = self.ground.rough();
        self.walked = Cost::MAX;
        self.share = 1.0;
        self.portals.clear();
        let helpers = links.helpers();
        if let Some(pace) = travel.pace.filter(|_| !helpers.is_empty()) {
            self.allow_for_helpers(links, &helpers, of_edges * (1.0 - travel.rebate), start, travel.flow, pace);
        }
    }

    fn allow_for_helpers(
        &mut self,
        links: &Links,
        helpers: &HelperIndex,
        least_edge_factor: f32,
        start: Column,
        flow: Flow,
        pace: Pace,
    ) {
        // The index has the plain class's costs. A tag cost table may lower them, and so may another measure of diagonals.
        let leeway = if links.class.moves_freely { std::f64::consts::FRAC_1_SQRT_2 } else { 1.0 };
        let discount = f64::from(least_edge_factor) * leeway;
        let dearness = self.ground.factor_over(links.rules.open_ground(1.0));
        // The margin covers the rounding of an edge's cost.
        let share_of = |gain: f64| (discount / (gain * dearness) - 1e-3).max(0.0) as f32;
        let quickest = helpers.by_gain(pace).into_iter().filter_map(|mut list| list.next());
        self.share = quickest.map(|(gain, _)| share_of(gain)).fold(1.0, f32::min);
        if self.share == 1.0 {
            return;
        }
        let lists = helpers.by_gain(pace).into_iter();
        let quick = lists.flat_map(|list| list.take_while(|&(gain, _)| share_of(gain) < 1.0));
        let quick: SmallVec<[_; FEW + 1]> = quick.map(|(_, id)| id).take(FEW + 1).collect();
        if quick.len() > FEW {
            self.walked = self.nearest_among_many(helpers, start, |link| share_of(link.gain(pace)) < 1.0);
            return;
        }
        let quick = || quick.iter().map(|&id| helpers.get(id));
        self.walked = quick().flat_map(|link| link.columns).map(|end| self.over_ground(end)).min().unwrap_or(0);
        if self.over_ground(start) > self.walked / 2 {
            self.chain_portals(quick(), flow, |link| ((link.cost(pace) - 1) as f64 * discount * (1.0 - 1e-6)) as Cost);
        }
    }

    pub fn knows_a_shortcut(&self) -> bool {
        self.share < 1.0 || !self.portals.is_empty()
    }

    fn nearest_among_many(&self, helpers: &HelperIndex, start: Column, is_quick: impl Fn(&HelperLink) -> bool) -> Cost {
        let lookout = start.cells_to(self.goal.nearest_to(start)).min(LOOKOUT) as i32;
        let around = self.goal.grown(lookout);
        if around.area() > WIDEST_LOOKOUT {
            return 0;
        }
        let near = around.tiles().flat_map(|tile| helpers.in_tile(tile)).filter(|link| is_quick(link));
        let beyond = [self.goal.max.offset(lookout, 0), self.goal.max.offset(0, lookout)];
        near.flat_map(|link| link.columns).chain(beyond).map(|end| self.over_ground(end)).min().unwrap_or(0)
    }

    /// Dijkstra's algorithm over the edges, from the goal back.
    fn chain_portals<'a>(
        &mut self,
        links: impl Iterator<Item = &'a HelperLink>,
        flow: Flow,
        cost: impl Fn(&HelperLink) -> Cost,
    ) {
        let mut waiting = SmallVec::<[(Portal, Column, Cost); 2 * FEW]>::new();
        for link in links {
            let [from, to] = link.columns;
            for (entry, exit, is_open) in [(from, to, flow != Flow::Backward), (to, from, flow != Flow::Forward)] {
                let portal = Portal { entry, onward: cost(link) + self.over_ground(exit) };
                waiting.extend((is_open || link.two_way).then_some((portal, exit, cost(link))));
            }
        }
        while let Some(nearest) = (0..waiting.len()).min_by_key(|&index| waiting[index].0.onward) {
            let (portal, ..) = waiting.swap_remove(nearest);
            // By the triangle inequality, a portal that is no help at its entry is none anywhere.
            if portal.onward < self.by_portals(portal.entry, self.over_ground(portal.entry)) {
                for (other, exit, cost) in &mut waiting {
                    other.onward = other.onward.min(*cost + self.ground.between(*exit, portal.entry) + portal.onward);
                }
                self.portals.push(portal);
            }
        }
        self.walked = Cost::MAX;
        self.share = 1.0;
    }

    #[inline(always)]
    pub fn over_ground(&self, column: Column) -> Cost {
        self.ground.between(column, self.goal.nearest_to(column))
    }

    #[inline(always)]
    fn by_portals(&self, column: Column, mut best: Cost) -> Cost {
        for portal in &self.portals {
            if portal.onward >= best {
                break;
            }
            best = best.min(self.ground.between(column, portal.entry) + portal.onward);
        }
        best
    }

    #[inline(always)]
    pub fn at(&self, column: Column) -> Cost {
        let cost = self.over_ground(column);
        if cost <= self.walked {
            self.by_portals(column, cost)
        } else {
            self.walked + ((cost - self.walked) as i64 as f32 * self.share) as i64 as Cost
        }
    }

    /// For sixteen columns, counted from `corner`.
    #[inline(always)]
    pub fn at_sixteen(&self, corner: Column, columns: [[f32x4; 2]; 4]) -> [f32x4; 4] {
        let toward = |Rect { min, max }: Rect, [x, z]: [f32x4; 2]| {
            let outside =
                |at: f32x4, low: i32, high: i32| (low as f32 - at).fast_max(at - high as f32).fast_max(f32x4::ZERO);
            self.rough
                .across(outside(x, min.x - corner.x, max.x - corner.x), outside(z, min.z - corner.z, max.z - corner.z))
        };
        let mut best = columns.map(|four| {
            let cost = toward(self.goal, four);
            let walked = cost.fast_min(f32x4::splat(self.walked as f32));
            walked + (cost - walked) * self.share
        });
        if self.portals.is_empty() {
            return best;
        }
        let square = Rect { min: corner, max: corner.offset(16, 16) };
        let worst_of = |best: [f32x4; 4]| best.into_iter().fold(f32x4::ZERO, f32x4::fast_max).fast_reduce_max() as Cost;
        let mut worst = worst_of(best);
        for portal in &self.portals {
            if self.ground.between(square.nearest_to(portal.entry), portal.entry) + portal.onward <= worst {
                let onward = portal.onward as i64 as f32 * ROUNDED_DOWN;
                best = std::array::from_fn(|part| {
                    best[part].fast_min(toward(Rect::of(portal.entry), columns[part]) + onward)
                });
                worst = worst_of(best);
            }
        }
        best
    }
}
