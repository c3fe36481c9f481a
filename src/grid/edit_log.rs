//! The log of a grid's edits. Whoever must hear of them keeps a [`Cursor`] into it, and catches up in its own time.
//!
//! It follows from the edits alone, so results may depend on it. A class's journal of changed links does not.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::Grid;
use crate::Result;
use crate::limits::MAX_COORDINATE;
use crate::memory::TryRoom;
use crate::save::{Reader, Writer, sound};
use crate::space::{Column, Rect};

/// A place in the log: its holder has heard of so many edits. The default has heard of none, nor of the level itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cursor(u64);

impl Cursor {
    /// Past every edit that there will ever be.
    pub const END: Self = Self(u64::MAX);

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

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

/// One piece of an edit.
#[derive(Clone, Copy)]
struct Entry {
    /// The cursor that has just heard of it.
    heard_at: Cursor,
    rect: Rect,
    /// How far from it a leap may have changed.
    leap_reach: i32,
    may_open: bool,
}

pub(crate) struct EditLog {
    entries: VecDeque<Entry>,
    /// The edits from the first of these to the second are all there.
    oldest: Cursor,
    now: Cursor,
}

impl Default for EditLog {
    fn default() -> Self {
        Self { entries: VecDeque::new(), oldest: Cursor(1), now: Cursor(1) }
    }
}

/// A system hears of an edit as no more than so many touches, and of all edits as no more than so many.
const TOUCHES_AN_EDIT: usize = 16;
const MOST_TOUCHES: usize = 256;

/// An edit in more pieces than this is kept as a system hears of it.
const MOST_PIECES: usize = 4 * TOUCHES_AN_EDIT;

/// Enough that a system which has missed an entry has too many touches anyway.
const MOST_ENTRIES: usize = (MOST_TOUCHES + 2 * TOUCHES_AN_EDIT) * MOST_PIECES / TOUCHES_AN_EDIT;

fn as_touches(pieces: &[Rect]) -> impl Iterator<Item = Rect> {
    let groups = pieces.chunks(pieces.len().div_ceil(TOUCHES_AN_EDIT).max(1));
    groups.filter_map(|group| group.iter().copied().reduce(Rect::union))
}

impl EditLog {
    pub fn now(&self) -> Cursor {
        self.now
    }

    /// How many edits there have been.
    pub fn len(&self) -> u64 {
        self.now.0 - 1
    }

    /// Moves a cursor to the end, and says whether there was any edit that it had not heard of.
    pub fn catch_up(&self, cursor: &mut Cursor) -> bool {
        std::mem::replace(cursor, self.now) != self.now
    }

    pub fn note(&mut self, pieces: &[Rect], leap_reach: i32, may_open: bool) {
        self.now = self.now.next();
        let entry = Entry { heard_at: self.now, rect: Rect::default(), leap_reach, may_open };
        if pieces.len() > MOST_PIECES {
            as_touches(pieces).for_each(|rect| self.push(Entry { rect, ..entry }));
        } else {
            pieces.iter().for_each(|&rect| self.push(Entry { rect, ..entry }));
        }
    }

    /// Where memory is short it forgets sooner, and its readers start afresh.
    fn push(&mut self, entry: Entry) {
        if self.entries.len() < MOST_ENTRIES && self.entries.make_room(1).is_ok() {
            return self.entries.push_back(entry);
        }
        let forgotten = self.entries.pop_front();
        self.oldest = forgotten.unwrap_or(entry).heard_at;
        self.entries.extend(forgotten.map(|_| entry));
    }

    fn entries_since(&self, cursor: Cursor) -> Option<impl Iterator<Item = &Entry> + Clone> {
        let first = self.entries.partition_point(|entry| entry.heard_at <= cursor);
        (self.oldest..=self.now).contains(&cursor).then(|| self.entries.range(first..))
    }

    /// The columns that have been edited since a cursor, or `None` if that is no longer known.
    pub fn rects_since(&self, cursor: Cursor) -> Option<impl Iterator<Item = Rect> + Clone> {
        Some(self.entries_since(cursor)?.map(|entry| entry.rect))
    }

    /// Adds the touches since a cursor to a list, until that has too many. Gives `None` if they are no longer known.
    fn add_touches_since(&self, cursor: Cursor, touches: &mut Vec<Touch>) -> Option<()> {
        let mut entries = self.entries_since(cursor)?.peekable();
        while let Some(&&Entry { heard_at, leap_reach, may_open, .. }) = entries.peek()
            && touches.len() <= MOST_TOUCHES
        {
            let edit = std::iter::from_fn(|| entries.next_if(|entry| entry.heard_at == heard_at));
            let pieces: SmallVec<[Rect; MOST_PIECES]> = edit.map(|entry| entry.rect).collect();
            touches.extend(as_touches(&pieces).map(|rect| Touch { rect: rect.grown(leap_reach), may_open }));
        }
        Some(())
    }
}

/// The x and z of the least column, and those of the greatest.
pub(crate) type RectRecord = [i32; 4];

/// With whether a way may have opened.
type TouchRecord = (RectRecord, bool);

/// A cursor that can be saved. A loaded grid has a new log, so it keeps what it had yet to hear of.
#[derive(Default)]
pub(crate) struct Listener {
    cursor: Cursor,
    pending: Vec<Touch>,
}

impl Listener {
    /// One that has heard of all but these.
    pub fn behind(grid: &Grid, pending: Vec<Touch>) -> Self {
        Self { cursor: grid.edits.now(), pending }
    }

    /// Fills `touches` with all that it has not heard of, which are never more than a few hundred.
    pub fn unheard(&self, grid: &Grid, touches: &mut Vec<Touch>) {
        touches.clear();
        touches.extend(self.pending.iter().take(MOST_TOUCHES + 1));
        let is_known = grid.edits.add_touches_since(self.cursor, touches).is_some();
        if !is_known || touches.len() > MOST_TOUCHES || touches.contains(&Touch::EVERYTHING) {
            touches.clear();
            touches.push(Touch::EVERYTHING);
        }
    }

    pub fn hear(&mut self, grid: &Grid, touches: &mut Vec<Touch>) {
        self.unheard(grid, touches);
        self.pending.clear();
        self.cursor = grid.edits.now();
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
