//! Keeps the [tables](crate::links::cluster::Table) of one class's clusters measured, in slices.

use std::collections::VecDeque;

use crate::level::Node;
use crate::links::Links;
use crate::links::cluster::Workshop;
use crate::memory::{TryGrow, TryRoom, probe_batch};
use crate::{Budget, Progress, Result};

/// What a large table takes.
const TABLE_BYTES: usize = 8192;

#[derive(Default)]
pub(crate) struct Tables {
    /// For each sheet that has had its first turn, whether it waits for another.
    is_spoilt: Vec<bool>,
    /// Those that do, oldest first.
    spoilt: VecDeque<u32>,
    workshop: Option<Box<Workshop>>,
}

impl Tables {
    pub fn is_begun(&self) -> bool {
        !self.is_spoilt.is_empty()
    }

    pub fn spoil(&mut self, links: &Links, changed: Node) -> Result<()> {
        // Asking for its clusters would link its tile.
        if !self.is_begun() {
            return Ok(());
        }
        for sheet in links.clusters_of(changed) {
            if self.is_spoilt.get(sheet) == Some(&false) {
                self.spoilt.make_room(1)?;
                self.is_spoilt[sheet] = true;
                self.spoilt.push_back(sheet as u32);
            }
        }
        Ok(())
    }

    pub fn advance(&mut self, links: &Links, budget: &mut Budget) -> Result<Progress> {
        loop {
            let sheet = self.spoilt.front().map_or(self.is_spoilt.len(), |&sheet| sheet as usize);
            if sheet == links.sheet_count() {
                return Ok(Progress::Done);
            }
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            let ends_the_first_round = sheet == self.is_spoilt.len() && sheet + 1 == links.sheet_count();
            probe_batch(sheet, TABLE_BYTES)?;
            self.is_spoilt.grow_to(sheet + 1, false)?;
            self.is_spoilt[sheet] = false;
            self.spoilt.pop_front();
            budget.spend(1);
            links.measure(sheet, || self.workshop.get_or_insert_default().measure(links, sheet, budget));
            links.settle_up(budget)?;
            // A level that is never edited has no more use for it.
            self.workshop.take_if(|_| ends_the_first_round);
        }
    }

    pub fn bytes(&self) -> usize {
        self.is_spoilt.bytes()
            + self.spoilt.capacity() * size_of::<u32>()
            + self.workshop.as_deref().map_or(0, Workshop::bytes)
    }
}
