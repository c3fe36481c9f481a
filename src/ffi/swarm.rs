//! Swarms: making, stepping and watching one.

use super::grid::WwGrid;
use super::handles::{Handle, with};
use super::pointers::{self, Plain, flag};
use super::status::{Outcome, WwStatus, guard, invalid};
use super::values::{WwId, WwVec3};
use super::workers::WwWorkers;
use crate::sync::Bound;
use crate::{Disc, Seconds, Swarm, SwarmEvent, SwarmOptions, SwarmStats, Techniques, TrafficArrow, check};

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
/// Stamp a heading on doorways and narrow corridors, and wait at a stamp that points the other way.
pub const WW_TECHNIQUE_TRAFFIC: u32 = 8;
/// Make floors with agents on them dearer in the field, so that the crowd spreads over other routes.
pub const WW_TECHNIQUE_CROWD_WEIGHT: u32 = 16;
/// When blocked for longer still, back off in a random direction.
pub const WW_TECHNIQUE_UNCROWD: u32 = 32;
/// Give way to an agent that is held up and has less far to go; where that fails, squeeze past.
pub const WW_TECHNIQUE_RIGHT_OF_WAY: u32 = 64;

/// How a swarm behaves. The waits are seconds, 15 at most.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwSwarmOptions {
    /// Set by `ww_swarm_options_init`.
    pub size: u32,
    /// The `WW_TECHNIQUE_` bits that are on. Default all.
    pub techniques: u32,
    /// Every random draw follows from this, the agent's id and the step.
    pub seed: u64,
    /// How long an agent is blocked before it sidesteps. Default 1.
    pub sidestep_after: f64,
    /// How long an agent is blocked before it backs off. Default 2.
    pub uncrowd_after: f64,
    /// How long right of way may fail an agent before it squeezes past. Default 4.
    pub squeeze_after: f64,
    /// How long a traffic stamp lasts unused. Default 1.
    pub stamp_lapses_after: f64,
    /// How long an agent waits at a stamp before its own side gets a turn. Default 3.
    pub stamp_turns_after: f64,
    /// How many seconds a field may lag behind a moving target; its rebuilding is spread over them. Default 0.5.
    pub field_lag: f64,
    /// 0 forbids squeezes. Default 1.
    pub allows_squeezes: u32,
    /// How many plain steps more a floor costs with an agent on it, up to 255. Default 2.
    pub occupied_weight: u32,
    /// How many it costs instead when that agent is blocked or at rest. Default 5.
    pub blocked_weight: u32,
    /// How many routes to agents' own destinations one step plans. Default 8.
    pub routes_per_step: u32,
}

unsafe impl Plain for WwSwarmOptions {}

/// Fills a `WwSwarmOptions` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_options_init(options: *mut WwSwarmOptions, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(options, size) })
}

impl Default for WwSwarmOptions {
    fn default() -> Self {
        SwarmOptions::default().into()
    }
}

impl From<SwarmOptions> for WwSwarmOptions {
    fn from(options: SwarmOptions) -> Self {
        Self {
            size: 0,
            techniques: options.techniques.bits(),
            seed: options.seed,
            sidestep_after: options.sidestep_after.get(),
            uncrowd_after: options.uncrowd_after.get(),
            squeeze_after: options.squeeze_after.or(SwarmOptions::default().squeeze_after).unwrap_or_default().get(),
            stamp_lapses_after: options.stamp_lapses_after.get(),
            stamp_turns_after: options.stamp_turns_after.get(),
            field_lag: options.field_lag.get(),
            allows_squeezes: options.squeeze_after.is_some().into(),
            occupied_weight: options.occupied_weight.into(),
            blocked_weight: options.blocked_weight.into(),
            routes_per_step: options.routes_per_step,
        }
    }
}

unsafe fn read_options(options: *const WwSwarmOptions) -> Outcome<SwarmOptions> {
    let options = unsafe { pointers::options_or_default(options, "options") }?;
    let bits = options.techniques;
    let unknown = || invalid(format_args!("techniques is {bits:#x}, which has a bit that is no WW_TECHNIQUE_ value"));
    Ok(SwarmOptions {
        seed: options.seed,
        techniques: Techniques::from_bits(bits).ok_or_else(unknown)?,
        sidestep_after: Seconds::named("sidestep_after", options.sidestep_after)?,
        uncrowd_after: Seconds::named("uncrowd_after", options.uncrowd_after)?,
        squeeze_after: flag(options.allows_squeezes, "allows_squeezes")?
            .then_some(Seconds::named("squeeze_after", options.squeeze_after)?),
        stamp_lapses_after: Seconds::named("stamp_lapses_after", options.stamp_lapses_after)?,
        stamp_turns_after: Seconds::named("stamp_turns_after", options.stamp_turns_after)?,
        field_lag: Seconds::named("field_lag", options.field_lag)?,
        occupied_weight: check::within("occupied_weight", options.occupied_weight, 0..=255)? as u8,
        blocked_weight: check::within("blocked_weight", options.blocked_weight, 0..=255)? as u8,
        routes_per_step: options.routes_per_step,
    })
}

