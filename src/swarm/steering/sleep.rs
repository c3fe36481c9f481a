//! Sleep. An agent that has come to rest stops looking for neighbours, and only takes aim now and then.
//!
//! It wakes when that aim is another, when a neighbour stirs or goes, and when an edit, a disc or a lane comes near.

use glam::Vec2;

use super::aim::{LATEST, SOONEST};
use super::decision::Decision;
use super::substep::Substep;
use crate::swarm::agent::{Agent, Flags, Mode};
use crate::swarm::body::contacts::{Space, contact_range};
use crate::swarm::event::News;

/// The timer ticks between two aims, where nothing is known to change.
const DOZE: u8 = 32;

/// In radii: the gap within which a disc keeps an agent awake.
const BY_A_DISC: f32 = 4.0;

const RESTLESS: Flags = Flags::OUTCOME
    .difference(Flags::SETTLED)
    .union(Flags::DRIVEN)
    .union(Flags::DETOUR)
    .union(Flags::FOREIGN)
    .union(Flags::SQUEEZING)
    .union(Flags::HAS_IMPULSE)
    .union(Flags::TURNING);

impl Agent {
    pub fn wake(&mut self) {
        if self.is(Flags::ASLEEP) {
            self.flags -= Flags::ASLEEP;
            self.timers.aim = self.timers.aim.min(SOONEST);
        }
    }

    /// One that is boarding may be gone at any moment.
    #[inline]
    fn is_still(&self) -> bool {
        let waits_for_nothing = match self.mode {
            Mode::Going => self.is(Flags::SETTLED),
            Mode::Idle | Mode::Arrived | Mode::AtEnd | Mode::Breaking | Mode::Stranded => true,
            Mode::Boarding | Mode::Planning | Mode::Riding | Mode::OffGrid => false,
        };
        waits_for_nothing && !self.is(RESTLESS)
    }
}

/// Whether the sleepers beside an agent that has decided have to mind it.
pub(super) fn rouses(agent: &Agent, decision: &Decision) -> bool {
    // The game's body that stands still disturbs nobody.
    let still = Agent { flags: ((agent.flags - Flags::OUTCOME) | decision.outcome.into()) - Flags::DRIVEN, ..*agent };
    decision.offset != Vec2::ZERO || !still.is_still()
}

/// Wakes those beside the agent with this index.
pub(crate) fn rouse_neighbours(agents: &mut [Agent], index: usize, space: &Space) {
    let agent = agents[index];
    let range = contact_range(2.0 * agent.radius, agent.longest_stride(space.half));
    space.neighbours.each_near_since(&agent, range, &mut |other| {
        let other = &mut agents[other];
        if other.is(Flags::ASLEEP) && space.gap(&agent, other).is_some_and(|(_, gap)| gap < range) {
            other.wake();
        }
    });
}

impl Substep<'_> {
    /// Whether an agent sits out this substep.
    #[inline(always)]
    pub fn sleeps_on(&self, agent: &Agent) -> bool {
        agent.is_asleep() && (self.is_calm || !self.is_disturbed(agent))
    }

    #[inline(always)]
    fn is_disturbed(&self, agent: &Agent) -> bool {
        let is_quiet = self.one_aims_in.is_none() & self.discs.is_empty() & self.lanes.is_empty();
        agent.is(Flags::ALERT) && self.has_moving_targets(agent) || !is_quiet && self.is_by_a_change(agent)
    }

    #[inline(never)]
    fn is_by_a_change(&self, agent: &Agent) -> bool {
        let is_near = |gap: f32| gap < BY_A_DISC * agent.radius;
        let gap_to = |position, radius: f32| agent.position.to(position, self.half).length() - radius - agent.radius;
        self.is_first && self.must_aim_after_edit(agent)
            || self.discs.iter().any(|disc| is_near(gap_to(disc.position, disc.radius)))
            || self.lanes.iter().any(|lane| lane.gap_to(agent).is_some_and(|(_, gap)| is_near(gap as f32)))
    }

    #[inline]
    fn has_moving_targets(&self, agent: &Agent) -> bool {
        !self.is_calm && !agent.has_destination() && self.groups[agent.group].is_astir
    }

    /// All that a sleeper does in a substep.
    #[inline(always)]
    pub fn doze(&self, agent: &mut Agent, passed: u8) -> News {
        let left = if self.has_moving_targets(agent) { agent.timers.aim.min(SOONEST) } else { agent.timers.aim };
        agent.timers.aim = left.saturating_sub(passed);
        if agent.timers.aim == 0 { self.look_up(agent) } else { News::empty() }
    }

    /// One that has settled has to wake to find out whether there is room.
    #[inline(never)]
    fn look_up(&self, agent: &mut Agent) -> News {
        let before = (agent.mode, agent.flags, agent.waypoint);
        let news = self.take_aim(agent, self.links.of(agent));
        if (agent.mode, agent.flags, agent.waypoint) == before && news.is_empty() && agent.mode != Mode::Going {
            agent.timers.aim = self.nap_of(agent);
        } else {
            agent.flags -= Flags::ASLEEP;
        }
        news
    }

    /// For an agent whose timer has ticked, and that has neither moved nor turned.
    #[inline]
    pub fn drop_off(&self, agent: &mut Agent) {
        let timers = agent.timers;
        // In the first timer tick after an aim, one that has settled looks for room.
        let is_idle = (1..LATEST).contains(&timers.aim) && timers.squeeze | timers.cornered == 0;
        if is_idle && agent.is_still() && !self.is_disturbed(agent) {
            agent.flags |= Flags::ASLEEP;
            agent.timers.aim = self.nap_of(agent);
        }
    }

    fn nap_of(&self, agent: &Agent) -> u8 {
        let awaits_a_place = || self.squads.ring_ahead_of(agent, self.groups, self.paths).is_some();
        let is_waiting = agent.is(Flags::CUT_OFF | Flags::AWAITS_GROUND) || agent.mode == Mode::Breaking;
        if is_waiting || agent.is(Flags::SETTLED) && awaits_a_place() {
            return LATEST;
        }
        // A crowd that has come to rest at once must not look up at once.
        DOZE + (agent.slot % u32::from(DOZE)) as u8
    }
}
