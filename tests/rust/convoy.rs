//! Convoy routes, on a tall level and on real roads.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use wendway::*;

use crate::support::*;

/// Flags the third of the nodes that lie farthest out as starts and ends, and the rest as intermediates.
fn roads(positions: &[Vec3], edges: impl Iterator<Item = (usize, usize, Option<f32>)>) -> (Graph, Vec<NodeId>) {
    let middle = positions.iter().sum::<Vec3>() / positions.len() as f32;
    let is_outer = |position: Vec3| {
        positions.iter().filter(|other| other.distance(middle) > position.distance(middle)).count()
            < positions.len() / 3
    };
    let flags = |position| if is_outer(position) { NodeFlags::START | NodeFlags::END } else { NodeFlags::INTERMEDIATE };
    let mut graph = Graph::default();
    let nodes: Vec<NodeId> =
        positions.iter().map(|&position| graph.add_node(GraphNode::new(position, flags(position))).unwrap()).collect();
    for (from, to, length) in edges {
        graph.add_edge(GraphEdge { length, ..GraphEdge::new(nodes[from], nodes[to]) }).unwrap();
    }
    (graph, nodes)
}

/// Twelve storeys of 4 × 4 crossroads, with one-way ramps up and down at opposite corners and two in between.
fn tower() -> (Graph, Vec<NodeId>) {
    let positions: Vec<Vec3> =
        (0..192).map(|n| Vec3::new((n % 4) as f32 * 9.0, (n / 16) as f32 * 11.0, (n / 4 % 4) as f32 * 13.0)).collect();
    let streets = (0..192).flat_map(|n| [(n % 4 > 0).then(|| (n - 1, n)), (n % 16 > 3).then(|| (n - 4, n))]).flatten();
    let ramps = (0..11).flat_map(|storey| {
        [(0, 17), (10, 27), (31, 14), (21, 4)].map(|(from, to)| (16 * storey + from, 16 * storey + to))
    });
    roads(&positions, streets.flat_map(|(a, b)| [(a, b), (b, a)]).chain(ramps).map(|(from, to)| (from, to, None)))
}

