//! Reading a 2D level: where it lies, and the tiles that are its cells.

use std::collections::BTreeMap;

use godot::classes::TileMapLayer;
use wendway::{Cell, Edit, Grid, GridOptions, Hexagons, Result, Scenery, Transform};

use super::classes::GridClass;
use super::lattice::Lattice;
use super::nodes::{cell_of_map, tile_of};
use super::{inward, outward};
use crate::fit::Mode;
use crate::grid::{floor_edit, placement, set_floor};
use crate::patches::Patch;
use crate::prelude::*;
use crate::survey::{Content, State};

/// The settings of a bake that only a 2D grid has.
#[derive(PartialEq)]
pub(super) struct SourceSettings {
    options: Result<GridOptions>,
    tiles_are_obstacles: bool,
    region: Rect2i,
    custom_data: [GString; 3],
}

impl GridClass {
    /// Those that are baked.
    pub(super) fn layers(&self) -> Vec<Gd<TileMapLayer>> {
        self.survey.maps().filter_map(|map| map.try_cast().ok()).collect()
    }

    pub(super) fn placement(&self) -> Result<(Vec3, Transform)> {
        let mut world = self.base().get_global_transform();
        let hexagons = self.hexagons()?;
        let size = if hexagons.is_some() { Vector2::splat(self.cell_size.x) } else { self.cell_size };
        let mut sides = [Vector2::RIGHT, Vector2::DOWN].map(|side| side * size);
        let mut corner = Vector2::ZERO;
        if let Some(layer) = self.anchor::<TileMapLayer>() {
            sides = Lattice::of(&layer)?.sides;
            world = layer.get_global_transform();
            corner = layer.map_to_local(Vector2i::ZERO) - (sides[0] + sides[1]) / 2.0;
        }
        let [across, along] = sides.map(|side| inward(world.basis_xform(side)));
        Ok(placement([across, Vec3::Y * across.length(), along], inward(world * corner), hexagons))
    }

    fn hexagons(&self) -> Result<Option<Hexagons>> {
        match self.anchor::<TileMapLayer>() {
            Some(layer) => Lattice::of(&layer).map(|lattice| lattice.hexagons),
            None => self.rules().map(|rules| rules.hexagons),
        }
    }

