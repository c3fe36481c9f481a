//! Linking tiles for a class of mover, and following edits, with whatever the [`Pool`] can lend.

use std::sync::Arc;

use parking_lot::RwLock;
use smallvec::SmallVec;

use super::pool::Stack;
use super::refresh::Scope;
use super::turns::Turns;
use super::{Common, Journal, Links, Mark, Patch, Pool};
use crate::level::{Class, Level, Node, TagCostTable, Touched};
use crate::limits::{MAX_COST_FACTOR, MAX_MOVER_SIZE};
use crate::memory::{TryGrow, probe_batch, try_collect};
use crate::space::{Rect, Tile};
use crate::{Budget, Result};

/// An edit changes no step of any class that is farther from it than this many columns.
pub(crate) const EDIT_REACH: i32 = MAX_MOVER_SIZE as i32 / 2 + 5;

/// Work units for a sheet that is lent, and for each cell of the mover's width for one that has to be worked out.
const BORROWING_WORK: usize = 8;
const LINKING_WORK: usize = 2000;

/// An edit of no more tiles than this takes little memory.
pub(crate) const FEW_TILES: usize = 64;

/// A slot that is in no cluster but its sheet's own.
const MIDDLE: u8 = 0x88;

/// What a class needs of the others.
pub(crate) struct Sharing<'a> {
    pub plain: &'a Links,
    pub pool: &'a mut Pool,
}

/// How some links were before a trial.
pub(crate) struct Before {
    pub mark: Mark,
    patches: Vec<(u32, Arc<Patch>)>,
    floor_count: usize,
    narrow: Option<Box<Before>>,
}

impl Links {
    /// Those of a mover one cell wide with no tags. They are always whole, and meet every tag and helper edge.
    pub fn plain(level: &Level, pool: &mut Pool) -> Result<Self> {
        let mut links = Self::blank(level, Class::default(), Arc::new(Turns::new(&level.rules)), Arc::default());
        let tiles = try_collect(level.terrain.places().flatten().map(|(tile, _)| tile.rect()))?;
        links.reserve(level, &tiles)?;
        links.follow_as_plain(level, Touched::ground(&tiles), pool);
        links.journal.forget();
        Ok(links)
    }

    /// Those of another class, with no tile linked yet.
    pub fn unlinked(level: &Level, plain: &Links, class: Class) -> Self {
        let own_rules = level.rules.for_free_movers().filter(|_| class.moves_freely);
        let turns = own_rules.as_ref().map_or_else(|| plain.turns.clone(), |rules| Arc::new(Turns::new(rules)));
        let blank = |class| Self {
            rules: own_rules.unwrap_or(level.rules),
            ..Self::blank(level, class, turns.clone(), plain.common.clone())
        };
        Self {
            narrow: (class.size > 1 && class.body == 0).then(|| Box::new(blank(Class { size: 1, ..class }))),
            ..blank(class)
        }
    }

    fn blank(level: &Level, class: Class, turns: Arc<Turns>, common: Arc<RwLock<Common>>) -> Self {
        let body = level.body_of(class).copied();
        Self {
            class,
            body,
            rules: level.rules,
            cost_table: TagCostTable::default(),
            turns,
            journal: Journal::new(),
            least_factor: MAX_COST_FACTOR,
            least_edge_factor: 1.0,
            common,
            patches: Vec::new(),
            blank: Arc::default(),
            linked_count: 0,
            floor_count: 0,
            sheets_without_leaps: 0,
            tiles_with_leaps: Default::default(),
            leaps_added: 0,
            has_lost_leaps: false,
            narrow: None,
            scratch: None,
        }
    }

    /// Takes the memory for the level's sheets and for relinking some columns, so that an edit cannot fail half way.
    pub fn reserve(&mut self, level: &Level, touched: &[Rect]) -> Result<()> {
        let added = level.terrain.sheet_count() - self.sheet_count();
        self.patches.make_room(added)?;
        if self.class == Class::default() {
            self.common.write().tiles.make_room(added)?;
        }
        let tiles = touched.iter().map(|rect| rect.grown(self.reach()).tile_count()).sum();
        if tiles > FEW_TILES {
            let near = touched.iter().flat_map(|rect| rect.grown(self.reach()).tiles());
            let sheets = near.map(|tile| level.terrain.sheets_of(tile).len()).sum();
            self.scratch.get_or_insert_default().reserve(tiles, sheets)?;
        }
        self.narrow.as_mut().map_or(Ok(()), |narrow| narrow.reserve(level, touched))
    }

