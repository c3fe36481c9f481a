//! How a swarm behaves.

use bitflags::bitflags;

use crate::{Result, Seconds, check};

bitflags! {
    /// The ways in which agents find their way. Each has a switch, so that its effect can be shown.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Techniques: u32 {
        /// Where the field gives no lead, head straight for the target and slide along whatever is in the way.
        const DIRECT_CHASE = 1;
        /// When blocked for a while, try a random diagonal that still leans toward the target.
        const SIDESTEP = 2;
        /// Follow a distance field, going straight to the farthest point of it that the body can.
        const FIELD = 4;
        /// Stamp a heading on doorways and narrow corridors, and wait at a stamp that points the other way.
        const TRAFFIC = 8;
        /// Make floors with agents on them dearer in the field, so that the crowd spreads over other routes.
        const CROWD_WEIGHT = 16;
        /// When blocked for longer still, back off in a random direction.
        const UNCROWD = 32;
        /// Give way to an agent that is held up and has less far to go; where that fails, squeeze past.
        const RIGHT_OF_WAY = 64;
    }
}

/// How a swarm behaves. The waits may be up to 15 s, and count in sixteenths of a second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SwarmOptions {
    /// Every random draw follows from this, the agent's id and the step.
    pub seed: u64,
    /// Which techniques are on.
    pub techniques: Techniques,
    /// How long an agent is blocked before it sidesteps.
    pub sidestep_after: Seconds,
    /// How long an agent is blocked before it backs off.
    pub uncrowd_after: Seconds,
    /// How long right of way may fail an agent before it squeezes past, or `None` to forbid that.
    pub squeeze_after: Option<Seconds>,
    /// How long a traffic stamp lasts unused.
    pub stamp_lapses_after: Seconds,
    /// How long an agent waits at a stamp before its own side gets a turn.
    pub stamp_turns_after: Seconds,
    /// How far a field may lag behind a moving target and the crowd. Its rebuilding is spread over this time.
    pub field_lag: Seconds,
    /// How many plain steps more a floor costs with an agent on it.
    pub occupied_weight: u8,
    /// How many it costs instead when that agent is blocked or at rest.
    pub blocked_weight: u8,
    /// How many routes to agents' own destinations one step plans. The rest wait their turn.
    pub routes_per_step: u32,
}

impl Default for SwarmOptions {
    fn default() -> Self {
        Self {
            seed: 0,
            techniques: Techniques::all(),
            sidestep_after: Seconds(1.0),
            uncrowd_after: Seconds(2.0),
            squeeze_after: Some(Seconds(4.0)),
            stamp_lapses_after: Seconds(1.0),
            stamp_turns_after: Seconds(3.0),
            field_lag: Seconds(0.5),
            occupied_weight: 2,
            blocked_weight: 5,
            routes_per_step: 8,
        }
    }
}

impl SwarmOptions {
    pub(crate) fn checked(self) -> Result<Self> {
        for (name, wait) in [
            ("sidestep_after", self.sidestep_after),
            ("uncrowd_after", self.uncrowd_after),
            ("squeeze_after", self.squeeze_after.unwrap_or_default()),
            ("stamp_lapses_after", self.stamp_lapses_after),
            ("stamp_turns_after", self.stamp_turns_after),
        ] {
            check::within(name, wait.0, 0.0..=15.0)?;
        }
        check::within("blocked_weight", self.blocked_weight, self.occupied_weight..=u8::MAX)?;
        check::within("routes_per_step", self.routes_per_step, 1..=u32::MAX)?;
        Ok(self)
    }

    #[inline]
    pub(crate) fn uses(&self, technique: Techniques) -> bool {
        self.techniques.contains(technique)
    }
}
