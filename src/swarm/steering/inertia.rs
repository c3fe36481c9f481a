//! Agents that take time to gather speed, to stop and to turn.

use glam::Vec2;

use super::substep::{Substep, SubstepTime};
use crate::swarm::agent::{Agent, FACING_UNIT, Flags};

/// One with a turn rate stands still while it faces farther off than the angle with this cosine.
const ASKEW: f32 = 0.5;

impl Substep<'_> {
    /// The part of a move toward its aim that an agent can make, given which way it faces and how soon it must stop.
    #[cold]
    pub fn steerable(&self, agent: &Agent, wanted: Vec2, time: &SubstepTime) -> Vec2 {
        let distance = agent.aim.length();
        let mut wanted = wanted;
        if let Some(turn_rate) = agent.turn_rate.get() {
            let facing = agent.facing().normalize_or_zero();
            let alignment = ((facing.dot(wanted.normalize_or_zero()) - ASKEW) / (1.0 - ASKEW)).max(0.0);
            // Any faster, and it would circle its aim.
            let longest = if alignment > 0.99 { f32::MAX } else { distance * turn_rate * time.seconds / 2.0 };
            wanted = facing * (wanted.length() * alignment).min(longest);
        }
        if let Some(acceleration) = agent.acceleration.get().filter(|_| agent.is(Flags::TRACKS)) {
            let stop_distance = self.groups[agent.group].stop_distance_of(agent);
            let short = if agent.is(Flags::SLOTTED) { 0.0 } else { agent.radius + stop_distance };
            let to_go = (distance - short).max(0.0) + agent.radius / 8.0;
            wanted = wanted.clamp_length_max((2.0 * acceleration * to_go).sqrt() * time.seconds);
        }
        wanted
    }
}

/// The move nearest to `attempt` that an agent's acceleration allows, leaving aside what an `impulse` adds.
#[cold]
pub(super) fn attainable(agent: &Agent, attempt: Vec2, impulse: Vec2, time: &SubstepTime) -> Vec2 {
    let Some(acceleration) = agent.acceleration.get() else { return attempt };
    let coasting = agent.velocity * time.velocity_scale * time.seconds - impulse;
    // Wheels and tracks turn its speed with it.
    let facing = agent.turn_rate.get().and_then(|_| agent.facing().try_normalize());
    let coasting = facing.map_or(coasting, |facing| coasting.project_onto_normalized(facing));
    coasting + (attempt - coasting).clamp_length_max(acceleration * time.velocity_age * time.seconds)
}

/// Turns an agent toward a heading by at most `angle`.
#[cold]
pub(super) fn turn_by(agent: &mut Agent, heading: Vec2, angle: f32) {
    let facing = agent.facing().normalize_or(heading);
    let (sin, cos) = libm::sincosf(angle.min(std::f32::consts::PI));
    let turned = if facing.dot(heading) >= cos {
        heading
    } else {
        facing * cos + facing.perp() * sin.copysign(facing.perp_dot(heading))
    };
    agent.facing = (turned * FACING_UNIT).round().to_array().map(|part| part as i16);
}
