//! Following edits that will be taken back, with no word of them to any other class.

use std::sync::Arc;

use super::leaps::Found;
use super::{EDIT_REACH, Links, Mark, Patch};
use crate::level::{Level, Touched};
use crate::memory::try_collect;
use crate::space::{Rect, Tile};
use crate::{Budget, Result};

/// How some links were before a trial.
pub(crate) struct Before {
    pub mark: Mark,
    sheet_count: usize,
    patches: Vec<(u32, Option<Arc<Patch>>)>,
    leaps: Vec<(Tile, Option<Found>)>,
    base: Option<Box<Before>>,
}

impl Links {
    /// Comes first, when the level has been changed already.
    pub fn note_before(&mut self, level: &Level, touched: &[Rect]) -> Result<Before> {
        self.shelve();
        let reach = self.body.map_or(0, |body| body.reach()).max(EDIT_REACH);
        let tiles = |reach| touched.iter().flat_map(move |rect| rect.grown(reach).tiles());
        // A patch has the leaps of whole tiles.
        let sheets =
            tiles(reach + i32::from(self.leaps()) * 2 * Tile::SIDE).flat_map(|tile| level.terrain.sheets_of(tile));
        let known = sheets.filter(|&&sheet| (sheet as usize) < self.sheet_count());
        Ok(Before {
            mark: self.journal.now(),
            sheet_count: self.sheet_count(),
            patches: try_collect(known.map(|&sheet| (sheet, self.cache.shelved(sheet as usize).cloned())))?,
            leaps: match (&self.leaps, self.body) {
                (Some(leaps), Some(body)) => {
                    try_collect(tiles(body.leap_reach()).map(|tile| (tile, leaps.known_of(tile))))?
                }
                _ => Vec::new(),
            },
            base: self.base.as_mut().map(|base| base.note_before(level, touched).map(Box::new)).transpose()?,
        })
    }

    /// It is to be [taken back](Self::take_back) even if this fails.
    pub fn try_out(&mut self, level: &Level, touched: Touched) -> Result<()> {
        self.begin_trial(level);
        self.relink(level, touched, None);
        self.renew_leaps(level, &mut { Budget::UNLIMITED }).map(drop)
    }

    fn begin_trial(&mut self, level: &Level) {
        self.is_on_trial = true;
        self.cover(level);
        if let Some(base) = &mut self.base {
            base.begin_trial(level);
        }
    }

    pub fn take_back(&mut self, before: Before) {
        self.is_on_trial = false;
        self.cache.shelve(drop);
        before.patches.into_iter().for_each(|(sheet, patch)| self.cache.put(sheet, patch));
        (before.sheet_count..self.sheet_count()).for_each(|sheet| self.cache.put(sheet as u32, None));
        self.cache.resize(before.sheet_count);
        self.journal.retract(before.mark);
        if let Some(leaps) = &mut self.leaps {
            leaps.restore(before.leaps);
        }
        if let Some((base, before)) = self.base.as_mut().zip(before.base) {
            base.take_back(*before);
        }
    }
}
