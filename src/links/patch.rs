//! One sheet's links. Classes of mover that do not differ on a sheet hold the very same patch.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cluster::Table;
use super::turns::Turns;
use super::{DeckStep, DeckSteps, HelperLink, Journal, NO_SHEET, Rim, Traits, Way, line_and_place};
use crate::level::{Factors, Layer, Level, Node, Slots};
use crate::memory::{map_bytes, prefetch};
use crate::space::{Column, Dir, Dirs, Height, Tile};

/// A floor's height and cost factors.
pub(super) type HeightAndCost = (Height, Factors);

pub(super) type Rides = SmallVec<[HelperLink; 1]>;

#[derive(Clone)]
#[repr(C)]
pub(crate) struct Patch {
    pub tile: Tile,
    /// The sheets of this deck in the 3 × 3 tiles around, row by row.
    pub around: [u32; 9],
    pub floor_count: u16,
    pub open_count: u16,
    /// Of the floors with a step on their deck that leads one way only.
    pub one_way_count: u16,
    /// The bytes that it counts for in a cache. It is 0 for those of a class that keeps them all.
    pub weight: u32,
    /// What routes are chosen by, and what they are timed by where that differs. The second is 0 elsewhere.
    pub factor: Layer<f32>,
    /// Where it can, it shares the terrain's.
    pub height: Layer<Height>,
    time_factor: Layer<f32>,
    /// `None` if its cluster has been measured and can have none.
    pub table: OnceLock<Option<Table>>,
    /// For each straight direction and each line, a bit for each floor in the order that a run meets them. The low half
    /// marks where the run must stop, and the high half which of those stops are dead ends.
    pub stops: [[u32; 16]; 4],
    pub ways: [Way; Tile::SLOTS],
    /// For each row, a bit for each floor, and one for each that is not [regular](Way::is_regular).
    pub rows: [[u16; 2]; 16],
    deck_steps: FxHashMap<u8, DeckSteps>,
    rides: FxHashMap<u8, Rides>,
    rims: FxHashMap<u8, Rim>,
}

impl Default for Patch {
    fn default() -> Self {
        Self {
            tile: Tile::default(),
            around: [NO_SHEET; 9],
            floor_count: 0,
            open_count: 0,
            one_way_count: 0,
            weight: 0,
            factor: Layer::default(),
            height: Layer::default(),
            time_factor: Layer::default(),
            table: OnceLock::new(),
            stops: [[0xffff; 16]; 4],
            ways: [Way::default(); Tile::SLOTS],
            rows: [[0; 2]; 16],
            deck_steps: FxHashMap::default(),
            rides: FxHashMap::default(),
            rims: FxHashMap::default(),
        }
    }
}

/// All that a patch has of one floor, but for its helper edges.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Floor<'a> {
    way: Way,
    ground: HeightAndCost,
    deck_steps: &'a [DeckStep],
    rim: Option<&'a Rim>,
}

impl Floor<'_> {
    /// Whether it may have a link that is new or cheaper since it was `old`.
    #[inline]
    fn is_opened_since(self, old: Floor) -> bool {
        let is_old = |new: &DeckStep| {
            old.deck_steps.iter().any(|old| old.to == new.to && old.out >= new.out && old.back >= new.back)
        };
        let no_new_step = old.way.out.has_all(self.way.out)
            && old.way.back.has_all(self.way.back)
            && self.deck_steps.iter().all(is_old);
        let ((height, factors), (old_height, old_factors)) = (self.ground, old.ground);
        self.way.stands()
            && !(old.way.stands() && no_new_step && height == old_height && factors.choice >= old_factors.choice)
    }
}

impl Patch {
    /// One with no floors.
    pub fn at(level: &Level, sheet: u32) -> Self {
        let mut patch = Self::default();
        patch.locate(level, sheet);
        patch
    }

