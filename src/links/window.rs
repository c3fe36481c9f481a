//! The connection rule: which steps a mover one cell wide can take, worked out over a small window of the level.

use std::ops::Range;

use smallvec::SmallVec;

use super::turns::Turns;
use super::{DeckStep, DeckSteps};
use crate::level::{
    Class, Contour, Diagonals, Effect, Factors, FeatureId, Floor, FloorAttributes, Footprint, Hillside, Level, Marks,
    Node, Panel, Side, Slots, Span, StepEnd, Surface, TagCostTable, TagsInUse,
};
use crate::space::{CELL_HEIGHT, Column, Dir, Dirs, Height, Rect};

/// A floor that the mover may stand on.
#[derive(Clone, Copy)]
pub(super) struct Stand {
    pub node: Node,
    pub height: Height,
    pub factors: Factors,
    pub ceiling: Height,
    pub attributes: FloorAttributes,
}

impl Stand {
    #[inline]
    pub fn is_a_hole(&self) -> bool {
        self.height == HOLE.height
    }

    fn step_end(&self, column: Column) -> StepEnd {
        StepEnd { column, height: self.height, ceiling: self.ceiling, attributes: self.attributes }
    }
}

/// Fills a deck where it has no floor, too low for any step to reach.
const HOLE: Stand = Stand {
    node: Node(0),
    height: Height::MIN,
    factors: Factors { time: 0.0, choice: 0.0 },
    ceiling: Height::MIN,
    attributes: FloorAttributes::NONE,
};

/// The steps of one floor.
#[derive(Default)]
pub(super) struct Steps {
    pub out: Dirs,
    pub back: Dirs,
    pub deck_steps: DeckSteps,
}

/// One deck of a window, and the box that holds its floors there.
#[derive(Clone, Copy)]
struct Deck {
    number: u8,
    rect: Rect,
    low: Height,
    high: Height,
}

impl Deck {
    fn include(&mut self, rect: Rect, [low, high]: [Height; 2]) {
        self.rect = self.rect.union(rect);
        self.low = self.low.min(low);
        self.high = self.high.max(high);
    }
}

/// What floors have in common that differ only in height.
#[derive(Clone, Copy, PartialEq)]
struct Finish {
    surface: Surface,
    attributes: FloorAttributes,
}

/// A copy of the floors in a rectangle, with blockers, cost areas and tags applied.
#[derive(Clone, Default)]
pub(super) struct Window {
    pub rect: Rect,
    class: Class,
    /// The free height that the mover needs, and the steepest slope that it walks on.
    headroom: Height,
    slope: u8,
    /// The most that a step rises or falls, slope and all.
    reach: u32,
    /// The steepest slope of its baked floors, if it has any.
    steepest: Option<u8>,
    pub has_unbaked_floors: bool,
    pub has_one_ways: bool,
    pub lowest_ceiling: Height,
    /// Those of the first floor that it took in, and whether any has others.
    first_factors: Option<Factors>,
    has_several_costs: bool,
    /// A body keeps clear of their true outlines, so for one the floors under them stay.
    pub blockers: Vec<(FeatureId, Footprint)>,
    /// How far on the neighbour in each direction is stored.
    pub strides: [isize; 8],
    decks: Vec<Deck>,
    /// The whole rectangle for each deck in turn.
    pub stands: Vec<Stand>,
    /// Which of those are no holes.
    pub is_a_floor: Vec<bool>,
    pub has_fences: bool,
    /// Whether a fence may touch each column, if only at a corner.
    pub near_fence: Vec<bool>,
    /// Of all that it has taken in.
    pub tags_met: TagsInUse,
    pub least_factor: f32,
}

/// A window, as the floors of one deck see it.
pub(super) struct View<'a> {
    window: &'a Window,
    own: &'a [Stand],
    /// The other decks that come within a step of this one.
    rivals: SmallVec<[&'a [Stand]; 8]>,
}

