//! What a bake knows more finely than a cell: where walls stand, and where floors end.
//!
//! Spans tell only what lies at each column's probe. Contours say where, between the probes, the change is, so that a body
//! can keep exactly clear of it. Where there is none, the side of the cell stands in.

use std::sync::Arc;

use glam::DVec2;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Level;
use super::tracing::Tracing;
use crate::Result;
use crate::checksum::Checksum;
use crate::memory::{TryRoom, map_bytes, probe_batch, try_collect};
use crate::space::{CELL_HEIGHT, Column, Height, Rect, Segment, Tile};

/// Where in a column its probe stands. A little off centre, since designers often put edges exactly there.
pub(crate) const PROBE: DVec2 = DVec2::new(0.453, 0.447);

/// A contour this near, in cells, to the line between two probes lies between them.
const BETWEEN: f64 = 0.05;

/// The depth of a brink with no floor beyond it.
pub(crate) const ABYSS: Height = 1 << 29;

/// A step may be this much taller than a limit, as a float is seldom the very number that was meant.
pub(crate) const STEP_GRACE: Height = CELL_HEIGHT / 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ContourKind {
    /// A steep face, from `low` to `high`.
    Wall,
    /// The edge of a floor at `high`. The ground beyond it is at `low`.
    Brink,
    /// The same for a one-way platform, which is in the way of nobody beneath it.
    OneWayBrink,
    /// A ladder, from `low` to `high`.
    Ladder,
}

impl ContourKind {
    /// In order of number.
    pub const ALL: [Self; 4] = [Self::Wall, Self::Brink, Self::OneWayBrink, Self::Ladder];
}

/// A straight piece that lies within one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Contour {
    pub kind: ContourKind,
    /// In 255ths of the column.
    pub ends: [[u8; 2]; 2],
    pub low: Height,
    pub high: Height,
}

impl Contour {
    /// `line` is in grid space.
    pub fn new(kind: ContourKind, column: Column, line: Segment, [low, high]: [Height; 2]) -> Self {
        let fixed = |end: DVec2| ((end - column.corner()) * 255.0 + 0.5).to_array().map(|share| share as u8);
        let (a, b) = (fixed(line.0), fixed(line.1));
        Self { kind, ends: [a.min(b), a.max(b)], low, high }
    }

    /// In grid space.
    #[inline]
    pub fn line(&self, column: Column) -> Segment {
        let [a, b] = self.ends.map(|[x, z]| column.corner() + DVec2::new(x.into(), z.into()) * (1.0 / 255.0));
        Segment(a, b)
    }

    pub fn is_brink(&self) -> bool {
        matches!(self.kind, ContourKind::Brink | ContourKind::OneWayBrink)
    }

    pub fn depth(&self) -> Height {
        self.high - self.low
    }

    /// The heights at which it is in a body's way.
    pub fn extent(&self) -> [Height; 2] {
        [if self.is_brink() { self.high } else { self.low }, self.high]
    }

    /// Whether it lies between the probes of two neighbouring columns.
    pub fn parts(&self, own: Column, [from, to]: [Column; 2]) -> bool {
        self.line(own).meets(Segment(from.corner() + PROBE, to.corner() + PROBE), BETWEEN)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Contours(FxHashMap<Tile, Arc<Tracing>>);

impl Contours {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn of(&self, tile: Tile) -> Option<&Tracing> {
        self.0.get(&tile).map(Arc::as_ref)
    }

    #[inline]
    pub fn at(&self, column: Column) -> impl Iterator<Item = Contour> + '_ {
        self.of(column.tile()).into_iter().flat_map(move |tracing| tracing.at(column.slot()))
    }

    /// Those of a few columns.
    pub fn within(&self, rect: Rect) -> impl Iterator<Item = (Column, Contour)> {
        rect.columns().flat_map(|column| self.at(column).map(move |contour| (column, contour)))
    }

    /// The deepest brink between the probes of two neighbouring columns whose own height is from `low` to `high`, or 0.
    pub fn deepest_brink(&self, columns: [Column; 2], [low, high]: [Height; 2]) -> Height {
        let lies_between = |&(own, contour): &(Column, Contour)| {
            contour.is_brink() && (low..=high).contains(&contour.high) && contour.parts(own, columns)
        };
        let near = self.within(Rect::of(columns[0]).union(Rect::of(columns[1])));
        near.filter(lies_between).map(|(_, brink)| brink.depth()).max().unwrap_or(0)
    }

    /// In no particular order.
    pub fn tiles(&self) -> impl Iterator<Item = Tile> {
        self.0.keys().copied()
    }

    pub fn share(&self, tile: Tile) -> Option<Arc<Tracing>> {
        self.0.get(&tile).cloned()
    }

    /// Comes before [`swap`](Self::swap).
    pub fn make_room(&mut self) -> Result<()> {
        probe_batch(self.0.len(), 256).and_then(|()| self.0.make_room(1))
    }

    pub fn swap(&mut self, tile: Tile, tracing: Option<Arc<Tracing>>) -> Option<Arc<Tracing>> {
        match tracing {
            Some(tracing) => self.0.insert(tile, tracing),
            None => self.0.remove(&tile),
        }
    }

    pub fn in_order(&self) -> Result<Vec<(Tile, &Tracing)>> {
        let mut tiles = try_collect(self.0.iter().map(|(&tile, tracing)| (tile, &**tracing)))?;
        tiles.sort_unstable_by_key(|&(tile, _)| tile);
        Ok(tiles)
    }

    pub fn checksum(&self) -> Checksum {
        let sum =
            |(tile, tracing): (&Tile, &Arc<Tracing>)| Checksum::default().ints([tile.x, tile.z]).word(tracing.sum);
        Checksum::default().set(self.0.iter().map(sum))
    }

    pub fn bytes(&self) -> usize {
        map_bytes(&self.0) + self.0.values().map(|tracing| tracing.bytes()).sum::<usize>()
    }
}

/// A mover this much wider than a gap, in cells, still gets through it.
const SQUEEZE: f64 = 0.03;

impl Level {
    /// Whether a path along x or z, on a floor at `height`, leads between walls that are less than `width` cells apart.
    pub fn is_pinched(&self, path: Segment, height: Height, width: i32) -> bool {
        let along = (path.1 - path.0).normalize();
        let reach = along.perp().abs() * f64::from(width);
        let [min, max] = [path.0.min(path.1) - reach, path.0.max(path.1) + reach].map(Column::holding);
        let knees = height + self.rules.jump + self.smooth_rise(0) * (width / 2);
        let mut hands = [SmallVec::<[Segment; 8]>::new(), SmallVec::new()];
        for (column, wall) in self.contours.within(Rect { min, max }) {
            if wall.kind == ContourKind::Wall
                && wall.high > knees + STEP_GRACE
                && wall.low < height + self.rules.headroom
            {
                let turned =
                    wall.line(column).map(|end| DVec2::new(along.dot(end - path.0), along.perp_dot(end - path.0)));
                let beside = turned.within_x(0.0, path.0.distance(path.1)).filter(|part| part.0.y * part.1.y > 0.0);
                if let Some(part) = beside {
                    hands[usize::from(part.0.y > 0.0)].push(part);
                }
            }
        }
        hands[0].iter().any(|left| hands[1].iter().any(|&right| left.meets(right, f64::from(width) - SQUEEZE)))
    }
}
