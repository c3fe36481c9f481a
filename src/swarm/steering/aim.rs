//! Taking aim: the point that an agent walks straight toward until it looks again. Direct chase is the fallback.

use glam::Vec2;

use super::substep::Substep;
use crate::level::Node;
use crate::links::Links;
use crate::search::UNREACHED;
use crate::swarm::agent::{Agent, Flags, Half, Mode, PlanePosition, Role};
use crate::swarm::clock::TIMER_TICKS_A_SECOND;
use crate::swarm::event::News;
use crate::swarm::goal::field::{CUT_OFF, awaits_ground};
use crate::swarm::goal::group::Group;
use crate::swarm::goal::target::Target;
use crate::swarm::options::Techniques;

/// An aim is kept for half the time that it takes to get there, within these bounds.
pub(super) const SOONEST: u8 = 3;
pub(crate) const LATEST: u8 = 8;

/// What an agent should do next.
pub(crate) enum Aim {
    Stand(Mode),
    /// Walk to the middle of a floor.
    Floor(Node),
    /// Walk to the middle of a floor that is well clear of a corner.
    CornerOffset(Node),
    /// Walk to the target, following it as it moves.
    Target(Node, PlanePosition),
    Offset(Vec2),
}

impl Aim {
    pub fn at(target: &Target) -> Self {
        Self::Target(target.node, target.position)
    }

    #[inline]
    pub fn offset_from(&self, agent: &Agent, links: &Links, half: Half) -> Vec2 {
        match *self {
            Self::Stand(_) => Vec2::ZERO,
            Self::Floor(node) | Self::CornerOffset(node) => agent.position.to(PlanePosition::on(links, node), half),
            Self::Target(_, position) => agent.position.to(position, half),
            Self::Offset(offset) => offset,
        }
    }
}