impl Window {
    /// Takes in the columns of `rect`, which has a margin around those that are to be linked.
    pub fn load(&mut self, level: &Level, class: Class, cost_table: &TagCostTable, rect: Rect) {
        self.tags_met = TagsInUse::default();
        self.least_factor = f32::INFINITY;
        self.rect = rect;
        self.class = class;
        self.steepest = None;
        self.has_unbaked_floors = false;
        self.has_one_ways = false;
        self.has_fences = false;
        self.lowest_ceiling = Height::MAX;
        self.first_factors = None;
        self.has_several_costs = false;
        (self.headroom, self.slope) =
            level.body_of(class).map_or((level.rules.headroom, u8::MAX), |body| (body.height, body.slope));
        self.reach = level.rules.jump.max(level.rules.drop).unsigned_abs();
        self.strides = Dir::ALL.map(|dir| dir.dz() as isize * self.rect.width() as isize + dir.dx() as isize);
        self.decks.clear();
        self.blockers.clear();
        self.stands.clear();
        self.is_a_floor.clear();
        self.near_fence.clear();
        self.near_fence.resize(self.rect.area() as usize, false);
        for tile in self.rect.tiles() {
            let part = tile.rect().clipped(self.rect);
            let mut areas: SmallVec<[_; 16]> = level.areas_in(tile, part).collect();
            areas.iter().for_each(|&(id, ..)| self.meet_feature(level, id));
            areas.retain(|&mut (id, ..)| !level.is_broken_by(id, class));
            if class.has_a_body() {
                let blockers = areas.iter().filter(|area| area.1 == Effect::Block);
                self.blockers.extend(blockers.map(|&(id, _, footprint)| (id, *footprint)));
                areas.retain(|area| area.1 != Effect::Block);
            }
            level
                .terrain
                .sheets_of(tile)
                .iter()
                .for_each(|&sheet| self.load_sheet(level, cost_table, sheet, part, &areas));
            if level.fences.any_in(tile) {
                self.has_fences = true;
                self.mark_fences(level, part);
            }
        }
        self.blockers.sort_unstable_by_key(|blocker| blocker.0);
        self.blockers.dedup_by_key(|blocker| blocker.0);
        self.reach += self.steepest.map_or(0, |slope| 2 * level.smooth_rise(slope).unsigned_abs());
    }

    fn meet_feature(&mut self, level: &Level, id: FeatureId) {
        if let Some(breakable) = level.breakables.get(&id) {
            self.tags_met.add(TagsInUse { ground: 0, fences: breakable.spared_by, has_breakables: true });
        }
    }

    fn load_sheet(
        &mut self,
        level: &Level,
        cost_table: &TagCostTable,
        number: u32,
        part: Rect,
        areas: &[(FeatureId, Effect, &Footprint)],
    ) {
        let sheet = level.terrain.sheet(number);
        let place = self.place_of(sheet.deck);
        let used = sheet.used.within(Slots::of(part));
        if used.is_empty() {
            return;
        }
        // A higher ceiling than this hinders no step.
        let clearance = self.headroom.saturating_add_unsigned(self.reach);
        let clearance = if level.contours.is_empty() && self.class.body == 0 { clearance } else { Height::MAX };
        let overhead: SmallVec<[u32; 16]> = level.terrain.sheets_over(number, clearance).collect();
        let shades = overhead.iter().map(|&other| level.terrain.used(other as usize));
        let covers = areas.iter().map(|(.., area)| Slots::of(area.rect.clipped(part)));
        let bare = shades.chain(covers).fold(used, Slots::without);
        if sheet.is_even() {
            self.load_even_floors(level, cost_table, place, number, bare);
        } else if let Some(hillside) = sheet.as_hillside() {
            self.load_hillside(cost_table, place, part, (number, hillside), bare);
        } else {
            self.load_floors(cost_table, place, part, bare, |column| {
                let Span { top, surface, attributes, .. } = sheet.span(column.slot());
                let node = Node::new(number, column.slot());
                Some(Floor { node, height: top, ceiling: Height::MAX, surface: surface?, attributes })
            });
        }
        let headroom = self.headroom;
        self.load_floors(cost_table, place, part, used.without(bare), |column| {
            let floor = level.terrain.floor_at(Node::new(number, column.slot()), &overhead, headroom)?;
            let near = areas.iter().copied().filter(|(.., area)| area.rect.contains(column));
            Some(Floor { surface: level.covered(column, &floor, near, headroom)?, ..floor })
        });
        // A body keeps the floors under a blocker, so it minds their tags.
        if !level.bodies.is_empty() && areas.iter().any(|area| area.1 == Effect::Block) {
            let own = used.without(bare).iter().filter_map(|slot| sheet.surface(slot));
            let laid =
                areas.iter().filter_map(|area| if let Effect::Cover(cover) = area.1 { Some(cover) } else { None });
            self.tags_met.ground |= own.chain(laid).fold(0, |tags, surface| tags | surface.tags);
        }
    }

