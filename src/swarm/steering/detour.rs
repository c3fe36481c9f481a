//! Two techniques for an agent that is blocked. *Sidestep* tries a random diagonal that still leans toward where it
//! wants to go. If that does not help, *uncrowd* backs off, which lets a wedged neighbour through.

use glam::Vec2;
use rand::RngExt;

use super::substep::Substep;
use crate::dice::{Dice, dice};
use crate::swarm::agent::{Agent, Flags};
use crate::swarm::clock::{TIMER_TICKS_A_SECOND, timer_ticks};
use crate::swarm::options::Techniques;

/// Turns 45 to 80 degrees off `wanted`, for one to four pitches.
fn sidestep(wanted: Vec2, mut dice: Dice) -> Vec2 {
    let aside = dice.random_range(1.0..5.5) * if dice.random() { 1.0 } else { -1.0 };
    (wanted + wanted.perp() * aside).normalize_or_zero() * dice.random_range(1.0..4.0)
}

/// Turns to within 45 degrees of straight back, for one to three pitches.
fn uncrowd(wanted: Vec2, mut dice: Dice) -> Vec2 {
    (wanted.perp() * dice.random_range(-1.0..1.0) - wanted).normalize_or_zero() * dice.random_range(1.0..3.0)
}

impl Substep<'_> {
    /// Counts the timer ticks that an agent is blocked, and sends it on a detour when they grow many.
    pub fn wait(&self, agent: &mut Agent, passed: u8) {
        let options = self.options;
        let before = agent.timers.blocked;
        agent.timers.blocked = before.saturating_add(passed);
        let is_due = |technique, after| options.uses(technique) && agent.timers.blocked > timer_ticks(after);
        let dice = || dice(options.seed, agent.slot.into(), self.number);
        let pitches = if is_due(Techniques::UNCROWD, options.uncrowd_after) {
            agent.timers.blocked = 0;
            uncrowd(agent.aim, dice())
        } else if is_due(Techniques::SIDESTEP, options.sidestep_after) && before <= timer_ticks(options.sidestep_after)
        {
            // With nothing to try next, it waits and sidesteps again.
            if !options.uses(Techniques::UNCROWD) {
                agent.timers.blocked = 0;
            }
            sidestep(agent.aim, dice())
        } else {
            return;
        };
        agent.aim = pitches * agent.span(self.half);
        agent.timers.aim = ((agent.aim.length() / agent.speed * TIMER_TICKS_A_SECOND) as u8).saturating_add(1);
        agent.flags = (agent.flags | Flags::DETOUR) - (Flags::TRACKS | Flags::WIDE);
    }
}
