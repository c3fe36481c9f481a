//! What each kind of tile is to a grid.

use std::cell::RefCell;
use std::collections::HashMap;

use godot::classes::{
    StaticBody2D, TileData, TileMapLayer, TileSet, TileSetAtlasSource, TileSetScenesCollectionSource,
};
use wendway::Result;

use super::classes::GridClass;
use crate::fit::Mode;
use crate::prelude::*;
use crate::sources;

/// A source, a place in its atlas, and an alternative with its flips.
type TileId = [i32; 4];

/// The revision of a tile set, and whether the layer collides.
type Setting = ([u32; 3], bool);

#[derive(Default)]
pub struct TileKinds {
    kinds: RefCell<HashMap<Setting, HashMap<TileId, Rc<TileKind>>>>,
    /// Those that have been surveyed. The cost of one's tile bears on the others.
    pub layers: RefCell<Vec<Gd<TileMapLayer>>>,
}

pub struct TileKind {
    /// Differs from that of every other kind in its tile set, and is never 0.
    pub number: u32,
    pub is_marked_solid: bool,
    /// Its collision polygons as it is flipped, each with whether it is one-way.
    pub polygons: Vec<(Vec<Vector2>, bool)>,
    pub is_a_ladder: bool,
    pub is_navigable: bool,
    pub cost: f32,
}

impl TileKind {
    pub fn is_solid(&self) -> bool {
        self.is_marked_solid || !self.polygons.is_empty()
    }

    /// 0 for a solid one.
    pub fn cost_as_a_cell(&self) -> f32 {
        if self.is_solid() { 0.0 } else { self.cost }
    }
}

impl GridClass {
    pub(super) fn takes_map(&self, map: &Gd<Node>) -> bool {
        let layer = map.clone().cast::<TileMapLayer>();
        let counts = layer.get_tile_set().is_some() && (layer.is_enabled() || self.takes_disabled_layers());
        let mut layers = self.map_cache.layers.borrow_mut();
        layers.retain(|known| known.is_instance_valid() && (counts || *known != layer));
        if counts && !layers.contains(&layer) {
            layers.push(layer);
        }
        counts
    }

    fn takes_disabled_layers(&self) -> bool {
        self.fit.kinds & sources::DISABLED_LAYERS != 0
    }

    /// Reads the tiles of a layer, each kind of them only once.
    pub(super) fn tiles_of<'a>(&'a self, layer: &'a TileMapLayer) -> impl FnMut(Vector2i) -> Option<Rc<TileKind>> + 'a {
        let collides = layer.is_collision_enabled() || self.takes_disabled_layers();
        let tile_set = layer.get_tile_set().map(|tile_set| ((self.revisions.of(tile_set.clone()), collides), tile_set));
        let mut last: Option<(TileId, Rc<TileKind>)> = None;
        move |tile| {
            let source = Some(layer.get_cell_source_id(tile)).filter(|&source| source >= 0)?;
            let (key, tile_set) = tile_set.as_ref()?;
            let atlas = layer.get_cell_atlas_coords(tile);
            let id = [source, atlas.x, atlas.y, layer.get_cell_alternative_tile(tile)];
            if last.as_ref().is_none_or(|(last, _)| *last != id) {
                let mut sets = self.map_cache.kinds.borrow_mut();
                let kinds = sets.entry(*key).or_default();
                let number = kinds.len() as u32 + 1;
                let read =
                    || Rc::new(self.kind_of_tile(tile_set, layer.get_cell_tile_data(tile), id, collides, number));
                last = Some((id, kinds.entry(id).or_insert_with(read).clone()));
            }
            // Where a game has drawn navigation polygons, a tile with none is only a picture.
            let counts = |kind: &Rc<TileKind>| !self.fit.keeps_to_navigation || kind.is_navigable || kind.is_solid();
            last.as_ref().map(|(_, kind)| kind.clone()).filter(counts)
        }
    }

