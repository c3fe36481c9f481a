//! Two pawns that must pass in a passage: one backs out to the nearest fork and draws the other after it, where pushing
//! would only drive that one to and fro. That is the swap rule of LaCAM* (Okumura, 2023).

use smallvec::SmallVec;

use super::PawnId;
use super::turn::{Piece, Turn};
use crate::Result;
use crate::level::Node;
use crate::links::{Flow, Travel};

/// A passage is followed for so many floors at most.
const LONGEST: usize = 256;

/// How a passage goes on.
enum Onward {
    DeadEnd,
    One(Node),
    Fork,
}

impl Turn<'_> {
    /// The neighbour, if any, for which a piece should back away from the floor that it likes best.
    pub fn one_to_back_out_for(&mut self, piece: &Piece, best: Node) -> Result<Option<PawnId>> {
        let links = self.links_of(piece);
        if best == piece.node || links.class.size > 1 {
            return Ok(None);
        }
        let mut neighbours = SmallVec::<[Piece; 8]>::new();
        links.each_link(piece.node, Travel::on_foot(Flow::Backward), |link| {
            let other = self.board.owner_of(links.cell(link.to)).and_then(|other| self.piece(other));
            neighbours.extend(other.filter(|other| other.class == piece.class));
        });
        neighbours.sort_by_key(|other| other.node != best);
        for other in neighbours {
            // One that comes behind would otherwise shut it in at the end of the passage.
            let must_pass = match other.node == best {
                true => other.next.is_none() && self.would_drive_back([piece, &other], [piece.node, best])?,
                false => self.would_drive_back([&other, piece], [piece.node, best])?,
            };
            if must_pass && self.has_a_fork_behind(piece, [best, piece.node]) {
                return Ok(Some(other.id));
            }
        }
        Ok(None)
    }

    /// Whether the first of two pieces, on the first of two floors, would push the second the wrong way along a passage with
    /// no room to step aside.
    fn would_drive_back(&mut self, [pusher, pushed]: [&Piece; 2], [mut behind, mut ahead]: [Node; 2]) -> Result<bool> {
        for _ in 0..LONGEST {
            if self.distance(pusher, ahead)? >= self.distance(pusher, behind)? {
                break;
            }
            match self.onward(pusher, behind, ahead) {
                Onward::Fork => return Ok(false),
                Onward::DeadEnd => break,
                Onward::One(next) => behind = std::mem::replace(&mut ahead, next),
            }
        }
        let left = self.distance(pusher, behind)?;
        let bars_the_way = left == 0 || self.distance(pusher, ahead)? < left;
        Ok(bars_the_way && self.distance(pushed, behind)? < self.distance(pushed, ahead)?)
    }

    fn has_a_fork_behind(&self, piece: &Piece, [mut last, mut here]: [Node; 2]) -> bool {
        for _ in 0..LONGEST {
            match self.onward(piece, last, here) {
                Onward::Fork => return true,
                Onward::DeadEnd => return false,
                Onward::One(next) => last = std::mem::replace(&mut here, next),
            }
        }
        false
    }

    /// A niche that is taken for good is no way on.
    fn onward(&self, piece: &Piece, last: Node, here: Node) -> Onward {
        let links = self.links_of(piece);
        let is_taken = |node: Node| {
            let Some(owner) = self.board.owner_of(links.cell(node)) else { return false };
            self.piece(owner).is_none_or(|owner| owner.distance == 0 && links.exits(node).count() == 1)
        };
        let mut onward = Onward::DeadEnd;
        links.each_link(here, Travel::on_foot(Flow::Forward), |link| {
            if link.to != last && !is_taken(link.to) {
                onward = if matches!(onward, Onward::DeadEnd) { Onward::One(link.to) } else { Onward::Fork };
            }
        });
        onward
    }
}
