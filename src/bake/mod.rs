//! Baking: from a game's shapes to a level's ground.

mod job;
mod raster;
mod scenery;

pub use self::job::{BakeJob, BakeRequest};
pub use self::raster::{BakeOptions, Mesh};
pub use self::scenery::{Collider, Geometry, HeightMap, Navmesh, Role, Scenery};
