//! Baking from a GridMap or from static bodies.

use godot::classes::{GridMap, StaticBody3D};
use wendway::{BakeRequest, Block, Edit, Grid, GridOptions, Result, Scenery, Surface, Transform};

use super::classes::GridClass;
use super::items::{Items, all_placed, placed_among};
use super::{cell_in, colliders, inward};
use crate::grid::placement;
use crate::prelude::*;

impl GridClass {
    fn source(&self) -> Result<Option<Gd<Node>>> {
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
        Ok(placement(
            [Vector3::RIGHT, Vector3::UP, Vector3::BACK].map(|axis| inward(world.basis * (axis * size))),
            inward(world * corner),
        ))
    }

    pub(super) fn placement_for_bodies(&self, _is_side_view: bool) -> Result<Transform> {
        let world = self.map()?.map_or_else(|| self.base().get_global_transform(), |map| map.get_global_transform());
        Ok(placement(world.basis.to_cols().map(inward), inward(world.origin)).1)
    }

    fn request(&self, grid: &Grid) -> BakeRequest<'static> {
        let request = BakeRequest::default();
        if grid.bodies().len() > 0 { request } else { request.with_max_slope(self.max_slope) }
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

    pub(super) fn build(&mut self) -> Result<Grid> {
        let (mut blocks, mut scenery, for_bodies) = (Vec::new(), Scenery::new(), self.grid_for_bodies()?);
        if let Some(map) = self.map()? {
            let placed = all_placed(&map);
            let items = Items::of(&map, |item| placed.keys().any(|&(used, _)| used == item))?;
            self.lattice = items.lattice(&map);
            self.lattice.is_blocks &= for_bodies.is_none();
            if self.lattice.is_blocks {
                for (_, cells) in placed.iter().filter(|((item, _), _)| items.0.contains_key(item)) {
                    blocks.extend(cells.iter().map(|&cell| Block::new(cell_in(cell))));
                }
            } else {
                items.add_to(&mut scenery, &map, placed);
            }
        } else if let Some(source) = self.source()? {
            self.gather(source, &mut scenery)?;
        }
        let mut grid = for_bodies.map_or_else(|| self.grid_of_cells(), Ok)?;
        if scenery.collider_count() > 0 {
            grid.bake_scenery(&scenery, &self.request(&grid))?;
        } else if !blocks.is_empty() {
            grid.add_blocks(&blocks)?;
        } else if let Some(source) = self.source()? {
            godot_warn!("{}: {} is empty, or has no collision shapes", self.base().get_name(), source.get_name());
        }
        Ok(grid)
    }

    fn gather(&self, source: Gd<Node>, scenery: &mut Scenery) -> Result<()> {
        for node in descendants::<Node>(&source).into_iter().chain([source.clone()]) {
            match_class! { node,
                body @ StaticBody3D => if body.get_collision_layer() & self.collision_mask != 0 {
                    colliders::add_body(scenery, &body);
                },
                map @ GridMap => if map.get_collision_layer() & self.collision_mask != 0 {
                    Items::of(&map, |_| true)?.add_to(scenery, &map, all_placed(&map));
                },
                _ => {},
            }
        }
        Ok(())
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
            grid.bake_scenery(&scenery, &self.request(grid).again_within(region)).map(|()| true)
        })
    }

    /// Changes when the editor should bake again.
    pub(super) fn fingerprint(&self) -> u32 {
        let source = self.source().ok().flatten();
        let parts = source
            .iter()
            .flat_map(|source| descendants::<Node3D>(source).into_iter().chain(source.clone().try_cast().ok()));
        let solid = parts.filter(|part| part.is_class("CollisionShape3D") || part.is_class("GridMap"));
        let state: VarArray =
            solid.flat_map(|part| [part.get_global_transform().to_variant(), part.get("data")]).collect();
        let settings = format!(
            "{:?} {} {}",
            self.placement().and_then(|placement| self.options(placement.0)),
            self.max_slope,
            self.collision_mask
        );
        varray![&state, &settings.to_variant()].hash_u32()
    }
}
