//! Pairs a column's hits into solid spans. Going down, a face that looks up enters a solid and one that looks down
//! leaves it. A face without a partner, as of a terrain or a one-sided platform, is a span with no thickness.

use std::cmp::Reverse;

use super::probe::Hit;
use crate::Result;
use crate::grid::cell::{CELL_HEIGHT, Column, Height};
use crate::grid::terrain::{GROUND, Span};
use crate::memory::TryGrow;

/// Faces nearer to each other than this touch.
const TOUCHING: Height = CELL_HEIGHT / 16;

/// Of two surfaces at one height the walkable one counts, then the dearer, so that a patch of mud laid on a floor does.
fn precedence(surface: Option<crate::Surface>) -> Option<(u32, u32)> {
    surface.map(|surface| (surface.cost.0.to_bits(), surface.tags))
}

/// Gives the spans column by column. They may overlap.
pub(super) fn pair_up(hits: &mut [Hit]) -> Result<Vec<(Column, Span)>> {
    hits.sort_unstable_by_key(|hit| hit.column.storage_order());
    let (mut spans, mut tops) = (Vec::new(), Vec::<&Hit>::new());
    spans.make_room(hits.len())?;
    for column in hits.chunk_by_mut(|a, b| a.column == b.column) {
        column.sort_unstable_by_key(|hit| Reverse((hit.height, hit.faces_up, precedence(hit.surface), hit.on_rim)));
        let mut add = |top: &Hit, bottom| {
            spans.push((top.column, Span { bottom, top: top.height, surface: top.surface, owner: GROUND }));
        };
        for (index, hit) in column.iter().enumerate() {
            let touches = |other: &&Hit| (other.height - hit.height).abs() <= TOUCHING;
            let mut just_above = column[..index].iter().rev().take_while(touches);
            if hit.on_rim && just_above.any(|other| other.on_rim && other.faces_up == hit.faces_up) {
                continue;
            }
            if hit.faces_up {
                tops.push(hit);
            } else if let Some(top) = take_partner(&mut tops, hit) {
                add(top, hit.height);
            } else if !column[index + 1..].iter().take_while(touches).any(|other| other.faces_up) {
                add(hit, hit.height);
            }
        }
        tops.drain(..).for_each(|top| add(top, top.height));
    }
    Ok(spans)
}

/// The nearest top above, except that a crate's bottom belongs to the crate and not to the floor that it stands on.
fn take_partner<'a>(tops: &mut Vec<&'a Hit>, bottom: &Hit) -> Option<&'a Hit> {
    let clear_of_it = tops.iter().rposition(|top| top.height - bottom.height > TOUCHING);
    Some(tops.remove(clear_of_it.or(tops.len().checked_sub(1))?))
}

/// Joins the spans that overlap. Each keeps the surface of its highest part.
pub(super) fn merge(spans: &mut Vec<(Column, Span)>) {
    for column in spans.chunk_by_mut(|a, b| a.0 == b.0) {
        column.sort_unstable_by_key(|(_, span)| Reverse((span.top, precedence(span.surface))));
    }
    spans.dedup_by(|(column, lower), (kept_column, kept)| {
        let joins = column == kept_column && lower.top >= kept.bottom - TOUCHING;
        if joins {
            kept.bottom = kept.bottom.min(lower.bottom);
        }
        joins
    });
}
