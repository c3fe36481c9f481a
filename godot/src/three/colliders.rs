//! Collision shapes, as the library takes them.

use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::{
    ArrayMesh, BoxShape3D, CapsuleShape3D, CollisionObject3D, ConcavePolygonShape3D, ConvexPolygonShape3D,
    CylinderShape3D, HeightMapShape3D, NavigationMesh, Shape3D, SphereShape3D, WorldBoundaryShape3D,
};
use wendway::{Geometry, HeightMap, Mesh, Navmesh, Result, Scenery};

use super::inward;
use crate::boundaries::{Boundary, Extent};
use crate::prelude::*;
use crate::scenery::Purpose;

/// A shape, read from the engine once so that it can be added many times.
pub enum Form {
    Simple(Geometry<'static>),
    Hull(Vec<Vec3>),
    Faces { corners: Vec<Vec3>, is_two_sided: bool },
    Heights { width: u32, heights: PackedFloat32Array },
}

fn all_inward(points: PackedVector3Array) -> Vec<Vec3> {
    points.as_slice().iter().map(|&point| inward(point)).collect()
}

fn transform_in(transform: Transform3D) -> ww::Transform {
    let [x_axis, y_axis, z_axis] = transform.basis.to_cols().map(inward);
    ww::Transform { x_axis, y_axis, z_axis, origin: inward(transform.origin) }
}

impl Form {
    /// `None` for one that has no bounds or no surface.
    pub fn of(shape: Gd<Shape3D>) -> Option<Self> {
        Some(match_class! { shape,
            shape @ BoxShape3D => Self::Simple(Geometry::Box(inward(shape.get_size()))),
            shape @ SphereShape3D => Self::Simple(Geometry::Sphere(shape.get_radius())),
            shape @ CapsuleShape3D => Self::Simple(Geometry::Capsule { radius: shape.get_radius(), height: shape.get_height() }),
            shape @ CylinderShape3D => Self::Simple(Geometry::Cylinder { radius: shape.get_radius(), height: shape.get_height() }),
            shape @ ConvexPolygonShape3D => Self::Hull(all_inward(shape.get_points())),
            shape @ ConcavePolygonShape3D => {
                Self::Faces { corners: all_inward(shape.get_faces()), is_two_sided: shape.is_backface_collision_enabled() }
            },
            shape @ HeightMapShape3D => Self::Heights { width: shape.get_map_width() as u32, heights: shape.get_map_data() },
            _ => return None,
        })
    }

    /// `None` for one that has no faces.
    pub fn of_mesh(mesh: Gd<godot::classes::Mesh>) -> Option<Self> {
        let corners = faces_of(mesh);
        (!corners.is_empty()).then_some(Self::Faces { corners, is_two_sided: false })
    }

    pub fn add_to(&self, scenery: &mut Scenery, mut transform: Transform3D, purpose: Purpose) -> Result<()> {
        let geometry = match self {
            Self::Simple(geometry) => *geometry,
            Self::Hull(points) => Geometry::Hull(points),
            Self::Faces { corners, is_two_sided } => {
                let mesh = Mesh { vertices: corners, ..Mesh::default() };
                if *is_two_sided { Geometry::TwoSidedTriangles(mesh) } else { Geometry::ClockwiseTriangles(mesh) }
            }
            Self::Heights { width, heights } => {
                transform = transform.translated_local(-self.half_size());
                Geometry::HeightMap(HeightMap::new(*width, heights.as_slice()))
            }
        };
        purpose.add(scenery, geometry, transform_in(transform))
    }

    fn half_size(&self) -> Vector3 {
        match *self {
            Self::Simple(Geometry::Box(size)) => super::outward(size) / 2.0,
            Self::Simple(Geometry::Sphere(radius)) => Vector3::splat(radius),
            Self::Simple(Geometry::Capsule { radius, height } | Geometry::Cylinder { radius, height }) => {
                Vector3::new(radius, height / 2.0, radius)
            }
            Self::Heights { width, ref heights } => {
                Vector3::new(width as f32 - 1.0, 0.0, heights.len() as f32 / width as f32 - 1.0) / 2.0
            }
            _ => Vector3::ZERO,
        }
    }