    /// About how much memory it takes to link so many sheets, apart from what is reserved.
    pub fn bytes_for(&self, sheets: usize) -> usize {
        sheets * size_of::<Patch>() * (1 + usize::from(self.narrow.is_some()))
    }

    /// Lets go of a free sheet's patch.
    pub fn vacate(&mut self, sheet: u32, pool: &mut Pool) {
        if (sheet as usize) < self.sheet_count() {
            self.put(sheet, pool.vacant_patch());
        }
        if self.class == Class::default() {
            self.common.write().tiles[sheet as usize] = Tile::default();
        }
        if let Some(narrow) = &mut self.narrow {
            narrow.vacate(sheet, pool);
        }
    }

    /// Takes in the level's sheets and tag costs.
    pub fn take_stock(&mut self, level: &Level, sharing: &Sharing) {
        self.patches.resize(level.terrain.sheet_count(), self.blank.clone());
        self.cost_table = TagCostTable::of(&level.tag_costs, self.class.keys);
        self.least_factor = self.cost_table.least_factor(sharing.plain.least_factor, sharing.pool.ground_tags());
        if self.leaps() {
            self.least_factor = self.least_factor.min(1.0);
        }
        self.least_edge_factor = self.cost_table.least_factor(1.0, sharing.pool.ground_tags());
        if let Some(narrow) = &mut self.narrow {
            narrow.take_stock(level, sharing);
        }
    }

    /// Whether every tile is linked.
    pub fn is_whole(&self) -> bool {
        self.linked_count == self.sheet_count()
    }

    /// Whether it has all its leaps too.
    pub fn is_complete(&self) -> bool {
        self.is_whole() && self.has_all_leaps()
    }

    pub fn is_linked(&self, level: &Level, tile: Tile) -> bool {
        level.terrain.sheets_of(tile).iter().all(|&sheet| self.patches[sheet as usize].is_linked)
    }

    /// Links a tile, unless it is already. Only a search that has looked at it unlinked need hear of that.
    pub fn link(&mut self, level: &Level, tile: Tile, sharing: &mut Sharing, budget: &mut Budget) -> Result<()> {
        if self.is_linked(level, tile) {
            return Ok(());
        }
        let sheets = level.terrain.sheets_of(tile);
        (0..sheets.len()).try_for_each(|sheet| probe_batch(self.linked_count + sheet, 4 * size_of::<Patch>()))?;
        if let Some(narrow) = &mut self.narrow {
            tile.rect().grown(1).tiles().try_for_each(|near| narrow.link(level, near, sharing, budget))?;
        }
        if let Some(stack) = sharing.pool.borrow(level, sharing.plain, self.class, tile) {
            sheets.iter().zip(stack).for_each(|(&sheet, patch)| self.put(sheet, patch));
            budget.spend(BORROWING_WORK * sheets.len());
        } else {
            let was_muted = std::mem::replace(&mut self.journal.is_muted, true);
            self.refresh(level, Touched::ground(&[tile.rect()]), Scope::Unlinked);
            self.journal.is_muted = was_muted;
            let margin = tile.rect().grown(1).tiles().filter(|&near| near != tile);
            for &sheet in margin.flat_map(|near| level.terrain.sheets_of(near)) {
                if !self.patches[sheet as usize].is_linked {
                    self.put(sheet, self.blank.clone());
                }
            }
            sheets.iter().for_each(|&sheet| self.mark_linked(sheet));
            sharing.pool.offer(level, self, tile);
            budget.spend(LINKING_WORK * if self.body.is_some() { 2 } else { self.class.size as usize } * sheets.len());
            self.sheets_without_leaps = if self.leaps() { self.sheet_count() } else { 0 };
        }
        assert!(self.is_linked(level, tile), "the pool lends only whole stacks");
        sheets.iter().for_each(|&sheet| self.journal.note(Node::new(sheet, 0), true));
        Ok(())
    }

