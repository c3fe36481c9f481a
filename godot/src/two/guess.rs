//! What a 2D scene suggests to a grid that fits itself: above all, whether it is seen from the side.

use godot::classes::tile_set::TileShape;
use godot::classes::{
    CharacterBody2D, CollisionObject2D, NavigationRegion2D, ProjectSettings, TileMapLayer, WorldBoundaryShape2D,
};
use wendway::Body;

use super::classes::GridClass;
use super::classes::character::{Figure, position_of_feet};
use super::nodes::{shape_owners_of, shapes_of};
use super::{UNIT, is_on_floor, outward};
use crate::body::{WendwayBody, body_of, convert_to_pixels};
use crate::fit::{Build, Guess};
use crate::prelude::*;
use crate::sources::{self, Found};
use crate::survey::node_in_the_tree;

pub const USUAL_SOURCES: u32 =
    sources::MAPS | sources::STATIC_BODIES | sources::MOVING_BODIES | sources::DISABLED_LAYERS;

/// So many tiles of a layer, and so many characters, stand for all.
const TILES: usize = 4096;
const CHARACTERS: usize = 8;

/// What a level's tiles and static bodies are like.
#[derive(Default)]
struct Census {
    layers: Vec<Gd<TileMapLayer>>,
    open_tiles: usize,
    solid_tiles: usize,
    has_gaps: bool,
    /// Global boxes around the bodies' shapes.
    solids: Vec<Rect2>,
    has_one_way_shapes: bool,
    has_navigable_tiles: bool,
}

impl GridClass {
    pub(super) fn guess_the_ground(&self, level: &Found, figures: &[Figure]) -> Guess {
        let census = self.take_census(level);
        let places: Vec<(Figure, Vector2)> = figures
            .iter()
            .take(CHARACTERS)
            .filter_map(|&it| Some((it, outward(position_of_feet(it.feet(None))?))))
            .collect();
        let stands_on_tiles =
            places.iter().any(|&(_, middle)| self.tiles_at(&census, middle).any(|is_solid| !is_solid));
        let has_a_painted_floor = match places.is_empty() {
            true => census.open_tiles > census.solid_tiles,
            false => stands_on_tiles && 4 * census.open_tiles >= census.solid_tiles,
        };
        let is_y_sorted = census.layers.iter().any(|layer| layer.is_y_sort_enabled());
        let has_regions = sources::kinds_in(level) & sources::NAVIGATION_REGIONS != 0;
        let has_shape = |shape| {
            census.layers.iter().any(|layer| layer.get_tile_set().is_some_and(|it| it.get_tile_shape() == shape))
        };
        let is_from_above = self.tiles_are_obstacles || has_regions || census.layers.iter().any(is_drawn_from_above);
        let has_only_maps = level
            .iter()
            .all(|(kind, node)| *kind == sources::MAPS || *kind == sources::MOVING_BODIES || is_a_scene_tile(node));
        let is_off_the_tiles = !places.is_empty() && !stands_on_tiles && census.open_tiles < census.solid_tiles;
        let is_beside_a_layer = self.lattice_beside_its_source().is_some();
        Guess {
            usual_build: usual_build(level, &census.layers),
            side_view: !is_from_above && self.is_a_platformer(&census, &places, has_a_painted_floor || is_y_sorted),
            has_a_painted_floor,
            is_surely_from_the_side: census.has_one_way_shapes,
            has_navigable_tiles: census.has_navigable_tiles,
            prefers_tiles: has_shape(TileShape::HEXAGON) && !figures.iter().any(|figure| figure.has_an_agent)
                || has_only_maps && figures.is_empty(),
            has_open_ground: !has_regions
                && census.solid_tiles > 0
                && (census.open_tiles == 0 || is_off_the_tiles && !is_beside_a_layer),
            may_be_obstacles: census.has_gaps
                && !census.has_navigable_tiles
                && census.solid_tiles == 0
                && self.solid_data.is_empty()
                && self.cost_data.is_empty(),
            ..Guess::default()
        }
    }

    /// No one sign settles it. A game from above may have one-way ledges or a jump left over from the template, and a platformer a painted background.
    fn is_a_platformer(&self, census: &Census, places: &[(Figure, Vector2)], looks_like_a_floor: bool) -> bool {
        let may_fall = |figure: &Figure| {
            node_in_the_tree(figure.node)
                .is_some_and(|node| !node.is_class("CharacterBody2D") || is_on_floor(node).is_some())
        };
        let walkers: Vec<_> = places.iter().filter(|(figure, _)| may_fall(figure)).collect();
        if walkers.is_empty() && !places.is_empty() {
            return false;
        }
        let standing =
            walkers.iter().filter(|(figure, middle)| self.has_ground_below(census, figure.build, *middle)).count();
        let most_stand = 2 * standing > walkers.len();
        let has_a_jump = walkers.iter().any(|(figure, _)| figure.build.jump_speed.is_some());
        match looks_like_a_floor {
            true => (has_a_jump || census.has_one_way_shapes) && most_stand,
            false => census.has_one_way_shapes || most_stand,
        }
    }

