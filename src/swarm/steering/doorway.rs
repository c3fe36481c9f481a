//! A *doorway* is a floor in or at the mouth of a passage where two agents cannot pass each other.

use crate::level::Node;
use crate::links::{Flow, Links};
use crate::space::Dir;
use crate::swarm::agent::Agent;
use crate::swarm::body::walls::floors_along;

/// In pitches: how far ahead an agent that is several cells wide looks for one.
const AHEAD: f32 = 0.8;

#[inline(always)]
pub(super) fn is_doorway(links: &Links, node: Node, pitch: u8) -> bool {
    if pitch == 1 { links.exits(node).has_narrow_way() } else { is_narrower_than(pitch, links, node) }
}

#[inline(always)]
pub(super) fn is_in_a_doorway(agent: &Agent, links: &Links) -> bool {
    is_doorway(links, agent.node, agent.pitch)
}

/// Whether there is surely no doorway at or just before an agent.
pub(super) fn is_clear_of_doorways(agent: &Agent, links: &Links) -> bool {
    if agent.pitch > 1 {
        let ahead = floors_along(links, agent.node, agent.aim).take((AHEAD * f32::from(agent.pitch)) as usize).last();
        return !ahead.into_iter().chain([agent.node]).any(|node| is_doorway(links, node, agent.pitch));
    }
    let may_be_one = |node| links.way(node).has_extras() | links.way(node).out.has_narrow_way();
    !Dir::STRAIGHT.iter().fold(may_be_one(agent.node), |any, &dir| any | may_be_one(links.beside(agent.node, dir)))
}

/// Whether fewer than so many floors lie side by side, along either axis.
fn is_narrower_than(floors: u8, links: &Links, node: Node) -> bool {
    (0..2).any(|axis| floors_beside(links, node, axis).nth(usize::from(floors) - 2).is_none())
}

fn floors_beside(links: &Links, node: Node, axis: usize) -> impl Iterator<Item = Node> {
    let row = move |dir| std::iter::successors(Some(node), move |&node| links.step_toward(node, dir, Flow::Forward));
    row(Dir::along(axis, true)).skip(1).chain(row(Dir::along(axis, false)).skip(1))
}
