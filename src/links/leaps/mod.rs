//! A body's jumps, drops and climbs. They are found once its steps are known, and kept as links like helper edges.
//!
//! Each belongs to the column that found it, so that an edit can find again those of the columns around it.

mod finder;
mod flight;
mod headings;
mod ladders;
mod profile;
mod stretches;

use std::sync::Arc;

use self::finder::Finder;
pub(crate) use self::flight::Flight;
use super::patch::Rides;
use super::{HelperLink, Links};
use crate::level::{BodyInCells, FeatureId, Level, Node};
use crate::memory::{TryGrow, TryRoom, probe_batch};
use crate::space::{Column, Height, Rect, Tile};
use crate::{Budget, Result};

/// About the most that one leap takes: a link at each end, in lists and maps that grow by doubling.
const LEAP_BYTES: usize = 6 * size_of::<HelperLink>();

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
        self.body.is_some_and(|body| body.leaps())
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
        let reach = self.body.filter(BodyInCells::leaps).map_or(0, |body| body.leap_reach());
        [rect.grown(reach), rect.grown(2 * reach)]
    }

    pub fn has_leaps_of(&self, level: &Level, tile: Tile) -> bool {
        !self.leaps() || self.tiles_with_leaps.contains(&tile) || level.terrain.sheets_of(tile).is_empty()
    }

    /// Whether an edit found no memory for its leaps. It is of no more use then, nor after any error below.
    pub fn has_lost_leaps(&self) -> bool {
        self.has_lost_leaps
    }

    pub fn find_leaps_of(&mut self, level: &Level, tile: Tile, budget: &mut Budget) -> Result<()> {
        self.tiles_with_leaps.make_room(1)?;
        self.find_first_leaps(level, tile, budget)?;
        self.tiles_with_leaps.insert(tile);
        self.journal.forget();
        Ok(())
    }

    /// Goes on finding the leaps of links that are whole.
    pub fn find_leaps(&mut self, level: &Level, budget: &mut Budget) -> Result<()> {
        while !self.has_all_leaps() && !budget.is_spent() {
            self.sheets_without_leaps -= 1;
            let sheet = self.sheets_without_leaps;
            let tile = level.terrain.sheet_place(sheet).0;
            // A free sheet is no tile's first.
            let is_the_first = level.terrain.sheets_of(tile).first() == Some(&(sheet as u32));
            if is_the_first && !self.has_leaps_of(level, tile) {
                self.find_first_leaps(level, tile, budget)?;
            }
        }
        if self.has_all_leaps() {
            self.tiles_with_leaps = Default::default();
        }
        Ok(())
    }

    fn find_first_leaps(&mut self, level: &Level, tile: Tile, budget: &mut Budget) -> Result<()> {
        let Some(body) = self.body else { return Ok(()) };
        let was_muted = std::mem::replace(&mut self.journal.is_muted, true);
        let work = self.renew_leaps(level, &body, tile.rect(), &[tile.rect()]);
        self.journal.is_muted = was_muted;
        budget.spend(work?);
        Ok(())
    }

    /// Finds again the leaps of those columns in `piece`, which lies within a tile, that look out over `changed` ground.
    /// Gives the work that it took.
    pub(super) fn renew_leaps(
        &mut self,
        level: &Level,
        body: &BodyInCells,
        piece: Rect,
        changed: &[Rect],
    ) -> Result<usize> {
        let finder = Finder::new(level, self, body);
        let columns = finder.columns_in_sight_of(changed, piece);
        if columns.is_empty() {
            return Ok(0);
        }
        let (mut new, work) = finder.find_in(piece, columns)?;
        let is_renewed = |finder: Column| piece.contains(finder) && columns.has(finder.slot());
        let mut old = Vec::new();
        for &sheet in piece.grown(body.run_up_cells()).tiles().flat_map(|tile| level.terrain.sheets_of(tile)) {
            let is_found_here = |link: &&HelperLink| link.leap.is_some_and(|leap| is_renewed(leap.finder));
            old.try_extend(self.patches[sheet as usize].all_rides().filter(is_found_here).copied())?;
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
            self.change_ends(link, |rides| rides.retain(|other| other != link))?;
        }
        for link in new.iter().filter(|link| lacks(&old, link)) {
            probe_batch(self.leaps_added, LEAP_BYTES)?;
            self.leaps_added += 1;
            self.change_ends(link, |rides| {
                rides.insert(rides.partition_point(|other| order(other) < order(link)), *link)
            })?;
        }
        Ok(work + 8 * (old.len() + new.len()))
    }

    fn change_ends(&mut self, link: &HelperLink, change: impl Fn(&mut Rides)) -> Result<()> {
        for node in [link.from, link.to] {
            let mut rides: Rides = self.patch(node).rides(node.slot()).into();
            change(&mut rides);
            Arc::make_mut(&mut self.patches[node.sheet()]).make_room_for_rides()?;
            self.write(node.sheet(), |pen| pen.set_rides(node, rides));
            self.classify(node);
        }
        Ok(())
    }

    /// The link with this id that leads from one floor to another.
    pub fn helper_link(&self, id: FeatureId, from: Node, to: Node) -> Option<&HelperLink> {
        let leads_there = |link: &HelperLink| link.far_end(from) == to && (link.two_way || link.from == from);
        self.helper_links_of(from).find(|link| link.id == id && leads_there(link))
    }
}
