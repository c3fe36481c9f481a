//! The one search: A* from any number of sources to one target, jumping across plain ground and expanding every other
//! floor in full.
//!
//! The estimate need only never be too high: a floor that is reached more cheaply later is expanded again. For a route
//! the search also finishes every tie, so each floor of the canonical route ends up with its canonical label, and the
//! route is the same whatever state the indexes are in.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::estimate::Estimate;
use super::index::Index;
use super::jump::Jumper;
use super::label::Label;
use crate::grid::{Cost, Links, MAX_COST, Mark, Node, Travel};
use crate::memory::TryGrow;
use crate::{Budget, Progress, Result};

/// How much of the answer is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Want {
    /// Only whether there is a route.
    Any,
    /// The least cost.
    Cost,
    /// The least cost, and labels from which the canonical route can be traced.
    #[default]
    Route,
}

/// Work units for taking a floor off the open list, and for putting one on it.
const POP: usize = 4;
const PUSH: usize = 4;

#[derive(Default)]
pub(crate) struct Search {
    labels: Vec<Label>,
    labelled: Vec<Node>,
    /// Each entry is the bits of a rounded total, then a node.
    open: BinaryHeap<Reverse<u64>>,
    /// Floors whose total is no worse than that of the one being expanded. They skip the heap.
    next: Vec<Node>,
    current: u32,
    seen: Vec<bool>,
    estimate: Estimate,
    pub(super) target: Node,
    pub(super) travel: Travel,
    want: Want,
    mark: Mark,
    index_version: u64,
}

/// Rounds a total to 32 bits that sort the same way. Order needs no more; the test for being done uses exact costs.
#[inline]
fn rank(total: Cost) -> u32 {
    (total as i64 as f32).to_bits()
}

impl Search {
    pub fn start(&mut self, links: &Links, index: &Index, target: Node, travel: Travel, want: Want) -> Result<()> {
        self.labelled.drain(..).for_each(|node| self.labels[node.index()] = Label::NONE);
        self.make_room(links)?;
        self.seen.fill(false);
        self.seen[target.sheet()] = true;
        self.open.clear();
        self.next.clear();
        (self.target, self.travel, self.want, self.current) = (target, travel, want, 0);
        self.aim(links, index);
        Ok(())
    }

    pub fn add_source(&mut self, links: &Links, index: &Index, node: Node) {
        self.offer(links, index, node, Label::by_other(0));
    }

    fn make_room(&mut self, links: &Links) -> Result<()> {
        self.labels.grow_to(links.node_count(), Label::NONE)?;
        self.seen.grow_to(links.sheet_count(), false)
    }

    fn aim(&mut self, links: &Links, index: &Index) {
        self.estimate.aim(links, &index.landmarks, self.target, self.travel);
        (self.mark, self.index_version) = (links.journal.now(), index.landmarks.version());
    }

    /// Takes in what happened since the last slice. Gives `false` if an edit could matter, and the search must restart.
    pub fn catch_up(&mut self, links: &Links, index: &Index) -> Result<bool> {
        let Some(changes) = links.journal.since(self.mark) else { return Ok(false) };
        self.make_room(links)?;
        if changes.iter().any(|change| self.seen[change.node.sheet()]) {
            return Ok(false);
        }
        if !changes.is_empty() || self.index_version != index.landmarks.version() {
            self.aim(links, index);
        }
        // A shortcut that opened ahead of the search may make the totals on the open list too high.
        if changes.iter().any(|change| change.opened) {
            let mut open = std::mem::take(&mut self.open).into_vec();
            for Reverse(entry) in &mut open {
                let node = Node(*entry as u32);
                *entry = u64::from(rank(self.total(links, index, node))) << 32 | u64::from(node.0);
            }
            (self.open, self.current) = (open.into(), 0);
        }
        Ok(true)
    }

