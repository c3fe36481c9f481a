//! Linking a tile when it is first read, and letting go of it again.
//!
//! A patch follows from the level alone, so no answer depends on whether it was at hand.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::connect::Scratch;
use super::patch::Pen;
use super::pool::Stack;
use super::{Links, Patch};
use crate::level::{Level, Node, Slots};
use crate::memory::probe;
use crate::space::{Rect, Tile};
use crate::{Budget, Progress, Result};

/// Work units for a sheet that is lent, and for each cell of the mover's width for one that has to be worked out.
const BORROWING_WORK: usize = 4;
const LINKING_WORK: usize = 250;

/// Patches cannot be refused softly. So after each batch of them it asks for the room that a good many more would take.
const BATCH_BYTES: usize = 1 << 16;
pub(super) const HEADROOM: usize = 1 << 20;

/// The patches of a tile while they are worked out, each with its sheet.
pub(super) type Drafts = Vec<(u32, Patch)>;

/// What linking has taken since a query last [paid](Links::settle_up) for it.
#[derive(Default)]
pub(super) struct Bill {
    work: AtomicUsize,
    bytes: AtomicUsize,
}

impl Bill {
    pub fn add(&self, work: usize, bytes: usize) {
        self.work.fetch_add(work, Ordering::Relaxed);
        self.bytes.fetch_add(bytes, Ordering::Relaxed);
    }
}

impl Links {
    /// A hot loop that reads one sheet several times holds on to this.
    #[inline(always)]
    pub fn patch_of(&self, sheet: usize) -> &Patch {
        match self.cache.shelved(sheet) {
            Some(patch) => patch,
            None => self.unshelved_patch(sheet),
        }
    }

    /// This links nothing.
    #[inline(always)]
    pub fn patch_at_hand(&self, sheet: usize) -> Option<&Patch> {
        self.cache.shelved(sheet).map(Arc::as_ref)
    }

    #[cold]
    #[inline(never)]
    fn unshelved_patch(&self, sheet: usize) -> &Patch {
        self.cache.unshelved(sheet).unwrap_or_else(|| {
            self.link(sheet);
            self.cache.unshelved(sheet).expect("its tile has been linked")
        })
    }

    #[inline(never)]
    fn link(&self, sheet: usize) {
        let level = &*self.common.loan.level();
        if level.terrain.is_free(sheet) {
            return self.cache.add(sheet as u32, self.common.vacant.clone());
        }
        let tile = level.terrain.sheet_place(sheet).0;
        let sheets = level.terrain.sheets_of(tile);
        let lent = self.may_share().then(|| self.common.pool.lock().borrow(level, self.class, tile)).flatten();
        self.common.bill.add(BORROWING_WORK * sheets.len(), 0);
        let stack = lent.unwrap_or_else(|| {
            let drafts = if self.leaps() { self.draft_with_leaps(level, tile) } else { self.draft(level, tile) };
            self.finish(level, tile, drafts)
        });
        self.add(level, tile, stack);
    }

    /// For a tile of a body's steps, all of whose surroundings have been surveyed.
    pub(super) fn link_surveyed(&self, level: &Level, scratch: &Scratch, tile: Tile) {
        let (drafts, doubtful) = self.draft_surveyed(level, scratch, tile);
        self.add(level, tile, self.finish(level, tile, self.classified(drafts, &doubtful)));
    }

    fn add(&self, level: &Level, tile: Tile, stack: Stack) {
        level.terrain.sheets_of(tile).iter().zip(stack).for_each(|(&sheet, patch)| self.cache.add(sheet, patch));
    }

    fn finish(&self, level: &Level, tile: Tile, drafts: Drafts) -> Stack {
        let finish = |(sheet, mut patch): (u32, Patch)| {
            patch.share_heights(level, sheet);
            patch.weight = patch.bytes() as u32;
            self.common.bill.add(0, patch.bytes());
            Arc::new(patch)
        };
        let stack: Stack = drafts.into_iter().map(finish).collect();
        if self.may_share() && !stack.is_empty() {
            self.common.pool.lock().offer(level, self.class, tile, stack.iter());
        }
        stack
    }

    /// A leap depends on tags that lie farther off than the next tile, and nobody else is to hear of a trial.
    pub(super) fn may_share(&self) -> bool {
        !self.leaps() && !self.is_on_trial && !self.is_plain
    }

    fn draft(&self, level: &Level, tile: Tile) -> Drafts {
        let mut scratch = self.common.scratch.lock().take().unwrap_or_default();
        scratch.survey(self, level, tile.rect());
        let (mut drafts, doubtful) = self.draft_surveyed(level, &scratch, tile);
        // Whether a square's floor is plain depends on its neighbours' steps.
        let needs_neighbours = self.body.is_none() && doubtful.iter().any(|slots| !slots.is_empty());
        for piece in tile.rect().grown(needs_neighbours.into()).by_tile().filter(|piece| piece.min.tile() != tile) {
            scratch.survey(self, level, piece);
            for &sheet in level.terrain.sheets_of(piece.min.tile()) {
                drafts.push((sheet, self.draft_steps(level, &scratch, sheet, piece).0));
            }
        }
        *self.common.scratch.lock() = Some(scratch);
        self.classified(drafts, &doubtful)
    }

    /// Also gives, for each draft, the floors that have yet to be classified.
    fn draft_surveyed(&self, level: &Level, scratch: &Scratch, tile: Tile) -> (Drafts, Vec<Slots>) {
        let draft = |&sheet: &u32| {
            let (mut patch, mut doubtful) = self.draft_steps(level, scratch, sheet, tile.rect());
            for (node, rides) in self.changed_rides(level, &patch, sheet, tile.rect()).0 {
                self.pen(&mut patch).set_rides(node, rides);
                doubtful.set(node.slot(), true);
            }
            self.common.bill.add(LINKING_WORK * if self.body.is_some() { 2 } else { self.class.size as usize }, 0);
            ((sheet, patch), doubtful)
        };
        level.terrain.sheets_of(tile).iter().map(draft).unzip()
    }

