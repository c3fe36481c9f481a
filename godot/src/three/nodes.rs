//! The nodes that a 3D level is made of.

use godot::classes::{
    AnimatableBody3D, Area3D, CharacterBody3D, CollisionObject3D, CsgShape3D, GridMap, Mesh, MeshInstance3D,
    MeshLibrary, NavigationRegion3D, ProjectSettings, Shape3D, StaticBody3D,
};
use wendway::{Body, Result, Role, Scenery};

use super::classes::GridClass;
use super::colliders::{self, Form, shapes_of};
use super::items::{Items, all_placed};
use crate::body::walker;
use crate::boundaries::Boundary;
use crate::prelude::*;
use crate::scenery::{Purpose, leave_out_if_bad};
use crate::sources::{self, state_of_shape};

/// An area is of no kind, and counts only as a ladder.
pub fn kind_of_source(node: &Gd<Node>) -> Option<u32> {
    match_class! { node.clone(),
        _ @ GridMap => Some(sources::MAPS),
        _ @ AnimatableBody3D => Some(sources::MOVING_BODIES),
        _ @ StaticBody3D => Some(sources::STATIC_BODIES),
        _ @ Area3D => Some(0),
        region @ NavigationRegion3D => region.is_enabled().then_some(sources::NAVIGATION_REGIONS),
        shape @ CsgShape3D => match shape.is_root_shape() {
            true if shape.is_using_collision() => Some(sources::COLLIDING_CSG),
            true => shape.is_visible_in_tree().then_some(sources::CSG),
            false => None,
        },
        mesh @ MeshInstance3D => mesh.is_visible_in_tree().then_some(sources::MESHES),
        _ => None,
    }
}

pub fn boundaries_of(node: &Gd<Node>, _grid: &ww::Grid) -> Vec<Boundary> {
    let shapes = node.clone().try_cast::<CollisionObject3D>().map(|body| shapes_of(&body)).unwrap_or_default();
    shapes.iter().filter_map(|(shape, transform)| colliders::boundary_of(shape, *transform, Purpose::SOLID)).collect()
}

/// With its global transform. A CSG shape has none before its first frame, unless it is asked for one.
fn mesh_of(node: &Gd<Node>) -> Option<(Gd<Mesh>, Transform3D)> {
    match_class! { node.clone(),
        instance @ MeshInstance3D => Some((instance.get_mesh()?, instance.get_global_transform())),
        mut shape @ CsgShape3D => {
            if shape.get_meshes().is_empty() && shape.has_method("_update_shape") {
                shape.call("_update_shape", &[]);
            }
            Some((shape.get_meshes().get(1)?.try_to().ok()?, shape.get_global_transform()))
        },
        _ => None,
    }
}

impl GridClass {
    /// Changes when its colliders do.
    pub(super) fn state_of(&self, node: &Gd<Node>) -> u32 {
        let mut state = varray![&node.get("global_transform"), self.is_a_ladder(node)];
        match_class! { node.clone(),
            body @ CollisionObject3D => {
                state.extend(shapes_of(&body).iter().flat_map(|(shape, at)| [state_of_shape(shape).to_variant(), at.to_variant()]));
            },
            map @ GridMap => {
                state.extend(["data", "cell_size", "cell_scale"].map(|name| map.get(name)));
                state.extend(map.get_mesh_library().iter().flat_map(|library| state_of_items(library)));
            },
            region @ NavigationRegion3D => {
                let parts = region.get_navigation_mesh().map(|mesh| ["vertices", "polygons", "agent_radius"].map(|name| mesh.get(name)));
                state.extend(parts.into_iter().flatten().chain([region.get_travel_cost().to_variant()]));
            },
            other => if let Some((mesh, _)) = mesh_of(&other) {
                state.extend([mesh.instance_id().to_variant(), mesh.get_aabb().to_variant()]);
                state.push(self.revisions.of(mesh.upcast()));
            },
        }
        state.hash_u32()
    }

