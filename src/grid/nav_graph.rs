//! The links and indexes of one class of mover.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use parking_lot::{Mutex, RwLock};

use super::preparing::Preparation;
use crate::level::Level;
use crate::links::{Links, Mark};
use crate::search::navmesh::{Navmesh, Reader};
use crate::search::{Index, Lands};
use crate::space::Rect;
use crate::{Budget, Result};

pub(crate) struct NavGraph {
    pub links: Links,
    pub index: Index,
    pub navmesh: RwLock<Navmesh>,
    /// With the state of the links that they were found for.
    lands: Mutex<Option<(Mark, Arc<Lands>)>>,
    pub usage: Usage,
    pub(super) preparation: Preparation,
    pub(super) last_use: AtomicU64,
}

/// The kinds of query that a class has been asked. They settle what is prepared for it, and no answer.
#[derive(Default)]
pub(crate) struct Usage {
    by_cells: AtomicBool,
    at_any_angle: AtomicBool,
}

impl Usage {
    /// For whatever searches from floor to floor, or would be spared a search by the regions.
    pub fn note_cells(&self) {
        Self::raise(&self.by_cells);
    }

    pub fn note_any_angle(&self) {
        Self::raise(&self.at_any_angle);
    }

    /// Threads that only read a flag share its cache line.
    fn raise(flag: &AtomicBool) {
        if !flag.load(Ordering::Relaxed) {
            flag.store(true, Ordering::Relaxed);
        }
    }

    pub fn is_by_cells(&self) -> bool {
        self.by_cells.load(Ordering::Relaxed)
    }

    pub fn is_only_at_any_angle(&self) -> bool {
        self.at_any_angle.load(Ordering::Relaxed) && !self.is_by_cells()
    }
}

impl NavGraph {
    pub(super) fn new(links: Links) -> Arc<Self> {
        Arc::new(Self {
            links,
            index: Index::default(),
            navmesh: RwLock::default(),
            lands: Mutex::default(),
            usage: Usage::default(),
            preparation: Preparation::default(),
            last_use: AtomicU64::new(0),
        })
    }

    /// `None` if the budget ran out while its navmesh caught up.
    #[inline]
    pub fn reader_within<'a>(&'a self, level: &'a Level, budget: &mut Budget) -> Result<Option<Reader<'a>>> {
        Reader::new(&self.navmesh, level, &self.links, budget)
    }

    #[inline]
    pub fn reader<'a>(&'a self, level: &'a Level) -> Result<Reader<'a>> {
        Ok(self.reader_within(level, &mut { Budget::UNLIMITED })?.expect("an unlimited budget finishes"))
    }

    /// They are found when first asked for after an edit.
    pub fn lands(&self) -> Result<Arc<Lands>> {
        let (mut known, now) = (self.lands.lock(), self.links.journal.now());
        let lands = match known.take() {
            Some((mark, lands)) if mark == now => lands,
            _ => Arc::new(Lands::new(&self.links)?),
        };
        *known = Some((now, lands.clone()));
        Ok(lands)
    }

    pub(super) fn bytes(&self) -> usize {
        let lands = self.lands.lock().as_ref().map_or(0, |(_, lands)| lands.bytes());
        self.links.bytes() + self.index.bytes() + self.navmesh.read().bytes() + lands
    }

    /// Makes a change to its links, and tells its indexes. The level has changed in `touched`.
    pub(super) fn follow<T>(&mut self, level: &Level, touched: &[Rect], change: impl FnOnce(&mut Links) -> T) -> T {
        let before = self.links.journal.now();
        if self.index.is_in_use() || self.navmesh.get_mut().is_in_use() {
            self.links.journal.stretch(self.links.floor_count());
        }
        let outcome = change(&mut self.links);
        // Once most floors have changed, starting afresh is no slower than catching up.
        if self.links.journal.since(before).is_none_or(|changes| changes.len() > self.links.floor_count().max(2048)) {
            self.links.journal.forget();
        }
        self.index.absorb(&self.links, before);
        let sheets = touched.iter().flat_map(|&rect| level.terrain.tiles_in(rect));
        self.navmesh.get_mut().recount(sheets.flat_map(|tile| level.terrain.sheets_of(tile)).copied());
        if self.links.journal.is_long() {
            self.navmesh.get_mut().follow(level, &self.links);
        }
        self.links.journal.trim();
        outcome
    }

    /// Whoever has not yet heard that these sheets were emptied will start afresh.
    pub(super) fn vacate(&mut self, level: &Level, sheets: &[u32], tiles: &[Rect]) {
        self.navmesh.get_mut().follow(level, &self.links);
        self.links.journal.forget();
        self.links.vacate(sheets, tiles);
    }
}
