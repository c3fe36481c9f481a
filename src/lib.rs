#![doc = include_str!("../README.md")]

mod arena;
mod bake;
mod character;
mod check;
mod checksum;
mod convoy;
mod delivery;
mod desire;
mod dice;
mod error;
mod events;
#[cfg(feature = "ffi")]
pub mod ffi;
mod follower;
mod graph;
mod grid;
mod level;
pub mod limits;
mod links;
mod lists;
mod memory;
mod pawns;
mod query;
mod rooms;
mod save;
mod search;
mod snapshot;
mod space;
mod swarm;
pub mod sync;
mod units;
mod waypoints;
mod workers;

pub use bake::*;
pub use character::{AgentState, FollowerEvents, FollowerOptions, Footing, Steering};
pub use convoy::*;
pub use delivery::*;
pub use desire::*;
pub use error::{Error, NoRoute, Result, Unplaced};
pub use events::Events;
pub use follower::*;
pub use glam::{Vec2, Vec3};
pub use graph::*;
pub use grid::*;
pub use level::*;
pub use pawns::*;
pub use query::*;
pub use rooms::*;
pub use save::SAVE_VERSION;
pub use snapshot::Snapshot;
pub use space::*;
pub use swarm::*;
pub use units::{Budget, CostFactor, Progress, Seconds, Speed, Tags};
pub use waypoints::*;
pub use workers::Workers;

/// Versions of the library with the same number give the same bits from the same calls. Keep it with a replay.
pub const SIMULATION_VERSION: u32 = 3;

/// Runs the samples in the manual.
#[cfg(doctest)]
#[doc = concat!(include_str!("../docs/grid.md"), include_str!("../docs/queries.md"), include_str!("../docs/baking.md"))]
#[doc = concat!(include_str!("../docs/saving.md"), include_str!("../docs/audit.md"), include_str!("../docs/swarm.md"))]
#[doc = concat!(include_str!("../docs/delivery.md"), include_str!("../docs/desire.md"), include_str!("../docs/orders.md"))]
#[doc = concat!(include_str!("../docs/waypoints.md"), include_str!("../docs/convoy.md"), include_str!("../docs/bodies.md"))]
#[doc = concat!(include_str!("../docs/any-angle.md"), include_str!("../docs/scout.md"))]
#[doc = concat!(include_str!("../docs/streaming.md"), include_str!("../docs/rollback.md"), include_str!("../docs/follower.md"))]
#[doc = concat!(include_str!("../docs/hexagons.md"), include_str!("../docs/pawns.md"), include_str!("../docs/sight.md"))]
#[doc = include_str!("../docs/rooms.md")]
struct Manual;
