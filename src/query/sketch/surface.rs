//! The height at which a polygon is drawn.
//!
//! It slopes from floor to floor, as a route does. A riser may stand anywhere between two floors, so the surface rises a
//! cell early and passes over a stair's nose.

use glam::{DVec2, DVec3};

use super::{in_grid_space, slope_at};
use crate::level::Node;
use crate::links::Links;
use crate::search::navmesh::{District, Reader};
use crate::search::neighbour;
use crate::space::{Dir, Rect, cells_of};

/// What is drawn is true to this share of a cell's width.
const TOLERANCE: f64 = 0.125;

/// Its points count from the district's corner, and its heights are in cells.
pub(super) struct Surface<'a> {
    pub reader: &'a Reader<'a>,
    pub district: &'a District,
    pub polygon: u32,
}

impl Surface<'_> {
    fn links(&self) -> &Links {
        self.reader.links
    }

    pub fn is_level(&self) -> bool {
        self.district.storey_of(self.polygon).is_some_and(|storey| storey.is_level)
    }

    /// As a height.
    pub fn tolerance(&self) -> f64 {
        let cell = self.links().rules.cell_size;
        TOLERANCE * cell.x.min(cell.z) / cell.y
    }

    pub fn floor_by(&self, at: DVec2) -> Node {
        self.district.floor_by(self.polygon, at)
    }

    /// In grid space.
    pub fn point(&self, at: DVec2) -> DVec3 {
        in_grid_space(self.links(), self.district.origin + at, self.height(at))
    }

    pub fn height(&self, at: DVec2) -> f64 {
        let floor = self.floor_by(at);
        if self.is_level() {
            return cells_of(self.links().height(floor));
        }
        let offset = self.district.origin + at - self.links().column(floor).corner();
        let in_its_column = |floor| self.toward(floor, 1, offset.y, |floor| self.top(floor));
        self.toward(floor, 0, offset.x, in_its_column)
    }

    /// The height part of the way to the next floor along an axis. Past the last floor, the slope goes on.
    fn toward(&self, floor: Node, axis: usize, offset: f64, height: impl Fn(Node) -> f64) -> f64 {
        let near = height(floor);
        if offset == 0.0 {
            return near;
        }
        if let Some(far) = neighbour(self.links(), floor, Dir::along(axis, offset > 0.0)) {
            return near + (height(far) - near) * offset.abs();
        }
        let most = self.smooth_rise(floor);
        near + slope_at(self.links(), floor)[axis].clamp(-most, most) * offset
    }

    /// A floor's height, or that of a step up beside it, where the body need not fit.
    fn top(&self, floor: Node) -> f64 {
        let (column, own) = (self.links().column(floor), self.links().height(floor));
        let step = cells_of(self.links().body.as_ref().map_or(0, |body| body.step));
        let mut lift: f64 = 0.0;
        for beside in Rect::of(column).grown(1).columns() {
            for higher in self.reader.level.floors(beside).filter(|other| other.height > own) {
                let slope = self.smooth_rise(floor).max(self.smooth_rise(higher.node));
                let riser = cells_of(higher.height - own) - slope * beside.corner().distance(column.corner());
                if riser <= step {
                    lift = lift.max(riser);
                }
            }
        }
        cells_of(own) + lift
    }

    /// The most that a floor's own slope rises across a cell.
    fn smooth_rise(&self, floor: Node) -> f64 {
        let level = self.reader.level;
        cells_of(level.rise_across(level.terrain.attributes(floor).slope))
    }
}
