//! The [`Grid`] that a game holds: a level, the links and indexes of each class of mover, and the queries on them.

mod audit;
mod closest;
mod edits;
mod field;
mod grid;
mod ground;
mod junctions;
mod network;
mod places;
mod preview;
mod queries;
mod route;
mod route_job;
mod save;
mod stops;
mod straighten;

pub use audit::{AuditOptions, Finding, FindingKind};
pub use field::{Field, FieldQuery, NextStep, Reached};
pub use grid::{FloorInfo, Grid, GridStats};
pub use junctions::Junction;
pub(crate) use network::Network;
pub(crate) use places::if_any;
pub use queries::Nearest;
pub use route::{Ends, Route, RouteOptions, RoutePoint, RouteState};
pub use route_job::RouteJob;
