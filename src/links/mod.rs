//! The graph that searches run on: which steps one class of mover can take from each floor.
//!
//! It is derived from the [`Level`](super::Level), a tile at a time as it is read, and kept up to date column by column
//! as that is edited.

mod blocks;
mod cache;
mod census;
mod clearance;
pub(crate) mod cluster;
mod connect;
mod helpers;
mod journal;
mod leaps;
mod linking;
mod patch;
mod pool;
mod refresh;
mod rim;
#[cfg(test)]
mod tests;
mod trial;
mod turns;
mod upkeep;
mod wide;
mod window;

use std::ops::Deref;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bitflags::bitflags;
use glam::DVec3;
use parking_lot::{Mutex, MutexGuard, RwLock};
use smallvec::SmallVec;

pub(crate) use self::blocks::BlockLinker;
use self::cache::Cache;
pub(crate) use self::helpers::{HelperIndex, HelperLink, LeastCost};
pub(crate) use self::journal::{Entry as JournalEntry, Journal, Mark};
use self::leaps::Leaps;
pub(crate) use self::leaps::{Climb, Flight, Trajectory, TrajectoryRecord};
use self::linking::Bill;
use self::patch::Patch;
pub(crate) use self::pool::Pool;
pub(crate) use self::rim::{Crossing, GRAIN, Rim};
use self::turns::Turns;
pub(crate) use self::upkeep::{EDIT_REACH, FEW_TILES};
use crate::Cell;
use crate::level::{
    BodyInCells, Class, Cost, Effect, FeatureId, Layer, Level, Loan, Node, Pace, Rules, Slots, TagCostTable,
};
use crate::memory::{TryGrow, prefetch};
use crate::space::{Column, Dir, Dirs, Height, Tile, cells_of};

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Traits: u8 {
        /// The mover can stand here.
        const STANDS = 1;
        /// It and its neighbours are level, of one cost and joined as on a flat map, so [`Turns`] applies.
        const PLAIN = 2;
        /// It has steps to or from another deck.
        const CROSSES = 4;
        /// A helper edge or a leap starts or ends here.
        const RIDES = 8;
        /// It has a [`Rim`].
        const RIM = 16;
        /// It is in or by a tight gap, so its rim may say something else than its steps.
        const TIGHT = 32;
    }
}

/// A floor's steps on its own deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Way {
    /// The neighbours that it can step to.
    pub out: Dirs,
    /// The neighbours that can step to it.
    pub back: Dirs,
    pub traits: Traits,
}

impl Way {
    pub fn stands(self) -> bool {
        self.traits.contains(Traits::STANDS)
    }

    pub fn is_plain(self) -> bool {
        self.traits.contains(Traits::PLAIN)
    }

    /// Whether it is plain and has every step. Then all four squares around it are joined both ways.
    #[inline]
    pub fn is_open(self) -> bool {
        self.is_plain() & (self.out == Dirs::ALL)
    }

    /// Whether its straight steps are simply the four on its own deck, both ways.
    #[inline]
    fn is_regular(self) -> bool {
        (self.out.0 & self.back.0 & 15 == 15) & !self.traits.intersects(Traits::CROSSES | Traits::RIM)
    }

    pub fn has_extras(self) -> bool {
        self.traits.intersects(Traits::CROSSES | Traits::RIDES)
    }

    pub fn steps(self, flow: Flow) -> Dirs {
        match flow {
            Flow::Forward => self.out,
            Flow::Backward => self.back,
            Flow::Either => Dirs(self.out.0 | self.back.0),
        }
    }
}

/// Which way links are followed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Flow {
    #[default]
    Forward,
    Backward,
    /// As if every link were two-way.
    Either,
}

impl Flow {
    fn follows(self, out: bool, back: bool) -> bool {
        out && self != Flow::Backward || back && self != Flow::Forward
    }
}

/// How links are followed and priced.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Travel {
    pub flow: Flow,
    /// The mover's pace, or `None` to keep off helper edges.
    pub pace: Option<Pace>,
    /// Bounds allow for helper edges that cost less than their price by this share.
    pub rebate: f32,
}

impl Travel {
    pub fn on_foot(flow: Flow) -> Self {
        Self { flow, pace: None, rebate: 0.0 }
    }