    pub fn advance(&mut self, links: &Links, index: &Index, budget: &mut Budget) -> Progress {
        loop {
            let best = self.label(self.target).cost();
            let is_over = self.next.is_empty() && self.open.peek().is_none_or(|top| (top.0 >> 32) as u32 > rank(best));
            if is_over || self.want == Want::Any && best <= MAX_COST {
                return Progress::Done;
            }
            if budget.is_spent() {
                return Progress::Working;
            }
            let node = self.next.pop().unwrap_or_else(|| {
                let Reverse(entry) = self.open.pop().expect("the search is not over");
                self.current = (entry >> 32) as u32;
                Node(entry as u32)
            });
            let only_ties = self.want == Want::Cost && best <= MAX_COST && self.total(links, index, node) >= best;
            let skip = self.label(node).is_expanded() || node == self.target || only_ties;
            budget.spend(if skip { POP } else { POP + self.expand(links, index, node) });
        }
    }

    /// Gives the work that it took.
    fn expand(&mut self, links: &Links, index: &Index, node: Node) -> usize {
        let (label, way) = (self.label(node), links.way(node));
        self.labels[node.index()] = label.with_expanded(true);
        let dirs = match label.dir() {
            Some(entered) if way.is_plain() => links.turns.onward(way.out, entered),
            _ => way.steps(self.travel.flow),
        };
        let (height, factor) = (links.height(node), links.factor(node));
        let mut work = 0;
        for dir in dirs {
            let next = links.beside(node, dir);
            let step = if way.is_plain() {
                links.rules.step_cost(dir, 0, [factor; 2])
            } else {
                // Most neighbours of an irregular floor are already settled, and a jump past one cannot help.
                if self.label(next).cost() <= label.cost() {
                    continue;
                }
                let step = links.rules.step_cost(dir, links.height(next) - height, [factor, links.factor(next)]);
                if !links.way(next).is_plain() {
                    work += self.offer(links, index, next, Label::by_run(label.cost() + step, dir, 1));
                    continue;
                }
                // A plain neighbour has this floor's height and cost, so every step of the jump costs the same.
                step
            };
            let mut jumper = Jumper { links, target: self.target, seen: &mut self.seen, work: 0 };
            let landing = jumper.jump(node, dir);
            work += jumper.work;
            if let Some((stop, steps)) = landing {
                let cost = (label.cost() + step * Cost::from(steps)).min(MAX_COST + 1);
                work += self.offer(links, index, stop, Label::by_run(cost, dir, steps));
            }
        }
        if way.has_extras() {
            links.each_extra_link(node, self.travel, &mut |link| {
                work +=
                    self.offer(links, index, link.to, Label::by_other((label.cost() + link.cost).min(MAX_COST + 1)));
            });
        }
        work
    }

    /// Gives the work that it took.
    #[inline]
    fn offer(&mut self, links: &Links, index: &Index, node: Node, label: Label) -> usize {
        let old = self.label(node);
        self.seen[node.sheet()] = true;
        if label >= old || label.cost() > MAX_COST {
            return 1;
        }
        if label.cost() == old.cost() {
            // Any quickest arrival leads on to the canonical steps, so a better tie needs no second expansion.
            self.labels[node.index()] = label.with_expanded(old.is_expanded());
            return 1;
        }
        if old == Label::NONE {
            self.labelled.push(node);
        }
        self.labels[node.index()] = label;
        let rank = rank(self.total(links, index, node));
        if rank <= self.current {
            self.next.push(node);
        } else {
            self.open.push(Reverse(u64::from(rank) << 32 | u64::from(node.0)));
        }
        PUSH
    }

    #[inline]
    fn total(&self, links: &Links, index: &Index, node: Node) -> Cost {
        self.label(node).cost() + self.estimate.of(links, &index.landmarks, node)
    }

    #[inline]
    pub(super) fn label(&self, node: Node) -> Label {
        self.labels[node.index()]
    }

    /// The cost of the quickest route, once the search is done.
    pub fn cost(&self) -> Option<Cost> {
        Some(self.label(self.target).cost()).filter(|&cost| cost <= MAX_COST)
    }

    pub fn bytes(&self) -> usize {
        self.labels.bytes() + self.labelled.bytes() + self.open.capacity() * 8 + self.next.bytes() + self.seen.bytes()
    }
}