    /// Leaves a tile to be linked again when it is next needed.
    pub fn unlink(&mut self, level: &Level, tile: Tile) {
        let known = self.sheet_count();
        for &sheet in level.terrain.sheets_of(tile).iter().filter(|&&sheet| (sheet as usize) < known) {
            self.put(sheet, self.blank.clone());
            self.journal.note(Node::new(sheet, 0), true);
        }
        if let Some(narrow) = &mut self.narrow {
            narrow.unlink(level, tile);
        }
    }

    pub fn follow_as_plain(&mut self, level: &Level, touched: Touched, pool: &mut Pool) {
        let (mark, known) = (self.journal.now(), self.sheet_count());
        self.patches.resize(level.terrain.sheet_count(), self.blank.clone());
        self.common.write().tiles.extend((known..self.sheet_count()).map(|sheet| level.terrain.sheet_place(sheet).0));
        self.refresh(level, touched, Scope::Plain(pool));
        (known..self.sheet_count()).for_each(|sheet| self.mark_linked(sheet as u32));
        self.settle(level, touched.rects, mark);
    }

    /// Brings whole links up to date, after the plain ones.
    pub fn follow(&mut self, level: &Level, touched: Touched, sharing: &mut Sharing) {
        let (mark, known) = (self.journal.now(), self.sheet_count());
        if let Some(narrow) = &mut self.narrow {
            narrow.follow(level, touched, sharing);
        }
        self.take_stock(level, sharing);
        let mut pieces = SmallVec::<[Rect; 8]>::new();
        let reach = self.reach();
        if self.leaps()
            || pieces.try_reserve(touched.rects.iter().map(|rect| rect.grown(reach).tile_count()).sum()).is_err()
        {
            // It can do without sharing, and one that leaps shares nothing.
            return self.relink(level, touched, mark, known);
        }
        pieces.extend(touched.rects.iter().flat_map(|rect| rect.grown(reach).by_tile()));
        pieces.sort_unstable_by_key(|piece| piece.min.tile());
        let tiles =
            || pieces.chunk_by(|a, b| a.min.tile() == b.min.tile()).map(|pieces| (pieces[0].min.tile(), pieces));
        let borrow = |pool: &Pool, class, tile| pool.borrow(level, sharing.plain, class, tile);
        if tiles().all(|(tile, _)| borrow(sharing.pool, self.class, tile).is_some()) {
            for (tile, pieces) in tiles() {
                self.adopt(level, pieces, borrow(sharing.pool, self.class, tile).unwrap_or_default());
            }
            return self.note_far_ends(mark);
        }
        self.relink(level, touched, mark, known);
        for (tile, pieces) in tiles() {
            match sharing.pool.borrow(level, sharing.plain, self.class, tile) {
                Some(stack) => self.adopt(level, pieces, stack),
                None => sharing.pool.offer(level, self, tile),
            }
        }
    }

    /// `known` is how many sheets there were before the edit.
    fn relink(&mut self, level: &Level, touched: Touched, mark: Mark, known: usize) {
        self.refresh(level, touched, Scope::All);
        (known..self.sheet_count()).for_each(|sheet| self.mark_linked(sheet as u32));
        self.settle(level, touched.rects, mark);
    }

    /// Takes another's patches for a tile, which may differ from its own only in `pieces`.
    fn adopt(&mut self, level: &Level, pieces: &[Rect], stack: Stack) {
        for (&sheet, patch) in level.terrain.sheets_of(pieces[0].min.tile()).iter().zip(stack) {
            for slot in pieces.iter().flat_map(|piece| piece.columns()).map(|column| column.slot()) {
                if let Some(is_opened) = patch.change_since(&self.patches[sheet as usize], slot) {
                    self.journal.note(Node::new(sheet, slot), is_opened);
                }
            }
            // Whoever keeps its tables has to look at the cluster again.
            if patch.table.get().is_none() && self.patches[sheet as usize].table.get().is_some() {
                self.journal.note(Node::new(sheet, MIDDLE), false);
            }
            self.put(sheet, patch);
        }
    }

    /// Follows edits that will be [taken back](Self::take_back), with no word of them to any other class.
    pub fn try_out(&mut self, level: &Level, touched: Touched) -> Result<Before> {
        let before = self.note_before(level, touched.rects)?;
        self.follow_on_trial(level, touched);
        Ok(before)
    }

