//! The shortest ways from a point to both ends of a portal, through the portals before it (Lee and Preparata, 1984).

use glam::DVec2;

use crate::Result;
use crate::memory::TryGrow;

#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub at: DVec2,
    /// From the turn before.
    heading: DVec2,
    pub before: u32,
    /// The owner's own note of where it was added.
    pub origin: u32,
}

/// Places in the tree. The ways to the two ends part at the apex.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Funnel {
    pub apex: u32,
    pub left: u32,
    pub right: u32,
}

#[derive(Default)]
pub(super) struct Tree(pub Vec<Turn>);

impl std::ops::Index<u32> for Tree {
    type Output = Turn;

    #[inline(always)]
    fn index(&self, turn: u32) -> &Turn {
        &self.0[turn as usize]
    }
}

impl Tree {
    /// A funnel that is only a point.
    pub fn plant(&mut self, at: DVec2) -> Result<Funnel> {
        let root = self.0.len() as u32;
        self.0.try_push(Turn { at, heading: DVec2::ZERO, before: root, origin: 0 })?;
        Ok(Funnel { apex: root, left: root, right: root })
    }

    /// Positive if going on from a turn to a point means turning left.
    #[inline(always)]
    fn swerve(&self, turn: u32, to: DVec2) -> f64 {
        self[turn].heading.perp_dot(to - self[turn].at)
    }

    /// The last turn of the shortest way to a point in the lot beyond the funnel, and its hand: 0 for the left, 1 for the
    /// right and 2 for the apex.
    #[inline(always)]
    fn last_turn_and_hand(&self, funnel: Funnel, to: DVec2, first_hand: usize) -> (u32, usize) {
        for hand in [first_hand, 1 - first_hand] {
            let mut turn = [funnel.left, funnel.right][hand];
            while turn > funnel.apex {
                if self.swerve(turn, to) * [1.0, -1.0][hand] > 0.0 {
                    return (turn, hand);
                }
                turn = self[turn].before;
            }
        }
        (funnel.apex, 2)
    }

    pub fn last_turn(&self, funnel: Funnel, to: DVec2) -> u32 {
        self.last_turn_and_hand(funnel, to, 0).0
    }

    /// The turn at one end of the next portal. If the way there crosses to the other hand, the apex moves to where it does.
    #[inline(always)]
    fn add(&mut self, funnel: Funnel, hand: usize, at: DVec2, origin: u32, apex: &mut u32) -> u32 {
        let old = [funnel.left, funnel.right][hand];
        if self[old].at == at {
            return old;
        }
        let (before, its_hand) = self.last_turn_and_hand(funnel, at, hand);
        if its_hand == 1 - hand {
            *apex = before;
        }
        self.0.push(Turn { at, heading: at - self[before].at, before, origin });
        self.0.len() as u32 - 1
    }

    /// The funnel at the next portal.
    #[inline(always)]
    pub fn extend(&mut self, funnel: Funnel, [left, right]: [DVec2; 2], origin: u32) -> Result<Funnel> {
        self.0.make_room(2)?;
        let mut apex = funnel.apex;
        let (left, right) =
            (self.add(funnel, 0, left, origin, &mut apex), self.add(funnel, 1, right, origin, &mut apex));
        Ok(Funnel { apex, left, right })
    }
}
