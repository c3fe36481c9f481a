//! What a grid node does in the same way in 2D and 3D.

use std::collections::HashMap;

use wendway::{Cell, Edit, Grid, Mover, Result, Transform};

use crate::prelude::*;

/// A larger level is drawn only in part.
const MOST_DRAWN: usize = 60_000;

/// The new grid takes the old one's place if it can, so that swarms and timers carry on.
pub fn rehost(old: Option<Arc<Host>>, grid: Grid) -> Arc<Host> {
    let takes_it = |old: &Arc<Shared<Grid>>| old.write(|old| old.restore(&grid.save()?)).is_ok();
    Arc::new(Host { grid: old.map(|old| old.grid.clone()).filter(takes_it).unwrap_or_else(|| Shared::new(grid)) })
}

/// The cell size and transform of a grid whose cells have these three sides, the first of them from `origin`.
pub fn placement(sides: [Vec3; 3], origin: Vec3) -> (Vec3, Transform) {
    let [x_axis, y_axis, z_axis] = sides.map(Vec3::normalize_or_zero);
    (sides.map(Vec3::length).into(), Transform { x_axis, y_axis, z_axis, origin })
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

/// The straight steps, each drawn half way so that a one-way step shows as half a line, and the route through `places`.
pub fn picture(grid: &Grid, mover: &Mover, places: &[Vec3]) -> Result<Lines> {
    let (mut lines, mut columns) = (Lines::default(), HashMap::<_, Vec<Vec3>>::new());
    let floors: Vec<Cell> = grid.floors(mover)?.into_iter().take(MOST_DRAWN).collect();
    floors.iter().for_each(|&cell| columns.entry((cell.x, cell.z)).or_default().push(grid.position_of(cell)));
    for (cell, from) in floors.iter().map(|&cell| (cell, grid.position_of(cell))) {
        let beside =
            [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().filter_map(|(x, z)| columns.get(&(cell.x + x, cell.z + z)));
        for &to in beside.flatten().filter(|&&to| grid.line_of_sight(from, to, mover) == Ok(true)) {
            lines.line(from, from.midpoint(to), overlay::CONNECTION);
        }
    }
    for route in places.windows(2).filter_map(|pair| grid.route(pair[0], pair[1], mover).ok()) {
        lines.path(&route.points().iter().map(|point| point.position).collect::<Vec<_>>(), overlay::ROUTE);
    }
    Ok(lines)
}
