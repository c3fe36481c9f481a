//! Where each agent would stand in a formation on open ground.

use glam::{DVec2, Vec3Swizzles};

use super::dealing::deal;
use super::options::{Formation, OrderOptions};
use crate::Result;
use crate::level::Class;
use crate::memory::try_collect;

const LONGEST_RANK: usize = 128;

/// A block is this many times as wide as it is deep.
const ASPECT: f64 = 1.5;

/// An agent as a formation sees it. Places are in world units along the grid's axes.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    /// Where it sets out from, and the way that it looks there.
    pub start: DVec2,
    pub looks: DVec2,
    pub radius: f64,
    /// That at which it will march.
    pub speed: f32,
    pub class: Class,
}

pub(super) fn middle_of(units: &[Unit]) -> DVec2 {
    units.iter().map(|unit| unit.start).sum::<DVec2>() / units.len() as f64
}

/// Turns an offset for a squad that faces +z into one for `facing`.
pub(super) fn turned(offset: DVec2, facing: DVec2) -> DVec2 {
    facing * offset.y - facing.perp() * offset.x
}

/// The inverse of [`turned`].
pub(super) fn as_seen(offset: DVec2, facing: DVec2) -> DVec2 {
    DVec2::new(-facing.perp().dot(offset), facing.dot(offset))
}

/// Each unit's offset from the place.
pub(super) fn lay_out(units: &[Unit], options: &OrderOptions, facing: DVec2) -> Result<Vec<DVec2>> {
    let width = |unit: &Unit| 2.0 * unit.radius * f64::from(options.spacing);
    match options.formation {
        Formation::Heap => try_collect(units.iter().map(|_| DVec2::ZERO)),
        Formation::Line => {
            let order = front_to_back(units, facing)?;
            in_ranks(units, order.chunks(LONGEST_RANK), width, facing)
        }
        Formation::Block => {
            let area: f64 = units.iter().map(|unit| width(unit) * width(unit)).sum();
            let order = front_to_back(units, facing)?;
            let mut rest = &order[..];
            let ranks = std::iter::from_fn(|| {
                let mut room = (area * ASPECT).sqrt();
                let fits = |&&index: &&usize| {
                    let fits = room >= width(&units[index]) / 2.0;
                    room -= width(&units[index]);
                    fits
                };
                rest.split_off(..rest.iter().take_while(fits).count().max(1))
            });
            in_ranks(units, ranks, width, facing)
        }
        Formation::AsTheyStand => {
            let middle = middle_of(units);
            let looks = units.iter().map(|unit| unit.looks).sum::<DVec2>().try_normalize();
            let looks = looks.filter(|_| options.facing.is_some()).unwrap_or(facing);
            try_collect(units.iter().map(|unit| turned(as_seen(unit.start - middle, looks), facing)))
        }
        Formation::Slots(slots) => {
            let offsets = slots[..units.len()].iter().map(|slot| turned(slot.xz().as_dvec2(), facing));
            let offsets = try_collect(offsets)?;
            let starts = try_collect(units.iter().map(|unit| unit.start))?;
            try_collect(deal(&starts, &offsets)?.into_iter().map(|slot| offsets[slot]))
        }
    }
}

/// Those who will come first go in front: the fast, then the wide, as they win their way through a gap, then the foremost.
fn front_to_back(units: &[Unit], facing: DVec2) -> Result<Vec<usize>> {
    // The exponent and the first bits after it: steps of a quarter of an octave, and of half.
    let band = |index: usize| (units[index].speed.to_bits() >> 21, units[index].radius.to_bits() >> 51);
    let depth = |index: usize| -units[index].start.dot(facing);
    let mut order = try_collect(0..units.len())?;
    order.sort_unstable_by(|&a, &b| band(b).cmp(&band(a)).then(depth(a).total_cmp(&depth(b))).then(a.cmp(&b)));
    Ok(order)
}

/// Within a rank, each keeps to the side that it comes from.
fn in_ranks<'a>(
    units: &[Unit],
    ranks: impl Iterator<Item = &'a [usize]>,
    width: impl Fn(&Unit) -> f64,
    facing: DVec2,
) -> Result<Vec<DVec2>> {
    let mut offsets = try_collect(units.iter().map(|_| DVec2::ZERO))?;
    let mut depth = 0.0;
    for rank in ranks {
        let side = |&index: &usize| as_seen(units[index].start, facing).x;
        let mut rank = try_collect(rank.iter().enumerate())?;
        rank.sort_unstable_by(|a, b| side(a.1).total_cmp(&side(b.1)).then(a.0.cmp(&b.0)));
        let rank = || rank.iter().map(|&(_, &index)| index);
        let widths = || rank().map(|index| width(&units[index]));
        let deepest = widths().fold(0.0, f64::max);
        let mut across = -widths().sum::<f64>() / 2.0;
        for (index, width) in rank().zip(widths()) {
            offsets[index] = DVec2::new(across + width / 2.0, -depth - deepest / 2.0);
            across += width;
        }
        depth += deepest;
    }
    offsets.iter_mut().for_each(|offset| *offset = turned(*offset + DVec2::Y * depth / 2.0, facing));
    Ok(offsets)
}
