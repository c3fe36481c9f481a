//! Waypoint walkers.

use super::desire::half_life;
use super::graph::WwGraph;
use super::handles::{Handle, with};
use super::pointers::{self, Plain, flag};
use super::status::{Outcome, WwStatus, guard};
use super::values::{WwId, WwVec3};
use crate::sync::Bound;
use crate::{EdgeId, Graph, NodeId, Seconds, Spawn, Speed, WalkerEvent, WalkerId, WalkerOptions, WalkerView, Walkers};

/// Wanderers on a graph that draw their next edge by weight.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwWalkers {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwWalkers {
    type Object = Bound<Walkers, Graph>;
    const NAME: &'static str = "walkers";

    fn id(self) -> u64 {
        self.id
    }
}

/// How walkers choose and learn. An edge's weight is the designer's times a learnt factor, which starts at 1.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwWalkerOptions {
    /// Set by `ww_walker_options_init`.
    pub size: u32,
    /// 1 (the default) if a walker turns back where that is the only way on, 0 if it stops.
    pub turns_back: u32,
    /// Every draw follows from this, the walker's id and how many it has made.
    pub seed: u64,
    /// What a death multiplies the factors of its edge, and of the one taken at the last fork, by. Default 0.7; 1 for no
    /// effect.
    pub danger: f32,
    /// What an arrival multiplies its edge's factor by. Default 1, for no effect. The edge taken at a fork has to wait
    /// until the walker gets to the next fork, finishes or stops.
    pub reinforcement: f32,
    /// Default 0.05.
    pub least_factor: f32,
    /// Default 20.
    pub greatest_factor: f32,
    /// The seconds in which a factor fades half way back to 1, or 0 (the default) for never.
    pub half_life: f64,
}

unsafe impl Plain for WwWalkerOptions {}

/// Fills a `WwWalkerOptions` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_walker_options_init(options: *mut WwWalkerOptions, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(options, size) })
}

impl Default for WwWalkerOptions {
    fn default() -> Self {
        let WalkerOptions {
            seed,
            turns_back,
            danger,
            reinforcement,
            factor_bounds: [least_factor, greatest_factor],
            ..
        } = WalkerOptions::default();
        Self {
            size: 0,
            turns_back: turns_back.into(),
            seed,
            danger,
            reinforcement,
            least_factor,
            greatest_factor,
            half_life: 0.0,
        }
    }
}

/// A speed of 0 hands a walker to the game.
fn read_speed(speed: f32) -> Outcome<Option<Speed>> {
    Ok((speed != 0.0).then(|| Speed::new(speed)).transpose()?)
}

/// Makes a flock on a graph, with no walkers yet. `options` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_walkers_create(
    graph: WwGraph,
    options: *const WwWalkerOptions,
    out_walkers: *mut WwWalkers,
) -> WwStatus {
    guard(|| {
        let options = unsafe { pointers::options_or_default(options, "options") }?;
        let walkers = Walkers::new(WalkerOptions {
            seed: options.seed,
            turns_back: flag(options.turns_back, "turns_back")?,
            danger: options.danger,
            reinforcement: options.reinforcement,
            factor_bounds: [options.least_factor, options.greatest_factor],
            half_life: half_life(options.half_life)?,
        })?;
        let out_walkers = unsafe { pointers::out(out_walkers, "out_walkers") }?;
        out_walkers.write(WwWalkers { id: WwWalkers::register(Bound::new(walkers, &graph.get()?))? });
        Ok(())
    })
}

/// Frees a flock.
#[unsafe(no_mangle)]
pub extern "C" fn ww_walkers_destroy(walkers: WwWalkers) -> WwStatus {
    guard(|| walkers.destroy())
}

/// What new walkers are like.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct WwSpawn {
    /// Set by `ww_spawn_init`.
    pub size: u32,
    /// How fast the library moves them. Default 1.
    pub speed: f32,
    /// Where they start, or 0 for a random start node each.
    pub node: WwId,
    /// The game's own value.
    pub user_data: u64,
    /// 1 if the game moves them instead, and calls `ww_walkers_report_arrivals`.
    pub is_steered: u32,
    /// Leave it 0.
    pub reserved: u32,
}

unsafe impl Plain for WwSpawn {}

