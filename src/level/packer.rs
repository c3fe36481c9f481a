//! Finds the groups and the codes of a [`Packed`] sheet.

use smallvec::SmallVec;

use super::attributes::FloorAttributes;
use super::bits;
use super::layer::Slots;
use super::packed::{Format, GRADIENT_BITS, GREATEST_SHIFT, Group, Packed, rise};
use super::terrain::Span;
use crate::space::{CELL_HEIGHT, Height, Tile};

/// How far a span's top and thickness may be from those of the group that it joins, if it is level and if it slopes. The
/// second bounds the width of a code.
const LEVEL_REACH: Height = CELL_HEIGHT / 16;
const SLOPING_REACH: Height = 2 * CELL_HEIGHT;

/// Some slot is used.
pub(super) fn pack(used: Slots, spans: &[Span; Tile::SLOTS]) -> Packed {
    let mut packer = Packer::group(used, spans);
    packer.fit_planes();
    packer.write()
}

/// The least and the greatest of some numbers.
#[derive(Clone, Copy)]
struct Spread {
    least: i32,
    most: i32,
}

impl Spread {
    const EMPTY: Self = Self { least: i32::MAX, most: i32::MIN };

    fn of(value: i32) -> Self {
        Self { least: value, most: value }
    }

    #[inline(always)]
    fn include(&mut self, value: i32) {
        self.least = self.least.min(value);
        self.most = self.most.max(value);
    }

    #[inline(always)]
    fn is_near(self, value: i32, reach: i32) -> bool {
        (value >= self.least - reach) & (value <= self.most + reach)
    }

    fn size(self) -> u32 {
        self.most.abs_diff(self.least)
    }
}

/// A group that is being gathered.
struct Draft {
    first: Span,
    tops: Spread,
    thicknesses: Spread,
    slopes: Spread,
    /// Along x and z, the sum of the rises between neighbours, and how many those are.
    rises: [(i32, i32); 2],
    gradient: [i16; 2],
    /// Of the tops over the plane through the first one's height in slot 0, in units.
    residues: Spread,
}

impl Draft {
    fn of(first: Span) -> Self {
        Self {
            first,
            tops: Spread::of(first.top),
            thicknesses: Spread::of(first.thickness()),
            slopes: Spread::EMPTY,
            rises: [(0, 0); 2],
            gradient: [0; 2],
            residues: Spread::EMPTY,
        }
    }

    #[inline(always)]
    fn admits(&self, span: &Span) -> bool {
        let kind = |span: &Span| {
            let FloorAttributes { marks, slope, inset } = span.attributes;
            (span.surface, span.owner, marks, inset, slope == 0)
        };
        let reach = if span.attributes.slope == 0 { LEVEL_REACH } else { SLOPING_REACH };
        self.tops.is_near(span.top, reach)
            && self.thicknesses.is_near(span.thickness(), reach)
            && kind(&self.first) == kind(span)
    }

    fn finish(&self, shift: u32) -> Group {
        let top = self.first.top + (self.residues.least << shift);
        let attributes = FloorAttributes { slope: self.slopes.least as u8, ..self.first.attributes };
        let base = Span { bottom: top - self.thicknesses.least, top, attributes, ..self.first };
        Group { base, gradient: self.gradient }
    }
}

struct Packer<'a> {
    used: Slots,
    spans: &'a [Span; Tile::SLOTS],
    drafts: SmallVec<[Draft; 8]>,
    /// For each slot, the number of its group, or [`Self::UNUSED`].
    groups: [u16; Tile::SLOTS],
    residues: [i32; Tile::SLOTS],
    shift: u32,
}

impl<'a> Packer<'a> {
    const UNUSED: u16 = u16::MAX;

    fn group(used: Slots, spans: &'a [Span; Tile::SLOTS]) -> Self {
        let mut drafts = SmallVec::<[Draft; 8]>::new();
        let mut groups = [Self::UNUSED; Tile::SLOTS];
        let mut differing_bits = 0;
        let mut number = 0;
        for slot in used.iter().map(usize::from) {
            let span = &spans[slot];
            if !drafts.get(number).is_some_and(|draft| draft.admits(span)) {
                number = drafts.iter().position(|draft| draft.admits(span)).unwrap_or(drafts.len());
                if number == drafts.len() {
                    drafts.push(Draft::of(*span));
                }
            }
            groups[slot] = number as u16;
            let draft = &mut drafts[number];
            draft.tops.include(span.top);
            draft.thicknesses.include(span.thickness());
            draft.slopes.include(span.attributes.slope.into());
            differing_bits |= (span.top ^ draft.first.top) | (span.bottom ^ draft.first.bottom);
            let neighbours = [(slot % 16 > 0).then(|| slot - 1), slot.checked_sub(16)];
            for (beside, (sum, count)) in neighbours.into_iter().zip(&mut draft.rises) {
                if let Some(beside) = beside.filter(|&beside| groups[beside] == groups[slot]) {
                    *sum += span.top - spans[beside].top;
                    *count += 1;
                }
            }
        }
        let shift = differing_bits.trailing_zeros().min(GREATEST_SHIFT);
        Self { used, spans, drafts, groups, residues: [0; Tile::SLOTS], shift }
    }

    fn fit_planes(&mut self) {
        let drafts = &mut self.drafts[..];
        for draft in drafts.iter_mut() {
            draft.gradient = draft.rises.map(|(sum, count)| {
                let mean = (i64::from(sum) << GRADIENT_BITS >> self.shift) / i64::from(count.max(1));
                mean.clamp(i16::MIN.into(), i16::MAX.into()) as i16
            });
        }
        for slot in self.used.iter() {
            let place = usize::from(slot);
            let draft = &mut drafts[usize::from(self.groups[place])];
            let residue = ((self.spans[place].top - draft.first.top) >> self.shift) - rise(draft.gradient, slot);
            draft.residues.include(residue);
            self.residues[place] = residue;
        }
    }

    fn format(&self) -> Format {
        let widest = |size: &dyn Fn(&Draft) -> u32| bits::width_of(self.drafts.iter().map(size).fold(0, u32::max));
        let group = bits::width_of(self.drafts.len() as u32 - 1);
        let slope = widest(&|draft| draft.slopes.size());
        let thickness = widest(&|draft| draft.thicknesses.size() >> self.shift);
        let top = widest(&|draft| draft.residues.size());
        Format { code: group + slope + thickness + top, group, slope, thickness, shift: self.shift }
    }

    fn write(&self) -> Packed {
        let format = self.format();
        let drafts = &self.drafts[..];
        let code = |slot: usize| {
            let Some(draft) = drafts.get(usize::from(self.groups[slot])) else { return 0 };
            let span = &self.spans[slot];
            let mut code = (self.residues[slot] - draft.residues.least) as u64;
            code = code << format.thickness | ((span.thickness() - draft.thicknesses.least) >> format.shift) as u64;
            code = code << format.slope | (i32::from(span.attributes.slope) - draft.slopes.least) as u64;
            code << format.group | u64::from(self.groups[slot])
        };
        let groups = drafts.iter().map(|draft| draft.finish(format.shift));
        Packed::new(format, groups, |words| bits::append(words, format.code, (0..Tile::SLOTS).map(code)))
    }
}
