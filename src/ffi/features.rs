//! The descriptions of helper edges, fences, extra floors and areas.

use super::pointers::{self, Plain, choice, flag};
use super::status::{Outcome, WwStatus, guard};
use super::values::{WwCell, WwId, WwVec3, surface, surface_or_wall};
use crate::{
    Area, Body, Conveyance, CostFactor, Effect, ExtraFloor, Feature, FeatureId, Fence, FencePlace, HelperEdge, Price,
    Seconds, Shape,
};

/// The price is a time, whatever the mover's speed, as for a lift.
pub const WW_PRICE_SECONDS: u32 = 0;
/// The price is a factor on the time that walking the straight line would take, as for a trampoline.
pub const WW_PRICE_WALKING_FACTOR: u32 = 1;

/// A connection between any two floors: a lift, ladder, trampoline or teleporter.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwHelperEdge {
    /// Set by `ww_helper_edge_init`.
    pub size: u32,
    /// Where it starts, snapped to a floor.
    pub from: WwVec3,
    /// Where it ends, snapped to a floor.
    pub to: WwVec3,
    /// A `WW_PRICE_` value. Default `WW_PRICE_SECONDS`.
    pub price_unit: u32,
    /// What it takes to use, in that unit. Default 1.
    pub price: f64,
    /// The game's own value.
    pub user_data: u64,
    /// 1 if it also leads back. Default 0.
    pub two_way: u32,
    /// 0 switches it off. Default 1.
    pub enabled: u32,
    /// The tags that a mover may be barred from.
    pub tags: u32,
    /// How many of a swarm's agents can be on it at once. Default 0, which is any number.
    pub capacity: u32,
    /// An extra floor that is a vehicle and serves it, or 0. A character then waits at the start, boards when that is there,
    /// rides, and steps off at the end. The price is the time of the ride.
    pub vehicle: WwId,
    /// The seconds from one of the vehicle's calls at an end to the next, or 0 if it has no timetable. The mean wait counts
    /// in routes and quotes.
    pub period: f64,
    /// The seconds that the vehicle stays.
    pub stay: f64,
    /// The upward speed of a trampoline or a catapult, or 0. The time of the flight then takes the place of the price.
    pub launch_speed: f32,
    /// What pulls a launched mover down. Default 9.8.
    pub gravity: f32,
}

unsafe impl Plain for WwHelperEdge {}

/// Fills a `WwHelperEdge` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_helper_edge_init(edge: *mut WwHelperEdge, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(edge, size) })
}

impl Default for WwHelperEdge {
    fn default() -> Self {
        HelperEdge::one_way(crate::Vec3::ZERO, crate::Vec3::ZERO, Price::Seconds(Seconds(1.0))).into()
    }
}

impl From<HelperEdge> for WwHelperEdge {
    fn from(
        HelperEdge { from, to, price, two_way, enabled, tags, capacity, user_data, conveyance }: HelperEdge,
    ) -> Self {
        let (price_unit, price) = match price {
            Price::Seconds(seconds) => (WW_PRICE_SECONDS, seconds.get()),
            Price::WalkingFactor(factor) => (WW_PRICE_WALKING_FACTOR, factor.get().into()),
        };
        let (timetable, launch) = match conveyance {
            Conveyance::Direct => (None, None),
            Conveyance::Vehicle { timetable, .. } => (timetable, None),
            Conveyance::Launch { speed, gravity } => (None, Some([speed, gravity])),
        };
        let [launch_speed, gravity] = launch.unwrap_or([0.0, Body::default().gravity]);
        Self {
            vehicle: conveyance.vehicle().map_or(0, |id| id.0),
            period: timetable.map_or(0.0, |it| it.period.get()),
            stay: timetable.map_or(0.0, |it| it.stay.get()),
            launch_speed,
            gravity,
            size: 0,
            from: from.into(),
            to: to.into(),
            price_unit,
            price,
            user_data,
            two_way: two_way.into(),
            enabled: enabled.into(),
            tags,
            capacity,
        }
    }
}

pub(super) unsafe fn read_helper_edge(edge: *const WwHelperEdge) -> Outcome<Feature> {
    let edge @ WwHelperEdge { from, to, price_unit, price, user_data, two_way, enabled, tags, capacity, .. } =
        unsafe { pointers::options(edge, "edge") }?;
    let price = match flag(price_unit, "price_unit")? {
        false => Price::Seconds(Seconds::named("price", price)?),
        true => Price::WalkingFactor(CostFactor::new(price as f32)?),
    };
    let (two_way, enabled) = (flag(two_way, "two_way")?, flag(enabled, "enabled")?);
    let vehicle = (edge.vehicle != 0).then_some(FeatureId(edge.vehicle));
    let conveyance = Conveyance::from_parts(vehicle, [edge.period, edge.stay], [edge.launch_speed, edge.gravity])?;
    Ok(HelperEdge { from: from.into(), to: to.into(), price, two_way, enabled, tags, capacity, user_data, conveyance }
        .into())
}

/// On the side that `from_cell` and `to_cell` share. One-way, it stops steps from the first to the second.
pub const WW_FENCE_BETWEEN_CELLS: u32 = 0;
/// On the cell side nearest to `from`. One-way, it stops steps out of that position's cell.
pub const WW_FENCE_AT_POSITION: u32 = 1;
/// On the cell sides that follow the segment `from` to `to`. One-way and running toward +z, it stops steps toward +x.
pub const WW_FENCE_ALONG_SEGMENT: u32 = 2;

