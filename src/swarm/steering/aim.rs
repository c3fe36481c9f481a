//! Taking aim: the point that an agent walks straight toward until it looks again. Direct chase is the fallback.

use glam::Vec2;

use super::look_ahead::LookAhead;
use super::tick::Tick;
use crate::grid::{Links, Node, cells_of};
use crate::search::{UNREACHED, sees};
use crate::swarm::agent::{Agent, Flags, Mode, Spot};
use crate::swarm::clock::BEATS_A_SECOND;
use crate::swarm::event::News;
use crate::swarm::goal::flow_field::CUT_OFF;
use crate::swarm::goal::group::Group;
use crate::swarm::goal::target::Target;
use crate::swarm::options::Techniques;

/// An aim is kept for half the time that it takes to get there, within these bounds.
const SOONEST: u8 = 3;
pub(crate) const LATEST: u8 = 8;

/// How many floors of the field show which way it turns beyond a corner.
const ONWARD: usize = 8;

/// What an agent should do next.
pub(crate) enum Aim {
    Stand(Mode),
    /// Walk to the middle of a floor.
    Floor(Node),
    /// Walk to the middle of a floor that is well clear of a corner.
    Berth(Node),
    /// Walk to the target, following it as it moves.
    Target(Spot),
    Offset(Vec2),
}

