//! The second half of an agent's substep: it makes its move, counts its timers and, when that is due, takes aim again.

use glam::Vec2;

use super::decision::{Decision, Outcome, Seen};
use super::doorway::{is_clear_of_doorways, is_in_a_doorway};
use super::inertia::turn_by;
use super::substep::Substep;
use crate::level::{CELL_COST, Cost};
use crate::links::Links;
use crate::swarm::agent::{Agent, FACING_UNIT, Flags, Mode, Rank, Role, nearest_integer};
use crate::swarm::body::walls;
use crate::swarm::clock::timer_ticks;
use crate::swarm::event::News;
use crate::swarm::goal::group::Group;
use crate::swarm::options::Techniques;

// In timer ticks.
/// How long an agent keeps moving out of the way once it was asked to.
const YIELD: u8 = 2;
/// How long it fails to yield before it counts as cornered, and how long that lasts once it is out.
const CORNERED_AFTER: u8 = 4;
const CORNERED_FOR: u8 = 16;
/// How long a squeeze goes on after the agent has passed the last one in its way.
const SQUEEZE: u8 = 6;
/// A timer tick of free walking makes up for so many of being held up, so a jam that creeps on needs no squeeze. Not so at
/// a doorway, where walking may only be to and fro.
const RECOVERY: u8 = 3;
/// How long an agent that was pushed out of its place is content with any other.
const RESTED_FOR: u8 = 32;
/// How long the game's body makes no headway before the game is told.
const STUCK_AFTER: u8 = 32;

/// The tangent of the angle by which a move must miss its aim.
const ASKEW: f32 = 0.75;

/// An agent's facing closes this share of the gap to its heading in a second.
const TURN_RATE: f32 = 12.0;

