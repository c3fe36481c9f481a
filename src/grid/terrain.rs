//! The solid matter of a level, as vertical spans whose tops may be floors.
//!
//! Spans live in sheets of 16 × 16 slots. A tile with several storeys has several sheets, each on a numbered *deck*.
//! A span joins the deck of a neighbour at about its height where it can, so that most steps stay on one deck and are
//! plain arithmetic on slots. Decks affect speed only: no answer depends on them.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cell::{CELL_HEIGHT, Column, Height, Rect, Tile};
use super::direction::Dir;
use super::layer::{Layer, Node, Slots};
use super::lie::{Lie, Tread};
use crate::checksum::Checksum;
use crate::limits::{MAX_SHEETS, MAX_STOREYS};
use crate::memory::TryGrow;
use crate::{CostFactor, Result, Tags, check};

/// What a floor is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::exhaustive_structs, reason = "frozen")]
pub struct Surface {
    /// How slow it is to cross.
    pub cost: CostFactor,
    /// The tags that a mover may be barred from.
    pub tags: Tags,
}

impl Surface {
    /// Plain ground without tags.
    pub const PLAIN: Self = Self { cost: CostFactor::ONE, tags: 0 };

    /// Ground of this cost factor, without tags.
    pub fn costing(factor: f32) -> Result<Self> {
        Ok(Self { cost: CostFactor::new(factor)?, tags: 0 })
    }
}

impl Default for Surface {
    fn default() -> Self {
        Self::PLAIN
    }
}

/// The owner of spans that belong to no extra floor.
pub(crate) const GROUND: u64 = 0;

/// Solid from `bottom` to `top`, which are equal for a flat map's floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub bottom: Height,
    pub top: Height,
    /// `None` where the top cannot be walked on.
    pub surface: Option<Surface>,
    /// [`GROUND`], or the id of an extra floor. Only spans of different owners overlap.
    pub owner: u64,
    pub lie: Lie,
}

impl Span {
    /// Ground that was not baked.
    pub fn ground(bottom: Height, top: Height, surface: Option<Surface>) -> Self {
        Self { bottom, top, surface, owner: GROUND, lie: Lie::default() }
    }
}

/// The top of a span, with room to stand on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Floor {
    pub node: Node,
    pub height: Height,
    pub ceiling: Height,
    pub surface: Surface,
    pub lie: Lie,
}

impl Floor {
    pub fn tread(&self, column: Column) -> Tread {
        Tread { column, height: self.height, ceiling: self.ceiling, lie: self.lie }
    }
}

#[derive(Clone, Default)]
struct Sheet {
    tile: Tile,
    deck: u8,
    used: Slots,
    top: Layer<Height>,
    thickness: Layer<Height>,
    factor: Layer<f32>,
    tags: Layer<Tags>,
    owner: Layer<u64>,
    lie: Layer<Lie>,
    /// The least and the greatest height that its spans have ever reached.
    extent: Option<[Height; 2]>,
    /// The sums of its spans' checksums and of their lies', kept until one changes: a rollback asks for them every frame.
    sum: OnceLock<[u64; 2]>,
}

impl Sheet {
    fn reaches_into(&self, low: Height, high: Height) -> bool {
        self.extent.is_some_and(|[bottom, top]| bottom <= high && top >= low)
    }

    fn add_up(&self) -> [u64; 2] {
        let checksums = |slot| {
            let (column, span) = (self.tile.column(slot), self.span(slot));
            let sum = Checksum::default().ints([column.x, column.z, span.bottom, span.top]).word(span.owner);
            let lie = if span.lie == Lie::default() { 0 } else { sum.word(span.lie.to_bits()).finish() };
            [span.surface.map_or(sum, |surface| sum.floats([surface.cost.0]).word(surface.tags)).finish(), lie]
        };
        self.used.iter().map(checksums).fold([0; 2], add_sums)
    }

