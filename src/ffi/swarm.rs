//! Swarms.

use super::grid::WwGrid;
use super::handles::{Handle, with};
use super::pointers::{self, Plain};
use super::status::{Outcome, WwStatus, guard, invalid};
use super::values::{WwId, WwMover, WwVec3, read_mover};
use crate::sync::Bound;
use crate::{AgentId, AgentOptions, AgentView, GroupId, GroupOptions, Seconds, Speed, Swarm, SwarmOptions, Techniques};

/// Agents in groups, each group chasing its targets without entering walls or each other.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwSwarm {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwSwarm {
    type Object = Bound<Swarm>;
    const NAME: &'static str = "swarm";

    fn id(self) -> u64 {
        self.id
    }
}

/// Where the field gives no lead, head straight for the target and slide along whatever is in the way.
pub const WW_TECHNIQUE_DIRECT_CHASE: u32 = 1;
/// When blocked for a while, try a random diagonal that still leans toward the target.
pub const WW_TECHNIQUE_SIDESTEP: u32 = 2;
/// Follow a distance field, going straight to the farthest point of it that the body can.
pub const WW_TECHNIQUE_FIELD: u32 = 4;
/// When blocked for longer still, back off in a random direction.
pub const WW_TECHNIQUE_UNCROWD: u32 = 8;
/// Give way to an agent that is held up and has less far to go.
pub const WW_TECHNIQUE_RIGHT_OF_WAY: u32 = 16;

fn techniques(bits: u32) -> Outcome<Techniques> {
    Techniques::from_bits(bits)
        .ok_or_else(|| invalid(format_args!("techniques is {bits:#x}, which has a bit that is no WW_TECHNIQUE_ value")))
}

/// How a swarm behaves.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwSwarmOptions {
    /// Set by `ww_swarm_options_init`.
    pub size: u32,
    /// The `WW_TECHNIQUE_` bits that are on. Default all.
    pub techniques: u32,
    /// Every random draw follows from this, the agent's id and the step.
    pub seed: u64,
    /// How many seconds an agent is blocked before it sidesteps. Default 1.
    pub sidestep_after: f64,
    /// How many seconds an agent is blocked before it backs off. Default 2.
    pub uncrowd_after: f64,
    /// How many seconds a field may lag behind a moving target; its rebuilding is spread over them. Default 0.5.
    pub field_lag: f64,
}

unsafe impl Plain for WwSwarmOptions {}

/// Fills a `WwSwarmOptions` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_options_init(options: *mut WwSwarmOptions, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(options, size) })
}

impl Default for WwSwarmOptions {
    fn default() -> Self {
        let SwarmOptions { seed, techniques, sidestep_after, uncrowd_after, field_lag } = SwarmOptions::default();
        Self {
            size: 0,
            techniques: techniques.bits(),
            seed,
            sidestep_after: sidestep_after.get(),
            uncrowd_after: uncrowd_after.get(),
            field_lag: field_lag.get(),
        }
    }
}

/// Makes a swarm on a grid, with no groups or agents. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_create(
    grid: WwGrid,
    options: *const WwSwarmOptions,
    out_swarm: *mut WwSwarm,
) -> WwStatus {
    guard(|| {
        let options = unsafe { pointers::options_or_default(options, "options") }?;
        let out_swarm = unsafe { pointers::out(out_swarm, "out_swarm") }?;
        let swarm = Swarm::new(SwarmOptions {
            seed: options.seed,
            techniques: techniques(options.techniques)?,
            sidestep_after: Seconds::named("sidestep_after", options.sidestep_after)?,
            uncrowd_after: Seconds::named("uncrowd_after", options.uncrowd_after)?,
            field_lag: Seconds::named("field_lag", options.field_lag)?,
        });
        out_swarm.write(WwSwarm { id: WwSwarm::register(Bound::new(swarm, &grid.get()?))? });
        Ok(())
    })
}