fn real_roads(name: &str) -> Graph {
    let data = std::env::var_os("WENDWAY_DATA")
        .map_or_else(|| Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data"), PathBuf::from);
    let table = |part| {
        let text = std::fs::read_to_string(data.join(format!("roads/{name}.{part}.csv"))).unwrap();
        text.lines()
            .skip(1)
            .map(|line| line.split(',').map(|field| field.trim().parse().unwrap()).collect())
            .collect::<Vec<Vec<f64>>>()
    };
    let nodes = table("nodes");
    let numbers: BTreeMap<u64, usize> = nodes.iter().zip(0..).map(|(node, number)| (node[0] as u64, number)).collect();
    let edges = table("edges")
        .into_iter()
        .map(|edge| (numbers[&(edge[0] as u64)], numbers[&(edge[1] as u64)], Some(edge[2] as f32)));
    roads(&nodes.iter().map(|node| Vec3::new(node[1] as f32, 0.0, node[2] as f32)).collect::<Vec<_>>(), edges).0
}

fn nodes_of(graph: &Graph, route: &GraphRoute) -> Vec<NodeId> {
    for pair in route.stops().windows(2).filter(|pair| pair[0].node.is_some()) {
        let edge = graph.edge(pair[1].edge.unwrap()).unwrap();
        assert_eq!([Some(edge.from), Some(edge.to)], [pair[0].node, pair[1].node]);
    }
    let nodes: Vec<NodeId> = route.stops().iter().filter_map(|stop| stop.node).collect();
    assert_eq!(BTreeSet::from_iter(&nodes).len(), nodes.len(), "a node is visited twice");
    nodes
}

/// Each wanted length is that of the shortest route between some start and end, if it is at least the median.
fn check_a_thousand_seeds(graph: &Graph, crossing: Strategy) {
    let outer: Vec<NodeId> =
        graph.nodes().filter(|(_, node)| node.flags.contains(NodeFlags::END)).map(|(id, _)| id).collect();
    let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let trips = std::iter::repeat_with(|| {
        graph.shortest_route(*outer.choose(&mut rng).unwrap(), *outer.choose(&mut rng).unwrap())
    });
    let mut lengths: Vec<f32> = trips.flatten().map(|route| route.length() as f32).take(2000).collect();
    lengths.sort_by(f32::total_cmp);
    let [crossing, wander] = [crossing, Strategy::Wander].map(|strategy| {
        let mut close = 0;
        let mut centrality = 0.0;
        let mut separation = 0.0;
        let mut distinct = BTreeSet::new();
        for (seed, &length) in (0..).zip(&lengths[1000..]) {
            let routes = ConvoyPlanner::default()
                .plan(graph, &ConvoyRequest { strategy, ..ConvoyRequest::new(length, seed) })
                .unwrap();
            for nodes in routes.iter().map(|found| nodes_of(graph, &found.route)) {
                assert!(nodes.len() > 1);
                assert!(outer.contains(&nodes[0]));
                assert!(outer.contains(&nodes[nodes.len() - 1]));
            }
            assert!(routes.is_sorted_by(|a, b| a.score.total >= b.score.total));
            close += u32::from((routes[0].route.length() / f64::from(length) - 1.0).abs() <= 0.1);
            centrality += routes[0].score.centrality / 1e3;
            separation += routes[0].score.separation / 1e3;
            distinct.insert(nodes_of(graph, &routes[0].route));
        }
        println!(
            "{strategy:?}: {close} close, {} distinct, centrality {centrality:.3}, separation {separation:.3}",
            distinct.len()
        );
        (close, distinct.len(), centrality, separation)
    });
    assert!(crossing.0.min(wander.0) >= 900);
    assert!(crossing.1.min(wander.1) >= 500);
    assert!(crossing.2 > wander.2);
    assert!(crossing.3 > wander.3);
}

#[test]
fn routes_up_a_tower_are_sound_close_to_length_and_varied() {
    check_a_thousand_seeds(&tower().0, Strategy::CrossingByOne);
}

#[test]
#[ignore = "needs the road networks: see docs/contributing.md"]
fn routes_through_monaco_are_sound_close_to_length_and_varied() {
    check_a_thousand_seeds(&real_roads("monaco"), Strategy::Crossing);
}

#[test]
#[ignore = "needs the road networks: see docs/contributing.md"]
fn routes_through_helsinki_are_sound_close_to_length_and_varied() {
    check_a_thousand_seeds(&real_roads("helsinki"), Strategy::Crossing);
}

#[test]
fn pins_are_kept_and_a_convoy_plans_again_from_the_road() {
    let ((graph, nodes), road) = (tower(), Vec3::new(4.0, 0.0, 0.0));
    for strategy in [Strategy::Crossing, Strategy::CrossingByOne, Strategy::Wander] {
        let pins = ConvoyRequest {
            departure: Departure::Road(road, nodes[0]),
            end: Some(nodes[190]),
            via: &[nodes[70], nodes[100]],
            strategy,
            ..ConvoyRequest::new(300.0, 5)
        };
        let route = ConvoyPlanner::default().plan(&graph, &pins).unwrap().remove(0).route;
        let pinned = [0, 70, 100, 190].map(|number| nodes[number]);
        assert_eq!(
            nodes_of(&graph, &route).into_iter().filter(|node| pinned.contains(node)).collect::<Vec<_>>(),
            pinned
        );
        let pose = |distance| route.sample(distance).map(|pose| (pose.position, pose.heading)).unwrap();
        assert_eq!([pose(-9.0), pose(1.0)], [(road, Vec3::NEG_X), (Vec3::X * 3.0, Vec3::NEG_X)]);
        assert_eq!(pose(1e9).0, graph.node(nodes[190]).unwrap().position);
    }
}

#[test]
fn a_remembered_route_is_avoided() {
    let graph = tower().0;
    let mut planner = ConvoyPlanner::default();
    let request = ConvoyRequest::new(200.0, 3);
    let first = planner.plan(&graph, &request).unwrap().remove(0);
    planner.remember(&first.route);
    assert!(planner.plan(&graph, &request).unwrap()[0].score.overlap < 0.5);
}

/// A grid's graph, with the westmost twentieth of its nodes as starts and the eastmost as ends.
fn west_to_east(grid: &Grid) -> Graph {
    let mut graph = Graph::from_grid(grid, &Mover::default()).unwrap();
    let mut nodes: Vec<(NodeId, Vec3)> = graph.nodes().map(|(id, node)| (id, node.position)).collect();
    nodes.sort_by(|a, b| a.1.x.total_cmp(&b.1.x));
    let outer = nodes.len().div_ceil(20);
    for (side, flags) in [(&nodes[..outer], NodeFlags::START), (&nodes[nodes.len() - outer..], NodeFlags::END)] {
        side.iter().for_each(|&(id, position)| graph.set_node(id, GraphNode::new(position, flags)).unwrap());
    }
    graph
}

/// Twelve plans with new seeds, each remembered.
fn campaign(graph: &Graph, request: ConvoyRequest) -> Vec<ConvoyRoute> {
    let mut planner = ConvoyPlanner::default();
    let mission = |seed| {
        let best = planner.plan(graph, &ConvoyRequest { seed, ..request }).unwrap().remove(0);
        planner.remember(&best.route);
        best
    };
    (0..12).map(mission).collect()
}

/// The edges of a route, with their lengths.
type Legs = Vec<(EdgeId, f64)>;

fn legs_of(route: &GraphRoute) -> Legs {
    route.stops().windows(2).map(|pair| (pair[1].edge.unwrap(), pair[1].distance - pair[0].distance)).collect()
}

fn length_of<'a>(legs: impl IntoIterator<Item = &'a (EdgeId, f64)>) -> f64 {
    legs.into_iter().map(|leg| leg.1).sum()
}

