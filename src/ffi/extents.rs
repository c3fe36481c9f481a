//! Targets and destinations that have a size or a reach.

use super::agents::read_ids;
use super::handles::with;
use super::pointers::{self, Plain, choice};
use super::status::{Outcome, WwStatus, guard};
use super::swarm::WwSwarm;
use super::values::{WwId, WwVec3};
use crate::memory::TryGrow;
use crate::{Extent, ExtentShape, FeatureId, GroupId, check};

/// It takes up no ground.
pub const WW_EXTENT_POINT: u32 = 0;
/// A circle with a `radius`.
pub const WW_EXTENT_DISC: u32 = 1;
/// A rectangle with a `width`, a `depth` and a `yaw`.
pub const WW_EXTENT_BOX: u32 = 2;
/// That of a `blocker`, wherever it is moved. Once it is gone, the goal is a point again.
pub const WW_EXTENT_BLOCKER: u32 = 3;

/// The size of a target, a destination or the place of an order, and how near it agents come. In world units. All zeros
/// is a plain point.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwExtent {
    /// A `WW_EXTENT_` value.
    pub shape: u32,
    /// An agent has arrived when its edge is this near the shape, or within its stop distance.
    pub reach: f32,
    /// Of a disc.
    pub radius: f32,
    /// A box's full size along the grid's x, before it is turned.
    pub width: f32,
    /// Its full size along the grid's z.
    pub depth: f32,
    /// Radians by which it is turned about the grid's up axis, taking +z toward +x.
    pub yaw: f32,
    /// The id of a blocker.
    pub blocker: WwId,
}

unsafe impl Plain for WwExtent {}

impl WwExtent {
    pub(super) fn read(self) -> Outcome<Extent> {
        let Self { shape, reach, radius, width, depth, yaw, blocker } = self;
        for (name, length) in [("radius", radius), ("width", width), ("depth", depth), ("yaw", yaw)] {
            check::within(name, length, f32::MIN..=f32::MAX)?;
        }
        let shapes = [
            ExtentShape::Point,
            ExtentShape::Disc { radius },
            ExtentShape::Box { width, depth, yaw },
            ExtentShape::Blocker(FeatureId(blocker)),
        ];
        Ok(Extent { shape: choice(shape, "an extent's shape", &shapes)?, reach })
    }
}

unsafe fn read_extents(extents: *const WwExtent, count: u32) -> Outcome<Vec<Extent>> {
    let mut read = Vec::new();
    for extent in unsafe { pointers::slice(extents, count, "extents") }? {
        read.try_push(extent.read()?)?;
    }
    Ok(read)
}

/// As `ww_swarm_set_targets`, with one extent for all of them or one for each. Agents take the nearest free place round a
/// target, and the rest wait behind. A group that flees minds only the positions.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_sized_targets(
    swarm: WwSwarm,
    group: WwId,
    targets: *const WwVec3,
    count: u32,
    extents: *const WwExtent,
    extent_count: u32,
) -> WwStatus {
    guard(|| {
        let targets = unsafe { pointers::positions(targets, count, "targets") }?;
        let extents = unsafe { read_extents(extents, extent_count) }?;
        with(swarm, |swarm, grid| swarm.set_sized_targets(grid, GroupId(group), targets, &extents))
    })
}

/// As `ww_swarm_set_destinations`, with one extent for all of them or one for each. Agents take the nearest free place round
/// a destination, and the rest wait behind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_sized_destinations(
    swarm: WwSwarm,
    ids: *const WwId,
    destinations: *const WwVec3,
    count: u32,
    extents: *const WwExtent,
    extent_count: u32,
) -> WwStatus {
    guard(|| {
        let ids = unsafe { read_ids(ids, count) }?;
        let destinations = unsafe { pointers::positions(destinations, count, "destinations") }?;
        let extents = unsafe { read_extents(extents, extent_count) }?;
        with(swarm, |swarm, grid| swarm.set_sized_destinations(grid, ids, destinations, &extents))
    })
}
