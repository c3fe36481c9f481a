//! Giving the sheets of emptied tiles to new ground.
//!
//! Swarms and snapshots remember floors by the numbers of their sheets. So each holds a *lease*: cursors into the edit
//! log, which bound the sheets that it may name, and a tile that is *bare* keeps its sheets while a lease covers one. A
//! swarm cannot name ground that was laid after it last looked, so one that is left alone keeps no more than was there
//! then.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use parking_lot::{Mutex, MutexGuard};
use rustc_hash::FxHashMap;

use super::{Cursor, Grid};
use crate::Result;
use crate::level::Node;
use crate::memory::{TryGrow, TryRoom};
use crate::snapshot::Stamp;
use crate::space::{Rect, Tile};

/// Fewer bare tiles than this keep their sheets, so that a platform which comes and goes costs nothing more.
const FEWEST_RECYCLED: usize = 16;

/// More are left to the next edit.
const MOST_RECYCLED: usize = 1024;

/// So many tiles that are leased are passed over in one edit, before the rest is left to the next.
const MOST_PASSED_OVER: usize = 32;

/// The sheets that the holder of a lease may name.
#[derive(Clone, Default)]
struct Terms {
    /// It has forgotten the tiles that were emptied up to here, but for the sheets in `remembered`.
    heard: Cursor,
    /// In rising order.
    remembered: Option<Arc<Vec<u32>>>,
    /// Where it last learned of a floor, and how many sheets there were then.
    learned: Cursor,
    sheet_count: usize,
}

impl Terms {
    /// For a sheet that has lain in its tile from one edit, and was emptied by another.
    fn cover(&self, sheet: u32, laid_from: Cursor, emptied_at: Cursor) -> bool {
        let may_be_known = (sheet as usize) < self.sheet_count && laid_from <= self.learned;
        let is_remembered = self.remembered.as_ref().is_some_and(|sheets| sheets.binary_search(&sheet).is_ok());
        may_be_known && emptied_at > self.heard || is_remembered
    }
}

#[derive(Default)]
pub(crate) struct Lease {
    /// That of the recycler which knows of it.
    grantor: Option<Stamp>,
    terms: Arc<Mutex<Terms>>,
}

#[derive(Default)]
pub(crate) struct Recycler {
    id: Stamp,
    leases: Mutex<Vec<Weak<Mutex<Terms>>>>,
    /// The bare tiles, oldest first, and the edit that last emptied each.
    waiting: VecDeque<Tile>,
    emptied_at: FxHashMap<Tile, Cursor>,
    /// For each sheet that has been recycled, the first edit at which it could lie in another tile.
    laid_from: Vec<Cursor>,
    /// How often a tile has been emptied.
    count: u64,
}

impl Recycler {
    fn grant<'a>(&self, lease: &'a mut Lease) -> MutexGuard<'a, Terms> {
        if lease.grantor.replace(self.id) != Some(self.id) {
            let mut leases = self.leases.lock();
            if leases.len() == leases.capacity() {
                leases.retain(|lease| lease.strong_count() > 0);
            }
            lease.terms = Arc::default();
            leases.push(Arc::downgrade(&lease.terms));
        }
        lease.terms.lock()
    }

    fn is_leased(&self, tile: Tile, sheets: &[u32]) -> bool {
        let laid_from = |sheet: u32| self.laid_from.get(sheet as usize).copied().unwrap_or_default();
        self.leases.lock().iter().filter_map(Weak::upgrade).any(|terms| {
            let terms = terms.lock();
            sheets.iter().any(|&sheet| terms.cover(sheet, laid_from(sheet), self.emptied_at[&tile]))
        })
    }
}

impl Grid {
    /// Keeps the sheets of every tile that is emptied from now on, even of those that have yet to be laid.
    pub(crate) fn lease_all_ground(&self) -> Lease {
        let mut lease = Lease::default();
        *self.recycler.grant(&mut lease) =
            Terms { heard: self.edits.now(), remembered: None, learned: Cursor::END, sheet_count: usize::MAX };
        lease
    }

