//! Links for a mover wider than one cell.
//!
//! It stands on a floor when a square of floors around it is joined throughout, and takes a step when every cell of
//! that square can. So it fits through no gap narrower than itself and straddles no fence, but climbs stairs.

use super::window::Steps;
use super::{Flow, Links};
use crate::grid::Node;
use crate::grid::direction::{Dir, Dirs};
use crate::limits::MAX_MOVER_SIZE;
use crate::memory::TryGrow;

pub(super) struct Body {
    /// The links of a mover one cell wide with the same tags.
    pub narrow: Links,
    /// For each floor on which the body fits, the directions in which all of it can move.
    pub moves: Vec<Option<Dirs>>,
}

impl Body {
    /// Lays a body of `size` out around `node`, row by row.
    pub fn fit(&self, node: Node, size: i32) -> Option<Dirs> {
        let narrow = &self.narrow;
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
    pub fn steps(&self, node: Node) -> Option<Steps> {
        self.moves[node.index()]?;
        let can_move = |from: Node, dir, to: Node| {
            self.moves[from.index()].is_some_and(|moves| moves.has(dir)) && self.moves[to.index()].is_some()
        };
        let (way, beside) = (self.narrow.way(node), |dir| self.narrow.beside(node, dir));
        let deck_steps = self.narrow.deck_steps_of(node).iter().filter_map(|&(mut deck_step)| {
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

    pub fn bytes(&self) -> usize {
        self.narrow.bytes() + self.moves.bytes()
    }
}