fn repeats(route: &Legs, earlier: &Legs) -> bool {
    length_of(route.iter().filter(|leg| earlier.iter().any(|other| other.0 == leg.0))) > 0.8 * length_of(route)
}

/// From any start to any end, and past no node twice.
fn every_route(graph: &Graph) -> Vec<Legs> {
    let node = |id| graph.node(id).unwrap();
    let starts = graph.nodes().filter(|(_, node)| node.flags.contains(NodeFlags::START));
    let mut waiting: Vec<(Vec<NodeId>, Legs)> = starts.map(|(id, _)| (vec![id], Vec::new())).collect();
    let mut routes = Vec::new();
    while let Some((passed, legs)) = waiting.pop() {
        let last = passed[passed.len() - 1];
        for (id, edge) in graph.edges().filter(|(_, edge)| edge.from == last && !passed.contains(&edge.to)) {
            let leg = (id, node(last).position.distance(node(edge.to).position).into());
            waiting.push(([&passed[..], &[edge.to]].concat(), [&legs[..], &[leg]].concat()));
        }
        if node(last).flags.contains(NodeFlags::END) {
            routes.push(legs);
        }
    }
    routes
}

/// Checks that a mission is a repeat only if no new one is left, and says so. Gives the number of new ones, and the mean error
/// in length.
fn check_a_campaign(graph: &Graph, strategy: Strategy, length: f32) -> (usize, f64) {
    let error_of = |legs: &Legs| (length_of(legs) / f64::from(length) - 1.0).abs();
    let mut left: Vec<Legs> = every_route(graph).into_iter().filter(|route| error_of(route) < 0.249).collect();
    let (mut driven, mut new) = (Vec::<Legs>::new(), 0);
    for mission in campaign(graph, ConvoyRequest { strategy, ..ConvoyRequest::new(length, 0) }) {
        nodes_of(graph, &mission.route);
        let legs = legs_of(&mission.route);
        let is_a_repeat = driven.iter().any(|earlier| repeats(&legs, earlier));
        assert_eq!(mission.concessions.contains(Concessions::VARIETY), is_a_repeat);
        assert!(!is_a_repeat || left.is_empty(), "{strategy:?}, {length}: {} new missions were left", left.len());
        assert!(!mission.concessions.contains(Concessions::LENGTH), "{strategy:?}, {length}");
        left.retain(|route| !repeats(route, &legs));
        new += usize::from(!is_a_repeat);
        driven.push(legs);
    }
    (new, driven.iter().map(error_of).sum::<f64>() / 12.0)
}

