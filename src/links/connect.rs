//! Working out the steps and helper edges of some columns, and writing them into a patch.

use smallvec::SmallVec;

use super::clearance::Clearance;
use super::patch::{HeightAndCost, Patch, Pen, Rides};
use super::wide::Moves;
use super::window::{Steps, Window};
use super::{HelperLink, Links, Traits};
use crate::level::{Level, Node, Slots};
use crate::memory::TryGrow;
use crate::space::{Column, Rect};
use crate::{Result, Tags};

/// The rule that a class is linked by.
#[derive(Clone, Copy, Default)]
enum Rule {
    #[default]
    Cell,
    Wide,
    Body,
    /// Nothing searches the plain class of a grid for bodies, so nothing needs its steps or its journal.
    FloorsOnly,
}

#[derive(Default)]
pub(super) struct Scratch {
    rule: Rule,
    pub window: Window,
    moves: Moves,
    clearance: Clearance,
}

impl Scratch {
    /// For a body's window of so many columns and decks, which is too large to be left to grow by itself.
    pub fn make_room(&mut self, columns: usize, decks: usize) -> Result<()> {
        self.window.stands.clear();
        self.window.stands.make_room(columns * decks)?;
        self.clearance.make_room(columns, decks)
    }

    /// Takes in all that bears on the steps of some columns. Only a body's may lie in several tiles.
    pub fn survey(&mut self, links: &Links, level: &Level, rect: Rect) {
        let mut load = |margin| self.window.load(level, links.class, &links.cost_table, rect.grown(margin));
        self.rule = if let Some(body) = &links.body {
            load(body.margin());
            self.clearance.scan(level, links.class, body, &self.window, rect);
            Rule::Body
        } else if let Some(narrow) = &links.base {
            self.moves.lay_out(level, narrow, rect.grown(1), links.class.size);
            Rule::Wide
        } else if level.is_for_bodies {
            load(0);
            Rule::FloorsOnly
        } else {
            load(1);
            Rule::Cell
        };
    }

    /// Writes the floors of a sheet in a piece of what was surveyed. Gives those that can be classified only once their
    /// neighbours have their steps.
    pub fn connect(&self, level: &Level, base: Option<&Links>, sheet: u32, piece: Rect, pen: &mut Pen) -> Slots {
        match self.rule {
            Rule::Cell => return self.connect_cells(level, sheet, piece, pen),
            Rule::Wide => return self.connect_wide(base.expect("a wide square has a narrow one"), sheet, piece, pen),
            Rule::Body => self.connect_body(level, sheet, piece, pen),
            Rule::FloorsOnly => self.note_floors(level, sheet, piece, pen),
        }
        Slots::default()
    }

    fn note_floors(&self, level: &Level, sheet: u32, piece: Rect, pen: &mut Pen) {
        let stands = &self.window.stands[self.window.first_of(level.terrain.sheet_place(sheet as usize).1)..];
        for (column, here) in piece.columns().zip(stands) {
            pen.note_floor(column.slot(), (!here.is_a_hole()).then_some((here.height, here.factors)));
        }
    }

    fn connect_cells(&self, level: &Level, sheet: u32, piece: Rect, pen: &mut Pen) -> Slots {
        let view = self.window.view(level.terrain.sheet_place(sheet as usize).1);
        let mut doubtful = Slots::default();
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
                    doubtful.set(node.slot(), true);
                }
            }
        }
        doubtful
    }

    fn connect_body(&self, level: &Level, sheet: u32, piece: Rect, pen: &mut Pen) {
        let Self { window, clearance, .. } = self;
        let deck = level.terrain.sheet_place(sheet as usize).1;
        let (first, is_even) = (window.first_of(deck), window.is_even(deck));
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
    }

    fn connect_wide(&self, narrow: &Links, sheet: u32, piece: Rect, pen: &mut Pen) -> Slots {
        let mut doubtful = Slots::default();
        for node in piece.columns().map(|column| Node::new(sheet, column.slot())) {
            let Some(steps) = self.moves.steps(narrow, node) else {
                pen.clear_floor(node);
                continue;
            };
            set_steps(pen, node, steps, narrow.patch(node).ground(node.slot()));
            doubtful.set(node.slot(), true);
        }
        doubtful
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

impl Links {
    /// The floors in a piece whose helper edges are not those that a patch has, each with its new ones, and the tags of all
    /// the edges there.
    pub(super) fn changed_rides(
        &self,
        level: &Level,
        patch: &Patch,
        sheet: u32,
        piece: Rect,
    ) -> (SmallVec<[(Node, Rides); 1]>, Tags) {
        let (mut changed, mut tags) = (SmallVec::new(), 0);
        if !level.has_helper_edges() && !patch.has_rides() {
            return (changed, tags);
        }
        for column in piece.columns() {
            let node = Node::new(sheet, column.slot());
            let edges = level.helper_edges_at(column).inspect(|(_, edge, _)| tags |= edge.tags);
            let links = edges.filter_map(|(id, edge, ends)| HelperLink::of(self, level, id, edge, ends));
            let rides: Rides = links.filter(|link| link.from == node || link.to == node).collect();
            if patch.rides(node.slot()) != &rides[..] {
                changed.push((node, rides));
            }
        }
        (changed, tags)
    }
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
                assert_eq!(way.is_plain(), links.turns.is_plain(node, |node| links.patch(node)));
            }
            assert!(links.floors().filter(|&node| links.way(node).is_plain()).count() > 20);
        }
    }
}
