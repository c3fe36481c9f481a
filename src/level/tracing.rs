//! One tile's contours, in about five bytes each.
//!
//! A wall has the same heights in column after column, so those are listed apart. A contour's *code* holds its slot, its
//! ends, its kind and the number of its heights. The codes are equally wide, and in order of slot.

use std::sync::Arc;

use super::bits;
use super::contour::{Contour, ContourKind};
use super::layer::Slots;
use crate::checksum::Checksum;
use crate::memory::{TryGrow, try_filled};
use crate::space::{Column, Height, Rect};
use crate::{Result, check};

const SLOT_BITS: u32 = 8;
const END_BITS: u32 = 32;
const KIND_BITS: u32 = 2;

/// The width of a code without the number of its heights.
const FIXED_BITS: u32 = SLOT_BITS + END_BITS + KIND_BITS;

/// It keeps a code under 64 bits.
const MOST_HEIGHTS: u64 = 1 << (63 - FIXED_BITS);

/// A contour's heights are looked for among so many of those listed last.
const LOOK_BACK: usize = 8;

#[derive(Debug)]
pub(crate) struct Tracing {
    /// Those that have any.
    slots: Slots,
    /// The codes, and then a word for each pair of heights, the first pair last.
    words: Box<[u64]>,
    count: u32,
    width: u8,
    pub has_ladders: bool,
    pub sum: u64,
}

fn heights_word(contour: &Contour) -> u64 {
    u64::from(contour.low.cast_unsigned()) << 32 | u64::from(contour.high.cast_unsigned())
}

/// Sorts contours, and joins those that go on above each other.
fn tidy(contours: &mut Vec<(u32, Contour)>) {
    contours.sort_unstable_by_key(|(slot, Contour { kind, ends, low, high })| {
        let [[a, b], [c, d]] = *ends;
        (u64::from_be_bytes([0, 0, *slot as u8, *kind as u8, a, b, c, d]), *low, *high)
    });
    contours.dedup_by(|(slot, next), (kept_slot, kept)| {
        let is_in_line = slot == kept_slot && (next.kind, next.ends) == (kept.kind, kept.ends);
        let joins = is_in_line && (next == kept || !next.is_brink() && next.low <= kept.high);
        if joins {
            kept.high = kept.high.max(next.high);
        }
        joins
    });
}

fn checksum(contours: &[(u32, Contour)]) -> Checksum {
    contours.iter().fold(Checksum::default(), |sum, (slot, contour)| {
        let [[a, b], [c, d]] = contour.ends;
        sum.word(u64::from_le_bytes([*slot as u8, contour.kind as u8, a, b, c, d, 0, 0])).word(heights_word(contour))
    })
}

impl Tracing {
    /// Takes contours with their slots, in any order. `None` if there are none.
    pub fn new(contours: &mut Vec<(u32, Contour)>) -> Result<Option<Arc<Self>>> {
        if contours.is_empty() {
            return Ok(None);
        }
        tidy(contours);
        let mut codes = try_filled(contours.len(), 0)?;
        let mut heights = Vec::new();
        heights.make_room(contours.len())?;
        for (code, (slot, contour)) in codes.iter_mut().zip(contours.iter()) {
            let word = heights_word(contour);
            let known = (0..heights.len()).rev().take(LOOK_BACK).find(|&number| heights[number] == word);
            let number = known.unwrap_or(heights.len());
            if known.is_none() {
                heights.push(word);
            }
            let [[a, b], [c, d]] = contour.ends;
            let slot_and_ends = u64::from_le_bytes([*slot as u8, a, b, c, d, 0, 0, 0]);
            *code = (number as u64) << FIXED_BITS | (contour.kind as u64) << (SLOT_BITS + END_BITS) | slot_and_ends;
        }
        check::at_most("edges of walls and floors in 16 × 16 columns", heights.len() as u64, MOST_HEIGHTS)?;

        let width = FIXED_BITS + bits::width_of(heights.len() as u32 - 1);
        let mut words = Vec::new();
        words.make_room((codes.len() * width as usize).div_ceil(64) + heights.len())?;
        bits::append(&mut words, width, codes);
        words.extend(heights.iter().rev());
        Ok(Some(Arc::new(Self {
            slots: contours.iter().map(|&(slot, _)| slot as u8).collect(),
            words: words.into(),
            count: contours.len() as u32,
            width: width as u8,
            has_ladders: contours.iter().any(|(_, contour)| contour.kind == ContourKind::Ladder),
            sum: checksum(contours).finish(),
        })))
    }

    /// In rising order.
    #[inline]
    pub fn at(&self, slot: u8) -> impl Iterator<Item = Contour> + '_ {
        let first = if self.slots.has(slot) { self.first_from(slot) } else { self.count as usize };
        self.codes_from(first).take_while(move |&code| code as u8 == slot).map(|code| self.contour(code))
    }

    /// Visits those of a rectangle that lies within the tile, row by row.
    #[inline]
    pub fn each_in(&self, part: Rect, mut visit: impl FnMut(Column, &Contour)) {
        let tile = part.min.tile();
        let wanted = self.slots.within(Slots::of(part));
        let Some(first) = wanted.iter().next() else { return };
        let last = part.max.slot();
        for code in self.codes_from(self.first_from(first)).take_while(|&code| code as u8 <= last) {
            if wanted.has(code as u8) {
                visit(tile.column(code as u8), &self.contour(code));
            }
        }
    }

    /// Each with its slot.
    pub fn all(&self) -> impl Iterator<Item = (u8, Contour)> + '_ {
        self.codes_from(0).map(|code| (code as u8, self.contour(code)))
    }

    /// With the counts of its `Arc`.
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + 2 * size_of::<usize>() + size_of_val(&*self.words)
    }

    #[inline(always)]
    fn code(&self, index: usize) -> u64 {
        bits::read(&self.words, self.width.into(), index)
    }

    #[inline(always)]
    fn codes_from(&self, first: usize) -> impl Iterator<Item = u64> + '_ {
        (first..self.count as usize).map(|index| self.code(index))
    }

    /// The index of the first in a slot that has any.
    fn first_from(&self, slot: u8) -> usize {
        let mut first = 0;
        let mut left = self.count as usize;
        while left > 1 {
            let half = left / 2;
            let is_before = (self.code(first + half - 1) as u8) < slot;
            first += std::hint::select_unpredictable(is_before, half, 0);
            left -= half;
        }
        first
    }

    #[inline(always)]
    fn contour(&self, code: u64) -> Contour {
        let [_, a, b, c, d, ..] = code.to_le_bytes();
        let mut rest = code >> (SLOT_BITS + END_BITS);
        let kind = ContourKind::ALL[bits::take(&mut rest, KIND_BITS) as usize];
        let heights = self.words[self.words.len() - 1 - rest as usize];
        Contour { kind, ends: [[a, b], [c, d]], low: (heights >> 32) as Height, high: heights as Height }
    }
}
