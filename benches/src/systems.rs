//! Deliveries, desire paths, walkers and convoys.
//!
//! Each row's name gives its two cases, in the order of the columns.

use wendway::*;

use crate::maps;
use crate::measure::{Table, best_of_three, timed};
use crate::peer::Peer;
use crate::scene::{Scene, assert_same};

pub fn all() {
    let (width, costs) = maps::read("movingai/cities/Berlin_0_256.map");
    let mut scene = Scene::new("", Peer::flat(width, costs)).with_random_trips(200);
    scene.prepare();
    let mut table = Table::new(&["Measure", "First", "Second", "Second / first"]);
    let mut row = |name, [first, second]: [f64; 2]| table.row(name, &[first, second, second / first]);
    row("A quote for 1 courier and for 64, µs", [1, 64].map(|couriers| quote(&scene, couriers)));
    row("Desire paths for 200 points, and one A* a pair, ms", desire(&scene));
    row("A step of 10,000 walkers and of 100,000, ns each", [10_000, 100_000].map(walkers));
    row("A convoy plan on 1,024 nodes and on 99,856, µs a node", [32, 316].map(convoy));
}

fn quote(scene: &Scene, count: usize) -> f64 {
    let courier = |trip: &[usize; 2]| Courier {
        position: scene.position(trip[0]),
        free: Mover::default(),
        carrying: Mover::default(),
    };
    let couriers: Vec<Courier> = scene.trips.iter().map(courier).collect();
    let (deliveries, mut quote) = (Deliveries::new(DeliveryOptions::default()).unwrap(), Quote::default());
    let mut ask = |first: &usize| {
        let [package, destination] = scene.trips[199 - first].map(|cell| scene.position(cell));
        deliveries
            .quote(&scene.grid, &Errand::new(&couriers[*first..][..count], package, &[destination]), &mut quote)
            .is_ok()
    };
    best_of_three(|| (0..100).filter(&mut ask).count()).0 / 100.0
}

fn desire(scene: &Scene) -> [f64; 2] {
    let mut desire = DesirePaths::new(&scene.grid, DesireOptions::default()).unwrap();
    let kind = desire.add_kind(Kind { importance: 1.0, range: 1000.0, reach: 10_000.0 }).unwrap();
    let cells: Vec<usize> = scene.trips.iter().map(|trip| trip[0]).collect();
    let ids = desire
        .add_points(&scene.grid, &cells.iter().map(|&cell| Point::new(scene.cell(cell), kind)).collect::<Vec<_>>())
        .unwrap();
    let (ours, _) = timed(|| desire.wear(&scene.grid).unwrap().len());
    let cell_of = |id| cells[ids.iter().position(|&other| other == id).unwrap()];
    let pairs: Vec<_> =
        desire.pairs(&scene.grid).unwrap().iter().map(|pair| (pair.points.map(cell_of), pair.length)).collect();
    let (theirs, ()) =
        timed(|| pairs.iter().for_each(|&([a, b], length)| assert_same(Some(length.into()), scene.peer.a_star(a, b))));
    [ours / 1e3, theirs / 1e3]
}

/// Streets ten apart, with starts and ends around the edge.
fn town(side: usize, outer: NodeFlags) -> Graph {
    let (mut graph, mut nodes) = (Graph::default(), Vec::new());
    for (x, z) in (0..side * side).map(|place| (place % side, place / side)) {
        let flags = if x.min(z) == 0 || x.max(z) == side - 1 { outer } else { NodeFlags::INTERMEDIATE };
        nodes.push(graph.add_node(GraphNode::new(Vec3::new(x as f32, 0.0, z as f32) * 10.0, flags)).unwrap());
        for back in [(x > 0).then_some(1), (z > 0).then_some(side)].into_iter().flatten() {
            graph.link(nodes[nodes.len() - 1], nodes[nodes.len() - 1 - back]).unwrap();
        }
    }
    graph
}

fn walkers(count: usize) -> f64 {
    let (graph, mut walkers) = (town(50, NodeFlags::START), Walkers::new(WalkerOptions::default()).unwrap());
    walkers.spawn(&graph, Spawn { speed: Speed::new(4.0).ok(), ..Spawn::default() }, count).unwrap();
    let walk = || (0..300).for_each(|_| walkers.step(&graph, Seconds::new(1.0 / 60.0).unwrap()).unwrap());
    best_of_three(walk).0 * 1e3 / (300 * count) as f64
}

fn convoy(side: usize) -> f64 {
    let graph = town(side, NodeFlags::START | NodeFlags::END);
    let plan = || ConvoyPlanner::default().plan(&graph, &ConvoyRequest::new(25.0 * side as f32, 1)).unwrap();
    best_of_three(plan).0 / (side * side) as f64
}
