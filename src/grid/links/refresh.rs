//! Bringing [`Links`] up to date with the columns that an edit touched, at a cost that follows their number.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::body::Body;
use super::window::{Steps, Window};
use super::{
    DeckStep, HelperLink, HelperLinks, Journal, LinkPrice, Links, NO_SHEET, Patch, Traits, Way, line_and_place,
};
use crate::Result;
use crate::grid::cell::{Column, Height, Rect, Tile};
use crate::grid::direction::{Dir, Dirs};
use crate::grid::feature::{FeatureId, HelperEdge, Price};
use crate::grid::mover::TagsInUse;
use crate::grid::rules::round_cost;
use crate::grid::turns::Turns;
use crate::grid::{Cell, Class, Level, Node};
use crate::limits::MAX_COST_FACTOR;
use crate::memory::TryGrow;

/// A floor's height and cost factor.
type Ground = (Height, f32);

#[derive(Default)]
pub(super) struct Scratch {
    window: Window,
    pieces: Vec<Rect>,
    /// Floors that can be classified only once their neighbours have their steps.
    unclassified: Vec<Node>,
}

impl Links {
    /// Links with nothing in them yet: [`reserve`](Self::reserve), then [`refresh`](Self::refresh) every tile.
    pub fn new(level: &Level, turns: Arc<Turns>, class: Class) -> Self {
        let own_rules = level.rules.for_free_movers().filter(|_| class.moves_freely);
        let turns = own_rules.as_ref().map_or(turns, |rules| Arc::new(Turns::new(rules)));
        let narrow = || Self::new(level, turns.clone(), Class { size: 1, ..class });
        Self {
            body: (class.size > 1).then(|| Box::new(Body { narrow: narrow(), moves: Vec::new() })),
            class,
            rules: own_rules.unwrap_or(level.rules),
            turns,
            journal: Journal::new(),
            least_factor: MAX_COST_FACTOR,
            ways: Vec::new(),
            patches: Vec::new(),
            stops: Vec::new(),
            deck_steps: FxHashMap::default(),
            rides_at: FxHashMap::default(),
            helpers: HelperLinks::default(),
            floor_count: 0,
            scratch: Scratch::default(),
        }
    }

    /// The tags on all that was linked. Only the plain class, which goes everywhere, meets every one.
    pub fn tags_met(&self) -> TagsInUse {
        self.scratch.window.tags_met
    }

    /// Takes the memory for the level's sheets, so that a refresh cannot fail half way.
    pub fn reserve(&mut self, level: &Level) -> Result<()> {
        let added = level.terrain.sheet_count() - self.sheet_count();
        self.ways.make_room(added * Tile::SLOTS)?;
        self.patches.make_room(added)?;
        self.stops.make_room(added)?;
        if let Some(body) = &mut self.body {
            body.moves.make_room(added * Tile::SLOTS)?;
            body.narrow.reserve(level)?;
        }
        Ok(())
    }

    /// An edit changes the steps of the floors beside it, or for a wide mover of all those whose body may touch it.
    pub fn refresh(&mut self, level: &Level, touched: &[Rect]) {
        self.add_patches(level);
        let mut scratch = std::mem::take(&mut self.scratch);
        let Scratch { window, pieces, unclassified } = &mut scratch;
        if let Some(mut body) = self.body.take() {
            let reach = self.class.size / 2 + 2;
            body.narrow.refresh(level, touched);
            body.moves.resize(self.ways.len(), None);
            for node in nodes(level, split(touched, reach - 1, pieces)) {
                body.moves[node.index()] = body.fit(node, self.class.size);
            }
            for node in nodes(level, split(touched, reach, pieces)) {
                match body.steps(node) {
                    Some(steps) => self.set_steps(node, steps, body.narrow.ground(node)),
                    None => self.clear_floor(node),
                }
            }
            self.body = Some(body);
            nodes(level, split(touched, reach + 1, pieces)).for_each(|node| self.classify(node));
        } else {
            for &piece in split(touched, 1, pieces) {
                self.connect(level, piece, window, unclassified);
            }
            unclassified.drain(..).for_each(|node| self.classify(node));
        }
        self.attach_helper_links(level, pieces, &mut window.tags_met);
        pieces.clear();
        pieces.shrink_to(64);
        unclassified.shrink_to(1024);
        self.scratch = scratch;
    }

