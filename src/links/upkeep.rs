//! Making a class's links, and following edits, with whatever the others can lend.

use std::sync::Arc;

use smallvec::SmallVec;

use super::cache::Cache;
use super::linking::HEADROOM;
use super::pool::Stack;
use super::turns::Turns;
use super::{Common, Journal, Links, Mark, Patch};
use crate::Result;
use crate::level::{Class, Level, Node, OwnedLevel, TagCostTable, Touched};
use crate::limits::{MAX_COST_FACTOR, MAX_MOVER_SIZE};
use crate::memory::{TryGrow, probe, try_collect};
use crate::space::{Column, Rect, Tile};

/// An edit changes no step of any class that is farther from it than this many columns.
pub(crate) const EDIT_REACH: i32 = MAX_MOVER_SIZE as i32 / 2 + 5;

/// An edit of no more tiles than this takes little memory.
pub(crate) const FEW_TILES: usize = 64;

/// A slot that is in no cluster but its sheet's own.
const MIDDLE: u8 = 0x88;

impl Links {
    /// Those of a mover one cell wide with no tags. They meet every floor, tag and helper edge.
    pub fn plain(level: &OwnedLevel) -> Result<Self> {
        let common = Arc::new(Common { loan: level.lend().clone(), ..Common::default() });
        let mut links = Self::blank(level, Class::default(), Arc::new(Turns::new(&level.rules)), common);
        links.is_plain = true;
        links.may_lack = level.is_for_bodies;
        let mut tiles = try_collect(level.terrain.places().flatten().map(|(tile, _)| tile.rect()))?;
        tiles.sort_unstable_by_key(|rect| rect.min);
        tiles.dedup();
        links.reserve(level, &tiles)?;
        probe(links.bytes_for(level.terrain.sheet_count()))?;
        links.follow_as_plain(level, Touched::ground(&tiles));
        links.journal.forget();
        Ok(links)
    }

    /// Those of another class. It has only the patches that the plain one can lend.
    pub fn new(level: &Level, plain: &Links, class: Class) -> Result<Self> {
        let own_rules = level.rules.for_free_movers().filter(|_| class.moves_freely);
        let turns = own_rules.as_ref().map_or_else(|| plain.turns.clone(), |rules| Arc::new(Turns::new(rules)));
        let blank = |class| Self {
            rules: own_rules.unwrap_or(level.rules),
            ..Self::blank(level, class, turns.clone(), plain.common.clone())
        };
        let mut links = blank(class);
        if links.body.is_some_and(|body| body.leaps()) {
            links.base = Some(Box::new(blank(class)));
            links.leaps = Some(Box::default());
        } else if links.body.is_none() && class.size > 1 {
            links.base = Some(Box::new(blank(Class { size: 1, ..class })));
        }
        links.reserve(level, &[])?;
        probe(HEADROOM)?;
        links.take_stock(level, plain);
        links.borrow_all(level, plain);
        Ok(links)
    }

    fn blank(level: &Level, class: Class, turns: Arc<Turns>, common: Arc<Common>) -> Self {
        Self {
            class,
            body: level.body_of(class).copied(),
            rules: level.rules,
            cost_table: TagCostTable::default(),
            turns,
            journal: Journal::new(),
            least_factor: MAX_COST_FACTOR,
            least_edge_factor: 1.0,
            common,
            cache: Cache::default(),
            is_plain: false,
            may_lack: true,
            floor_counts: Vec::new(),
            base: None,
            leaps: None,
            is_on_trial: false,
            refresher: None,
        }
    }

    fn borrow_all(&mut self, level: &Level, plain: &Links) {
        if let Some(base) = &mut self.base {
            return base.borrow_all(level, plain);
        }
        if self.class.among(Default::default(), &[]) != plain.class {
            return;
        }
        let pool = plain.pool();
        for sheet in level.terrain.sheets_in_use() {
            if pool.local_class(level, self.class, level.terrain.sheet_place(sheet).0) == plain.class {
                self.cache.put(sheet as u32, plain.cache.get(sheet).cloned());
            }
        }
    }

    /// Takes the memory for the level's sheets and for relinking some columns, so that an edit cannot fail half way.
    pub fn reserve(&mut self, level: &Level, touched: &[Rect]) -> Result<()> {
        self.cache.make_room(level.terrain.sheet_count())?;
        if self.is_plain {
            self.floor_counts.make_room(level.terrain.sheet_count() - self.floor_counts.len())?;
        }
        let tiles = touched.iter().map(|rect| rect.grown(self.reach()).tile_count()).sum();
        if tiles > FEW_TILES && !self.leaps() {
            let near = touched.iter().flat_map(|rect| rect.grown(self.reach()).tiles());
            let sheets = near.map(|tile| level.terrain.sheets_of(tile).len()).sum();
            self.refresher.get_or_insert_default().reserve(tiles, sheets)?;
        }
        self.base.as_mut().map_or(Ok(()), |base| base.reserve(level, touched))
    }

