//! Keeping off disliked ground. Its edge is a wall to an agent, unless its way leads over it or it is knocked back.

use glam::Vec2;

use crate::level::{CELL_COST, Cost, Node};
use crate::links::{Flow, Links};
use crate::search::disliked_length;
use crate::space::{Dir, Dirs};
use crate::swarm::agent::{Agent, Flags, Half};
use crate::swarm::body::collide::Limits;
use crate::swarm::goal::agent_path::AgentPath;

/// In cells: how far an agent's middle keeps from the edge.
const BERTH: f32 = 0.05;

/// For each cell of its pitch. A line that has less than this on disliked ground only clips a corner, and the agent slides
/// round that.
const A_CROSSING: Cost = 7 * CELL_COST / 8;

/// After so many timer ticks without headway it cuts the corner after all.
const PATIENCE: u8 = 12;

/// For an agent on its way to the next corner of its route. It wades only where the route does, however it has been jostled.
/// Says whether it has been pushed behind such ground, and so needs another route.
#[cold]
pub(super) fn follow_leg(agent: &mut Agent, path: &AgentPath, links: &Links) -> bool {
    let next = usize::from(agent.waypoint);
    let to = path.corners[next].node;
    let length_from = |from: Node| disliked_length(links, from, to).unwrap_or(0);
    let planned = match next.checked_sub(1).map(|last| path.corners[last].node) {
        None => path.disliked_at_first,
        Some(last) if links.dislike_of(last) > links.dislike_of(agent.node) => length_from(agent.node),
        Some(last) => length_from(last),
    };
    let a_crossing = A_CROSSING * Cost::from(agent.pitch);
    let wades = planned >= if agent.timers.blocked >= PATIENCE { 1 } else { a_crossing };
    let is_behind_it = !wades && length_from(agent.node) >= a_crossing;
    agent.flags.set(Flags::WADES, wades);
    is_behind_it
}

#[cold]
pub(super) fn add_limits(agent: &Agent, links: &Links, half: Half, limits: &mut Limits) {
    if agent.is(Flags::HAS_IMPULSE) || agent.is(Flags::WADES) && !agent.is(Flags::DETOUR | Flags::FOREIGN) {
        return;
    }
    let own = links.dislike_of(agent.node);
    let is_worse = |&dir: &Dir| {
        links.step_toward(agent.node, dir, Flow::Forward).is_some_and(|beside| links.dislike_of(beside) > own)
    };
    let worse: Dirs = Dir::ALL.into_iter().filter(is_worse).collect();
    // A way may lead between two such floors where they meet at a corner.
    let ahead = Dir::from_offset(agent.aim.x.signum() as i32, agent.aim.y.signum() as i32).filter(|&dir| {
        agent.aim.abs().min_element() > agent.aim.abs().max_element() / 2.0
            && links.exits(agent.node).has(dir)
            && !worse.has(dir)
            && dir.parts().iter().all(|&side| worse.has(side))
    });
    for dir in worse.without(ahead.into_iter().flat_map(Dir::parts).collect()) {
        let outward: Vec2 = dir.vector();
        let to_corner = outward * half.0 - agent.position.inside;
        let (toward, gap) = match dir.is_diagonal() {
            true => (to_corner.normalize_or_zero(), to_corner.length()),
            false => (outward, to_corner.dot(outward)),
        };
        limits.add_wall(toward, (gap - BERTH * half.cell()).max(0.0));
    }
}
