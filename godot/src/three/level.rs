//! Reading a 3D level: a GridMap, or any node with the level below it.

use godot::classes::GridMap;
use wendway::{Block, Edit, Grid, GridOptions, Result, Scenery, Surface, Transform};

use super::classes::GridClass;
use super::items::{Items, Lattice, Placed, all_placed, placed_among};
use super::nodes::word_of_cell;
use super::{cell_in, inward};
use crate::fit::Mode;
use crate::grid::placement;
use crate::patches::box_around;
use crate::prelude::*;
use crate::sources;
use crate::survey::Content;

/// The settings of a bake that only a 3D grid has.
#[derive(PartialEq)]
pub(super) struct SourceSettings {
    options: Result<GridOptions>,
    max_slope: f32,
}

impl GridClass {
    /// The one whose cells are its own.
    fn own_map(&self) -> Option<Gd<GridMap>> {
        self.anchor().filter(|_| self.fit.mode == Mode::Tiles)
    }

    pub(super) fn placement(&self) -> Result<(Vec3, Transform)> {
        let (world, size, corner) = match self.own_map() {
            Some(map) => (
                map.get_global_transform(),
                map.get_cell_size(),
                map.map_to_local(Vector3i::ZERO) + self.lattice.corner * map.get_cell_size(),
            ),
            None => (self.base().get_global_transform(), self.cell_size, Vector3::ZERO),
        };
        let hexagons = self.rules()?.hexagons;
        let size = if hexagons.is_some() { Vector3 { z: size.x, ..size } } else { size };
        Ok(placement(
            [Vector3::RIGHT, Vector3::UP, Vector3::BACK].map(|axis| inward(world.basis * (axis * size))),
            inward(world * corner),
            hexagons,
        ))
    }

    pub(super) fn placement_for_bodies(&self, _is_side_view: bool) -> Result<Transform> {
        let world = self
            .anchor::<GridMap>()
            .map_or_else(|| self.base().get_global_transform(), |map| map.get_global_transform());
        Ok(placement(world.basis.to_cols().map(inward), inward(world.origin), None).1)
    }

    pub(super) fn steepest_slope(&self) -> Option<f32> {
        Some(self.max_slope)
    }

    pub(super) fn options_for_cells(&self) -> Result<GridOptions> {
        let (cell_size, _) = self.placement()?;
        let Self { jump_height, drop_height, headroom, snap_height, .. } = *self;
        Ok(GridOptions {
            cell_size,
            jump_height,
            drop_height,
            headroom,
            snap_height,
            snap_sideways: cell_size.x / 4.0,
            ..self.rules()?
        })
    }

    pub(super) fn items_in(&self, map: &GridMap, placed: &Placed) -> Result<Items> {
        let is_placed = |item| placed.range((item, 0)..(item + 1, 0)).next().is_some();
        Items::of(map, self.fit.kinds & sources::MESHES != 0, is_placed)
    }

    /// Where a GridMap's cells lie follows from its items.
    pub(super) fn read_lattice(&mut self) -> Result<()> {
        self.own_map().map_or(Ok(()), |map| self.read_items(&map).map(drop))
    }

    fn read_items(&mut self, map: &GridMap) -> Result<(Items, Placed)> {
        let placed = all_placed(map);
        let items = self.items_in(map, &placed)?;
        self.lattice = items.lattice(map);
        self.lattice.is_blocks &= self.bounds.size == Vector3::ZERO;
        Ok((items, placed))
    }

    /// A grid with what needs no bake, and the scenery that does.
    pub(super) fn level_from(&mut self, content: Content) -> Result<(Grid, Scenery)> {
        let Some(map) = self.own_map() else {
            self.lattice.is_blocks = false;
            let grid = self.blank_grid()?;
            let scenery = self.scenery_from(content, &grid);
            return Ok((grid, scenery));
        };
        let (items, placed) = self.read_items(&map)?;
        let (mut grid, mut scenery) = (self.blank_grid()?, Scenery::new());
        if self.lattice.is_blocks {
            let solid = placed.iter().filter(|((item, _), _)| items.0.contains_key(item)).flat_map(|(_, cells)| cells);
            let blocks: Vec<Block> = solid.map(|&cell| Block::new(cell_in(cell))).collect();
            if !blocks.is_empty() {
                grid.add_blocks(&blocks)?;
            }
        } else {
            items.add_to(&mut scenery, &map, placed);
        }
        Ok((grid, scenery))
    }

    fn scenery_from(&mut self, Content { mut scenery, boundaries }: Content, grid: &Grid) -> Scenery {
        self.add_boundaries(&mut scenery, &boundaries, grid);
        scenery
    }

