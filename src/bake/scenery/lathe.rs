//! Triangles for boxes and for what is round. They enclose the true shape, so that whoever clears them clears that.

use std::f64::consts::{PI, TAU};

use glam::{DVec2, DVec3, Vec3};

use crate::Result;
use crate::bake::raster::{Model, Winding};

/// How far, in cells, a corner may stand out from the true curve.
const BULGE: f64 = 1.0 / 16.0;

/// The corners of a regular polygon around the unit circle, with a side across each axis. They are as many as a circle with a
/// radius of so many cells needs.
pub(super) fn circle(cells: f64) -> Vec<DVec2> {
    let count = 4 * (PI / libm::acos(1.0 / (1.0 + BULGE / cells)) / 4.0).ceil().clamp(2.0, 32.0) as usize;
    let corner = |index: usize| {
        let (sin, cos) = libm::sincos(TAU * (index as f64 + 0.5) / count as f64);
        DVec2::new(cos, sin) / libm::cos(PI / count as f64)
    };
    (0..count).map(corner).collect()
}

pub(super) fn cuboid(size: Vec3) -> Result<Model> {
    let half = size.as_dvec3() / 2.0;
    let square = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)].map(|(x, z)| DVec2::new(x * half.x, z * half.z));
    turn(&square, &[DVec2::new(1.0, -half.y), DVec2::new(1.0, half.y)])
}

/// `cells` is the radius in cells.
pub(super) fn round(radius: f64, shaft: f64, is_capped: bool, cells: f64) -> Result<Model> {
    let circle = circle(cells);
    let quarter = if is_capped { &circle[..circle.len() / 4] } else { &[DVec2::X][..] };
    let upper = quarter.iter().map(|corner| *corner * radius + DVec2::Y * shaft / 2.0);
    let profile: Vec<DVec2> = upper.clone().rev().map(|ring| ring * DVec2::new(1.0, -1.0)).chain(upper).collect();
    turn(&circle, &profile)
}

/// Stacks copies of a convex outline, each scaled by a ring's x and lifted to its y, and closes both ends.
fn turn(outline: &[DVec2], rings: &[DVec2]) -> Result<Model> {
    let lift = |ring: DVec2, corner: DVec2| DVec3::new(corner.x * ring.x, ring.y, corner.y * ring.x).as_vec3();
    let vertices = rings.iter().flat_map(|&ring| outline.iter().map(move |&corner| lift(ring, corner))).collect();
    let mut model = Model { vertices, ..Model::default() };
    let (count, top) = (outline.len() as u32, (outline.len() * (rings.len() - 1)) as u32);
    let band = |below: u32| {
        let next = below - below % count + (below + 1) % count;
        [[below, below + count, next + count], [below, next + count, next]]
    };
    model.add(Winding::Outward, (0..top).flat_map(band))?;
    model.add(
        Winding::Outward,
        (1..count - 1).flat_map(|corner| [[0, corner, corner + 1], [top, top + corner + 1, top + corner]]),
    )?;
    Ok(model)
}
