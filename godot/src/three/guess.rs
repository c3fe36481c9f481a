//! What a 3D scene suggests to a grid that fits itself.

use godot::classes::{
    CollisionObject3D, MeshInstance3D, NavigationRegion3D, ProjectSettings, SeparationRayShape3D, Shape3D,
};
use wendway::{Body, GridOptions};

use super::classes::GridClass;
use super::classes::character::Figure;
use super::colliders::{Form, shapes_of};
use super::nodes::shape_owners_of;
use crate::body::WendwayBody;
use crate::fit::{Build, Guess};
use crate::prelude::*;
use crate::sources::{self, Found};

pub const USUAL_SOURCES: u32 = sources::MAPS | sources::STATIC_BODIES | sources::MOVING_BODIES;

impl GridClass {
    pub(super) fn guess_the_ground(&self, level: &Found, _figures: &[Figure]) -> Guess {
        let of_a_region = |(_, node): &(u32, Gd<Node>)| {
            let mesh = node.clone().try_cast::<NavigationRegion3D>().ok()?.get_navigation_mesh()?;
            let size = Build::of_size(mesh.get_agent_radius(), mesh.get_agent_height())?;
            Some(Build { max_slope: Some(mesh.get_agent_max_slope()), ..size })
        };
        let Body { radius, height, .. } = Body::default();
        let usual_build = level.iter().find_map(of_a_region).unwrap_or(Build { radius, height, ..Build::default() });
        Guess { usual_build, ..Guess::default() }
    }

    /// Its defaults are in metres already.
    pub(super) fn suit_the_dimension(&self, _body: &mut Gd<WendwayBody>) {}

    pub(super) fn cell_that_suits_its_map(&self) -> Option<f32> {
        None
    }

    pub(super) fn has_settings_for_cells(&self) -> bool {
        let usual = GridOptions::default();
        let own = [self.jump_height, self.drop_height, self.headroom, self.snap_height, self.max_slope];
        let defaults = [
            usual.jump_height,
            usual.drop_height,
            usual.headroom,
            usual.snap_height,
            ww::BakeOptions::default().max_slope,
        ];
        self.cell_size != Vector3::ONE || own != defaults
    }

    /// Only a GridMap that is the source gives a 3D grid its place.
    pub(super) fn lattice_beside_its_source(&self) -> Option<InstanceId> {
        None
    }
}

/// A navigation mesh floats over the ground that it was baked from, so it counts only where that ground is not to be had.
pub fn kinds_for(level: &Found) -> u32 {
    let solids = sources::MAPS | sources::STATIC_BODIES | sources::CSG;
    let has_meshes = |(kind, node): &(u32, Gd<Node>)| {
        *kind == sources::NAVIGATION_REGIONS && !descendants::<MeshInstance3D>(node).is_empty()
    };
    let regions = if level.iter().any(has_meshes) { sources::MESHES } else { sources::NAVIGATION_REGIONS };
    [solids, regions, sources::MESHES].into_iter().find(|kinds| kinds & sources::kinds_in(level) != 0).unwrap_or(solids)
}

/// Their middle and their size, in a body's own space. A box counts by the circle round it, as its corners would catch.
pub fn extent_of_shapes(body: &Gd<Node>) -> Option<(Vector3, Vector3)> {
    let (owners, body) = (shape_owners_of(body)?, body.clone().try_cast::<CollisionObject3D>().ok()?);
    let corners_of = |shape: Gd<Shape3D>| match shape.try_cast::<SeparationRayShape3D>() {
        Ok(ray) => vec![Vector3::BACK * ray.get_length()],
        Err(shape) => Form::of(shape).map(|form| form.corners()).unwrap_or_default(),
    };
    let of_owner = |owner| {
        let transform = body.shape_owner_get_transform(owner);
        shapes_of(&body, owner).flat_map(corners_of).map(move |corner| Aabb::new(transform * corner, Vector3::ZERO))
    };
    let has_a_box = owners.iter().flat_map(|&owner| shapes_of(&body, owner)).any(|shape| shape.is_class("BoxShape3D"));
    let bounds = owners.into_iter().flat_map(of_owner).reduce(Aabb::merge)?;
    let width = if has_a_box { bounds.size.x.hypot(bounds.size.z) } else { 0.0 };
    Some((bounds.center(), bounds.size.coord_max(Vector3::new(width, 0.0, width))))
}

pub fn scale_of(node: &Node3D) -> Vector3 {
    node.get_global_basis().get_scale().abs()
}

/// Routes in 3D leave a character room at every corner.
pub fn wall_against(_character: Gd<Node>) -> Option<[Vec3; 2]> {
    None
}

pub fn width_of(size: Vector3) -> f32 {
    size.x.max(size.z)
}

/// Godot's physics can wedge a capsule that brushes along a wall to its corner, so routes leave it a little room.
pub fn for_routes(build: Build, _side_view: bool) -> Build {
    Build { radius: 1.05 * build.radius, ..build }
}

pub fn usual_body() -> Body {
    Body { gravity: project_gravity(), ..Body::default() }
}

pub fn project_gravity() -> f32 {
    let gravity = ProjectSettings::singleton().get_setting("physics/3d/default_gravity").try_to_relaxed::<f32>();
    gravity.ok().filter(|&pull| pull >= 0.001).unwrap_or(Body::default().gravity)
}
