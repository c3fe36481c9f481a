//! The first half of an agent's substep: what is in its way, who yields, and the move that comes of it.

use std::f32::consts::FRAC_1_SQRT_2;

use glam::Vec2;

use super::aim::LATEST;
use super::decision::{Decision, Outcome, Seen};
use super::dislikes;
use super::doorway::is_in_a_doorway;
use super::inertia::attainable;
use super::queue::{Queue, is_supported, rest_beside};
use super::right_of_way::YieldRequest;
use super::sleep::rouses;
use super::substep::{Substep, SubstepTime};
use super::traffic::Traffic;
use crate::links::Links;
use crate::swarm::agent::{Agent, Flags, Mode, Rank};
use crate::swarm::body::bins::Found;
use crate::swarm::body::collide::Limits;
use crate::swarm::body::contacts::{Contact, Contacts, Intrusion, Overlap, SLIGHT, scatter};
use crate::swarm::body::walls;
use crate::swarm::event::News;
use crate::swarm::options::Techniques;

/// An agent that makes less than these shares of the headway it wants is held up, and blocked.
const HELD_UP_BELOW: f32 = 0.5;
const BLOCKED_BELOW: f32 = 0.25;

/// An agent settles after it has been blocked for so many timer ticks, and wakes when it could make this share of a move.
const SETTLES_AFTER: u8 = 4;
const WAKES_ABOVE: f32 = 0.6;

/// In contacts.
const A_CRUSH: usize = 3;

/// How fast an overlap is worked off, as a share of the agent's speed.
const PARTING: f32 = 0.5;

/// The share of its speed at which an agent backs off from a groupmate. Any brisker, and a crush trembles.
const GENTLY: f32 = 0.24;

/// The seconds in which one that makes way for a stranger reaches its full speed.
const MAKES_WAY_IN: f32 = 0.08;

impl Substep<'_> {
    /// Decides for the agents with these indexes.
    pub fn decide_for<'a>(
        &self,
        agents: &[Agent],
        decisions: impl Iterator<Item = (usize, &'a mut Decision)>,
        traffic: &Traffic,
    ) {
        let Some(any) = agents.first() else { return };
        let mut limits = Limits::default();
        let mut contacts = Contacts::new(any);
        let mut found = Found::default();
        for (index, decision) in decisions {
            let agent = &agents[index];
            decision.clear();
            let is_free = decision.substep_level >= self.lowest_level && agent.is_afoot() && !agent.is_fixed();
            if is_free && !self.sleeps_on(agent) {
                let layer = (!self.is_for_the_fast).then_some(decision.layer);
                let choice = Choice::new(self, agent, &mut contacts, &mut limits, decision);
                choice.contacts.find(&self.space, agents, (index, layer), choice.limits.reach, &mut found);
                choice.decide(traffic);
                if contacts.flags.contains(Flags::ASLEEP) && rouses(agent, decision) {
                    decision.news = News::ROUSES;
                }
            }
        }
    }
}

/// One agent's decision, while it is made.
struct Choice<'a, 'crowd> {
    substep: &'a Substep<'a>,
    agent: &'a Agent,
    links: &'a Links,
    contacts: &'a mut Contacts<'crowd>,
    limits: &'a mut Limits,
    decision: &'a mut Decision,
    time: &'a SubstepTime,
    heading: Vec2,
    /// How far it means to walk in this substep.
    stride: f32,
    /// The strongest request that it must give way to.
    request: YieldRequest,
    overlap: Overlap,
    intrusion: Intrusion,
    is_barred_from_a_doorway: bool,
}

