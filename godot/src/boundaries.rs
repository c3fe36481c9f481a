//! World boundaries. They have no end, so each is baked as the part of it that lies around the rest of the level.
//!
//! A 2D one lies in x and z, as every 2D point does here, and its box has no height.

use wendway::{Grid, Vec3};

use crate::scenery::Purpose;

/// So many widths of a body lie between the rest of the level and the edge of the ground.
const MARGIN: f32 = 16.0;

/// The ground stretches to meet a wall that is within so many margins.
const FARTHEST_WALL: f32 = 16.0;

/// The least upward part of the normal of one that is ground. That is a slope of 85 degrees.
const LEAST_RISE: f32 = 0.087;

/// A box by its least and its greatest corner.
pub type Extent = [Vec3; 2];

/// All that is behind a plane is solid.
#[derive(Clone, Copy)]
pub struct Boundary {
    pub point: Vec3,
    /// Of length 1.
    pub normal: Vec3,
    pub purpose: Purpose,
}

impl Boundary {
    /// Seen from above in 2D, none is.
    pub fn is_ground(&self, grid: &Grid) -> bool {
        self.normal.dot(up_of(grid)) > LEAST_RISE
    }

    /// Nobody walks where a wall or a ceiling has been cut off.
    pub fn purpose_on(&self, grid: &Grid) -> Purpose {
        Purpose { surface: self.purpose.surface.filter(|_| self.is_ground(grid)), ..self.purpose }
    }

    /// The corners of its solid part of a box, some perhaps more than once.
    pub fn corners_within(&self, extent: Extent) -> Vec<Vec3> {
        let corners = corners_of(extent);
        let mut solid: Vec<Vec3> = corners.into_iter().filter(|&corner| self.height_of(corner) < 0.0).collect();
        for (bits, axis) in (0..8).flat_map(|bits| [1, 2, 4].map(|axis| (bits, axis))) {
            let (from, to) = (corners[bits], corners[bits | axis]);
            let (start, end) = (self.height_of(from), self.height_of(to));
            if (start < 0.0) != (end < 0.0) {
                solid.push(from.lerp(to, start / (start - end)));
            }
        }
        solid
    }

    fn height_of(&self, point: Vec3) -> f32 {
        (point - self.point).dot(self.normal)
    }
}

/// The box in which boundaries are baked: the bounds if there are any, or else one around the level and the boundaries
/// that are near it.
pub fn reach(boundaries: &[Boundary], grid: &Grid, level: Option<Extent>, bounds: Option<Extent>) -> Extent {
    let width = grid.bodies().map(|body| 2.0 * body.radius).reduce(f32::max).unwrap_or(grid.options().cell_size.x);
    let margin = MARGIN * width;
    if let Some([least, greatest]) = bounds {
        return [least - width, greatest + width];
    }
    let mut extent = level.unwrap_or([grid.transform().origin; 2]);
    let middle = extent[0].midpoint(extent[1]);
    for boundary in boundaries {
        let nearest = middle - boundary.normal * boundary.height_of(middle);
        if nearest.distance(nearest.clamp(extent[0], extent[1])) <= FARTHEST_WALL * margin {
            extent = around(extent, nearest);
        }
    }
    // In whole margins, so that it seldom changes when a collider moves.
    let ground = [((extent[0] / margin).floor() - 1.0) * margin, ((extent[1] / margin).ceil() + 1.0) * margin];
    let up = up_of(grid);
    let mut extent = ground;
    for boundary in boundaries.iter().filter(|boundary| boundary.is_ground(grid)) {
        for corner in corners_of(ground) {
            let foot = corner - up * boundary.height_of(corner) / boundary.normal.dot(up);
            extent = around(around(extent, foot - up * width), foot + up * width);
        }
    }
    extent
}

fn up_of(grid: &Grid) -> Vec3 {
    grid.transform().y_axis.normalize_or(Vec3::Y)
}

fn around([least, greatest]: Extent, point: Vec3) -> Extent {
    [least.min(point), greatest.max(point)]
}

/// A corner's bits say which end of x, y and z it is at.
fn corners_of(extent: Extent) -> [Vec3; 8] {
    std::array::from_fn(|bits| Vec3::new(extent[bits & 1].x, extent[bits >> 1 & 1].y, extent[bits >> 2].z))
}
