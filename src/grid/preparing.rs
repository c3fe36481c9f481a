//! Building the indexes that a game's queries need, ahead of them.

use std::collections::VecDeque;

use super::{Grid, NavGraph, Upkeep};
use crate::level::{Class, Level, Pace};
use crate::links::BlockLinker;
use crate::memory::TryRoom;
use crate::search::Index;
use crate::{Budget, Mover, Progress, Result};

/// About what a sheet's links and its part of the index take.
const INDEXED_SHEET_BYTES: usize = 4096;

/// A row of districts borders on the last and the next, so while polygons are made the links of about so many rows of tiles
/// are kept, and of at least so many sheets.
const PASSING_ROWS: usize = 12;
const FEWEST_PASSING: usize = 1024;
/// It looks to that after each so much work.
const STINT: u64 = 200_000;

#[derive(Default)]
pub(super) struct Preparation {
    /// If so, they are no part of the cache, as the index for routes by cells needs them all.
    pub keeps_all_links: bool,
    /// Where linking them all goes on.
    next_sheet: usize,
    /// The sheets that were linked only for their polygons, oldest first, and whether there have been too many to keep.
    passing: VecDeque<u32>,
    has_overflowed: bool,
    linker: Option<Box<BlockLinker>>,
}

impl Grid {
    /// Builds the indexes that speed up a mover's queries, or sharpens them after edits. They are those of its own style
    /// of route, and of any other that the game has asked for. A game that has asked only for routes at any angle is spared
    /// the indexes for routes by cells.
    ///
    /// No answer depends on it, and no query waits for it. Call it with a small budget in spare time; it returns at once
    /// when there is nothing to do.
    pub fn prepare(&mut self, mover: &Mover, mut budget: Budget) -> Result<Progress> {
        self.recycle();
        let class = self.class_of(mover)?;
        let free_class = if self.options().hexagons.is_some() { class } else { self.free_class_of(mover)? };
        let has_two_classes = free_class != class && self.nav_graphs.is_eager(&self.level, free_class);
        if has_two_classes && !self.prepare_class(free_class, mover, &mut budget)?.is_done() {
            return Ok(Progress::Working);
        }
        self.prepare_class(class, mover, &mut budget)
    }

    fn prepare_class(&mut self, class: Class, mover: &Mover, budget: &mut Budget) -> Result<Progress> {
        let Some(class) = self.nav_graph_within(class, Upkeep::Eager, budget)?.map(|nav_graph| nav_graph.links.class)
        else {
            return Ok(Progress::Working);
        };
        let (pace, cache_limit) = (self.level.rules.pace(mover.speed), self.cache_limit());
        let nav_graph = self.nav_graphs.get_mut(&self.level, class);
        let weight = nav_graph.links.weight();
        let progress = nav_graph.prepare(&self.level, pace, cache_limit, budget);
        if nav_graph.links.weight() > weight {
            self.nav_graphs.trim(&self.level);
        }
        progress
    }

    /// How many bytes it may keep of the links of single floors. They are worked out where they are read, as by a field, a
    /// swarm or a route by cells. No answer depends on it.
    pub fn cache_limit(&self) -> usize {
        self.nav_graphs.cache_limit()
    }

    /// Sets the [limit](Self::cache_limit), which is 64 MiB at first and is not saved. A call that needs more takes it
    /// until the next call. On a grid for bodies, routes by cells get no index unless the whole level's links fit.
    pub fn set_cache_limit(&mut self, bytes: usize) {
        self.nav_graphs.set_cache_limit(&self.level, bytes);
    }
}

