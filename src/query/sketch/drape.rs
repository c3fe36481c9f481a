//! Cuts flat shapes into pieces that follow a surface.
//!
//! A polygon is halved along rows and columns of floors until each piece is nearly flat. A line is cut where it is farthest
//! from the surface, as Douglas and Peucker simplify one.

use glam::{DVec2, DVec3};

use super::surface::Surface;
use crate::Result;
use crate::memory::TryGrow;

/// A line's height is tried so many times in a cell.
const SAMPLES_A_CELL: f64 = 4.0;

/// No cut leaves a piece narrower than this, in cells.
const SLIVER: f64 = 1.0 / 64.0;

/// Gives the ends of each piece, in grid space.
pub(super) fn line(
    surface: &Surface,
    [from, to]: [DVec2; 2],
    visit: &mut impl FnMut([DVec3; 2]) -> Result<()>,
) -> Result<()> {
    let [start, end] = [from, to].map(|at| surface.point(at));
    let count = if surface.is_level() { 0 } else { (from.distance(to) * SAMPLES_A_CELL) as u32 };
    let error_at = |share: f64| (surface.height(from.lerp(to, share)) - start.lerp(end, share).y).abs();
    let shares = (1..count).map(|number| f64::from(number) / f64::from(count));
    match shares.map(|share| (error_at(share), share)).max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((error, share)) if error > surface.tolerance() => {
            let bend = from.lerp(to, share);
            line(surface, [from, bend], visit)?;
            line(surface, [bend, to], visit)
        }
        _ => visit([start, end]),
    }
}

/// Gives the corners of each piece of a convex polygon, in grid space. A triangle has its last twice.
pub(super) fn polygon(
    surface: &Surface,
    corners: &[DVec2],
    visit: &mut impl FnMut([DVec3; 4]) -> Result<()>,
) -> Result<()> {
    if let Some((axis, cut)) = middle_cut(corners).filter(|_| !is_flat(surface, corners)) {
        polygon(surface, &clipped(corners, |at| cut - at[axis])?, visit)?;
        return polygon(surface, &clipped(corners, |at| at[axis] - cut)?, visit);
    }
    let last = corners.len() - 1;
    for second in (1..last).step_by(2) {
        visit([0, second, second + 1, last.min(second + 2)].map(|place| surface.point(corners[place])))?;
    }
    Ok(())
}

fn sides(corners: &[DVec2]) -> impl Iterator<Item = (DVec2, DVec2)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

fn bounds(corners: &[DVec2]) -> [DVec2; 2] {
    corners.iter().fold([DVec2::MAX, DVec2::MIN], |[min, max], &at| [min.min(at), max.max(at)])
}

/// The axis and the place of the row or column that best halves a polygon, unless it lies between four floors.
fn middle_cut(corners: &[DVec2]) -> Option<(usize, f64)> {
    let [min, max] = bounds(corners);
    let axes = if max.x - min.x >= max.y - min.y { [0, 1] } else { [1, 0] };
    let cuts = axes.map(|axis| (axis, min[axis].midpoint(max[axis]).round()));
    cuts.into_iter().find(|&(axis, cut)| min[axis] + SLIVER < cut && cut < max[axis] - SLIVER)
}

/// The part of a convex polygon where `depth` is not negative.
fn clipped(corners: &[DVec2], depth: impl Fn(DVec2) -> f64) -> Result<Vec<DVec2>> {
    let mut part = Vec::new();
    for (from, to) in sides(corners) {
        if depth(from) >= 0.0 {
            part.try_push(from)?;
        }
        if depth(from) * depth(to) < 0.0 {
            part.try_push(from + (to - from) * (depth(from) / (depth(from) - depth(to))))?;
        }
    }
    Ok(part)
}

/// Whether the surface stays near the plane of a polygon's corners, along its sides and at each floor within.
fn is_flat(surface: &Surface, corners: &[DVec2]) -> bool {
    if surface.is_level() {
        return true;
    }
    let lifted = |at: DVec2| at.extend(surface.height(at));
    let first = lifted(corners[0]);
    let normal: DVec3 = sides(corners).map(|(from, to)| (lifted(from) - first).cross(lifted(to) - first)).sum();
    let is_near = |at: DVec2| normal.dot(lifted(at) - first).abs() <= surface.tolerance() * normal.z.abs();

    let along_a_side = |(from, to): (DVec2, DVec2)| {
        let count = (2.0 * from.distance(to)) as u32 + 1;
        (0..count).map(move |number| from.lerp(to, f64::from(number) / f64::from(count)))
    };
    let [min, max] = bounds(corners).map(|end| end.as_ivec2());
    let floors = (min.y..=max.y).flat_map(|z| (min.x..=max.x).map(move |x| DVec2::new(x.into(), z.into())));
    let is_within = |&at: &DVec2| sides(corners).all(|(from, to)| (to - from).perp_dot(at - from) > 0.0);
    sides(corners).flat_map(along_a_side).chain(floors.filter(is_within)).all(is_near)
}
