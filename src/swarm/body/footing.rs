//! Keeping agents on floors while the grid is edited under them, or the game moves them.

use glam::{DVec3, Vec3};

use crate::Grid;
use crate::grid::{Column, Links, cells_of, height_of};
use crate::swarm::agent::{Agent, Flags, Half, Mode, Spot};

/// How many cells away an agent whose floor has gone looks for another.
const RESCUE_RANGE: f64 = 8.0;

/// A body that the game drives is blocked when it makes less than this share of the move that it wanted.
const DRIVEN_FAR: f32 = 0.25;

/// Moves an agent whose floor has gone or is blocked to the nearest free one. The game's own bodies stay where they are.
pub(crate) fn regain(agent: &mut Agent, grid: &Grid, links: &Links, half: Half) {
    let is_unmoved = || links.way(agent.node).stands() && links.height(agent.node) == agent.height;
    if agent.mode == Mode::OffGrid || !is_unmoved() {
        find(agent, grid, links, half);
    }
}

pub(crate) fn find(agent: &mut Agent, grid: &Grid, links: &Links, half: Half) {
    let flat = agent.spot.anchor(links.class, half);
    let anchor = DVec3::new(flat.x, cells_of(agent.height), flat.y);
    let in_place =
        grid.nodes_in(links, Column::under(anchor)).find(|&node| (links.point(node).y - anchor.y).abs() < 0.5);
    let rescue = || grid.nearest_node(links, anchor, RESCUE_RANGE * f64::from(half.cell()));
    match in_place.or_else(|| (!agent.is(Flags::DRIVEN)).then(rescue).flatten()) {
        Some(node) => {
            agent.put_on(links, node, half);
            agent.start_over(if agent.mode == Mode::Riding { Mode::Riding } else { Mode::Idle });
        }
        None => agent.start_over(Mode::OffGrid),
    }
}

/// Puts an agent where the game says that it is.
pub(crate) fn put(agent: &mut Agent, position: Vec3, grid: &Grid, links: &Links, last_step: f32) {
    let half = Half::of(links.rules.cell_size);
    let Ok(point) = grid.anchor("position", position, links.class) else { return };
    let before = agent.spot;
    let floor = agent.node;
    agent.spot = Spot::at(point, links.class, half);
    let is_on_its_floor = agent.mode != Mode::OffGrid
        && links.way(floor).stands()
        && links.column(floor) == Column::under(point)
        && (links.point(floor).y - point.y).abs() * links.rules.cell_size.y
            < f64::from(grid.options().snap_height).min(links.rules.cell_size.y / 2.0);
    let node =
        if is_on_its_floor { Some(floor) } else { grid.cell_under(point).and_then(|cell| grid.node_in(links, cell)) };
    let Some(node) = node else {
        agent.height = height_of(point.y);
        agent.start_over(Mode::OffGrid);
        return;
    };
    agent.put_on(links, node, half);
    let moved = before.to(agent.spot, half);
    if agent.mode == Mode::OffGrid || !agent.is(Flags::DRIVEN) || moved.length() > 2.0 * half.cell() {
        agent.start_over(Mode::Idle);
        return;
    }
    agent
        .flags
        .set(Flags::DRIVEN_FAR, moved.dot(agent.velocity) >= DRIVEN_FAR * agent.velocity.length_squared() * last_step);
    if agent.mode == Mode::Going {
        agent.aim -= moved;
    }
    if node != floor && !agent.is(Flags::DETOUR) {
        agent.timers.aim = 0;
    }
}
