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

/// For each start, the index of its slot. There are as many of either.
pub(super) fn deal(starts: &[DVec2], slots: &[DVec2]) -> Result<Vec<usize>> {
    let indexes = || try_collect(0..starts.len());
    let mut takers = indexes()?;
    let mut taken = indexes()?;
    let mut dealt = indexes()?;
    pair_up((starts, &mut takers), (slots, &mut taken));
    takers.into_iter().zip(taken).for_each(|(taker, slot)| dealt[taker] = slot);
    Ok(dealt)
}

/// Puts two lists of indexes in matching order.
fn pair_up((starts, takers): (&[DVec2], &mut [usize]), (slots, taken): (&[DVec2], &mut [usize])) {
    if takers.len() < 2 {
        return;
    }
    let corners = |pick: fn(DVec2, DVec2) -> DVec2| taken.iter().map(|&slot| slots[slot]).fold(slots[taken[0]], pick);
    let axis = (corners(DVec2::max) - corners(DVec2::min)).max_position();
    for (points, indexes) in [(starts, &mut *takers), (slots, &mut *taken)] {
        let along = |index: usize, axis: usize| points[index][axis];
        let by = |axis: usize, a: usize, b: usize| along(a, axis).total_cmp(&along(b, axis));
        indexes.sort_unstable_by(|&a, &b| by(axis, a, b).then(by(1 - axis, a, b)).then(a.cmp(&b)));
    }
    if takers.len() <= SMALL {
        return swap_pairs((starts, takers), (slots, taken));
    }
    let half = takers.len() / 2;
    let (first_takers, last_takers) = takers.split_at_mut(half);
    let (first_taken, last_taken) = taken.split_at_mut(half);
    pair_up((starts, first_takers), (slots, first_taken));
    pair_up((starts, last_takers), (slots, last_taken));
}

fn swap_pairs((starts, takers): (&[DVec2], &[usize]), (slots, taken): (&[DVec2], &mut [usize])) {
    for _ in 0..MOST_ROUNDS {
        let mut has_swapped = false;
        for second in 1..takers.len() {
            for first in 0..second {
                let apart = starts[takers[second]] - starts[takers[first]];
                if apart.dot(slots[taken[second]] - slots[taken[first]]) < 0.0 {
                    taken.swap(first, second);
                    has_swapped = true;
                }
            }
        }
        if !has_swapped {
            return;
        }
    }
}