/// Frees a swarm.
#[unsafe(no_mangle)]
pub extern "C" fn ww_swarm_destroy(swarm: WwSwarm) -> WwStatus {
    guard(|| swarm.destroy())
}

/// Says which `WW_TECHNIQUE_` bits are on, from the next step.
#[unsafe(no_mangle)]
pub extern "C" fn ww_swarm_set_techniques(swarm: WwSwarm, techniques: u32) -> WwStatus {
    guard(|| {
        let techniques = self::techniques(techniques)?;
        swarm.write(|swarm| {
            swarm.object.set_techniques(techniques);
            Ok(())
        })
    })
}

/// What a group is like.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwGroupOptions {
    /// Set by `ww_group_options_init`.
    pub size: u32,
    /// An agent has arrived when its edge is this near a target. Default 0.25.
    pub stop_distance: f32,
}

unsafe impl Plain for WwGroupOptions {}

/// Fills a `WwGroupOptions` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_group_options_init(options: *mut WwGroupOptions, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(options, size) })
}

impl Default for WwGroupOptions {
    fn default() -> Self {
        Self { size: 0, stop_distance: GroupOptions::default().stop_distance }
    }
}

/// Adds a group, with no target yet. `mover` gives its agents' size in cells and their tags, and its speed decides
/// between a lift and the stairs. Either struct may be null; a null mover has the agents' default speed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_add_group(
    swarm: WwSwarm,
    options: *const WwGroupOptions,
    mover: *const WwMover,
    out_group: *mut WwId,
) -> WwStatus {
    guard(|| {
        let WwGroupOptions { stop_distance, .. } = unsafe { pointers::options_or_default(options, "options") }?;
        let mover = if mover.is_null() { GroupOptions::default().mover } else { unsafe { read_mover(mover) }? };
        let out_group = unsafe { pointers::out(out_group, "out_group") }?;
        out_group.write(with(swarm, |swarm, grid| swarm.add_group(grid, GroupOptions { mover, stop_distance }))?.0);
        Ok(())
    })
}

/// Removes a group and its agents.
#[unsafe(no_mangle)]
pub extern "C" fn ww_swarm_remove_group(swarm: WwSwarm, group: WwId) -> WwStatus {
    guard(|| swarm.write(|swarm| Ok(swarm.object.remove_group(GroupId(group))?)))
}

/// Says what a group chases; each agent goes for the nearest. Call it as often as the targets move.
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

/// What new agents are like.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwAgentOptions {
    /// Set by `ww_agent_options_init`.
    pub size: u32,
    /// At most half the width of the group's mover. Default 0.3.
    pub radius: f32,
    /// World units a second on plain ground. Default 4.
    pub speed: f32,
    /// Leave it 0.
    pub reserved: u32,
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
        let AgentOptions { radius, speed, user_data, .. } = AgentOptions::new(GroupId(0));
        Self { size: 0, radius, speed: speed.get(), reserved: 0, user_data }
    }
}

/// Adds an agent to a group at each position. If one cannot be placed, none is added.
/// `options` may be null, and so may `out_ids`, which otherwise gets `count` ids.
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
        let WwAgentOptions { radius, speed, user_data, .. } =
            unsafe { pointers::options_or_default(options, "options") }?;
        let options = AgentOptions { group: GroupId(group), radius, speed: Speed::new(speed)?, user_data };
        let positions = unsafe { pointers::positions(positions, count, "positions") }?;
        let out_ids = unsafe { pointers::ids_out(out_ids, count) }?;
        out_ids
            .write(with(swarm, |swarm, grid| swarm.add_agents(grid, &options, positions))?.into_iter().map(|id| id.0));
        Ok(())
    })
}

/// Removes agents. If one id is unknown, none is removed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_remove_agents(swarm: WwSwarm, ids: *const WwId, count: u32) -> WwStatus {
    guard(|| {
        let ids = unsafe { pointers::slice(ids.cast::<AgentId>(), count, "ids") }?;
        swarm.write(|swarm| Ok(swarm.object.remove_agents(ids)?))
    })
}

