//! Taking a place in the [ring](Ring) round a goal that has a size or a reach.

use glam::Vec2;

use super::aim::Aim;
use super::look_ahead::LookAhead;
use super::route::ALIGNED;
use super::substep::Substep;
use crate::level::{CELL_COST, Cost, Node};
use crate::links::Links;
use crate::search::{Surcharges, UNREACHED};
use crate::swarm::agent::{Agent, Flags, PlanePosition};
use crate::swarm::body::walls::floors_along;
use crate::swarm::event::News;
use crate::swarm::goal::crowd_cost::TAKEN;
use crate::swarm::goal::ring::Ring;
use crate::swarm::goal::target::Target;

/// In pitches beyond its reach: how near an agent begins to mind which places are free.
const AT_THE_RING: f32 = 16.0;

/// So near, it walks round the ring itself. The field would send it wide of its fellows, who are gone when it gets there.
const BESIDE_THE_RING: f32 = 10.0;

/// In radii: how far behind the posts it does so.
const LANE: f32 = 3.0;

/// In radii beyond its reach: how far out those of its own ring take up the ground.
const OWN_RING: f32 = 4.5;

/// The cosine of the angle to a spoke within which it makes straight for the post.
const STEEP: f32 = 0.6;

/// In pitches: how far it follows the field to find out.
const LONGEST_WAY_ROUND: usize = 128;

/// After so many rebuffs it leaves the way to the field, which knows of walls. After so many, it waits where it is.
const GOES_BY_THE_FIELD: u8 = 16;
const GIVES_UP: u8 = 48;

