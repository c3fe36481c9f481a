//! Baking from TileMapLayers.

use std::collections::BTreeMap;

use godot::classes::{StaticBody2D, TileMapLayer, TileSetScenesCollectionSource};
use wendway::{Cell, Edit, Grid, GridOptions, Hexagons, Result, Scenery, Transform};

use super::classes::GridClass;
use super::lattice::Lattice;
use super::{inward, outward};
use crate::grid::{floor_edit, placement, set_floor};
use crate::prelude::*;
use crate::sources;

/// The settings of a bake that only a 2D grid has.
#[derive(PartialEq)]
pub(super) struct SourceSettings {
    cell_size: Result<Vec3>,
    hexagons: Result<Option<Hexagons>>,
    tiles_are_obstacles: bool,
    region: Rect2i,
    collision_mask: u32,
    custom_data: [GString; 3],
}

pub(super) struct TileKind {
    pub is_marked_solid: bool,
    pub collides: bool,
    pub is_a_ladder: bool,
    pub cost: f32,
}

impl GridClass {
    /// Those that are to be baked.
    pub(super) fn layers(&self) -> Result<Vec<Gd<TileMapLayer>>> {
        let mut layers = match self.layer_paths.is_empty() && !self.source_path.is_empty() {
            true => self.nodes()?.into_iter().filter_map(|(_, node)| node.try_cast().ok()).collect(),
            false => self.own_layers()?,
        };
        layers
            .retain(|layer| self.sources & sources::MAPS != 0 && (layer.is_enabled() || self.takes_disabled_layers()));
        Ok(layers)
    }

    fn takes_disabled_layers(&self) -> bool {
        self.sources & sources::DISABLED_LAYERS != 0
    }

    /// Those that it names or is next to in the tree. It lies where the first does.
    fn own_layers(&self) -> Result<Vec<Gd<TileMapLayer>>> {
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
        let mut world = self.base().get_global_transform();
        let hexagons = self.hexagons()?;
        let size = if hexagons.is_some() { Vector2::splat(self.cell_size.x) } else { self.cell_size };
        let mut sides = [Vector2::RIGHT, Vector2::DOWN].map(|side| side * size);
        let mut corner = Vector2::ZERO;
        if let Some(layer) = self.own_layers()?.first() {
            sides = Lattice::of(layer)?.sides;
            world = layer.get_global_transform();
            corner = layer.map_to_local(Vector2i::ZERO) - (sides[0] + sides[1]) / 2.0;
        }
        let [across, along] = sides.map(|side| inward(world.basis_xform(side)));
        Ok(placement([across, Vec3::Y * across.length(), along], inward(world * corner), hexagons))
    }

    fn hexagons(&self) -> Result<Option<Hexagons>> {
        match self.own_layers()?.first() {
            Some(layer) => Lattice::of(layer).map(|lattice| lattice.hexagons),
            None => self.rules().map(|rules| rules.hexagons),
        }
    }

    /// Seen from the side, up is toward the top of the screen.
    pub(super) fn placement_for_bodies(&self, is_side_view: bool) -> Result<Transform> {
        let layers = self.own_layers()?;
        let world =
            layers.first().map_or_else(|| self.base().get_global_transform(), |layer| layer.get_global_transform());
        let [across, down] = [world.a, world.b].map(inward);
        Ok(placement(
            if is_side_view { [across, -down, Vec3::Y] } else { [across, Vec3::Y, down] },
            inward(world.origin),
            None,
        )
        .1)
    }

    pub(super) fn steepest_slope(&self) -> Option<f32> {
        None
    }

    pub(super) fn read_lattice(&mut self) -> Result<()> {
        Ok(())
    }

    /// A grid with what needs no bake, and the scenery that does.
    pub(super) fn read_level(&mut self) -> Result<(Grid, Scenery)> {
        let mut grid = self.grid_for_bodies()?.map_or_else(|| self.grid_of_cells(), Ok)?;
        let scenery = if self.is_of_shapes(&grid) {
            self.all_scenery(&grid)?
        } else {
            self.lay_tiles(&mut grid).map(|()| Scenery::new())?
        };
        Ok((grid, scenery))
    }

    /// If not, its cells are its tiles.
    fn is_of_shapes(&self, grid: &Grid) -> bool {
        grid.bodies().len() > 0 || !self.source_path.is_empty()
    }

    fn grid_of_cells(&self) -> Result<Grid> {
        let (cell_size, transform) = self.placement()?;
        let side = cell_size.y;
        let heights = GridOptions {
            hexagons: self.hexagons()?,
            jump_height: side,
            drop_height: side,
            headroom: side,
            snap_height: side,
            snap_sideways: side / 4.0,
            ..self.rules()?
        };
        let mut grid = Grid::new(GridOptions { cell_size, ..heights })?;
        grid.set_transform(transform).map(|()| grid)
    }

