//! The links and indexes of each class of mover that a grid has been asked about.
//!
//! A class starts as a *lazy graph*: it is linked only around its trips, and hears of edits when it is next asked
//! about. One that is needed whole, as for preparing, a field or a swarm, becomes a *complete graph*, and follows each
//! edit as it is made. A leap depends on ground far around it, so a body that leaps settles as soon as it hears of an
//! edit.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use parking_lot::{Mutex, RwLock};

use super::{Cursor, EditLog};
use crate::level::{Class, Level, SEARCH_RADIUS, Touched};
use crate::links::{EDIT_REACH, FEW_TILES, Links, Mark, Pool, Sharing};
use crate::search::navmesh::{Navmesh, Reader};
use crate::search::{Index, Lands};
use crate::space::{Rect, Tile};
use crate::{Budget, Progress, Result, Tags, memory};

/// Past this many classes, or past so many sheets in all their lists, the one that has gone unused longest makes room.
/// That costs time, never an answer.
const MAX_CLASSES: usize = 4096;
const MAX_LISTED_SHEETS: usize = 1 << 23;
const MIN_CLASSES: usize = 32;

/// A lazy graph that has missed the edits of more tiles than this starts afresh.
const MOST_TILES_MISSED: usize = 4096;

pub(crate) struct NavGraph {
    pub links: Links,
    pub index: Index,
    pub navmesh: RwLock<Navmesh>,
    /// With the state of the links that they were found for.
    lands: Mutex<Option<(Mark, Arc<Lands>)>>,
    pub usage: Usage,
    visit: Option<Visit>,
    last_use: AtomicU64,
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

    pub fn is_only_at_any_angle(&self) -> bool {
        self.at_any_angle.load(Ordering::Relaxed) && !self.by_cells.load(Ordering::Relaxed)
    }
}

#[derive(Clone, Copy)]
struct Visit {
    cursor: Cursor,
    /// Where linking it whole goes on.
    next_sheet: usize,
    /// Whether it is to be linked whole, whatever is asked for.
    settles: bool,
}

/// Where a class has to be linked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Extent {
    #[default]
    Whole,
    Around(Rect),
}

impl Extent {
    /// With room for an end to move aside, and for a route to wander a little.
    pub fn around(rects: impl IntoIterator<Item = Rect>) -> Self {
        Self::Around(rects.into_iter().reduce(Rect::union).unwrap_or_default().grown(SEARCH_RADIUS))
    }
}

impl NavGraph {
    fn new(links: Links, visit: Option<Visit>) -> Arc<Self> {
        Arc::new(Self {
            links,
            index: Index::default(),
            navmesh: RwLock::default(),
            lands: Mutex::default(),
            usage: Usage::default(),
            visit,
            last_use: AtomicU64::new(0),
        })
    }

    /// `None` if the budget ran out while its navmesh caught up. It must be linked whole.
    #[inline]
    pub fn reader_within<'a>(&'a self, level: &'a Level, budget: &mut Budget) -> Result<Option<Reader<'a>>> {
        Reader::new(&self.navmesh, level, &self.links, budget)
    }

    #[inline]
    pub fn reader<'a>(&'a self, level: &'a Level) -> Result<Reader<'a>> {
        Ok(self.reader_within(level, &mut { Budget::UNLIMITED })?.expect("an unlimited budget finishes"))
    }

    /// They are found when first asked for after an edit. It must be linked whole.
    pub fn lands(&self) -> Result<Arc<Lands>> {
        let (mut known, now) = (self.lands.lock(), self.links.journal.now());
        let lands = match known.take() {
            Some((mark, lands)) if mark == now => lands,
            _ => Arc::new(Lands::new(&self.links)?),
        };
        *known = Some((now, lands.clone()));
        Ok(lands)
    }

    fn bytes(&self) -> usize {
        let lands = self.lands.lock().as_ref().map_or(0, |(_, lands)| lands.bytes());
        self.links.bytes() + self.index.bytes() + self.navmesh.read().bytes() + lands
    }

