//! The [`Grid`] that a game holds: a level, its edits, and the links and indexes of each class of mover on it.

mod adoption;
mod burial;
mod edit_log;
mod edits;
mod fitting;
mod frontier;
mod ground;
mod movers_in_use;
mod nav_graph;
mod nav_graphs;
mod open_bakes;
mod places;
mod preparing;
mod recycling;
mod save;
mod snapshot;
mod stops;
mod streaming;
mod workspace;

use std::sync::Arc;

use glam::Vec3;

pub(crate) use self::adoption::Lattice;
pub(crate) use self::burial::Burial;
pub(crate) use self::edit_log::{Cursor, EditLog, Listener, RectRecord, Touch, load_rect, save_rect};
use self::movers_in_use::MoversInUse;
pub(crate) use self::nav_graph::NavGraph;
pub(crate) use self::nav_graphs::{NavGraphs, Upkeep};
pub(crate) use self::open_bakes::{Meanwhile, OpenBakes};
pub(crate) use self::places::{End, if_any};
pub(crate) use self::recycling::Lease;
use self::recycling::Recycler;
pub use self::streaming::RegionJob;
pub(crate) use self::workspace::Workspace;
use self::workspace::Workspaces;
use crate::level::{ChangeLog, Class, Level, OwnedLevel};
use crate::memory::try_collect;
use crate::snapshot::{Lineage, Stamp};
use crate::space::Rect;
use crate::{
    Body, BodyId, Budget, Cell, Feature, FeatureId, GridOptions, Layout, Legend, Mover, Result, Snap, Surface,
    Transform, check,
};

/// The floors that a mover can stand on, and everything that joins or parts them.
///
/// Queries take `&self` and may run on many threads at once. Edits take `&mut self` and hold for the next query.
pub struct Grid {
    pub(super) level: OwnedLevel,
    pub(super) nav_graphs: NavGraphs,
    pub(super) log: ChangeLog,
    pub(crate) edits: EditLog,
    pub(super) recycler: Recycler,
    pub(super) lineage: Lineage<ChangeLog>,
    pub(super) stamp: Stamp,
    pub(super) open_bakes: OpenBakes,
    pub(crate) workspaces: Workspaces,
    pub(crate) movers_in_use: MoversInUse,
}

/// One floor, as a mover finds it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FloorInfo {
    /// The cell that a mover on it stands in.
    pub cell: Cell,
    /// Its middle, at its true height.
    pub position: Vec3,
    /// Its cost factor and tags with cost areas applied, or `None` under a blocker.
    pub surface: Option<Surface>,
}

/// How large a grid is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GridStats {
    /// The floors that are not blocked.
    pub floors: usize,
    /// Helper edges, fences, extra floors and areas.
    pub features: usize,
    /// The classes of mover that have links: one for each combination of size and tags in use.
    pub classes: usize,
    /// Bytes for the level itself.
    pub level_bytes: usize,
    /// Bytes for the links and indexes of all classes.
    pub index_bytes: usize,
    /// Bytes of working memory kept for queries.
    pub search_bytes: usize,
}

impl Grid {
    /// An empty grid.
    pub fn new(options: GridOptions) -> Result<Self> {
        Self::of(Level::new(options)?)
    }

    /// An empty grid whose cells and limits suit these bodies, which get the ids from 1 up. A mover has the first of
    /// them, unless [`Mover::with_body`] gives it another.
    pub fn for_bodies(bodies: &[Body], layout: Layout) -> Result<Self> {
        Self::of(Level::for_bodies(bodies, layout)?)
    }

    /// Adds a body to those that use it. It walks on no ground that is steeper than the level was baked for.
    pub fn add_body(&mut self, body: Body) -> Result<BodyId> {
        self.level.add_body(body)
    }

    /// The body with this id.
    pub fn body(&self, id: BodyId) -> Result<Body> {
        self.level.body(id).map(|body| body.in_world)
    }

    /// Its bodies, in order of id.
    pub fn bodies(&self) -> impl ExactSizeIterator<Item = Body> {
        self.level.bodies.iter().map(|body| body.in_world)
    }

    /// Whether it was laid out as a platformer's.
    pub fn is_side_view(&self) -> bool {
        self.level.is_side_view
    }

    pub(super) fn of(level: Level) -> Result<Self> {
        let level = OwnedLevel::new(level);
        let mut grid = Self {
            nav_graphs: NavGraphs::new(&level)?,
            level,
            log: ChangeLog::default(),
            edits: EditLog::default(),
            recycler: Recycler::default(),
            lineage: Lineage::default(),
            stamp: Stamp::default(),
            open_bakes: OpenBakes::default(),
            workspaces: Workspaces::default(),
            movers_in_use: MoversInUse::default(),
        };
        grid.note_bare_tiles(0..grid.level.terrain.sheet_count());
        Ok(grid)
    }

    /// A flat grid with the default options and [`Legend`], from rows of characters or a Moving AI map.
    pub fn from_text(text: &str) -> Result<Self> {
        let mut grid = Self::new(GridOptions::default())?;
        grid.load_text(text, Cell::default(), &Legend::default())?;
        Ok(grid)
    }

    /// The options that it was made with.
    pub fn options(&self) -> &GridOptions {
        &self.level.rules.options
    }

    /// Where it lies in the world.
    pub fn transform(&self) -> Transform {
        self.level.frame.transform
    }

    /// Moves, turns or skews it. Features and agents keep their places on it, and travel times do not change.
    pub fn set_transform(&mut self, transform: Transform) -> Result<()> {
        self.level.frame = self.level.frame.moved(transform)?;
        Ok(())
    }

