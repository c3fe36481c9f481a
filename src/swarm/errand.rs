//! Agents with a destination of their own, which follow a route instead of a field.

use std::collections::VecDeque;

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::Swarm;
use super::agent::{Agent, Flags, Mode, OWN_GOAL};
use super::aim::Aim;
use super::event::News;
use super::group::Target;
use super::spot::Spot;
use super::step::Tick;
use crate::grid::{CELL_COST, Cost, Links, Node};
use crate::memory::TryGrow;
use crate::nav::if_any;
use crate::search::body_line;
use crate::{FeatureId, Grid, Result, Route};

/// A corner of a route.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corner {
    pub node: Node,
    pub cost_left: Cost,
    /// The helper edge that leads here, unless the agent walks.
    pub helper_edge: Option<FeatureId>,
}

#[derive(Default)]
pub(super) struct Errand {
    /// The destination as given, in grid space, and the floor that it came down on.
    pub wish: DVec3,
    pub target: Option<Target>,
    /// Empty while there is no route.
    pub corners: Vec<Corner>,
    /// Whether a route has been looked for since the destination was set.
    pub is_planned: bool,
    pub is_queued: bool,
}

impl Errand {
    /// The goal of agents that are going to a floor. [`OWN_GOAL`] alone is that of those with no route yet.
    pub fn goal_at(node: Node) -> u32 {
        OWN_GOAL + 1 + node.0
    }
}

#[derive(Default)]
pub(super) struct Errands {
    pub by_seat: FxHashMap<u32, Errand>,
    /// The seats that wait for a route, first come first served. A seat whose errand is not queued is passed over.
    pub queue: VecDeque<u32>,
}

impl Errands {
    pub fn set(&mut self, agent: &mut Agent, wish: DVec3) {
        let errand = self.by_seat.entry(agent.seat).or_default();
        if agent.has_errand() && errand.wish == wish {
            return;
        }
        // It keeps to its old route until the new one is there, so that a moving destination does not halt it.
        (errand.wish, errand.is_planned) = (wish, false);
        if !agent.has_errand() {
            (agent.goal, agent.timers.aim) = (OWN_GOAL, 0);
        }
        agent.flags -= Flags::CUT_OFF;
        if matches!(agent.mode, Mode::Arrived | Mode::Stranded) {
            errand.corners.clear();
            agent.start_over(Mode::Planning);
        }
        self.enqueue(agent.seat);
    }

    pub fn cancel(&mut self, seat: u32) {
        self.by_seat.remove(&seat);
    }

    pub fn enqueue(&mut self, seat: u32) {
        if self.by_seat.get_mut(&seat).is_some_and(|errand| !std::mem::replace(&mut errand.is_queued, true)) {
            self.queue.push_back(seat);
        }
    }

    fn next_in_queue(&mut self) -> Option<(u32, &mut Errand)> {
        loop {
            let seat = self.queue.pop_front()?;
            if self.by_seat.get_mut(&seat).is_some_and(|errand| std::mem::take(&mut errand.is_queued)) {
                return self.by_seat.get_mut(&seat).map(|errand| (seat, errand));
            }
        }
    }

    /// The helper edge that an agent at a corner of its route should take, and the floor at its far end.
    pub fn edge_ahead(&self, agent: &Agent) -> Option<(FeatureId, Node)> {
        let corner = self.by_seat.get(&agent.seat)?.corners.get(usize::from(agent.waypoint) + 1)?;
        Some((corner.helper_edge?, corner.node))
    }
}

impl Swarm {
    /// Routes are counted rather than their work, which depends on how far the grid's indexes have been built.
    pub(super) fn plan_errands(&mut self, grid: &Grid) -> Result<()> {
        for _ in 0..self.options.routes_per_step {
            let Some((seat, errand)) = self.errands.next_in_queue() else { break };
            let index = self.crowd.index_in(seat);
            let agent = &mut self.crowd.agents[index];
            let (group, links) = (&self.groups[agent.group], self.scratch.networks.of(agent));
            errand.target = Target::under(errand.wish, grid, links, group.options.stop_distance);
            errand.corners.clear();
            errand.is_planned = agent.mode != Mode::OffGrid;
            if let Some(target) = errand.target.filter(|_| errand.is_planned) {
                agent.goal = Errand::goal_at(target.node);
                let ends = [agent.node, target.node].map(|node| links.cell(node));
                let note = |route: &Route| note_corners(route, grid, links, &mut errand.corners);
                if_any(grid.with_corners(group.class, &group.options.mover, ends, note))?.transpose()?;
            }
            (agent.waypoint, agent.timers.aim) = (0, 0);
        }
        Ok(())
    }
}

fn note_corners(route: &Route, grid: &Grid, links: &Links, corners: &mut Vec<Corner>) -> Result<()> {
    let pace = links.rules.pace(route.mover.speed);
    // An agent counts its corners in 16 bits. At the end of a longer route it asks for the rest.
    for point in route.points().iter().take(u16::MAX.into()) {
        let cost_left = pace.cost(route.seconds()) - pace.cost(point.seconds);
        corners.try_push(Corner {
            node: grid.stand(links, "corner", point.cell)?,
            cost_left,
            helper_edge: point.helper_edge,
        })?;
    }
    Ok(())
}

impl Tick<'_> {
    pub fn aim_on_errand(&self, agent: &mut Agent, links: &Links, news: &mut News) -> Aim {
        let errand = &self.errands.by_seat[&agent.seat];
        let corners = errand.corners.get(usize::from(agent.waypoint)..).filter(|corners| !corners.is_empty());
        let (Some(target), Some(mut corners)) = (&errand.target, corners) else {
            agent.flags.set(Flags::CUT_OFF, errand.is_planned);
            news.set(News::NEEDS_ROUTE, !errand.is_planned);
            return Aim::Stand(if errand.is_planned { Mode::Stranded } else { Mode::Planning });
        };
        if self.has_arrived(agent, &self.groups[agent.group], target, links) {
            return Aim::Stand(if errand.is_planned { Mode::Arrived } else { Mode::Planning });
        }
        while let [corner, next, ..] = corners {
            if next.helper_edge.is_some() && corner.node == agent.node {
                return Aim::Stand(Mode::Boarding);
            }
            if next.helper_edge.is_some() || !is_past(agent.node, corner, next, links) {
                break;
            }
            (corners, agent.waypoint) = (&corners[1..], agent.waypoint + 1);
        }
        let node = corners[0].node;
        let corner = Target { node, spot: Spot::on(links, node), ..*target };
        // It may have been pushed off its route, or the route may have been cut.
        news.set(News::NEEDS_ROUTE, node == agent.node && node != target.node || !self.sees(agent, &corner, links));
        if node == target.node { Aim::Target(target.spot) } else { Aim::Floor(node) }
    }

    /// What an agent's route costs from the point that it aims at.
    pub fn errand_beyond_aim(&self, agent: &Agent) -> Cost {
        let corners = &self.errands.by_seat[&agent.seat].corners;
        corners.get(usize::from(agent.waypoint)).map_or(0, |corner| corner.cost_left)
    }
}

/// Whether going straight to `next` is no dearer than going by `corner`.
fn is_past(node: Node, corner: &Corner, next: &Corner, links: &Links) -> bool {
    let by_corner = || body_line(links, node, corner.node).map(|line| line + corner.cost_left - next.cost_left);
    node == corner.node
        || body_line(links, node, next.node)
            .is_some_and(|line| by_corner().is_none_or(|cost| line <= cost + CELL_COST / 1024))
}
