//! The first half of an agent's tick: what is in its way, who yields, and the move that comes of it.

use std::f32::consts::FRAC_1_SQRT_2;

use bitflags::bitflags;
use glam::Vec2;

use super::agent::{Agent, Flags, Mode};
use super::aim::LATEST;
use super::collide::Limits;
use super::contacts::{Contact, Contacts, Overlap, SLIGHT, scatter};
use super::event::News;
use super::options::Techniques;
use super::right_of_way::{Claim, Rank};
use super::step::Tick;
use super::traffic::{Traffic, is_gate};
use super::walls;
use crate::grid::{Dirs, Links};

/// An agent that makes less than these shares of the headway it wants is held up, and blocked.
const HELD_UP_BELOW: f32 = 0.5;
const BLOCKED_BELOW: f32 = 0.25;

/// An agent settles after it has been blocked for so many beats, and wakes when it could make this share of a move.
const SETTLES_AFTER: u8 = 4;
const WAKES_ABOVE: f32 = 0.6;

/// How fast an overlap is worked off, as a share of the agent's speed.
const PARTING: f32 = 0.5;

bitflags! {
    /// What an agent found around it.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Seen: u8 {
        const WALL = 1;
        /// It is going over a gate, and stamps it.
        const GATE = 2;
        /// Others hold it up, and waiting for a groupmate ahead will not help.
        const STALL = 4;
        /// It should yield, but has only walls behind it.
        const DEAD_END = 8;
        /// It meets one that is squeezing the other way in a narrow place, or is still passing through somebody.
        const SQUEEZE = 16;
        /// It has just been asked to yield by an agent with another goal.
        const FOREIGN_CLAIM = 32;
    }
}

/// What the first half of a tick hands to the second.
#[derive(Clone, Copy, Default)]
pub(super) struct Move {
    pub offset: Vec2,
    pub claim: Rank,
    /// The [`Flags::OUTCOME`], in the high byte of which they all lie.
    outcome: u8,
    pub seen: Seen,
    /// The sides beyond which it stamps a gate.
    pub gates: Dirs,
    /// From the second half.
    pub news: News,
}

impl Move {
    #[inline]
    pub fn outcome(&self) -> Flags {
        Flags::from_bits_retain(u16::from(self.outcome) << 8)
    }
}