    pub fn at(flow: Flow, pace: Pace) -> Self {
        Self { flow, pace: Some(pace), rebate: 0.0 }
    }

    pub fn reversed(self) -> Self {
        let flow = match self.flow {
            Flow::Forward => Flow::Backward,
            Flow::Backward => Flow::Forward,
            Flow::Either => Flow::Either,
        };
        Self { flow, ..self }
    }
}

/// How a link is taken. Steps sort before helper edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Via {
    Step(Dir),
    Helper(FeatureId),
}

impl Via {
    pub fn helper(self) -> Option<FeatureId> {
        match self {
            Via::Step(_) => None,
            Via::Helper(id) => Some(id),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub to: Node,
    pub cost: Cost,
    pub via: Via,
}

/// A step between floors on different decks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct DeckStep {
    to: Node,
    dir: Dir,
    out: bool,
    back: bool,
}

type DeckSteps = SmallVec<[DeckStep; 3]>;

/// Whether all of a slot's neighbours are on its sheet.
#[inline(always)]
fn is_inner(node: Node) -> bool {
    (1..15).contains(&(node.0 & 15)) & (1..15).contains(&(node.0 >> 4 & 15))
}

/// Stands for a sheet that does not exist. No step leads to one.
const NO_SHEET: u32 = 0;

/// The line that `slot` lies on for a run in `dir`, and how far along that line it is.
#[inline]
pub(crate) fn line_and_place(slot: u8, dir: Dir) -> (u8, u8) {
    let (line, place) = if dir.dz() == 0 { (slot >> 4, slot & 15) } else { (slot & 15, slot >> 4) };
    (line, if dir as u8 & 1 == 0 { place } else { 15 - place })
}

/// The inverse of [`line_and_place`].
#[inline]
pub(crate) fn slot_at(line: u8, place: u8, dir: Dir) -> u8 {
    let along = if dir as u8 & 1 == 0 { place } else { 15 - place };
    if dir.dz() == 0 { line << 4 | along } else { along << 4 | line }
}

/// What all the classes of one level share.
#[derive(Default)]
struct Common {
    loan: Loan,
    /// The plain class keeps these two for all, so that they need not be linked to know them.
    helpers: RwLock<HelperIndex>,
    floor_count: AtomicUsize,
    pool: Mutex<Pool>,
    bill: Bill,
    scratch: Mutex<Option<Box<connect::Scratch>>>,
    /// What every class has for a free sheet.
    vacant: Arc<Patch>,
}

pub(crate) struct Links {
    pub class: Class,
    /// Its body, if it has one.
    pub body: Option<BodyInCells>,
    pub rules: Rules,
    pub cost_table: TagCostTable,
    pub turns: Arc<Turns>,
    pub journal: Journal,
    /// No floor has ever had a lower cost factor, and the tag cost table gives no helper edge a lower one.
    pub least_factor: f32,
    pub least_edge_factor: f32,
    common: Arc<Common>,
    cache: Cache,
    /// Whether these are the grid's own links of the plain class. The base of a wide square may be of that class too.
    is_plain: bool,
    /// Only the plain class of a tile map has every patch at all times.
    may_lack: bool,
    /// For each sheet, if this is the plain class.
    floor_counts: Vec<u16>,
    /// The links that its own are made from: for a square wider than a cell those that each cell of it follows, and for a
    /// body that leaps its steps.
    base: Option<Box<Links>>,
    leaps: Option<Box<Leaps>>,
    is_on_trial: bool,
    refresher: Option<Box<refresh::Refresher>>,
}

impl Links {
    pub fn node_count(&self) -> usize {
        self.sheet_count() * Tile::SLOTS
    }

    pub fn sheet_count(&self) -> usize {
        self.cache.len()
    }

    /// Whether every link leads back too, so that a trip takes as long in either direction. It looks at every floor.
    pub fn is_symmetric(&self) -> bool {
        self.floors().all(|node| {
            self.way(node).out == self.way(node).back
                && self.deck_steps_of(node).iter().all(|deck_step| deck_step.out == deck_step.back)
                && self.helper_links_of(node).all(|helper_link| helper_link.two_way)
        })
    }