impl Substep<'_> {
    /// Whether an agent has arrived. It then turns toward the goal.
    pub fn has_its_place(&self, agent: &mut Agent, ring: &Ring, reach: f32, links: &Links) -> bool {
        let has_arrived = ring.is_reached_by(agent, reach, self.grid, links);
        if has_arrived {
            agent.forget_rebuffs();
            let middle = ring.middle(links);
            agent.set_out_for(middle.position, middle.height);
            let toward = ring.offset_from(agent.position, self.half).try_normalize();
            let facing = agent.facing().normalize_or_zero();
            agent.flags.set(Flags::TURNING, toward.is_some_and(|toward| facing.dot(toward) < ALIGNED));
        }
        has_arrived
    }

    /// For an agent that its field covers. It makes for the free post that the field leads to, or waits behind the nearest.
    pub fn besiege(&self, agent: &mut Agent, ring: &Ring, reach: f32, look: &LookAhead, news: &mut News) -> Aim {
        let (aim, has_a_vacancy) = self.seek_place(agent, (ring, reach), look, news);
        let is_turned_back = aim.offset_from(agent, look.links, self.half).dot(agent.aim) < 0.0;
        let is_rebuffed = has_a_vacancy && (is_turned_back || agent.is(Flags::BLOCKED | Flags::YIELDING));
        if !agent.has_destination() && self.groups[agent.group].is_astir {
            agent.forget_rebuffs();
        } else if is_rebuffed && !agent.is(Flags::DRIVEN) {
            agent.timers.stuck = agent.timers.stuck.saturating_add(1);
        }
        aim
    }

    /// Also says whether that is for a free place.
    fn seek_place(
        &self,
        agent: &mut Agent,
        (ring, reach): (&Ring, f32),
        look: &LookAhead,
        news: &mut News,
    ) -> (Aim, bool) {
        let LookAhead { links, field, .. } = *look;
        let from = agent.node;
        let gap = ring.offset_from(agent.position, self.half).length() - reach;
        let is_near = gap < AT_THE_RING * agent.span(self.half) && !agent.is(Flags::CUT_OFF);
        let is_free = |node: Node| self.is_free(node, links);
        let is_shut_out = is_near && self.is_behind_another_ring(agent, ring, reach, links);
        let through_the_crowd = LookAhead { surcharges: Surcharges::default(), ..*look };
        let is_beside_it = is_near
            && !is_shut_out
            && agent.timers.stuck < GOES_BY_THE_FIELD
            && gap < BESIDE_THE_RING * agent.span(self.half)
            && through_the_crowd.is_clear(from, ring.nearest_post(agent.position, self.half).node, UNREACHED);
        let ranks_out = ((gap / agent.radius - LANE).max(0.0)) as usize;
        let vacancy = is_beside_it.then(|| ring.vacancy_for(agent, ranks_out, self.half, is_free)).flatten();
        if let Some((post, sense)) = vacancy {
            agent.set_out_for(post.position, post.height);
            agent.flags.set(Flags::TURNING, sense != 0.0);
            let round = self.walk_round(agent, (ring, reach), post, sense);
            return (round.unwrap_or_else(|| self.close_in(agent, ring, post, reach)), true);
        }
        let way = || field.way_from(links, from).take(LONGEST_WAY_ROUND * usize::from(agent.pitch));
        let is_seeking = is_near && agent.timers.stuck < GIVES_UP;
        let vacancy = is_seeking.then(|| way().last()).flatten().filter(|&end| field.cost(end) == 0 && is_free(end));
        let place = vacancy.filter(|&node| node != from).map_or(agent.position, |node| PlanePosition::on(links, node));
        let post = ring.nearest_post(place, self.half);
        let bound_for = if vacancy.is_some() { *post } else { ring.middle(links) };
        agent.set_out_for(bound_for.position, bound_for.height);
        agent.flags.set(Flags::TURNING, is_shut_out && vacancy.is_some());

        if is_near && vacancy.is_none() && through_the_crowd.is_clear(from, post.node, UNREACHED) {
            return (self.close_in(agent, ring, post, reach), false);
        }
        let (node, is_open) = look.farthest(from);
        let is_end = field.cost(node) == 0;
        // The field lags, so where the way is open the agent heads for where the post is by now.
        let allowed = field.cost(from) + Cost::from(agent.pitch) * CELL_COST;
        let is_straight_ahead = || is_open && look.is_clear(from, post.node, if is_end { UNREACHED } else { allowed });
        if !agent.is(Flags::CUT_OFF) && (is_end && node == from || is_straight_ahead()) {
            return (self.close_in(agent, ring, post, reach), vacancy.is_some());
        }
        (self.aim_along(agent, look, (node, is_open), post.node, news), vacancy.is_some())
    }

    fn is_free(&self, node: Node, links: &Links) -> bool {
        self.fields.crowd_costs.of(links.class).get(node).is_none_or(|cost| cost < TAKEN)
    }

    /// Whether those of a longer reach stand between an agent and its own ring, so that it is no use to wait behind them.
    pub fn is_behind_another_ring(&self, agent: &Agent, ring: &Ring, reach: f32, links: &Links) -> bool {
        let inward = ring.offset_from(agent.position, self.half) / self.half.0;
        let gap = |node: Node| ring.offset_from(PlanePosition::on(links, node), self.half).length() - reach;
        let floors = floors_along(links, agent.node, inward).take(2 * AT_THE_RING as usize * usize::from(agent.pitch));
        let mut outside = floors.take_while(|&node| gap(node) > OWN_RING * agent.radius);
        outside.any(|node| self.fields.crowd_costs.of(links.class).get(node) == Some(TAKEN))
    }

    /// Passes behind those who have their places, until the way in to a post is steep enough.
    fn walk_round(&self, agent: &Agent, (ring, reach): (&Ring, f32), post: &Target, sense: f32) -> Option<Aim> {
        let from_post = ring.offset_from(post.position, self.half);
        let way_in = from_post.try_normalize()?;
        let within_reach = (reach + agent.radius - from_post.length()).max(0.0);
        let to_gap = agent.position.to(post.position, self.half) - way_in * within_reach;
        let is_steep = to_gap.dot(way_in) > STEEP * to_gap.length() || to_gap.length() < 2.0 * agent.radius;
        if sense == 0.0 || is_steep && !agent.is(Flags::BLOCKED) {
            return None;
        }
        let to_outline = ring.offset_from(agent.position, self.half);
        let inward = to_outline.try_normalize()?;
        let nearest = ring.nearest_post(agent.position, self.half);
        let lane =
            ring.offset_from(nearest.position, self.half).length().max(reach + agent.radius) + LANE * agent.radius;
        let span = agent.span(self.half);
        Some(Aim::Offset(-inward.perp() * sense * 2.0 * span + inward * (to_outline.length() - lane).min(span / 2.0)))
    }

    /// Heads for a post, and from there for the goal itself, until it is within its own reach.
    pub fn close_in(&self, agent: &Agent, ring: &Ring, post: &Target, reach: f32) -> Aim {
        let to_post = agent.position.to(post.position, self.half);
        let foot = ring.nearest_foot(agent.position, self.half);
        let to_outline = ring.offset_from(agent.position, self.half);
        let short = to_outline.length() - agent.radius - reach.max(foot.keep_off);
        let (node, way) = match to_post.length() > agent.radius && (agent.node != post.node || short <= 0.0) {
            true => (post.node, to_post),
            false if foot.keep_off < agent.radius && short > 0.0 => (agent.node, to_outline.clamp_length_max(short)),
            false => (foot.node, agent.position.to(foot.position, self.half)),
        };
        // An agent brakes to stop this far short of what it tracks.
        let beyond = agent.radius + self.groups[agent.group].stop_distance_of(agent).max(self.stop_of_its_motor(agent));
        let offset: Vec2 = way + way.normalize_or_zero() * beyond;
        Aim::Target(node, PlanePosition { inside: agent.position.inside + offset, ..agent.position })
    }

    fn stop_of_its_motor(&self, agent: &Agent) -> f32 {
        self.paths.of(agent).map_or(0.0, |path| path.stop_distance)
    }
}
