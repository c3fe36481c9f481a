//! A mover's leaps, as arcs.

use glam::Vec3;
use rustc_hash::FxHashSet;

use super::middle;
use crate::links::HelperLink;
use crate::memory::{TryGrow, TryRoom, try_collect};
use crate::{Grid, Mover, Result};

/// Of the leaps between two blocks of so many cells, one is drawn.
const BLOCK: i32 = 16;

const PIECES_OF_AN_ARC: u32 = 8;

impl Grid {
    /// Lines that draw a mover's leaps as arcs. Of many that lie side by side, it draws one.
    pub fn leap_lines(&self, mover: &Mover) -> Result<Vec<[Vec3; 2]>> {
        let links = &self.whole_nav_graph(self.class_of(mover)?)?.links;
        let (mut drawn, mut lines) = (FxHashSet::default(), Vec::new());
        let block = |node| {
            let cell = links.cell(node);
            [cell.x.div_euclid(BLOCK), cell.y.div_euclid(BLOCK / 4), cell.z.div_euclid(BLOCK)]
        };
        let leaving = |node| links.helper_links_of(node).filter(move |link| link.from == node);
        let mut leaps = try_collect(links.floors().flat_map(leaving))?;
        // The order of floors depends on how the level was made.
        leaps.sort_unstable_by_key(|link| ([link.from, link.to].map(|end| links.cell(end)), link.id));
        for &HelperLink { from, to, leap, .. } in leaps {
            drawn.make_room(1)?;
            let Some(leap) = leap.filter(|_| drawn.insert([block(from), block(to)])) else { continue };
            let ([start, end], unit) = ([from, to].map(|node| middle(links, node)), links.rules.cell_size);
            let point = |piece: u32| {
                let seconds = f64::from(leap.trajectory.seconds()) * f64::from(piece) / f64::from(PIECES_OF_AN_ARC);
                self.frame().to_world(end + leap.trajectory.place_after(seconds, (start - end) * unit) / unit)
            };
            lines.try_extend((0..PIECES_OF_AN_ARC).map(|piece| [point(piece), point(piece + 1)]))?;
        }
        Ok(lines)
    }
}