    /// Whether something wide lies a little way below a character, and far more room above it.
    fn has_ground_below(&self, census: &Census, build: Build, middle: Vector2) -> bool {
        const STEPS_IN_A_HEIGHT: i32 = 8;
        let is_solid = |point: Vector2| {
            census.solids.iter().any(|solid| solid.contains_point(point))
                || self.tiles_at(census, point).any(|is_solid| is_solid)
        };
        let step = Vector2::DOWN * build.height / STEPS_IN_A_HEIGHT as f32;
        let at = |steps: i32| middle + step * steps as f32;
        let heights = if build.jump_speed.is_some() { 30 } else { 6 };
        let Some(depth) = (1..heights * STEPS_IN_A_HEIGHT).find(|&steps| is_solid(at(steps))) else { return false };
        let is_wide = [-3.0, 3.0].into_iter().any(|radii| is_solid(at(depth) + Vector2::RIGHT * radii * build.radius));
        is_wide && !(1..4 * depth.max(STEPS_IN_A_HEIGHT / 2)).any(|steps| is_solid(at(-steps)))
    }

    /// Whether each of the tiles at a point is solid.
    fn tiles_at<'a>(&'a self, census: &'a Census, point: Vector2) -> impl Iterator<Item = bool> + 'a {
        let kinds = census
            .layers
            .iter()
            .filter_map(move |layer| self.tiles_of(layer)(layer.local_to_map(layer.to_local(point))));
        kinds.map(|kind| kind.is_solid())
    }

    fn take_census(&self, level: &Found) -> Census {
        let mut census = Census::default();
        for (kind, node) in level {
            match_class! { node.clone(),
                layer @ TileMapLayer => if layer.get_tile_set().is_some() {
                    self.count_tiles(&mut census, layer);
                },
                body @ CollisionObject2D => if *kind == sources::STATIC_BODIES && body.get_collision_layer() & self.collision_mask != 0 {
                    count_shapes(&mut census, &body);
                },
                _ => {},
            }
        }
        census
    }

    fn count_tiles(&self, census: &mut Census, layer: Gd<TileMapLayer>) {
        let (tiles, size) = (layer.get_used_cells(), layer.get_used_rect().size);
        // An odd stride does not follow the columns of a map whose width is even.
        let stride = (tiles.len() / TILES) | 1;
        for kind in (0..tiles.len()).step_by(stride).map(|index| tiles.at(index)).filter_map(self.tiles_of(&layer)) {
            *if kind.is_solid() { &mut census.solid_tiles } else { &mut census.open_tiles } += stride;
            census.has_navigable_tiles |= kind.is_navigable;
            census.has_one_way_shapes |= kind.polygons.iter().any(|&(_, is_one_way)| is_one_way);
        }
        let is_sparse = tiles.len() > 16 && 3 * (tiles.len() as i64) < 2 * i64::from(size.x) * i64::from(size.y);
        census.has_gaps = is_sparse && (census.has_gaps || census.layers.is_empty());
        census.layers.push(layer);
    }

    /// A body is in pixels, unless its size or that of the cells shows that the game is drawn to a far smaller scale.
    pub(super) fn suit_the_dimension(&self, body: &mut Gd<WendwayBody>) {
        let radius = Some(body_of(body).radius).filter(|&radius| radius != Body::default().radius);
        let lengths =
            [radius, Some(2.0 * self.body_cell_size).filter(|&length| length != 0.0), Some(self.cell_size.x / 4.0)];
        if lengths.into_iter().flatten().all(|length| length >= 1.0) {
            convert_to_pixels(body, usual_body());
        }
    }

    /// With an odd count of cells to a tile, one lies in the middle of each, so any body that fits a door of one tile gets through.
    pub(super) fn cell_that_suits_its_map(&self) -> Option<f32> {
        let layer = self.anchor::<TileMapLayer>()?;
        let tile_set = layer.get_tile_set().filter(|tile_set| tile_set.get_tile_shape() == TileShape::SQUARE)?;
        let tile = tile_set.get_tile_size().x as f32 * layer.get_global_scale().x.abs();
        let widest = self.fit.bodies.iter().map(|body| 2.0 * body.radius).reduce(f32::max)?;
        let finest = self.fit.bodies.iter().map(|body| (body.radius / 2.0).min(body.height / 4.0)).reduce(f32::min)?;
        let cell = tile / ((tile / finest).round() as u32 | 1) as f32;
        (widest <= cell * ww::limits::MAX_BODY_WIDTH as f32 && finest <= tile).then_some(cell)
    }

    pub(super) fn has_settings_for_cells(&self) -> bool {
        self.cell_size != Vector2::splat(UNIT)
    }

