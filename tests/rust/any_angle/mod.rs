//! Routes at any angle, and a scout's questions about the same ground.

mod lines;
mod scouting;
mod styles;
mod systems;
mod worlds;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wendway::*;

use crate::support::*;

fn any_angle() -> RouteQuery<'static> {
    RouteQuery { style: RouteStyle::AnyAngle, ..RouteQuery::default() }
}

fn find(grid: &Grid, ends: Ends, mover: &Mover, style: RouteQuery) -> Result<Route> {
    let mut route = Route::default();
    grid.find_route(&RouteQuery { ends, mover: *mover, ..style }, &mut route).map(|()| route)
}

fn line(grid: &Grid, from: Vec3, to: Vec3) -> Route {
    find(grid, Ends::Between(from, to), &Mover::default(), any_angle()).unwrap()
}

fn positions(route: &Route) -> Vec<Vec3> {
    route.points().iter().map(|point| point.position).collect()
}

fn length(points: &[Vec3]) -> f64 {
    points.windows(2).map(|pair| f64::from(pair[0].distance(pair[1]))).sum()
}

/// Points all along a line, about so far apart.
fn samples(points: &[Vec3], spacing: f32) -> impl Iterator<Item = Vec3> {
    points.windows(2).flat_map(move |pair| {
        let count = (pair[0].distance(pair[1]) / spacing).ceil().max(1.0);
        (0..=count as u32).map(move |step| pair[0].lerp(pair[1], step as f32 / count))
    })
}

/// A flat map, most often of several districts, with boxes, discs and specks for walls.
struct Yard {
    width: i32,
    is_open: Vec<bool>,
    grid: Grid,
    rng: Pcg64Mcg,
}

impl Yard {
    fn new(seed: u64) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let width = rng.random_range(20..150);
        let depth = rng.random_range(20..90);
        let specks = [0.0, 0.0, 0.02, 0.2][seed as usize % 4];
        let mut is_open: Vec<bool> = (0..width * depth).map(|_| !rng.random_bool(specks)).collect();
        for _ in 0..width * depth / 250 {
            let [x, z, wide, deep] = [width, depth, 12, 12].map(|most| rng.random_range(0..most));
            let is_round = rng.random();
            for (cell, is_open) in (0..).zip(&mut is_open) {
                let (dx, dz): (i32, i32) = (cell % width - x, cell / width - z);
                *is_open &= if is_round {
                    dx * dx + dz * dz > wide * 4
                } else {
                    !(0..=wide).contains(&dx) || !(0..=deep / 3).contains(&dz)
                };
            }
        }
        Self { grid: level(&plan(width, depth, |x, z| is_open[(z * width + x) as usize])), width, is_open, rng }
    }

    fn has(&self, x: i32, z: i32) -> bool {
        (0..self.width).contains(&x) && z >= 0 && self.is_open.get((z * self.width + x) as usize) == Some(&true)
    }

    fn floor(&mut self) -> [i32; 2] {
        let cell =
            std::iter::repeat_with(|| self.rng.random_range(0..self.is_open.len())).find(|&cell| self.is_open[cell]);
        cell.map(|cell| [cell as i32 % self.width, cell as i32 / self.width]).unwrap()
    }

    /// Somewhere that a square one cell wide fits.
    fn spot(&mut self) -> Vec3 {
        let ([x, z], aside) = (self.floor(), Vec3::new(self.rng.random(), 0.5, self.rng.random()) - 0.5);
        Some(at(x, z) + aside).filter(|&spot| self.fits(spot, 0.5)).unwrap_or(at(x, z))
    }

    /// Whether a square with this half side overlaps only open cells.
    fn fits(&self, middle: Vec3, half: f32) -> bool {
        let cells = |at: f32| (at - half).floor() as i32..(at + half).ceil() as i32;
        cells(middle.x).all(|x| cells(middle.z).all(|z| self.has(x, z)))
    }
}
