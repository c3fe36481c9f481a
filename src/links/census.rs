//! What the plain class counts for all the others as it follows edits: floors, tags and the least cost factor.

use std::sync::atomic::Ordering;

use super::Links;
use crate::level::{Level, Slots, TagsInUse};
use crate::space::Tile;

/// Whether each of a tile's surfaces is a floor, as it has no feature and no span above another.
pub(super) fn is_bare_ground(level: &Level, tile: Tile) -> bool {
    let mut used = level.terrain.sheets_of(tile).iter().map(|&sheet| level.terrain.used(sheet as usize));
    let all = used.try_fold(Slots::default(), |all, used| all.within(used).is_empty().then(|| all.with(used)));
    let has_an_end = || tile.rect().columns().any(|column| level.helper_edges_at(column).next().is_some());
    all.is_some()
        && level.areas_in(tile, tile.rect()).next().is_none()
        && !level.fences.any_in(tile)
        && !(level.has_helper_edges() && has_an_end())
}

impl Links {
    /// Whether the others are to hear of the tags, floors and helper edges that it meets.
    pub(super) fn speaks_for_all(&self) -> bool {
        self.is_plain && !self.is_on_trial
    }

    /// For a tile that has just been linked, in which it met these tags and no lower factor.
    pub(super) fn take_census(&mut self, level: &Level, tile: Tile, tags: TagsInUse, least_factor: f32) {
        for &sheet in level.terrain.sheets_of(tile) {
            self.count_floors(sheet, self.patch_of(sheet as usize).floor_count);
        }
        self.note_ground(tile, tags, least_factor);
    }

    /// This links nothing.
    pub(super) fn take_census_of_bare_ground(&mut self, level: &Level, tile: Tile) {
        for &sheet in level.terrain.sheets_of(tile) {
            self.count_floors(sheet, level.terrain.sheet(sheet).surface_count() as u16);
            if let Some(([least_factor, _], ground)) = level.terrain.surfaces_of(sheet as usize) {
                self.note_ground(tile, TagsInUse { ground, ..TagsInUse::default() }, least_factor);
            }
        }
    }

    fn count_floors(&mut self, sheet: u32, count: u16) {
        let old = std::mem::replace(&mut self.floor_counts[sheet as usize], count);
        self.common.floor_count.fetch_add(usize::from(count).wrapping_sub(old.into()), Ordering::Relaxed);
    }

    fn note_ground(&mut self, tile: Tile, tags: TagsInUse, least_factor: f32) {
        self.least_factor = self.least_factor.min(least_factor);
        if tags != TagsInUse::default() {
            self.common.pool.lock().note_tags(tile, tags);
        }
    }
}
