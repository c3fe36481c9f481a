//! A swarm's agents. Every call on many is all or nothing.

use super::handles::{Handle, with};
use super::pointers::{self, ListOut, Plain, flag};
use super::status::{Outcome, WwStatus, guard};
use super::swarm::WwSwarm;
use super::values::{WwId, WwVec3};
use super::workers::WwWorkers;
use crate::{AgentId, AgentOptions, AgentView, GroupId, Speed, Workers};

pub(super) unsafe fn read_ids<'a>(ids: *const WwId, count: u32) -> Outcome<&'a [AgentId]> {
    unsafe { pointers::slice(ids.cast(), count, "ids") }
}

/// What new agents are like.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwAgentOptions {
    /// Set by `ww_agent_options_init`.
    pub size: u32,
    /// At most half the width of the group's mover. Default 0, which is the radius of that mover's body, or 0.3 of the
    /// width of its square of cells.
    pub radius: f32,
    /// World units a second on plain ground. Default 0, which is the speed of the group's mover.
    pub speed: f32,
    /// 1 if the game moves them: it writes their real positions and reads the velocities that they want. Default 0.
    pub is_driven: u32,
    /// The game's own value.
    pub user_data: u64,
}

unsafe impl Plain for WwAgentOptions {}

/// Fills a `WwAgentOptions` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_agent_options_init(options: *mut WwAgentOptions, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(options, size) })
}

impl Default for WwAgentOptions {
    fn default() -> Self {
        let AgentOptions { is_driven, user_data, .. } = AgentOptions::new(GroupId(0));
        Self { size: 0, radius: 0.0, speed: 0.0, is_driven: is_driven.into(), user_data }
    }
}

/// Adds an agent to a group at each position. If one cannot be placed, none is added. One that the game drives may
/// start in the air above a floor. `options` may be null, and so may `out_ids`, which otherwise gets `count` ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_add_agents(
    swarm: WwSwarm,
    group: WwId,
    positions: *const WwVec3,
    count: u32,
    options: *const WwAgentOptions,
    out_ids: *mut WwId,
) -> WwStatus {
    guard(|| {
        let WwAgentOptions { radius, speed, is_driven, user_data, .. } =
            unsafe { pointers::options_or_default(options, "options") }?;
        let options = AgentOptions {
            group: GroupId(group),
            radius: (radius != 0.0).then_some(radius),
            speed: (speed != 0.0).then(|| Speed::new(speed)).transpose()?,
            is_driven: flag(is_driven, "is_driven")?,
            user_data,
        };
        let positions = unsafe { pointers::positions(positions, count, "positions") }?;
        let out_ids = unsafe { pointers::ids_out(out_ids, count) }?;
        out_ids
            .write(with(swarm, |swarm, grid| swarm.add_agents(grid, &options, positions))?.into_iter().map(|id| id.0));
        Ok(())
    })
}

/// Removes agents. Here and below, if one id or value is bad, nothing changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_remove_agents(swarm: WwSwarm, ids: *const WwId, count: u32) -> WwStatus {
    guard(|| {
        let ids = unsafe { read_ids(ids, count) }?;
        swarm.write(|swarm| Ok(swarm.object.remove_agents(ids)?))
    })
}

/// Gives each of `count` agents a speed of its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_speeds(
    swarm: WwSwarm,
    ids: *const WwId,
    speeds: *const f32,
    count: u32,
) -> WwStatus {
    guard(|| {
        let (ids, speeds) = unsafe { (read_ids(ids, count)?, pointers::slice(speeds, count, "speeds")?) };
        swarm.write(|swarm| Ok(swarm.object.set_speeds(ids, speeds)?))
    })
}

/// Gives agents the speed of their group's mover again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_clear_speeds(swarm: WwSwarm, ids: *const WwId, count: u32) -> WwStatus {
    guard(|| {
        let ids = unsafe { read_ids(ids, count) }?;
        swarm.write(|swarm| Ok(swarm.object.clear_speeds(ids)?))
    })
}

/// Gives each of `count` agents a value of the game's own, which comes back in every read-out and event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_user_data(
    swarm: WwSwarm,
    ids: *const WwId,
    values: *const u64,
    count: u32,
) -> WwStatus {
    guard(|| {
        let (ids, values) = unsafe { (read_ids(ids, count)?, pointers::slice(values, count, "values")?) };
        swarm.write(|swarm| Ok(swarm.object.set_user_data(ids, values)?))
    })
}

