//! A byte for each floor of a window, with a bit for each of its sides as in [`Dirs`](crate::space::Dirs). Whole decks of
//! them are worked on in loops with no branch, which the compiler turns into vector code.

use std::ops::Range;

const EAST: u8 = 1;
const WEST: u8 = 2;
const SOUTH: u8 = 4;
const NORTH: u8 = 8;
pub(super) const ONWARD: u8 = EAST | SOUTH;
pub(super) const STRAIGHT: u8 = 15;

pub(super) fn reset<T: Clone>(list: &mut Vec<T>, count: usize, value: T) {
    list.clear();
    list.resize(count, value);
}

/// Gives each floor its own `onward` sides, and the west and north sides that face those of others.
pub(super) fn both_ways(onward: &[u8], width: usize, sides: &mut [u8]) {
    sides.copy_from_slice(onward);
    for (stride, bit) in [(1, EAST), (width, SOUTH)] {
        for (side, before) in sides[stride..].iter_mut().zip(onward) {
            *side |= (before & bit) << 1;
        }
    }
}

/// Takes out the sides that are `blocked` at either end.
pub(super) fn take_out(blocked: &[u8], width: usize, sides: &mut [u8]) {
    for (side, own) in sides.iter_mut().zip(blocked) {
        *side &= !own;
    }
    for (stride, onward, back) in [(1, EAST, WEST), (width, SOUTH, NORTH)] {
        for (side, next) in sides.iter_mut().zip(&blocked[stride..]) {
            *side &= !((next & back) >> 1);
        }
        for (side, before) in sides[stride..].iter_mut().zip(blocked) {
            *side &= !((before & onward) << 1);
        }
    }
}

/// The first floor in a range that lacks any of the `wanted` sides.
#[inline]
pub(super) fn first_lacking(sides: &[u8], is_a_floor: &[bool], range: Range<usize>, wanted: u8) -> Option<usize> {
    let mut start = range.start;
    while start < range.end {
        let Some((own, floors)) = sides[start..].first_chunk().zip(is_a_floor[start..].first_chunk::<8>()) else {
            return (start..range.end).find(|&floor| is_a_floor[floor] && sides[floor] & wanted != wanted);
        };
        let lacking = !u64::from_le_bytes(*own) & (u64::from_le_bytes(floors.map(u8::from)) * u64::from(wanted));
        if lacking != 0 {
            return Some(start + lacking.trailing_zeros() as usize / 8).filter(|&floor| floor < range.end);
        }
        start += 8;
    }
    None
}
