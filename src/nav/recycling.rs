//! Giving the sheets of emptied tiles to new ground.
//!
//! Swarms and snapshots remember floors by the numbers of their sheets. So each holds a *lease*, which says how far it has
//! heard of edits, and a tile that is *bare* keeps its sheets until every lease is past the edit that emptied it.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::grid::Grid;
use crate::grid::{Node, Tile};
use crate::memory::{TryGrow, TryRoom};
use crate::snapshot::Stamp;

/// Fewer bare tiles than this keep their sheets, so that a platform which comes and goes costs nothing more.
const FEWEST_RECYCLED: usize = 16;

/// More are left to the next edit.
const MOST_RECYCLED: usize = 1024;

#[derive(Default)]
pub(crate) struct Lease {
    /// That of the recycler which knows of it.
    grantor: Option<Stamp>,
    revision: Arc<AtomicU64>,
}

impl Lease {
    pub fn is_granted(&self) -> bool {
        self.grantor.is_some()
    }

    pub fn revision(&self) -> u64 {
        self.revision.load(Ordering::Relaxed)
    }
}

#[derive(Default)]
pub(super) struct Recycler {
    id: Stamp,
    leases: Mutex<Vec<Weak<AtomicU64>>>,
    /// The bare tiles, oldest first, and the revision at which each was last emptied.
    waiting: VecDeque<Tile>,
    emptied_at: FxHashMap<Tile, u64>,
    /// How often a tile has been emptied.
    count: u64,
}

impl Grid {
    /// Keeps the sheets of every tile that is emptied after `revision`.
    pub(crate) fn renew(&self, lease: &mut Lease, revision: u64) {
        if lease.grantor.replace(self.recycler.id) != Some(self.recycler.id) {
            let mut leases = self.recycler.leases.lock();
            if leases.len() == leases.capacity() {
                leases.retain(|lease| lease.strong_count() > 0);
            }
            lease.revision = Arc::new(AtomicU64::new(revision));
            leases.push(Arc::downgrade(&lease.revision));
        }
        lease.revision.store(revision, Ordering::Relaxed);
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
        let Recycler { leases, waiting, emptied_at, .. } = &mut self.recycler;
        if waiting.len() < FEWEST_RECYCLED {
            return;
        }
        let revisions = leases.get_mut().iter().filter_map(|lease| Some(lease.upgrade()?.load(Ordering::Relaxed)));
        let heard = revisions.min().unwrap_or(u64::MAX);
        let (mut rects, mut sheets) = (Vec::new(), Vec::new());
        for _ in 0..waiting.len().min(MOST_RECYCLED) {
            let tile = waiting[0];
            let is_bare = self.level.terrain.is_bare(tile);
            if is_bare && emptied_at[&tile] > heard {
                waiting.rotate_left(1);
                break;
            }
            if is_bare {
                if rects
                    .make_room(1)
                    .and_then(|()| sheets.try_extend(self.level.terrain.sheets_of(tile).iter().copied()))
                    .is_err()
                {
                    return;
                }
                rects.push(tile.rect());
            }
            emptied_at.remove(&tile);
            waiting.pop_front();
        }
        if !sheets.is_empty() && self.level.terrain.free_tiles(&rects, sheets.len()).is_ok() {
            self.networks.vacate(&self.level, &sheets, &rects);
        }
    }
}
