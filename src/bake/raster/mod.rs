//! Floors, fences and contours from triangles.
//!
//! Each column is probed by one vertical line, whose hits pair up into solid spans. Each side between columns is
//! probed by the level line from one column's probe to the next; a steep triangle across it becomes a fence if a mover
//! could otherwise step there. What lies between the probes is kept as contours. The work goes chunk by chunk, and
//! nothing depends on the order of the triangles.

mod brinks;
mod chunk;
mod columns;
mod even;
mod face;
mod mend;
mod model;
mod probe;
mod relief;
mod scope;
mod shadow;
mod shells;
mod solids;
mod soup;
mod tiles;
mod tracer;
mod walls;

use glam::{DVec3, Vec3};

pub(crate) use self::chunk::{Baked, Chunk};
pub(crate) use self::face::{Finish, Winding};
pub(crate) use self::model::{Instance, Model};
pub(crate) use self::probe::Work;
pub(crate) use self::relief::{Relief, Samples};
pub(crate) use self::scope::Scope;
pub(crate) use self::shadow::bands_under;
pub(crate) use self::soup::{Facet, Soup};
use crate::error::ensure;
use crate::level::{FloorAttributes, Level, Surface};
use crate::limits::{MAX_LENGTH, MAX_TRIANGLES};
use crate::memory::TryGrow;
use crate::space::{Height, height_of};
use crate::{CostFactor, Result, Tags, check};

/// Triangles in world space, such as a level's colliders.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mesh<'a> {
    /// The corners.
    pub vertices: &'a [Vec3],
    /// Three vertex numbers a triangle, or `None` if the vertices come three a triangle.
    pub indices: Option<&'a [u32]>,
    /// Each triangle's cost factor, or 0 where it may not be walked on. By default 1.
    pub costs: Option<&'a [f32]>,
    /// Each triangle's tags.
    pub tags: Option<&'a [Tags]>,
}

/// How triangles become floors. The headroom is the grid's own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BakeOptions {
    /// The steepest floor, in degrees.
    pub max_slope: f32,
    /// A thin wall no taller than this, in world units, is stepped over and makes no fence.
    pub kerb_height: f32,
    /// Whether `(b - a) × (c - a)` points into a solid rather than out of it, as with Godot's triangles.
    pub clockwise: bool,
    /// Two opposite corners of the box to bake again, leaving the rest. With `None`, the ground within the mesh's
    /// convex outline is replaced, but for storeys that lie wholly below it or clear above it.
    pub region: Option<[Vec3; 2]>,
}

impl Default for BakeOptions {
    fn default() -> Self {
        Self { max_slope: 50.0, kerb_height: 0.25, clockwise: false, region: None }
    }
}

impl Mesh<'_> {
    fn triangle_count(&self) -> Result<usize> {
        let (name, corners) =
            self.indices.map_or(("vertices", self.vertices.len()), |indices| ("indices", indices.len()));
        ensure!(corners > 0 && corners % 3 == 0, "the mesh has {corners} {name}; it needs three for each triangle");
        let count = corners / 3;
        check::at_most("triangles in one bake", count as u64, MAX_TRIANGLES)?;
        for (name, length) in [("costs", self.costs.map(<[_]>::len)), ("tags", self.tags.map(<[_]>::len))] {
            let length = length.unwrap_or(count);
            ensure!(length == count, "{name} has {length} entries, but the mesh has {count} triangles");
        }
        Ok(count)
    }

    fn corners(&self, triangle: usize) -> [u32; 3] {
        [0, 1, 2]
            .map(|corner| 3 * triangle + corner)
            .map(|place| self.indices.map_or(place as u32, |indices| indices[place]))
    }

    /// Its triangles, checked. Each shell has the number of one of its vertices.
    pub(super) fn facets(&self, winding: Winding) -> Result<Vec<Facet>> {
        let (count, vertices) = (self.triangle_count()?, self.vertices.len());
        ensure!(vertices > 0, "the mesh has no vertices");
        check::at_most("vertices in one mesh", vertices as u64, 3 * MAX_TRIANGLES)?;
        for (place, &vertex) in self.indices.unwrap_or_default().iter().enumerate() {
            ensure!((vertex as usize) < vertices, "indices[{place}] is {vertex}, but the mesh has {vertices} vertices");
        }
        let shells = shells::shells(self.vertices, (0..count).map(|triangle| self.corners(triangle)))?;
        let mut facets = Vec::new();
        facets.make_room(count)?;
        for triangle in 0..count {
            let (corners, surface) = (self.corners(triangle), self.surface(triangle)?);
            let finish =
                Finish { surface, shell: shells[corners[0] as usize], winding, attributes: FloorAttributes::default() };
            facets.push(Facet { corners, finish });
        }
        Ok(facets)
    }

    fn surface(&self, triangle: usize) -> Result<Option<Surface>> {
        let cost = CostFactor::or_wall(self.costs.map_or(1.0, |costs| costs[triangle]))
            .map_err(|e| e.at("costs", triangle))?;
        Ok(cost.map(|cost| Surface { cost, tags: self.tags.map_or(0, |tags| tags[triangle]) }))
    }
}

/// What a bake needs to know of the level and its options.
#[derive(Clone, Copy)]
pub(crate) struct Recipe {
    cell_size: DVec3,
    /// The upward part of the steepest floor's normal.
    least_upness: f64,
    kerb: Height,
    step: Height,
    headroom: Height,
    /// The steepest slope that every body walks on, if there are any.
    gentlest: Option<u8>,
    /// If so, its cells are small beside any mover.
    is_for_bodies: bool,
    makes_fences: bool,
}

impl Recipe {
    pub fn with_fences(self, makes_fences: bool) -> Self {
        Self { makes_fences, ..self }
    }

    pub fn new(level: &Level, max_slope: f32, kerb_height: f32) -> Result<Self> {
        let slope = check::within("max_slope", max_slope, 0.0..=85.0)?;
        let kerb = check::within("kerb_height", kerb_height, 0.0..=MAX_LENGTH)?;
        let rules = &level.rules;
        Ok(Self {
            cell_size: rules.cell_size,
            least_upness: libm::cos((f64::from(slope) + 0.01).to_radians()),
            kerb: height_of(f64::from(kerb) / rules.cell_size.y).min(rules.headroom / 2),
            step: rules.jump,
            headroom: rules.headroom,
            gentlest: level.bodies.iter().map(|body| body.slope).min(),
            is_for_bodies: level.is_for_bodies,
            makes_fences: !level.is_for_bodies,
        })
    }
}
