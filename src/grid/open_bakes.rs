//! The changes that are made to a grid's ground while bakes run. Each bake makes them again when it finishes.
//!
//! So the ground ends as if every bake had finished when it began: one that began earlier is no edit to a later one,
//! and comes to nothing once a later one has replaced all the ground.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::Cursor;
use crate::level::{GroundCopy, TileDiff};
use crate::memory::{TryGrow, try_collect};
use crate::space::Rect;
use crate::{Grid, Result};

struct Record {
    ground: GroundCopy,
    /// Where the copy was taken.
    cursor: Cursor,
    /// What had changed by then.
    diffs: Vec<TileDiff>,
    /// Why it lost track, if it did.
    outcome: Result<()>,
    is_superseded: bool,
}

impl Record {
    fn bring_up_to_date(&mut self, grid: &Grid) -> Result<()> {
        self.outcome.clone()?;
        if self.cursor == grid.edits.now() {
            return Ok(());
        }
        let known = self.diffs.len();
        let outcome = self.ground.compare(&grid.level, &mut self.diffs).and_then(|()| self.pass_over(grid));
        outcome.inspect_err(|_| self.diffs.truncate(known))
    }

    fn pass_over(&mut self, grid: &Grid) -> Result<()> {
        self.ground.renew(&grid.level)?;
        self.cursor = grid.edits.now();
        Ok(())
    }
}

/// The bakes of one grid that have not finished, oldest first.
#[derive(Default)]
pub(crate) struct OpenBakes(Mutex<Vec<Weak<Mutex<Record>>>>);

/// What one bake knows of the changes since it began.
pub(crate) struct Meanwhile(Arc<Mutex<Record>>);

impl Meanwhile {
    pub fn begin(grid: &Grid, rect: Rect) -> Result<Self> {
        let record = Record {
            ground: GroundCopy::of(&grid.level, rect)?,
            cursor: grid.edits.now(),
            diffs: Vec::new(),
            outcome: Ok(()),
            is_superseded: false,
        };
        let record = Arc::new(Mutex::new(record));
        let mut open = grid.open_bakes.0.lock();
        open.retain(|other| other.strong_count() > 0);
        open.try_push(Arc::downgrade(&record))?;
        Ok(Self(record))
    }

    /// Lends the changes to `finish`, which puts the bake into the grid.
    pub fn finish(
        self,
        grid: &mut Grid,
        replaces_all: bool,
        finish: impl FnOnce(&mut Grid, &[TileDiff]) -> Result<()>,
    ) -> Result<()> {
        let open = try_collect(grid.open_bakes.0.get_mut().iter().filter_map(Weak::upgrade))?;
        // A job may be finished into a twin of its grid, which has not heard of it.
        let Some(place) = open.iter().position(|other| Arc::ptr_eq(other, &self.0)) else { return finish(grid, &[]) };
        if self.0.lock().is_superseded {
            return Ok(());
        }
        open[place..].iter().try_for_each(|record| record.lock().bring_up_to_date(grid))?;
        finish(grid, &self.0.lock().diffs)?;
        for earlier in &open[..place] {
            earlier.lock().is_superseded |= replaces_all;
        }
        for later in &open[place + 1..] {
            let mut later = later.lock();
            later.outcome = later.pass_over(grid);
        }
        Ok(())
    }
}
