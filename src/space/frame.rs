//! The one transform between world space and grid space, where a cell is a unit cube.

use glam::{DAffine3, DMat3, DVec3, Vec3};

use super::tiling::Tiling;
use crate::error::ensure;
use crate::{Result, check};

/// Where a grid lies in the world. It moves, turns or skews the grid without changing any travel time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transform {
    /// Where one unit along the grid's x points.
    pub x_axis: Vec3,
    /// Where one unit along the grid's y, its up, points.
    pub y_axis: Vec3,
    /// Where one unit along the grid's z points.
    pub z_axis: Vec3,
    /// The world position of the least corner of cell (0, 0, 0).
    pub origin: Vec3,
}

impl Transform {
    /// The grid's axes are the world's, and it starts at `origin`.
    pub const fn at(origin: Vec3) -> Self {
        Self { x_axis: Vec3::X, y_axis: Vec3::Y, z_axis: Vec3::Z, origin }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub transform: Transform,
    to_world: DAffine3,
    to_local: DMat3,
    cell_size: DVec3,
    pub tiling: Tiling,
}

impl Frame {
    pub fn new(transform: Transform, cell_size: DVec3) -> Result<Self> {
        let axes = DMat3::from_cols(
            check::finite("x_axis", transform.x_axis)?.as_dvec3(),
            check::finite("y_axis", transform.y_axis)?.as_dvec3(),
            check::finite("z_axis", transform.z_axis)?.as_dvec3(),
        );
        let volume = axes.x_axis.length() * axes.y_axis.length() * axes.z_axis.length();
        ensure!(
            axes.determinant().abs() > 1e-6 * volume,
            "the transform's axes lie in one plane, or one of them is zero"
        );
        let origin = check::finite("origin", transform.origin)?.as_dvec3();
        let to_world = DAffine3::from_mat3_translation(axes * DMat3::from_diagonal(cell_size), origin);
        Ok(Self { transform, to_world, to_local: axes.inverse(), cell_size, tiling: Tiling::default() })
    }

    pub fn tiled(self, tiling: Tiling) -> Self {
        Self { tiling, ..self }
    }

    /// With the same cells.
    pub fn moved(&self, transform: Transform) -> Result<Self> {
        Ok(Self::new(transform, self.cell_size)?.tiled(self.tiling))
    }

    pub fn to_grid(self, position: Vec3) -> DVec3 {
        self.tiling.to_grid(self.to_local * (position.as_dvec3() - self.to_world.translation) / self.cell_size)
    }

    #[inline]
    pub fn to_world(self, point: DVec3) -> Vec3 {
        self.to_world.transform_point3(self.tiling.to_plane(point)).as_vec3()
    }

    /// Turns a displacement in cells into one in the world.
    pub fn vector_to_world(&self, cells: DVec3) -> Vec3 {
        self.to_world.transform_vector3(cells).as_vec3()
    }

    /// Turns a direction in the world into one along the grid's axes, in world units.
    pub fn vector_to_local(&self, vector: Vec3) -> DVec3 {
        self.to_local * vector.as_dvec3()
    }

    /// Turns a displacement in the world into one in cells.
    pub fn vector_to_grid(&self, vector: Vec3) -> DVec3 {
        self.vector_to_local(vector) / self.cell_size
    }

    pub fn local_to_world(&self) -> DAffine3 {
        self.to_world
    }

    /// Whether the transform turns triangles inside out.
    pub fn mirrors(&self) -> bool {
        self.to_local.determinant() < 0.0
    }
}