impl<'a, 'crowd> Choice<'a, 'crowd> {
    #[inline(always)]
    fn new(
        substep: &'a Substep,
        agent: &'a Agent,
        contacts: &'a mut Contacts<'crowd>,
        limits: &'a mut Limits,
        decision: &'a mut Decision,
    ) -> Self {
        let links = substep.links.of(agent);
        let time = &substep.times[usize::from(decision.substep_level)];
        let factor = links.time_factor(agent.node);
        let longest = agent.longest_stride(substep.half);
        let reach = if factor == 1.0 { agent.speed * time.seconds } else { agent.speed * time.seconds / factor };
        let reach = if reach < longest { reach } else { longest };
        let impulse =
            if agent.is(Flags::HAS_IMPULSE) { substep.impulses.of(agent.slot).length() * time.seconds } else { 0.0 };
        limits.reset(if impulse > 0.0 { longest.min(reach + impulse) } else { reach });
        let distance = agent.aim.length();
        Self {
            substep,
            agent,
            links,
            contacts,
            limits,
            decision,
            time,
            heading: agent.aim * (1.0 / (distance + f32::MIN_POSITIVE)),
            stride: if distance < reach { distance } else { reach },
            request: YieldRequest::default(),
            overlap: Overlap::default(),
            intrusion: Intrusion::default(),
            is_barred_from_a_doorway: false,
        }
    }

    #[inline(always)]
    fn decide(mut self, traffic: &Traffic) {
        self.keep_off_walls();
        self.mind_traffic(traffic);
        self.keep_off_discs();
        if !self.substep.lanes.is_empty() {
            self.keep_out_of_lanes();
        }
        let wanted = self.heading * self.stride;
        if self.is_in_the_open() & !self.agent.is(Flags::SLUGGISH | Flags::HAS_IMPULSE) {
            self.take(wanted);
            return;
        }
        self.keep_off_others();
        if self.agent.is(Flags::HAS_IMPULSE) {
            self.reel(wanted);
            return;
        }
        self.heed_requests();
        let attempt = self.choose_attempt(wanted);
        let attempt = self.go_or_give_way(attempt);
        self.judge_headway(attempt);
        if self.contacts.flags.intersects(Flags::SETTLED | Flags::NEAR) {
            self.skirt_heap();
        }
    }

    /// The move of an agent that an impulse acts on. It asks nobody to make way: the impulse itself is passed on.
    #[cold]
    fn reel(&mut self, wanted: Vec2) {
        let impulse = self.substep.impulses.of(self.agent.slot) * self.substep.impulse_share * self.time.seconds;
        let own = attainable(self.agent, self.substep.steerable(self.agent, wanted, self.time), impulse, self.time);
        self.take(resolve(own + impulse, &self.overlap, self.limits));
    }

    #[inline(always)]
    fn keep_off_walls(&mut self) {
        walls::add_limits(self.agent, self.links, self.substep.half, self.limits);
        if self.links.cost_table.has_dislikes() {
            dislikes::add_limits(self.agent, self.links, self.substep.half, self.limits);
        }
        self.decision.seen.set(Seen::WALL, !self.limits.is_empty());
    }

    #[inline(always)]
    fn mind_traffic(&mut self, traffic: &Traffic) {
        let Self { substep, agent, links, .. } = *self;
        let is_exempt =
            agent.is(Flags::YIELDING | Flags::FOREIGN | Flags::DETOUR | Flags::SETTLED | Flags::CLEAR_OF_DOORWAYS)
                || agent.timers.squeeze > 0
                || agent.pitch > 1;
        if substep.options.uses(Techniques::TRAFFIC) && agent.mode == Mode::Going && !is_exempt {
            let (doorways, is_barred) = traffic.add_limits(substep, agent, self.heading, links, self.limits);
            self.decision.doorways = doorways;
            self.is_barred_from_a_doorway = is_barred;
            self.decision.seen.set(Seen::DOORWAY, is_in_a_doorway(agent, links));
        }
    }

    /// Discs are walls. One that has moved into the agent shoves it out, with a request that nobody can refuse.
    #[inline(always)]
    fn keep_off_discs(&mut self) {
        let Self { substep, agent, .. } = *self;
        for disc in substep.discs.iter().filter(|disc| (disc.height - agent.height).abs() < substep.space.headroom) {
            let offset = agent.position.to(disc.position, substep.half);
            let touching = agent.radius + disc.radius;
            let range = touching + self.limits.reach;
            if offset.length_squared() < range * range {
                self.keep_off(offset.normalize_or(scatter(agent.slot)), offset.length() - touching, Vec2::ZERO);
            }
        }
    }

