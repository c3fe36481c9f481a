//! Links for a square mover wider than one cell.
//!
//! It stands on a floor when a square of floors around it is joined throughout, and takes a step when every cell of
//! that square can. So it fits through no gap narrower than itself and straddles no fence, but climbs stairs.

use glam::DVec2;

use super::window::Steps;
use super::{Flow, Links};
use crate::level::{Level, Node, PROBE};
use crate::limits::MAX_MOVER_SIZE;
use crate::space::{Dir, Dirs, Rect, Segment, Tile};

/// For each floor of a few sheets on which the body fits, the directions in which all of it can move.
#[derive(Clone, Default)]
pub(super) struct Moves(Vec<(usize, [Option<Dirs>; Tile::SLOTS])>);

impl Moves {
    /// Forgets all other floors. `narrow` has the links of a mover one cell wide with the same tags.
    pub fn lay_out(&mut self, level: &Level, narrow: &Links, rect: Rect, size: i32) {
        self.0.clear();
        for piece in rect.by_tile() {
            for &sheet in level.terrain.sheets_of(piece.min.tile()) {
                let mut moves = [None; Tile::SLOTS];
                for slot in piece.columns().map(|column| column.slot()) {
                    let node = Node::new(sheet, slot);
                    moves[usize::from(slot)] =
                        Self::fit(narrow, node, size).filter(|&moves| !is_wedged(level, narrow, node, size, moves));
                }
                self.0.push((sheet as usize, moves));
            }
        }
    }

    fn at(&self, node: Node) -> Option<Dirs> {
        self.0.iter().find(|(sheet, _)| *sheet == node.sheet())?.1[usize::from(node.slot())]
    }

    /// Lays a body of `size` out around `node`, row by row.
    fn fit(narrow: &Links, node: Node, size: i32) -> Option<Dirs> {
        let next = |node, dir| narrow.step_toward(node, dir, Flow::Either);
        let (size, before) = (size as usize, (size as usize - 1) / 2);
        let mut corner = Some(node).filter(|&node| narrow.way(node).stands())?;
        for _ in 0..before {
            corner = next(next(corner, Dir::West)?, Dir::North)?;
        }
        let mut row = [corner; MAX_MOVER_SIZE as usize];
        let mut moves = Dirs::ALL;
        for z in 0..size {
            for x in 0..size {
                let from_above = if z > 0 { Some(next(row[x], Dir::South)?) } else { None };
                let from_beside = if x > 0 { Some(next(row[x - 1], Dir::East)?) } else { None };
                row[x] = from_above.or(from_beside).unwrap_or(corner);
                if from_beside.is_some_and(|beside| beside != row[x]) || (x, z) == (before, before) && row[x] != node {
                    return None;
                }
                moves.0 &= narrow.exits(row[x]).0;
            }
        }
        Some(moves)
    }

    /// The steps of `node`, if the body fits there.
    pub fn steps(&self, narrow: &Links, node: Node) -> Option<Steps> {
        self.at(node)?;
        let can_move =
            |from: Node, dir, to: Node| self.at(from).is_some_and(|moves| moves.has(dir)) && self.at(to).is_some();
        let (way, beside) = (narrow.way(node), |dir| narrow.beside(node, dir));
        let deck_steps = narrow.deck_steps_of(node).iter().filter_map(|&(mut deck_step)| {
            deck_step.out &= can_move(node, deck_step.dir, deck_step.to);
            deck_step.back &= can_move(deck_step.to, deck_step.dir.opposite(), node);
            (deck_step.out || deck_step.back).then_some(deck_step)
        });
        Some(Steps {
            out: way.out.filter(|&dir| can_move(node, dir, beside(dir))).collect(),
            back: way.back.filter(|&dir| can_move(beside(dir), dir.opposite(), node)).collect(),
            deck_steps: deck_steps.collect(),
        })
    }
}

/// Whether a square that fits between baked walls by their columns is yet wider than the gap between their faces.
#[inline]
fn is_wedged(level: &Level, narrow: &Links, node: Node, size: i32, moves: Dirs) -> bool {
    [(Dir::East, DVec2::Y), (Dir::South, DVec2::X)].into_iter().any(|(across, along)| {
        !moves.has(across) && !moves.has(across.opposite()) && !level.contours.is_empty() && {
            let middle = narrow.column(node).corner() + PROBE + f64::from(1 - size % 2) / 2.0;
            let half = along * f64::from(size - 1) / 2.0;
            level.is_pinched(Segment(middle - half, middle + half), narrow.height(node), size)
        }
    })
}
