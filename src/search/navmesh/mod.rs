//! The ground that a class can walk on, as convex polygons.
//!
//! The level is cut into square *districts*. Each gets its polygons and its table when they are first needed, and again after
//! an edit. Both follow from the links in it alone, so no answer depends on when that was.
//!
//! A body's polygons end at its radius from the real walls. A square's are the lines and squares between its floors' middles,
//! made one grain thick. Either way, every floor's middle is in them, and they join the same floors as the steps do.

mod cast;
mod district;
mod doors;
mod funnel;
mod joins;
mod landmarks;
mod lines;
mod meshing;
mod nearest;
mod reader;
mod relief;
mod storey;
mod table;
mod tree;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::OnceLock;

use glam::DVec2;

pub(crate) use self::district::{District, Twin};
pub(crate) use self::funnel::{Funnel, Strings};
pub(crate) use self::landmarks::{Bearings, Landmarks};
pub(crate) use self::lines::Footing;
pub(crate) use self::reader::{Reader, Spot};
pub(crate) use self::table::{CELL, Table, toll};
pub(crate) use self::tree::Tree;
use crate::level::{Level, Node};
use crate::links::{BlockLinker, GRAIN, Links, Mark};
use crate::memory::{TryGrow, prefetch, probe_batch};
use crate::space::{Column, Dir, Rect, Tile};
use crate::{Budget, Progress, Result};

/// That of a body's districts, in columns. A square's ground has more corners to a cell, so its districts are half as wide.
pub(crate) const MAX_SIDE: i32 = 64;
/// An edit spoils no more districts than this, as a rule.
const FEW_DISTRICTS: usize = 16;
/// Stands for a district that does not exist.
const NONE: u32 = u32::MAX;

/// The nearest point whose coordinates are whole grains.
#[inline]
fn on_the_grain(at: DVec2) -> DVec2 {
    // A sum this large has no finer bits.
    const LARGE: f64 = 1.5 * (1_u64 << 52) as f64 * GRAIN;
    at + LARGE - LARGE
}

/// The columns whose links a district is made from.
fn read_for(corner: Column, side: i32) -> Rect {
    Rect { min: corner, max: corner.offset(side, side) }.grown(2)
}

/// What is known of one sheet.
#[derive(Clone, Copy, Default)]
struct Leaf {
    /// Meaningful only while it has spans.
    district: u32,
    /// Its tile's corner, from that of the district.
    place: [u8; 2],
    spans: u16,
    /// The least and the greatest, or 0 if it has no surface for the class.
    factors: [f32; 2],
}

/// A district, and what has been worked out for it.
#[derive(Default)]
#[repr(C, align(64))]
struct Plot {
    table: OnceLock<Table>,
    /// The districts beside it, in the order of [`Dir::STRAIGHT`].
    around: [u32; 4],
    corner: Column,
    /// Those that lie in it, and how many sheets with spans lie in it or on its far borders.
    spans: u32,
    sheets: u32,
    changed_at: u64,
    is_waiting: bool,
    polygons: OnceLock<District>,
}

#[derive(Default)]
pub(crate) struct Navmesh {
    mark: Mark,
    /// Of a district, in columns.
    side: i32,
    leaves: Vec<Leaf>,
    /// The sheets that edits have touched since they were counted.
    uncounted: Vec<u32>,
    plots: Vec<Plot>,
    by_corner: BTreeMap<Column, u32>,
    /// The one that was last looked up there. Sheets that follow one another mostly lie together.
    last_found: u32,
    /// The districts that have lost their last span, and lie nowhere.
    vacant: Vec<u32>,
    /// How often each cost factor is a sheet's least or greatest, by its bits.
    factors: BTreeMap<u32, u32>,
    /// The districts that have not been prepared since they were made or spoilt. It has room for all.
    waiting: Vec<u32>,
    /// Counts the times that it has heard of edits.
    clock: u64,
    landmarks: Landmarks,
}

/// Hearing of edits.
impl Navmesh {
    pub fn is_in_use(&self) -> bool {
        self.clock > 0
    }

