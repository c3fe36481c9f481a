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
        let (mut close, mut centrality, mut separation, mut distinct) = (0, 0.0, 0.0, BTreeSet::new());
        for (seed, &length) in (0..).zip(&lengths[1000..]) {
            let routes = ConvoyPlanner::default()
                .plan(graph, &ConvoyRequest { strategy, ..ConvoyRequest::new(length, seed) })
                .unwrap();
            for nodes in routes.iter().map(|found| nodes_of(graph, &found.route)) {
                assert!(nodes.len() > 1 && outer.contains(&nodes[0]) && outer.contains(&nodes[nodes.len() - 1]));
            }
            assert!(routes.is_sorted_by(|a, b| a.score.total >= b.score.total));
            close += u32::from((routes[0].route.length() / f64::from(length) - 1.0).abs() <= 0.1);
            (centrality, separation) =
                (centrality + routes[0].score.centrality / 1e3, separation + routes[0].score.separation / 1e3);
            distinct.insert(nodes_of(graph, &routes[0].route));
        }
        println!(
            "{strategy:?}: {close} close, {} distinct, centrality {centrality:.3}, separation {separation:.3}",
            distinct.len()
        );
        (close, distinct.len(), centrality, separation)
    });
    assert!(crossing.0.min(wander.0) >= 900 && crossing.1.min(wander.1) >= 500);
    assert!(crossing.2 > wander.2 && crossing.3 > wander.3);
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
    let (graph, mut planner, request) = (tower().0, ConvoyPlanner::default(), ConvoyRequest::new(200.0, 3));
    let first = planner.plan(&graph, &request).unwrap().remove(0);
    planner.remember(&first.route);
    assert!(planner.plan(&graph, &request).unwrap()[0].score.overlap < 0.5);
}

#[test]
fn a_failure_says_what_stood_in_the_way() {
    let (mut graph, planner, request) = (Graph::default(), ConvoyPlanner::default(), ConvoyRequest::new(10.0, 0));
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
    assert_eq!((best.route.length(), best.concessions), (5.0, Concessions::all()));
}

#[test]
#[ignore = "needs the road networks: see docs/contributing.md"]
fn after_a_rockfall_in_monaco_a_convoy_gets_a_route_if_there_is_one() {
    let (mut graph, planner, mut replanned) = (real_roads("monaco"), ConvoyPlanner::default(), 0);
    for seed in 0..30 {
        let route = planner.plan(&graph, &ConvoyRequest::new(3000.0, seed)).unwrap().remove(0).route;
        let (stops, middle) = (route.stops(), route.stops().len() * 3 / 4);
        let (behind, end, blocked) = (stops[middle - 1], stops[stops.len() - 1].node, stops[middle].edge.unwrap());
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
        assert!(slices > 10 && job.routes().unwrap() == planner.plan(&graph, &request).unwrap());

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
    assert!(sharpest(&plain) > 1.0 && sharpest(&rounded) < 0.05, "{}", sharpest(&rounded));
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
