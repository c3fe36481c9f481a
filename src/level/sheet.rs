//! One deck of one tile: up to 256 spans, stored a layer for each of their parts.

use std::sync::OnceLock;

use super::attributes::FloorAttributes;
use super::layer::{Layer, Slots};
use super::terrain::{Span, Surface};
use crate::checksum::Checksum;
use crate::space::{Height, Tile};
use crate::{CostFactor, Tags};

/// The sums of some spans' checksums and of their lies'.
pub(super) type Sums = [u64; 2];

pub(super) fn add_sums(a: Sums, b: Sums) -> Sums {
    [a[0].wrapping_add(b[0]), a[1].wrapping_add(b[1])]
}

#[derive(Clone, Default)]
pub(crate) struct Sheet {
    pub tile: Tile,
    pub deck: u8,
    /// If so, it lies nowhere, and its number waits to be used again.
    pub is_free: bool,
    pub used: Slots,
    pub top: Layer<Height>,
    pub thickness: Layer<Height>,
    factor: Layer<f32>,
    tags: Layer<Tags>,
    owner: Layer<u64>,
    pub attributes: Layer<FloorAttributes>,
    /// The least and the greatest height that its spans have ever reached.
    pub extent: Option<[Height; 2]>,
    /// Kept until a span changes.
    pub sums: OnceLock<Sums>,
}

impl Sheet {
    /// With every layer in use.
    pub const MOST_BYTES: usize = Tile::SLOTS * 28;

    pub fn at(tile: Tile, deck: u8) -> Self {
        Self { tile, deck, ..Self::default() }
    }

    pub fn reaches_into(&self, low: Height, high: Height) -> bool {
        self.extent.is_some_and(|[bottom, top]| bottom <= high && top >= low)
    }

    pub fn add_up(&self) -> Sums {
        let checksums = |slot| {
            let (column, span) = (self.tile.column(slot), self.span(slot));
            let sum = Checksum::default().ints([column.x, column.z, span.bottom, span.top]).word(span.owner);
            let attributes = if span.attributes == FloorAttributes::default() {
                0
            } else {
                sum.word(span.attributes.to_bits()).finish()
            };
            [span.surface.map_or(sum, |surface| sum.floats([surface.cost.0]).word(surface.tags)).finish(), attributes]
        };
        self.used.iter().map(checksums).fold([0; 2], add_sums)
    }

    #[inline(always)]
    pub fn span(&self, slot: u8) -> Span {
        let top = self.top.get(slot);
        Span {
            bottom: top - self.thickness.get(slot),
            top,
            surface: self.surface(slot),
            owner: self.owner.get(slot),
            attributes: self.attributes.get(slot),
        }
    }

    #[inline(always)]
    pub fn surface(&self, slot: u8) -> Option<Surface> {
        let factor = self.factor.get(slot);
        (factor > 0.0).then(|| Surface { cost: CostFactor(factor), tags: self.tags.get(slot) })
    }

    pub(super) fn surfaces(&self) -> Option<([f32; 2], Tags)> {
        let is_uniform = self.factor.uniform().is_some() && self.tags.uniform().is_some();
        let surfaces =
            self.used.iter().take(if is_uniform { 1 } else { Tile::SLOTS }).filter_map(|slot| self.surface(slot));
        let each = surfaces.map(|surface| ([surface.cost.0; 2], surface.tags));
        each.reduce(|(a, a_tags), (b, b_tags)| ([a[0].min(b[0]), a[1].max(b[1])], a_tags | b_tags))
    }

    /// Whether the tops of all its spans are alike.
    pub fn is_even(&self) -> bool {
        self.top.bytes() + self.factor.bytes() + self.tags.bytes() + self.attributes.bytes() == 0
    }

    #[inline(always)]
    pub fn put(&mut self, slot: u8, span: Span) {
        let [low, high] = self.extent.unwrap_or([span.bottom, span.top]);
        self.extent = Some([low.min(span.bottom), high.max(span.top)]);
        self.used.set(slot, true);
        self.top.set(slot, span.top);
        self.thickness.set(slot, span.top - span.bottom);
        self.factor.set(slot, span.surface.map_or(0.0, |surface| surface.cost.0));
        self.tags.set(slot, span.surface.map_or(0, |surface| surface.tags));
        self.owner.set(slot, span.owner);
        self.attributes.set(slot, span.attributes);
    }

    /// The slots in which another has something else.
    pub fn differences(&self, other: &Self) -> Slots {
        let span = |sheet: &Self, slot| sheet.used.has(slot).then(|| sheet.span(slot));
        let are_even = self.layer_bytes() + other.layer_bytes() == 0;
        if are_even && self.used == other.used && self.span(0) == other.span(0) {
            return Slots::default();
        }
        (0..=u8::MAX).filter(|&slot| span(self, slot) != span(other, slot)).collect()
    }

    pub fn layer_bytes(&self) -> usize {
        let Self { top, thickness, factor, tags, owner, attributes, .. } = self;
        top.bytes() + thickness.bytes() + factor.bytes() + tags.bytes() + owner.bytes() + attributes.bytes()
    }
}