    #[inline(always)]
    fn patch(&self, node: Node) -> &Patch {
        self.patch_of(node.sheet())
    }

    /// How many floors of the level are not blocked. The mover may not fit on all of them.
    pub fn floor_count(&self) -> usize {
        self.common.floor_count.load(Ordering::Relaxed)
    }

    pub fn floor_count_of(&self, sheet: usize) -> usize {
        self.patch_of(sheet).floor_count.into()
    }

    pub fn floors_of(&self, sheet: usize) -> impl Iterator<Item = Node> + '_ {
        (0..=u8::MAX).map(move |slot| Node::new(sheet as u32, slot)).filter(|&node| self.way(node).stands())
    }

    /// The least and the greatest cost factor of the surfaces of a sheet that the mover is not barred from, whether or not
    /// it fits there. This links nothing.
    pub fn factors_of(&self, level: &Level, sheet: usize) -> Option<[f32; 2]> {
        let (factors, tags) = level.terrain.surfaces_of(sheet)?;
        let tile = level.terrain.sheet_place(sheet).0;
        let covers: SmallVec<[_; 4]> =
            level.areas_in(tile, tile.rect()).filter(|area| area.1 != Effect::Block).collect();
        if covers.is_empty() && tags & self.class.barred == 0 && !self.cost_table.minds(tags) {
            return Some(factors);
        }
        let factor_in = |slot| {
            let floor = level.terrain.floor_at(Node::new(sheet as u32, slot), &[], 0)?;
            let surface = level.covered(tile.column(slot), &floor, covers.iter().copied(), 0)?;
            (surface.tags & self.class.barred == 0)
                .then(|| self.cost_table.factors(surface.cost.0, surface.tags).choice)
        };
        let each = level.terrain.used(sheet).iter().filter_map(factor_in).map(|factor| [factor; 2]);
        each.reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
    }

