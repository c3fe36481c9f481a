//! Regions: sets of floors joined by two-way steps, and the one-way steps and helper edges that pass between them.
//!
//! Invariant: wherever a mover can go, the regions say that it may. An edit that closes a way leaves that true, and
//! one that opens a way adds a passage. So a refusal is always right, and needs no flood.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use crate::level::{Layer, Node, Pace, Slots};
use crate::links::{Flow, Links, Travel};
use crate::memory::{TryGrow, TryRoom, probe_batch};
use crate::{Budget, Progress, Result};

pub(crate) type Region = u32;

/// A walk over the passages gives up after this many, and leaves the question to a search.
const MAX_PASSAGES_WALKED: usize = 64;

/// From one floor, to all the decks of the columns beside it that are in reach.
const MOST_STEPS: usize = 64;

/// How large a region was when it was scanned.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub first: Node,
    pub floors: usize,
}

#[derive(Clone, Default)]
struct Page {
    known: Slots,
    regions: Layer<Region>,
}

#[derive(Default)]
pub(crate) struct Regions {
    pages: Vec<Page>,
    extents: Vec<Extent>,
    /// Each passage as (from, to), and again as (to, from).
    leaving: BTreeSet<(Region, Region)>,
    entering: BTreeSet<(Region, Region)>,
}

impl Regions {
    pub fn scan(links: &Links) -> Result<Self> {
        let mut scan = RegionScan::default();
        scan.advance(links, &mut { Budget::UNLIMITED })?;
        Ok(scan.regions)
    }

    #[inline]
    pub fn of(&self, node: Node) -> Option<Region> {
        let page = self.pages.get(node.sheet())?;
        page.known.has(node.slot()).then(|| page.regions.get(node.slot()))
    }

    pub fn scanned(&self) -> impl ExactSizeIterator<Item = (Region, &Extent)> {
        self.extents.iter().enumerate().map(|(region, extent)| (region as Region, extent))
    }

    /// The regions that one passage leads to from `region`, or with [`Flow::Backward`] from which one leads to it.
    pub fn beside(&self, region: Region, flow: Flow) -> impl Iterator<Item = Region> {
        let passages = if flow == Flow::Backward { &self.entering } else { &self.leaving };
        passages.range((region, 0)..=(region, Region::MAX)).map(|&(_, other)| other)
    }

    /// Whether there is certainly no route.
    pub fn rule_out(&self, from: Node, to: Node) -> bool {
        let (Some(from), Some(to)) = (self.of(from), self.of(to)) else { return false };
        // A pit has few ways out and a ledge few ways in, so one of the two walks is usually short.
        from != to && (self.misses(from, to, Flow::Forward) || self.misses(to, from, Flow::Backward))
    }

    fn misses(&self, start: Region, goal: Region, flow: Flow) -> bool {
        let mut found = SmallVec::<[Region; MAX_PASSAGES_WALKED + 1]>::from_slice(&[start]);
        let mut next = 0;
        let mut walked = 0;
        while let Some(&region) = found.get(next) {
            for other in self.beside(region, flow) {
                walked += 1;
                if other == goal || walked > MAX_PASSAGES_WALKED {
                    return false;
                }
                if !found.contains(&other) {
                    found.push(other);
                }
            }
            next += 1;
        }
        true
    }

    /// Accounts for the links of a floor that was opened.
    pub fn absorb(&mut self, links: &Links, node: Node) -> Result<()> {
        if !links.way(node).stands() {
            return Ok(());
        }
        self.pages.grow_to(links.sheet_count(), Page::default())?;
        let mut region = self.of(node);
        if region.is_none() {
            links.each_link(node, Travel::on_foot(Flow::Either), |link| region = region.or(self.of(link.to)));
        }
        let region = region.map_or_else(|| self.found(node), Ok)?;
        self.set(node, region);
        let known = self.leaving.len();
        for flow in [Flow::Forward, Flow::Backward] {
            links.each_link(node, Travel::at(flow, Pace::default()), |link| {
                // A floor without a region is new too, and will add this passage itself.
                if let Some(other) = self.of(link.to).filter(|&other| other != region) {
                    let (from, to) = if flow == Flow::Forward { (region, other) } else { (other, region) };
                    self.leaving.insert((from, to));
                    self.entering.insert((to, from));
                }
            });
        }
        (known..self.leaving.len()).try_for_each(|passage| probe_batch(passage, 64))
    }

    fn found(&mut self, first: Node) -> Result<Region> {
        probe_batch(self.extents.len(), 1024)?;
        self.extents.try_push(Extent { first, floors: 0 })?;
        Ok(self.extents.len() as Region - 1)
    }

    #[inline]
    fn set(&mut self, node: Node, region: Region) {
        let page = &mut self.pages[node.sheet()];
        page.known.set(node.slot(), true);
        page.regions.set(node.slot(), region);
    }

    pub fn bytes(&self) -> usize {
        let layers: usize = self.pages.iter().map(|page| page.regions.bytes()).sum();
        self.pages.bytes() + layers + self.extents.bytes() + 2 * self.leaving.len() * size_of::<[Region; 2]>()
    }
}

/// Finds the regions afresh, in slices.
#[derive(Default)]
pub(super) struct RegionScan {
    pub regions: Regions,
    scanned: u32,
    frontier: std::collections::VecDeque<Node>,
    /// Floors that may have a passage: those with a link that is not a two-way step, or opened during the scan.
    loose: Vec<Node>,
}

impl RegionScan {
    pub fn backlog(&self) -> usize {
        self.loose.len()
    }

    pub fn note_opened(&mut self, opened: &[Node]) -> Result<()> {
        self.loose.try_extend(opened.iter().copied())
    }

    /// After an error it is of no more use.
    pub fn advance(&mut self, links: &Links, budget: &mut Budget) -> Result<Progress> {
        self.regions.pages.grow_to(links.sheet_count(), Page::default())?;
        while !budget.is_spent() {
            if let Some(node) = self.frontier.pop_front() {
                self.visit(links, node)?;
                budget.spend(2);
            } else if (self.scanned as usize) < links.node_count() {
                let node = Node(self.scanned);
                if links.way(node).stands() && self.regions.of(node).is_none() {
                    self.regions.found(node)?;
                    self.claim(node);
                }
                self.scanned += 1;
                budget.spend(usize::from(self.scanned.is_multiple_of(4)));
            } else if let Some(node) = self.loose.pop() {
                self.regions.absorb(links, node)?;
                budget.spend(12);
            } else {
                return Ok(Progress::Done);
            }
        }
        Ok(Progress::Working)
    }

    fn visit(&mut self, links: &Links, node: Node) -> Result<()> {
        let way = links.way(node);
        if way.out != way.back || way.has_extras() {
            self.loose.try_push(node)?;
        }
        self.frontier.make_room(MOST_STEPS)?;
        for dir in way.out.filter(|&dir| way.back.has(dir)) {
            self.claim(links.beside(node, dir));
        }
        if way.has_extras() {
            for dir in links.exits(node) {
                let leads_back = |&to: &Node| links.steps_toward(node, dir, Flow::Backward).any(|from| from == to);
                links.steps_toward(node, dir, Flow::Forward).filter(leads_back).for_each(|to| self.claim(to));
            }
        }
        Ok(())
    }

    /// Adds a floor to the newest region, unless it has one.
    #[inline]
    fn claim(&mut self, node: Node) {
        if self.regions.of(node).is_none() {
            let region = self.regions.extents.len() - 1;
            self.regions.set(node, region as Region);
            self.regions.extents[region].floors += 1;
            self.frontier.push_back(node);
        }
    }
}