    /// A layer that is its parent or its child gives it its place, whatever its source is.
    pub(super) fn lattice_beside_its_source(&self) -> Option<InstanceId> {
        let children: Vec<_> = self.base().get_children().iter_shared().collect();
        let layer = self.base().get_parent().into_iter().chain(children).find(|node| node.is_class("TileMapLayer"));
        layer.map(|layer| layer.instance_id())
    }
}

fn count_shapes(census: &mut Census, body: &Gd<CollisionObject2D>) {
    for owner in shape_owners_of(&body.clone().upcast()).unwrap_or_default() {
        let transform = body.get_global_transform() * body.shape_owner_get_transform(owner);
        for shape in shapes_of(body, owner) {
            let rect = match shape.try_cast::<WorldBoundaryShape2D>() {
                Ok(plane) if plane.get_normal().y < -0.9 => {
                    Rect2::from_components(-1e6, -plane.get_distance(), 2e6, 1e6)
                }
                Ok(_) => continue,
                // A segment has no thickness.
                Err(shape) => shape.get_rect().grow(2.0),
            };
            census.solids.push(transform * rect);
            census.has_one_way_shapes |= body.is_shape_owner_one_way_collision_enabled(owner);
        }
    }
}

fn is_drawn_from_above(layer: &Gd<TileMapLayer>) -> bool {
    let is_for_walking_on = |tile_set: Gd<godot::classes::TileSet>| {
        tile_set.get_tile_shape() != TileShape::SQUARE || tile_set.get_navigation_layers_count() > 0
    };
    layer.get_tile_set().is_some_and(is_for_walking_on)
}

/// A layer gives those no owner.
fn is_a_scene_tile(node: &Gd<Node>) -> bool {
    let line = [node.clone()].into_iter().chain(ancestors(node));
    let is_placed = |root: &Gd<Node>| root.get_owner().is_none() && !root.get_scene_file_path().is_empty();
    line.filter(is_placed).any(|root| root.get_parent().is_some_and(|parent| parent.is_class("TileMapLayer")))
}

/// That of a navigation region's agent, or else half a tile wide.
fn usual_build(level: &Found, layers: &[Gd<TileMapLayer>]) -> Build {
    let round = |radius: f32| Build::of_size(radius, 4.0 * radius);
    let of_a_region = |(_, node): &(u32, Gd<Node>)| {
        round(node.clone().try_cast::<NavigationRegion2D>().ok()?.get_navigation_polygon()?.get_agent_radius())
    };
    let of_tiles = |layer: &Gd<TileMapLayer>| {
        round(layer.get_tile_set()?.get_tile_size().y as f32 * layer.get_global_scale().y.abs() / 4.0)
    };
    let Body { radius, height, .. } = usual_body();
    let found = level.iter().find_map(of_a_region).or_else(|| layers.iter().find_map(of_tiles));
    found.unwrap_or(Build { radius, height, ..Build::default() })
}

pub fn kinds_for(_level: &Found) -> u32 {
    sources::MAPS | sources::STATIC_BODIES | sources::NAVIGATION_REGIONS
}

/// Their middle and their size, in a body's own space.
pub fn extent_of_shapes(body: &Gd<Node>) -> Option<(Vector2, Vector2)> {
    let (owners, body) = (shape_owners_of(body)?, body.clone().try_cast::<CollisionObject2D>().ok()?);
    let of_owner = |owner| {
        let transform = body.shape_owner_get_transform(owner);
        shapes_of(&body, owner).map(move |shape| transform * shape.get_rect())
    };
    let bounds = owners.into_iter().flat_map(of_owner).reduce(Rect2::merge)?;
    Some((bounds.center(), bounds.size))
}

pub fn scale_of(node: &Node2D) -> Vector2 {
    node.get_global_scale().abs()
}

/// The point and the normal of the wall that a character ran into in its last move.
pub fn wall_against(character: Gd<Node>) -> Option<[Vec3; 2]> {
    let collision = character.try_cast::<CharacterBody2D>().ok()?.get_last_slide_collision()?;
    let is_of_the_level =
        collision.get_collider().is_some_and(|it| it.is_class("StaticBody2D") || it.is_class("TileMapLayer"));
    is_of_the_level.then(|| [collision.get_position(), collision.get_normal()].map(super::inward))
}

pub fn width_of(size: Vector2) -> f32 {
    size.x
}

/// From above, a shape's height on the screen is another width.
pub fn for_routes(build: Build, side_view: bool) -> Build {
    let radius = build.radius.max(build.height / 2.0);
    if side_view { build } else { Build { radius, height: 4.0 * radius, ..build } }
}

pub fn usual_body() -> Body {
    Body { gravity: project_gravity(), run_speed: 200.0, ..Body::new(UNIT / 2.0, 2.0 * UNIT) }
}

pub fn project_gravity() -> f32 {
    let gravity = ProjectSettings::singleton().get_setting("physics/2d/default_gravity").try_to_relaxed::<f32>();
    gravity.ok().filter(|&pull| pull >= 0.001).unwrap_or(980.0)
}
