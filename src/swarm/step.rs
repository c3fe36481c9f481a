//! A swarm's step.

use std::sync::Arc;

use glam::{Vec2, Vec3Swizzles};

use super::agent::{Agent, AgentState};
use super::collide::Limits;
use super::group::nearest_footing;
use super::motion::Tick;
use super::neighbours::Neighbours;
use super::{Swarm, Techniques};
use crate::grid::{Column, Links, cells_of};
use crate::nav::Network;
use crate::{Grid, Result, Seconds};

/// No agent moves more than this share of a cell in one tick, so none can pass through anything.
const STRIDE: f32 = 0.25;

/// A step has at most this many ticks. An agent that would need more falls behind instead of stalling the frame.
const MAX_TICKS: f32 = 64.0;

/// How many cells away an agent whose floor has gone looks for another.
const RESCUE_RANGE: f64 = 8.0;

#[derive(Default)]
pub(super) struct Scratch {
    /// Each group's network, held only during a step.
    networks: Vec<Option<Arc<Network>>>,
    neighbours: Neighbours,
    limits: Limits,
}

impl Swarm {
    /// Moves every agent by `time`. A long step is made in several ticks, so it is as safe as a short one.
    pub fn step(&mut self, grid: &Grid, time: Seconds) -> Result<()> {
        let result = self.refresh_groups(grid, time).map(|()| {
            self.regain_footing(grid);
            self.move_agents(grid, time.0 as f32);
        });
        self.scratch.networks.clear();
        result
    }

    fn refresh_groups(&mut self, grid: &Grid, time: Seconds) -> Result<()> {
        self.scratch.neighbours.reserve(self.crowd.agents.len())?;
        for slot in &mut self.groups.slots {
            let network = slot.as_ref().map(|group| grid.network(group.class)).transpose()?;
            if let (Some(group), Some(Network { links, .. })) = (slot, network.as_deref()) {
                group.is_edited |= std::mem::replace(&mut group.mark, links.journal.now()) != links.journal.now();
                group.ground_targets(grid, links);
                if self.options.techniques.contains(Techniques::FIELD) {
                    // A field is read while the next is built, so each may take half of the lag.
                    let share = 2.0 * time.0 / self.options.field_lag.0.max(1e-9);
                    let pace = links.rules.pace(group.options.mover.speed);
                    group.guide.refresh(links, &group.targets, pace, group.is_edited, share)?;
                } else {
                    group.guide.forget(links);
                }
            }
            self.scratch.networks.push(network);
        }
        Ok(())
    }

    /// After an edit, moves each agent whose floor has gone or is blocked to the nearest free one.
    fn regain_footing(&mut self, grid: &Grid) {
        if !self.groups.slots.iter().flatten().any(|group| group.is_edited) {
            return;
        }
        for agent in self.crowd.agents.iter_mut().filter(|agent| self.groups[agent.group].is_edited) {
            let links = links_of(&self.scratch.networks, agent);
            let is_unmoved =
                links.way(agent.node).stands() && cells_of(links.height(agent.node)) as f32 == agent.height;
            if is_unmoved && agent.state != AgentState::OffGrid {
                continue;
            }
            let (anchor, reach) = (agent.anchor(links), RESCUE_RANGE * links.rules.cell_size.xz().min_element());
            let in_place = links
                .nodes_in(&grid.level, Column::under(anchor))
                .find(|&node| (links.point(node).y - anchor.y).abs() < 0.5);
            match in_place.or_else(|| nearest_footing(grid, links, anchor, reach)) {
                Some(node) => {
                    agent.put_on(links, node);
                    agent.state = if agent.ride.is_some() { AgentState::Riding } else { AgentState::Idle };
                }
                None => (agent.state, agent.velocity, agent.ride) = (AgentState::OffGrid, Vec2::ZERO, None),
            }
        }
        self.groups.slots.iter_mut().flatten().for_each(|group| group.is_edited = false);
    }

    fn move_agents(&mut self, grid: &Grid, seconds: f32) {
        let Scratch { networks, neighbours, limits } = &mut self.scratch;
        let agents = &mut self.crowd.agents;
        let afoot = || agents.iter().filter(|agent| agent.state != AgentState::OffGrid);
        let fastest =
            afoot().map(|agent| agent.speed / links_of(networks, agent).factor(agent.node)).fold(0.0, f32::max);
        let widest = afoot().map(|agent| agent.radius).fold(0.0, f32::max);
        let longest = STRIDE * grid.level.rules.cell_size.xz().min_element() as f32;
        let ticks = (fastest * seconds / longest).ceil().min(MAX_TICKS);
        let stride = (fastest * seconds / ticks).min(longest);
        // An agent is taken to be as tall as the headroom, so one on the storey above is never in the way.
        let clearance = cells_of(grid.level.rules.headroom) as f32;

        for _ in 0..ticks as u32 {
            self.ticks += 1;
            neighbours.sort(agents, 2.0 * (widest + stride), clearance);
            let tick =
                Tick { options: &self.options, neighbours, number: self.ticks, seconds: seconds / ticks, stride };
            for (index, agent) in agents.iter_mut().enumerate().filter(|(_, agent)| agent.state != AgentState::OffGrid)
            {
                let (links, group) = (links_of(networks, agent), &mut self.groups[agent.group]);
                tick.advance(index, agent, group, links, limits);
            }
        }
    }
}

fn links_of<'a>(networks: &'a [Option<Arc<Network>>], agent: &Agent) -> &'a Links {
    &networks[usize::from(agent.group)].as_ref().expect("a group outlives its agents").links
}
