//! Saving and loading. A `_save` function fills `out_bytes` as a list does: null only counts. A `_load` function makes a
//! new object, and a `_restore` function puts a live one back, keeping its handle.

use super::handles::{Handle, with};
use super::status::{WwStatus, guard};
use super::{
    WwConvoys, WwDeliveries, WwDesire, WwFollower, WwGraph, WwGrid, WwPawns, WwRooms, WwSwarm, WwWalkers, pointers,
};
use crate::sync::Bound;
use crate::{ConvoyPlanner, Deliveries, DesirePaths, Follower, Graph, Grid, Pawns, Rooms, Swarm, Walkers};

/// Saves a grid. With `out_bytes` null, it only gives the count of bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_save(
    grid: WwGrid,
    out_bytes: *mut u8,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let out_bytes = unsafe { pointers::bytes_out(out_bytes, capacity, out_count) }?;
        out_bytes.fill_bytes(&grid.read(|grid| Ok(grid.save()?))?)
    })
}

/// Makes a new object from a save of a grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_load(bytes: *const u8, count: u32, out_grid: *mut WwGrid) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        let out_grid = unsafe { pointers::out(out_grid, "out_grid") }?;
        let grid = Grid::load(bytes)?;
        out_grid.write(WwGrid { id: WwGrid::register(grid)? });
        Ok(())
    })
}

/// Puts a grid back as saved, keeping the handle. To whatever works on it, that is one large edit.
/// The save must have the same cell size and diagonal rules.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_restore(grid: WwGrid, bytes: *const u8, count: u32) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        grid.write(|grid| Ok(grid.restore(bytes)?))
    })
}

/// Saves a graph. With `out_bytes` null, it only gives the count of bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_graph_save(
    graph: WwGraph,
    out_bytes: *mut u8,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let out_bytes = unsafe { pointers::bytes_out(out_bytes, capacity, out_count) }?;
        out_bytes.fill_bytes(&graph.read(|graph| Ok(graph.save()?))?)
    })
}

/// Makes a new object from a save of a graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_graph_load(bytes: *const u8, count: u32, out_graph: *mut WwGraph) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        let out_graph = unsafe { pointers::out(out_graph, "out_graph") }?;
        let graph = Graph::load(bytes)?;
        out_graph.write(WwGraph { id: WwGraph::register(graph)? });
        Ok(())
    })
}

/// Puts a graph back as saved, keeping the handle. To whatever works on it, that is one large edit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_graph_restore(graph: WwGraph, bytes: *const u8, count: u32) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        graph.write(|graph| Ok(graph.restore(bytes)?))
    })
}

/// Saves a swarm. With `out_bytes` null, it only gives the count of bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_save(
    swarm: WwSwarm,
    out_bytes: *mut u8,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let out_bytes = unsafe { pointers::bytes_out(out_bytes, capacity, out_count) }?;
        out_bytes.fill_bytes(&with(swarm, |swarm, grid| swarm.save(grid))?)
    })
}

/// Makes a new object from a save of a swarm. The grid must be as it was then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_load(
    grid: WwGrid,
    bytes: *const u8,
    count: u32,
    out_swarm: *mut WwSwarm,
) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        let out_swarm = unsafe { pointers::out(out_swarm, "out_swarm") }?;
        let grid = grid.get()?;
        let swarm = Bound::new(grid.read(|grid| Swarm::load(grid, bytes))?, &grid);
        out_swarm.write(WwSwarm { id: WwSwarm::register(swarm)? });
        Ok(())
    })
}

/// Puts a swarm back as saved, keeping the handle. Restore the grid first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_swarm_restore(swarm: WwSwarm, bytes: *const u8, count: u32) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        with(swarm, |swarm, grid| Swarm::load(grid, bytes).map(|loaded| *swarm = loaded))
    })
}

/// Saves a follower. With `out_bytes` null, it only gives the count of bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_follower_save(
    follower: WwFollower,
    out_bytes: *mut u8,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let out_bytes = unsafe { pointers::bytes_out(out_bytes, capacity, out_count) }?;
        out_bytes.fill_bytes(&with(follower, |follower, grid| follower.save(grid))?)
    })
}