impl Tick<'_> {
    pub fn take_aim(&self, agent: &mut Agent, links: &Links) -> News {
        if self.keeps_its_berth(agent) {
            agent.timers.aim = SOONEST;
            return News::empty();
        }
        let group = &self.groups[agent.group];
        let old_mode = agent.mode;
        let old_flags = agent.flags;
        agent.flags -= Flags::DETOUR | Flags::FOREIGN | Flags::TRACKS | Flags::CUT_OFF | Flags::BOUND;
        let mut news = News::empty();
        let aim = if agent.has_journey() {
            self.aim_on_journey(agent, links, &mut news)
        } else {
            self.aim_in_group(agent, group, links, old_flags.contains(Flags::TRACKS))
        };
        agent.flags.set(Flags::TRACKS, matches!(aim, Aim::Target(_)));
        agent.flags.set(Flags::WIDE, matches!(aim, Aim::Berth(_)));
        // Only the body itself can arrive or board.
        let is_early = agent.is(Flags::AHEAD) && matches!(aim, Aim::Stand(Mode::Arrived | Mode::Boarding));
        (agent.mode, agent.aim) = match aim {
            Aim::Stand(_) if is_early => (Mode::Going, Vec2::ZERO),
            Aim::Stand(mode) => (mode, Vec2::ZERO),
            Aim::Floor(node) | Aim::Berth(node) => (Mode::Going, agent.spot.to(Spot::on(links, node), self.half)),
            Aim::Target(spot) => (Mode::Going, agent.spot.to(spot, self.half)),
            Aim::Offset(offset) => (Mode::Going, offset),
        };
        let halfway = (agent.aim.length() / agent.speed * BEATS_A_SECOND / 2.0) as u8;
        agent.timers.aim = if agent.is(Flags::SETTLED) { LATEST } else { halfway.clamp(SOONEST, LATEST) };
        // A horde that sets off at once must not go on looking up at once.
        if agent.mode == Mode::Going && (old_mode != Mode::Going || group.is_stirred) {
            agent.timers.aim -= (agent.slot % u32::from(agent.timers.aim)) as u8;
        }
        if is_early {
            agent.timers.aim = 0;
        }

        let gained = agent.flags - old_flags;
        let lost = old_flags - agent.flags;
        let is_wary = group.options.aggro_range.is_some() || group.options.aggro_needs_sight;
        news.set(News::NOTICED, is_wary && gained.contains(Flags::ALERT));
        news.set(News::LOST, is_wary && lost.contains(Flags::ALERT));
        news.set(News::UNREACHABLE, gained.contains(Flags::CUT_OFF));
        news.set(News::ARRIVED, agent.mode == Mode::Arrived && old_mode != Mode::Arrived);
        news
    }

    fn aim_in_group(&self, agent: &mut Agent, group: &Group, links: &Links, was_tracking: bool) -> Aim {
        let nearest = group.nearest_target(agent.spot, self.half);
        let minded = nearest.filter(|&index| self.notices(agent, group, &group.targets[index], links));
        agent.flags.set(Flags::ALERT, minded.is_some());
        let Some(index) = minded else {
            agent.flags.set(Flags::CUT_OFF, nearest.is_none() && !group.target_points.is_empty());
            return Aim::Stand(Mode::Idle);
        };
        agent.waypoint = index as u16;
        let target = &group.targets[index];
        if !group.options.flees {
            agent.set_out_for(target.spot, target.height);
            if self.has_arrived(agent, group, target, links) {
                return Aim::Stand(Mode::Arrived);
            }
        }
        let cost = self.fields.of(agent.group).cost(agent.node);
        agent
            .flags
            .set(Flags::CUT_OFF, self.options.uses(Techniques::FIELD) && cost >= CUT_OFF && !group.options.flees);
        if cost != UNREACHED {
            return self.follow_field(agent, group, links, was_tracking);
        }
        match (self.options.uses(Techniques::DIRECT_CHASE), group.options.flees) {
            (false, _) => Aim::Stand(Mode::Idle),
            (true, false) => Aim::Target(target.spot),
            (true, true) => {
                Aim::Offset(target.spot.to(agent.spot, self.half).normalize_or(Vec2::X) * 4.0 * self.half.cell())
            }
        }
    }

    fn follow_field(&self, agent: &mut Agent, group: &Group, links: &Links, was_tracking: bool) -> Aim {
        let field = self.fields.of(agent.group);
        let crowd_costs = self.fields.crowd_costs.of(links.class);
        let from = agent.node;
        let look = LookAhead { links, field, crowd_costs, passing_cost: self.options.occupied_weight };
        let is_chasing = !field.recipe.flees && !agent.is(Flags::CUT_OFF);
        let nearest = &group.targets[usize::from(agent.waypoint)];
        // In the open, one line spares all the others.
        if is_chasing && was_tracking && look.is_clear(from, nearest.node, field.cost(from)) {
            return Aim::Target(nearest.spot);
        }
        let (node, is_open) = look.farthest(from);
        let is_end = !field.recipe.flees && field.cost(node) == 0;
        if is_end {
            agent.waypoint = group.nearest_target(Spot::on(links, node), self.half).unwrap_or(0) as u16;
        }
        // The field lags, so where the way is open the agent heads for where the target is by now.
        let target = &group.targets[usize::from(agent.waypoint)];
        let allowed = if is_end { UNREACHED } else { field.cost(from) };

        if is_chasing && (is_end && node == from || is_open && look.is_clear(from, target.node, allowed)) {
            Aim::Target(target.spot)
        } else if node != from {
            let onward =
                || std::iter::successors(Some(node), |&node| field.next(links, crowd_costs, node)).take(ONWARD).last();
            let berth = (is_chasing && !is_open).then(|| self.berth(agent, links, node, onward)).flatten();
            berth.map_or(Aim::Floor(node), Aim::Berth)
        } else {
            Aim::Stand(if field.edge_ahead(links, crowd_costs, from).is_some() { Mode::Boarding } else { Mode::AtEnd })
        }
    }

    fn notices(&self, agent: &Agent, group: &Group, target: &Target, links: &Links) -> bool {
        let is_in_range = group.options.aggro_range.is_none_or(|range| self.distance(agent, target, links) <= range);
        is_in_range && (agent.is(Flags::ALERT) || !group.options.aggro_needs_sight || self.sees(agent, target, links))
    }

    pub fn has_arrived(&self, agent: &Agent, group: &Group, target: &Target, links: &Links) -> bool {
        let reach = agent.arrival_reach(group.stop_distance_of(agent).max(target.keep_off));
        if agent.spot.to(target.spot, self.half).length_squared() > reach * reach {
            return false;
        }
        if group.options.stop_needs_sight {
            self.sees(agent, target, links)
        } else {
            self.distance(agent, target, links) <= reach
        }
    }

    fn distance(&self, agent: &Agent, target: &Target, links: &Links) -> f32 {
        let rise = cells_of(target.height - agent.height) * links.rules.cell_size.y;
        agent.spot.to(target.spot, self.half).extend(rise as f32).length()
    }

    pub fn sees(&self, agent: &Agent, target: &Target, links: &Links) -> bool {
        let anchor = |spot: Spot| spot.anchor(links.class, self.half);
        sees(links, (agent.node, anchor(agent.spot)), (target.node, anchor(target.spot)))
    }
}
