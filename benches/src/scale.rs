//! Memory, and how time and memory grow with the map.

use wendway::*;

use crate::maps;
use crate::measure::{Table, timed};
use crate::peer::Peer;
use crate::scene::{Scene, assert_same};

/// The indexes are those of one class of mover, with its links. The search is the most that any of 60 random trips needed,
/// with its route. It grows with the sheets that it reaches, walls and all, so a map of mostly wall takes more for a floor.
pub fn memory() {
    let mut table = Table::new(&[
        "Map",
        "Level, B a cell",
        "Indexes, B a floor",
        "Search, B a floor",
        "Building, ms",
        "Preparing, ms",
        "Route, µs",
    ]);
    let (width, plan) = maps::read("movingai/cities/Paris_0_1024.map");
    let tiled = [3240, 4096].into_iter().map(|side| {
        let costs = (0..side * side).map(|cell| plan[cell / side % width * width + cell % side % width]).collect();
        Scene::new(&format!("Paris tiled to {side} × {side}"), Peer::flat(side, costs))
    });
    for mut scene in maps::flat().chain(maps::weighted().take(2)).chain(tiled) {
        let map = FloorMap {
            width: scene.peer.width as u32,
            depth: scene.peer.depth as u32,
            costs: Some(&scene.peer.costs),
            ..FloorMap::default()
        };
        scene.grid = Grid::new(GridOptions::default()).unwrap();
        let (building, ()) = timed(|| scene.grid.set_floors(&map).unwrap());
        let (preparing, ()) = timed(|| scene.prepare());
        let scene = scene.with_random_trips(60);
        let mut route = Route::default();
        assert_same(scene.route(scene.trips[0], &mut route), scene.peer.a_star(scene.trips[0][0], scene.trips[0][1]));
        let (routing, _) = timed(|| scene.trips.iter().filter_map(|&trip| scene.route(trip, &mut route)).count());
        let stats = scene.grid.stats();
        let a_floor = |bytes: usize| bytes as f64 / stats.floors as f64;
        let level = stats.level_bytes as f64 / scene.peer.costs.len() as f64;
        table.row(
            &scene.name,
            &[
                level,
                a_floor(stats.index_bytes),
                a_floor(stats.search_bytes),
                building / 1e3,
                preparing / 1e3,
                routing / 60.0,
            ],
        );
    }
}
