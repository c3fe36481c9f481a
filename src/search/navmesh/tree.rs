//! The short ways from one point to every polygon of its island.
//!
//! Each polygon is entered once, by the portal whose middle is nearest. That is exact on an island with no holes, and may
//! otherwise pass a hole on the slightly longer side.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec2;

use super::district::District;
use super::funnel::{Funnel, Strings, Turn};
use crate::Result;
use crate::memory::{TryGrow, TryRoom};

/// Stands for the exit of the root's own polygon.
pub(super) const NO_EXIT: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Branch {
    /// The edge by which the way to the root leaves the polygon.
    exit: u32,
    funnel: Funnel,
    /// The last turn of the string to that edge's middle.
    turn: u32,
    /// The length to that edge's middle, as bits that sort, or 0 once it is settled.
    key: u32,
}

#[derive(Default)]
pub(crate) struct Tree {
    pub strings: Strings,
    /// For each polygon of the island, from its `first`.
    branches: Vec<Branch>,
    first: u32,
    /// Keys above their polygons.
    open: BinaryHeap<Reverse<u64>>,
}

impl Tree {
    pub fn grow(&mut self, district: &District, polygon: u32, root: DVec2, scale: DVec2) -> Result<()> {
        let polygons = district.polygons_of(district.island_of(polygon));
        let edges = (district.numbers_of(polygons.end - 1).end - district.numbers_of(polygons.start).start) as usize;
        self.strings.plant(root, scale, edges / 2)?;
        self.first = polygons.start;
        self.branches.clear();
        self.branches
            .grow_to(polygons.len(), Branch { exit: NO_EXIT, funnel: Funnel::default(), turn: 0, key: u32::MAX })?;
        self.open.clear();
        self.open.make_room(edges / 2)?;
        self.settle(district, polygon);
        while let Some(Reverse(entry)) = self.open.pop() {
            if self.branch(entry as u32).key != 0 {
                self.settle(district, entry as u32);
            }
        }
        Ok(())
    }

    #[inline]
    fn branch(&self, polygon: u32) -> &Branch {
        &self.branches[(polygon - self.first) as usize]
    }

    #[inline]
    fn settle(&mut self, district: &District, polygon: u32) {
        self.branches[(polygon - self.first) as usize].key = 0;
        let funnel = self.branch(polygon).funnel;
        for edge in district.edges_of(polygon) {
            let Some(exit) = edge.twin.inner() else { continue };
            let beyond = district.edge(exit).polygon;
            let known = self.branch(beyond).key;
            if known == 0 {
                continue;
            }
            let [right, left] = edge.ends();
            let turn = self.strings.last_turn(funnel, left.midpoint(right));
            let key = (self.strings.length_by(turn, left.midpoint(right)) as f32).to_bits().max(1);
            if key < known {
                let funnel = self.strings.extend(funnel, [left, right]);
                self.branches[(beyond - self.first) as usize] = Branch { exit, funnel, turn, key };
                self.open.push(Reverse(u64::from(key) << 32 | u64::from(beyond)));
            }
        }
    }

    #[inline]
    pub fn exit(&self, polygon: u32) -> u32 {
        self.branch(polygon).exit
    }

    /// The turns at the left end of a polygon's exit, at its right end, and last before its middle.
    #[inline]
    pub fn turns_by(&self, polygon: u32) -> [&Turn; 3] {
        let Branch { funnel, turn, .. } = *self.branch(polygon);
        [funnel.ends[0], funnel.ends[1], turn].map(|turn| &self.strings[turn])
    }

    /// That of the string to a point of a polygon.
    #[inline]
    pub fn last_turn(&self, polygon: u32, at: DVec2) -> u32 {
        self.strings.last_turn(self.branch(polygon).funnel, at)
    }

    #[inline]
    pub fn length_to(&self, polygon: u32, at: DVec2) -> f64 {
        self.strings.length_by(self.last_turn(polygon, at), at)
    }

    pub fn bytes(&self) -> usize {
        self.strings.bytes() + self.branches.bytes() + self.open.capacity() * size_of::<u64>()
    }
}
