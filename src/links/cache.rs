//! The patches that one class has at hand. A tile has those of all its sheets, or of none.
//!
//! A query links what it lacks, and holds only `&self`. So its patches wait in cells that can be set once, until whoever next
//! has the links alone *shelves* them where a search reads them with no atomic load.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;

use super::Patch;
use crate::Result;
use crate::memory::TryGrow;

#[derive(Default)]
pub(super) struct Cache {
    /// For each sheet of the terrain.
    shelved: Vec<Option<Arc<Patch>>>,
    /// The same, unless it never lacks a patch.
    new: Vec<OnceLock<Arc<Patch>>>,
    new_count: AtomicUsize,
    /// Those that there was memory to list.
    new_sheets: Mutex<Vec<u32>>,
    /// Of the shelved ones.
    weight: usize,
    /// Where it next looks for one to drop.
    hand: usize,
}

impl Cache {
    pub fn len(&self) -> usize {
        self.shelved.len()
    }

    pub fn weight(&self) -> usize {
        self.weight
    }

    pub fn make_room(&mut self, sheets: usize, may_lack: bool) -> Result<()> {
        self.shelved.make_room(sheets - self.len())?;
        self.new.make_room(if may_lack { sheets - self.new.len() } else { 0 })
    }

    /// Those that are cut off have been dropped.
    pub fn resize(&mut self, sheets: usize, may_lack: bool) {
        self.shelved.resize(sheets, None);
        self.new.resize_with(if may_lack { sheets } else { 0 }, OnceLock::new);
    }

    #[inline(always)]
    pub fn shelved(&self, sheet: usize) -> Option<&Arc<Patch>> {
        self.shelved[sheet].as_ref()
    }

    #[inline]
    pub fn unshelved(&self, sheet: usize) -> Option<&Arc<Patch>> {
        self.new.get(sheet)?.get()
    }

    pub fn get(&self, sheet: usize) -> Option<&Arc<Patch>> {
        self.shelved(sheet).or_else(|| self.unshelved(sheet))
    }

    /// It is this class's own from then on.
    #[inline]
    pub fn get_mut(&mut self, sheet: usize) -> &mut Patch {
        Arc::make_mut(self.shelved[sheet].as_mut().expect("only shelved patches are edited"))
    }

    /// Another thread may have added the same.
    pub fn add(&self, sheet: u32, patch: Arc<Patch>) {
        if self.new[sheet as usize].set(patch).is_ok() {
            self.new_count.fetch_add(1, Ordering::Relaxed);
            self.new_sheets.lock().try_push(sheet).ok();
        }
    }

    #[inline]
    pub fn has_new(&self) -> bool {
        self.new_count.load(Ordering::Relaxed) > 0
    }

    /// Reports each sheet that it shelves.
    pub fn shelve(&mut self, mut report: impl FnMut(u32)) {
        let (count, mut listed) = (std::mem::take(self.new_count.get_mut()), std::mem::take(self.new_sheets.get_mut()));
        let all = 0..if listed.len() < count { self.len() as u32 } else { 0 };
        for sheet in listed.drain(..).chain(all) {
            if let Some(patch) = self.new[sheet as usize].take() {
                self.put(sheet, Some(patch));
                report(sheet);
            }
        }
        listed.shrink_to(64);
        *self.new_sheets.get_mut() = listed;
    }

    pub fn put(&mut self, sheet: u32, patch: Option<Arc<Patch>>) {
        let weight_of = |patch: &Option<Arc<Patch>>| patch.as_ref().map_or(0, |patch| patch.weight as usize);
        self.weight += weight_of(&patch);
        self.weight -= weight_of(&std::mem::replace(&mut self.shelved[sheet as usize], patch));
        if let Some(new) = self.new.get_mut(sheet as usize) {
            new.take();
        }
    }

    /// The sheets take turns whether they are in use or not, so that reading one costs nothing, and so that work which
    /// is a little too large for the cache still finds most of its patches.
    pub fn next_in_turn(&mut self) -> usize {
        self.hand = (self.hand + 1) % self.len();
        self.hand
    }

    /// A patch that is shared counts in part.
    pub fn bytes(&self) -> usize {
        let patches = (0..self.len()).filter_map(|sheet| self.get(sheet));
        let own: usize = patches.map(|patch| patch.bytes() / Arc::strong_count(patch)).sum();
        self.shelved.bytes() + self.new.bytes() + self.new_sheets.lock().bytes() + own
    }
}
