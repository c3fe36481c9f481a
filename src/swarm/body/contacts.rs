//! The agents that one could touch in this substep, and the room that they leave it.

use glam::Vec2;

use super::bins::Found;
use super::collide::Limits;
use super::neighbours::Neighbours;
use crate::space::Height;
use crate::swarm::agent::{Agent, Flags, Half, Mode, Teams};

/// An overlap below this share of a radius is only rounding.
pub(crate) const SLIGHT: f32 = 0.01;

/// An agent that the game put inside another may press into its other neighbours by this share of that overlap. The
/// deepest overlap so never grows, and the pressure reaches the edge of a heap, which can give way.
const PRESSURE: f32 = 0.8;

/// The share of its radius that an agent keeps clear of one that goes the same way before it.
const PERSONAL_SPACE: f32 = 0.4;

/// Enough for the widest giant among dwarfs. Only a heap has more contacts, and the rest are obstacles and nothing else.
pub(crate) const MOST_CONTACTS: usize = 96;

/// With this many contacts, an agent that overlaps others is in a pile.
const PILE: usize = 24;

/// The widest gap at which an agent that can move by `reach` minds another.
#[inline]
pub(crate) fn contact_range(radius: f32, reach: f32) -> f32 {
    let personal_space = PERSONAL_SPACE * radius;
    reach + if reach > personal_space { reach } else { personal_space }
}

/// Where agents meet.
pub(crate) struct Space<'a> {
    pub neighbours: &'a Neighbours,
    pub teams: &'a Teams,
    pub half: Half,
    pub headroom: Height,
}

impl Space<'_> {
    /// The direction from one agent to another and the gap between them, unless they are on different storeys.
    #[inline(always)]
    pub fn gap(&self, agent: &Agent, other: &Agent) -> Option<(Vec2, f32)> {
        let offset = agent.position.to(other.position, self.half);
        let touching = agent.radius + other.radius;
        let distance = offset.length();
        let toward = if distance > 1e-6 * touching { offset * (1.0 / distance) } else { scatter(agent.slot) };
        // An agent is taken to be as tall as the headroom, so one on the storey above is never in the way.
        let is_level = ((other.height - agent.height).abs() < self.headroom) & other.is_afoot();
        is_level.then_some((toward, distance - touching))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Contact<'a> {
    pub other: &'a Agent,
    pub toward: Vec2,
    /// Negative for an overlap.
    pub gap: f32,
}

pub(crate) struct Contacts<'a> {
    list: [Contact<'a>; MOST_CONTACTS],
    count: usize,
    /// Whatever flags any of them has.
    pub flags: Flags,
    /// Whether any may be of another group, or have a destination of its own.
    pub has_strangers: bool,
    /// The least gap, and the least to one that the list had no room for.
    least_gap: f32,
    unlisted_gap: f32,
}

/// What an agent's overlaps, if it has any, mean for its move.
#[derive(Default)]
pub(crate) struct Overlap {
    pub exists: bool,
    /// The deepest that the game caused by putting one agent inside another, or 0.
    pub heaped: f32,
    /// Whether one of them is with a squeezing agent that goes another way.
    pub is_passing: bool,
    /// Squeezes have piled up a great many agents around it.
    pub is_buried: bool,
}

/// The agent whose personal space another is deepest in.
#[derive(Clone, Copy, Default)]
pub(crate) struct Intrusion {
    pub toward: Vec2,
    /// From 0, for none, to 1 when they touch.
    pub depth: f32,
}

impl<'a> Contacts<'a> {
    pub fn new(any: &'a Agent) -> Self {
        let list = [Contact { other: any, toward: Vec2::ZERO, gap: 0.0 }; MOST_CONTACTS];
        Self { list, count: 0, flags: Flags::empty(), has_strangers: false, least_gap: 0.0, unlisted_gap: 0.0 }
    }

