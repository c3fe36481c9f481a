//! Giving the sheets of emptied tiles to new ground.
//!
//! Swarms and snapshots remember floors by the numbers of their sheets. So each holds a *lease* on the sheets that it
//! may name, and a tile that is *bare* keeps its sheets while a lease covers one. A swarm cannot name ground that was laid after
//! it last looked, so one that is left alone keeps no more than was there then.

use std::collections::VecDeque;
use std::sync::{Arc, Weak};

use parking_lot::{Mutex, MutexGuard};
use rustc_hash::FxHashMap;

use super::grid::Grid;
use crate::Result;
use crate::grid::{Node, Rect, Tile};
use crate::memory::{TryGrow, TryRoom};
use crate::snapshot::Stamp;

/// Fewer bare tiles than this keep their sheets, so that a platform which comes and goes costs nothing more.
const FEWEST_RECYCLED: usize = 16;

/// More are left to the next edit.
const MOST_RECYCLED: usize = 1024;

/// So many tiles that are leased are passed over in one edit, before the rest is left to the next.
const MOST_PASSED_OVER: usize = 32;

/// The sheets that the holder of a lease may name.
#[derive(Clone, Default)]
struct Terms {
    /// It has forgotten the tiles that were emptied up to this revision, but for the sheets in `remembered`.
    heard: u64,
    /// In rising order.
    remembered: Option<Arc<Vec<u32>>>,
    /// The revision at which it last learned of a floor, and how many sheets there were then.
    learned: u64,
    sheet_count: usize,
}

impl Terms {
    /// For a sheet that has lain in its tile from one revision, and was emptied at another.
    fn cover(&self, sheet: u32, laid_from: u64, emptied_at: u64) -> bool {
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
pub(super) struct Recycler {
    id: Stamp,
    leases: Mutex<Vec<Weak<Mutex<Terms>>>>,
    /// The bare tiles, oldest first, and the revision at which each was last emptied.
    waiting: VecDeque<Tile>,
    emptied_at: FxHashMap<Tile, u64>,
    /// For each sheet that has been recycled, the first revision at which it could lie in another tile.
    laid_from: Vec<u64>,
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
        let laid_from = |sheet: u32| self.laid_from.get(sheet as usize).copied().unwrap_or(0);
        self.leases.lock().iter().filter_map(Weak::upgrade).any(|terms| {
            let terms = terms.lock();
            sheets.iter().any(|&sheet| terms.cover(sheet, laid_from(sheet), self.emptied_at[&tile]))
        })
    }
}

impl Grid {
    /// Keeps the sheets of every tile that is emptied after `revision`, even of those that have yet to be laid.
    pub(crate) fn renew(&self, lease: &mut Lease, revision: u64) {
        *self.recycler.grant(lease) =
            Terms { heard: revision, remembered: None, learned: u64::MAX, sheet_count: usize::MAX };
    }

    /// Keeps the sheets of the ground that is there now, and these of bare tiles.
    pub(crate) fn lease_present_ground(&self, lease: &mut Lease, mut bare: Vec<u32>) {
        bare.sort_unstable();
        bare.dedup();
        *self.recycler.grant(lease) = Terms {
            heard: self.revision(),
            remembered: (!bare.is_empty()).then(|| Arc::new(bare)),
            learned: self.revision(),
            sheet_count: self.level.terrain.sheet_count(),
        };
    }

    /// Adds the ground that is there now to what a lease keeps.
    pub(crate) fn extend_lease(&self, lease: &mut Lease) {
        let mut terms = self.recycler.grant(lease);
        terms.learned = self.revision();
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
        let (terrain, revision) = (&self.level.terrain, self.revision());
        let Recycler { waiting, emptied_at, count, .. } = &mut self.recycler;
        let tiles = sheets.filter(|&sheet| !terrain.is_free(sheet)).map(|sheet| terrain.sheet_place(sheet).0);
        for tile in tiles.filter(|&tile| terrain.is_bare(tile)) {
            *count += 1;
            let has_room = waiting.make_room(1).and(emptied_at.make_room(1)).is_ok();
            if has_room && emptied_at.insert(tile, revision).is_none() {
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
            let next = self.revision() + 1;
            sheets.iter().for_each(|&sheet| self.recycler.laid_from[sheet as usize] = next);
            self.networks.vacate(&self.level, &sheets, &rects);
        }
    }

    /// Takes the bare tiles that no lease covers from those that wait.
    fn choose_tiles(&mut self, rects: &mut Vec<Rect>, sheets: &mut Vec<u32>) -> Result<()> {
        let (terrain, recycler) = (&self.level.terrain, &mut self.recycler);
        recycler.laid_from.grow_to(terrain.sheet_count(), 0)?;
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
