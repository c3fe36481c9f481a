//! Where the last edits were made. Unlike a journal, it follows from the edits alone, so results may depend on it.

use std::collections::VecDeque;

use crate::grid::{Column, Rect};
use crate::limits::MAX_COORDINATE;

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
    pub const COMPLETE_UP_TO: usize = 256;

    /// An edit in more pieces than this is noted as fewer, larger ones.
    const MOST_PIECES: usize = 16;

    pub fn note(&mut self, revision: u64, rects: &[Rect], may_open: bool) {
        let pieces = rects.chunks(rects.len().div_ceil(Self::MOST_PIECES).max(1));
        for rect in pieces.filter_map(|piece| piece.iter().copied().reduce(Rect::union)) {
            if self.0.len() > Self::COMPLETE_UP_TO {
                self.0.pop_front();
            }
            self.0.push_back((revision, Touch { rect, may_open }));
        }
    }

    pub fn since(&self, revision: u64) -> impl ExactSizeIterator<Item = Touch> {
        self.0.range(self.0.partition_point(|&(led_to, _)| led_to <= revision)..).map(|&(_, touch)| touch)
    }
}
