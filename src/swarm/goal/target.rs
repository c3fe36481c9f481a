//! Targets and destinations.

use glam::{DVec3, Vec3};

use crate::grid::{Class, Column, Height, Links, Node};
use crate::swarm::agent::{Half, Spot};
use crate::{Grid, Result};

/// A target or destination, brought down to a floor that the group can stand on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub node: Node,
    pub height: Height,
    pub spot: Spot,
    /// The group's stop distance, or more where a moving disc covers the target.
    pub stop_distance: f32,
}

impl Target {
    /// On the floor under `point`, or failing that on the nearest one.
    pub fn under(point: DVec3, grid: &Grid, links: &Links, stop_distance: f32) -> Option<Self> {
        let below = grid.nodes_in(links, Column::under(point)).filter(|&node| links.point(node).y <= point.y + 0.5);
        let (node, spot) = match below.max_by_key(|&node| links.height(node)) {
            Some(node) => (node, Spot::at(point, links.class, Half::of(links.rules.cell_size))),
            None => grid.nearest_node(links, point, f64::INFINITY).map(|node| (node, Spot::on(links, node)))?,
        };
        Some(Self { node, height: links.height(node), spot, stop_distance })
    }
}

/// A target or destination in grid space.
pub(crate) fn point_of(grid: &Grid, position: Vec3, class: Class) -> Result<DVec3> {
    grid.point("position", position).and(grid.anchor("position", position, class))
}
