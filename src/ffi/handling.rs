//! How a swarm's agents handle, what teams may do to each other, and how far an agent has got.

use super::agents::read_ids;
use super::handles::{Handle, with};
use super::pointers::{self, Plain, flag};
use super::status::{WwStatus, guard};
use super::swarm::WwSwarm;
use super::values::{WwId, WwVec3};
use crate::{AgentId, AgentProgress, Handling, Seconds, TeamRules};

/// How an agent moves, and how it stands up to others.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwHandling {
    /// Set by `ww_handling_init`.
    pub size: u32,
    /// World units a second that it gains or sheds in a second. Default 0, which is at once.
    pub acceleration: f32,
    /// Radians a second. With a turn rate, it walks the way that it faces. Default 0, which is at once.
    pub turn_rate: f32,
    /// It makes way for heavier agents, is never pushed by lighter ones, and divides an impulse by this. Default 1.
    pub mass: f32,
    /// From 0, the default, to 31.
    pub team: u32,
    /// It has arrived when its edge is this near its target or destination. Default -1, which is as its group says.
    pub stop_distance: f32,
}

const AS_THE_GROUP_SAYS: f32 = -1.0;

unsafe impl Plain for WwHandling {}

/// Fills a `WwHandling` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_handling_init(handling: *mut WwHandling, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(handling, size) })
}

impl Default for WwHandling {
    fn default() -> Self {
        Handling::default().into()
    }
}

impl From<Handling> for WwHandling {
    fn from(Handling { acceleration, turn_rate, mass, team, stop_distance }: Handling) -> Self {
        Self {
            size: 0,
            acceleration: acceleration.unwrap_or(0.0),
            turn_rate: turn_rate.unwrap_or(0.0),
            mass,
            team,
            stop_distance: stop_distance.unwrap_or(AS_THE_GROUP_SAYS),
        }
    }
}

impl From<WwHandling> for Handling {
    fn from(WwHandling { acceleration, turn_rate, mass, team, stop_distance, .. }: WwHandling) -> Self {
        Self {
            acceleration: (acceleration != 0.0).then_some(acceleration),
            turn_rate: (turn_rate != 0.0).then_some(turn_rate),
            mass,
            team,
            stop_distance: (stop_distance != AS_THE_GROUP_SAYS).then_some(stop_distance),
        }
    }
}

/// Gives all of these agents one acceleration, turn rate, mass, team and stop distance. `handling` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_handling(
    swarm: WwSwarm,
    ids: *const WwId,
    count: u32,
    handling: *const WwHandling,
) -> WwStatus {
    guard(|| {
        let ids = unsafe { read_ids(ids, count) }?;
        let handling = unsafe { pointers::options_or_default(handling, "handling") }?;
        swarm.write(|swarm| Ok(swarm.object.set_handling(ids, handling.into())?))
    })
}

/// Reads how an agent handles. Set `out_handling->size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_get_handling(swarm: WwSwarm, id: WwId, out_handling: *mut WwHandling) -> WwStatus {
    guard(|| {
        let out_handling = unsafe { pointers::sized_out(out_handling, "out_handling") }?;
        out_handling.write(swarm.read(|swarm| Ok(swarm.object.handling(AgentId(id))?))?.into());
        Ok(())
    })
}

/// What one team's agents may do to others. Each mask has bit `n` for team `n`, the team's own included.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwTeamRules {
    /// Set by `ww_team_rules_init`.
    pub size: u32,
    /// The teams that make way for it. Default all.
    pub pushes: u32,
    /// The teams that it may squeeze through where there is no way round. Default all.
    pub squeezes_through: u32,
}

unsafe impl Plain for WwTeamRules {}

/// Fills a `WwTeamRules` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_team_rules_init(rules: *mut WwTeamRules, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(rules, size) })
}

impl Default for WwTeamRules {
    fn default() -> Self {
        TeamRules::default().into()
    }
}

impl From<TeamRules> for WwTeamRules {
    fn from(TeamRules { pushes, squeezes_through }: TeamRules) -> Self {
        Self { size: 0, pushes, squeezes_through }
    }
}

/// Says whom a team's agents may push, and squeeze through. `rules` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_team_rules(swarm: WwSwarm, team: u32, rules: *const WwTeamRules) -> WwStatus {
    guard(|| {
        let WwTeamRules { pushes, squeezes_through, .. } = unsafe { pointers::options_or_default(rules, "rules") }?;
        swarm.write(|swarm| Ok(swarm.object.set_team_rules(team, TeamRules { pushes, squeezes_through })?))
    })
}

