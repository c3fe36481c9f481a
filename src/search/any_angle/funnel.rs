//! The shortest ways from a point to both ends of a portal, through the portals before it (Lee and Preparata, 1984).
//!
//! Funnels share their corners in one tree, so a search can hold one for every corridor that it tries.

use glam::DVec2;

use crate::Result;
use crate::grid::Rules;
use crate::memory::TryGrow;

/// What it costs to go some way over level ground of one factor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Metric {
    /// Of a cell along x and z, and what a diagonal saves on one of each.
    pub cell: DVec2,
    saving: f64,
}

impl Metric {
    pub fn new(rules: &Rules, factor: f32) -> Self {
        let cell = rules.cell_costs() * f64::from(factor);
        Self { cell, saving: cell.x + cell.y - cell.length() }
    }

    #[inline(always)]
    fn straight(self, way: DVec2) -> f64 {
        (way * self.cell).length()
    }

    /// Along rows and diagonals.
    #[inline(always)]
    pub fn stepped(self, way: DVec2) -> f64 {
        let DVec2 { x, y } = way.abs();
        x * self.cell.x + y * self.cell.y - self.saving * if x < y { x } else { y }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub at: DVec2,
    /// From the turn before.
    heading: DVec2,
    pub cost: f64,
    /// The same way's cost along rows and diagonals.
    pub stepped_cost: f64,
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
    pub fn plant(&mut self, at: DVec2, cost: f64) -> Result<Funnel> {
        let root = self.0.len() as u32;
        self.0.try_push(Turn { at, heading: DVec2::ZERO, cost, stepped_cost: cost, before: root, origin: 0 })?;
        Ok(Funnel { apex: root, left: root, right: root })
    }

    /// Positive if going on from a turn to a point means turning left.
    #[inline(always)]
    fn swerve(&self, turn: u32, to: DVec2) -> f64 {
        self[turn].heading.perp_dot(to - self[turn].at)
    }

    /// The last turn of the shortest way to a point in the lot beyond the funnel.
    #[inline(always)]
    pub fn last_turn(&self, funnel: Funnel, to: DVec2) -> u32 {
        let mut turn = funnel.left;
        while turn != funnel.apex {
            if self.swerve(turn, to) > 0.0 {
                return turn;
            }
            turn = self[turn].before;
        }
        turn = funnel.right;
        while turn != funnel.apex {
            if self.swerve(turn, to) < 0.0 {
                return turn;
            }
            turn = self[turn].before;
        }
        funnel.apex
    }

    /// The turn at a point in that lot.
    #[inline(always)]
    pub fn reach(&self, funnel: Funnel, at: DVec2, ground: Metric) -> Turn {
        let before = self.last_turn(funnel, at);
        let heading = at - self[before].at;
        let (cost, stepped_cost) =
            (self[before].cost + ground.straight(heading), self[before].stepped_cost + ground.stepped(heading));
        Turn { at, heading, cost, stepped_cost, before, origin: 0 }
    }

    /// The funnel at the next portal, whose ends have been [reached](Self::reach).
    #[inline(always)]
    pub fn extend(&mut self, funnel: Funnel, ends: [Turn; 2], origin: u32) -> Result<Funnel> {
        self.0.make_room(2)?;
        let mut add = |old: u32, new: Turn| {
            if self[old].at == new.at {
                return old;
            }
            self.0.push(Turn { origin, ..new });
            self.0.len() as u32 - 1
        };
        let (left, right) = (add(funnel.left, ends[0]), add(funnel.right, ends[1]));
        let (mut a, mut b) = (left, right);
        while a != b {
            (a, b) = (a.min(b), self[a.max(b)].before);
        }
        Ok(Funnel { apex: a, left, right })
    }
}