/// Makes a swarm on a grid, with no groups or agents. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_create(
    grid: WwGrid,
    options: *const WwSwarmOptions,
    out_swarm: *mut WwSwarm,
) -> WwStatus {
    guard(|| {
        let swarm = Swarm::new(unsafe { read_options(options) }?)?;
        let out_swarm = unsafe { pointers::out(out_swarm, "out_swarm") }?;
        out_swarm.write(WwSwarm { id: WwSwarm::register(Bound::new(swarm, &grid.get()?))? });
        Ok(())
    })
}

/// Frees a swarm.
#[unsafe(no_mangle)]
pub extern "C" fn ww_swarm_destroy(swarm: WwSwarm) -> WwStatus {
    guard(|| swarm.destroy())
}

/// Reads how a swarm behaves. Set `out_options->size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_get_options(swarm: WwSwarm, out_options: *mut WwSwarmOptions) -> WwStatus {
    guard(|| {
        let out_options = unsafe { pointers::sized_out(out_options, "out_options") }?;
        out_options.write(swarm.read(|swarm| Ok(*swarm.object.options()))?.into());
        Ok(())
    })
}

/// Changes how a swarm behaves, from the next step. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_options(swarm: WwSwarm, options: *const WwSwarmOptions) -> WwStatus {
    guard(|| {
        let options = unsafe { read_options(options) }?;
        swarm.write(|swarm| Ok(swarm.object.set_options(options)?))
    })
}

/// A body of the game's own, such as the player's, that pushes agents aside.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwDisc {
    /// Its middle, at the height of its feet.
    pub position: WwVec3,
    /// In world units.
    pub radius: f32,
}

unsafe impl Plain for WwDisc {}

/// Replaces the moving discs. Call it as often as they move. An agent that touches a disc over its target has arrived.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_discs(swarm: WwSwarm, discs: *const WwDisc, count: u32) -> WwStatus {
    guard(|| {
        let discs = unsafe { pointers::slice(discs.cast::<Disc>(), count, "discs") }?;
        with(swarm, |swarm, grid| swarm.set_discs(grid, discs))
    })
}

/// Moves every agent by `seconds`. A long step is made in several parts, so it is as safe as a short one.
#[unsafe(no_mangle)]
pub extern "C" fn ww_swarm_step(swarm: WwSwarm, seconds: f64) -> WwStatus {
    guard(|| with(swarm, |swarm, grid| swarm.step(grid, Seconds::new(seconds)?)))
}

/// As `ww_swarm_step`, with the work spread over threads. The result is the same to the last bit.
#[unsafe(no_mangle)]
pub extern "C" fn ww_swarm_step_on(swarm: WwSwarm, workers: WwWorkers, seconds: f64) -> WwStatus {
    guard(|| {
        let shared = swarm.get()?;
        workers.read(|workers| {
            shared.write(|swarm| {
                Ok(swarm.with_owner(|swarm, grid| swarm.step_on(workers, grid, Seconds::new(seconds)?))?)
            })
        })
    })
}

/// It came within the stop distance of its target or destination.
pub const WW_SWARM_EVENT_ARRIVED: u32 = 0;
/// It found that no route leads there.
pub const WW_SWARM_EVENT_UNREACHABLE: u32 = 1;
/// A target came within its group's aggro range, or into sight.
pub const WW_SWARM_EVENT_NOTICED: u32 = 2;
/// No target is within that range any more.
pub const WW_SWARM_EVENT_LOST: u32 = 3;
/// It got on a helper edge.
pub const WW_SWARM_EVENT_RIDE_STARTED: u32 = 4;
/// It got off.
pub const WW_SWARM_EVENT_RIDE_ENDED: u32 = 5;
/// It began to squeeze past others.
pub const WW_SWARM_EVENT_SQUEEZED: u32 = 6;
/// The game drives it, and it has made no headway for two seconds.
pub const WW_SWARM_EVENT_STUCK: u32 = 7;
/// It has stopped before a breakable blocker or fence, and goes on when the game removes that.
pub const WW_SWARM_EVENT_BREAKING: u32 = 8;
/// It has carried out an order.
pub const WW_SWARM_EVENT_ORDER_DONE: u32 = 9;
/// It cannot carry out an order, as the place is cut off or the one that it follows is gone.
pub const WW_SWARM_EVENT_ORDER_FAILED: u32 = 10;
/// It began a jump, a drop or a climb.
pub const WW_SWARM_EVENT_LEAP_STARTED: u32 = 11;
/// It came to the end of one.
pub const WW_SWARM_EVENT_LEAP_ENDED: u32 = 12;

