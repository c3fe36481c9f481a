//! One deck of one tile: up to 256 spans, stored in the least room that suits them.

use super::attributes::FloorAttributes;
use super::layer::{Layer, Slots};
use super::packed::{Hillside, Packed};
use super::packer::pack;
use super::save::load_height;
use super::terrain::{GROUND, Span, Surface};
use crate::checksum::Checksum;
use crate::space::{Height, Tile};
use crate::{CostFactor, Tags};

/// The sums of some spans' checksums and of their lies'.
pub(super) type Sums = [u64; 2];

pub(super) fn add_sums(a: Sums, b: Sums) -> Sums {
    [a[0].wrapping_add(b[0]), a[1].wrapping_add(b[1])]
}

pub(super) fn subtract_sums(a: Sums, b: Sums) -> Sums {
    add_sums(a, b.map(u64::wrapping_neg))
}

/// The extent of a sheet that has never had a span.
const NO_EXTENT: [Height; 2] = [Height::MAX, Height::MIN];

#[inline(always)]
fn extended([low, high]: [Height; 2], span: Span) -> [Height; 2] {
    [low.min(span.bottom), high.max(span.top)]
}

#[derive(Clone)]
pub(crate) struct Sheet {
    pub tile: Tile,
    pub deck: u8,
    /// If so, it lies nowhere, and its number waits to be used again.
    pub is_free: bool,
    pub used: Slots,
    extent: [Height; 2],
    spans: Spans,
}

/// A slot that is not used has an arbitrary span.
#[derive(Clone)]
enum Spans {
    Even(EvenSpan),
    /// Ground that was not baked, and baked ground while a change writes to it.
    Layered(Box<Layers>),
    Packed(Packed),
}

/// A span of the ground, in less room than a [`Span`].
#[derive(Clone, Copy, Default)]
struct EvenSpan {
    bottom: Height,
    top: Height,
    factor: f32,
    tags: Tags,
    attributes: FloorAttributes,
}

/// A factor of 0 stands for no surface.
#[inline(always)]
fn surface_of(factor: f32, tags: Tags) -> Option<Surface> {
    (factor > 0.0).then_some(Surface { cost: CostFactor(factor), tags })
}

#[inline(always)]
fn factor_and_tags(surface: Option<Surface>) -> (f32, Tags) {
    surface.map_or((0.0, 0), |surface| (surface.cost.0, surface.tags))
}

impl EvenSpan {
    #[inline(always)]
    fn span(self) -> Span {
        let Self { bottom, top, factor, tags, attributes } = self;
        Span { bottom, top, surface: surface_of(factor, tags), owner: GROUND, attributes }
    }
}

#[derive(Clone, Default)]
struct Layers {
    top: Layer<Height>,
    thickness: Layer<Height>,
    factor: Layer<f32>,
    tags: Layer<Tags>,
    owner: Layer<u64>,
    attributes: Layer<FloorAttributes>,
}

impl Layers {
    #[inline(always)]
    fn span(&self, slot: u8) -> Span {
        let top = self.top.get(slot);
        Span {
            bottom: top - self.thickness.get(slot),
            top,
            surface: surface_of(self.factor.get(slot), self.tags.get(slot)),
            owner: self.owner.get(slot),
            attributes: self.attributes.get(slot),
        }
    }

    #[inline(always)]
    fn put(&mut self, slot: u8, span: Span) {
        let (factor, tags) = factor_and_tags(span.surface);
        self.top.set(slot, span.top);
        self.thickness.set(slot, span.thickness());
        self.factor.set(slot, factor);
        self.tags.set(slot, tags);
        self.owner.set(slot, span.owner);
        self.attributes.set(slot, span.attributes);
    }

    fn bytes(&self) -> usize {
        let Self { top, thickness, factor, tags, owner, attributes } = self;
        let varied = top.bytes() + thickness.bytes() + factor.bytes() + tags.bytes() + owner.bytes();
        size_of::<Self>() + varied + attributes.bytes()
    }
}

impl Spans {
    fn filled(span: Span) -> Self {
        let Span { bottom, top, surface, owner, attributes } = span;
        if owner != GROUND {
            return Self::layered([(0, span)]);
        }
        let (factor, tags) = factor_and_tags(surface);
        Self::Even(EvenSpan { bottom, top, factor, tags, attributes })
    }

