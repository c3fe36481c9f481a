//! A flow field: for the floors that it covers, the cost to the nearest target and the way there.
//!
//! It is never repaired. Whoever follows it checks each step against the links as they are now.

use crate::level::{Cost, MAX_COST, Node};
use crate::links::{Flow, Link, Links, Travel, Via};
use crate::memory::TryGrow;
use crate::search::{Pages, UNREACHED};
use crate::snapshot::{Replica, Stamp};
use crate::space::{Dir, Rect, Tile};
use crate::swarm::agent::pitch_of;
use crate::{FeatureId, Grid, Mover, Result};

/// Costs from here up lead not to a target, but to the floor that is closest to one.
pub(crate) const CUT_OFF: Cost = MAX_COST / 4;

/// Each place that is cut off has a band of costs this wide to itself.
pub(super) const BAND: Cost = MAX_COST >> 14;

/// Whether a cost is that of a place which is cut off by ground that is not loaded. On a streamed grid, such places have
/// the odd bands, and the others the even.
pub(crate) fn awaits_ground(cost: Cost, grid: &Grid) -> bool {
    (CUT_OFF..UNREACHED).contains(&cost) && cost / BAND % 2 == 1 && grid.is_streamed()
}

/// In columns.
const WIDEST_LOOKED_THROUGH: u64 = 128 * 128;

/// A floor's cost and, below that, its way on. Of two ways that cost the same, the lesser entry has the first direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry(u64);

impl Entry {
    pub const BLANK: Self = Self(u64::MAX);
    const WAY_BITS: u32 = 4;

    // The directions lie between these two.
    pub const END: u8 = 0;
    pub const RIDE: u8 = Dir::COUNT as u8 + 1;

    #[inline(always)]
    pub fn new(cost: Cost, way: u8) -> Self {
        Self(cost << Self::WAY_BITS | u64::from(way))
    }

    /// The way on for a floor that a backward flood has come to by `via`.
    #[inline(always)]
    pub fn way_back(via: Via) -> u8 {
        if let Via::Step(dir) = via { dir.opposite() as u8 + 1 } else { Self::RIDE }
    }

    /// For a blank one, more than any floor's.
    #[inline(always)]
    pub fn cost(self) -> Cost {
        self.0 >> Self::WAY_BITS
    }

    #[inline(always)]
    pub fn way(self) -> u8 {
        (self.0 & ((1 << Self::WAY_BITS) - 1)) as u8
    }
}

/// What a field says to do on a floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lead {
    Walk(Node),
    Ride(FeatureId, Node),
    /// Take a step that the links lack: something is to be broken, or has been built since.
    Barred(Dir),
    /// This is as near as one gets.
    End,
    /// It does not cover the floor, or its helper edge has gone.
    Lost,
}

/// The start of a route that has been found, and its first corners. The last is repeated if it has fewer.
pub(crate) type RouteStart = [Node; 4];

#[derive(Default)]
pub(crate) struct FlowField {
    entries: Pages<Entry>,
    /// Two fields with one stamp have the same entries.
    stamp: Stamp,
    /// The floors that it leads to. With none, there is no field.
    pub sources: Vec<Node>,
    /// A field that is fled is followed uphill, and has no crowd costs.
    pub flees: bool,
    /// Lower costs are the least that any way had. Others may overlook a way over ground that it does not cover.
    pub exact_below: Cost,
    pub mover: Mover,
    /// Something to go by while the next field is built, for agents that this one does not cover.
    pub route_start: Option<RouteStart>,
}

impl FlowField {
    #[inline]
    pub fn entries(&self) -> &Pages<Entry> {
        &self.entries
    }

    pub fn entries_mut(&mut self) -> &mut Pages<Entry> {
        self.stamp = Stamp::default();
        &mut self.entries
    }

    /// Every floor that it names, and one of each page.
    pub fn floors(&self) -> impl Iterator<Item = Node> {
        let pages = self.entries.iter().map(|(sheet, _)| Node::new(sheet, 0));
        pages.chain(self.sources.iter().chain(self.route_start.iter().flatten()).copied())
    }

