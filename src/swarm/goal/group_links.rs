//! The links of each group's class of mover, held for the length of one call.

use std::sync::Arc;

use super::group::Groups;
use crate::arena::slot_of;
use crate::grid::NavGraph;
use crate::level::Pace;
use crate::links::Links;
use crate::memory::TryGrow;
use crate::swarm::agent::Agent;
use crate::{Grid, Result};

/// By the slot of the group. The grid cannot be edited until they are let go of.
#[derive(Default)]
pub(crate) struct GroupLinks(Vec<Option<(Arc<NavGraph>, Pace)>>);

impl GroupLinks {
    pub fn hold(&mut self, grid: &Grid, groups: &Groups) -> Result<()> {
        self.0.grow_to(groups.arena.slot_count(), None)?;
        for (id, group) in groups.arena.iter() {
            let pace = grid.rules().pace(group.options.mover.speed);
            self.0[slot_of(id)] = Some((grid.nav_graph(group.class)?, pace));
        }
        Ok(())
    }

    pub fn has_fast_ground(&self) -> bool {
        self.0.iter().flatten().any(|(nav_graph, _)| nav_graph.links.least_factor < 1.0)
    }

    pub fn let_go(&mut self) {
        self.0.clear();
    }

    #[inline]
    pub fn of(&self, agent: &Agent) -> &Links {
        self.in_slot(agent.group.into()).expect("a group outlives its agents").0
    }

    #[inline]
    pub fn in_slot(&self, slot: usize) -> Option<(&Links, Pace)> {
        self.0.get(slot)?.as_ref().map(|(nav_graph, pace)| (&nav_graph.links, *pace))
    }
}
