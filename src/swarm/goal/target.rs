//! Targets and destinations.

use glam::{DVec3, Vec3};

use crate::grid::{Class, Column, Height, Links, Node, cells_of};
use crate::search::sees;
use crate::swarm::agent::{Agent, Half, Spot};
use crate::swarm::body::discs::PlacedDisc;
use crate::{Grid, Result};

/// A target or destination, brought down to a floor that the group can stand on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Target {
    pub node: Node,
    pub height: Height,
    pub spot: Spot,
    /// Its place in the list that the game gave.
    pub index: u16,
    /// Whether it had no floor under it, so that this is only the nearest.
    pub is_displaced: bool,
    /// How far from it a moving disc keeps an agent's edge.
    pub keep_off: f32,
}

impl Target {
    /// Where an agent stands.
    pub fn of(&Agent { node, height, spot, .. }: &Agent) -> Self {
        Self { node, height, spot, index: 0, is_displaced: false, keep_off: 0.0 }
    }

    /// On the floor under `point`, or failing that on the nearest one.
    pub fn under(point: DVec3, grid: &Grid, links: &Links) -> Option<Self> {
        let below = grid.nodes_in(links, Column::under(point)).filter(|&node| links.point(node).y <= point.y + 0.5);
        let floor = below.max_by_key(|&node| links.height(node));
        let (node, spot) = match floor {
            Some(node) => (node, Spot::at(point, links.class, Half::of(links.rules.cell_size))),
            None => grid.nearest_node(links, point, f64::INFINITY).map(|node| (node, Spot::on(links, node)))?,
        };
        Some(Self { node, height: links.height(node), spot, index: 0, is_displaced: floor.is_none(), keep_off: 0.0 })
    }

    /// As [`under`](Self::under), for the middle of a body.
    pub fn around(middle: DVec3, grid: &Grid, links: &Links) -> Option<Self> {
        Self::under(links.class.anchor(middle), grid, links)
    }

    pub fn among(self, discs: &[PlacedDisc], links: &Links) -> Self {
        let covering = discs.iter().map(|disc| disc.keeps_off(self.spot, self.height, links));
        Self { keep_off: covering.fold(self.keep_off, f32::max), ..self }
    }

    pub fn distance_from(&self, agent: &Agent, links: &Links, half: Half) -> f32 {
        let rise = cells_of(self.height - agent.height) * links.rules.cell_size.y;
        agent.spot.to(self.spot, half).extend(rise as f32).length()
    }

    pub fn is_seen_by(&self, agent: &Agent, links: &Links, half: Half) -> bool {
        let anchor = |spot: Spot| spot.anchor(links.class, half);
        sees(links, (agent.node, anchor(agent.spot)), (self.node, anchor(self.spot)))
    }
}

/// A target or destination in grid space.
pub(crate) fn point_of(grid: &Grid, position: Vec3, class: Class) -> Result<DVec3> {
    grid.point("position", position).and(grid.anchor("position", position, class))
}