    pub fn is_linked(&self, level: &Level, extent: Extent) -> bool {
        match extent {
            _ if self.visit.is_none() => self.links.has_all_leaps(),
            Extent::Whole => false,
            Extent::Around(rect) if self.links.leaps() => {
                let [finders, _] = self.links.ground_for_leaps(rect);
                level.terrain.tiles_in(finders).all(|tile| self.links.has_leaps_of(level, tile))
            }
            Extent::Around(rect) => {
                self.links.is_whole() || level.terrain.tiles_in(rect).all(|tile| self.links.is_linked(level, tile))
            }
        }
    }

    fn link(&mut self, level: &Level, extent: Extent, sharing: &mut Sharing, budget: &mut Budget) -> Result<Progress> {
        let Some(visit) = &mut self.visit else { return self.find_leaps(level, budget) };
        if let (Extent::Around(rect), false) = (extent, visit.settles) {
            let [finders, steps] = self.links.ground_for_leaps(rect);
            for tile in level.terrain.tiles_in(steps) {
                if !self.links.is_linked(level, tile) && budget.is_spent() {
                    return Ok(Progress::Working);
                }
                self.links.link(level, tile, sharing, budget)?;
            }
            for tile in level.terrain.tiles_in(finders) {
                if self.links.has_leaps_of(level, tile) {
                    continue;
                }
                if budget.is_spent() {
                    return Ok(Progress::Working);
                }
                self.links.find_leaps_of(level, tile, budget)?;
            }
            return Ok(Progress::Done);
        }
        while !self.links.is_whole() {
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            visit.next_sheet = (visit.next_sheet + 1) % self.links.sheet_count();
            if level.terrain.is_free(visit.next_sheet) {
                self.links.vacate(visit.next_sheet as u32, sharing.pool);
            } else {
                self.links.link(level, level.terrain.sheet_place(visit.next_sheet).0, sharing, budget)?;
            }
            budget.spend(1);
        }
        self.visit = None;
        self.find_leaps(level, budget)
    }

    /// It follows edits meanwhile, so that they cannot keep it from finishing.
    fn find_leaps(&mut self, level: &Level, budget: &mut Budget) -> Result<Progress> {
        self.links.find_leaps(level, budget)?;
        self.links.journal.forget();
        Ok(if self.links.has_all_leaps() { Progress::Done } else { Progress::Working })
    }

    /// Makes a change to its links, and tells its indexes.
    fn follow(&mut self, change: impl FnOnce(&mut Links)) {
        let before = self.links.journal.now();
        if self.index.is_in_use() || self.navmesh.get_mut().is_in_use() {
            self.links.journal.stretch(self.links.floor_count());
        }
        change(&mut self.links);
        // Once most floors have changed, starting afresh is no slower than catching up.
        if self.links.journal.since(before).is_none_or(|changes| changes.len() > self.links.floor_count().max(2048)) {
            self.links.journal.forget();
        }
        self.index.absorb(&self.links, before);
        if self.links.journal.is_long() {
            self.navmesh.get_mut().follow(&self.links);
        }
        self.links.journal.trim();
    }

    /// For a lazy graph, which will link that ground again when it needs it.
    fn unlink_around(&mut self, level: &Level, rects: impl Iterator<Item = Rect>) {
        rects.flat_map(|rect| rect.grown(EDIT_REACH).tiles()).for_each(|tile| self.links.unlink(level, tile));
    }

    /// The same for a change that is no edit. One that leaps starts afresh.
    fn forget_around(&mut self, level: &Level, rects: &[Rect]) {
        match &mut self.visit {
            Some(visit) if self.links.leaps() => visit.cursor = Cursor::default(),
            _ => self.unlink_around(level, rects.iter().copied()),
        }
    }

    /// Whoever has not yet heard that these sheets were emptied will start afresh.
    fn vacate(&mut self, sheets: &[u32], pool: &mut Pool) {
        self.navmesh.get_mut().follow(&self.links);
        self.links.journal.forget();
        sheets.iter().for_each(|&sheet| self.links.vacate(sheet, pool));
    }
}

/// All classes but the plain one.
#[derive(Default)]
struct Others {
    complete_graphs: BTreeMap<Class, Arc<NavGraph>>,
    lazy_graphs: BTreeMap<Class, Arc<NavGraph>>,
    pool: Pool,
}

