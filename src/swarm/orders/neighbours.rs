//! The slots of other squads, which a new formation keeps clear of.

use glam::{DVec2, DVec3, Vec3Swizzles};

use super::book::{Status, Task};
use crate::memory::TryGrow;
use crate::space::cells_of;
use crate::swarm::Swarm;
use crate::swarm::ids::{AgentId, OrderId};
use crate::{Grid, Result};

/// A formation may be moved, so slots count within this many times its own reach, and so many of their agents' radii.
const LEEWAY: f64 = 3.0;
const RADII: f64 = 8.0;

impl Swarm {
    /// The places and radii of those who are to end up by a formation, but for `ids`. In world units along the grid's axes.
    pub(super) fn slots_near(
        &self,
        grid: &Grid,
        place: DVec3,
        offsets: &[DVec2],
        ids: &[AgentId],
    ) -> Result<Vec<(DVec2, f64)>> {
        let cell = grid.rules().cell_size;
        let reach = LEEWAY * offsets.iter().map(|offset| offset.length_squared()).fold(0.0, f64::max).sqrt();
        let headroom = cells_of(grid.rules().headroom) * cell.y;
        let mut near = Vec::new();
        for (id, order) in self.orders.arena.iter().filter(|(_, order)| order.task == Task::Move && !order.is_a_heap) {
            for (member, &slot) in order.members.iter().zip(&order.stop().slots) {
                if member.status == Status::Gone || ids.binary_search(&member.id).is_ok() {
                    continue;
                }
                let agent = &self.crowd.agents[self.crowd.index_of(member.id)?];
                let (apart, radius) = ((slot - place) * cell, f64::from(agent.radius));
                // The ground may slope, but another storey is no neighbour.
                let is_near = apart.xz().length() < reach + RADII * radius
                    && apart.y.abs() < headroom + apart.xz().length() / 4.0;
                let stays = || self.orders.duties.get(&agent.slot).and_then(|it| it.queue.back()) == Some(&OrderId(id));
                near.try_extend((is_near && stays()).then_some(((slot * cell).xz(), radius)))?;
            }
        }
        Ok(near)
    }
}