    /// That of a deck among its own, which is added if it is new.
    fn place_of(&mut self, number: u8) -> usize {
        self.decks.iter().position(|deck| deck.number == number).unwrap_or_else(|| {
            let rect = Rect { min: self.rect.max, max: self.rect.min };
            self.decks.push(Deck { number, rect, low: Height::MAX, high: Height::MIN });
            self.stands.resize(self.stands.len() + self.near_fence.len(), HOLE);
            self.is_a_floor.resize(self.stands.len(), false);
            self.decks.len() - 1
        })
    }

    /// The steepest floor with these marks that the mover stands on.
    fn steepest_for(&self, marks: Marks) -> u8 {
        if marks.contains(Marks::NAVMESH) { u8::MAX } else { self.slope }
    }

    /// Takes note of some floors, and gives their factors, unless the mover cannot stand on them.
    fn meet(&mut self, cost_table: &TagCostTable, Finish { surface, attributes }: Finish) -> Option<Factors> {
        if attributes.slope > self.steepest_for(attributes.marks) || surface.tags & self.class.barred != 0 {
            return None;
        }
        let factors = cost_table.factors(surface.cost.0, surface.tags);
        self.steepest = self.steepest.max(attributes.is_baked().then_some(attributes.slope));
        self.has_unbaked_floors |= !attributes.is_baked();
        self.has_one_ways |= attributes.is_one_way();
        self.has_several_costs |= *self.first_factors.get_or_insert(factors) != factors;
        self.tags_met.ground |= surface.tags;
        self.least_factor = self.least_factor.min(surface.cost.0);
        Some(factors)
    }

    /// Takes in some slots of an even sheet that have nothing over them.
    fn load_even_floors(&mut self, level: &Level, cost_table: &TagCostTable, place: usize, number: u32, slots: Slots) {
        let sheet = level.terrain.sheet(number);
        let Span { top: height, surface, attributes, .. } = sheet.span(0);
        let Some((part, surface)) = slots.bounds(sheet.tile).zip(surface) else { return };
        let Some(factors) = self.meet(cost_table, Finish { surface, attributes }) else { return };
        for z in part.min.z..part.max.z + 1 {
            let start = Column { z, ..part.min };
            let first = place * self.near_fence.len() + self.rect.index(start);
            let row = self.stands[first..][..part.width()].iter_mut().zip(&mut self.is_a_floor[first..]);
            let mut bits = slots.row(z) >> (start.x & 15);
            for ((stand, is_a_floor), node) in row.zip(Node::new(number, start.slot()).0..) {
                if bits & 1 != 0 {
                    *stand = Stand { node: Node(node), height, factors, ceiling: Height::MAX, attributes };
                    *is_a_floor = true;
                }
                bits >>= 1;
            }
        }
        self.decks[place].include(part, [height; 2]);
    }

    /// Takes in some slots of a hillside that have nothing over them. One note of the steepest does for them all.
    #[inline(never)]
    fn load_hillside(
        &mut self,
        cost_table: &TagCostTable,
        place: usize,
        part: Rect,
        (number, hillside): (u32, Hillside),
        slots: Slots,
    ) {
        let Span { surface, attributes, .. } = hillside.span(0);
        let Some(surface) = surface.filter(|surface| surface.tags & self.class.barred == 0) else { return };
        let factors = cost_table.factors(surface.cost.0, surface.tags);
        let limit = self.steepest_for(attributes.marks);
        let (mut low, mut high, mut steepest) = (Height::MAX, Height::MIN, 0);
        let mut taken = slots;
        for z in part.min.z..part.max.z + 1 {
            let start = Column { z, ..part.min };
            let first = place * self.near_fence.len() + self.rect.index(start);
            let row = self.stands[first..][..part.width()].iter_mut().zip(&mut self.is_a_floor[first..]);
            let mut bits = slots.row(z) >> (start.x & 15);
            for ((stand, is_a_floor), node) in row.zip((Node::new(number, start.slot()).0..).map(Node)) {
                let Span { top: height, attributes, .. } = hillside.span(node.slot());
                if bits & 1 != 0 && attributes.slope <= limit {
                    *stand = Stand { node, height, factors, ceiling: Height::MAX, attributes };
                    *is_a_floor = true;
                    low = low.min(height);
                    high = high.max(height);
                    steepest = steepest.max(attributes.slope);
                } else {
                    taken.set(node.slot(), false);
                }
                bits >>= 1;
            }
        }
        if let Some(rect) = taken.bounds(part.min.tile()) {
            self.meet(cost_table, Finish { surface, attributes: FloorAttributes { slope: steepest, ..attributes } });
            self.decks[place].include(rect, [low, high]);
        }
    }

