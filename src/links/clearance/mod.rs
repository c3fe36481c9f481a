//! Links for a body: it stands wherever its cylinder is clear of every hazard, and steps between such floors.

mod gaps;
mod hazard;
mod hazards;
mod lattice;
mod sides;

use self::hazard::Surroundings;
use self::hazards::{Brush, Hazards};
use self::lattice::Lattice;
use self::sides::STRAIGHT;
use super::window::{Steps, Window};
use super::{Crossing, DeckStep, Rim};
use crate::Result;
use crate::level::{BodyInCells, Class, Level};
use crate::memory::TryGrow;
use crate::space::{Column, Dir, Dirs, Rect};

/// Where neither a floor nor a hazard lies beside a floor, the ground ends after so many cells, short of the next column's.
const SHORT_OF_HALF_WAY: f64 = 0.49;

/// Where a body fits within a window. Floors go by their index in it.
#[derive(Clone, Default)]
pub(super) struct Clearance {
    lattice: Lattice,
    hazards: Hazards,
    /// They have only the crossings that hazards make.
    rims: Vec<Rim>,
    /// The floors that have any.
    cut_floors: Vec<(usize, Column)>,
    /// The steps that lead through a tight gap, though they are not clear.
    squeezes: Vec<Dirs>,
    /// The sides of each floor at which a hazard is in the way, and those across which it has a step on its deck.
    blocked: Vec<u8>,
    passages: Vec<u8>,
    /// For each column, whether two floors in or beside it may both fit and yet lack a step.
    is_irregular: Vec<bool>,
}

impl Clearance {
    /// For a window of so many columns and decks, if it has no more walls than a level's usually do.
    pub fn make_room(&mut self, columns: usize, decks: usize) -> Result<()> {
        fn empty_with_room<T>(list: &mut Vec<T>, count: usize) -> Result<()> {
            list.clear();
            list.make_room(count)
        }
        empty_with_room(&mut self.rims, columns * decks)?;
        empty_with_room(&mut self.cut_floors, columns)?;
        empty_with_room(&mut self.hazards.list, columns)?;
        empty_with_room(&mut self.hazards.brushes, 4 * columns)?;
        self.lattice.make_room(columns * decks)
    }

    /// Works out `rect`, around which the window has the body's margin.
    pub fn scan(&mut self, level: &Level, class: Class, body: &BodyInCells, window: &Window, rect: Rect) {
        self.lattice.join(level, class, body, window);
        self.hazards.scan(Surroundings { level, body, window, lattice: &self.lattice }, rect.grown(2));
        self.rims.clear();
        self.rims.resize(window.stands.len(), Rim::default());
        self.cut_floors.clear();
        self.squeezes.clear();
        self.squeezes.resize(window.stands.len(), Dirs::NONE);
        self.is_irregular.clone_from(&window.near_fence);
        let lattice = std::mem::take(&mut self.lattice);
        let around = Surroundings { level, body, window, lattice: &lattice };
        self.find_crossings(around, rect.grown(2));
        self.open_gaps(around, rect.grown(2));
        self.lattice = lattice;
        self.find_passages(window);
    }

    fn find_passages(&mut self, window: &Window) {
        self.blocked.clear();
        self.blocked.extend(self.hazards.is_barred.iter().map(|&is_barred| u8::from(is_barred) * STRAIGHT));
        for &(floor, _) in &self.cut_floors {
            let is_cut = |&dir: &Dir| self.rims[floor].crossings[dir as usize].is_some();
            self.blocked[floor] |= Dir::STRAIGHT.into_iter().filter(is_cut).collect::<Dirs>().0;
        }
        self.passages.clone_from(&self.lattice.sides);
        for (band, _) in window.bands() {
            sides::take_out(&self.blocked[band.clone()], window.rect.width(), &mut self.passages[band]);
        }
        for ((passage, squeeze), sides) in self.passages.iter_mut().zip(&self.squeezes).zip(&self.lattice.sides) {
            *passage |= squeeze.0 & sides;
        }
    }

