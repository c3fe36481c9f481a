//! A* over the few floors around one place, for questions that the grid's own search cannot put.
//!
//! Its user takes floors from it one by one, prices their links, and says when to stop. With no estimate that is Dijkstra's
//! algorithm, and with free links a greedy search. Memory follows the floors reached, not the map, and ties go by cell, so
//! no answer depends on how floors are numbered.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use crate::Cell;
use crate::level::{Cost, Node};
use crate::links::{Link, Links, Travel};
use crate::memory::{Shortfall, TryRoom};

/// An entry of the open list. The least comes first, by its fields in order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Visit {
    /// The cost so far plus the estimate of the rest.
    pub total: Cost,
    cost: Reverse<Cost>,
    pub cell: Cell,
    pub node: Node,
}

#[derive(Clone, Copy)]
struct Reached {
    cost: Cost,
    parent: Node,
}

#[derive(Default)]
pub(crate) struct LocalSearch {
    reached: FxHashMap<Node, Reached>,
    open: BinaryHeap<Reverse<Visit>>,
    /// A floor that there is no room for is left out.
    pub shortfall: Shortfall,
}

impl LocalSearch {
    pub fn start(&mut self, links: &Links, from: Node, estimate: Cost) {
        self.reached.clear();
        self.open.clear();
        self.reach(links, from, Reached { cost: 0, parent: from }, estimate);
    }

    #[inline]
    pub fn peek(&self) -> Option<Visit> {
        self.open.peek().map(|next| next.0)
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Visit> {
        self.open.pop().map(|next| next.0)
    }

    /// Whether a cheaper way to its floor has been found since it was queued.
    #[inline]
    pub fn is_stale(&self, visit: Visit) -> bool {
        visit.cost.0 > self.reached[&visit.node].cost
    }

    /// Queues the floors that a visit's links are the cheapest way to so far. A link with no price is not taken.
    #[inline]
    pub fn expand(
        &mut self,
        links: &Links,
        visit: Visit,
        travel: Travel,
        price: impl Fn(&Link) -> Option<Cost>,
        estimate: impl Fn(Node) -> Cost,
    ) {
        links.each_link(visit.node, travel, |link| {
            let Some(cost) = price(&link).map(|price| visit.cost.0 + price) else { return };
            if self.cost_to(link.to).is_none_or(|known| cost < known) {
                self.reach(links, link.to, Reached { cost, parent: visit.node }, estimate(link.to));
            }
        });
    }

    #[inline]
    fn reach(&mut self, links: &Links, node: Node, reached: Reached, estimate: Cost) {
        if self.shortfall.allows(self.reached.make_room(1).and(self.open.make_room(1))) {
            self.reached.insert(node, reached);
            let total = reached.cost + estimate;
            self.open.push(Reverse(Visit { total, cost: Reverse(reached.cost), cell: links.cell(node), node }));
        }
    }

    /// The cost of the cheapest way to a floor so far.
    #[inline]
    pub fn cost_to(&self, node: Node) -> Option<Cost> {
        self.reached.get(&node).map(|reached| reached.cost)
    }

    pub fn reached_count(&self) -> usize {
        self.reached.len()
    }

    /// The floors from one that has been reached back to the start, each with its cost.
    pub fn way_back(&self, from: Node) -> impl Iterator<Item = (Node, Cost)> {
        let parent = |&node: &Node| Some(self.reached[&node].parent).filter(|&parent| parent != node);
        std::iter::successors(Some(from), parent).map(|node| (node, self.reached[&node].cost))
    }
}