    /// Takes in the floors that some slots in a part of a tile have.
    #[inline(always)]
    fn load_floors(
        &mut self,
        cost_table: &TagCostTable,
        place: usize,
        part: Rect,
        slots: Slots,
        floor_in: impl Fn(Column) -> Option<Floor>,
    ) {
        if slots.is_empty() {
            return;
        }
        let (mut low, mut high, mut lowest_ceiling) = (Height::MAX, Height::MIN, self.lowest_ceiling);
        let (mut finish, mut factors) = (None, None);
        let mut taken = slots;
        for z in part.min.z..part.max.z + 1 {
            let first = place * self.near_fence.len() + self.rect.index(Column { z, ..part.min });
            for column in slots.in_row(z, part) {
                let Some(Floor { node, height, ceiling, surface, attributes }) = floor_in(column) else {
                    taken.set(column.slot(), false);
                    continue;
                };
                if finish != Some(Finish { surface, attributes }) {
                    factors = self.meet(cost_table, *finish.insert(Finish { surface, attributes }));
                }
                let Some(factors) = factors else {
                    taken.set(column.slot(), false);
                    continue;
                };
                let floor = first + (column.x - part.min.x) as usize;
                self.stands[floor] = Stand { node, height, factors, ceiling, attributes };
                self.is_a_floor[floor] = true;
                low = low.min(height);
                high = high.max(height);
                lowest_ceiling = lowest_ceiling.min(ceiling);
            }
        }
        self.lowest_ceiling = lowest_ceiling;
        if let Some(rect) = taken.bounds(part.min.tile()) {
            self.decks[place].include(rect, [low, high]);
        }
    }

    fn mark_fences(&mut self, level: &Level, part: Rect) {
        let sides = part.columns().flat_map(|column| Side::of(column, level.rules.tiling()));
        for side in sides.filter(|&side| !level.fences.on(side).is_empty()) {
            for panel in level.fences.on(side) {
                self.tags_met.fences |= panel.tags;
                self.meet_feature(level, FeatureId(panel.owner));
            }
            for column in side.rect().grown(1).clipped(self.rect).columns() {
                self.near_fence[self.rect.index(column)] = true;
            }
        }
    }

    fn layers(&self) -> impl Iterator<Item = (&Deck, &[Stand])> {
        self.decks.iter().zip(self.stands.chunks_exact(self.near_fence.len()))
    }

    /// Where the floors of a deck begin among all.
    pub fn first_of(&self, number: u8) -> usize {
        self.decks.iter().position(|deck| deck.number == number).expect("its sheet was loaded") * self.near_fence.len()
    }

    /// For each deck that has floors, the indexes of the rows that they lie in, and whether they are all of one height.
    pub fn bands(&self) -> impl Iterator<Item = (Range<usize>, bool)> {
        self.decks.iter().enumerate().filter(|(_, deck)| deck.low <= deck.high).map(|(place, deck)| {
            let first = place * self.near_fence.len() + self.rect.index(Column { z: deck.rect.min.z, ..self.rect.min });
            (first..first + deck.rect.depth() * self.rect.width(), deck.low == deck.high)
        })
    }

    /// Whether all the floors of a deck have one height and one cost.
    pub fn is_even(&self, number: u8) -> bool {
        !self.has_several_costs && self.decks.iter().any(|deck| deck.number == number && deck.low == deck.high)
    }

    /// Visits the rows of `rect` that may have floors strictly between two heights, each with its indexes and its first
    /// column.
    #[inline(always)]
    pub fn each_row_between(&self, rect: Rect, [low, high]: [Height; 2], mut visit: impl FnMut(Range<usize>, Column)) {
        for (place, deck) in self.decks.iter().enumerate() {
            let rect = rect.clipped(deck.rect);
            if deck.high <= low || deck.low >= high || rect.area() == 0 {
                continue;
            }
            let mut first = place * self.near_fence.len() + self.rect.index(rect.min);
            for z in rect.min.z..rect.max.z + 1 {
                visit(first..first + rect.width(), Column { z, ..rect.min });
                first += self.rect.width();
            }
        }
    }

