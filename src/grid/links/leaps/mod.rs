//! A body's jumps, drops and climbs. They are found once its steps are known, and kept as links like helper edges.
//!
//! Each belongs to the column that found it, so that an edit can find again those of the columns around it.

mod finder;
mod flight;
mod headings;
mod ladders;
mod profile;
mod stretches;

use self::finder::Finder;
pub(crate) use self::flight::Flight;
use super::patch::Rides;
use super::{HelperLink, Links};
use crate::Budget;
use crate::grid::{Column, FeatureId, Gauge, Height, Level, Node, Rect, Tile};

/// What a link has if it is a leap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leap {
    pub flight: Flight,
    pub finder: Column,
    /// Of its ends.
    pub heights: [Height; 2],
}

/// Sorts helper edges before leaps, in an order that does not depend on how floors are numbered.
pub(super) fn order(link: &HelperLink) -> impl Ord + use<> {
    (link.id, link.columns, link.leap.map(|leap| (leap.heights, leap.finder)))
}

impl Links {
    pub fn leaps(&self) -> bool {
        self.gauge.is_some_and(|gauge| gauge.leaps())
    }

    pub fn has_all_leaps(&self) -> bool {
        self.sheets_without_leaps == 0
    }

    /// Whether it has found some of its leaps, but not all.
    pub fn has_stray_leaps(&self) -> bool {
        !self.tiles_with_leaps.is_empty()
    }

    /// Where leaps have to be found for `rect` to have all of its own, and where steps have to be known for that.
    pub fn ground_for_leaps(&self, rect: Rect) -> [Rect; 2] {
        let reach = self.gauge.filter(Gauge::leaps).map_or(0, |gauge| gauge.leap_reach());
        [rect.grown(reach), rect.grown(2 * reach)]
    }

    pub fn has_leaps_of(&self, level: &Level, tile: Tile) -> bool {
        !self.leaps() || self.tiles_with_leaps.contains(&tile) || level.terrain.sheets_of(tile).is_empty()
    }

    pub fn find_leaps_of(&mut self, level: &Level, tile: Tile, budget: &mut Budget) {
        self.find_first_leaps(level, tile, budget);
        self.tiles_with_leaps.insert(tile);
        self.journal.forget();
    }

    /// Goes on finding the leaps of links that are whole.
    pub fn find_leaps(&mut self, level: &Level, budget: &mut Budget) {
        while !self.has_all_leaps() && !budget.is_spent() {
            self.sheets_without_leaps -= 1;
            let tile = level.terrain.sheet_place(self.sheets_without_leaps).0;
            if level.terrain.sheets_of(tile)[0] as usize == self.sheets_without_leaps && !self.has_leaps_of(level, tile)
            {
                self.find_first_leaps(level, tile, budget);
            }
        }
        if self.has_all_leaps() {
            self.tiles_with_leaps = Default::default();
        }
    }

    fn find_first_leaps(&mut self, level: &Level, tile: Tile, budget: &mut Budget) {
        let Some(gauge) = self.gauge else { return };
        let was_muted = std::mem::replace(&mut self.journal.is_muted, true);
        budget.spend(self.renew_leaps(level, &gauge, tile.rect()));
        self.journal.is_muted = was_muted;
    }

    /// Finds again the leaps of the columns in `piece`, which lies within a tile. Gives the work that it took.
    pub(super) fn renew_leaps(&mut self, level: &Level, gauge: &Gauge, piece: Rect) -> usize {
        let (mut new, work) = Finder::new(level, self, gauge).find_in(piece);
        let mut old = Vec::new();
        for &sheet in piece.grown(gauge.run_up_cells()).tiles().flat_map(|tile| level.terrain.sheets_of(tile)) {
            let is_found_here = |link: &&HelperLink| link.leap.is_some_and(|leap| piece.contains(leap.finder));
            old.extend(self.patches[sheet as usize].all_rides().filter(is_found_here).copied());
        }
        for links in [&mut old, &mut new] {
            links.sort_unstable_by_key(|link| (order(link), link.from, link.to));
            links.dedup();
        }
        let lacks = |links: &[HelperLink], link: &HelperLink| {
            let first = links.partition_point(|other| order(other) < order(link));
            !links[first..].iter().take_while(|other| order(other) == order(link)).any(|other| other == link)
        };
        for link in old.iter().filter(|link| lacks(&new, link)) {
            self.change_ends(link, |rides| rides.retain(|other| other != link));
        }
        for link in new.iter().filter(|link| lacks(&old, link)) {
            self.change_ends(link, |rides| {
                rides.insert(rides.partition_point(|other| order(other) < order(link)), *link)
            });
        }
        work + 8 * (old.len() + new.len())
    }

    fn change_ends(&mut self, link: &HelperLink, change: impl Fn(&mut Rides)) {
        for node in [link.from, link.to] {
            let mut rides: Rides = self.patch(node).rides(node.slot()).into();
            change(&mut rides);
            self.write(node.sheet(), |pen| pen.set_rides(node, rides));
            self.classify(node);
        }
    }

    /// The link with this id that leads from one floor to another.
    pub fn helper_link(&self, id: FeatureId, from: Node, to: Node) -> Option<&HelperLink> {
        let leads_there = |link: &HelperLink| link.far_end(from) == to && (link.two_way || link.from == from);
        self.helper_links_of(from).find(|link| link.id == id && leads_there(link))
    }
}
