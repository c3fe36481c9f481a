//! Reading a 3D level: a GridMap, or any node with the level below it.

use godot::classes::GridMap;
use wendway::{Block, Edit, Grid, GridOptions, Result, Scenery, Surface, Transform};

use super::classes::GridClass;
use super::items::{Items, Placed, all_placed, placed_among};
use super::{cell_in, inward};
use crate::grid::placement;
use crate::prelude::*;

/// The settings of a bake that only a 3D grid has.
#[derive(PartialEq)]
pub(super) struct SourceSettings {
    options: Result<GridOptions>,
    max_slope: f32,
}

impl GridClass {
    pub(super) fn source(&self) -> Result<Option<Gd<Node>>> {
        if self.source_path.is_empty() {
            let family = self
                .base()
                .get_parent()
                .into_iter()
                .chain(self.base().get_children().iter_shared().collect::<Vec<_>>());
            return Ok(family.into_iter().find(|node| node.is_class("GridMap")));
        }
        at_path(&self.base(), &self.source_path)
            .map_or_else(|| mistake(format!("there is no node at \"{}\"", self.source_path)), |node| Ok(Some(node)))
    }

    fn map(&self) -> Result<Option<Gd<GridMap>>> {
        Ok(self.source()?.and_then(|source| source.try_cast().ok()))
    }

