//! A graph from a grid's junctions, rooms and corridors.

use std::collections::VecDeque;

use glam::Vec3;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Graph, GraphEdge, GraphNode, NodeFlags, NodeId};
use crate::grid::if_any;
use crate::links::{Flow, Travel};
use crate::memory::{Shortfall, TryGrow, TryRoom, try_collect};
use crate::{Cell, Grid, Mover, Result, Route, RouteStyle, Transform};

impl Graph {
    /// Makes a node, flagged intermediate, at each of a grid's [junctions](Grid::junctions), and a plain one in the middle
    /// of each other room that has a way in. It joins neighbouring ones by the routes between them, with a plain
    /// node at each corner. It has the grid's up.
    pub fn from_grid(grid: &Grid, mover: &Mover) -> Result<Self> {
        let junctions = grid.junctions(mover)?;
        let mut graph = Self::default();
        let mut nodes = FxHashMap::default();
        let mut edges = FxHashSet::default();
        graph.set_up_axis(up_of(grid.transform()))?;
        nodes.make_room(junctions.len())?;
        for junction in &junctions {
            nodes.insert(junction.cell, graph.add_node(GraphNode::new(junction.position, NodeFlags::INTERMEDIATE))?);
        }
        // A room gets its node with the first route to it, so a sealed one has none.
        let rooms = grid.rooms_without(&junctions, mover)?;
        let sites =
            try_collect(junctions.iter().map(|junction| junction.cell).chain(rooms.into_iter().map(|room| room.0)))?;
        // A line cuts no corner, so it might miss a way that the grid's own diagonal rule allows.
        let style = if grid.rules().binds_to_directions() { RouteStyle::Straightened } else { RouteStyle::AnyAngle };
        let (mut route, class) = (Route::default(), grid.class_of(mover)?);
        for (a, b) in neighbours(grid, mover, &sites)? {
            for (from, to) in [(a, b), (b, a)] {
                let (start, goal) = (sites[from], std::iter::once(sites[to]));
                let found = grid.with_corners(class, mover, start, goal, style, |found| route.copy_from(found));
                if if_any(found.flatten())?.is_none() {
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

/// At right angles to the ground, so that level ground has no climb however the grid is skewed.
fn up_of(Transform { x_axis, y_axis, z_axis, .. }: Transform) -> Vec3 {
    let normal = z_axis.as_dvec3().cross(x_axis.as_dvec3()).normalize();
    (normal * normal.dot(y_axis.as_dvec3()).signum()).as_vec3()
}

/// Gives every floor to the site fewest steps away, and lists the pairs of sites whose shares touch.
fn neighbours(grid: &Grid, mover: &Mover, sites: &[Cell]) -> Result<Vec<(usize, usize)>> {
    let links = &grid.whole_nav_graph(grid.class_of(mover)?)?.links;
    let mut owners = Vec::new();
    let mut queue = VecDeque::new();
    let mut pairs = FxHashSet::default();
    let mut shortfall = Shortfall::default();
    queue.make_room(sites.len())?;
    owners.grow_to(links.node_count(), u32::MAX)?;
    for (number, site) in (0..).zip(sites) {
        let node = grid.stand(links, "site", *site)?;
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