    /// `is_gone` says the same of all the floors of a sheet.
    pub fn forget_floors(&mut self, is_gone: &impl Fn(Node) -> bool) {
        if self.entries.remove(|sheet| is_gone(Node::new(sheet, 0))) {
            self.stamp = Stamp::default();
        }
        self.sources.retain(|&source| !is_gone(source));
        self.route_start = self.route_start.filter(|route_start| !route_start.iter().copied().any(is_gone));
    }

    #[inline]
    pub fn cost(&self, node: Node) -> Cost {
        self.entries.get(node).filter(|&entry| entry != Entry::BLANK).map_or(UNREACHED, Entry::cost)
    }

    /// How far it is from a floor to where the field ends, even if that is not at a target.
    #[inline]
    pub fn cost_left(&self, node: Node) -> Option<Cost> {
        let cost = Some(self.cost(node)).filter(|&cost| cost != UNREACHED)?;
        Some(if cost < CUT_OFF { cost } else { cost % BAND })
    }

    /// Takes the ways of an older field wherever its own cost is not below `settled_below`. It must have settled the floors
    /// that those lead to. Their costs are raised above its own, so that every way still runs downhill.
    pub fn inherit(&mut self, old: &Self, settled_below: Cost) -> Result<()> {
        let is_settled = |entry: &Entry| entry.cost() < settled_below;
        // The least cost beyond the patch lies at its rim, which the flood has touched.
        let rim = |(sheet, page): (u32, &[Entry; Tile::SLOTS])| {
            let both = page.iter().zip(old.entries.page(sheet as usize)?);
            both.filter(|(own, _)| !is_settled(own)).map(|(_, old)| old.cost()).min()
        };
        let least = self.entries.iter().filter_map(rim).min().unwrap_or(0);
        let rise = settled_below.saturating_sub(least);
        let entries = self.entries_mut();
        for (sheet, old_page) in old.entries.iter() {
            for (own, old) in entries.page_mut(sheet as usize, Entry::BLANK)?.iter_mut().zip(old_page) {
                let inherited = Entry(old.0 + if old.cost() < CUT_OFF { rise << Entry::WAY_BITS } else { 0 });
                *own = if is_settled(own) || *old == Entry::BLANK { *own } else { inherited };
            }
        }
        Ok(())
    }

    /// Whether it may cover any of these columns.
    pub fn may_cover(&self, rect: Rect, grid: &Grid) -> bool {
        let has_page = |tile| grid.sheets_of(tile).iter().any(|&sheet| self.entries.page(sheet as usize).is_some());
        !self.entries.is_empty() && (rect.area() > WIDEST_LOOKED_THROUGH || rect.tiles().any(has_page))
    }

    #[inline]
    pub fn lead(&self, links: &Links, node: Node) -> Lead {
        if self.flees {
            return self.uphill(links, node);
        }
        let way = self.entries.get(node).unwrap_or(Entry::BLANK).way();
        match Dir::ALL.get(usize::from(way).wrapping_sub(1)) {
            Some(&dir) if links.way(node).out.has(dir) && !links.way(node).has_extras() => {
                Lead::Walk(links.beside(node, dir))
            }
            _ => self.unusual_lead(links, node, way),
        }
    }

    /// The floor that it leads to on foot.
    #[inline]
    pub fn next(&self, links: &Links, node: Node) -> Option<Node> {
        if let Lead::Walk(to) = self.lead(links, node) { Some(to) } else { None }
    }

    /// The floor so many steps on, or the last that it leads to on foot.
    pub fn ahead(&self, links: &Links, mut node: Node, mut steps: usize) -> Node {
        while steps > 0 {
            let Some(next) = self.next(links, node) else { break };
            node = next;
            steps -= 1;
            let Some(page) = self.entries.page(node.sheet()).filter(|_| !self.flees) else { continue };
            // Ways run straight for long, and the floors of a run can be looked up all at once.
            let way = page[usize::from(node.slot())].way();
            let Some(&dir) = Dir::ALL.get(usize::from(way).wrapping_sub(1)) else { continue };
            for _ in 0..steps.min(dir.steps_within_tile(node.slot()) as usize) {
                let steps_here = links.way(node);
                if page[usize::from(node.slot())].way() != way || !steps_here.out.has(dir) || steps_here.has_extras() {
                    break;
                }
                node = Node::new(node.sheet() as u32, node.slot().wrapping_add(dir.slot_stride()));
                steps -= 1;
            }
        }
        node
    }

