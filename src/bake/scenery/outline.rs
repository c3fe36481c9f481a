//! 2D shapes, and the prisms that they stand for.

use glam::DVec2;

use super::lathe::circle;
use crate::Result;
use crate::error::ensure;

/// Twice the area, which is above 0 if the corners go round from x toward y.
pub(super) fn doubled_area(corners: impl Iterator<Item = DVec2> + Clone) -> f64 {
    let first = corners.clone().next().unwrap_or_default();
    corners.clone().zip(corners.skip(1)).map(|(a, b)| (a - first).perp_dot(b - first)).sum()
}

/// Triangles that fill a polygon.
pub(super) fn triangles(corners: &[DVec2]) -> Result<Vec<[u32; 3]>> {
    let mut indices = Vec::<u32>::new();
    earcut::Earcut::new().earcut(corners.iter().map(|corner| corner.to_array()), &[], &mut indices);
    let triangles = indices.as_chunks().0.to_vec();
    let area_of = |triangle: &[u32; 3]| doubled_area(triangle.iter().map(|&corner| corners[corner as usize])).abs();
    let (filled, whole) = (triangles.iter().map(area_of).sum::<f64>(), doubled_area(corners.iter().copied()).abs());
    ensure!(filled > 0.0, "the polygon has no area");
    ensure!((filled - whole).abs() <= 1e-3 * filled, "the polygon crosses itself");
    Ok(triangles)
}

/// The corners around a segment with round ends, whose radius is so many cells.
pub(super) fn stroke([from, to]: [DVec2; 2], radius: f64, cells: f64) -> Vec<DVec2> {
    if radius == 0.0 {
        return vec![from, to];
    }
    let along = (to - from).normalize_or(DVec2::X);
    circle(cells)
        .into_iter()
        .map(|corner| if corner.x > 0.0 { to } else { from } + along.rotate(corner) * radius)
        .collect()
}