    fn draft_steps(&self, level: &Level, scratch: &Scratch, sheet: u32, piece: Rect) -> (Patch, Slots) {
        let mut patch = Patch::at(level, sheet);
        let doubtful = scratch.connect(level, self.base.as_deref(), sheet, piece, &mut self.pen(&mut patch));
        (patch, doubtful)
    }

    pub(super) fn pen<'a>(&'a self, draft: &'a mut Patch) -> Pen<'a> {
        Pen { patch: draft, journal: None, turns: &self.turns }
    }

    /// Keeps the drafts that have an entry in `doubtful`. The others are their neighbours.
    fn classified(&self, mut drafts: Drafts, doubtful: &[Slots]) -> Drafts {
        for (place, slots) in doubtful.iter().enumerate() {
            for slot in slots.iter() {
                let patch_of = |node: Node| {
                    &drafts.iter().find(|draft| draft.0 as usize == node.sheet()).expect("its neighbours are drafted").1
                };
                let node = Node::new(drafts[place].0, slot);
                let is_plain = self.turns.is_plain(node, patch_of);
                self.pen(&mut drafts[place].1).set_plain(node, is_plain);
            }
        }
        drafts.truncate(doubtful.len());
        drafts
    }

    /// Pays for what has been linked since the last call. It fails if memory is running out.
    #[inline(always)]
    pub fn settle_up(&self, budget: &mut Budget) -> Result<()> {
        if self.has_a_bill() { self.pay(budget) } else { Ok(()) }
    }

    #[inline(always)]
    pub fn has_a_bill(&self) -> bool {
        self.may_lack && self.common.bill.work.load(Ordering::Relaxed) > 0
    }

    #[cold]
    fn pay(&self, budget: &mut Budget) -> Result<()> {
        self.settle_memory()?;
        self.check_leaps()?;
        budget.spend(self.common.bill.work.swap(0, Ordering::Relaxed));
        Ok(())
    }

    /// Counts memory that something else has taken from the same headroom.
    pub fn note_memory(&self, bytes: usize) {
        self.common.bill.add(0, bytes);
    }

    /// Fails if memory is running out.
    pub fn settle_memory(&self) -> Result<()> {
        if self.common.bill.bytes.load(Ordering::Relaxed) >= BATCH_BYTES {
            probe(HEADROOM)?;
            self.common.bill.bytes.store(0, Ordering::Relaxed);
        }
        Ok(())
    }

    /// For whatever reads every floor, so that it fails softly where there is no memory for them.
    pub fn link_all(&self) -> Result<()> {
        self.link_from(&mut 0, &mut { Budget::UNLIMITED }).map(drop)
    }

    /// The same in slices, which go on at the `next` sheet.
    pub fn link_from(&self, next: &mut usize, budget: &mut Budget) -> Result<Progress> {
        while self.may_lack && *next < self.sheet_count() {
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            self.patch_of(*next);
            self.settle_up(budget)?;
            *next += 1;
        }
        Ok(Progress::Done)
    }
}

/// Keeping and dropping patches.
impl Links {
    /// Whether a query has linked anything since it was last [shelved](Self::shelve).
    #[inline]
    pub fn has_new_patches(&self) -> bool {
        self.cache.has_new() || self.base.as_ref().is_some_and(|base| base.cache.has_new())
    }

    pub fn shelve(&mut self) {
        self.shelve_and_report(drop);
    }

    /// It may report a sheet twice.
    pub fn shelve_and_report(&mut self, mut report: impl FnMut(u32)) {
        if let Some(base) = &mut self.base {
            base.cache.shelve(&mut report);
        }
        self.cache.shelve(report);
    }

    /// The bytes of the shelved patches that it could do without.
    pub fn weight(&self) -> usize {
        self.cache.weight() + self.base.as_ref().map_or(0, |base| base.weight())
    }

    /// Drops patches until they weigh no more than this, or no more can go.
    pub fn shed(&mut self, level: &Level, weight: usize) {
        for _ in 0..self.sheet_count() {
            if self.weight() <= weight {
                return;
            }
            let sheet = self.cache.next_in_turn();
            self.let_go_of(level, sheet);
        }
    }

    /// Drops the patches of a sheet's tile, unless they take no memory of their own or are the record of a helper edge.
    pub fn let_go_of(&mut self, level: &Level, sheet: usize) {
        if let Some(base) = &mut self.base {
            base.let_go_of(level, sheet);
        }
        if let Some(patch) = self.cache.shelved(sheet).filter(|patch| patch.weight > 0) {
            self.let_go_of_tile(level, patch.tile);
        }
    }

    pub(super) fn let_go_of_tile(&mut self, level: &Level, tile: Tile) {
        let has_rides = |&sheet: &u32| self.cache.get(sheet as usize).is_some_and(|patch| patch.has_rides());
        if !self.is_plain || !level.terrain.sheets_of(tile).iter().any(has_rides) {
            self.unlink(level, tile);
            self.common.pool.lock().forget(tile);
        }
    }

    pub(super) fn unlink(&mut self, level: &Level, tile: Tile) {
        // A lazy class may not have heard of the newest.
        let known = self.sheet_count();
        for &sheet in level.terrain.sheets_of(tile).iter().filter(|&&sheet| (sheet as usize) < known) {
            self.cache.put(sheet, None);
        }
    }
}