/// Fills a `WwSpawn` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_spawn_init(spawn: *mut WwSpawn, size: u32) -> WwStatus {
    guard(|| unsafe { pointers::init(spawn, size) })
}

impl Default for WwSpawn {
    fn default() -> Self {
        Self { size: 0, speed: Speed::ONE.get(), node: 0, user_data: 0, is_steered: 0, reserved: 0 }
    }
}

/// Adds `count` walkers, each with its first edge chosen. `spawn` and `out_ids` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_walkers_spawn(
    walkers: WwWalkers,
    spawn: *const WwSpawn,
    count: u32,
    out_ids: *mut WwId,
) -> WwStatus {
    guard(|| {
        let WwSpawn { speed, node, user_data, is_steered, .. } =
            unsafe { pointers::options_or_default(spawn, "spawn") }?;
        let speed = if flag(is_steered, "is_steered")? { None } else { Some(Speed::new(speed)?) };
        let spawn = Spawn { node: (node != 0).then_some(NodeId(node)), speed, user_data };
        let out_ids = unsafe { pointers::ids_out(out_ids, count) }?;
        out_ids.write(
            with(walkers, |walkers, graph| walkers.spawn(graph, spawn, count as usize))?.into_iter().map(|id| id.0),
        );
        Ok(())
    })
}

/// Moves the walkers that the game does not steer, and lets what was learnt fade.
#[unsafe(no_mangle)]
pub extern "C" fn ww_walkers_step(walkers: WwWalkers, seconds: f64) -> WwStatus {
    guard(|| with(walkers, |walkers, graph| walkers.step(graph, Seconds::new(seconds)?)))
}

/// Says that these walkers have got to their next waypoints. Each chooses another, or finishes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_walkers_report_arrivals(walkers: WwWalkers, ids: *const WwId, count: u32) -> WwStatus {
    guard(|| {
        let ids = unsafe { pointers::slice(ids.cast::<WalkerId>(), count, "ids") }?;
        with(walkers, |walkers, graph| walkers.report_arrivals(graph, ids))
    })
}

/// Removes a walker, and makes the edge that it was on less likely, and the one that it took at its last fork.
#[unsafe(no_mangle)]
pub extern "C" fn ww_walkers_report_death(walkers: WwWalkers, id: WwId) -> WwStatus {
    guard(|| walkers.write(|walkers| Ok(walkers.object.report_death(WalkerId(id))?)))
}

/// Removes a walker, and learns nothing from it.
#[unsafe(no_mangle)]
pub extern "C" fn ww_walkers_remove(walkers: WwWalkers, id: WwId) -> WwStatus {
    guard(|| walkers.write(|walkers| Ok(walkers.object.remove(WalkerId(id))?)))
}

/// Changes how fast the library moves a walker, or with 0 hands it to the game.
#[unsafe(no_mangle)]
pub extern "C" fn ww_walkers_set_speed(walkers: WwWalkers, id: WwId, speed: f32) -> WwStatus {
    guard(|| walkers.write(|walkers| Ok(walkers.object.set_speed(WalkerId(id), read_speed(speed)?)?)))
}

/// A walker, as it is now.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwWalker {
    /// Its id.
    pub id: WwId,
    /// The game's own value.
    pub user_data: u64,
    /// The waypoint that it is heading for, or has stopped at.
    pub next: WwId,
    /// The edge that it is on, or 0 while it is stopped or turning back from a removed one.
    pub edge: WwId,
    /// Where it is. One that the game steers stays at the waypoint that it last reached.
    pub position: WwVec3,
    /// Where its next waypoint is.
    pub target: WwVec3,
    /// 1 if it has no way on. It tries again when the graph changes.
    pub is_stopped: u32,
    /// Always 0.
    pub reserved: u32,
}

unsafe impl Plain for WwWalker {}

impl From<WalkerView> for WwWalker {
    fn from(WalkerView { id, user_data, next, edge, position, target, is_stopped }: WalkerView) -> Self {
        Self {
            id: id.0,
            user_data,
            next: next.0,
            edge: edge.map_or(0, |edge| edge.0),
            position: position.into(),
            target: target.into(),
            is_stopped: is_stopped.into(),
            reserved: 0,
        }
    }
}

