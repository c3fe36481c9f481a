//! The items of a GridMap: where they lie, and their collision shapes.

use std::collections::{BTreeMap, BTreeSet};

use godot::classes::GridMap;
use wendway::{Geometry, Result, Scenery};

use super::colliders::Form;
use crate::prelude::*;
use crate::scenery::{Purpose, leave_out_if_bad};

/// The cells of each item and turn.
pub type Placed = BTreeMap<(i32, i32), Vec<Vector3i>>;

#[derive(Clone, Copy, Default)]
pub struct Lattice {
    /// From an item's origin to the least corner of its cell, in cells.
    pub corner: Vector3,
    /// Whether every item is a cube that fills its cell, which needs no bake.
    pub is_blocks: bool,
}

/// An item's collision shapes, about its origin.
pub struct Item(Vec<(Form, Transform3D)>);

impl Item {
    fn corners(&self) -> impl Iterator<Item = Vector3> {
        self.0.iter().flat_map(|(form, transform)| form.corners().into_iter().map(|corner| *transform * corner))
    }

    fn bounds(&self) -> Aabb {
        self.corners().map(|corner| Aabb::new(corner, Vector3::ZERO)).reduce(Aabb::merge).unwrap_or_default()
    }

    /// Its bounds, if it fills them.
    fn as_box(&self, cell_size: Vector3) -> Option<Aabb> {
        let bounds = self.bounds();
        let offsets = || self.corners().map(|corner| corner - bounds.center());
        let is_a_corner = |offset: Vector3| ((offset.abs() - bounds.size / 2.0) / cell_size).length() < 0.001;
        let octants: BTreeSet<_> = offsets().map(|offset| offset.to_array().map(|part| part > 0.0)).collect();
        (matches!(&self.0[..], [(form, _)] if form.may_be_a_box()) && octants.len() == 8 && offsets().all(is_a_corner))
            .then_some(bounds)
    }
}

/// The items of a map that are solid.
pub struct Items(pub BTreeMap<i32, Item>);

impl Items {
    /// An item with no shapes counts by its mesh if that is asked for, or if no item of the library has any.
    pub fn of(map: &GridMap, takes_meshes: bool, is_wanted: impl Fn(i32) -> bool) -> Result<Self> {
        let Some(library) = map.get_mesh_library() else {
            return mistake(format!("{} has no mesh library", map.get_name()));
        };
        let scale = Transform3D::IDENTITY.scaled(Vector3::splat(map.get_cell_scale()));
        let part = |[shape, transform]: &[Variant; 2]| {
            Some((Form::of(shape.try_to().ok()?)?, scale * transform.try_to::<Transform3D>().ok()?))
        };
        let all = library.get_item_list().to_vec();
        let takes_meshes = takes_meshes || all.iter().all(|&item| library.get_item_shapes(item).is_empty());
        let read = |item| {
            let parts: Vec<Variant> = library.get_item_shapes(item).iter_shared().collect();
            if parts.is_empty() && takes_meshes {
                let form = library.get_item_mesh(item).and_then(Form::of_mesh);
                return (
                    item,
                    Item(form.map(|form| (form, scale * library.get_item_mesh_transform(item))).into_iter().collect()),
                );
            }
            (item, Item(parts.as_chunks().0.iter().filter_map(part).collect()))
        };
        let wanted = all.iter().copied().filter(|&item| is_wanted(item));
        Ok(Self(wanted.map(read).filter(|(_, item)| !item.0.is_empty()).collect()))
    }

