//! One agent, and how it is put on the grid.
//!
//! Agents move in the *plane*: the grid's x and z in world units, before its transform. Discs stay round there even if
//! cells are not square, and doubles keep them precise far from the origin.

use glam::{DVec2, DVec3, Vec2, Vec3, Vec3Swizzles};

use super::detour::Detour;
use super::group::{GroupId, GroupSlot};
use super::right_of_way::Claim;
use crate::error::ensure;
use crate::grid::{Links, Node};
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
    /// The game's own value.
    pub user_data: u64,
}

impl AgentOptions {
    /// Agents of radius 0.3 and speed 4.
    pub fn new(group: GroupId) -> Self {
        Self { group, radius: 0.3, speed: Speed(4.0), user_data: 0 }
    }

    pub(super) fn check(&self, links: &Links) -> Result<()> {
        let radius = check::within("radius", self.radius, 0.0001..=f32::MAX)?;
        let widest = (f64::from(links.class.size) * links.rules.cell_size.xz().min_element() / 2.0) as f32;
        ensure!(
            radius <= widest,
            "radius is {radius:?}, but the group's mover has room for {widest:?}; give it a greater size"
        );
        Ok(())
    }
}

/// What an agent is doing, or why it is not moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AgentState {
    /// Its group has no target, or no technique that leads anywhere is on.
    Idle,
    /// It is under way.
    Moving,
    /// A wall or another agent holds it up.
    Blocked,
    /// It has reached its target.
    Arrived,
    /// It is on a helper edge.
    Riding,
    /// No route leads to a target.
    NoRoute,
    /// Its floor is gone and there is none nearby. It rejoins when one appears.
    OffGrid,
}

/// A trip along a helper edge, which ends on the agent's `node`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ride {
    /// From the end of the edge back to where the agent got on: in the plane, and in cells of height.
    pub back: Vec3,
    pub seconds: f32,
    pub seconds_left: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Agent {
    pub id: AgentId,
    pub user_data: u64,
    /// In the plane. During a ride, where that will end.
    pub position: DVec2,
    /// Of its floor, in cells.
    pub height: f32,
    pub node: Node,
    pub velocity: Vec2,
    pub radius: f32,
    pub speed: f32,
    pub seconds_blocked: f32,
    pub detour: Detour,
    pub claim: Claim,
    pub ride: Option<Ride>,
    pub group: GroupSlot,
    pub state: AgentState,
}

impl Agent {
    pub fn new(grid: &Grid, links: &Links, group: GroupSlot, options: &AgentOptions, position: Vec3) -> Result<Self> {
        let point = grid.anchor("position", position, links.class)?;
        let landing =
            grid.level.land(point).ok_or_else(|| Error::OffGrid(grid.level.unplaced("position", position)))?;
        let cannot_stand =
            || Error::Invalid(format!("{} is blocked, barred by a tag or too narrow for the group", landing.cell));
        let node = links.node_in(&grid.level, landing.cell).ok_or_else(cannot_stand)?;
        let mut agent = Self {
            id: AgentId::default(),
            user_data: options.user_data,
            position: to_plane(links, point),
            height: 0.0,
            node,
            velocity: Vec2::ZERO,
            radius: options.radius,
            speed: options.speed.0,
            seconds_blocked: 0.0,
            detour: Detour::default(),
            claim: Claim::NONE,
            ride: None,
            group,
            state: AgentState::Idle,
        };
        agent.put_on(links, node);
        Ok(agent)
    }

    /// Moves the agent onto a floor by the shortest way.
    pub fn put_on(&mut self, links: &Links, node: Node) {
        let (middle, half) = (middle_of(links, node), links.rules.cell_size.xz() * 0.499);
        self.position = self.position.clamp(middle - half, middle + half);
        (self.node, self.height) = (node, links.point(node).y as f32);
    }

    /// Where its own cell's share of it is, in grid space.
    pub fn anchor(&self, links: &Links) -> DVec3 {
        let cells = self.position / links.rules.cell_size.xz() - links.class.center_offset();
        DVec3::new(cells.x, self.height.into(), cells.y)
    }

    /// Whether it is on a floor, where it takes up room.
    pub fn is_afoot(&self) -> bool {
        self.ride.is_none() && self.state != AgentState::OffGrid
    }
}

/// Where the middle of a body is in the plane, given its anchor in grid space.
pub(super) fn to_plane(links: &Links, anchor: DVec3) -> DVec2 {
    (anchor.xz() + links.class.center_offset()) * links.rules.cell_size.xz()
}

#[inline]
pub(super) fn middle_of(links: &Links, node: Node) -> DVec2 {
    links.point(node).xz() * links.rules.cell_size.xz()
}