    /// This links every tile: see [`link_all`](Self::link_all).
    pub fn floors(&self) -> impl Iterator<Item = Node> + '_ {
        (0..self.sheet_count()).flat_map(|sheet| self.floors_of(sheet))
    }

    #[inline]
    pub fn way(&self, node: Node) -> Way {
        self.patch(node).way(node.slot())
    }

    /// Whether a step leads from the sheet of `node` to another deck.
    #[inline]
    pub fn is_by_another_deck(&self, node: Node) -> bool {
        self.patch(node).has_deck_steps()
    }

    /// Those of a sheet that have such a step.
    pub fn floors_by_another_deck(&self, sheet: u32) -> Slots {
        self.patch_of(sheet as usize).slots_with_deck_steps()
    }

    /// Whether all of a sheet's slots are open floors.
    #[inline]
    pub fn is_open(&self, sheet: usize) -> bool {
        self.patch_of(sheet).open_count == Tile::SLOTS as u16
    }

    /// `None` for a floor of a square, and for one that a body can leave in all four directions.
    #[inline]
    pub fn rim(&self, node: Node) -> Option<&Rim> {
        self.patch(node).rim(node.slot())
    }

    /// For the row of a sheet that holds `node`, a bit for each floor, and one for each that is not [regular](Way::is_regular).
    #[inline]
    pub fn row_of(&self, node: Node) -> [u16; 2] {
        self.patch(node).rows[usize::from(node.slot() >> 4)]
    }

    /// Asks for what an outline round the floors of a sheet reads.
    pub fn prefetch_edges(&self, sheet: u32) {
        self.patch_of(sheet as usize).prefetch_edges();
    }

    /// Whether so many floors of a row, from `first` on, have the height of `model`, and whether they have its costs.
    #[inline]
    pub fn are_like(&self, model: Node, first: Node, count: u8, minds_heights: bool) -> [bool; 2] {
        let (own, patch) = (self.patch(model), self.patch(first));
        let is_level = !minds_heights || patch.height.uniform() == Some(own.height.get(model.slot()));
        if is_level && !self.cost_table.has_dislikes() && patch.factor.uniform() == Some(own.factor.get(model.slot())) {
            return [minds_heights, true];
        }
        self.are_each_like(model, first, count, minds_heights)
    }

    #[inline(never)]
    fn are_each_like(&self, model: Node, first: Node, count: u8, minds_heights: bool) -> [bool; 2] {
        let (height, factors) = self.patch(model).ground(model.slot());
        let patch = self.patch(first);
        let slots = || (0..count).map(|place| first.slot() + place);
        let is_level = minds_heights && slots().all(|slot| patch.height.get(slot) == height);
        let has_one_cost = !self.cost_table.has_dislikes() && patch.factor.uniform() == Some(factors.choice);
        [is_level, has_one_cost || slots().all(|slot| patch.ground(slot).1 == factors)]
    }

    /// Whether a sheet has any link but steps on its deck that lead both ways.
    pub fn has_odd_links(&self, sheet: usize) -> bool {
        let patch = self.patch_of(sheet);
        patch.has_deck_steps() || patch.has_rides() || patch.one_way_count > 0
    }

    /// The cost factor that routes are chosen by.
    #[inline]
    pub fn factor(&self, node: Node) -> f32 {
        self.patch(node).factor.get(node.slot())
    }

    /// How many times over a floor's time counts, or 1 if it is not disliked.
    pub fn dislike_of(&self, node: Node) -> f32 {
        (self.factor(node) / self.time_factor(node)).max(1.0)
    }

    #[inline]
    pub fn dislikes(&self, node: Node) -> bool {
        self.cost_table.has_dislikes() && self.dislike_of(node) > 1.0
    }

    /// The one that they are timed by, which differs for a mover with dislikes.
    #[inline]
    pub fn time_factor(&self, node: Node) -> f32 {
        self.patch(node).ground(node.slot()).1.time
    }

    #[inline]
    pub fn height(&self, node: Node) -> Height {
        self.patch(node).height.get(node.slot())
    }

    /// Asks for what tells where a floor lies.
    #[inline]
    pub fn prefetch(&self, node: Node) {
        if let Some(patch) = self.cache.shelved(node.sheet()) {
            prefetch(&patch.tile);
            prefetch(&patch.height);
        }
    }

    /// This links nothing.
    #[inline(always)]
    pub fn column(&self, node: Node) -> Column {
        let tile =
            self.cache.shelved(node.sheet()).map_or_else(|| self.unshelved_tile(node.sheet()), |patch| patch.tile);
        tile.column(node.slot())
    }

    #[cold]
    #[inline(never)]
    fn unshelved_tile(&self, sheet: usize) -> Tile {
        self.cache
            .unshelved(sheet)
            .map_or_else(|| self.common.loan.level().terrain.sheet_place(sheet).0, |patch| patch.tile)
    }

    pub fn helpers(&self) -> impl Deref<Target = HelperIndex> {
        self.common.helpers.read_recursive()
    }

    pub fn pool(&self) -> MutexGuard<'_, Pool> {
        self.common.pool.lock()
    }

    pub fn cell(&self, node: Node) -> Cell {
        self.column(node).cell_at(self.height(node))
    }

    /// Where the middle of the mover's body is when it stands on `node`, in grid space.
    pub fn point(&self, node: Node) -> DVec3 {
        let (column, middle) = (self.column(node), 0.5 + self.class.center_offset());
        DVec3::new(f64::from(column.x) + middle, cells_of(self.height(node)), f64::from(column.z) + middle)
    }

    /// The floor of `cell`, if the mover can stand on it.
    pub fn node_in(&self, level: &Level, cell: Cell) -> Option<Node> {
        self.nodes_in(level, cell.column()).find(|&node| self.cell(node) == cell)
    }

    /// The floors of a column that the mover can stand on.
    pub fn nodes_in<'a>(&'a self, level: &'a Level, column: Column) -> impl Iterator<Item = Node> + 'a {
        let nodes = level.terrain.sheets_of(column.tile()).iter().map(move |&sheet| Node::new(sheet, column.slot()));
        nodes.filter(|&node| self.way(node).stands())
    }

    /// The sheet beside `sheet` on its deck. Meaningful only where a step leads there.
    #[inline]
    pub fn sheet_beside(&self, sheet: usize, dir: Dir) -> usize {
        self.patch_of(sheet).sheet_beside(dir)
    }

    /// The slot beside `node` on its deck. Meaningful only where its [`Way`] has that step.
    #[inline(always)]
    pub fn beside(&self, node: Node, dir: Dir) -> Node {
        self.offset(node, dir.dx(), dir.dz())
    }

    /// As [`beside`](Self::beside), for a step given as its parts.
    #[inline(always)]
    pub fn offset(&self, node: Node, dx: i32, dz: i32) -> Node {
        self.patch(node).offset(node, dx, dz)
    }

    /// Of the steps in `dirs`, all that cost at most the `worth` of the slot that they lead to, and a few that cost more.
    /// `worth` is given what `page` makes of that slot's sheet. Nothing branches on a step, as most fail and which is hard
    /// to predict.
    #[inline(always)]
    pub fn steps_worth<Page: Copy>(
        &self,
        node: Node,
        dirs: Dirs,
        page: impl Fn(usize) -> Page,
        worth: impl Fn(Page, u8) -> i64,
    ) -> Dirs {
        let own = (&self.patch(node).factor, page(node.sheet()));
        let factor = own.0.get(node.slot());
        let mut passing = 0;
        let mut weigh = |dir, (factors, page): (&Layer<f32>, Page), slot| {
            let least = self.rules.least_step_cost(dir, [factor, factors.get(slot)]);
            passing |= u8::from(worth(page, slot) as f64 >= least) << dir as u8;
        };
        if is_inner(node) {
            Dir::each(
                #[inline(always)]
                |dir| weigh(dir, own, node.slot().wrapping_add(dir.slot_stride())),
            );
        } else {
            Dir::each(
                #[inline(always)]
                |dir| {
                    let to = self.beside(node, dir);
                    weigh(dir, (&self.patch_of(to.sheet()).factor, page(to.sheet())), to.slot());
                },
            );
        }
        Dirs(passing & dirs.0)
    }

    #[inline]
    pub fn step_cost(&self, from: Node, to: Node, dir: Dir) -> Cost {
        self.rules.step_cost(dir, self.height(to) - self.height(from), [self.factor(from), self.factor(to)])
    }

    /// The time that a link of `node` takes, as a cost.
    pub fn timed_cost(&self, node: Node, Link { to, via, cost }: Link, pace: Pace) -> Cost {
        match via {
            Via::Step(dir) => self.rules.step_cost(
                dir,
                self.height(to) - self.height(node),
                [node, to].map(|end| self.time_factor(end)),
            ),
            Via::Helper(id) if id.is_a_leap() => cost,
            Via::Helper(id) => {
                self.helper_links_of(node).find(|link| link.id == id).map_or(cost, |link| link.timed_cost(pace))
            }
        }
    }

    /// The link from one floor to another that is a step, or else the helper edge that is named.
    pub fn link_between(&self, from: Node, to: Node, helper_edge: Option<FeatureId>, pace: Pace) -> Option<Link> {
        let mut found = None;
        self.each_link_to(
            from,
            Travel::at(Flow::Forward, pace),
            |node| node == to,
            |link| {
                found = found.or((link.to == to && link.via.helper() == helper_edge).then_some(link));
            },
        );
        found
    }

    /// Visits every link of `node`.
    #[inline]
    pub fn each_link(&self, node: Node, travel: Travel, visit: impl FnMut(Link)) {
        self.each_link_to(node, travel, |_| true, visit);
    }

    /// As [`each_link`](Self::each_link), but spares the pricing of steps to floors that are not `wanted`.
    #[inline]
    pub fn each_link_to(&self, node: Node, travel: Travel, wanted: impl Fn(Node) -> bool, mut visit: impl FnMut(Link)) {
        let way = self.way(node);
        let (height, factor) = (self.height(node), self.factor(node));
        for (dir, to) in way.steps(travel.flow).map(|dir| (dir, self.beside(node, dir))).filter(|&(_, to)| wanted(to)) {
            let cost = self.rules.step_cost(dir, self.height(to) - height, [factor, self.factor(to)]);
            visit(Link { to, cost, via: Via::Step(dir) });
        }
        if way.has_extras() {
            self.each_extra_link(node, travel, &mut visit);
        }
    }

    /// Visits every floor that one step joins to `node`, in either direction.
    #[inline]
    pub fn each_neighbour(&self, node: Node, mut visit: impl FnMut(Node)) {
        self.way(node).steps(Flow::Either).for_each(|dir| visit(self.beside(node, dir)));
        self.deck_steps_of(node).iter().for_each(|deck_step| visit(deck_step.to));
    }

    /// Visits the links of `node` that its [`Way`] does not list: steps to other decks, and helper edges.
    pub fn each_extra_link(&self, node: Node, travel: Travel, visit: &mut dyn FnMut(Link)) {
        for &DeckStep { to, dir, .. } in self.deck_steps_of(node).iter().filter(|c| travel.flow.follows(c.out, c.back))
        {
            visit(Link { to, cost: self.step_cost(node, to, dir), via: Via::Step(dir) });
        }
        let Some(pace) = travel.pace else { return };
        for helper_link in self.helper_links_of(node) {
            let leaves = helper_link.from == node;
            if helper_link.two_way || travel.flow.follows(leaves, !leaves) {
                visit(Link {
                    to: helper_link.far_end(node),
                    cost: helper_link.cost(pace),
                    via: Via::Helper(helper_link.id),
                });
            }
        }
    }

    /// The floors that one step in `dir` leads to. There are several where a bridge begins above a slope.
    pub fn steps_toward(&self, node: Node, dir: Dir, flow: Flow) -> impl Iterator<Item = Node> + '_ {
        let deck_steps = self.deck_steps_of(node).iter().filter(move |c| c.dir == dir && flow.follows(c.out, c.back));
        let on_deck = self.way(node).steps(flow).has(dir).then(|| self.beside(node, dir));
        on_deck.into_iter().chain(deck_steps.map(|deck_step| deck_step.to))
    }

    /// Of the floors that a step in `dir` leads to, the one nearest in height.
    #[inline(always)]
    pub fn step_toward(&self, node: Node, dir: Dir, flow: Flow) -> Option<Node> {
        let way = self.way(node);
        if way.traits.contains(Traits::CROSSES) {
            return self.nearest_step_toward(node, dir, flow);
        }
        way.steps(flow).has(dir).then(|| self.beside(node, dir))
    }

    #[inline(never)]
    fn nearest_step_toward(&self, node: Node, dir: Dir, flow: Flow) -> Option<Node> {
        let height = self.height(node);
        self.steps_toward(node, dir, flow).min_by_key(|&to| ((self.height(to) - height).abs(), self.height(to)))
    }

    /// The floor that a straight step leads to and back from, for a class that has one step at most in each direction.
    #[inline]
    pub fn only_neighbour(&self, node: Node, dir: Dir) -> Option<Node> {
        let way = self.way(node);
        if way.out.has(dir) && way.back.has(dir) {
            return Some(self.beside(node, dir));
        }
        self.deck_steps_of(node).iter().find(|step| step.dir == dir && step.out && step.back).map(|step| step.to)
    }

    /// The directions in which any step leaves `node`, on its deck or off it.
    #[inline(always)]
    pub fn exits(&self, node: Node) -> Dirs {
        let way = self.way(node);
        if way.traits.contains(Traits::CROSSES) { Dirs(way.out.0 | self.exits_off_deck(node).0) } else { way.out }
    }

    #[inline(never)]
    fn exits_off_deck(&self, node: Node) -> Dirs {
        self.deck_steps_of(node).iter().filter(|deck_step| deck_step.out).map(|deck_step| deck_step.dir).collect()
    }

    #[inline]
    fn deck_steps_of(&self, node: Node) -> &[DeckStep] {
        self.patch(node).deck_steps(node.slot())
    }

    /// The usable helper edges that start or end at `node`.
    pub fn helper_links_of(&self, node: Node) -> impl Iterator<Item = &HelperLink> {
        let stands = |end: Node| self.way(end).stands();
        self.patch(node).rides(node.slot()).iter().filter(move |link| stands(link.from) && stands(link.to))
    }

    pub fn bytes(&self) -> usize {
        let parts = self.base.as_deref().map_or(0, Links::bytes) + self.leaps.as_deref().map_or(0, Leaps::bytes);
        self.cache.bytes() + self.floor_counts.bytes() + parts + self.journal.bytes()
    }
}