    fn kind_of_tile(
        &self,
        tile_set: &TileSet,
        data: Option<Gd<TileData>>,
        id: TileId,
        collides: bool,
        number: u32,
    ) -> TileKind {
        let Some(data) = data else {
            let is_marked_solid = self.tiles_are_obstacles || self.is_a_solid_scene(tile_set, id);
            return TileKind {
                number,
                is_marked_solid,
                polygons: Vec::new(),
                is_a_ladder: false,
                is_navigable: false,
                cost: 1.0,
            };
        };
        let custom = |name: &GString| match tile_set.get_custom_data_layer_by_name(name) {
            index if index < 0 || name.is_empty() => Variant::nil(),
            index => data.get_custom_data_by_layer_id(index),
        };
        let is_wanted =
            |&physics: &i32| collides && tile_set.get_physics_layer_collision_layer(physics) & self.collision_mask != 0;
        let layers = (0..tile_set.get_physics_layers_count()).filter(is_wanted);
        let polygons = layers
            .flat_map(|physics| (0..data.get_collision_polygons_count(physics)).map(move |index| (physics, index)));
        let polygon = |(physics, index)| {
            let corners = data.get_collision_polygon_points(physics, index);
            let corners = corners.as_slice().iter().map(|&corner| flipped(corner, id[3])).collect();
            (corners, data.is_collision_polygon_one_way(physics, index))
        };
        TileKind {
            number,
            is_marked_solid: self.tiles_are_obstacles || custom(&self.solid_data).booleanize(),
            polygons: polygons.map(polygon).collect(),
            is_a_ladder: custom(&self.ladder_data).booleanize(),
            is_navigable: (0..tile_set.get_navigation_layers_count())
                .filter_map(|layer| data.get_navigation_polygon(layer))
                .any(|polygon| polygon.get_polygon_count() + polygon.get_outline_count() > 0),
            cost: custom(&self.cost_data).try_to_relaxed::<f32>().ok().filter(|&cost| cost != 0.0).unwrap_or(1.0),
        }
    }

    /// Whether a tile is a scene with a static body. Where shapes are baked, that body counts by its own instead.
    fn is_a_solid_scene(&self, tile_set: &TileSet, [source, _, _, scene]: TileId) -> bool {
        let instance = || {
            let source = tile_set.has_source(source).then(|| tile_set.get_source(source))??;
            source.try_cast::<TileSetScenesCollectionSource>().ok()?.get_scene_tile_scene(scene)?.instantiate()
        };
        let Some(root) = (self.fit.mode == Mode::Tiles).then(instance).flatten() else { return false };
        let mut bodies = descendants::<StaticBody2D>(&root).into_iter().chain(root.clone().try_cast().ok());
        let is_solid = bodies.any(|body| body.get_collision_layer() & self.collision_mask != 0);
        root.free();
        is_solid
    }

    /// One of its tile sets must have each.
    pub(super) fn check_custom_data(&self) -> Result<()> {
        let layers = self.layers();
        for name in [&self.solid_data, &self.cost_data, &self.ladder_data].into_iter().filter(|name| !name.is_empty()) {
            let has_it = |layer: &Gd<TileMapLayer>| {
                layer.get_tile_set().is_some_and(|it| it.get_custom_data_layer_by_name(name) >= 0)
            };
            if let Some(first) = layers.first().filter(|_| !layers.iter().any(has_it)) {
                return mistake(format!("the tile set of {} has no custom data called \"{name}\"", first.get_name()));
            }
        }
        Ok(())
    }
}

fn flipped(corner: Vector2, alternative: i32) -> Vector2 {
    let has = |flag: i32| alternative & flag != 0;
    let flips = [TileSetAtlasSource::TRANSFORM_FLIP_H, TileSetAtlasSource::TRANSFORM_FLIP_V];
    let mirror = Vector2::from_array(flips.map(|flag| if has(flag) { -1.0 } else { 1.0 }));
    mirror * if has(TileSetAtlasSource::TRANSFORM_TRANSPOSE) { Vector2::new(corner.y, corner.x) } else { corner }
}
