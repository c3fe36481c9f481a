//! Finding what a body keeps its radius away from: walls, drops, blockers, low ceilings, and whatever else ends the ground.

use glam::DVec2;

use super::hazard::{Hazard, ROUNDING, Source, Surroundings};
use crate::level::{ABYSS, BodyInCells, Contour, ContourKind};
use crate::links::window::Stand;
use crate::space::{Column, Dir, Dirs, Height, Rect, Segment};

/// A contour this near the middle of a side, in cells, is what ends the ground there.
const NEAR_A_SIDE: f64 = 0.62;

/// A floor that is within a step of touching a hazard.
#[derive(Clone, Copy)]
pub(super) struct Brush {
    pub floor: usize,
    pub column: Column,
    pub hazard: usize,
}

/// What a scan has found. Floors go by their index in its window.
#[derive(Clone, Default)]
pub(super) struct Hazards {
    pub list: Vec<Hazard>,
    /// Some of their floors are barred by another hazard.
    pub brushes: Vec<Brush>,
    pub is_barred: Vec<bool>,
    /// The sides of each floor for which a contour tells just where the ground ends.
    traced: Vec<Dirs>,
}

impl Hazards {
    /// Finds those that bear on the floors of `rect`.
    pub fn scan(&mut self, around: Surroundings, rect: Rect) {
        self.list.clear();
        self.brushes.clear();
        self.is_barred.clear();
        self.is_barred.extend(around.window.is_a_floor.iter().map(|is_a_floor| !is_a_floor));
        self.traced.clear();
        self.traced.resize(around.window.stands.len(), Dirs::NONE);
        Scan { around, rect, found: self }.run();
    }
}

struct Scan<'a> {
    around: Surroundings<'a>,
    rect: Rect,
    found: &'a mut Hazards,
}

