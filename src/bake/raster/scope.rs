//! The part of a level that a bake replaces.

use glam::{DVec3, Vec3};

use crate::error::ensure;
use crate::level::{Change, GROUND, Level, Panel, Side, Span, Tracing, map_rect};
use crate::limits::{MAX_CELLS, MAX_COORDINATE, MAX_ELEVATION};
use crate::memory::TryGrow;
use crate::space::{CELL_HEIGHT, Column, Height, Rect, height_of};
use crate::{Error, Result};

/// A floor this far outside a box, in cells, counts as in it.
const HAIR: f64 = 0.02;

#[derive(Clone, Copy, Default)]
pub(crate) struct Scope {
    pub rect: Rect,
    /// The columns whose contours are replaced. How deep a brink is depends on the next column.
    pub traced: Rect,
    pub low: Height,
    pub high: Height,
}

impl Scope {
    pub const EVERYWHERE: Rect = Rect {
        min: Column { x: -MAX_COORDINATE, z: -MAX_COORDINATE },
        max: Column { x: MAX_COORDINATE, z: MAX_COORDINATE },
    };

    /// The whole of the columns that a box of grid space reaches into.
    pub fn under(level: &Level, name: &str, [mut min, mut max]: [DVec3; 2]) -> Result<Self> {
        if level.is_side_view {
            min.z = 0.0;
            max.z = 1.0;
        }
        // A box that overhangs a column by a hair leaves that column alone.
        let first = Level::cell_of(name, min + 0.05)?;
        let last = Level::cell_of(name, (max - 0.05).max(min + 0.05))?;
        let rect = Rect { min: first.column(), max: last.column() };
        Ok(Self { rect, traced: rect, low: height_of(f64::MIN), high: height_of(f64::MAX) })
    }

    /// The columns under some scenery. If only a part will be baked, it may lie beyond the limits.
    pub fn around(level: &Level, [min, max]: [DVec3; 2], is_in_part: bool) -> Result<Self> {
        ensure!(min.x <= max.x, "the scenery has nothing but ladders");
        let most = DVec3::new(MAX_COORDINATE.into(), MAX_ELEVATION.into(), MAX_COORDINATE.into()) - 1.0;
        let bounds = [min, max].map(|corner| if is_in_part { corner.clamp(-most, most) } else { corner });
        let scope = Self::under(level, "the scenery's corner", bounds)?;
        let [width, depth] = [scope.rect.width(), scope.rect.depth()];
        if is_in_part || scope.rect.area() <= MAX_CELLS {
            return Ok(scope);
        }
        Err(Error::Limit(format!(
            "the scenery covers {width} × {depth} cells, and the limit is {MAX_CELLS} in all; give the bake bounds, or places \
             to keep what is reachable from"
        )))
    }

    /// A box between two opposite corners in the world.
    pub fn of_box(level: &Level, name: &str, [a, b]: [Vec3; 2]) -> Result<Self> {
        let (a, b) = (level.point(name, a)?, level.point(name, b)?);
        Self::between(level, name, [a.min(b), a.max(b)])
    }

    /// The same in grid space.
    pub fn between(level: &Level, name: &str, [min, max]: [DVec3; 2]) -> Result<Self> {
        ensure!(min.x < max.x && (min.z < max.z || level.is_side_view), "the {name} to bake has a size of zero");
        let rect = Self::under(level, name, [min, max])?.rect;
        let mut traced = rect.grown(1);
        if level.is_side_view {
            traced.min.z = 0;
            traced.max.z = 0;
        }
        Ok(Self { rect, traced, low: height_of(min.y - HAIR), high: height_of(max.y + HAIR) })
    }

