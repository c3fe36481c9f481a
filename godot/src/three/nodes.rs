//! The nodes that a 3D level is made of.

use godot::classes::{
    AnimatableBody3D, Area3D, CollisionObject3D, CsgShape3D, GridMap, Mesh, MeshInstance3D, NavigationRegion3D,
    Shape3D, StaticBody3D,
};
use wendway::{Result, Role, Scenery};

use super::classes::GridClass;
use super::colliders::{self, Form, shapes_of};
use super::items::{all_cells, placed_among};
use crate::fit::Mode;
use crate::patches::Patch;
use crate::prelude::*;
use crate::scenery::Purpose;
use crate::sources;
use crate::survey::{Content, State, words_of};

pub fn kind_of_source(node: &Gd<Node>) -> Option<u32> {
    let dormant_unless = |is_on: bool| if is_on { 0 } else { sources::DORMANT };
    match_class! { node.clone(),
        _ @ GridMap => Some(sources::MAPS),
        _ @ AnimatableBody3D => Some(sources::MOVING_BODIES),
        _ @ StaticBody3D => Some(sources::STATIC_BODIES),
        _ @ Area3D => Some(sources::LADDERS),
        region @ NavigationRegion3D => Some(sources::NAVIGATION_REGIONS | dormant_unless(region.is_enabled())),
        shape @ CsgShape3D => match shape.is_root_shape() {
            true if shape.is_using_collision() => Some(sources::COLLIDING_CSG),
            true => Some(sources::CSG | dormant_unless(shape.is_visible_in_tree())),
            false => None,
        },
        mesh @ MeshInstance3D => Some(sources::MESHES | dormant_unless(mesh.is_visible_in_tree())),
        _ => None,
    }
}

pub fn collision_layer_of(node: &Gd<Node>) -> Option<u32> {
    match_class! { node.clone(),
        body @ CollisionObject3D => Some(body.get_collision_layer()),
        shape @ CsgShape3D => Some(shape.get_collision_layer()),
        _ => None,
    }
}

pub fn shape_owners_of(node: &Gd<Node>) -> Option<Vec<u32>> {
    let owners = node.clone().try_cast::<CollisionObject3D>().ok()?.get_shape_owners();
    Some(owners.as_slice().iter().map(|owner| owner.cast_unsigned()).collect())
}

pub fn cells_of_map(node: &Gd<Node>) -> Option<Vec<Vector3i>> {
    words_of_map(node).map(|words| words.into_iter().map(|(cell, _)| cell).collect())
}

pub fn words_of_map(node: &Gd<Node>) -> Option<Vec<(Vector3i, u32)>> {
    let cells = all_cells(&*node.clone().try_cast::<GridMap>().ok()?);
    Some(cells.into_iter().map(|(cell, (item, turn))| (cell, word_of_item(item, turn))).collect())
}

/// A CSG shape makes its mesh only at the end of the frame in which it changed, unless it is asked to.
pub fn catch_up(node: &Gd<Node>) {
    if node.is_class("CSGShape3D") && node.has_method("_update_shape") {
        node.clone().call("_update_shape", &[]);
    }
}

fn mesh_of(node: &Gd<Node>) -> Option<Gd<Mesh>> {
    match_class! { node.clone(),
        instance @ MeshInstance3D => instance.get_mesh(),
        shape @ CsgShape3D => shape.get_meshes().get(1)?.try_to().ok(),
        _ => None,
    }
}

fn words_of_transform(transform: Transform3D) -> impl Iterator<Item = u32> {
    words_of(transform.basis.rows.into_iter().chain([transform.origin]).flat_map(|row| row.to_array()))
}

/// 0 for an empty cell.
pub fn word_of_cell(map: &GridMap, cell: Vector3i) -> u32 {
    match map.get_cell_item(cell) {
        GridMap::INVALID_CELL_ITEM => 0,
        item => word_of_item(item, map.get_cell_item_orientation(cell)),
    }
}

fn word_of_item(item: i32, turn: i32) -> u32 {
    (item as u32 + 1) << 5 | turn as u32
}

impl GridClass {
    /// Cells can be those of one map only.
    pub(super) fn takes_map(&self, map: &Gd<Node>) -> bool {
        match self.fit.mode {
            Mode::Tiles => self.fit.anchor == Some(map.instance_id()),
            _ => {
                self.fit.is_by_its_map
                    || map.get("collision_layer").try_to().is_ok_and(|layers: u32| layers & self.collision_mask != 0)
            }
        }
    }

