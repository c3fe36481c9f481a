//! A body's jumps, drops and climbs. They are found from its steps, and its patches have them as they have helper edges.
//!
//! Each belongs to the column that found it. A tile's are found when a patch within a leap of it is first linked, and kept.
//! An edit only notes the tiles that look out over it; their leaps are *renewed* before the links are next read.

mod attempt;
mod climb;
mod finder;
mod flight;
mod headings;
mod ladders;
mod one_way;
mod profile;
mod shafts;
mod stretches;
mod trajectory;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::Mutex;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

pub(crate) use self::climb::Climb;
use self::finder::Finder;
pub(crate) use self::flight::Flight;
pub(crate) use self::trajectory::{Trajectory, TrajectoryRecord};
use super::linking::Drafts;
use super::patch::{Pen, Rides};
use super::{HelperLink, Links, Mark};
use crate::level::{BodyInCells, Depth, FeatureId, Gait, Level, Node, Slots, Touched};
use crate::memory::{TryGrow, TryRoom, map_bytes, probe_batch, try_collect};
use crate::space::{Column, Height, Rect, Tile};
use crate::{Budget, Error, Progress, Result};

/// A tile remembers so many changes apart, and then takes them as one.
const FEW_CHANGES: usize = 4;

/// What a link has if it is a leap.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Leap {
    pub trajectory: Trajectory,
    /// For a climb, that of its ladder.
    pub finder: Column,
    /// Of its ends.
    pub heights: [Height; 2],
}

/// Sorts helper edges before leaps, in an order that does not depend on how floors are numbered.
fn order(link: &HelperLink) -> impl Ord + use<> {
    (link.id, link.columns, link.leap.map(|leap| (leap.heights, leap.finder, leap.trajectory.seconds().to_bits())))
}

/// A ladder may hang where there is no ground.
fn may_find_leaps(level: &Level, tile: Tile) -> bool {
    !level.terrain.sheets_of(tile).is_empty() || ladders::has_ladders(level, tile)
}

/// The leaps that a tile's columns have found, in [order].
pub(super) type Found = Arc<Vec<HelperLink>>;

#[derive(Default)]
pub(super) struct Leaps {
    known: Mutex<Known>,
    /// The tiles whose leaps wait to be renewed, with the columns in which steps or solids have changed.
    stale: BTreeMap<Tile, SmallVec<[Rect; FEW_CHANGES]>>,
    /// Whether there was no memory for some. The links are of no more use then.
    are_lost: AtomicBool,
}

#[derive(Default)]
struct Known {
    found: FxHashMap<Tile, Found>,
    /// The tiles that have ever been linked. Each tile within a leap of one is in `found`, if it may find any.
    served: FxHashSet<Tile>,
}

impl Leaps {
    pub fn known_of(&self, tile: Tile) -> Option<Found> {
        self.known.lock().found.get(&tile).cloned()
    }

    /// After a trial.
    pub fn restore(&mut self, tiles: Vec<(Tile, Option<Found>)>) {
        let found = &mut self.known.get_mut().found;
        for (tile, leaps) in tiles {
            match leaps {
                Some(leaps) => found.insert(tile, leaps),
                None => found.remove(&tile),
            };
        }
        self.stale.clear();
    }

    pub fn vacate(&mut self, tile: Tile) {
        let known = self.known.get_mut();
        known.served.remove(&tile);
        if !self.stale.contains_key(&tile) {
            known.found.remove(&tile);
        }
    }

    fn note_change(&mut self, level: &Level, changed: Rect, reach: i32) -> Result<()> {
        let known = self.known.get_mut();
        let is_served = |tile: Tile| tile.rect().grown(reach).tiles().any(|near| known.served.contains(&near));
        for tile in changed.grown(reach).tiles() {
            let may_be_new = || tile.rect().clipped(changed).area() > 0 && may_find_leaps(level, tile);
            let changed = if known.found.contains_key(&tile) {
                changed
            } else if may_be_new() && is_served(tile) {
                known.found.make_room(1)?;
                known.found.insert(tile, Found::default());
                tile.rect()
            } else {
                continue;
            };
            probe_batch(self.stale.len(), 256)?;
            let changes = self.stale.entry(tile).or_default();
            let is_full = changes.len() == FEW_CHANGES;
            match changes.iter_mut().find(|other| is_full || other.clipped(changed).area() > 0) {
                Some(other) => *other = other.union(changed),
                None => changes.push(changed),
            }
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        let known = self.known.lock();
        let lists: usize = known.found.values().map(|leaps| leaps.bytes()).sum();
        map_bytes(&known.found) + known.served.capacity() * size_of::<Tile>() + lists
    }
}

/// Linking.
impl Links {
    pub fn leaps(&self) -> bool {
        self.leaps.is_some()
    }

    /// Its steps, its body and its leaps.
    fn parts(&self) -> (&Links, &BodyInCells, &Leaps) {
        let parts = || Some((self.base.as_deref()?, self.body.as_ref()?, self.leaps.as_deref()?));
        parts().expect("it leaps")
    }

