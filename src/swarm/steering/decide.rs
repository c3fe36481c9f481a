//! The first half of an agent's tick: what is in its way, who yields, and the move that comes of it.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec2;

use super::aim::LATEST;
use super::decision::{Decision, Seen};
use super::right_of_way::Claim;
use super::tick::Tick;
use super::traffic::{Traffic, is_gate};
use crate::grid::Links;
use crate::swarm::agent::{Agent, Flags, Mode, Rank};
use crate::swarm::body::collide::Limits;
use crate::swarm::body::contacts::{Contact, Contacts, Overlap, SLIGHT, Space, scatter};
use crate::swarm::body::walls;
use crate::swarm::options::Techniques;

/// An agent that makes less than these shares of the headway it wants is held up, and blocked.
const HELD_UP_BELOW: f32 = 0.5;
const BLOCKED_BELOW: f32 = 0.25;

/// An agent settles after it has been blocked for so many beats, and wakes when it could make this share of a move.
const SETTLES_AFTER: u8 = 4;
const WAKES_ABOVE: f32 = 0.6;

/// How fast an overlap is worked off, as a share of the agent's speed.
const PARTING: f32 = 0.5;

impl Tick<'_> {
    /// Decides for the agents from `first` on.
    pub fn decide_for(&self, agents: &[Agent], first: usize, decisions: &mut [Decision], traffic: &Traffic) {
        let Some(any) = agents.first() else { return };
        let space = Space { neighbours: self.neighbours, half: self.half, headroom: self.headroom };
        let mut limits = Limits::default();
        let mut contacts = Contacts::new(any);
        for (index, decision) in (first..).zip(decisions) {
            let agent = &agents[index];
            *decision = Decision::default();
            if agent.is_afoot() && !agent.is(Flags::PAUSED) {
                let links = self.links.of(agent);
                limits.reset(self.reach_of(agent, links));
                contacts.find(&space, agents, index, limits.reach);
                Choice::new(self, agent, links, &mut contacts, &mut limits, decision).decide(traffic);
            }
        }
    }

    /// How far an agent gets in this tick, over the ground that it is on.
    #[inline(always)]
    fn reach_of(&self, agent: &Agent, links: &Links) -> f32 {
        let factor = links.factor(agent.node);
        let reach = if factor == 1.0 { agent.speed * self.seconds } else { agent.speed * self.seconds / factor };
        if reach < self.stride { reach } else { self.stride }
    }
}

/// One agent's decision, while it is made.
struct Choice<'a, 'crowd> {
    tick: &'a Tick<'a>,
    agent: &'a Agent,
    links: &'a Links,
    contacts: &'a mut Contacts<'crowd>,
    limits: &'a mut Limits,
    decision: &'a mut Decision,
    heading: Vec2,
    /// How far off its aim is.
    distance: f32,
    /// The strongest claim that it must give way to.
    claim: Claim,
    overlap: Overlap,
    is_at_a_stamp: bool,
}

impl<'a, 'crowd> Choice<'a, 'crowd> {
    #[inline(always)]
    fn new(
        tick: &'a Tick,
        agent: &'a Agent,
        links: &'a Links,
        contacts: &'a mut Contacts<'crowd>,
        limits: &'a mut Limits,
        decision: &'a mut Decision,
    ) -> Self {
        let distance = agent.aim.length();
        let heading = agent.aim * (1.0 / (distance + f32::MIN_POSITIVE));
        let claim = Claim::default();
        let overlap = Overlap::default();
        Self { tick, agent, links, contacts, limits, decision, heading, distance, claim, overlap, is_at_a_stamp: false }
    }

    #[inline(always)]
    fn decide(mut self, traffic: &Traffic) {
        self.keep_off_walls();
        self.mind_traffic(traffic);
        self.keep_off_discs();
        let wanted = self.wanted_move();
        if self.is_in_the_open() {
            self.take(wanted);
            return;
        }
        self.keep_off_others();
        self.heed_claims();
        let attempt = self.choose_attempt(wanted);
        let attempt = self.go_or_give_way(attempt);
        self.judge_headway(attempt);
    }

    #[inline(always)]
    fn keep_off_walls(&mut self) {
        walls::add_limits(self.agent, self.links, self.tick.half, self.limits);
        self.decision.seen.set(Seen::WALL, !self.limits.is_empty());
    }

    #[inline(always)]
    fn mind_traffic(&mut self, traffic: &Traffic) {
        let Self { tick, agent, links, .. } = *self;
        let is_exempt =
            agent.is(Flags::YIELDING | Flags::FOREIGN | Flags::DETOUR | Flags::SETTLED) || agent.timers.squeeze > 0;
        if tick.options.uses(Techniques::TRAFFIC) && agent.mode == Mode::Going && !is_exempt {
            (self.decision.gates, self.is_at_a_stamp) =
                traffic.add_limits(tick, agent, self.heading, links, self.limits);
            self.decision.seen.set(Seen::GATE, is_gate(links, agent.node));
        }
    }

    /// Discs are walls. One that has moved into the agent shoves it out, with a claim that nobody can refuse.
    #[inline(always)]
    fn keep_off_discs(&mut self) {
        let Self { tick, agent, .. } = *self;
        for disc in tick.discs.iter().filter(|disc| (disc.height - agent.height).abs() < tick.headroom) {
            let offset = agent.spot.to(disc.spot, tick.half);
            let touching = agent.radius + disc.radius;
            let range = touching + self.limits.reach;
            if offset.length_squared() < range * range {
                let toward = offset.normalize_or(scatter(agent.slot));
                let gap = offset.length() - touching;
                self.limits.add_wall(toward, gap);
                if gap < -SLIGHT * agent.radius {
                    self.claim = Claim { rank: Rank::DISC, is_foreign: true, back: -toward, aside: Vec2::ZERO };
                }
            }
        }
    }