    /// Finds where the steps within `rect` first touch a hazard.
    fn find_crossings(&mut self, around: Surroundings, rect: Rect) {
        for number in 0..self.hazards.brushes.len() {
            let Brush { floor, column, hazard } = self.hazards.brushes[number];
            if self.hazards.is_barred[floor] {
                continue;
            }
            let hazard = self.hazards.list[hazard];
            let middle = column.middle() * around.body.cell;
            let toward = hazard.line.nearest_to(middle) - middle;
            for dir in [0, 1].map(|axis| Dir::along(axis, toward[axis] > 0.0)) {
                let known = self.rims[floor].crossings[dir as usize];
                let next = around.lattice.beside(floor, dir);
                let ends_clear = next.is_some_and(|next| !self.hazards.is_barred[next]);
                let Some(crossing) = around.crossing(&hazard, (floor, column), dir, known, ends_clear) else {
                    continue;
                };
                let bears = |floor, column| around.bears(&hazard, floor, column);
                let is_real = match next {
                    _ if !rect.contains(column.step(dir)) => false,
                    Some(next) if self.hazards.is_barred[next] => bears(next, column.step(dir)),
                    Some(next) => bears(next, column.step(dir)) && bears(floor, column),
                    None => bears(floor, column),
                };
                if !is_real {
                    continue;
                }
                if self.rims[floor] == Rim::default() {
                    self.cut_floors.push((floor, column));
                }
                self.rims[floor].crossings[dir as usize] = crossing;
                if ends_clear {
                    self.note_irregular(around.window, column);
                }
            }
        }
    }

    fn note_irregular(&mut self, window: &Window, column: Column) {
        for near in Rect::of(column).grown(1).columns() {
            self.is_irregular[window.rect.index(near)] = true;
        }
    }

    #[inline]
    pub fn fits(&self, floor: usize) -> bool {
        !self.hazards.is_barred[floor] || self.rims[floor].is_squeezed
    }

    /// Whether a step between two floors that lie side by side touches no hazard.
    #[inline]
    fn is_clear(&self, floor: usize, dir: Dir, next: usize) -> bool {
        let is_free = |floor: usize, dir: Dir| {
            !self.hazards.is_barred[floor] && !self.rims[floor].crossings[dir as usize & 3].is_some()
        };
        is_free(floor, dir) && is_free(next, dir.opposite())
    }

    #[inline]
    fn straight(&self, floor: usize, dir: Dir) -> Option<usize> {
        self.lattice.beside(floor, dir).filter(|&next| self.is_clear(floor, dir, next) || self.squeezes[floor].has(dir))
    }

    /// Whether a floor with these steps surely has no rim.
    #[inline]
    pub fn is_in_the_open(&self, steps: Dirs, place: usize) -> bool {
        steps == Dirs::ALL && !self.is_irregular[place]
    }

    /// Whether a floor has a diagonal through a tight gap, or a step that goes with one.
    #[inline]
    pub fn is_tight(&self, floor: usize) -> bool {
        self.squeezes[floor] != Dirs::NONE
    }

    /// That of a floor on which the body fits, unless it can leave in all four directions.
    #[inline]
    pub fn rim(&self, floor: usize, is_side_view: bool) -> Option<Rim> {
        let is_free = |dir| self.lattice.both_ways(floor, dir).is_some_and(|next| self.is_clear(floor, dir, next));
        if Dir::STRAIGHT.into_iter().all(is_free) && !self.is_tight(floor) {
            return None;
        }
        let mut rim = self.rims[floor];
        for dir in Dir::STRAIGHT {
            let crossing = &mut rim.crossings[dir as usize];
            *crossing = match self.lattice.beside(floor, dir) {
                None if is_side_view && dir.dz() != 0 => Crossing::square_to(dir, 0.0),
                None if crossing.is_some() => *crossing,
                None => Crossing::square_to(dir, SHORT_OF_HALF_WAY),
                Some(_) if self.lattice.both_ways(floor, dir).is_none() => Crossing::square_to(dir, 0.0),
                Some(next) if crossing.is_some() || self.is_clear(floor, dir, next) => *crossing,
                Some(_) => Crossing::square_to(dir, 0.0),
            };
        }
        Some(rim)
    }

