//! A chunk's spans, tile by tile, and laying them into a level.

use super::Scope;
use super::even::EvenTiles;
use super::solids::Solid;
use crate::Result;
use crate::level::{Change, Sheet, Slots, Span};
use crate::lists::Lists;
use crate::memory::{TryGrow, try_collect};
use crate::space::{Rect, Tile};

pub(super) enum TileSpans {
    /// No column has more than one. They are packed already, on the first deck.
    OneStorey(Sheet),
    /// With their slots, lowest first, so that each storey settles on a deck of its own.
    Storeys(Tile, Vec<(u8, Span)>),
}

/// What probing has found in the columns of a rectangle.
pub(super) struct Probed<'a> {
    pub rect: Rect,
    pub solids: &'a Lists<Solid>,
    /// The floors that mending added.
    pub cracks: &'a Lists<Solid>,
}

impl Probed<'_> {
    /// The spans of the tiles of `own` that have any.
    pub fn by_tile(&self, own: Rect, even: &EvenTiles, scope: Scope) -> Result<Vec<TileSpans>> {
        let mut tiles = Vec::new();
        let mut spans = [Span::ground(0, 0, None); Tile::SLOTS];
        for (part, span) in own.by_tile().zip(&even.spans) {
            let bare = Sheet::at(part.min.tile(), 0);
            let sheet = match span.map(|span| scope.clip(span)) {
                Some(Some(span)) => Some(bare.filled_with(Slots::of(part), span)),
                Some(None) => continue,
                None => self.one_storey(part, scope, &mut spans).map(|used| bare.holding(used, &spans)),
            };
            match sheet {
                Some(sheet) => tiles.try_push(TileSpans::OneStorey(sheet))?,
                None => tiles.try_push(TileSpans::Storeys(part.min.tile(), self.storeys(part, scope)?))?,
            }
        }
        tiles.retain(|tile| tile.count() > 0);
        Ok(tiles)
    }

    /// Puts the spans of a part of a tile into their slots and gives those, unless a column has several.
    fn one_storey(&self, part: Rect, scope: Scope, spans: &mut [Span; Tile::SLOTS]) -> Option<Slots> {
        let mut used = Slots::of(part);
        for z in part.min.z..part.max.z + 1 {
            let start = part.min.offset(0, z - part.min.z);
            let first = self.rect.index(start);
            for place in 0..part.width() {
                let slot = start.slot() + place as u8;
                let span = match (self.solids.get(first + place), self.cracks.get(first + place)) {
                    ([], []) => None,
                    ([solid], []) | ([], [solid]) => scope.clip(solid.span()),
                    _ => return None,
                };
                match span {
                    Some(span) => spans[usize::from(slot)] = span,
                    None => used.set(slot, false),
                }
            }
        }
        Some(used)
    }

    fn storeys(&self, part: Rect, scope: Scope) -> Result<Vec<(u8, Span)>> {
        let mut spans = Vec::new();
        for column in part.columns() {
            let index = self.rect.index(column);
            for solid in self.solids.get(index).iter().chain(self.cracks.get(index)) {
                if let Some(span) = scope.clip(solid.span()) {
                    spans.try_push((column.slot(), span))?;
                }
            }
        }
        lowest_first(&spans)
    }
}

/// Those of one height keep their order.
fn lowest_first(spans: &[(u8, Span)]) -> Result<Vec<(u8, Span)>> {
    let keys = spans.iter().enumerate().map(|(place, (_, span))| i64::from(span.top) << 32 | place as i64);
    let mut keys = try_collect(keys)?;
    keys.sort_unstable();
    try_collect(keys.into_iter().map(|key| spans[key as u32 as usize]))
}

impl TileSpans {
    /// How many of its spans were dealt with one by one. An even tile is as much work as a row of them.
    pub fn effort(&self) -> usize {
        match self {
            Self::OneStorey(sheet) if sheet.is_even() => Tile::SIDE as usize,
            _ => self.count(),
        }
    }

    fn count(&self) -> usize {
        match self {
            Self::OneStorey(sheet) => sheet.used.count(),
            Self::Storeys(_, spans) => spans.len(),
        }
    }
}

impl Change<'_> {
    pub(super) fn lay_tile(&mut self, spans: &TileSpans) -> Result<()> {
        match spans {
            TileSpans::OneStorey(sheet) if self.level.terrain.keeps_to_first_deck(sheet.tile) => {
                self.insert_sheet(sheet)
            }
            TileSpans::OneStorey(sheet) => {
                let spans = try_collect(sheet.used.iter().map(|slot| (slot, sheet.span(slot))))?;
                self.lay_spans(sheet.tile, &lowest_first(&spans)?)
            }
            TileSpans::Storeys(tile, spans) => self.lay_spans(*tile, spans),
        }
    }

    fn lay_spans(&mut self, tile: Tile, spans: &[(u8, Span)]) -> Result<()> {
        let is_bare = self.level.terrain.is_bare(tile);
        for &(slot, span) in spans {
            if is_bare { self.insert_span(tile.column(slot), span) } else { self.fill(tile.column(slot), span) }?;
        }
        Ok(())
    }
}
