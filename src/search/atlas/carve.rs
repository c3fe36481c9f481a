//! Cutting a raster into rectangles, the large ones first.

use crate::Result;

/// Rows of bits.
pub(super) type Parts = [u128; 128];

/// The places of the bits that are set, in rising order.
#[inline]
pub(super) fn ones(mut bits: u128) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as u8)?;
        bits &= bits - 1;
        Some(place)
    })
}

/// The bits from `first` to `last`.
pub(super) fn mask(first: usize, last: usize) -> u128 {
    u128::MAX >> (127 - last) & u128::MAX << first
}

/// Gives each rectangle's first and last place. Each is grown from a square that still fits.
pub(super) fn carve(mut free: Parts, mut take: impl FnMut([u8; 2], [u8; 2]) -> Result<()>) -> Result<()> {
    for side in [64, 32, 16, 8, 4, 2, 1] {
        let Some(top) = free.iter().position(|&row| row != 0) else { break };
        let bottom = free.iter().rposition(|&row| row != 0).unwrap_or(top);
        let mut seeds = free;
        for step in (0..6).map(|power| 1 << power).take_while(|&step| step < side) {
            for z in top..bottom + 1 {
                let both = seeds[z] & seeds.get(z + step).unwrap_or(&0);
                seeds[z] = both & both >> step;
            }
        }
        for z in top..bottom + 1 {
            while seeds[z] != 0 {
                let ([x0, x1], [z0, z1]) = grow(&free, seeds[z].trailing_zeros() as usize, z, side);
                let (own, spoilt) = (mask(x0, x1), mask(x0.saturating_sub(side - 1), x1));
                free[z0..=z1].iter_mut().for_each(|row| *row &= !own);
                seeds[z..=z1].iter_mut().for_each(|row| *row &= !spoilt);
                take([x0 as u8, z0 as u8], [x1 as u8, z1 as u8])?;
            }
        }
    }
    Ok(())
}

/// The larger of the rectangles that a square grows into sideways first, and up and down first.
fn grow(free: &Parts, x: usize, z: usize, side: usize) -> ([usize; 2], [usize; 2]) {
    let across = |[z0, z1]: [usize; 2]| {
        let common = free[z0..=z1].iter().fold(u128::MAX, |common, row| common & row);
        [x + 1 - (common << (127 - x)).leading_ones() as usize, x + (common >> x).trailing_ones() as usize - 1]
    };
    let down = |[x0, x1]: [usize; 2]| {
        let own = mask(x0, x1);
        let holds = |row: &&u128| *row & own == own;
        [z - free[..z].iter().rev().take_while(holds).count(), z + free[z..].iter().take_while(holds).count() - 1]
    };
    let (wide, tall) = (across([z, z + side - 1]), down([x, x + side - 1]));
    let area = |([x0, x1], [z0, z1]): &([usize; 2], [usize; 2])| (x1 - x0 + 1) * (z1 - z0 + 1);
    std::cmp::max_by_key((across(tall), tall), (wide, down(wide)), area)
}
