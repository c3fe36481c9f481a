//! The C ABI. Every export has the same three beats: the panic guard, checked arguments, one call into safe Rust.
//!
//! # Safety
//!
//! The contract is the same for every function. Each pointer is null or valid, for the length of the call, for what
//! the header says that it points to: one struct of the `size` that it states, or so many items at the given stride.
//! Outputs do not overlap inputs. The `unsafe` blocks in the exports do nothing but pass that promise on to
//! `pointers`, which checks all that can be checked.
#![allow(unsafe_code, clippy::missing_safety_doc, clippy::undocumented_unsafe_blocks, reason = "stated once, above")]

mod handles;
mod pointers;

// The header follows from the list below: each `#` starts a chapter, and each module is a section. A function goes to the
// chapter of the object that it is named for, wherever it is written. Blank lines keep rustfmt from sorting the modules.

// # Statuses and values
mod status;

mod values;

mod memory;

// # Grids
mod grid;

mod bodies;

mod build;

mod features;

mod edits;

mod breakables;

mod tag_costs;

mod queries;

mod scout;

mod sight;

mod drawing;

// # Routes
mod route;

// # Distance fields
mod field;

// # Followers
mod follower;

// # Scenery
mod scenery;

// # Workers
mod workers;

// # Bake jobs
mod bake_job;

// # Region jobs
mod streaming;

// # Swarms
mod swarm;

mod groups;

mod agents;
mod characters;

mod handling;

mod extents;

mod orders;

// # Pawns
mod pawns;

// # Rooms
mod rooms;

// # Deliveries and quotes
mod delivery;

// # Desire paths
mod desire;

// # Graphs
mod graph;

// # Walkers
mod walkers;

// # Convoys and plans
mod convoy;

// # Convoy jobs
mod convoy_job;

// # Audits
mod audit;

// # Snapshots
mod snapshot;

mod save;

mod moving;

pub use self::{agents::*, groups::*, handling::*, save::*, status::*, swarm::*, values::*, workers::*};
pub use self::{audit::*, build::*, edits::*, features::*, field::*, grid::*, queries::*, route::*};
pub use self::{bake_job::*, bodies::*, breakables::*, orders::*, scenery::*, scout::*, tag_costs::*};
pub use self::{convoy::*, convoy_job::*, delivery::*, desire::*, graph::*, snapshot::*, streaming::*, walkers::*};
pub use self::{drawing::*, extents::*, follower::*, memory::*, moving::*, pawns::*, rooms::*, sight::*};