/// Makes a new object from a save of a follower. The grid must be as it was then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_follower_load(
    grid: WwGrid,
    bytes: *const u8,
    count: u32,
    out_follower: *mut WwFollower,
) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        let out_follower = unsafe { pointers::out(out_follower, "out_follower") }?;
        let grid = grid.get()?;
        let follower = Bound::new(grid.read(|grid| Follower::load(grid, bytes))?, &grid);
        out_follower.write(WwFollower { id: WwFollower::register(follower)? });
        Ok(())
    })
}

/// Puts a follower back as saved, keeping the handle. Restore the grid first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_follower_restore(follower: WwFollower, bytes: *const u8, count: u32) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        with(follower, |follower, grid| Follower::load(grid, bytes).map(|loaded| *follower = loaded))
    })
}

/// Saves running timers and calibration. With `out_bytes` null, it only gives the count of bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_deliveries_save(
    deliveries: WwDeliveries,
    out_bytes: *mut u8,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let out_bytes = unsafe { pointers::bytes_out(out_bytes, capacity, out_count) }?;
        out_bytes.fill_bytes(&with(deliveries, |deliveries, grid| deliveries.save(grid))?)
    })
}

/// Makes a new object from a save of running timers and calibration. The grid must be as it was then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_deliveries_load(
    grid: WwGrid,
    bytes: *const u8,
    count: u32,
    out_deliveries: *mut WwDeliveries,
) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        let out_deliveries = unsafe { pointers::out(out_deliveries, "out_deliveries") }?;
        let grid = grid.get()?;
        let deliveries = Bound::new(grid.read(|grid| Deliveries::load(grid, bytes))?, &grid);
        out_deliveries.write(WwDeliveries { id: WwDeliveries::register(deliveries)? });
        Ok(())
    })
}

/// Puts running timers and calibration back as saved, keeping the handle. Restore the grid first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_deliveries_restore(deliveries: WwDeliveries, bytes: *const u8, count: u32) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        with(deliveries, |deliveries, grid| Deliveries::load(grid, bytes).map(|loaded| *deliveries = loaded))
    })
}

/// Saves desire paths. With `out_bytes` null, it only gives the count of bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_desire_save(
    desire: WwDesire,
    out_bytes: *mut u8,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let out_bytes = unsafe { pointers::bytes_out(out_bytes, capacity, out_count) }?;
        out_bytes.fill_bytes(&with(desire, |desire, grid| desire.save(grid))?)
    })
}

/// Makes a new object from a save of desire paths. The grid must be as it was then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_desire_load(
    grid: WwGrid,
    bytes: *const u8,
    count: u32,
    out_desire: *mut WwDesire,
) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        let out_desire = unsafe { pointers::out(out_desire, "out_desire") }?;
        let grid = grid.get()?;
        let desire = Bound::new(grid.read(|grid| DesirePaths::load(grid, bytes))?, &grid);
        out_desire.write(WwDesire { id: WwDesire::register(desire)? });
        Ok(())
    })
}

/// Puts desire paths back as saved, keeping the handle. Restore the grid first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_desire_restore(desire: WwDesire, bytes: *const u8, count: u32) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        with(desire, |desire, grid| DesirePaths::load(grid, bytes).map(|loaded| *desire = loaded))
    })
}

/// Saves walkers. With `out_bytes` null, it only gives the count of bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_walkers_save(
    walkers: WwWalkers,
    out_bytes: *mut u8,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let out_bytes = unsafe { pointers::bytes_out(out_bytes, capacity, out_count) }?;
        out_bytes.fill_bytes(&with(walkers, |walkers, graph| walkers.save(graph))?)
    })
}

/// Makes a new object from a save of walkers. The graph must be as it was then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_walkers_load(
    graph: WwGraph,
    bytes: *const u8,
    count: u32,
    out_walkers: *mut WwWalkers,
) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        let out_walkers = unsafe { pointers::out(out_walkers, "out_walkers") }?;
        let graph = graph.get()?;
        let walkers = Bound::new(graph.read(|graph| Walkers::load(graph, bytes))?, &graph);
        out_walkers.write(WwWalkers { id: WwWalkers::register(walkers)? });
        Ok(())
    })
}