    /// Its own, or those of its bounds.
    pub fn corners(&self) -> Vec<Vector3> {
        match self {
            Self::Hull(corners) | Self::Faces { corners, .. } => corners.iter().copied().map(super::outward).collect(),
            _ => {
                let sign =
                    |bits: u8| Vector3::from_array([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
                (0..8).map(|bits| sign(bits) * self.half_size()).collect()
            }
        }
    }

    /// Whether it is a box if its corners are a box's.
    pub fn may_be_a_box(&self) -> bool {
        match self {
            Self::Faces { corners, .. } => corners.len() == 36,
            other => matches!(other, Self::Simple(Geometry::Box(_)) | Self::Hull(_)),
        }
    }
}

pub fn add_shape(scenery: &mut Scenery, shape: Gd<Shape3D>, transform: Transform3D, purpose: Purpose) -> Result<()> {
    let kind = shape.get_class();
    Form::of(shape)
        .map_or_else(|| mistake(format!("a {kind} cannot be baked")), |form| form.add_to(scenery, transform, purpose))
}

/// If the shape is one, and its transform makes sense.
pub fn boundary_of(shape: &Gd<Shape3D>, transform: Transform3D, purpose: Purpose) -> Option<Boundary> {
    let plane = shape.clone().try_cast::<WorldBoundaryShape3D>().ok()?.get_plane();
    let [x, y, z] = transform.basis.to_cols().map(inward);
    // A normal goes by the inverse transpose.
    let normal =
        (y.cross(z) * plane.normal.x + z.cross(x) * plane.normal.y + x.cross(y) * plane.normal.z) / x.dot(y.cross(z));
    let point = inward(transform * (plane.normal * plane.d / plane.normal.length_squared()));
    Some(Boundary { point, normal: normal.try_normalize()?, purpose }).filter(|_| point.is_finite())
}

pub fn add_boundary(scenery: &mut Scenery, boundary: &Boundary, reach: Extent, grid: &ww::Grid) -> Result<()> {
    let corners = boundary.corners_within(reach);
    if corners.is_empty() {
        return Ok(());
    }
    boundary.purpose_on(grid).add(scenery, Geometry::Hull(&corners), ww::Transform::at(Vec3::ZERO))
}

pub fn add_navmesh(
    scenery: &mut Scenery,
    mesh: Gd<NavigationMesh>,
    transform: Transform3D,
    purpose: Purpose,
) -> Result<()> {
    let polygons: Vec<_> = (0..mesh.get_polygon_count()).map(|index| mesh.get_polygon(index)).collect();
    let indices: Vec<u32> = polygons.iter().flat_map(|polygon| polygon.as_slice()).map(|&index| index as u32).collect();
    let corner_counts: Vec<u32> = polygons.iter().map(|polygon| polygon.len() as u32).collect();
    let vertices = all_inward(mesh.get_vertices());
    let navmesh = Navmesh {
        corner_counts: Some(&corner_counts),
        inset: mesh.get_agent_radius(),
        ..Navmesh::new(&vertices, &indices)
    };
    purpose.add(scenery, Geometry::Navmesh(navmesh), transform_in(transform))
}

/// None if their owner is disabled.
pub fn shapes_of(body: &CollisionObject3D, owner: u32) -> impl Iterator<Item = Gd<Shape3D>> {
    let count = if body.is_shape_owner_disabled(owner) { 0 } else { body.shape_owner_get_shape_count(owner) };
    (0..count).filter_map(move |index| body.shape_owner_get_shape(owner, index))
}

/// `get_faces` keeps its answer when a surface is edited in place.
fn faces_of(mesh: Gd<godot::classes::Mesh>) -> Vec<Vec3> {
    let has_only_triangles = |mesh: &Gd<ArrayMesh>| {
        (0..mesh.get_surface_count())
            .all(|surface| mesh.surface_get_primitive_type(surface) == PrimitiveType::TRIANGLES)
    };
    let Some(mesh) = mesh.clone().try_cast().ok().filter(has_only_triangles) else {
        return all_inward(mesh.get_faces());
    };
    let of_surface = |surface| {
        let arrays = mesh.surface_get_arrays(surface);
        let array = |kind: ArrayType| arrays.get(kind.ord() as usize).unwrap_or_default();
        let vertices = all_inward(array(ArrayType::VERTEX).try_to().unwrap_or_default());
        let indices: PackedInt32Array = array(ArrayType::INDEX).try_to().unwrap_or_default();
        if indices.is_empty() {
            return vertices;
        }
        indices.as_slice().iter().filter_map(|&index| vertices.get(index as usize).copied()).collect()
    };
    (0..mesh.get_surface_count()).flat_map(of_surface).collect()
}
