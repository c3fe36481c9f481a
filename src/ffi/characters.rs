//! A swarm's characters, which are steered as lone followers are but keep clear of each other.

use super::agents::read_ids;
use super::follower::{WwFollowerOptions, WwSteering, read_footing, read_options};
use super::handles::{Handle, with};
use super::pointers;
use super::status::{WwStatus, guard};
use super::swarm::WwSwarm;
use super::values::{WwId, WwVec3};
use crate::{AgentId, check};

/// Makes agents characters, or changes their options. The game drives a character: before each step it calls
/// `ww_swarm_set_positions` and `ww_swarm_set_footings`, and after it reads the steering. `ww_swarm_set_driven` with 0 undoes
/// it. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_follower_options(
    swarm: WwSwarm,
    ids: *const WwId,
    count: u32,
    options: *const WwFollowerOptions,
) -> WwStatus {
    guard(|| {
        let (ids, options) = unsafe { (read_ids(ids, count)?, read_options(options, std::ptr::null())?) };
        with(swarm, |swarm, grid| swarm.set_follower_options(grid, ids, options))
    })
}

/// Says how characters' bodies stand, with a `WW_FOOTING_` value for each. At first they are weightless.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_footings(
    swarm: WwSwarm,
    ids: *const WwId,
    footings: *const u32,
    count: u32,
) -> WwStatus {
    guard(|| {
        let (ids, numbers) = unsafe { (read_ids(ids, count)?, pointers::slice(footings, count, "footings")?) };
        let mut footings = smallvec::SmallVec::<[_; 256]>::new();
        footings.try_reserve(numbers.len()).map_err(|_| crate::Error::OutOfMemory(numbers.len()))?;
        numbers.iter().try_for_each(|&number| read_footing(number).map(|footing| footings.push(footing)))?;
        swarm.write(|swarm| Ok(swarm.object.set_footings(ids, &footings)?))
    })
}

/// Reads how a character should move after the last step into a record of `size` bytes. Its events are those since this was
/// last called, and its next point is always 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_take_steering(
    swarm: WwSwarm,
    id: WwId,
    out_steering: *mut WwSteering,
    size: u32,
) -> WwStatus {
    guard(|| {
        let out = unsafe { pointers::record_out(out_steering, size, "out_steering") }?;
        out.write(with(swarm, |swarm, grid| swarm.take_steering(grid, AgentId(id)))?.into());
        Ok(())
    })
}

/// As `ww_follower_steer`, for characters: given each body's velocity with gravity applied, gives the one to move it by.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_steer(
    swarm: WwSwarm,
    ids: *const WwId,
    velocities: *const WwVec3,
    count: u32,
    out_steered: *mut WwVec3,
) -> WwStatus {
    guard(|| {
        let (ids, velocities) =
            unsafe { (read_ids(ids, count)?, pointers::positions(velocities, count, "velocities")?) };
        velocities.iter().try_for_each(|&velocity| check::finite("velocity", velocity).map(drop))?;
        let out = unsafe { pointers::out_slice(out_steered, count, "out_steered") }?;
        with(swarm, |swarm, grid| {
            swarm.check_characters(ids)?;
            for ((&id, &velocity), out) in ids.iter().zip(velocities).zip(out) {
                out.write(swarm.steer(grid, id, velocity)?.into());
            }
            Ok(())
        })
    })
}
