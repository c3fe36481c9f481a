//! A search's lower bound on the cost from any floor to its target.
//!
//! It starts as the better of the [`DistanceHeuristic`] and the [`Landmarks`], which is all that a short or a clear
//! trip needs. A search that takes much effort stops for a [`ClusterSearch`] and starts afresh with a
//! [`ClusterHeuristic`]. That holds only for routes up to a *ceiling*, a little above the least cost that the cluster
//! search found. Should the search find none so cheap, the ceiling is raised and the cluster search goes on.

use super::distance_heuristic::DistanceHeuristic;
use super::overlay::{ClusterHeuristic, ClusterSearch, Fix, Landmarks, Standing};
use super::prices::{Prices, Timings};
use crate::level::{CELL_COST, Cost, MAX_COST, Node};
use crate::links::{Links, Travel};
use crate::memory::TryGrow;
use crate::space::{Column, Dirs, Rect};
use crate::{Budget, Progress, Result};

/// The ceiling is at first this share above the cluster search's least cost, which covers what its tables round off.
const MARGIN: f32 = 1.0 / 4096.0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Rough,
    Surveying,
    Guided,
}

#[derive(Default)]
pub(super) struct Estimate {
    stage: Stage,
    target: Node,
    travel: Travel,
    /// In rising order.
    sources: Vec<Node>,
    distance: DistanceHeuristic,
    fix: Option<Fix>,
    landmarks_version: u64,
    cluster_search: ClusterSearch,
    cluster_heuristic: ClusterHeuristic,
    /// The least cost that the cluster search has found from a source, and the ceiling's share above that.
    least: f32,
    margin: f32,
}

impl Estimate {
    pub fn cover(&mut self, sheets: usize) -> Result<()> {
        self.cluster_search.cover(sheets)
    }

    pub fn start(
        &mut self,
        links: &Links,
        landmarks: &Landmarks,
        sources: impl Iterator<Item = Node>,
        target: Node,
        travel: Travel,
        timings: &Timings,
    ) -> Result<()> {
        self.cluster_search.prices.set(links, timings, travel.pace.unwrap_or_default())?;
        let travel = Travel { rebate: self.prices().rebate(), ..travel };
        self.sources.clear();
        self.sources.try_extend(sources)?;
        self.sources.sort_unstable();
        self.cluster_search.clear();
        self.stage = Stage::Rough;
        self.target = target;
        self.travel = travel;
        self.aim(links, landmarks);
        Ok(())
    }

    #[inline]
    pub fn prices(&self) -> &Prices {
        &self.cluster_search.prices
    }

    pub fn sources(&self) -> &[Node] {
        &self.sources
    }

    /// The columns of the first source and of the target.
    fn ends(&self, links: &Links) -> [Column; 2] {
        [self.sources.first().copied().unwrap_or(self.target), self.target].map(|node| links.column(node))
    }

    /// How many cells apart those are.
    pub fn span(&self, links: &Links) -> u32 {
        let [source, target] = self.ends(links);
        source.cells_to(target)
    }

    fn distance_toward_sources(&self, links: &Links) -> DistanceHeuristic {
        let goal = self.sources.iter().map(|&node| Rect::of(links.column(node))).reduce(Rect::union);
        let mut distance = DistanceHeuristic::default();
        distance.aim(links, links.column(self.target), goal.unwrap_or_default(), self.travel.reversed());
        distance
    }

    pub fn is_rough(&self) -> bool {
        self.stage == Stage::Rough
    }

    pub fn is_searching_clusters(&self) -> bool {
        self.stage == Stage::Surveying
    }

    pub fn begin_cluster_search(&mut self, links: &Links, landmarks: &Landmarks) {
        let fix = landmarks.fix(links, &self.sources, self.travel);
        self.cluster_search.start(self.travel, self.distance_toward_sources(links), fix);
        self.cluster_search.set_out_from(links, landmarks, self.target);
        self.stage = Stage::Surveying;
        self.least = f32::INFINITY;
        self.margin = MARGIN;
    }

