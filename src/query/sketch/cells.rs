//! The ground as rectangles of cells, and the walls along their sides. Both go by where floors lie, and never by their decks.

use std::iter::successors;

use glam::{DVec2, DVec3};

use super::{middle, slope_at};
use crate::Result;
use crate::level::Node;
use crate::links::Links;
use crate::memory::{TryGrow, try_collect, try_filled};
use crate::search::neighbour;
use crate::space::{Dir, Tile, cells_of};

const SIDE: usize = Tile::SIDE as usize;

/// A patch is true to this many cells.
const TOLERANCE: f64 = 0.25;

/// Gives each rectangle's first floor, and its corners in grid space.
pub(super) fn each_patch(links: &Links, mut visit: impl FnMut(Node, [DVec3; 4]) -> Result<()>) -> Result<()> {
    let mut is_taken = try_filled(links.node_count(), false)?;
    each_floor(links, |floor| {
        if is_taken[floor.index()] { Ok(()) } else { visit(floor, take_patch(links, &mut is_taken, floor)) }
    })
}

/// Gives the ends of each straight and level stretch of wall, in grid space.
pub(super) fn each_wall(links: &Links, mut visit: impl FnMut([DVec3; 2]) -> Result<()>) -> Result<()> {
    each_floor(links, |floor| {
        for side in Dir::STRAIGHT {
            let is_walled = |floor: Node| neighbour(links, floor, side).is_none();
            let is_alike = |other: &Node| is_walled(*other) && links.height(*other) == links.height(floor);
            let next = |floor: Node, dir: Dir| neighbour(links, floor, dir).filter(is_alike);
            let along = side.turned();
            if !is_walled(floor) || next(floor, along.opposite()).is_some() {
                continue;
            }
            let last = successors(Some(floor), |&floor| next(floor, along)).last().unwrap_or(floor);
            let [out, onward] = [side, along].map(|dir| DVec3::new(dir.dx().into(), 0.0, dir.dz().into()) / 2.0);
            visit([middle(links, floor) + out - onward, middle(links, last) + out + onward])?;
        }
        Ok(())
    })
}

/// Goes tile by tile, row by row, and upward.
pub(super) fn each_floor(links: &Links, mut visit: impl FnMut(Node) -> Result<()>) -> Result<()> {
    let with_its_tile = |sheet| Some((links.column(links.floors_of(sheet).next()?).tile(), sheet));
    let mut sheets = try_collect((0..links.sheet_count()).filter_map(with_its_tile))?;
    sheets.sort_unstable();
    let mut floors = Vec::new();
    for tile in sheets.chunk_by(|a, b| a.0 == b.0) {
        floors.try_extend(tile.iter().flat_map(|&(_, sheet)| links.floors_of(sheet)))?;
        floors.sort_unstable_by_key(|&floor| (links.column(floor).z, links.column(floor).x, links.height(floor)));
        floors.drain(..).try_for_each(&mut visit)?;
    }
    Ok(())
}

/// A stair of whole blocks is drawn as its treads, since a slope would pass through them.
fn tilt_at(links: &Links, floor: Node) -> DVec2 {
    let is_of_blocks = |rise: f64| links.body.is_none() && rise.fract() == 0.0;
    slope_at(links, floor).map(|rise| if is_of_blocks(rise) { 0.0 } else { rise })
}

/// Takes the widest rectangle of joined floors that lie in the seed's tile and plane, and gives its corners in grid space.
fn take_patch(links: &Links, is_taken: &mut [bool], seed: Node) -> [DVec3; 4] {
    let (first, slope) = (middle(links, seed), tilt_at(links, seed));
    let point = |offset: DVec2| first + DVec3::new(offset.x, slope.dot(offset), offset.y);
    let fits = |floor: Node, is_taken: &[bool]| {
        let (column, start) = (links.column(floor), links.column(seed));
        let error = cells_of(links.height(floor)) - point(column.corner() - start.corner()).y;
        column.tile() == start.tile() && !is_taken[floor.index()] && error.abs() <= TOLERANCE
    };
    let mut width = SIDE;
    let mut depth = 0;
    for start in successors(Some(seed), |&floor| neighbour(links, floor, Dir::South)) {
        let row = || successors(Some(start), |&floor| neighbour(links, floor, Dir::East));
        let fitting = row().take(width).take_while(|&floor| fits(floor, is_taken)).count();
        if depth > 0 && fitting < width {
            break;
        }
        width = fitting;
        depth += 1;
        for floor in row().take(width) {
            is_taken[floor.index()] = true;
        }
    }
    let [right, back] = [width, depth].map(|cells| cells as f64 - 0.5);
    [[-0.5, -0.5], [right, -0.5], [right, back], [-0.5, back]].map(|offset| point(offset.into()))
}
