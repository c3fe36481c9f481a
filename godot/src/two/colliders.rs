//! Collision shapes, as the library takes them.

use godot::classes::{
    CapsuleShape2D, CircleShape2D, ConcavePolygonShape2D, ConvexPolygonShape2D, RectangleShape2D, SegmentShape2D,
    Shape2D, WorldBoundaryShape2D,
};
use wendway::{Geometry, Result, Role, Scenery, Vec2};

use super::{inward, outward};
use crate::boundaries::{Boundary, Extent};
use crate::prelude::*;
use crate::scenery::Purpose;

/// Where a 2D shape lies.
#[derive(Clone, Copy)]
pub struct Placing {
    pub transform: Transform2D,
    pub is_side_view: bool,
}

fn point_in(point: Vector2) -> Vec2 {
    Vec2::new(point.x, point.y)
}

impl Placing {
    fn add(self, scenery: &mut Scenery, geometry: Geometry, purpose: Purpose) -> Result<()> {
        let [x_axis, down, origin] = [self.transform.a, self.transform.b, self.transform.origin].map(inward);
        let [y_axis, z_axis] = if self.is_side_view { [down, Vec3::Y] } else { [Vec3::Y, down] };
        purpose.add(scenery, geometry, ww::Transform { x_axis, y_axis, z_axis, origin })
    }

    /// A one-way shape lets bodies through along its own y. Only where that is up is it a platform.
    pub fn purpose_of_a_solid(self, is_one_way: bool) -> Purpose {
        let is_level = self.transform.b.y > self.transform.b.x.abs();
        let role = if is_one_way && self.is_side_view && is_level { Role::OneWay } else { Role::Solid };
        Purpose { role, ..Purpose::SOLID }
    }

    pub fn add_polygon(self, scenery: &mut Scenery, corners: &[Vector2], purpose: Purpose) -> Result<()> {
        self.add(scenery, Geometry::Polygon(&corners.iter().copied().map(point_in).collect::<Vec<_>>()), purpose)
    }

    pub fn add_shape(self, scenery: &mut Scenery, shape: Gd<Shape2D>, purpose: Purpose) -> Result<()> {
        let segment = |from, to, radius| Geometry::Segment { from: point_in(from), to: point_in(to), radius };
        match_class! { shape,
            shape @ CircleShape2D => self.add(scenery, Geometry::Circle(shape.get_radius()), purpose),
            shape @ SegmentShape2D => self.add(scenery, segment(shape.get_a(), shape.get_b(), 0.0), purpose),
            shape @ CapsuleShape2D => {
                let end = Vector2::DOWN * (shape.get_height() / 2.0 - shape.get_radius());
                self.add(scenery, segment(-end, end, shape.get_radius()), purpose)
            },
            shape @ RectangleShape2D => {
                self.add_polygon(scenery, &outline([Vector2::RIGHT, Vector2::DOWN].map(|side| side * shape.get_size())), purpose)
            },
            shape @ ConvexPolygonShape2D => self.add_polygon(scenery, shape.get_points().as_slice(), purpose),
            shape @ ConcavePolygonShape2D => {
                let ends = shape.get_segments();
                let mut lines = ends.as_slice().as_chunks().0.iter().filter(|[from, to]| from != to);
                lines.try_for_each(|&[from, to]| self.add(scenery, segment(from, to, 0.0), purpose))
            },
            other => mistake(format!("a {} cannot be baked", other.get_class())),
        }
    }
}

/// If the shape is one, and its transform makes sense.
pub fn boundary_of(shape: &Gd<Shape2D>, transform: Transform2D, purpose: Purpose) -> Option<Boundary> {
    let shape = shape.clone().try_cast::<WorldBoundaryShape2D>().ok()?;
    let (normal, point) = (shape.get_normal(), inward(transform * (shape.get_normal() * shape.get_distance())));
    let across = transform.basis_xform(normal.orthogonal()).orthogonal();
    let normal = inward(across * across.dot(transform.basis_xform(normal)).signum()).try_normalize()?;
    Some(Boundary { point, normal, purpose }).filter(|_| point.is_finite())
}

pub fn add_boundary(scenery: &mut Scenery, boundary: &Boundary, reach: Extent, grid: &ww::Grid) -> Result<()> {
    let corners = boundary.corners_within(reach.map(|corner| corner.with_y(0.0)));
    let mut corners: Vec<Vector2> = corners.into_iter().map(outward).collect();
    let middle = corners.iter().sum::<Vector2>() / corners.len() as f32;
    corners.sort_by(|a, b| middle.angle_to_point(*a).total_cmp(&middle.angle_to_point(*b)));
    corners.dedup_by(|a, b| a.distance_to(*b) < 0.001);
    if corners.len() < 3 {
        return Ok(());
    }
    let placing = Placing { transform: Transform2D::IDENTITY, is_side_view: grid.is_side_view() };
    placing.add_polygon(scenery, &corners, boundary.purpose_on(grid))
}

/// The corners of a parallelogram about the origin.
pub fn outline([across, along]: [Vector2; 2]) -> [Vector2; 4] {
    [-across - along, across - along, across + along, along - across].map(|corner| corner / 2.0)
}
