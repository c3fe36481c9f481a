//! The 3D classes.

#[path = "../classes/mod.rs"]
#[allow(clippy::duplicate_mod, reason = "it is compiled once for each dimension")]
mod classes;
mod colliders;
mod guess;
mod items;
mod level;
mod nodes;

use godot::classes::base_material_3d::{CullMode, DepthDrawMode, Flags, ShadingMode, Transparency};
use godot::classes::character_body_3d::MotionMode;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::multi_mesh::TransformFormat;
use godot::classes::{
    CharacterBody3D, CollisionShape3D, GeometryInstance3D, MeshInstance3D, MultiMeshInstance3D, Shape3D,
    StandardMaterial3D,
};
use wendway_godot_dimension::in_3d as dimensional;

use self::guess::{
    USUAL_SOURCES, extent_of_shapes, for_routes, kinds_for, project_gravity, scale_of, usual_body, wall_against,
    width_of,
};
use self::level::SourceSettings;
use self::nodes::{catch_up, cells_of_map, collision_layer_of, kind_of_source, shape_owners_of, words_of_map};
use crate::prelude::*;
use crate::scenery::Purpose;
use crate::shapes::Bounds;

type Point = Vector3;
type Points = PackedVector3Array;
type CellId = Vector3i;
type Spatial = Node3D;
type Region = Aabb;
/// A GridMap needs none.
type MapCache = ();
type MultiMeshNode = MultiMeshInstance3D;

/// The usual cell, which defaults are scaled by.
const UNIT: f32 = 1.0;
const DIMENSION: &str = "3D";
const MAP: &str = "GridMap";
const COLLISION_OBJECT: &str = "CollisionObject3D";
/// Nodes that are below no grid find one by this.
const GRID_GROUP: &str = "_wendway_grids_3d";
const TRANSFORM_FORMAT: TransformFormat = TransformFormat::TRANSFORM_3D;
const TRANSFORM_FLOATS: usize = 12;

fn inward(point: Point) -> Vec3 {
    Vec3::new(point.x, point.y, point.z)
}

fn outward(point: Vec3) -> Point {
    Point::new(point.x, point.y, point.z)
}

fn cell_in(cell: CellId) -> ww::Cell {
    ww::Cell::new(cell.x, cell.y, cell.z)
}

fn cell_out(cell: ww::Cell) -> CellId {
    CellId::new(cell.x, cell.y, cell.z)
}

/// A message of the library's, as this dimension has it.
fn worded(message: &str) -> String {
    message.into()
}

/// `None` for a node that is not a character which walks on floors.
fn is_on_floor(node: Gd<Node>) -> Option<bool> {
    let body = node.try_cast::<CharacterBody3D>().ok()?;
    (body.get_motion_mode() == MotionMode::GROUNDED).then(|| body.is_on_floor())
}

fn has_gravity(_grid: &ww::Grid) -> bool {
    true
}

/// The polygons at and below a node that fences should follow. In 3D its bounds count.
fn outlines_of(_node: &Gd<Spatial>) -> Vec<Vec<Vec3>> {
    Vec::new()
}

fn corners_of(region: Region, _grid: &ww::Grid) -> [Vec3; 2] {
    [region.position, region.end()].map(inward)
}

fn add_shape(
    scenery: &mut ww::Scenery,
    shape: Gd<Shape3D>,
    transform: Transform3D,
    _is_side_view: bool,
    purpose: Purpose,
) -> ww::Result<()> {
    colliders::add_shape(scenery, shape, transform, purpose)
}

/// A model's front, +z, turns to the facing.
fn instance_transform(to_local: Transform3D, position: Vec3, facing: Vec3) -> [f32; TRANSFORM_FLOATS] {
    let (at, to) = (to_local * outward(position), (to_local.basis * outward(facing)).normalized_or_zero());
    [to.z, 0.0, to.x, at.x, 0.0, 1.0, 0.0, at.y, -to.x, 0.0, to.z, at.z]
}

fn box_in(transform: Transform3D, bounds: Aabb) -> Bounds {
    let half = |axis: Vector3| inward(transform.basis * (axis * bounds.size / 2.0));
    (inward(transform * bounds.center()), [Vector3::RIGHT, Vector3::UP, Vector3::BACK].map(half))
}

fn box_around(node: &Spatial, size: Point) -> Bounds {
    box_in(node.get_global_transform(), Aabb::new(-size / 2.0, size))
}

/// Of the collision shapes and meshes at and below a node.
fn bounds_of(node: &Gd<Spatial>) -> ww::Result<Bounds> {
    let to_node = node.get_global_transform().affine_inverse();
    let aabb = |part: Gd<Spatial>| {
        let shape = part
            .clone()
            .try_cast::<CollisionShape3D>()
            .ok()
            .and_then(|part| part.get_shape()?.get_debug_mesh())
            .map(|mesh| mesh.get_aabb());
        Some(
            to_node
                * part.get_global_transform()
                * shape.or_else(|| part.try_cast::<GeometryInstance3D>().ok().map(|mesh| mesh.get_aabb()))?,
        )
    };
    let bounds = descendants(node).into_iter().chain([node.clone()]).filter_map(aabb).reduce(Aabb::merge);
    bounds.map_or_else(
        || mistake("it has no collision shape or mesh to take bounds from"),
        |aabb| Ok(box_in(node.get_global_transform(), aabb)),
    )
}

fn draw(overlay: &mut Overlay, owner: Gd<Node>, lines: Lines) {
    let canvas = || {
        let (mut canvas, mut ink) = (MeshInstance3D::new_alloc(), StandardMaterial3D::new_gd());
        ink.set_shading_mode(ShadingMode::UNSHADED);
        ink.set_transparency(Transparency::ALPHA);
        // Godot may draw the faces last, and they must not cover the lines.
        ink.set_depth_draw_mode(DepthDrawMode::ALWAYS);
        ink.set_flag(Flags::ALBEDO_FROM_VERTEX_COLOR, true);
        ink.set_flag(Flags::SRGB_VERTEX_COLOR, true);
        ink.set_cull_mode(CullMode::DISABLED);
        canvas.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        canvas.set_material_override(&ink);
        canvas.set_as_top_level(true);
        canvas.upcast()
    };
    // Just above the floors, so as not to flicker with them.
    overlay.show(owner, lines, canvas, |ends| {
        ends.iter().map(|&end| outward(end + Vec3::Y * 0.05)).collect::<Points>().to_variant()
    });
}