/// Lists every walker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_walkers_list(
    walkers: WwWalkers,
    out_walkers: *mut WwWalker,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_walkers, stride, capacity, out_count, "out_walkers") }?;
        walkers.read(|walkers| list.fill(walkers.object.walkers().map(WwWalker::from)))
    })
}

/// Reads one walker into a record of `size` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_walkers_get(
    walkers: WwWalkers,
    id: WwId,
    out_walker: *mut WwWalker,
    size: u32,
) -> WwStatus {
    guard(|| {
        let out = unsafe { pointers::record_out(out_walker, size, "out_walker") }?;
        out.write(walkers.read(|walkers| Ok(walkers.object.walker(WalkerId(id))?))?.into());
        Ok(())
    })
}

/// An edge's weight now, with what has been learnt.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_walkers_get_weight(walkers: WwWalkers, edge: WwId, out_weight: *mut f32) -> WwStatus {
    guard(|| {
        let out_weight = unsafe { pointers::out(out_weight, "out_weight") }?;
        out_weight.write(with(walkers, |walkers, graph| walkers.weight(graph, EdgeId(edge)))?);
        Ok(())
    })
}

/// One edge's part in a flow preview.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwFlow {
    /// The edge.
    pub edge: WwId,
    /// Its expected share of all crossings.
    pub share: f32,
    /// Always 0.
    pub reserved: u32,
}

unsafe impl Plain for WwFlow {}

/// Works out where walkers would go, if those from `starts` (or with none, from every start node) each made `crossings`
/// crossings or finished first. Lists every edge, in the order of `ww_graph_list_edges`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_walkers_preview_flow(
    walkers: WwWalkers,
    starts: *const WwId,
    start_count: u32,
    crossings: u32,
    out_flows: *mut WwFlow,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let starts = unsafe { pointers::slice(starts.cast::<NodeId>(), start_count, "starts") }?;
        let list = unsafe { pointers::list_out(out_flows, stride, capacity, out_count, "out_flows") }?;
        let flows = with(walkers, |walkers, graph| walkers.preview_flow(graph, starts, crossings))?;
        list.fill(flows.into_iter().map(|(edge, share)| WwFlow { edge: edge.0, share, reserved: 0 }))
    })
}

/// It got to an end node, and is gone.
pub const WW_WALKER_FINISHED: u32 = 0;
/// It got to a node with no way on.
pub const WW_WALKER_STOPPED: u32 = 1;
/// Its edge or its next waypoint was removed, and it heads for this node instead.
pub const WW_WALKER_DIVERTED: u32 = 2;
/// The graph has no node left, and it is gone.
pub const WW_WALKER_LOST: u32 = 3;

/// Something that happened to a walker.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct WwWalkerEvent {
    /// Which walker.
    pub walker: WwId,
    /// Its own value.
    pub user_data: u64,
    /// Where.
    pub node: WwId,
    /// A `WW_WALKER_` value.
    pub kind: u32,
    /// Always 0.
    pub reserved: u32,
}

unsafe impl Plain for WwWalkerEvent {}

impl From<WalkerEvent> for WwWalkerEvent {
    fn from(WalkerEvent { walker, user_data, kind, node }: WalkerEvent) -> Self {
        Self { walker: walker.0, user_data, node: node.0, kind: kind as u32, reserved: 0 }
    }
}

/// Takes the oldest events, as many as fit. `out_dropped`, which may be null, gets how many a full queue has ever lost.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_walkers_poll_events(
    walkers: WwWalkers,
    out_events: *mut WwWalkerEvent,
    stride: u32,
    capacity: u32,
    out_count: *mut u32,
    out_dropped: *mut u64,
) -> WwStatus {
    guard(|| {
        let list = unsafe { pointers::list_out(out_events, stride, capacity, out_count, "out_events") }?;
        let out_dropped = unsafe { pointers::maybe_out(out_dropped, "out_dropped") }?;
        walkers.write(|walkers| list.poll(walkers.object.events(), out_dropped))
    })
}

/// A hash of the walkers and what they have learnt. Two games that differ here have gone out of step.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_walkers_checksum(walkers: WwWalkers, out_checksum: *mut u64) -> WwStatus {
    guard(|| {
        let out_checksum = unsafe { pointers::out(out_checksum, "out_checksum") }?;
        out_checksum.write(walkers.read(|walkers| Ok(walkers.object.checksum()))?);
        Ok(())
    })
}