    #[inline(always)]
    fn wanted_move(&self) -> Vec2 {
        self.heading * if self.distance < self.limits.reach { self.distance } else { self.limits.reach }
    }

    #[inline(always)]
    fn is_in_the_open(&self) -> bool {
        self.limits.is_empty() & self.contacts.is_empty()
    }

    #[inline(always)]
    fn take(&mut self, offset: Vec2) {
        self.decision.offset = offset;
        self.decision.claim = self.agent.own_claim();
    }

    #[inline(always)]
    fn keep_off_others(&mut self) {
        let Self { tick, agent, links, .. } = *self;
        let overlap = self.contacts.add_limits(agent, self.limits);
        if overlap.heaped > 0.0 {
            // A row that is pressed along a wall would stay so without a nudge.
            self.limits.escape += scatter(agent.slot.wrapping_add((tick.number / 4) as u32)) * overlap.heaped / 4.0;
        }
        self.decision.outcome.set(Flags::OVERLAPS, overlap.exists);
        let is_still_inside = agent.timers.squeeze > 0 && overlap.exists;
        if overlap.is_buried || overlap.is_passing && (is_still_inside || is_gate(links, agent.node)) {
            self.decision.seen |= Seen::SQUEEZE;
        }
        self.overlap = overlap;
    }

    #[inline(always)]
    fn heed_claims(&mut self) {
        let is_asked = self.contacts.flags.contains(Flags::HELD_UP);
        if is_asked && self.tick.options.uses(Techniques::RIGHT_OF_WAY) && self.agent.timers.squeeze == 0 {
            for contact in self.contacts.list() {
                self.claim.heed(self.agent, contact.other, contact.toward);
            }
        }
    }

    /// The move that it would try if nobody had a claim: round one who stands in its way, or none while it stays settled.
    #[inline(always)]
    fn choose_attempt(&mut self, wanted: Vec2) -> Vec2 {
        let agent = self.agent;
        let side = agent.is(Flags::BLOCKED).then(|| side_to_pass(self.heading, self.contacts)).flatten();
        let wanted = side.map_or(wanted, |side| (wanted + wanted.perp() * side) * FRAC_1_SQRT_2);
        let is_supported = || self.contacts.list().iter().any(|contact| supports(contact.other, agent));
        let has_room = || {
            agent.timers.aim == LATEST
                && self.limits.resolve(wanted).dot(wanted) > WAKES_ABOVE * wanted.length_squared()
        };
        if agent.is(Flags::SETTLED) && is_supported() && !has_room() {
            self.decision.outcome |= Flags::SETTLED;
            return Vec2::ZERO;
        }
        wanted
    }

    /// Settles the move, and gives the attempt that it came of.
    #[inline(always)]
    fn go_or_give_way(&mut self, attempt: Vec2) -> Vec2 {
        if self.claim.rank == Rank::NONE {
            self.take(resolve(attempt, &self.overlap, self.limits));
            return attempt;
        }
        let (attempt, offset) = give_way(&self.claim, &self.overlap, self.limits);
        self.decision.offset = offset;
        self.decision.claim = self.claim.rank.passed_on(self.claim.is_foreign);
        self.decision.seen.set(Seen::FOREIGN_CLAIM, self.claim.is_foreign);
        self.decision.outcome |= Flags::YIELDING;
        attempt
    }

    /// One that falls short of its attempt settles, waits at a stamp, or is held up.
    #[inline(always)]
    fn judge_headway(&mut self, attempt: Vec2) {
        let headway = self.decision.offset.dot(attempt);
        let wanted = attempt.length_squared();
        if headway >= HELD_UP_BELOW * wanted {
            return;
        }
        let queue = Queue::of(self.agent, self.contacts);
        let is_foreign = self.claim.is_foreign || self.agent.is(Flags::FOREIGN);
        let is_blocked = headway < BLOCKED_BELOW * wanted;
        let is_yielding = self.decision.outcome.contains(Flags::YIELDING);
        let settles = queue.is_at_rest && !is_foreign && is_blocked && self.agent.timers.blocked >= SETTLES_AFTER;
        if settles && !is_yielding {
            self.decision.outcome |= Flags::SETTLED;
        } else if self.is_at_a_stamp && !is_yielding {
            self.decision.outcome |= Flags::STOPPED;
        } else {
            self.note_hold_up(&queue, is_foreign, is_blocked);
        }
    }

    #[inline(always)]
    fn note_hold_up(&mut self, queue: &Queue, is_foreign: bool, is_blocked: bool) {
        let Decision { outcome, seen, .. } = self.decision;
        let contacts = self.contacts.list();
        // One that is about to settle asks nobody to make way.
        outcome.set(Flags::HELD_UP, is_foreign || !queue.is_at_rest);
        outcome.set(Flags::BLOCKED, is_blocked && !outcome.contains(Flags::SETTLED));
        seen.set(Seen::STALL, !contacts.is_empty() && (is_foreign || !queue.exists));
        let is_backed_by_walls = || contacts.iter().all(|contact| contact.toward.dot(self.claim.back) <= 0.5);
        let cannot_yield = self.claim.is_foreign && is_blocked && is_backed_by_walls();
        seen.set(Seen::DEAD_END, cannot_yield && is_gate(self.links, self.agent.node));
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
