//! A scenery's checksum, and its size in memory.

use glam::{DAffine3, DVec3};

use super::form::Form;
use super::{Piece, Scenery};
use crate::bake::raster::Model;
use crate::checksum::Checksum;
use crate::{Grid, Surface};

/// Places count in these parts of a cell, as baked heights do, so that an engine's rounding seldom matters.
const PARTS_OF_A_CELL: f64 = 64.0;

impl Scenery {
    /// A hash of its colliders as they lie on a grid, whatever their order. Keep it with a saved bake, to tell whether the
    /// level has changed since.
    pub fn checksum(&self, grid: &Grid) -> u64 {
        let to_grid = grid.frame().local_to_world().inverse();
        Checksum::default().set(self.pieces.iter().map(|piece| piece.checksum(to_grid))).finish()
    }

    /// Counts what it shares with others too.
    #[cfg(feature = "ffi")]
    pub(crate) fn bytes(&self) -> usize {
        self.pieces.iter().map(|piece| size_of::<Piece>() + piece.form.bytes()).sum()
    }
}

impl Piece {
    fn checksum(&self, to_grid: DAffine3) -> Checksum {
        let to_grid = to_grid * self.to_world;
        // Four points fix a transform, and these lie as far out as the shape does.
        let reach = self.extent[0].abs().max(self.extent[1].abs()).max_element();
        let points = [DVec3::ZERO, DVec3::X, DVec3::Y, DVec3::Z].map(|axis| to_grid.transform_point3(axis * reach));
        let place = points.into_iter().flat_map(|point| (point * PARTS_OF_A_CELL).round().as_ivec3().to_array());
        with_surface(self.form.checksum().ints(place).word(self.role as u32), self.surface)
    }
}

fn with_surface(sum: Checksum, surface: Option<Surface>) -> Checksum {
    surface.map_or(sum.word(0_u32), |surface| sum.floats([surface.cost.0]).word(surface.tags))
}

impl Form {
    fn checksum(&self) -> Checksum {
        let kind = |number: u32| Checksum::default().word(number);
        match self {
            Self::Triangles(model) => model.add_to(kind(0)),
            Self::Box(size) => kind(1).vector(*size),
            Self::Round { radius, shaft, is_capped } => kind(2).floats([*radius, *shaft]).word(*is_capped),
            Self::HeightMap(samples) => {
                // Every NaN is the same hole.
                let heights = samples.heights.iter().map(|&height| if height.is_nan() { f32::MAX } else { height });
                kind(3).word(samples.width as u64).floats(heights).ints(samples.holes.iter().map(|&hole| hole.into()))
            }
            Self::Polygon { corners, .. } => kind(4).floats(corners.iter().flat_map(|corner| corner.to_array())),
            Self::Stroke { ends, radius } => {
                kind(5).floats(ends.iter().flat_map(|end| end.to_array())).floats([*radius])
            }
        }
    }

    #[cfg(feature = "ffi")]
    fn bytes(&self) -> usize {
        use crate::memory::TryGrow;
        match self {
            Self::Triangles(model) => model.vertices.bytes() + model.facets.bytes(),
            Self::HeightMap(samples) => samples.heights.bytes() + samples.holes.bytes(),
            Self::Polygon { corners, triangles } => corners.bytes() + triangles.bytes(),
            Self::Box(_) | Self::Round { .. } | Self::Stroke { .. } => 0,
        }
    }
}

impl Model {
    fn add_to(&self, sum: Checksum) -> Checksum {
        let sum = self.vertices.iter().copied().fold(sum.floats(self.inset), Checksum::vector);
        self.facets.iter().fold(sum, |sum, facet| {
            let sum = sum.ints(facet.corners.map(u32::cast_signed)).word(facet.finish.winding as u32);
            with_surface(sum, facet.finish.surface)
        })
    }
}