/// Something that happened to an agent.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwSwarmEvent {
    /// Which agent.
    pub agent: WwId,
    /// Its own value.
    pub user_data: u64,
    /// The helper edge when a ride starts or ends, else 0.
    pub helper_edge: WwId,
    /// A `WW_SWARM_EVENT_` value.
    pub kind: u32,
    /// Always 0.
    pub reserved: u32,
    /// Which of its group's targets it reached, noticed, lost or cannot reach, by its place in their list.
    pub target: u32,
    /// 1 if the event is about one.
    pub has_target: u32,
    /// The order that is done or has failed, else 0.
    pub order: WwId,
    /// The blocker or fence that it has stopped before, else 0.
    pub breakable: WwId,
    /// A `WW_GAIT_` value: of what kind a leap is, when it starts or ends.
    pub gait: u32,
    /// The velocity that a leap starts with. A body that the game drives keeps its level part until the leap ends.
    pub launch: WwVec3,
}

unsafe impl Plain for WwSwarmEvent {}

impl From<SwarmEvent> for WwSwarmEvent {
    fn from(
        SwarmEvent { kind, agent, user_data, helper_edge, target, order, breakable, gait, launch }: SwarmEvent,
    ) -> Self {
        Self {
            agent: agent.0,
            user_data,
            helper_edge: helper_edge.map_or(0, |edge| edge.0),
            kind: kind as u32,
            reserved: 0,
            target: target.unwrap_or(0),
            has_target: target.is_some().into(),
            order: order.map_or(0, |order| order.0),
            breakable: breakable.map_or(0, |breakable| breakable.0),
            gait: gait as u32,
            launch: launch.into(),
        }
    }
}

/// Takes the oldest events, as many as fit. `out_dropped`, which may be null, gets how many a full queue has ever lost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_poll_events(
    swarm: WwSwarm,
    out_events: *mut WwSwarmEvent,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
    out_dropped: *mut u64,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_events, stride, capacity, out_count, "out_events") }?;
        let out_dropped = unsafe { pointers::maybe_out(out_dropped, "out_dropped") }?;
        swarm.write(|swarm| list.poll(swarm.object.events(), out_dropped))
    })
}

/// A traffic stamp, for drawing.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwTrafficArrow {
    /// The middle of the floor that it is on.
    pub position: WwVec3,
    /// The direction that has the way there.
    pub heading: WwVec3,
}

unsafe impl Plain for WwTrafficArrow {}

/// Lists the traffic stamps, in no particular order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_list_traffic(
    swarm: WwSwarm,
    out_arrows: *mut WwTrafficArrow,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_arrows, stride, capacity, out_count, "out_arrows") }?;
        let arrow =
            |TrafficArrow { position, heading }| WwTrafficArrow { position: position.into(), heading: heading.into() };
        swarm.write(|swarm| swarm.with_owner(|swarm, grid| list.fill(swarm.traffic(grid).map(arrow))))
    })
}

/// How large a swarm is, and how often right of way has failed it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwSwarmInfo {
    /// Set this to sizeof the struct before the call.
    pub size: u32,
    /// How many agents there are.
    pub agent_count: u32,
    /// How often an agent has begun to squeeze past others.
    pub squeeze_count: u64,
    /// Bytes that follow the count of agents.
    pub agent_bytes: u64,
    /// Bytes that follow the ground in use: the fields, crowd weights and stamps.
    pub field_bytes: u64,
    /// How often a step or an order has put off some of its work for lack of memory. The swarm goes on, but from then on
    /// it may differ from one that had the memory.
    pub setback_count: u64,
}

unsafe impl Plain for WwSwarmInfo {}

/// Counts a swarm's agents, squeezes and memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_get_info(swarm: WwSwarm, out_info: *mut WwSwarmInfo) -> WwStatus {
    guard(|| {
        let out_info = unsafe { pointers::sized_out(out_info, "out_info") }?;
        let SwarmStats { agents, squeezes, agent_bytes, field_bytes, setbacks } =
            swarm.read(|swarm| Ok(swarm.object.stats()))?;
        out_info.write(WwSwarmInfo {
            size: 0,
            agent_count: agents as u32,
            squeeze_count: squeezes,
            agent_bytes: agent_bytes as u64,
            field_bytes: field_bytes as u64,
            setback_count: setbacks,
        });
        Ok(())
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