    /// Whether there was no memory for some of its leaps. It is of no more use then.
    pub fn has_lost_leaps(&self) -> bool {
        self.leaps.as_ref().is_some_and(|leaps| leaps.are_lost.load(Ordering::Relaxed))
    }

    pub(super) fn check_leaps(&self) -> Result<()> {
        if self.has_lost_leaps() { Err(Error::OutOfMemory(size_of::<HelperLink>())) } else { Ok(()) }
    }

    fn unless_lost<T>(&self, made: Result<T>) -> Result<T> {
        made.inspect_err(|_| self.parts().2.are_lost.store(true, Ordering::Relaxed))
    }

    /// The patches of a tile's steps, with the leaps that start or end there.
    pub(super) fn draft_with_leaps(&self, level: &Level, tile: Tile) -> Drafts {
        let ends = self.unless_lost(self.ends_in(level, tile)).unwrap_or_default();
        let draft = |&sheet: &u32| {
            let mut patch = self.parts().0.patch_of(sheet as usize).clone();
            patch.locate(level, sheet);
            let mut pen = self.pen(&mut patch);
            for group in ends.chunk_by(|a, b| a.0 == b.0).filter(|group| group[0].0.sheet() == sheet as usize) {
                let node = group[0].0;
                let rides: Rides =
                    pen.patch.rides(node.slot()).iter().copied().chain(group.iter().map(|end| end.1)).collect();
                pen.set_rides(node, rides);
                pen.set_plain(node, false);
            }
            (sheet, patch)
        };
        level.terrain.sheets_of(tile).iter().map(draft).collect()
    }

    /// Each end of a leap in a tile, by floor and then in [order].
    fn ends_in(&self, level: &Level, tile: Tile) -> Result<Vec<(Node, HelperLink)>> {
        let (_, body, leaps) = self.parts();
        let (known, mut ends) = (&mut *leaps.known.lock(), Vec::new());
        self.settle_memory()?;
        known.served.make_room(1)?;
        known.served.insert(tile);
        for near in tile.rect().grown(body.leap_reach()).tiles() {
            self.find_if_unknown(level, known, near)?;
            for &leap in known.found.get(&near).into_iter().flat_map(|leaps| leaps.iter()) {
                let own = [leap.from, leap.to].into_iter().zip(leap.columns).filter(|end| end.1.tile() == tile);
                ends.try_extend(own.map(|(node, _)| (node, leap)))?;
            }
        }
        ends.sort_unstable_by_key(|(node, leap)| (*node, order(leap)));
        self.common.bill.add(64 + 4 * ends.len(), 0);
        Ok(ends)
    }

    fn find_if_unknown(&self, level: &Level, known: &mut Known, tile: Tile) -> Result<()> {
        if !known.found.contains_key(&tile) && may_find_leaps(level, tile) {
            known.found.make_room(1)?;
            known.found.insert(tile, Arc::new(self.find_leaps(level, tile, Slots::ALL)?));
        }
        Ok(())
    }

    /// Finds in slices the leaps that the patches of a rectangle will need.
    pub fn find_leaps_for(&self, level: &Level, rect: Rect, budget: &mut Budget) -> Result<Progress> {
        let Some((leaps, body)) = self.leaps.as_ref().zip(self.body) else { return Ok(Progress::Done) };
        for tile in rect.min.tile().rect().union(rect.max.tile().rect()).grown(body.leap_reach()).tiles() {
            self.find_if_unknown(level, &mut leaps.known.lock(), tile)?;
            if self.has_a_bill() {
                self.settle_up(budget)?;
                if budget.is_spent() {
                    return Ok(Progress::Working);
                }
            }
        }
        Ok(Progress::Done)
    }

    /// Those of some columns of a tile, in [order].
    fn find_leaps(&self, level: &Level, tile: Tile, columns: Slots) -> Result<Vec<HelperLink>> {
        let (steps, body, _) = self.parts();
        let (mut leaps, work) = Finder::new(level, steps, body).find_in(tile.rect(), columns)?;
        leaps.sort_unstable_by_key(order);
        leaps.dedup();
        leaps.shrink_to_fit();
        self.common.bill.add(1 + work, leaps.bytes());
        self.settle_memory()?;
        Ok(leaps)
    }

    /// The arc of a jump or a drop between two floors, whether or not it has that as a link.
    pub fn flight_between(&self, level: &Level, gait: Gait, ends: [Node; 2]) -> Option<Flight> {
        let (steps, body, _) = self.leaps().then(|| self.parts())?;
        Finder::new(level, steps, body).flight_between(gait, ends)
    }

