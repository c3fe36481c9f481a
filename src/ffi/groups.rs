//! A swarm's groups.

use super::handles::{Handle, with};
use super::pointers::{self, Plain, flag};
use super::queries::WwTime;
use super::status::{Outcome, WwStatus, guard};
use super::swarm::WwSwarm;
use super::values::{WwCell, WwId, WwMover, WwVec3, read_mover};
use crate::{Cell, GroupId, GroupOptions, Mover};

/// What a group is like. Distances are straight lines, in world units.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwGroupOptions {
    /// Set by `ww_group_options_init`.
    pub size: u32,
    /// 1 if its agents run from the targets instead. Default 0.
    pub flees: u32,
    /// An agent minds a target only this near. Default 0, which is any distance, though it turns from an order only
    /// for one within its stop distance and 20 times the group's default radius.
    pub aggro_range: f32,
    /// 1 if an agent must see a target to notice it; it then keeps after it while it is in range. Default 0.
    pub aggro_needs_sight: u32,
    /// An agent has arrived when its edge is this near a target. Default 0.25.
    pub stop_distance: f32,
    /// 1 if it must also see the target, with no wall, fence or storey between. Default 1.
    pub stop_needs_sight: u32,
    /// 1 if a ride lasts until `ww_swarm_end_rides`, instead of for the helper edge's time. Default 0.
    pub game_ends_rides: u32,
}

unsafe impl Plain for WwGroupOptions {}

/// Fills a `WwGroupOptions` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_group_options_init(options: *mut WwGroupOptions, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(options, size) })
}

impl Default for WwGroupOptions {
    fn default() -> Self {
        GroupOptions::default().into()
    }
}

impl From<GroupOptions> for WwGroupOptions {
    fn from(options: GroupOptions) -> Self {
        Self {
            size: 0,
            flees: options.flees.into(),
            aggro_range: options.aggro_range.unwrap_or(0.0),
            aggro_needs_sight: options.aggro_needs_sight.into(),
            stop_distance: options.stop_distance,
            stop_needs_sight: options.stop_needs_sight.into(),
            game_ends_rides: options.game_ends_rides.into(),
        }
    }
}

unsafe fn read_options(options: *const WwGroupOptions, mover: Mover) -> Outcome<GroupOptions> {
    let options = unsafe { pointers::options_or_default(options, "options") }?;
    Ok(GroupOptions {
        mover,
        flees: flag(options.flees, "flees")?,
        aggro_range: Some(options.aggro_range).filter(|&range| range != 0.0),
        aggro_needs_sight: flag(options.aggro_needs_sight, "aggro_needs_sight")?,
        stop_distance: options.stop_distance,
        stop_needs_sight: flag(options.stop_needs_sight, "stop_needs_sight")?,
        game_ends_rides: flag(options.game_ends_rides, "game_ends_rides")?,
    })
}

/// Adds a group, with no target yet. `mover` gives its agents their body or size, their tags and their speed, which also
/// decides between a lift and the stairs. Either struct may be null; a null mover has a speed of 4.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_add_group(
    swarm: WwSwarm,
    options: *const WwGroupOptions,
    mover: *const WwMover,
    out_group: *mut WwId,
) -> WwStatus {
    guard(|| {
        let mover = if mover.is_null() { GroupOptions::default().mover } else { unsafe { read_mover(mover) }? };
        let options = unsafe { read_options(options, mover) }?;
        let out_group = unsafe { pointers::out(out_group, "out_group") }?;
        out_group.write(with(swarm, |swarm, grid| swarm.add_group(grid, options))?.0);
        Ok(())
    })
}

/// Reads what a group is like. Set `out_options->size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_get_group_options(
    swarm: WwSwarm,
    group: WwId,
    out_options: *mut WwGroupOptions,
) -> WwStatus {
    guard(|| {
        let out_options = unsafe { pointers::sized_out(out_options, "out_options") }?;
        out_options.write(swarm.read(|swarm| Ok(*swarm.object.group_options(GroupId(group))?))?.into());
        Ok(())
    })
}

/// Changes what a group is like. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_group_options(
    swarm: WwSwarm,
    group: WwId,
    options: *const WwGroupOptions,
) -> WwStatus {
    guard(|| {
        swarm.write(|swarm| {
            let options = unsafe { read_options(options, swarm.object.group_options(GroupId(group))?.mover) }?;
            Ok(swarm.object.set_group_options(GroupId(group), options)?)
        })
    })
}

/// Removes a group and its agents.
#[unsafe(no_mangle)]
pub extern "C" fn ww_swarm_remove_group(swarm: WwSwarm, group: WwId) -> WwStatus {
    guard(|| swarm.write(|swarm| Ok(swarm.object.remove_group(GroupId(group))?)))
}

/// Says what a group chases or flees; each agent minds the nearest. Call it as often as the targets move.
/// A target in the air counts as on the floor beneath it. With none, the agents stand still.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_targets(
    swarm: WwSwarm,
    group: WwId,
    targets: *const WwVec3,
    count: u32,
) -> WwStatus {
    guard(|| {
        let targets = unsafe { pointers::positions(targets, count, "targets") }?;
        with(swarm, |swarm, grid| swarm.set_targets(grid, GroupId(group), targets))
    })
}

/// Reads a group's field at `count` cells, for drawing: the time to a target, with crowd weights included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_field_times(
    swarm: WwSwarm,
    group: WwId,
    cells: *const WwCell,
    count: u32,
    out_times: *mut WwTime,
) -> WwStatus {
    guard(|| {
        let cells = unsafe { pointers::slice(cells.cast::<Cell>(), count, "cells") }?;
        let out_times = unsafe { pointers::out_slice(out_times, count, "out_times") }?;
        with(swarm, |swarm, grid| {
            swarm.field_times(grid, GroupId(group), cells, |index, time| {
                out_times[index].write(time.into());
            })
        })
    })
}