    /// The least and the greatest cell that has ever been part of it, or `None` while it is empty.
    pub fn bounds(&self) -> Option<[Cell; 2]> {
        self.level.bounds
    }

    /// Rises with every edit that changes anything.
    pub fn revision(&self) -> u64 {
        self.edits.len()
    }

    pub(super) fn revise(&mut self, touched: &[Rect], may_open: bool) {
        self.stamp = Stamp::default();
        if touched.is_empty() {
            return;
        }
        // Leaps change far from an edit, and even a new blocker gives rims to leap from.
        let reach = self.level.leap_reach();
        self.edits.note(touched, reach.unwrap_or(0), may_open || reach.is_some());
    }

    pub(super) fn revise_everything(&mut self) {
        self.stamp = Stamp::default();
        self.edits.note(&[Touch::EVERYTHING.rect], 0, true);
    }

    /// Takes on another level, whose sheets are numbered as its own. That is the end of its snapshots.
    pub(super) fn swap_level(&mut self, level: OwnedLevel, mut nav_graphs: NavGraphs) {
        nav_graphs.set_cache_limit(&level, self.cache_limit());
        self.level = level;
        self.nav_graphs = nav_graphs;
        self.lineage = Lineage::default();
        self.revise_everything();
        self.note_bare_tiles(0..self.level.terrain.sheet_count());
    }

    /// The vehicle that serves a link, if that is a helper edge with one.
    pub(crate) fn vehicle_of(&self, link: FeatureId) -> Option<FeatureId> {
        self.helper_edge(link)?.conveyance.vehicle()
    }

    /// The cell that holds a world position, whether or not it has a floor.
    pub fn cell_at(&self, position: Vec3) -> Result<Cell> {
        Level::cell_of("position", self.level.frame.to_grid(check::finite("position", position)?))
    }

    /// The middle of a cell's floor, at its true height; the middle of the cell's bottom if it has none.
    pub fn position_of(&self, cell: Cell) -> Vec3 {
        self.level.frame.to_world(self.level.center_of(cell))
    }

    /// The nearest floor within the snap tolerance.
    pub fn snap(&self, position: Vec3) -> Result<Snap> {
        self.level.snap("position", position)
    }

    /// A cell's floor, if it has one.
    pub fn floor(&self, cell: Cell) -> Option<FloorInfo> {
        let floor = self.level.floor_in(cell)?;
        let areas = self.level.areas_in(cell.column().tile(), Rect::of(cell.column()));
        Some(FloorInfo {
            cell,
            position: self.position_of(cell),
            surface: self.level.covered(cell.column(), &floor, areas, self.level.rules.headroom),
        })
    }

    /// The cells that `mover` can stand in, in rising order.
    pub fn floors(&self, mover: &Mover) -> Result<Vec<Cell>> {
        let links = &self.whole_nav_graph(self.class_of(mover)?)?.links;
        let mut cells = try_collect(links.floors().map(|node| links.cell(node)))?;
        cells.sort_unstable();
        Ok(cells)
    }

    /// A feature, as it was last given.
    pub fn feature(&self, id: FeatureId) -> Result<Feature> {
        self.level.placed(id).map(|placed| placed.feature())
    }

    /// A hash of everything that affects its answers. Two games that differ here have gone out of step.
    pub fn checksum(&self) -> u64 {
        self.level.checksum().finish()
    }

    #[cfg(feature = "ffi")]
    pub(crate) fn bytes(&self) -> usize {
        let stats = self.stats();
        stats.level_bytes + stats.index_bytes + stats.search_bytes
    }

    /// Counts its floors and its memory.
    pub fn stats(&self) -> GridStats {
        GridStats {
            floors: self.plain_nav_graph().links.floor_count(),
            features: self.level.features.len(),
            classes: self.nav_graphs.class_count(),
            level_bytes: self.level.bytes(),
            index_bytes: self.nav_graphs.bytes(),
            search_bytes: self.workspaces.bytes(),
        }
    }

    pub(crate) fn nav_graph(&self, class: Class) -> Result<Arc<NavGraph>> {
        self.current_nav_graph(class, Upkeep::Eager)
    }

    /// For a query that leaves nothing behind.
    pub(crate) fn nav_graph_for_a_trip(&self, class: Class) -> Result<Arc<NavGraph>> {
        self.current_nav_graph(class, Upkeep::Lazy)
    }

    /// For one that reads every floor.
    pub(crate) fn whole_nav_graph(&self, class: Class) -> Result<Arc<NavGraph>> {
        let nav_graph = self.nav_graph(class)?;
        nav_graph.links.link_all().map(|()| nav_graph)
    }

    fn current_nav_graph(&self, class: Class, upkeep: Upkeep) -> Result<Arc<NavGraph>> {
        let nav_graph = self.nav_graph_within(class, upkeep, &mut { Budget::UNLIMITED })?;
        Ok(nav_graph.expect("an unlimited budget finishes"))
    }

    /// `None` if the budget ran out while it caught up with the edits.
    pub(crate) fn nav_graph_within(
        &self,
        class: Class,
        upkeep: Upkeep,
        budget: &mut Budget,
    ) -> Result<Option<Arc<NavGraph>>> {
        let Some(nav_graph) = self.nav_graphs.get(&self.level, &self.edits, class, upkeep, budget)? else {
            return Ok(None);
        };
        // What earlier calls have linked is not this one's to pay for.
        nav_graph.links.settle_up(&mut { Budget::UNLIMITED }).map(|()| Some(nav_graph))
    }
}
