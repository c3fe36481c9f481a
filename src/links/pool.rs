//! The patches that classes of mover share.
//!
//! A tile's links depend only on those of a class's tags that occur in or beside it. So each class counts there as the
//! *local class* that has no others, and whichever class links a tile first does so for all that are locally like it.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Links, Patch};
use crate::Tags;
use crate::level::{Class, Level, TagsInUse};
use crate::memory::{TryRoom, map_bytes};
use crate::space::Tile;

/// A tile's patches, in the order of its sheets.
pub(super) type Stack = SmallVec<[Arc<Patch>; 4]>;

/// A stack that lasts only as long as some class holds it.
type Loan = SmallVec<[Weak<Patch>; 2]>;

#[derive(Default)]
pub(crate) struct Pool {
    /// All that there has ever been, and that by the tiles that it was in or beside.
    tags: TagsInUse,
    tags_near: FxHashMap<Tile, TagsInUse>,
    /// For each local class but the plain one, which always has its own links to lend from.
    stacks: FxHashMap<Tile, FxHashMap<Class, Loan>>,
    vacant: Option<Arc<Patch>>,
}

impl Pool {
    /// The class with the same links as `class` everywhere, and the fewest tags.
    pub fn simplest(&self, level: &Level, class: Class) -> Class {
        class.among(self.tags, &level.tag_costs)
    }

    pub(super) fn ground_tags(&self) -> Tags {
        self.tags.ground
    }

    /// The tiles that any of these tags may be on, in no particular order.
    pub fn tiles_with(&self, ground: Tags) -> impl Iterator<Item = Tile> {
        self.tags_near.iter().filter(move |(_, tags)| tags.ground & ground != 0).map(|(&tile, _)| tile)
    }

    /// Comes before an edit of so many tiles.
    pub fn reserve(&mut self, tiles: usize) -> crate::Result<()> {
        self.tags_near.make_room(tiles)
    }

    pub(super) fn note_tags(&mut self, tile: Tile, tags: TagsInUse) {
        self.tags.add(tags);
        tile.rect().grown(1).tiles().for_each(|near| self.tags_near.entry(near).or_default().add(tags));
    }

    fn local_class(&self, level: &Level, class: Class, tile: Tile) -> Class {
        class.among(self.tags_near.get(&tile).copied().unwrap_or_default(), &level.tag_costs)
    }

    pub(super) fn borrow(&self, level: &Level, plain: &Links, class: Class, tile: Tile) -> Option<Stack> {
        let (class, sheets) = (self.local_class(level, class, tile), level.terrain.sheets_of(tile));
        if class == plain.class || sheets.is_empty() {
            return Some(sheets.iter().map(|&sheet| plain.patches[sheet as usize].clone()).collect());
        }
        self.stacks.get(&tile)?.get(&class)?.iter().map(Weak::upgrade).collect()
    }

    pub(super) fn offer(&mut self, level: &Level, links: &Links, tile: Tile) {
        // A leap depends on tags that lie farther off than the next tile.
        if links.leaps() || level.terrain.sheets_of(tile).is_empty() || self.stacks.make_room(1).is_err() {
            return;
        }
        let class = self.local_class(level, links.class, tile);
        let stacks = self.stacks.entry(tile).or_default();
        if stacks.len() == stacks.capacity() {
            stacks.retain(|_, stack| stack.iter().all(|patch| patch.strong_count() > 0));
        }
        let patches = level.terrain.sheets_of(tile).iter().map(|&sheet| Arc::downgrade(&links.patches[sheet as usize]));
        stacks.insert(class, patches.collect());
    }

    /// Drops what it has of a tile that an edit has come near.
    pub fn forget(&mut self, tile: Tile) {
        if let Some(stacks) = self.stacks.get_mut(&tile) {
            stacks.clear();
        }
    }

    /// Drops what it knows of a tile that has no sheets any more.
    pub fn vacate(&mut self, level: &Level, tile: Tile) {
        self.stacks.remove(&tile);
        for near in tile.rect().grown(1).tiles() {
            if near.rect().grown(1).tiles().all(|beside| level.terrain.sheets_of(beside).is_empty()) {
                self.tags_near.remove(&near);
                self.stacks.remove(&near);
            }
        }
    }

    /// What every class has for a free sheet.
    pub(super) fn vacant_patch(&mut self) -> Arc<Patch> {
        let vacant = || {
            let mut patch = Patch::default();
            patch.is_linked = true;
            Arc::new(patch)
        };
        self.vacant.get_or_insert_with(vacant).clone()
    }

    pub fn forget_all(&mut self) {
        self.stacks.clear();
    }

    pub fn bytes(&self) -> usize {
        map_bytes(&self.tags_near) + map_bytes(&self.stacks) + self.stacks.values().map(map_bytes).sum::<usize>()
    }
}
