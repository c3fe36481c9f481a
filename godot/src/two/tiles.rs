//! Baking from TileMapLayers.

use std::collections::BTreeMap;

use godot::classes::TileMapLayer;
use godot::classes::tile_set::TileShape;
use wendway::{BakeRequest, Cell, Edit, Grid, GridOptions, Result, Transform};

use super::classes::GridClass;
use super::{inward, outward};
use crate::grid::{floor_edit, placement, set_floor};
use crate::prelude::*;

pub(super) struct TileKind {
    pub is_marked_solid: bool,
    pub collides: bool,
    pub cost: f32,
}

pub(super) fn tile_sides(layer: &TileMapLayer) -> Result<[Vector2; 2]> {
    let Some(tile_set) = layer.get_tile_set() else { return mistake(format!("{} has no tile set", layer.get_name())) };
    let size = tile_set.get_tile_size().to_vector2();
    match tile_set.get_tile_shape() {
        TileShape::SQUARE => Ok([Vector2::RIGHT * size, Vector2::DOWN * size]),
        TileShape::ISOMETRIC => Ok([size / 2.0, Vector2::new(-size.x, size.y) / 2.0]),
        _ => mistake("hexagonal and half-offset tile sets are not supported yet"),
    }
}

impl GridClass {
    pub(super) fn layers(&self) -> Result<Vec<Gd<TileMapLayer>>> {
        if self.layer_paths.is_empty() {
            let family = self
                .base()
                .get_parent()
                .into_iter()
                .chain(self.base().get_children().iter_shared().collect::<Vec<_>>());
            return Ok(family.filter_map(|node| node.try_cast().ok()).collect());
        }
        let layer = |path| {
            at_path(&self.base(), &path).map_or_else(|| mistake(format!("there is no TileMapLayer at \"{path}\"")), Ok)
        };
        self.layer_paths.iter_shared().map(layer).collect()
    }

    pub(super) fn placement(&self) -> Result<(Vec3, Transform)> {
        let (mut world, mut sides, mut corner) = (
            self.base().get_global_transform(),
            [Vector2::RIGHT, Vector2::DOWN].map(|side| side * self.cell_size),
            Vector2::ZERO,
        );
        if let Some(layer) = self.layers()?.first() {
            sides = tile_sides(layer)?;
            (world, corner) =
                (layer.get_global_transform(), layer.map_to_local(Vector2i::ZERO) - (sides[0] + sides[1]) / 2.0);
        }
        let [across, along] = sides.map(|side| inward(world.basis_xform(side)));
        Ok(placement([across, Vec3::Y * across.length(), along], inward(world * corner)))
    }

    /// Seen from the side, up is toward the top of the screen.
    pub(super) fn placement_for_bodies(&self, is_side_view: bool) -> Result<Transform> {
        let layers = self.layers()?;
        let world =
            layers.first().map_or_else(|| self.base().get_global_transform(), |layer| layer.get_global_transform());
        let [across, down] = [world.a, world.b].map(inward);
        Ok(placement(
            if is_side_view { [across, -down, Vec3::Y] } else { [across, Vec3::Y, down] },
            inward(world.origin),
        )
        .1)
    }

    pub(super) fn build(&self) -> Result<Grid> {
        if let Some(mut grid) = self.grid_for_bodies()? {
            let scenery = self.tile_scenery(None)?;
            if scenery.collider_count() > 0 {
                grid.bake_scenery(&scenery, &BakeRequest::default())?;
            } else if !self.layers()?.is_empty() {
                godot_warn!("{}: its layers have no tiles", self.base().get_name());
            }
            return Ok(grid);
        }
        let ((cell_size, transform), layers) = (self.placement()?, self.layers()?);
        let side = cell_size.y;
        let heights = GridOptions {
            jump_height: side,
            drop_height: side,
            headroom: side,
            snap_height: side,
            snap_sideways: side / 4.0,
            ..self.rules()?
        };
        let mut grid = Grid::new(GridOptions { cell_size, ..heights })?;
        grid.set_transform(transform)?;
        let mut costs = BTreeMap::<Cell, f32>::new();
        for layer in &layers {
            let world = layer.get_global_transform();
            let mut known = BTreeMap::new();
            for tile in layer.get_used_cells().iter_shared() {
                let atlas = layer.get_cell_atlas_coords(tile);
                let kind = (layer.get_cell_source_id(tile), atlas.x, atlas.y, layer.get_cell_alternative_tile(tile));
                let cost = known.entry(kind).or_insert_with(|| self.cost_of(layer, tile)).clone()?;
                let cell = grid.cell_at(inward(world * layer.map_to_local(tile)))?;
                costs.entry(cell).and_modify(|below| *below = stacked(*below, cost)).or_insert(cost);
            }
        }
        if !layers.is_empty() && costs.is_empty() && !(self.tiles_are_obstacles && self.region.has_area()) {
            godot_warn!("{}: its layers have no tiles", self.base().get_name());
        }
        if let Some(region) = self.open_region(&costs) {
            let (width, depth) = (region.size.x as u32, region.size.y as u32);
            grid.set_floors(&ww::FloorMap {
                first: super::cell_in(region.position),
                width,
                depth,
                costs: None,
                heights: None,
                tags: None,
            })?;
        }
        let edits = costs.iter().filter_map(|(&cell, &cost)| floor_edit(&grid, cell, cost, 0).transpose());
        grid.apply(&edits.collect::<Result<Vec<Edit>>>()?)?;
        Ok(grid)
    }

