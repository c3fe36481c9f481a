//! The solid matter of a level, as vertical spans whose tops may be floors.
//!
//! Spans live in sheets of 16 × 16 slots. A tile with several storeys has several sheets, each on a numbered *deck*.
//! A span joins the deck of a neighbour at about its height where it can, so that most steps stay on one deck and are
//! plain arithmetic on slots. Decks affect speed only: no answer depends on them.

use parking_lot::Mutex;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::attributes::{FloorAttributes, StepEnd};
use super::layer::{Node, Slots};
use super::sheet::{Sheet, Sums, add_sums, subtract_sums};
use crate::limits::{MAX_SHEETS, MAX_STOREYS};
use crate::memory::{TryGrow, TryRoom};
use crate::space::{CELL_HEIGHT, Column, Dir, Height, Rect, Tile};
use crate::{CostFactor, Result, Tags, check, memory};

/// What a floor is made of.
#[derive(Clone, Copy, Debug, PartialEq)]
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
    pub attributes: FloorAttributes,
}

impl Span {
    /// Ground that was not baked.
    pub fn ground(bottom: Height, top: Height, surface: Option<Surface>) -> Self {
        Self { bottom, top, surface, owner: GROUND, attributes: FloorAttributes::default() }
    }

    #[inline(always)]
    pub fn thickness(&self) -> Height {
        self.top - self.bottom
    }
}

/// The top of a span, with room to stand on it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Floor {
    pub node: Node,
    pub height: Height,
    pub ceiling: Height,
    pub surface: Surface,
    pub attributes: FloorAttributes,
}

impl Floor {
    pub fn step_end(&self, column: Column) -> StepEnd {
        StepEnd { column, height: self.height, ceiling: self.ceiling, attributes: self.attributes }
    }
}

/// The sums of all sheets, kept up as they change: a swarm's save asks for them.
#[derive(Default)]
struct Tally {
    /// Of the sheets that have been added up. An edit of one of those mends it span by span.
    known: Sums,
    /// For each sheet, whether it is one.
    is_known: Vec<bool>,
    /// All others. It has room for every sheet.
    unknown: Vec<u32>,
}

#[derive(Default)]
pub(crate) struct Terrain {
    sheets: Vec<Sheet>,
    tiles: FxHashMap<Tile, SmallVec<[u32; 4]>>,
    free: Vec<u32>,
    /// The sheets that the present change has added, or taken from the free ones.
    pub(super) claimed: Vec<u32>,
    tally: Mutex<Tally>,
}

impl Terrain {
    pub fn sheet_count(&self) -> usize {
        self.sheets.len()
    }

    pub fn is_free(&self, sheet: usize) -> bool {
        self.sheets[sheet].is_free
    }

