//! The walls around an agent: the sides of its cell that it cannot step across, and the posts at its corners.

use glam::{Vec2, Vec3Swizzles};

use super::agent::{Agent, middle_of};
use super::collide::Limits;
use crate::grid::{Dir, Dirs, Flow, Links};
use crate::search::across_square;

pub(super) fn add_limits(agent: &Agent, links: &Links, limits: &mut Limits) {
    let way = links.way(agent.node);
    if way.out == Dirs::ALL {
        return;
    }
    let size = links.rules.cell_size.xz().as_vec2();
    let inside = (agent.position - middle_of(links, agent.node)).as_vec2();
    // A wide mover's links already keep all but one cell's width of it clear. Its middle stays off the very edge.
    let radius =
        (agent.radius - (links.class.size - 1) as f32 * size.min_element() / 2.0).max(0.01 * size.min_element());
    let exits = links.exits(agent.node);
    for dir in Dir::ALL.into_iter().filter(|&dir| !exits.has(dir)) {
        let outward = Vec2::new(dir.dx() as f32, dir.dz() as f32);
        let to_corner = outward * size / 2.0 - inside;
        if !dir.is_diagonal() {
            limits.add_wall(outward, to_corner.dot(outward) - radius);
        } else if dir.parts().iter().all(|&side| exits.has(side)) && across_square(links, agent.node, dir).is_none() {
            limits.add_wall(to_corner.normalize_or(outward.normalize()), to_corner.length() - radius);
        }
    }
}

/// Moves an agent by a short offset, onto the next floor if it crosses a side. Gives `false` if there is none.
pub(super) fn carry(agent: &mut Agent, links: &Links, offset: Vec2) -> bool {
    let position = agent.position + offset.as_dvec2();
    let cells = ((position - middle_of(links, agent.node)) / links.rules.cell_size.xz()).to_array();
    let [dx, dz] = cells.map(|cells| i32::from(cells >= 0.5) - i32::from(cells < -0.5));
    if let Some(dir) = Dir::from_offset(dx, dz) {
        let next = if dir.is_diagonal() {
            across_square(links, agent.node, dir)
        } else {
            links.step_toward(agent.node, dir, Flow::Forward)
        };
        let Some(next) = next else { return false };
        (agent.node, agent.height) = (next, links.point(next).y as f32);
    }
    agent.position = position;
    true
}
