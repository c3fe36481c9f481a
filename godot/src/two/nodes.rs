//! The bodies and navigation regions that a 2D level is made of.

use godot::classes::{
    AnimatableBody2D, Area2D, CollisionObject2D, NavigationRegion2D, Shape2D, StaticBody2D, TileMapLayer,
};
use wendway::{Geometry, Grid, Navmesh, Result, Role, Scenery, Transform};

use super::classes::GridClass;
use super::colliders::{Placing, boundary_of, outline};
use super::{inward, outward};
use crate::fit::Mode;
use crate::prelude::*;
use crate::scenery::Purpose;
use crate::sources;
use crate::survey::{Content, State, words_of};

pub fn kind_of_source(node: &Gd<Node>) -> Option<u32> {
    match_class! { node.clone(),
        _ @ TileMapLayer => Some(sources::MAPS),
        _ @ AnimatableBody2D => Some(sources::MOVING_BODIES),
        _ @ StaticBody2D => Some(sources::STATIC_BODIES),
        _ @ Area2D => Some(sources::LADDERS),
        region @ NavigationRegion2D => Some(sources::NAVIGATION_REGIONS | if region.is_enabled() { 0 } else { sources::DORMANT }),
        _ => None,
    }
}

pub fn collision_layer_of(node: &Gd<Node>) -> Option<u32> {
    node.clone().try_cast::<CollisionObject2D>().ok().map(|body| body.get_collision_layer())
}

pub fn shape_owners_of(node: &Gd<Node>) -> Option<Vec<u32>> {
    let owners = node.clone().try_cast::<CollisionObject2D>().ok()?.get_shape_owners();
    Some(owners.as_slice().iter().map(|owner| owner.cast_unsigned()).collect())
}

pub fn cells_of_map(node: &Gd<Node>) -> Option<Vec<Vector3i>> {
    let tiles = node.clone().try_cast::<TileMapLayer>().ok()?.get_used_cells();
    Some(tiles.iter_shared().map(cell_of_map).collect())
}

/// A layer has few empty patches, so those are read one by one.
pub fn words_of_map(_node: &Gd<Node>) -> Option<Vec<(Vector3i, u32)>> {
    None
}

pub fn cell_of_map(tile: Vector2i) -> Vector3i {
    Vector3i::new(tile.x, 0, tile.y)
}

pub fn tile_of(cell: Vector3i) -> Vector2i {
    Vector2i::new(cell.x, cell.z)
}

/// Tiles that are scenes enter the tree only at the end of the frame, unless their layer is asked to add them.
pub fn catch_up(node: &Gd<Node>) {
    if let Ok(mut layer) = node.clone().try_cast::<TileMapLayer>() {
        layer.update_internals();
    }
}

/// None if their owner is disabled.
pub fn shapes_of(body: &CollisionObject2D, owner: u32) -> impl Iterator<Item = Gd<Shape2D>> {
    let count = if body.is_shape_owner_disabled(owner) { 0 } else { body.shape_owner_get_shape_count(owner) };
    (0..count).filter_map(move |index| body.shape_owner_get_shape(owner, index))
}

fn words_of_transform(transform: Transform2D) -> impl Iterator<Item = u32> {
    words_of([transform.a, transform.b, transform.origin].into_iter().flat_map(|column| column.to_array()))
}

fn add_region(scenery: &mut Scenery, region: &NavigationRegion2D) -> Result<()> {
    let Some(mesh) = region.get_navigation_polygon().filter(|mesh| mesh.get_polygon_count() > 0) else { return Ok(()) };
    let polygons: Vec<_> = (0..mesh.get_polygon_count()).map(|index| mesh.get_polygon(index)).collect();
    let indices: Vec<u32> = polygons.iter().flat_map(|polygon| polygon.as_slice()).map(|&index| index as u32).collect();
    let corner_counts: Vec<u32> = polygons.iter().map(|polygon| polygon.len() as u32).collect();
    let vertices: Vec<Vec3> =
        mesh.get_vertices().as_slice().iter().map(|&vertex| inward(region.to_global(vertex))).collect();
    let navmesh = Navmesh {
        corner_counts: Some(&corner_counts),
        inset: mesh.get_agent_radius(),
        ..Navmesh::new(&vertices, &indices)
    };
    Purpose::ground(region.get_travel_cost())?.add(scenery, Geometry::Navmesh(navmesh), Transform::at(Vec3::ZERO))
}