    pub fn locate(&mut self, level: &Level, sheet: u32) {
        let (tile, deck) = level.terrain.sheet_place(sheet as usize);
        let near = |place: usize| Tile { x: tile.x + place as i32 % 3 - 1, z: tile.z + place as i32 / 3 - 1 };
        self.tile = tile;
        self.around = std::array::from_fn(|place| level.terrain.sheet_on(near(place), deck).unwrap_or(NO_SHEET));
    }

    pub fn share_heights(&mut self, level: &Level, sheet: u32) {
        self.height.share(level.terrain.sheet(sheet).tops(), |slot| self.ways[usize::from(slot)].stands());
    }

    #[inline(always)]
    pub fn stops_in_line(&self, dir: Dir, line: u8) -> u32 {
        self.stops[dir as usize & 3][usize::from(line & 15)]
    }

    /// The sheet beside it on its deck. Meaningful only where a step leads there.
    #[inline(always)]
    pub fn sheet_beside(&self, dir: Dir) -> usize {
        self.around[(dir.dz() * 3 + dir.dx() + 4) as usize] as usize
    }

    /// The slot that is so far from one of its own, on the same deck.
    #[inline(always)]
    pub fn offset(&self, node: Node, dx: i32, dz: i32) -> Node {
        let (x, z) = ((node.0 & 15) as i32 + dx, (node.0 >> 4 & 15) as i32 + dz);
        Node::new(self.around[((z >> 4) * 3 + (x >> 4) + 4) as usize], Column { x, z }.slot())
    }

    #[inline(always)]
    pub fn way(&self, slot: u8) -> Way {
        self.ways[usize::from(slot)]
    }

    #[inline]
    pub(super) fn ground(&self, slot: u8) -> HeightAndCost {
        let (choice, time) = (self.factor.get(slot), self.time_factor.get(slot));
        (self.height.get(slot), Factors { choice, time: if time == 0.0 { choice } else { time } })
    }

    #[inline]
    pub(super) fn deck_steps(&self, slot: u8) -> &[DeckStep] {
        if self.way(slot).traits.contains(Traits::CROSSES) { &self.deck_steps[&slot] } else { &[] }
    }

    /// The helper edges with an end in a slot, whether or not the mover can stand at their ends.
    #[inline]
    pub fn rides(&self, slot: u8) -> &[HelperLink] {
        if self.way(slot).traits.contains(Traits::RIDES) { &self.rides[&slot] } else { &[] }
    }

    #[inline]
    pub fn rim(&self, slot: u8) -> Option<&Rim> {
        self.way(slot).traits.contains(Traits::RIM).then(|| &self.rims[&slot])
    }

    /// Asks for what an outline round its floors reads.
    pub fn prefetch_edges(&self) {
        for (ways, [_, irregular]) in self.ways.as_chunks::<16>().0.iter().zip(self.rows) {
            if irregular != 0 {
                prefetch(&ways[0]);
                prefetch(&ways[15]);
            }
        }
        self.rims.values().for_each(prefetch);
    }

    pub fn has_deck_steps(&self) -> bool {
        !self.deck_steps.is_empty()
    }

    pub fn slots_with_deck_steps(&self) -> Slots {
        self.deck_steps.keys().copied().collect()
    }

    pub fn has_rides(&self) -> bool {
        !self.rides.is_empty()
    }

    #[inline]
    fn floor(&self, slot: u8) -> Floor<'_> {
        let way = self.way(slot);
        Floor {
            way,
            ground: if way.stands() { self.ground(slot) } else { HeightAndCost::default() },
            deck_steps: self.deck_steps(slot),
            rim: self.rim(slot),
        }
    }

    /// `None` if a slot is as it was in `old`, or else whether it was opened.
    pub(super) fn change_since(&self, old: &Patch, slot: u8) -> Option<bool> {
        let floor = self.floor(slot);
        let old_floor = old.floor(slot);
        let rides = self.rides(slot);
        let has_a_new_ride = rides.iter().any(|ride| !old.rides(slot).contains(ride));
        (floor != old_floor || rides != old.rides(slot)).then(|| floor.is_opened_since(old_floor) || has_a_new_ride)
    }

    pub fn bytes(&self) -> usize {
        let heights = if self.height.is_shared() { 0 } else { self.height.bytes() };
        let layers = self.factor.bytes() + heights + self.time_factor.bytes();
        let table = self.table.get().into_iter().flatten().map(Table::bytes).sum::<usize>();
        size_of::<Self>()
            + layers
            + table
            + map_bytes(&self.deck_steps)
            + map_bytes(&self.rides)
            + map_bytes(&self.rims)
    }
}

