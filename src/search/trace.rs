//! Reads the canonical route out of a finished search, from the target back to a source.
//!
//! Among equally quick routes, the canonical one enters each floor by the earliest direction in [`Dir`]'s order, then
//! from the lowest floor, then by the oldest helper edge. That depends on the grid and the query alone.

use super::astar::Search;
use super::label::Label;
use crate::level::{Cost, Node};
use crate::links::{Link, Links, Via};
use crate::space::{Dir, Height};

/// Ranks a link that leads back from a floor to the one before it. Less is better.
pub(super) fn preference(links: &Links, back: &Link) -> (Via, Height) {
    let via = if let Via::Step(dir) = back.via { Via::Step(dir.opposite()) } else { back.via };
    (via, links.height(back.to))
}

/// Level steps in one direction, each of the same cost.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub dir: Dir,
    pub steps: u8,
    pub step: Cost,
}

impl Run {
    pub const NONE: Self = Self { dir: Dir::East, steps: 0, step: 0 };
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tracer {
    pub node: Node,
    /// The cost from the source to `node`.
    pub cost: Cost,
    /// The run that is being walked back, and how many of its steps remain.
    run: Option<(Dir, u32)>,
    /// What the last step cost, as every step of a run does.
    step: Cost,
}

impl Tracer {
    pub fn new(search: &Search) -> Option<Self> {
        Some(Self { node: search.target, cost: search.cost()?, run: None, step: 0 })
    }

    /// Moves back along the present run for as long as it stays on one sheet and has no choice to make.
    #[inline]
    pub fn glide(&mut self, search: &Search) -> Run {
        let Some((dir, steps)) = self.run else { return Run::NONE };
        let labels = search.labels_of(self.node.sheet());
        let mut slot = self.node.slot();
        let most = steps.min(dir.opposite().steps_within_tile(slot));
        let mut taken = 0;
        while taken < most && self.goes_on(labels[usize::from(slot)], dir, steps - taken) {
            slot = slot.wrapping_sub(dir.slot_stride());
            self.cost -= self.step;
            taken += 1;
        }
        self.node = Node::new(self.node.sheet() as u32, slot);
        self.run = (steps > taken).then_some((dir, steps - taken));
        Run { dir, steps: taken as u8, step: self.step }
    }

    /// Moves to the floor before this one, and says how it led here. `None` at the source.
    #[inline]
    pub fn step_back(&mut self, links: &Links, search: &Search) -> Option<Via> {
        match self.run.filter(|&(dir, steps)| self.goes_on(search.label(self.node), dir, steps)) {
            Some((dir, steps)) => {
                self.node = links.beside(self.node, dir.opposite());
                self.cost -= self.step;
                self.run = (steps > 1).then_some((dir, steps - 1));
                Some(Via::Step(dir.opposite()))
            }
            None => self.turn_back(links, search),
        }
    }

    /// A run passes over floors without labelling them, but one that another run stopped at may prefer that.
    #[inline]
    fn goes_on(&self, label: Label, dir: Dir, steps: u32) -> bool {
        Label::by_run(self.cost, dir, steps) <= label
    }

    fn turn_back(&mut self, links: &Links, search: &Search) -> Option<Via> {
        if self.cost == 0 {
            return None;
        }
        let label = search.label(self.node);
        let own = label.dir().filter(|_| label.cost() == self.cost).map(|dir| (dir, label.run()));
        let run = self.run.into_iter().chain(own).min_by_key(|&(dir, steps)| (dir, std::cmp::Reverse(steps)));
        let mut best = run.map(|(dir, _)| {
            let to = links.beside(self.node, dir.opposite());
            Link { to, cost: links.step_cost(to, self.node, dir), via: Via::Step(dir.opposite()) }
        });
        self.run = run.filter(|&(_, steps)| steps > 1).map(|(dir, steps)| (dir, steps - 1));

        if links.way(self.node).has_extras() {
            links.each_extra_link(self.node, search.travel.reversed(), &mut |link| {
                let link = Link { cost: search.prices().cost_of(link), ..link };
                let is_quickest = search.label(link.to).cost() + link.cost == self.cost;
                if is_quickest && best.is_none_or(|best| preference(links, &link) < preference(links, &best)) {
                    best = Some(link);
                    self.run = None;
                }
            });
        }
        let link = best.expect("every labelled floor was reached from another");
        self.node = link.to;
        self.cost -= link.cost;
        self.step = link.cost;
        Some(link.via)
    }
}
