//! Working out the links of the columns that an edit touched, at a cost that follows their number.

use std::sync::Arc;

use smallvec::SmallVec;

use super::clearance::Clearance;
use super::patch::{HeightAndCost, Patch, Pen, Rides};
use super::wide::Moves;
use super::window::{Steps, Window};
use super::{HelperLink, Links, NO_SHEET, Pool, Traits, Way};
use crate::level::{Class, Depth, Level, Node, Slots, TagsInUse, Touched};
use crate::memory::TryGrow;
use crate::space::{Column, Rect, Tile};
use crate::{Result, Tags};

/// An edit of no more rectangles than this has them looked at one by one.
const FEW_RECTS: usize = 8;

#[derive(Clone, Default)]
pub(super) struct Scratch {
    window: Window,
    moves: Moves,
    clearance: Clearance,
    pieces: Vec<Rect>,
    unclassified: Unclassified,
}

/// Floors that can be classified only once their neighbours have their steps, sheet by sheet.
#[derive(Clone, Default)]
struct Unclassified(Vec<(u32, Slots)>);

impl Unclassified {
    #[inline]
    fn push(&mut self, node: Node) {
        if self.0.last().is_none_or(|last| last.0 as usize != node.sheet()) {
            self.0.push((node.sheet() as u32, Slots::default()));
        }
        if let Some(last) = self.0.last_mut() {
            last.1.set(node.slot(), true);
        }
    }
}

impl Scratch {
    pub fn reserve(&mut self, tiles: usize, sheets: usize) -> Result<()> {
        // A sheet is come to once for its steps, and once for its helper edges.
        self.pieces.make_room(tiles).and(self.unclassified.0.make_room(2 * sheets))
    }
}

/// Which patches a refresh is for.
pub(super) enum Scope<'a> {
    All,
    /// All those of the plain class, which tells the others of the tags and helper edges that it meets.
    Plain(&'a mut Pool),
    /// Those that are linked are right already, and may be shared.
    Unlinked,
}

impl Links {
    /// An edit changes no link, and no square, that is farther from it than this.
    pub(super) fn reach(&self) -> i32 {
        self.body.map_or(if self.class.size == 1 { 2 } else { self.class.size / 2 + 4 }, |body| body.reach())
    }

    /// An edit changes the steps of the floors beside it, or for a wide mover of all those whose body may touch it.
    pub(super) fn refresh(&mut self, level: &Level, touched: Touched, mut scope: Scope) {
        let mut scratch = self.scratch.take().unwrap_or_default();
        let Scratch { window, moves, clearance, pieces, unclassified } = &mut *scratch;
        let is_linking = matches!(scope, Scope::Unlinked);
        let (depth, touched) = (touched.depth_for(self.class.barred), touched.rects);
        let margin = match self.body {
            None if level.is_for_bodies => 0,
            Some(_) if is_linking => 0,
            Some(body) => body.margin_of(depth),
            None if is_linking => 1,
            None => self.reach() - 1,
        };
        split(touched, margin, pieces);
        pieces.retain(|piece| {
            !(level.terrain.sheets_of(piece.min.tile()).is_empty()
                || is_linking && self.is_linked(level, piece.min.tile()))
        });
        let mut scanned = None::<Rect>;
        for &piece in pieces.iter() {
            self.locate_patches(level, piece.min.tile());
            let mut tags = TagsInUse::default();
            if let Some(body) = self.body {
                if scanned.is_none_or(|scanned| scanned.union(piece) != scanned) {
                    let rect = *scanned.insert(window_for(piece, touched, margin));
                    window.load(level, self.class, &self.cost_table, rect.grown(body.margin()));
                    clearance.scan(level, self.class, &body, window, rect);
                }
                self.connect_body(level, piece, window, clearance);
            } else if let Some(narrow) = self.narrow.take() {
                self.connect_wide(level, &narrow, piece, moves, unclassified);
                self.narrow = Some(narrow);
            } else if level.is_for_bodies {
                self.note_floors(level, piece, window);
                tags = window.tags_met;
            } else {
                self.connect(level, piece, window, unclassified);
                tags = window.tags_met;
            }
            self.share_heights(level, piece.min.tile());
            tags.ground |= self.attach_helper_links(level, piece, matches!(scope, Scope::Plain(_)), unclassified);
            if let Scope::Plain(pool) = &mut scope {
                self.least_factor = self.least_factor.min(window.least_factor);
                if tags != TagsInUse::default() {
                    pool.note_tags(piece.min.tile(), tags);
                }
            }
        }
        for (sheet, slots) in unclassified.0.drain(..) {
            slots.iter().for_each(|slot| self.classify(Node::new(sheet, slot)));
        }
        if let Some(body) = self.body.filter(|body| body.leaps() && !is_linking && depth > Depth::Surface) {
            split(touched, body.leap_reach(), pieces);
            pieces.retain(|piece| !level.terrain.sheets_of(piece.min.tile()).is_empty());
            let changed: SmallVec<[Rect; FEW_RECTS]> = match touched.len() {
                0..=FEW_RECTS => touched.iter().map(|rect| rect.grown(margin)).collect(),
                _ => touched.iter().map(|rect| rect.grown(margin)).reduce(Rect::union).into_iter().collect(),
            };
            self.has_lost_leaps |= pieces.iter().any(|&piece| self.renew_leaps(level, &body, piece, &changed).is_err());
        }
        pieces.clear();
        pieces.shrink_to(64);
        unclassified.0.shrink_to(128);
        // A class that is linked tile by tile may be one of a thousand.
        self.scratch = Some(scratch).filter(|_| !is_linking);
    }