impl Scan<'_> {
    fn run(&mut self) {
        let Surroundings { level, body, window, lattice } = self.around;
        let near = self.rect.grown(body.radius_in_cells);
        for part in near.grown(1).by_tile() {
            if let Some(tracing) = level.contours.of(part.min.tile()) {
                tracing.each_in(part, |column, contour| self.heed_contour(column, contour));
            }
        }
        (0..window.blockers.len()).for_each(|number| self.heed_blocker(number, near));
        lattice.each_edge_floor(window, near, |floor, column| {
            if lattice.open_sides(floor).without(self.found.traced[floor]) != Dirs::NONE {
                self.heed_open_sides(floor, column);
            }
        });
        let headroom = lattice.highest_slope.map_or(Height::MIN, |height| height + body.height);
        if window.lowest_ceiling < headroom {
            window.each_floor(near, |floor, column| {
                if window.stands[floor].ceiling < headroom {
                    self.heed_ceiling(floor, column);
                }
            });
        }
    }

    /// The most that the ground rises or falls under the body.
    fn swell(&self) -> Height {
        let Surroundings { level, body, .. } = self.around;
        let most = i64::from(body.step + level.smooth_rise(body.slope));
        (most * i64::from(body.radius_in_cells + 1)).min(ABYSS.into()) as Height
    }

    /// `line` is in grid space.
    fn hazard(&self, source: Source, column: Column, line: Segment, heights: [Height; 2]) -> Hazard {
        Hazard { source, column, line: line.map(|end| end * self.around.body.cell), heights }
    }

    fn heed_contour(&mut self, column: Column, contour: &Contour) {
        let &BodyInCells { step, height, .. } = self.around.body;
        let &Contour { kind, low, high, .. } = contour;
        let heights = match kind {
            ContourKind::Wall => [low - height + ROUNDING, high - step - ROUNDING],
            ContourKind::Ladder => return,
            _ if contour.depth() <= step => return,
            ContourKind::Brink => [high - height + ROUNDING, high.saturating_add(self.swell())],
            ContourKind::OneWayBrink => [high - height, high.saturating_add(self.swell())],
        };
        let line = contour.line(column);
        if !self.around.window.has_floors_between(heights) || contour.is_brink() && self.is_bridged(line, contour) {
            return;
        }
        let hazard = self.hazard(Source::Contour(kind, high), column, line, heights);
        self.bar(hazard);
        self.note_traced_sides(&hazard, line);
    }

    /// Whether there is ground beyond a brink that its bake knew nothing of: an extra floor, or another bake's.
    fn is_bridged(&self, line: Segment, brink: &Contour) -> bool {
        let Surroundings { level, body, window, .. } = self.around;
        if brink.depth() != ABYSS && !window.has_unbaked_floors {
            return false;
        }
        let aside = 0.75 * (line.1 - line.0).perp().normalize_or_zero();
        let floor_at = |point: DVec2| {
            let is_level = |stand: &&Stand| {
                (stand.height - brink.high).abs() <= body.step + level.rise_across(stand.attributes.slope)
            };
            let column = Some(Column::holding(point)).filter(|&column| window.rect.contains(column))?;
            window.stands(column).find(is_level)
        };
        floor_at(line.middle() + aside).zip(floor_at(line.middle() - aside)).is_some_and(|(a, b)| {
            !a.attributes.is_baked() || !b.attributes.is_baked() || brink.depth() == ABYSS && line.lies_on_a_side()
        })
    }

    fn note_traced_sides(&mut self, hazard: &Hazard, line: Segment) {
        let Surroundings { window, lattice, .. } = self.around;
        let near = Rect::of(hazard.column).grown(1).clipped(window.rect);
        window.each_floor_between(near, hazard.heights, |floor, column| {
            let is_by = |dir: &Dir| {
                line.distance_squared(column.middle() + dir.vector().as_dvec2() / 2.0) < NEAR_A_SIDE * NEAR_A_SIDE
            };
            let sides: Dirs = lattice.open_sides(floor).without(self.found.traced[floor]).filter(is_by).collect();
            if sides != Dirs::NONE && self.around.bears(hazard, floor, column) {
                self.found.traced[floor].0 |= sides.0;
            }
        });
    }

    fn heed_blocker(&mut self, number: usize, near: Rect) {
        let Surroundings { level, body, window, lattice } = self.around;
        let footprint = &window.blockers[number].1;
        let (lines, thickness) = footprint.outline();
        let heights = [footprint.bottom - body.height, footprint.top];
        let heights = [heights[0].saturating_sub(self.swell()), heights[1].saturating_add(self.swell())];
        let source = Source::Blocker(number, body.berth_from(footprint) + thickness);
        for line in lines {
            self.bar(self.hazard(source, footprint.middle(), line, heights));
        }
        window.each_floor(footprint.rect.clipped(near), |floor, column| {
            let is_level = |floor: usize| footprint.is_level_with(window.stands[floor].height, body.height);
            // One square of four floors has room for only one corner of an outline, and by a wall that is the wall's.
            let is_by_a_wall = || {
                let beyond = |dir: Dir| lattice.beside(lattice.beside(floor, dir)?, dir.turned());
                !level.is_side_view && Dir::STRAIGHT.into_iter().any(|dir| beyond(dir).is_none())
            };
            let is_taken = footprint.holds(column) || footprint.meets(column) && is_by_a_wall();
            if !is_level(floor) || !is_taken {
                return;
            }
            self.found.is_barred[floor] = true;
            // On a slope, the ground may rise over it or fall away beneath it.
            for dir in Dir::STRAIGHT {
                if lattice.beside(floor, dir).is_some_and(|next| !is_level(next) && footprint.holds(column.step(dir))) {
                    self.heed_side(floor, column, dir);
                }
            }
        });
    }

    fn heed_open_sides(&mut self, floor: usize, column: Column) {
        let sides = self.around.lattice.open_sides(floor).without(self.found.traced[floor]);
        let is_side_view = self.around.level.is_side_view;
        sides.filter(|dir| !is_side_view || dir.dz() == 0).for_each(|dir| self.heed_side(floor, column, dir));
    }

    fn heed_side(&mut self, floor: usize, column: Column, dir: Dir) {
        let height = self.around.window.stands[floor].height;
        let half = dir.vector().as_dvec2() / 2.0;
        let line = Segment(half - half.perp(), half + half.perp()).map(|end| column.middle() + end);
        let heights = [height.saturating_sub(self.swell()), height.saturating_add(self.swell())];
        self.bar(self.hazard(Source::Side(floor), column, line, heights));
    }

    fn heed_ceiling(&mut self, floor: usize, column: Column) {
        let ceiling = self.around.window.stands[floor].ceiling;
        let heights = [ceiling - self.around.body.height, ceiling];
        self.bar(self.hazard(Source::Ceiling(floor), column, Segment::point(column.middle()), heights));
    }

    /// Bars the floors within the body's radius on which a hazard bears, and notes those that brush it.
    #[inline]
    fn bar(&mut self, hazard: Hazard) {
        let (around, Hazards { list, brushes, is_barred, .. }) = (self.around, &mut *self.found);
        let (line, cell, step) = (hazard.line, around.body.cell, around.body.cell.max_element());
        let widest = if let Source::Blocker(_, berth) = hazard.source { berth } else { around.body.radius };
        let reach = widest.max(step) + step;
        let min = Column::holding((line.0.min(line.1) - reach) / cell + 0.5);
        let max = Column::holding((line.0.max(line.1) + reach) / cell - 0.5);
        let along = line.1 - line.0;
        let share_of = along / along.length_squared().max(f64::MIN_POSITIVE);
        let farthest = reach * reach;
        around.window.each_row_between(Rect { min, max }.clipped(self.rect), hazard.heights, |row, start| {
            let mut middle = start.middle() - DVec2::X;
            for (place, is_barred) in is_barred[row.clone()].iter_mut().enumerate() {
                middle.x += 1.0;
                if *is_barred {
                    continue;
                }
                let offset = middle * cell - line.0;
                let distance = (offset - along * offset.dot(share_of).clamp(0.0, 1.0)).length_squared();
                if distance > farthest {
                    continue;
                }
                let (floor, column) = (row.start + place, start.offset(place as i32, 0));
                let height = around.window.stands[floor].height;
                if height <= hazard.heights[0] || height >= hazard.heights[1] {
                    continue;
                }
                let berth = around.berth(&hazard, floor);
                if distance < berth * berth && around.bears(&hazard, floor, column) {
                    *is_barred = true;
                } else if distance < (berth + step) * (berth + step) {
                    brushes.push(Brush { floor, column, hazard: list.len() });
                }
            }
        });
        list.push(hazard);
    }
}
