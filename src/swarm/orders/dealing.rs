//! Dealing out slots so that paths do not cross needlessly.
//!
//! It keeps the sum of the squared distances low, by leaving no two agents whose slots lie the other way round from
//! their starts. Agents and slots are halved alike until the parts are small, and there pairs swap.

use glam::DVec2;

use crate::Result;
use crate::memory::try_collect;

/// In a part up to this size, every pair is tried.
const SMALL: usize = 64;
const MOST_ROUNDS: usize = 8;

/// A start or a slot, with its index.
type Point = (DVec2, usize);

/// For each start, the index of its slot. There are as many of either.
pub(super) fn deal(starts: &[DVec2], slots: &[DVec2]) -> Result<Vec<usize>> {
    let numbered = |points: &[DVec2]| try_collect(points.iter().enumerate().map(|(index, &point)| (point, index)));
    let mut dealt = try_collect(0..starts.len())?;
    let mut starts = numbered(starts)?;
    let mut slots = numbered(slots)?;
    pair_up(&mut starts, &mut slots);
    starts.into_iter().zip(slots).for_each(|(start, slot)| dealt[start.1] = slot.1);
    Ok(dealt)
}

/// Puts two lists in matching order.
fn pair_up(starts: &mut [Point], slots: &mut [Point]) {
    if starts.len() < 2 {
        return;
    }
    let corner = |pick: fn(DVec2, DVec2) -> DVec2| slots.iter().map(|slot| slot.0).fold(slots[0].0, pick);
    let axis = (corner(DVec2::max) - corner(DVec2::min)).max_position();
    let in_order = |a: &Point, b: &Point| {
        let by = |axis: usize| a.0[axis].total_cmp(&b.0[axis]);
        by(axis).then_with(|| by(1 - axis)).then(a.1.cmp(&b.1))
    };
    if starts.len() <= SMALL {
        starts.sort_unstable_by(in_order);
        slots.sort_unstable_by(in_order);
        return swap_pairs(starts, slots);
    }
    let half = starts.len() / 2;
    starts.select_nth_unstable_by(half, in_order);
    slots.select_nth_unstable_by(half, in_order);
    let (first_starts, last_starts) = starts.split_at_mut(half);
    let (first_slots, last_slots) = slots.split_at_mut(half);
    pair_up(first_starts, first_slots);
    pair_up(last_starts, last_slots);
}

fn swap_pairs(starts: &[Point], slots: &mut [Point]) {
    for _ in 0..MOST_ROUNDS {
        let mut has_swapped = false;
        for second in 1..starts.len() {
            for first in 0..second {
                if (starts[second].0 - starts[first].0).dot(slots[second].0 - slots[first].0) < 0.0 {
                    slots.swap(first, second);
                    has_swapped = true;
                }
            }
        }
        if !has_swapped {
            return;
        }
    }
}
