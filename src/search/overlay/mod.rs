//! The coarse level: a table of crossings for each [square](crate::grid::square), after Block A* (Yap and others, 2011).
//!
//! A [`Survey`] goes from square to square, outward from a search's target, and a [`Guide`] turns what it found into an
//! estimate that is nearly exact. Both give only lower bounds, so no answer depends on them. An edit costs the tables of
//! the squares that it touches and no others, and a square without one is crossed by spreading over its floors.

mod crossing;
mod guide;
mod landmarks;
mod lanes;
mod rim;
mod spread;
mod survey;
mod table;

use std::collections::VecDeque;

pub(super) use self::guide::{Guide, Standing};
pub(super) use self::landmarks::{Fix, Landmarks};
pub(super) use self::lanes::Builder;
pub(super) use self::survey::Survey;
use self::table::{Table, Workshop};
use crate::grid::{Dir, Flow, Links, Node};
use crate::memory::{TryGrow, prefetch};
use crate::{Budget, Progress, Result};

/// Work units for a table, apart from its spreading.
const TABLE_WORK: usize = 300;

#[derive(Default)]
pub(crate) struct Overlay {
    /// For the sheets that have had their turn.
    tables: Vec<Option<Table>>,
    /// Those of them that were edited since, oldest first, and a flag for each.
    spoilt: VecDeque<u32>,
    is_spoilt: Vec<bool>,
    /// The table of the last square that was all open ground, which serves every other of its cost factor.
    open: Option<(f32, Table)>,
    workshop: Option<Box<Workshop>>,
    pub(super) landmarks: Landmarks,
}

impl Overlay {
    #[inline]
    fn table(&self, sheet: usize, flow: Flow) -> Option<&Table> {
        self.tables.get(sheet)?.as_ref().filter(|table| flow == Flow::Forward || table.is_symmetric)
    }

    #[inline]
    fn prefetch(&self, sheet: usize) {
        if let Some(table) = self.tables.get(sheet) {
            prefetch(table);
        }
    }

    pub fn is_begun(&self) -> bool {
        !self.tables.is_empty()
    }

    pub fn spoil(&mut self, links: &Links, changed: Node) {
        for sheet in links.squares_of(changed) {
            if self.is_spoilt.get(sheet) == Some(&false) {
                self.is_spoilt[sheet] = true;
                self.tables[sheet] = None;
                self.spoilt.push_back(sheet as u32);
            }
        }
    }

    pub fn advance(&mut self, links: &Links, budget: &mut Budget) -> Result<Progress> {
        loop {
            let sheet = self.spoilt.front().map_or(self.tables.len(), |&sheet| sheet as usize);
            if sheet == links.sheet_count() {
                return Ok(Progress::Done);
            }
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            let table = self.measure(links, sheet, budget);
            self.is_spoilt.grow_to(sheet + 1, false)?;
            self.tables.grow_to(sheet + 1, None)?;
            (self.tables[sheet], self.is_spoilt[sheet]) = (table, false);
            self.spoilt.pop_front();
        }
    }

    fn measure(&mut self, links: &Links, sheet: usize, budget: &mut Budget) -> Option<Table> {
        let beyond = [Dir::East, Dir::South, Dir::SouthEast].map(|dir| links.sheet_toward(sheet, dir));
        let is_open = links.is_open(sheet) && beyond.iter().all(|sheet| sheet.is_some());
        let factor = links.factor(Node::new(sheet as u32, 0));
        if let Some((_, table)) = self.open.as_ref().filter(|open| is_open && open.0 == factor) {
            budget.spend(4);
            return Some(table.clone());
        }
        budget.spend(TABLE_WORK);
        let table = self.workshop.get_or_insert_default().measure(links, sheet, budget);
        if is_open {
            self.open = table.clone().map(|table| (factor, table));
        }
        table
    }

    pub fn bytes(&self) -> usize {
        let lists = self.tables.bytes() + self.is_spoilt.bytes() + self.spoilt.capacity() * size_of::<u32>();
        lists
            + self.tables.iter().flatten().map(Table::bytes).sum::<usize>()
            + self.landmarks.bytes()
            + self.workshop.as_ref().map_or(0, |shop| shop.bytes())
    }
}
