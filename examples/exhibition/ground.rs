//! The kinds of ground that a drawn map is played on.

use wendway::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ground {
    Tiles,
    /// From boxes, for a body as wide as an agent on tiles.
    Baked,
    /// Baked askew to the cells.
    Turned,
    /// Baked, with everything sixteen times as large and as fast.
    Scaled,
}

impl Ground {
    pub const ALL: [Self; 4] = [Self::Tiles, Self::Baked, Self::Turned, Self::Scaled];

    pub fn scale(self) -> f32 {
        if self == Self::Scaled { 16.0 } else { 1.0 }
    }

    /// Where a position on the tiles is.
    pub fn place(self, position: Vec3) -> Vec3 {
        let Vec3 { x, y, z } = position * self.scale();
        if self == Self::Turned { Vec3::new(0.8 * x - 0.6 * z, y, 0.6 * x + 0.8 * z) } else { Vec3::new(x, y, z) }
    }

    /// The default group, to scale.
    pub fn group(self) -> Result<GroupOptions> {
        let GroupOptions { mover, stop_distance, .. } = GroupOptions::default();
        let mover = Mover::at(Speed::new(mover.speed.get() * self.scale())?);
        Ok(GroupOptions { mover, stop_distance: stop_distance * self.scale(), ..GroupOptions::default() })
    }

    pub fn body(self) -> Body {
        Body::new(0.3 * self.scale(), 1.8 * self.scale())
    }

    pub fn cuboid(self, middle: Vec3, size: Vec3) -> Collider<'static> {
        let [x_axis, y_axis, z_axis] = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| self.place(axis) / self.scale());
        let transform = Transform { x_axis, y_axis, z_axis, origin: self.place(middle) };
        Collider { transform, ..Collider::new(Geometry::Box(size * self.scale())) }
    }

    /// The map has `.` for floors, `#` for walls and `_` for holes.
    pub fn build(self, map: &str) -> Result<Grid> {
        if self == Self::Tiles {
            return Grid::from_text(map);
        }
        let mut scenery = Scenery::new();
        for (row, z) in map.lines().zip(0u16..) {
            for (symbol, x) in row.trim().chars().zip(0u16..).filter(|&(symbol, _)| symbol != '_') {
                let height = if symbol == '#' { 4.0 } else { 1.0 };
                let middle = Vec3::new(f32::from(x) + 0.5, height / 2.0 - 1.0, f32::from(z) + 0.5);
                scenery.add(self.cuboid(middle, Vec3::new(1.0, height, 1.0)))?;
            }
        }
        let mut grid = Grid::for_bodies(&[self.body()], Layout::default())?;
        grid.bake_scenery(&scenery, &BakeRequest::default())?;
        Ok(grid)
    }
}