impl Substep<'_> {
    pub fn make_moves(&self, agents: &mut [Agent], decisions: &mut [Decision]) {
        for (agent, decision) in agents.iter_mut().zip(decisions) {
            if decision.substep_level < self.lowest_level {
                continue;
            }
            if self.sleeps_on(agent) {
                let passed = self.times[usize::from(decision.substep_level)].passed.timer_ticks_of(agent.slot);
                decision.news = self.doze(agent, passed);
            } else {
                agent.wake();
                decision.news |= self.make_move(agent, decision);
            }
        }
    }

    #[inline(always)]
    fn make_move(&self, agent: &mut Agent, decision: &Decision) -> News {
        if self.is_first {
            agent.velocity = Vec2::ZERO;
        }
        if !agent.is_afoot() || agent.is(Flags::PAUSED) {
            return News::empty();
        }
        let group = &self.groups[agent.group];
        let links = self.links.of(agent);
        let floor = agent.node;
        let time = &self.times[usize::from(decision.substep_level)];
        // Else those who are done skirting would settle by each other when the heart of their heap has gone.
        if agent.timers.is_done_skirting() && agent.is(Flags::SETTLED) && !decision.outcome.contains(Outcome::SETTLED) {
            agent.timers.skirting = 0;
        }
        agent.flags = (agent.flags - Flags::OUTCOME) | decision.outcome.into();
        agent.effective_rank = decision.effective_rank;
        if decision.outcome.contains(Outcome::SETTLED) && !decision.outcome.contains(Outcome::YIELDING) {
            agent.rank = decision.effective_rank;
        }
        if agent.is(Flags::DRIVEN) {
            self.drive(agent, links, decision);
        } else {
            self.walk(agent, links, decision.offset);
        }
        if decision.seen.contains(Seen::FOREIGN_REQUEST) {
            agent.flags = (agent.flags | Flags::FOREIGN) - (Flags::TRACKS | Flags::DETOUR | Flags::WIDE);
            agent.aim = decision.way_out * 4.0 * agent.span(self.half);
            agent.timers.aim = YIELD;
        }

        let passed = time.passed.timer_ticks_of(agent.slot);
        let mut news = News::empty();
        if passed > 0 || decision.seen.contains(Seen::SQUEEZE) {
            news = self.count_timer_ticks(agent, decision.seen, links, passed)
                | count_rest_and_headway(agent, decision.seen, passed);
            if agent.has_destination() && !agent.is(Flags::SLOTTED) {
                news.set(News::JAMMED, decision.seen.contains(Seen::CRUSH) || agent.is_in_a_jam());
            }
        }
        if agent.node != floor && agent.pitch == 1 {
            agent.flags.set(Flags::CLEAR_OF_DOORWAYS, is_clear_of_doorways(agent, links));
        }
        // Beside a wall, a new floor may hide the point that the agent was walking to. Where floors are much smaller than
        // bodies, it looks only if the wall has turned it aside.
        let is_turned_aside = || agent.pitch == 1 || is_askew(decision.offset, agent.aim);
        let is_unsure = agent.node != floor
            && (decision.seen.contains(Seen::WALL) && is_turned_aside() || links.way(agent.node).has_extras());
        let is_aim_spent = self.is_aim_spent(agent, group, is_unsure);
        if is_aim_spent {
            news |= self.take_aim(agent, links);
        }
        news.set(News::WANTS_RIDE, (agent.mode == Mode::Boarding) & !agent.is_fixed());
        let facing = agent.facing;
        self.update_bearing(agent, group, time.seconds, is_aim_spent || time.passed.has_a_timer_tick());
        if passed > 0 && agent.velocity == Vec2::ZERO && agent.facing == facing && news.is_empty() {
            self.drop_off(agent);
        }
        news
    }

    #[inline(always)]
    fn walk(&self, agent: &mut Agent, links: &Links, offset: Vec2) {
        if walls::carry(agent, links, self.half, offset) {
            agent.velocity += offset * self.steps_a_second;
            agent.aim -= if agent.mode == Mode::Going { offset } else { Vec2::ZERO };
        }
    }

    /// The game's body only gets a velocity. If it takes several substeps, it is walked ahead so that they add up to the
    /// move that it would have made, and put back when the step ends.
    fn drive(&self, agent: &mut Agent, links: &Links, decision: &Decision) {
        if decision.substep_level == 0 {
            agent.velocity += decision.offset * self.steps_a_second;
        } else if decision.offset != Vec2::ZERO {
            self.walk(agent, links, decision.offset);
            agent.role |= Role::AHEAD;
        }
        if !agent.is(Flags::DRIVEN_FAR) {
            agent.flags |= Flags::BLOCKED;
        }
    }

    fn count_timer_ticks(&self, agent: &mut Agent, seen: Seen, links: &Links, passed: u8) -> News {
        let options = self.options;
        let is_going = agent.mode == Mode::Going;
        let was_squeezing = agent.timers.squeeze > 0;
        let is_on_its_way = is_going && !agent.is(Flags::DETOUR | Flags::FOREIGN | Flags::YIELDING);
        let is_in_a_doorway = (agent.timers.stalled | agent.timers.cornered) > 0 && is_in_a_doorway(agent, links);
        let timers = &mut agent.timers;
        timers.aim = timers.aim.saturating_sub(passed);
        timers.squeeze = timers.squeeze.saturating_sub(passed);
        if seen.contains(Seen::STALL) && is_going {
            timers.stalled = timers.stalled.saturating_add(passed);
        } else if timers.stalled > 0 && is_on_its_way && !agent.flags.contains(Flags::STOPPED) {
            let recovery = if is_in_a_doorway { 1 } else { RECOVERY };
            timers.stalled = timers.stalled.saturating_sub(passed.saturating_mul(recovery));
        }
        let patience = options.squeeze_after.filter(|_| options.uses(Techniques::RIGHT_OF_WAY) && is_going);
        if patience.is_some_and(|patience| seen.contains(Seen::SQUEEZE) || timers.stalled > timer_ticks(patience)) {
            timers.squeeze = SQUEEZE;
            timers.stalled = 0;
            agent.flags |= Flags::SQUEEZING;
            if agent.flags.intersects(Flags::DETOUR | Flags::FOREIGN) {
                timers.aim = 0;
            }
        } else if was_squeezing {
            // This very move may have taken it into somebody.
            agent.flags |= Flags::OVERLAPS;
        } else if !agent.flags.contains(Flags::OVERLAPS) {
            agent.flags -= Flags::SQUEEZING;
        }

        if seen.contains(Seen::DEAD_END) && is_going && timers.blocked >= CORNERED_AFTER {
            timers.cornered = CORNERED_FOR;
            timers.blocked = 0;
            timers.aim = 0;
        } else if timers.cornered > 0 && !(is_going && is_in_a_doorway) {
            timers.cornered = timers.cornered.saturating_sub(passed);
        }

        if !agent.is(Flags::BLOCKED) {
            agent.timers.blocked = 0;
        } else if is_on_its_way {
            self.wait(agent, passed);
        } else if agent.is(Flags::FOREIGN) {
            agent.timers.blocked = agent.timers.blocked.saturating_add(passed);
        }
        if agent.timers.squeeze > 0 && !was_squeezing { News::SQUEEZED } else { News::empty() }
    }

    /// Also keeps an aim that is on a moving target up to date.
    #[inline]
    fn is_aim_spent(&self, agent: &mut Agent, group: &Group, is_unsure: bool) -> bool {
        if agent.timers.aim == 0 || self.is_first && self.must_aim_after_edit(agent) {
            return true;
        }
        if agent.is(Flags::DETOUR | Flags::FOREIGN) {
            return false;
        }
        let (offset, keep_off) = match group.point_minded_by(agent) {
            Some(target) => (agent.position.to(target.position, self.half), target.keep_off),
            None if agent.is(Flags::TRACKS) => (agent.aim, 0.0),
            None => (Vec2::MAX, 0.0),
        };
        let stop_distance = group.stop_distance_of(agent);
        let reach = agent.arrival_reach(if keep_off > stop_distance { keep_off } else { stop_distance });
        let was_near = agent.is(Flags::NEAR);
        let is_near = offset.length_squared() <= reach * reach;
        agent.flags.set(Flags::NEAR, is_near);
        if agent.is(Flags::TRACKS) {
            agent.aim = offset;
            return is_unsure || is_near && (!was_near || !agent.is(Flags::BLOCKED));
        }
        let is_there = agent.mode == Mode::Going && agent.aim.abs().cmplt(self.half.0).all();
        is_unsure || is_there || is_near != was_near
    }

    fn facing_at_its_goal(&self, agent: &Agent) -> Option<Vec2> {
        match self.squads.ring_ahead_of(agent, self.groups, self.paths) {
            Some(ring) => ring.offset_from(agent.position, self.half).try_normalize(),
            None => self.paths.by_slot.get(&agent.slot)?.formation_slot?.facing,
        }
    }

    /// Works out the rank and facing that go with the agent's new place and aim. A settled agent keeps its rank, so that
    /// changing crowd weights do not stir a crowd at rest.
    #[inline]
    fn update_bearing(&self, agent: &mut Agent, group: &Group, seconds: f32, is_rank_due: bool) {
        let distance = agent.aim.length();
        if distance == 0.0 || agent.mode != Mode::Going || agent.is(Flags::HOLDING) && !agent.has_destination() {
            agent.rank = if matches!(agent.mode, Mode::Arrived | Mode::AtEnd | Mode::Boarding | Mode::Breaking) {
                Rank::AT_REST
            } else {
                Rank::NONE
            };
            let heading = match group.point_minded_by(agent) {
                _ if agent.is(Flags::TURNING) => self.facing_at_its_goal(agent),
                target => target.and_then(|target| agent.position.to(target.position, self.half).try_normalize()),
            };
            if let Some(heading) = heading {
                turn(agent, heading, seconds);
            }
            return;
        }
        let heading = agent.aim * (1.0 / distance);
        let cell = self.half.cell();
        turn(agent, heading, seconds);
        if agent.timers.cornered > 0 {
            agent.rank = Rank::CORNERED;
        } else if is_rank_due && !agent.is(Flags::DETOUR | Flags::FOREIGN | Flags::SETTLED) {
            let cells = |cost: Cost| cost as i64 as f32 / CELL_COST as f32;
            agent.rank = Rank::of(match self.fields.of(agent.group).cost_left(agent.node) {
                _ if agent.has_destination() => cells(self.path_beyond_aim(agent)) + distance / cell,
                None => distance / cell,
                Some(cost) if group.options.flees => 4096.0 - cells(cost) - agent.position.inside.dot(heading) / cell,
                Some(cost) => cells(cost) - agent.position.inside.dot(heading) / cell,
            });
        }
    }
}