impl Turns {
    /// Whether a floor is [plain](Traits::PLAIN), given the patch of each floor around it.
    pub(super) fn is_plain<'a>(&self, node: Node, patch_of: impl Fn(Node) -> &'a Patch) -> bool {
        let patch = patch_of(node);
        let (way, own) = (patch.way(node.slot()), patch.ground(node.slot()));
        let agrees = |dir: Dir| {
            let neighbour = patch.offset(node, dir.dx(), dir.dz());
            let (patch, slot) = (patch_of(neighbour), neighbour.slot());
            patch.ground(slot) == own && patch.way(slot).out.has_all(self.witnesses(way.out, dir))
        };
        !self.has_hexagons && way.stands() && !way.has_extras() && way.out == way.back && { way.out }.all(agrees)
    }
}

/// A patch that is being changed, and the journal that hears how.
pub(super) struct Pen<'a> {
    pub patch: &'a mut Patch,
    /// `None` while links are first worked out, which is no change.
    pub journal: Option<&'a mut Journal>,
    pub turns: &'a Turns,
}

impl Pen<'_> {
    /// The same as [`set_floor`](Self::set_floor) for one with every step on its deck and no rim.
    #[inline(always)]
    pub fn set_open_floor(&mut self, node: Node, ground: HeightAndCost, is_plain: bool) {
        let traits = if is_plain { Traits::PLAIN } else { Traits::empty() };
        let way = Way { out: Dirs::ALL, back: Dirs::ALL, traits: traits | Traits::STANDS };
        let old = self.patch.way(node.slot());
        if old == Way::default() {
            self.set_way(node, way, true);
            self.set_ground(node.slot(), ground);
            self.patch.floor_count += 1;
        } else if old != way || self.patch.ground(node.slot()) != ground {
            self.set_floor(node, [Dirs::ALL; 2], (&[], None), ground, traits);
        }
    }

    /// `traits` say whether it is plain, but for its other links, and whether it is tight.
    #[inline(always)]
    pub fn set_floor(
        &mut self,
        node: Node,
        [out, back]: [Dirs; 2],
        (deck_steps, rim): (&[DeckStep], Option<&Rim>),
        ground: HeightAndCost,
        traits: Traits,
    ) {
        let (slot, old) = (node.slot(), self.patch.floor(node.slot()));
        let mut way = Way { out, back, traits: traits | Traits::STANDS | old.way.traits & Traits::RIDES };
        way.traits.set(Traits::CROSSES, !deck_steps.is_empty());
        way.traits.set(Traits::PLAIN, way.is_plain() && !way.has_extras());
        way.traits.set(Traits::RIM, rim.is_some());
        let new = Floor { way, ground, deck_steps, rim };
        if old.way.stands() && new == old {
            return;
        }
        let (is_opened, was) = (new.is_opened_since(old), old.way);
        if !deck_steps.is_empty() {
            self.patch.deck_steps.insert(slot, deck_steps.into());
        } else if was.traits.contains(Traits::CROSSES) {
            self.patch.deck_steps.remove(&slot);
        }
        if let Some(&rim) = rim {
            self.patch.rims.insert(slot, rim);
        } else if was.traits.contains(Traits::RIM) {
            self.patch.rims.remove(&slot);
        }
        self.set_way(node, way, is_opened);
        self.set_ground(slot, ground);
        self.patch.floor_count += u16::from(!was.stands());
    }

    #[inline(always)]
    fn set_ground(&mut self, slot: u8, (height, Factors { time, choice }): HeightAndCost) {
        self.patch.height.set(slot, height);
        self.patch.factor.set(slot, choice);
        self.patch.time_factor.set(slot, if time == choice { 0.0 } else { time });
    }

    /// Says only whether there is a floor, which has no steps.
    #[inline]
    pub fn note_floor(&mut self, slot: u8, ground: Option<HeightAndCost>) {
        let way = &mut self.patch.ways[usize::from(slot)];
        self.patch.floor_count = self.patch.floor_count + u16::from(ground.is_some()) - u16::from(way.stands());
        *way = Way { traits: way.traits & Traits::RIDES, ..Way::default() };
        if let Some((height, factors)) = ground {
            way.traits |= Traits::STANDS;
            self.patch.height.set(slot, height);
            self.patch.factor.set(slot, factors.choice);
        }
    }

    #[inline]
    pub fn clear_floor(&mut self, node: Node) {
        let old = self.patch.way(node.slot());
        if old.stands() {
            if old.traits.contains(Traits::CROSSES) {
                self.patch.deck_steps.remove(&node.slot());
            }
            if old.traits.contains(Traits::RIM) {
                self.patch.rims.remove(&node.slot());
            }
            self.set_way(node, Way { traits: old.traits & Traits::RIDES, ..Way::default() }, false);
            self.patch.floor_count -= 1;
        }
    }

    /// Makes a floor as it is in a patch that has no leaps, and keeps its own.
    pub fn copy_floor(&mut self, node: Node, from: &Patch) {
        let rides = self.patch.rides(node.slot());
        let (edges, leaps) = rides.split_at(rides.partition_point(|ride| ride.leap.is_none()));
        if edges != from.rides(node.slot()) {
            self.set_rides(node, from.rides(node.slot()).iter().chain(leaps).copied().collect());
        }
        let Floor { way, ground, deck_steps, rim } = from.floor(node.slot());
        if way.stands() {
            self.set_floor(node, [way.out, way.back], (deck_steps, rim), ground, way.traits - Traits::RIDES);
        } else {
            self.clear_floor(node);
        }
    }

    /// The caller classifies the floor afterwards.
    pub fn set_rides(&mut self, node: Node, rides: Rides) {
        let (slot, mut way) = (node.slot(), self.patch.way(node.slot()));
        let is_opened = rides.iter().any(|ride| !self.patch.rides(slot).contains(ride));
        way.traits.set(Traits::RIDES, !rides.is_empty());
        if rides.is_empty() {
            self.patch.rides.remove(&slot);
        } else {
            self.patch.rides.insert(slot, rides);
        }
        self.set_way(node, way, is_opened);
    }

    pub fn set_plain(&mut self, node: Node, is_plain: bool) {
        let mut way = self.patch.way(node.slot());
        way.traits.set(Traits::PLAIN, is_plain);
        self.set_way(node, way, false);
    }

    /// Also marks where straight runs stop at the floor.
    #[inline(always)]
    fn set_way(&mut self, node: Node, way: Way, is_opened: bool) {
        let old = std::mem::replace(&mut self.patch.ways[usize::from(node.slot())], way);
        self.patch.open_count = self.patch.open_count + u16::from(way.is_open()) - u16::from(old.is_open());
        self.patch.one_way_count =
            self.patch.one_way_count + u16::from(way.out != way.back) - u16::from(old.out != old.back);
        let (row, place) = (&mut self.patch.rows[usize::from(node.slot() >> 4)], node.slot() & 15);
        for (bits, is_set) in row.iter_mut().zip([way.stands(), way.stands() & !way.is_regular()]) {
            *bits = *bits & !(1 << place) | u16::from(is_set) << place;
        }
        if let Some(journal) = &mut self.journal {
            journal.note(node, is_opened);
        }
        let marks = if way.is_plain() { self.turns.stops(way.out) } else { [1; 4] };
        for (dir, lines) in Dir::STRAIGHT.into_iter().zip(&mut self.patch.stops) {
            let (line, place) = line_and_place(node.slot(), dir);
            let bits = &mut lines[usize::from(line)];
            *bits = *bits & !(0x1_0001 << place) | marks[dir as usize] << place;
        }
    }
}
