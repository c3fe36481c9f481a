//! Squads: agents that have the same mover and goal, and so can march by one field. An order has one for each of its movers.
//! Agents with destinations of their own [form one](crate::swarm::rallying) when they need it.

use glam::DVec3;

use super::agent_path::{AgentPath, AgentPaths};
use super::edits::Edits;
use super::ring::{Ring, SizedGoal};
use super::target::Target;
use crate::arena::{Arena, slot_of};
use crate::level::{Cost, Node};
use crate::snapshot::Replica;
use crate::swarm::agent::Agent;
use crate::swarm::goal::group::{Groups, class_of};
use crate::{Grid, Mover, Result};

pub(crate) type SquadSlot = u32;

/// Fewer agents than this go by routes of their own, until they are held up.
pub(crate) const FEWEST_IN_A_SQUAD: usize = 4;

/// With so many squads, being held up is no reason for another field.
pub(crate) const MANY_SQUADS: usize = 128;

#[derive(Default)]
pub(crate) struct Squad {
    pub mover: Mover,
    /// The floors that its field leads to, unless it has a ring.
    pub sources: Vec<Node>,
    /// How far an agent's slot may be from the nearest of those that it comes to.
    pub span: Cost,
    pub goal: Option<SizedGoal>,
    pub ring: Ring,
    /// For one that is of no order.
    pub rally: Option<Rally>,
}

/// The destination that a squad has formed for.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rally {
    /// In grid space.
    pub point: DVec3,
    /// At the last count: how many were in the squad, and how many of those still had that very destination.
    pub members: u32,
    pub faithful: u32,
}

impl Squad {
    pub fn keep_ring(&mut self, edits: &Edits, grid: &Grid) -> Result<()> {
        if self.goal.is_none() {
            return Ok(());
        }
        self.ring.keep_round(self.goal, edits, grid, &grid.nav_graph(class_of(grid, &self.mover)?)?.links)
    }

    /// The floors that its field leads to.
    pub fn floors(&self) -> impl Iterator<Item = Node> {
        self.ring.posts().chain(self.sources.iter().copied().filter(|_| self.ring.if_any().is_none()))
    }
}

pub(crate) struct Squads(pub Arena<Squad>);

impl Default for Squads {
    fn default() -> Self {
        Self(Arena::new("squad"))
    }
}

impl Squads {
    #[inline]
    pub fn at(&self, slot: usize) -> Option<&Squad> {
        self.0.at(slot)
    }

    pub fn slot_where(&self, holds: impl Fn(&Squad) -> bool) -> Option<SquadSlot> {
        self.0.iter().find(|(_, squad)| holds(squad)).map(|(id, _)| slot_of(id) as SquadSlot)
    }

    #[inline]
    pub fn ring_of(&self, path: &AgentPath) -> Option<&Ring> {
        self.at(path.squad? as usize)?.ring.if_any()
    }

    /// That of an agent's goal, whether it has a destination or not.
    #[inline]
    pub fn ring_ahead_of<'a>(&'a self, agent: &Agent, groups: &'a Groups, paths: &AgentPaths) -> Option<&'a Ring> {
        let group = &groups[agent.group];
        paths.of(agent).map_or_else(|| group.ring_of(group.target_of(agent)?), |path| self.ring_of(path))
    }

    pub fn rings(&self) -> impl Iterator<Item = &Ring> {
        self.0.iter().filter_map(|(_, squad)| squad.ring.if_any())
    }

    pub fn keep_rings(&mut self, edits: &Edits, grid: &Grid) -> Result<()> {
        self.0.values_mut().map(|squad| squad.keep_ring(edits, grid)).fold(Ok(()), Result::and)
    }

    /// Moves the sources that an edit has built over to the nearest floors.
    pub fn catch_up(&mut self, grid: &Grid) -> Result<()> {
        for squad in self.0.values_mut() {
            let links = &grid.nav_graph(class_of(grid, &squad.mover)?)?.links;
            for source in squad.sources.iter_mut().filter(|source| !links.way(**source).stands()) {
                let ground = grid.plain_nav_graph().links.point(*source);
                *source = Target::under(ground, grid, links).map_or(*source, |target| target.node);
            }
        }
        Ok(())
    }
}

impl Replica for Squads {
    fn copy_from(&mut self, source: &Self) -> Result<()> {
        self.0.copy_with(&source.0, |old, source| {
            let (sources, ring) = old.map(|old| (old.sources, old.ring)).unwrap_or_default();
            let mut squad = Squad { sources, ring, ..*source };
            squad.ring.copy_from(&source.ring)?;
            squad.sources.copy_from(&source.sources).map(|()| squad)
        })
    }
}
