//! Following a route of one's own, from corner to corner.

use super::aim::Aim;
use super::tick::Tick;
use crate::grid::{CELL_COST, Cost, Links, Node};
use crate::search::body_line;
use crate::swarm::agent::{Agent, Flags, Mode, Spot};
use crate::swarm::event::News;
use crate::swarm::goal::journey::Corner;
use crate::swarm::goal::target::Target;

impl Tick<'_> {
    pub fn aim_on_journey(&self, agent: &mut Agent, links: &Links, news: &mut News) -> Aim {
        let journey = &self.journeys.by_slot[&agent.slot];
        let corners = journey.corners.get(usize::from(agent.waypoint)..).filter(|corners| !corners.is_empty());
        let (Some(target), Some(mut corners)) = (&journey.target, corners) else {
            agent.flags.set(Flags::CUT_OFF, journey.is_planned);
            news.set(News::NEEDS_ROUTE, !journey.is_planned);
            return Aim::Stand(if journey.is_planned { Mode::Stranded } else { Mode::Planning });
        };
        if self.has_arrived(agent, &self.groups[agent.group], target, links) {
            return Aim::Stand(if journey.is_planned { Mode::Arrived } else { Mode::Planning });
        }
        while let [corner, next, ..] = corners {
            if next.helper_edge.is_some() && corner.node == agent.node {
                return Aim::Stand(Mode::Boarding);
            }
            if next.helper_edge.is_some() || !is_past(agent.node, corner, next, links) {
                break;
            }
            corners = &corners[1..];
            agent.waypoint += 1;
        }
        let node = corners[0].node;
        let corner = Target { node, spot: Spot::on(links, node), ..*target };
        // It may have been pushed off its route, or the route may have been cut.
        news.set(News::NEEDS_ROUTE, node == agent.node && node != target.node || !self.sees(agent, &corner, links));
        if node == target.node { Aim::Target(target.spot) } else { Aim::Floor(node) }
    }

    /// What an agent's route costs from the point that it aims at.
    pub fn journey_beyond_aim(&self, agent: &Agent) -> Cost {
        let corners = &self.journeys.by_slot[&agent.slot].corners;
        corners.get(usize::from(agent.waypoint)).map_or(0, |corner| corner.cost_left)
    }
}

/// Whether going straight to `next` is no dearer than going by `corner`.
fn is_past(node: Node, corner: &Corner, next: &Corner, links: &Links) -> bool {
    let by_corner = || body_line(links, node, corner.node).map(|line| line + corner.cost_left - next.cost_left);
    node == corner.node
        || body_line(links, node, next.node)
            .is_some_and(|line| by_corner().is_none_or(|cost| line <= cost + CELL_COST / 1024))
}