    /// Lanes are walls too, unless it has one of its own.
    #[cold]
    fn keep_out_of_lanes(&mut self) {
        let (lanes, agent) = (self.substep.lanes, self.agent);
        if lanes.iter().any(|lane| lane.slot == agent.slot) {
            return;
        }
        for lane in lanes {
            let Some((toward, gap)) = lane.gap_to(agent).filter(|&(_, gap)| (gap as f32) < self.limits.reach) else {
                continue;
            };
            // One that has crossed already is soonest out of the way by going on.
            if agent.stands() || gap >= 0.0 || !lane.is_nearer_its_end(agent) {
                self.keep_off(toward.as_vec2(), gap as f32, lane.way_along(agent).as_vec2());
            }
        }
    }

    /// One that is inside is shoved out, and `onward` as well.
    #[inline(always)]
    fn keep_off(&mut self, toward: Vec2, gap: f32, onward: Vec2) {
        self.limits.add_wall(toward, gap);
        if gap < -SLIGHT * self.agent.radius {
            let back = (onward - toward).normalize_or(-toward);
            self.request = YieldRequest { rank: Rank::DISC, is_foreign: true, back, aside: Vec2::ZERO };
        }
    }

    #[inline(always)]
    fn is_in_the_open(&self) -> bool {
        self.limits.is_empty() & self.contacts.is_empty()
    }

    #[inline(always)]
    fn take(&mut self, offset: Vec2) {
        self.decision.offset = offset;
        self.decision.effective_rank = self.agent.own_effective_rank();
    }

    #[inline(always)]
    fn keep_off_others(&mut self) {
        let Self { substep, agent, links, .. } = *self;
        let is_courteous =
            (agent.mode == Mode::Going) & !agent.is(Flags::SETTLED | Flags::FOREIGN | Flags::HAS_IMPULSE);
        let (overlap, intrusion) = self.contacts.add_limits(agent, substep.space.teams, is_courteous, self.limits);
        self.intrusion = intrusion;
        if overlap.heaped > 0.0 {
            // A row that is pressed along a wall would stay so without a nudge.
            self.limits.escape += scatter(agent.slot.wrapping_add(substep.timer_tick as u32)) * overlap.heaped / 4.0;
        }
        self.decision.outcome.set(Outcome::OVERLAPS, overlap.exists);
        // One that is squeezed through at a doorway cannot step aside, and is drawn in.
        let is_drawn_in = || overlap.exists && is_in_a_doorway(agent, links);
        if overlap.is_buried || overlap.is_passing && (agent.timers.squeeze > 0 || is_drawn_in()) {
            self.decision.seen |= Seen::SQUEEZE;
        }
        self.overlap = overlap;
    }

    #[inline(always)]
    fn heed_requests(&mut self) {
        let is_asked = self.contacts.flags.contains(Flags::HELD_UP);
        if is_asked && self.substep.options.uses(Techniques::RIGHT_OF_WAY) && self.agent.timers.squeeze == 0 {
            for contact in self.contacts.list() {
                self.request.heed(self.agent, contact, self.substep.space.teams, self.links);
            }
        }
    }

    /// The move that it would try if nobody asked it to yield: round one in its way, or none while it stays settled.
    #[inline(always)]
    fn choose_attempt(&mut self, wanted: Vec2) -> Vec2 {
        let agent = self.agent;
        let side = if agent.is(Flags::BLOCKED) { side_to_pass(agent, self.heading, self.contacts) } else { None };
        let side =
            if side.is_none() && self.contacts.has_strangers && self.meets_oncoming() { Some(1.0) } else { side };
        let wanted = side.map_or(wanted, |side| (wanted + wanted.perp() * side) * FRAC_1_SQRT_2);
        let has_room = || {
            agent.timers.aim == LATEST
                && !agent.timers.is_done_skirting()
                && self.limits.resolve(wanted).dot(wanted) > WAKES_ABOVE * wanted.length_squared()
        };
        if agent.is(Flags::SETTLED) && is_supported(agent, self.contacts, &self.substep.space) && !has_room() {
            self.decision.outcome |= Outcome::SETTLED;
            return Vec2::ZERO;
        }
        if agent.is(Flags::SLUGGISH) { self.substep.steerable(agent, wanted, self.time) } else { wanted }
    }

