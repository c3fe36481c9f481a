//! The 64 floors of a cluster's border, as *entrances*: each side has 15, followed by one of the corners.

use std::array::from_fn;

use super::place;
use crate::level::Node;
use crate::links::Links;
use crate::space::{Dir, Dirs};

pub(crate) const ENTRANCES: usize = 64;
pub(crate) const ENTRANCES_A_SIDE: usize = 16;

/// A bit for each entrance.
pub(crate) type Entrances = u64;

/// A value for each entrance. Sides come in the order of [`Dir::STRAIGHT`].
pub(crate) type Border<T> = [T; ENTRANCES];

pub(crate) const CORNERS: Entrances = 0x8000_8000_8000_8000;

pub(crate) const fn position(entrance: usize) -> (usize, usize) {
    let (side, along) = (entrance / ENTRANCES_A_SIDE, entrance % ENTRANCES_A_SIDE + 1);
    if along == ENTRANCES_A_SIDE {
        return (16 * (side % 2), 16 * (side / 2));
    }
    [(16, along), (0, along), (along, 16), (along, 0)][side]
}

const fn corner_at(x: usize, z: usize) -> usize {
    (x / 16 + 2 * (z / 16) + 1) * ENTRANCES_A_SIDE - 1
}

/// Each entrance's place in its cluster, and its x and z.
pub(crate) const PLACES: Border<u16> = LAYOUT.0;
pub(crate) const XS: Border<f32> = LAYOUT.1;
pub(crate) const ZS: Border<f32> = LAYOUT.2;

const LAYOUT: (Border<u16>, Border<f32>, Border<f32>) = {
    let mut layout = ([0; ENTRANCES], [0.0; ENTRANCES], [0.0; ENTRANCES]);
    let mut entrance = 0;
    while entrance < ENTRANCES {
        let (x, z) = position(entrance);
        layout.0[entrance] = place(x, z) as u16;
        layout.1[entrance] = x as f32;
        layout.2[entrance] = z as f32;
        entrance += 1;
    }
    layout
};

pub(crate) fn each(mut entrances: Entrances) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let entrance = (entrances != 0).then(|| entrances.trailing_zeros() as usize % ENTRANCES)?;
        entrances &= entrances - 1;
        Some(entrance)
    })
}

/// The entrance that a slot is in its own sheet's cluster.
pub(crate) fn entrance_of(slot: u8) -> Option<usize> {
    match (usize::from(slot & 15), usize::from(slot >> 4)) {
        (0, 0) => Some(corner_at(0, 0)),
        (0, z) => Some(Dir::West as usize * ENTRANCES_A_SIDE + z - 1),
        (x, 0) => Some(Dir::North as usize * ENTRANCES_A_SIDE + x - 1),
        _ => None,
    }
}

/// The three other clusters that share a corner: where each lies, and the entrance that the corner is there.
#[inline]
pub(crate) fn sharers(corner: usize) -> [(Dir, usize); 3] {
    let (x, z) = position(corner);
    let diagonal = [Dir::NorthWest, Dir::NorthEast, Dir::SouthWest, Dir::SouthEast][corner / ENTRANCES_A_SIDE];
    let dirs = [Dir::along(0, x > 0), Dir::along(1, z > 0), diagonal];
    from_fn(|index| (dirs[index], [corner_at(16 - x, z), corner_at(x, 16 - z), corner_at(16 - x, 16 - z)][index]))
}

/// The neighbours by which a crossing from an entrance may begin. A walk along a side belongs to the crossing that led
/// there: else the two clusters would hand it to and fro, a step at a time.
#[inline]
pub(crate) fn first_steps(entrance: usize) -> Dirs {
    if CORNERS >> entrance & 1 == 0 {
        return Dir::STRAIGHT[entrance / ENTRANCES_A_SIDE].opposite().beyond();
    }
    let (x, z) = position(entrance);
    Dirs::of_sides([x == 0, z == 0], [x > 0, z > 0])
}

/// The entrances that lie on a cluster's own sheet, with their slots.
pub(crate) fn own_entrances() -> impl Iterator<Item = (usize, u8)> {
    (0..16).chain((1..16).map(|z| 16 * z)).filter_map(|slot| Some((entrance_of(slot)?, slot)))
}

/// The floor of an entrance that has one.
#[inline]
pub(crate) fn node(links: &Links, sheet: usize, entrance: usize) -> Node {
    links.offset(Node::new(sheet as u32, 0), XS[entrance] as i32, ZS[entrance] as i32)
}
