//! Taking a bend wide. Each agent's quickest way touches the inner corner, so a crowd would file round it. One that has a
//! row of others between it and the inside keeps as many cells clear of the corner.

use glam::Vec2;

use super::substep::Substep;
use crate::level::Node;
use crate::links::{Flow, Links};
use crate::search::body_line;
use crate::space::Dir;
use crate::swarm::agent::{Agent, Flags, PlanePosition};

/// In cells.
const WIDEST: usize = 8;
const NEARLY_THERE: f32 = 1.0;

/// One floor beside it may only be where the agent itself stood a moment ago.
const FEWEST_INSIDE: usize = 2;

/// In straight steps from the corner. With less room than this, going wide only blocks those who come the other way.
const NARROWEST: usize = 3;

/// The sine of the slightest turn that counts as a bend.
const SLIGHTEST: f32 = 0.25;

impl Substep<'_> {
    /// Whether an agent that is near the end of a wide way round goes on with it, though it may now see past the corner.
    #[inline]
    pub fn keeps_its_corner_offset(&self, agent: &Agent) -> bool {
        let is_unhindered = agent.is(Flags::WIDE) && !agent.is(Flags::BLOCKED | Flags::DETOUR | Flags::SETTLED);
        is_unhindered && (NEARLY_THERE..WIDEST as f32).contains(&(agent.aim.length() / self.half.cell()))
    }

    /// The floor to walk to in place of `corner`, on the way to `onward`.
    pub fn corner_offset(
        &self,
        agent: &Agent,
        links: &Links,
        corner: Node,
        onward: impl FnOnce() -> Option<Node>,
    ) -> Option<Node> {
        let at_corner = PlanePosition::on(links, corner);
        let inward = agent.position.to(at_corner, self.half).try_normalize()?;
        let crowd_costs = self.fields.crowd_costs.of(links.class);
        let is_occupied = |&node: &Node| crowd_costs.get(node).is_some_and(|cost| cost > 0);
        let onward = onward()?;
        let outward = at_corner.to(PlanePosition::on(links, onward), self.half).try_normalize()?;
        let turn = inward.perp_dot(outward);
        if turn.abs() < SLIGHTEST && inward.dot(outward) > 0.0 {
            return None;
        }
        let inside =
            walk(links, agent.node, inward.perp() * turn.signum()).take(WIDEST).take_while(is_occupied).count();
        if inside < FEWEST_INSIDE {
            return None;
        }
        let corner_offset =
            walk(links, corner, inward - outward).take(inside + inside / 2).skip(NARROWEST - 1).last()?;
        (body_line(links, agent.node, corner_offset).is_some() && body_line(links, corner_offset, onward).is_some())
            .then_some(corner_offset)
    }
}

/// The floors along a heading, by straight steps, as far as the first wall.
fn walk(links: &Links, from: Node, heading: Vec2) -> impl Iterator<Item = Node> {
    let mut node = from;
    let mut taken = Vec2::ZERO;
    std::iter::from_fn(move || {
        let axis = usize::from((taken.x + 0.5) * heading.y.abs() > (taken.y + 0.5) * heading.x.abs());
        taken[axis] += 1.0;
        node = links.step_toward(node, Dir::along(axis, heading[axis] > 0.0), Flow::Forward)?;
        Some(node)
    })
}