#[test]
fn missions_across_the_yard_differ_from_plan_to_plan() {
    let graph = west_to_east(&level(include_str!("../../examples/tour/level.txt")));
    for strategy in STRATEGIES {
        for length in [96.0, 128.0] {
            let (new, error) = check_a_campaign(&graph, strategy, length);
            assert_eq!(new, 12);
            assert!(error < 0.1, "{strategy:?}, {length}: the mean error is {error}");
        }
        let (new, _) = check_a_campaign(&graph, strategy, 192.0);
        assert!(new < 12, "few routes are as long as this");
    }
}

#[test]
#[ignore = "needs the benchmark maps: see docs/contributing.md"]
fn missions_through_caves_differ_from_plan_to_plan() {
    let graph = west_to_east(&level(&std::fs::read_to_string(data().join("movingai/dao/den520d.map")).unwrap()));
    for strategy in STRATEGIES {
        assert!(check_a_campaign(&graph, strategy, 384.0).0 >= 9);
        check_a_campaign(&graph, strategy, 512.0);
    }
}

/// A start and an end, and a road of each of these lengths between them.
fn parallel_roads(lengths: &[f32]) -> Graph {
    let mut graph = Graph::default();
    let start = graph.add_node(GraphNode::new(Vec3::ZERO, NodeFlags::START)).unwrap();
    let end = graph.add_node(GraphNode::new(Vec3::X * 50.0, NodeFlags::END)).unwrap();
    for &length in lengths {
        let aside = (length * length / 4.0 - 625.0).sqrt();
        let bend = graph.add_node(GraphNode::new(Vec3::new(25.0, 0.0, aside), NodeFlags::INTERMEDIATE)).unwrap();
        graph.add_edges(&[GraphEdge::new(start, bend), GraphEdge::new(bend, end)]).unwrap();
    }
    graph
}

#[test]
fn where_missions_run_out_the_good_ones_take_turns_and_say_so() {
    let missions = campaign(&parallel_roads(&[100.0, 108.0, 120.0, 160.0]), ConvoyRequest::new(100.0, 0));
    let lengths: Vec<f64> = missions.iter().map(|mission| mission.route.length().round()).collect();
    assert_eq!(lengths[..7], [100.0, 108.0, 120.0, 100.0, 108.0, 100.0, 108.0]);
    for (number, mission) in missions.iter().enumerate() {
        assert_eq!(mission.concessions.contains(Concessions::VARIETY), number >= 3);
    }
}

#[test]
fn the_search_for_a_new_mission_keeps_its_pins_and_gives_the_same_in_slices() {
    let graph = west_to_east(&level(include_str!("../../examples/tour/level.txt")));
    let first = nodes_of(&graph, &campaign(&graph, ConvoyRequest::new(110.0, 0))[0].route);
    let (via, end) = ([first[first.len() / 2]], first[first.len() - 1]);
    let mut planner = ConvoyPlanner::default();
    for seed in 0..16 {
        let request = ConvoyRequest { via: &via, end: Some(end), ..ConvoyRequest::new(110.0, seed) };
        let routes = planner.plan(&graph, &request).unwrap();
        let mut job = ConvoyJob::new(&planner, &graph, &request).unwrap();
        while !job.advance(&graph, Budget::new(100)).unwrap().is_done() {}
        assert_eq!(job.routes().unwrap(), routes);
        for nodes in routes.iter().map(|found| nodes_of(&graph, &found.route)) {
            assert!(nodes.contains(&via[0]));
            assert_eq!(nodes.last(), Some(&end));
        }
        planner.remember(&routes[0].route);
    }
}

