//! Keeping agents on floors while the grid is edited under them, or the game moves them.

use glam::{DVec3, Vec2, Vec3};

use super::rescue::nearest_free_floor;
use crate::Grid;
use crate::level::Node;
use crate::links::Links;
use crate::space::{Column, Dirs, Rect, cells_of, height_of};
use crate::swarm::agent::{Agent, Flags, Half, Mode, PlanePosition};

/// A body that the game drives is blocked when it makes less than this share of the move that it wanted.
const DRIVEN_FAR: f32 = 0.25;

/// A body that is this many pitches farther than it wanted to go has been teleported.
const TELEPORT: f32 = 2.0;

/// Moves an agent whose floor has gone or is blocked to the nearest free one. The game's own bodies stay where they are.
pub(crate) fn regain(agent: &mut Agent, grid: &Grid, links: &Links, half: Half) {
    if agent.mode != Mode::OffGrid && links.way(agent.node).stands() && links.height(agent.node) == agent.height {
        agent.look_round(links);
    } else {
        find(agent, grid, links, half);
    }
}

pub(crate) fn find(agent: &mut Agent, grid: &Grid, links: &Links, half: Half) {
    let flat = agent.position.anchor(links.class, half);
    let anchor = DVec3::new(flat.x, cells_of(agent.height), flat.y);
    let in_place =
        grid.nodes_in(links, Column::under(anchor)).find(|&node| (links.point(node).y - anchor.y).abs() < 0.5);
    let waits = in_place.is_none() && awaits_ground(agent, grid, links);
    let rescue =
        || (!agent.is(Flags::DRIVEN) && !waits).then(|| nearest_free_floor(grid, links, anchor, agent.exits))?;
    match in_place.or_else(rescue) {
        Some(node) => {
            agent.put_on(links, node, half);
            agent.start_over(if agent.mode == Mode::Riding { Mode::Riding } else { Mode::Idle });
        }
        None => agent.leave_grid(waits),
    }
}

/// Whether any of the ground that its body needs has yet to be loaded.
fn awaits_ground(agent: &Agent, grid: &Grid, links: &Links) -> bool {
    let margin = links.class.size / 2 + i32::from(links.body.is_some());
    Rect::of(agent.position.column()).grown(margin).columns().any(|column| grid.awaits_ground(column))
}

/// Puts an agent where the game says that it is.
pub(crate) fn put(agent: &mut Agent, position: Vec3, grid: &Grid, links: &Links, last_step: f32) {
    let half = Half::of(links.rules.cell_size);
    let Ok(point) = grid.anchor("position", position, links.class) else { return };
    let before = agent.position;
    let old_floor = agent.node;
    agent.position = PlanePosition::at(point, links.class, half);
    let Some(node) = floor_for(agent, point, grid, links) else {
        agent.height = height_of(point.y);
        agent.leave_grid(awaits_ground(agent, grid, links));
        return;
    };
    agent.put_on(links, node, half);
    let moved = before.to(agent.position, half);
    let is_teleported = moved.length() > TELEPORT * agent.span(half) + agent.velocity.length() * last_step;
    if agent.mode == Mode::OffGrid || !agent.is(Flags::DRIVEN) || is_teleported {
        agent.start_over(Mode::Idle);
        return;
    }
    let wanted = agent.velocity.length_squared() * last_step;
    agent.flags.set(Flags::DRIVEN_FAR, moved.dot(agent.velocity) >= DRIVEN_FAR * wanted);
    if agent.aim != Vec2::ZERO {
        agent.aim -= moved;
    }
    if node != old_floor && !agent.is(Flags::DETOUR) {
        agent.timers.aim = 0;
    }
}

fn floor_for(agent: &Agent, point: DVec3, grid: &Grid, links: &Links) -> Option<Node> {
    let tolerance = f64::from(grid.options().snap_height).min(links.rules.cell_size.y / 2.0);
    let is_on_its_floor = agent.mode != Mode::OffGrid
        && links.way(agent.node).stands()
        && links.column(agent.node) == Column::under(point)
        && (links.point(agent.node).y - point.y).abs() * links.rules.cell_size.y < tolerance;
    if is_on_its_floor {
        return Some(agent.node);
    }
    // On stairs, the rim of a body rests on a higher tread than the one under its middle.
    let stride = links.body.filter(|_| agent.is(Flags::DRIVEN)).map_or(0, |body| body.height / 3);
    let gap = |&node: &Node| ((links.height(node) - height_of(point.y)).abs(), links.height(node));
    let is_passed_through = |&node: &Node| {
        grid.level.terrain.attributes(node).is_one_way() && links.height(node) - height_of(point.y) > stride / 4
    };
    let floors = grid.nodes_in(links, Column::under(point));
    let underfoot = floors.filter(|node| gap(node).0 < stride && !is_passed_through(node)).min_by_key(gap);
    if underfoot.is_some() {
        return underfoot;
    }
    let cell = grid.cell_under(point)?;
    grid.node_in(links, cell).or_else(|| {
        // The floor is blocked. A body that has only sunk into the blocker a little is as good as beside it.
        let on_floor = point.clamp(
            DVec3::new(cell.x.into(), point.y, cell.z.into()),
            DVec3::new(f64::from(cell.x) + 0.999, point.y, f64::from(cell.z) + 0.999),
        );
        let node = nearest_free_floor(grid, links, on_floor, Dirs::ALL)?;
        let is_shallow = || {
            grid.distance_to_floor(point.with_y(links.point(node).y), links.column(node), links.height(node))
                <= grid.options().snap_sideways.into()
        };
        (!agent.is(Flags::DRIVEN) || is_shallow()).then_some(node)
    })
}
