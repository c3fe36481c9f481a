//! Collision shapes as triangles, three corners each, with (b - a) × (c - a) pointing out of the solid.

use std::f32::consts::TAU;

use godot::classes::{
    BoxShape3D, CapsuleShape3D, ConcavePolygonShape3D, ConvexPolygonShape3D, CylinderShape3D, HeightMapShape3D,
    MeshLibrary, Shape3D, SphereShape3D, StaticBody3D,
};

use crate::prelude::*;

pub type Triangles = Vec<Vector3>;

/// Appends triangles, keeping them outward if the transform mirrors.
pub fn append(into: &mut Triangles, triangles: &[Vector3], transform: Transform3D) {
    let order = if transform.basis.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
    into.extend(triangles.chunks_exact(3).flat_map(|corners| order.map(|corner| transform * corners[corner])));
}

pub fn of_item(library: &MeshLibrary, item: i32) -> Triangles {
    let (parts, mut triangles): (Vec<Variant>, _) = (library.get_item_shapes(item).iter_shared().collect(), Vec::new());
    for pair in parts.chunks_exact(2) {
        if let (Ok(shape), Ok(transform)) = (pair[0].try_to(), pair[1].try_to()) {
            append(&mut triangles, &of_shape(shape), transform);
        }
    }
    triangles
}

pub fn of_body(body: &StaticBody3D, into: &mut Triangles) {
    for owner in body
        .get_shape_owners()
        .as_slice()
        .iter()
        .map(|&owner| owner as u32)
        .filter(|&owner| !body.is_shape_owner_disabled(owner))
    {
        for shape in
            (0..body.shape_owner_get_shape_count(owner)).filter_map(|index| body.shape_owner_get_shape(owner, index))
        {
            append(into, &of_shape(shape), body.get_global_transform() * body.shape_owner_get_transform(owner));
        }
    }
}

fn of_shape(shape: Gd<Shape3D>) -> Triangles {
    // Rings of these radii at these heights.
    let lathe = |rings: &[(f32, f32)]| {
        let around = |&(radius, y): &(f32, f32)| {
            (0..12u8)
                .map(move |step| libm::sincosf(f32::from(step) * TAU / 12.0))
                .map(move |(sin, cos)| Vector3::new(radius * cos, y, radius * sin))
        };
        hull(&rings.iter().flat_map(around).collect::<Vec<_>>())
    };
    let capsule = |radius: f32, height: f32| {
        let cap =
            [(0.1, 0.0), (0.71, 0.29), (1.0, 1.0)].map(|(out, down)| (out * radius, height / 2.0 - down * radius));
        lathe(&[cap, cap.map(|(radius, y)| (radius, -y))].concat())
    };
    match_class! { shape,
        shape @ BoxShape3D => {
            let corner = |bits: u8| Vector3::new(f32::from(bits & 1) - 0.5, f32::from(bits >> 1 & 1) - 0.5, f32::from(bits >> 2) - 0.5) * shape.get_size();
            [2, 6, 7, 2, 7, 3, 0, 1, 5, 0, 5, 4, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6].map(corner).into()
        },
        shape @ ConvexPolygonShape3D => hull(shape.get_points().as_slice()),
        // Godot's faces run the other way round.
        shape @ ConcavePolygonShape3D => shape.get_faces().as_slice().iter().rev().copied().collect(),
        shape @ CylinderShape3D => lathe(&[-0.5, 0.5].map(|end| (shape.get_radius(), end * shape.get_height()))),
        shape @ CapsuleShape3D => capsule(shape.get_radius(), shape.get_height()),
        shape @ SphereShape3D => capsule(shape.get_radius(), 2.0 * shape.get_radius()),
        shape @ HeightMapShape3D => of_heights(shape.get_map_data().as_slice(), shape.get_map_width() as usize),
        _ => Vec::new(),
    }
}

fn of_heights(heights: &[f32], width: usize) -> Triangles {
    let depth = heights.len() / width.max(1);
    let at = |x: usize, z: usize| {
        Vector3::new(x as f32 - (width - 1) as f32 / 2.0, heights[z * width + x], z as f32 - (depth - 1) as f32 / 2.0)
    };
    let square = |(x, z)| [at(x - 1, z - 1), at(x - 1, z), at(x, z), at(x - 1, z - 1), at(x, z), at(x, z - 1)];
    // A height that is not finite is a hole.
    (1..depth)
        .flat_map(|z| (1..width).map(move |x| (x, z)))
        .map(square)
        .filter(|corners| corners.iter().all(|corner| corner.is_finite()))
        .flatten()
        .collect()
}

/// Points that lie in one plane enclose nothing.
fn hull(points: &[Vector3]) -> Triangles {
    let rows: Vec<Vec<f64>> =
        points.iter().filter(|point| point.is_finite()).map(|point| point.to_array().map(f64::from).into()).collect();
    let Ok(hull) = chull::ConvexHullWrapper::try_new(&rows, None) else { return Vec::new() };
    let (vertices, indices) = hull.vertices_indices();
    let vertices: Vec<Vector3> =
        vertices.iter().map(|row| Vector3::new(row[0] as f32, row[1] as f32, row[2] as f32)).collect();
    let inside = vertices.iter().sum::<Vector3>() / vertices.len() as f32;
    let outward =
        |[a, b, c]: [Vector3; 3]| if (b - a).cross(c - a).dot(a - inside) < 0.0 { [a, c, b] } else { [a, b, c] };
    indices.chunks_exact(3).flat_map(|corners| outward([0, 1, 2].map(|corner| vertices[corners[corner]]))).collect()
}