#[test]
fn with_no_weight_against_overlap_the_best_mission_repeats() {
    let weights = ScoreWeights { overlap: 0.0, ..ScoreWeights::default() };
    for mission in campaign(&parallel_roads(&[100.0, 108.0]), ConvoyRequest { weights, ..ConvoyRequest::new(100.0, 0) })
    {
        assert_eq!(mission.route.length().round(), 100.0);
        assert!(!mission.concessions.contains(Concessions::VARIETY));
    }
}

/// The same graph with each node somewhere else.
fn moved(graph: &Graph, to: impl Fn(Vec3) -> Vec3) -> Graph {
    let mut moved = Graph::load(&graph.save().unwrap()).unwrap();
    for (id, node) in graph.nodes() {
        moved.set_node(id, GraphNode::new(to(node.position), node.flags)).unwrap();
    }
    moved
}

#[test]
fn a_graph_whose_up_is_z_gives_the_same_plans() {
    let z_up = |position: Vec3| Vec3::new(position.x, -position.z, position.y);
    let (graph, nodes) = tower();
    let mut turned = moved(&graph, z_up);
    turned.set_up_axis(Vec3::Z * 3.0).unwrap();
    let road = Vec3::new(4.0, 0.0, 2.0);
    for strategy in STRATEGIES {
        let plan = |graph: &Graph, departure| {
            let request = ConvoyRequest { strategy, departure, ..ConvoyRequest::new(200.0, 2) };
            let best = ConvoyPlanner::default().plan(graph, &request).unwrap().remove(0);
            (nodes_of(graph, &best.route), best.score)
        };
        assert_eq!(plan(&turned, Departure::AnyStart), plan(&graph, Departure::AnyStart));
        assert_eq!(plan(&turned, Departure::Road(z_up(road), nodes[0])), plan(&graph, Departure::Road(road, nodes[0])));
    }
}

#[test]
fn level_ground_has_no_climb_however_its_grid_lies() {
    let mut grid = level(include_str!("../../examples/tour/level.txt"));
    let isometric = [Vec3::new(1.0, 0.5, 0.0), Vec3::new(0.0, -1.0, 1.0), Vec3::new(-1.0, 0.5, 0.0)];
    for [x_axis, y_axis, z_axis] in [[Vec3::X, Vec3::Z, Vec3::Y], [Vec3::Y, Vec3::X, Vec3::Z], isometric] {
        grid.set_transform(Transform { x_axis, y_axis, z_axis, origin: Vec3::ZERO }).unwrap();
        let routes = ConvoyPlanner::default().plan(&west_to_east(&grid), &ConvoyRequest::new(100.0, 0)).unwrap();
        assert_eq!(routes[0].score.climb, 0.0);
    }
}

#[test]
fn a_crossing_that_is_seen_from_the_side_swings_up_and_down() {
    let graph = moved(&parallel_roads(&[90.0, 110.0]), |position| Vec3::new(position.x, position.z, 0.0));
    let request = ConvoyRequest { strategy: Strategy::CrossingByOne, ..ConvoyRequest::new(110.0, 0) };
    let best = ConvoyPlanner::default().plan(&graph, &request).unwrap().remove(0);
    assert_eq!(best.route.length().round(), 110.0);
}

#[test]
fn the_up_axis_is_saved_rolled_back_and_checked() {
    let (mut graph, mut snapshot) = (tower().0, Snapshot::default());
    let upright = graph.checksum();
    graph.take_snapshot(&mut snapshot).unwrap();
    assert_refused(graph.set_up_axis(Vec3::ZERO), "up is zero");
    assert_refused(graph.set_up_axis(Vec3::NAN), "up");
    assert_eq!(graph.checksum(), upright);
    graph.set_up_axis(Vec3::new(1.0, 2.0, 3.0)).unwrap();
    assert_ne!(graph.checksum(), upright);
    assert_eq!(Graph::load(&graph.save().unwrap()).unwrap().checksum(), graph.checksum());
    graph.roll_back(&snapshot).unwrap();
    assert_eq!(graph.checksum(), upright);
}

