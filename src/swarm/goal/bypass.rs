//! A short search for the way round agents and discs that stand on a route.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::level::{CELL_COST, Cost, Node, round_cost};
use crate::links::{Flow, Links, Travel};
use crate::memory::{Shortfall, TryGrow, TryRoom};
use crate::search::{Surcharges, body_line_over};
use crate::{Cell, Result};

/// It gives up after so many floors, which is a way round some fifty cells of obstacle.
const MOST_EXPANDED: usize = 3000;

/// The estimate of the whole, the cost so far, and the floor's cell, which settles ties.
type Entry = (Cost, Reverse<Cost>, Cell, Node);

#[derive(Default)]
pub(crate) struct Bypass {
    /// Each floor's cost, and the floor before it.
    reached: FxHashMap<Node, (Cost, Node)>,
    open: BinaryHeap<Reverse<Entry>>,
    floors: Vec<(Node, Cost)>,
    corners: Vec<Node>,
    shortfall: Shortfall,
}

impl Bypass {
    /// The corners of the cheapest walk, without its start.
    pub fn find(&mut self, links: &Links, surcharges: Surcharges, from: Node, to: Node) -> Result<Option<&[Node]>> {
        let found = self.search(links, surcharges, from, to);
        if self.shortfall.take().map(|()| found)?.is_none() {
            return Ok(None);
        }
        self.floors.clear();
        let back = std::iter::successors(Some(to), |node| (*node != from).then(|| self.reached[node].1));
        self.floors.try_extend(back.map(|node| (node, self.reached[&node].0)))?;
        self.floors.reverse();
        self.corners.clear();
        self.corners.make_room(self.floors.len())?;
        self.pull_taut(links, surcharges);
        Ok(Some(&self.corners))
    }

    fn search(&mut self, links: &Links, surcharges: Surcharges, from: Node, to: Node) -> Option<()> {
        let (end, factor) = (links.column(to), links.factor(from).min(links.factor(to)));
        let estimate = |node: Node| {
            let column = links.column(node);
            // A little too high, which is far quicker across the open and costs next to nothing in length.
            round_cost(1.1 * links.rules.line_length(end.x - column.x, end.z - column.z, 0) * f64::from(factor))
        };
        self.reached.clear();
        self.open.clear();
        self.reached.insert(from, (0, from));
        self.open.push(Reverse((0, Reverse(0), links.cell(from), from)));
        for _ in 0..MOST_EXPANDED {
            let Reverse((_, Reverse(cost), _, node)) = self.open.pop()?;
            if node == to {
                return Some(());
            }
            if cost > self.reached[&node].0 {
                continue;
            }
            links.each_link(node, Travel::on_foot(Flow::Forward), |link| {
                let onward = cost + link.cost + if link.to == to { 0 } else { surcharges.of(link.to) };
                if self.reached.get(&link.to).is_none_or(|known| onward < known.0)
                    && self.shortfall.allows(self.reached.make_room(1).and(self.open.make_room(1)))
                {
                    self.reached.insert(link.to, (onward, node));
                    self.open.push(Reverse((
                        onward + estimate(link.to),
                        Reverse(onward),
                        links.cell(link.to),
                        link.to,
                    )));
                }
            });
        }
        None
    }

    fn pull_taut(&mut self, links: &Links, surcharges: Surcharges) {
        let mut anchor = self.floors[0];
        for pair in self.floors.windows(2).skip(1) {
            let (node, cost) = pair[1];
            let allowed = cost - anchor.1 + CELL_COST / 64;
            if body_line_over(links, anchor.0, node, surcharges).is_none_or(|line| line > allowed) {
                anchor = pair[0];
                self.corners.push(anchor.0);
            }
        }
        self.corners.extend(self.floors.last().map(|last| last.0));
    }
}
