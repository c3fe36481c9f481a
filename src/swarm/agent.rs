//! One agent.

use bitflags::bitflags;
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::group::{GroupId, GroupSlot};
use super::right_of_way::Rank;
use super::spot::{Half, Spot};
use crate::error::ensure;
use crate::grid::{Height, Links, Node};
use crate::{Error, Grid, Result, Speed, check};

/// Names an agent within its swarm. Never 0, and never reused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct AgentId(pub u64);

/// What new agents are like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgentOptions {
    /// The group that they chase with.
    pub group: GroupId,
    /// In world units; at most half the width of the group's mover.
    pub radius: f32,
    /// On plain ground.
    pub speed: Speed,
    /// Whether the game moves them: it writes their real positions and reads the velocities that they want.
    pub is_driven: bool,
    /// The game's own value.
    pub user_data: u64,
}

impl AgentOptions {
    /// Agents of radius 0.3 and speed 4.
    pub fn new(group: GroupId) -> Self {
        Self { group, radius: 0.3, speed: Speed(4.0), is_driven: false, user_data: 0 }
    }
}

pub(super) fn check_radius(radius: f32, links: &Links) -> Result<()> {
    check::within("radius", radius, 0.0001..=f32::MAX)?;
    let widest = (f64::from(links.class.size) * links.rules.cell_size.xz().min_element() / 2.0) as f32;
    ensure!(
        radius <= widest,
        "radius is {radius:?}, but the group's mover has room for {widest:?}; give it a greater size"
    );
    Ok(())
}

/// What an agent is doing, or why it is not moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AgentState {
    /// It has no target within range, or no technique that leads anywhere is on.
    Idle,
    /// It is under way.
    Moving,
    /// A wall or another agent holds it up.
    Blocked,
    /// It has reached its target or destination.
    Arrived,
    /// It is on a helper edge.
    Riding,
    /// No route leads to its target or destination. It gathers as near to a target as it can.
    NoRoute,
    /// There is no floor under it or nearby. It rejoins when there is.
    OffGrid,
    /// It stands behind a groupmate that is at rest, or has fled as far as it can.
    Settled,
    /// It is making way for another.
    Yielding,
    /// It waits at a traffic stamp that points the other way.
    Waiting,
    /// It is passing through other agents, or has yet to come free of them.
    Squeezing,
    /// It waits for room on a helper edge.
    Queueing,
    /// It waits for the route to its destination.
    Planning,
    /// The game has paused it.
    Paused,
}

/// What an agent has set out to do. Its flags say how that is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Mode {
    #[default]
    Idle,
    Going,
    Arrived,
    /// It is as near to a target that is cut off, or as far from one that it flees, as it can get.
    AtEnd,
    Boarding,
    Riding,
    Planning,
    Stranded,
    OffGrid,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct Flags: u16 {
        const PAUSED = 1;
        const DRIVEN = 1 << 1;
        /// The game moved it about as far as it wanted.
        const DRIVEN_FAR = 1 << 2;
        /// It has a target within the aggro range.
        const ALERT = 1 << 3;
        const CUT_OFF = 1 << 4;
        /// Its aim is the target itself.
        const TRACKS = 1 << 5;
        /// It is within the stop distance, though perhaps behind a wall.
        const NEAR = 1 << 6;
        /// Its aim is a sidestep or a retreat.
        const DETOUR = 1 << 7;
        /// Its claim is one that it has inherited.
        const YIELDING = 1 << 8;
        /// That claim comes from an agent with another goal, and its aim is to get out of the way.
        const FOREIGN = 1 << 9;
        /// It made less than half of the move that it attempted, and so presses its claim.
        const HELD_UP = 1 << 10;
        const BLOCKED = 1 << 11;
        const SETTLED = 1 << 12;
        /// A traffic stamp is in its way.
        const STOPPED = 1 << 13;
        /// It may overlap others.
        const SQUEEZING = 1 << 14;
        /// It does overlap another.
        const OVERLAPS = 1 << 15;

        /// What each tick finds out anew.
        const OUTCOME = Self::YIELDING.bits() | Self::HELD_UP.bits() | Self::BLOCKED.bits() | Self::SETTLED.bits()
            | Self::STOPPED.bits() | Self::OVERLAPS.bits();
    }
}

/// In beats.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Timers {
    /// Until it takes aim again.
    pub aim: u8,
    /// Since it last made headway.
    pub blocked: u8,
    /// How long right of way has failed it. This runs down again while it moves freely.
    pub stalled: u8,
    /// Until it stops passing through others.
    pub squeeze: u8,
    /// Until it loses the rank that being cornered gave it.
    pub cornered: u8,
}

/// The length of a facing. It shrinks and swells a little in a turn.
pub(super) const FACING_UNIT: f32 = 16384.0;

