//! The questions that a game asks of a grid: routes, fields, the scout, fields of view, previews, junctions, the audit and what an editor draws.

mod audit;
mod field;
mod junctions;
mod preview;
mod reach;
mod rooms;
mod route;
mod scout;
mod sketch;
mod trips;
mod view;

pub use self::audit::{AuditOptions, Finding, FindingKind};
pub use self::field::{Cover, CoverQuery, Field, FieldQuery, NextStep, Reached};
pub use self::junctions::Junction;
pub use self::reach::Reach;
pub(crate) use self::route::timed_stretch;
pub(crate) use self::route::warmup::{Wait, Warmup, district_side};
pub use self::route::{Ends, Route, RouteJob, RoutePoint, RouteQuery, RouteState, RouteStyle};
pub use self::scout::{Hit, Scatter, Scout};
pub use self::sketch::{FloorEdge, FloorPatch};
pub use self::trips::Nearest;
pub use self::view::Sight;