    fn add_patches(&mut self, level: &Level) {
        for sheet in self.patches.len()..level.terrain.sheet_count() {
            let (tile, deck) = level.terrain.sheet_place(sheet);
            self.patches.push(Patch { tile, around: [NO_SHEET; 9], ..Patch::default() });
            for place in 0..9 {
                let near = Tile { x: tile.x + place as i32 % 3 - 1, z: tile.z + place as i32 / 3 - 1 };
                if let Some(other) = level.terrain.sheet_on(near, deck).filter(|&other| other as usize <= sheet) {
                    self.patches[sheet].around[place] = other;
                    self.patches[other as usize].around[8 - place] = sheet as u32;
                }
            }
        }
        self.ways.resize(self.patches.len() * Tile::SLOTS, Way::default());
        self.stops.resize(self.patches.len(), [[0xffff; 16]; 4]);
    }

    fn connect(&mut self, level: &Level, piece: Rect, window: &mut Window, unclassified: &mut Vec<Node>) {
        let sheets = level.terrain.sheets_of(piece.min.tile());
        if sheets.is_empty() {
            return;
        }
        window.load(level, self.class, piece);
        for &sheet in sheets {
            let view = window.view(level.terrain.sheet_place(sheet as usize).1);
            for z in piece.min.z..piece.max.z + 1 {
                for column in (piece.min.x..piece.max.x + 1).map(|x| Column { x, z }) {
                    let node = Node::new(sheet, column.slot());
                    let Some(here) = view.stand(column) else {
                        self.clear_floor(node);
                        continue;
                    };
                    let ground = (here.height, here.factor);
                    if let Some((steps, is_plain)) = view.gentle_steps(&level.rules, &self.turns, column, here) {
                        self.set_floor(node, [steps; 2], &[], ground, is_plain);
                    } else {
                        self.set_steps(node, view.steps(level, self.turns.diagonals, column, here), ground);
                        unclassified.push(node);
                    }
                }
            }
        }
    }

    /// The caller classifies the floor afterwards.
    fn set_steps(&mut self, node: Node, steps: Steps, ground: Ground) {
        self.set_floor(node, [steps.out, steps.back], &steps.deck_steps, ground, self.way(node).is_plain());
    }

    /// Stores a floor's steps and ground, and notes in the journal how they changed.
    #[inline(always)]
    fn set_floor(
        &mut self,
        node: Node,
        [out, back]: [Dirs; 2],
        deck_steps: &[DeckStep],
        ground: Ground,
        is_plain: bool,
    ) {
        let old = self.way(node);
        let mut new = Way { out, back, traits: Traits::STANDS | old.traits & Traits::RIDES };
        new.traits.set(Traits::CROSSES, !deck_steps.is_empty());
        new.traits.set(Traits::PLAIN, is_plain && !new.has_extras());
        let mut is_opened = true;
        if old.stands() {
            let (was, old_deck_steps) = (self.ground(node), self.deck_steps_of(node));
            if new == old && ground == was && old_deck_steps == deck_steps {
                return;
            }
            let is_old = |new: &DeckStep| {
                old_deck_steps.iter().any(|old| old.to == new.to && old.out >= new.out && old.back >= new.back)
            };
            let no_new_step = old.out.has_all(out) && old.back.has_all(back) && deck_steps.iter().all(is_old);
            is_opened = !(no_new_step && ground.0 == was.0 && ground.1 >= was.1);
        }
        if !deck_steps.is_empty() {
            self.deck_steps.insert(node, deck_steps.into());
        } else if old.traits.contains(Traits::CROSSES) {
            self.deck_steps.remove(&node);
        }
        self.set_way(node, new, is_opened);
        let patch = &mut self.patches[node.sheet()];
        patch.height.set(node.slot(), ground.0);
        patch.factor.set(node.slot(), ground.1);
        if ground.1 < self.least_factor {
            self.least_factor = ground.1;
        }
        self.floor_count += usize::from(!old.stands());
    }

