//! Bringing [`Links`] up to date with the columns that an edit touched, at a cost that follows their number.

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::body::Body;
use super::window::{Steps, Window};
use super::{Fare, Journal, Links, NO_SHEET, Patch, Ride, Traits, Way, line_and_place};
use crate::Result;
use crate::grid::cell::{Column, Dir, Dirs, Height, Rect, Tile};
use crate::grid::feature::{FeatureId, HelperEdge, Price};
use crate::grid::rules::round_cost;
use crate::grid::turns::Turns;
use crate::grid::{Cell, Class, Level, Node};
use crate::limits::MAX_COST_FACTOR;
use crate::memory::TryGrow;

#[derive(Default)]
pub(super) struct Scratch {
    window: Window,
    pieces: Vec<Rect>,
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
            crossings: FxHashMap::default(),
            rides_at: FxHashMap::default(),
            rides: BTreeMap::new(),
            floor_count: 0,
            scratch: Scratch::default(),
        }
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

    /// An edit changes the steps of the floors beside it, and those decide which floors beside *them* are plain.
    pub fn refresh(&mut self, level: &Level, touched: &[Rect]) {
        self.add_patches(level);
        let mut scratch = std::mem::take(&mut self.scratch);
        let reach = if self.body.is_some() { self.class.size / 2 + 2 } else { 1 };
        if let Some(mut body) = self.body.take() {
            body.narrow.refresh(level, touched);
            body.moves.resize(self.ways.len(), None);
            for node in nodes(level, split(touched, reach - 1, &mut scratch.pieces)) {
                body.moves[node.index()] = body.fit(node, self.class.size);
            }
            for node in nodes(level, split(touched, reach, &mut scratch.pieces)) {
                self.set_steps(
                    node,
                    body.steps(node).map(|steps| (steps, body.narrow.height(node), body.narrow.factor(node))),
                );
            }
            self.body = Some(body);
        } else {
            for &piece in split(touched, reach, &mut scratch.pieces) {
                self.connect(level, piece, &mut scratch.window);
            }
        }
        let pieces = split(touched, reach + 1, &mut scratch.pieces);
        self.attach_rides(level, pieces);
        nodes(level, pieces).for_each(|node| self.classify(node));
        scratch.pieces.clear();
        scratch.pieces.shrink_to(64);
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

    fn connect(&mut self, level: &Level, piece: Rect, window: &mut Window) {
        let sheets = level.terrain.sheets_of(piece.min.tile());
        if sheets.is_empty() {
            return;
        }
        window.load(level, self.class, piece);
        for column in piece.columns() {
            for node in sheets.iter().map(|&sheet| Node::new(sheet, column.slot())) {
                let stand = window.stands(column).iter().find(|stand| stand.node == node);
                let floor =
                    stand.map(|stand| (window.steps(level, &self.turns, column, stand), stand.height, stand.factor));
                self.set_steps(node, floor);
            }
        }
    }

    /// Stores a floor's steps, height and cost factor, and notes in the journal how they changed.
    fn set_steps(&mut self, node: Node, floor: Option<(Steps, Height, f32)>) {
        let old = self.way(node);
        if floor.is_none() && !old.stands() {
            return;
        }
        let (stands, was) = (floor.is_some(), (self.height(node), self.factor(node)));
        let (steps, height, factor) = floor.unwrap_or((Steps::default(), was.0, was.1));
        let mut new = Way { out: steps.out, back: steps.back, traits: old.traits };
        new.traits.set(Traits::STANDS, stands);
        new.traits.set(Traits::CROSSES, !steps.crossings.is_empty());
        let old_crossings = self.crossings_of(node);
        if new == old && (height, factor) == was && old_crossings == &steps.crossings[..] {
            return;
        }

        let is_old = |new: &super::Crossing| {
            old_crossings.iter().any(|old| old.to == new.to && old.out >= new.out && old.back >= new.back)
        };
        let no_new_step = old.out.has_all(new.out) && old.back.has_all(new.back) && steps.crossings.iter().all(is_old);
        let no_cheaper = old.stands() && height == was.0 && factor >= was.1;
        self.journal.note(node, stands && !(no_new_step && no_cheaper));

        if new.traits.contains(Traits::CROSSES) {
            self.crossings.insert(node, steps.crossings);
        } else if old.traits.contains(Traits::CROSSES) {
            self.crossings.remove(&node);
        }
        self.ways[node.index()] = new;
        self.patches[node.sheet()].height.set(node.slot(), height);
        self.patches[node.sheet()].factor.set(node.slot(), factor);
        self.least_factor = self.least_factor.min(factor);
        self.floor_count = self.floor_count + usize::from(stands) - usize::from(old.stands());
    }

    /// Looks again at every helper edge that has, or had, an end in `pieces`.
    fn attach_rides(&mut self, level: &Level, pieces: &[Rect]) {
        if !level.has_helper_edges() && self.rides.is_empty() {
            return;
        }
        for node in nodes(level, pieces) {
            let ids: SmallVec<[FeatureId; 4]> = self.rides_of(node).iter().map(|ride| ride.id).collect();
            for id in ids {
                self.set_ride(id, level.helper_edge(id).and_then(|(edge, ends)| self.resolve(level, id, edge, ends)));
            }
        }
        for column in pieces.iter().flat_map(|piece| piece.columns()) {
            for (id, edge, ends) in level.helper_edges_at(column) {
                self.set_ride(id, self.resolve(level, id, edge, ends));
            }
        }
    }

    fn resolve(&self, level: &Level, id: FeatureId, edge: &HelperEdge, ends: [Cell; 2]) -> Option<Ride> {
        let (from, to) = (self.node_in(level, ends[0])?, self.node_in(level, ends[1])?);
        let fare = match edge.price {
            Price::Seconds(time) => Fare::Time(time),
            Price::WalkingFactor(factor) => {
                let rise = self.height(to) - self.height(from);
                let length = self.rules.line_length(ends[1].x - ends[0].x, ends[1].z - ends[0].z, rise);
                Fare::Cost(round_cost(length * f64::from(factor.0)))
            }
        };
        let usable = edge.enabled && edge.tags & self.class.barred == 0 && from != to;
        usable.then_some(Ride { id, from, to, two_way: edge.two_way, fare })
    }

    fn set_ride(&mut self, id: FeatureId, ride: Option<Ride>) {
        if self.rides.get(&id) == ride.as_ref() {
            return;
        }
        for end in self.rides.remove(&id).into_iter().flat_map(|old| [old.from, old.to]) {
            let rides = self.rides_at.entry(end).or_default();
            rides.retain(|ride| ride.id != id);
            if rides.is_empty() {
                self.rides_at.remove(&end);
                self.ways[end.index()].traits.remove(Traits::RIDES);
            }
            self.journal.note(end, false);
            self.classify(end);
        }
        let Some(ride) = ride else { return };
        self.rides.insert(id, ride);
        for end in [ride.from, ride.to] {
            self.rides_at.entry(end).or_default().push(ride);
            self.ways[end.index()].traits.insert(Traits::RIDES);
            self.journal.note(end, true);
            self.classify(end);
        }
    }

    /// Decides whether a floor is plain, and where straight runs stop at it.
    fn classify(&mut self, node: Node) {
        let way = self.way(node);
        let plain = self.is_plain(node, way);
        if plain != way.is_plain() {
            self.ways[node.index()].traits.set(Traits::PLAIN, plain);
            self.journal.note(node, false);
        }
        for dir in Dir::STRAIGHT {
            let onward = if plain { self.turns.onward(way.out, dir) } else { Dirs::ALL };
            let marks = u32::from(onward != Dirs::only(dir)) | u32::from(onward == Dirs::NONE) << 16;
            let (line, place) = line_and_place(node.slot(), dir);
            let bits = &mut self.stops[node.sheet()][dir as usize][usize::from(line)];
            *bits = *bits & !(0x1_0001 << place) | marks << place;
        }
    }

    fn is_plain(&self, node: Node, way: Way) -> bool {
        let ground = |node| (self.height(node), self.factor(node));
        let own = ground(node);
        let agrees = |dir| {
            let neighbour = self.beside(node, dir);
            ground(neighbour) == own && self.way(neighbour).out.has_all(self.turns.witnesses(way.out, dir))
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
