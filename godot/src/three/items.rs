//! The items of a GridMap: where they lie, and their collision triangles.

use std::collections::BTreeMap;

use godot::classes::GridMap;
use wendway::Result;

use super::colliders::{self, Triangles};
use crate::prelude::*;

/// The cells of each item and turn.
pub type Placed = BTreeMap<(i32, i32), Vec<Vector3i>>;

#[derive(Clone, Copy, Default)]
pub struct Lattice {
    /// From an item's origin to the least corner of its cell, in cells.
    pub corner: Vector3,
    /// Whether every item is a cube that fills its cell, which needs no triangles.
    pub is_blocks: bool,
}

/// The collision triangles of each item that a map has.
pub struct Items(pub BTreeMap<i32, Triangles>);

impl Items {
    pub fn of(map: &GridMap, is_wanted: impl Fn(i32) -> bool) -> Result<Self> {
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
    pub fn lattice(&self, map: &GridMap) -> Lattice {
        let size = map.get_cell_size();
        // The items vote, so that one that spans several cells moves nothing.
        let vote = |shape: &Triangles| {
            Vector3::from_array(
                (bounds(shape).center() / size).to_array().map(|middle| if middle > 0.4 { 1.0 } else { -1.0 }),
            )
        };
        let votes: Vector3 = self.0.values().filter(|shape| !shape.is_empty()).map(vote).sum();
        let corner = Vector3::from_array(votes.to_array().map(|lead| if lead > 0.0 { 0.0 } else { -0.5 }));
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

    pub fn append(&self, map: &GridMap, placed: Placed, into: &mut Triangles) {
        let (world, first, size) = (map.get_global_transform(), map.map_to_local(Vector3i::ZERO), map.get_cell_size());
        for ((item, turn), mut cells) in placed {
            let Some(upright) = self.0.get(&item) else { continue };
            let mut shape = Vec::new();
            colliders::append(
                &mut shape,
                upright,
                Transform3D::new(map.get_basis_with_orthogonal_index(turn), Vector3::ZERO),
            );
            let (along, mut stretched) = (abutting_axis(&shape, size), Vec::new());
            let middle = bounds(&shape).center();
            let step = along.unwrap_or_default();
            cells.sort_unstable_by_key(|cell| {
                if step == Vector3i::BACK { (cell.y, cell.x, cell.z) } else { (cell.y, cell.z, cell.x) }
            });
            // A row of boxes that touch is one long box, with far fewer faces.
            for row in cells.chunk_by(|&cell, &next| along == Some(next - cell)) {
                let extra = step.to_vector3() * size * (row.len() - 1) as f32;
                stretched.clear();
                stretched.extend(
                    shape
                        .iter()
                        .map(|&corner| if (corner - middle).dot(extra) > 0.0 { corner + extra } else { corner }),
                );
                colliders::append(
                    into,
                    &stretched,
                    world * Transform3D::new(Basis::IDENTITY, first + row[0].to_vector3() * size),
                );
            }
        }
    }
}

fn bounds(corners: &[Vector3]) -> Aabb {
    corners.iter().map(|&corner| Aabb::new(corner, Vector3::ZERO)).reduce(Aabb::merge).unwrap_or_default()
}

/// If a shape is an upright box as long as a cell along x or z, the step to the next cell that way.
fn abutting_axis(shape: &[Vector3], cell_size: Vector3) -> Option<Vector3i> {
    let (middle, size) = (bounds(shape).center(), bounds(shape).size);
    let is_slight = |error: Vector3| (error / cell_size).length() < 0.001;
    let is_box = shape.len() == 36 && shape.iter().all(|&corner| is_slight((corner - middle).abs() - size / 2.0));
    [Vector3i::RIGHT, Vector3i::BACK]
        .into_iter()
        .find(|axis| is_box && is_slight((size - cell_size) * axis.to_vector3()))
}

/// Only the array that a scene saves them in gives cells and items in one call.
/// It has three words a cell: x and y, then z, then the item and its turn, each as 16 bits.
pub fn all_placed(map: &GridMap) -> Placed {
    let words: PackedInt32Array = map.get("data").to::<VarDictionary>().at("cells").to();
    let mut placed = Placed::new();
    for &[xy, z, item] in words.as_slice().as_chunks().0 {
        placed.entry((item & 0xffff, item >> 16 & 31)).or_default().push(Vector3i::new(
            (xy as i16).into(),
            xy >> 16,
            (z as i16).into(),
        ));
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
