//! Wendway's Godot classes. They only convert: all that they do is done by the `wendway` crate.
//!
//! Each class that comes in 2D and 3D is written once, in `classes`. [`two`] and [`three`] are the shells around it: they
//! say what a point, a cell and a spatial node are, and bake their own kinds of level.

mod attachment;
mod body;
mod boundaries;
mod editor;
mod edits;
mod extent;
mod fit;
mod grid;
mod handling;
mod horde;
mod inspection;
mod listeners;
mod mirror;
mod overlay;
mod patches;
mod report;
mod resources;
mod scenery;
mod shapes;
mod signals;
mod snapshot;
mod sources;
mod stored;
mod survey;
mod task;
mod tenancy;
mod three;
mod two;

/// What the classes use, beside the names that differ between 2D and 3D.
mod prelude {
    pub use std::rc::Rc;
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
    pub use crate::snapshot::{SnapshotRef, with_snapshot};
    pub use crate::tenancy::Tenancy;
}

#[allow(unsafe_code, reason = "the entry point asks for it")]
mod entry {
    use godot::prelude::*;

    struct Wendway;

    #[gdextension]
    unsafe impl ExtensionLibrary for Wendway {}
}