/// Gives each of `count` agents a new speed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_speeds(
    swarm: WwSwarm,
    ids: *const WwId,
    speeds: *const f32,
    count: u32,
) -> WwStatus {
    guard(|| {
        let ids = unsafe { pointers::slice(ids.cast::<AgentId>(), count, "ids") }?;
        let speeds = unsafe { pointers::slice(speeds, count, "speeds") }?;
        swarm.write(|swarm| Ok(swarm.object.set_speeds(ids, speeds)?))
    })
}

/// Gives each of `count` agents a value of the game's own, which comes back in every read-out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_user_data(
    swarm: WwSwarm,
    ids: *const WwId,
    values: *const u64,
    count: u32,
) -> WwStatus {
    guard(|| {
        let ids = unsafe { pointers::slice(ids.cast::<AgentId>(), count, "ids") }?;
        let values = unsafe { pointers::slice(values, count, "values") }?;
        swarm.write(|swarm| Ok(swarm.object.set_user_data(ids, values)?))
    })
}

/// Moves every agent by `seconds`. A long step is made in several parts, so it is as safe as a short one.
#[unsafe(no_mangle)]
pub extern "C" fn ww_swarm_step(swarm: WwSwarm, seconds: f64) -> WwStatus {
    guard(|| with(swarm, |swarm, grid| swarm.step(grid, Seconds::new(seconds)?)))
}

/// Its group has no target, or no technique that leads anywhere is on.
pub const WW_AGENT_IDLE: u32 = 0;
/// It is under way.
pub const WW_AGENT_MOVING: u32 = 1;
/// A wall or another agent holds it up.
pub const WW_AGENT_BLOCKED: u32 = 2;
/// It has reached its target.
pub const WW_AGENT_ARRIVED: u32 = 3;
/// It is on a helper edge.
pub const WW_AGENT_RIDING: u32 = 4;
/// No route leads to a target.
pub const WW_AGENT_NO_ROUTE: u32 = 5;
/// Its floor is gone and there is none nearby. It rejoins when one appears.
pub const WW_AGENT_OFF_GRID: u32 = 6;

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
    /// Its middle, at the height of its floor.
    pub position: WwVec3,
    /// World units a second.
    pub velocity: WwVec3,
    /// A `WW_AGENT_` value.
    pub state: u32,
    /// Always 0.
    pub reserved: u32,
}

unsafe impl Plain for WwAgent {}

impl From<AgentView> for WwAgent {
    fn from(AgentView { id, group, user_data, position, velocity, state }: AgentView) -> Self {
        Self {
            id: id.0,
            group: group.0,
            user_data,
            position: position.into(),
            velocity: velocity.into(),
            state: state as u32,
            reserved: 0,
        }
    }
}

/// Lists every agent. The order holds until one is removed, when the last takes its place.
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
        swarm.write(|swarm| swarm.with_owner(|swarm, grid| list.fill(swarm.agents(grid).map(WwAgent::from))))
    })
}

/// Reads one agent into a record of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_get_agent(swarm: WwSwarm, id: WwId, out_agent: *mut WwAgent, size: u32) -> WwStatus {
    guard(|| {
        let mut count = 0;
        let list = unsafe { pointers::list_out(out_agent, size, 1, &raw mut count, "out_agent") }?;
        list.fill(std::iter::once(with(swarm, |swarm, grid| swarm.agent(grid, AgentId(id)))?.into()))
    })
}

/// A hash of a swarm's agents, groups and targets. Two games that differ here have gone out of step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_checksum(swarm: WwSwarm, out_checksum: *mut u64) -> WwStatus {
    guard(|| {
        let out_checksum = unsafe { pointers::out(out_checksum, "out_checksum") }?;
        out_checksum.write(swarm.read(|swarm| Ok(swarm.object.checksum()))?);
        Ok(())
    })
}
