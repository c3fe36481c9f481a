//! What routes are held to: the true shortest, or failing that the best that can be found.

#[path = "../../tests/rust/polygons/outline.rs"]
mod outline;
#[path = "../../tests/rust/polygons/shortest.rs"]
mod shortest;

use wendway::*;

pub use self::outline::Outline;
use self::outline::in_plan;
use self::shortest::Shortest;
use crate::meshes::{CELL, on_a_map, trips};

pub const WAYPOINTS: usize = 200;

/// The walls of a Moving AI map that lie beside its open cells.
pub fn obstacles_of((width, costs): (usize, Vec<f32>)) -> Vec<Outline> {
    let (width, depth) = (width as i32, (costs.len() / width) as i32);
    let is_open = |x, z| (0..width).contains(&x) && (0..depth).contains(&z) && costs[(z * width + x) as usize] > 0.0;
    let is_a_shore = |&(x, z): &(i32, i32)| !is_open(x, z) && (0..9).any(|n| is_open(x + n % 3 - 1, z + n / 3 - 1));
    let wall =
        |(x, z)| Outline::rectangle(in_plan(on_a_map(x as f32 + 0.5, z as f32 + 0.5)), Vec2::splat(4.0 * CELL), 0.0);
    (-1..=depth).flat_map(|z| (-1..=width).map(move |x| (x, z))).filter(is_a_shore).map(wall).collect()
}

/// The true shortest length of each trip on flat ground. A gap just as wide as the body counts as shut.
pub fn shortest_lengths(obstacles: &[Outline], body: &Body, trips: &[[Vec3; 2]]) -> Vec<Option<f64>> {
    let graph = Shortest::new(obstacles, body.radius + 0.001);
    trips.iter().map(|&[from, to]| graph.length(in_plan(from), in_plan(to)).map(f64::from)).collect()
}

/// The least time of each trip over chains of the grid's own routes, by way of any number of some random waypoints.
/// It stands in where a level has no outlines for a visibility graph, and can only understate a route's excess.
pub fn best_times(grid: &Grid, wanted: &[[Vec3; 2]]) -> Vec<Option<f64>> {
    let time = |from, to| grid.shortest_time(from, to, &Mover::default()).map_or(f64::INFINITY, Seconds::get);
    let waypoints = trips(grid, WAYPOINTS / 2).concat();
    let times_from = |from| waypoints.iter().map(|&to| time(from, to)).collect::<Vec<_>>();
    let mut between: Vec<Vec<f64>> = waypoints.iter().copied().map(times_from).collect();
    // Floyd and Warshall's algorithm.
    for via in 0..WAYPOINTS {
        let onward = between[via].clone();
        for row in &mut between {
            let there = row[via];
            row.iter_mut().zip(&onward).for_each(|(best, rest)| *best = best.min(there + rest));
        }
    }
    let best = |&[from, to]: &[Vec3; 2]| {
        let lasts: Vec<f64> = waypoints.iter().map(|&last| time(last, to)).collect();
        let mut best = time(from, to);
        for (first, row) in times_from(from).into_iter().zip(&between) {
            best = row.iter().zip(&lasts).map(|(middle, last)| first + middle + last).fold(best, f64::min);
        }
        Some(best).filter(|best| best.is_finite())
    };
    wanted.iter().map(best).collect()
}
