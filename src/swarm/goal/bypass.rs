//! A short search for the way round agents and discs that stand on a route.

use super::local_search::LocalSearch;
use crate::Result;
use crate::level::{CELL_COST, Cost, Node, round_cost};
use crate::links::{Flow, Link, Links, Travel};
use crate::memory::TryGrow;
use crate::search::{Surcharges, body_line_over};

/// It gives up after so many floors, which is a way round some fifty cells of obstacle.
const MOST_EXPANDED: usize = 3000;

#[derive(Default)]
pub(crate) struct Bypass {
    search: LocalSearch,
    floors: Vec<(Node, Cost)>,
    corners: Vec<Node>,
}

impl Bypass {
    /// The corners of the cheapest walk, without its start.
    pub fn find(&mut self, links: &Links, surcharges: Surcharges, from: Node, to: Node) -> Result<Option<&[Node]>> {
        let is_found = self.search(links, surcharges, from, to);
        self.search.shortfall.take()?;
        if !is_found {
            return Ok(None);
        }
        self.floors.clear();
        self.floors.try_extend(self.search.way_back(to))?;
        self.floors.reverse();
        self.corners.clear();
        self.corners.make_room(self.floors.len())?;
        self.pull_taut(links, surcharges);
        Ok(Some(&self.corners))
    }

    fn search(&mut self, links: &Links, surcharges: Surcharges, from: Node, to: Node) -> bool {
        let end = links.column(to);
        let factor = links.factor(from).min(links.factor(to));
        let estimate = |node: Node| {
            let column = links.column(node);
            // A little too high, which is far quicker across the open and costs next to nothing in length.
            round_cost(1.1 * links.rules.line_length(end.x - column.x, end.z - column.z, 0) * f64::from(factor))
        };
        let price = |link: &Link| Some(link.cost + if link.to == to { 0 } else { surcharges.of(link.to) });
        self.search.start(links, from, estimate(from));
        for _ in 0..MOST_EXPANDED {
            let Some(visit) = self.search.pop() else { break };
            if visit.node == to {
                return true;
            }
            if !self.search.is_stale(visit) {
                self.search.expand(links, visit, Travel::on_foot(Flow::Forward), price, estimate);
            }
        }
        false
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
