//! What agents add to the cost of the floors that they stand on.
//!
//! The crowd-weight technique makes a floor a few steps dearer. One that nobody can get past, under an agent that cannot
//! be pushed or a disc, costs as much as can be, so that any way round is taken instead.

use glam::DVec3;

use super::group::Groups;
use crate::grid::{Class, Column, Height, Rect};
use crate::limits::MAX_MOVER_SIZE;
use crate::memory::TryGrow;
use crate::swarm::agent::{Agent, Flags, Half, Mode, Spot, Teams};
use crate::swarm::body::discs::PlacedDisc;
use crate::swarm::options::{SwarmOptions, Techniques};
use crate::{Grid, Result};

const IMPASSABLE: u8 = u8::MAX;

/// One that stands for good costs this many times as much as one that is only held up.
const STANDING: u8 = 3;

/// For each size of mover, each floor's extra cost in plain steps. A size that no group has, or needs, has none.
#[derive(Default)]
pub(crate) struct CrowdCosts(pub [Vec<u8>; MAX_MOVER_SIZE as usize]);

/// The swarm as it stands.
pub(crate) struct Scene<'a> {
    pub grid: &'a Grid,
    pub groups: &'a Groups,
    pub agents: &'a [Agent],
    pub discs: &'a [PlacedDisc],
    pub teams: &'a Teams,
    pub options: &'a SwarmOptions,
}

impl CrowdCosts {
    #[inline]
    pub fn of(&self, class: Class) -> &[u8] {
        &self.0[class.size as usize - 1]
    }

    pub fn measure(&mut self, scene: &Scene) -> Result<()> {
        for costs in &mut self.0 {
            costs.clear();
        }
        for (_, group) in scene.groups.arena.iter() {
            let costs = &mut self.0[group.class.size as usize - 1];
            if costs.is_empty() {
                scene.weigh_crowd(costs)?;
                scene.mark_obstacles(costs, group.class)?;
            }
        }
        Ok(())
    }

    pub fn bytes(&self) -> usize {
        self.0.iter().map(TryGrow::bytes).sum()
    }
}

impl Scene<'_> {
    fn weigh_crowd(&self, costs: &mut Vec<u8>) -> Result<()> {
        let SwarmOptions { occupied_weight, blocked_weight, .. } = *self.options;
        if !self.options.uses(Techniques::CROWD_WEIGHT | Techniques::FIELD) {
            return Ok(());
        }
        costs.grow_to(self.grid.node_count(), 0)?;
        for agent in self.agents.iter().filter(|agent| agent.is_afoot()) {
            let weight = if agent.mode == Mode::Idle || agent.mode == Mode::Arrived && agent.has_journey() {
                blocked_weight.saturating_mul(STANDING)
            } else if agent.is(Flags::BLOCKED | Flags::STOPPED) || agent.is_at_rest() {
                blocked_weight
            } else {
                occupied_weight
            };
            let cost = &mut costs[agent.node.index()];
            *cost = weight.max(*cost);
        }
        Ok(())
    }

    fn mark_obstacles(&self, costs: &mut Vec<u8>, class: Class) -> Result<()> {
        let half = Half::of(self.grid.rules().cell_size);
        let unyielding = self.teams.unyielding();
        let is_obstacle = |agent: &&Agent| {
            let is_firm = || {
                agent.mass > 1.0
                    || agent.radius > class.size as f32 * half.cell() / 2.0
                    || unyielding >> agent.team & 1 != 0
            };
            agent.is_afoot()
                && (agent.is_fixed()
                    || matches!(agent.mode, Mode::Idle | Mode::Arrived | Mode::AtEnd | Mode::Stranded) && is_firm())
        };
        let bodies = self.agents.iter().filter(is_obstacle).map(|agent| (agent.spot, agent.height, agent.radius));
        let discs = self.discs.iter().map(|disc| (disc.spot, disc.height, disc.radius));
        for (spot, height, radius) in bodies.chain(discs) {
            costs.grow_to(self.grid.node_count(), 0)?;
            self.mark(costs, class, spot, height, radius);
        }
        Ok(())
    }

    /// Marks the floors on whose middles the widest body of a class would touch a disc.
    fn mark(&self, costs: &mut [u8], class: Class, spot: Spot, height: Height, radius: f32) {
        let Some([min, max]) = self.grid.bounds() else { return };
        let half = Half::of(self.grid.rules().cell_size);
        let ground = self.grid.plain_network();
        let touching = radius + class.size as f32 * half.cell() / 2.0;
        let middle = spot.in_cells(half);
        let around = Rect::of(Column::under(DVec3::new(middle.x, 0.0, middle.y)))
            .grown((touching / half.cell()).min(MOST_MARKED) as i32 + 1);
        for column in around.clipped(Rect { min: min.column(), max: max.column() }).columns() {
            if spot.to(Spot::over(column, class), half).length() >= touching {
                continue;
            }
            for node in self.grid.nodes_in(&ground.links, column) {
                if (ground.links.height(node) - height).abs() < self.grid.rules().headroom {
                    costs[node.index()] = IMPASSABLE;
                }
            }
        }
    }
}

/// A disc is marked for at most so many cells around its middle.
const MOST_MARKED: f32 = 32.0;
