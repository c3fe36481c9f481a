//! What is the same for every agent in one part of a step.

use crate::grid::Height;
use crate::swarm::agent::{Agent, Half};
use crate::swarm::body::discs::PlacedDisc;
use crate::swarm::body::neighbours::Neighbours;
use crate::swarm::clock::Passed;
use crate::swarm::goal::fields::FieldSet;
use crate::swarm::goal::group::Groups;
use crate::swarm::goal::group_links::GroupLinks;
use crate::swarm::goal::journey::Journeys;
use crate::swarm::options::SwarmOptions;

pub(crate) struct Tick<'a> {
    pub options: &'a SwarmOptions,
    pub groups: &'a Groups,
    pub links: &'a GroupLinks,
    pub fields: &'a FieldSet,
    pub neighbours: &'a Neighbours,
    pub journeys: &'a Journeys,
    pub discs: &'a [PlacedDisc],
    pub half: Half,
    pub headroom: Height,
    pub number: u64,
    pub beat: u64,
    pub is_first: bool,
    pub seconds: f32,
    pub passed: Passed,
    /// One over the length of the whole step.
    pub steps_a_second: f32,
    /// No agent moves farther than this.
    pub stride: f32,
    /// After an edit, one agent in this many takes aim again.
    pub stirs_one_in: Option<u32>,
}

impl Tick<'_> {
    #[inline]
    pub fn is_stirred_by_edit(&self, agent: &Agent) -> bool {
        self.stirs_one_in.is_some_and(|count| agent.slot.wrapping_add(self.number as u32).is_multiple_of(count))
    }
}
