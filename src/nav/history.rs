//! Where the last edits were made. Unlike a journal, it follows from the edits alone, so results may depend on it.

use std::collections::VecDeque;

use super::grid::Grid;
use crate::Result;
use crate::grid::{Column, Rect};
use crate::limits::MAX_COORDINATE;
use crate::save::{Reader, Writer, sound};

/// The columns that an edit changed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Touch {
    pub rect: Rect,
    /// Whether it might have made some trip quicker.
    pub may_open: bool,
}

impl Touch {
    pub const EVERYTHING: Self = Self {
        rect: Rect {
            min: Column { x: -MAX_COORDINATE, z: -MAX_COORDINATE },
            max: Column { x: MAX_COORDINATE, z: MAX_COORDINATE },
        },
        may_open: true,
    };

    pub fn union(self, other: Self) -> Self {
        Self { rect: self.rect.union(other.rect), may_open: self.may_open || other.may_open }
    }
}

/// Each touch with the revision that it led to.
#[derive(Default)]
pub(crate) struct History(VecDeque<(u64, Touch)>);

impl History {
    /// A reader that gets more touches than this may have missed some.
    const COMPLETE_UP_TO: usize = 256;

    /// An edit in more pieces than this is noted as fewer, larger ones.
    const MOST_PIECES: usize = 16;

    pub fn note(&mut self, revision: u64, rects: &[Rect], margin: i32, may_open: bool) {
        let pieces = rects.chunks(rects.len().div_ceil(Self::MOST_PIECES).max(1));
        for rect in pieces.filter_map(|piece| piece.iter().copied().reduce(Rect::union)) {
            if self.0.len() > Self::COMPLETE_UP_TO {
                self.0.pop_front();
            }
            self.0.push_back((revision, Touch { rect: rect.grown(margin), may_open }));
        }
    }

    fn since(&self, revision: u64) -> impl ExactSizeIterator<Item = Touch> {
        self.0.range(self.0.partition_point(|&(led_to, _)| led_to <= revision)..).map(|&(_, touch)| touch)
    }
}

/// The x and z of the least column, and those of the greatest.
pub(crate) type RectRecord = [i32; 4];

/// With whether a way may have opened.
type TouchRecord = (RectRecord, bool);

/// How far a system has heard of a grid's edits.
#[derive(Default)]
pub(crate) struct Listener {
    /// The grid's revision when it last looked.
    revision: Option<u64>,
    /// What it had yet to hear of when it was saved.
    pending: Vec<Touch>,
}

impl Listener {
    /// One that has heard of all but these.
    pub fn behind(grid: &Grid, pending: Vec<Touch>) -> Self {
        Self { revision: Some(grid.revision()), pending }
    }

    /// Fills `touches` with all that it has not heard of, which are never more than a few hundred.
    pub fn unheard(&self, grid: &Grid, touches: &mut Vec<Touch>) {
        touches.clear();
        touches.extend(self.pending.iter().take(History::COMPLETE_UP_TO + 1));
        let revision = self.revision.filter(|&revision| revision <= grid.revision());
        touches.extend(revision.into_iter().flat_map(|revision| grid.history.since(revision)));
        if revision.is_none() || touches.len() > History::COMPLETE_UP_TO || touches.contains(&Touch::EVERYTHING) {
            touches.clear();
            touches.push(Touch::EVERYTHING);
        }
    }

    pub fn hear(&mut self, grid: &Grid, touches: &mut Vec<Touch>) {
        self.unheard(grid, touches);
        self.pending.clear();
        self.revision = Some(grid.revision());
    }

    pub fn save(&self, grid: &Grid, writer: &mut Writer) {
        let mut touches = Vec::new();
        self.unheard(grid, &mut touches);
        writer.list::<TouchRecord>(touches.into_iter().map(|touch| (save_rect(touch.rect), touch.may_open)));
    }

    pub fn load(grid: &Grid, reader: &mut Reader) -> Result<Self> {
        let pending = reader.list(|(rect, may_open): TouchRecord| Ok(Touch { rect: load_rect(rect)?, may_open }));
        Ok(Self::behind(grid, pending?))
    }
}

pub(crate) fn save_rect(Rect { min, max }: Rect) -> RectRecord {
    [min.x, min.z, max.x, max.z]
}

pub(crate) fn load_rect(record @ [min_x, min_z, max_x, max_z]: RectRecord) -> Result<Rect> {
    let is_sound = record.iter().all(|part| part.unsigned_abs() <= 2 * MAX_COORDINATE as u32);
    sound(is_sound, "a place lies outside any grid")?;
    Ok(Rect { min: Column { x: min_x, z: min_z }, max: Column { x: max_x, z: max_z } })
}
