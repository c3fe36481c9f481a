//! Attack-move: when a member of an interruptible order turns on a target of its group, and when it goes back to its order.
//!
//! It turns only on a target that it can get at. Where no straight walk shows that, it has the group's field cover it, and
//! reads there the very way that it would take. So a whole army behind a wall costs one flood, and no search for each agent.

use super::book::Status;
use super::update::{OrderUpdate, Who};
use crate::level::Node;
use crate::search::{UNREACHED, body_line};
use crate::swarm::agent::{Agent, Flags, PlanePosition};
use crate::swarm::goal::field::{CUT_OFF, Request};
use crate::swarm::goal::target::Target;

impl OrderUpdate<'_> {
    /// Has a member turn on a target, if it notices one that it can get at. Says whether it did.
    pub fn interrupt(&mut self, (place, index): Who) -> bool {
        let agent = &self.crowd.agents[index];
        let noticed = self.noticed_by(agent);
        let turns = noticed.is_some_and(|target| self.can_get_at(agent, target));
        let seeks_a_way = noticed.is_some() && !turns && !agent.is(Flags::PAUSED);
        if seeks_a_way && self.fields.current.of(agent.group).cost(agent.node) == UNREACHED {
            self.fields.request(self.fields.current.slot_of(agent.group), Request::Stray);
        }
        let agent = &mut self.crowd.agents[index];
        agent.flags.set(Flags::SEEKS_A_WAY, seeks_a_way);
        if turns {
            self.order.members[place].status = Status::Interrupted;
            self.paths.end(agent);
        }
        turns
    }

    /// Sends a member back to its order when its target is gone, has got away or is cut off.
    pub fn check_chase(&mut self, (place, index): Who) {
        let agent = &self.crowd.agents[index];
        let is_over = if agent.is(Flags::ALERT) {
            self.is_outrun(agent) || self.is_shut_out(agent)
        } else {
            // It may have yet to look for its target.
            agent.timers.aim > 0
        };
        if is_over {
            self.order.members[place].status = Status::Unsent;
        }
    }

    fn noticed_by(&self, agent: &Agent) -> Option<&Target> {
        let group = &self.groups[agent.group];
        agent.is_afoot().then(|| group.noticed_under_orders(agent, self.links.of(agent), self.half()))?
    }

    /// Whether the target has got away from an agent whose group would chase it at any distance.
    fn is_outrun(&self, agent: &Agent) -> bool {
        self.groups[agent.group].options.aggro_range.is_none() && agent.is_afoot() && self.noticed_by(agent).is_none()
    }

    fn is_shut_out(&self, agent: &Agent) -> bool {
        agent.has_no_route() && self.noticed_by(agent).is_some_and(|target| !self.can_get_at(agent, target))
    }

    fn can_get_at(&self, agent: &Agent, target: &Target) -> bool {
        self.groups[agent.group].options.flees
            || body_line(self.links.of(agent), agent.node, target.node).is_some()
            || self.reaches_through_walls(agent, target, 0.0)
            || self.has_a_way(agent, target)
    }

    /// Whether an agent that needs no sight of a target is near enough to stop, with so much to spare.
    fn reaches_through_walls(&self, agent: &Agent, target: &Target, spare: f32) -> bool {
        let group = &self.groups[agent.group];
        let reach = agent.radius + group.stop_distance_of(agent) - spare;
        !group.options.stop_needs_sight && target.distance_from(agent, self.links.of(agent), self.half()) <= reach
    }

    /// Whether the group's field leads an agent to a target. A way that leaves the range of a chase would end that, and the
    /// agent would come back only to set out again.
    fn has_a_way(&self, agent: &Agent, target: &Target) -> bool {
        let group = &self.groups[agent.group];
        let links = self.links.of(agent);
        let half = self.half();
        let field = self.fields.current.of(agent.group);
        let put_on =
            |node: Node| Agent { node, position: PlanePosition::on(links, node), height: links.height(node), ..*agent };
        let way = || field.way_from(links, agent.node).map(put_on);
        let ends_at_a_target = match field.cost(agent.node) {
            ..CUT_OFF => true,
            UNREACHED => false,
            // It may stop anywhere on the last floor.
            _ => way().last().is_some_and(|end| self.reaches_through_walls(&end, target, half.0.length())),
        };
        ends_at_a_target && way().all(|there| group.is_in_chase_range(&there, links, half))
    }
}
