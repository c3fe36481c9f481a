//! The world model: floors, the rules that connect them, and the features that a game adds.

mod adoption;
mod air;
mod bake;
mod body;
mod breakable;
mod bulk;
mod cell;
mod change;
mod contour;
mod coverage;
mod direction;
mod edit;
mod excerpt;
mod feature;
mod fences;
mod flat_walls;
mod footprint;
mod frame;
mod gait;
mod ground_diff;
mod layer;
mod level;
mod lie;
mod likeness;
mod links;
mod mover;
mod rules;
mod save;
mod scenery;
mod segment;
mod sheet;
mod snap;
mod tag_cost;
mod terrain;
mod text;
mod turns;

pub(crate) use adoption::FeatureSet;
pub use bake::{BakeOptions, Mesh};
pub(crate) use bake::{Baked, Chunk, Recipe, Scope, Soup, Work};
pub(crate) use body::Gauge;
pub use body::{Body, BodyId, Layout};
pub use breakable::Breakable;
pub(crate) use breakable::Obstacles;
#[cfg(feature = "ffi")]
pub(crate) use bulk::map_rect;
pub use bulk::{Block, FloorMap};
pub use cell::Cell;
pub(crate) use cell::{CELL_HEIGHT, Column, Height, Rect, Tile, cells_of, height_of};
pub(crate) use change::{Change, ChangeLog};
pub(crate) use contour::ContourKind;
pub(crate) use direction::{Dir, Dirs};
pub use edit::Edit;
pub(crate) use excerpt::{Excerpt, Shift};
pub use feature::{Area, Effect, ExtraFloor, Feature, FeatureId, Fence, FencePlace, HelperEdge, Price, Shape};
pub(crate) use frame::Frame;
pub use frame::Transform;
pub use gait::Gait;
pub(crate) use ground_diff::{GroundCopy, TileDiff};
pub(crate) use layer::{Layer, Node, Slots};
pub(crate) use level::{Level, Placed};
pub(crate) use lie::half_degrees;
pub(crate) use links::{
    EDIT_REACH, FEW_TILES, Flight, Flow, HelperIndex, HelperLink, JournalEntry, Link, Links, Mark, Pool, Sharing,
    Traits, Travel, Via, line_and_place, slot_at, square,
};
pub(crate) use mover::Class;
pub use mover::Mover;
pub(crate) use rules::{
    CELL_COST, Cost, MAX_COST, OpenGround, Pace, ROUNDED_DOWN, RoughGround, Rules, StepCosts, round_cost,
};
pub use rules::{Diagonals, GridOptions};
pub(crate) use save::{SheetPlaceRecord, load_height};
pub(crate) use scenery::Gatherer;
pub use scenery::{Collider, Geometry, HeightMap, Navmesh, Role, Scenery};
pub(crate) use segment::Segment;
pub(crate) use snap::SEARCH_RADIUS;
pub use snap::Snap;
pub use tag_cost::TagCost;
pub(crate) use tag_cost::Tariff;
pub(crate) use terrain::Span;
pub use terrain::Surface;
pub use text::{Legend, decode_text};
