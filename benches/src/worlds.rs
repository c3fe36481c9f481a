//! Large towns against tiled Recast: the time to build them, the memory that they keep, and loading a stored bake.

use wendway::*;

use crate::measure::{Table, quickest, timed};
use crate::meshes::Triangles;
use crate::navmesh::Navmesh;
use crate::towns::{FOR_RECAST, Town};
use crate::{heap, maps};

const TRIPS: usize = 300;
const ROUNDS: usize = 2;

pub fn against_recast() {
    let towns = Town::of_sides(&[500, 1000]);
    let towns: Vec<Town> = towns.into_iter().filter(|town| maps::is_wanted(&town.name())).collect();
    let mut table =
        Table::new(&["Level", "Detour, MB", "Wendway, MB", "Times as much", "Peak while building, MB", "Peak / kept"]);
    for town in &towns {
        let [theirs, ours, peak] = memory(*town);
        table.row(&town.name(), &[theirs, ours, ours / theirs, peak, peak / ours]);
    }
    let mut table = Table::new(&[
        "Level",
        "Recast, ms",
        "Baking and preparing, ms",
        "Ratio",
        "Baking alone, ms",
        "Loading, ms",
        "Times as quick as baking",
        "Stored, MB",
    ]);
    for town in &towns {
        let triangles = town.triangles();
        let stored = triangles.bake(Body::default()).save().unwrap();
        let best = (0..ROUNDS).map(|_| times(&triangles, &stored)).reduce(quickest).unwrap();
        let [theirs, baking, preparing, loading] = best[..] else { unreachable!() };
        let (ours, size) = (baking + preparing, stored.len() as f64 / 1e6);
        table.row(&town.name(), &[theirs, ours, theirs / ours, baking, loading, baking / loading, size]);
    }
}

fn prepare(grid: &mut Grid) {
    grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
}

fn length_in_plan(corners: impl Iterator<Item = Vec3>) -> f32 {
    let corners: Vec<Vec3> = corners.map(|corner| corner.with_y(0.0)).collect();
    corners.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

/// Megabytes that Detour keeps after some routes, that we keep after the same, and that we need at most while building.
fn memory(town: Town) -> [f64; 3] {
    let (triangles, trips) = (town.triangles(), town.trips(TRIPS));

    let before = heap::in_use();
    let mut navmesh = Navmesh::build_with(&triangles, &FOR_RECAST);
    let their_length: f32 = trips.iter().map(|&trip| length_in_plan(navmesh.route(trip).iter().copied())).sum();
    let theirs = heap::in_use() - before;

    let before = heap::in_use();
    let (peak, grid) = heap::peak_of(|| {
        let mut grid = triangles.bake(Body::default());
        prepare(&mut grid);
        grid
    });
    let routes = trips.iter().map(|&[from, to]| grid.route(from, to, &Mover::default()).unwrap());
    let our_length: f32 = routes.map(|route| length_in_plan(route.points().iter().map(|point| point.position))).sum();
    let ours = heap::in_use() - before;

    assert!((0.9..1.05).contains(&(our_length / their_length)), "routes of {our_length} against {their_length}");
    [theirs, ours, peak]
}

/// Milliseconds for Recast's build, our bake, preparing that, and loading it. Each is on one thread.
fn times(triangles: &Triangles, stored: &[u8]) -> Vec<f64> {
    let theirs = timed(|| Navmesh::build_with(triangles, &FOR_RECAST)).0;
    let (baking, mut grid) = timed(|| triangles.bake(Body::default()));
    let (preparing, ()) = timed(|| prepare(&mut grid));
    let checksum = grid.checksum();
    drop(grid);
    let (loading, loaded) = timed(|| Grid::load(stored).unwrap());
    assert_eq!(loaded.checksum(), checksum);
    [theirs, baking, preparing, loading].map(|time| time / 1e3).to_vec()
}