    /// The floors that it leads over, on foot or by helper edges, starting with `from`.
    pub fn way_from<'a>(&'a self, links: &'a Links, from: Node) -> impl Iterator<Item = Node> + 'a {
        std::iter::successors(Some(from), |&node| match self.lead(links, node) {
            Lead::Walk(to) | Lead::Ride(_, to) if self.cost(to) < self.cost(node) => Some(to),
            _ => None,
        })
    }

    /// The floor before a breakable that it leads to, if one that is so near may be in the queue for that.
    pub fn breach_ahead(&self, grid: &Grid, links: &Links, from: Node) -> Option<Node> {
        const QUEUE_IN_PITCHES: usize = 32;
        let way = grid.has_breakables_for(links.class.keys).then(|| self.way_from(links, from))?;
        let end = way.take(QUEUE_IN_PITCHES * usize::from(pitch_of(links))).last()?;
        matches!(self.lead(links, end), Lead::Barred(_)).then_some(end)
    }

    /// Whether it leads from a floor to a ride, or to something that is to be broken.
    pub fn leads_to_a_wait(&self, grid: &Grid, links: &Links, from: Node) -> bool {
        self.way_from(links, from).any(|node| match self.lead(links, node) {
            Lead::Ride(..) => true,
            Lead::Barred(dir) => !grid.breakables_ahead(links, node, dir).is_empty(),
            Lead::Walk(_) | Lead::End | Lead::Lost => false,
        })
    }

    #[inline(never)]
    fn unusual_lead(&self, links: &Links, node: Node, way: u8) -> Lead {
        if way == Entry::END {
            return Lead::End;
        }
        let cost = self.cost(node);
        let is_the_way = |via: Via| match via {
            Via::Step(dir) => way == dir as u8 + 1,
            Via::Helper(_) => way == Entry::RIDE,
        };
        let onward =
            |link: &Link| (is_the_way(link.via) && self.cost(link.to) < cost).then(|| self.cost(link.to) + link.cost);
        let barred = Dir::ALL.get(usize::from(way) - 1).map_or(Lead::Lost, |&dir| Lead::Barred(dir));
        self.best_link(links, node, onward).unwrap_or(barred)
    }

    #[inline(never)]
    fn uphill(&self, links: &Links, node: Node) -> Lead {
        let cost = self.cost(node);
        let loss = |link: &Link| Some(self.cost(link.to)).filter(|&to| to > cost && to != UNREACHED).map(|to| !to);
        self.best_link(links, node, loss).unwrap_or(Lead::End)
    }

    /// The link that ranks least. Ties go to the first direction, then to the lowest floor.
    fn best_link(&self, links: &Links, node: Node, rank: impl Fn(&Link) -> Option<Cost>) -> Option<Lead> {
        let mut best = None;
        links.each_link(node, Travel::at(Flow::Forward, links.rules.pace(self.mover.speed)), |link| {
            let Some(key) = rank(&link).map(|rank| (rank, link.via, links.height(link.to))) else { return };
            if best.is_none_or(|(least, _)| key < least) {
                best = Some((key, link));
            }
        });
        best.map(|(_, link)| link.via.helper().map_or(Lead::Walk(link.to), |edge| Lead::Ride(edge, link.to)))
    }

    pub fn bytes(&self) -> usize {
        self.entries.bytes() + self.sources.bytes()
    }
}

impl Replica for FlowField {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        if self.stamp != source.stamp {
            self.entries_mut().copy_from(&source.entries)?;
        }
        *self =
            Self { entries: std::mem::take(&mut self.entries), sources: std::mem::take(&mut self.sources), ..*source };
        self.sources.copy_from(&source.sources)
    }
}
