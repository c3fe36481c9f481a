//! Links for a body: it stands wherever its cylinder is clear of every hazard, and steps between such floors.

mod hazards;
mod lattice;

use self::lattice::Lattice;
use super::DeckStep;
use super::window::{Stand, Steps, Window};
use crate::level::{BodyInCells, Class, Level};
use crate::space::{Dir, Dirs, Rect};

/// Where a body fits within a window. Floors go by their index in it.
#[derive(Clone, Default)]
pub(super) struct Clearance {
    lattice: Lattice,
    is_barred: Vec<bool>,
    /// The sides of each floor for which a contour tells just where the ground ends.
    traced: Vec<Dirs>,
}

impl Clearance {
    /// Works out `rect`, around which the window has the body's margin less one column.
    pub fn scan(&mut self, level: &Level, class: Class, body: &BodyInCells, window: &Window, rect: Rect) {
        self.lattice.join(level, class, body, window);
        self.is_barred.clear();
        self.is_barred.extend(window.stands.iter().map(Stand::is_a_hole));
        self.traced.clear();
        self.traced.resize(window.stands.len(), Dirs::NONE);
        let Self { lattice, is_barred, traced } = self;
        hazards::HazardScan { level, body, window, lattice, rect, is_barred, traced }.run();
    }

    #[inline]
    pub fn fits(&self, floor: usize) -> bool {
        !self.is_barred[floor]
    }

    #[inline]
    fn straight(&self, floor: usize, dir: Dir) -> Option<usize> {
        self.lattice.beside(floor, dir).filter(|&next| self.fits(next))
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
        let to = self.straight(side, down).filter(|&to| self.lattice.beside(other, across) == Some(to))?;
        let legs = [(floor, across, side), (side, down, to), (floor, down, other), (other, across, to)];
        let is_unfenced = || legs.into_iter().all(|(from, dir, to)| passes(from, dir, to) == [true; 2]);
        (!is_near_a_fence || is_unfenced()).then_some((to, [true; 2]))
    }

    /// The steps of a floor on which the body fits, and whether it is plain.
    #[inline]
    pub fn steps(&self, window: &Window, floor: usize, is_near_a_fence: bool) -> (Steps, bool) {
        let here = &window.stands[floor];
        let mut steps = Steps::default();
        let mut is_plain = !is_near_a_fence;
        let around = || window.strides.iter().map(|&stride| floor.wrapping_add_signed(stride));
        if !is_near_a_fence
            && around().all(|next| self.fits(next))
            && around().take(4).all(|next| self.lattice.is_regular(next, &window.strides))
        {
            let is_alike =
                |next: usize| (window.stands[next].height, window.stands[next].factors) == (here.height, here.factors);
            return (Steps { out: Dirs::ALL, back: Dirs::ALL, ..steps }, around().all(is_alike));
        }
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
