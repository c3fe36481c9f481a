//! What each agent wants to do, before walls and neighbours have their say. Direct chase is the fallback.

use glam::{DVec2, Vec2, Vec3Swizzles};

use super::Techniques;
use super::agent::{Agent, AgentState, middle_of};
use super::follow::Lead;
use super::group::{Group, Target};
use crate::grid::{Links, Node};
use crate::search::sees;

pub(super) enum Intent {
    Stand(AgentState),
    /// Go by `offset`, as far as the step allows, in `state` unless it is held up.
    Go {
        offset: Vec2,
        state: AgentState,
        seconds_left: f32,
    },
    Ride(Node, f32),
}

pub(super) fn choose(agent: &Agent, group: &mut Group, links: &Links, techniques: Techniques) -> Intent {
    let Some(&target) = group.nearest_target(agent.position) else {
        return Intent::Stand(if group.wishes.is_empty() { AgentState::Idle } else { AgentState::NoRoute });
    };
    if group.targets.iter().any(|target| has_arrived(agent, target, group.options.stop_distance, links)) {
        return Intent::Stand(AgentState::Arrived);
    }
    let speed = group.options.mover.speed.0;
    let go = |point: DVec2, state, seconds_beyond: f32| {
        let offset = (point - agent.position).as_vec2();
        Intent::Go { offset, state, seconds_left: offset.length() / speed + seconds_beyond }
    };
    let has_field = techniques.contains(Techniques::FIELD);
    match if has_field { group.guide.lead(links, agent.node) } else { Lead::Nowhere } {
        Lead::Toward(node) => go(middle_of(links, node), AgentState::Moving, group.guide.seconds_from(node)),
        Lead::Ride(node, seconds) => Intent::Ride(node, seconds),
        // The field may lag, so from its source the agent heads for where the target is by now.
        Lead::Target(node) => {
            let there = group.targets.iter().find(|target| target.node == node).map(|target| target.position);
            go(
                there.unwrap_or(if node == agent.node { target.position } else { middle_of(links, node) }),
                AgentState::Moving,
                0.0,
            )
        }
        Lead::Nowhere => match (techniques.contains(Techniques::DIRECT_CHASE), has_field) {
            (true, true) => go(target.position, AgentState::NoRoute, f32::INFINITY),
            (true, false) => go(target.position, AgentState::Moving, 0.0),
            (false, true) => Intent::Stand(AgentState::NoRoute),
            (false, false) => Intent::Stand(AgentState::Idle),
        },
    }
}

/// Near enough, with no wall, fence or storey between. A target in a corner is reached as nearly as a disc can.
fn has_arrived(agent: &Agent, target: &Target, stop_distance: f32, links: &Links) -> bool {
    let radius = f64::from(agent.radius);
    let reach = (radius + f64::from(stop_distance)).max(1.5 * radius);
    let in_cells = |position: DVec2| position / links.rules.cell_size.xz() - links.class.center_offset();
    agent.position.distance_squared(target.position) <= reach * reach
        && sees(links, (agent.node, in_cells(agent.position)), (target.node, in_cells(target.position)))
}
