//! Baking from a GridMap or from static bodies.

use std::collections::BTreeMap;

use godot::classes::{GridMap, StaticBody3D};
use wendway::{BakeOptions, Block, Edit, Grid, GridOptions, Mesh, Result, Surface, Transform};

use super::colliders::{self, Triangles};
use super::{WendwayGrid3D, cell_in, inward};
use crate::grid::placement;
use crate::prelude::*;

#[derive(Clone, Copy, Default)]
pub struct Lattice {
    /// From an item's origin to the least corner of its cell, in cells.
    corner: Vector3,
    /// Whether every item is a cube that fills its cell, which needs no triangles.
    is_blocks: bool,
}

/// The collision triangles of each item that a map has.
struct Items(BTreeMap<i32, Triangles>);

impl Items {
    fn of(map: &GridMap, is_wanted: impl Fn(i32) -> bool) -> Result<Self> {
        let Some(library) = map.get_mesh_library() else {
            return mistake(format!("{} has no mesh library", map.get_name()));
        };
        let scale = Transform3D::IDENTITY.scaled(Vector3::splat(map.get_cell_scale()));
        let scaled = |item| colliders::of_item(&library, item).into_iter().map(|corner| scale * corner).collect();
        Ok(Self(
            library
                .get_item_list()
                .to_vec()
                .into_iter()
                .filter(|&item| is_wanted(item))
                .map(|item| (item, scaled(item)))
                .collect(),
        ))
    }

    /// Items are centred on their origin or start at it, whatever the map's own centring.
    fn lattice(&self, map: &GridMap) -> Lattice {
        let size = map.get_cell_size();
        let bounds = self
            .0
            .values()
            .flatten()
            .map(|&corner| Aabb::new(corner / size, Vector3::ZERO))
            .reduce(Aabb::merge)
            .unwrap_or_default();
        let corner =
            Vector3::from_array(bounds.center().to_array().map(|middle| if middle > 0.4 { 0.0 } else { -0.5 }));
        let is_cube = |triangles: &Triangles| {
            triangles.len() == 36
                && triangles.iter().all(|&point| {
                    ((point / size - corner - Vector3::splat(0.5)).abs() - Vector3::splat(0.5)).length() < 0.01
                })
        };
        // An item that starts at its origin swings into another cell when it is turned.
        Lattice {
            corner,
            is_blocks: corner == Vector3::splat(-0.5)
                && self.0.values().all(|triangles| triangles.is_empty() || is_cube(triangles)),
        }
    }

    fn append(&self, map: &GridMap, cells: impl Iterator<Item = Vector3i>, into: &mut Triangles) {
        let world = map.get_global_transform();
        for (cell, triangles) in cells.filter_map(|cell| Some((cell, self.0.get(&map.get_cell_item(cell))?))) {
            colliders::append(
                into,
                triangles,
                world * Transform3D::new(map.get_cell_item_basis(cell), map.map_to_local(cell)),
            );
        }
    }
}

/// The cells of each item. Only the array that a scene saves them in gives cells and items in one call.
/// It has three words a cell: x and y, then z, then the item and its turn, each as 16 bits.
fn used_cells(map: &GridMap) -> BTreeMap<i32, Vec<Vector3i>> {
    let words: PackedInt32Array = map.get("data").to::<VarDictionary>().at("cells").to();
    let mut used = BTreeMap::<_, Vec<_>>::new();
    for &[xy, z, item] in words.as_slice().as_chunks().0 {
        used.entry(item & 0xffff).or_default().push(Vector3i::new((xy as i16).into(), xy >> 16, (z as i16).into()));
    }
    used
}

impl WendwayGrid3D {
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

    fn bake_into(&self, grid: &mut Grid, triangles: &[Vector3], region: Option<[Vec3; 2]>) -> Result<()> {
        let vertices: Vec<Vec3> = triangles.iter().map(|&corner| inward(corner)).collect();
        grid.bake(
            &Mesh { vertices: &vertices, ..Mesh::default() },
            &BakeOptions { max_slope: self.max_slope, region, ..BakeOptions::default() },
        )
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

    pub(super) fn build(&mut self) -> Result<Grid> {
        let (mut blocks, mut triangles) = (Vec::new(), Vec::new());
        if let Some(map) = self.map()? {
            let used = used_cells(&map);
            let items = Items::of(&map, |item| used.contains_key(&item))?;
            self.lattice = items.lattice(&map);
            for (item, _) in items.0.iter().filter(|(_, triangles)| !triangles.is_empty()) {
                if self.lattice.is_blocks {
                    blocks.extend(used[item].iter().map(|&cell| Block::new(cell_in(cell))));
                } else {
                    items.append(&map, used[item].iter().copied(), &mut triangles);
                }
            }
        } else if let Some(source) = self.source()? {
            self.gather(source, &mut triangles)?;
        }
        let (cell_size, transform) = self.placement()?;
        let mut grid = Grid::new(self.options(cell_size)?)?;
        grid.set_transform(transform)?;
        if !triangles.is_empty() {
            self.bake_into(&mut grid, &triangles, None)?;
        } else if !blocks.is_empty() {
            grid.add_blocks(&blocks)?;
        } else if let Some(source) = self.source()? {
            godot_warn!("{}: {} is empty, or has no collision shapes", self.base().get_name(), source.get_name());
        }
        Ok(grid)
    }

    fn gather(&self, source: Gd<Node>, triangles: &mut Triangles) -> Result<()> {
        for node in descendants::<Node>(&source).into_iter().chain([source.clone()]) {
            match_class! { node,
                body @ StaticBody3D => if body.get_collision_layer() & self.collision_mask != 0 {
                    colliders::of_body(&body, triangles);
                },
                map @ GridMap => if map.get_collision_layer() & self.collision_mask != 0 {
                    Items::of(&map, |_| true)?.append(&map, map.get_used_cells().iter_shared(), triangles);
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
            let is_solid = item.0.values().any(|triangles| !triangles.is_empty());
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
            let [low, high] = grid.bounds().map_or([cell.y; 2], |[min, max]| [min.y.min(cell.y), max.y.max(cell.y)]);
            let corners = [(-1, low.saturating_sub(2)), (1, high.saturating_add(2))]
                .map(|(aside, y)| Vector3i::new(cell.x.saturating_add(aside), y, cell.z.saturating_add(aside)));
            let region = corners.map(|corner| grid.position_of(cell_in(corner)));
            region.iter().try_for_each(|&corner| grid.cell_at(corner).map(drop))?;
            let around = (-4..=4).flat_map(|x| {
                (-4..=4).flat_map(move |z| (low - 2..=high + 2).map(move |y| Vector3i::new(cell.x + x, y, cell.z + z)))
            });
            let mut triangles = Vec::new();
            Items::of(&map, |_| true)?.append(&map, around, &mut triangles);
            if triangles.is_empty() { Ok(false) } else { self.bake_into(grid, &triangles, Some(region)).map(|()| true) }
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