    /// About how much memory it takes to follow an edit of so many sheets, apart from what is reserved.
    pub fn bytes_for(&self, sheets: usize) -> usize {
        let at_hand = if self.may_lack { self.weight() } else { usize::MAX };
        (sheets * size_of::<Patch>()).min(at_hand)
    }

    /// Hears that the sheets of some tiles are free now.
    pub fn vacate(&mut self, sheets: &[u32], tiles: &[Rect]) {
        let known = self.sheet_count();
        for &sheet in sheets.iter().filter(|&&sheet| (sheet as usize) < known) {
            self.cache.put(sheet, (!self.may_lack).then(|| self.common.vacant.clone()));
        }
        if let Some(leaps) = &mut self.leaps {
            tiles.iter().for_each(|tile| leaps.vacate(tile.min.tile()));
        }
        if let Some(base) = &mut self.base {
            base.vacate(sheets, tiles);
        }
    }

    /// For the plain class of a level that has just become one for bodies, which needs no steps.
    pub fn drop_steps(&mut self, level: &Level) {
        self.may_lack = true;
        for sheet in 0..self.sheet_count() {
            self.let_go_of_tile(level, level.terrain.sheet_place(sheet).0);
        }
    }

    /// Takes in the level's sheets and tag costs.
    fn take_stock(&mut self, level: &Level, plain: &Links) {
        self.cover(level);
        let tags = plain.pool().ground_tags();
        self.cost_table = TagCostTable::of(&level.tag_costs, self.class.keys);
        self.least_factor = self.cost_table.least_factor(plain.least_factor, tags);
        if self.leaps() {
            self.least_factor = self.least_factor.min(1.0);
        }
        self.least_edge_factor = self.cost_table.least_factor(1.0, tags);
        if let Some(base) = &mut self.base {
            base.take_stock(level, plain);
        }
    }

    /// Comes before an edit is followed, which changes only the patches that are shelved.
    pub(super) fn cover(&mut self, level: &Level) {
        self.cache.shelve(drop);
        let known = self.sheet_count();
        self.cache.resize(level.terrain.sheet_count());
        for sheet in (known..self.sheet_count()).filter(|_| !self.may_lack) {
            self.cache.put(sheet as u32, Some(self.common.vacant.clone()));
        }
    }

    pub fn follow_as_plain(&mut self, level: &Level, touched: Touched) {
        let mark = self.journal.now();
        self.cover(level);
        self.floor_counts.resize(level.terrain.sheet_count(), 0);
        self.refresh(level, touched);
        self.settle(level, touched.rects, mark);
    }

    /// Brings links up to date, after the plain ones.
    pub fn follow(&mut self, level: &Level, touched: Touched, plain: &Links) {
        self.take_stock(level, plain);
        self.relink(level, touched, Some(plain));
    }

    /// With no plain links, it shares nothing.
    pub(super) fn relink(&mut self, level: &Level, touched: Touched, plain: Option<&Links>) {
        let mark = self.journal.now();
        if let Some(base) = &mut self.base {
            let base_mark = base.journal.now();
            base.journal.stretch_like(&self.journal);
            base.relink(level, touched, plain);
            if self.leaps.is_some() {
                self.journal.take_from(&mut base.journal, base_mark);
                self.follow_with_leaps(level, touched, mark);
                return self.settle(level, touched.rects, mark);
            }
            base.journal.forget();
        }
        let mut pieces = SmallVec::<[Rect; 8]>::new();
        let reach = self.reach();
        let has_room =
            pieces.try_reserve(touched.rects.iter().map(|rect| rect.grown(reach).tile_count()).sum()).is_ok();
        let Some(plain) = plain.filter(|_| has_room) else {
            self.refresh(level, touched);
            return self.settle(level, touched.rects, mark);
        };
        pieces.extend(touched.rects.iter().flat_map(|rect| rect.grown(reach).by_tile()));
        pieces.retain(|piece| !level.terrain.sheets_of(piece.min.tile()).is_empty());
        pieces.sort_unstable_by_key(|piece| piece.min.tile());
        let tiles =
            || pieces.chunk_by(|a, b| a.min.tile() == b.min.tile()).map(|pieces| (pieces[0].min.tile(), pieces));
        if tiles().all(|(tile, _)| self.borrow(level, plain, tile).is_some()) {
            for (tile, pieces) in tiles() {
                self.adopt(level, pieces, self.borrow(level, plain, tile).unwrap_or_default());
            }
            return self.note_far_ends(mark);
        }
        self.refresh(level, touched);
        self.settle(level, touched.rects, mark);
        for (tile, pieces) in tiles() {
            let sheets = level.terrain.sheets_of(tile).iter().map(|&sheet| self.cache.shelved(sheet as usize));
            match self.borrow(level, plain, tile) {
                Some(stack) => self.adopt(level, pieces, stack),
                None if sheets.clone().all(|patch| patch.is_some()) => {
                    plain.pool().offer(level, self.class, tile, sheets.flatten());
                }
                None => {}
            }
        }
    }

