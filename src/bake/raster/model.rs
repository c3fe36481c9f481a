//! Triangles in a space of their own, and their place on a grid. A bake shares them with the scenery, and takes no copy.

use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec3};

use super::face::{Finish, Winding};
use super::soup::Facet;
use crate::level::FloorAttributes;
use crate::limits::{MAX_COST_FACTOR, MIN_COST_FACTOR};
use crate::memory::TryGrow;
use crate::{CostFactor, Result, Surface};

#[derive(Default, PartialEq)]
pub(crate) struct Model {
    pub vertices: Vec<Vec3>,
    pub facets: Vec<Facet>,
    /// If it is a navmesh.
    pub inset: Option<f32>,
}

impl Model {
    /// Adds plain triangles that all hang together.
    pub fn add(&mut self, winding: Winding, triangles: impl IntoIterator<Item = [u32; 3]>) -> Result<()> {
        let finish = Finish { surface: Some(Surface::PLAIN), shell: 0, winding, attributes: FloorAttributes::NONE };
        triangles.into_iter().try_for_each(|corners| self.facets.try_push(Facet { corners, finish }))
    }
}

/// A model as it lies on a grid.
#[derive(Clone)]
pub(crate) struct Instance {
    pub model: Arc<Model>,
    pub to_grid: DAffine3,
    /// The model's own are laid over this. Its shell is the number of the model's first.
    pub finish: Finish,
}

impl Instance {
    /// With the model of a box or a small cylinder, which it alone holds.
    pub(super) const USUAL_BYTES: usize = 2048;

    /// In grid space.
    #[inline]
    pub fn point(&self, vertex: usize) -> DVec3 {
        self.to_grid.transform_point3(self.model.vertices[vertex].as_dvec3())
    }

    pub(super) fn corners(&self, facet: usize) -> [DVec3; 3] {
        self.model.facets[facet].corners.map(|corner| self.point(corner as usize))
    }

    pub(super) fn finish_of(&self, facet: usize) -> Finish {
        let own = self.model.facets[facet].finish;
        let surface = self.finish.surface.zip(own.surface).map(|(below, own)| Surface {
            cost: CostFactor((below.cost.0 * own.cost.0).clamp(MIN_COST_FACTOR, MAX_COST_FACTOR)),
            tags: below.tags | own.tags,
        });
        let winding = own.winding.mirrored(self.to_grid.matrix3.determinant() < 0.0);
        Finish { surface, winding, shell: self.finish.shell + own.shell, ..self.finish }
    }
}