/// The goal of an agent with a destination of its own has this bit, above the destination's floor.
pub(super) const OWN_GOAL: u32 = 1 << 31;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Agent {
    pub user_data: u64,
    /// The slot of its id.
    pub seat: u32,
    /// The same for agents that are going the same way: their group's slot, or [`OWN_GOAL`] and a floor.
    pub goal: u32,
    /// During a ride, this and the next two say where that will end.
    pub spot: Spot,
    pub node: Node,
    pub height: Height,
    pub velocity: Vec2,
    pub radius: f32,
    pub speed: f32,
    /// From the agent to the point that it is walking to.
    pub aim: Vec2,
    pub rank: Rank,
    /// The rank that it presses on those in its way: its own, or that of one it is yielding to.
    pub claim: Rank,
    pub facing: [i16; 2],
    pub group: GroupSlot,
    /// Which of its group's targets it minds, or which corner of its own route is next.
    pub waypoint: u16,
    pub flags: Flags,
    pub mode: Mode,
    pub timers: Timers,
}

impl Agent {
    pub fn new(grid: &Grid, links: &Links, group: GroupSlot, options: &AgentOptions, position: Vec3) -> Result<Self> {
        let (point, half) = (grid.anchor("position", position, links.class)?, Half::of(links.rules.cell_size));
        let landing =
            grid.level.land(point).ok_or_else(|| Error::OffGrid(grid.level.unplaced("position", position)))?;
        let cannot_stand =
            || Error::Invalid(format!("{} is blocked, barred by a tag or too narrow for the group", landing.cell));
        let node = links.node_in(&grid.level, landing.cell).ok_or_else(cannot_stand)?;
        let mut agent = Self {
            user_data: options.user_data,
            goal: group.into(),
            spot: Spot::at(point, links.class, half),
            radius: options.radius,
            speed: options.speed.0,
            facing: [0, FACING_UNIT as i16],
            group,
            flags: if options.is_driven { Flags::DRIVEN | Flags::DRIVEN_FAR } else { Flags::empty() },
            ..Self::default()
        };
        agent.put_on(links, node, half);
        Ok(agent)
    }

    /// Moves the agent onto a floor by the shortest way.
    pub fn put_on(&mut self, links: &Links, node: Node, half: Half) {
        (self.spot, self.node, self.height) = (self.spot.moved_onto(links, node, half), node, links.height(node));
    }

    /// Drops all that it was doing, so that it takes aim afresh in the next tick.
    pub fn start_over(&mut self, mode: Mode) {
        self.flags &=
            Flags::PAUSED | Flags::DRIVEN | Flags::DRIVEN_FAR | Flags::ALERT | Flags::CUT_OFF | Flags::SQUEEZING;
        (self.mode, self.aim, self.velocity, self.timers) = (mode, Vec2::ZERO, Vec2::ZERO, Timers::default());
        (self.rank, self.claim) = (Rank::NONE, Rank::NONE);
    }

    #[inline]
    pub fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    /// Whether it is on a floor, where it takes up room.
    #[inline]
    pub fn is_afoot(&self) -> bool {
        !matches!(self.mode, Mode::Riding | Mode::OffGrid)
    }

    #[inline]
    pub fn has_errand(&self) -> bool {
        self.goal & OWN_GOAL != 0
    }

    /// Whether it stands where it means to, so that groupmates can settle behind it.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        matches!(self.mode, Mode::Arrived | Mode::AtEnd | Mode::Boarding) | self.is(Flags::SETTLED)
    }

    #[inline]
    pub fn facing(&self) -> Vec2 {
        Vec2::from(self.facing.map(f32::from)) * (1.0 / FACING_UNIT)
    }

    pub fn state(&self) -> AgentState {
        match self.mode {
            Mode::OffGrid => AgentState::OffGrid,
            _ if self.is(Flags::PAUSED) => AgentState::Paused,
            Mode::Riding => AgentState::Riding,
            // In a crush at the target, agents may never come free until the game removes some that have arrived.
            Mode::Arrived => AgentState::Arrived,
            _ if self.timers.squeeze > 0 || self.flags.contains(Flags::SQUEEZING | Flags::OVERLAPS) => {
                AgentState::Squeezing
            }
            _ if self.is(Flags::CUT_OFF) => AgentState::NoRoute,
            _ if self.is(Flags::FOREIGN | Flags::YIELDING) => AgentState::Yielding,
            Mode::Idle => AgentState::Idle,
            Mode::Planning => AgentState::Planning,
            Mode::Stranded => AgentState::NoRoute,
            Mode::Boarding => AgentState::Queueing,
            _ if self.is_at_rest() => AgentState::Settled,
            _ if self.is(Flags::STOPPED) => AgentState::Waiting,
            _ if self.is(Flags::BLOCKED) => AgentState::Blocked,
            _ => AgentState::Moving,
        }
    }
}
