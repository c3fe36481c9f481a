//! The indexes that make searches quick. They stay sound through any edit, and regain their edge in slices.

use super::overlay::{Builder, Landmarks, Tables};
use super::regions::{RegionScan, Regions};
use crate::level::{Node, Pace};
use crate::links::{JournalEntry, Links, Mark};
use crate::memory::TryGrow;
use crate::{Budget, Progress, Result};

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
    tables: Tables,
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

    /// Keeps the indexes sound through the edits made since `mark`.
    pub fn absorb(&mut self, links: &Links, mark: Mark) {
        // With no record of the edits, or no memory to follow them, the indexes are built afresh.
        if links.journal.since(mark).is_none_or(|changes| self.follow(links, changes).is_err()) {
            *self = Self::default();
        }
    }

    fn follow(&mut self, links: &Links, changes: &[JournalEntry]) -> Result<()> {
        self.opened.clear();
        self.opened.try_extend(changes.iter().filter(|change| change.opened).map(|change| change.node))?;
        self.opened.sort_unstable();
        self.opened.dedup();
        if let Some(regions) = &mut self.regions {
            self.opened.iter().try_for_each(|&node| regions.absorb(links, node))?;
        }
        changes.iter().try_for_each(|change| self.tables.spoil(links, change.node))?;
        if self.opened.is_empty() {
            return Ok(());
        }
        self.landmarks.absorb(links, &self.opened);
        match &mut self.work {
            // A scan that the game has stopped advancing must not gather edits for ever.
            Work::Regions(scan) if scan.backlog() <= 2 * links.node_count() => scan.note_opened(&self.opened)?,
            _ => self.work = Work::Idle,
        }
        Ok(())
    }

    /// Brings the clusters' tables up to date.
    pub fn measure(&mut self, links: &Links, budget: &mut Budget) -> Result<Progress> {
        self.tables.advance(links, budget)
    }

    /// Then rebuilds until the other indexes are as sharp as they get. What is left of them serves meanwhile.
    pub fn advance(&mut self, links: &Links, pace: Pace, budget: &mut Budget) -> Result<Progress> {
        loop {
            match &mut self.work {
                Work::Idle if self.built_for == links.journal.now() => return Ok(Progress::Done),
                Work::Idle => {
                    self.work = Work::Regions(Box::default());
                    self.built_for = links.journal.now();
                }
                Work::Regions(scan) => {
                    if !scan.advance(links, budget).inspect_err(|_| **scan = RegionScan::default())?.is_done() {
                        return Ok(Progress::Working);
                    }
                    self.regions_for = self.built_for;
                    let regions = self.regions.insert(std::mem::take(&mut scan.regions));
                    self.work = Work::Landmarks(Box::new(Builder::new(regions, pace)));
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
        self.tables.is_begun()
    }

    pub fn bytes(&self) -> usize {
        let work = match &self.work {
            Work::Idle => 0,
            Work::Regions(scan) => scan.regions.bytes(),
            Work::Landmarks(builder) => builder.bytes(),
        };
        self.regions.as_ref().map_or(0, Regions::bytes) + self.tables.bytes() + self.landmarks.bytes() + work
    }
}
