//! Turns walls too thin to fill a cell into fences.

use super::Scope;
use super::probe::{RIM, WallHit};
use crate::Result;
use crate::grid::cell::{Column, Height};
use crate::grid::direction::Dir;
use crate::grid::fences::{Panel, Side};
use crate::grid::level::Level;
use crate::grid::terrain::{GROUND, Span};
use crate::memory::TryGrow;

/// A solid thinner than this share of a cell is a wall between cells, not a cell of wall.
const THIN: f32 = 0.5;

/// The hits, sorted by side.
pub(super) struct Walls(Vec<WallHit>);

impl WallHit {
    fn meets(&self, low: Height, high: Height) -> bool {
        self.high > low && self.low < high
    }
}

impl Walls {
    pub fn new(mut wall_hits: Vec<WallHit>) -> Self {
        wall_hits.sort_unstable_by_key(|wall_hit| wall_hit.side);
        Self(wall_hits)
    }

    fn on(&self, side: Side) -> std::ops::Range<usize> {
        let start = self.0.partition_point(|wall_hit| wall_hit.side < side);
        start..start + self.0[start..].iter().take_while(|wall_hit| wall_hit.side == side).count()
    }

    /// The faces beside a span on one side of its column, each with its index and its distance from the probe.
    fn faces(&self, column: Column, dir: Dir, span: Span, kerb: Height) -> impl Iterator<Item = (usize, f32)> + '_ {
        let side = Side::crossed(column, dir);
        let beside =
            self.on(side).filter(move |&index| self.0[index].meets(span.bottom + kerb / 2, span.top - kerb / 2));
        beside.map(move |index| {
            (index, if side.column == column { self.0[index].along } else { 1.0 - self.0[index].along })
        })
    }

    /// If a span is a thin wall, the direction of its nearer face.
    fn nearer_face(&self, spans: &[(Column, Span)], column: Column, span: Span, kerb: Height) -> Option<Dir> {
        [Dir::East, Dir::South].into_iter().find_map(|dir| {
            let ahead = self.faces(column, dir, span, kerb).map(|(_, distance)| distance);
            let behind = self.faces(column, dir.opposite(), span, kerb).map(|(_, distance)| -distance);
            let near = ahead.chain(behind).filter(|offset| offset.abs() < THIN);
            let (back, front) = near.fold((THIN, -THIN), |(back, front), offset| (back.min(offset), front.max(offset)));
            let holds_the_probe = back <= 3.0 * RIM as f32 && front >= -3.0 * RIM as f32;
            let is_thin = holds_the_probe && (0.0..THIN).contains(&(front - back));
            // Faces that touch, with more solid beyond them, are the seam between two boxes.
            let beyond = column.step(if back + front < 0.0 { dir.opposite() } else { dir });
            let is_level = |other: &Span| other.top > span.bottom + kerb / 2 && other.bottom < span.top - kerb / 2;
            let is_seam = || front - back < RIM as f32 && in_column(spans, beyond).any(is_level);
            (is_thin && !is_seam()).then_some(if back.abs() <= front.abs() { dir.opposite() } else { dir })
        })
    }

    /// Where a thin wall happens to hold a column's probe, gives the column to the neighbour on the wall's nearer face
    /// and fences its other sides. It joins nothing that this neighbour was not joined to, so no wall can leak.
    pub fn free_thin_columns(mut self, spans: &mut Vec<(Column, Span)>, kerb: Height) -> Result<Self> {
        let mut freed = Vec::new();
        for &(column, span) in spans.iter().filter(|(_, span)| span.top - span.bottom > kerb) {
            if let Some(dir) = self.nearer_face(spans, column, span, kerb) {
                freed.try_push((column, (span, dir)))?;
            }
        }
        let opening = |column, span: Span| {
            in_column(&freed, column)
                .find(|(other, _)| (other.bottom, other.top) == (span.bottom, span.top))
                .map(|&(_, open)| open)
        };
        spans.retain(|&(column, span)| opening(column, span).is_none());
        let (mut gone, mut added) = (Vec::new(), Vec::new());
        for &(column, (span, open)) in &freed {
            gone.extend(
                self.faces(column, open, span, kerb).filter(|&(_, distance)| distance < THIN).map(|(index, _)| index),
            );
            for dir in Dir::STRAIGHT.into_iter().filter(|&dir| dir != open) {
                let is_alike = opening(column.step(dir), span) == Some(open);
                if dir == open.opposite()
                    || !is_alike
                    || self.faces(column.step(open), dir, span, kerb).next().is_some()
                {
                    added.try_push(WallHit {
                        side: Side::crossed(column, dir),
                        along: 0.5,
                        low: span.bottom,
                        high: span.top,
                    })?;
                }
            }
        }
        gone.into_iter().for_each(|index| self.0[index].high = Height::MIN);
        self.0.make_room(added.len())?;
        self.0.append(&mut added);
        Ok(if freed.is_empty() { self } else { Self::new(self.0) })
    }

    /// A panel for each step that a wall stands in the way of.
    pub fn panels(&self, level: &Level, scope: Scope, kerb: Height) -> Result<Vec<Panel>> {
        let headroom = level.rules.headroom;
        let mut panels = Vec::new();
        for wall in
            self.0.chunk_by(|a, b| a.side == b.side).filter(|wall| wall[0].side.rect().clipped(scope.rect).area() > 0)
        {
            let (side, first) = (wall[0].side, panels.len());
            let is_in_the_way = |height| {
                wall.iter().any(|face| face.meets(height + kerb.max(headroom / 32), height + headroom - headroom / 32))
            };
            // Most faces are the sides of the floors themselves. A look at the tops spares them the steps, which are dear.
            if !side
                .rect()
                .columns()
                .flat_map(|column| level.terrain.spans(column))
                .any(|(_, span)| is_in_the_way(span.top))
            {
                continue;
            }
            for (_, height) in level.steps_across(side).filter(|(_, height)| (scope.low..=scope.high).contains(height))
            {
                // It reaches almost to the next storey, so that it also stops diagonals past its ends on a slope.
                let panel = Panel {
                    side,
                    low: height - headroom + 1,
                    high: height + headroom - 1,
                    only: None,
                    tags: 0,
                    owner: GROUND,
                };
                if is_in_the_way(height) && !panels[first..].contains(&panel) {
                    panels.try_push(panel)?;
                }
            }
        }
        Ok(panels)
    }
}

/// The items of one column, from a list in storage order.
fn in_column<T>(items: &[(Column, T)], column: Column) -> impl Iterator<Item = &T> {
    let first = items.partition_point(|(other, _)| other.storage_order() < column.storage_order());
    items[first..].iter().take_while(move |(other, _)| *other == column).map(|(_, item)| item)
}
