//! What an agent is, and the crowd that holds them all.

mod crowd;
mod rank;
mod relations;
mod spot;
mod state;

use bitflags::bitflags;
use glam::{Vec2, Vec3, Vec3Swizzles};

pub(crate) use self::crowd::{Crowd, Place};
pub(crate) use self::rank::Rank;
pub(crate) use self::spot::{Half, Spot};
pub use self::state::AgentState;
use super::ids::{GroupId, GroupSlot};
use crate::error::ensure;
use crate::grid::{Height, Links, Node};
use crate::{Error, Grid, Result, Speed, check};

/// What new agents are like.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::exhaustive_structs, reason = "frozen")]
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

pub(crate) fn check_radius(radius: f32, links: &Links) -> Result<()> {
    check::within("radius", radius, 0.0001..=f32::MAX)?;
    let widest = (f64::from(links.class.size) * links.rules.cell_size.xz().min_element() / 2.0) as f32;
    ensure!(
        radius <= widest,
        "radius is {radius:?}, but the group's mover has room for {widest:?}; give it a greater size"
    );
    Ok(())
}

/// What an agent has set out to do. Its flags say how that is going.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Mode {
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
    pub(crate) struct Flags: u16 {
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
pub(crate) struct Timers {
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
pub(crate) const FACING_UNIT: f32 = 16384.0;

/// What an agent is after. Those with the same goal are going the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The targets of the group in this slot.
    Targets(u32),
    /// A destination of its own, on this floor.
    Destination(Node),
    /// A destination whose floor has not been found yet.
    #[default]
    Unplanned,
}

impl Goal {
    pub fn of_group(group: GroupSlot) -> Self {
        Self::Targets(group.into())
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Agent {
    pub user_data: u64,
    /// The slot of its id.
    pub slot: u32,
    pub goal: Goal,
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
        let point = grid.anchor("position", position, links.class)?;
        let half = Half::of(links.rules.cell_size);
        let cell = grid.cell_under(point).ok_or_else(|| grid.off_grid("position", position))?;
        let cannot_stand = || Error::Invalid(format!("{cell} is blocked, barred by a tag or too narrow for the group"));
        let node = grid.node_in(links, cell).ok_or_else(cannot_stand)?;
        let mut agent = Self {
            user_data: options.user_data,
            goal: Goal::of_group(group),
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
        self.spot = self.spot.moved_onto(links, node, half);
        self.node = node;
        self.height = links.height(node);
    }

    /// Drops all that it was doing, so that it takes aim afresh in the next tick.
    pub fn start_over(&mut self, mode: Mode) {
        self.flags &=
            Flags::PAUSED | Flags::DRIVEN | Flags::DRIVEN_FAR | Flags::ALERT | Flags::CUT_OFF | Flags::SQUEEZING;
        self.mode = mode;
        self.aim = Vec2::ZERO;
        self.velocity = Vec2::ZERO;
        self.timers = Timers::default();
        self.rank = Rank::NONE;
        self.claim = Rank::NONE;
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
    pub fn has_journey(&self) -> bool {
        !matches!(self.goal, Goal::Targets(_))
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
}