    pub(super) fn setting_of_node(&self, node: &Gd<Node>) -> State {
        // Each of a body's shapes has its own transform, and a map's own cells move with it.
        if node.is_class("CollisionObject3D") {
            return State::new();
        }
        let placed = node.clone().try_cast::<Node3D>().ok().filter(|_| self.fit.mode != Mode::Tiles);
        let mut words: State = placed.iter().flat_map(|node| words_of_transform(node.get_global_transform())).collect();
        match_class! { node.clone(),
            map @ GridMap => words.extend(self.setting_of_map(&map)),
            region @ NavigationRegion3D => if let Some(mesh) = region.get_navigation_mesh() {
                // It does not say when it is edited.
                words.extend([mesh.get_vertices().to_variant().hash_u32(), mesh.get_polygon_count() as u32]);
                words.extend(words_of([mesh.get_agent_radius(), region.get_travel_cost()]));
            },
            other => words.extend(mesh_of(&other).into_iter().flat_map(|mesh| self.state_of_mesh(mesh))),
        }
        words
    }

    /// It says nothing when its surfaces are cleared.
    fn state_of_mesh(&self, mesh: Gd<Mesh>) -> impl Iterator<Item = u32> {
        [mesh.get_surface_count() as u32].into_iter().chain(self.revisions.of(mesh))
    }

    /// A library says nothing when one of its shapes or meshes is edited.
    fn setting_of_map(&self, map: &GridMap) -> State {
        let first = map.map_to_local(Vector3i::ZERO).to_array();
        let mut words: State =
            words_of(map.get_cell_size().to_array().into_iter().chain(first).chain([map.get_cell_scale()])).collect();
        let Some(library) = map.get_mesh_library() else { return words };
        for &item in library.get_item_list().as_slice() {
            let parts = library.get_item_shapes(item);
            let shapes = parts.iter_shared().filter_map(|part| part.try_to::<Gd<Shape3D>>().ok());
            words.extend(shapes.flat_map(|shape| self.revisions.of(shape)));
            words.extend(library.get_item_mesh(item).into_iter().flat_map(|mesh| self.state_of_mesh(mesh)));
        }
        words.extend(self.revisions.of(library));
        words
    }

    pub(super) fn state_of_shapes(&self, node: &Gd<Node>, owner: u32) -> State {
        let body = node.clone().cast::<CollisionObject3D>();
        let mut words: State = shapes_of(&body, owner).flat_map(|shape| self.revisions.of(shape)).collect();
        if !words.is_empty() {
            words.extend(words_of_transform(body.get_global_transform() * body.shape_owner_get_transform(owner)));
        }
        words
    }

    pub(super) fn state_of_patch(&self, node: &Gd<Node>, patch: Patch) -> State {
        let map = node.clone().cast::<GridMap>();
        patch.state(|cell| word_of_cell(&map, cell))
    }

    pub(super) fn add_shapes(&self, content: &mut Content, node: &Gd<Node>, owner: u32) -> Result<()> {
        let body = node.clone().cast::<CollisionObject3D>();
        let transform = body.get_global_transform() * body.shape_owner_get_transform(owner);
        let purpose =
            Purpose { role: if self.is_a_ladder(node) { Role::Ladder } else { Role::Solid }, ..Purpose::SOLID };
        for shape in shapes_of(&body, owner) {
            content
                .boundaries
                .extend(colliders::boundary_of(&shape, transform, purpose).filter(|_| purpose.role == Role::Solid));
            Form::of(shape).map_or(Ok(()), |form| form.add_to(&mut content.scenery, transform, purpose))?;
        }
        Ok(())
    }

    pub(super) fn add_patch(&self, scenery: &mut Scenery, node: &Gd<Node>, patch: Patch) -> Result<()> {
        let map = node.clone().cast::<GridMap>();
        let placed = placed_among(&map, patch.cells());
        if !placed.is_empty() {
            self.items_in(&map, &placed)?.add_to(scenery, &map, placed);
        }
        Ok(())
    }

    pub(super) fn add_node(&self, scenery: &mut Scenery, node: &Gd<Node>) -> Result<()> {
        let transform = node.clone().cast::<Node3D>().get_global_transform();
        let Ok(region) = node.clone().try_cast::<NavigationRegion3D>() else {
            let form = mesh_of(node).and_then(Form::of_mesh);
            return form.map_or(Ok(()), |form| form.add_to(scenery, transform, Purpose::SOLID));
        };
        let Some(mesh) = region.get_navigation_mesh().filter(|mesh| mesh.get_polygon_count() > 0) else {
            return Ok(());
        };
        colliders::add_navmesh(scenery, mesh, transform, Purpose::ground(region.get_travel_cost())?)
    }
}