    fn is_current(&self, links: &Links) -> bool {
        self.mark == links.journal.now() && self.leaves.len() == links.sheet_count() && self.uncounted.is_empty()
    }

    /// Hears of sheets that an edit has touched, whether or not their links have changed.
    pub fn recount(&mut self, sheets: impl Iterator<Item = u32>) {
        if self.leaves.is_empty() {
            return;
        }
        let known = self.leaves.len();
        if self.uncounted.try_extend(sheets.filter(|&sheet| (sheet as usize) < known)).is_err() {
            self.mark = Mark::default();
        }
        if self.uncounted.len() > 2 * known {
            self.uncounted.sort_unstable();
            self.uncounted.dedup();
        }
    }

    /// Hears of edits before the journal forgets them, if anything has been worked out.
    pub fn follow(&mut self, level: &Level, links: &Links) {
        if self.is_in_use() {
            // After a failure it starts afresh.
            self.catch_up(level, links, &mut Budget::new(0)).ok();
        }
    }

    pub fn catch_up(&mut self, level: &Level, links: &Links, budget: &mut Budget) -> Result<Progress> {
        if self.is_current(links) {
            return Ok(Progress::Done);
        }
        self.take_in(level, links, budget).inspect_err(|_| self.mark = Mark::default())
    }

    /// Hears of edits and of new sheets. It links nothing.
    fn take_in(&mut self, level: &Level, links: &Links, budget: &mut Budget) -> Result<Progress> {
        self.clock += 1;
        let changes = links.journal.since(std::mem::replace(&mut self.mark, links.journal.now()));
        if changes.is_none() {
            let side = if links.body.is_some() { MAX_SIDE } else { MAX_SIDE / 2 };
            *self = Self { mark: self.mark, clock: self.clock, side, ..Self::default() };
        }
        for run in changes.unwrap_or_default().chunk_by(|a, b| a.node.sheet() == b.node.sheet()) {
            // A sheet that has been freed since has forgotten where it lay.
            let sheet = run[0].node.sheet();
            let leaf = self.leaves.get(sheet).filter(|leaf| leaf.spans > 0);
            let tile = leaf.map_or_else(|| level.terrain.sheet_place(sheet).0, |leaf| self.tile_of(leaf));
            let columns = run.iter().map(|change| Rect::of(tile.column(change.node.slot())));
            // Whether a step is a join may depend on the floors around it.
            let near = columns.reduce(Rect::union).unwrap_or_default().grown(1);
            for corner in self.corners_over(near) {
                if let Some(&number) = self.by_corner.get(&corner) {
                    self.spoil(number);
                }
            }
        }
        self.uncounted.sort_unstable();
        self.uncounted.dedup();
        while let Some(sheet) = self.uncounted.pop() {
            self.count(level, links, sheet as usize)?;
        }
        self.leaves.make_room(links.sheet_count() - self.leaves.len())?;
        while self.leaves.len() < links.sheet_count() {
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            self.leaves.push(Leaf::default());
            self.count(level, links, self.leaves.len() - 1)?;
            budget.spend(3);
        }
        Ok(Progress::Done)
    }

    fn tile_of(&self, leaf: &Leaf) -> Tile {
        let [dx, dz] = leaf.place.map(i32::from);
        self.plots[leaf.district as usize].corner.offset(dx, dz).tile()
    }

    fn corner_of(&self, column: Column) -> Column {
        Column { x: column.x & -self.side, z: column.z & -self.side }
    }

    /// Those of the districts that hold the middle of any of these columns, if only on their border.
    fn corners_over(&self, rect: Rect) -> impl Iterator<Item = Column> + use<> {
        let (min, side) = (self.corner_of(rect.min.offset(-1, -1)), self.side as usize);
        (min.z..=rect.max.z)
            .step_by(side)
            .flat_map(move |z| (min.x..=rect.max.x).step_by(side).map(move |x| Column { x, z }))
    }