    /// The floor that a step leads to, and whether it can be taken out and back. A diagonal needs both ways round.
    #[inline]
    fn step(&self, floor: usize, dir: Dir, is_near_a_fence: bool) -> Option<(usize, [bool; 2])> {
        let passes = |from, dir: Dir, to| [!self.lattice.is_shut(from, dir), !self.lattice.is_shut(to, dir.opposite())];
        if !dir.is_diagonal() {
            let to = self.straight(floor, dir)?;
            return Some((to, if is_near_a_fence { passes(floor, dir, to) } else { [true; 2] }));
        }
        let [across, down] = dir.parts();
        let (side, other) = (self.straight(floor, across)?, self.straight(floor, down)?);
        let to = self.straight(side, down).filter(|&to| self.straight(other, across) == Some(to))?;
        let legs = [(floor, across, side), (side, down, to), (floor, down, other), (other, across, to)];
        let is_unfenced = || legs.into_iter().all(|(from, dir, to)| passes(from, dir, to) == [true; 2]);
        (!is_near_a_fence || is_unfenced()).then_some((to, [true; 2]))
    }

    /// The quick way to the steps of a floor on which the body fits, where no fence and no other deck is near. They all lead
    /// both ways. `place` is the index of its column.
    #[inline(always)]
    pub fn steps_on_deck(&self, window: &Window, floor: usize, place: usize) -> Option<Dirs> {
        let width = window.rect.width();
        let [own, east, west, south, north] =
            [floor, floor + 1, floor - 1, floor + width, floor - width].map(|floor| self.passages[floor]);
        if (own | east | west | south | north) > STRAIGHT || window.near_fence[place] {
            return None;
        }
        if own & east & west & south & north == STRAIGHT {
            return Some(Dirs::ALL);
        }
        let mut steps = Dirs(own);
        let beside = [east, west, south, north].map(Dirs);
        for diagonal in [Dir::SouthEast, Dir::NorthWest, Dir::SouthWest, Dir::NorthEast] {
            let [across, down] = diagonal.parts();
            let leads_round = |first: Dir, second: Dir| Dirs(own).has(first) & beside[first as usize].has(second);
            steps.0 |= u8::from(leads_round(across, down) & leads_round(down, across)) << diagonal as u8;
        }
        Some(steps)
    }

    /// Whether a floor with such steps is plain.
    #[inline]
    pub fn is_plain(&self, window: &Window, floor: usize, place: usize, mut steps: Dirs, is_even: bool) -> bool {
        let ground = |floor: usize| (window.stands[floor].height, window.stands[floor].factors);
        let is_alike = |dir: Dir| ground(floor.wrapping_add_signed(window.strides[dir as usize])) == ground(floor);
        !self.is_irregular[place] && (is_even || steps.all(is_alike))
    }

    /// The steps of any floor on which the body fits, and whether it is plain.
    #[inline(never)]
    pub fn steps(&self, window: &Window, floor: usize, place: usize) -> (Steps, bool) {
        let is_near_a_fence = window.near_fence[place];
        let here = &window.stands[floor];
        let mut steps = Steps::default();
        let mut is_plain = !self.is_irregular[place];
        Dir::each(
            #[inline(always)]
            |dir| {
                let Some((to, [out, back])) = self.step(floor, dir, is_near_a_fence) else {
                    return;
                };
                let there = &window.stands[to];
                if to == floor.wrapping_add_signed(window.strides[dir as usize]) {
                    steps.out.0 |= u8::from(out) << dir as u8;
                    steps.back.0 |= u8::from(back) << dir as u8;
                } else {
                    steps.deck_steps.push(DeckStep { to: there.node, dir, out, back });
                }
                is_plain &= (there.height == here.height) & (there.factors == here.factors);
            },
        );
        (steps, is_plain)
    }
}
