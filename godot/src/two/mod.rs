//! The 2D classes. A point (x, y) is the library's (x, 0, y).

#[path = "../classes/mod.rs"]
#[allow(clippy::duplicate_mod, reason = "it is compiled once for each dimension")]
mod classes;
mod colliders;
mod guess;
mod lattice;
mod nodes;
mod tile_kinds;
mod tile_shapes;
mod tiles;

use godot::classes::character_body_2d::MotionMode;
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{
    CharacterBody2D, CollisionPolygon2D, CollisionShape2D, MeshInstance2D, MultiMeshInstance2D, Shape2D, Sprite2D,
};
use wendway_godot_dimension::in_2d as dimensional;

use self::guess::{
    USUAL_SOURCES, extent_of_shapes, for_routes, kinds_for, project_gravity, scale_of, usual_body, wall_against,
    width_of,
};
use self::nodes::{catch_up, cells_of_map, collision_layer_of, kind_of_source, shape_owners_of, words_of_map};
use self::tiles::SourceSettings;
use crate::prelude::*;
use crate::scenery::Purpose;
use crate::shapes::Bounds;

type Point = Vector2;
type Points = PackedVector2Array;
type CellId = Vector2i;
type Spatial = Node2D;
type Region = Rect2;
type MapCache = tile_kinds::TileKinds;
type MultiMeshNode = MultiMeshInstance2D;

/// The usual cell, which defaults are scaled by.
const UNIT: f32 = 16.0;
const DIMENSION: &str = "2D";
const MAP: &str = "TileMapLayer";
const COLLISION_OBJECT: &str = "CollisionObject2D";
/// Nodes that are below no grid find one by this.
const GRID_GROUP: &str = "_wendway_grids_2d";
const TRANSFORM_FORMAT: TransformFormat = TransformFormat::TRANSFORM_2D;
const TRANSFORM_FLOATS: usize = 8;

fn inward(point: Point) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}

fn outward(point: Vec3) -> Point {
    Point::new(point.x, point.z)
}

fn cell_in(cell: CellId) -> ww::Cell {
    ww::Cell::flat(cell.x, cell.y)
}

fn cell_out(cell: ww::Cell) -> CellId {
    CellId::new(cell.x, cell.z)
}

/// A message of the library's, as this dimension has it.
fn worded(message: &str) -> String {
    in_two_dimensions(message)
}

/// `None` for a node that is not a character which walks on floors.
fn is_on_floor(node: Gd<Node>) -> Option<bool> {
    let body = node.try_cast::<CharacterBody2D>().ok()?;
    (body.get_motion_mode() == MotionMode::GROUNDED).then(|| body.is_on_floor())
}

fn has_gravity(grid: &ww::Grid) -> bool {
    grid.is_side_view()
}

/// The polygons at and below a node that fences should follow.
fn outlines_of(node: &Gd<Spatial>) -> Vec<Vec<Vec3>> {
    let polygons = descendants::<CollisionPolygon2D>(node).into_iter().chain(node.clone().try_cast().ok());
    let corners = |polygon: Gd<CollisionPolygon2D>| {
        polygon.get_polygon().as_slice().iter().map(|&corner| inward(polygon.to_global(corner))).collect()
    };
    polygons.filter(|polygon| !polygon.is_disabled()).map(corners).collect()
}

fn corners_of(region: Region, grid: &ww::Grid) -> [Vec3; 2] {
    // All that 2D shapes make lies within the limits of a grid's height, and this is just short of them.
    let height = Vec3::Y * grid.options().cell_size.y * (ww::limits::MAX_ELEVATION - 2) as f32;
    [inward(region.position) - height, inward(region.end()) + height]
}

fn add_shape(
    scenery: &mut ww::Scenery,
    shape: Gd<Shape2D>,
    transform: Transform2D,
    is_side_view: bool,
    purpose: Purpose,
) -> ww::Result<()> {
    colliders::Placing { transform, is_side_view }.add_shape(scenery, shape, purpose)
}

/// A sprite's +x turns to the facing.
fn instance_transform(to_local: Transform2D, position: Vec3, facing: Vec3) -> [f32; TRANSFORM_FLOATS] {
    let (at, to) = (to_local * outward(position), to_local.basis_xform(outward(facing)).normalized_or_zero());
    [to.x, -to.y, 0.0, at.x, to.y, to.x, 0.0, at.y]
}

fn box_in(transform: Transform2D, rect: Rect2) -> Bounds {
    (
        inward(transform * rect.center()),
        [inward(transform.a) * rect.size.x / 2.0, Vec3::ZERO, inward(transform.b) * rect.size.y / 2.0],
    )
}

fn box_around(node: &Spatial, size: Point) -> Bounds {
    box_in(node.get_global_transform(), Rect2::new(-size / 2.0, size))
}

/// Of the collision shapes and sprites at and below a node.
fn bounds_of(node: &Gd<Spatial>) -> ww::Result<Bounds> {
    let to_node = node.get_global_transform().affine_inverse();
    let rect = |part: Gd<Spatial>| {
        let shape = part
            .clone()
            .try_cast::<CollisionShape2D>()
            .ok()
            .and_then(|part| part.get_shape())
            .map(|shape| shape.get_rect());
        Some(
            to_node
                * part.get_global_transform()
                * shape.or_else(|| part.try_cast::<Sprite2D>().ok().map(|sprite| sprite.get_rect()))?,
        )
    };
    let bounds = descendants(node).into_iter().chain([node.clone()]).filter_map(rect).reduce(Rect2::merge);
    bounds.map_or_else(
        || mistake("it has no collision shape or sprite to take bounds from"),
        |rect| Ok(box_in(node.get_global_transform(), rect)),
    )
}

fn draw(overlay: &mut Overlay, owner: Gd<Node>, lines: Lines) {
    let canvas = || {
        let mut canvas = MeshInstance2D::new_alloc();
        canvas.set_as_top_level(true);
        canvas.upcast()
    };
    overlay.show(owner, lines, canvas, |ends| ends.iter().map(|&end| outward(end)).collect::<Points>().to_variant());
}