    #[inline(always)]
    fn span(&self, slot: u8) -> Span {
        let (top, factor) = (self.top.get(slot), self.factor.get(slot));
        Span {
            bottom: top - self.thickness.get(slot),
            top,
            surface: (factor > 0.0).then(|| Surface { cost: CostFactor(factor), tags: self.tags.get(slot) }),
            owner: self.owner.get(slot),
            lie: self.lie.get(slot),
        }
    }
}

fn add_sums(a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
    [a[0].wrapping_add(b[0]), a[1].wrapping_add(b[1])]
}

#[derive(Clone, Default)]
pub(crate) struct Terrain {
    sheets: Vec<Sheet>,
    tiles: FxHashMap<Tile, SmallVec<[u32; 4]>>,
}

impl Terrain {
    pub fn sheet_count(&self) -> usize {
        self.sheets.len()
    }

    pub fn sheet_place(&self, sheet: usize) -> (Tile, u8) {
        (self.sheets[sheet].tile, self.sheets[sheet].deck)
    }

    pub fn sheets_of(&self, tile: Tile) -> &[u32] {
        self.tiles.get(&tile).map_or(&[], |sheets| sheets)
    }

    /// Every tile in `rect` that has a sheet, some perhaps twice, and perhaps others. It takes no longer than listing all.
    pub fn tiles_in(&self, rect: Rect) -> impl Iterator<Item = Tile> {
        let is_sparse = rect.area() / Tile::SLOTS as u64 > self.sheets.len() as u64;
        let listed = is_sparse.then(|| self.sheets.iter().map(|sheet| sheet.tile)).into_iter().flatten();
        let scanned = (!is_sparse).then(|| rect.tiles()).into_iter().flatten();
        listed.filter(move |tile| tile.rect().clipped(rect).area() > 0).chain(scanned)
    }

    pub fn sheet_on(&self, tile: Tile, deck: u8) -> Option<u32> {
        self.sheets_of(tile).iter().copied().find(|&sheet| self.sheets[sheet as usize].deck == deck)
    }

    /// As [`sheet_on`](Self::sheet_on), adding the sheet if it is not there.
    pub fn sheet_for(&mut self, tile: Tile, deck: u8) -> Result<u32> {
        self.sheet_on(tile, deck).map_or_else(|| self.add_sheet(tile, deck), Ok)
    }

    /// No span of a sheet lies outside these.
    pub fn heights_of(&self, sheet: u32) -> [Height; 2] {
        self.sheets[sheet as usize].extent.unwrap_or_default()
    }

    pub fn used(&self, sheet: usize) -> Slots {
        self.sheets[sheet].used
    }

    #[inline]
    pub fn span(&self, node: Node) -> Span {
        self.sheets[node.sheet()].span(node.slot())
    }

    #[inline]
    pub fn lie(&self, node: Node) -> Lie {
        self.sheets[node.sheet()].lie.get(node.slot())
    }

    /// The bottom and the top of the span in a slot, if there is one, and how it lies.
    #[inline]
    pub fn extent(&self, node: Node) -> Option<([Height; 2], Lie)> {
        let (sheet, slot) = (&self.sheets[node.sheet()], node.slot());
        let top = sheet.used.has(slot).then(|| sheet.top.get(slot))?;
        Some(([top - sheet.thickness.get(slot), top], sheet.lie.get(slot)))
    }

    /// The spans that some sheets have in a slot.
    pub fn nodes<'a>(&'a self, sheets: &'a [u32], slot: u8) -> impl Iterator<Item = Node> + 'a {
        let used = move |&&sheet: &&u32| self.sheets[sheet as usize].used.has(slot);
        sheets.iter().filter(used).map(move |&sheet| Node::new(sheet, slot))
    }

