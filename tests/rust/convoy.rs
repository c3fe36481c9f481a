//! Convoy routes, on a tall level and on real roads.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use rand::SeedableRng;
use rand::seq::IndexedRandom;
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
    assert_refused(planner.plan(&graph, &request), "256 none to an end");
}