impl Tick<'_> {
    /// Decides for the agents from `first` on.
    pub fn decide_for(&self, agents: &[Agent], first: usize, moves: &mut [Move], traffic: &Traffic) {
        let Some(any) = agents.first() else { return };
        let (mut limits, mut contacts) = (Limits::default(), Contacts::new(any));
        for (index, next) in (first..).zip(moves) {
            let agent = &agents[index];
            *next = Move::default();
            if agent.is_afoot() && !agent.is(Flags::PAUSED) {
                let links = self.networks.of(agent);
                let factor = links.factor(agent.node);
                let reach =
                    if factor == 1.0 { agent.speed * self.seconds } else { agent.speed * self.seconds / factor };
                limits.reset(if reach < self.stride { reach } else { self.stride });
                contacts.find(self, agents, index, limits.reach);
                self.decide(agent, links, traffic, &mut contacts, &mut limits, next);
            }
        }
    }

    #[inline(always)]
    fn decide(
        &self,
        agent: &Agent,
        links: &Links,
        traffic: &Traffic,
        contacts: &mut Contacts,
        limits: &mut Limits,
        next: &mut Move,
    ) {
        let distance = agent.aim.length();
        let heading = agent.aim * (1.0 / (distance + f32::MIN_POSITIVE));
        walls::add_limits(agent, links, self.half, limits);
        next.seen.set(Seen::WALL, !limits.is_empty());
        let minds_stamps =
            !agent.is(Flags::YIELDING | Flags::FOREIGN | Flags::DETOUR | Flags::SETTLED) && agent.timers.squeeze == 0;
        let mut is_stopped = false;
        if self.options.uses(Techniques::TRAFFIC) && agent.mode == Mode::Going && minds_stamps {
            (next.gates, is_stopped) = traffic.add_limits(self, agent, heading, links, limits);
            next.seen.set(Seen::GATE, is_gate(links, agent.node));
        }
        let wanted = heading * if distance < limits.reach { distance } else { limits.reach };
        let mut claim = self.keep_off_discs(agent, limits);
        if limits.is_empty() & contacts.is_empty() {
            return (next.offset, next.claim) = (wanted, agent.own_claim());
        }
        let overlap = contacts.add_limits(agent, limits);
        if overlap.heaped > 0.0 {
            // A row that is pressed along a wall would stay so without a nudge.
            limits.escape += scatter(agent.seat.wrapping_add((self.number / 4) as u32)) * overlap.heaped / 4.0;
        }
        let mut outcome = if overlap.exists { Flags::OVERLAPS } else { Flags::empty() };
        if overlap.is_buried
            || overlap.is_passing && (agent.timers.squeeze > 0 && overlap.exists || is_gate(links, agent.node))
        {
            next.seen |= Seen::SQUEEZE;
        }
        if contacts.flags.contains(Flags::HELD_UP)
            && self.options.uses(Techniques::RIGHT_OF_WAY)
            && agent.timers.squeeze == 0
        {
            contacts.list().iter().for_each(|contact| claim.heed(agent, contact.other, contact.toward));
        }

        let side = agent.is(Flags::BLOCKED).then(|| side_to_pass(heading, contacts)).flatten();
        let wanted = side.map_or(wanted, |side| (wanted + wanted.perp() * side) * FRAC_1_SQRT_2);
        let has_room =
            || agent.timers.aim == LATEST && limits.resolve(wanted).dot(wanted) > WAKES_ABOVE * wanted.length_squared();
        let stays_settled = agent.is(Flags::SETTLED)
            && contacts.list().iter().any(|contact| supports(contact.other, agent))
            && !has_room();
        let mut attempt = if stays_settled { Vec2::ZERO } else { wanted };
        if claim.rank == Rank::NONE {
            next.offset = resolve(attempt, &overlap, limits);
            next.claim = agent.own_claim();
        } else {
            (attempt, next.offset) = give_way(&claim, &overlap, limits);
            next.claim = claim.rank.passed_on(claim.is_foreign);
            next.seen.set(Seen::FOREIGN_CLAIM, claim.is_foreign);
            outcome |= Flags::YIELDING;
        }
        outcome.set(Flags::SETTLED, stays_settled);

        let (headway, wanted) = (next.offset.dot(attempt), attempt.length_squared());
        if headway < HELD_UP_BELOW * wanted {
            let (queue, is_foreign) = (Queue::of(agent, contacts), claim.is_foreign || agent.is(Flags::FOREIGN));
            let is_blocked = headway < BLOCKED_BELOW * wanted;
            let settles = queue.is_at_rest && !is_foreign && is_blocked && agent.timers.blocked >= SETTLES_AFTER;
            if outcome.contains(Flags::YIELDING) || !is_stopped && !settles {
                // One that is about to settle asks nobody to make way.
                outcome.set(Flags::HELD_UP, is_foreign || !queue.is_at_rest);
                outcome.set(Flags::BLOCKED, is_blocked && !stays_settled);
                next.seen.set(Seen::STALL, !contacts.list().is_empty() && (is_foreign || !queue.exists));
                let is_backed_by_walls = || contacts.list().iter().all(|contact| contact.toward.dot(claim.back) <= 0.5);
                next.seen.set(
                    Seen::DEAD_END,
                    claim.is_foreign && is_blocked && is_backed_by_walls() && is_gate(links, agent.node),
                );
            } else {
                outcome |= if settles { Flags::SETTLED } else { Flags::STOPPED };
            }
        }
        next.outcome = (outcome.bits() >> 8) as u8;
    }

    /// Discs are walls. One that has moved into the agent shoves it out, with a claim that nobody can refuse.
    #[inline]
    fn keep_off_discs(&self, agent: &Agent, limits: &mut Limits) -> Claim {
        let mut shove = Claim::default();
        for disc in self.discs.iter().filter(|disc| (disc.height - agent.height).abs() < self.headroom) {
            let (offset, touching) = (agent.spot.to(disc.spot, self.half), agent.radius + disc.radius);
            if offset.length_squared() < (touching + limits.reach) * (touching + limits.reach) {
                let (toward, gap) = (offset.normalize_or(scatter(agent.seat)), offset.length() - touching);
                limits.add_wall(toward, gap);
                if gap < -SLIGHT * agent.radius {
                    shove = Claim { rank: Rank::DISC, is_foreign: true, back: -toward, aside: Vec2::ZERO };
                }
            }
        }
        shove
    }
}