    fn open_region(&self, painted: &BTreeMap<Cell, f32>) -> Option<Rect2i> {
        let cells = painted.keys().map(|&cell| Rect2i::new(super::cell_out(cell), Vector2i::ONE));
        Some(self.region)
            .filter(|region| region.has_area())
            .or_else(|| cells.reduce(Rect2i::merge))
            .filter(|_| self.tiles_are_obstacles)
    }

    /// 0 for a solid tile.
    fn cost_of(&self, layer: &TileMapLayer, tile: Vector2i) -> Result<f32> {
        self.kind_of(layer, tile).map(|kind| if kind.is_marked_solid || kind.collides { 0.0 } else { kind.cost })
    }

    pub(super) fn kind_of(&self, layer: &TileMapLayer, tile: Vector2i) -> Result<TileKind> {
        let (Some(data), Some(tile_set)) = (layer.get_cell_tile_data(tile), layer.get_tile_set()) else {
            return Ok(TileKind { is_marked_solid: self.tiles_are_obstacles, collides: false, cost: 1.0 });
        };
        let custom = |name: &GString| match tile_set.get_custom_data_layer_by_name(name) {
            _ if name.is_empty() => Ok(Variant::nil()),
            -1 => mistake(format!("the tile set of {} has no custom data called \"{name}\"", layer.get_name())),
            index => Ok(data.get_custom_data_by_layer_id(index)),
        };
        let collides = |index| {
            tile_set.get_physics_layer_collision_layer(index) & self.collision_mask != 0
                && data.get_collision_polygons_count(index) > 0
        };
        Ok(TileKind {
            is_marked_solid: self.tiles_are_obstacles || custom(&self.solid_data)?.booleanize(),
            collides: (0..tile_set.get_physics_layers_count()).any(collides),
            cost: custom(&self.cost_data)?.try_to_relaxed::<f32>().ok().filter(|&cost| cost != 0.0).unwrap_or(1.0),
        })
    }

    /// Gives false if the whole map must be baked again instead.
    pub(super) fn reread(&self, grid: &Shared<Grid>, tile: Vector2i) -> Result<bool> {
        let layers = self.layers()?;
        let Some(first) = layers.first() else { return mistake("it has no layer to read") };
        if grid.read(|grid| Result::<_>::Ok(grid.bodies().len() > 0))? {
            return self.bake_again_around(grid, first, tile).map(|()| true);
        }
        let position = inward(first.get_global_transform() * first.map_to_local(tile));
        let tiles = layers.iter().map(|layer| (layer, layer.local_to_map(layer.to_local(outward(position)))));
        let costs = tiles
            .filter(|(layer, tile)| layer.get_cell_source_id(*tile) >= 0)
            .map(|(layer, tile)| self.cost_of(layer, tile));
        let cost = costs.collect::<Result<Vec<_>>>()?.into_iter().reduce(stacked);
        grid.write(|grid| {
            set_floor(grid, grid.cell_at(position)?, cost.unwrap_or(f32::from(self.tiles_are_obstacles)), 0)
        })
        .map(|()| true)
    }

    /// A tile's polygons may reach a whole tile beyond it.
    fn bake_again_around(&self, grid: &Shared<Grid>, layer: &TileMapLayer, tile: Vector2i) -> Result<()> {
        let reach = layer.get_tile_set().map_or(Vector2::ZERO, |tile_set| 1.5 * tile_set.get_tile_size().to_vector2());
        let ends = [-reach, reach].map(|aside| layer.to_global(layer.map_to_local(tile) + aside));
        grid.write(|grid| {
            grid.cell_at(inward(ends[0]))?;
            let scenery = self.tile_scenery(Some(Rect2i::new(tile, Vector2i::ONE).grow(6)))?;
            let region = super::corners_of(Rect2::from_position_end(ends[0], ends[1]), grid);
            grid.bake_scenery(&scenery, &BakeRequest::default().again_within(region))
        })
    }

    /// Changes when the editor should bake again.
    pub(super) fn fingerprint(&self) -> u32 {
        let tiles: VarArray =
            self.layers().iter().flatten().map(|layer| layer.get_tile_map_data_as_array().to_variant()).collect();
        let sides = format!("{:?} {:?}", self.placement().map(|placement| placement.0), self.rules());
        varray![
            &tiles,
            &sides.to_variant(),
            self.tiles_are_obstacles,
            self.region,
            self.collision_mask,
            &self.solid_data,
            &self.cost_data
        ]
        .hash_u32()
    }
}

/// A solid tile in any layer is a wall. Otherwise cost factors multiply, as those of areas do.
fn stacked(below: f32, above: f32) -> f32 {
    below * above
}
