//! What an agent is, and the crowd that holds them all.

mod crowd;
mod handling;
mod position;
mod rank;
mod relations;
mod state;

use bitflags::bitflags;
use glam::{DVec3, Vec2, Vec3, Vec3Swizzles};

pub(crate) use self::crowd::{Crowd, Place};
pub(crate) use self::handling::{Amount, Teams, check_team};
pub use self::handling::{Handling, TeamRules};
pub(crate) use self::position::{Half, PlanePosition, nearest_integer};
pub(crate) use self::rank::Rank;
pub(crate) use self::relations::CoarsePosition;
use super::ids::{GroupId, GroupSlot};
use crate::character::TOUCH;
use crate::error::ensure;
use crate::grid::End;
use crate::level::Node;
use crate::links::Links;
use crate::space::{Column, Dirs, Height, height_of};
use crate::{Error, Grid, Result, Speed, check};

/// What new agents are like.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AgentOptions {
    /// The group that they chase with.
    pub group: GroupId,
    /// In world units; at most half the width of the group's mover. With `None`, they have the radius of that mover's
    /// body, or 0.3 of the width of its square of cells.
    pub radius: Option<f32>,
    /// On plain ground. With `None`, they have that of the group's mover.
    pub speed: Option<Speed>,
    /// Whether the game moves them: it writes their real positions and reads the velocities that they want.
    pub is_driven: bool,
    /// The game's own value.
    pub user_data: u64,
}

impl AgentOptions {
    /// Agents with the radius and the speed of whichever group they are in.
    pub fn new(group: GroupId) -> Self {
        Self { group, radius: None, speed: None, is_driven: false, user_data: 0 }
    }
}

const LEAST_RADIUS: f32 = 0.0001;

/// The share of a square mover's width that is its agents' radius. It leaves them room to pass in a doorway.
const RADIUS_OF_A_SQUARE: f64 = 0.3;

/// The radius of agents that have none of their own.
pub(crate) fn usual_radius(links: &Links) -> f32 {
    let of_a_square = || ((RADIUS_OF_A_SQUARE * square_width(links)) as f32).max(LEAST_RADIUS);
    links.body.map_or_else(of_a_square, |body| body.in_world.radius)
}

/// In radii: the room that a body takes in a crowd.
const PITCH: f64 = 2.5;

/// How many cells a mover takes up in a crowd. Steering goes by this, so that a level plays alike however fine its cells.
pub(crate) fn pitch_of(links: &Links) -> u8 {
    // A call of `round` would be made even with no body, on bytes that valgrind knows to be unset.
    links.body.map_or(1, |body| ((PITCH * body.radius / links.rules.shorter_side() + 0.5) as u8).max(1))
}

fn square_width(links: &Links) -> f64 {
    f64::from(links.class.size) * links.rules.cell_size.xz().min_element()
}

pub(crate) fn check_radius(radius: f32, links: &Links) -> Result<()> {
    check::within("radius", radius, LEAST_RADIUS..=f32::MAX)?;
    if let Some(own) = links.body.map(|body| body.in_world.radius) {
        ensure!(radius <= own, "radius is {radius:?}, but the group's mover has a body of radius {own:?}");
        return Ok(());
    }
    let widest = (square_width(links) / 2.0) as f32;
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
    /// It stands before something that the game has to break.
    Breaking,
    Planning,
    Stranded,
    Riding,
    OffGrid,
}

bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Flags: u32 {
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
        /// Its effective rank is one that it has inherited.
        const YIELDING = 1 << 8;
        /// That rank comes from an agent with another goal, and its aim is to get out of the way.
        const FOREIGN = 1 << 9;
        /// It made less than half of the move that it attempted, and so asks others to yield.
        const HELD_UP = 1 << 10;
        const BLOCKED = 1 << 11;
        const SETTLED = 1 << 12;
        /// The doorway ahead is reserved for those who come the other way.
        const STOPPED = 1 << 13;
        /// It may overlap others.
        const SQUEEZING = 1 << 14;
        /// It does overlap another.
        const OVERLAPS = 1 << 15;
        const HOLDING = 1 << 16;
        /// An impulse acts on it.
        const HAS_IMPULSE = 1 << 17;
        /// It has an acceleration or a turn rate.
        const SLUGGISH = 1 << 18;
        /// It knows where it is bound for.
        const BOUND = 1 << 19;
        /// The game has been told that it makes no headway.
        const STUCK = 1 << 20;
        /// Its aim is offset from a corner.
        const WIDE = 1 << 21;
        /// It has nothing to decide until something wakes it.
        const ASLEEP = 1 << 22;
        /// It is known that no floor beside its own is a doorway.
        const CLEAR_OF_DOORWAYS = 1 << 23;
        /// It has a slot in a formation, and will do with no other place.
        const SLOTTED = 1 << 24;
        /// It has its place, and has yet to face the right way. Under way, it is walking round a ring to a free place.
        const TURNING = 1 << 25;
        /// It is off the grid because the ground there is not loaded.
        const UNLOADED = 1 << 26;
        /// It has no radius of its own.
        const GROUPS_RADIUS = 1 << 27;
        /// It has no speed of its own.
        const GROUPS_SPEED = 1 << 28;
        /// Ground that is not loaded keeps it from its goal. Wherever it stops, it has neither arrived nor failed.
        const AWAITS_GROUND = 1 << 29;
        /// It is under orders, and has noticed a target that it knows no way to. Its group's field is to cover it.
        const SEEKS_A_WAY = 1 << 30;
        /// Its way leads onto disliked ground.
        const WADES = 1 << 31;

        /// What stays when it starts over.
        const LASTING = Self::PAUSED.bits() | Self::DRIVEN.bits() | Self::DRIVEN_FAR.bits() | Self::ALERT.bits()
            | Self::CUT_OFF.bits() | Self::SQUEEZING.bits() | Self::HOLDING.bits() | Self::HAS_IMPULSE.bits()
            | Self::SLUGGISH.bits() | Self::SLOTTED.bits() | Self::UNLOADED.bits() | Self::GROUPS_RADIUS.bits()
            | Self::GROUPS_SPEED.bits() | Self::AWAITS_GROUND.bits() | Self::SEEKS_A_WAY.bits();

        /// What each substep finds out anew.
        const OUTCOME = Self::YIELDING.bits() | Self::HELD_UP.bits() | Self::BLOCKED.bits() | Self::SETTLED.bits()
            | Self::STOPPED.bits() | Self::OVERLAPS.bits();
    }
}

bitflags! {
    /// What follows from the game's moving an agent.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Role: u8 {
        const CHARACTER = 1;
        /// Its body has run into its goal.
        const TOUCHES = 1 << 1;
        /// It has arrived, so it need not go back to the very spot when it has made way. It is set only during a step.
        const IS_CONTENT = 1 << 2;
        /// It has been walked ahead of its true place, until the step ends.
        const AHEAD = 1 << 3;
    }
}

/// In timer ticks.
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
    /// Until it forgets that it was at rest.
    pub rested: u8,
    /// How long the game's body has made no headway. This runs down again while it does. For one that the library
    /// moves: how often it has been stopped or turned back on its way to a free place in a ring.
    pub stuck: u8,
    /// How long it has skirted its heap for a better place.
    pub skirting: u8,
}

const SKIRTS_FOR: u8 = 64;

impl Timers {
    /// Whether any place by its heap will do by now. Crowd weights would else send it to and fro for ever.
    #[inline]
    pub fn is_done_skirting(&self) -> bool {
        self.skirting >= SKIRTS_FOR
    }

    pub fn stop_skirting(&mut self) {
        self.skirting = SKIRTS_FOR;
    }
}

/// An agent that has arrived stays so until the target is this share of its radius farther off.
const SLACK: f32 = 0.5;

/// In timer ticks without headway.
const JAMMED_AFTER: u8 = 4;

/// An agent is on its slot when its middle is within this share of its radius.
const ON_ITS_SLOT: f32 = 0.25;

/// The length of a facing. It shrinks and swells a little in a turn.
pub(crate) const FACING_UNIT: f32 = 16384.0;

/// What an agent is after. Those with the same goal are going the same way. As bytes, it needs no padding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Goal {
    /// The targets of the group in this slot.
    Targets([u8; 4]),
    /// A destination of its own, on this floor.
    Destination([u8; 4]),
    /// A destination whose floor has not been found yet.
    #[default]
    Unplanned,
}

impl Goal {
    pub fn of_group(group: GroupSlot) -> Self {
        Self::Targets(u32::from(group).to_ne_bytes())
    }

    pub fn on_floor(node: Node) -> Self {
        Self::Destination(node.0.to_ne_bytes())
    }