/// Queries share a navigation graph by cloning its `Arc`. An edit takes `&mut Grid`, when no query can hold a clone.
pub(crate) struct NavGraphs {
    plain: Arc<NavGraph>,
    others: RwLock<Others>,
}

impl NavGraphs {
    /// The plain class is always there, so the first query after building a level has nothing to wait for.
    pub fn new(level: &Level) -> Result<Self> {
        let mut others = Others::default();
        Ok(Self { plain: NavGraph::new(Links::plain(level, &mut others.pool)?, None), others: RwLock::new(others) })
    }

    /// The navigation graph of a mover one cell wide with no tags.
    pub fn plain(&self) -> Arc<NavGraph> {
        self.plain.clone()
    }

    /// A navigation graph that has the links of `class` in `extent`, or `None` if the budget ran out while linking it.
    pub fn get(
        &self,
        level: &Level,
        edits: &EditLog,
        class: Class,
        extent: Extent,
        budget: &mut Budget,
    ) -> Result<Option<Arc<NavGraph>>> {
        if class == Class::default() {
            return Ok(Some(self.plain()));
        }
        let others = self.others.read();
        if let Some(nav_graph) = others.complete_graphs.get(&class).filter(|nav_graph| nav_graph.links.has_all_leaps())
        {
            nav_graph.last_use.store(self.plain.last_use.load(Ordering::Relaxed), Ordering::Relaxed);
            return Ok(Some(nav_graph.clone()));
        }
        let class = others.stand_in(level, class);
        drop(others);
        self.get_own(level, edits, class, extent, budget)
    }

    /// The navigation graph of this very class, which stays ready when one of its tags comes into use.
    pub fn get_own(
        &self,
        level: &Level,
        edits: &EditLog,
        class: Class,
        extent: Extent,
        budget: &mut Budget,
    ) -> Result<Option<Arc<NavGraph>>> {
        if class == Class::default() {
            return Ok(Some(self.plain()));
        }
        // The plain class never makes room, so its count serves as the clock.
        let now = self.plain.last_use.fetch_add(1, Ordering::Relaxed);
        let ready = self.others.read().ready(level, edits, class, extent);
        let nav_graph = if ready.is_some() {
            ready
        } else {
            self.others.write().link(level, edits, &self.plain.links, class, extent, budget)?
        };
        if let Some(nav_graph) = &nav_graph {
            nav_graph.last_use.store(now, Ordering::Relaxed);
        }
        Ok(nav_graph)
    }

    pub fn is_complete(&self, level: &Level, class: Class) -> bool {
        let others = self.others.read();
        others.complete_graphs.contains_key(&others.stand_in(level, class))
    }

    pub fn complete_graph(&mut self, class: Class) -> &mut NavGraph {
        exclusive(self.others.get_mut().complete_graphs.get_mut(&class).unwrap_or(&mut self.plain))
    }

    /// The links of a complete graph, to try out edits on.
    pub fn for_a_trial(&mut self, class: Class) -> &mut Links {
        &mut self.complete_graph(class).links
    }

    /// Takes the memory that following an edit will need.
    pub fn reserve(&mut self, level: &Level, touched: &[Rect]) -> Result<()> {
        let Others { complete_graphs, pool, .. } = self.others.get_mut();
        let tiles: usize = touched.iter().map(|rect| rect.tile_count()).sum();
        let (sheets, mut bytes) = (tiles.min(level.terrain.sheet_count()), 0);
        let added = level.terrain.sheet_count() - self.plain.links.sheet_count();
        for nav_graph in
            complete_graphs.values_mut().chain([&mut self.plain]).filter(|_| added > 0 || tiles > FEW_TILES)
        {
            exclusive(nav_graph).links.reserve(level, touched)?;
            bytes += nav_graph.links.bytes_for(sheets.max(added));
        }
        pool.reserve(2 * sheets + 9)?;
        if sheets.max(added) > FEW_TILES { memory::probe(bytes) } else { Ok(()) }
    }

