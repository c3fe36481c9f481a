//! A baked sheet's spans in a few bits each, without loss.
//!
//! Spans with the same surface whose heights run on from each other form a *group*, such as a hillside or a roof. A group
//! has a plane under its tops, a least thickness and a least slope. A slot's *code* names its group, and says how far its
//! span is above those three. All the codes of a sheet are equally wide, so any one is read at once.

use std::sync::Arc;

use super::attributes::{FloorAttributes, Marks};
use super::bits;
use super::terrain::{Span, Surface};
use crate::CostFactor;
use crate::limits::MAX_ELEVATION;
use crate::space::{CELL_HEIGHT, Height, Tile};

/// A bake rounds heights to 1/32 of a cell, so no coarser unit is looked for.
pub(super) const GREATEST_SHIFT: u32 = (CELL_HEIGHT / 32).ilog2();

/// A gradient has so many bits after the point.
pub(super) const GRADIENT_BITS: u32 = 4;

/// No code or plane moves a height by as much as 2 to this power, so no sum of them overflows.
const HEIGHT_BITS: u32 = 26;

/// A word for the [`Format`], then the codes, then the groups. Copies share them.
#[derive(Clone, PartialEq)]
pub(super) struct Packed(Arc<[u64]>);

/// The widths of a code and of its first three parts. The top has the rest.
#[derive(Clone, Copy)]
pub(super) struct Format {
    pub code: u32,
    pub group: u32,
    pub slope: u32,
    pub thickness: u32,
    /// Heights count in units of 2 to this power.
    pub shift: u32,
}

impl Format {
    fn is_sound(self) -> bool {
        let Self { code, group, slope, thickness, shift } = self;
        let Some(top) = code.checked_sub(group + slope + thickness) else { return false };
        code < 64
            && group.max(slope) <= u8::BITS
            && shift <= GREATEST_SHIFT
            && top.max(thickness) + shift <= HEIGHT_BITS
    }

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
pub(super) struct Group {
    /// What the code 0 stands for in slot 0.
    pub base: Span,
    /// Units of height a column, along x and z.
    pub gradient: [i16; 2],
}

impl Group {
    const WORDS: usize = 4;

    fn is_sound(&self) -> bool {
        let most = 2 * MAX_ELEVATION * CELL_HEIGHT + (1 << HEIGHT_BITS);
        -most <= self.base.bottom && self.base.top <= most
    }

    /// `code` has lost the number of its group.
    #[inline(always)]
    fn span(self, format: Format, mut code: u64, slot: u8) -> Span {
        let Self { base, gradient } = self;
        let slope = base.attributes.slope.wrapping_add(bits::take(&mut code, format.slope) as u8);
        let thickening = (bits::take(&mut code, format.thickness) as Height) << format.shift;
        let lift = (code as Height + rise(gradient, slot)) << format.shift;
        Span {
            bottom: base.bottom + lift - thickening,
            top: base.top + lift,
            attributes: FloorAttributes { slope, ..base.attributes },
            ..base
        }
    }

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

/// A sheet of one group, with that read already. Its spans differ only in their heights and slopes.
#[derive(Clone, Copy)]
pub(crate) struct Hillside<'a> {
    format: Format,
    group: Group,
    codes: &'a [u64],
}

impl Hillside<'_> {
    #[inline(always)]
    pub fn span(&self, slot: u8) -> Span {
        self.group.span(self.format, bits::read(self.codes, self.format.code, slot.into()), slot)
    }
}

/// How many units a plane has risen from slot 0.
#[inline(always)]
pub(super) fn rise([across, down]: [i16; 2], slot: u8) -> i32 {
    (i32::from(across) * i32::from(slot & 15) + i32::from(down) * i32::from(slot >> 4)) >> GRADIENT_BITS
}

impl Packed {
    /// `add_codes` adds those to a list that has room for them.
    pub fn new(
        format: Format,
        groups: impl ExactSizeIterator<Item = Group>,
        add_codes: impl FnOnce(&mut Vec<u64>),
    ) -> Self {
        let mut words = Vec::with_capacity(format.first_group_word() + groups.len() * Group::WORDS);
        words.push(format.to_word());
        add_codes(&mut words);
        words.extend(groups.flat_map(Group::to_words));
        Self(words.into())
    }

    /// From the parts in a save, unless some slot could not be read. There are as many codes as the format says.
    pub fn checked(format: Format, codes: impl Iterator<Item = u64>, groups: &[Group]) -> Option<Self> {
        if !format.is_sound() || !(1..=1 << format.group).contains(&groups.len()) || !groups.iter().all(Group::is_sound)
        {
            return None;
        }
        let packed = Self::new(format, groups.iter().copied(), |words| words.extend(codes));
        let group_of = |slot| bits::take(&mut bits::read(&packed.0[1..], format.code, slot), format.group) as usize;
        let has_every_group =
            groups.len() == 1 << format.group || (0..Tile::SLOTS).all(|slot| group_of(slot) < groups.len());
        has_every_group.then_some(packed)
    }

    /// A slot that was not used has an arbitrary one.
    #[inline(always)]
    pub fn span(&self, slot: u8) -> Span {
        let format = self.format();
        let mut code = bits::read(&self.0[1..], format.code, slot.into());
        let group = bits::take(&mut code, format.group) as usize;
        let first = format.first_group_word() + group * Group::WORDS;
        Group::from_words(&self.0[first..first + Group::WORDS]).span(format, code, slot)
    }

    pub fn as_hillside(&self) -> Option<Hillside<'_>> {
        let format = self.format();
        let group = self.groups().next().filter(|_| format.group == 0)?;
        Some(Hillside { format, group, codes: &self.0[1..] })
    }

    #[inline(always)]
    pub fn format(&self) -> Format {
        Format::from_word(self.0[0])
    }

    /// No span lies outside these heights. It reads no codes.
    pub fn bounds(&self) -> [Height; 2] {
        let Format { code, group, slope, thickness, shift } = self.format();
        let most_lift = (1 << (code - group - slope - thickness)) - 1;
        let most_thickening = (1 << thickness) - 1;
        let mut bounds = [Height::MAX, Height::MIN];
        for Group { base, gradient } in self.groups() {
            for corner in [0x00, 0x0f, 0xf0, 0xff] {
                bounds[0] = bounds[0].min(base.bottom + ((rise(gradient, corner) - most_thickening) << shift));
                bounds[1] = bounds[1].max(base.top + ((rise(gradient, corner) + most_lift) << shift));
            }
        }
        bounds
    }

    pub fn codes(&self) -> &[u64] {
        &self.0[1..self.format().first_group_word()]
    }

    pub fn groups(&self) -> impl Iterator<Item = Group> {
        self.0[self.format().first_group_word()..].chunks_exact(Group::WORDS).map(Group::from_words)
    }

    /// With the counts of its `Arc`.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.0) + 2 * size_of::<usize>()
    }
}