/// Tries to leave the claimant's line on its own side and, if that fails, on the other. Gives the attempt and the move.
fn give_way(claim: &Claim, overlap: &Overlap, limits: &Limits) -> (Vec2, Vec2) {
    let toward = |aside: Vec2| {
        let attempt = (claim.back + aside).normalize_or_zero() * limits.reach;
        (attempt, resolve(attempt, overlap, limits))
    };
    let headway = |(attempt, offset): (Vec2, Vec2)| offset.dot(attempt);
    let first = toward(claim.aside);
    if claim.aside == Vec2::ZERO || headway(first) > BLOCKED_BELOW * limits.reach * limits.reach {
        return first;
    }
    Some(toward(-claim.aside)).filter(|&second| headway(second) > headway(first)).unwrap_or(first)
}

/// The move that comes of an attempt. Overlaps are worked off first, and a heap hardly walks until it has spread.
#[inline(always)]
fn resolve(attempt: Vec2, overlap: &Overlap, limits: &Limits) -> Vec2 {
    if limits.escape.length_squared() < 1e-6 * limits.reach * limits.reach
        && attempt.length_squared() <= 1.001 * limits.reach * limits.reach
    {
        return limits.resolve(attempt);
    }
    let attempt = if overlap.heaped > 0.0 { attempt.clamp_length_max(overlap.heaped / 4.0) / 4.0 } else { attempt };
    limits.resolve((attempt + limits.escape.clamp_length_max(PARTING * limits.reach)).clamp_length_max(limits.reach))
}

/// The side on which to go round a single agent at rest that is dead ahead, where sliding makes no headway.
fn side_to_pass(heading: Vec2, contacts: &Contacts) -> Option<f32> {
    let mut ahead = contacts.list().iter().filter(|contact| contact.toward.dot(heading) > 0.0);
    let only = ahead
        .next()
        .filter(|only| ahead.next().is_none() && only.toward.dot(heading) > 0.85 && only.other.is_at_rest())?;
    Some(if heading.perp_dot(only.toward) > 0.0 { -1.0 } else { 1.0 })
}

/// Ranks fall along every chain of support, so each ends at an agent that has arrived, and comes undone when that leaves.
#[inline]
fn supports(other: &Agent, agent: &Agent) -> bool {
    agent.goes_with(other) & other.outranks(agent) & other.is_at_rest()
}

/// The groupmates that an agent stands behind.
#[derive(Default)]
struct Queue {
    /// Waiting for them will help.
    exists: bool,
    /// One that is nearer to the goal is at rest, so the agent may settle.
    is_at_rest: bool,
}

impl Queue {
    #[inline]
    fn of(agent: &Agent, contacts: &Contacts) -> Self {
        let mut queue = Self::default();
        for &Contact { other, toward, .. } in contacts.list() {
            let is_before = agent.goes_with(other) & !agent.meets_head_on(other) & (agent.aim.dot(toward) > 0.0);
            queue.exists |= is_before & (other.outranks(agent) | other.is_at_rest());
            queue.is_at_rest |= is_before & supports(other, agent);
        }
        queue
    }
}
