//! The graph, and seeded statistical tests of its walkers.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use wendway::*;

use crate::support::*;

/// Nodes lie ten apart along x, and node 0 is the start.
fn graph_of(edges: &[(usize, usize, f32)], ends: &[usize]) -> (Graph, Vec<NodeId>, Vec<EdgeId>) {
    let mut graph = Graph::default();
    let flags = |number| {
        if number == 0 {
            NodeFlags::START
        } else if ends.contains(&number) {
            NodeFlags::END
        } else {
            NodeFlags::empty()
        }
    };
    let last = edges.iter().map(|edge| edge.0.max(edge.1)).max().unwrap();
    let nodes: Vec<NodeId> = (0..=last)
        .map(|number| graph.add_node(GraphNode::new(Vec3::X * 10.0 * number as f32, flags(number))).unwrap())
        .collect();
    let edges = edges
        .iter()
        .map(|&(from, to, weight)| {
            graph.add_edge(GraphEdge { weight, ..GraphEdge::new(nodes[from], nodes[to]) }).unwrap()
        })
        .collect();
    (graph, nodes, edges)
}

fn flock(graph: &Graph, options: WalkerOptions, count: usize) -> (Walkers, Vec<WalkerId>) {
    let mut walkers = Walkers::new(options).unwrap();
    let ids = walkers.spawn(graph, Spawn::default(), count).unwrap();
    (walkers, ids)
}

fn share_on(walkers: &Walkers, edge: EdgeId) -> f64 {
    walkers.walkers().filter(|walker| walker.edge == Some(edge)).count() as f64 / walkers.walkers().len() as f64
}

#[test]
fn two_against_one_and_one_against_a_half_are_the_same_odds() {
    for scale in [1.0, 0.5] {
        let (graph, _, edges) = graph_of(&[(0, 1, 2.0 * scale), (0, 2, 0.0), (0, 3, scale)], &[]);
        let (walkers, _) = flock(&graph, WalkerOptions::default(), 30_000);
        assert!((share_on(&walkers, edges[0]) - 2.0 / 3.0).abs() < 0.01 && share_on(&walkers, edges[1]) == 0.0);
    }
}

#[test]
fn each_of_fifty_exits_gets_its_share() {
    let (graph, _, edges) = graph_of(&(1..=50).map(|to| (0, to, to as f32)).collect::<Vec<_>>(), &[]);
    let (walkers, _) = flock(&graph, WalkerOptions::default(), 50_000);
    let deviation = |(&edge, weight): (&EdgeId, u32)| {
        (share_on(&walkers, edge) - f64::from(weight) / 1275.0).powi(2) / (f64::from(weight) / 1275.0)
    };
    // The 99.9th percentile of chi-squared with 49 degrees of freedom.
    assert!(50_000.0 * edges.iter().zip(1..).map(deviation).sum::<f64>() < 85.4);
}

#[test]
fn nobody_turns_back_where_two_routes_cross() {
    let (graph, nodes, _) = graph_of(&[(0, 1, 1.0), (1, 2, 1.0), (2, 1, 1.0), (1, 0, 1.0)], &[]);
    let (mut walkers, ids) = flock(&graph, WalkerOptions::default(), 200);
    for next in [2, 1, 0, 1, 2] {
        walkers.report_arrivals(&graph, &ids).unwrap();
        assert!(walkers.walkers().all(|walker| walker.next == nodes[next]));
    }
}

#[test]
fn a_walker_that_may_not_turn_back_stops_until_a_way_opens() {
    let (mut graph, nodes, _) = graph_of(&[(0, 1, 1.0), (1, 0, 1.0), (2, 0, 1.0)], &[2]);
    let mut walkers = Walkers::new(WalkerOptions { turns_back: false, ..WalkerOptions::default() }).unwrap();
    walkers.spawn(&graph, Spawn { speed: Some(Speed::ONE), ..Spawn::default() }, 1).unwrap();
    walkers.step(&graph, seconds(99.0)).unwrap();
    graph.add_edge(GraphEdge::new(nodes[1], nodes[2])).unwrap();
    walkers.step(&graph, seconds(11.0)).unwrap();
    let events: Vec<_> = walkers.events().drain().map(|event| (event.kind, event.node)).collect();
    assert_eq!(events, [(WalkerEventKind::Stopped, nodes[1]), (WalkerEventKind::Finished, nodes[2])]);
}

#[test]
fn deaths_shift_traffic_down_to_the_floor_and_fade() {
    let (graph, _, edges) = graph_of(&[(0, 1, 1.0), (0, 2, 1.0)], &[]);
    let (mut walkers, _) =
        flock(&graph, WalkerOptions { half_life: Some(seconds(10.0)), ..WalkerOptions::default() }, 100);
    for walker in walkers.walkers().collect::<Vec<_>>() {
        if walker.edge == Some(edges[0]) { walkers.report_death(walker.id) } else { walkers.remove(walker.id) }
            .unwrap();
    }
    walkers.spawn(&graph, Spawn::default(), 20_000).unwrap();
    assert!((share_on(&walkers, edges[0]) - 0.05 / 1.05).abs() < 0.005);
    walkers.step(&graph, seconds(10.0)).unwrap();
    assert_eq!(walkers.weight(&graph, edges[0]), Ok(0.525));
}

