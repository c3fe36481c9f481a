//! Pawns of several cells. One step aside does not clear the way of such a pawn, nor takes it out of another's, so pushing
//! would only drive a pawn before it. They go round the others instead, and the others round them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::PawnId;
use super::board::cells_under;
use super::distances::{UNREACHABLE, coarse, steps_in};
use super::turn::{Piece, Turn};
use crate::Result;
use crate::level::Node;
use crate::links::{Flow, Link, Travel};
use crate::memory::TryRoom;

/// In cells: how near a wide pawn another begins to mind it.
const NEAR: i32 = 3;

/// In steps beyond its own width: how much nearer to its goal a way round must bring a pawn.
const HORIZON: u32 = 8;

const MOST_FLOORS: usize = 400;

impl Turn<'_> {
    /// The first step of a way round those who are in a piece's way, if it or one near it is wide, and there is such a way.
    pub fn step_round(&mut self, piece: &Piece) -> Result<Option<Node>> {
        let links = self.links_of(piece);
        if !self.wide.iter().any(|rect| rect.grown(NEAR).contains(links.column(piece.node))) {
            return Ok(None);
        }
        let mut settled = FxHashSet::default();
        let mut open = BinaryHeap::new();
        settled.make_room(MOST_FLOORS + 1)?;
        open.make_room(1)?;
        open.push(Reverse((piece.distance, piece.distance, links.cell(piece.node), None, piece.node)));
        while let Some(Reverse((whole_way, left, _, first, node))) = open.pop().filter(|_| settled.len() < MOST_FLOORS)
        {
            if left == 0 || steps_in(piece.distance.saturating_sub(left)) >= HORIZON + links.class.size as u32 {
                return Ok(first.map(|(_, node)| node));
            } else if !settled.insert(node) {
                continue;
            }
            let mut onward = SmallVec::<[Link; 8]>::new();
            links.each_link(node, Travel::at(Flow::Forward, piece.pace), |link| onward.push(link));
            open.make_room(onward.len())?;
            for Link { to, cost, .. } in onward {
                let (beyond, cell) = (self.distance(piece, to)?, links.cell(to));
                if beyond < UNREACHABLE && !self.is_taken(piece, to) {
                    let whole_way = (whole_way - left).saturating_add(coarse(cost) + beyond);
                    open.push(Reverse((whole_way, beyond, cell, first.or(Some((cell, to))), to)));
                }
            }
        }
        Ok(None)
    }

    fn is_taken(&self, piece: &Piece, node: Node) -> bool {
        let is_wide = |id: PawnId| self.board.at(id).cells.len() > 1;
        let has_yet_to_choose = |&owner: &PawnId| self.piece(owner).is_none_or(|owner| owner.next.is_none());
        let holder = |cell| self.claims.get(&cell).copied().or(self.board.owner_of(cell).filter(has_yet_to_choose));
        let mut holders = cells_under(self.grid, self.links_of(piece), node).into_iter().filter_map(holder);
        holders.any(|other| other != piece.id && (is_wide(other) || is_wide(piece.id)))
    }
}