    fn borrow(&self, level: &Level, plain: &Links, tile: Tile) -> Option<Stack> {
        let pool = plain.pool();
        if pool.local_class(level, self.class, tile) != plain.class {
            return pool.borrow(level, self.class, tile);
        }
        level.terrain.sheets_of(tile).iter().map(|&sheet| plain.cache.get(sheet as usize).cloned()).collect()
    }

    /// Takes another's patches for a tile, which may differ from its own only in `pieces`.
    fn adopt(&mut self, level: &Level, pieces: &[Rect], stack: Stack) {
        let tile = pieces[0].min.tile();
        let was_linked = self.is_linked(level, tile);
        if !was_linked {
            pieces.iter().for_each(|&piece| self.note_as_changed(level, piece));
        }
        for (&sheet, patch) in level.terrain.sheets_of(tile).iter().zip(stack) {
            let old = self.cache.shelved(sheet as usize).unwrap_or(&self.common.vacant);
            for slot in pieces.iter().filter(|_| was_linked).flat_map(|piece| piece.columns()).map(Column::slot) {
                if let Some(is_opened) = patch.change_since(old, slot) {
                    self.journal.note(Node::new(sheet, slot), is_opened);
                }
            }
            if patch.table.get().is_none() {
                self.note_lost_table(sheet);
            }
            self.cache.put(sheet, Some(patch));
        }
    }

    /// Whoever keeps its tables has to look at the cluster again.
    pub(super) fn note_lost_table(&mut self, sheet: u32) {
        if self.has_a_table(sheet as usize) {
            self.journal.note(Node::new(sheet, MIDDLE), false);
        }
    }

    fn has_a_table(&self, sheet: usize) -> bool {
        self.cache.shelved(sheet).is_some_and(|patch| patch.table.get().is_some())
    }

    /// Drops the tables of the clusters that have changed since `mark`, and tells the journal what follows from that.
    pub(super) fn settle(&mut self, level: &Level, touched: &[Rect], mark: Mark) {
        let Some(count) = self.journal.since(mark).map(<[_]>::len) else {
            let reach = self.body.map_or(0, |body| body.reach()).max(EDIT_REACH);
            let tiles = touched.iter().flat_map(|rect| rect.grown(reach).tiles());
            return tiles.for_each(|tile| self.drop_tables_of(level, tile));
        };
        let mut last = None;
        for change in 0..count {
            let node = self.journal.since(mark).unwrap_or_default()[change].node;
            // Most changes follow one that lies in the same clusters.
            let place = Some((node.sheet(), node.slot() & 15 == 0, node.slot() < 16));
            if std::mem::replace(&mut last, place) == place {
                continue;
            }
            let (tile, deck) = level.terrain.sheet_place(node.sheet());
            let column = tile.column(node.slot());
            for near in (Rect { min: column.offset(-1, -1), max: column }).tiles() {
                let sheet = if near == tile { Some(node.sheet() as u32) } else { level.terrain.sheet_on(near, deck) };
                sheet.into_iter().for_each(|sheet| self.drop_table(sheet));
            }
        }
        self.note_far_ends(mark);
    }

    fn drop_tables_of(&mut self, level: &Level, tile: Tile) {
        level.terrain.sheets_of(tile).iter().for_each(|&sheet| self.drop_table(sheet));
    }

    fn drop_table(&mut self, sheet: u32) {
        if self.has_a_table(sheet as usize) {
            self.cache.get_mut(sheet as usize).table.take();
        }
    }

    /// A helper edge comes and goes with the floors at both its ends.
    fn note_far_ends(&mut self, mark: Mark) {
        for index in 0..self.journal.since(mark).map_or(0, <[_]>::len) {
            // A journal that overflows meanwhile has told its readers to start afresh.
            let Some(&change) = self.journal.since(mark).and_then(|changes| changes.get(index)) else { return };
            let Some(patch) = self.cache.shelved(change.node.sheet()) else { continue };
            for ride in patch.rides(change.node.slot()) {
                self.journal.note(ride.far_end(change.node), change.opened);
            }
        }
    }
}