#[test]
fn a_failure_says_what_stood_in_the_way() {
    let mut graph = Graph::default();
    let planner = ConvoyPlanner::default();
    let request = ConvoyRequest::new(10.0, 0);
    let end = graph.add_node(GraphNode::new(Vec3::X, NodeFlags::END)).unwrap();
    assert_refused(planner.plan(&graph, &request), "no start node");
    let start = graph.add_node(GraphNode::new(Vec3::ZERO, NodeFlags::START)).unwrap();
    graph.add_edge(GraphEdge::new(end, start)).unwrap();
    assert_refused(planner.plan(&graph, &request), "no edges lead from any start to any end");
}

const STRATEGIES: [Strategy; 3] = [Strategy::Crossing, Strategy::CrossingByOne, Strategy::Wander];

#[test]
fn a_plan_gives_a_route_whenever_any_start_leads_to_any_end() {
    let (mut rng, mut found) = (rand_pcg::Pcg64Mcg::seed_from_u64(0), 0);
    for seed in 0..300 {
        let positions = [0; 30].map(|_| Vec3::new(rng.random_range(0.0..99.0), 0.0, rng.random_range(0.0..99.0)));
        let edges = (0..seed % 50).map(|_| (rng.random_range(0..30), rng.random_range(0..30), None));
        let (graph, nodes) = roads(&positions, edges.filter(|edge| edge.0 != edge.1));
        let ends = || nodes.iter().copied().filter(|&node| graph.node(node).unwrap().flags.contains(NodeFlags::END));
        let is_joined = ends().any(|from| ends().any(|to| from != to && graph.shortest_route(from, to).is_ok()));
        let request = ConvoyRequest { strategy: STRATEGIES[seed as usize % 3], ..ConvoyRequest::new(150.0, seed) };
        let routes = ConvoyPlanner::default().plan(&graph, &request);
        assert_eq!(routes.is_ok(), is_joined, "seed {seed}");
        for ConvoyRoute { route, concessions, .. } in routes.iter().flatten() {
            assert!(nodes_of(&graph, route).len() > 1);
            assert_eq!(concessions.contains(Concessions::LENGTH), (route.length() / 150.0 - 1.0).abs() > 0.25);
            found += 1;
        }
    }
    assert!(found > 200, "{found}");
}

#[test]
fn a_convoy_past_its_last_intermediate_says_what_it_gave_up() {
    let positions = [0.0, 10.0, 20.0, 30.0, 40.0, 50.0].map(|x| Vec3::X * x);
    let (graph, nodes) = roads(&positions, (0..5).map(|node| (node, node + 1, None)));
    let request = ConvoyRequest { departure: Departure::Road(Vec3::X * 45.0, nodes[5]), ..ConvoyRequest::new(90.0, 0) };
    let best = ConvoyPlanner::default().plan(&graph, &request).unwrap().remove(0);
    assert_eq!((best.route.length(), best.concessions), (5.0, Concessions::INTERMEDIATES | Concessions::LENGTH));
}

