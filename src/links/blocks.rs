//! Linking many tiles at once. A body's window has a wide margin, which the tiles of a block can share.

use super::Links;
use super::connect::Scratch;
use crate::level::Level;
use crate::space::{Column, Rect};
use crate::{Budget, Progress, Result};

/// That of a block, in columns.
const SIDE: i32 = 64;

/// Each deck takes room throughout a window, so the tiles of a block with more are linked one by one.
const MOST_DECKS: usize = 4;

/// It is large, and kept only while there is much to link.
#[derive(Default)]
pub(crate) struct BlockLinker(Scratch);

impl BlockLinker {
    /// Links the blocks that meet a rectangle, where that is quicker than leaving their tiles until they are read.
    pub fn link(&mut self, level: &Level, links: &Links, rect: Rect, budget: &mut Budget) -> Result<Progress> {
        let steps = links.base.as_deref().unwrap_or(links);
        let Some(body) = steps.body.filter(|_| !steps.pool().has_stacks()) else { return Ok(Progress::Done) };
        let sheets_in =
            |rect: Rect| rect.tiles().flat_map(|tile| level.terrain.sheets_of(tile)).map(|&sheet| sheet as usize);
        for block in blocks_over(rect) {
            if sheets_in(block).next().is_none() || sheets_in(block).any(|sheet| steps.cache.get(sheet).is_some()) {
                continue;
            }
            let window = block.grown(body.margin());
            let decks = sheets_in(window).map(|sheet| usize::from(level.terrain.sheet_place(sheet).1) + 1).max();
            let Some(decks) = decks.filter(|&decks| decks <= MOST_DECKS) else { continue };
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            self.0.make_room(window.area() as usize, decks)?;
            self.0.survey(steps, level, block);
            block.tiles().for_each(|tile| steps.link_surveyed(level, &self.0, tile));
            steps.settle_up(budget)?;
        }
        Ok(Progress::Done)
    }
}

fn blocks_over(rect: Rect) -> impl Iterator<Item = Rect> {
    let along = |min: i32, max: i32| (min & -SIDE..=max).step_by(SIDE as usize);
    let corners =
        along(rect.min.z, rect.max.z).flat_map(move |z| along(rect.min.x, rect.max.x).map(move |x| Column { x, z }));
    corners.map(|min| Rect { min, max: min.offset(SIDE - 1, SIDE - 1) })
}