    /// What a mesh within a box of grid space replaces: the ground in its columns, but for the storeys that lie wholly
    /// below the box or clear above it.
    pub fn of_mesh(level: &Level, [min, max]: [DVec3; 2]) -> Result<Self> {
        let scope = Self::under(level, "the mesh", [min, max])?.within_limits()?;
        let low = height_of(min.y - HAIR);
        let mut high = height_of(max.y + HAIR).max(height_of(min.y).saturating_add(level.rules.headroom - 1));
        // A wall that starts in the box goes as a whole, and so does a hill.
        let mut above = Vec::new();
        for column in level.terrain.tiles_in(scope.rect).flat_map(|tile| tile.rect().clipped(scope.rect).columns()) {
            let spans = level.terrain.spans(column).map(|(_, span)| span).filter(|span| span.owner == GROUND);
            let solids = spans.map(|Span { bottom, top, attributes, .. }| {
                let rise = level.rise_across(attributes.slope);
                [bottom - rise, top + rise]
            });
            let walls = level.contours.at(column).map(|contour| contour.extent());
            above.try_extend(solids.chain(walls).filter(|&[_, top]| top >= high))?;
        }
        above.sort_unstable();
        for [bottom, top] in above {
            if bottom <= high {
                high = high.max(top + 1);
            }
        }
        Ok(Self { low, high, ..scope })
    }

    /// The other has the same heights.
    pub fn union(self, other: Self) -> Self {
        Self { rect: self.rect.union(other.rect), traced: self.traced.union(other.traced), ..self }
    }

    /// Whether a level has never had any ground outside it.
    pub fn holds_all_of(&self, level: &Level) -> bool {
        level.bounds.is_none_or(|[min, max]| {
            let is_in_plan = self.rect.contains(min.column()) && self.rect.contains(max.column());
            let is_in_height = min.y >= self.low.div_euclid(CELL_HEIGHT) && max.y <= self.high.div_euclid(CELL_HEIGHT);
            is_in_plan && is_in_height && self.holds_the_walls_of(level)
        })
    }

    /// A thin wall or a ladder fills no cell, so it may stand out of the level's bounds.
    fn holds_the_walls_of(&self, level: &Level) -> bool {
        let contours = level.contours.tiles().filter_map(|tile| level.contours.of(tile)).flat_map(Tracing::all);
        let mut walls = contours.map(|(_, contour)| contour).filter(|contour| !contour.is_brink());
        walls.all(|wall| self.low <= wall.low && wall.high <= self.high)
    }

    /// Refuses one with too many columns.
    pub fn within_limits(self) -> Result<Self> {
        map_rect(self.rect.min.cell_at(0), self.rect.width() as u32, self.rect.depth() as u32).map(|_| self)
    }

    #[inline]
    pub(super) fn clip(&self, span: Span) -> Option<Span> {
        let (bottom, top) = (span.bottom.max(self.low), span.top.min(self.high));
        (bottom <= top).then_some(Span { bottom, top, surface: span.surface.filter(|_| top == span.top), ..span })
    }
}

impl Change<'_> {
    /// Takes out all that was baked or laid in a scope.
    pub fn clear(&mut self, scope: Scope) -> Result<()> {
        self.touch_ground(scope.rect)?;
        self.touch(scope.traced)?;
        self.erase_contours(scope.traced, [scope.low, scope.high])?;
        if let Some([min, max]) = self.level.bounds {
            let built = scope.rect.clipped(Rect { min: min.column(), max: max.column() });
            built.columns().try_for_each(|column| self.carve(column, scope.low, scope.high))?;
        }
        if !scope.rect.grown(1).tiles().any(|tile| self.level.fences.any_in(tile)) {
            return Ok(());
        }
        for side in Side::all_of(scope.rect) {
            let is_baked_here = |panel: &&Panel| {
                panel.owner == GROUND && (scope.low..=scope.high).contains(&panel.low.midpoint(panel.high))
            };
            while let Some(&panel) = self.level.fences.on(side).iter().find(is_baked_here) {
                self.remove_panel(panel)?;
            }
        }
        Ok(())
    }
}
