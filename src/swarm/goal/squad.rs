//! Squads: the agents of one order that have the same mover, and so march by one field.

use super::target::Target;
use crate::arena::Arena;
use crate::level::{Cost, Node};
use crate::snapshot::Replica;
use crate::swarm::goal::group::class_of;
use crate::{Grid, Mover, Result};

pub(crate) type SquadSlot = u32;

pub(crate) struct Squad {
    pub mover: Mover,
    /// The floors that its field leads to.
    pub sources: Vec<Node>,
    /// How far an agent's slot may be from the nearest of those that it comes to.
    pub span: Cost,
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
            let mut squad = Squad { sources: old.map(|old| old.sources).unwrap_or_default(), ..*source };
            squad.sources.copy_from(&source.sources).map(|()| squad)
        })
    }
}
