//! The navigation graph of each class of mover that a grid has been asked about, and the cache that their links make up.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::RwLock;

use super::{Cursor, EditLog, NavGraph};
use crate::level::{Class, Level, OwnedLevel, Touched};
use crate::links::{EDIT_REACH, FEW_TILES, Links};
use crate::memory::try_collect;
use crate::space::{Rect, Tile};
use crate::{Budget, Result, Tags, memory};

/// Past this many classes, or past so many sheets in all their lists, the one that has gone unused longest makes room.
/// That costs time, never an answer.
const MAX_CLASSES: usize = 4096;
const MAX_LISTED_SHEETS: usize = 1 << 22;
const MIN_CLASSES: usize = 32;

/// A lazy graph that has missed the edits of more tiles than this starts afresh.
const MOST_TILES_MISSED: usize = 1024;

const DEFAULT_CACHE_LIMIT: usize = 64 << 20;

/// When a class hears of edits.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Upkeep {
    /// As they are made, for whatever keeps work of its own from one call to the next.
    Eager,
    /// When it is next asked about, unless something else has made it eager. So a thousand classes slow no edit.
    Lazy,
}

struct Graphs {
    plain: Arc<NavGraph>,
    eager: BTreeMap<Class, Arc<NavGraph>>,
    /// Each with the edits that it has heard of.
    lazy: BTreeMap<Class, (Arc<NavGraph>, Cursor)>,
    cache_limit: usize,
}

/// Queries share a navigation graph by cloning its `Arc`. An edit takes `&mut Grid`, when no query can hold a clone.
pub(crate) struct NavGraphs {
    graphs: RwLock<Graphs>,
    /// Tells which class has gone unused longest.
    clock: AtomicU64,
}

impl NavGraphs {
    pub fn new(level: &OwnedLevel) -> Result<Self> {
        let plain = NavGraph::new(Links::plain(level)?);
        let graphs = Graphs { plain, eager: BTreeMap::new(), lazy: BTreeMap::new(), cache_limit: DEFAULT_CACHE_LIMIT };
        Ok(Self { graphs: RwLock::new(graphs), clock: AtomicU64::new(0) })
    }

    /// The navigation graph of a mover one cell wide with no tags.
    pub fn plain(&self, level: &OwnedLevel) -> Arc<NavGraph> {
        level.lend();
        let graphs = self.graphs.read();
        if !wants_shelving(&graphs.plain) {
            return graphs.plain.clone();
        }
        drop(graphs);
        let mut graphs = self.graphs.write();
        graphs.shelve(level, Class::default());
        graphs.plain.clone()
    }

    /// A navigation graph with the links of `class`, or `None` if the budget ran out while it caught up with the edits.
    pub fn get(
        &self,
        level: &OwnedLevel,
        edits: &EditLog,
        class: Class,
        upkeep: Upkeep,
        budget: &mut Budget,
    ) -> Result<Option<Arc<NavGraph>>> {
        if class == Class::default() {
            return Ok(Some(self.plain(level)));
        }
        level.lend();
        let graphs = self.graphs.read();
        let class = graphs.stand_in(level, class);
        let Some(nav_graph) = graphs.ready(edits, class, upkeep) else {
            drop(graphs);
            return self.get_own(level, edits, class, upkeep, budget);
        };
        nav_graph.last_use.store(self.clock.load(Ordering::Relaxed), Ordering::Relaxed);
        Ok(Some(nav_graph.clone()))
    }

    /// The navigation graph of this very class, even if another has the same links for now.
    pub fn get_own(
        &self,
        level: &OwnedLevel,
        edits: &EditLog,
        class: Class,
        upkeep: Upkeep,
        budget: &mut Budget,
    ) -> Result<Option<Arc<NavGraph>>> {
        level.lend();
        let nav_graph = self.graphs.write().tend(level, edits, class, upkeep, budget)?;
        Ok(nav_graph.inspect(|it| it.last_use.store(self.clock.fetch_add(1, Ordering::Relaxed), Ordering::Relaxed)))
    }

