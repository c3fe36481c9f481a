//! Going round others, where pushing does not help. One step aside does not clear the way of a pawn of several cells, nor takes
//! it out of another's. And those who gather round a pawn must not push each other off their places.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::PawnId;
use super::board::cells_under;
use super::distances::{UNREACHABLE, coarse, steps_in};
use super::turn::{Piece, Turn};
use crate::level::Node;
use crate::links::{Flow, Link, Travel};
use crate::memory::TryRoom;
use crate::{Cell, Result};

/// In cells: how near a wide pawn another begins to mind it.
const NEAR: i32 = 3;

/// In steps beyond its own width: how much nearer to its goal a way round must bring a pawn.
const HORIZON: u32 = 8;

const MOST_FLOORS: usize = 400;
const MOST_FLOORS_IN_A_CHASE: usize = 96;

impl Turn<'_> {
    /// The first step of a way round those who are in a piece's way, if there is a call for one.
    pub fn step_round(&mut self, piece: &Piece) -> Result<Option<Node>> {
        let links = self.links_of(piece);
        let quarry = self.board.at(piece.id).goal.and_then(|goal| self.board.owner_of(goal));
        let is_chasing = quarry.is_some_and(|quarry| self.piece(quarry).is_none_or(|quarry| quarry.distance == 0));
        let is_by_a_wide_one = self.wide.iter().any(|rect| rect.grown(NEAR).contains(links.column(piece.node)));
        if !is_chasing && !is_by_a_wide_one {
            return Ok(None);
        }
        let most = if is_by_a_wide_one { MOST_FLOORS } else { MOST_FLOORS_IN_A_CHASE };
        let mut nearest = (piece.distance, None);
        let mut settled = FxHashSet::default();
        let mut open = BinaryHeap::new();
        settled.make_room(most + 1)?;
        open.make_room(1)?;
        open.push(Reverse((piece.distance, piece.distance, links.cell(piece.node), None, piece.node)));
        while let Some(Reverse((whole_way, left, _, first, node))) = open.pop().filter(|_| settled.len() < most) {
            if left == 0 || steps_in(piece.distance.saturating_sub(left)) >= HORIZON + links.class.size as u32 {
                return Ok(first.map(|(_, node)| node));
            } else if !settled.insert(node) {
                continue;
            } else if left < nearest.0 {
                nearest = (left, first);
            }
            let mut onward = SmallVec::<[Link; 8]>::new();
            links.each_link(node, Travel::at(Flow::Forward, piece.pace), |link| onward.push(link));
            open.make_room(onward.len())?;
            for Link { to, cost, .. } in onward {
                let (beyond, cell) = (self.distance(piece, to)?, links.cell(to));
                if beyond < UNREACHABLE && !self.is_taken(piece, to, is_chasing) {
                    let whole_way = (whole_way - left).saturating_add(coarse(cost) + beyond);
                    open.push(Reverse((whole_way, beyond, cell, first.or(Some((cell, to))), to)));
                }
            }
        }
        Ok(nearest.1.filter(|_| is_chasing).map(|(_, node)| node))
    }

    /// For a piece that cannot clear the way of the one that pushes it in one step: a step toward doing so.
    pub fn step_aside(&self, piece: &Piece, pusher: PawnId) -> Option<Node> {
        let links = self.links_of(piece);
        let wanted = self.piece(pusher).and_then(|it| Some(self.links_of(&it).column(it.next?)))?;
        let is_free = |cell: &Cell| {
            self.board.owner_of(*cell).is_none_or(|owner| owner == piece.id)
                && self.claims.get(cell).is_none_or(|&claimant| claimant == pusher)
        };
        let mut farthest = None;
        links.each_link(piece.node, Travel::on_foot(Flow::Forward), |Link { to, .. }| {
            if cells_under(self.grid, links, to).iter().all(is_free) && !self.crosses(piece.id, links.cell(to)) {
                farthest = farthest.max(Some((links.column(to).cells_to(wanted), links.cell(to), to)));
            }
        });
        farthest.filter(|way| way.0 > links.column(piece.node).cells_to(wanted)).map(|way| way.2)
    }

    fn is_taken(&self, piece: &Piece, node: Node, by_anybody: bool) -> bool {
        let is_wide = |id: PawnId| self.board.at(id).cells.len() > 1;
        let has_yet_to_choose = |&owner: &PawnId| self.piece(owner).is_none_or(|owner| owner.next.is_none());
        let holder = |cell| self.claims.get(&cell).copied().or(self.board.owner_of(cell).filter(has_yet_to_choose));
        let mut holders = cells_under(self.grid, self.links_of(piece), node).into_iter().filter_map(holder);
        holders.any(|other| other != piece.id && (by_anybody || is_wide(other) || is_wide(piece.id)))
    }
}
