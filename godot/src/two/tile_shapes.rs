//! Tiles as shapes, for a grid whose cells are not the tiles themselves.

use godot::classes::TileMapLayer;
use godot::classes::tile_set::TileShape;
use wendway::{Result, Role, Scenery};

use super::classes::GridClass;
use super::colliders::Placing;
use super::lattice::Lattice;
use super::nodes::tile_of;
use super::tiles::same_tile;
use crate::patches::Patch;
use crate::prelude::*;
use crate::scenery::{Purpose, leave_out_if_bad};

impl GridClass {
    pub(super) fn add_patch(&self, scenery: &mut Scenery, node: &Gd<Node>, patch: Patch) -> Result<()> {
        let layer = node.clone().cast::<TileMapLayer>();
        let (corners, mut kind_at) = (Lattice::of(&layer)?.corners, self.tiles_of(&layer));
        let tiles: Vec<_> = patch.cells().map(tile_of).filter_map(|tile| Some((tile, kind_at(tile)?))).collect();
        for (tile, kind) in tiles.iter().filter(|(_, kind)| kind.is_a_ladder || kind.is_solid()) {
            let placing = self.placing(&layer, *tile);
            if kind.is_a_ladder {
                placing.add_polygon(scenery, &corners, Purpose { role: Role::Ladder, ..Purpose::SOLID })?;
            }
            if kind.is_marked_solid {
                placing.add_polygon(scenery, &corners, Purpose::SOLID)?;
                continue;
            }
            for (polygon, is_one_way) in &kind.polygons {
                leave_out_if_bad(
                    &layer,
                    placing.add_polygon(scenery, polygon, placing.purpose_of_a_solid(*is_one_way)),
                );
            }
        }
        if self.fit.side_view || self.tiles_are_obstacles {
            return Ok(());
        }
        let ground: Vec<_> =
            tiles.iter().map(|(tile, kind)| (*tile, kind.cost * self.cost_of_other_layers(&layer, *tile))).collect();
        self.add_ground(scenery, &layer, &ground, &corners)
    }

    /// A row of squares that cost the same is one polygon.
    fn add_ground(
        &self,
        scenery: &mut Scenery,
        layer: &TileMapLayer,
        tiles: &[(Vector2i, f32)],
        corners: &[Vector2],
    ) -> Result<()> {
        let are_squares = layer.get_tile_set().is_some_and(|tile_set| tile_set.get_tile_shape() == TileShape::SQUARE);
        for row in tiles.chunk_by(|first, next| are_squares && next.0 - first.0 == Vector2i::RIGHT && next.1 == first.1)
        {
            let (first, cost) = row[0];
            let length = layer.map_to_local(row[row.len() - 1].0) - layer.map_to_local(first);
            let stretched: Vec<_> =
                corners.iter().map(|&corner| if corner.x > 0.0 { corner + length } else { corner }).collect();
            self.placing(layer, first).add_polygon(scenery, &stretched, Purpose::ground(cost)?)?;
        }
        Ok(())
    }

    /// The cost factors of the tiles in one place multiply, as those of areas do.
    pub(super) fn cost_of_other_layers(&self, layer: &Gd<TileMapLayer>, tile: Vector2i) -> f32 {
        if self.cost_data.is_empty() {
            return 1.0;
        }
        let layers = self.map_cache.layers.borrow();
        let layers =
            layers.iter().filter(|other| other.is_instance_valid() && other.is_inside_tree() && *other != layer);
        layers.filter_map(|other| self.tiles_of(other)(same_tile(tile, layer, other))).map(|kind| kind.cost).product()
    }

    /// The ground among tiles that are only the obstacles.
    pub(super) fn open_ground(&self) -> Result<Scenery> {
        let mut scenery = Scenery::new();
        let Some((layer, region)) = self.open_region().filter(|_| !self.fit.side_view) else { return Ok(scenery) };
        let (first, last) = (region.position, region.end() - Vector2i::ONE);
        let middles = [first, Vector2i::new(last.x, first.y), last, Vector2i::new(first.x, last.y)]
            .map(|tile| layer.map_to_local(tile));
        let (middle, corners) = (middles.iter().sum::<Vector2>() / 4.0, Lattice::of(&layer)?.corners);
        let outward = [Vector2::new(-1.0, -1.0), Vector2::new(1.0, -1.0), Vector2::ONE, Vector2::new(-1.0, 1.0)];
        let outermost = |index: usize| {
            let reach = |corner: &Vector2| corner.dot(middles[index] - middle + outward[index]);
            middles[index] + corners.iter().copied().max_by(|a, b| reach(a).total_cmp(&reach(b))).unwrap_or_default()
        };
        let placing = Placing { transform: layer.get_global_transform(), is_side_view: false };
        placing.add_polygon(&mut scenery, &[0, 1, 2, 3].map(outermost), Purpose::ground(1.0)?).map(|()| scenery)
    }

    fn placing(&self, layer: &TileMapLayer, tile: Vector2i) -> Placing {
        let transform = layer.get_global_transform().translated_local(layer.map_to_local(tile));
        Placing { transform, is_side_view: self.fit.side_view }
    }
}
