//! Lower bounds from the distances to a few landmarks (Goldberg and Harrelson, 2005), kept sound through edits.
//!
//! Each *lane* holds every floor's distance from one landmark, with all links taken as two-way. Two floors are at
//! least as far apart as their distances differ, provided that no link is cheaper than the difference across it.
//! An edit that closes a way keeps that true. One that opens a way may not: a small excess is added to the lane's
//! *margin*, which is taken off every bound, and a large one is listed as a *breach*, which the estimate treats as a
//! portal. So an edit costs a look at its own links. When there is time the lanes are mended, and then rebuilt, one by one.

mod build;
mod lanes;
mod repair;

use std::collections::BTreeMap;

pub(super) use self::build::Builder;
pub(super) use self::lanes::{Distances, Grain, Margins};
use self::lanes::{LANES, LaneSet};
use self::repair::Repair;
use crate::grid::{Cost, FeatureId, Flow, HelperLink, Links, Node, Pace, Tile, Travel};
use crate::memory::TryGrow;

const MAX_BREACHES: usize = 16;

/// A lane with more flaws than this waits to be rebuilt.
const MAX_FLAWS: usize = 4096;

/// One sheet's distances. Only floors have a row, as many sheets are mostly wall.
#[derive(Clone)]
struct Page {
    /// A slot without a row has the last index, which is out of range until every slot has one.
    row_of: [u8; Tile::SLOTS],
    rows: Vec<Distances>,
}

impl Default for Page {
    fn default() -> Self {
        Self { row_of: [u8::MAX; Tile::SLOTS], rows: Vec::new() }
    }
}

impl Page {
    #[inline]
    fn get(&self, slot: u8) -> Option<&Distances> {
        self.rows.get(usize::from(self.row_of[usize::from(slot)]))
    }

    #[inline]
    fn row(&mut self, slot: u8) -> &mut Distances {
        if self.get(slot).is_none() {
            self.row_of[usize::from(slot)] = self.rows.len() as u8;
            if self.rows.len() == self.rows.capacity() {
                self.rows.reserve_exact(4);
            }
            self.rows.push(Distances::UNKNOWN);
        }
        &mut self.rows[usize::from(self.row_of[usize::from(slot)])]
    }
}

/// Adds floors to a list that has each once, in rising order.
fn merge_floors(list: &mut Vec<Node>, more: &[Node]) {
    list.extend(more);
    list.sort_unstable();
    list.dedup();
}

/// A step that is much cheaper than some lanes allow.
struct Breach {
    ends: [Node; 2],
    cost: Cost,
    lanes: LaneSet,
}

#[derive(Default)]
pub(crate) struct Landmarks {
    pages: Vec<Page>,
    margins: Margins,
    breaches: Vec<Breach>,
    /// The pace at which each lane took helper edges, if it did. For a slower mover they are cheaper than it allows.
    paces: [Option<Pace>; LANES],
    /// The helper edges that some lanes were measured without.
    unmeasured: BTreeMap<FeatureId, LaneSet>,
    /// For each lane, the ends of the steps that undercut it.
    flaws: [Vec<Node>; LANES],
    beyond_repair: LaneSet,
    repair: Repair,
    version: u64,
}

impl Landmarks {
    #[inline]
    pub(super) fn distances(&self, node: Node) -> &Distances {
        self.pages.get(node.sheet()).and_then(|page| page.get(node.slot())).unwrap_or(&Distances::UNKNOWN)
    }

    pub(super) fn margins(&self) -> Margins {
        self.margins
    }

    /// The margins for a search that may take any of these helper edges.
    pub(super) fn margins_among(&self, links: &Links) -> Margins {
        self.margins.with_rounding_of(links.helpers.len())
    }

    pub(super) fn breaches(&self) -> impl Iterator<Item = (Node, Node, Cost)> {
        self.breaches.iter().map(|breach| (breach.ends[0], breach.ends[1], breach.cost))
    }

    /// Whether, at this pace, only the [unmeasured](Self::unmeasured) helper edges can undercut a lane.
    pub(super) fn are_measured_for(&self, pace: Pace) -> bool {
        self.paces.iter().all(|&measured_at| measured_at <= Some(pace))
    }

    pub(super) fn unmeasured(&self) -> impl Iterator<Item = FeatureId> {
        self.unmeasured.keys().copied()
    }

    pub(super) fn is_unmeasured(&self, id: FeatureId) -> bool {
        self.unmeasured.contains_key(&id)
    }

    /// Changes whenever a lane does, so that a sliced search knows to aim again.
    pub fn version(&self) -> u64 {
        self.version
    }

