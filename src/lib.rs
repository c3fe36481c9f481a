//! Navigation for games.
// Only the documentation reads the README, so that an edit to it rebuilds no library.
#![cfg_attr(any(doc, doctest), doc = concat!("\n", include_str!("../README.md")))]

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
#[doc = include_str!("../docs/rust.md")]
struct Manual;
