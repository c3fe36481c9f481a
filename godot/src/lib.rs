//! Wendway's Godot classes. They only convert: all that they do is done by the `wendway` crate.
//!
//! A Rust class cannot extend another, so each that comes in 2D and 3D is written once, as a macro, and stamped out in
//! [`two`] and [`three`]. Those modules also say what a point, a cell and a spatial node are.

#[macro_use]
mod agent;
#[macro_use]
mod convoys;
#[macro_use]
mod deliveries;
#[macro_use]
mod desire;
#[macro_use]
mod edits;
#[macro_use]
mod features;
#[macro_use]
mod graph;
#[macro_use]
mod grid;
#[macro_use]
mod jobs;
#[macro_use]
mod names;
#[macro_use]
mod swarm;
#[macro_use]
mod walkers;

mod attachment;
mod overlay;
mod report;
mod resources;
mod three;
mod two;

/// What the classes' macros use, beside the names that differ between 2D and 3D.
mod prelude {
    pub use std::sync::Arc;

    pub use godot::classes::{Engine, MultiMesh};
    pub use godot::prelude::*;
    pub use wendway as ww;
    pub use wendway::sync::{Bound, Shared};
    pub use wendway::{Seconds, Vec3};

    pub use crate::attachment::{Attachment, Host};
    pub(crate) use crate::overlay::{self, Lines, Overlay};
    pub use crate::report::*;
    pub use crate::resources::*;
}

#[allow(unsafe_code, reason = "the entry point asks for it")]
mod entry {
    use godot::prelude::*;

    struct Wendway;

    #[gdextension]
    unsafe impl ExtensionLibrary for Wendway {}
}
