//! Mends one lane after ways have opened, by lowering distances until no link undercuts the lane any more.
//!
//! That visits only the floors that the new ways bring nearer to the landmark, where a rebuild visits all. A way that
//! closes needs no mending.

use super::lanes::{cost_of, longest_across};
use super::{Distances, Landmarks, Page};
use crate::grid::{CELL_COST, Flow, Link, Links, Node, Travel};
use crate::search::buckets::Buckets;
use crate::{Budget, Progress};

/// Work units for a floor.
const VISIT: usize = 5;

#[derive(Default)]
pub(super) struct Repair {
    /// It is closed meanwhile.
    pub lane: Option<usize>,
    /// Floors with a link that undercuts the lane, which have yet to join the queue.
    pub flaws: Vec<Node>,
    pub opened_meanwhile: Vec<Node>,
    queue: Buckets,
}

impl Repair {
    pub fn start(&mut self, lane: usize, flaws: &mut Vec<Node>) {
        self.lane = Some(lane);
        self.flaws.clear();
        self.flaws.append(flaws);
        self.opened_meanwhile.clear();
        self.queue.reset(CELL_COST);
    }

    pub fn bytes(&self) -> usize {
        self.queue.bytes() + (self.flaws.capacity() + self.opened_meanwhile.capacity()) * size_of::<Node>()
    }
}

impl Landmarks {
    /// Mends the lanes in turn.
    pub fn repair(&mut self, links: &Links, budget: &mut Budget) {
        while !budget.is_spent() {
            let Some(lane) = self.repair.lane.or_else(|| self.start_repair()) else { return };
            if self.lower(links, lane, budget).is_done() {
                let opened = std::mem::take(&mut self.repair.opened_meanwhile);
                self.repair.lane = None;
                self.reopen(links, lane, &opened);
                self.repair.opened_meanwhile = opened;
            }
        }
    }

    fn start_repair(&mut self) -> Option<usize> {
        let mendable = self.margins.live() & !self.beyond_repair;
        let lanes = (0..self.flaws.len()).filter(|lane| mendable >> lane & 1 != 0);
        let lane = lanes.max_by_key(|&lane| self.flaws[lane].len()).filter(|&lane| !self.flaws[lane].is_empty())?;
        self.repair.start(lane, &mut self.flaws[lane]);
        self.suspend(lane);
        Some(lane)
    }

    fn lower(&mut self, links: &Links, lane: usize, budget: &mut Budget) -> Progress {
        self.pages.resize_with(links.sheet_count(), Page::default);
        let travel = Travel { flow: Flow::Either, pace: self.paces[lane] };
        while !budget.is_spent() {
            budget.spend(1);
            if let Some(flaw) = self.repair.flaws.pop() {
                self.repair.queue.push(cost_of(self.distances(flaw).get(lane)), flaw.0);
                continue;
            }
            let Some(node) = self.repair.queue.pop().map(Node) else { return Progress::Done };
            let distance = self.distances(node).get(lane);
            if self.repair.queue.has_passed(cost_of(distance)) {
                continue;
            }
            budget.spend(VISIT - 1);
            let way = links.way(node);
            let gain = |page: &Page, slot| {
                cost_of(page.get(slot).unwrap_or(&Distances::UNKNOWN).get(lane)) as i64 - cost_of(distance + 1) as i64
            };
            for dir in links.steps_worth(node, way.steps(Flow::Either), |sheet| &self.pages[sheet], gain) {
                let to = links.beside(node, dir);
                self.offer(lane, to, longest_across(distance, links.step_cost(node, to, dir)));
            }
            if way.has_extras() {
                let offer = &mut |link: Link| self.offer(lane, link.to, longest_across(distance, link.cost));
                links.each_extra_link(node, travel, offer);
            }
        }
        Progress::Working
    }

    #[inline]
    fn offer(&mut self, lane: usize, node: Node, distance: i32) {
        if distance < self.distances(node).get(lane) {
            self.pages[node.sheet()].row(node.slot()).put(lane, distance);
            self.repair.queue.push(cost_of(distance), node.0);
        }
    }
}
