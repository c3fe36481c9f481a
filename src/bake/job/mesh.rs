//! Baking one mesh: a job whose triangles are gathered already.

use glam::{DVec2, Vec3Swizzles};

use super::BakeJob;
use crate::bake::raster::{Recipe, Scope, Soup, Winding, bands_under};
use crate::level::Level;
use crate::memory::try_collect;
use crate::{BakeOptions, BakeRequest, Grid, Mesh, Result, Scenery};

impl Grid {
    /// Replaces the ground under a mesh, or in a box of it, with what its triangles make. Features stay.
    pub fn bake(&mut self, mesh: &Mesh, options: &BakeOptions) -> Result<()> {
        let level = &self.level;
        let winding = if options.clockwise { Winding::Inward } else { Winding::Outward };
        let facets = mesh.facets(winding.mirrored(level.frame.mirrors()))?;
        let recipe = Recipe::new(level, options.max_slope, options.kerb_height)?;
        let region = options.region.map(|corners| Scope::of_box(level, "region", corners)).transpose()?;
        let mut soup = Soup::new(region.map_or(Scope::EVERYWHERE, |scope| scope.traced));
        for (index, &vertex) in mesh.vertices.iter().enumerate() {
            soup.add_point(level.point("the vertex", vertex).map_err(|error| error.at("vertices", index))?)?;
        }
        let scope = region.map_or_else(|| Scope::of_mesh(level, soup.bounds), Scope::within_limits)?;
        facets.into_iter().try_for_each(|facet| soup.add_facet(facet))?;

        let replaced = region.is_none().then(|| bands_under(scope, &mut outline(level, &soup)?)).transpose()?;
        let job = BakeJob::of_scope(self, &Scenery::new(), &BakeRequest::default(), Some(scope), true)?;
        BakeJob { recipe, soup, replaced, ..job }.finish(self)
    }
}

/// Points in plan whose convex hull is the mesh's. From the side it is as deep as the level.
fn outline(level: &Level, soup: &Soup) -> Result<Vec<DVec2>> {
    if level.is_side_view {
        return try_collect(soup.bounds.into_iter().flat_map(|corner| [0.0, 1.0].map(|z| DVec2::new(corner.x, z))));
    }
    try_collect(soup.points().iter().map(|point| point.xz()))
}
