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
        assert!((share_on(&walkers, edges[0]) - 2.0 / 3.0).abs() < 0.01);
        assert!(share_on(&walkers, edges[1]) == 0.0);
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
        assert!(edge == edges[0]);
        assert!(!(0.05..0.95).contains(&share));
        share > 0.5
    });
    assert!((4..=16).contains(&winners.filter(|&is_first| is_first).count()));
}

/// A fork at node 0, with a branch of so many edges and one of two, which both lead to the end, node 1. Roads go both ways.
/// It gives the first edge of each branch.
fn fork(length: usize) -> (Graph, [EdgeId; 2]) {
    let long: Vec<usize> = [0].into_iter().chain(3..length + 2).chain([1]).collect();
    let roads = long.windows(2).map(|pair| (pair[0], pair[1])).chain([(0, 2), (2, 1)]);
    let (graph, _, edges) = graph_of(&roads.flat_map(|(a, b)| [(a, b, 1.0), (b, a, 1.0)]).collect::<Vec<_>>(), &[1]);
    (graph, [edges[0], edges[2 * length]])
}

/// A new walker that has taken this edge at the start, and then got to so many waypoints.
fn walker_past(walkers: &mut Walkers, graph: &Graph, edge: EdgeId, waypoints: usize) -> WalkerId {
    loop {
        let id = walkers.spawn(graph, Spawn::default(), 1).unwrap()[0];
        if walkers.walker(id).unwrap().edge == Some(edge) {
            (0..waypoints).for_each(|_| walkers.report_arrivals(graph, &[id]).unwrap());
            return id;
        }
        walkers.remove(id).unwrap();
    }
}

#[test]
fn a_flock_avoids_a_deadly_branch_however_many_waypoints_lie_along_it() {
    for (length, reinforcement) in [(1, 1.0), (2, 1.0), (40, 1.0), (40, 2.0)] {
        let (graph, [deadly, _]) = fork(length);
        let (mut walkers, _) = flock(&graph, WalkerOptions { reinforcement, ..WalkerOptions::default() }, 0);
        for deaths in 1..=8 {
            let id = walker_past(&mut walkers, &graph, deadly, length - 1);
            walkers.report_death(id).unwrap();
            assert!(is_close(walkers.weight(&graph, deadly).unwrap().into(), 0.7_f64.powi(deaths)));
        }
        walkers.spawn(&graph, Spawn::default(), 2000).unwrap();
        assert!(share_on(&walkers, deadly) < 0.08);
    }
}

#[test]
fn a_death_counts_against_its_own_edge_and_the_last_fork_alone() {
    let list = [(0, 1, 1.0), (0, 9, 1.0), (1, 2, 1.0), (1, 9, 1e-9), (2, 3, 1.0), (2, 9, 0.0), (3, 4, 1.0)];
    let (graph, _, edges) = graph_of(&list, &[]);
    let (mut walkers, _) = flock(&graph, WalkerOptions::default(), 0);
    let id = walker_past(&mut walkers, &graph, edges[0], 3);
    walkers.report_death(id).unwrap();
    assert_eq!([0, 2, 4, 6].map(|edge| walkers.weight(&graph, edges[edge]).unwrap()), [1.0, 0.7, 1.0, 0.7]);
}

#[test]
fn a_long_branch_is_reinforced_as_much_as_a_short_one() {
    let (graph, branches) = fork(9);
    let (mut walkers, _) = flock(&graph, WalkerOptions { reinforcement: 1.5, ..WalkerOptions::default() }, 0);
    walker_past(&mut walkers, &graph, branches[0], 9);
    walker_past(&mut walkers, &graph, branches[1], 2);
    assert_eq!(branches.map(|edge| walkers.weight(&graph, edge).unwrap()), [1.5, 1.5]);
}

#[test]
fn a_walker_that_is_turned_back_does_not_reinforce_its_branch() {
    let (mut graph, [blocked, _]) = fork(4);
    let (mut walkers, _) = flock(&graph, WalkerOptions { reinforcement: 1.5, ..WalkerOptions::default() }, 0);
    let id = walker_past(&mut walkers, &graph, blocked, 2);
    graph.remove_edge(walkers.walker(id).unwrap().edge.unwrap()).unwrap();
    while walkers.report_arrivals(&graph, &[id]).is_ok() {}
    assert_eq!(walkers.weight(&graph, blocked), Ok(1.0));
}

