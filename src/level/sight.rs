//! Sight through the air, column by column. It is true to about half a cell.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::Level;
use super::contour::ContourKind;
use super::feature::Effect;
use super::terrain::Span;
use crate::Tags;
use crate::space::{CELL_HEIGHT, Column, Dirs, Height, Rect, Segment, Tiling, height_of};

/// A line that is no deeper than this in a solid only grazes it.
const GRAZE: Height = CELL_HEIGHT / 32;

/// A line that is no farther than this from a corner of a column, in cells, goes through it.
const AT_A_CORNER: f64 = 1e-4;

/// The surfaces of a column that have no thickness, as a terrain's has, each with whether the line is above it.
type Sheets = SmallVec<[(Span, bool); 4]>;

impl Level {
    /// Both points are in grid space. Whoever sees is seen.
    pub fn is_clear(&self, from: DVec3, to: DVec3) -> bool {
        // Rounding must not depend on who looks.
        let [from, to] = if from.to_array() <= to.to_array() { [from, to] } else { [to, from] };
        if self.rules.options.hexagons.is_some() {
            return self.is_clear_over_hexagons([from, to].map(|point| self.rules.tiling().to_plane(point)));
        }
        let (line, along) = (Segment(from.xz(), to.xz()), (to - from).xz());
        let height_at = |share: f64| height_of(from.y + (to.y - from.y) * share);
        let is_behind_a_wall = |column: Column| {
            let mut walls = self.contours.at(column).filter(|wall| wall.kind == ContourKind::Wall);
            walls.any(|wall| {
                let crossing = line.crossing(wall.line(column));
                crossing.is_some_and(|at| (wall.low..wall.high - GRAZE).contains(&height_at(at)))
            })
        };
        let [dx, dz] = along.signum().as_ivec2().to_array();
        let mut column = Column::under(from);
        let mut entered = 0.0;
        let mut before = Sheets::new();
        loop {
            let side = column.corner() + DVec2::select(along.cmpgt(DVec2::ZERO), DVec2::ONE, DVec2::ZERO);
            let shares = DVec2::select(along.cmpeq(DVec2::ZERO), DVec2::INFINITY, (side - line.0) / along);
            let left = shares.min_element().min(1.0);
            let is_crossed = left > entered;
            if is_crossed && self.stops_sight(column, [entered, left].map(height_at), &mut before) {
                return false;
            }
            if is_behind_a_wall(column) {
                return false;
            }
            if left >= 1.0 {
                return true;
            }
            if (shares.x - shares.y).abs() * along.length() < AT_A_CORNER {
                // It grazes one pillar, but does not slip between two.
                let beside = [column.offset(dx, 0), column.offset(0, dz)];
                let is_solid = |column| self.stops_sight(column, [height_at(left); 2], &mut before.clone());
                if beside.into_iter().all(is_solid) || beside.into_iter().any(is_behind_a_wall) {
                    return false;
                }
                column = column.offset(dx, dz);
            } else {
                column = if shares.x < shares.y { column.offset(dx, 0) } else { column.offset(0, dz) };
            }
            entered = left;
        }
    }

    /// Both points are in the plane.
    fn is_clear_over_hexagons(&self, [from, to]: [DVec3; 2]) -> bool {
        let height_at = |share: f64| height_of(from.y + (to.y - from.y) * share);
        Tiling::both_hands(from.xz(), to.xz()).into_iter().any(|[start, end]| {
            let mut before = Sheets::new();
            let mut passages = self.rules.tiling().passages(start, end);
            !passages.any(|passage| self.stops_sight(passage.column, passage.shares.map(height_at), &mut before))
        })
    }

    /// Whether a column hides what is behind it from an eye at this height. So does ground with any of these tags.
    pub fn is_opaque(&self, column: Column, eye: Height, tags: Tags) -> bool {
        let ground = self.terrain.spans(column).map(|(_, span)| span).filter(|span| span.bottom <= eye);
        let Some(ground) = ground.max_by_key(|span| span.top) else {
            let mut beside = Dirs::ALL.flat_map(|dir| self.terrain.spans(column.step(dir)));
            return beside.any(|(_, span)| span.is_flat() && span.top <= eye)
                || self.stops_sight(column, [eye; 2], &mut Sheets::new());
        };
        let has_a_tag = || {
            let areas = self.areas_in(column.tile(), Rect::of(column));
            let covers = areas.filter(|(_, _, area)| area.covers(column, ground.top, self.rules.headroom));
            let surfaces =
                covers.filter_map(|(_, effect, _)| if let Effect::Cover(cover) = effect { Some(cover) } else { None });
            surfaces.chain(ground.surface).any(|surface| surface.tags & tags != 0)
        };
        self.stops_sight(column, [eye; 2], &mut Sheets::new()) || tags != 0 && has_a_tag()
    }

    /// For a line that enters and leaves a column at these heights.
    fn stops_sight(&self, column: Column, [first, last]: [Height; 2], before: &mut Sheets) -> bool {
        let low = first.min(last);
        let high = first.max(last);
        let mut sheets = Sheets::new();
        let mut is_above_ground = false;
        for (_, span) in self.terrain.spans(column).filter(|(_, span)| !span.attributes.is_one_way()) {
            let top = span.top - GRAZE - self.rise_across(span.attributes.slope);
            is_above_ground |= span.bottom <= low;
            if span.bottom < span.top {
                if low < top && high > span.bottom + GRAZE {
                    return true;
                }
                continue;
            }
            // A height map may have cliffs. A baked surface has walls there.
            let leeway =
                if span.attributes.is_baked() { 2 * self.smooth_rise(span.attributes.slope) } else { Height::MAX };
            let own = before.iter().min_by_key(|(other, _)| ((other.top - span.top).abs(), other.top));
            let was_above = own.filter(|(other, _)| (other.top - span.top).abs() <= leeway).map(|own| own.1);
            let top = if span.attributes.is_baked() { top } else { top - CELL_HEIGHT / 4 };
            let is_the_only_one = || self.terrain.spans(column).count() == before.len() || span.attributes.is_baked();
            if (first >= top) != (last >= top)
                || was_above.is_some_and(|was_above| was_above != (first >= top) && is_the_only_one())
            {
                return true;
            }
            sheets.push((span, last >= top));
        }
        let is_in_a_wall = |[foot, top]: [Height; 2]| high >= foot - GRAZE && low < top - GRAZE - CELL_HEIGHT / 4;
        let is_a_wall = !is_above_ground && self.flat_wall_in(column).is_some_and(is_in_a_wall);
        let mut blockers =
            self.areas_in(column.tile(), Rect::of(column)).filter(|(_, effect, _)| matches!(effect, Effect::Block));
        *before = sheets;
        is_a_wall
            || blockers.any(|(_, _, blocker)| low <= blocker.top && high >= blocker.bottom && blocker.meets(column))
    }
}
