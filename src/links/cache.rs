//! The patches that one class has at hand. A tile has those of all its sheets, or of none.
//!
//! A query links what it lacks, and holds only `&self`. So its patches wait in cells that can be set once, until whoever next
//! has the links alone *shelves* them where a search reads them with no atomic load.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use super::Patch;
use crate::Result;
use crate::memory::TryGrow;

/// The cells are made for so many sheets at a time.
const TRAY: usize = 64;

type Tray = [OnceLock<Arc<Patch>>; TRAY];

#[derive(Default)]
pub(super) struct Cache {
    /// For each sheet of the terrain.
    shelved: Vec<Option<Arc<Patch>>>,
    trays: Vec<OnceLock<Box<Tray>>>,
    /// In a box, as a cell within the links would have a search load all their fields anew after each store.
    has_new: Box<AtomicBool>,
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

    pub fn make_room(&mut self, sheets: usize) -> Result<()> {
        self.shelved.make_room(sheets - self.len())?;
        self.trays.make_room(sheets.div_ceil(TRAY) - self.trays.len())
    }

    /// Those that are cut off have been dropped.
    pub fn resize(&mut self, sheets: usize) {
        self.shelved.resize(sheets, None);
        self.trays.resize_with(sheets.div_ceil(TRAY), OnceLock::new);
    }

    #[inline(always)]
    pub fn shelved(&self, sheet: usize) -> Option<&Arc<Patch>> {
        self.shelved[sheet].as_ref()
    }

    #[inline]
    pub fn unshelved(&self, sheet: usize) -> Option<&Arc<Patch>> {
        self.trays[sheet / TRAY].get()?[sheet % TRAY].get()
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
        let tray = self.trays[sheet as usize / TRAY].get_or_init(|| Box::new([const { OnceLock::new() }; TRAY]));
        tray[sheet as usize % TRAY].get_or_init(|| patch);
        self.has_new.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn has_new(&self) -> bool {
        self.has_new.load(Ordering::Relaxed)
    }

    /// Reports each sheet that it shelves.
    pub fn shelve(&mut self, mut report: impl FnMut(u32)) {
        if !std::mem::take(self.has_new.get_mut()) {
            return;
        }
        for number in 0..self.trays.len() {
            let Some(mut tray) = self.trays[number].take() else { continue };
            for (sheet, cell) in ((number * TRAY) as u32..).zip(tray.iter_mut()) {
                if let Some(patch) = cell.take() {
                    self.put(sheet, Some(patch));
                    report(sheet);
                }
            }
        }
    }

    pub fn put(&mut self, sheet: u32, patch: Option<Arc<Patch>>) {
        let weight_of = |patch: &Option<Arc<Patch>>| patch.as_ref().map_or(0, |patch| patch.weight as usize);
        self.weight += weight_of(&patch);
        self.weight -= weight_of(&std::mem::replace(&mut self.shelved[sheet as usize], patch));
        if let Some(tray) = self.trays[sheet as usize / TRAY].get_mut() {
            tray[sheet as usize % TRAY].take();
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
        self.shelved.bytes() + self.trays.bytes() + own
    }
}