    /// The link with this id that leads from one floor to another.
    pub fn helper_link(&self, id: FeatureId, from: Node, to: Node) -> Option<&HelperLink> {
        let leads_there = |link: &HelperLink| link.far_end(from) == to && (link.two_way || link.from == from);
        self.helper_links_of(from).find(|link| link.id == id && leads_there(link))
    }
}

/// Following edits.
impl Links {
    /// Comes when the journal has heard, since `mark`, how its steps have changed.
    pub(super) fn follow_with_leaps(&mut self, level: &Level, touched: Touched, mark: Mark) {
        let (body, depth) = (*self.parts().1, touched.depth_for(self.class.barred));
        let mut spoilt = None;
        for change in 0..self.journal.since(mark).map_or(0, <[_]>::len) {
            let Some(&change) = self.journal.since(mark).and_then(|changes| changes.get(change)) else { break };
            let sheet = change.node.sheet();
            let is_mended = spoilt == Some(sheet) || depth == Depth::Surface && self.copy_from_its_steps(change.node);
            if !is_mended {
                self.spoil(level, level.terrain.sheet_place(sheet).0);
                spoilt = Some(sheet);
            }
        }
        // The journal says nothing of a new sheet on which it cannot stand.
        if depth == Depth::Ground || self.journal.since(mark).is_none() {
            let tiles = touched.rects.iter().flat_map(|rect| rect.grown(body.margin()).tiles());
            tiles.for_each(|tile| self.spoil(level, tile));
        }
        let leaps = self.leaps.as_mut().expect("it leaps");
        let Known { found, served } = leaps.known.get_mut();
        if depth > Depth::Surface && found.len() + served.len() > 0 {
            let mut changes = touched.rects.iter().map(|rect| rect.grown(body.margin_of(depth)));
            *leaps.are_lost.get_mut() |= changes.any(|rect| leaps.note_change(level, rect, body.leap_reach()).is_err());
        }
    }

    /// Brings a floor whose leaps are as they were up to date, if both its patches are at hand. Says whether they are.
    fn copy_from_its_steps(&mut self, node: Node) -> bool {
        let steps = self.base.as_ref().and_then(|steps| steps.cache.shelved(node.sheet()));
        let Some(steps) = steps.filter(|_| self.cache.shelved(node.sheet()).is_some()) else { return false };
        Pen { patch: self.cache.get_mut(node.sheet()), journal: None, turns: &self.turns }.copy_floor(node, steps);
        true
    }

    /// Has a tile's patches put together again when they are next read.
    fn spoil(&mut self, level: &Level, tile: Tile) {
        level.terrain.sheets_of(tile).iter().for_each(|&sheet| self.note_lost_table(sheet));
        self.unlink(level, tile);
    }

    pub fn has_stale_leaps(&self) -> bool {
        self.leaps.as_ref().is_some_and(|leaps| !leaps.stale.is_empty())
    }

    /// Nobody may read the links until this is done.
    pub fn renew_leaps(&mut self, level: &Level, budget: &mut Budget) -> Result<Progress> {
        while self.has_stale_leaps() {
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            self.shelve();
            let (tile, changes) = self.leaps.as_mut().and_then(|leaps| leaps.stale.pop_first()).expect("one is stale");
            let renewed = self.renew_leaps_of(level, tile, &changes).and_then(|()| self.settle_up(budget));
            self.unless_lost(renewed)?;
        }
        Ok(Progress::Done)
    }

    /// Finds again the leaps of those columns of a tile that look out over some changes.
    fn renew_leaps_of(&mut self, level: &Level, tile: Tile, changes: &[Rect]) -> Result<()> {
        let (steps, body, leaps) = self.parts();
        let is_free = !may_find_leaps(level, tile);
        let columns = if is_free {
            Slots::ALL
        } else {
            Finder::new(level, steps, body).columns_in_sight_of(changes, tile.rect())
        };
        self.common.bill.add(Tile::SLOTS / 4, 0);
        if columns.is_empty() {
            return Ok(());
        }
        let (old, mut new) = (leaps.known_of(tile).unwrap_or_default(), self.find_leaps(level, tile, columns)?);
        let is_renewed = |link: &&HelperLink| link.leap.is_some_and(|leap| columns.has(leap.finder.slot()));
        let gone = old.iter().filter(is_renewed).filter(|link| lacks(&new, link)).map(|&link| (link, false));
        let changed = try_collect(gone.chain(new.iter().filter(|link| lacks(&old, link)).map(|&link| (link, true))))?;
        new.try_extend(old.iter().filter(|link| !is_renewed(link)).copied())?;
        new.sort_unstable_by_key(order);
        let found = &mut self.leaps.as_mut().expect("it leaps").known.get_mut().found;
        found.make_room(1)?;
        if is_free {
            found.remove(&tile)
        } else {
            found.insert(tile, Arc::new(new))
        };

        let mark = self.journal.now();
        for (link, is_opened) in changed {
            for (end, column) in [link.from, link.to].into_iter().zip(link.columns) {
                self.spoil(level, column.tile());
                self.journal.note(end, is_opened);
            }
        }
        self.settle(level, &[tile.rect()], mark);
        Ok(())
    }
}

/// `links` are in [order].
fn lacks(links: &[HelperLink], link: &HelperLink) -> bool {
    let first = links.partition_point(|other| order(other) < order(link));
    !links[first..].iter().take_while(|other| order(other) == order(link)).any(|other| other == link)
}
