//! Following a route of one's own, from corner to corner.

use super::aim::Aim;
use super::dislikes::follow_leg;
use super::substep::Substep;
use crate::level::{CELL_COST, Cost, Node};
use crate::links::Links;
use crate::search::{Surcharges, crosses_dislikes, rolling_line};
use crate::swarm::agent::{Agent, Flags, Mode, PlanePosition};
use crate::swarm::body::walls;
use crate::swarm::event::News;
use crate::swarm::goal::agent_path::{AgentPath, Corner, FormationSlot};
use crate::swarm::goal::field::FieldSlot;
use crate::swarm::goal::planner::is_obstructed;
use crate::swarm::goal::ring::Ring;
use crate::swarm::goal::target::Target;

/// The cosine of the angle within which an agent faces its formation's way.
pub(super) const ALIGNED: f32 = 0.999;

/// An agent minds a link that starts at one of its next so many corners.
const BEFORE_A_LINK: usize = 3;

impl Substep<'_> {
    pub fn aim_on_path(&self, agent: &mut Agent, links: &Links, was_tracking: bool, news: &mut News) -> Aim {
        let path = &self.paths.by_slot[&agent.slot];
        let mut corners = path.corners.get(usize::from(agent.waypoint)..).unwrap_or_default();
        agent.flags.set(Flags::AWAITS_GROUND, path.has_a_stand_in());
        let Some(target) = path.target.as_ref().filter(|_| !corners.is_empty() || path.marches) else {
            agent.flags.set(Flags::CUT_OFF, path.is_planned);
            news.set(News::NEEDS_ROUTE, !path.is_planned);
            return Aim::Stand(if path.is_planned { Mode::Stranded } else { Mode::Planning });
        };
        let position = match agent.is_a_character() {
            false => target.position,
            true => walls::clear_of_walls(agent, links, target.node, target.position, self.half),
        };
        let target = &Target { position, ..*target };
        let ring = self.squads.ring_of(path).map(|ring| (ring, self.reach_to(ring, agent, path)));
        // Those who queue for one link or breakable go the same way, wherever they are bound beyond it.
        let link = corners.windows(2).take(BEFORE_A_LINK).find(|pair| pair[1].helper_edge.is_some());
        let breach =
            || self.fields.at(FieldSlot::of_squad(path.marches_with()?)).breach_ahead(self.grid, links, agent.node);
        match (link.map(|pair| pair[0].node).or_else(|| breach().filter(|_| ring.is_none())), ring) {
            (Some(node), _) => agent.set_out_for(PlanePosition::on(links, node), links.height(node)),
            (None, Some(_)) if path.marches => {}
            (None, Some((ring, _))) => agent.set_out_for(ring.middle(links).position, target.height),
            (None, None) => agent.set_out_for(target.position, target.height),
        }
        agent.flags.set(Flags::CUT_OFF, path.is_cut_off);
        if self.is_at_its_destination(agent, path, (target, ring), links) {
            news.set(News::NEEDS_ROUTE, !path.is_planned && path.priority.is_none());
            let at_the_end = if path.is_cut_off { Mode::AtEnd } else { Mode::Arrived };
            let keeps_its_place = ring.is_some() && agent.mode == Mode::Arrived;
            return Aim::Stand(if path.is_planned || keeps_its_place { at_the_end } else { Mode::Planning });
        }
        if let Some(squad) = path.marches_with() {
            return self.march(agent, squad, (target, ring), was_tracking, news);
        }
        if let Some((ring, reach)) = ring {
            // An edit may have moved the posts without touching the route.
            let is_a_post = ring.nearest_post(target.position, self.half).node == target.node;
            news.set(News::NEEDS_ROUTE, !is_a_post && !target.is_stand_in);
            news.set(News::JAMMED, self.is_behind_another_ring(agent, ring, reach, links));
        }
        let obstacles = self.fields.crowd_costs.obstacles(agent, links.class, self.options);
        while let [corner, next, ..] = corners {
            if next.helper_edge.is_some() && corner.node == agent.node {
                return Aim::Stand(Mode::Boarding);
            }
            if next.helper_edge.is_some() || !is_past(agent.node, corner, next, links, obstacles) {
                break;
            }
            corners = &corners[1..];
            agent.waypoint += 1;
        }
        let node = corners[0].node;
        let corner = Target { node, position: PlanePosition::on(links, node), ..*target };
        // It may have been pushed off its route, or the route may have been cut.
        let is_astray = node == agent.node && node != target.node || !corner.is_seen_by(agent, links, self.half);
        let may_go_round = self.timer_tick >= path.rests_until && !agent.is(Flags::SETTLED) && !agent.is_fixed();
        let is_cut_off_by_dislikes = links.cost_table.has_dislikes() && follow_leg(agent, path, links);
        if is_astray || is_cut_off_by_dislikes || may_go_round && is_obstructed(links, obstacles, agent.node, node) {
            *news |= News::NEEDS_ROUTE;
        }
        if node == target.node {
            return ring.map_or(Aim::at(target), |(ring, reach)| self.close_in(agent, ring, target, reach));
        }
        let onward = || corners.get(1).filter(|next| next.helper_edge.is_none()).map(|next| next.node);
        self.corner_offset(agent, links, node, onward).map_or(Aim::Floor(node), Aim::CornerOffset)
    }

    /// How near the goal in a ring the edge of an agent must come.
    fn reach_to(&self, ring: &Ring, agent: &Agent, path: &AgentPath) -> f32 {
        ring.reach().max(self.groups[agent.group].stop_distance_of(agent)).max(path.stop_distance)
    }

    fn is_at_its_destination(
        &self,
        agent: &mut Agent,
        path: &AgentPath,
        (target, ring): (&Target, Option<(&Ring, f32)>),
        links: &Links,
    ) -> bool {
        if let Some((ring, reach)) = ring {
            return self.has_its_place(agent, ring, reach, links);
        }
        let FormationSlot { facing, keep_off } = path.formation_slot.unwrap_or_default();
        let stop_distance = if path.has_a_stand_in() { 0.0 } else { path.stop_distance };
        let guarded = Target { keep_off: keep_off.max(stop_distance), ..*target }.among(self.discs, links);
        let has_arrived = self.has_arrived(agent, &self.groups[agent.group], &guarded, links);
        agent
            .flags
            .set(Flags::TURNING, has_arrived && facing.is_some_and(|facing| agent.facing().dot(facing) < ALIGNED));
        has_arrived
    }

    /// What an agent's route costs from the point that it aims at.
    pub fn path_beyond_aim(&self, agent: &Agent) -> Cost {
        let path = &self.paths.by_slot[&agent.slot];
        match path.marches_with() {
            Some(_) if agent.is(Flags::TRACKS) => 0,
            Some(squad) => {
                let to_aim = (agent.aim.length() / self.half.cell() * CELL_COST as f32) as Cost;
                self.fields.at(FieldSlot::of_squad(squad)).cost_left(agent.node).unwrap_or(0).saturating_sub(to_aim)
            }
            None => path.corners.get(usize::from(agent.waypoint)).map_or(0, |corner| corner.cost_left),
        }
    }
}

/// Whether going straight to `next` is no dearer than going by `corner`.
fn is_past(node: Node, corner: &Corner, next: &Corner, links: &Links, obstacles: Surcharges) -> bool {
    let by_corner = || rolling_line(links, node, corner.node).map(|line| line + corner.cost_left - next.cost_left);
    node == corner.node
        || rolling_line(links, node, next.node)
            .is_some_and(|line| by_corner().is_none_or(|cost| line <= cost + CELL_COST / 1024))
            && !is_obstructed(links, obstacles, node, next.node)
            && !crosses_dislikes(links, node, next.node)
}
