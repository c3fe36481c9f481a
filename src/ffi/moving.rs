//! Replacing a grid with another.

use super::handles::Handle;
use super::status::{Outcome, WwStatus, guard};
use super::{WwDeliveries, WwDesire, WwGrid, WwSwarm, pointers};
use crate::grid::Lattice;
use crate::sync::Bound;
use crate::{Deliveries, DesirePaths, Grid, Swarm};

/// Takes on the features, breakables and tag costs of a grid that it is to replace. Each feature keeps its id and its place in
/// the world. Gives how many are left out, as the cells differ and there is no floor for them. It must have no features of
/// its own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn ww_grid_adopt_features(grid: WwGrid, other: WwGrid, out_lost: *mut u32) -> WwStatus {
    guard(|| {
        let out_lost = unsafe { pointers::out(out_lost, "out_lost") }?;
        let features = other.read(|other| Ok(other.feature_set()?))?;
        let lost = if grid == other { Vec::new() } else { grid.write(|grid| Ok(grid.adopt(features)?))? };
        out_lost.write(lost.len() as u32);
        Ok(())
    })
}

/// The two grids are never locked together.
fn move_to<H, T>(handle: H, grid: WwGrid, move_from: fn(&mut T, Lattice, &Grid) -> crate::Result<()>) -> Outcome
where
    H: Handle<Object = Bound<T>>,
{
    let grid = grid.get()?;
    handle.write(|bound| {
        let old = bound.with_owner(|_, old| crate::Result::<_>::Ok(old.lattice()))?;
        Ok(bound.rebind(&grid, |object, grid| move_from(object, old, grid))?)
    })
}

/// Goes over to a grid that replaces its own, which must still be there. Agents keep their ids, their places in the world,
/// their destinations and their orders. Rides end, and an agent that is too wide for its mover there shrinks to fit.
/// It is refused if the grid lacks the body of a group.
#[unsafe(no_mangle)]
pub extern "C" fn ww_swarm_move_to(swarm: WwSwarm, grid: WwGrid) -> WwStatus {
    guard(|| move_to(swarm, grid, Swarm::move_from))
}

/// Goes over to a grid that replaces its own, which must still be there. Every delivery keeps its id, its places in the world
/// and its timer, which follows the new ground as it would an edit. It is refused if the grid lacks the body of a courier.
#[unsafe(no_mangle)]
pub extern "C" fn ww_deliveries_move_to(deliveries: WwDeliveries, grid: WwGrid) -> WwStatus {
    guard(|| move_to(deliveries, grid, Deliveries::move_from))
}

/// Goes over to a grid that replaces its own, which must still be there. Points keep their ids, and they and real traffic
/// their places in the world. It is refused if the grid lacks the body of their mover.
#[unsafe(no_mangle)]
pub extern "C" fn ww_desire_move_to(desire: WwDesire, grid: WwGrid) -> WwStatus {
    guard(|| move_to(desire, grid, DesirePaths::move_from))
}
