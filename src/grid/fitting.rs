//! Shapes that are drawn in the world, as a grid takes them.

use glam::{DVec2, Vec3, Vec3Swizzles};

use super::Grid;
use crate::{Result, Shape, check};

impl Grid {
    /// The least upright box that holds one which is turned, mirrored or skewed against the grid, as a rectangle on the
    /// screen is against an isometric map. `half_axes` lead from the middle to three of its faces, and one may be zero.
    pub fn box_around(&self, center: Vec3, half_axes: [Vec3; 3]) -> Result<Shape> {
        check::finite("center", center)?;
        half_axes.iter().try_for_each(|&axis| check::finite("a half axis", axis).map(drop))?;
        let axes = half_axes.map(|axis| self.frame().vector_to_local(axis));
        let extent = |along: DVec2| 2.0 * axes.iter().map(|axis| axis.xz().dot(along).abs()).sum::<f64>();
        let area = |along: DVec2| extent(along) * extent(along.perp());
        let sides = axes.iter().filter_map(|axis| axis.xz().try_normalize());
        // Rounding must not decide between the two sides of a rectangle.
        let along =
            sides.reduce(|best, side| if area(side) < 0.999 * area(best) { side } else { best }).unwrap_or(DVec2::X);
        let height = 2.0 * axes.iter().map(|axis| axis.y.abs()).sum::<f64>();
        let size = Vec3::new(extent(along) as f32, height as f32, extent(along.perp()) as f32);
        let least_depth = if self.is_side_view() { self.options().cell_size.z / 2.0 } else { 0.0 };
        Ok(Shape::Box {
            center,
            size: size.with_z(size.z.max(least_depth)),
            yaw: libm::atan2(-along.y, along.x) as f32,
        })
    }
}