/// A forbidden connection: it cuts the step between floors that both stay walkable.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwFence {
    /// Set by `ww_fence_init`.
    pub size: u32,
    /// A `WW_FENCE_` value, which says which of the next four fields count.
    pub place: u32,
    /// The cell on one hand.
    pub from_cell: WwCell,
    /// The cell on the other.
    pub to_cell: WwCell,
    /// The position, or the segment's start.
    pub from: WwVec3,
    /// The segment's end.
    pub to: WwVec3,
    /// 1 if it stops steps in one direction only.
    pub one_way: u32,
    /// A mover that holds one of these tags as a key passes.
    pub tags: u32,
    /// The game's own value.
    pub user_data: u64,
}

unsafe impl Plain for WwFence {}

/// Fills a `WwFence` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_fence_init(fence: *mut WwFence, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(fence, size) })
}

pub(super) unsafe fn read_fence(fence: *const WwFence) -> Outcome<Feature> {
    let WwFence { place, from_cell, to_cell, from, to, one_way, tags, user_data, .. } =
        unsafe { pointers::options(fence, "fence") }?;
    let places = [
        FencePlace::Between(from_cell.into(), to_cell.into()),
        FencePlace::At(from.into()),
        FencePlace::Along(from.into(), to.into()),
    ];
    Ok(Fence { place: choice(place, "place", &places)?, one_way: flag(one_way, "one_way")?, tags, user_data }.into())
}

/// A box of `extent`, turned by `yaw`.
pub const WW_SHAPE_BOX: u32 = 0;
/// An upright cylinder of `radius`, `extent.y` tall.
pub const WW_SHAPE_CYLINDER: u32 = 1;

/// An upright box or cylinder.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwShape {
    /// A `WW_SHAPE_` value.
    pub kind: u32,
    /// Its middle.
    pub center: WwVec3,
    /// Its full size along the grid's axes, before it is turned. The height may be 0.
    pub extent: WwVec3,
    /// Radians by which a box is turned about the grid's up axis, taking +z toward +x.
    pub yaw: f32,
    /// A cylinder's radius.
    pub radius: f32,
}

unsafe impl Plain for WwShape {}

impl WwShape {
    fn read(self) -> Outcome<Shape> {
        let (center, size) = (self.center.into(), crate::Vec3::from(self.extent));
        let shapes = [
            Shape::Box { center, size, yaw: self.yaw },
            Shape::Cylinder { center, radius: self.radius, height: size.y },
        ];
        choice(self.kind, "the shape's kind", &shapes)
    }
}

/// Scaffolding, a roof or a platform: a solid whose top joins the grid as if it were terrain.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwExtraFloor {
    /// Set by `ww_extra_floor_init`.
    pub size: u32,
    /// The solid. It covers the cells whose centres it holds.
    pub shape: WwShape,
    /// Its top's cost factor. Default 1.
    pub cost: f32,
    /// Its top's tags.
    pub tags: u32,
    /// The game's own value.
    pub user_data: u64,
    /// 1 if it is a lift or a ferry. That is no part of the ground, so moving it changes no route. Only the helper edges that
    /// it serves lead over it.
    pub is_vehicle: u32,
    /// Always 0.
    pub reserved: u32,
}

unsafe impl Plain for WwExtraFloor {}

/// Fills a `WwExtraFloor` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_extra_floor_init(floor: *mut WwExtraFloor, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(floor, size) })
}

impl Default for WwExtraFloor {
    fn default() -> Self {
        Self { size: 0, shape: WwShape::default(), cost: 1.0, tags: 0, user_data: 0, is_vehicle: 0, reserved: 0 }
    }
}

pub(super) unsafe fn read_extra_floor(floor: *const WwExtraFloor) -> Outcome<Feature> {
    let WwExtraFloor { shape, cost, tags, user_data, is_vehicle, .. } = unsafe { pointers::options(floor, "floor") }?;
    let is_vehicle = flag(is_vehicle, "is_vehicle")?;
    Ok(ExtraFloor { shape: shape.read()?, surface: surface(cost, tags)?, user_data, is_vehicle }.into())
}

/// A blocker or a cost area. Areas stack, and removing one restores what was beneath it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwArea {
    /// Set by `ww_area_init`.
    pub size: u32,
    /// It acts on every floor that this overlaps, from the floor up to the headroom.
    pub shape: WwShape,
    /// What those floors' cost factors are multiplied by, or 0 (the default) to block them.
    pub cost: f32,
    /// The tags that they gain.
    pub tags: u32,
    /// The game's own value.
    pub user_data: u64,
}

unsafe impl Plain for WwArea {}

/// Fills a `WwArea` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_area_init(area: *mut WwArea, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(area, size) })
}

pub(super) unsafe fn read_area(area: *const WwArea) -> Outcome<Feature> {
    let WwArea { shape, cost, tags, user_data, .. } = unsafe { pointers::options(area, "area") }?;
    Ok(Area {
        shape: shape.read()?,
        effect: surface_or_wall(cost, tags)?.map_or(Effect::Block, Effect::Cover),
        user_data,
    }
    .into())
}
