//! How near an agent that is cut off can get to a target, by a search that always tries the nearest floor first.
//!
//! It is exact for a small enclosure. In a large one it gives up, and finds more when the agent has got there.

use glam::DVec3;

use super::corridor::Corridor;
use crate::Cell;
use crate::level::{Node, Pace};
use crate::links::{Flow, Links, Travel};

use crate::space::Rect;
use crate::swarm::goal::local_search::LocalSearch;

/// It gives up after so many floors that are no nearer.
const PATIENCE: usize = 4096;

/// It minds only the first so many targets.
pub(super) const MOST_TARGETS: usize = 16;

#[derive(Default)]
pub(super) struct Approach {
    /// The nearest floors that were found.
    pub nearest: Vec<Node>,
    search: LocalSearch,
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
        // Links are free, so floors go by their distance alone. The bits of its square are in the same order.
        let distance = |node: Node| {
            let cell = links.cell(node);
            let squared = |target: Cell| {
                let offset = DVec3::from([target.x - cell.x, target.y - cell.y, target.z - cell.z].map(f64::from));
                (offset * links.rules.cell_size).length_squared().to_bits()
            };
            let targets = targets.iter().take(MOST_TARGETS).map(|&target| links.cell(target));
            targets.map(squared).min().unwrap_or(0)
        };
        self.search.start(links, from, distance(from));
        let mut least = u64::MAX;
        let mut in_vain = 0;
        while in_vain < PATIENCE
            && let Some(visit) = self.search.pop()
        {
            if visit.total < least {
                least = visit.total;
                in_vain = 0;
                self.nearest.clear();
            }
            if visit.total == least {
                corridor.shortfall.push(&mut self.nearest, visit.node);
            }
            in_vain += 1;
            corridor.add(Rect::of(visit.cell.column()));
            self.search.expand(links, visit, Travel::at(Flow::Forward, pace), |_| Some(0), distance);
        }
        corridor.shortfall.allows(self.search.shortfall.take());
        self.search.reached_count()
    }
}
