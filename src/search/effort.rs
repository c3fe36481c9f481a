//! When a search does better to stop for a cluster search. The figures are work units, found by measurement.

use crate::level::Node;
use crate::links::Links;

/// A cluster search has to spread over the clusters at both ends, which short trips are spared.
const PATIENCE: usize = 400;
const PATIENCE_IN_FULL: usize = 150;
const SHORT_TRIP: u32 = 24;
const PATIENCE_ON_A_SHORT_TRIP: usize = 1000;

/// About what a cluster search and its heuristic take for each sheet that a search would look at, with tables and without.
const A_SHEET_BY_TABLE: usize = 45;
const A_SHEET_BY_SPREADING: usize = 400;

#[derive(Clone, Copy, Default)]
pub(super) struct SearchEffort {
    all: usize,
    /// On floors that cannot be jumped.
    in_full: usize,
    least: usize,
}

impl SearchEffort {
    /// For a trip whose ends are so many cells apart.
    pub fn new(span: u32) -> Self {
        Self { least: if span <= SHORT_TRIP { PATIENCE_ON_A_SHORT_TRIP } else { 0 }, ..Self::default() }
    }

    #[inline]
    pub fn add(&mut self, links: &Links, node: Node, work: usize) {
        // Where decks meet, a cluster search has to go floor by floor too.
        if links.is_by_another_deck(node) {
            self.all += work / 8;
        } else {
            self.all += work;
            self.in_full += if links.way(node).is_plain() { 0 } else { work };
        }
    }

    #[inline]
    pub fn calls_for_a_cluster_search(self, sheets_seen: usize, has_tables: impl Fn() -> bool) -> bool {
        if self.all < self.least {
            return false;
        }
        let is_beyond = |a_sheet| self.all > PATIENCE + a_sheet * sheets_seen;
        self.in_full > PATIENCE_IN_FULL.max(self.all / 2)
            || is_beyond(A_SHEET_BY_TABLE) && (is_beyond(A_SHEET_BY_SPREADING) || has_tables())
    }
}