    fn layered(spans: impl IntoIterator<Item = (u8, Span)>) -> Self {
        let mut layers = Box::<Layers>::default();
        for (slot, span) in spans {
            layers.put(slot, span);
        }
        Self::Layered(layers)
    }
}

impl Default for Sheet {
    fn default() -> Self {
        Self::at(Tile::default(), 0)
    }
}

impl Sheet {
    /// With every layer in use.
    pub const MOST_BYTES: usize = Tile::SLOTS * 28;

    pub fn at(tile: Tile, deck: u8) -> Self {
        let spans = Spans::Even(EvenSpan::default());
        Self { tile, deck, is_free: false, used: Slots::default(), extent: NO_EXTENT, spans }
    }

    /// With the same span in some slots, and none in the others.
    pub fn filled_with(self, used: Slots, span: Span) -> Self {
        Self { used, extent: [span.bottom, span.top], spans: Spans::filled(span), ..self }
    }

    /// With these spans in some slots, and none in the others.
    pub fn holding(self, used: Slots, spans: &[Span; Tile::SLOTS]) -> Self {
        let own = || used.iter().map(|slot| &spans[usize::from(slot)]);
        let Some(first) = own().next() else { return Self::at(self.tile, self.deck) };
        if own().all(|span| span == first) {
            return self.filled_with(used, *first);
        }
        let extent = own().copied().fold(NO_EXTENT, extended);
        let spans = if own().any(|span| span.attributes.is_baked()) {
            Spans::Packed(pack(used, spans))
        } else {
            Spans::layered(used.iter().zip(own().copied()))
        };
        Self { used, extent, spans, ..self }
    }

    pub(super) fn with_packed(self, used: Slots, packed: Packed) -> Self {
        let mut extent = packed.bounds();
        // Only by the limits of height is it worth reading every span.
        if extent.into_iter().any(|height| load_height(height).is_err()) {
            extent = used.iter().map(|slot| packed.span(slot)).fold(NO_EXTENT, extended);
        }
        Self { used, extent, spans: Spans::Packed(packed), ..self }
    }

    /// No span lies outside these heights. `None` if it has never had one.
    pub fn extent(&self) -> Option<[Height; 2]> {
        (self.extent != NO_EXTENT).then_some(self.extent)
    }

    pub fn reaches_into(&self, low: Height, high: Height) -> bool {
        self.extent().is_some_and(|[bottom, top]| bottom <= high && top >= low)
    }

    pub fn add_up(&self) -> Sums {
        self.used.iter().map(|slot| self.sums_of(slot)).fold([0; 2], add_sums)
    }

    /// What one slot adds to its sums.
    pub fn sums_of(&self, slot: u8) -> Sums {
        if !self.used.has(slot) {
            return [0; 2];
        }
        let (column, span) = (self.tile.column(slot), self.span(slot));
        let sum = Checksum::default().ints([column.x, column.z, span.bottom, span.top]).word(span.owner);
        let attributes = if span.attributes == FloorAttributes::default() {
            0
        } else {
            sum.word(span.attributes.to_bits()).finish()
        };
        [span.surface.map_or(sum, |surface| sum.floats([surface.cost.0]).word(surface.tags)).finish(), attributes]
    }

    /// Once it is inlined, only the parts that the caller uses are read.
    #[inline(always)]
    pub fn span(&self, slot: u8) -> Span {
        match &self.spans {
            Spans::Even(even) => even.span(),
            Spans::Layered(layers) => layers.span(slot),
            Spans::Packed(packed) => packed.span(slot),
        }
    }

    #[inline(always)]
    pub fn surface(&self, slot: u8) -> Option<Surface> {
        self.span(slot).surface
    }

    /// It may say no when they have.
    fn has_one_surface(&self) -> bool {
        match &self.spans {
            Spans::Even(_) => true,
            Spans::Layered(layers) => layers.factor.uniform().is_some() && layers.tags.uniform().is_some(),
            Spans::Packed(packed) => packed.groups().all(|group| group.base.surface == self.surface(0)),
        }
    }

