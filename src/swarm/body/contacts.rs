//! The agents that one could touch in this tick, and the room that they leave it.

use glam::Vec2;

use super::collide::Limits;
use super::neighbours::Neighbours;
use crate::grid::Height;
use crate::swarm::agent::{Agent, Flags, Half};

/// An overlap below this share of a radius is only rounding.
pub(crate) const SLIGHT: f32 = 0.01;

/// An agent that the game put inside another may press into its other neighbours by this share of that overlap. The
/// deepest overlap so never grows, and the pressure reaches the edge of a heap, which can give way.
const PRESSURE: f32 = 0.8;

/// Only a heap, or a giant among dwarfs, has more contacts. The rest are obstacles and nothing else.
const MOST_CONTACTS: usize = 24;

/// Where agents meet.
pub(crate) struct Space<'a> {
    pub neighbours: &'a Neighbours,
    pub half: Half,
    pub headroom: Height,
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
    /// Squeezes have piled up more agents around it than it can list.
    pub is_buried: bool,
}

impl<'a> Contacts<'a> {
    pub fn new(any: &'a Agent) -> Self {
        let list = [Contact { other: any, toward: Vec2::ZERO, gap: 0.0 }; MOST_CONTACTS];
        Self { list, count: 0, flags: Flags::empty(), least_gap: 0.0, unlisted_gap: 0.0 }
    }

    #[inline]
    pub fn list(&self) -> &[Contact<'a>] {
        &self.list[..self.count]
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        (self.count == 0) & (self.unlisted_gap == f32::MAX)
    }

    #[inline]
    pub fn find(&mut self, space: &Space, agents: &'a [Agent], index: usize, reach: f32) {
        let agent = &agents[index];
        let mut count = 0;
        let mut flags = Flags::empty();
        let mut least_gap = f32::MAX;
        let mut unlisted_gap = f32::MAX;
        let mut near = [0; 2 * MOST_CONTACTS];
        let found = space.neighbours.near(agent.spot, index, &mut near);
        for other in near[..found].iter().map(|&other| &agents[other as usize]) {
            let offset = agent.spot.to(other.spot, space.half);
            let touching = agent.radius + other.radius;
            let distance = offset.length();
            let toward = if distance > 1e-6 * touching { offset * (1.0 / distance) } else { scatter(agent.slot) };
            // An agent is taken to be as tall as the headroom, so one on the storey above is never in the way.
            let is_level = ((other.height - agent.height).abs() < space.headroom) & other.is_afoot();
            let gap = if is_level { distance - touching } else { f32::MAX };
            if count == MOST_CONTACTS {
                unlisted_gap = unlisted_gap.min(gap);
                continue;
            }
            // It is written either way and only then counted, which spares a branch that is hard to predict.
            self.list[count] = Contact { other, toward, gap };
            count += usize::from(gap < 2.0 * reach);
            flags |= other.flags;
            least_gap = if gap < least_gap { gap } else { least_gap };
        }
        if found == near.len() {
            unlisted_gap = space.neighbours.least_gap(agents, index, space.half, space.headroom);
        }
        self.count = count;
        self.flags = flags;
        self.least_gap = least_gap;
        self.unlisted_gap = unlisted_gap;
    }

    /// Adds a limit for each contact, after dropping those that the agent may pass through.
    #[inline]
    pub fn add_limits(&mut self, agent: &Agent, limits: &mut Limits) -> Overlap {
        let mut overlap = Overlap::default();
        if self.least_gap < -SLIGHT * agent.radius || (self.flags | agent.flags).contains(Flags::SQUEEZING) {
            overlap = self.untangle(agent, limits);
        }
        let give = PRESSURE * overlap.heaped;
        for contact in self.list() {
            limits.add(contact.toward, (contact.gap + give) / 2.0);
        }
        if self.unlisted_gap < 2.0 * limits.reach {
            overlap.exists |= self.unlisted_gap < -SLIGHT * agent.radius;
            // No agent of such a pile could move if it minded all the others, so each squeezes out.
            overlap.is_buried = overlap.exists && (self.flags | agent.flags).contains(Flags::SQUEEZING);
            if !(overlap.is_buried && agent.is(Flags::SQUEEZING)) {
                limits.reach = limits.reach.min((self.unlisted_gap + give).max(overlap.heaped / 4.0) / 2.0);
            }
        }
        overlap
    }

    fn untangle(&mut self, agent: &Agent, limits: &mut Limits) -> Overlap {
        let mut overlap = Overlap::default();
        let mut kept = 0;
        for place in 0..self.count {
            let Contact { other, toward, gap } = self.list[place];
            let overlaps = gap < -SLIGHT * agent.radius.min(other.radius);
            overlap.exists |= overlaps;
            if agent.passes_through(other) {
                let is_met = agent.aim.dot(toward) > 0.0 || overlaps;
                overlap.is_passing |=
                    if agent.goes_with(other) { overlaps && agent.meets_head_on(other) } else { is_met };
                continue;
            }
            if overlaps {
                limits.escape += toward * gap / 2.0;
                if !(agent.flags | other.flags).intersects(Flags::SQUEEZING | Flags::DRIVEN) {
                    overlap.heaped = overlap.heaped.max(-gap);
                }
            }
            self.list[kept] = self.list[place];
            kept += 1;
        }
        self.count = kept;
        overlap
    }
}

/// A direction for each of several agents on one spot, turning by the golden angle so that they fan out evenly.
#[cold]
pub(crate) fn scatter(slot: u32) -> Vec2 {
    let (sin, cos) = libm::sincos(f64::from(slot) * 2.399_963_229_728_653);
    Vec2::new(cos as f32, sin as f32)
}
