//! The graph node.

use super::waypoints::describe;
use super::*;

/// A directed graph for walkers and convoys, from the waypoints below it and from code.
#[dimensional]
#[derive(GodotClass)]
#[class(init, tool, base = NodeND, rename = WendwayGraphND)]
pub struct GraphClass {
    /// Whether it draws its edges in the game, as it does in the editor.
    #[export]
    debug_draw: bool,
    #[init(val = Shared::new(ww::Graph::default()))]
    graph: Arc<Shared<ww::Graph>>,
    mirror: crate::mirror::Mirror,
    is_read: bool,
    overlay: Overlay,
    base: Base<Spatial>,
}

#[dimensional]
#[godot_api]
impl INodeND for GraphClass {
    fn process(&mut self, _delta: f64) {
        self.refresh();
        let (mut lines, node) = (Lines::default(), self.to_gd().upcast());
        if is_editor() || self.debug_draw {
            self.ask(|graph| {
                graph.edges().try_for_each(|(_, edge)| {
                    let (from, to) = (graph.node(edge.from)?.position, graph.node(edge.to)?.position);
                    lines.line(from, to, overlay::CONNECTION);
                    lines.arrow(from.lerp(to, 0.6), from.lerp(to, 0.8), overlay::CONNECTION);
                    Ok(())
                })
            });
        }
        draw(&mut self.overlay, node, lines);
    }
}

impl GraphClass {
    pub fn shared(&mut self) -> Arc<Shared<ww::Graph>> {
        if !self.is_read {
            self.refresh();
        }
        self.graph.clone()
    }

    fn ask<T>(&mut self, ask: impl FnOnce(&ww::Graph) -> ww::Result<T>) -> Option<T> {
        let answer = self.shared().read(ask);
        self.or_report(answer)
    }

    fn change<T>(&mut self, change: impl FnOnce(&mut ww::Graph) -> ww::Result<T>) -> Option<T> {
        let answer = self.shared().write(change);
        self.or_report(answer)
    }

    pub fn problems_of(&self, key: i64) -> PackedStringArray {
        let findings = self.graph.read(|graph| ww::Result::<_>::Ok(graph.audit())).unwrap_or_default();
        warnings(
            findings
                .iter()
                .filter(|finding| self.mirror.nodes.get(&key) == Some(&finding.node))
                .map(|finding| &finding.message),
        )
    }
}

#[godot_api]
impl GraphClass {
    /// Follows the waypoints below it now, as it does by itself in every frame.
    #[func]
    fn refresh(&mut self) {
        self.is_read = self.base().is_inside_tree();
        let mut nodes: Vec<Gd<Spatial>> = descendants(&self.base());
        nodes.retain(|node| node.is_inside_tree() && node.is_visible_in_tree());
        let described: Vec<_> = nodes.iter().filter_map(describe).collect();
        let mut backs = std::collections::BTreeMap::<i64, Vec<_>>::new();
        for (waypoint, _) in described.iter().filter(|(_, is_two_way)| *is_two_way) {
            waypoint.next.iter().for_each(|&(to, weight)| backs.entry(to).or_default().push((waypoint.key, weight)));
        }
        let mut waypoints: Vec<_> = described.into_iter().map(|(waypoint, _)| waypoint).collect();
        waypoints.iter_mut().for_each(|waypoint| waypoint.next.extend(backs.remove(&waypoint.key).unwrap_or_default()));
        let has_changed = self.graph.write(|graph| {
            let before = graph.revision();
            self.mirror.follow(graph, waypoints).map(|()| graph.revision() != before)
        });
        if self.or_report(has_changed) == Some(true) && is_editor() {
            nodes.iter_mut().for_each(|node| drop(node.call_deferred("update_configuration_warnings", &[])));
        }
    }

