//! Those that an agent stands behind: whether waiting for them will help, and whether it may come to rest.

use crate::swarm::agent::{Agent, Rank};
use crate::swarm::body::contacts::{Contact, Contacts, Space};

#[derive(Default)]
pub(super) struct Queue {
    /// Waiting for them will help.
    pub exists: bool,
    /// The rank with which the agent may settle, if one of them is at rest or has taken its goal.
    pub rest: Option<Rank>,
    /// Whether its team may squeeze through any of them.
    pub can_be_passed: bool,
}

impl Queue {
    #[inline]
    pub fn of(agent: &Agent, contacts: &Contacts, space: &Space) -> Self {
        let mut queue = Self::default();
        for &Contact { other, toward, .. } in contacts.list() {
            queue.can_be_passed |= space.teams.may_squeeze(agent, other);
            if agent.aim.dot(toward) <= 0.0 {
                continue;
            }
            if !other.stands() {
                queue.exists |= other.outranks(agent) && agent.goes_with(other) && !agent.meets_head_on(other);
            } else if agent.is_kept_from_goal_by(other, space.teams, space.half) {
                queue.offer_rest(agent.rank);
            } else if agent.may_rest_behind(other) {
                queue.offer_rest(agent.rank.max(other.rank.next()));
            } else {
                queue.exists |= other.outranks(agent) && agent.goes_with(other);
            }
        }
        queue
    }

    fn offer_rest(&mut self, rank: Rank) {
        self.exists = true;
        self.rest = Some(self.rest.map_or(rank, |least| least.min(rank)));
    }
}

/// Ranks fall along every chain of support, so each ends at an agent that has arrived, and comes undone when that leaves.
#[inline]
pub(super) fn is_supported(agent: &Agent, contacts: &Contacts, space: &Space) -> bool {
    contacts.list().iter().any(|&Contact { other, .. }| {
        other.outranks(agent) && agent.may_rest_behind(other)
            || agent.is_kept_from_goal_by(other, space.teams, space.half)
    })
}

/// The rank with which an agent may settle where it is, if it touches its heap on any side.
#[inline]
pub(super) fn rest_beside(agent: &Agent, contacts: &Contacts) -> Option<Rank> {
    let heap = contacts.list().iter().filter(|contact| agent.may_rest_behind(contact.other));
    heap.map(|contact| agent.rank.max(contact.other.rank.next())).min()
}