    /// Accounts for the steps of floors that were opened, given in rising order. Their helper edges are left to each
    /// query, since what they cost depends on its speed.
    pub fn absorb(&mut self, links: &Links, opened: &[Node]) {
        self.absorb_into(links, opened, self.margins.live());
        if self.repair.lane.is_some() {
            merge_floors(&mut self.repair.opened_meanwhile, opened);
        }
    }

    fn absorb_into(&mut self, links: &Links, opened: &[Node], lanes: LaneSet) {
        if lanes == 0 {
            return;
        }
        self.note_unmeasured(links, opened.iter().flat_map(|&node| links.helper_links_of(node)), lanes);
        let walk = Travel::on_foot(Flow::Either);
        self.pages.resize_with(links.sheet_count(), Page::default);
        for &node in opened.iter().chain(opened.iter().rev()) {
            if self.distances(node).has_unknown(lanes) {
                let mut nearest = Distances::UNKNOWN;
                links.each_link(node, walk, |link| nearest.shorten(self.distances(link.to), link.cost));
                self.pages[node.sheet()].row(node.slot()).fill_unknown(&nearest, lanes);
            }
        }
        for &node in opened {
            links.each_link(node, walk, |link| {
                if link.to < node && opened.binary_search(&link.to).is_ok() {
                    return;
                }
                let excess = self.margins.excess(self.distances(node), self.distances(link.to), link.cost).only(lanes);
                self.note_flaw([node, link.to], excess.lanes());
                if excess.is_small() || !self.note_breach([node, link.to], link.cost, excess.lanes()) {
                    self.margins.widen(&excess);
                }
            });
        }
    }

    fn note_unmeasured<'a>(&mut self, links: &Links, added: impl Iterator<Item = &'a HelperLink>, lanes: LaneSet) {
        added.for_each(|link| *self.unmeasured.entry(link.id).or_default() |= lanes);
        if self.unmeasured.len() > 2 * links.helpers.len() {
            self.unmeasured.retain(|&id, _| links.helpers.get(id).is_some());
        }
    }

    fn note_flaw(&mut self, ends: [Node; 2], lanes: LaneSet) {
        for (lane, flaws) in self.flaws.iter_mut().enumerate().filter(|(lane, _)| lanes >> lane & 1 != 0) {
            if flaws.len() < MAX_FLAWS {
                flaws.extend(ends);
            } else {
                self.beyond_repair |= 1 << lane;
            }
        }
    }

    fn note_breach(&mut self, ends: [Node; 2], cost: Cost, lanes: LaneSet) -> bool {
        if let Some(breach) = self.breaches.iter_mut().find(|breach| breach.ends == ends) {
            breach.cost = breach.cost.min(cost);
            breach.lanes |= lanes;
        } else if self.breaches.len() < MAX_BREACHES {
            self.breaches.push(Breach { ends, cost, lanes });
        } else {
            return false;
        }
        true
    }

    /// Takes a lane out of use while it is changed.
    fn suspend(&mut self, lane: usize) {
        self.margins.close(lane);
        self.breaches.retain_mut(|breach| {
            breach.lanes &= !(1 << lane);
            breach.lanes != 0
        });
        self.version += 1;
    }

    fn reopen(&mut self, links: &Links, lane: usize, opened_meanwhile: &[Node]) {
        self.margins.open(lane);
        self.absorb_into(links, opened_meanwhile, 1 << lane);
        self.version += 1;
    }

    /// Forgets what was wrong with a lane, which is about to be rewritten.
    fn close_lane(&mut self, lane: usize) {
        self.suspend(lane);
        self.unmeasured.retain(|_, lanes| {
            *lanes &= !(1 << lane);
            *lanes != 0
        });
        self.paces[lane] = None;
        self.flaws[lane].clear();
        self.beyond_repair &= !(1 << lane);
        self.repair.lane.take_if(|mended| *mended == lane);
    }

    fn open_lane(&mut self, links: &Links, lane: usize, travel: Travel, opened_meanwhile: &[Node]) {
        self.paces[lane] = travel.pace;
        if travel.pace.is_none() {
            self.note_unmeasured(links, links.helpers.iter(), 1 << lane);
        }
        self.reopen(links, lane, opened_meanwhile);
    }

    /// Forgets every lane, after a change too large to follow.
    pub fn clear(&mut self) {
        *self = Self { version: self.version + 1, ..Self::default() };
    }

    pub fn bytes(&self) -> usize {
        let rows: usize = self.pages.iter().map(|page| page.rows.bytes()).sum();
        self.pages.bytes() + rows + self.flaws.iter().map(TryGrow::bytes).sum::<usize>() + self.repair.bytes()
    }
}