#[test]
fn a_walker_knows_its_last_fork_after_a_load_and_a_roll_back() {
    let (graph, [branch, _]) = fork(4);
    let (mut walkers, _) = flock(&graph, WalkerOptions { reinforcement: 1.5, ..WalkerOptions::default() }, 0);
    let [doomed, lucky] = [0; 2].map(|_| walker_past(&mut walkers, &graph, branch, 3));
    let (checksum, mut snapshot) = (walkers.checksum(), Snapshot::default());
    let loaded = Walkers::load(&graph, &walkers.save(&graph).unwrap()).unwrap();
    walkers.take_snapshot(&graph, &mut snapshot).unwrap();
    walkers.report_death(lucky).unwrap();
    walkers.roll_back(&graph, &snapshot).unwrap();
    for mut walkers in [loaded, walkers] {
        assert_eq!(walkers.checksum(), checksum);
        walkers.report_death(doomed).unwrap();
        walkers.report_arrivals(&graph, &[lucky]).unwrap();
        assert!(is_close(walkers.weight(&graph, branch).unwrap().into(), 0.7 * 1.5));
    }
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
    assert!(graph.nodes().len() > 10);
    assert!(graph.nodes().all(|(node, _)| graph.shortest_route(node, first).is_ok()));
    for (_, edge) in graph.edges() {
        let [from, to] = [edge.from, edge.to].map(|node| graph.node(node).unwrap().position);
        assert_eq!(grid.line_of_sight(from, to, &Mover::default()), Ok(true));
    }
}

/// Each letter is a room with one door, but for `e`, which is passed through, and `s`, which is sealed.
const DUNGEON: &str = "\
###########################
#aaaaa#####bbb#############
#aaaaa#####bbb######ccccccc
#aaaaa#####bbb######ccccccc
#aaaaa######.#######ccccccc
#aaaaa######.###########.##
###.########.###########.##
###.########.###########.##
###......................##
########.##################
########.##################
######eeeee######dddd##sss#
######eeeee......dddd##sss#
######eeeee######dddd##sss#
###########################";

/// The middle of each of its cells, and what is there.
fn dungeon() -> impl Iterator<Item = (Vec3, char)> {
    DUNGEON.lines().zip(0..).flat_map(|(row, z)| row.chars().zip(0..).map(move |(letter, x)| (at(x, z), letter)))
}

/// `to_plan` takes a position in the world to one in [`DUNGEON`].
fn check_the_dungeons_rooms(grid: &Grid, to_plan: impl Fn(Vec3) -> Vec3) {
    let graph = Graph::from_grid(grid, &Mover::default()).unwrap();
    let first = graph.nodes().next().unwrap().0;
    let letter_at = |node: NodeId| {
        let place = to_plan(graph.node(node).unwrap().position);
        dungeon().min_by(|a, b| a.0.distance(place).total_cmp(&b.0.distance(place))).unwrap().1
    };
    let joined: String = graph
        .nodes()
        .filter(|&(node, _)| graph.shortest_route(first, node).is_ok())
        .map(|(node, _)| letter_at(node))
        .collect();
    assert!("abcde".chars().all(|room| joined.contains(room)), "{joined}");
    let findings = graph.audit().into_iter().filter(|finding| finding.kind == GraphFindingKind::DeadEnd);
    let dead_ends: String = findings.map(|finding| letter_at(finding.node)).collect();
    assert!("abcd".chars().all(|room| dead_ends.contains(room)), "{dead_ends}");
    assert!(graph.nodes().all(|(id, node)| letter_at(id) != 's' || node.flags == NodeFlags::INTERMEDIATE));
}

#[test]
fn dead_end_rooms_get_a_node_on_tiles() {
    for fineness in [1, 2, 3] {
        let letter =
            |x: i32, z: i32| DUNGEON.lines().nth((z / fineness) as usize).unwrap().as_bytes()[(x / fineness) as usize];
        let grid = level(&plan(27 * fineness, 15 * fineness, |x, z| letter(x, z) != b'#'));
        check_the_dungeons_rooms(&grid, |position| position / fineness as f32);
    }
}

#[test]
fn dead_end_rooms_get_a_node_on_baked_ground_at_any_angle() {
    const TILE: f32 = 1.8;
    for yaw in [0.0, 0.3, 0.8, 2.0] {
        let along = Vec2::from_angle(yaw);
        let [x_axis, z_axis] = [along, along.perp()].map(|axis| Vec3::new(axis.x, 0.0, axis.y));
        let mut scenery = Scenery::new();
        for (position, _) in dungeon().filter(|&(_, letter)| letter != '#') {
            let origin = (x_axis * position.x + z_axis * position.z) * TILE - Vec3::Y / 2.0;
            let floor = Collider::new(Geometry::Box(Vec3::new(TILE + 0.01, 1.0, TILE + 0.01)));
            scenery
                .add(Collider { transform: Transform { x_axis, y_axis: Vec3::Y, z_axis, origin }, ..floor })
                .unwrap();
        }
        let mut grid = Grid::for_bodies(&[Body::default()], Layout::default()).unwrap();
        grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
        check_the_dungeons_rooms(&grid, |position| Vec3::new(position.dot(x_axis), 0.0, position.dot(z_axis)) / TILE);
    }
}

#[test]
fn two_rooms_and_a_corridor_make_a_graph_with_no_junction() {
    let graph = Graph::from_grid(&level("...###...\n.........\n...###..."), &Mover::default()).unwrap();
    assert_eq!(graph.nodes().map(|(_, node)| node.position).collect::<Vec<_>>(), [at(1, 1), at(7, 1)]);
    assert_eq!(graph.edges().len(), 2);
}
