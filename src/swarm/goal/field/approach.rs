//! How near an agent that is cut off can get to a target, by a search that always tries the nearest floor first.
//!
//! It is exact for a small enclosure. In a large one it gives up, and finds more when the agent has got there.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use glam::DVec3;
use rustc_hash::FxHashSet;

use super::corridor::Corridor;
use crate::Cell;
use crate::level::{Node, Pace};
use crate::links::{Flow, Links, Travel};
use crate::memory::TryRoom;
use crate::space::Rect;

/// It gives up after so many floors that are no nearer.
const PATIENCE: usize = 4096;

/// It minds only the first so many targets.
pub(super) const MOST_TARGETS: usize = 16;

#[derive(Default)]
pub(super) struct Approach {
    /// The nearest floors that were found.
    pub nearest: Vec<Node>,
    seen: FxHashSet<Node>,
    /// The bits of each floor's squared distance, and its cell, which settles ties.
    open: BinaryHeap<Reverse<(u64, Cell, Node)>>,
}

impl Approach {
    /// Adds the floors that it tries to `corridor`, and gives their count.
    pub fn search(
        &mut self,
        links: &Links,
        pace: Pace,
        from: Node,
        targets: &[Node],
        corridor: &mut Corridor,
    ) -> usize {
        let entry = |node: Node| {
            let cell = links.cell(node);
            let squared = |target: Cell| {
                let offset = DVec3::from([target.x - cell.x, target.y - cell.y, target.z - cell.z].map(f64::from));
                (offset * links.rules.cell_size).length_squared().to_bits()
            };
            let targets = targets.iter().take(MOST_TARGETS).map(|&target| links.cell(target));
            Reverse((targets.map(squared).min().unwrap_or(0), cell, node))
        };
        self.seen.clear();
        self.seen.insert(from);
        self.open.clear();
        self.open.push(entry(from));
        let mut least = u64::MAX;
        let mut in_vain = 0;
        while let Some(Reverse((distance, cell, node))) = self.open.pop().filter(|_| in_vain < PATIENCE) {
            if distance < least {
                least = distance;
                in_vain = 0;
                self.nearest.clear();
            }
            if distance == least {
                corridor.shortfall.push(&mut self.nearest, node);
            }
            in_vain += 1;
            corridor.add(Rect::of(cell.column()));
            links.each_link(node, Travel::at(Flow::Forward, pace), |link| {
                if corridor.shortfall.allows(self.seen.make_room(1).and(self.open.make_room(1)))
                    && self.seen.insert(link.to)
                {
                    self.open.push(entry(link.to));
                }
            });
        }
        self.seen.len()
    }
}
