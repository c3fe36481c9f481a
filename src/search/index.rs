//! The indexes that make searches quick. They stay sound through any edit, and regain their edge in slices.

use super::landmarks::{Builder, Landmarks};
use super::regions::{RegionScan, Regions};
use crate::grid::{Links, Mark, Node, Pace};
use crate::{Budget, Progress, Result};

/// Work units for each slot that are enough for a whole rebuild.
const REBUILD_WORK: u64 = 100;

#[derive(Default)]
enum Work {
    #[default]
    Idle,
    Regions(Box<RegionScan>),
    Landmarks(Box<Builder>),
}

#[derive(Default)]
pub(crate) struct Index {
    regions: Option<Regions>,
    pub(super) landmarks: Landmarks,
    work: Work,
    /// The state of the links when the last rebuild began.
    built_for: Mark,
    /// The state of the links that the regions describe exactly.
    regions_for: Mark,
    opened: Vec<Node>,
}

impl Index {
    /// Whether there is certainly no route.
    pub fn rules_out(&self, from: Node, to: Node) -> bool {
        self.regions.as_ref().is_some_and(|regions| regions.rule_out(from, to))
    }

    /// Whether there is certainly a route. Only regions that have seen no edit can promise one.
    pub fn rules_in(&self, links: &Links, from: Node, to: Node) -> bool {
        let regions = self.regions.as_ref().filter(|_| self.regions_for == links.journal.now());
        regions.is_some_and(|regions| regions.of(from) == regions.of(to))
    }

    /// Whether a search from `to` back to `from` is likely to be the shorter. A landmark beyond the target draws a search
    /// straight to it, while one behind the source makes every floor farther out look as good as any other.
    pub fn favours_backward(&self, from: Node, to: Node) -> bool {
        let [from, to] = [from, to].map(|node| self.landmarks.distances(node));
        let margins = self.landmarks.margins();
        margins.pull(to, from) > margins.pull(from, to)
    }

    /// Keeps the indexes sound through the edits made since `mark`.
    pub fn absorb(&mut self, links: &Links, mark: Mark) {
        let Some(changes) = links.journal.since(mark) else {
            self.regions = None;
            self.work = Work::Idle;
            self.landmarks.clear();
            return;
        };
        self.opened.clear();
        self.opened.extend(changes.iter().filter(|change| change.opened).map(|change| change.node));
        self.opened.sort_unstable();
        self.opened.dedup();
        if let Some(regions) = &mut self.regions {
            self.opened.iter().for_each(|&node| regions.absorb(links, node));
        }
        self.landmarks.absorb(links, &self.opened);
        match &mut self.work {
            Work::Idle => {}
            // A scan that the game has stopped advancing must not gather edits for ever.
            Work::Regions(scan) if scan.backlog() > 2 * links.node_count() => self.work = Work::Idle,
            Work::Regions(scan) => scan.note_opened(&self.opened),
            Work::Landmarks(builder) => builder.note_opened(&self.opened),
        }
    }

    /// Rebuilds until the indexes are as sharp as they get. The old ones serve in the meantime.
    pub fn advance(&mut self, links: &Links, pace: Pace, budget: &mut Budget) -> Result<Progress> {
        // Mending pays off soonest, but must not starve the rebuild, and is wasted if that will finish anyway.
        if budget.left() < REBUILD_WORK * links.node_count() as u64 {
            let share = budget.left() - budget.left() / 8;
            let mut mending = Budget::new(share);
            self.landmarks.repair(links, &mut mending);
            budget.spend((share - mending.left()) as usize);
        }
        loop {
            match &mut self.work {
                Work::Idle if self.built_for == links.journal.now() => return Ok(Progress::Done),
                Work::Idle => {
                    self.work = Work::Regions(Box::default());
                    self.built_for = links.journal.now();
                }
                Work::Regions(scan) => {
                    if !scan.advance(links, budget)?.is_done() {
                        return Ok(Progress::Working);
                    }
                    self.regions_for = self.built_for;
                    let regions = self.regions.insert(std::mem::take(&mut scan.regions));
                    self.work = Work::Landmarks(Box::new(Builder::new(links, regions, pace)));
                }
                Work::Landmarks(builder) => {
                    let regions = self.regions.as_ref().expect("regions are built first");
                    if !builder.advance(links, regions, &mut self.landmarks, budget)?.is_done() {
                        return Ok(Progress::Working);
                    }
                    self.work = Work::Idle;
                }
            }
        }
    }

    pub fn is_in_use(&self) -> bool {
        self.built_for != Mark::default()
    }

    pub fn bytes(&self) -> usize {
        let work = match &self.work {
            Work::Idle => 0,
            Work::Regions(scan) => scan.regions.bytes(),
            Work::Landmarks(builder) => builder.bytes(),
        };
        self.regions.as_ref().map_or(0, Regions::bytes) + self.landmarks.bytes() + work
    }
}