#[test]
#[ignore = "needs the road networks: see docs/contributing.md"]
fn after_a_rockfall_in_monaco_a_convoy_gets_a_route_if_there_is_one() {
    let mut graph = real_roads("monaco");
    let planner = ConvoyPlanner::default();
    let mut replanned = 0;
    for seed in 0..30 {
        let route = planner.plan(&graph, &ConvoyRequest::new(3000.0, seed)).unwrap().remove(0).route;
        let (stops, middle) = (route.stops(), route.stops().len() * 3 / 4);
        let behind = stops[middle - 1];
        let end = stops[stops.len() - 1].node;
        let blocked = stops[middle].edge.unwrap();
        let edge = *graph.edge(blocked).unwrap();
        graph.remove_edge(blocked).unwrap();
        let departure = Departure::Road(behind.position, edge.from);
        let left = (route.length() - behind.distance) as f32;
        let again = planner.plan(&graph, &ConvoyRequest { departure, end, ..ConvoyRequest::new(left, seed) });
        assert_eq!(again.is_ok(), graph.shortest_route(edge.from, end.unwrap()).is_ok());
        replanned += u32::from(again.is_ok());
        graph.add_edge(edge).unwrap();
    }
    assert!(replanned >= 15, "{replanned}");
}

#[test]
fn a_sliced_plan_is_the_same_and_under_edits_gives_routes_that_stand() {
    for strategy in STRATEGIES {
        let ((mut graph, _), planner) = (tower(), ConvoyPlanner::default());
        let request = ConvoyRequest { strategy, ..ConvoyRequest::new(200.0, 4) };
        let mut job = ConvoyJob::new(&planner, &graph, &request).unwrap();
        let slices = (1..).find(|_| job.advance(&graph, Budget::new(300)).unwrap().is_done()).unwrap();
        assert!(slices > 10);
        assert!(job.routes().unwrap() == planner.plan(&graph, &request).unwrap());

        let mut doomed: Vec<EdgeId> =
            job.routes().unwrap()[0].route.stops().iter().filter_map(|stop| stop.edge).collect();
        let mut job = ConvoyJob::new(&planner, &graph, &request).unwrap();
        while !job.advance(&graph, Budget::new(3000)).unwrap().is_done() {
            doomed.pop().into_iter().for_each(|edge| graph.remove_edge(edge).unwrap());
        }
        assert!(job.routes().unwrap().iter().all(|found| nodes_of(&graph, &found.route).len() > 1));
    }
}

#[test]
fn with_rounded_corners_a_trucks_heading_never_jumps() {
    let route = ConvoyPlanner::default().plan(&tower().0, &ConvoyRequest::new(200.0, 3)).unwrap().remove(0).route;
    let distances = || (0..=(route.length() * 100.0) as u32 + 1).map(|step| f64::from(step) / 100.0);
    let sharpest = |poses: &[Pose]| {
        poses.windows(2).map(|pair| pair[0].heading.angle_between(pair[1].heading)).fold(0.0, f32::max)
    };
    let plain: Vec<Pose> = distances().map(|distance| route.sample(distance).unwrap()).collect();
    let rounded: Vec<Pose> = distances().map(|distance| route.sample_rounded(distance, 3.0).unwrap()).collect();
    assert!(sharpest(&plain) > 1.0, "{}", sharpest(&rounded));
    assert!(sharpest(&rounded) < 0.05, "{}", sharpest(&rounded));
    assert!(plain.iter().zip(&rounded).all(|(plain, rounded)| plain.position.distance(rounded.position) <= 1.5));
    for end in [0, plain.len() - 1] {
        assert!(plain[end].position.distance(rounded[end].position) < 1e-3);
    }
}

#[test]
fn nodes_and_edges_in_bulk_are_as_one_by_one_and_all_or_nothing() {
    let (one_by_one, mut bulk) = (tower().0, Graph::default());
    let nodes = bulk.add_nodes(&one_by_one.nodes().map(|node| node.1.clone()).collect::<Vec<_>>()).unwrap();
    let mut edges: Vec<GraphEdge> = one_by_one.edges().map(|edge| *edge.1).collect();
    bulk.add_edges(&edges).unwrap();
    edges[7].to = NodeId(u64::MAX);
    assert_refused(bulk.add_edges(&edges), "edges[7]");
    assert_refused(bulk.add_nodes(&[Vec3::ONE, Vec3::NAN].map(|at| GraphNode::new(at, NodeFlags::END))), "nodes[1]");
    assert_eq!((nodes.len(), bulk.checksum()), (192, one_by_one.checksum()));
}