    /// Streams that all keep to one side pass each other in lanes.
    #[inline(always)]
    fn meets_oncoming(&self) -> bool {
        let Self { agent, heading, .. } = *self;
        let is_oncoming = |&Contact { other, toward, .. }: &Contact| {
            (toward.dot(heading) > 0.5) & (other.aim.dot(heading) < 0.0) && !other.stands() && !agent.goes_with(other)
        };
        self.contacts.list().iter().any(is_oncoming) && !agent.is(Flags::FOREIGN) && !is_in_a_doorway(agent, self.links)
    }

    /// An attempt as the agent's manners and its acceleration leave it.
    #[inline(always)]
    fn temper(&self, attempt: Vec2) -> Vec2 {
        let Intrusion { toward, depth } = self.intrusion;
        let is_intruding = depth > 0.0;
        let back =
            if is_intruding { attempt.dot(toward).max(0.0) + GENTLY / 2.0 * self.stride * depth.min(1.0) } else { 0.0 };
        let attempt = attempt - toward * back;
        if self.agent.is(Flags::SLUGGISH) { attainable(self.agent, attempt, Vec2::ZERO, self.time) } else { attempt }
    }

    /// Settles the move, and gives the attempt that it came of.
    #[inline(always)]
    fn go_or_give_way(&mut self, attempt: Vec2) -> Vec2 {
        if self.request.rank == Rank::NONE {
            let tempered = self.temper(attempt);
            self.take(resolve(tempered, &self.overlap, self.limits));
            // Gathering speed is not being held up.
            return if self.agent.is(Flags::SLUGGISH) { attempt.clamp_length_max(tempered.length()) } else { attempt };
        }
        let (attempt, offset) = give_way(&self.request, self.yielding_stride(), &self.overlap, self.limits);
        self.decision.offset = offset;
        self.decision.way_out = offset.try_normalize().unwrap_or(attempt.normalize_or_zero());
        self.decision.effective_rank = self.request.rank.passed_on(self.request.is_foreign);
        self.decision.seen.set(Seen::FOREIGN_REQUEST, self.request.is_foreign);
        self.decision.outcome |= Outcome::YIELDING;
        attempt
    }

    /// It gathers speed as it makes way, so that requests from both sides do not rattle it.
    fn yielding_stride(&self) -> f32 {
        let SubstepTime { seconds, velocity_scale, .. } = *self.time;
        let reach = self.limits.reach;
        if !self.request.is_foreign {
            return GENTLY * reach;
        }
        // It goes off at 45 degrees, so along a wall only this much of its stride shows in its velocity.
        let coasting = self.agent.velocity.dot(self.request.back).max(0.0) / FRAC_1_SQRT_2 * velocity_scale * seconds;
        (coasting + reach * seconds / MAKES_WAY_IN).min(reach)
    }

    /// One that falls short of its attempt settles, waits at a doorway, or is held up.
    #[inline(always)]
    fn judge_headway(&mut self, attempt: Vec2) {
        let headway = self.decision.offset.dot(attempt);
        let wanted = attempt.length_squared();
        if headway >= HELD_UP_BELOW * wanted {
            return;
        }
        let queue = Queue::of(self.agent, self.contacts, &self.substep.space);
        let is_foreign = self.request.is_foreign || self.agent.is(Flags::FOREIGN);
        let is_blocked = headway < BLOCKED_BELOW * wanted;
        let is_yielding = self.decision.outcome.contains(Outcome::YIELDING);
        let settles = !is_foreign && !is_yielding && is_blocked && self.agent.timers.blocked >= SETTLES_AFTER;
        if let Some(rank) = queue.rest.filter(|_| settles) {
            self.decision.outcome |= Outcome::SETTLED;
            self.decision.effective_rank = rank;
        } else if self.is_barred_from_a_doorway && !is_yielding {
            self.decision.outcome |= Outcome::STOPPED;
        } else {
            self.note_hold_up(&queue, is_foreign, is_blocked);
        }
    }

