//! Following a field: a group's to its targets, or a squad's to its formation.

use super::aim::Aim;
use super::look_ahead::LookAhead;
use super::substep::Substep;
use crate::level::{CELL_COST, Cost, Node};
use crate::links::Links;
use crate::search::{Surcharges, UNREACHED, body_line, crosses_dislikes};
use crate::swarm::agent::{Agent, Flags, Mode, PlanePosition};
use crate::swarm::event::News;
use crate::swarm::goal::crowd_cost::IMPASSABLE;
use crate::swarm::goal::field::{CUT_OFF, FieldSlot, FlowField, Lead, awaits_ground};
use crate::swarm::goal::ring::Ring;
use crate::swarm::goal::squad::SquadSlot;
use crate::swarm::goal::target::Target;

/// How many pitches of the field show which way it turns beyond a corner.
const ONWARD: usize = 8;

/// For each cell of its pitch. One that is this near its formation, with no straight way to its slot, asks for a route.
const AT_THE_FORMATION: Cost = 3 * CELL_COST;

const IMPASSABLE_COST: Cost = IMPASSABLE as Cost * CELL_COST;

/// In pitches, along x and z together. One that is this near the start of a route sets off along it until its field comes.
const BY_THE_ROUTE_START: u32 = 24;

impl Substep<'_> {
    pub fn look_ahead<'a>(&'a self, field: &'a FlowField, links: &'a Links) -> LookAhead<'a> {
        let surcharges = self.fields.crowd_costs.above(links.class, self.options.occupied_weight);
        LookAhead { links, field, surcharges: if field.flees { Surcharges::default() } else { surcharges } }
    }

    /// For an agent that its field does not cover. With a straight way to go, it can wait for a routine one.
    pub fn await_field(
        &self,
        agent: &Agent,
        field: &FlowField,
        target: &Target,
        links: &Links,
        news: &mut News,
    ) -> Aim {
        if body_line(links, agent.node, target.node).is_some() && !crosses_dislikes(links, agent.node, target.node) {
            return Aim::at(target);
        }
        *news |= News::NEEDS_FIELD;
        let is_by_its_start = |route_start: &[Node; 4]| {
            links.column(route_start[0]).cells_to(links.column(agent.node))
                <= BY_THE_ROUTE_START * u32::from(agent.pitch)
        };
        let mut corners = field.route_start.filter(is_by_its_start).into_iter().flatten().rev();
        let corner = corners.find(|&corner| body_line(links, agent.node, corner).is_some());
        corner.filter(|&corner| corner != agent.node).map_or(Aim::Stand(Mode::Planning), Aim::Floor)
    }

    #[inline]
    pub fn follow_groups_field(&self, agent: &mut Agent, links: &Links, was_tracking: bool, news: &mut News) -> Aim {
        let group = &self.groups[agent.group];
        let field = self.fields.of(agent.group);
        let look = self.look_ahead(field, links);
        let from = agent.node;
        let is_chasing = !field.flees && !agent.is(Flags::CUT_OFF);
        let nearest = &group.targets[usize::from(agent.waypoint)];
        if let Some(ring) = group.ring_of(nearest) {
            return self.besiege(agent, ring, group.reach_to(nearest, agent), &look, news);
        }
        // In the open, one line spares all the others.
        if is_chasing && was_tracking && look.is_clear(from, nearest.node, field.cost(from)) {
            return Aim::at(nearest);
        }
        let (node, is_open) = look.farthest(from);
        let is_end = !field.flees && field.cost(node) == 0;
        if is_end {
            agent.waypoint = group.nearest_target(PlanePosition::on(links, node), self.half).unwrap_or(0) as u16;
        }
        // The field lags, so where the way is open the agent heads for where the target is by now.
        let target = &group.targets[usize::from(agent.waypoint)];
        let target = &group.near_side_of(target, agent, self.half);
        let allowed = if is_end { UNREACHED } else { field.cost(from) };
        if is_chasing && (is_end && node == from || is_open && look.is_clear(from, target.node, allowed)) {
            return Aim::at(target);
        }
        self.aim_along(agent, &look, (node, is_open), target.node, news)
    }

    pub fn march(
        &self,
        agent: &mut Agent,
        squad: SquadSlot,
        (target, ring): (&Target, Option<(&Ring, f32)>),
        was_tracking: bool,
        news: &mut News,
    ) -> Aim {
        let links = self.links.of(agent);
        let field = self.fields.at(FieldSlot::of_squad(squad));
        let from = agent.node;
        let cost = field.cost(from);
        if cost == UNREACHED {
            return self.await_field(agent, field, target, links, news);
        }
        agent.flags.set(Flags::CUT_OFF, cost >= CUT_OFF);
        if awaits_ground(cost, self.grid) {
            agent.flags |= Flags::AWAITS_GROUND;
        }
        let look = self.look_ahead(field, links);
        if let Some((ring, reach)) = ring {
            return self.besiege(agent, ring, reach, &look, news);
        }
        let (span, places) = self.squads.at(squad as usize).map_or((0, 0), |squad| (squad.span, squad.sources.len()));
        let at_the_formation = AT_THE_FORMATION * Cost::from(agent.pitch);
        // Between two big ones, the field's cost says nothing of how near it is.
        let is_threading = was_tracking && agent.is_forming_up() && look.surcharges.of(from) >= IMPASSABLE_COST;
        let is_near = cost <= span + at_the_formation || is_threading;
        // Within a formation, the crowd that a field would go round is the one that it is to join.
        let line = if is_near && agent.is(Flags::SLOTTED) {
            LookAhead { surcharges: Surcharges::default(), ..look }
        } else {
            look
        };
        let is_straight_ahead = || cost < CUT_OFF && line.is_clear(from, target.node, cost + span);
        if (was_tracking || is_near) && is_straight_ahead() {
            return Aim::at(target);
        }
        let (node, is_open) = look.farthest(from);
        if is_open && !(was_tracking || is_near) && is_straight_ahead() {
            return Aim::at(target);
        }
        // The field leads to the nearest slot, so one that has lost the line to its own might go to and fro between the two.
        let is_misled = cost <= at_the_formation || is_near && was_tracking;
        news.set(News::NEEDS_ROUTE, cost == 0 || is_misled && places > 1);
        if cost == 0 {
            Aim::Stand(Mode::Planning)
        } else {
            self.aim_along(agent, &look, (node, is_open), target.node, news)
        }
    }

    /// Heads for the farthest floor of the field that is in a straight line, or does what that says on the agent's own.
    #[inline]
    pub fn aim_along(
        &self,
        agent: &Agent,
        look: &LookAhead,
        (node, is_open): (Node, bool),
        goal: Node,
        news: &mut News,
    ) -> Aim {
        let LookAhead { links, field, .. } = *look;
        let beyond = match field.lead(links, node) {
            Lead::Walk(_) => Mode::Going,
            Lead::Ride(..) => Mode::Boarding,
            Lead::End => Mode::AtEnd,
            Lead::Barred(dir) if !self.grid.breakables_ahead(links, node, dir).is_empty() => Mode::Breaking,
            Lead::Barred(_) | Lead::Lost => {
                *news |= News::NEEDS_FIELD;
                Mode::Planning
            }
        };
        if node == agent.node {
            return Aim::Stand(beyond);
        }
        let onward = || Some(field.ahead(links, node, ONWARD * usize::from(agent.pitch) - 1));
        let is_at_a_corner = !is_open && !field.flees && !agent.is(Flags::CUT_OFF);
        is_at_a_corner
            .then(|| self.corner_offset(agent, links, node, onward))
            .flatten()
            // With the goal in plain sight, what the field bends round is the heap there.
            .filter(|_| body_line(links, agent.node, goal).is_none())
            .map_or(Aim::Floor(node), Aim::CornerOffset)
    }
}
