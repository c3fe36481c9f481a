//! Attack-move: when a member of an interruptible order turns on a target of its group, and when it goes back to its order.
//!
//! It turns only on a target that it can get at. Where no straight walk shows that, it has the group's field cover it, and
//! reads there the very way that it would take. So a whole army behind a wall costs one flood, and no search for each agent.

use glam::DVec3;

use super::book::Status;
use super::middle_in_cells;
use super::update::{OrderUpdate, Who};
use crate::level::Node;
use crate::search::{UNREACHED, body_line};
use crate::swarm::agent::{Agent, Flags, PlanePosition};
use crate::swarm::event::SwarmEventKind;
use crate::swarm::goal::field::{CUT_OFF, Request};
use crate::swarm::goal::target::Target;

/// With no leash of its own, an order has one of this many times the range at which a chase ends.
const LEASH: f32 = 2.0;

/// The share of its way from the last post that must have brought an agent nearer its slot.
const ONWARD: f32 = 0.7;

impl OrderUpdate<'_> {
    /// Has a member turn on a target, if it notices one that it can get at. Says whether it did.
    pub fn interrupt(&mut self, who @ (place, index): Who) -> bool {
        let agent = &self.crowd.agents[index];
        let post = self.post_of(who);
        let noticed = self.noticed_by(agent).filter(|target| self.is_within_the_leash(agent, target, post));
        let turns = noticed.is_some_and(|target| self.can_get_at(agent, &target, post));
        let seeks_a_way = noticed.is_some() && !turns && !agent.is(Flags::PAUSED);
        if seeks_a_way && self.fields.current.of(agent.group).cost(agent.node) == UNREACHED {
            self.fields.request(self.fields.current.slot_of(agent.group), Request::Stray);
        }
        let agent = &mut self.crowd.agents[index];
        agent.flags.set(Flags::SEEKS_A_WAY, seeks_a_way);
        let member = &mut self.order.members[place];
        member.post = if turns { Some(post) } else { member.post.filter(|&old| old == post) };
        if turns {
            self.order.members[place].status = Status::Interrupted;
            self.paths.end(agent);
            // One of a wary group tells of that itself.
            if !self.groups[agent.group].is_wary() {
                self.tell(index, SwarmEventKind::Noticed);
            }
        }
        turns
    }

    /// Sends a member back to its order when its target is gone, has got away, is cut off or has drawn it too far.
    pub fn check_chase(&mut self, (place, index): Who) {
        let agent = &self.crowd.agents[index];
        let post = *self.order.members[place].post.get_or_insert(middle_in_cells(agent, self.grid));
        let is_over = if agent.is(Flags::ALERT) {
            self.is_outrun(agent) || self.is_shut_out(agent, post) || self.is_lured(agent, post)
        } else {
            // It may have yet to look for its target.
            agent.timers.aim > 0
        };
        if is_over {
            self.order.members[place].status = Status::Unsent;
            if agent.is(Flags::ALERT) || !self.groups[agent.group].is_wary() {
                self.tell(index, SwarmEventKind::Lost);
            }
        }
    }

    /// Where its leash is tied. That moves on only when it has gone mostly onward from there, or a target could draw it ever
    /// farther aside.
    fn post_of(&self, (place, index): Who) -> DVec3 {
        let (here, slot) = (middle_in_cells(&self.crowd.agents[index], self.grid), self.order.stop().slot(place));
        let is_behind =
            |&post: &DVec3| self.distance(post, slot) - self.distance(here, slot) < ONWARD * self.distance(post, here);
        self.order.members[place].post.filter(is_behind).unwrap_or(here)
    }

    fn distance(&self, from: DVec3, to: DVec3) -> f32 {
        ((to - from) * self.grid.rules().cell_size).length() as f32
    }

    fn leash_of(&self, agent: &Agent) -> f32 {
        self.order.leash.unwrap_or_else(|| LEASH * self.groups[agent.group].range_under_orders(agent, true))
    }

    fn is_past_the_leash(&self, agent: &Agent, post: DVec3) -> bool {
        self.distance(post, middle_in_cells(agent, self.grid)) > self.leash_of(agent)
    }

    /// Whether an agent could reach a target from the end of its leash.
    fn is_within_the_leash(&self, agent: &Agent, target: &Target, post: DVec3) -> bool {
        let cell = self.grid.rules().cell_size;
        let reach = agent.radius + self.groups[agent.group].reach_to(target, agent);
        self.distance(post, target.place(cell) / cell) <= self.leash_of(agent) + reach
    }

    /// A crowd round a target that is still within the leash may take it past the end of that.
    fn is_lured(&self, agent: &Agent, post: DVec3) -> bool {
        let group = &self.groups[agent.group];
        let target = group.target_of(agent).map(|target| group.near_side_of(target, agent, self.half()));
        let may_go_on = |target: Target| !group.options.flees && self.is_within_the_leash(agent, &target, post);
        self.is_past_the_leash(agent, post) && !target.is_some_and(may_go_on)
    }

    fn noticed_by(&self, agent: &Agent) -> Option<Target> {
        let group = &self.groups[agent.group];
        agent.is_afoot().then(|| group.noticed_under_orders(agent, self.links.of(agent), self.half()))?
    }

    /// Whether the target has got away from an agent whose group would chase it at any distance.
    fn is_outrun(&self, agent: &Agent) -> bool {
        self.groups[agent.group].options.aggro_range.is_none() && agent.is_afoot() && self.noticed_by(agent).is_none()
    }

    fn is_shut_out(&self, agent: &Agent, post: DVec3) -> bool {
        agent.has_no_route() && self.noticed_by(agent).is_some_and(|target| !self.can_get_at(agent, &target, post))
    }

    fn can_get_at(&self, agent: &Agent, target: &Target, post: DVec3) -> bool {
        self.groups[agent.group].options.flees
            || body_line(self.links.of(agent), agent.node, target.node).is_some()
            || self.reaches_through_walls(agent, target, 0.0)
            || self.has_a_way(agent, target, post)
    }

    /// Whether an agent that needs no sight of a target is near enough to stop, with so much to spare.
    fn reaches_through_walls(&self, agent: &Agent, target: &Target, spare: f32) -> bool {
        let group = &self.groups[agent.group];
        let reach = agent.radius + group.reach_to(target, agent) - spare;
        !group.options.stop_needs_sight && target.distance_from(agent, self.links.of(agent), self.half()) <= reach
    }

    /// Whether the group's field leads an agent to a target. A way that leaves the range of a chase or the leash would end that, and the
    /// agent would come back only to set out again.
    fn has_a_way(&self, agent: &Agent, target: &Target, post: DVec3) -> bool {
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
        let reach = agent.radius + group.reach_to(target, agent) + agent.span(half);
        let may_pass =
            |there: Agent| !self.is_past_the_leash(&there, post) || target.distance_from(&there, links, half) <= reach;
        ends_at_a_target && way().all(|there| group.is_in_chase_range(&there, links, half) && may_pass(there))
    }
}
