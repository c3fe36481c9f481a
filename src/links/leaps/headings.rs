//! The headings in which leaps are looked for from a floor on the rim of walkable ground.
//!
//! Along an edge they go straight out, from lines about a body's width apart. From a corner they fan out.

use std::sync::LazyLock;

use glam::IVec2;
use smallvec::SmallVec;

use crate::level::Node;
use crate::links::{Flow, Links};
use crate::space::{Dir, Dirs};

#[derive(Clone, Copy)]
pub(super) struct Heading {
    /// From one column on it to the next.
    pub step: IVec2,
    /// Nobody may be looking back along it.
    pub is_from_a_corner: bool,
}

/// A bit for each of the 5 × 5 columns around a floor.
type Around = u32;

fn bit(offset: IVec2) -> Around {
    1 << ((offset.y + 2) * 5 + offset.x + 2)
}

fn step_of(dir: Dir) -> IVec2 {
    IVec2::new(dir.dx(), dir.dz())
}

/// 32 headings, the coarsest first, each with the columns that lie ahead, straight to the left and straight to the right.
static FAN: LazyLock<[(IVec2, [Around; 3]); 32]> = LazyLock::new(|| {
    let quarter = [(1, 0), (1, 1), (2, 1), (1, 2), (4, 1), (3, 2), (2, 3), (1, 4)].map(IVec2::from);
    let around = |holds: &dyn Fn(IVec2) -> bool| {
        (0..25).map(|place| IVec2::new(place % 5 - 2, place / 5 - 2)).filter(|&offset| holds(offset)).map(bit).sum()
    };
    let steps = quarter.map(|step| [step, step.perp(), -step, -step.perp()]);
    let sort = |step: IVec2| {
        let abeam = |hand: i32| around(&|offset| offset.dot(step) == 0 && offset.perp_dot(step).signum() == hand);
        (step, [around(&|offset| offset.dot(step) > 0), abeam(1), abeam(-1)])
    };
    std::array::from_fn(|index| sort(steps.as_flattened()[index]))
});

/// In columns along either axis.
pub(super) const LONGEST_HEADING: i32 = 4;

/// A tip that fewer headings lead away from is only a jag in a slanting edge.
const LEAST_FAN: usize = 5;

/// The headings that lead away from a floor, if it is a corner.
pub(super) fn fan_from(links: &Links, node: Node) -> Option<impl Iterator<Item = IVec2>> {
    let exits = links.exits(node);
    if !Dir::ALL.into_iter().any(|dir| dir.is_diagonal() && leads_out(exits, dir)) {
        return None;
    }
    let mut floors = 0;
    for (dir, next) in { exits }.filter_map(|dir| Some((dir, links.step_toward(node, dir, Flow::Forward)?))) {
        floors |= links.exits(next).fold(bit(step_of(dir)), |floors, on| floors | bit(step_of(dir) + step_of(on)));
    }
    let is_free =
        move |[ahead, left, right]: [Around; 3]| floors & ahead == 0 && (floors & left == 0 || floors & right == 0);
    let fan = FAN.iter().filter(move |(_, sides)| is_free(*sides)).map(|&(step, _)| step);
    (fan.clone().count() >= LEAST_FAN).then_some(fan)
}

fn leads_out(exits: Dirs, dir: Dir) -> bool {
    if dir.is_diagonal() { dir.parts().into_iter().all(|part| !exits.has(part)) } else { !exits.has(dir) }
}

pub(super) fn headings(links: &Links, node: Node, is_side_view: bool) -> SmallVec<[Heading; 16]> {
    let (exits, column) = (links.exits(node), links.column(node));
    let along_an_edge = |dir| Heading { step: step_of(dir), is_from_a_corner: false };
    if is_side_view {
        return [Dir::East, Dir::West].into_iter().filter(|&dir| leads_out(exits, dir)).map(along_an_edge).collect();
    }
    if let Some(fan) = fan_from(links, node) {
        return fan.map(|step| Heading { step, is_from_a_corner: true }).collect();
    }
    let is_on_a_line = |dir: Dir| {
        let width = links.class.size - 1;
        let spacing = if dir.is_diagonal() { width.max(2) * 3 / 2 } else { width.max(1) };
        // A diagonal edge has a floor on only every other diagonal line.
        (column.x * dir.dz() - column.z * dir.dx()).rem_euclid(spacing) <= i32::from(dir.is_diagonal())
    };
    Dir::ALL.into_iter().filter(|&dir| leads_out(exits, dir) && is_on_a_line(dir)).map(along_an_edge).collect()
}