    /// Visits the floors in `rect`, each with its index and its column.
    #[inline]
    pub fn each_floor(&self, rect: Rect, visit: impl FnMut(usize, Column)) {
        self.each_floor_between(rect, [Height::MIN, Height::MAX], visit);
    }

    /// Visits those that lie strictly between two heights.
    #[inline]
    pub fn each_floor_between(&self, rect: Rect, [low, high]: [Height; 2], mut visit: impl FnMut(usize, Column)) {
        self.each_row_between(rect, [low, high], |row, start| {
            for (offset, stand) in self.stands[row.clone()].iter().enumerate() {
                if stand.height > low && stand.height < high {
                    visit(row.start + offset, start.offset(offset as i32, 0));
                }
            }
        });
    }

    /// It may say so when there are none.
    #[inline]
    pub fn has_floors_between(&self, [low, high]: [Height; 2]) -> bool {
        self.decks.iter().any(|deck| deck.high > low && deck.low < high)
    }

    pub fn stands(&self, column: Column) -> impl Iterator<Item = &Stand> {
        let place = self.rect.index(column);
        self.layers().map(move |(_, stands)| &stands[place]).filter(|stand| !stand.is_a_hole())
    }

    pub fn view(&self, number: u8) -> View<'_> {
        let (deck, own) = self.layers().find(|(deck, _)| deck.number == number).expect("its sheet was loaded");
        let is_rival = |(other, _): &(&Deck, _)| {
            other.number != number
                && other.low <= deck.high.saturating_add_unsigned(self.reach)
                && other.high >= deck.low.saturating_sub_unsigned(self.reach)
        };
        View { window: self, own, rivals: self.layers().filter(is_rival).map(|(_, stands)| stands).collect() }
    }
}

impl View<'_> {
    #[inline]
    pub fn stand(&self, column: Column) -> Option<&Stand> {
        Some(&self.own[self.window.rect.index(column)]).filter(|stand| !stand.is_a_hole())
    }

    /// The quick way to a floor's steps, where all the neighbours within reach lie on its deck and could step to each
    /// other both ways. Only the diagonal rule is then left to apply, as on a flat map. Also says whether it is plain.
    #[inline]
    pub fn gentle_steps(&self, level: &Level, turns: &Turns, column: Column, here: &Stand) -> Option<(Dirs, bool)> {
        let Window { rect, reach, strides, near_fence, .. } = self.window;
        let place = rect.index(column);
        let around = |stands: &[Stand], holds: fn(&Stand, &Stand, u32) -> bool| {
            let bit = |stride| u8::from(holds(here, &stands[place.wrapping_add_signed(stride)], *reach));
            Dirs(strides.iter().rev().fold(0, |bits, &stride| bits << 1 | bit(stride)))
        };
        let within_reach = |here: &Stand, there: &Stand, reach| there.height.abs_diff(here.height) <= reach;
        if near_fence[place] || self.rivals.iter().any(|stands| around(stands, within_reach) != Dirs::NONE) {
            return None;
        }
        let alike = around(self.own, |here, there, _| (there.height == here.height) & (there.factors == here.factors));
        let neighbours = if alike == Dirs::ALL { alike } else { around(self.own, within_reach) };
        if neighbours != alike {
            let mut low = here.height;
            let mut high = here.height;
            let mut ceiling = here.ceiling;
            for there in neighbours.map(|dir| &self.own[place.wrapping_add_signed(strides[dir as usize])]) {
                low = low.min(there.height);
                high = high.max(there.height);
                ceiling = ceiling.min(there.ceiling);
            }
            let rules = &level.rules;
            let is_a_step = rules.allows_step(low, high, ceiling) && rules.allows_step(high, low, ceiling);
            if !is_a_step && !self.is_smooth(level, column, neighbours, [low, high, ceiling]) {
                return None;
            }
        }
        if turns.has_hexagons {
            return Some((Dirs(neighbours.0 & level.rules.tiling().sides(column).0), false));
        }
        let steps = turns.steps(neighbours);
        Some((steps, alike.has_all(steps)))
    }

    /// Whether a floor and its neighbours, which lie from `low` to `high`, are all of one baked slope with no brink.
    #[inline(never)]
    fn is_smooth(&self, level: &Level, column: Column, neighbours: Dirs, [low, high, ceiling]: [Height; 3]) -> bool {
        let Window { rect, strides, .. } = self.window;
        let at = |dir: Dir| &self.own[rect.index(column).wrapping_add_signed(strides[dir as usize])];
        let (here, rules) = (&self.own[rect.index(column)], &level.rules);
        let most = rules.jump.min(rules.drop) + level.smooth_rise(0);
        let is_gentle = |a: &Stand, b: &Stand| (a.height - b.height).abs() <= most;
        let joins = |dir: Dir| {
            let beside_it = dir.parts().into_iter().filter(|&side| dir.is_diagonal() && neighbours.has(side));
            at(dir).attributes.is_baked() && is_gentle(at(dir), here) && { beside_it }
                .all(|side| is_gentle(at(dir), at(side)))
        };
        let has_a_brink = || {
            let is_near = |brink: &Contour| brink.is_brink() && brink.depth() > rules.jump.min(rules.drop);
            let leeway = level.smooth_rise(self.window.steepest.unwrap_or(0)) + CELL_HEIGHT;
            let mut near = level.contours.within(Rect::of(column).grown(1));
            near.any(|(_, brink)| is_near(&brink) && (low - leeway..=high + leeway).contains(&brink.high))
        };
        here.attributes.is_baked() && ceiling >= high + rules.headroom && { neighbours }.all(joins) && !has_a_brink()
    }

    /// A floor's steps by the whole rule.
    pub fn steps(&self, level: &Level, diagonals: Diagonals, column: Column, here: &Stand) -> Steps {
        let window = self.window;
        let rule = Rule { window, level, diagonals, near_fence: window.near_fence[window.rect.index(column)] };
        let mut steps = Steps::default();
        let tiling = level.rules.tiling();
        for dir in if tiling.0.is_some() { tiling.sides(column) } else { Dirs::ALL } {
            let on_deck = self.stand(column.step(dir)).map(|stand| stand.node);
            for there in
                window.stands(column.step(dir)).filter(|there| there.height.abs_diff(here.height) <= window.reach)
            {
                let out = rule.allows(column, here, dir, there);
                let back = rule.allows(column.step(dir), there, dir.opposite(), here);
                if Some(there.node) == on_deck {
                    steps.out.0 |= u8::from(out) << dir as u8;
                    steps.back.0 |= u8::from(back) << dir as u8;
                } else if out || back {
                    steps.deck_steps.push(DeckStep { to: there.node, dir, out, back });
                }
            }
        }
        // The order of a window's decks depends on where it lies.
        steps.deck_steps.sort_unstable_by_key(|deck_step| (deck_step.dir, deck_step.to));
        steps
    }
}

