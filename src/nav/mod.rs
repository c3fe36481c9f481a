//! The [`Grid`] that a game holds: a level, the links and indexes of each class of mover, and the queries on them.

mod audit;
mod bake_job;
mod closest;
mod edits;
mod field;
mod field_times;
mod grid;
mod ground;
mod history;
mod junctions;
mod network;
mod places;
mod preview;
mod queries;
mod reach;
mod route;
mod route_job;
mod save;
mod scout;
mod shaping;
mod stops;
mod straighten;

pub use audit::{AuditOptions, Finding, FindingKind};
pub use bake_job::{BakeJob, BakeRequest};
pub use field::{Field, FieldExtras, FieldQuery, NextStep, Reached};
pub use grid::{FloorInfo, Grid, GridStats};
pub(crate) use history::{History, Touch};
pub use junctions::Junction;
pub(crate) use network::Network;
pub(crate) use places::if_any;
pub use queries::Nearest;
pub use reach::Reach;
pub use route::{Ends, Route, RouteExtras, RouteOptions, RoutePoint, RouteState};
pub use route_job::RouteJob;
pub use scout::{Hit, Scatter, Scout};
pub(crate) use stops::timed_stretch;