    /// Tells a tile's patches where they lie.
    fn locate_patches(&mut self, level: &Level, tile: Tile) {
        for &sheet in level.terrain.sheets_of(tile) {
            let deck = level.terrain.sheet_place(sheet as usize).1;
            let near = |place: usize| Tile { x: tile.x + place as i32 % 3 - 1, z: tile.z + place as i32 / 3 - 1 };
            let around = std::array::from_fn(|place| level.terrain.sheet_on(near(place), deck).unwrap_or(NO_SHEET));
            let patch = &mut self.patches[sheet as usize];
            if patch.tile != tile
                && self.class == Class::default()
                && let Some(known) = self.common.write().tiles.get_mut(sheet as usize)
            {
                *known = tile;
            }
            if (patch.tile, patch.around) != (tile, around) {
                let patch = Arc::make_mut(patch);
                patch.tile = tile;
                patch.around = around;
            }
        }
    }

    fn share_heights(&mut self, level: &Level, tile: Tile) {
        for &sheet in level.terrain.sheets_of(tile) {
            let Patch { height, ways, .. } = Arc::make_mut(&mut self.patches[sheet as usize]);
            height.share(&level.terrain.sheet(sheet).top, |slot| ways[usize::from(slot)].stands());
        }
    }

    /// Changes one patch, which is its own from then on.
    #[inline(always)]
    pub(super) fn write(&mut self, sheet: usize, change: impl FnOnce(&mut Pen)) {
        let mut pen =
            Pen { patch: Arc::make_mut(&mut self.patches[sheet]), journal: &mut self.journal, turns: &self.turns };
        self.floor_count -= usize::from(pen.patch.floor_count);
        change(&mut pen);
        self.floor_count += usize::from(pen.patch.floor_count);
    }

    /// Nothing searches these links, so nothing needs their steps or their journal.
    fn note_floors(&mut self, level: &Level, piece: Rect, window: &mut Window) {
        window.load(level, self.class, &self.cost_table, piece);
        for &sheet in level.terrain.sheets_of(piece.min.tile()) {
            let stands = &window.stands[window.first_of(level.terrain.sheet_place(sheet as usize).1)..];
            self.write(sheet as usize, |pen| {
                for (column, here) in piece.columns().zip(stands) {
                    pen.note_floor(column.slot(), (!here.is_a_hole()).then_some((here.height, here.factors)));
                }
            });
        }
    }

    fn connect(&mut self, level: &Level, piece: Rect, window: &mut Window, unclassified: &mut Unclassified) {
        window.load(level, self.class, &self.cost_table, piece.grown(1));
        for &sheet in level.terrain.sheets_of(piece.min.tile()) {
            let view = window.view(level.terrain.sheet_place(sheet as usize).1);
            self.write(sheet as usize, |pen| {
                for z in piece.min.z..piece.max.z + 1 {
                    for column in (piece.min.x..piece.max.x + 1).map(|x| Column { x, z }) {
                        let node = Node::new(sheet, column.slot());
                        let Some(here) = view.stand(column) else {
                            pen.clear_floor(node);
                            continue;
                        };
                        let ground = (here.height, here.factors);
                        if let Some((steps, is_plain)) = view.gentle_steps(level, pen.turns, column, here) {
                            let traits = if is_plain { Traits::PLAIN } else { Traits::empty() };
                            pen.set_floor(node, [steps; 2], (&[], None), ground, traits);
                        } else {
                            set_steps(pen, node, view.steps(level, pen.turns.diagonals, column, here), ground);
                            unclassified.push(node);
                        }
                    }
                }
            });
        }
    }

    fn connect_body(&mut self, level: &Level, piece: Rect, window: &Window, clearance: &Clearance) {
        for &sheet in level.terrain.sheets_of(piece.min.tile()) {
            let deck = level.terrain.sheet_place(sheet as usize).1;
            let (first, is_even) = (window.first_of(deck), window.is_even(deck));
            self.write(sheet as usize, |pen| {
                for z in piece.min.z..piece.max.z + 1 {
                    let start = Column { z, ..piece.min };
                    let places = window.rect.index(start)..window.rect.index(start) + piece.width();
                    for (place, node) in places.zip((Node::new(sheet, start.slot()).0..).map(Node)) {
                        let floor = first + place;
                        if !clearance.fits(floor) {
                            pen.clear_floor(node);
                            continue;
                        }
                        let ground = (window.stands[floor].height, window.stands[floor].factors);
                        let (steps, is_plain) = match clearance.steps_on_deck(window, floor, place) {
                            Some(steps) => {
                                let is_plain = clearance.is_plain(window, floor, place, steps, is_even);
                                if clearance.is_in_the_open(steps, place) {
                                    pen.set_open_floor(node, ground, is_plain);
                                    continue;
                                }
                                (Steps { out: steps, back: steps, ..Steps::default() }, is_plain)
                            }
                            None => clearance.steps(window, floor, place),
                        };
                        let is_open = clearance.is_in_the_open(steps.out, place);
                        let rim = if is_open { None } else { clearance.rim(floor, level.is_side_view) };
                        let mut traits = Traits::empty();
                        traits.set(Traits::PLAIN, is_plain);
                        traits.set(Traits::TIGHT, clearance.is_tight(floor));
                        pen.set_floor(node, [steps.out, steps.back], (&steps.deck_steps, rim.as_ref()), ground, traits);
                    }
                }
            });
        }
    }