    #[inline(always)]
    fn skirt_heap(&mut self) {
        let is_occupied = self.decision.outcome.intersects(Outcome::SETTLED | Outcome::YIELDING);
        if is_occupied || self.agent.mode != Mode::Going || self.agent.is(Flags::FOREIGN | Flags::SETTLED) {
            return;
        }
        let Some(rank) = rest_beside(self.agent, self.contacts) else { return };
        self.decision.seen |= Seen::HEAP;
        if self.agent.timers.is_done_skirting() {
            self.decision.outcome = (self.decision.outcome & Outcome::OVERLAPS) | Outcome::SETTLED;
            self.decision.effective_rank = rank;
        }
    }

    #[inline(always)]
    fn note_hold_up(&mut self, queue: &Queue, is_foreign: bool, is_blocked: bool) {
        let Decision { outcome, seen, .. } = self.decision;
        let contacts = self.contacts.list();
        // One that is about to settle asks nobody to make way.
        outcome.set(Outcome::HELD_UP, is_foreign || queue.rest.is_none());
        outcome.set(Outcome::BLOCKED, is_blocked && !outcome.contains(Outcome::SETTLED));
        seen.set(Seen::CRUSH, contacts.len() >= A_CRUSH);
        seen.set(Seen::STALL, queue.can_be_passed && (is_foreign || !queue.exists));
        let is_backed_by_walls = || contacts.iter().all(|contact| contact.toward.dot(self.request.back) <= 0.5);
        let cannot_yield = self.request.is_foreign && is_blocked && is_backed_by_walls();
        seen.set(Seen::DEAD_END, cannot_yield && is_in_a_doorway(self.agent, self.links));
    }
}

/// Tries to leave the requester's line on its own side and, if that fails, on the other. Gives the attempt and the move.
fn give_way(request: &YieldRequest, stride: f32, overlap: &Overlap, limits: &Limits) -> (Vec2, Vec2) {
    let toward = |aside: Vec2| {
        let attempt = (request.back + aside).normalize_or_zero() * stride;
        (attempt, resolve(attempt, overlap, limits))
    };
    let headway = |(attempt, offset): (Vec2, Vec2)| offset.dot(attempt);
    let first = toward(request.aside);
    if request.aside == Vec2::ZERO || headway(first) > BLOCKED_BELOW * stride * stride {
        return first;
    }
    Some(toward(-request.aside)).filter(|&second| headway(second) > headway(first)).unwrap_or(first)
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

/// The side on which to go round a single standing agent that is dead ahead, where sliding makes no headway.
fn side_to_pass(agent: &Agent, heading: Vec2, contacts: &Contacts) -> Option<f32> {
    let mut ahead = contacts.list().iter().filter(|contact| contact.toward.dot(heading) > 0.0);
    let only = ahead.next().filter(|only| {
        ahead.next().is_none()
            && only.toward.dot(heading) > 0.85
            && only.other.stands()
            && !only.other.is(Flags::STOPPED)
    })?;
    let touching = agent.radius + only.other.radius;
    let is_on_its_goal = agent.is_a_character()
        && agent.is(Flags::TRACKS)
        && agent.aim.distance(only.toward * (touching + only.gap)) < touching;
    let side = if heading.perp_dot(only.toward) > 0.0 { -1.0 } else { 1.0 };
    // Between two of its heap it would rock to and fro, and never settle.
    let shuts_that_side =
        |contact: &Contact| heading.perp_dot(contact.toward) * side > 0.5 && agent.may_rest_behind(contact.other);
    let is_in_a_nook = agent.may_rest_behind(only.other) && contacts.list().iter().any(shuts_that_side);
    (!is_on_its_goal && !is_in_a_nook).then_some(side)
}