    pub fn floor(self) -> Option<Node> {
        if let Self::Destination(node) = self { Some(Node(u32::from_ne_bytes(node))) } else { None }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Agent {
    pub user_data: u64,
    /// The slot of its id.
    pub slot: u32,
    pub goal: Goal,
    /// During a ride, this and the next two say where that will end.
    pub position: PlanePosition,
    pub node: Node,
    pub height: Height,
    pub velocity: Vec2,
    pub radius: f32,
    pub speed: f32,
    /// From the agent to the point that it is walking to.
    pub aim: Vec2,
    pub rank: Rank,
    /// The rank that it presses on those in its way: its own, or that of one it is yielding to.
    pub effective_rank: Rank,
    pub facing: [i16; 2],
    pub group: GroupSlot,
    /// Which of its group's targets it minds, or which corner of its own route is next.
    pub waypoint: u16,
    pub flags: Flags,
    pub mode: Mode,
    pub timers: Timers,
    pub bound_for: CoarsePosition,
    /// The ways off its floor, kept for when an edit takes the floor away.
    pub exits: Dirs,
    pub team: u8,
    /// [That](pitch_of) of its group's mover.
    pub pitch: u8,
    pub role: Role,
    pub mass: f32,
    pub acceleration: Amount,
    pub turn_rate: Amount,
    pub stop_distance: Amount,
}

// With its decision, its id and its place in the bins, that is under 160 bytes.
const _: () = assert!(size_of::<Agent>() <= 120);

impl Agent {
    /// `speed` is that of the group's mover.
    pub fn new(
        grid: &Grid,
        links: &Links,
        group: GroupSlot,
        speed: Speed,
        options: &AgentOptions,
        position: Vec3,
    ) -> Result<Self> {
        let point = grid.anchor("position", position, links.class)?;
        let half = Half::of(links.rules.cell_size);
        let mut agent = Self {
            user_data: options.user_data,
            goal: Goal::of_group(group),
            position: PlanePosition::at(point, links.class, half),
            radius: options.radius.unwrap_or_else(|| usual_radius(links)),
            speed: options.speed.unwrap_or(speed).0,
            facing: [0, FACING_UNIT as i16],
            group,
            pitch: pitch_of(links),
            flags: if options.is_driven { Flags::DRIVEN | Flags::DRIVEN_FAR } else { Flags::empty() },
            mass: Handling::default().mass,
            ..Self::default()
        };
        agent.flags.set(Flags::GROUPS_RADIUS, options.radius.is_none());
        agent.flags.set(Flags::GROUPS_SPEED, options.speed.is_none());
        let Some(cell) = grid.cell_under(point) else {
            // The game's own body may well be falling toward a floor.
            let is_above_a_floor = grid.nodes_in(links, Column::under(point)).any(|node| links.point(node).y < point.y);
            if !(options.is_driven && is_above_a_floor) {
                return Err(grid.off_grid("position", position));
            }
            agent.height = height_of(point.y);
            agent.leave_grid(false);
            return Ok(agent);
        };
        let cannot_stand = || Error::Invalid(format!("{cell} is blocked, barred by a tag or too narrow for the group"));
        // Unlike the end of a route, it is not moved aside to where it fits.
        let is_in_place = |&node: &Node| {
            let is_within_a_cell = (links.point(node) - point).xz().abs().max_element() <= 1.0;
            links.cell(node) == cell || links.body.is_some() && is_within_a_cell
        };
        let node = grid.node_at(links, End::near(point, cell)).filter(is_in_place).ok_or_else(cannot_stand)?;
        agent.put_on(links, node, half);
        Ok(agent)
    }

    /// Moves the agent onto a floor by the shortest way.
    pub fn put_on(&mut self, links: &Links, node: Node, half: Half) {
        self.position = self.position.moved_onto(links, node, half);
        self.node = node;
        self.height = links.height(node);
        self.flags -= Flags::UNLOADED;
        self.look_round(links);
    }

    /// Takes in a new floor, or an edit around its own.
    #[inline]
    pub fn look_round(&mut self, links: &Links) {
        self.exits = links.exits(self.node);
        self.flags -= Flags::CLEAR_OF_DOORWAYS;
    }

    pub fn leave_grid(&mut self, awaits_ground: bool) {
        self.start_over(Mode::OffGrid);
        self.flags.set(Flags::UNLOADED, awaits_ground);
        self.exits = Dirs::ALL;
    }

    /// Drops all that it was doing, so that it takes aim afresh in the next substep.
    pub fn start_over(&mut self, mode: Mode) {
        self.flags &= Flags::LASTING;
        self.mode = mode;
        self.aim = Vec2::ZERO;
        self.velocity = Vec2::ZERO;
        self.timers = Timers::default();
        self.rank = Rank::NONE;
        self.effective_rank = Rank::NONE;
    }

    #[inline]
    pub fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    #[inline]
    pub fn is_a_character(&self) -> bool {
        self.role.contains(Role::CHARACTER)
    }

    /// Whatever has it take aim again, or knocks it back, wakes it too.
    #[inline]
    pub fn is_asleep(&self) -> bool {
        (self.flags & (Flags::ASLEEP | Flags::HAS_IMPULSE) == Flags::ASLEEP) & (self.timers.aim > 0)
    }

    /// Whether it is on a floor, where it takes up room.
    #[inline]
    pub fn is_afoot(&self) -> bool {
        !matches!(self.mode, Mode::Riding | Mode::OffGrid)
    }

    /// Whether it is on a floor, or riding to one.
    #[inline]
    pub fn is_on_the_grid(&self) -> bool {
        self.mode != Mode::OffGrid
    }

    /// Whether nothing moves it.
    #[inline]
    pub fn is_fixed(&self) -> bool {
        self.is(Flags::PAUSED | Flags::HOLDING)
    }

    /// Whether it is going nowhere just now.
    #[inline]
    pub fn stands(&self) -> bool {
        (self.mode != Mode::Going) | self.is(Flags::SETTLED | Flags::STOPPED) | self.is_fixed()
    }

    #[inline]
    pub fn has_destination(&self) -> bool {
        !matches!(self.goal, Goal::Targets(_))
    }

    /// Whether it stands where it means to, so that groupmates can settle behind it.
    #[inline]
    pub fn is_at_rest(&self) -> bool {
        matches!(self.mode, Mode::Arrived | Mode::AtEnd | Mode::Boarding | Mode::Breaking) | self.is(Flags::SETTLED)
    }

    /// Whether it has arrived at the goal itself, and not at a stand-in.
    #[inline]
    pub fn is_at_its_goal(&self) -> bool {
        self.mode == Mode::Arrived && !self.is(Flags::AWAITS_GROUND)
    }

    /// Whether it is cut off by more than ground that is not loaded.
    #[inline]
    pub fn has_no_route(&self) -> bool {
        self.is(Flags::CUT_OFF) && !self.is(Flags::AWAITS_GROUND)
    }

    /// How near its middle must be to have arrived. A target in a corner is reached as nearly as a disc can.
    #[inline]
    pub fn arrival_reach(&self, stop_distance: f32) -> f32 {
        if self.is(Flags::SLOTTED) {
            return ON_ITS_SLOT * self.radius + self.slack();
        }
        if self.is_a_character() {
            return self.reach_of_a_character(stop_distance) + self.slack();
        }
        self.reach_of_its_edge(stop_distance)
    }

    #[inline]
    pub fn reach_of_its_edge(&self, stop_distance: f32) -> f32 {
        self.radius + if stop_distance > 0.5 * self.radius { stop_distance } else { 0.5 * self.radius } + self.slack()
    }

    #[inline]
    fn slack(&self) -> f32 {
        if self.mode == Mode::Arrived { SLACK * self.radius } else { 0.0 }
    }

    /// Whether others keep it from getting on, so that a field might know a better way than its route.
    #[inline]
    pub fn is_in_a_jam(&self) -> bool {
        self.mode == Mode::Boarding || self.is(Flags::SETTLED) || self.timers.blocked >= JAMMED_AFTER
    }

    /// Lets it look for a place in a ring as if it had never failed to.
    pub fn forget_rebuffs(&mut self) {
        if !self.is(Flags::DRIVEN) {
            self.timers.stuck = 0;
        }
    }

    /// Like a lone one, it measures the way to a destination from its middle.
    #[cold]
    fn reach_of_a_character(&self, stop_distance: f32) -> f32 {
        let reach = match self.has_destination() {
            true => stop_distance.max(self.radius / 16.0),
            false => self.radius + stop_distance.max(0.5 * self.radius),
        };
        if self.role.intersects(Role::TOUCHES | Role::IS_CONTENT) {
            reach.max(TOUCH as f32 * self.radius)
        } else {
            reach
        }
    }

    /// Its pitch in world units.
    #[inline]
    pub fn span(&self, half: Half) -> f32 {
        f32::from(self.pitch) * half.cell()
    }

    /// The farthest that it moves in a substep. It must not pass a wall that only the next floor knows of.
    #[inline]
    pub fn longest_stride(&self, half: Half) -> f32 {
        half.cell() * if self.pitch == 1 { 0.25 } else { 0.49 }
    }

    /// Its feet, in world units along the grid's axes.
    pub fn place(&self, cell_size: DVec3) -> DVec3 {
        self.position.place(self.height, cell_size)
    }

    #[inline]
    pub fn facing(&self) -> Vec2 {
        Vec2::from(self.facing.map(f32::from)) * (1.0 / FACING_UNIT)
    }
}
