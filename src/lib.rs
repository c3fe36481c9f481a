//! Wendway.

mod check;
mod checksum;
mod error;
mod grid;
pub mod limits;
mod memory;
mod nav;
mod search;
mod swarm;
mod units;

pub use error::{Error, NoRoute, Result, Unplaced};
pub use glam::Vec3;
pub use grid::*;
pub use nav::*;
pub use swarm::*;
pub use units::{Budget, CostFactor, Progress, Seconds, Speed, Tags};
