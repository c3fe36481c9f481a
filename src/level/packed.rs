//! A baked sheet's spans in a few bits each, without loss.
//!
//! Spans with the same surface whose heights run on from each other form a *group*, such as a hillside or a roof. A group
//! has a plane under its tops, a least thickness and a least slope. A slot's *code* names its group, and says how far its
//! span is above those three. All the codes of a sheet are equally wide, so any one is read at once.

use std::sync::Arc;

use smallvec::SmallVec;

use super::attributes::{FloorAttributes, Marks};
use super::bits;
use super::layer::Slots;
use super::terrain::{Span, Surface};
use crate::CostFactor;
use crate::space::{CELL_HEIGHT, Height, Tile};

/// How far a span's top and thickness may be from those of the group that it joins, if it is level and if it slopes. The
/// second keeps a code under 64 bits.
const LEVEL_REACH: Height = CELL_HEIGHT / 16;
const SLOPING_REACH: Height = 2 * CELL_HEIGHT;

/// A bake rounds heights to 1/32 of a cell, so no coarser unit is looked for.
const GREATEST_SHIFT: u32 = (CELL_HEIGHT / 32).ilog2();

/// A gradient has so many bits after the point.
const GRADIENT_BITS: u32 = 4;

/// A word for the [`Format`], then the codes, then the groups. Copies share them.
#[derive(Clone, PartialEq)]
pub(super) struct Packed(Arc<[u64]>);

/// The widths of a code and of its first three parts. The top has the rest.
#[derive(Clone, Copy)]
struct Format {
    code: u32,
    group: u32,
    slope: u32,
    thickness: u32,
    /// Heights count in units of 2 to this power.
    shift: u32,
}

impl Format {
    fn to_word(self) -> u64 {
        let Self { code, group, slope, thickness, shift } = self;
        u64::from_le_bytes([code, group, slope, thickness, shift, 0, 0, 0].map(|part| part as u8))
    }

    #[inline(always)]
    fn from_word(word: u64) -> Self {
        let [code, group, slope, thickness, shift, ..] = word.to_le_bytes().map(u32::from);
        Self { code, group, slope, thickness, shift }
    }

    #[inline(always)]
    fn first_group_word(self) -> usize {
        1 + self.code as usize * Tile::SLOTS / 64
    }
}

#[derive(Clone, Copy)]
struct Group {
    /// What the code 0 stands for in slot 0.
    base: Span,
    /// Units of height a column, along x and z.
    gradient: [i16; 2],
}

impl Group {
    const WORDS: usize = 4;

    fn to_words(self) -> [u64; Self::WORDS] {
        let Span { bottom, top, surface, owner, attributes } = self.base;
        let pair = |low: u32, high: u32| u64::from(high) << 32 | u64::from(low);
        let [across, down] = self.gradient.map(|rise| u32::from(rise.cast_unsigned()));
        [
            pair(top.cast_unsigned(), bottom.cast_unsigned()),
            pair(attributes.to_bits(), down << 16 | across),
            surface.map_or(0, |surface| pair(surface.cost.0.to_bits(), surface.tags)),
            owner,
        ]
    }

    #[inline(always)]
    fn from_words(words: &[u64]) -> Self {
        let halves = |word: u64| [word as u32, (word >> 32) as u32];
        let [top, bottom] = halves(words[0]).map(u32::cast_signed);
        let [attributes, gradient] = halves(words[1]);
        let [marks, slope, inset, _] = attributes.to_le_bytes();
        let attributes = FloorAttributes { marks: Marks::from_bits_retain(marks), slope, inset };
        let [cost, tags] = halves(words[2]);
        let surface = (cost != 0).then_some(Surface { cost: CostFactor(f32::from_bits(cost)), tags });
        Self {
            base: Span { bottom, top, surface, owner: words[3], attributes },
            gradient: [gradient as i16, (gradient >> 16) as i16],
        }
    }
}

/// How many units a plane has risen from slot 0.
#[inline(always)]
fn rise([across, down]: [i16; 2], slot: u8) -> i32 {
    (i32::from(across) * i32::from(slot & 15) + i32::from(down) * i32::from(slot >> 4)) >> GRADIENT_BITS
}

impl Packed {
    /// Some slot is used.
    pub fn new(used: Slots, spans: &[Span; Tile::SLOTS]) -> Self {
        let mut packer = Packer::group(used, spans);
        packer.fit_planes();
        packer.write()
    }

    /// A slot that was not used has an arbitrary one.
    #[inline(always)]
    pub fn span(&self, slot: u8) -> Span {
        let format = Format::from_word(self.0[0]);
        let mut code = bits::read(&self.0[1..], format.code, slot.into());
        let group = bits::take(&mut code, format.group) as usize;
        let first = format.first_group_word() + group * Group::WORDS;
        let Group { base, gradient } = Group::from_words(&self.0[first..first + Group::WORDS]);
        let slope = base.attributes.slope + bits::take(&mut code, format.slope) as u8;
        let thickening = (bits::take(&mut code, format.thickness) as Height) << format.shift;
        let lift = (code as Height + rise(gradient, slot)) << format.shift;
        Span {
            bottom: base.bottom + lift - thickening,
            top: base.top + lift,
            attributes: FloorAttributes { slope, ..base.attributes },
            ..base
        }
    }

    /// With the counts of its `Arc`.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0) + 2 * size_of::<usize>()
    }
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
        let mut words = Vec::with_capacity(format.first_group_word() + drafts.len() * Group::WORDS);
        words.push(format.to_word());
        bits::append(&mut words, format.code, (0..Tile::SLOTS).map(code));
        words.extend(drafts.iter().flat_map(|draft| draft.finish(format.shift).to_words()));
        Packed(words.into())
    }
}
