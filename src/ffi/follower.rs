//! One character on its way.

use super::grid::WwGrid;
use super::handles::{Handle, with};
use super::pointers::{self, Plain, choice, flag};
use super::route::WwRoutePoint;
use super::status::{Outcome, WwStatus, guard};
use super::values::{WwId, WwMover, WwVec3, read_mover};
use crate::sync::Bound;
use crate::{Follower, FollowerOptions, Footing, Seconds, Steering, check};

/// Steers one character along a route at any angle, through its jumps and rides, and finds a new route whenever it must.
/// It takes no notice of others: that is what a swarm is for.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwFollower {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwFollower {
    type Object = Bound<Follower>;
    const NAME: &'static str = "follower";

    fn id(self) -> u64 {
        self.id
    }
}

/// No gravity acts on the body. It moves just as it is told, so the velocity follows the ground and the arcs.
pub const WW_FOOTING_WEIGHTLESS: u32 = 0;
/// The game's physics holds it on the ground.
pub const WW_FOOTING_GROUNDED: u32 = 1;
/// The game's physics has it in the air.
pub const WW_FOOTING_AIRBORNE: u32 = 2;

/// It has another route, or none any more.
pub const WW_FOLLOWER_ROUTE_CHANGED: u32 = 1;
/// It has passed one or more of its route's points.
pub const WW_FOLLOWER_POINT_REACHED: u32 = 2;
/// A jump, a drop or a climb begins.
pub const WW_FOLLOWER_LEAP_STARTED: u32 = 4;
/// One has ended, well or badly.
pub const WW_FOLLOWER_LEAP_ENDED: u32 = 8;
/// It has got on a helper edge.
pub const WW_FOLLOWER_RIDE_STARTED: u32 = 16;
/// It has got off.
pub const WW_FOLLOWER_RIDE_ENDED: u32 = 32;
/// It has reached its destination.
pub const WW_FOLLOWER_ARRIVED: u32 = 64;
/// No route leads to its destination. It goes as near as it can.
pub const WW_FOLLOWER_UNREACHABLE: u32 = 128;
/// It has made no headway for two seconds, or missed a leap three times. It keeps trying.
pub const WW_FOLLOWER_STUCK: u32 = 256;

/// How a follower behaves, or a character in a swarm.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwFollowerOptions {
    /// Set by `ww_follower_options_init`.
    pub size: u32,
    /// It has arrived when no more than this is left of its route. Default 0.1.
    pub stop_distance: f32,
    /// 1 if it stands still on a helper edge, until the game has carried it to the far end or calls `ww_follower_end_ride`.
    pub game_ends_rides: u32,
    /// The speed that it gains in a second on foot, and sheds before its destination. Default 0, which does so at once.
    pub acceleration: f32,
    /// 1 if it keeps its destination and stands still. It finishes a leap or a ride first.
    pub is_stopped: u32,
}

unsafe impl Plain for WwFollowerOptions {}

impl Default for WwFollowerOptions {
    fn default() -> Self {
        let FollowerOptions { stop_distance, game_ends_rides, .. } = FollowerOptions::default();
        Self { size: 0, stop_distance, game_ends_rides: game_ends_rides.into(), acceleration: 0.0, is_stopped: 0 }
    }
}

/// Fills a `WwFollowerOptions` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_follower_options_init(options: *mut WwFollowerOptions, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(options, size) })
}

pub(super) unsafe fn read_options(
    options: *const WwFollowerOptions,
    mover: *const WwMover,
) -> Outcome<FollowerOptions> {
    let options = unsafe { pointers::options_or_default(options, "options") }?;
    Ok(FollowerOptions {
        mover: unsafe { read_mover(mover) }?,
        stop_distance: options.stop_distance,
        game_ends_rides: flag(options.game_ends_rides, "game_ends_rides")?,
        acceleration: Some(options.acceleration).filter(|&acceleration| acceleration != 0.0),
        is_stopped: flag(options.is_stopped, "is_stopped")?,
    })
}

/// Makes a follower on a grid, with nowhere to go. `options` and `mover` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_follower_create(
    grid: WwGrid,
    options: *const WwFollowerOptions,
    mover: *const WwMover,
    out_follower: *mut WwFollower,
) -> WwStatus {
    guard(|| {
        let follower = Follower::new(unsafe { read_options(options, mover) }?)?;
        let out_follower = unsafe { pointers::out(out_follower, "out_follower") }?;
        out_follower.write(WwFollower { id: WwFollower::register(Bound::new(follower, &grid.get()?))? });
        Ok(())
    })
}

/// Frees a follower.
#[unsafe(no_mangle)]
pub extern "C" fn ww_follower_destroy(follower: WwFollower) -> WwStatus {
    guard(|| follower.destroy())
}

/// Changes who follows, and how. Another body or other tags bring a new route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_follower_set_options(
    follower: WwFollower,
    options: *const WwFollowerOptions,
    mover: *const WwMover,
) -> WwStatus {
    guard(|| {
        let options = unsafe { read_options(options, mover) }?;
        with(follower, |follower, _| follower.set_options(options))
    })
}

