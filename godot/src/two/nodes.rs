//! The bodies and navigation regions that a 2D level is made of.

use godot::classes::{
    AnimatableBody2D, Area2D, CharacterBody2D, CollisionObject2D, NavigationRegion2D, ProjectSettings, Shape2D,
    StaticBody2D, TileMapLayer,
};
use wendway::{Body, Geometry, Grid, Navmesh, Result, Role, Scenery, Transform};

use super::classes::GridClass;
use super::colliders::{Placing, boundary_of, outline};
use super::{UNIT, inward, outward};
use crate::body::walker;
use crate::boundaries::Boundary;
use crate::prelude::*;
use crate::scenery::{Purpose, leave_out_if_bad};
use crate::sources::{self, Found, state_of_shape};

/// An area is of no kind, and counts only as a ladder.
pub fn kind_of_source(node: &Gd<Node>) -> Option<u32> {
    match_class! { node.clone(),
        _ @ TileMapLayer => Some(sources::MAPS),
        _ @ AnimatableBody2D => Some(sources::MOVING_BODIES),
        _ @ StaticBody2D => Some(sources::STATIC_BODIES),
        _ @ Area2D => Some(0),
        region @ NavigationRegion2D => region.is_enabled().then_some(sources::NAVIGATION_REGIONS),
        _ => None,
    }
}

/// Those that are not disabled, each with its global transform and whether it is one-way.
fn shapes_of(body: &CollisionObject2D) -> Vec<(Gd<Shape2D>, Transform2D, bool)> {
    let owners = body.get_shape_owners().to_vec().into_iter().map(|owner| owner as u32);
    let shapes = |owner| {
        let transform = body.get_global_transform() * body.shape_owner_get_transform(owner);
        let is_one_way = body.is_shape_owner_one_way_collision_enabled(owner);
        (0..body.shape_owner_get_shape_count(owner))
            .filter_map(move |index| Some((body.shape_owner_get_shape(owner, index)?, transform, is_one_way)))
    };
    owners.filter(|&owner| !body.is_shape_owner_disabled(owner)).flat_map(shapes).collect()
}