    /// Each edge's `from` and `to` as positions, its `weight`, and its `flow`: the share of all crossings that walkers with
    /// the default settings would make on it.
    #[func]
    fn get_links(&mut self) -> Array<VarDictionary> {
        let links = self.ask(|graph| {
            let flows = ww::Walkers::new(Default::default())?.preview_flow(graph, &[], 50).unwrap_or_default();
            let flows: std::collections::HashMap<_, _> = flows.into_iter().collect();
            let link = |(id, edge): (ww::EdgeId, &ww::GraphEdge)| {
                let place = |node| graph.node(node).map(|node| outward(node.position).to_variant());
                Ok(record([
                    ("from", place(edge.from)?),
                    ("to", place(edge.to)?),
                    ("weight", edge.weight.to_variant()),
                    ("flow", flows.get(&id).copied().unwrap_or_default().to_variant()),
                ]))
            };
            graph.edges().map(link).collect()
        });
        links.unwrap_or_default()
    }

    /// The id of the node that stands for a waypoint, or 0.
    #[func]
    fn id_of(&mut self, waypoint: Option<Gd<Node>>) -> i64 {
        self.shared();
        waypoint
            .and_then(|waypoint| self.mirror.nodes.get(&waypoint.instance_id().to_i64()))
            .map_or(0, |id| id.0 as i64)
    }

    /// Adds a node and gives its id, or 0. Its flags are 1 for a start, 2 for an end and 4 for an intermediate.
    #[func]
    fn add_point(&mut self, position: Point, #[opt(default = 0)] flags: u32) -> i64 {
        let node = ww::GraphNode::new(inward(position), ww::NodeFlags::from_bits_truncate(flags));
        self.change(|graph| graph.add_node(node)).map_or(0, |id| id.0 as i64)
    }

    /// Adds many nodes with the same flags and gives their ids. If one is bad, none is added.
    #[func]
    fn add_points(&mut self, positions: Points, #[opt(default = 0)] flags: u32) -> PackedInt64Array {
        let node = |position| ww::GraphNode::new(position, ww::NodeFlags::from_bits_truncate(flags));
        let nodes: Vec<_> = all_inward(&positions).into_iter().map(node).collect();
        self.change(|graph| graph.add_nodes(&nodes)).iter().flatten().map(|id| id.0 as i64).collect()
    }

    /// Moves or reflags a node.
    #[func]
    fn set_point(&mut self, id: i64, position: Point, flags: u32) -> bool {
        let node = ww::GraphNode::new(inward(position), ww::NodeFlags::from_bits_truncate(flags));
        self.change(|graph| graph.set_node(ww::NodeId(id as u64), node)).is_some()
    }

    /// Removes a node and its edges.
    #[func]
    fn remove_point(&mut self, id: i64) -> bool {
        self.change(|graph| graph.remove_node(ww::NodeId(id as u64))).is_some()
    }

    /// Adds a one-way edge and gives its id, or 0. With a length of -1 it is as long as the straight line.
    #[func]
    fn add_edge(
        &mut self,
        from: i64,
        to: i64,
        #[opt(default = 1.0)] weight: f32,
        #[opt(default = -1.0)] length: f32,
    ) -> i64 {
        let edge = ww::GraphEdge {
            weight,
            length: Some(length).filter(|&length| length != -1.0),
            ..ww::GraphEdge::new(ww::NodeId(from as u64), ww::NodeId(to as u64))
        };
        self.change(|graph| graph.add_edge(edge)).map_or(0, |id| id.0 as i64)
    }

    /// Adds a straight one-way edge for each pair of nodes, from the first to the second, and gives their ids. If one is
    /// bad, none is added.
    #[func]
    fn add_edges(&mut self, pairs: PackedInt64Array, #[opt(default = 1.0)] weight: f32) -> PackedInt64Array {
        let edge = |&[from, to]: &[ww::NodeId; 2]| ww::GraphEdge { weight, ..ww::GraphEdge::new(from, to) };
        let added = self.change(|graph| match ids(&pairs, ww::NodeId).as_chunks() {
            (pairs, []) => graph.add_edges(&pairs.iter().map(edge).collect::<Vec<_>>()),
            _ => mistake("the last edge has no end"),
        });
        added.iter().flatten().map(|id| id.0 as i64).collect()
    }

