//! What a query or an edit costs beside very many things that have nothing to do with it.
//!
//! Each row's name gives its two cases, in the order of the columns.

use wendway::*;

use crate::maps::{self, Ground};
use crate::measure::{Table, best_of_three, median, timed};
use crate::scene::Scene;

pub fn all() {
    let mut table = Table::new(&["Measure", "First", "Second", "Second / first"]);
    let mut row = |name: &str, [first, second]: [f64; 2]| table.row(name, &[first, second, second / first]);
    row("A short trip, and with 10,000 hops no quicker than walking, µs", short_trips(3.0));
    row("The same with hops four times as quick as walking, all about the trip, µs", short_trips(0.5));
    let [few, many] = [8, 1000].map(classes);
    row("A route for each of 8 sets of keys in turn, and of 1,000, µs", [few[0], many[0]]);
    row("An edit after those, µs", [few[1], many[1]]);
    row("Bytes a floor for all their links and indexes", [few[2], many[2]]);
    for (name, mover) in [
        ("keys", Mover { keys: 1, ..Mover::default() }),
        ("size", Mover { shape: MoverShape::Square(2), ..Mover::default() }),
    ] {
        row(
            &format!("The first short trip for new {name}, on 256 × 256 and on 2048 × 2048, µs"),
            [256, 2048].map(|side| first_trip(side, &mover)),
        );
    }
}

fn short_trips(hop_seconds: f64) -> [f64; 2] {
    let mut scene = maps::on("32room_000", Ground::Flat);
    let trips: Vec<[Vec3; 2]> = (0..300).map(|_| nearby_pair(&mut scene, (5, 3))).collect();
    let time = |scene: &mut Scene| {
        scene.prepare();
        let trip = |&[from, to]: &[Vec3; 2]| scene.grid.shortest_time(from, to, &Mover::default()).unwrap().get();
        best_of_three(|| trips.iter().map(trip).sum::<f64>()).0 / trips.len() as f64
    };
    let before = time(&mut scene);
    for _ in 0..10_000 {
        let [from, to] = nearby_pair(&mut scene, (2, 0));
        scene.grid.add(HelperEdge::one_way(from, to, Price::Seconds(Seconds::new(hop_seconds).unwrap()))).unwrap();
    }
    [before, time(&mut scene)]
}

/// Two floors so far apart, with a clear line between them.
fn nearby_pair(scene: &mut Scene, by: (isize, isize)) -> [Vec3; 2] {
    loop {
        let from = scene.random_floor();
        if let Some(to) = scene.peer.beside(from, by).filter(|&to| scene.peer.costs[to] > 0.0) {
            let pair = [scene.position(from), scene.position(to)];
            if scene.grid.line_of_sight(pair[0], pair[1], &Mover::default()).unwrap() {
                return pair;
            }
        }
    }
}

/// A town with ten locked doors, each with a key of its own. Gives a route's time, an edit's, and the bytes a floor.
fn classes(count: u32) -> [f64; 3] {
    let mut scene = maps::on("Berlin_0_256", Ground::Flat).with_random_trips(8);
    for key in 0..10 {
        let [from, to] = nearby_pair(&mut scene, (1, 0)).map(|end| scene.grid.cell_at(end).unwrap());
        scene.grid.add(Fence { tags: 1 << key, ..Fence::between(from, to) }).unwrap();
    }
    scene.prepare();
    let ask = |keys: u32| {
        let [from, to] = scene.trips[keys as usize % 8].map(|end| scene.position(end));
        scene.grid.route(from, to, &Mover { keys, ..Mover::default() }).unwrap().seconds().get()
    };
    let route = best_of_three(|| (1..=count).map(ask).sum::<f64>()).0 / f64::from(count);
    let stats = scene.grid.stats();
    let mut edit = |_| {
        let edit = scene.random_edit(false);
        timed(|| scene.grid.edit(edit).unwrap()).0
    };
    [route, median(&(0..100).map(&mut edit).collect::<Vec<_>>()), stats.index_bytes as f64 / stats.floors as f64]
}

/// A new size has to work out the links of the tiles around its trip. Any new class first borrows a reference to each
/// sheet's links, which is the part that grows with the map.
fn first_trip(side: u32, mover: &Mover) -> f64 {
    let trip = || {
        let mut grid = Grid::new(GridOptions::default()).unwrap();
        grid.set_floors(&FloorMap { width: side, depth: side, ..FloorMap::default() }).unwrap();
        grid.add(Fence { tags: 1, ..Fence::between(Cell::flat(104, 100), Cell::flat(105, 100)) }).unwrap();
        let [from, to] = [100.5, 110.5].map(|x| Vec3::new(x, 0.0, 100.5));
        grid.shortest_time(from, to, &Mover::default()).unwrap();
        timed(|| grid.shortest_time(from, to, mover).unwrap()).0
    };
    median(&[trip(), trip(), trip()])
}
