//! Tiles as shapes, for a grid with bodies, whose cells are finer than they are.

use std::collections::BTreeMap;

use godot::classes::{TileMapLayer, TileSetAtlasSource};
use wendway::{Result, Role, Scenery};

use super::classes::GridClass;
use super::colliders::Placing;
use super::lattice::Lattice;
use crate::prelude::*;
use crate::scenery::{Purpose, leave_out_if_bad};

impl GridClass {
    /// Of the tiles in a rectangle of the first layer, or of all.
    pub(super) fn tile_scenery(&self, within: Option<Rect2i>) -> Result<Scenery> {
        let (layers, mut scenery) = (self.layers()?, Scenery::new());
        let Some(first) = layers.first() else { return Ok(scenery) };
        let mut costs = BTreeMap::<(i32, i32), f32>::new();
        for layer in &layers {
            let corners = Lattice::of(layer)?.corners;
            let tiles: Vec<Vector2i> = match within {
                Some(rect) => tiles_in(rect).map(|tile| same_tile(tile, first, layer)).collect(),
                None => layer.get_used_cells().iter_shared().collect(),
            };
            for tile in tiles.into_iter().filter(|&tile| layer.get_cell_source_id(tile) >= 0) {
                let (kind, placing) = (self.kind_of(layer, tile)?, self.placing(layer, tile));
                if kind.is_a_ladder {
                    placing.add_polygon(&mut scenery, &corners, Purpose { role: Role::Ladder, ..Purpose::SOLID })?;
                }
                if kind.is_marked_solid {
                    placing.add_polygon(&mut scenery, &corners, Purpose::SOLID)?;
                } else if kind.collides {
                    self.add_collision_polygons(&mut scenery, layer, tile);
                }
                *costs.entry(same_tile(tile, layer, first).to_tuple()).or_insert(1.0) *= kind.cost;
            }
        }
        if self.tiles_are_obstacles {
            let painted = layers.iter().map(|layer| layer.get_used_rect()).reduce(Rect2i::merge);
            let open = Some(self.region).filter(|region| region.has_area()).or(painted);
            let open = open.and_then(|open| within.map_or(Some(open), |within| open.intersect(within)));
            costs = open.into_iter().flat_map(tiles_in).map(|tile| (tile.to_tuple(), 1.0)).collect();
        }
        let corners = Lattice::of(first)?.corners;
        for (tile, cost) in costs.into_iter().filter(|_| !self.side_view) {
            self.placing(first, Vector2i::from_tuple(tile)).add_polygon(
                &mut scenery,
                &corners,
                Purpose::ground(cost)?,
            )?;
        }
        Ok(scenery)
    }

    fn placing(&self, layer: &TileMapLayer, tile: Vector2i) -> Placing {
        let transform = layer.get_global_transform().translated_local(layer.map_to_local(tile));
        Placing { transform, is_side_view: self.side_view }
    }

    fn add_collision_polygons(&self, scenery: &mut Scenery, layer: &TileMapLayer, tile: Vector2i) {
        let Some((data, tile_set)) = layer.get_cell_tile_data(tile).zip(layer.get_tile_set()) else { return };
        let has = |flag: i32| layer.get_cell_alternative_tile(tile) & flag != 0;
        let flips = [TileSetAtlasSource::TRANSFORM_FLIP_H, TileSetAtlasSource::TRANSFORM_FLIP_V];
        let mirror = Vector2::from_array(flips.map(|flag| if has(flag) { -1.0 } else { 1.0 }));
        let is_transposed = has(TileSetAtlasSource::TRANSFORM_TRANSPOSE);
        let turned = |&corner: &Vector2| mirror * if is_transposed { Vector2::new(corner.y, corner.x) } else { corner };
        let is_wanted = |&physics: &i32| tile_set.get_physics_layer_collision_layer(physics) & self.collision_mask != 0;
        for physics in (0..tile_set.get_physics_layers_count()).filter(is_wanted) {
            for index in 0..data.get_collision_polygons_count(physics) {
                let corners: Vec<_> =
                    data.get_collision_polygon_points(physics, index).as_slice().iter().map(turned).collect();
                let is_one_way = self.side_view && data.is_collision_polygon_one_way(physics, index);
                let purpose = Purpose { role: if is_one_way { Role::OneWay } else { Role::Solid }, ..Purpose::SOLID };
                leave_out_if_bad(layer, self.placing(layer, tile).add_polygon(scenery, &corners, purpose));
            }
        }
    }
}

fn tiles_in(rect: Rect2i) -> impl Iterator<Item = Vector2i> {
    (rect.position.y..rect.end().y).flat_map(move |y| (rect.position.x..rect.end().x).map(move |x| Vector2i::new(x, y)))
}

fn same_tile(tile: Vector2i, of: &TileMapLayer, on: &TileMapLayer) -> Vector2i {
    on.local_to_map(on.to_local(of.to_global(of.map_to_local(tile))))
}