    pub fn sheets_in_use(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.sheet_count()).filter(|&sheet| !self.is_free(sheet))
    }

    /// Whether it has no span at all.
    pub fn is_bare(&self, tile: Tile) -> bool {
        self.sheets_of(tile).iter().all(|&sheet| self.sheets[sheet as usize].used.is_empty())
    }

    pub(crate) fn sheet(&self, sheet: u32) -> &Sheet {
        &self.sheets[sheet as usize]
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
        let listed = is_sparse.then(|| self.sheets_in_use().map(|sheet| self.sheets[sheet].tile)).into_iter().flatten();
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
        self.sheets[sheet as usize].extent().unwrap_or_default()
    }

    /// The least and the greatest cost factor of a sheet's surfaces, and all their tags, if it has any.
    pub fn surfaces_of(&self, sheet: usize) -> Option<([f32; 2], Tags)> {
        self.sheets[sheet].surfaces()
    }

    pub fn used(&self, sheet: usize) -> Slots {
        self.sheets[sheet].used
    }

    #[inline]
    pub fn span(&self, node: Node) -> Span {
        self.sheets[node.sheet()].span(node.slot())
    }

    #[inline]
    pub fn attributes(&self, node: Node) -> FloorAttributes {
        self.sheets[node.sheet()].span(node.slot()).attributes
    }

    /// The bottom and the top of the span in a slot, if there is one, and how it lies.
    #[inline]
    pub fn extent(&self, node: Node) -> Option<([Height; 2], FloorAttributes)> {
        let (sheet, slot) = (&self.sheets[node.sheet()], node.slot());
        if !sheet.used.has(slot) {
            return None;
        }
        let Span { bottom, top, attributes, .. } = sheet.span(slot);
        Some(([bottom, top], attributes))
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
        let tile = self.sheets[sheet as usize].tile;
        let [low, high] = self.heights_of(sheet);
        let high = high.saturating_add(clearance.max(CELL_HEIGHT));
        let is_over = move |&other: &u32| other != sheet && self.sheets[other as usize].reaches_into(low, high);
        self.sheets_of(tile).iter().copied().filter(is_over)
    }

    /// The floor in a slot, if there is one. Its ceiling is the lowest that one of the sheets `overhead` gives it.
    #[inline(always)]
    pub fn floor_at(&self, node: Node, overhead: &[u32], headroom: Height) -> Option<Floor> {
        let sheet = &self.sheets[node.sheet()];
        if !sheet.used.has(node.slot()) {
            return None;
        }
        let span = sheet.span(node.slot());
        let surface = span.surface?;
        let mut ceiling = Height::MAX;
        for other in self.nodes(overhead, node.slot()).map(|other| self.span(other)) {
            if (other.top, other.owner) > (span.top, span.owner) {
                let shares_the_cell = other.top.div_euclid(CELL_HEIGHT) == span.top.div_euclid(CELL_HEIGHT);
                let underside = if other.attributes.is_one_way() { Height::MAX } else { other.bottom };
                ceiling = ceiling.min(if shares_the_cell { span.top } else { underside });
            }
        }
        (ceiling >= span.top + headroom).then_some(Floor {
            node,
            height: span.top,
            ceiling,
            surface,
            attributes: span.attributes,
        })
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
    fn continues(&self, sheet: usize, column: Column, Span { top, attributes, .. }: Span) -> bool {
        let (sheet, slot) = (&self.sheets[sheet], column.slot());
        let leeway = if attributes.slope > 0 { CELL_HEIGHT / 2 } else { 0 };
        let is_level = |beside: u8| sheet.used.has(beside) && (sheet.span(beside).top - top).abs() <= leeway;
        sheet.tile == column.tile()
            && !sheet.used.has(slot)
            && (slot % 16 > 0 && is_level(slot - 1) || slot >= 16 && is_level(slot - 16))
    }

    #[inline]
    pub fn put(&mut self, node: Node, span: Span) {
        self.edit(node, |sheet| sheet.put(node.slot(), span));
    }

    pub fn remove(&mut self, node: Node) {
        self.edit(node, |sheet| sheet.used.set(node.slot(), false));
    }

    /// `change` keeps to the node's slot.
    #[inline(always)]
    fn edit(&mut self, node: Node, change: impl FnOnce(&mut Sheet)) {
        let sheet = &mut self.sheets[node.sheet()];
        let tally = self.tally.get_mut();
        let before = tally.is_known[node.sheet()].then(|| sheet.sums_of(node.slot()));
        change(sheet);
        if let Some(before) = before {
            tally.known = add_sums(subtract_sums(tally.known, before), sheet.sums_of(node.slot()));
        }
    }

    /// The new one lies where the old one does.
    pub(super) fn swap_sheet(&mut self, number: u32, sheet: Sheet) -> Sheet {
        self.forget_sums(number as usize);
        std::mem::replace(&mut self.sheets[number as usize], sheet)
    }

    fn forget_sums(&mut self, number: usize) {
        let tally = self.tally.get_mut();
        if std::mem::take(&mut tally.is_known[number]) {
            tally.known = subtract_sums(tally.known, self.sheets[number].add_up());
            tally.unknown.push(number as u32);
        }
    }

    /// Packs the baked sheets that have been written to in some columns.
    pub(super) fn pack(&mut self, rect: Rect) {
        if rect.tile_count() > self.sheets.len() {
            return self.sheets.iter_mut().for_each(Sheet::pack);
        }
        for &sheet in rect.tiles().filter_map(|tile| self.tiles.get(&tile)).flatten() {
            self.sheets[sheet as usize].pack();
        }
    }

    /// Gives back the room that was kept for more sheets.
    pub fn trim(&mut self) {
        self.sheets.shrink_to_fit();
        self.claimed = Vec::new();
    }

    /// Whether spans that are [inserted](Self::insert) into a tile, one a column, would all come to lie on its first deck.
    pub fn keeps_to_first_deck(&self, tile: Tile) -> bool {
        let is_clear = |part: Rect| {
            let sheets = self.sheets_of(part.min.tile()).iter().map(|&sheet| self.sheet(sheet));
            sheets.filter(|sheet| sheet.deck > 0).all(|sheet| sheet.used.within(Slots::of(part)).is_empty())
        };
        self.is_bare(tile) && tile.rect().grown(1).by_tile().all(is_clear)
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
                let gap = (self.sheets[node.sheet()].span(node.slot()).top - top).abs();
                // On a tie the upper deck wins, or the tops of walls would pull their storey down to the one below.
                best = best.max((gap <= CELL_HEIGHT).then_some((-gap, deck_of(node))));
            }
        }
        let deck = best.map(|(_, deck)| deck).or_else(|| (0..=u8::MAX).find(|&deck| !taken.has(deck)));
        deck.ok_or_else(|| check::too_many("storeys in one column", MAX_STOREYS + 1, MAX_STOREYS))
    }

    fn add_sheet(&mut self, tile: Tile, deck: u8) -> Result<u32> {
        memory::probe_batch(self.claimed.len(), Sheet::MOST_BYTES)?;
        self.claimed.make_room(1)?;
        self.tiles.make_room(1)?;
        if self.free.is_empty() {
            self.append(None)?;
        }
        let sheet = self.free.pop().expect("one was just added");
        self.swap_sheet(sheet, Sheet::at(tile, deck));
        self.tiles.entry(tile).or_default().push(sheet);
        self.claimed.push(sheet);
        Ok(sheet)
    }

    /// Adds a sheet under the next number. With no place, it is free.
    pub fn append(&mut self, place: Option<(Tile, u8)>) -> Result<()> {
        let sheet = self.sheets.len();
        let Tally { is_known, unknown, .. } = self.tally.get_mut();
        check::at_most("sheets of 16 × 16 floors", sheet as u64 + 1, MAX_SHEETS)?;
        unknown.make_room(sheet + 1 - unknown.len())?;
        is_known.make_room(1)?;
        self.sheets.make_room(1)?;
        self.tiles.make_room(1)?;
        self.claimed.make_room(1)?;
        self.free.make_room(1)?;
        match place {
            Some((tile, _)) => {
                self.tiles.entry(tile).or_default().push(sheet as u32);
                self.claimed.push(sheet as u32);
            }
            None => self.free.push(sheet as u32),
        }
        let (tile, deck) = place.unwrap_or_default();
        is_known.push(false);
        unknown.push(sheet as u32);
        self.sheets.push(Sheet::at(tile, deck));
        self.sheets[sheet].is_free = place.is_none();
        Ok(())
    }

    /// Where each sheet lies, unless it is free.
    pub fn places(&self) -> impl DoubleEndedIterator<Item = Option<(Tile, u8)>> + '_ {
        self.sheets.iter().map(|sheet| (!sheet.is_free).then_some((sheet.tile, sheet.deck)))
    }

    /// Whether it has each of another's sheets, under the same number.
    pub fn is_numbered_as(&self, other: &Self) -> bool {
        self.sheet_count() >= other.sheet_count()
            && self.places().zip(other.places()).all(|(own, theirs)| theirs.is_none() || own == theirs)
    }

    pub fn numbered_as(&self, other: &Self) -> Result<Self> {
        let mut terrain = Self::default();
        other.places().try_for_each(|place| terrain.append(place))?;
        for (count, sheet) in self.sheets.iter().filter(|sheet| !sheet.is_free).enumerate() {
            memory::probe_batch(count, Sheet::MOST_BYTES)?;
            let number = terrain.sheet_for(sheet.tile, sheet.deck)?;
            terrain.swap_sheet(number, sheet.clone());
        }
        Ok(terrain)
    }

    /// Frees the `count` sheets of some bare tiles.
    pub fn free_tiles(&mut self, tiles: &[Rect], count: usize) -> Result<()> {
        self.free.make_room(count)?;
        for tile in tiles {
            self.tiles.remove(&tile.min.tile()).into_iter().flatten().for_each(|sheet| self.free_sheet(sheet));
        }
        Ok(())
    }

    fn free_sheet(&mut self, sheet: u32) {
        self.swap_sheet(sheet, Sheet::default());
        self.sheets[sheet as usize].is_free = true;
        self.free.push(sheet);
    }

    /// Gives up the sheets that a failed edit claimed and has emptied again. There were `count` in all before it.
    pub fn unclaim(&mut self, count: usize) {
        while let Some(sheet) = self.claimed.pop() {
            let tile = self.sheets[sheet as usize].tile;
            let sheets = self.tiles.get_mut(&tile).expect("a claimed sheet is listed");
            sheets.retain(|other| *other != sheet);
            if sheets.is_empty() {
                self.tiles.remove(&tile);
            }
            if (sheet as usize) < count {
                self.free_sheet(sheet);
            }
        }
        if count < self.sheets.len() {
            (count..self.sheets.len()).for_each(|sheet| self.forget_sums(sheet));
            self.tally.get_mut().is_known.truncate(count);
            self.sheets.truncate(count);
            self.free.retain(|&sheet| (sheet as usize) < count);
            self.tally.get_mut().unknown.retain(|&sheet| (sheet as usize) < count);
        }
    }

    /// Of its spans, and of their lies. The second is 0 if nothing was baked.
    pub fn sums(&self) -> Sums {
        let Tally { known, is_known, unknown } = &mut *self.tally.lock();
        for sheet in unknown.drain(..).map(|sheet| sheet as usize) {
            *known = add_sums(*known, self.sheets[sheet].add_up());
            is_known[sheet] = true;
        }
        *known
    }

    pub fn bytes(&self) -> usize {
        let tally = self.tally.lock();
        let lists = self.sheets.bytes() + self.free.bytes() + tally.is_known.bytes() + tally.unknown.bytes();
        lists + self.sheets.iter().map(Sheet::heap_bytes).sum::<usize>() + memory::map_bytes(&self.tiles)
    }
}
