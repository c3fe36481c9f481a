//! A graph from a grid's junctions and corridors.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Graph, GraphEdge, GraphNode, NodeFlags, NodeId};
use crate::grid::{Flow, Travel};
use crate::memory::{Shortfall, TryGrow, TryRoom, try_collect};
use crate::nav::if_any;
use crate::{Ends, Grid, Junction, Mover, Result, Route, RouteOptions};

impl Graph {
    /// Makes a node, flagged intermediate, at each of a grid's [junctions](Grid::junctions), and joins neighbouring ones
    /// by the straightened routes between them, with a plain node at each corner.
    pub fn from_grid(grid: &Grid, mover: &Mover) -> Result<Self> {
        Self::derived(grid, mover, false)
    }

    /// The same with routes at any angle, which have fewer corners on uneven ground.
    pub fn from_grid_any_angle(grid: &Grid, mover: &Mover) -> Result<Self> {
        Self::derived(grid, mover, true)
    }

    fn derived(grid: &Grid, mover: &Mover, any_angle: bool) -> Result<Self> {
        let junctions = grid.junctions(mover)?;
        let (mut graph, mut nodes, mut edges) = (Self::default(), FxHashMap::default(), FxHashSet::default());
        nodes.make_room(junctions.len())?;
        for junction in &junctions {
            nodes.insert(junction.cell, graph.add_node(GraphNode::new(junction.position, NodeFlags::INTERMEDIATE))?);
        }
        let (mut route, options) = (Route::default(), RouteOptions { straighten: true, ..RouteOptions::default() });
        for (a, b) in neighbours(grid, mover, &junctions)? {
            for (from, to) in [(a, b), (b, a)] {
                let (start, goal) = (&junctions[from], &junctions[to]);
                let found = if any_angle {
                    let goals = std::iter::once(goal.cell);
                    grid.with_corners(grid.free_class_of(mover)?, mover, start.cell, goals, true, |it| {
                        route.copy_from(it)
                    })
                    .flatten()
                } else {
                    grid.find_route(Ends::Between(start.position, goal.position), mover, options, &mut route)
                };
                if if_any(found)?.is_none() {
                    continue;
                }
                let is_two_way = from == a && grid.check_route(&route.reversed()?, 0)?.stands();
                let mut previous: Option<NodeId> = None;
                for point in route.points() {
                    let node = match nodes.get(&point.cell) {
                        Some(&node) => node,
                        None => graph.add_node(GraphNode::new(point.position, NodeFlags::empty()))?,
                    };
                    nodes.make_room(1).and(edges.make_room(2))?;
                    nodes.insert(point.cell, node);
                    let ways = previous.replace(node).into_iter().flat_map(|before| [(before, node), (node, before)]);
                    for (from, to) in ways.take(1 + usize::from(is_two_way)).filter(|&way| edges.insert(way)) {
                        graph.add_edge(GraphEdge::new(from, to))?;
                    }
                }
                if is_two_way {
                    break;
                }
            }
        }
        Ok(graph)
    }
}

/// Gives every floor to the junction fewest steps away, and lists the pairs of junctions whose shares touch.
fn neighbours(grid: &Grid, mover: &Mover, junctions: &[Junction]) -> Result<Vec<(usize, usize)>> {
    let links = &grid.network(grid.class_of(mover)?)?.links;
    let (mut owners, mut queue, mut pairs) = (Vec::new(), VecDeque::new(), FxHashSet::default());
    let mut shortfall = Shortfall::default();
    queue.make_room(junctions.len())?;
    owners.grow_to(links.node_count(), u32::MAX)?;
    for (number, junction) in (0..).zip(junctions) {
        let node = grid.stand(links, "junction", junction.cell)?;
        owners[node.index()] = number;
        queue.push_back(node);
    }
    while let Some(node) = queue.pop_front() {
        let owner = owners[node.index()];
        links.each_link(node, Travel::at(Flow::Either, links.rules.pace(mover.speed)), |link| {
            match owners[link.to.index()] {
                _ if !shortfall.allows(queue.make_room(1).and(pairs.make_room(1))) => {}
                u32::MAX => {
                    owners[link.to.index()] = owner;
                    queue.push_back(link.to);
                }
                other if other != owner => drop(pairs.insert((owner.min(other) as usize, owner.max(other) as usize))),
                _ => {}
            }
        });
    }
    let mut pairs = shortfall.take().and(try_collect(pairs))?;
    pairs.sort_unstable();
    Ok(pairs)
}
