//! Where triangles meet the probes: vertical lines through the columns, and level lines across their sides.

use std::ops::Range;

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::columns::ColumnSet;
use super::face::{Face, Shell};
use crate::level::{PROBE, Side};
use crate::limits::MAX_CELLS;
use crate::memory::TryGrow;
use crate::space::{CELL_HEIGHT, Column, Height, Rect, floor, height_of};
use crate::{Result, check};

/// How far, in cells, a triangle may miss a probe and still hit it. This closes cracks between triangles.
pub(super) const RIM: f64 = 0.025;

/// Heights are rounded to this, so that a floor whose corners are a hair off still comes out level.
const HEIGHT_STEP: Height = CELL_HEIGHT / 32;

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub face: u32,
    pub height: Height,
    pub faces_up: bool,
    /// Near an edge, where the next triangle is probably hit too.
    pub on_rim: bool,
    pub is_paired: bool,
}

/// A steep triangle across the line between two probes.
#[derive(Clone, Copy)]
pub(super) struct WallHit {
    pub shell: Shell,
    /// How far from the first probe to the second it stands, from 0 to 1.
    pub along: f32,
    pub low: Height,
    pub high: Height,
}

/// A count of the probes that a bake has made. It refuses triangles that pile up without end, before they fill the memory.
#[derive(Clone, Copy, Default)]
pub(crate) struct Work(pub u64);

impl Work {
    #[inline]
    pub fn spend(&mut self, probes: usize) -> Result<()> {
        self.0 += probes as u64 + 1;
        check::at_most("cells under the triangles of one bake", self.0, 4 * MAX_CELLS)
    }
}

pub(super) struct Probes<'a> {
    /// Each with the index of its column.
    pub hits: Vec<(u32, Hit)>,
    /// Each with the [index](side_index) of its side.
    pub wall_hits: Vec<(u32, WallHit)>,
    rect: Rect,
    /// No others get hits.
    columns: &'a ColumnSet,
    work: &'a mut Work,
}

/// Shifted so that probes stand on whole numbers.
fn shifted_corners(face: &Face) -> [DVec3; 3] {
    face.corners.map(|corner| corner - DVec3::new(PROBE.x, 0.0, PROBE.y))
}

/// For each edge of a triangle in plan, the way inward and a point on it.
fn edges_of([a, b, c]: [DVec3; 3]) -> [(DVec2, DVec2); 3] {
    let turn = -(b - a).cross(c - a).y.signum();
    let inward = |from: DVec3, to: DVec3| ((to - from).xz().perp().normalize() * turn, from.xz());
    [inward(a, b), inward(b, c), inward(c, a)]
}

#[inline]
fn rounded(y: f64) -> Height {
    (height_of(y) + HEIGHT_STEP / 2) & !(HEIGHT_STEP - 1)
}

/// The height of all the hits of a face, if it is level.
pub(super) fn level_of(face: &Face) -> Option<Height> {
    let [a, b, c] = face.corners;
    (a.y == b.y && b.y == c.y).then(|| rounded(a.y))
}

/// The columns of `rect` whose probes a face hits: each z with its range of x. The face is not upright.
#[inline]
pub(super) fn each_row(face: &Face, rect: Rect) -> impl Iterator<Item = (i32, Range<i32>)> + use<> {
    let corners @ [a, b, c] = shifted_corners(face);
    let (min, max) = (a.min(b).min(c), a.max(b).max(c));
    let edges = edges_of(corners);
    whole_numbers(min.z - RIM, max.z + RIM, rect.min.z, rect.max.z).map(move |z| {
        let (mut left, mut right) = (min.x - RIM, max.x + RIM);
        for (inward, on) in edges.iter().filter(|(inward, _)| inward.x != 0.0) {
            let limit = on.x - (RIM + inward.y * (f64::from(z) - on.y)) / inward.x;
            if inward.x > 0.0 { left = left.max(limit) } else { right = right.min(limit) }
        }
        (z, whole_numbers(left, right, rect.min.x, rect.max.x))
    })
}

/// `None` for a side that does not belong to a column of `rect`.
pub(super) fn side_index(rect: Rect, side: Side) -> Option<usize> {
    rect.contains(side.column).then(|| 2 * rect.index(side.column) + usize::from(side.is_south()))
}

