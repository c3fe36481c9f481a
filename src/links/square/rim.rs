//! The 64 floors of a square's rim, as *ports*: each side has 15, followed by one of the corners.

use std::array::from_fn;

use super::place;
use crate::level::Node;
use crate::links::Links;
use crate::space::{Dir, Dirs};

pub(crate) const PORTS: usize = 64;
pub(crate) const PORTS_A_SIDE: usize = 16;

/// A bit for each port.
pub(crate) type Ports = u64;

/// A value for each port. Sides come in the order of [`Dir::STRAIGHT`].
pub(crate) type Rim<T> = [T; PORTS];

pub(crate) const CORNERS: Ports = 0x8000_8000_8000_8000;

pub(crate) const fn position(port: usize) -> (usize, usize) {
    let (side, along) = (port / PORTS_A_SIDE, port % PORTS_A_SIDE + 1);
    if along == PORTS_A_SIDE {
        return (16 * (side % 2), 16 * (side / 2));
    }
    [(16, along), (0, along), (along, 16), (along, 0)][side]
}

const fn corner_at(x: usize, z: usize) -> usize {
    (x / 16 + 2 * (z / 16) + 1) * PORTS_A_SIDE - 1
}

/// Each port's place in its square, and its x and z.
pub(crate) const PLACES: Rim<u16> = LAYOUT.0;
pub(crate) const XS: Rim<f32> = LAYOUT.1;
pub(crate) const ZS: Rim<f32> = LAYOUT.2;

const LAYOUT: (Rim<u16>, Rim<f32>, Rim<f32>) = {
    let mut layout = ([0; PORTS], [0.0; PORTS], [0.0; PORTS]);
    let mut port = 0;
    while port < PORTS {
        let (x, z) = position(port);
        (layout.0[port], layout.1[port], layout.2[port]) = (place(x, z) as u16, x as f32, z as f32);
        port += 1;
    }
    layout
};

pub(crate) fn each(mut ports: Ports) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let port = (ports != 0).then(|| ports.trailing_zeros() as usize % PORTS)?;
        ports &= ports - 1;
        Some(port)
    })
}

/// The port that a slot is in its own sheet's square.
pub(crate) fn port_of(slot: u8) -> Option<usize> {
    match (usize::from(slot & 15), usize::from(slot >> 4)) {
        (0, 0) => Some(corner_at(0, 0)),
        (0, z) => Some(Dir::West as usize * PORTS_A_SIDE + z - 1),
        (x, 0) => Some(Dir::North as usize * PORTS_A_SIDE + x - 1),
        _ => None,
    }
}

/// The three other squares that share a corner: where each lies, and the port that the corner is there.
#[inline]
pub(crate) fn sharers(corner: usize) -> [(Dir, usize); 3] {
    let (x, z) = position(corner);
    let diagonal = [Dir::NorthWest, Dir::NorthEast, Dir::SouthWest, Dir::SouthEast][corner / PORTS_A_SIDE];
    let dirs = [Dir::along(0, x > 0), Dir::along(1, z > 0), diagonal];
    from_fn(|index| (dirs[index], [corner_at(16 - x, z), corner_at(x, 16 - z), corner_at(16 - x, 16 - z)][index]))
}

/// The neighbours by which a crossing from a port may begin. A walk along a side belongs to the crossing that led
/// there: else the two squares would hand it to and fro, a step at a time.
#[inline]
pub(crate) fn first_steps(port: usize) -> Dirs {
    if CORNERS >> port & 1 == 0 {
        return Dir::STRAIGHT[port / PORTS_A_SIDE].opposite().beyond();
    }
    let (x, z) = position(port);
    Dirs::of_sides([x == 0, z == 0], [x > 0, z > 0])
}

/// The ports that lie on a square's own sheet, with their slots.
pub(crate) fn own_ports() -> impl Iterator<Item = (usize, u8)> {
    (0..16).chain((1..16).map(|z| 16 * z)).filter_map(|slot| Some((port_of(slot)?, slot)))
}

/// The floor of a port that has one.
#[inline]
pub(crate) fn node(links: &Links, sheet: usize, port: usize) -> Node {
    links.offset(Node::new(sheet as u32, 0), XS[port] as i32, ZS[port] as i32)
}