struct Rule<'a> {
    window: &'a Window,
    level: &'a Level,
    diagonals: Diagonals,
    near_fence: bool,
}

impl Rule<'_> {
    fn allows(&self, column: Column, from: &Stand, dir: Dir, to: &Stand) -> bool {
        if !dir.is_diagonal() || self.level.rules.options.hexagons.is_some() {
            return self.allows_straight(column, from, dir, to);
        }
        let [across, down] = dir.parts();
        let round_by = |first: Dir, second: Dir| {
            let side = column.step(first);
            let passes =
                |via| self.allows_straight(column, from, first, via) && self.allows_straight(side, via, second, to);
            self.window.stands(side).any(passes)
        };
        let post = [(column, across), (column, down), (column.step(across), down), (column.step(down), across)];
        self.body_passes(column, from, dir, to)
            && !post
                .into_iter()
                .any(|(at, dir)| self.is_fenced(at, dir, from.height) || self.is_fenced(at, dir, to.height))
            && self.diagonals.allow([round_by(across, down), round_by(down, across)])
    }

    fn allows_straight(&self, column: Column, from: &Stand, dir: Dir, to: &Stand) -> bool {
        self.body_passes(column, from, dir, to) && !self.is_fenced(column, dir, from.height.max(to.height))
    }

    fn body_passes(&self, column: Column, from: &Stand, dir: Dir, to: &Stand) -> bool {
        self.level.allows_step(from.step_end(column), to.step_end(column.step(dir)))
    }

    fn is_fenced(&self, column: Column, dir: Dir, height: Height) -> bool {
        let Self { level, window: &Window { class, .. }, .. } = *self;
        let stands = |panel: &Panel| !level.is_broken_by(FeatureId(panel.owner), class);
        self.near_fence && level.fences.stopping(column, dir, height, class.keys).any(stands)
    }
}
