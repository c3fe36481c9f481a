//! The shapes that a level is baked from, as a game has them.

mod extent;
mod form;
mod gatherer;
mod hull;
mod lathe;
mod outline;
mod plane;
mod summary;

use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec2, Vec3};

use self::form::Form;
pub(crate) use self::gatherer::Gatherer;
use crate::limits::MAX_ITEMS;
use crate::memory::TryGrow;
use crate::space::{Frame, Transform};
use crate::{Mesh, Result, Surface, check};

/// A shape about its own origin, with y up. The 2D ones have (x, y) for (x, z), or for (x, y) on a grid that is seen from
/// the side.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Geometry<'a> {
    /// A box of this size.
    Box(Vec3),
    /// A sphere of this radius.
    Sphere(f32),
    /// An upright capsule.
    Capsule {
        /// Of its round ends.
        radius: f32,
        /// From tip to tip.
        height: f32,
    },
    /// An upright cylinder.
    Cylinder {
        /// Of its flat ends.
        radius: f32,
        /// From end to end.
        height: f32,
    },
    /// The convex hull of these points.
    Hull(&'a [Vec3]),
    /// Triangles around solids, with `(b - a) × (c - a)` pointing out.
    Triangles(Mesh<'a>),
    /// The same with it pointing in, as Godot has them.
    ClockwiseTriangles(Mesh<'a>),
    /// Triangles that count from both sides and have no thickness.
    TwoSidedTriangles(Mesh<'a>),
    /// A terrain.
    HeightMap(HeightMap<'a>),
    /// Ground that has been found walkable already.
    Navmesh(Navmesh<'a>),
    /// A 2D polygon, convex or not, that does not cross itself.
    Polygon(&'a [Vec2]),
    /// A 2D circle of this radius.
    Circle(f32),
    /// A 2D segment with round ends.
    Segment {
        /// One end.
        from: Vec2,
        /// The other.
        to: Vec2,
        /// Half its width, which may be 0.
        radius: f32,
    },
}

/// Heights one unit apart, the first at x = 0 and z = 0. A collider's transform gives them their true spacing.
#[derive(Clone, Copy, Debug, Default)]
pub struct HeightMap<'a> {
    /// How many heights a row along x has.
    pub width: u32,
    /// Row by row. The triangles around one that is NaN are left out.
    pub heights: &'a [f32],
    /// For each square between four heights, row by row, whether it is left out.
    pub holes: Option<&'a [bool]>,
}

impl<'a> HeightMap<'a> {
    /// One with no holes but its NaNs.
    pub fn new(width: u32, heights: &'a [f32]) -> Self {
        Self { width, heights, holes: None }
    }
}

/// Convex polygons that share their vertices.
#[derive(Clone, Copy, Debug, Default)]
pub struct Navmesh<'a> {
    /// The corners.
    pub vertices: &'a [Vec3],
    /// The vertex numbers of each polygon in turn, going round it either way.
    pub indices: &'a [u32],
    /// How many corners each polygon has, or `None` if all have three.
    pub corner_counts: Option<&'a [u32]>,
    /// How far its edges keep from the walls already, in world units: the radius that it was baked for.
    pub inset: f32,
}

impl<'a> Navmesh<'a> {
    /// One of triangles, whose edges are at the walls.
    pub fn new(vertices: &'a [Vec3], indices: &'a [u32]) -> Self {
        Self { vertices, indices, ..Self::default() }
    }
}

/// What a collider is to those who move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// It is in the way, and its top is ground where that is gentle enough. A 2D shape seen from above is a wall.
    #[default]
    Solid,
    /// As `Solid`, except that a 2D shape seen from above is ground.
    Floor,
    /// Its top is ground, and it is passed through from below and from the side.
    OneWay,
    /// It can be climbed, up the middle of its bounds, and is in nobody's way.
    Ladder,
}

/// A shape in its place.
#[derive(Clone, Copy, Debug)]
pub struct Collider<'a> {
    /// Its shape.
    pub geometry: Geometry<'a>,
    /// From its own space to the world. It may turn, stretch or mirror.
    pub transform: Transform,
    /// What it is to those who move.
    pub role: Role,
    /// What its top is made of, or `None` if nobody may walk on it. A mesh's own costs and tags are laid over this.
    pub surface: Option<Surface>,
}

impl<'a> Collider<'a> {
    /// A solid at the world's origin, with a plain top.
    pub fn new(geometry: Geometry<'a>) -> Self {
        Self { geometry, transform: Transform::at(Vec3::ZERO), role: Role::Solid, surface: Some(Surface::PLAIN) }
    }

    /// With its origin here.
    pub fn at(self, origin: Vec3) -> Self {
        Self { transform: Transform { origin, ..self.transform }, ..self }
    }

    /// With this role.
    pub fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }
}

/// A collider, checked and copied.
#[derive(PartialEq)]
struct Piece {
    extent: extent::Extent,
    form: Form,
    to_world: DAffine3,
    role: Role,
    surface: Option<Surface>,
}

/// Colliders to bake a level from. It belongs to no grid, and a clone shares their data.
#[derive(Clone, Default)]
pub struct Scenery {
    pieces: Vec<Arc<Piece>>,
}

impl Scenery {
    /// An empty one.
    pub fn new() -> Self {
        Self::default()
    }

    /// Checks a collider and takes a copy. An error names it by the number that it would have had.
    pub fn add(&mut self, collider: Collider) -> Result<()> {
        let index = self.pieces.len();
        check::at_most("colliders in one scenery", index as u64 + 1, MAX_ITEMS)?;
        let piece = || {
            let to_world = Frame::new(collider.transform, DVec3::ONE)?.local_to_world();
            let form = Form::of(collider.geometry)?;
            Ok(Piece { extent: form.extent(), form, to_world, role: collider.role, surface: collider.surface })
        };
        self.pieces.try_push(Arc::new(piece().map_err(|error: crate::Error| error.at("colliders", index))?))
    }

    /// Adds the colliders of another, whose data it then shares.
    pub fn append(&mut self, other: &Self) -> Result<()> {
        check::at_most("colliders in one scenery", (self.pieces.len() + other.pieces.len()) as u64, MAX_ITEMS)?;
        self.pieces.try_extend(other.pieces.iter().cloned())
    }

    /// How many colliders it has.
    pub fn collider_count(&self) -> usize {
        self.pieces.len()
    }
}