    pub fn is_eager(&self, level: &Level, class: Class) -> bool {
        let graphs = self.graphs.read();
        graphs.eager.contains_key(&graphs.stand_in(level, class))
    }

    /// One that is eager.
    pub fn get_mut(&mut self, level: &OwnedLevel, class: Class) -> &mut NavGraph {
        level.lend();
        let Graphs { plain, eager, .. } = self.graphs.get_mut();
        exclusive(eager.get_mut(&class).unwrap_or(plain))
    }

    /// One that is eager, with nothing shelved or dropped, as a trial needs it.
    pub fn as_it_is(&self, level: &OwnedLevel, class: Class) -> Arc<NavGraph> {
        level.lend();
        let graphs = self.graphs.read();
        graphs.eager.get(&class).unwrap_or(&graphs.plain).clone()
    }

    pub fn cache_limit(&self) -> usize {
        self.graphs.read().cache_limit
    }

    pub fn set_cache_limit(&mut self, level: &Level, bytes: usize) {
        let graphs = self.graphs.get_mut();
        if std::mem::replace(&mut graphs.cache_limit, bytes) == bytes {
            return;
        }
        graphs.all_mut().for_each(|nav_graph| exclusive(nav_graph).limit_cache(level, bytes));
        graphs.trim(level);
    }

    pub fn trim(&mut self, level: &Level) {
        self.graphs.get_mut().trim(level);
    }

    /// The plain class and the eager ones.
    pub fn eager_count(&self) -> usize {
        1 + self.graphs.read().eager.len()
    }

    pub fn class_count(&self) -> usize {
        self.graphs.read().all().count()
    }

    pub fn bytes(&self) -> usize {
        let graphs = self.graphs.read();
        let shared = graphs.plain.links.pool().bytes() + graphs.plain.links.helpers().bytes();
        shared + graphs.all().map(|nav_graph| nav_graph.bytes()).sum::<usize>()
    }
}

/// Following edits.
impl NavGraphs {
    /// Takes the memory that following an edit will need.
    pub fn reserve(&mut self, level: &Level, touched: &[Rect]) -> Result<()> {
        let Graphs { plain, eager, .. } = self.graphs.get_mut();
        let tiles: usize = touched.iter().map(|rect| rect.tile_count()).sum();
        let (sheets, mut bytes) = (tiles.min(level.terrain.sheet_count()), 0);
        let added = level.terrain.sheet_count() - plain.links.sheet_count();
        plain.links.pool().reserve(2 * sheets + 9)?;
        for nav_graph in eager.values_mut().chain([plain]).filter(|_| added > 0 || tiles > FEW_TILES) {
            exclusive(nav_graph).links.reserve(level, touched)?;
            bytes += nav_graph.links.bytes_for(sheets.max(added));
        }
        if sheets.max(added) > FEW_TILES { memory::probe(bytes) } else { Ok(()) }
    }

    /// Hears that the sheets of some tiles are free now.
    pub fn vacate(&mut self, level: &OwnedLevel, sheets: &[u32], tiles: &[Rect]) {
        level.lend();
        let graphs = self.graphs.get_mut();
        graphs.lazy.clear();
        graphs.all_mut().for_each(|nav_graph| exclusive(nav_graph).vacate(level, sheets, tiles));
        // The patches around them must forget that they were there.
        self.follow(level, Touched::ground(tiles));
        let mut pool = self.graphs.get_mut().plain.links.pool();
        tiles.iter().for_each(|tile| pool.vacate(level, tile.min.tile()));
    }

    pub fn follow(&mut self, level: &OwnedLevel, touched: Touched) {
        level.lend();
        let graphs = self.graphs.get_mut();
        let weight = graphs.plain.links.weight();
        exclusive(&mut graphs.plain).follow(level, touched.rects, |links| links.follow_as_plain(level, touched));
        graphs.follow(level, touched);
        if graphs.plain.links.weight() > weight {
            graphs.trim(level);
        }
    }