/// Pauses agents (1) or lets them go on (0). A paused agent stands in the others' way and yields to nobody.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_paused(swarm: WwSwarm, ids: *const WwId, count: u32, is_paused: u32) -> WwStatus {
    guard(|| {
        let (ids, is_paused) = (unsafe { read_ids(ids, count) }?, flag(is_paused, "is_paused")?);
        swarm.write(|swarm| Ok(swarm.object.set_paused(ids, is_paused)?))
    })
}

/// Hands agents to the game's physics (1), or takes them back (0).
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_driven(swarm: WwSwarm, ids: *const WwId, count: u32, is_driven: u32) -> WwStatus {
    guard(|| {
        let (ids, is_driven) = (unsafe { read_ids(ids, count) }?, flag(is_driven, "is_driven")?);
        swarm.write(|swarm| Ok(swarm.object.set_driven(ids, is_driven)?))
    })
}

/// Moves agents to another group. Each takes on its speed and radius, unless it has been given its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_group(swarm: WwSwarm, ids: *const WwId, count: u32, group: WwId) -> WwStatus {
    guard(|| {
        let ids = unsafe { read_ids(ids, count) }?;
        with(swarm, |swarm, grid| swarm.set_group(grid, ids, GroupId(group)))
    })
}

/// Says where agents really are: before each step for those that the game drives, or to teleport any other.
/// One with no floor under it is off the grid until it lands. One on a helper edge stays on it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_positions(
    swarm: WwSwarm,
    ids: *const WwId,
    positions: *const WwVec3,
    count: u32,
) -> WwStatus {
    guard(|| {
        let (ids, positions) = unsafe { (read_ids(ids, count)?, pointers::positions(positions, count, "positions")?) };
        with(swarm, |swarm, grid| swarm.set_positions(grid, ids, positions))
    })
}

/// Sends each agent to a destination of its own, which it goes to instead of its group's targets or its orders.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_destinations(
    swarm: WwSwarm,
    ids: *const WwId,
    destinations: *const WwVec3,
    count: u32,
) -> WwStatus {
    guard(|| {
        let (ids, destinations) =
            unsafe { (read_ids(ids, count)?, pointers::positions(destinations, count, "destinations")?) };
        with(swarm, |swarm, grid| swarm.set_destinations(grid, ids, destinations))
    })
}

/// Sends agents back to their groups' targets. That ends their orders too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_clear_destinations(swarm: WwSwarm, ids: *const WwId, count: u32) -> WwStatus {
    guard(|| {
        let ids = unsafe { read_ids(ids, count) }?;
        swarm.write(|swarm| Ok(swarm.object.clear_destinations(ids)?))
    })
}

/// Puts agents that are on a helper edge down at its far end. Others are left as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_end_rides(swarm: WwSwarm, ids: *const WwId, count: u32) -> WwStatus {
    guard(|| {
        let ids = unsafe { read_ids(ids, count) }?;
        swarm.write(|swarm| Ok(swarm.object.end_rides(ids)?))
    })
}

/// It has no target within range, or no technique that leads anywhere is on.
pub const WW_AGENT_IDLE: u32 = 0;
/// It is under way.
pub const WW_AGENT_MOVING: u32 = 1;
/// A wall or another agent holds it up.
pub const WW_AGENT_BLOCKED: u32 = 2;
/// It has reached its target or destination.
pub const WW_AGENT_ARRIVED: u32 = 3;
/// It is on a helper edge.
pub const WW_AGENT_RIDING: u32 = 4;
/// No route leads to its target or destination. It gathers as near to a target as it can.
pub const WW_AGENT_NO_ROUTE: u32 = 5;
/// There is no floor under it or nearby. It rejoins when there is.
pub const WW_AGENT_OFF_GRID: u32 = 6;
/// It stands behind another that is at rest, or has fled as far as it can.
pub const WW_AGENT_SETTLED: u32 = 7;
/// It is making way for another.
pub const WW_AGENT_YIELDING: u32 = 8;
/// It waits at a traffic stamp that points the other way.
pub const WW_AGENT_WAITING: u32 = 9;
/// It is passing through other agents, or has yet to come free of them.
pub const WW_AGENT_SQUEEZING: u32 = 10;
/// It waits for room on a helper edge.
pub const WW_AGENT_QUEUEING: u32 = 11;
/// It waits for its route, or for its field.
pub const WW_AGENT_PLANNING: u32 = 12;
/// The game has paused it.
pub const WW_AGENT_PAUSED: u32 = 13;
/// It holds its position.
pub const WW_AGENT_HOLDING: u32 = 14;
/// It waits for the game to remove a breakable blocker or fence.
pub const WW_AGENT_BREAKING: u32 = 15;
/// It is in a jump or a drop.
pub const WW_AGENT_LEAPING: u32 = 16;
/// It is on a ladder.
pub const WW_AGENT_CLIMBING: u32 = 17;
/// The ground under it or ahead of it is not loaded. It keeps its place and its orders until that is.
pub const WW_AGENT_UNLOADED: u32 = 18;

