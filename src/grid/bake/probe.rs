//! Where triangles meet the probes: vertical lines through the columns, and level lines across their sides.

use glam::{DVec2, DVec3, Vec3Swizzles};

use crate::grid::cell::{CELL_HEIGHT, Column, Height, Rect, height_of};
use crate::grid::fences::Side;
use crate::grid::terrain::Surface;
use crate::limits::MAX_CELLS;
use crate::memory::TryGrow;
use crate::{Result, check};

/// Where in a column its probe stands. A little off centre, since designers often put edges exactly there.
const PROBE: DVec2 = DVec2::new(0.453, 0.447);

/// How far, in cells, a triangle may miss a probe and still hit it. This closes cracks between triangles.
pub(super) const RIM: f64 = 0.025;

/// A triangle no wider than this, in cells, has no area but for rounding.
const SLIVER: f64 = 1e-4;

/// Heights are rounded to this, so that a floor whose corners are a hair off still comes out level.
const HEIGHT_STEP: Height = CELL_HEIGHT / 32;

/// A triangle whose normal has less upward part than this is only a wall, neither a floor nor a ceiling.
const LEAST_TILT: f64 = 0.05;

#[derive(Clone, Copy)]
pub(super) struct Hit {
    pub column: Column,
    pub height: Height,
    pub faces_up: bool,
    /// Near an edge, where the next triangle is probably hit too.
    pub on_rim: bool,
    pub surface: Option<Surface>,
}

/// A steep triangle across the line between two probes.
#[derive(Clone, Copy)]
pub(super) struct WallHit {
    pub side: Side,
    /// How far from the first probe to the second it stands, from 0 to 1.
    pub along: f32,
    pub low: Height,
    pub high: Height,
}

pub(super) struct Probes {
    pub hits: Vec<Hit>,
    pub wall_hits: Vec<WallHit>,
    rect: Rect,
    cell_size: DVec3,
    least_upness: f64,
    flipped: bool,
    work: u64,
}

impl Probes {
    pub fn new(rect: Rect, cell_size: DVec3, max_slope: f32, flipped: bool) -> Self {
        let least_upness = libm::cos((f64::from(max_slope) + 0.01).to_radians());
        Self { hits: Vec::new(), wall_hits: Vec::new(), rect, cell_size, least_upness, flipped, work: 0 }
    }

    /// Takes a triangle in grid space. One without area is skipped.
    pub fn add(&mut self, corners: [DVec3; 3], surface: Option<Surface>) -> Result<()> {
        // Shifted so that probes stand on whole numbers, and rotated so that rounding ignores which corner came first.
        let mut corners = corners.map(|corner| corner - DVec3::new(PROBE.x, 0.0, PROBE.y));
        let least = (0..3).reduce(|a, b| if corners[b].to_array() < corners[a].to_array() { b } else { a });
        corners.rotate_left(least.unwrap_or(0));
        let [a, b, c] = corners;
        if (b - a).cross(c - a).length() <= SLIVER * a.distance(b).max(b.distance(c)).max(c.distance(a)) {
            return Ok(());
        }
        let normal = ((b - a) * self.cell_size).cross((c - a) * self.cell_size).normalize();
        let upness = if self.flipped { -normal.y } else { normal.y };
        if upness.abs() >= LEAST_TILT {
            self.hit_columns(corners, upness > 0.0, surface.filter(|_| upness >= self.least_upness))?;
        }
        if upness.abs() < self.least_upness {
            self.cross_sides(corners, false)?;
            self.cross_sides(corners.map(Vec3Swizzles::zyx), true)?;
        }
        Ok(())
    }

    /// Refuses a mesh whose triangles pile up without end, before its hits fill the memory.
    fn spend(&mut self, probes: usize) -> Result<()> {
        self.work += probes as u64 + 1;
        check::at_most("cells under the triangles of one bake", self.work, 4 * MAX_CELLS)
    }

    fn hit_columns(&mut self, [a, b, c]: [DVec3; 3], faces_up: bool, surface: Option<Surface>) -> Result<()> {
        let (min, max, normal) = (a.min(b).min(c), a.max(b).max(c), (b - a).cross(c - a));
        let inward = |from: DVec3, to: DVec3| ((to - from).xz().perp().normalize() * -normal.y.signum(), from.xz());
        let edges = [inward(a, b), inward(b, c), inward(c, a)];
        for z in whole_numbers(min.z - RIM, max.z + RIM, self.rect.min.z, self.rect.max.z) {
            let (mut left, mut right) = (min.x - RIM, max.x + RIM);
            for (inward, on) in edges.into_iter().filter(|(inward, _)| inward.x != 0.0) {
                let limit = on.x - (RIM + inward.y * (f64::from(z) - on.y)) / inward.x;
                if inward.x > 0.0 { left = left.max(limit) } else { right = right.min(limit) }
            }
            let row = whole_numbers(left, right, self.rect.min.x, self.rect.max.x);
            self.spend(row.len())?;
            self.hits.make_room(row.len())?;
            for x in row {
                let probe = DVec2::new(x.into(), z.into());
                let y = a.y - normal.xz().dot(probe + 0.5 - PROBE - a.xz()) / normal.y;
                let height = (height_of(y.clamp(min.y, max.y)) + HEIGHT_STEP / 2) & !(HEIGHT_STEP - 1);
                let on_rim = edges.iter().any(|(inward, on)| inward.dot(probe - *on) < RIM);
                self.hits.push(Hit { column: Column { x, z }, height, faces_up, on_rim, surface });
            }
        }
        Ok(())
    }

    /// Cuts a triangle along each row of probes. For south sides it comes with x and z swapped.
    fn cross_sides(&mut self, [a, b, c]: [DVec3; 3], south: bool) -> Result<()> {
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
            let sides = whole_numbers(left.x.floor(), right.x, first.x, last.x);
            self.spend(sides.len())?;
            for x in sides {
                let (start, end) = (left.x.max(x.into()), right.x.min(f64::from(x) + 1.0));
                let y_at = |x: f64| left.y + (right.y - left.y) * (x - left.x) / (right.x - left.x);
                let ys = if left.x < right.x { [y_at(start), y_at(end)] } else { [left.y, right.y] };
                self.wall_hits.try_push(WallHit {
                    side: Side { column: swapped(Column { x, z }), south },
                    along: (start.midpoint(end) - f64::from(x)) as f32,
                    low: height_of(ys[0].min(ys[1])),
                    high: height_of(ys[0].max(ys[1])),
                })?;
            }
        }
        Ok(())
    }
}

/// The whole numbers from `from` to `to` that also lie from `least` to `most`.
fn whole_numbers(from: f64, to: f64, least: i32, most: i32) -> std::ops::Range<i32> {
    (from.ceil() as i32).max(least)..(to.floor() as i32).min(most) + 1
}
