//! The slowest query in a thousand beside the median, on a calm grid and right after an edit.
//!
//! Times are in microseconds, each at the quicker of two runs. Half of the edits open a wall, which soon costs the landmarks
//! their edge, while the tables keep up.

use wendway::*;

use crate::maps;
use crate::measure::{Table, median, percentile, quickest, timed};
use crate::scene::{FRAME_BUDGET, Scene};

const TRIPS: usize = 1000;

/// The time of each calm query, and of each edit, the query after it and the slice of preparing after that.
fn run(scene: Scene) -> [Vec<f64>; 4] {
    let (mut scene, mut route) = (scene, Route::default());
    scene.prepare();
    scene.trips.clear();
    let mut scene = scene.with_random_trips(TRIPS);
    let mut times: [Vec<f64>; 4] = Default::default();
    times[0] = scene.trips.iter().map(|&trip| timed(|| scene.route(trip, &mut route)).0).collect();
    for number in 0..TRIPS {
        let edit = scene.random_edit(number % 2 == 1);
        times[1].push(timed(|| scene.grid.edit(edit).unwrap()).0);
        times[2].push(timed(|| scene.route(scene.trips[number], &mut route)).0);
        times[3].push(timed(|| scene.grid.prepare(&Mover::default(), FRAME_BUDGET).unwrap()).0);
    }
    times
}

pub fn queries() {
    let mut table = Table::new(&[
        "Map",
        "Route: median",
        "slowest",
        "Edit: median",
        "slowest",
        "Route after it: median",
        "slowest",
        "Preparing: median",
        "slowest",
    ]);
    let scenes = || maps::flat().chain(maps::weighted());
    for (scene, twin) in scenes().zip(scenes()) {
        let name = scene.name.clone();
        let times = run(scene).into_iter().zip(run(twin)).map(|(a, b)| quickest(a, b));
        table.row(&name, &times.flat_map(|times| [median(&times), percentile(&times, 1.0)]).collect::<Vec<_>>());
    }
    table.geometric_mean();
}