    /// Changes how likely a walker is to take an edge.
    #[func]
    fn set_edge_weight(&mut self, id: i64, weight: f32) -> bool {
        let id = ww::EdgeId(id as u64);
        self.change(|graph| graph.set_edge(id, ww::GraphEdge { weight, ..*graph.edge(id)? })).is_some()
    }

    /// Removes an edge.
    #[func]
    fn remove_edge(&mut self, id: i64) -> bool {
        self.change(|graph| graph.remove_edge(ww::EdgeId(id as u64))).is_some()
    }

    /// The id of an edge from one node to another, or 0.
    #[func]
    fn find_edge(&mut self, from: i64, to: i64) -> i64 {
        let joins = |(_, edge): &(ww::EdgeId, &ww::GraphEdge)| [edge.from.0, edge.to.0] == [from as u64, to as u64];
        self.ask(|graph| Ok(graph.edges().find(joins).map_or(0, |edge| edge.0.0 as i64))).unwrap_or(0)
    }

    /// Every node's id.
    #[func]
    fn get_points(&mut self) -> PackedInt64Array {
        self.ask(|graph| Ok(graph.nodes().map(|node| node.0.0 as i64).collect())).unwrap_or_default()
    }

    /// Where a node is.
    #[func]
    fn get_point_position(&mut self, id: i64) -> Point {
        outward(self.ask(|graph| graph.node(ww::NodeId(id as u64)).map(|node| node.position)).unwrap_or_default())
    }

    /// Says which way convoys climb. At first that is +y in 3D, and no way in 2D, which is then seen from above.
    #[func]
    fn set_up_axis(&mut self, up: Point) -> bool {
        self.change(|graph| graph.set_up_axis(inward(up))).is_some()
    }

    /// Replaces the graph with one of a grid's junctions, rooms and corridors, for the grid's `mover`. It takes the grid's up.
    #[func]
    fn derive_from(&mut self, grid: Option<Gd<GridClass>>) -> bool {
        let grid = grid.map_or_else(|| mistake("the grid is null"), |mut grid| grid.bind_mut().bound());
        let derived = grid.and_then(|(grid, mover)| grid.read(|grid| ww::Graph::from_grid(grid, &mover)?.save()));
        self.change(|graph| graph.restore(&derived?)).map(|()| self.mirror = Default::default()).is_some()
    }

    /// The shortest route between two nodes, or null.
    #[func]
    fn shortest_route(&mut self, from: i64, to: i64) -> Option<Gd<GraphRouteClass>> {
        self.ask(|graph| graph.shortest_route(ww::NodeId(from as u64), ww::NodeId(to as u64))).map(GraphRouteClass::of)
    }

    /// Dead ends, unreachable nodes and starts with no route to an end, a sentence each.
    #[func]
    fn audit(&mut self) -> PackedStringArray {
        warnings(self.ask(|graph| Ok(graph.audit())).iter().flatten().map(|finding| &finding.message))
    }

    /// The graph as bytes.
    #[func]
    fn save(&mut self) -> PackedByteArray {
        self.ask(ww::Graph::save).unwrap_or_default().into()
    }

    /// Puts it back as it was saved. Restore its walkers and convoys after it.
    #[func]
    fn restore(&mut self, bytes: PackedByteArray) -> bool {
        self.change(|graph| graph.restore(bytes.as_slice())).is_some()
    }

    /// Notes how it is now. Until the snapshot is freed or taken again, every edit keeps what it replaces.
    #[func]
    fn take_snapshot(&mut self, snapshot: SnapshotRef) -> bool {
        self.ask(|graph| with_snapshot(snapshot, |snapshot| graph.take_snapshot(snapshot))).is_some()
    }

    /// Puts it back as it was in a snapshot, at the cost of the edits since. Roll its walkers and convoys back after it.
    #[func]
    fn roll_back(&mut self, snapshot: SnapshotRef) -> bool {
        self.change(|graph| with_snapshot(snapshot, |snapshot| graph.roll_back(snapshot))).is_some()
    }

    /// A hash of its state. Two games that differ here have gone out of step.
    #[func]
    fn checksum(&mut self) -> i64 {
        self.ask(|graph| Ok(graph.checksum() as i64)).unwrap_or(0)
    }
}