#[test]
fn reinforcement_makes_one_path_dominate() {
    let (graph, _, edges) = graph_of(&[(0, 1, 1.0), (0, 2, 1.0)], &[1, 2]);
    let winners = (0..20).map(|seed| {
        let mut walkers = Walkers::new(WalkerOptions {
            seed,
            reinforcement: 1.5,
            factor_bounds: [1.0, 1e6],
            ..WalkerOptions::default()
        })
        .unwrap();
        for _ in 0..60 {
            let ids = walkers.spawn(&graph, Spawn::default(), 1).unwrap();
            walkers.report_arrivals(&graph, &ids).unwrap();
        }
        let (edge, share) = walkers.preview_flow(&graph, &[], 1).unwrap()[0];
        assert!(edge == edges[0] && !(0.05..0.95).contains(&share));
        share > 0.5
    });
    assert!((4..=16).contains(&winners.filter(|&is_first| is_first).count()));
}

#[test]
fn a_rockfall_turns_a_walker_back() {
    let (mut graph, nodes, _) = graph_of(&[(0, 1, 1.0), (0, 2, 1e-9)], &[]);
    let mut walkers = Walkers::new(WalkerOptions::default()).unwrap();
    let id = walkers.spawn(&graph, Spawn { speed: Some(Speed::ONE), ..Spawn::default() }, 1).unwrap()[0];
    walkers.step(&graph, seconds(4.0)).unwrap();
    graph.remove_node(nodes[1]).unwrap();
    assert_ne!(graph.add_node(GraphNode::default()).unwrap(), nodes[1]);
    let mut after = |time| {
        walkers
            .step(&graph, seconds(time))
            .and_then(|()| walkers.walker(id))
            .map(|walker| (walker.position.x.round(), walker.next))
    };
    assert_eq!([after(1.0), after(5.0)], [Ok((3.0, nodes[0])), Ok((2.0, nodes[2]))]);
    assert_eq!(walkers.events().drain().map(|event| event.kind).collect::<Vec<_>>(), [WalkerEventKind::Diverted]);
}

#[test]
fn the_flow_preview_matches_a_long_simulation_and_routes_match_floyd_warshall() {
    for seed in 0..6 {
        let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(seed);
        let list: Vec<_> = (0..22)
            .map(|n| {
                (if n < 8 { n } else { rng.random_range(0..8) }, rng.random_range(0..8), rng.random_range(0.1..3.0))
            })
            .collect();
        let (graph, nodes, _) = graph_of(&list, &[7]);
        let (mut walkers, _) =
            flock(&graph, WalkerOptions { seed, turns_back: seed % 2 == 0, ..WalkerOptions::default() }, 20_000);
        let mut crossings = BTreeMap::<EdgeId, f32>::new();
        for _ in 0..12 {
            walkers
                .walkers()
                .filter_map(|walker| walker.edge)
                .for_each(|edge| *crossings.entry(edge).or_default() += 1.0);
            walkers.report_arrivals(&graph, &walkers.walkers().map(|walker| walker.id).collect::<Vec<_>>()).unwrap();
        }
        for (edge, share) in walkers.preview_flow(&graph, &[], 12).unwrap() {
            assert!((crossings.get(&edge).unwrap_or(&0.0) / crossings.values().sum::<f32>() - share).abs() < 0.01);
        }

        let mut best: [[f64; 8]; 8] =
            std::array::from_fn(|a| std::array::from_fn(|b| if a == b { 0.0 } else { f64::INFINITY }));
        list.iter().for_each(|&(a, b, _)| best[a][b] = 10.0 * a.abs_diff(b) as f64);
        (0..512)
            .map(|n| (n / 64, n / 8 % 8, n % 8))
            .for_each(|(by, a, b)| best[a][b] = best[a][b].min(best[a][by] + best[by][b]));
        for (a, b) in (0..64).map(|n| (n / 8, n % 8)) {
            assert_eq!(
                graph.shortest_route(nodes[a], nodes[b]).map_or(f64::INFINITY, |route| route.length()),
                best[a][b]
            );
        }
    }
}

#[test]
fn the_audit_names_dead_ends_unreachable_nodes_and_hopeless_starts() {
    let (graph, nodes, _) = graph_of(&[(0, 1, 1.0), (1, 0, 1.0), (2, 3, 1.0)], &[3]);
    let found: Vec<_> = graph
        .audit()
        .into_iter()
        .map(|finding| (finding.kind, nodes.iter().position(|&node| node == finding.node).unwrap()))
        .collect();
    use GraphFindingKind::*;
    assert_eq!(found, [(StartWithoutEnd, 0), (DeadEnd, 1), (Unreachable, 2), (Unreachable, 3)]);
    assert_eq!(graph_of(&[(0, 1, 1.0), (1, 2, 1.0)], &[2]).0.audit(), []);
}

#[test]
fn a_derived_graph_is_joined_up_and_its_edges_pass_no_wall() {
    let grid = level(include_str!("../../examples/tour/level.txt"));
    let graph = Graph::from_grid(&grid, &Mover::default()).unwrap();
    let first = graph.nodes().next().unwrap().0;
    assert!(graph.nodes().len() > 10 && graph.nodes().all(|(node, _)| graph.shortest_route(node, first).is_ok()));
    for (_, edge) in graph.edges() {
        let [from, to] = [edge.from, edge.to].map(|node| graph.node(node).unwrap().position);
        assert_eq!(grid.line_of_sight(from, to, &Mover::default()), Ok(true));
    }
}