    /// Hears that the sheets of some tiles are free now.
    pub fn vacate(&mut self, level: &Level, sheets: &[u32], tiles: &[Rect]) {
        let Others { complete_graphs, lazy_graphs, pool, .. } = self.others.get_mut();
        for nav_graph in complete_graphs.values_mut().chain(lazy_graphs.values_mut()).chain([&mut self.plain]) {
            exclusive(nav_graph).vacate(sheets, pool);
        }
        // The patches around them must forget that they were there.
        self.follow(level, Touched::ground(tiles));
        for lazy_graph in self.others.get_mut().lazy_graphs.values_mut() {
            exclusive(lazy_graph).forget_around(level, tiles);
        }
        tiles.iter().for_each(|tile| self.others.get_mut().pool.vacate(level, tile.min.tile()));
    }

    pub fn follow(&mut self, level: &Level, touched: Touched) {
        let others = self.others.get_mut();
        exclusive(&mut self.plain).follow(|links| links.follow_as_plain(level, touched, &mut others.pool));
        others.follow(level, &self.plain.links, touched);
    }

    /// Forgets cheaper ground that has been laid since, and taken back.
    pub fn set_least_factor(&mut self, factor: f32) {
        exclusive(&mut self.plain).links.least_factor = factor;
    }

    /// Hears that ground with any of these tags has other costs now.
    pub fn follow_tag_costs(&mut self, level: &Level, ground: Tags) {
        let others = self.others.get_mut();
        let mut touched: Vec<Rect> = others.pool.tiles_with(ground).map(Tile::rect).collect();
        touched.sort_unstable_by_key(|rect| rect.min.tile());
        others.follow(level, &self.plain.links, Touched::costs(&touched));
        // Its tag cost table changes even if no tile does.
        others.lazy_graphs.clear();
    }

    /// The classes that are kept whole, but for the plain one.
    pub fn complete_graphs(&self) -> Vec<Class> {
        self.others.read().complete_graphs.keys().copied().collect()
    }

    pub fn complete_count(&self) -> usize {
        1 + self.others.read().complete_graphs.len()
    }

    pub fn class_count(&self) -> usize {
        let others = self.others.read();
        1 + others.complete_graphs.len() + others.lazy_graphs.len()
    }

    pub fn bytes(&self) -> usize {
        let others = self.others.read();
        let all = others.complete_graphs.values().chain(others.lazy_graphs.values()).chain([&self.plain]);
        let shared = others.pool.bytes() + self.plain.links.helpers().bytes();
        shared + all.map(|nav_graph| nav_graph.bytes()).sum::<usize>()
    }
}

impl Others {
    /// Tags that nothing on the level has make no class of their own.
    fn stand_in(&self, level: &Level, class: Class) -> Class {
        if self.complete_graphs.contains_key(&class) { class } else { self.pool.simplest(level, class) }
    }

    fn ready(&self, level: &Level, edits: &EditLog, class: Class, extent: Extent) -> Option<Arc<NavGraph>> {
        let is_current = |nav_graph: &&Arc<NavGraph>| nav_graph.visit.is_some_and(|visit| visit.cursor == edits.now());
        let lazy_graph =
            || self.lazy_graphs.get(&class).filter(is_current).filter(|nav_graph| nav_graph.is_linked(level, extent));
        self.complete_graphs
            .get(&class)
            .filter(|nav_graph| nav_graph.links.has_all_leaps())
            .or_else(lazy_graph)
            .cloned()
    }

    fn link(
        &mut self,
        level: &Level,
        edits: &EditLog,
        plain: &Links,
        class: Class,
        extent: Extent,
        budget: &mut Budget,
    ) -> Result<Option<Arc<NavGraph>>> {
        // A navigation graph is out of its list while it is linked, so one that runs out of memory is dropped.
        if let Some(mut complete_graph) = self.complete_graphs.remove(&class) {
            let is_done = complete_graph.links.has_all_leaps()
                || exclusive(&mut complete_graph).find_leaps(level, budget)?.is_done();
            self.complete_graphs.insert(class, complete_graph.clone());
            return Ok(is_done.then_some(complete_graph));
        }
        let mut shared = self.take_lazy_graph(level, edits, plain, class, budget);
        let (nav_graph, mut sharing) = (exclusive(&mut shared), Sharing { plain, pool: &mut self.pool });
        nav_graph.links.reserve(level, &[])?;
        nav_graph.links.take_stock(level, &sharing);
        let visit = nav_graph.visit.as_mut().expect("it is lazy");
        let missed = edits.rects_since(std::mem::replace(&mut visit.cursor, edits.now()));
        nav_graph.unlink_around(level, missed.into_iter().flatten());
        let is_done = nav_graph.link(level, extent, &mut sharing, budget)?.is_done();
        let list = if nav_graph.visit.is_some() { &mut self.lazy_graphs } else { &mut self.complete_graphs };
        list.insert(class, shared.clone());
        Ok(is_done.then_some(shared))
    }

