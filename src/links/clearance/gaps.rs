//! Gaps so tight that the floors in them touch only at their corners.
//!
//! A strip one cell wide always holds a chain of floors' middles, but on a slant some of those are diagonal neighbours.
//! Steps cut no corner, so each such pair gets the better of its two ways round, on which the body overlaps a little.

use super::Clearance;
use super::hazard::{Source, Surroundings};
use crate::links::Crossing;
use crate::space::{Column, Dir, Rect, Segment};

/// The most that it may overlap there, in cells. A gap one cell wider than the body never needs more than 0.21.
const MOST_OVERLAP: f64 = 0.3;

/// A floor, with its column.
type Stop = (usize, Column);

impl Clearance {
    /// Opens those that lie in `rect`.
    pub(super) fn open_gaps(&mut self, around: Surroundings, rect: Rect) {
        for number in 0..self.cut_floors.len() {
            let (floor, column) = self.cut_floors[number];
            let is_cut = self.rims[floor].crossings.map(Crossing::is_some);
            for diagonal in [Dir::SouthEast, Dir::NorthWest, Dir::SouthWest, Dir::NorthEast] {
                let [across, down] = diagonal.parts();
                if (is_cut[across as usize] || is_cut[down as usize]) && rect.contains(column.step(diagonal)) {
                    self.open_gap(around, (floor, column), diagonal);
                }
            }
        }
    }

    fn open_gap(&mut self, around: Surroundings, near @ (floor, column): Stop, diagonal: Dir) {
        let [across, down] = diagonal.parts();
        let step = |floor, dir| around.lattice.both_ways(floor, dir);
        let clear_step = |floor, dir| step(floor, dir).filter(|&next| self.is_clear(floor, dir, next));
        let is_clear =
            |[first, second]: [Dir; 2]| clear_step(floor, first).and_then(|side| clear_step(side, second)).is_some();
        let way_round = |dirs @ [first, second]: [Dir; 2]| {
            let side = step(floor, first)?;
            let far = step(side, second).filter(|&far| !self.hazards.is_barred[far])?;
            Some((dirs, (side, column.step(first)), (far, column.step(diagonal))))
        };
        let leads_on = way_round([across, down]).is_some() || way_round([down, across]).is_some();
        if !leads_on || is_clear([across, down]) || is_clear([down, across]) {
            return;
        }
        // With all four corners free, the other diagonal might be opened too, and the two would cross.
        let is_free = |dir| step(floor, dir).is_some_and(|side| !self.hazards.is_barred[side]);
        if is_free(across) && is_free(down) {
            return;
        }
        let ways = [[across, down], [down, across]].into_iter().filter_map(way_round);
        // A free floor that is cut off from both ends lies on other polygons, which the steps must not join to these.
        let is_in_the_gap = |[first, second]: [Dir; 2], side| {
            self.hazards.is_barred[side] || clear_step(floor, first).or(clear_step(side, second)).is_some()
        };
        let ways =
            ways.filter(|&(dirs, side, far)| is_in_the_gap(dirs, side.0) && self.overlap(around, [near, far]) == 0.0);
        let overlap = |side, far| self.overlap(around, [near, side]).max(self.overlap(around, [side, far]));
        let best = ways
            .map(|way @ (_, side, far)| (overlap(side, far), way))
            .min_by_key(|&(overlap, (_, side, _))| (overlap.to_bits(), side.1));
        let Some((_, ([first, second], (side, side_column), (far, _)))) =
            best.filter(|best| best.0 <= MOST_OVERLAP * around.body.cell.max_element())
        else {
            return;
        };
        self.rims[floor].diagonals.add(diagonal);
        self.rims[far].diagonals.add(diagonal.opposite());
        self.rims[side].is_squeezed = self.hazards.is_barred[side];
        for (end, dir) in [(floor, first), (side, first.opposite()), (side, second), (far, second.opposite())] {
            self.squeezes[end].add(dir);
        }
        self.note_irregular(around.window, side_column);
    }

    /// How far a body goes into the worst hazard between two floors, in world units. Its middle may enter no blocker.
    fn overlap(&self, around: Surroundings, ends: [Stop; 2]) -> f64 {
        let path = Segment(ends[0].1.middle(), ends[1].1.middle()).map(|end| end * around.body.cell);
        let mut worst = 0.0;
        for hazard in &self.hazards.list {
            let berth = around.berth(hazard, ends[0].0).max(around.berth(hazard, ends[1].0));
            let distance = path.distance_to(hazard.line);
            let enters_a_blocker = distance == 0.0 && matches!(hazard.source, Source::Blocker(..));
            let overlap = if enters_a_blocker { f64::INFINITY } else { berth - distance };
            if overlap > worst && ends.iter().any(|&(floor, column)| around.bears(hazard, floor, column)) {
                worst = overlap;
            }
        }
        worst
    }
}