    /// How many of its spans have a surface.
    pub fn surface_count(&self) -> usize {
        if self.has_one_surface() {
            return self.surfaces().map_or(0, |_| self.used.count());
        }
        self.used.iter().filter_map(|slot| self.surface(slot)).count()
    }

    pub(super) fn surfaces(&self) -> Option<([f32; 2], Tags)> {
        let count = if self.has_one_surface() { 1 } else { Tile::SLOTS };
        let surfaces = self.used.iter().take(count).filter_map(|slot| self.surface(slot));
        let each = surfaces.map(|surface| ([surface.cost.0; 2], surface.tags));
        each.reduce(|(a, a_tags), (b, b_tags)| ([a[0].min(b[0]), a[1].max(b[1])], a_tags | b_tags))
    }

    pub fn as_hillside(&self) -> Option<Hillside<'_>> {
        match &self.spans {
            Spans::Packed(packed) => packed.as_hillside(),
            Spans::Even(_) | Spans::Layered(_) => None,
        }
    }

    /// The heights of its tops, if it has them in a form that a patch can share.
    pub fn tops(&self) -> Option<&Layer<Height>> {
        match &self.spans {
            Spans::Layered(layers) => Some(&layers.top),
            Spans::Even(_) | Spans::Packed(_) => None,
        }
    }

    /// Whether the tops of all its spans are known to be alike. Those of its unused slots then are too.
    pub fn is_even(&self) -> bool {
        match &self.spans {
            Spans::Even(_) => true,
            Spans::Layered(it) => it.top.bytes() + it.factor.bytes() + it.tags.bytes() + it.attributes.bytes() == 0,
            Spans::Packed(_) => false,
        }
    }

    #[inline(always)]
    pub fn put(&mut self, slot: u8, span: Span) {
        self.extent = extended(self.extent, span);
        match &mut self.spans {
            Spans::Layered(layers) => layers.put(slot, span),
            Spans::Even(even) if even.span() == span => {}
            _ => self.unpack_and_put(slot, span),
        }
        self.used.set(slot, true);
    }

    #[inline(never)]
    fn unpack_and_put(&mut self, slot: u8, span: Span) {
        if self.span(slot) == span {
            return;
        }
        let mut others = self.used;
        others.set(slot, false);
        self.spans = if others.is_empty() {
            Spans::filled(span)
        } else {
            Spans::layered(others.iter().map(|other| (other, self.span(other))).chain([(slot, span)]))
        };
    }

    /// Packs baked ground that has been written to. Other ground keeps its layers, which patches share.
    pub fn pack(&mut self) {
        if matches!(self.spans, Spans::Layered(_)) && self.may_be_baked() {
            self.spans = self.spans_anew();
        }
    }

    /// If it is uneven baked ground, the packing that follows from its present spans alone.
    pub(super) fn packed_anew(&self) -> Option<Packed> {
        if matches!(self.spans, Spans::Even(_)) || !self.may_be_baked() {
            return None;
        }
        match self.spans_anew() {
            Spans::Packed(packed) => Some(packed),
            Spans::Even(_) | Spans::Layered(_) => None,
        }
    }

    fn may_be_baked(&self) -> bool {
        !matches!(&self.spans, Spans::Layered(layers) if layers.attributes.uniform() == Some(FloorAttributes::NONE))
    }

    fn spans_anew(&self) -> Spans {
        Self::default().holding(self.used, &std::array::from_fn(|slot| self.span(slot as u8))).spans
    }

    /// The slots in which another has something else.
    pub fn differences(&self, other: &Self) -> Slots {
        let are_alike = match (&self.spans, &other.spans) {
            (Spans::Even(own), Spans::Even(theirs)) => own.span() == theirs.span(),
            (Spans::Packed(own), Spans::Packed(theirs)) => own == theirs,
            _ => false,
        };
        if are_alike && self.used == other.used {
            return Slots::default();
        }
        let span = |sheet: &Self, slot| sheet.used.has(slot).then(|| sheet.span(slot));
        (0..=u8::MAX).filter(|&slot| span(self, slot) != span(other, slot)).collect()
    }

    pub fn heap_bytes(&self) -> usize {
        match &self.spans {
            Spans::Even(_) => 0,
            Spans::Layered(layers) => layers.bytes(),
            Spans::Packed(packed) => packed.bytes(),
        }
    }
}