    /// A column's spans, in no particular order.
    pub fn spans(&self, column: Column) -> impl Iterator<Item = (Node, Span)> + '_ {
        self.nodes(self.sheets_of(column.tile()), column.slot()).map(|node| (node, self.span(node)))
    }

    /// A column's floors, in no particular order. A cell holds one at most.
    pub fn floors(&self, column: Column, headroom: Height) -> impl Iterator<Item = Floor> + '_ {
        let sheets = self.sheets_of(column.tile());
        sheets.iter().filter_map(move |&sheet| self.floor_at(Node::new(sheet, column.slot()), sheets, headroom))
    }

    /// The other sheets of its tile that may have something within `clearance` above a floor of `sheet`.
    pub fn sheets_over(&self, sheet: u32, clearance: Height) -> impl Iterator<Item = u32> + '_ {
        let Sheet { tile, extent, .. } = self.sheets[sheet as usize];
        let [low, high] = extent.unwrap_or_default();
        let high = high.saturating_add(clearance.max(CELL_HEIGHT));
        let is_over = move |&other: &u32| other != sheet && self.sheets[other as usize].reaches_into(low, high);
        self.sheets_of(tile).iter().copied().filter(is_over)
    }

    /// The floor in a slot, if there is one. Its ceiling is the lowest that one of the sheets `overhead` gives it.
    #[inline(always)]
    pub fn floor_at(&self, node: Node, overhead: &[u32], headroom: Height) -> Option<Floor> {
        let sheet = &self.sheets[node.sheet()];
        let span = sheet.used.has(node.slot()).then(|| sheet.span(node.slot()))?;
        let surface = span.surface?;
        let mut ceiling = Height::MAX;
        for other in self.nodes(overhead, node.slot()).map(|other| self.span(other)) {
            if (other.top, other.owner) > (span.top, span.owner) {
                let shares_the_cell = other.top.div_euclid(CELL_HEIGHT) == span.top.div_euclid(CELL_HEIGHT);
                let underside = if other.lie.is_one_way() { Height::MAX } else { other.bottom };
                ceiling = ceiling.min(if shares_the_cell { span.top } else { underside });
            }
        }
        (ceiling >= span.top + headroom).then_some(Floor { node, height: span.top, ceiling, surface, lie: span.lie })
    }

    /// A storey is mostly laid slot by slot, so the span tries the sheet of the one laid `before` it first.
    #[inline]
    pub fn insert(&mut self, column: Column, span: Span, before: Option<Node>) -> Result<Node> {
        let sheet = match before.filter(|before| self.continues(before.sheet(), column, span)) {
            Some(before) => before.sheet() as u32,
            None => self.sheet_for(column.tile(), self.choose_deck(column, span.top)?)?,
        };
        let node = Node::new(sheet, column.slot());
        self.put(node, span);
        Ok(node)
    }

    /// Whether a sheet has room in this column, and a span of about this height to the west or north of it.
    #[inline]
    fn continues(&self, sheet: usize, column: Column, Span { top, lie, .. }: Span) -> bool {
        let (sheet, slot) = (&self.sheets[sheet], column.slot());
        let leeway = if lie.slope > 0 { CELL_HEIGHT / 2 } else { 0 };
        let is_level = |beside: u8| sheet.used.has(beside) && (sheet.top.get(beside) - top).abs() <= leeway;
        sheet.tile == column.tile()
            && !sheet.used.has(slot)
            && (slot % 16 > 0 && is_level(slot - 1) || slot >= 16 && is_level(slot - 16))
    }

    #[inline]
    pub fn put(&mut self, node: Node, span: Span) {
        let (sheet, slot) = (&mut self.sheets[node.sheet()], node.slot());
        sheet.sum.take();
        let [low, high] = sheet.extent.unwrap_or([span.bottom, span.top]);
        sheet.extent = Some([low.min(span.bottom), high.max(span.top)]);
        sheet.used.set(slot, true);
        sheet.top.set(slot, span.top);
        sheet.thickness.set(slot, span.top - span.bottom);
        sheet.factor.set(slot, span.surface.map_or(0.0, |surface| surface.cost.0));
        sheet.tags.set(slot, span.surface.map_or(0, |surface| surface.tags));
        sheet.owner.set(slot, span.owner);
        sheet.lie.set(slot, span.lie);
    }

    pub fn remove(&mut self, node: Node) {
        self.sheets[node.sheet()].sum.take();
        self.sheets[node.sheet()].used.set(node.slot(), false);
    }

    /// The free deck of the neighbour nearest in height; failing that, the lowest free deck.
    fn choose_deck(&self, column: Column, top: Height) -> Result<u8> {
        let deck_of = |node: Node| self.sheets[node.sheet()].deck;
        let here = self.sheets_of(column.tile());
        let mut taken = Slots::default();
        self.nodes(here, column.slot()).for_each(|node| taken.set(deck_of(node), true));

        let mut best = None;
        for beside in Dir::STRAIGHT.map(|dir| column.step(dir)) {
            let sheets = if beside.tile() == column.tile() { here } else { self.sheets_of(beside.tile()) };
            for node in self.nodes(sheets, beside.slot()).filter(|&node| !taken.has(deck_of(node))) {
                let gap = (self.sheets[node.sheet()].top.get(node.slot()) - top).abs();
                // On a tie the upper deck wins, or the tops of walls would pull their storey down to the one below.
                best = best.max((gap <= CELL_HEIGHT).then_some((-gap, deck_of(node))));
            }
        }
        let deck = best.map(|(_, deck)| deck).or_else(|| (0..=u8::MAX).find(|&deck| !taken.has(deck)));
        deck.ok_or_else(|| check::too_many("storeys in one column", MAX_STOREYS + 1, MAX_STOREYS))
    }

    fn add_sheet(&mut self, tile: Tile, deck: u8) -> Result<u32> {
        let sheet = self.sheets.len() as u32;
        check::at_most("sheets of 16 × 16 floors", u64::from(sheet) + 1, MAX_SHEETS)?;
        self.sheets.try_push(Sheet { tile, deck, ..Sheet::default() })?;
        self.tiles.entry(tile).or_default().push(sheet);
        Ok(sheet)
    }

    /// Whether it has each of another's sheets, under the same number.
    pub fn is_numbered_as(&self, other: &Self) -> bool {
        (0..other.sheet_count())
            .all(|sheet| sheet < self.sheet_count() && self.sheet_place(sheet) == other.sheet_place(sheet))
    }

    pub fn numbered_as(&self, other: &Self) -> Result<Self> {
        let mut terrain = Self::default();
        other.sheets.iter().try_for_each(|sheet| terrain.add_sheet(sheet.tile, sheet.deck).map(drop))?;
        for sheet in &self.sheets {
            let number = terrain.sheet_for(sheet.tile, sheet.deck)?;
            terrain.sheets[number as usize] = sheet.clone();
        }
        Ok(terrain)
    }

    /// Drops the sheets from `count` on, which a failed edit added and has emptied again.
    pub fn truncate(&mut self, count: usize) {
        for sheet in self.sheets.drain(count..) {
            debug_assert!(sheet.used.is_empty());
            self.tiles.entry(sheet.tile).or_default().retain(|sheet| (*sheet as usize) < count);
        }
    }

    /// Of its spans, and of their lies. The second is 0 if nothing was baked.
    pub fn sums(&self) -> [u64; 2] {
        self.sheets.iter().map(|sheet| *sheet.sum.get_or_init(|| sheet.add_up())).fold([0; 2], add_sums)
    }

    pub fn bytes(&self) -> usize {
        let layers = |s: &Sheet| {
            s.top.bytes() + s.thickness.bytes() + s.factor.bytes() + s.tags.bytes() + s.owner.bytes() + s.lie.bytes()
        };
        self.sheets.bytes() + self.sheets.iter().map(layers).sum::<usize>() + crate::memory::map_bytes(&self.tiles)
    }
}