impl GridClass {
    pub(super) fn setting_of_node(&self, node: &Gd<Node>) -> State {
        match_class! { node.clone(),
            layer @ TileMapLayer => {
                // A map's own cells move with it.
                let anchor = self.anchor::<Node2D>().filter(|_| self.fit.mode == Mode::Tiles);
                let moves_with_it = anchor.is_some_and(|anchor| anchor.instance_id() == layer.instance_id() || anchor.get_parent() == layer.get_parent());
                let transform = if moves_with_it { layer.get_transform() } else { layer.get_global_transform() };
                let is_the_anchor = self.fit.mode == Mode::Tiles && self.fit.anchor == Some(layer.instance_id());
                let place = words_of_transform(transform).filter(|_| !is_the_anchor);
                let tile_set = layer.get_tile_set().into_iter().flat_map(|tile_set| self.revisions.of(tile_set));
                place.chain(tile_set).chain([layer.is_collision_enabled().into()]).collect()
            },
            region @ NavigationRegion2D => {
                let Some(mesh) = region.get_navigation_polygon() else { return State::new() };
                // It does not say when it is edited.
                let form = [mesh.get_vertices().to_variant().hash_u32(), mesh.get_polygon_count() as u32];
                let numbers = words_of([mesh.get_agent_radius(), region.get_travel_cost()]);
                words_of_transform(region.get_global_transform()).chain(form).chain(numbers).collect()
            },
            _ => State::new(),
        }
    }

    pub(super) fn state_of_shapes(&self, node: &Gd<Node>, owner: u32) -> State {
        let body = node.clone().cast::<CollisionObject2D>();
        let mut words: State = shapes_of(&body, owner).flat_map(|shape| self.revisions.of(shape)).collect();
        if !words.is_empty() {
            words.extend(words_of_transform(body.get_global_transform() * body.shape_owner_get_transform(owner)));
            words.push(body.is_shape_owner_one_way_collision_enabled(owner).into());
        }
        words
    }

    pub(super) fn add_shapes(&self, content: &mut Content, node: &Gd<Node>, owner: u32) -> Result<()> {
        let body = node.clone().cast::<CollisionObject2D>();
        let transform = body.get_global_transform() * body.shape_owner_get_transform(owner);
        let placing = Placing { transform, is_side_view: self.fit.side_view };
        let solid = placing.purpose_of_a_solid(body.is_shape_owner_one_way_collision_enabled(owner));
        let purpose = if self.is_a_ladder(node) { Purpose { role: Role::Ladder, ..solid } } else { solid };
        for shape in shapes_of(&body, owner) {
            match boundary_of(&shape, transform, purpose) {
                Some(_) if purpose.role == Role::Ladder => {}
                Some(boundary) => content.boundaries.push(boundary),
                None => placing.add_shape(&mut content.scenery, shape, purpose)?,
            }
        }
        Ok(())
    }

    pub(super) fn add_node(&self, scenery: &mut Scenery, node: &Gd<Node>) -> Result<()> {
        add_region(scenery, &node.clone().cast::<NavigationRegion2D>())
    }

    /// Seen from above, walls with no tiles or regions stand on open ground.
    pub(super) fn scenery_from(&mut self, content: Content, grid: &Grid) -> Result<Scenery> {
        let mut scenery = self.open_ground()?;
        scenery.append(&content.scenery)?;
        let has_tiles = self.survey.maps().any(|map| self.survey.cells_of(map.instance_id()).next().is_some());
        let has_ground = self.fit.side_view || has_tiles || self.survey.has_kind(sources::NAVIGATION_REGIONS);
        let rect = |[least, greatest]: [Vec3; 2]| Rect2::from_position_end(outward(least), outward(greatest));
        // Ground that went on beyond the boundaries would lead round them.
        let reach = self.add_boundaries(&mut scenery, &content.boundaries, grid).map(rect);
        if has_ground || self.fit.mode == Mode::FromCode {
            return Ok(scenery);
        }
        let around_the_walls =
            || reach.or_else(|| Some(rect(scenery.bounds(grid)?).grow(16.0 * grid.options().cell_size.x)));
        if let Some(ground) = Some(self.bounds).filter(|bounds| bounds.has_area()).or_else(around_the_walls) {
            let placing = Placing { transform: Transform2D::IDENTITY.translated(ground.center()), is_side_view: false };
            let corners = outline([Vector2::RIGHT, Vector2::DOWN].map(|side| side * ground.size));
            placing.add_polygon(&mut scenery, &corners, Purpose::ground(1.0)?)?;
        }
        Ok(scenery)
    }
}