/// Reads what a team's agents may do to others. Set `out_rules->size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_get_team_rules(swarm: WwSwarm, team: u32, out_rules: *mut WwTeamRules) -> WwStatus {
    guard(|| {
        let out_rules = unsafe { pointers::sized_out(out_rules, "out_rules") }?;
        out_rules.write(swarm.read(|swarm| Ok(swarm.object.team_rules(team)?))?.into());
        Ok(())
    })
}

/// Has agents hold their positions (1), or lets them go on (0). Nothing moves one that does, and routes go round it.
/// Unlike a paused agent, it still turns toward its goal and notices targets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_set_holding(
    swarm: WwSwarm,
    ids: *const WwId,
    count: u32,
    is_holding: u32,
) -> WwStatus {
    guard(|| {
        let (ids, is_holding) = (unsafe { read_ids(ids, count) }?, flag(is_holding, "is_holding")?);
        swarm.write(|swarm| Ok(swarm.object.set_holding(ids, is_holding)?))
    })
}

/// Knocks agents back. Each gains its impulse over its mass as a velocity, and slides as far as that would take it in a
/// quarter of a second, unless a wall or fence stops it. It shoves those that it runs into. The upward part counts for nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_add_impulses(
    swarm: WwSwarm,
    ids: *const WwId,
    impulses: *const WwVec3,
    count: u32,
) -> WwStatus {
    guard(|| {
        let (ids, impulses) = unsafe { (read_ids(ids, count)?, pointers::positions(impulses, count, "impulses")?) };
        with(swarm, |swarm, grid| swarm.add_impulses(grid, ids, impulses))
    })
}

/// It is under way, or has nowhere to go.
pub const WW_ARRIVAL_PENDING: u32 = 0;
/// It is within its stop distance of its target or destination.
pub const WW_ARRIVAL_AT_GOAL: u32 = 1;
/// It has stopped short, because others are in the way, there is no route, or nobody can stand there.
pub const WW_ARRIVAL_AS_NEAR_AS_POSSIBLE: u32 = 2;

/// How far an agent has got.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwAgentProgress {
    /// How long its route takes at its speed, if nobody is in the way.
    pub seconds_left: f64,
    /// The first point of that route.
    pub next_corner: WwVec3,
    /// 1 if it has a route, without which those two are 0.
    pub has_route: u32,
    /// A `WW_ARRIVAL_` value.
    pub arrival: u32,
    /// Which of its group's targets it is bound for, by its place in their list.
    pub target: u32,
    /// 1 if it is bound for one.
    pub has_target: u32,
    /// Always 0.
    pub reserved: u32,
    /// The blocker or fence that it waits before, else 0.
    pub breakable: WwId,
}

unsafe impl Plain for WwAgentProgress {}

impl From<AgentProgress> for WwAgentProgress {
    fn from(AgentProgress { arrival, target, next_corner, time_left, breakable }: AgentProgress) -> Self {
        Self {
            seconds_left: time_left.map_or(0.0, Seconds::get),
            next_corner: next_corner.unwrap_or_default().into(),
            has_route: next_corner.is_some().into(),
            arrival: arrival as u32,
            target: target.unwrap_or(0),
            has_target: target.is_some().into(),
            reserved: 0,
            breakable: breakable.map_or(0, |breakable| breakable.0),
        }
    }
}

/// Reads how far an agent has got into a record of `size` bytes. For one that follows its group or marches in an
/// order, this costs a route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_get_progress(
    swarm: WwSwarm,
    id: WwId,
    out_progress: *mut WwAgentProgress,
    size: u32,
) -> WwStatus {
    guard(|| {
        let out = unsafe { pointers::record_out(out_progress, size, "out_progress") }?;
        out.write(with(swarm, |swarm, grid| swarm.progress(grid, AgentId(id)))?.into());
        Ok(())
    })
}

/// A corner that an agent has yet to pass.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwAgentCorner {
    /// Where it is.
    pub position: WwVec3,
}

unsafe impl Plain for WwAgentCorner {}

/// Lists the corners that an agent has yet to pass, ending at its goal. There are none if it has no route, or flees. For one
/// that follows its group this is the quickest route, from which a crowd may turn it aside.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_list_route_ahead(
    swarm: WwSwarm,
    id: WwId,
    out_corners: *mut WwAgentCorner,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_corners, stride, capacity, out_count, "out_corners") }?;
        let corners = with(swarm, |swarm, grid| swarm.route_ahead(grid, AgentId(id)))?;
        list.fill(corners.into_iter().map(|position| WwAgentCorner { position: position.into() }))
    })
}