impl<'a> Probes<'a> {
    pub fn new(rect: Rect, columns: &'a ColumnSet, work: &'a mut Work) -> Self {
        Self { hits: Vec::new(), wall_hits: Vec::new(), rect, columns, work }
    }

    pub fn add(&mut self, index: usize, face: &Face, makes_fences: bool) -> Result<()> {
        if !face.is_upright() {
            self.hit_columns(face, index as u32)?;
        }
        if face.is_a_wall() && makes_fences {
            let corners = shifted_corners(face);
            self.cross_sides(corners, false, face.finish.shell)?;
            self.cross_sides(corners.map(Vec3Swizzles::zyx), true, face.finish.shell)?;
        }
        Ok(())
    }

    fn hit_columns(&mut self, face: &Face, index: u32) -> Result<()> {
        let corners @ [a, b, c] = shifted_corners(face);
        let (low, high) = (a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y));
        let normal = (b - a).cross(c - a);
        let edges = edges_of(corners);
        let (level, faces_up) = (level_of(face), face.faces_up());
        for (z, row) in each_row(face, self.rect) {
            self.work.spend(row.len())?;
            self.hits.make_room(row.len())?;
            for run in self.columns.runs(z, row) {
                let first = self.rect.index(Column { x: run.start, z }) as u32;
                for (x, column) in run.zip(first..) {
                    let probe = DVec2::new(x.into(), z.into());
                    let y = || a.y - normal.xz().dot(probe + 0.5 - PROBE - a.xz()) / normal.y;
                    let height = level.unwrap_or_else(|| rounded(y().max(low).min(high)));
                    let on_rim = edges.iter().fold(false, |is, (inward, on)| is | (inward.dot(probe - *on) < RIM));
                    self.hits.push((column, Hit { face: index, height, faces_up, on_rim, is_paired: false }));
                }
            }
        }
        Ok(())
    }

    /// Cuts a triangle along each row of probes. For south sides it comes with x and z swapped.
    fn cross_sides(&mut self, [a, b, c]: [DVec3; 3], south: bool, shell: Shell) -> Result<()> {
        let swapped = |column: Column| if south { Column { x: column.z, z: column.x } } else { column };
        let (first, last) = (swapped(self.rect.min), swapped(self.rect.max));
        for z in whole_numbers(a.z.min(b.z).min(c.z), a.z.max(b.z).max(c.z), first.z, last.z) {
            let row = f64::from(z);
            let cut = |(p, q): (DVec3, DVec3)| {
                ((p.z <= row) != (q.z <= row)).then(|| p.lerp(q, (row - p.z) / (q.z - p.z)).xy())
            };
            let mut cuts = [(a, b), (b, c), (c, a)].into_iter().filter_map(cut);
            let (Some(p), Some(q)) = (cuts.next(), cuts.next()) else { continue };
            let (left, right) = if p.x <= q.x { (p, q) } else { (q, p) };
            let sides = whole_numbers(floor(left.x).into(), right.x, first.x, last.x);
            self.work.spend(sides.len())?;
            for x in sides {
                let (start, end) = (left.x.max(x.into()), right.x.min(f64::from(x) + 1.0));
                let y_at = |x: f64| left.y + (right.y - left.y) * (x - left.x) / (right.x - left.x);
                let ys = if left.x < right.x { [y_at(start), y_at(end)] } else { [left.y, right.y] };
                let index = 2 * self.rect.index(swapped(Column { x, z })) + usize::from(south);
                let along = (start.midpoint(end) - f64::from(x)) as f32;
                let (low, high) = (height_of(ys[0].min(ys[1])), height_of(ys[0].max(ys[1])));
                self.wall_hits.try_push((index as u32, WallHit { shell, along, low, high }))?;
            }
        }
        Ok(())
    }
}

/// The whole numbers from `from` to `to` that also lie from `least` to `most`.
#[inline]
pub(super) fn whole_numbers(from: f64, to: f64, least: i32, most: i32) -> Range<i32> {
    floor(-from).saturating_neg().max(least)..floor(to).min(most) + 1
}