    /// Keeps the sheets of the ground that is there now, and these of bare tiles.
    pub(crate) fn lease_present_ground(&self, lease: &mut Lease, mut bare: Vec<u32>) {
        bare.sort_unstable();
        bare.dedup();
        *self.recycler.grant(lease) = Terms {
            heard: self.edits.now(),
            remembered: (!bare.is_empty()).then(|| Arc::new(bare)),
            learned: self.edits.now(),
            sheet_count: self.level.terrain.sheet_count(),
        };
    }

    /// Adds the ground that is there now to what a lease keeps.
    pub(crate) fn extend_lease(&self, lease: &mut Lease) {
        let mut terms = self.recycler.grant(lease);
        terms.learned = self.edits.now();
        terms.sheet_count = self.level.terrain.sheet_count();
    }

    /// Has a lease keep just what another does.
    pub(crate) fn copy_lease(&self, lease: &mut Lease, source: &Lease) {
        let terms = source.terms.lock().clone();
        *self.recycler.grant(lease) = terms;
    }

    /// Changes whenever a tile becomes bare.
    pub(crate) fn barings(&self) -> u64 {
        self.recycler.count
    }

    /// Whether nothing at all is left in the tile of a floor that somebody with a lease remembers.
    pub(crate) fn is_on_a_bare_tile(&self, node: Node) -> bool {
        let terrain = &self.level.terrain;
        node.sheet() >= terrain.sheet_count() || terrain.is_bare(terrain.sheet_place(node.sheet()).0)
    }

    /// Looks at the sheets that the last edit may have emptied. Where memory is short, one is merely never recycled.
    pub(super) fn note_bare_tiles(&mut self, sheets: impl Iterator<Item = usize>) {
        let (terrain, now) = (&self.level.terrain, self.edits.now());
        let Recycler { waiting, emptied_at, count, .. } = &mut self.recycler;
        let tiles = sheets.filter(|&sheet| !terrain.is_free(sheet)).map(|sheet| terrain.sheet_place(sheet).0);
        for tile in tiles.filter(|&tile| terrain.is_bare(tile)) {
            *count += 1;
            let has_room = waiting.make_room(1).and(emptied_at.make_room(1)).is_ok();
            if has_room && emptied_at.insert(tile, now).is_none() {
                waiting.push_back(tile);
            }
        }
    }

    /// Frees the sheets that nobody remembers any more. No answer changes.
    pub(super) fn recycle(&mut self) {
        if self.recycler.waiting.len() < FEWEST_RECYCLED {
            return;
        }
        let (mut rects, mut sheets) = (Vec::new(), Vec::new());
        let has_room = self.choose_tiles(&mut rects, &mut sheets).is_ok();
        if has_room && !sheets.is_empty() && self.level.terrain.free_tiles(&rects, sheets.len()).is_ok() {
            let next = self.edits.now().next();
            sheets.iter().for_each(|&sheet| self.recycler.laid_from[sheet as usize] = next);
            self.nav_graphs.vacate(&self.level, &sheets, &rects);
        }
    }

    /// Takes the bare tiles that no lease covers from those that wait.
    fn choose_tiles(&mut self, rects: &mut Vec<Rect>, sheets: &mut Vec<u32>) -> Result<()> {
        let (terrain, recycler) = (&self.level.terrain, &mut self.recycler);
        recycler.laid_from.grow_to(terrain.sheet_count(), Cursor::default())?;
        let mut passed_over = 0;
        for _ in 0..recycler.waiting.len().min(MOST_RECYCLED) {
            let tile = recycler.waiting[0];
            let is_bare = terrain.is_bare(tile);
            if is_bare && recycler.is_leased(tile, terrain.sheets_of(tile)) {
                recycler.waiting.rotate_left(1);
                passed_over += 1;
                if passed_over == MOST_PASSED_OVER {
                    break;
                }
                continue;
            }
            if is_bare {
                rects.try_push(tile.rect())?;
                sheets.try_extend(terrain.sheets_of(tile).iter().copied())?;
            }
            recycler.emptied_at.remove(&tile);
            recycler.waiting.pop_front();
        }
        Ok(())
    }
}
