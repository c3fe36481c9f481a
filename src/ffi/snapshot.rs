//! Snapshots. Each object has a `_take_snapshot` function that fills one, and a `_roll_back` function that goes back to it.

use super::handles::{Handle, with};
use super::status::{WwStatus, guard};
use super::{
    WwConvoys, WwDeliveries, WwDesire, WwFollower, WwGraph, WwGrid, WwPawns, WwRooms, WwSwarm, WwWalkers, pointers,
};
use crate::Snapshot;

/// One moment of a grid, a graph or a system. Unlike a save it cannot leave the process, and it is far quicker to take
/// and to go back to. Reuse one, and it reuses its memory.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WwSnapshot {
    /// Opaque; 0 is null.
    pub id: u64,
}

impl Handle for WwSnapshot {
    type Object = Snapshot;
    const NAME: &'static str = "snapshot";

    fn id(self) -> u64 {
        self.id
    }
}

/// Makes an empty snapshot.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_snapshot_create(out_snapshot: *mut WwSnapshot) -> WwStatus {
    guard(|| {
        let out_snapshot = unsafe { pointers::out(out_snapshot, "out_snapshot") }?;
        out_snapshot.write(WwSnapshot { id: WwSnapshot::register(Snapshot::default())? });
        Ok(())
    })
}

/// Frees a snapshot, and whatever its grid or graph kept for it.
#[unsafe(no_mangle)]
pub extern "C" fn ww_snapshot_destroy(snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.destroy())
}

/// Notes how a grid is now. Until the snapshot is freed or taken again, every edit keeps what it replaces.
#[unsafe(no_mangle)]
pub extern "C" fn ww_grid_take_snapshot(grid: WwGrid, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.write(|snapshot| grid.read(|grid| Ok(grid.take_snapshot(snapshot)?))))
}

/// Puts a grid back as it was in one of its own snapshots, at the cost of the edits between then and now. Every other
/// snapshot stays good, the later ones too.
#[unsafe(no_mangle)]
pub extern "C" fn ww_grid_roll_back(grid: WwGrid, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.read(|snapshot| grid.write(|grid| Ok(grid.roll_back(snapshot)?))))
}

/// Notes how a graph is now. Until the snapshot is freed or taken again, every edit keeps what it replaces.
#[unsafe(no_mangle)]
pub extern "C" fn ww_graph_take_snapshot(graph: WwGraph, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.write(|snapshot| graph.read(|graph| Ok(graph.take_snapshot(snapshot)?))))
}

/// Puts a graph back as it was in one of its own snapshots, at the cost of the edits between then and now. Every other
/// snapshot stays good, the later ones too.
#[unsafe(no_mangle)]
pub extern "C" fn ww_graph_roll_back(graph: WwGraph, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.read(|snapshot| graph.write(|graph| Ok(graph.roll_back(snapshot)?))))
}

/// Notes how a swarm is now.
#[unsafe(no_mangle)]
pub extern "C" fn ww_swarm_take_snapshot(swarm: WwSwarm, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.write(|snapshot| with(swarm, |swarm, grid| swarm.take_snapshot(grid, snapshot))))
}

/// Puts a swarm back as it was in a snapshot. Roll the grid back first, if it has been edited.
#[unsafe(no_mangle)]
pub extern "C" fn ww_swarm_roll_back(swarm: WwSwarm, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.read(|snapshot| with(swarm, |swarm, grid| swarm.roll_back(grid, snapshot))))
}

/// Notes how a follower is now.
#[unsafe(no_mangle)]
pub extern "C" fn ww_follower_take_snapshot(follower: WwFollower, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.write(|snapshot| with(follower, |follower, grid| follower.take_snapshot(grid, snapshot))))
}

/// Puts a follower back as it was in a snapshot. Roll the grid back first, if it has been edited.
#[unsafe(no_mangle)]
pub extern "C" fn ww_follower_roll_back(follower: WwFollower, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.read(|snapshot| with(follower, |follower, grid| follower.roll_back(grid, snapshot))))
}

/// Notes how running timers and calibration are now.
#[unsafe(no_mangle)]
pub extern "C" fn ww_deliveries_take_snapshot(deliveries: WwDeliveries, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.write(|snapshot| with(deliveries, |deliveries, grid| deliveries.take_snapshot(grid, snapshot))))
}

/// Puts running timers and calibration back as they were in a snapshot. Roll the grid back first, if it has been edited.
#[unsafe(no_mangle)]
pub extern "C" fn ww_deliveries_roll_back(deliveries: WwDeliveries, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.read(|snapshot| with(deliveries, |deliveries, grid| deliveries.roll_back(grid, snapshot))))
}

/// Notes how desire paths are now.
#[unsafe(no_mangle)]
pub extern "C" fn ww_desire_take_snapshot(desire: WwDesire, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.write(|snapshot| with(desire, |desire, grid| desire.take_snapshot(grid, snapshot))))
}

/// Puts desire paths back as they were in a snapshot. Roll the grid back first, if it has been edited.
#[unsafe(no_mangle)]
pub extern "C" fn ww_desire_roll_back(desire: WwDesire, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.read(|snapshot| with(desire, |desire, grid| desire.roll_back(grid, snapshot))))
}

/// Notes how walkers are now.
#[unsafe(no_mangle)]
pub extern "C" fn ww_walkers_take_snapshot(walkers: WwWalkers, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.write(|snapshot| with(walkers, |walkers, graph| walkers.take_snapshot(graph, snapshot))))
}

/// Puts walkers back as they were in a snapshot. Roll the graph back first, if it has been edited.
#[unsafe(no_mangle)]
pub extern "C" fn ww_walkers_roll_back(walkers: WwWalkers, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.read(|snapshot| with(walkers, |walkers, graph| walkers.roll_back(graph, snapshot))))
}

/// Notes how a convoy planner is now.
#[unsafe(no_mangle)]
pub extern "C" fn ww_convoys_take_snapshot(convoys: WwConvoys, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.write(|snapshot| with(convoys, |convoys, graph| convoys.take_snapshot(graph, snapshot))))
}

/// Puts a convoy planner back as it was in a snapshot. Roll the graph back first, if it has been edited.
#[unsafe(no_mangle)]
pub extern "C" fn ww_convoys_roll_back(convoys: WwConvoys, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.read(|snapshot| with(convoys, |convoys, graph| convoys.roll_back(graph, snapshot))))
}

/// Notes how pawns are now.
#[unsafe(no_mangle)]
pub extern "C" fn ww_pawns_take_snapshot(pawns: WwPawns, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.write(|snapshot| with(pawns, |pawns, grid| pawns.take_snapshot(grid, snapshot))))
}

/// Puts pawns back as they were in a snapshot. Roll the grid back first, if it has been edited.
#[unsafe(no_mangle)]
pub extern "C" fn ww_pawns_roll_back(pawns: WwPawns, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.read(|snapshot| with(pawns, |pawns, grid| pawns.roll_back(grid, snapshot))))
}

/// Notes how rooms are now.
#[unsafe(no_mangle)]
pub extern "C" fn ww_rooms_take_snapshot(rooms: WwRooms, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.write(|snapshot| with(rooms, |rooms, grid| rooms.take_snapshot(grid, snapshot))))
}

/// Puts rooms back as they were in a snapshot. Roll the grid back first, if it has been edited.
#[unsafe(no_mangle)]
pub extern "C" fn ww_rooms_roll_back(rooms: WwRooms, snapshot: WwSnapshot) -> WwStatus {
    guard(|| snapshot.read(|snapshot| with(rooms, |rooms, grid| rooms.roll_back(grid, snapshot))))
}
