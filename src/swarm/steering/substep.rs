//! What is the same for every agent in one part of a step.

use crate::Grid;
use crate::swarm::agent::{Agent, Half};
use crate::swarm::body::contacts::Space;
use crate::swarm::body::discs::PlacedDisc;
use crate::swarm::body::impulse::Impulses;
use crate::swarm::body::lanes::Lane;
use crate::swarm::clock::{Clock, MOST_SUBSTEPS, Passed};
use crate::swarm::goal::agent_path::AgentPaths;
use crate::swarm::goal::edits::Edits;
use crate::swarm::goal::field::FieldSet;
use crate::swarm::goal::group::Groups;
use crate::swarm::goal::group_links::GroupLinks;
use crate::swarm::goal::squad::Squads;
use crate::swarm::options::SwarmOptions;

/// In cells: as far as an agent looks along a field.
const EDIT_RANGE: i32 = 64;

pub(crate) const SUBSTEP_LEVELS: usize = MOST_SUBSTEPS.ilog2() as usize + 1;

pub(crate) struct Substep<'a> {
    pub grid: &'a Grid,
    pub options: &'a SwarmOptions,
    pub groups: &'a Groups,
    pub links: &'a GroupLinks,
    pub fields: &'a FieldSet,
    pub space: Space<'a>,
    pub paths: &'a AgentPaths,
    pub squads: &'a Squads,
    pub discs: &'a [PlacedDisc],
    pub lanes: &'a [Lane],
    pub impulses: &'a Impulses,
    /// The share of an impulse's velocity that acts over this substep.
    pub impulse_share: f32,
    pub half: Half,
    pub number: u64,
    pub timer_tick: u64,
    pub is_first: bool,
    /// Whether there is no edit, disc, lane or moving target that could wake a sleeper.
    pub is_calm: bool,
    /// Whether only the fast agents move, so that the rest have not been sorted again.
    pub is_for_the_fast: bool,
    /// Agents of lower substep levels sit this substep out.
    pub lowest_level: u8,
    pub times: [SubstepTime; SUBSTEP_LEVELS],
    /// One over the length of the whole step.
    pub steps_a_second: f32,
    pub edits: &'a Edits,
    /// After an edit, one in this many of the agents near it takes aim again.
    pub one_aims_in: Option<u32>,
}

/// The time that a substep covers for the agents of one substep level.
#[derive(Clone, Copy, Default)]
pub(crate) struct SubstepTime {
    pub seconds: f32,
    pub passed: Passed,
    /// An agent's velocity builds up over a step. Times this, it is the mean so far, or at first that of the last step.
    pub velocity_scale: f32,
    /// The seconds from the middle of the time that this mean is over to the middle of this one.
    pub velocity_age: f32,
}

impl SubstepTime {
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

impl Substep<'_> {
    #[inline]
    pub fn must_aim_after_edit(&self, agent: &Agent) -> bool {
        let step = (self.number / MOST_SUBSTEPS) as u32;
        self.one_aims_in.is_some_and(|count| agent.slot.wrapping_add(step).is_multiple_of(count))
            && self.edits.are_near(agent, EDIT_RANGE)
    }
}
