//! The C ABI. Every export has the same three beats: the panic guard, checked arguments, one call into safe Rust.
//!
//! # Safety
//!
//! The contract is the same for every function. Each pointer is null or valid, for the length of the call, for what
//! the header says that it points to: one struct of the `size` that it states, or so many items at the given stride.
//! Outputs do not overlap inputs. The `unsafe` blocks in the exports do nothing but pass that promise on to
//! `pointers`, which checks all that can be checked.
#![allow(unsafe_code, clippy::missing_safety_doc, clippy::undocumented_unsafe_blocks, reason = "stated once, above")]

mod status;

mod values;

mod grid;

mod bodies;

mod build;

mod features;

mod edits;

mod queries;

mod route;

mod scout;

mod field;

mod audit;

mod workers;

mod scenery;

mod bake_job;

mod swarm;
mod tag_costs;

mod groups;

mod agents;

mod handling;

mod orders;

mod breakables;

mod delivery;

mod desire;

mod graph;

mod walkers;

mod convoy;

mod convoy_job;

mod save;

mod streaming;

mod snapshot;

mod follower;

mod drawing;

mod moving;

mod memory;

mod handles;
mod pointers;

// The blank lines above keep rustfmt from sorting the modules, whose order is that of the header.
pub use self::{agents::*, groups::*, handling::*, save::*, status::*, swarm::*, values::*, workers::*};
pub use self::{audit::*, build::*, edits::*, features::*, field::*, grid::*, queries::*, route::*};
pub use self::{bake_job::*, bodies::*, breakables::*, orders::*, scenery::*, scout::*, tag_costs::*};
pub use self::{convoy::*, convoy_job::*, delivery::*, desire::*, graph::*, snapshot::*, streaming::*, walkers::*};
pub use self::{drawing::*, follower::*, memory::*, moving::*};
