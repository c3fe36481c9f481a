//! Convex hulls, one point at a time. Points are rounded to a fine lattice, on which every test is exact.

use glam::{DVec3, Vec3};
use rustc_hash::FxHashSet;

use crate::error::ensure;
use crate::limits::MAX_HULL_POINTS;
use crate::{Result, check};

/// Along the longest side. Volumes then stay whole numbers that a float holds exactly.
const STEPS: f64 = 65536.0;

/// The hull's triangles, with `(b - a) × (c - a)` pointing out.
pub(super) fn triangles(points: &[Vec3]) -> Result<Vec<[u32; 3]>> {
    ensure!(points.len() >= 4, "the hull has {} points; it needs at least 4", points.len());
    check::at_most("points of one hull", points.len() as u64, MAX_HULL_POINTS)?;
    let exact = || points.iter().map(|point| point.as_dvec3());
    let (min, max) = (exact().fold(DVec3::MAX, DVec3::min), exact().fold(DVec3::MIN, DVec3::max));
    let scale = STEPS / (max - min).max_element().max(f64::MIN_POSITIVE * STEPS);
    let points: Vec<DVec3> = exact().map(|point| ((point - min) * scale).round()).collect();
    let at = |index: u32| points[index as usize];
    let normal = |[a, b, c]: [u32; 3]| (at(b) - at(a)).cross(at(c) - at(a));
    let height = |face: [u32; 3], point: u32| normal(face).dot(at(point) - at(face[0]));

    let farthest = |measure: &dyn Fn(u32) -> f64| {
        (0..points.len() as u32).max_by(|&a, &b| measure(a).total_cmp(&measure(b))).unwrap_or(0)
    };
    let b = farthest(&|point| at(point).distance_squared(at(0)));
    let c = farthest(&|point| normal([0, b, point]).length_squared());
    let d = farthest(&|point| height([0, b, c], point).abs());
    ensure!(height([0, b, c], d) != 0.0, "the hull's points all lie in one plane");
    let (b, c) = if height([0, b, c], d) < 0.0 { (b, c) } else { (c, b) };

    let mut faces = vec![[0, b, c], [0, d, b], [b, d, c], [c, d, 0]];
    let (mut seen, mut edges) = (Vec::new(), FxHashSet::default());
    for point in 0..points.len() as u32 {
        seen.clear();
        seen.extend(
            faces.extract_if(.., |&mut face| height(face, point) > 0.0).flat_map(|[a, b, c]| [(a, b), (b, c), (c, a)]),
        );
        edges.clear();
        edges.extend(seen.iter().copied());
        faces.extend(
            seen.iter().filter(|&&(from, to)| !edges.contains(&(to, from))).map(|&(from, to)| [from, to, point]),
        );
    }
    Ok(faces)
}
