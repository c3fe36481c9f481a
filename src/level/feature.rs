//! The things that a game adds to a grid by id, moves and takes away again.

use std::fmt;

use glam::Vec3;

use super::terrain::Surface;
use super::{Conveyance, Timetable};
use crate::{Cell, CostFactor, Seconds, Tags};

/// Names a helper edge, fence, extra floor or area within its grid. Never 0, and never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FeatureId(pub u64);

impl fmt::Display for FeatureId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Anything that is added to a grid under an id.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Feature {
    /// A lift, ladder, trampoline or teleporter.
    HelperEdge(HelperEdge),
    /// A fence, railing or closed door.
    Fence(Fence),
    /// Scaffolding, a roof or a platform.
    ExtraFloor(ExtraFloor),
    /// A blocker or a cost area.
    Area(Area),
}

impl Feature {
    /// The game's own value.
    pub fn user_data(&self) -> u64 {
        match self {
            Feature::HelperEdge(edge) => edge.user_data,
            Feature::Fence(fence) => fence.user_data,
            Feature::ExtraFloor(floor) => floor.user_data,
            Feature::Area(area) => area.user_data,
        }
    }

    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Feature::HelperEdge(_) => "helper edge",
            Feature::Fence(_) => "fence",
            Feature::ExtraFloor(_) => "extra floor",
            Feature::Area(_) => "area",
        }
    }
}

/// What it takes to use a helper edge.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Price {
    /// The same time whatever the mover's speed, as for a lift.
    Seconds(Seconds),
    /// So many times as long as walking the straight line between the ends, as for a trampoline.
    WalkingFactor(CostFactor),
}

/// A connection between any two floors.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HelperEdge {
    /// Where it starts, snapped to a floor.
    pub from: Vec3,
    /// Where it ends, snapped to a floor.
    pub to: Vec3,
    /// What it takes to use.
    pub price: Price,
    /// Whether it also leads back.
    pub two_way: bool,
    /// An edge that is switched off keeps its id and is not used.
    pub enabled: bool,
    /// The tags that a mover may be barred from.
    pub tags: Tags,
    /// How many of a swarm's agents can be on it at once, or 0 for any number. Route times do not count the queue.
    pub capacity: u32,
    /// The game's own value.
    pub user_data: u64,
    /// What takes a mover along it.
    pub conveyance: Conveyance,
}

impl HelperEdge {
    /// An edge from `from` to `to` only.
    pub fn one_way(from: Vec3, to: Vec3, price: Price) -> Self {
        let conveyance = Conveyance::Direct;
        Self { from, to, price, two_way: false, enabled: true, tags: 0, capacity: 0, user_data: 0, conveyance }
    }

    /// An edge in both directions.
    pub fn two_way(from: Vec3, to: Vec3, price: Price) -> Self {
        Self { two_way: true, ..Self::one_way(from, to, price) }
    }

    /// An arc from `from` to `to`, which starts with this upward speed.
    pub fn launch(from: Vec3, to: Vec3, speed: f32, gravity: f32) -> Self {
        Self {
            conveyance: Conveyance::Launch { speed, gravity },
            ..Self::one_way(from, to, Price::Seconds(Seconds::ZERO))
        }
    }

    /// The same, served by a vehicle.
    pub fn served_by(self, floor: FeatureId, timetable: Option<Timetable>) -> Self {
        Self { conveyance: Conveyance::Vehicle { floor, timetable }, ..self }
    }
}

/// Where a fence stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FencePlace {
    /// On the side that two neighbouring cells share. One-way, it stops steps from the first to the second.
    Between(Cell, Cell),
    /// On the cell side nearest to a world position. One-way, it stops steps out of the position's cell.
    At(Vec3),
    /// On the cell sides that follow a world segment. One-way, it stops steps toward +x when it runs toward +z, and
    /// likewise as it turns.
    Along(Vec3, Vec3),
}

/// A forbidden connection: it cuts the step between floors that both stay walkable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fence {
    /// Where it stands.
    pub place: FencePlace,
    /// Whether it stops steps in one direction only.
    pub one_way: bool,
    /// A mover that holds one of these tags as a key passes.
    pub tags: Tags,
    /// The game's own value.
    pub user_data: u64,
}

impl Fence {
    /// A fence that stops everybody, both ways.
    pub fn new(place: FencePlace) -> Self {
        Self { place, one_way: false, tags: 0, user_data: 0 }
    }

    /// A fence that stops everybody between two neighbouring cells.
    pub fn between(a: Cell, b: Cell) -> Self {
        Self::new(FencePlace::Between(a, b))
    }
}

/// An upright box or cylinder in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A box.
    Box {
        /// Its middle.
        center: Vec3,
        /// Its full size along the grid's axes, before it is turned.
        size: Vec3,
        /// Radians by which it is turned about the grid's up axis, taking +z toward +x.
        yaw: f32,
    },
    /// A circle on the ground, with a height.
    Cylinder {
        /// Its middle.
        center: Vec3,
        /// Its radius.
        radius: f32,
        /// Its full height.
        height: f32,
    },
}

impl Shape {
    /// A box that is not turned.
    pub fn cuboid(center: Vec3, size: Vec3) -> Self {
        Shape::Box { center, size, yaw: 0.0 }
    }

    /// Its middle.
    pub fn center(&self) -> Vec3 {
        match *self {
            Shape::Box { center, .. } | Shape::Cylinder { center, .. } => center,
        }
    }
}

/// A solid whose top joins the grid as if it were terrain. It covers the cells whose centres it holds. When it moves, it
/// carries whoever stands on it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExtraFloor {
    /// The solid. Its height may be 0.
    pub shape: Shape,
    /// What its top is made of.
    pub surface: Surface,
    /// The game's own value.
    pub user_data: u64,
    /// A vehicle is no part of the ground, so moving it changes no route. Only the helper edges that it serves lead over it.
    pub is_vehicle: bool,
}

impl ExtraFloor {
    /// A plain floor on top of `shape`.
    pub fn new(shape: Shape) -> Self {
        Self { shape, surface: Surface::PLAIN, user_data: 0, is_vehicle: false }
    }

    /// A lift or a ferry of this shape.
    pub fn vehicle(shape: Shape) -> Self {
        Self { is_vehicle: true, ..Self::new(shape) }
    }
}

/// What an area does to the floors in it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    /// Nobody can stand there.
    Block,
    /// Their cost factors are multiplied by this one, and they gain these tags.
    Cover(Surface),
}

/// A blocker or a cost area. It acts on every floor that it overlaps, from the floor up to the headroom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// Where it acts.
    pub shape: Shape,
    /// What it does.
    pub effect: Effect,
    /// The game's own value.
    pub user_data: u64,
}

impl Area {
    /// A crate or a tower.
    pub fn blocker(shape: Shape) -> Self {
        Self { shape, effect: Effect::Block, user_data: 0 }
    }

    /// Mud, fire or a road.
    pub fn costing(shape: Shape, cost: CostFactor) -> Self {
        Self { shape, effect: Effect::Cover(Surface { cost, tags: 0 }), user_data: 0 }
    }
}

impl From<HelperEdge> for Feature {
    fn from(edge: HelperEdge) -> Self {
        Feature::HelperEdge(edge)
    }
}

impl From<Fence> for Feature {
    fn from(fence: Fence) -> Self {
        Feature::Fence(fence)
    }
}

impl From<ExtraFloor> for Feature {
    fn from(floor: ExtraFloor) -> Self {
        Feature::ExtraFloor(floor)
    }
}

impl From<Area> for Feature {
    fn from(area: Area) -> Self {
        Feature::Area(area)
    }
}
