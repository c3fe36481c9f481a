//! The candidates that are still in the running, and the choice among them.
//!
//! A score alone would give the same mission again and again: on a small graph every road is soon a recent one. So among the
//! routes of a good length, new missions go before repeats whatever their scores.

use super::brief::Brief;
use super::history::Repeat;
use super::{Concessions, Score};
use crate::memory::TryGrow;
use crate::{EdgeId, NodeId, Result};

/// A route that misses the wanted length by a greater share has given that up.
pub(super) const LENGTH_TOLERANCE: f32 = 0.25;

/// For the sake of a change, a route that gives something up may miss the length by this much more than the nearest does.
const SLACK: f32 = 0.1;

pub(super) struct Candidate {
    pub start: NodeId,
    pub edges: Vec<EdgeId>,
    pub score: Score,
    pub concessions: Concessions,
    pub repeat: Option<Repeat>,
}

pub(super) struct Shortlist<'a> {
    brief: &'a Brief,
    /// By falling score.
    kept: Vec<Candidate>,
    /// Of all that were offered, and of the new missions among them.
    least_length_error: f32,
    least_new_length_error: f32,
}

impl<'a> Shortlist<'a> {
    pub fn new(brief: &'a Brief) -> Self {
        Self { brief, kept: Vec::new(), least_length_error: f32::INFINITY, least_new_length_error: f32::INFINITY }
    }

    pub fn is_empty(&self) -> bool {
        self.kept.is_empty()
    }

    pub fn least_length_error(&self) -> f32 {
        self.least_length_error
    }

    /// Whether it has a new mission that misses the wanted length by no greater share than this.
    pub fn has_a_new_one_within(&self, tolerance: f32) -> bool {
        self.least_new_length_error <= if self.minds_length() { tolerance } else { f32::MAX }
    }

    pub fn offer(&mut self, candidate: Candidate) -> Result<()> {
        self.least_length_error = self.least_length_error.min(candidate.score.length_error);
        if candidate.repeat.is_none() {
            self.least_new_length_error = self.least_new_length_error.min(candidate.score.length_error);
        }
        // What length is good enough for a new mission is known only at the end.
        let room = if self.brief.wants_variety() { usize::MAX } else { self.brief.best };
        let place = self.kept.partition_point(|other| other.score.total >= candidate.score.total);
        let mut equals = self.kept[..place].iter().rev().take_while(|other| other.score.total == candidate.score.total);
        let is_known = equals.any(|other| other.start == candidate.start && other.edges == candidate.edges);
        if place < room && !is_known {
            self.kept.make_room(1)?;
            self.kept.insert(place, candidate);
            self.kept.truncate(room);
        }
        Ok(())
    }

    /// Best first.
    pub fn into_best(mut self) -> Vec<Candidate> {
        if self.brief.wants_variety() {
            let for_new_ones = self.length_tolerance();
            let for_repeats = for_new_ones.min(self.least_length_error + self.slack());
            let rank = |candidate: &Candidate| {
                let tolerance = if candidate.repeat.is_none() { for_new_ones } else { for_repeats };
                let is_off_length = candidate.score.length_error > tolerance;
                (is_off_length, candidate.repeat.filter(|_| !is_off_length))
            };
            self.kept.sort_unstable_by(|a, b| {
                let by_score = || b.score.total.total_cmp(&a.score.total);
                rank(a).cmp(&rank(b)).then_with(by_score).then_with(|| (a.start, &a.edges).cmp(&(b.start, &b.edges)))
            });
        }
        self.kept.truncate(self.brief.best);
        self.kept
    }

    /// By how great a share a new mission may miss the wanted length, and still go before the repeats.
    pub fn length_tolerance(&self) -> f32 {
        let can_keep_the_length = self.minds_length() && self.least_length_error <= LENGTH_TOLERANCE;
        if can_keep_the_length { LENGTH_TOLERANCE } else { self.least_length_error + self.slack() }
    }

    fn slack(&self) -> f32 {
        if self.minds_length() { SLACK } else { f32::INFINITY }
    }

    fn minds_length(&self) -> bool {
        self.brief.weights.length_error > 0.0
    }
}
