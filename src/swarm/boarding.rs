//! Putting agents on the helper edges and leaps that their fields or routes lead over.

use super::agent::{Agent, Half, Mode, PlanePosition};
use super::body::lanes::Lane;
use super::goal::field::Lead;
use super::step::Step;
use super::{Swarm, SwarmEvent, SwarmEventKind};
use crate::level::Node;
use crate::links::Links;
use crate::{FeatureId, Gait};

/// In radii. With its goal or a heap this near a landing, an agent may have to stay there.
const ROOM_TO_MOVE_ON: f32 = 6.0;

/// In radii: the gap at which a lane keeps another off a landing.
const CLEAR: f32 = 0.25;

#[derive(Clone, Copy, PartialEq)]
enum Landing {
    /// Whoever lands there walks on.
    Open,
    Tight,
    Full,
}

/// A link that an agent is about to come to.
#[derive(Clone, Copy)]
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
        let radius = agent.radius / Half::of(links.rules.cell_size).cell();
        let most = (radii * radius) as u32;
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
        let cells = links.column(start).cells_to(links.column(agent.node));
        (cells <= most).then_some(NearLink { edge, ends: [start, end], corners_before })
    }

    /// For an agent that is no character. Such agents pass through each other in the air, but not on a ladder, nor where
    /// they may have no room to land.
    pub(super) fn board(&mut self, index: usize, step: &Step) {
        let Some(link @ NearLink { edge, ends, .. }) = self.link_within(index, 0.0, step) else { return };
        if self.hands_over_to_a_motor(index, edge, step) {
            return;
        }
        let agent = &self.crowd.agents[index];
        let links = step.links.of(agent);
        let landing = if edge.is_a_leap() { self.landing_at(ends[1], agent, links) } else { Landing::Open };
        if landing == Landing::Full {
            return;
        }
        let takes_turns = landing == Landing::Tight || Gait::by(Some(edge)) == Gait::Climb;
        let lane = Lane::over(agent, edge, ends, links).filter(|_| takes_turns);
        let lane = lane.map(|lane| Lane { is_entered: true, is_solid: landing == Landing::Tight, ..lane });
        let is_held =
            self.groups[agent.group].options.game_ends_rides && Lane::over(agent, edge, ends, links).is_none();
        if lane.is_none_or(|lane| self.lanes.admits(&lane))
            && self.get_on(index, link, is_held, step)
            && let Some(lane) = lane
        {
            self.setbacks.allows(self.lanes.add(lane));
        }
    }

    /// Only those with the agent's own goal count. Any other makes way, or is squeezed past.
    fn landing_at(&self, landing: Node, agent: &Agent, links: &Links) -> Landing {
        let half = Half::of(links.rules.cell_size);
        let landed = Agent { position: PlanePosition::on(links, landing), height: links.height(landing), ..*agent };
        let gap_to = |other: &Agent| {
            let rise = (other.height - landed.height).abs();
            let is_beyond =
                other.position.to(landed.position, half).length() < other.position.to(agent.position, half).length();
            let is_level = rise < links.rules.headroom && (is_beyond || rise < (other.height - agent.height).abs());
            let counts = is_level && other.slot != agent.slot && other.goal == agent.goal && !other.is_fixed();
            counts.then(|| landed.position.to(other.position, half).length() - agent.radius - other.radius)
        };
        let room = ROOM_TO_MOVE_ON * agent.radius;
        let (mut is_taken, mut may_halt) = (false, landed.is_bound_within(room, half));
        self.scratch.neighbours.each_near_since(&landed, room, &mut |index| {
            let other = &self.crowd.agents[index];
            let gap = gap_to(other).filter(|_| other.is_afoot()).unwrap_or(f32::MAX);
            is_taken |= gap < CLEAR * agent.radius;
            may_halt |= gap < room && other.is_at_rest() && other.mode != Mode::Boarding;
        });
        match (may_halt, is_taken) {
            (false, _) => Landing::Open,
            (true, false) => Landing::Tight,
            (true, true) => Landing::Full,
        }
    }

    /// Says whether there was room. It need not be at the link's very start.
    pub(super) fn get_on(&mut self, index: usize, link: NearLink, is_held: bool, step: &Step) -> bool {
        let NearLink { edge, ends: [from, to], corners_before } = link;
        let mut agent = self.crowd.agents[index];
        let links = step.links.of(&agent);
        agent.node = from;
        agent.waypoint += corners_before;
        if !self.setbacks.allows(self.rides.make_room())
            || !self.rides.board(&mut agent, (edge, to), step.grid, links, is_held)
        {
            return false;
        }
        self.crowd.agents[index] = agent;
        let cell = links.rules.cell_size;
        let launch = self.rides.of(agent.slot).and_then(|ride| Some(ride.trajectory?.launch(ride.start(cell.y))));
        let launch = launch.map(|launch| step.grid.frame().vector_to_world(launch / cell)).unwrap_or_default();
        let kind = if edge.is_a_leap() { SwarmEventKind::LeapStarted } else { SwarmEventKind::RideStarted };
        self.events.push(SwarmEvent { launch, ..self.crowd.event(index, kind, Some(edge)) });
        true
    }
}
