//! A set of the columns of a chunk and its margin.

use std::ops::Range;

use super::chunk::Chunk;
use crate::space::Rect;

const SIDE: usize = (Chunk::SIDE + 2 * Chunk::MARGIN) as usize;

pub(super) struct ColumnSet {
    rect: Rect,
    /// A bit for each column, from the rectangle's west side.
    rows: [u128; SIDE],
}

impl ColumnSet {
    /// It is only ever told of columns within `rect`.
    pub fn empty(rect: Rect) -> Self {
        Self { rect, rows: [0; SIDE] }
    }

    pub fn add(&mut self, rect: Rect) {
        (rect.min.z..rect.max.z + 1).for_each(|z| self.add_row(z, rect.min.x..rect.max.x + 1));
    }

    pub fn add_row(&mut self, z: i32, xs: Range<i32>) {
        self.rows[(z - self.rect.min.z) as usize] |= self.bits(xs);
    }

    pub fn holds(&self, rect: Rect) -> bool {
        let bits = self.bits(rect.min.x..rect.max.x + 1);
        (rect.min.z..rect.max.z + 1).all(|z| self.row(z) & bits == bits)
    }

    /// The stretches of a part of a row that it has.
    #[inline]
    pub fn runs(&self, z: i32, xs: Range<i32>) -> impl Iterator<Item = Range<i32>> + use<> {
        let mut bits = self.row(z) & self.bits(xs);
        let west = self.rect.min.x;
        std::iter::from_fn(move || {
            let start = (bits != 0).then(|| bits.trailing_zeros())?;
            let end = start + (bits >> start).trailing_ones();
            bits = bits >> end << end;
            Some(west + start as i32..west + end as i32)
        })
    }

    fn row(&self, z: i32) -> u128 {
        self.rows[(z - self.rect.min.z) as usize]
    }

    fn bits(&self, xs: Range<i32>) -> u128 {
        if xs.is_empty() { 0 } else { ((1 << xs.len()) - 1) << (xs.start - self.rect.min.x) }
    }
}
