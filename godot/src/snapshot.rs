//! Snapshots, which are the same in 2D and 3D.

use crate::prelude::*;

/// One moment of a grid, a graph or a system, for its `take_snapshot` and `roll_back`. Unlike a save it cannot leave the
/// game, and it is far quicker to take and to go back to. Reuse one, and it reuses its memory.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct WendwaySnapshot {
    snapshot: ww::Snapshot,
}

pub type SnapshotRef = Option<Gd<WendwaySnapshot>>;

pub fn with_snapshot(snapshot: SnapshotRef, call: impl FnOnce(&mut ww::Snapshot) -> ww::Result<()>) -> ww::Result<()> {
    snapshot.map_or_else(|| mistake("the snapshot is null"), |mut held| call(&mut held.bind_mut().snapshot))
}