    fn note_before(&self, level: &Level, touched: &[Rect]) -> Result<Before> {
        let reach = self.reach().max(EDIT_REACH);
        let tiles = touched.iter().flat_map(|rect| rect.grown(reach).tiles());
        let sheets = tiles.flat_map(|tile| level.terrain.sheets_of(tile));
        Ok(Before {
            mark: self.journal.now(),
            patches: try_collect(sheets.filter_map(|&sheet| Some((sheet, self.patches.get(sheet as usize)?.clone()))))?,
            floor_count: self.floor_count,
            narrow: self.narrow.as_ref().map(|narrow| narrow.note_before(level, touched).map(Box::new)).transpose()?,
        })
    }

    fn follow_on_trial(&mut self, level: &Level, touched: Touched) {
        let mark = self.journal.now();
        self.patches.resize(level.terrain.sheet_count(), self.blank.clone());
        if let Some(narrow) = &mut self.narrow {
            narrow.follow_on_trial(level, touched);
        }
        self.refresh(level, touched, Scope::All);
        self.settle(level, touched.rects, mark);
    }

    /// `sheets` is how many there were before.
    pub fn take_back(&mut self, before: Before, sheets: usize) {
        before.patches.into_iter().for_each(|(sheet, patch)| self.patches[sheet as usize] = patch);
        self.patches.truncate(sheets);
        self.floor_count = before.floor_count;
        self.has_lost_leaps = false;
        self.journal.retract(before.mark);
        if let Some((narrow, before)) = self.narrow.as_mut().zip(before.narrow) {
            narrow.take_back(*before, sheets);
        }
    }

    /// Drops the tables of the clusters that have changed since `mark`, and tells the journal what follows from that.
    fn settle(&mut self, level: &Level, touched: &[Rect], mark: Mark) {
        let drop_table = |links: &mut Self, sheet: usize| {
            if links.patches[sheet].table.get().is_some() {
                Arc::make_mut(&mut links.patches[sheet]).table.take();
            }
        };
        let Some(count) = self.journal.since(mark).map(<[_]>::len) else {
            let reach = self.reach().max(EDIT_REACH);
            let tiles = touched.iter().flat_map(|rect| rect.grown(reach).tiles());
            return tiles
                .flat_map(|tile| level.terrain.sheets_of(tile))
                .for_each(|&sheet| drop_table(self, sheet as usize));
        };
        let mut last = None;
        for change in 0..count {
            let node = self.journal.since(mark).unwrap_or_default()[change].node;
            // Most changes follow one that lies in the same clusters.
            let place = Some((node.sheet(), node.slot() & 15 == 0, node.slot() < 16));
            if std::mem::replace(&mut last, place) == place {
                continue;
            }
            let clusters: SmallVec<[usize; 4]> = self.clusters_of(node).collect();
            clusters.into_iter().for_each(|sheet| drop_table(self, sheet));
        }
        self.note_far_ends(mark);
    }

    /// A helper edge comes and goes with the floors at both its ends.
    fn note_far_ends(&mut self, mark: Mark) {
        for index in 0..self.journal.since(mark).map_or(0, <[_]>::len) {
            // A journal that overflows meanwhile has told its readers to start afresh.
            let Some(&change) = self.journal.since(mark).and_then(|changes| changes.get(index)) else { return };
            for ride in self.patches[change.node.sheet()].rides(change.node.slot()) {
                self.journal.note(ride.far_end(change.node), change.opened);
            }
        }
    }

    fn put(&mut self, sheet: u32, patch: Arc<Patch>) {
        let old = std::mem::replace(&mut self.patches[sheet as usize], patch);
        let new = &self.patches[sheet as usize];
        self.linked_count = self.linked_count + usize::from(new.is_linked) - usize::from(old.is_linked);
        self.floor_count = self.floor_count + usize::from(new.floor_count) - usize::from(old.floor_count);
    }

    fn mark_linked(&mut self, sheet: u32) {
        if !self.patches[sheet as usize].is_linked {
            Arc::make_mut(&mut self.patches[sheet as usize]).is_linked = true;
            self.linked_count += 1;
        }
    }
}
