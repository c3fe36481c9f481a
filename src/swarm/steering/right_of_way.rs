//! The right-of-way technique: of two agents in each other's way, the one with less far to go passes.
//!
//! An agent that is held up asks those ahead to yield. A neighbour with a weaker rank does, and if it is held up in turn,
//! asks others with the rank that it has inherited (priority inheritance: Okumura et al., 2019). The winner gets nearer and
//! so stronger, which keeps the outcome from swinging. One that cannot yield, at the end of a pocket, outranks everybody
//! until it is out: that is the backtracking. A lighter agent always yields to a heavier one.
//! When all of this fails for long enough, the agent squeezes past.

use glam::Vec2;

use super::doorway::is_clear_of_doorways;
use crate::links::Links;
use crate::swarm::agent::{Agent, Flags, Mode, Rank, Teams};
use crate::swarm::body::contacts::Contact;

/// The strongest request to yield that an agent has had.
#[derive(Clone, Copy, Default)]
pub(crate) struct YieldRequest {
    pub rank: Rank,
    /// Whether it comes from an agent with another goal.
    pub is_foreign: bool,
    /// Back from the requester, and off its line.
    pub back: Vec2,
    pub aside: Vec2,
}

/// A groupmate within 45 degrees of straight behind is out of the way. Any other is not, as a wall may turn the
/// requester aside.
const BEHIND: f32 = std::f32::consts::FRAC_1_SQRT_2;

/// The sine of the angle off a requester's line within which an agent crosses that line to keep to its side.
const KEEPS_SIDE: f32 = 0.6;

/// Timer ticks for which an agent is blocked before it asks groupmates to back off. Personal space mostly frees it sooner.
const PATIENCE: u8 = 2;

/// In timer ticks.
const COURTESY: u8 = 16;

impl YieldRequest {
    /// Takes in the request of a neighbour.
    #[inline]
    pub fn heed(&mut self, agent: &Agent, &Contact { other, toward, .. }: &Contact, teams: &Teams, links: &Links) {
        if !other.is(Flags::HELD_UP) || !(teams.may_push(other, agent) || lets_a_comrade_in(agent, other)) {
            return;
        }
        let is_outweighed = other.outweighs(agent);
        let is_foreign = is_outweighed || other.is(Flags::FOREIGN) || !agent.goes_with(other);
        let rank = if is_outweighed { other.effective_rank.min(Rank::CORNERED) } else { other.effective_rank };
        let own = if is_outweighed || is_foreign && agent.stands() { Rank::NONE } else { agent.rank };
        let is_insistent = is_foreign || other.timers.blocked >= PATIENCE || other.is(Flags::YIELDING);
        if !is_insistent || rank >= self.rank || rank.with_slot(other.slot) >= own.with_slot(agent.slot) {
            return;
        }
        let heading = other.aim.normalize_or_zero();
        let ahead = -heading.dot(toward);
        let lateral = -heading.perp().dot(toward);
        if is_foreign && ahead > 0.0 {
            // Those under way in the open make way on the side that they keep to.
            let keeps_side = !agent.stands() && !is_outweighed && is_clear_of_doorways(agent, links);
            let side = lateral - if keeps_side { KEEPS_SIDE } else { 0.0 };
            *self = Self { rank, is_foreign, back: heading, aside: heading.perp() * side.signum() };
        } else if !is_foreign && (ahead >= -BEHIND || other.is(Flags::YIELDING)) {
            *self = Self { rank, is_foreign, back: -toward, aside: Vec2::ZERO };
        }
    }
}

/// One on its slot steps aside for a lighter one that it has long kept from another, or that would have to squeeze.
fn lets_a_comrade_in(agent: &Agent, other: &Agent) -> bool {
    let is_on_its_slot = agent.is(Flags::SLOTTED) && agent.mode == Mode::Arrived && !agent.is_fixed();
    is_on_its_slot && other.timers.stalled >= COURTESY && other.team == agent.team && other.is_forming_up()
}
