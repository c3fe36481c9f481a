//! How an agent's body handles, and what teams may do to each other.

use super::Agent;
use crate::limits::{MAX_LENGTH, MAX_TEAMS, MAX_WEIGHT};
use crate::{Result, check};

/// How an agent moves, and how it stands up to others: `Handling::default().with_mass(8.0).with_turn_rate(2.0)`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Handling {
    /// World units a second that it gains or sheds in a second, or `None` to do so at once. Running into something
    /// still stops it dead.
    pub acceleration: Option<f32>,
    /// Radians a second, or `None` to turn at once. With a turn rate, it walks the way that it faces.
    pub turn_rate: Option<f32>,
    /// It makes way for heavier agents, is never pushed by lighter ones, and divides an impulse by this. Default 1.
    pub mass: f32,
    /// From 0, the default, to 31.
    pub team: u32,
    /// It has arrived when its edge is this near its target or destination, or with `None` when its group would have.
    pub stop_distance: Option<f32>,
}

impl Default for Handling {
    fn default() -> Self {
        Self { acceleration: None, turn_rate: None, mass: 1.0, team: 0, stop_distance: None }
    }
}

impl Handling {
    /// The same with this [`turn_rate`](Self::turn_rate).
    pub fn with_turn_rate(self, turn_rate: f32) -> Self {
        Self { turn_rate: Some(turn_rate), ..self }
    }

    /// The same with this [`mass`](Self::mass).
    pub fn with_mass(self, mass: f32) -> Self {
        Self { mass, ..self }
    }

    /// The same in this [`team`](Self::team).
    pub fn with_team(self, team: u32) -> Self {
        Self { team, ..self }
    }

    pub(crate) fn checked(self) -> Result<Self> {
        check::within("acceleration", self.acceleration.unwrap_or(1.0), 0.001..=MAX_WEIGHT)?;
        check::within("turn_rate", self.turn_rate.unwrap_or(1.0), 0.001..=MAX_WEIGHT)?;
        check::within("mass", self.mass, 0.001..=MAX_WEIGHT)?;
        check::within("stop_distance", self.stop_distance.unwrap_or(0.0), 0.0..=MAX_LENGTH)?;
        check_team(self.team)?;
        Ok(self)
    }
}

pub(crate) fn check_team(team: u32) -> Result<usize> {
    check::within("team", team, 0..=MAX_TEAMS - 1).map(|team| team as usize)
}

/// An amount that may be left out, in the four bytes of the amount alone.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Amount(f32);

impl Default for Amount {
    fn default() -> Self {
        Self(-1.0)
    }
}

impl Amount {
    fn new(amount: Option<f32>) -> Self {
        amount.map_or_else(Self::default, Self)
    }

    #[inline]
    pub fn get(self) -> Option<f32> {
        (self.0 >= 0.0).then_some(self.0)
    }
}

impl Agent {
    pub fn handling(&self) -> Handling {
        Handling {
            acceleration: self.acceleration.get(),
            turn_rate: self.turn_rate.get(),
            mass: self.mass,
            team: self.team.into(),
            stop_distance: self.stop_distance.get(),
        }
    }

    pub fn set_handling(&mut self, handling: Handling) {
        self.acceleration = Amount::new(handling.acceleration);
        self.turn_rate = Amount::new(handling.turn_rate);
        self.mass = handling.mass;
        self.team = handling.team as u8;
        self.stop_distance = Amount::new(handling.stop_distance);
        self.flags.set(super::Flags::SLUGGISH, handling.acceleration.or(handling.turn_rate).is_some());
    }
}

/// What one team's agents may do to others. Each mask has bit `n` for team `n`, the team's own included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TeamRules {
    /// The teams that make way for it. Default all.
    pub pushes: u32,
    /// The teams that it may squeeze through where there is no way round. Default all.
    pub squeezes_through: u32,
}

impl Default for TeamRules {
    fn default() -> Self {
        Self { pushes: u32::MAX, squeezes_through: u32::MAX }
    }
}

impl TeamRules {
    /// The same with this mask for [`pushes`](Self::pushes).
    pub fn with_pushes(self, pushes: u32) -> Self {
        Self { pushes, ..self }
    }

    /// The same with this mask for [`squeezes_through`](Self::squeezes_through).
    pub fn with_squeezes_through(self, squeezes_through: u32) -> Self {
        Self { squeezes_through, ..self }
    }
}

#[derive(Default)]
pub(crate) struct Teams(pub [TeamRules; MAX_TEAMS as usize]);

impl Teams {
    #[inline]
    fn of(&self, agent: &Agent) -> TeamRules {
        self.0[usize::from(agent.team) % self.0.len()]
    }

    /// Whether `other` makes way for `agent` when it is asked to.
    #[inline]
    pub fn may_push(&self, agent: &Agent, other: &Agent) -> bool {
        self.of(agent).pushes >> other.team & 1 != 0 && !other.is_fixed() && !other.outweighs(agent)
    }

    #[inline]
    pub fn may_squeeze(&self, agent: &Agent, other: &Agent) -> bool {
        self.of(agent).squeezes_through >> other.team & 1 != 0
    }

    /// The teams that some team cannot push.
    pub fn unyielding(&self) -> u32 {
        self.0.iter().fold(0, |teams, rules| teams | !rules.pushes)
    }
}