    pub fn cluster_search(&mut self, links: &Links, landmarks: &Landmarks, budget: &mut Budget) -> Result<Progress> {
        self.follow_landmarks(links, landmarks);
        while self.cluster_search.horizon() < f32::INFINITY && self.cluster_search.horizon() <= self.ceiling() {
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            let Some(sheet) = self.cluster_search.advance(links, landmarks, budget)? else { continue };
            links.settle_up(budget)?;
            let here = &self.sources[self.sources.partition_point(|source| source.sheet() < sheet)..];
            let here = &here[..here.partition_point(|source| source.sheet() == sheet)];
            self.least = self.least.min(ClusterHeuristic::least_from(links, &mut self.cluster_search, here, budget));
        }
        self.cluster_search.shortfall.take()?;
        self.cluster_heuristic.start(links, &self.cluster_search)?;
        self.stage = Stage::Guided;
        Ok(Progress::Done)
    }

    #[inline]
    fn ceiling(&self) -> f32 {
        self.least + (self.least + 64.0 * CELL_COST as f32) * self.margin
    }

    /// No floor with a higher total need be expanded.
    #[inline]
    pub fn limit(&self) -> Cost {
        if self.is_rough() { MAX_COST } else { (self.ceiling() as Cost).min(MAX_COST) }
    }

    /// Hears what a search has found within the limit. Gives `false` if that proves nothing, and it must start afresh.
    pub fn accepts(&mut self, cost: Cost) -> bool {
        let is_proven = cost <= self.limit() || self.limit() == MAX_COST;
        if !is_proven {
            self.stage = Stage::Surveying;
            self.margin *= 8.0;
        }
        is_proven
    }

    pub fn has_looked_at(&self, links: &Links, node: Node) -> bool {
        self.cluster_search.has_reached(links, node)
    }

    /// Takes in a way that has opened where nothing has looked yet. It may be surveying afterwards.
    pub fn aim(&mut self, links: &Links, landmarks: &Landmarks) {
        self.landmarks_version = landmarks.version();
        if self.stage == Stage::Rough {
            let [source, target] = self.ends(links);
            self.distance.aim(links, source, Rect::of(target), self.travel);
            self.fix = landmarks.fix(links, &[self.target], self.travel);
            return;
        }
        let fix = landmarks.fix(links, &self.sources, self.travel);
        self.cluster_search.aim(links, landmarks, self.distance_toward_sources(links), fix);
        if self.cluster_search.horizon() <= self.ceiling() || self.cluster_search.shortfall.is_noted() {
            self.stage = Stage::Surveying;
        }
    }

    /// Takes in landmarks that were measured since the last slice. A cluster heuristic that is in use needs none.
    pub fn follow_landmarks(&mut self, links: &Links, landmarks: &Landmarks) {
        if self.stage != Stage::Guided && self.landmarks_version != landmarks.version() {
            self.aim(links, landmarks);
        }
    }

    /// Hears that a floor which was reached at `cost` is about to be expanded. Gives the work that it did.
    #[inline]
    pub fn attend(&mut self, links: &Links, node: Node, [cost, limit]: [Cost; 2]) -> usize {
        let standing = Standing { node, cost, expected: (self.least as i64 as Cost).min(limit), limit };
        if self.is_rough() { 0 } else { self.cluster_heuristic.attend(links, &mut self.cluster_search, standing) }
    }

    /// The steps from a floor with this total that must take it above the limit, if that is known.
    #[inline(always)]
    pub fn hopeless_steps(&self, node: Node, total: Cost) -> Option<Dirs> {
        if self.is_rough() { None } else { self.cluster_heuristic.hopeless_steps(&self.cluster_search, node, total) }
    }

    #[inline(always)]
    pub fn at(&self, links: &Links, landmarks: &Landmarks, node: Node) -> Cost {
        if self.stage != Stage::Rough {
            return self.cluster_heuristic.at(links, &self.cluster_search, node);
        }
        let by_landmarks = self.fix.as_ref().map_or(0.0, |fix| fix.bound_at(landmarks, node));
        self.distance.at(links.column(node)).max(by_landmarks as i64 as Cost)
    }

    pub fn bytes(&self) -> usize {
        self.sources.bytes() + self.cluster_search.bytes() + self.cluster_heuristic.bytes()
    }
}
