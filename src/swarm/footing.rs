//! Keeping agents on floors while the grid is edited under them.

use glam::DVec3;

use super::agent::{Agent, Flags, Mode};
use super::spot::Half;
use crate::Grid;
use crate::grid::{Column, Links, Node, cells_of};

/// How many cells away an agent whose floor has gone looks for another.
const RESCUE_RANGE: f64 = 8.0;

/// The nearest floor that a class can stand on, at most `reach` world units to the side.
pub(super) fn nearest_footing(grid: &Grid, links: &Links, point: DVec3, reach: f64) -> Option<Node> {
    let landing =
        grid.level.nearest_floor(point, reach, |landing| links.node_in(&grid.level, landing.cell).is_some())?;
    links.node_in(&grid.level, landing.cell)
}

/// Moves an agent whose floor has gone or is blocked to the nearest free one. The game's own bodies stay where they are.
pub(super) fn regain(agent: &mut Agent, grid: &Grid, links: &Links, half: Half) {
    let is_unmoved = || links.way(agent.node).stands() && links.height(agent.node) == agent.height;
    if agent.mode == Mode::OffGrid || !is_unmoved() {
        find(agent, grid, links, half);
    }
}

pub(super) fn find(agent: &mut Agent, grid: &Grid, links: &Links, half: Half) {
    let flat = agent.spot.anchor(links.class, half);
    let anchor = DVec3::new(flat.x, cells_of(agent.height), flat.y);
    let in_place =
        links.nodes_in(&grid.level, Column::under(anchor)).find(|&node| (links.point(node).y - anchor.y).abs() < 0.5);
    let rescue = || nearest_footing(grid, links, anchor, RESCUE_RANGE * f64::from(half.cell()));
    match in_place.or_else(|| (!agent.is(Flags::DRIVEN)).then(rescue).flatten()) {
        Some(node) => {
            agent.put_on(links, node, half);
            agent.start_over(if agent.mode == Mode::Riding { Mode::Riding } else { Mode::Idle });
        }
        None => agent.start_over(Mode::OffGrid),
    }
}