    #[inline]
    fn clear_floor(&mut self, node: Node) {
        let old = self.way(node);
        if old.stands() {
            self.deck_steps.remove(&node);
            self.set_way(node, Way { traits: old.traits & Traits::RIDES, ..Way::default() }, false);
            self.floor_count -= 1;
        }
    }

    /// Also marks where straight runs stop at the floor.
    #[inline(always)]
    fn set_way(&mut self, node: Node, way: Way, is_opened: bool) {
        self.ways[node.index()] = way;
        self.journal.note(node, is_opened);
        let marks = if way.is_plain() { self.turns.stops(way.out) } else { [1; 4] };
        for (dir, lines) in Dir::STRAIGHT.into_iter().zip(&mut self.stops[node.sheet()]) {
            let (line, place) = line_and_place(node.slot(), dir);
            let bits = &mut lines[usize::from(line)];
            *bits = *bits & !(0x1_0001 << place) | marks[dir as usize] << place;
        }
    }

    /// Looks again at every helper edge that has, or had, an end in `pieces`.
    fn attach_helper_links(&mut self, level: &Level, pieces: &[Rect], tags_met: &mut TagsInUse) {
        if !level.has_helper_edges() && self.helpers.len() == 0 {
            return;
        }
        for node in nodes(level, pieces) {
            let ids: SmallVec<[FeatureId; 4]> =
                self.helper_links_of(node).iter().map(|helper_link| helper_link.id).collect();
            for id in ids {
                self.set_ride(id, level.helper_edge(id).and_then(|(edge, ends)| self.resolve(level, id, edge, ends)));
            }
        }
        for column in pieces.iter().flat_map(|piece| piece.columns()) {
            for (id, edge, ends) in level.helper_edges_at(column) {
                tags_met.ground |= edge.tags;
                self.set_ride(id, self.resolve(level, id, edge, ends));
            }
        }
    }

    fn resolve(&self, level: &Level, id: FeatureId, edge: &HelperEdge, ends: [Cell; 2]) -> Option<HelperLink> {
        let (from, to) = (self.node_in(level, ends[0])?, self.node_in(level, ends[1])?);
        let price = match edge.price {
            Price::Seconds(time) => LinkPrice::Time(time),
            Price::WalkingFactor(factor) => {
                let rise = self.height(to) - self.height(from);
                let length = self.rules.line_length(ends[1].x - ends[0].x, ends[1].z - ends[0].z, rise);
                LinkPrice::Cost(round_cost(length * f64::from(factor.0)))
            }
        };
        let usable = edge.enabled && edge.tags & self.class.barred == 0 && from != to;
        let span = self.rules.open_ground(1.0).between(ends[0].column(), ends[1].column());
        usable.then_some(HelperLink {
            id,
            from,
            to,
            two_way: edge.two_way,
            price,
            span,
            tiles: ends.map(|end| end.column().tile()),
        })
    }

    fn set_ride(&mut self, id: FeatureId, helper_link: Option<HelperLink>) {
        if self.helpers.get(id) == helper_link.as_ref() {
            return;
        }
        for end in self.helpers.remove(id).into_iter().flat_map(|old| [old.from, old.to]) {
            let helper_links = self.rides_at.entry(end).or_default();
            helper_links.retain(|helper_link| helper_link.id != id);
            if helper_links.is_empty() {
                self.rides_at.remove(&end);
                self.ways[end.index()].traits.remove(Traits::RIDES);
            }
            self.journal.note(end, false);
            self.classify(end);
        }
        let Some(helper_link) = helper_link else { return };
        self.helpers.insert(helper_link);
        for end in [helper_link.from, helper_link.to] {
            self.rides_at.entry(end).or_default().push(helper_link);
            self.ways[end.index()].traits.insert(Traits::RIDES);
            self.journal.note(end, true);
            self.classify(end);
        }
    }