/// An agent, as it is after the last step.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwAgent {
    /// Its id.
    pub id: WwId,
    /// Its group.
    pub group: WwId,
    /// The game's own value.
    pub user_data: u64,
    /// Its middle, at the height of the ground.
    pub position: WwVec3,
    /// World units a second, over the last step. For an agent that the game drives, the velocity that it wants.
    pub velocity: WwVec3,
    /// The direction that it looks in, which turns smoothly.
    pub facing: WwVec3,
    /// A `WW_AGENT_` value.
    pub state: u32,
}

unsafe impl Plain for WwAgent {}

impl From<AgentView> for WwAgent {
    fn from(AgentView { id, group, user_data, position, velocity, facing, state }: AgentView) -> Self {
        Self {
            id: id.0,
            group: group.0,
            user_data,
            position: position.into(),
            velocity: velocity.into(),
            facing: facing.into(),
            state: state as u32,
        }
    }
}

fn list_agents(swarm: WwSwarm, workers: &Workers, share: f32, list: ListOut<WwAgent>) -> Outcome {
    // Counting alone must refuse it too.
    crate::check::within("share", share, 0.0..=1.0)?;
    let put = |record: &mut _, agent| pointers::put(record, &WwAgent::from(agent));
    swarm.write(|swarm| {
        swarm.with_owner(|swarm, grid| {
            list.fill_with(swarm.agent_count(), |out| swarm.write_agents(workers, grid, share, out, put))
        })
    })
}

/// Lists every agent. The order never changes, except that new ones take the places of those removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_list_agents(
    swarm: WwSwarm,
    out_agents: *mut WwAgent,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_agents, stride, capacity, out_count, "out_agents") }?;
        list_agents(swarm, &Workers::default(), 1.0, list)
    })
}

/// As `ww_swarm_list_agents`, for drawing between two fixed steps: `share` runs from 0, where the last step began, to 1,
/// where it ended.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_list_agents_between(
    swarm: WwSwarm,
    share: f32,
    out_agents: *mut WwAgent,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_agents, stride, capacity, out_count, "out_agents") }?;
        list_agents(swarm, &Workers::default(), share, list)
    })
}

/// As `ww_swarm_list_agents_between`, with the work spread over threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_list_agents_on(
    swarm: WwSwarm,
    workers: WwWorkers,
    share: f32,
    out_agents: *mut WwAgent,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_agents, stride, capacity, out_count, "out_agents") }?;
        workers.read(|workers| list_agents(swarm, workers, share, list))
    })
}

/// Lists the agents whose middles are within `radius` of `center`, nearest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_list_agents_near(
    swarm: WwSwarm,
    center: WwVec3,
    radius: f32,
    out_agents: *mut WwAgent,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_agents, stride, capacity, out_count, "out_agents") }?;
        swarm.write(|swarm| {
            swarm.with_owner(|swarm, grid| {
                list.fill(swarm.agents_near(grid, center.into(), radius)?.iter().map(|&agent| agent.into()))
            })
        })
    })
}

/// Reads one agent into a record of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_get_agent(swarm: WwSwarm, id: WwId, out_agent: *mut WwAgent, size: u32) -> WwStatus {
    guard(|| {
        let out = unsafe { pointers::record_out(out_agent, size, "out_agent") }?;
        out.write(with(swarm, |swarm, grid| swarm.agent(grid, AgentId(id)))?.into());
        Ok(())
    })
}
