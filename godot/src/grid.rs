//! What a grid node does in the same way in 2D and 3D.

use wendway::{Cell, Edit, Grid, Hexagons, Result, Transform};

use crate::prelude::*;

/// The cell size and transform of a grid whose cells have these three sides, the first of them from `origin`.
pub fn placement(sides: [Vec3; 3], origin: Vec3, hexagons: Option<Hexagons>) -> (Vec3, Transform) {
    let mut size = Vec3::from(sides.map(Vec3::length));
    let [mut x_axis, y_axis, mut z_axis] = sides.map(Vec3::normalize_or_zero);
    // Hexagons that are not regular are stretched across their rows.
    match hexagons {
        Some(Hexagons::OddRows | Hexagons::EvenRows | Hexagons::AxialRows) => {
            (size.z, z_axis) = (size.x, sides[2] / size.x)
        }
        Some(_) => (size.x, x_axis) = (size.z, sides[0] / size.z),
        None => {}
    }
    (size, Transform { x_axis, y_axis, z_axis, origin })
}

/// A cost of 0 is no floor. Where there is none already, that takes no edit.
pub fn floor_edit(grid: &Grid, cell: Cell, cost: f32, tags: u32) -> Result<Option<Edit>> {
    let edit = crate::edits::set_floor(cell, cost, tags)?;
    Ok(Some(edit).filter(|_| cost != 0.0 || grid.floor(cell).is_some()))
}

pub fn pairs(ends: &[Vec3]) -> Result<&[[Vec3; 2]]> {
    match ends.as_chunks() {
        (pairs, []) => Ok(pairs),
        _ => mistake("the last start has no goal"),
    }
}

pub fn set_floor(grid: &mut Grid, cell: Cell, cost: f32, tags: u32) -> Result<()> {
    floor_edit(grid, cell, cost, tags)?.map_or(Ok(()), |edit| grid.edit(edit))
}