/// Sends it somewhere, or as near to there as it can get. It may be called in every frame: a new route is found only once
/// the destination has moved by a tenth of the way that is left.
#[unsafe(no_mangle)]
pub extern "C" fn ww_follower_set_destination(follower: WwFollower, destination: WwVec3) -> WwStatus {
    guard(|| {
        with(follower, |follower, grid| follower.set_destination(destination.into()).map(|()| follower.move_with(grid)))
    })
}

/// Has it stand still, once any leap or ride is over.
#[unsafe(no_mangle)]
pub extern "C" fn ww_follower_clear_destination(follower: WwFollower) -> WwStatus {
    guard(|| {
        follower.write(|follower| {
            follower.object.clear_destination();
            Ok(())
        })
    })
}

/// Takes a ride for done. Call it once the body has been put at the far end.
#[unsafe(no_mangle)]
pub extern "C" fn ww_follower_end_ride(follower: WwFollower) -> WwStatus {
    guard(|| {
        follower.write(|follower| {
            follower.object.end_ride();
            Ok(())
        })
    })
}

/// How a character should move, and how far it has got.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwSteering {
    /// The helper edge that it is on, or 0.
    pub helper_edge: WwId,
    /// The velocity that it wants. In a leap or on a helper edge, that is the arc's or the ride's.
    pub velocity: WwVec3,
    /// The part of that which is level. A body with gravity takes this, and keeps its own upward speed.
    pub level_velocity: WwVec3,
    /// 1 if such a body must take the whole velocity: as it jumps, up a step, on a ladder and on a helper edge. While that
    /// leads down, the body must pass through one-way platforms.
    pub overrides_gravity: u32,
    /// A `WW_AGENT_` value. One that has gone as near as it can to a place that it cannot reach has no route, or is
    /// unloaded if it waits there for more ground.
    pub state: u32,
    /// `WW_FOLLOWER_` flags: what has happened since the last step.
    pub events: u32,
    /// The index of the route's point that it makes for.
    pub next_point: u32,
    /// That point, or where it is if it has no route.
    pub next_position: WwVec3,
    /// The length of what is left of its route, and of the straight line over any ground that is not loaded.
    pub distance_left: f32,
    /// 1 if the route ends at the destination, or may do so once more ground is loaded.
    pub is_reachable: u32,
    /// Always 0.
    pub reserved: u32,
}

unsafe impl Plain for WwSteering {}

impl From<Steering> for WwSteering {
    fn from(steering: Steering) -> Self {
        Self {
            helper_edge: steering.helper_edge.map_or(0, |id| id.0),
            velocity: steering.velocity.into(),
            level_velocity: steering.level_velocity.into(),
            overrides_gravity: steering.overrides_gravity.into(),
            state: steering.state as u32,
            events: steering.events.bits(),
            next_point: steering.next_point as u32,
            next_position: steering.next_position.into(),
            distance_left: steering.distance_left,
            is_reachable: steering.is_reachable.into(),
            reserved: 0,
        }
    }
}

pub(super) fn read_footing(footing: u32) -> Outcome<Footing> {
    choice(footing, "footing", &[Footing::Weightless, Footing::Grounded, Footing::Airborne])
}

/// Given where its feet are and a `WW_FOOTING_` value, says how it should move for the next seconds, in a record of `size`
/// bytes. With 0 seconds it only finds its route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_follower_step(
    follower: WwFollower,
    position: WwVec3,
    footing: u32,
    seconds: f64,
    out_steering: *mut WwSteering,
    size: u32,
) -> WwStatus {
    guard(|| {
        let footing = read_footing(footing)?;
        let time = Seconds::named("seconds", seconds)?;
        let out = unsafe { pointers::record_out(out_steering, size, "out_steering") }?;
        out.write(with(follower, |follower, grid| follower.step(grid, position.into(), footing, time))?.into());
        Ok(())
    })
}

/// Given the body's velocity with gravity applied, gives the one to move it by after the last step. It keeps the falling speed
/// unless gravity is overridden, and leaves a body that has been knocked off its feet alone until it has landed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_follower_steer(
    follower: WwFollower,
    velocity: WwVec3,
    out_velocity: *mut WwVec3,
) -> WwStatus {
    guard(|| {
        let velocity = check::finite("velocity", velocity.into())?;
        let out_velocity = unsafe { pointers::out(out_velocity, "out_velocity") }?;
        out_velocity.write(with(follower, |follower, grid| Ok(follower.steer(grid, velocity)))?.into());
        Ok(())
    })
}

/// Lists the points of the route that it follows, which are none if it has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_follower_list_points(
    follower: WwFollower,
    out_points: *mut WwRoutePoint,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_points, stride, capacity, out_count, "out_points") }?;
        follower.read(|follower| list.fill(follower.object.route().points().iter().map(WwRoutePoint::from)))
    })
}

/// A hash of a follower's options, its route and how far it has got. Two games that differ here have gone out of step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_follower_checksum(follower: WwFollower, out_checksum: *mut u64) -> WwStatus {
    guard(|| {
        let out_checksum = unsafe { pointers::out(out_checksum, "out_checksum") }?;
        out_checksum.write(follower.read(|follower| Ok(follower.object.checksum()))?);
        Ok(())
    })
}
