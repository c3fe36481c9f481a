//! Putting agents on the helper edges and leaps that their fields or routes lead over.

use super::agent::Half;
use super::body::lanes::Lane;
use super::goal::field::Lead;
use super::step::Step;
use super::{Swarm, SwarmEvent, SwarmEventKind};
use crate::FeatureId;
use crate::level::Node;
use crate::links::Trajectory;

/// A link that an agent is about to come to.
pub(super) struct NearLink {
    pub edge: FeatureId,
    pub ends: [Node; 2],
    /// Those of its route that it has yet to pass before the start.
    pub corners_before: u16,
}

impl Swarm {
    /// The next link on an agent's way, if that starts within so many of its radii.
    pub(super) fn link_within(&self, index: usize, radii: f32, step: &Step) -> Option<NearLink> {
        let agent = &self.crowd.agents[index];
        let (links, mut start, mut corners_before) = (step.links.of(agent), agent.node, 0);
        let most = (radii * agent.radius / Half::of(links.rules.cell_size).cell()) as u32;
        let (edge, end) = match step.fields.followed_by(agent, &self.paths) {
            Some(field) => (0..=most).find_map(|_| match step.fields.at(field).lead(links, start) {
                Lead::Walk(next) => {
                    start = next;
                    None
                }
                Lead::Ride(edge, to) => Some((edge, to)),
                _ => None,
            })?,
            None => {
                let corners = self.paths.of(agent)?.corners.get(usize::from(agent.waypoint)..)?;
                let place = corners.iter().take(3).skip(1).position(|corner| corner.helper_edge.is_some())?;
                start = corners[place].node;
                corners_before = place as u16;
                (corners[place + 1].helper_edge?, corners[place + 1].node)
            }
        };
        let is_near = links.column(start).cells_to(links.column(agent.node)) <= most;
        is_near.then_some(NearLink { edge, ends: [start, end], corners_before })
    }

    /// The link that an agent is to take from its floor, and the floor at its far end.
    pub(super) fn link_ahead(&self, index: usize, step: &Step) -> Option<(FeatureId, Node)> {
        let agent = &self.crowd.agents[index];
        match self.lead_for(agent, step) {
            Some(Lead::Ride(edge, to)) => Some((edge, to)),
            Some(_) => None,
            None => self.paths.edge_ahead(agent),
        }
    }

    /// For an agent that is no character. Such agents pass through each other in the air, but not on a ladder.
    pub(super) fn board(&mut self, index: usize, step: &Step) {
        let Some((edge, to)) = self.link_ahead(index, step) else { return };
        if self.hands_over_to_a_motor(index, edge, step) {
            return;
        }
        let agent = &self.crowd.agents[index];
        let links = step.links.of(agent);
        let trajectory = links.helper_link(edge, agent.node, to).and_then(|link| Some(link.leap?.trajectory));
        let ends = [agent.node, to].map(|node| links.point(node) * links.rules.cell_size);
        let climb = trajectory.filter(|trajectory| matches!(trajectory, Trajectory::Climb(_)));
        let lane = climb.map(|climb| Lane { is_entered: true, ..Lane::of_a_leap(agent, ends, climb, links) });
        let is_held = self.groups[agent.group].options.game_ends_rides && trajectory.is_none();
        if lane.is_none_or(|lane| self.lanes.admits(&lane))
            && self.get_on(index, (edge, to), is_held, step)
            && let Some(lane) = lane
        {
            self.setbacks.allows(self.lanes.add(lane));
        }
    }

    /// Says whether there was room.
    pub(super) fn get_on(&mut self, index: usize, (edge, to): (FeatureId, Node), is_held: bool, step: &Step) -> bool {
        let agent = &mut self.crowd.agents[index];
        let links = step.links.of(agent);
        if !self.setbacks.allows(self.rides.make_room())
            || !self.rides.board(agent, (edge, to), step.grid, links, is_held)
        {
            return false;
        }
        let cell = links.rules.cell_size;
        let launch = self.rides.of(agent.slot).and_then(|ride| Some(ride.trajectory?.launch(ride.start(cell.y))));
        let launch = launch.map(|launch| step.grid.frame().vector_to_world(launch / cell)).unwrap_or_default();
        let kind = if edge.is_a_leap() { SwarmEventKind::LeapStarted } else { SwarmEventKind::RideStarted };
        self.events.push(SwarmEvent { launch, ..self.crowd.event(index, kind, Some(edge)) });
        true
    }
}