impl NavGraph {
    fn prepare(&mut self, level: &Level, pace: Pace, cache_limit: usize, budget: &mut Budget) -> Result<Progress> {
        self.limit_cache(level, cache_limit);
        let has_lines =
            self.navmesh.get_mut().is_in_use() || self.usage.is_only_at_any_angle() || self.links.class.has_a_body();
        if has_lines && !self.navmesh.get_mut().catch_up(level, &self.links, budget)?.is_done() {
            return Ok(Progress::Working);
        }
        // Where the ground's cost varies, a line is found by way of a route by cells.
        let are_cells_asked_for =
            if level.is_for_bodies { self.usage.is_by_cells() } else { !self.usage.is_only_at_any_angle() };
        let has_cells = are_cells_asked_for || self.index.is_in_use() || !self.navmesh.get_mut().has_one_factor();
        let has_cells = has_cells && self.may_keep_all_links(level, cache_limit);
        if has_cells && !self.prepare_tables(budget)?.is_done() {
            return Ok(Progress::Working);
        }
        // What an edit has spoilt would be mended by the next query. The rest can take long, and only sharpens estimates.
        if has_lines && !self.prepare_districts(level, budget)?.is_done() {
            return Ok(Progress::Working);
        }
        let navmesh = self.navmesh.get_mut();
        let are_lines_first = has_lines && navmesh.has_one_factor();
        if are_lines_first && !navmesh.prepare_landmarks(budget)?.is_done() {
            return Ok(Progress::Working);
        }
        if has_cells && !self.index.advance(&self.links, pace, budget)?.is_done() {
            return Ok(Progress::Working);
        }
        if has_lines { navmesh.prepare_landmarks(budget) } else { Ok(Progress::Done) }
    }

    /// Those of a tile map are few.
    fn may_keep_all_links(&self, level: &Level, cache_limit: usize) -> bool {
        !level.is_for_bodies || self.links.sheet_count() * INDEXED_SHEET_BYTES <= cache_limit
    }

    /// Gives up the index for routes by cells, if the level has outgrown the cache.
    pub(super) fn limit_cache(&mut self, level: &Level, cache_limit: usize) {
        self.links.shelve();
        if self.preparation.keeps_all_links && !self.may_keep_all_links(level, cache_limit) {
            self.preparation = Preparation::default();
            self.index = Index::default();
        }
    }

    fn prepare_tables(&mut self, budget: &mut Budget) -> Result<Progress> {
        self.preparation.keeps_all_links = true;
        if !self.index.is_in_use() && !self.links.link_from(&mut self.preparation.next_sheet, budget)?.is_done() {
            return Ok(Progress::Working);
        }
        self.links.shelve();
        self.index.measure(&self.links, budget)
    }

    fn prepare_districts(&mut self, level: &Level, budget: &mut Budget) -> Result<Progress> {
        loop {
            let allowed = budget.left().min(STINT);
            let mut stint = Budget::new(allowed);
            let progress = self.navmesh.get_mut().prepare_districts(
                level,
                &self.links,
                &mut self.preparation.linker,
                &mut stint,
            )?;
            budget.spend((allowed - stint.left()) as usize);
            self.let_links_pass(level, progress);
            if progress.is_done() || budget.is_spent() {
                return Ok(progress);
            }
        }
    }

    /// A few stay, as the next edit is likely to be near the last.
    fn let_links_pass(&mut self, level: &Level, progress: Progress) {
        let Preparation { keeps_all_links, passing, has_overflowed, linker, .. } = &mut self.preparation;
        let most = (PASSING_ROWS * self.links.sheet_count().isqrt()).max(FEWEST_PASSING);
        self.links.shelve_and_report(|sheet| {
            if !*keeps_all_links && passing.make_room(1).is_ok() {
                passing.push_back(sheet);
            }
        });
        *has_overflowed |= passing.len() > most;
        let kept = if progress.is_done() && *has_overflowed { 0 } else { most };
        for sheet in passing.drain(..passing.len().saturating_sub(kept)).filter(|_| !*keeps_all_links) {
            self.links.let_go_of(level, sheet as usize);
        }
        if progress.is_done() {
            *linker = None;
            *passing = VecDeque::new();
            *has_overflowed = false;
        }
    }
}
