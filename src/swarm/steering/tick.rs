//! What is the same for every agent in one part of a step.

use crate::Grid;
use crate::swarm::agent::{Agent, Half};
use crate::swarm::body::contacts::Space;
use crate::swarm::body::discs::PlacedDisc;
use crate::swarm::body::impulse::Knocks;
use crate::swarm::clock::{Clock, MOST_TICKS, Passed};
use crate::swarm::goal::edits::Edits;
use crate::swarm::goal::field::FieldSet;
use crate::swarm::goal::group::Groups;
use crate::swarm::goal::group_links::GroupLinks;
use crate::swarm::goal::journey::Journeys;
use crate::swarm::goal::party::Parties;
use crate::swarm::options::SwarmOptions;

/// No agent moves more than this many cells in a tick.
pub(crate) const STRIDE: f32 = 0.25;

/// In cells: as far as an agent looks along a field.
const STIRRING: i32 = 64;

pub(crate) const LEVELS: usize = MOST_TICKS.ilog2() as usize + 1;

pub(crate) struct Tick<'a> {
    pub grid: &'a Grid,
    pub options: &'a SwarmOptions,
    pub groups: &'a Groups,
    pub links: &'a GroupLinks,
    pub fields: &'a FieldSet,
    pub space: Space<'a>,
    pub journeys: &'a Journeys,
    pub parties: &'a Parties,
    pub discs: &'a [PlacedDisc],
    pub knocks: &'a Knocks,
    /// The share of a knock's velocity that acts over this tick.
    pub knock_share: f32,
    pub half: Half,
    pub number: u64,
    pub beat: u64,
    pub is_first: bool,
    /// Whether only the fast agents move, so that the rest have not been sorted again.
    pub is_for_the_fast: bool,
    /// Agents of lower levels sit this tick out.
    pub lowest_level: u8,
    pub stints: [Stint; LEVELS],
    /// One over the length of the whole step.
    pub steps_a_second: f32,
    pub edits: &'a Edits,
    /// After an edit, one in this many of the agents near it takes aim again.
    pub stirs_one_in: Option<u32>,
}

/// The time that a tick covers for the agents of one level.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stint {
    pub seconds: f32,
    pub passed: Passed,
    /// An agent's velocity builds up over a step. Times this, it is the mean so far, or at first that of the last step.
    pub velocity_scale: f32,
    /// The seconds from the middle of the time that this mean is over to the middle of the stint.
    pub velocity_age: f32,
}

impl Stint {
    /// One that begins when `share` of a step has gone by.
    pub fn new(now: Clock, seconds: f64, share: f64, step: f64, last_step: f32) -> Self {
        let (velocity_scale, behind) = if share > 0.0 { (1.0 / share, share * step) } else { (1.0, last_step.into()) };
        Self {
            seconds: seconds as f32,
            passed: now.passed_in(seconds),
            velocity_scale: velocity_scale as f32,
            velocity_age: f64::midpoint(behind, seconds) as f32,
        }
    }
}

impl Tick<'_> {
    #[inline]
    pub fn is_stirred_by_edit(&self, agent: &Agent) -> bool {
        let step = (self.number / MOST_TICKS) as u32;
        self.stirs_one_in.is_some_and(|count| agent.slot.wrapping_add(step).is_multiple_of(count))
            && self.edits.are_near(agent, STIRRING)
    }
}