    /// What it notes follows from the level, so that no sheet has to be linked for it.
    fn count(&mut self, level: &Level, links: &Links, sheet: usize) -> Result<()> {
        let (old, spans) = (self.leaves[sheet], level.terrain.used(sheet).count() as u16);
        let mut leaf = Leaf { spans, factors: links.factors_of(level, sheet).unwrap_or_default(), ..old };
        if old.spans == 0 && spans > 0 {
            let first = level.terrain.sheet_place(sheet).0.column(0);
            for corner in self.corners_over(Rect::of(first)) {
                // The last is its own.
                leaf.district = self.district_at(corner)?;
                leaf.place = [first.x - corner.x, first.z - corner.z].map(|offset| offset as u8);
                self.plots[leaf.district as usize].sheets += 1;
                self.spoil(leaf.district);
            }
        }
        if spans != old.spans {
            let plot = &mut self.plots[leaf.district as usize];
            plot.spans = plot.spans + u32::from(spans) - u32::from(old.spans);
        }
        if leaf.factors != old.factors {
            self.swap_factors(old.factors, leaf.factors);
        }
        self.leaves[sheet] = leaf;
        if old.spans > 0 && spans == 0 {
            let first = self.tile_of(&old).column(0);
            self.corners_over(Rect::of(first)).try_for_each(|corner| self.release(self.by_corner[&corner]))?;
        }
        Ok(())
    }

    fn swap_factors(&mut self, old: [f32; 2], new: [f32; 2]) {
        for factor in new.into_iter().filter(|&factor| factor > 0.0) {
            *self.factors.entry(factor.to_bits()).or_default() += 1;
        }
        for factor in old.into_iter().filter(|&factor| factor > 0.0) {
            if let Entry::Occupied(count) = self.factors.entry(factor.to_bits()).and_modify(|count| *count -= 1)
                && *count.get() == 0
            {
                count.remove();
            }
        }
    }

    /// The number of the district with this corner, which is added if there is none.
    fn district_at(&mut self, corner: Column) -> Result<u32> {
        if self.plots.get(self.last_found as usize).is_some_and(|plot| plot.corner == corner && plot.sheets > 0) {
            return Ok(self.last_found);
        }
        if let Some(&number) = self.by_corner.get(&corner) {
            self.last_found = number;
            return Ok(number);
        }
        if self.vacant.is_empty() {
            probe_batch(self.plots.len(), 64)?;
            self.waiting.make_room(self.plots.len() + 1 - self.waiting.len())?;
            self.plots.try_push(Plot::default())?;
        }
        let number = self.vacant.pop().unwrap_or(self.plots.len() as u32 - 1);
        let beside = |dir: Dir| self.by_corner.get(&corner.offset(self.side * dir.dx(), self.side * dir.dz()));
        let around = Dir::STRAIGHT.map(|dir| beside(dir).copied().unwrap_or(NONE));
        self.plots[number as usize].corner = corner;
        self.plots[number as usize].around = around;
        self.tell_neighbours(number, number);
        self.by_corner.insert(corner, number);
        Ok(number)
    }

    fn tell_neighbours(&mut self, number: u32, news: u32) {
        for (dir, beside) in Dir::STRAIGHT.into_iter().zip(self.plots[number as usize].around) {
            if let Some(plot) = self.plots.get_mut(beside as usize) {
                plot.around[dir.opposite() as usize] = news;
            }
        }
    }

    /// Hears that a district has one sheet less.
    fn release(&mut self, number: u32) -> Result<()> {
        self.spoil(number);
        self.plots[number as usize].sheets -= 1;
        if self.plots[number as usize].sheets > 0 {
            return Ok(());
        }
        self.tell_neighbours(number, NONE);
        self.plots[number as usize].around = [NONE; 4];
        self.by_corner.remove(&self.plots[number as usize].corner);
        self.vacant.try_push(number)
    }

    fn spoil(&mut self, number: u32) {
        let plot = &mut self.plots[number as usize];
        plot.polygons.take();
        plot.table.take();
        plot.changed_at = self.clock;
        if !std::mem::replace(&mut plot.is_waiting, true) {
            self.waiting.push(number);
        }
    }
}