    pub(super) fn add_node(&self, scenery: &mut Scenery, node: &Gd<Node>) -> Result<()> {
        match_class! { node.clone(),
            body @ CollisionObject3D => {
                let role = if self.is_a_ladder(node) { Role::Ladder } else { Role::Solid };
                colliders::add_body(scenery, &body, Purpose { role, ..Purpose::SOLID });
            },
            map @ GridMap => Items::of(&map, |_| true)?.add_to(scenery, &map, all_placed(&map)),
            region @ NavigationRegion3D => if let Some(mesh) = region.get_navigation_mesh().filter(|mesh| mesh.get_polygon_count() > 0) {
                let ground = Purpose::ground(region.get_travel_cost());
                leave_out_if_bad(node, ground.and_then(|ground| colliders::add_navmesh(scenery, mesh, region.get_global_transform(), ground)));
            },
            other => if let Some((mesh, transform)) = mesh_of(&other) {
                leave_out_if_bad(node, colliders::add_mesh(scenery, &mesh, transform));
            },
        }
        Ok(())
    }

    /// A navigation mesh floats over the ground that it was baked from, so it counts only where that ground is not to be had.
    pub(super) fn fit_to(&mut self, scene: Gd<Node>) -> Body {
        if !matches!(self.source(), Ok(Some(_))) {
            self.source_path = self.base().get_path_to(&scene);
        }
        let found = sources::find(&scene, kind_of_source);
        let solids = sources::MAPS | sources::STATIC_BODIES | sources::CSG;
        let has_meshes = |(kind, node): &(u32, Gd<Node>)| {
            *kind == sources::NAVIGATION_REGIONS && !descendants::<MeshInstance3D>(node).is_empty()
        };
        let regions = if found.iter().any(has_meshes) { sources::MESHES } else { sources::NAVIGATION_REGIONS };
        let choices = [solids, regions, sources::MESHES];
        self.sources = choices.into_iter().find(|kinds| kinds & sources::kinds_in(&found) != 0).unwrap_or(solids);
        let of_a_region = || {
            let mesh = found
                .iter()
                .find_map(|(_, node)| node.clone().try_cast::<NavigationRegion3D>().ok()?.get_navigation_mesh())?;
            let body = Body {
                max_slope: mesh.get_agent_max_slope().min(85.0),
                ..walker(mesh.get_agent_radius(), mesh.get_agent_height())
            };
            (body.radius > 0.0).then_some(body)
        };
        let usual = Body::default();
        let body = descendants(&scene).iter().find_map(body_of_character).or_else(of_a_region);
        Body { gravity: project_gravity(), ..body.unwrap_or(walker(usual.radius, usual.height)) }
    }
}

/// A library says nothing when one of its shapes is edited.
fn state_of_items(library: &MeshLibrary) -> Vec<Variant> {
    let state = |part: Variant| part.try_to::<Gd<Shape3D>>().map_or(part, |shape| state_of_shape(&shape).to_variant());
    let of_item = |item: i32| {
        library.get_item_shapes(item).iter_shared().map(state).chain([item.to_variant()]).collect::<Vec<_>>()
    };
    library.get_item_list().to_vec().into_iter().flat_map(of_item).collect()
}

fn body_of_character(character: &Gd<CharacterBody3D>) -> Option<Body> {
    let (shape, transform) = shapes_of(character).into_iter().next()?;
    let corners = Form::of(shape)?.corners().into_iter().map(|corner| Aabb::new(corner, Vector3::ZERO));
    let size = corners.reduce(Aabb::merge)?.size * transform.basis.get_scale().abs();
    Some(Body {
        max_slope: character.get_floor_max_angle().to_degrees().round().min(85.0),
        ..walker(size.x.max(size.z) / 2.0, size.y)
    })
}

pub fn project_gravity() -> f32 {
    let gravity = ProjectSettings::singleton().get_setting("physics/3d/default_gravity").try_to_relaxed::<f32>();
    gravity.ok().filter(|&pull| pull > 0.0).unwrap_or(Body::default().gravity)
}
