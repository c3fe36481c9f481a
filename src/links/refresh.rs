//! Working out again the links of the columns that an edit touched, at a cost that follows their number.

use std::sync::Arc;

use super::Links;
use super::census::is_bare_ground;
use super::connect::Scratch;
use super::patch::{Patch, Pen};
use crate::Result;
use crate::level::{Depth, Level, Node, Slots, TagsInUse, Touched};
use crate::memory::TryGrow;
use crate::space::{Rect, Tile};

/// An edit of no more rectangles than this has them looked at one by one.
const FEW_RECTS: usize = 8;

#[derive(Default)]
pub(super) struct Refresher {
    scratch: Scratch,
    pieces: Vec<Rect>,
    /// Floors that can be classified only once their neighbours have their steps, sheet by sheet.
    doubtful: Vec<(u32, Slots)>,
}

impl Refresher {
    pub fn reserve(&mut self, tiles: usize, sheets: usize) -> Result<()> {
        self.pieces.make_room(tiles).and(self.doubtful.make_room(sheets))
    }
}

impl Links {
    /// An edit changes no step, and no square, that is farther from it than this.
    pub(super) fn reach(&self) -> i32 {
        self.body.map_or(if self.class.size == 1 { 2 } else { self.class.size / 2 + 4 }, |body| body.margin() + 1)
    }

    /// An edit changes the steps of the floors beside it, or for a wide mover of all those whose body may touch it.
    pub(super) fn refresh(&mut self, level: &Level, touched: Touched) {
        let mut refresher = self.refresher.take().unwrap_or_default();
        let Refresher { scratch, pieces, doubtful } = &mut *refresher;
        let (depth, touched) = (touched.depth_for(self.class.barred), touched.rects);
        let margin = match self.body {
            None if level.is_for_bodies => 0,
            Some(body) => body.margin_of(depth),
            None => self.reach() - 1,
        };
        split(touched, margin, pieces);
        pieces.retain(|piece| !level.terrain.sheets_of(piece.min.tile()).is_empty());
        let mut surveyed = None::<Rect>;
        for &piece in pieces.iter() {
            let tile = piece.min.tile();
            let was_linked = self.is_linked(level, tile);
            if !was_linked && !self.is_plain {
                self.note_as_changed(level, piece);
                continue;
            }
            if !was_linked && is_bare_ground(level, tile) {
                self.take_census_of_bare_ground(level, tile);
                continue;
            }
            let piece = if was_linked { piece } else { tile.rect() };
            if self.body.is_none() {
                scratch.survey(self, level, piece);
            } else if surveyed.is_none_or(|surveyed| surveyed.union(piece) != surveyed) {
                scratch.survey(self, level, *surveyed.insert(window_for(piece, touched, margin)));
            }
            let mut tags = scratch.window.tags_met;
            for &sheet in level.terrain.sheets_of(tile) {
                let slots = self.refresh_sheet(level, scratch, sheet, piece, &mut tags);
                doubtful.extend((!slots.is_empty()).then_some((sheet, slots)));
            }
            if self.speaks_for_all() {
                self.take_census(level, tile, tags, scratch.window.least_factor);
            }
            // New ground is read only for the census.
            if !was_linked && depth == Depth::Ground {
                self.let_go_of(level, level.terrain.sheets_of(tile)[0] as usize);
            }
        }
        for (sheet, slots) in doubtful.drain(..) {
            slots.iter().for_each(|slot| self.classify(Node::new(sheet, slot)));
        }
        pieces.clear();
        pieces.shrink_to(64);
        doubtful.shrink_to(128);
        self.refresher = Some(refresher);
    }

    /// Gives the slots that have yet to be classified, and adds the tags of the helper edges that it meets.
    fn refresh_sheet(
        &mut self,
        level: &Level,
        scratch: &Scratch,
        sheet: u32,
        piece: Rect,
        tags: &mut TagsInUse,
    ) -> Slots {
        if self.cache.shelved(sheet as usize).is_none() {
            let mut patch = Patch::at(level, sheet);
            patch.weight = if self.may_lack { size_of::<Patch>() as u32 } else { 0 };
            self.cache.put(sheet, Some(Arc::new(patch)));
        }
        let (rides, edge_tags) = self.changed_rides(level, self.patch_of(sheet as usize), sheet, piece);
        tags.ground |= edge_tags;
        let speaks_for_all = self.speaks_for_all();
        let patch = self.cache.get_mut(sheet as usize);
        patch.locate(level, sheet);
        let mut pen = Pen { patch, journal: Some(&mut self.journal), turns: &self.turns };
        let mut doubtful = scratch.connect(level, self.base.as_deref(), sheet, piece, &mut pen);
        for (node, rides) in rides {
            if speaks_for_all {
                self.common.helpers.write().replace(node, pen.patch.rides(node.slot()), &rides);
            }
            pen.set_rides(node, rides);
            doubtful.set(node.slot(), true);
        }
        pen.patch.share_heights(level, sheet);
        doubtful
    }

    /// A patch that the edit in hand has caused to be linked is right already, and does not count.
    pub(super) fn is_linked(&self, level: &Level, tile: Tile) -> bool {
        level.terrain.sheets_of(tile).iter().any(|&sheet| self.cache.shelved(sheet as usize).is_some())
    }

    /// Somebody may have read a piece before it was dropped, and there is no telling how it was then.
    pub(super) fn note_as_changed(&mut self, level: &Level, piece: Rect) {
        for &sheet in level.terrain.sheets_of(piece.min.tile()) {
            Slots::of(piece).iter().for_each(|slot| self.journal.note(Node::new(sheet, slot), true));
        }
        for link in self.common.helpers.read().in_tile(piece.min.tile()) {
            if link.columns.iter().any(|&column| piece.contains(column)) {
                [link.from, link.to].into_iter().for_each(|end| self.journal.note(end, true));
            }
        }
    }

    fn classify(&mut self, node: Node) {
        let is_plain = self.turns.is_plain(node, |node| self.patch(node));
        if is_plain != self.way(node).is_plain() {
            let patch = self.cache.get_mut(node.sheet());
            Pen { patch, journal: Some(&mut self.journal), turns: &self.turns }.set_plain(node, is_plain);
        }
    }
}

/// A body's window has a wide margin, so the pieces of a small edit share one.
fn window_for(piece: Rect, touched: &[Rect], margin: i32) -> Rect {
    let mut small = touched.iter().take(FEW_RECTS).map(|rect| rect.grown(margin)).filter(|rect| rect.area() <= 24 * 24);
    small.find(|&rect| rect.union(piece) == rect).unwrap_or(piece)
}

/// Cuts `rects`, grown by `margin`, into pieces that each lie within a tile, with little overlap.
fn split(rects: &[Rect], margin: i32, pieces: &mut Vec<Rect>) {
    pieces.clear();
    pieces.extend(rects.iter().flat_map(|rect| rect.grown(margin).by_tile()));
    pieces.sort_unstable_by_key(|piece| (piece.min.tile(), piece.min, piece.max));
    pieces.dedup_by(|piece, kept| {
        let merges = piece.min.tile() == kept.min.tile() && piece.union(*kept).area() <= piece.area() + kept.area();
        if merges {
            *kept = piece.union(*kept);
        }
        merges
    });
}