    /// Takes a class's navigation graph out of the list, for no other thread to hold, or makes a new one.
    fn take_lazy_graph(
        &mut self,
        level: &Level,
        edits: &EditLog,
        plain: &Links,
        class: Class,
        budget: &mut Budget,
    ) -> Arc<NavGraph> {
        let Some(old) = self.lazy_graphs.remove(&class) else {
            return self.new_lazy_graph(level, edits, plain, class, false, budget);
        };
        let mut visit = old.visit.expect("it is lazy");
        let is_behind = visit.cursor != edits.now();
        visit.settles |= is_behind && old.links.leaps();
        let tiles_missed = |rects| Iterator::map(rects, |rect: Rect| rect.grown(EDIT_REACH).tile_count());
        let has_missed_few = edits
            .rects_since(visit.cursor)
            .is_some_and(|rects| tiles_missed(rects).try_fold(MOST_TILES_MISSED, usize::checked_sub).is_some());
        if !has_missed_few || is_behind && old.links.has_stray_leaps() {
            return self.new_lazy_graph(level, edits, plain, class, visit.settles, budget);
        }
        let is_in_use_elsewhere = Arc::strong_count(&old) > 1;
        let mut nav_graph = if is_in_use_elsewhere { NavGraph::new(old.links.clone(), None) } else { old };
        exclusive(&mut nav_graph).visit = Some(visit);
        nav_graph
    }

    fn new_lazy_graph(
        &mut self,
        level: &Level,
        edits: &EditLog,
        plain: &Links,
        class: Class,
        settles: bool,
        budget: &mut Budget,
    ) -> Arc<NavGraph> {
        self.make_room(level);
        budget.spend(level.terrain.sheet_count() / 8);
        let visit = Visit { cursor: edits.now(), next_sheet: 0, settles };
        NavGraph::new(Links::unlinked(level, plain, class), Some(visit))
    }

    fn make_room(&mut self, level: &Level) {
        let most = (MAX_LISTED_SHEETS / level.terrain.sheet_count().max(1)).clamp(MIN_CLASSES, MAX_CLASSES);
        while self.complete_graphs.len() + self.lazy_graphs.len() >= most {
            let worth = |nav_graph: &NavGraph| {
                (
                    nav_graph.index.is_in_use() || nav_graph.navmesh.read().is_in_use(),
                    nav_graph.visit.is_none(),
                    nav_graph.last_use.load(Ordering::Relaxed),
                )
            };
            let all = self.complete_graphs.iter().chain(&self.lazy_graphs);
            let Some((&class, _)) = all.min_by_key(|(_, nav_graph)| worth(nav_graph)) else { return };
            self.complete_graphs.remove(&class);
            self.lazy_graphs.remove(&class);
        }
    }

    fn follow(&mut self, level: &Level, plain: &Links, touched: Touched) {
        if self.complete_graphs.is_empty() && self.lazy_graphs.is_empty() {
            self.pool.forget_all();
            return;
        }
        touched.rects.iter().flat_map(|rect| rect.grown(EDIT_REACH).tiles()).for_each(|tile| self.pool.forget(tile));
        let mut sharing = Sharing { plain, pool: &mut self.pool };
        for nav_graph in self.complete_graphs.values_mut() {
            exclusive(nav_graph).follow(|links| links.follow(level, touched, &mut sharing));
        }
        self.complete_graphs.retain(|_, nav_graph| !nav_graph.links.has_lost_leaps());
    }
}

fn exclusive(nav_graph: &mut Arc<NavGraph>) -> &mut NavGraph {
    Arc::get_mut(nav_graph).expect("a network is shared only during a query")
}