    /// The one that it lies on, or else the first that it bakes.
    fn needed_map(&mut self) -> Result<Gd<GridMap>> {
        self.survey_once()?;
        let map = self.anchor().or_else(|| self.survey.maps().find_map(|map| map.try_cast().ok()));
        let map: Gd<GridMap> = map.map_or_else(|| mistake("its source is not a GridMap; call bake instead"), Ok)?;
        if self.fit.mode != Mode::Tiles {
            self.lattice = Lattice { is_blocks: false, ..Items::of(&map, false, |_| true)?.lattice(&map) };
        }
        Ok(map)
    }

    /// From the place of a GridMap's cell to the middle of what its item fills.
    fn to_middle(&self, map: &GridMap) -> Vector3 {
        (self.lattice.corner + Vector3::splat(0.5)) * map.get_cell_size()
    }

    pub(super) fn middle_of_map_cell(&mut self, cell: Vector3i) -> Result<Vec3> {
        self.needed_map().map(|map| inward(map.to_global(map.map_to_local(cell) + self.to_middle(&map))))
    }

    /// A floor lies at the bottom of its cell.
    pub(super) fn map_cell_at(&mut self, floor: Vec3) -> Result<Vector3i> {
        let map = self.needed_map()?;
        let middle = map.to_local(super::outward(floor)) + Vector3::UP * map.get_cell_size() / 100.0;
        Ok(((middle - self.to_middle(&map) - map.map_to_local(Vector3i::ZERO)) / map.get_cell_size())
            .round()
            .to_vector3i())
    }

    /// Gives false if the whole map must be baked again instead.
    pub(super) fn reread(&mut self, grid: &Shared<Grid>, cell: Vector3i) -> Result<bool> {
        let map = self.needed_map()?;
        self.reread_cells(grid, map.upcast(), &[cell])
    }

    /// The same for cells that lie together.
    pub(super) fn reread_cells(&mut self, grid: &Shared<Grid>, map: Gd<Node>, cells: &[Vector3i]) -> Result<bool> {
        let map = map.cast::<GridMap>();
        for &cell in cells {
            match self.fit.mode {
                Mode::Tiles => self.survey.note_cell(map.instance_id(), cell, word_of_cell(&map, cell)),
                _ => self.survey.touch(map.instance_id(), cell),
            }
        }
        if self.lattice.is_blocks {
            return cells
                .iter()
                .try_fold(true, |is_done, &cell| Ok(is_done && self.set_block_again(grid, &map, cell)?));
        }
        // The whole height of the columns around is baked again.
        let [least, greatest] = box_around(cells.iter().copied());
        let middle = |cell| inward(map.to_global(map.map_to_local(cell) + self.to_middle(&map)));
        let [low, high] = grid.read(|grid| {
            grid.cell_at(middle(least))?;
            let storey = |end| map.local_to_map(map.to_local(super::outward(grid.position_of(end)))).y;
            Result::<_>::Ok(grid.bounds().map_or([least.y; 2], |ends| ends.map(storey)))
        })?;
        let [low, high] = [low.min(least.y) - 3, high.max(greatest.y) + 3];
        let region =
            [Vector3i::new(least.x - 1, low, least.z - 1), Vector3i::new(greatest.x + 1, high, greatest.z + 1)]
                .map(middle);
        let mut scenery = Scenery::new();
        if self.fit.mode == Mode::Tiles {
            let columns =
                (least.x - 4..=greatest.x + 4).flat_map(|x| (least.z - 4..=greatest.z + 4).map(move |z| (x, z)));
            let placed =
                placed_among(&map, columns.flat_map(|(x, z)| (low..=high).map(move |y| Vector3i::new(x, y, z))));
            self.items_in(&map, &placed)?.add_to(&mut scenery, &map, placed);
        } else {
            self.survey_the_maps();
            cells.iter().for_each(|&cell| self.survey.forget_the_change_of(map.instance_id(), cell));
            scenery = grid.read(|grid| self.survey.content().map(|content| self.scenery_from(content, grid)))?;
        }
        self.bake_within(grid, &scenery, region).map(|()| true)
    }

    /// Gives false if its item is no cube.
    fn set_block_again(&self, grid: &Shared<Grid>, map: &GridMap, cell: Vector3i) -> Result<bool> {
        let item = self.items_in(map, &placed_among(map, [cell].into_iter()))?;
        if item.0.is_empty() {
            // Removing a block that was never there is refused, and then there is nothing to do.
            drop(grid.write(|grid| grid.edit(Edit::RemoveBlock(cell_in(cell)))));
            return Ok(true);
        }
        if !item.lattice(map).is_blocks {
            return Ok(false);
        }
        grid.write(|grid| grid.edit(Edit::SetBlock(cell_in(cell), Some(Surface::PLAIN)))).map(|()| true)
    }

    /// Whether a changed cell takes only an edit, and no small bake.
    pub(super) fn lays_cells_one_by_one(&self) -> bool {
        self.lattice.is_blocks
    }

    pub(super) fn source_settings(&self) -> SourceSettings {
        SourceSettings { options: self.options_for_cells(), max_slope: self.max_slope }
    }
}
