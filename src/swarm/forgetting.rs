//! Forgetting the floors of tiles that have been emptied, so that the grid can give their numbers to new ground.
//!
//! A swarm forgets them in its next step. Until then, its lease keeps only the sheets that it may name.

use super::Swarm;
use super::agent::Goal;
use super::goal::agent_path::Priority;
use super::goal::ring::Ring;
use crate::level::Node;
use crate::memory::TryGrow;
use crate::{Grid, Result};

impl Swarm {
    /// For a swarm that names no floor of a bare tile.
    pub(super) fn renew_lease(&mut self, grid: &Grid) {
        grid.lease_present_ground(&mut self.edits.lease, Vec::new());
        self.edits.leased_at = Some(grid.barings());
    }

    /// For one that may name some.
    pub(super) fn take_a_lease(&mut self, grid: &Grid) -> Result<()> {
        let targets = self.groups.arena.iter().flat_map(|(_, group)| group.sources());
        let targets = targets.chain(self.squads.rings().flat_map(Ring::posts));
        let mut bare = Vec::new();
        let mut last = None;
        for node in self.floors().chain(targets) {
            if last.replace(node.sheet()) != Some(node.sheet()) && grid.is_on_a_bare_tile(node) {
                bare.try_push(node.sheet() as u32)?;
            }
        }
        grid.lease_present_ground(&mut self.edits.lease, bare);
        self.edits.leased_at = Some(grid.barings());
        Ok(())
    }

    /// Comes before any call but a step that may learn of a floor. Where memory is short, the lease keeps more than it must.
    pub(super) fn extend_lease(&mut self, grid: &Grid) {
        if self.edits.leased_at == Some(grid.barings()) || self.take_a_lease(grid).is_err() {
            grid.extend_lease(&mut self.edits.lease);
        }
    }

    /// Agents have left those floors by now.
    pub(super) fn forget_bare_tiles(&mut self, grid: &Grid) {
        if self.edits.tidied_at.replace(grid.barings()) == Some(grid.barings()) {
            return;
        }
        let is_gone = |node: Node| grid.is_on_a_bare_tile(node);
        for agent in self.crowd.agents.iter_mut().filter(|agent| agent.has_destination()) {
            let Some(path) = self.paths.by_slot.get_mut(&agent.slot) else { continue };
            let ends = path.target.map(|target| target.node).into_iter().chain(agent.goal.floor());
            if path.corners.iter().map(|corner| corner.node).chain(ends).any(is_gone) {
                path.lose_route();
                agent.goal = Goal::Unplanned;
                agent.waypoint = 0;
                agent.timers.aim = 0;
                self.paths.enqueue(agent.slot, Priority::Mending);
            }
        }
        self.squads.0.values_mut().for_each(|squad| squad.sources.retain(|&source| !is_gone(source)));
        self.traffic.reservations.retain(|&doorway, _| !is_gone(doorway));
        self.fields.forget_floors(&is_gone);
    }
}