    /// Forgets cheaper ground that has been laid since, and taken back.
    pub fn set_least_factor(&mut self, factor: f32) {
        exclusive(&mut self.graphs.get_mut().plain).links.least_factor = factor;
    }

    /// Hears that ground with any of these tags has other costs now.
    pub fn follow_tag_costs(&mut self, level: &OwnedLevel, ground: Tags) {
        level.lend();
        let graphs = self.graphs.get_mut();
        let mut touched: Vec<Rect> = graphs.plain.links.pool().tiles_with(ground).map(Tile::rect).collect();
        touched.sort_unstable_by_key(|rect| rect.min.tile());
        graphs.follow(level, Touched::costs(&touched));
        // Its tag cost table changes even if no tile does.
        graphs.lazy.clear();
    }
}

impl Graphs {
    fn all(&self) -> impl Iterator<Item = &Arc<NavGraph>> {
        self.eager.values().chain(self.lazy.values().map(|lazy| &lazy.0)).chain([&self.plain])
    }

    fn all_mut(&mut self) -> impl Iterator<Item = &mut Arc<NavGraph>> {
        self.eager.values_mut().chain(self.lazy.values_mut().map(|lazy| &mut lazy.0)).chain([&mut self.plain])
    }

    /// Tags that nothing on the level has make no class of their own.
    fn stand_in(&self, level: &Level, class: Class) -> Class {
        if self.eager.contains_key(&class) { class } else { self.plain.links.pool().simplest(level, class) }
    }

    fn ready(&self, edits: &EditLog, class: Class, upkeep: Upkeep) -> Option<&Arc<NavGraph>> {
        let lazy = || self.lazy.get(&class).filter(|lazy| upkeep == Upkeep::Lazy && lazy.1 == edits.now());
        let other = || self.eager.get(&class).or_else(|| Some(&lazy()?.0));
        let nav_graph = if class == Class::default() { &self.plain } else { other()? };
        let is_behind = nav_graph.links.has_stale_leaps() || nav_graph.links.has_lost_leaps();
        (!is_behind && !wants_shelving(nav_graph)).then_some(nav_graph)
    }

    /// Makes a class's graph, or brings it up to date.
    fn tend(
        &mut self,
        level: &Level,
        edits: &EditLog,
        class: Class,
        upkeep: Upkeep,
        budget: &mut Budget,
    ) -> Result<Option<Arc<NavGraph>>> {
        if class == Class::default() {
            self.shelve(level, class);
            return Ok(Some(self.plain.clone()));
        }
        // It is out of its list meanwhile, so one that runs out of memory is dropped.
        let eager = self.eager.remove(&class);
        let is_eager = eager.is_some() || upkeep == Upkeep::Eager;
        let known = eager.map_or_else(|| self.take_lazy(level, edits, class), |eager| Ok(Some(eager)))?;
        let mut nav_graph = match known.filter(|known| !known.links.has_lost_leaps()) {
            Some(known) => known,
            None => self.new_graph(level, class, budget)?,
        };
        // Nobody is given a graph whose leaps are stale.
        let is_done = !nav_graph.links.has_stale_leaps()
            || exclusive(&mut nav_graph).follow(level, &[], |links| links.renew_leaps(level, budget))?.is_done();
        if is_eager {
            self.eager.insert(class, nav_graph);
        } else {
            self.lazy.insert(class, (nav_graph, edits.now()));
        }
        self.shelve(level, class);
        Ok(self.get_mut(class).filter(|_| is_done).cloned())
    }

    fn get_mut(&mut self, class: Class) -> Option<&mut Arc<NavGraph>> {
        let lazy = self.lazy.get_mut(&class).map(|lazy| &mut lazy.0);
        self.eager.get_mut(&class).or(lazy).or((class == Class::default()).then_some(&mut self.plain))
    }

