//! The patches that classes of mover share.
//!
//! A tile's links depend only on those of a class's tags that occur in or beside it. So each class counts there as the
//! *local class* that has no others, and whichever class links a tile first does so for all that are locally like it.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Patch;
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
}

impl Pool {
    /// The class with the same links as `class` everywhere, and the fewest tags.
    pub fn simplest(&self, level: &Level, class: Class) -> Class {
        // A class with dislikes is timed in another way, which rounds differently, even if it has nothing to dislike.
        let disliked =
            level.tag_costs.iter().filter(|cost| cost.dislike != 1.0).fold(0, |tags, cost| tags | cost.ground);
        let keys = class.among(TagsInUse { ground: self.tags.ground | disliked, ..self.tags }, &level.tag_costs).keys;
        Class { keys, ..class.among(self.tags, &level.tag_costs) }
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

    pub(super) fn local_class(&self, level: &Level, class: Class, tile: Tile) -> Class {
        class.among(self.tags_near.get(&tile).copied().unwrap_or_default(), &level.tag_costs)
    }

    pub(super) fn borrow(&self, level: &Level, class: Class, tile: Tile) -> Option<Stack> {
        self.stacks.get(&tile)?.get(&self.local_class(level, class, tile))?.iter().map(Weak::upgrade).collect()
    }

    pub(super) fn offer<'a>(
        &mut self,
        level: &Level,
        class: Class,
        tile: Tile,
        patches: impl Iterator<Item = &'a Arc<Patch>>,
    ) {
        // Until there are tags, no two classes are alike.
        if self.tags == TagsInUse::default() || self.stacks.make_room(1).is_err() {
            return;
        }
        let class = self.local_class(level, class, tile);
        let stacks = self.stacks.entry(tile).or_default();
        if stacks.len() == stacks.capacity() {
            stacks.retain(|_, stack| stack.iter().all(|patch| patch.strong_count() > 0));
        }
        stacks.insert(class, patches.map(Arc::downgrade).collect());
    }

    /// Drops what it has of a tile that an edit has come near, or that a class has let go of.
    pub fn forget(&mut self, tile: Tile) {
        self.stacks.remove(&tile);
    }

    pub fn has_stacks(&self) -> bool {
        !self.stacks.is_empty()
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

    pub fn bytes(&self) -> usize {
        map_bytes(&self.tags_near) + map_bytes(&self.stacks) + self.stacks.values().map(map_bytes).sum::<usize>()
    }
}
