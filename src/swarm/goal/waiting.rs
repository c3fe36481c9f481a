//! The paths that [wait](Wait) before a long route on a large level. One at a time has its ground warmed.

use super::agent_path::{AgentPaths, Priority};
use super::group::Groups;
use super::group_links::GroupLinks;
use crate::links::Links;
use crate::memory::TryGrow;
use crate::query::{Wait, Warmup, district_side};
use crate::swarm::agent::{Agent, Crowd};
use crate::{Grid, Seconds};

/// A trip across fewer districts than this goes at once.
const SHORT_TRIP: f64 = 2.0;

/// Whose ground is being warmed. It means nothing to the game.
#[derive(Default)]
pub(crate) struct Warming {
    warmup: Warmup,
    /// Paths are warmed in the order in which they began to wait. These are the start and the slot of the present one, and
    /// of the last that is done.
    present: Option<(f64, u32)>,
    done: Option<(f64, u32)>,
}

impl AgentPaths {
    /// Whether an agent's turn for a route is put off. `now` is the swarm's time.
    pub fn must_wait(&mut self, agent: &Agent, links: &Links, priority: Priority, now: f64) -> bool {
        let path = self.by_slot.get_mut(&agent.slot).expect("it has come from a queue");
        let (cell, goal) = (links.rules.cell_size, path.point * links.rules.cell_size);
        let (trip, shift) = (goal - agent.place(cell), path.target.map(|old| goal - old.place(cell)));
        let is_long = trip.length() > SHORT_TRIP * district_side(links);
        if path.waits_since.is_none()
            && priority == Priority::Sent
            && is_long
            && Wait::is_due(links, shift, trip.length())
        {
            path.waits_since = self.shortfall.allows(self.waiting.try_push(agent.slot)).then_some(now);
        }
        path.waits_since.take_if(|since| now >= *since + Wait::for_a_trip(links, trip).seconds);
        path.waits_since.is_some()
    }

    /// Queues those whose wait is over.
    pub fn end_waits(&mut self, crowd: &Crowd, links: &GroupLinks, now: f64) {
        self.waiting.retain(|slot| self.by_slot.get(slot).is_some_and(|path| path.waits_since.is_some()));
        for place in 0..self.waiting.len() {
            let agent = &crowd.agents[crowd.index_in(self.waiting[place])];
            let (path, links) = (&self.by_slot[&agent.slot], links.of(agent));
            let trip = path.point * links.rules.cell_size - agent.place(links.rules.cell_size);
            if path.waits_since.is_some_and(|since| now >= since + Wait::for_a_trip(links, trip).seconds) {
                self.enqueue(agent.slot, Priority::Sent);
            }
        }
    }
}

impl Warming {
    pub fn work(
        &mut self,
        paths: &AgentPaths,
        crowd: &Crowd,
        groups: &Groups,
        grid: &Grid,
        links: &GroupLinks,
        time: Seconds,
    ) {
        let waits = paths.waiting.iter().filter_map(|&slot| Some((paths.by_slot.get(&slot)?.waits_since?, slot)));
        let next = waits
            .filter(|&wait| Some(wait) > self.done)
            .reduce(|first, other| if other < first { other } else { first });
        if std::mem::replace(&mut self.present, next) != next {
            self.warmup.stop();
        }
        let Some((_, slot)) = next else { return };
        let (agent, goal) = (&crowd.agents[crowd.index_in(slot)], paths.by_slot[&slot].point);
        let (links, cell) = (links.of(agent), grid.rules().cell_size);
        let ends = [links.point(agent.node), goal].map(|point| grid.frame().to_world(point));
        let wait = Wait::for_a_trip(links, goal * cell - agent.place(cell));
        if self.warmup.work(grid, groups[agent.group].options.mover, ends, wait, time.0).is_done() {
            self.done = next;
        }
    }

    /// For a swarm whose clock has been put back.
    pub fn forget(&mut self) {
        self.done = None;
    }
}
