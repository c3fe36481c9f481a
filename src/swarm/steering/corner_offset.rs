//! Taking a bend wide. Each agent's quickest way touches the inner corner, so a crowd would file round it. One that has a
//! row of others between it and the inside keeps as far clear of the corner.

use super::substep::Substep;
use crate::level::Node;
use crate::links::Links;
use crate::search::{body_line, crosses_dislikes};
use crate::swarm::agent::{Agent, Flags, PlanePosition};
use crate::swarm::body::walls::floors_along;
use crate::swarm::goal::crowd_cost::IMPASSABLE;

/// In pitches, as are the next two.
const WIDEST: usize = 8;
const NEARLY_THERE: f32 = 1.0;

/// One place beside it may only be where the agent itself stood a moment ago.
const FEWEST_INSIDE: usize = 2;

/// With less room than this from the corner, going wide only blocks those who come the other way.
const NARROWEST: usize = 3;

/// The sine of the slightest turn that counts as a bend.
const SLIGHTEST: f32 = 0.25;

impl Substep<'_> {
    /// Whether an agent that is near the end of a wide way round goes on with it, though it may now see past the corner.
    #[inline]
    pub fn keeps_its_corner_offset(&self, agent: &Agent) -> bool {
        let is_unhindered = agent.is(Flags::WIDE) && !agent.is(Flags::BLOCKED | Flags::DETOUR | Flags::SETTLED);
        is_unhindered && (NEARLY_THERE..WIDEST as f32).contains(&(agent.aim.length() / agent.span(self.half)))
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
        let is_occupied = |&node: &Node| crowd_costs.get(node).is_some_and(|cost| (1..IMPASSABLE).contains(&cost));
        let pitch = usize::from(agent.pitch);
        let has_a_row = |side: f32| {
            let floors = floors_along(links, agent.node, inward.perp() * side);
            floors.take(FEWEST_INSIDE * pitch).take_while(is_occupied).count() == FEWEST_INSIDE * pitch
        };
        let onward = (has_a_row(1.0) || has_a_row(-1.0)).then(onward)??;
        let outward = at_corner.to(PlanePosition::on(links, onward), self.half).try_normalize()?;
        let turn = inward.perp_dot(outward);
        if turn.abs() < SLIGHTEST && inward.dot(outward) > 0.0 {
            return None;
        }
        let inside = floors_along(links, agent.node, inward.perp() * turn.signum())
            .take(WIDEST * pitch)
            .take_while(is_occupied)
            .count();
        if inside < FEWEST_INSIDE * pitch {
            return None;
        }
        let corner_offset = floors_along(links, corner, inward - outward)
            .take(inside + inside / 2)
            .skip(NARROWEST * pitch - 1)
            .last()?;
        let is_clear = |from, to| body_line(links, from, to).is_some() && !crosses_dislikes(links, from, to);
        (is_clear(agent.node, corner_offset) && is_clear(corner_offset, onward)).then_some(corner_offset)
    }
}
