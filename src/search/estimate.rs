//! A search's lower bound on the cost from any floor to its target.
//!
//! It starts as the better of the [`Crow`] and the [`Landmarks`], which is all that a short or a clear trip needs. A search
//! that toils stops for a [`Survey`] and starts afresh with a [`Guide`]. That holds only for routes up to a *ceiling*, a
//! little above the least cost that the survey found. Should the search find none so cheap, the ceiling is raised and the
//! survey goes on.

use super::crow::Crow;
use super::overlay::{Fix, Guide, Landmarks, Standing, Survey};
use super::prices::{Prices, Timings};
use crate::level::{CELL_COST, Cost, MAX_COST, Node};
use crate::links::{Links, Travel};
use crate::memory::TryGrow;
use crate::space::{Column, Dirs, Rect};
use crate::{Budget, Progress, Result};

/// The ceiling is at first this share above the survey's least cost, which covers what its tables round off.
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
    crow: Crow,
    fix: Option<Fix>,
    landmarks_version: u64,
    survey: Survey,
    guide: Guide,
    /// The least cost that the survey has found from a source, and the ceiling's share above that.
    least: f32,
    margin: f32,
    worked: Option<Rect>,
}

impl Estimate {
    pub fn cover(&mut self, sheets: usize) -> Result<()> {
        self.survey.cover(sheets)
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
        self.survey.prices.set(links, timings, travel.pace.unwrap_or_default())?;
        let travel = Travel { rebate: self.prices().rebate(), ..travel };
        self.sources.clear();
        self.sources.try_extend(sources)?;
        self.sources.sort_unstable();
        self.survey.clear();
        self.worked = None;
        (self.stage, self.target, self.travel) = (Stage::Rough, target, travel);
        self.aim(links, landmarks);
        Ok(())
    }

    #[inline]
    pub fn prices(&self) -> &Prices {
        &self.survey.prices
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

    fn crow_toward_sources(&self, links: &Links) -> Crow {
        let goal = self.sources.iter().map(|&node| Rect::of(links.column(node))).reduce(Rect::union);
        let mut crow = Crow::default();
        crow.aim(links, links.column(self.target), goal.unwrap_or_default(), self.travel.reversed());
        crow
    }

    pub fn is_rough(&self) -> bool {
        self.stage == Stage::Rough
    }

    pub fn is_surveying(&self) -> bool {
        self.stage == Stage::Surveying
    }

    pub fn begin_survey(&mut self, links: &Links, landmarks: &Landmarks) {
        let fix = landmarks.fix(links, &self.sources, self.travel);
        self.survey.start(self.travel, self.crow_toward_sources(links), fix);
        self.survey.set_out_from(links, landmarks, self.target);
        (self.stage, self.least, self.margin) = (Stage::Surveying, f32::INFINITY, MARGIN);
    }

    pub fn survey(&mut self, links: &Links, landmarks: &Landmarks, budget: &mut Budget) -> Result<Progress> {
        self.follow_landmarks(links, landmarks);
        while self.survey.horizon() < f32::INFINITY && self.survey.horizon() <= self.ceiling() {
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            let Some(sheet) = self.survey.advance(links, landmarks, budget)? else { continue };
            self.note_work(links, Node::new(sheet as u32, 0));
            let here = &self.sources[self.sources.partition_point(|source| source.sheet() < sheet)..];
            let here = &here[..here.partition_point(|source| source.sheet() == sheet)];
            self.least = self.least.min(Guide::least_from(links, &mut self.survey, here, budget));
        }
        self.survey.shortfall.take()?;
        self.guide.start(links, &self.survey)?;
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
            (self.stage, self.margin) = (Stage::Surveying, 8.0 * self.margin);
        }
        is_proven
    }

    /// For links that are not whole: holds every floor that was expanded, and a floor of every square that was crossed.
    pub fn worked(&self) -> Option<Rect> {
        self.worked
    }

    #[inline(always)]
    pub fn note_work(&mut self, links: &Links, node: Node) {
        if !links.is_complete() {
            let here = Rect::of(links.column_anywhere(node));
            self.worked = Some(self.worked.map_or(here, |worked| worked.union(here)));
        }
    }

    pub fn has_looked_at(&self, links: &Links, node: Node) -> bool {
        self.survey.has_reached(links, node)
    }

    /// Takes in a way that has opened where nothing has looked yet. It may be surveying afterwards.
    pub fn aim(&mut self, links: &Links, landmarks: &Landmarks) {
        self.landmarks_version = landmarks.version();
        if self.stage == Stage::Rough {
            let [source, target] = self.ends(links);
            self.crow.aim(links, source, Rect::of(target), self.travel);
            self.fix = landmarks.fix(links, &[self.target], self.travel);
            return;
        }
        let fix = landmarks.fix(links, &self.sources, self.travel);
        self.survey.aim(links, landmarks, self.crow_toward_sources(links), fix);
        if self.survey.horizon() <= self.ceiling() || self.survey.shortfall.is_noted() {
            self.stage = Stage::Surveying;
        }
    }

    /// Takes in landmarks that were measured since the last slice. A guide that is in use needs none.
    pub fn follow_landmarks(&mut self, links: &Links, landmarks: &Landmarks) {
        if self.stage != Stage::Guided && self.landmarks_version != landmarks.version() {
            self.aim(links, landmarks);
        }
    }

    /// Hears that a floor which was reached at `cost` is about to be expanded. Gives the work that it did.
    #[inline]
    pub fn attend(&mut self, links: &Links, node: Node, [cost, limit]: [Cost; 2]) -> usize {
        let standing = Standing { node, cost, expected: (self.least as i64 as Cost).min(limit), limit };
        if self.is_rough() { 0 } else { self.guide.attend(links, &mut self.survey, standing) }
    }

    /// The steps from a floor with this total that must take it above the limit, if that is known.
    #[inline(always)]
    pub fn hopeless_steps(&self, node: Node, total: Cost) -> Option<Dirs> {
        if self.is_rough() { None } else { self.guide.hopeless_steps(&self.survey, node, total) }
    }

    #[inline(always)]
    pub fn at(&self, links: &Links, landmarks: &Landmarks, node: Node) -> Cost {
        if self.stage != Stage::Rough {
            return self.guide.at(links, &self.survey, node);
        }
        let by_landmarks = self.fix.as_ref().map_or(0.0, |fix| fix.bound_at(landmarks, node));
        self.crow.at(links.column_anywhere(node)).max(by_landmarks as i64 as Cost)
    }

    pub fn bytes(&self) -> usize {
        self.sources.bytes() + self.survey.bytes() + self.guide.bytes()
    }
}