pub fn boundaries_of(node: &Gd<Node>, grid: &Grid) -> Vec<Boundary> {
    let boundary = |(shape, transform, is_one_way): (Gd<Shape2D>, Transform2D, bool)| {
        let role = if is_one_way && grid.is_side_view() { Role::OneWay } else { Role::Solid };
        boundary_of(&shape, transform, Purpose { role, ..Purpose::SOLID })
    };
    let shapes = node.clone().try_cast::<CollisionObject2D>().map(|body| shapes_of(&body)).unwrap_or_default();
    shapes.into_iter().filter_map(boundary).collect()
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
    /// Those of its source that are to be baked, tile map layers among them.
    pub(super) fn nodes(&self) -> Result<Found> {
        if self.source_path.is_empty() {
            return Ok(Found::new());
        }
        let Some(source) = at_path(&self.base(), &self.source_path) else {
            return mistake(format!("there is no node at \"{}\"", self.source_path));
        };
        // Tiles that are scenes enter the tree only at the end of the frame.
        let layers = sources::find(&source, kind_of_source)
            .into_iter()
            .filter_map(|(_, node)| node.try_cast::<TileMapLayer>().ok());
        layers.for_each(|mut layer| layer.update_internals());
        let wanted = self.sources & !if self.side_view { sources::NAVIGATION_REGIONS } else { 0 };
        Ok(self.nodes_of(&source, wanted))
    }

    /// Changes when its colliders do.
    pub(super) fn state_of(&self, node: &Gd<Node>) -> u32 {
        let mut state = varray![&node.get("global_transform"), self.is_a_ladder(node), self.side_view];
        match_class! { node.clone(),
            body @ CollisionObject2D => for (shape, transform, is_one_way) in shapes_of(&body) {
                state.extend([state_of_shape(&shape).to_variant(), transform.to_variant(), is_one_way.to_variant()]);
            },
            region @ NavigationRegion2D => {
                let parts = region.get_navigation_polygon().map(|mesh| ["vertices", "polygons", "agent_radius"].map(|name| mesh.get(name)));
                state.extend(parts.into_iter().flatten().chain([region.get_travel_cost().to_variant()]));
            },
            _ => {},
        }
        state.hash_u32()
    }

    pub(super) fn add_node(&self, scenery: &mut Scenery, node: &Gd<Node>) -> Result<()> {
        match_class! { node.clone(),
            body @ CollisionObject2D => for (shape, transform, is_one_way) in shapes_of(&body) {
                // That waits until the rest of the level is known.
                if shape.is_class("WorldBoundaryShape2D") {
                    continue;
                }
                let role = match () {
                    () if self.is_a_ladder(node) => Role::Ladder,
                    () if is_one_way && self.side_view => Role::OneWay,
                    () => Role::Solid,
                };
                let placing = Placing { transform, is_side_view: self.side_view };
                leave_out_if_bad(node, placing.add_shape(scenery, shape, Purpose { role, ..Purpose::SOLID }));
            },
            region @ NavigationRegion2D => leave_out_if_bad(node, add_region(scenery, &region)),
            _ => {},
        }
        Ok(())
    }

    /// Of its tiles and its nodes. Seen from above, walls with no tiles or regions stand on open ground.
    pub(super) fn all_scenery(&mut self, grid: &Grid) -> Result<Scenery> {
        let nodes = self.nodes()?;
        let mut scenery = self.node_scenery(&nodes)?;
        let tiles = self.tile_scenery(None)?;
        let has_ground = self.side_view
            || tiles.collider_count() > 0
            || sources::kinds_in(&nodes) & sources::NAVIGATION_REGIONS != 0;
        scenery.append(&tiles)?;
        let rect = |[least, greatest]: [Vec3; 2]| Rect2::from_position_end(outward(least), outward(greatest));
        // Ground that went on beyond the boundaries would lead round them.
        let reach = self.add_boundaries(&mut scenery, &nodes, grid)?.map(rect);
        let around_the_walls =
            || reach.or_else(|| Some(rect(scenery.bounds(grid)?).grow(16.0 * grid.options().cell_size.x)));
        let is_open = !has_ground && !self.source_path.is_empty();
        if let Some(ground) =
            Some(self.bounds).filter(|bounds| bounds.has_area()).or_else(around_the_walls).filter(|_| is_open)
        {
            let placing = Placing { transform: Transform2D::IDENTITY.translated(ground.center()), is_side_view: false };
            placing.add_polygon(
                &mut scenery,
                &outline([Vector2::RIGHT, Vector2::DOWN].map(|side| side * ground.size)),
                Purpose::ground(1.0)?,
            )?;
        }
        Ok(scenery)
    }

    pub(super) fn fit_to(&mut self, scene: Gd<Node>) -> Body {
        if self.source_path.is_empty() {
            self.source_path = self.base().get_path_to(&scene);
        }
        self.sources = sources::MAPS | sources::STATIC_BODIES | sources::NAVIGATION_REGIONS;
        let round = |radius: f32| (radius > 0.0).then(|| walker(radius, 4.0 * radius));
        let of_a_region = || {
            descendants::<NavigationRegion2D>(&scene)
                .iter()
                .find_map(|region| round(region.get_navigation_polygon()?.get_agent_radius()))
        };
        let of_tiles = || {
            self.layers().ok()?.iter().find_map(|layer| {
                round(layer.get_tile_set()?.get_tile_size().y as f32 * layer.get_global_scale().y.abs() / 4.0)
            })
        };
        let body = descendants(&scene).iter().find_map(body_of_character).or_else(of_a_region).or_else(of_tiles);
        let body = body.unwrap_or(walker(UNIT / 2.0, 2.0 * UNIT));
        Body { gravity: project_gravity(), run_speed: 200.0, ..body }
    }
}

fn body_of_character(character: &Gd<CharacterBody2D>) -> Option<Body> {
    let (shape, transform, _) = shapes_of(character).into_iter().next()?;
    let size = shape.get_rect().size * transform.scale().abs();
    let body = Body {
        max_slope: character.get_floor_max_angle().to_degrees().round().min(85.0),
        ..walker(size.x / 2.0, size.y)
    };
    (size.x > 0.0 && size.y > 0.0).then_some(body)
}

pub fn project_gravity() -> f32 {
    let gravity = ProjectSettings::singleton().get_setting("physics/2d/default_gravity").try_to_relaxed::<f32>();
    gravity.ok().filter(|&pull| pull > 0.0).unwrap_or(980.0)
}