    fn classify(&mut self, node: Node) {
        let mut way = self.way(node);
        if self.is_plain(node, way) != way.is_plain() {
            way.traits.toggle(Traits::PLAIN);
            self.set_way(node, way, false);
        }
    }

    fn ground(&self, node: Node) -> Ground {
        (self.height(node), self.factor(node))
    }

    fn is_plain(&self, node: Node, way: Way) -> bool {
        let own = self.ground(node);
        let agrees = |dir| {
            let neighbour = self.beside(node, dir);
            self.ground(neighbour) == own && self.way(neighbour).out.has_all(self.turns.witnesses(way.out, dir))
        };
        way.stands() && !way.has_extras() && way.out == way.back && { way.out }.all(agrees)
    }
}

/// Cuts `rects`, grown by `margin`, into pieces that each lie within a tile, with little overlap.
fn split<'a>(rects: &[Rect], margin: i32, pieces: &'a mut Vec<Rect>) -> &'a [Rect] {
    pieces.clear();
    for rect in rects.iter().map(|rect| rect.grown(margin)) {
        pieces.extend(rect.tiles().map(|tile| tile.rect().clipped(rect)));
    }
    pieces.sort_unstable_by_key(|piece| (piece.min.tile(), piece.min, piece.max));
    pieces.dedup_by(|piece, kept| {
        let merges = piece.min.tile() == kept.min.tile() && piece.union(*kept).area() <= piece.area() + kept.area();
        if merges {
            *kept = piece.union(*kept);
        }
        merges
    });
    pieces
}

/// Every slot in `pieces`, on every deck.
fn nodes<'a>(level: &'a Level, pieces: &'a [Rect]) -> impl Iterator<Item = Node> + 'a {
    pieces.iter().flat_map(|piece| {
        let slots = |&sheet| piece.columns().map(move |column: Column| Node::new(sheet, column.slot()));
        level.terrain.sheets_of(piece.min.tile()).iter().flat_map(slots)
    })
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::{Diagonals, Edit, Fence, Grid, GridOptions, Surface};

    #[test]
    fn the_quick_way_to_a_floor_agrees_with_the_whole_rule() {
        let mut dice = crate::dice::dice(0, 0, 0);
        for diagonals in [Diagonals::Never, Diagonals::BothSidesOpen, Diagonals::OneSideOpen, Diagonals::Always] {
            let mut grid = Grid::new(GridOptions { diagonals, drop_height: 2.0, ..GridOptions::default() }).unwrap();
            for _ in 0..2000 {
                let y = [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 5, 5, 5, 5, 5][dice.random_range(0..16)];
                let cell = Cell::new(dice.random_range(-9..9), y, dice.random_range(-9..9));
                drop(grid.edit(match dice.random_range(0..150) {
                    0 => Edit::Add(Fence::between(cell, Cell { x: cell.x + 1, ..cell }).into()),
                    1 => Edit::SetBlock(cell, Surface::costing(2.0).ok()),
                    choice if choice < 6 || y % 5 > 0 && choice < 144 => Edit::RemoveBlock(cell),
                    _ => Edit::SetBlock(cell, Some(Surface::PLAIN)),
                }));
            }
            let (level, links, mut window) = (grid.level(), &grid.plain_network().links, Window::default());
            for node in links.floors() {
                let (column, way) = (links.column(node), links.way(node));
                window.load(level, links.class, Rect::of(column));
                let view = window.view(level.terrain.sheet_place(node.sheet()).1);
                let whole = view.steps(level, diagonals, column, view.stand(column).unwrap());
                assert_eq!(
                    (way.out, way.back, links.deck_steps_of(node)),
                    (whole.out, whole.back, &whole.deck_steps[..])
                );
                assert_eq!(way.is_plain(), links.is_plain(node, way));
            }
            assert!(links.floors().filter(|&node| links.way(node).is_plain()).count() > 20);
        }
    }
}