impl Substep<'_> {
    pub fn take_aim(&self, agent: &mut Agent, links: &Links) -> News {
        if self.keeps_its_corner_offset(agent) {
            agent.timers.aim = SOONEST;
            return News::empty();
        }
        let group = &self.groups[agent.group];
        let old_mode = agent.mode;
        let old_flags = agent.flags;
        let was_at_its_goal = agent.is_at_its_goal();
        let had_no_route = agent.has_no_route();
        agent.flags -= Flags::DETOUR | Flags::FOREIGN | Flags::TRACKS | Flags::CUT_OFF | Flags::BOUND | Flags::TURNING;
        agent.flags -= Flags::WADES;
        let was_tracking = old_flags.contains(Flags::TRACKS);
        let mut news = News::empty();
        let aim = if agent.has_destination() {
            self.aim_on_path(agent, links, was_tracking, &mut news)
        } else {
            self.aim_in_group(agent, links, was_tracking, &mut news)
        };
        agent.flags.set(Flags::TRACKS, matches!(aim, Aim::Target(..)));
        if let Aim::Floor(node) | Aim::Target(node, _) = aim
            && links.cost_table.has_dislikes()
            && links.dislike_of(node) > links.dislike_of(agent.node)
        {
            agent.flags |= Flags::WADES;
        }
        agent.flags.set(Flags::WIDE, matches!(aim, Aim::CornerOffset(_)));
        // Only the body itself can arrive, board or break anything.
        let is_early = agent.role.contains(Role::AHEAD)
            && matches!(aim, Aim::Stand(Mode::Arrived | Mode::Boarding | Mode::Breaking));
        agent.mode = match aim {
            Aim::Stand(mode) if !is_early => mode,
            _ => Mode::Going,
        };
        agent.aim = aim.offset_from(agent, links, self.half);
        let halfway = (agent.aim.length() / agent.speed * TIMER_TICKS_A_SECOND / 2.0) as u8;
        agent.timers.aim = if agent.is(Flags::SETTLED) { LATEST } else { halfway.clamp(SOONEST, LATEST) };
        // A horde that sets off at once must not go on looking up at once.
        if agent.mode == Mode::Going && (old_mode != Mode::Going || group.must_aim_again) {
            agent.timers.aim -= (agent.slot % u32::from(agent.timers.aim)) as u8;
        }
        if is_early {
            agent.timers.aim = 0;
        }

        let gained = agent.flags - old_flags;
        let lost = old_flags - agent.flags;
        news.set(News::NOTICED, group.is_wary() && gained.contains(Flags::ALERT));
        news.set(News::LOST, group.is_wary() && lost.contains(Flags::ALERT));
        news.set(News::UNREACHABLE, agent.has_no_route() && !had_no_route);
        news.set(News::ARRIVED, agent.is_at_its_goal() && !was_at_its_goal);
        news.set(News::BREAKS, agent.mode == Mode::Breaking);
        news
    }

    fn aim_in_group(&self, agent: &mut Agent, links: &Links, was_tracking: bool, news: &mut News) -> Aim {
        let group = &self.groups[agent.group];
        let minded = group.minded_by(agent, links, self.half);
        agent.flags.set(Flags::ALERT, minded.is_some());
        let was_awaiting = agent.is(Flags::AWAITS_GROUND);
        agent.flags -= Flags::AWAITS_GROUND;
        let Some(index) = minded else {
            agent.flags.set(Flags::CUT_OFF, group.targets.is_empty() && !group.target_points.is_empty());
            return Aim::Stand(Mode::Idle);
        };
        agent.waypoint = index as u16;
        let target = &group.targets[index];
        let ring = group.ring_of(target);
        let reach = group.reach_to(target, agent);
        if let Some(ring) = ring {
            let is_at_a_disc = target.keep_off > 0.0 && self.is_within_reach(agent, group, target);
            if self.has_its_place(agent, ring, reach, links) || is_at_a_disc {
                return Aim::Stand(Mode::Arrived);
            }
        } else if !group.options.flees {
            agent.flags.set(Flags::AWAITS_GROUND, target.is_stand_in);
            agent.set_out_for(target.position, target.height);
            if self.has_arrived(agent, group, target, links) {
                return Aim::Stand(Mode::Arrived);
            }
        }
        let field = self.fields.of(agent.group);
        if self.options.uses(Techniques::FIELD) {
            let cost = field.cost(agent.node);
            if cost != UNREACHED {
                if cost >= CUT_OFF && !group.options.flees {
                    agent.flags |= Flags::CUT_OFF;
                    // The field lags, so it may still lead to a stand-in.
                    if awaits_ground(cost, self.grid) || was_awaiting && !field.sources.contains(&target.node) {
                        agent.flags |= Flags::AWAITS_GROUND;
                    }
                }
                return self.follow_groups_field(agent, links, was_tracking, news);
            }
            if !group.options.flees {
                let post = ring.map_or(target, |ring| ring.nearest_post(agent.position, self.half));
                return self.await_field(agent, field, post, links, news);
            }
            // A field that is fled stops short of those who are far off or safe.
            news.set(News::NEEDS_FIELD, field.sources.is_empty());
        }
        agent.flags.set(Flags::WADES, !group.options.flees);
        match (self.options.uses(Techniques::DIRECT_CHASE), group.options.flees) {
            (false, _) => Aim::Stand(Mode::Idle),
            (true, false) => Aim::at(&group.near_side_of(target, agent, self.half)),
            (true, true) => Aim::Offset(
                target.position.to(agent.position, self.half).normalize_or(Vec2::X) * 4.0 * agent.span(self.half),
            ),
        }
    }

    fn is_within_reach(&self, agent: &Agent, group: &Group, target: &Target) -> bool {
        let reach = agent.arrival_reach(group.stop_distance_of(agent).max(target.keep_off));
        agent.position.to(target.position, self.half).length_squared() <= reach * reach
    }

    pub fn has_arrived(&self, agent: &Agent, group: &Group, target: &Target, links: &Links) -> bool {
        if !self.is_within_reach(agent, group, target) {
            return false;
        }
        if group.options.stop_needs_sight {
            target.is_seen_by(agent, links, self.half)
        } else {
            target.distance_from(agent, links, self.half)
                <= agent.arrival_reach(group.stop_distance_of(agent).max(target.keep_off))
        }
    }
}
