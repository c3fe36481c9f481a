//! Forgetting the floors of tiles that have been emptied, so that the grid can give their numbers to new ground.

use super::Swarm;
use super::agent::Goal;
use super::goal::journey::Lane;
use crate::Grid;
use crate::grid::Node;

impl Swarm {
    /// Agents have left those floors by now.
    pub(super) fn forget_bare_tiles(&mut self, grid: &Grid) {
        if self.edits.tidied_at.replace(grid.barings()) == Some(grid.barings()) {
            return;
        }
        let is_gone = |node: Node| grid.is_on_a_bare_tile(node);
        for agent in self.crowd.agents.iter_mut().filter(|agent| agent.has_journey()) {
            let Some(journey) = self.journeys.by_slot.get_mut(&agent.slot) else { continue };
            let ends = journey.target.map(|target| target.node).into_iter().chain(agent.goal.floor());
            if journey.corners.iter().map(|corner| corner.node).chain(ends).any(is_gone) {
                journey.lose_route();
                (agent.goal, agent.waypoint, agent.timers.aim) = (Goal::Unplanned, 0, 0);
                self.journeys.enqueue(agent.slot, Lane::Mending);
            }
        }
        self.parties.0.values_mut().for_each(|party| party.sources.retain(|&source| !is_gone(source)));
        self.traffic.stamps.retain(|&gate, _| !is_gone(gate));
        self.fields.forget_floors(&is_gone);
    }
}