#[inline]
fn is_askew(offset: Vec2, aim: Vec2) -> bool {
    offset.perp_dot(aim).abs() > ASKEW * offset.dot(aim)
}

fn count_rest_and_headway(agent: &mut Agent, seen: Seen, passed: u8) -> News {
    if seen.contains(Seen::HEAP) {
        agent.timers.skirting = agent.timers.skirting.saturating_add(passed);
    }
    let is_at_its_goal = agent.mode == Mode::Arrived || agent.is(Flags::SETTLED) && !agent.is(Flags::CUT_OFF);
    if is_at_its_goal {
        agent.timers.rested = RESTED_FOR;
    } else if !agent.is(Flags::BLOCKED | Flags::FOREIGN) {
        agent.timers.rested = agent.timers.rested.saturating_sub(passed);
    }
    if !agent.is(Flags::DRIVEN) {
        return News::empty();
    }
    let is_in_vain = agent.is(Flags::BLOCKED | Flags::DETOUR) && !agent.stands();
    let stuck = agent.timers.stuck;
    agent.timers.stuck =
        if is_in_vain { stuck.saturating_add(passed).min(STUCK_AFTER) } else { stuck.saturating_sub(passed) };
    let was_stuck = agent.is(Flags::STUCK);
    agent.flags.set(Flags::STUCK, agent.timers.stuck >= if was_stuck { 1 } else { STUCK_AFTER });
    if agent.is(Flags::STUCK) && !was_stuck { News::STUCK } else { News::empty() }
}

#[inline]
fn turn(agent: &mut Agent, heading: Vec2, seconds: f32) {
    if let Some(turn_rate) = agent.is(Flags::SLUGGISH).then(|| agent.turn_rate.get()).flatten() {
        turn_by(agent, heading, turn_rate * seconds);
        return;
    }
    let facing = agent.facing();
    // Turning about, it swings round by the side instead of shrinking through nothing.
    let behind = -facing.dot(heading);
    let toward =
        heading + facing.perp() * if behind > 0.0 { behind.copysign(facing.perp_dot(heading) + 1e-6) } else { 0.0 };
    let share = if TURN_RATE * seconds < 1.0 { TURN_RATE * seconds } else { 1.0 };
    agent.facing =
        ((facing + (toward - facing) * share) * FACING_UNIT).to_array().map(|part| nearest_integer(part) as i16);
}