    pub(super) fn placement(&self) -> Result<(Vec3, Transform)> {
        let (world, size, corner) = match self.map()? {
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
        let world = self.map()?.map_or_else(|| self.base().get_global_transform(), |map| map.get_global_transform());
        Ok(placement(world.basis.to_cols().map(inward), inward(world.origin), None).1)
    }

    pub(super) fn steepest_slope(&self) -> Option<f32> {
        Some(self.max_slope)
    }

    fn options(&self, cell_size: Vec3) -> Result<GridOptions> {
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

    fn grid_of_cells(&self) -> Result<Grid> {
        let (cell_size, transform) = self.placement()?;
        let mut grid = Grid::new(self.options(cell_size)?)?;
        grid.set_transform(transform).map(|()| grid)
    }

    /// Where a GridMap's cells lie follows from its items.
    pub(super) fn read_lattice(&mut self) -> Result<()> {
        self.map()?.map_or(Ok(()), |map| self.read_items(&map).map(drop))
    }

    fn read_items(&mut self, map: &GridMap) -> Result<(Items, Placed)> {
        let placed = all_placed(map);
        let items = Items::of(map, |item| placed.keys().any(|&(used, _)| used == item))?;
        self.lattice = items.lattice(map);
        self.lattice.is_blocks &= self.all_bodies().is_empty() && self.bounds.size == Vector3::ZERO;
        Ok((items, placed))
    }

    /// A grid with what needs no bake, and the scenery that does.
    pub(super) fn read_level(&mut self) -> Result<(Grid, Scenery)> {
        let mut blocks = Vec::new();
        let mut nodes = Vec::new();
        let mut scenery = Scenery::new();
        if let Some(map) = self.map()? {
            let (items, placed) = self.read_items(&map)?;
            if self.lattice.is_blocks {
                for (_, cells) in placed.iter().filter(|((item, _), _)| items.0.contains_key(item)) {
                    blocks.extend(cells.iter().map(|&cell| Block::new(cell_in(cell))));
                }
            } else {
                items.add_to(&mut scenery, &map, placed);
            }
        } else if let Some(source) = self.source()? {
            nodes = self.nodes_of(&source, self.sources);
            scenery = self.node_scenery(&nodes)?;
        }
        let mut grid = self.grid_for_bodies()?.map_or_else(|| self.grid_of_cells(), Ok)?;
        self.add_boundaries(&mut scenery, &nodes, &grid)?;
        if !blocks.is_empty() {
            grid.add_blocks(&blocks)?;
        }
        Ok((grid, scenery))
    }

    fn needed_map(&self) -> Result<Gd<GridMap>> {
        self.map()?.map_or_else(|| mistake("its source is not a GridMap"), Ok)
    }

    /// From the place of a GridMap's cell to the middle of what its item fills.
    fn to_middle(&self, map: &GridMap) -> Vector3 {
        (self.lattice.corner + Vector3::splat(0.5)) * map.get_cell_size()
    }

    pub(super) fn middle_of_map_cell(&self, cell: Vector3i) -> Result<Vec3> {
        self.needed_map().map(|map| inward(map.to_global(map.map_to_local(cell) + self.to_middle(&map))))
    }

    /// A floor lies at the bottom of its cell.
    pub(super) fn map_cell_at(&self, floor: Vec3) -> Result<Vector3i> {
        let map = self.needed_map()?;
        let middle = map.to_local(super::outward(floor)) + Vector3::UP * map.get_cell_size() / 100.0;
        Ok(((middle - self.to_middle(&map) - map.map_to_local(Vector3i::ZERO)) / map.get_cell_size())
            .round()
            .to_vector3i())
    }

    /// Gives false if the whole map must be baked again instead.
    pub(super) fn reread(&self, grid: &Shared<Grid>, cell: Vector3i) -> Result<bool> {
        let Some(map) = self.map()? else { return mistake("its source is not a GridMap; call bake instead") };
        if self.lattice.is_blocks {
            let item = Items::of(&map, |item| item == map.get_cell_item(cell))?;
            let is_solid = !item.0.is_empty();
            let edit = if is_solid {
                Edit::SetBlock(cell_in(cell), Some(Surface::PLAIN))
            } else {
                Edit::RemoveBlock(cell_in(cell))
            };
            // Removing a block that was never there is refused, and then there is nothing to do.
            let make = |grid: &mut Grid| grid.edit(edit).or_else(|error| if is_solid { Err(error) } else { Ok(()) });
            return if item.lattice(&map).is_blocks { grid.write(make).map(|()| true) } else { Ok(false) };
        }
        grid.write(|grid| {
            // The whole height of the columns around is baked again, from the items that can reach into them.
            let middle = |cell| {
                map.to_global(
                    map.map_to_local(cell) + (self.lattice.corner + Vector3::splat(0.5)) * map.get_cell_size(),
                )
            };
            grid.cell_at(inward(middle(cell)))?;
            let storey = |end| map.local_to_map(map.to_local(super::outward(grid.position_of(end)))).y;
            let [low, high] = grid.bounds().map_or([cell.y; 2], |ends| ends.map(storey));
            let [low, high] = [low.min(cell.y) - 3, high.max(cell.y) + 3];
            let region = [(-1, low), (1, high)]
                .map(|(aside, y)| inward(middle(Vector3i::new(cell.x + aside, y, cell.z + aside))));
            let around = (-4..=4).flat_map(|x| {
                (-4..=4).flat_map(move |z| (low..=high).map(move |y| Vector3i::new(cell.x + x, y, cell.z + z)))
            });
            let mut scenery = Scenery::new();
            Items::of(&map, |_| true)?.add_to(&mut scenery, &map, placed_among(&map, around));
            grid.bake_scenery(&scenery, &self.request_within(grid, region)).map(|()| true)
        })
    }

    pub(super) fn has_sources(&self) -> bool {
        let has_any = |source: Gd<Node>| source.is_class("GridMap") || !self.nodes_of(&source, self.sources).is_empty();
        self.source().ok().flatten().is_some_and(has_any)
    }

    /// Changes when the level does.
    pub(super) fn fingerprint(&self) -> u32 {
        let nodes = self.source().ok().flatten().map(|source| self.nodes_of(&source, self.sources)).unwrap_or_default();
        nodes.iter().map(|(_, node)| self.state_of(node).to_variant()).collect::<VarArray>().hash_u32()
    }

    pub(super) fn source_settings(&self) -> SourceSettings {
        let options = self.placement().and_then(|(cell_size, _)| self.options(cell_size));
        SourceSettings { options, max_slope: self.max_slope }
    }
}