    /// Takes a lazy graph out of its list and tells it of the edits that it has missed, unless those are many.
    fn take_lazy(&mut self, level: &Level, edits: &EditLog, class: Class) -> Result<Option<Arc<NavGraph>>> {
        let Some((mut nav_graph, cursor)) = self.lazy.remove(&class) else { return Ok(None) };
        if cursor == edits.now() {
            return Ok(Some(nav_graph));
        }
        let tiles_in = |rect: Rect| rect.grown(EDIT_REACH).tile_count();
        let are_few = |rects| Iterator::map(rects, tiles_in).try_fold(MOST_TILES_MISSED, usize::checked_sub).is_some();
        let Some(missed) = edits.rects_since(cursor).filter(|rects| are_few(rects.clone())) else { return Ok(None) };
        let (missed, own) = (try_collect(missed)?, exclusive(&mut nav_graph));
        own.links.reserve(level, &missed)?;
        own.follow(level, &missed, |links| links.follow(level, Touched::ground(&missed), &self.plain.links));
        Ok(Some(nav_graph))
    }

    fn new_graph(&mut self, level: &Level, class: Class, budget: &mut Budget) -> Result<Arc<NavGraph>> {
        let most = (MAX_LISTED_SHEETS / level.terrain.sheet_count().max(1)).clamp(MIN_CLASSES, MAX_CLASSES);
        while self.eager.len() + self.lazy.len() >= most {
            let worth = |nav_graph: &&Arc<NavGraph>| {
                (
                    nav_graph.index.is_in_use() || nav_graph.navmesh.read().is_in_use(),
                    self.eager.contains_key(&nav_graph.links.class),
                    nav_graph.last_use.load(Ordering::Relaxed),
                )
            };
            let others = self.all().filter(|nav_graph| nav_graph.links.class != Class::default());
            let Some(class) = others.min_by_key(worth).map(|nav_graph| nav_graph.links.class) else { break };
            self.eager.remove(&class);
            self.lazy.remove(&class);
        }
        budget.spend(level.terrain.sheet_count() / 8);
        Ok(NavGraph::new(Links::new(level, &self.plain.links, class)?))
    }

    /// Takes in what queries have linked of a class, unless one is at work on it.
    fn shelve(&mut self, level: &Level, class: Class) {
        if let Some(nav_graph) = self.get_mut(class).and_then(Arc::get_mut)
            && nav_graph.links.has_new_patches()
        {
            nav_graph.links.shelve();
            self.trim(level);
        }
    }

    /// Has every class give up the same share of its patches, if they are over the limit.
    fn trim(&mut self, level: &Level) {
        let is_cached = |nav_graph: &NavGraph| !nav_graph.preparation.keeps_all_links;
        let weight: usize = self.all().filter(|it| is_cached(it)).map(|nav_graph| nav_graph.links.weight()).sum();
        if weight <= self.cache_limit {
            return;
        }
        // A little more goes than has to, so that not every query comes here.
        let share = 0.97 * self.cache_limit as f64 / weight as f64;
        for NavGraph { links, .. } in self.all_mut().filter_map(Arc::get_mut).filter(|it| is_cached(it)) {
            links.shelve();
            links.shed(level, (share * links.weight() as f64) as usize);
        }
    }

    fn follow(&mut self, level: &Level, touched: Touched) {
        let mut pool = self.plain.links.pool();
        if pool.has_stacks() {
            touched.rects.iter().flat_map(|rect| rect.grown(EDIT_REACH).tiles()).for_each(|tile| pool.forget(tile));
        }
        drop(pool);
        for nav_graph in self.eager.values_mut() {
            exclusive(nav_graph).follow(level, touched.rects, |links| links.follow(level, touched, &self.plain.links));
        }
    }
}

fn wants_shelving(nav_graph: &Arc<NavGraph>) -> bool {
    nav_graph.links.has_new_patches() && Arc::strong_count(nav_graph) == 1
}

fn exclusive(nav_graph: &mut Arc<NavGraph>) -> &mut NavGraph {
    Arc::get_mut(nav_graph).expect("a navigation graph is shared only during a query")
}