    /// Items are centred on their origin or start at it, whatever the map's own centring.
    pub fn lattice(&self, map: &GridMap) -> Lattice {
        let size = map.get_cell_size();
        // The items vote, so that one that spans several cells moves nothing.
        let vote = |item: &Item| {
            Vector3::from_array(
                (item.bounds().center() / size).to_array().map(|middle| if middle > 0.4 { 1.0 } else { -1.0 }),
            )
        };
        let votes: Vector3 = self.0.values().map(vote).sum();
        let corner = Vector3::from_array(votes.to_array().map(|lead| if lead > 0.0 { 0.0 } else { -0.5 }));
        // An item that starts at its origin swings into another cell when it is turned.
        let fills_its_cell =
            |bounds: Aabb| [-bounds.position, bounds.end()].iter().all(|&end| (end / size + corner).length() < 0.01);
        let is_cube = |item: &Item| item.as_box(size).is_some_and(fills_its_cell);
        Lattice { corner, is_blocks: corner == Vector3::splat(-0.5) && self.0.values().all(is_cube) }
    }

    pub fn add_to(&self, scenery: &mut Scenery, map: &GridMap, placed: Placed) {
        let world = map.get_global_transform();
        let first = map.map_to_local(Vector3i::ZERO);
        let size = map.get_cell_size();
        let at = |cell: Vector3i| world.translated_local(first + cell.to_vector3() * size);
        for ((item, turn), mut cells) in placed {
            let Some(item) = self.0.get(&item) else { continue };
            let turn = Transform3D::new(map.get_basis_with_orthogonal_index(turn), Vector3::ZERO);
            let Some((bounds, step)) = item.as_box(size).and_then(|bounds| abutting(turn * bounds, size)) else {
                for (form, transform) in &item.0 {
                    let add = |&cell| form.add_to(scenery, at(cell) * turn * *transform, Purpose::SOLID);
                    leave_out_if_bad(map, cells.iter().try_for_each(add));
                }
                continue;
            };
            cells.sort_unstable_by_key(|cell| {
                if step == Vector3i::BACK { (cell.y, cell.x, cell.z) } else { (cell.y, cell.z, cell.x) }
            });
            // A row of boxes that touch is one long box, with far fewer faces.
            let add = |row: &[Vector3i]| {
                let extra = step.to_vector3() * size * (row.len() - 1) as f32;
                let long = Form::Simple(Geometry::Box(super::inward(bounds.size + extra)));
                long.add_to(scenery, at(row[0]).translated_local(bounds.center() + extra / 2.0), Purpose::SOLID)
            };
            leave_out_if_bad(map, cells.chunk_by(|&cell, &next| next - cell == step).try_for_each(add));
        }
    }
}

/// A box that is as long as a cell along x or z, with the step to the next cell that way.
fn abutting(bounds: Aabb, cell_size: Vector3) -> Option<(Aabb, Vector3i)> {
    let fills = |axis: &Vector3i| ((bounds.size / cell_size - Vector3::ONE) * axis.to_vector3()).length() < 0.001;
    [Vector3i::RIGHT, Vector3i::BACK].into_iter().find(fills).map(|step| (bounds, step))
}

/// Only the array that a scene saves them in gives cells and items in one call.
/// It has three words a cell: x and y, then z, then the item and its turn, each as 16 bits.
pub fn all_cells(map: &GridMap) -> Vec<(Vector3i, (i32, i32))> {
    let words: PackedInt32Array = map.get("data").to::<VarDictionary>().at("cells").to();
    let unpack = |&[xy, z, item]: &[i32; 3]| {
        (Vector3i::new((xy as i16).into(), xy >> 16, (z as i16).into()), (item & 0xffff, item >> 16 & 31))
    };
    words.as_slice().as_chunks().0.iter().map(unpack).collect()
}

pub fn all_placed(map: &GridMap) -> Placed {
    let mut placed = Placed::new();
    for (cell, item_and_turn) in all_cells(map) {
        placed.entry(item_and_turn).or_default().push(cell);
    }
    placed
}

pub fn placed_among(map: &GridMap, cells: impl Iterator<Item = Vector3i>) -> Placed {
    let mut placed = Placed::new();
    for cell in cells.filter(|&cell| map.get_cell_item(cell) != GridMap::INVALID_CELL_ITEM) {
        placed.entry((map.get_cell_item(cell), map.get_cell_item_orientation(cell))).or_default().push(cell);
    }
    placed
}
