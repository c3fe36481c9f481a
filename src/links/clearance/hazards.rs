//! What a body keeps its radius away from: walls, drops, low ceilings, and whatever else ends the ground.

use glam::DVec2;

use super::lattice::{Approach, Lattice};
use crate::level::{ABYSS, BodyInCells, Contour, ContourKind, Level, SNUG};
use crate::links::window::{Stand, Window};
use crate::space::{CELL_HEIGHT, Column, Dir, Dirs, Height, Rect, Segment};

/// However thin a body is, it keeps so many cells from a contour, so that no step can cross one.
const LEAST_RADIUS: f64 = 0.51;

/// A contour this near the middle of a side, in cells, is what ends the ground there.
const NEAR_A_SIDE: f64 = 0.62;

/// Heights are rounded by less than this.
const ROUNDING: Height = CELL_HEIGHT / 16;

struct Hazard {
    column: Column,
    /// In grid space.
    line: Segment,
    /// It bears on no floor that is not strictly between these.
    heights: [Height; 2],
    least_radius: f64,
}

pub(super) struct HazardScan<'a> {
    pub level: &'a Level,
    pub body: &'a BodyInCells,
    pub window: &'a Window,
    pub lattice: &'a Lattice,
    pub rect: Rect,
    pub is_barred: &'a mut [bool],
    pub traced: &'a mut [Dirs],
}