/// Puts walkers back as saved, keeping the handle. Restore the graph first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_walkers_restore(walkers: WwWalkers, bytes: *const u8, count: u32) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        with(walkers, |walkers, graph| Walkers::load(graph, bytes).map(|loaded| *walkers = loaded))
    })
}

/// Saves what a convoy planner remembers. With `out_bytes` null, it only gives the count of bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_convoys_save(
    convoys: WwConvoys,
    out_bytes: *mut u8,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let out_bytes = unsafe { pointers::bytes_out(out_bytes, capacity, out_count) }?;
        out_bytes.fill_bytes(&with(convoys, |convoys, graph| convoys.save(graph))?)
    })
}

/// Makes a new object from a save of what a convoy planner remembers. The graph must be as it was then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_convoys_load(
    graph: WwGraph,
    bytes: *const u8,
    count: u32,
    out_convoys: *mut WwConvoys,
) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        let out_convoys = unsafe { pointers::out(out_convoys, "out_convoys") }?;
        let graph = graph.get()?;
        let convoys = Bound::new(graph.read(|graph| ConvoyPlanner::load(graph, bytes))?, &graph);
        out_convoys.write(WwConvoys { id: WwConvoys::register(convoys)? });
        Ok(())
    })
}

/// Puts what a convoy planner remembers back as saved, keeping the handle. Restore the graph first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_convoys_restore(convoys: WwConvoys, bytes: *const u8, count: u32) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        with(convoys, |convoys, graph| ConvoyPlanner::load(graph, bytes).map(|loaded| *convoys = loaded))
    })
}

/// Saves pawns. With `out_bytes` null, it only gives the count of bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_pawns_save(
    pawns: WwPawns,
    out_bytes: *mut u8,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let out_bytes = unsafe { pointers::bytes_out(out_bytes, capacity, out_count) }?;
        out_bytes.fill_bytes(&with(pawns, |pawns, grid| pawns.save(grid))?)
    })
}

/// Makes a new object from a save of pawns. The grid must be as it was then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_pawns_load(
    grid: WwGrid,
    bytes: *const u8,
    count: u32,
    out_pawns: *mut WwPawns,
) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        let out_pawns = unsafe { pointers::out(out_pawns, "out_pawns") }?;
        let grid = grid.get()?;
        let pawns = Bound::new(grid.read(|grid| Pawns::load(grid, bytes))?, &grid);
        out_pawns.write(WwPawns { id: WwPawns::register(pawns)? });
        Ok(())
    })
}

/// Puts pawns back as saved, keeping the handle. Restore the grid first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_pawns_restore(pawns: WwPawns, bytes: *const u8, count: u32) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        with(pawns, |pawns, grid| Pawns::load(grid, bytes).map(|loaded| *pawns = loaded))
    })
}

/// Saves rooms. With `out_bytes` null, it only gives the count of bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_rooms_save(
    rooms: WwRooms,
    out_bytes: *mut u8,
    capacity: u32,
    out_count: *mut u32,
) -> WwStatus {
    guard(|| {
        let out_bytes = unsafe { pointers::bytes_out(out_bytes, capacity, out_count) }?;
        out_bytes.fill_bytes(&with(rooms, |rooms, grid| rooms.save(grid))?)
    })
}

/// Makes a new object from a save of rooms. The grid must be as it was then.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_rooms_load(
    grid: WwGrid,
    bytes: *const u8,
    count: u32,
    out_rooms: *mut WwRooms,
) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        let out_rooms = unsafe { pointers::out(out_rooms, "out_rooms") }?;
        let grid = grid.get()?;
        let rooms = Bound::new(grid.read(|grid| Rooms::load(grid, bytes))?, &grid);
        out_rooms.write(WwRooms { id: WwRooms::register(rooms)? });
        Ok(())
    })
}

/// Puts rooms back as saved, keeping the handle. Restore the grid first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_rooms_restore(rooms: WwRooms, bytes: *const u8, count: u32) -> WwStatus {
    guard(|| {
        let bytes = unsafe { pointers::slice(bytes, count, "bytes") }?;
        with(rooms, |rooms, grid| Rooms::load(grid, bytes).map(|loaded| *rooms = loaded))
    })
}
