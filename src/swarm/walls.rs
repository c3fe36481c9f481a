//! The walls around an agent: the sides of its cell that it cannot step across, and the posts at its corners.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{IVec2, Vec2};

use super::agent::Agent;
use super::collide::Limits;
use super::spot::Half;
use crate::grid::{Dir, Dirs, Flow, Links};
use crate::search::across_square;

#[inline]
pub(super) fn add_limits(agent: &Agent, links: &Links, half: Half, limits: &mut Limits) {
    if links.way(agent.node).out == Dirs::ALL {
        return;
    }
    // A wide mover's links already keep all but one cell's width of it clear. Its middle stays off the very edge.
    let radius = (agent.radius - (links.class.size - 1) as f32 * half.cell() / 2.0).max(0.01 * half.cell());
    let exits = links.exits(agent.node);
    let (inside, range) = (agent.spot.inside, radius + limits.reach);
    let [east, south] = (half.0 - inside).cmplt(Vec2::splat(range)).into();
    let [west, north] = (half.0 + inside).cmplt(Vec2::splat(range)).into();
    // In the order of `Dir`.
    let is_near: [bool; 8] = [east, west, south, north, south & east, north & west, south & west, north & east];
    let near = is_near.into_iter().rev().fold(0, |bits, is_near| bits << 1 | u8::from(is_near));
    for dir in Dirs(near & !exits.0) {
        let outward = Vec2::new(dir.dx() as f32, dir.dz() as f32);
        let to_corner = outward * half.0 - inside;
        if !dir.is_diagonal() {
            limits.add_wall(outward, to_corner.dot(outward) - radius);
        } else if dir.parts().iter().all(|&side| exits.has(side))
            && (links.way(agent.node).is_plain() || across_square(links, agent.node, dir).is_none())
        {
            limits.add_wall(to_corner.normalize_or(outward * FRAC_1_SQRT_2), to_corner.length() - radius);
        }
    }
}

/// Moves an agent by a short offset, onto the next floor if it crosses a side. Gives `false` if there is none.
#[inline]
pub(super) fn carry(agent: &mut Agent, links: &Links, half: Half, offset: Vec2) -> bool {
    let inside = agent.spot.inside + offset;
    let crossed = IVec2::from(inside.cmpge(half.0)) - IVec2::from(inside.cmplt(-half.0));
    if crossed == IVec2::ZERO {
        agent.spot.inside = inside;
        return true;
    }
    let next = Dir::from_offset(crossed.x, crossed.y).and_then(|dir| {
        if dir.is_diagonal() {
            across_square(links, agent.node, dir)
        } else {
            links.step_toward(agent.node, dir, Flow::Forward)
        }
    });
    let Some(next) = next else { return false };
    agent.spot.middle += 2 * crossed;
    agent.spot.inside = inside - 2.0 * half.0 * crossed.as_vec2();
    (agent.node, agent.height) = (next, links.height(next));
    true
}
