//! Builds the lanes one after another, in slices, each from the floor farthest from the landmarks before it.

use super::lanes::LANES;
use super::{Landmarks, Page, merge_floors};
use crate::grid::{Flow, Links, MAX_COST, Node, Pace, Travel};
use crate::memory::TryGrow;
use crate::search::{Flood, Region, Regions, UNREACHED};
use crate::{Budget, Progress, Result};

/// Only so many regions, the largest, get landmarks of their own.
const MAX_REGIONS: usize = 256;

/// Up to this many helper edges are left out of the lanes, as portals give the sharper estimate.
const MAX_PORTAL_EDGES: usize = 32;

/// Where the next landmark of a region goes.
struct Candidate {
    region: Region,
    node: Node,
    distance: i32,
}

pub(crate) struct Builder {
    flood: Flood,
    travel: Travel,
    /// Largest region first.
    candidates: Vec<Candidate>,
    lane: usize,
    seeded: usize,
    /// Once the flood is done: how many sheets of it have been copied into the lane.
    copied: Option<usize>,
    opened_meanwhile: Vec<Node>,
}

impl Builder {
    pub fn new(links: &Links, regions: &Regions, pace: Pace) -> Self {
        let mut largest: Vec<_> = regions.scanned().collect();
        largest.sort_unstable_by_key(|&(region, extent)| (std::cmp::Reverse(extent.floors), region));
        let candidate = |(region, extent): (Region, &crate::search::regions::Extent)| Candidate {
            region,
            node: extent.first,
            distance: 0,
        };
        let candidates = largest.into_iter().take(MAX_REGIONS).map(candidate).collect();
        let travel = Travel { flow: Flow::Either, pace: (links.helpers.len() > MAX_PORTAL_EDGES).then_some(pace) };
        let mut flood = Flood::default();
        flood.start(links, [], travel, MAX_COST);
        Self { flood, travel, candidates, lane: 0, seeded: 0, copied: None, opened_meanwhile: Vec::new() }
    }

    /// The flood repairs itself, but a lane that is half copied has to look at these floors afterwards.
    pub fn note_opened(&mut self, opened: &[Node]) {
        if self.copied.is_some() {
            merge_floors(&mut self.opened_meanwhile, opened);
        }
    }

    pub fn advance(
        &mut self,
        links: &Links,
        regions: &Regions,
        landmarks: &mut Landmarks,
        budget: &mut Budget,
    ) -> Result<Progress> {
        while self.lane < LANES {
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            match self.copied {
                None if self.flood.advance(links, budget)?.is_done() => self.seed_or_close(landmarks),
                None => {}
                Some(sheet) if sheet < links.sheet_count() => {
                    self.copy_sheet(links, regions, landmarks, sheet)?;
                    self.copied = Some(sheet + 1);
                    budget.spend(200);
                }
                Some(_) => {
                    landmarks.open_lane(links, self.lane, self.travel, &self.opened_meanwhile);
                    self.opened_meanwhile.clear();
                    self.flood.start(links, [], self.travel, MAX_COST);
                    self.lane += 1;
                    self.seeded = 0;
                    self.copied = None;
                }
            }
        }
        Ok(Progress::Done)
    }

    /// Gives a landmark to the largest region that is still dry. With none left, the lane is ready to be copied.
    fn seed_or_close(&mut self, landmarks: &mut Landmarks) {
        while let Some(candidate) = self.candidates.get_mut(self.seeded) {
            self.seeded += 1;
            candidate.distance = 0;
            if self.flood.cost(candidate.node) == UNREACHED {
                self.flood.add_source(candidate.node);
                return;
            }
        }
        landmarks.close_lane(self.lane);
        self.copied = Some(0);
    }

    fn copy_sheet(&mut self, links: &Links, regions: &Regions, landmarks: &mut Landmarks, sheet: usize) -> Result<()> {
        landmarks.pages.make_room(links.sheet_count() - landmarks.pages.len())?;
        if landmarks.pages.len() <= sheet {
            landmarks.pages.resize_with(sheet + 1, Page::default);
        }
        let page = &mut landmarks.pages[sheet];
        if page.rows.is_empty() {
            page.rows.make_room(links.floors_of(sheet).count())?;
        }
        let mut last: (Option<Region>, Option<usize>) = (None, None);
        for node in (0..=u8::MAX).map(|slot| Node::new(sheet as u32, slot)) {
            let stands = links.way(node).stands();
            let cost = self.flood.cost(node);
            if !stands && page.get(node.slot()).is_none() {
                continue;
            }
            let row = page.row(node.slot());
            row.set(self.lane, cost);
            let region = regions.of(node).filter(|_| stands);
            if region != last.0 {
                last = (region, self.candidates.iter().position(|candidate| Some(candidate.region) == region));
            }
            if let Some(candidate) = last.1.map(|index| &mut self.candidates[index])
                && row.nearest(self.lane) > candidate.distance
            {
                candidate.node = node;
                candidate.distance = row.nearest(self.lane);
            }
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.flood.bytes()
    }
}