    #[inline]
    pub fn list(&self) -> &[Contact<'a>] {
        &self.list[..self.count]
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// With no `layer`, the others may have moved since they were sorted.
    #[inline(always)]
    pub fn find(
        &mut self,
        space: &Space,
        agents: &'a [Agent],
        (index, layer): (usize, Option<u8>),
        reach: f32,
        found: &mut Found,
    ) {
        let agent = &agents[index];
        let contact_range = contact_range(agent.radius, reach);
        let candidates = layer.and_then(
            #[inline(always)]
            |layer| {
                space.neighbours.gather_near(agent, index as u32, layer, contact_range, found);
                found.list()
            },
        );
        self.count = 0;
        self.flags = Flags::empty();
        self.has_strangers = agent.has_destination();
        self.least_gap = f32::MAX;
        self.unlisted_gap = f32::MAX;
        let Some(candidates) = candidates else { return self.find_one_by_one(space, agents, index, contact_range) };
        for &other in candidates {
            self.consider(space, agent, &agents[other as usize], contact_range);
        }
    }

    #[cold]
    fn find_one_by_one(&mut self, space: &Space, agents: &'a [Agent], index: usize, contact_range: f32) {
        space.neighbours.each_near_since(&agents[index], contact_range, &mut |other| {
            if other != index {
                self.consider(space, &agents[index], &agents[other], contact_range);
            }
        });
    }

    #[inline(always)]
    fn consider(&mut self, space: &Space, agent: &Agent, other: &'a Agent, contact_range: f32) {
        let (toward, gap) = space.gap(agent, other).unwrap_or((Vec2::ZERO, f32::MAX));
        let Some(place) = self.list.get_mut(self.count) else {
            self.unlisted_gap = self.unlisted_gap.min(gap);
            return;
        };
        // It is written either way and only then counted, which spares a branch that is hard to predict.
        *place = Contact { other, toward, gap };
        self.count += usize::from(gap < contact_range);
        self.flags |= other.flags;
        self.has_strangers |= (other.group != agent.group) | other.has_destination();
        self.least_gap = if gap < self.least_gap { gap } else { self.least_gap };
    }

    /// Adds a limit for each contact, after dropping those that the agent may pass through.
    #[inline(always)]
    pub fn add_limits(
        &mut self,
        agent: &Agent,
        teams: &Teams,
        is_courteous: bool,
        limits: &mut Limits,
    ) -> (Overlap, Intrusion) {
        let mut overlap = Overlap::default();
        if self.least_gap < -SLIGHT * agent.radius || (self.flags | agent.flags).contains(Flags::SQUEEZING) {
            overlap = self.untangle(agent, teams, limits);
        }
        let give = PRESSURE * overlap.heaped;
        let personal_space = if is_courteous & !overlap.exists { PERSONAL_SPACE * agent.radius } else { 0.0 };
        let mut intrusion = Intrusion::default();
        for &Contact { other, toward, gap } in self.list() {
            let margin = if personal_space > 0.0 && lets_go_first(agent, other) { personal_space } else { 0.0 };
            if margin > 0.0 && margin - gap > intrusion.depth * margin {
                intrusion = Intrusion { toward, depth: (margin - gap) / margin };
            }
            limits.add(toward, (gap + give - margin) / 2.0);
        }
        // No agent of a pile could move if it minded all the others, so each squeezes out.
        if self.unlisted_gap < 2.0 * limits.reach && !(overlap.is_buried && agent.is(Flags::SQUEEZING)) {
            limits.reach = limits.reach.min((self.unlisted_gap + give).max(overlap.heaped / 4.0) / 2.0);
        }
        (overlap, intrusion)
    }

    #[cold]
    fn untangle(&mut self, agent: &Agent, teams: &Teams, limits: &mut Limits) -> Overlap {
        let mut overlap = Overlap::default();
        let mut kept = 0;
        let mut is_any_squeezing = agent.is(Flags::SQUEEZING);
        for place in 0..self.count {
            let Contact { other, toward, gap } = self.list[place];
            let overlaps = gap < -SLIGHT * agent.radius.min(other.radius);
            overlap.exists |= overlaps;
            is_any_squeezing |= overlaps && other.is(Flags::SQUEEZING);
            if agent.passes_through(other, teams) {
                let is_met = agent.aim.dot(toward) > 0.0 || overlaps;
                overlap.is_passing |=
                    if agent.goes_with(other) { overlaps && agent.meets_head_on(other) } else { is_met };
                continue;
            }
            if overlaps {
                // Squeezing through one that cannot be pushed must not be a way to push it.
                let stands_firm =
                    other.is(Flags::SQUEEZING) && !agent.is(Flags::SQUEEZING) && !teams.may_push(other, agent);
                limits.escape += if stands_firm { Vec2::ZERO } else { toward * gap / 2.0 };
                if !(agent.flags | other.flags).intersects(Flags::SQUEEZING | Flags::DRIVEN) {
                    overlap.heaped = overlap.heaped.max(-gap);
                }
            }
            self.list[kept] = self.list[place];
            kept += 1;
        }
        overlap.is_buried = overlap.exists && is_any_squeezing && self.count >= PILE;
        self.count = kept;
        overlap
    }
}

/// Whether the other is under way to the same place, and comes first. The order has no cycles, so whoever is at the front of
/// a crush always has room.
#[inline(always)]
fn lets_go_first(agent: &Agent, other: &Agent) -> bool {
    let is_under_way = (other.mode == Mode::Going) & !other.is(Flags::SETTLED | Flags::STOPPED);
    let comes_first = other.outweighs(agent) | other.outranks(agent) & !agent.outweighs(other);
    let is_groupmate = (other.goal == agent.goal) & !other.is_fixed();
    is_under_way & comes_first & (is_groupmate || agent.goes_with(other))
}

/// A direction for each of several agents on one spot, turning by the golden angle so that they fan out evenly.
#[cold]
pub(crate) fn scatter(slot: u32) -> Vec2 {
    let (sin, cos) = libm::sincos(f64::from(slot) * 2.399_963_229_728_653);
    Vec2::new(cos as f32, sin as f32)
}