    fn lay_tiles(&self, grid: &mut Grid) -> Result<()> {
        let mut costs = BTreeMap::<Cell, f32>::new();
        let is_within = |position| !self.bounds.has_area() || self.bounds.contains_point(position);
        for layer in &self.layers()? {
            let world = layer.get_global_transform();
            let mut known = BTreeMap::new();
            for tile in layer.get_used_cells().iter_shared().filter(|&tile| is_within(world * layer.map_to_local(tile)))
            {
                let atlas = layer.get_cell_atlas_coords(tile);
                let kind = (layer.get_cell_source_id(tile), atlas.x, atlas.y, layer.get_cell_alternative_tile(tile));
                let cost = known.entry(kind).or_insert_with(|| self.cost_of(layer, tile)).clone()?;
                let cell = grid.cell_at(inward(world * layer.map_to_local(tile)))?;
                costs.entry(cell).and_modify(|below| *below = stacked(*below, cost)).or_insert(cost);
            }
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
        let edits = costs.iter().filter_map(|(&cell, &cost)| floor_edit(grid, cell, cost, 0).transpose());
        let edits = edits.collect::<Result<Vec<Edit>>>()?;
        grid.apply(&edits).map(drop)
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
            let is_marked_solid = self.tiles_are_obstacles || self.is_a_solid_scene(layer, tile);
            return Ok(TileKind { is_marked_solid, collides: false, is_a_ladder: false, cost: 1.0 });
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
            collides: (layer.is_collision_enabled() || self.takes_disabled_layers())
                && (0..tile_set.get_physics_layers_count()).any(collides),
            is_a_ladder: custom(&self.ladder_data)?.booleanize(),
            cost: custom(&self.cost_data)?.try_to_relaxed::<f32>().ok().filter(|&cost| cost != 0.0).unwrap_or(1.0),
        })
    }

    /// Whether a tile is a scene with a static body. With a source, that body counts by its own shapes instead.
    fn is_a_solid_scene(&self, layer: &TileMapLayer, tile: Vector2i) -> bool {
        let instance = || {
            let tile_set = layer.get_tile_set().filter(|_| self.source_path.is_empty())?;
            let id = layer.get_cell_source_id(tile);
            let scenes = tile_set
                .has_source(id)
                .then(|| tile_set.get_source(id))??
                .try_cast::<TileSetScenesCollectionSource>()
                .ok()?;
            scenes.get_scene_tile_scene(layer.get_cell_alternative_tile(tile))?.instantiate()
        };
        let Some(root) = instance() else { return false };
        let mut bodies = descendants::<StaticBody2D>(&root).into_iter().chain(root.clone().try_cast().ok());
        let is_solid = bodies.any(|body| body.get_collision_layer() & self.collision_mask != 0);
        root.free();
        is_solid
    }

    fn first_layer(&self) -> Result<Gd<TileMapLayer>> {
        self.own_layers()?
            .into_iter()
            .next()
            .or(self.layers()?.into_iter().next())
            .map_or_else(|| mistake("it has no layer to read"), Ok)
    }

    pub(super) fn middle_of_map_cell(&self, tile: Vector2i) -> Result<Vec3> {
        self.first_layer().map(|layer| inward(layer.to_global(layer.map_to_local(tile))))
    }

    pub(super) fn map_cell_at(&self, position: Vec3) -> Result<Vector2i> {
        self.first_layer().map(|layer| layer.local_to_map(layer.to_local(outward(position))))
    }

    /// Gives false if the whole map must be baked again instead.
    pub(super) fn reread(&mut self, grid: &Shared<Grid>, tile: Vector2i) -> Result<bool> {
        let (layers, first) = (self.layers()?, self.first_layer()?);
        if grid.read(|grid| Result::<_>::Ok(self.is_of_shapes(grid)))? {
            return self.bake_again_around(grid, &first, tile).map(|()| true);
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
    fn bake_again_around(&mut self, grid: &Shared<Grid>, layer: &TileMapLayer, tile: Vector2i) -> Result<()> {
        let reach = layer.get_tile_set().map_or(Vector2::ZERO, |tile_set| 1.5 * tile_set.get_tile_size().to_vector2());
        let ends = [-reach, reach].map(|aside| layer.to_global(layer.map_to_local(tile) + aside));
        grid.read(|grid| grid.cell_at(inward(ends[0])))?;
        let mut scenery = self.tile_scenery(Some(Rect2i::new(tile, Vector2i::ONE).grow(6)))?;
        scenery.append(&self.node_scenery(&self.nodes()?)?)?;
        scenery.append(&self.survey.boundaries)?;
        grid.write(|grid| {
            let region = super::corners_of(Rect2::from_position_end(ends[0], ends[1]), grid);
            grid.bake_scenery(&scenery, &self.request_within(grid, region))
        })
    }

    pub(super) fn has_sources(&self) -> bool {
        self.nodes().is_ok_and(|nodes| !nodes.is_empty()) || self.layers().is_ok_and(|layers| !layers.is_empty())
    }

    /// Changes when the level does.
    pub(super) fn fingerprint(&self) -> u32 {
        let of_layer = |layer: Gd<TileMapLayer>| {
            let edits = layer.get_tile_set().map_or(0, |tile_set| self.revisions.of(tile_set.upcast()));
            let properties = ["tile_map_data", "global_transform", "tile_set", "collision_enabled"];
            properties.map(|name| layer.get(name)).into_iter().chain([edits.to_variant()])
        };
        let nodes = self.nodes().unwrap_or_default().into_iter().map(|(_, node)| self.state_of(&node).to_variant());
        self.layers().into_iter().flatten().flat_map(of_layer).chain(nodes).collect::<VarArray>().hash_u32()
    }

    pub(super) fn source_settings(&self) -> SourceSettings {
        SourceSettings {
            cell_size: self.placement().map(|(cell_size, _)| cell_size),
            hexagons: self.hexagons(),
            tiles_are_obstacles: self.tiles_are_obstacles,
            region: self.region,
            collision_mask: self.collision_mask,
            custom_data: [&self.solid_data, &self.cost_data, &self.ladder_data].map(GString::clone),
        }
    }
}

/// A solid tile in any layer is a wall. Otherwise cost factors multiply, as those of areas do.
fn stacked(below: f32, above: f32) -> f32 {
    below * above
}