    fn connect_wide(
        &mut self,
        level: &Level,
        narrow: &Links,
        piece: Rect,
        moves: &mut Moves,
        unclassified: &mut Unclassified,
    ) {
        moves.lay_out(level, narrow, piece.grown(1), self.class.size);
        for &sheet in level.terrain.sheets_of(piece.min.tile()) {
            self.write(sheet as usize, |pen| {
                for node in piece.columns().map(|column| Node::new(sheet, column.slot())) {
                    let Some(steps) = moves.steps(narrow, node) else {
                        pen.clear_floor(node);
                        continue;
                    };
                    set_steps(pen, node, steps, narrow.ground(node));
                    unclassified.push(node);
                }
            });
        }
    }

    /// Looks again at every helper edge that has, or had, an end in `piece`. Gives their tags.
    fn attach_helper_links(
        &mut self,
        level: &Level,
        piece: Rect,
        is_plain: bool,
        unclassified: &mut Unclassified,
    ) -> Tags {
        let mut tags = 0;
        for &sheet in level.terrain.sheets_of(piece.min.tile()) {
            if !level.has_helper_edges() && !self.patches[sheet as usize].has_rides() {
                continue;
            }
            for column in piece.columns() {
                let node = Node::new(sheet, column.slot());
                let edges = level.helper_edges_at(column).inspect(|(_, edge, _)| tags |= edge.tags);
                let links = edges.filter_map(|(id, edge, ends)| HelperLink::of(self, level, id, edge, ends));
                let old = self.patch(node).rides(node.slot());
                let leaps = old.iter().filter(|link| link.leap.is_some()).copied();
                let rides: Rides = links.filter(|link| link.from == node || link.to == node).chain(leaps).collect();
                if old != &rides[..] {
                    if is_plain {
                        self.common.write().helpers.replace(node, old, &rides);
                    }
                    self.write(sheet as usize, |pen| pen.set_rides(node, rides));
                    unclassified.push(node);
                }
            }
        }
        tags
    }

    pub(super) fn classify(&mut self, node: Node) {
        let mut way = self.way(node);
        if self.is_plain(node, way) != way.is_plain() {
            way.traits.toggle(Traits::PLAIN);
            self.write(node.sheet(), |pen| pen.set_way(node, way, false));
        }
    }

    fn ground(&self, node: Node) -> HeightAndCost {
        self.patch(node).ground(node.slot())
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

/// The caller classifies the floor afterwards.
fn set_steps(pen: &mut Pen, node: Node, steps: Steps, ground: HeightAndCost) {
    pen.set_floor(
        node,
        [steps.out, steps.back],
        (&steps.deck_steps, None),
        ground,
        pen.patch.way(node.slot()).traits & Traits::PLAIN,
    );
}

/// A body's window has a wide margin, so the pieces of a small edit share one.
fn window_for(piece: Rect, touched: &[Rect], margin: i32) -> Rect {
    let mut small = touched.iter().take(FEW_RECTS).map(|rect| rect.grown(margin)).filter(|rect| rect.area() <= 24 * 24);
    small.find(|&rect| rect.union(piece) == rect).unwrap_or(piece)
}

/// Cuts `rects`, grown by `margin`, into pieces that each lie within a tile, with little overlap.
fn split(rects: &[Rect], margin: i32, pieces: &mut Vec<Rect>) {
    pieces.clear();
    pieces.extend(rects.iter().flat_map(|rect| rect.grown(margin).by_tile()));
    pieces.sort_unstable_by_key(|piece| (piece.min.tile(), piece.min, piece.max));
    pieces.dedup_by(|piece, kept| {
        let merges = piece.min.tile() == kept.min.tile() && piece.union(*kept).area() <= piece.area() + kept.area();
        if merges {
            *kept = piece.union(*kept);
        }
        merges
    });
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::{Cell, Diagonals, Edit, Fence, Grid, GridOptions, Surface};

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
            let level = grid.level();
            let links = &grid.plain_nav_graph().links;
            let mut window = Window::default();
            for node in links.floors() {
                let (column, way) = (links.column(node), links.way(node));
                window.load(level, links.class, &links.cost_table, Rect::of(column).grown(1));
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