impl Navmesh {
    /// Works out every district. It has caught up.
    pub fn prepare_districts(
        &mut self,
        level: &Level,
        links: &Links,
        linker: &mut Option<Box<BlockLinker>>,
        budget: &mut Budget,
    ) -> Result<Progress> {
        while let Some(&number) = self.waiting.last() {
            let Plot { corner, polygons, .. } = &self.plots[number as usize];
            let read = read_for(*corner, self.side);
            if polygons.get().is_none() {
                let is_in_bulk = self.waiting.len() > FEW_DISTRICTS;
                let is_linked =
                    !is_in_bulk || linker.get_or_insert_default().link(level, links, read, budget)?.is_done();
                if !is_linked || !links.find_leaps_for(level, read, budget)?.is_done() {
                    return Ok(Progress::Working);
                }
            }
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            let reader = Reader::of(self, level, links);
            reader.table(number);
            reader.settle_up(budget)?;
            drop(reader);
            self.landmarks.take_on(&self.plots, number)?;
            self.plots[number as usize].is_waiting = false;
            self.waiting.pop();
        }
        Ok(Progress::Done)
    }

    /// The columns whose links make that district of a body which holds a column.
    pub fn read_around(column: Column) -> Rect {
        read_for(Column { x: column.x & -MAX_SIDE, z: column.z & -MAX_SIDE }, MAX_SIDE)
    }

    /// Comes after the districts.
    pub fn prepare_landmarks(&mut self, budget: &mut Budget) -> Result<Progress> {
        self.landmarks.advance(&self.plots, &self.leaves, budget)
    }

    /// No floor has a lower cost factor.
    pub fn least_factor(&self) -> f32 {
        self.factors.first_key_value().map_or(1.0, |(&bits, _)| f32::from_bits(bits))
    }

    pub fn has_one_factor(&self) -> bool {
        self.factors.len() <= 1
    }

    pub fn clock(&self) -> u64 {
        self.clock
    }

    pub fn has_changed_since(&self, district: u32, clock: u64) -> bool {
        self.plots.get(district as usize).is_none_or(|plot| plot.changed_at > clock)
    }

    /// Each district's number is less than this.
    pub fn district_count(&self) -> usize {
        self.plots.len()
    }

    /// Of a district, in cells.
    pub fn side(&self) -> f64 {
        self.side.into()
    }

    pub fn corner(&self, district: u32) -> Column {
        self.plots[district as usize].corner
    }

    /// Asks for what a search reads on entering a district.
    #[inline(always)]
    pub fn prefetch(&self, district: u32) {
        if let Some(plot) = self.plots.get(district as usize) {
            prefetch(&plot.table);
            prefetch(&plot.around);
        }
    }

    pub fn district_of(&self, floor: Node) -> u32 {
        self.leaves[floor.sheet()].district
    }

    /// In an order that follows from where they lie.
    pub fn districts(&self) -> impl Iterator<Item = u32> + Clone {
        self.by_corner.values().copied()
    }

    /// The columns of each district and how many spans it has, in that order. It has no more floors than that.
    pub fn census(&self) -> impl Iterator<Item = (Rect, u32)> + Clone {
        let plots = self.districts().map(|number| &self.plots[number as usize]).filter(|plot| plot.spans > 0);
        plots.map(|plot| (Rect { min: plot.corner, max: plot.corner.offset(self.side - 1, self.side - 1) }, plot.spans))
    }

    /// `None` while they have not caught up with the edits.
    pub fn landmarks(&self) -> Option<&Landmarks> {
        Some(&self.landmarks).filter(|landmarks| self.waiting.is_empty() && landmarks.are_sound())
    }

    pub fn bytes(&self) -> usize {
        let own =
            |plot: &Plot| plot.polygons.get().map_or(0, District::bytes) + plot.table.get().map_or(0, Table::bytes);
        let lists = self.leaves.bytes()
            + self.uncounted.bytes()
            + self.plots.bytes()
            + self.waiting.bytes()
            + self.vacant.bytes();
        let names = self.by_corner.len() * size_of::<(Column, u32)>();
        self.plots.iter().map(own).sum::<usize>() + lists + names + self.landmarks.bytes()
    }
}
