//! The contours of steep faces: each is cut into the parts that lie in one column.

use glam::{DVec2, DVec3, Vec3Swizzles};
use smallvec::SmallVec;

use super::face::Face;
use super::probe::Work;
use crate::Result;
use crate::level::{Contour, ContourKind};
use crate::memory::TryGrow;
use crate::space::{Column, Rect, Segment, floor, height_of};

/// A part that leans less than this far, in cells, is one upright piece.
const UPRIGHT: f64 = 0.2;

/// A triangle cut by a square has seven corners at most.
type Polygon = SmallVec<[DVec3; 8]>;

/// Adds a wall's contours within `rect`.
pub(super) fn trace_wall(
    face: &Face,
    rect: Rect,
    work: &mut Work,
    contours: &mut Vec<(Column, Contour)>,
) -> Result<()> {
    let fall = face.normal.xz().normalize_or(DVec2::X);
    let lean = |corners: &[DVec3]| range(corners.iter().map(|corner| corner.xz().dot(fall)));
    let [back, front] = lean(&face.corners);
    if front - back < 0.01 {
        return trace_upright(face, fall.perp(), rect, work, contours);
    }
    let [min, max] = face.bounds();
    for z in floor(min.z).max(rect.min.z)..floor(max.z).min(rect.max.z) + 1 {
        let row = slab(&face.corners, 2, z);
        let [left, right] = range(row.iter().map(|corner| corner.x));
        for x in floor(left).max(rect.min.x)..floor(right).min(rect.max.x) + 1 {
            work.spend(0)?;
            let (column, part) = (Column { x, z }, slab(&row, 0, x));
            let ([low, high], [back, front]) = (range(part.iter().map(|corner| corner.y)), lean(&part));
            let mut add = |line: Option<Segment>, heights: [f64; 2]| {
                let contour = |line| (column, Contour::new(ContourKind::Wall, column, line, heights.map(height_of)));
                line.map_or(Ok(()), |line| contours.try_push(contour(line)))
            };
            if front - back < UPRIGHT {
                add(longest(&part, fall.perp()), [low, high])?;
            } else {
                add(chord(&part, low + 0.15 * (high - low)), [low, low.midpoint(high)])?;
                add(chord(&part, high - 0.15 * (high - low)), [low.midpoint(high), high])?;
            }
        }
    }
    Ok(())
}

/// Most walls are a line in plan, and need no cutting of polygons.
fn trace_upright(
    face: &Face,
    along: DVec2,
    rect: Rect,
    work: &mut Work,
    contours: &mut Vec<(Column, Contour)>,
) -> Result<()> {
    let mut corners = face.corners;
    corners.sort_unstable_by(|a, b| a.xz().dot(along).total_cmp(&b.xz().dot(along)));
    let [first, middle, last] = corners;
    let line = Segment(first.xz(), last.xz());
    let bend = (middle - first).xz().dot(along) / (last - first).xz().dot(along);
    let straight = |share: f64| first.y + (last.y - first.y) * share;
    let bent = |share: f64| match share {
        _ if share < bend => first.y + (middle.y - first.y) * share / bend,
        _ if share > bend => last.y + (middle.y - last.y) * (1.0 - share) / (1.0 - bend),
        _ => middle.y,
    };
    each_piece(line, rect, |column, [from, to]| {
        work.spend(0)?;
        let ys = [straight(from), straight(to), bent(from), bent(to), bent(bend.max(from).min(to))];
        let piece = Segment(line.at(from), line.at(to));
        contours
            .try_push((column, Contour::new(ContourKind::Wall, column, piece, range(ys.into_iter()).map(height_of))))
    })
}

/// Visits the columns of `rect` that a line runs through, each with the shares of the line at which it enters and leaves.
pub(super) fn each_piece(
    line: Segment,
    rect: Rect,
    mut visit: impl FnMut(Column, [f64; 2]) -> Result<()>,
) -> Result<()> {
    let along = line.1 - line.0;
    // The shares between which one coordinate lies from `low` to `high`.
    let within = |axis: usize, [low, high]: [i32; 2], [from, to]: [f64; 2]| {
        let [a, b] = [low, high].map(|limit| (f64::from(limit) - line.0[axis]) / along[axis]);
        if along[axis] == 0.0 { [from, to] } else { [from.max(a.min(b)), to.min(a.max(b))] }
    };
    let cells = |axis: usize, shares: [f64; 2], least: i32, most: i32| {
        let [a, b] = shares.map(|share| floor(line.0[axis] + along[axis] * share));
        a.min(b).max(least)..a.max(b).min(most) + 1
    };
    for z in cells(1, [0.0, 1.0], rect.min.z, rect.max.z) {
        let row = within(1, [z, z + 1], [0.0, 1.0]);
        for x in cells(0, row, rect.min.x, rect.max.x) {
            let [from, to] = within(0, [x, x + 1], row);
            if from < to {
                visit(Column { x, z }, [from, to])?;
            }
        }
    }
    Ok(())
}

fn range(values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold([f64::MAX, f64::MIN], |[least, most], value| [least.min(value), most.max(value)])
}

fn sides(polygon: &[DVec3]) -> impl Iterator<Item = (DVec3, DVec3)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// The part of a polygon that lies in one row of cells along an axis.
fn slab(polygon: &[DVec3], axis: usize, cell: i32) -> Polygon {
    let half = |polygon: &[DVec3], limit: f64, sign: f64| {
        let mut kept = Polygon::new();
        for (from, to) in sides(polygon) {
            let [near, far] = [from, to].map(|corner| (corner[axis] - limit) * sign);
            kept.extend((near >= 0.0).then_some(from));
            kept.extend((near * far < 0.0).then(|| from.lerp(to, near / (near - far))));
        }
        kept
    };
    half(&half(polygon, cell.into(), 1.0), f64::from(cell) + 1.0, -1.0)
}

fn longest(polygon: &[DVec3], along: DVec2) -> Option<Segment> {
    let corners = || polygon.iter().map(|corner| corner.xz());
    let order = |a: &DVec2, b: &DVec2| a.dot(along).total_cmp(&b.dot(along));
    Some(Segment(corners().min_by(order)?, corners().max_by(order)?))
}

/// Where a polygon is at one height.
fn chord(polygon: &[DVec3], y: f64) -> Option<Segment> {
    let crossing = sides(polygon).filter(|(from, to)| (from.y <= y) != (to.y <= y));
    let mut cuts = crossing.map(|(from, to)| from.lerp(to, (y - from.y) / (to.y - from.y)).xz());
    Some(Segment(cuts.next()?, cuts.next()?))
}