    /// Seen from the side, up is toward the top of the screen.
    pub(super) fn placement_for_bodies(&self, is_side_view: bool) -> Result<Transform> {
        let world = self
            .anchor::<TileMapLayer>()
            .map_or_else(|| self.base().get_global_transform(), |layer| layer.get_global_transform());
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
    pub(super) fn level_from(&mut self, content: Content) -> Result<(Grid, Scenery)> {
        self.check_custom_data()?;
        let mut grid = self.blank_grid()?;
        let scenery = match self.fit.mode {
            Mode::Tiles => self.lay_tiles(&mut grid).map(|()| Scenery::new())?,
            _ => self.scenery_from(content, &grid)?,
        };
        Ok((grid, scenery))
    }

    pub(super) fn options_for_cells(&self) -> Result<GridOptions> {
        let (cell_size, _) = self.placement()?;
        let side = cell_size.y;
        Ok(GridOptions {
            cell_size,
            hexagons: self.hexagons()?,
            jump_height: side,
            drop_height: side,
            headroom: side,
            snap_height: side,
            snap_sideways: side / 4.0,
            ..self.rules()?
        })
    }

    /// Of a tile that is a cell, only the cost counts, so that a change of its looks leaves a script's edit alone.
    pub(super) fn state_of_patch(&self, node: &Gd<Node>, patch: Patch) -> State {
        let layer = node.clone().cast::<TileMapLayer>();
        let mut kind_at = self.tiles_of(&layer);
        patch.state(|cell| match kind_at(tile_of(cell)) {
            None => 0,
            Some(kind) if self.fit.mode == Mode::Tiles => word_of_cost(kind.cost_as_a_cell()),
            Some(kind) => kind.number ^ self.cost_of_other_layers(&layer, tile_of(cell)).to_bits(),
        })
    }

    fn is_in_bounds(&self, position: Vector2) -> bool {
        !self.bounds.has_area() || self.bounds.contains_point(position)
    }

    fn lay_tiles(&self, grid: &mut Grid) -> Result<()> {
        let mut costs = BTreeMap::<Cell, f32>::new();
        for layer in self.layers() {
            let world = layer.get_global_transform();
            for (tile, word) in self.survey.cells_of(layer.instance_id()) {
                let position = world * layer.map_to_local(tile_of(tile));
                // A solid tile in any layer is a wall. Otherwise cost factors multiply, as those of areas do.
                if self.is_in_bounds(position) {
                    *costs.entry(grid.cell_at(inward(position))?).or_insert(1.0) *= cost_of_word(word);
                }
            }
        }
        if self.has_open_ground() {
            let painted =
                costs.keys().map(|&cell| Rect2i::new(super::cell_out(cell), Vector2i::ONE)).reduce(Rect2i::merge);
            if let Some(region) = Some(self.region).filter(|region| region.has_area()).or(painted) {
                let (first, width, depth) =
                    (super::cell_in(region.position), region.size.x as u32, region.size.y as u32);
                grid.set_floors(&ww::FloorMap { first, width, depth, costs: None, heights: None, tags: None })?;
            }
        }
        let edits = costs.iter().filter_map(|(&cell, &cost)| floor_edit(grid, cell, cost, 0).transpose());
        let edits = edits.collect::<Result<Vec<Edit>>>()?;
        grid.apply(&edits).map(drop)
    }

    fn has_open_ground(&self) -> bool {
        self.tiles_are_obstacles || self.fit.has_open_ground
    }

    /// The tiles of its first layer that are floor where none is painted.
    pub(super) fn open_region(&self) -> Option<(Gd<TileMapLayer>, Rect2i)> {
        let layers = self.has_open_ground().then(|| self.layers())?;
        let first = layers.first()?.clone();
        let on_the_first = |layer: &Gd<TileMapLayer>| {
            let rect = Some(layer.get_used_rect()).filter(|rect| rect.has_area())?;
            let ends = [rect.position, rect.end() - Vector2i::ONE].map(|tile| same_tile(tile, layer, &first));
            Some(Rect2i::new(ends[0], Vector2i::ONE).merge(Rect2i::new(ends[1], Vector2i::ONE)))
        };
        let painted = layers.iter().filter_map(on_the_first).reduce(Rect2i::merge);
        Some(self.region).filter(|region| region.has_area()).or(painted).map(|region| (first, region))
    }

    fn first_layer(&mut self) -> Result<Gd<TileMapLayer>> {
        self.survey_once()?;
        self.anchor()
            .or_else(|| self.layers().into_iter().next())
            .map_or_else(|| mistake("it has no layer to read"), Ok)
    }

    pub(super) fn middle_of_map_cell(&mut self, tile: Vector2i) -> Result<Vec3> {
        self.first_layer().map(|layer| inward(layer.to_global(layer.map_to_local(tile))))
    }

    pub(super) fn map_cell_at(&mut self, position: Vec3) -> Result<Vector2i> {
        self.first_layer().map(|layer| layer.local_to_map(layer.to_local(outward(position))))
    }

    /// Gives false if the whole map must be baked again instead.
    pub(super) fn reread(&mut self, grid: &Shared<Grid>, tile: Vector2i) -> Result<bool> {
        let first = self.first_layer()?;
        self.reread_cells(grid, first.upcast(), &[cell_of_map(tile)])
    }

    /// The same for cells that lie together.
    pub(super) fn reread_cells(&mut self, grid: &Shared<Grid>, map: Gd<Node>, cells: &[Vector3i]) -> Result<bool> {
        let (layer, tiles) = (map.cast::<TileMapLayer>(), cells.iter().copied().map(tile_of).collect::<Vec<_>>());
        // The open ground among walls reaches as far as those do.
        let may_grow = self.has_open_ground() && !self.region.has_area();
        for &tile in tiles.iter().filter(|&&tile| may_grow && layer.get_cell_source_id(tile) >= 0) {
            let position = layer.to_global(layer.map_to_local(tile));
            if !grid.read(|grid| grid.is_loaded(inward(position)))? && self.is_in_bounds(position) {
                return Ok(false);
            }
        }
        match self.fit.mode {
            Mode::Tiles => tiles.iter().try_for_each(|&tile| self.lay_again(grid, &layer, tile)),
            _ => self.bake_again_around(grid, &layer, &tiles),
        }
        .map(|()| true)
    }

    fn lay_again(&mut self, grid: &Shared<Grid>, layer: &TileMapLayer, tile: Vector2i) -> Result<()> {
        let position = layer.to_global(layer.map_to_local(tile));
        let cell = grid.read(|grid| grid.cell_at(inward(position)))?;
        let mut cost = None;
        for other in self.layers() {
            let own_tile = same_tile(tile, layer, &other);
            let own_cost = self.tiles_of(&other)(own_tile).map(|kind| kind.cost_as_a_cell());
            self.survey.note_cell(other.instance_id(), cell_of_map(own_tile), own_cost.map_or(0, word_of_cost));
            cost = own_cost.map(|own| own * cost.unwrap_or(1.0)).or(cost);
        }
        let cost = cost.unwrap_or(f32::from(self.has_open_ground()));
        if !self.is_in_bounds(position) {
            return Ok(());
        }
        grid.write(|grid| set_floor(grid, cell, cost, 0))
    }

    /// Whether a changed cell takes only an edit, and no small bake.
    pub(super) fn lays_cells_one_by_one(&self) -> bool {
        self.fit.mode == Mode::Tiles
    }

    /// A tile's polygons may reach a whole tile beyond it.
    fn bake_again_around(&mut self, grid: &Shared<Grid>, layer: &TileMapLayer, tiles: &[Vector2i]) -> Result<()> {
        let reach = layer.get_tile_set().map_or(Vector2::ZERO, |tile_set| 1.5 * tile_set.get_tile_size().to_vector2());
        let around = |&tile: &Vector2i| Rect2::new(layer.map_to_local(tile) - reach, 2.0 * reach);
        let rect = tiles.iter().map(around).reduce(Rect2::merge).unwrap_or_default();
        let ends = [rect.position, rect.end()].map(|end| layer.to_global(end));
        grid.read(|grid| grid.cell_at(inward(ends[0])))?;
        let on = |other: &Gd<TileMapLayer>, tile| (other.instance_id(), cell_of_map(same_tile(tile, layer, other)));
        let cells: Vec<_> = self.layers().iter().flat_map(|other| tiles.iter().map(|&tile| on(other, tile))).collect();
        cells.iter().for_each(|&(map, cell)| self.survey.touch(map, cell));
        self.survey_the_maps();
        cells.iter().for_each(|&(map, cell)| self.survey.forget_the_change_of(map, cell));
        let scenery = grid.read(|grid| self.scenery_from(self.survey.content()?, grid))?;
        let region =
            grid.read(|grid| Result::<_>::Ok(super::corners_of(Rect2::from_position_end(ends[0], ends[1]), grid)))?;
        self.bake_within(grid, &scenery, region)
    }

    pub(super) fn source_settings(&self) -> SourceSettings {
        SourceSettings {
            options: self.options_for_cells(),
            tiles_are_obstacles: self.tiles_are_obstacles,
            region: self.region,
            custom_data: [&self.solid_data, &self.cost_data, &self.ladder_data].map(GString::clone),
        }
    }
}

pub fn same_tile(tile: Vector2i, of: &TileMapLayer, on: &TileMapLayer) -> Vector2i {
    on.local_to_map(on.to_local(of.to_global(of.map_to_local(tile))))
}

/// The word 0 is for no tile.
fn word_of_cost(cost: f32) -> u32 {
    cost.to_bits().wrapping_add(1)
}

fn cost_of_word(word: u32) -> f32 {
    f32::from_bits(word - 1)
}