impl HazardScan<'_> {
    pub fn run(&mut self) {
        let (level, window) = (self.level, self.window);
        let near = self.rect.grown(self.body.radius_in_cells);
        for part in near.grown(1).by_tile() {
            let Some(tracing) = level.contours.of(part.min.tile()) else { continue };
            for column in part.columns() {
                tracing.at(column.slot()).iter().for_each(|contour| self.heed_contour(column, contour));
            }
        }
        let headroom = self.lattice.highest_slope.map_or(Height::MIN, |height| height + self.body.height);
        window.each_floor(near, |floor, _, column| {
            if self.lattice.open_sides(floor).0 & !self.traced[floor].0 != 0 {
                self.heed_sides(floor, column);
            }
            if window.stands[floor].ceiling < headroom {
                self.heed_ceiling(floor, column);
            }
        });
    }

    /// The most that the ground rises or falls under the body.
    fn swell(&self) -> Height {
        let most = i64::from(self.body.step + self.level.smooth_rise(self.body.slope));
        (most * i64::from(self.body.radius_in_cells + 1)).min(ABYSS.into()) as Height
    }

    fn heed_contour(&mut self, column: Column, contour: &Contour) {
        let (level, &BodyInCells { step, height, .. }) = (self.level, self.body);
        let &Contour { kind, low, high, .. } = contour;
        let step_at = |approach: &Approach| step + level.rise_across(approach.slope) + ROUNDING;
        let heights = match kind {
            ContourKind::Wall => [low - height + ROUNDING, high - step - ROUNDING],
            ContourKind::Ladder => return,
            _ if contour.depth() <= step => return,
            ContourKind::Brink => [high - height + ROUNDING, high.saturating_add(self.swell())],
            ContourKind::OneWayBrink => [high - height, high.saturating_add(self.swell())],
        };
        if !self.window.has_floors_between(heights) {
            return;
        }
        let hazard = Hazard { column, line: contour.line(column), heights, least_radius: LEAST_RADIUS };
        if contour.is_brink() && self.is_bridged(&hazard, contour) {
            return;
        }
        let bears = |scan: &Self, floor: usize, from: Column| {
            let own = scan.window.stands[floor].height;
            if kind == ContourKind::Brink && own <= high + ROUNDING {
                return true;
            }
            let approach = scan.lattice.approach(scan.window, floor, from, column);
            let [lowest, crest] = approach.heights;
            match kind {
                // The risers of a stair are no walls to one who climbs it.
                ContourKind::Wall => high > crest + step_at(&approach),
                ContourKind::OneWayBrink if high > crest + step_at(&approach) => false,
                _ => lowest <= high + step_at(&approach),
            }
        };
        self.bar(&hazard, bears);
        self.note_traced_sides(&hazard, bears);
    }

    /// Whether there is ground beyond a brink that its bake knew nothing of: an extra floor, or another bake's.
    fn is_bridged(&self, hazard: &Hazard, brink: &Contour) -> bool {
        let aside = 0.75 * (hazard.line.1 - hazard.line.0).perp().normalize_or_zero();
        let floor_at = |point: DVec2| {
            let is_level = |stand: &&Stand| {
                (stand.height - brink.high).abs() <= self.body.step + self.level.rise_across(stand.attributes.slope)
            };
            let column = Some(Column::holding(point)).filter(|&column| self.window.rect.contains(column))?;
            self.window.stands(column).find(is_level)
        };
        (brink.depth() == ABYSS || self.window.has_unbaked_floors)
            && floor_at(hazard.line.middle() + aside).zip(floor_at(hazard.line.middle() - aside)).is_some_and(
                |(a, b)| {
                    !a.attributes.is_baked()
                        || !b.attributes.is_baked()
                        || brink.depth() == ABYSS && hazard.line.lies_on_a_side()
                },
            )
    }

    fn note_traced_sides(&mut self, hazard: &Hazard, bears: impl Fn(&Self, usize, Column) -> bool) {
        let window = self.window;
        window.each_floor_between(
            Rect::of(hazard.column).grown(1).clipped(window.rect),
            hazard.heights,
            |floor, column| {
                let mut sides = Dirs(self.lattice.open_sides(floor).0 & !self.traced[floor].0);
                for dir in sides {
                    let middle = column.middle() + dir.vector().as_dvec2() / 2.0;
                    sides.0 &=
                        !(u8::from(hazard.line.distance_squared(middle) >= NEAR_A_SIDE * NEAR_A_SIDE) << dir as u8);
                }
                if sides != Dirs::NONE && bears(self, floor, column) {
                    self.traced[floor].0 |= sides.0;
                }
            },
        );
    }

    fn heed_sides(&mut self, floor: usize, column: Column) {
        let height = self.window.stands[floor].height;
        for dir in Dir::STRAIGHT.into_iter().take(if self.level.is_side_view { 2 } else { 4 }) {
            if self.lattice.beside(floor, dir).is_none() && !self.traced[floor].has(dir) {
                let half = dir.vector().as_dvec2() / 2.0;
                let line = Segment(half - half.perp(), half + half.perp()).map(|end| column.middle() + end);
                let heights = [height.saturating_sub(self.swell()), height.saturating_add(self.swell())];
                self.bar(&Hazard { column, line, heights, least_radius: 0.0 }, |scan, other, from| {
                    scan.window.stands[other].height == height || scan.leads_to(other, from, floor, column)
                });
            }
        }
    }

    fn heed_ceiling(&mut self, floor: usize, column: Column) {
        let ceiling = self.window.stands[floor].ceiling;
        let heights = [ceiling - self.body.height, ceiling];
        let hazard = Hazard { column, line: Segment::point(column.middle()), heights, least_radius: 0.0 };
        self.bar(&hazard, |scan, other, from| scan.leads_to(other, from, floor, column));
    }

    fn leads_to(&self, floor: usize, from: Column, goal: usize, to: Column) -> bool {
        self.lattice.approach(self.window, floor, from, to).end == Some(goal)
    }

    /// Bars the floors within the body's radius on which a hazard `bears`.
    #[inline]
    fn bar(&mut self, hazard: &Hazard, bears: impl Fn(&Self, usize, Column) -> bool) {
        let (window, &BodyInCells { cell, radius, radius_in_cells, .. }) = (self.window, self.body);
        let side = cell.min_element();
        let line = hazard.line.map(|end| end * cell);
        let along = line.1 - line.0;
        let (share_of, half_step) = (along / along.length_squared().max(f64::MIN_POSITIVE), cell.max_element() / 2.0);
        let near = Rect::of(hazard.column).grown(radius_in_cells).clipped(self.rect);
        window.each_floor_between(near, hazard.heights, |floor, column| {
            if self.is_barred[floor] {
                return;
            }
            let inset = f64::from(window.stands[floor].attributes.inset) / 8.0;
            let radius = (radius - (inset + SNUG) * side).max(hazard.least_radius * side);
            let offset = column.middle() * cell - line.0;
            let to_the_line = (offset - along * offset.dot(share_of).clamp(0.0, 1.0)).length_squared();
            // A step passes nearer to a corner than either of its ends is.
            let to_an_end = offset.length_squared().min(offset.distance_squared(along)) - half_step * half_step;
            self.is_barred[floor] = to_the_line.min(to_an_end) < radius * radius && bears(self, floor, column);
        });
    }
}
