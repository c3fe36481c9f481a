//! Hexagons as two patches each, and the walls along their sides.

use glam::{DVec3, Vec3Swizzles};

use super::cells::each_floor;
use crate::Result;
use crate::level::Node;
use crate::links::{Flow, Links};
use crate::space::{Dir, cells_of};

/// A corner is drawn just within its own cell.
const INSET: f64 = 0.4995;

/// From the middle of a side to its ends, as a share of its distance from the cell's middle.
const HALF_SIDE: f64 = 0.577_350_269_189_625_8;

/// The ends of a side, in grid space.
fn side_of(links: &Links, floor: Node, side: Dir) -> [DVec3; 2] {
    let (tiling, column) = (links.rules.tiling(), links.column(floor));
    let outward = tiling.normal(column, side) * INSET;
    let corner = |hand: f64| tiling.middle(column) + outward + outward.perp() * hand;
    [-HALF_SIDE, HALF_SIDE].map(|hand| tiling.to_grid(corner(hand).extend(cells_of(links.height(floor))).xzy()))
}

pub(super) fn each_patch(links: &Links, mut visit: impl FnMut(Node, [DVec3; 4]) -> Result<()>) -> Result<()> {
    each_floor(links, |floor| {
        let (tiling, column) = (links.rules.tiling(), links.column(floor));
        let mut sides = [Dir::East; 6];
        sides.iter_mut().zip(tiling.sides(column)).for_each(|(place, side)| *place = side);
        let angle = |side: &Dir| tiling.normal(column, *side).to_angle();
        sides.sort_unstable_by(|first, second| angle(first).total_cmp(&angle(second)));
        let corners = sides.map(|side| side_of(links, floor, side)[0]);
        [[0, 1, 2, 3], [3, 4, 5, 0]].into_iter().try_for_each(|half| visit(floor, half.map(|corner| corners[corner])))
    })
}

pub(super) fn each_wall(links: &Links, mut visit: impl FnMut([DVec3; 2]) -> Result<()>) -> Result<()> {
    each_floor(links, |floor| {
        let sides = links.rules.tiling().sides(links.column(floor));
        let mut walls = sides.filter(|&side| links.step_toward(floor, side, Flow::Forward).is_none());
        walls.try_for_each(|side| visit(side_of(links, floor, side)))
    })
}
