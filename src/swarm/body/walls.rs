//! The walls around an agent: the sides of its cell that it cannot step across, and the posts at its corners.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::{IVec2, Vec2};

use super::collide::Limits;
use crate::level::Node;
use crate::links::{Flow, Links};
use crate::search::across_square;
use crate::space::{Dir, Dirs};
use crate::swarm::agent::{Agent, Half, PlanePosition};

/// In cells. A body as wide as a gap needs a little play to find its way in.
const SNUGGEST: f32 = 0.485;

#[inline(always)]
pub(crate) fn add_limits(agent: &Agent, links: &Links, half: Half, limits: &mut Limits) {
    if links.way(agent.node).out == Dirs::ALL {
        return;
    }
    let radius = berth(agent, links, half);
    let exits = links.exits(agent.node);
    let inside = agent.position.inside;
    let range = radius + limits.reach;
    let is_near = |room: Vec2| room.cmplt(Vec2::splat(range)).into();
    let near = Dirs::of_sides(is_near(half.0 - inside), is_near(half.0 + inside));
    for dir in near.without(exits) {
        let outward = dir.vector();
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

/// How far its middle keeps from the sides of its floor. A wide mover's links keep all but one cell's width of it clear.
#[inline(always)]
fn berth(agent: &Agent, links: &Links, half: Half) -> f32 {
    let kept_clear = match &links.body {
        Some(body) => body.in_world.radius - half.cell() / 2.0,
        None => (links.class.size - 1) as f32 * half.cell() / 2.0,
    };
    (agent.radius - kept_clear).clamp(0.01 * half.cell(), SNUGGEST * half.cell())
}

/// The place on a floor that is nearest to `position`, of those that the walls let an agent get to.
pub(crate) fn clear_of_walls(
    agent: &Agent,
    links: &Links,
    node: Node,
    position: PlanePosition,
    half: Half,
) -> PlanePosition {
    let room = half.0 - berth(agent, links, half);
    let mut inside = position.inside;
    for outward in Dirs::ALL.without(links.exits(node)).map(Dir::vector) {
        let is_past = |axis: usize| outward[axis] == 0.0 || inside[axis] * outward[axis] > room[axis];
        if is_past(0) && is_past(1) {
            inside = Vec2::select(outward.cmpeq(Vec2::ZERO), inside, outward * room);
        }
    }
    PlanePosition { inside, ..position }
}

/// Moves an agent by a short offset, onto the next floor if it crosses a side. Gives `false` if there is none.
#[inline(always)]
pub(crate) fn carry(agent: &mut Agent, links: &Links, half: Half, offset: Vec2) -> bool {
    let inside = agent.position.inside + offset;
    let crossed = IVec2::from(inside.cmpge(half.0)) - IVec2::from(inside.cmplt(-half.0));
    if crossed == IVec2::ZERO {
        agent.position.inside = inside;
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
    agent.position.middle += 2 * crossed;
    agent.position.inside = inside - 2.0 * half.0 * crossed.as_vec2();
    agent.node = next;
    agent.height = links.height(next);
    agent.look_round(links);
    true
}

/// The floors along a heading, by straight steps, as far as the first wall.
pub(crate) fn floors_along(links: &Links, from: Node, heading: Vec2) -> impl Iterator<Item = Node> {
    let mut node = from;
    let mut taken = Vec2::ZERO;
    std::iter::from_fn(move || {
        let axis = usize::from((taken.x + 0.5) * heading.y.abs() > (taken.y + 0.5) * heading.x.abs());
        taken[axis] += 1.0;
        node = links.step_toward(node, Dir::along(axis, heading[axis] > 0.0), Flow::Forward)?;
        Some(node)
    })
}
