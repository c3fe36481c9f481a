//! The tiles that a flood keeps to once it may no longer spread freely: those around its agents, and along their ways.

use rustc_hash::{FxHashMap, FxHashSet};

use super::flow::FlowField;
use crate::RoutePoint;
use crate::level::Node;
use crate::links::Links;
use crate::memory::{Shortfall, TryRoom};
use crate::space::{Column, Rect, Tile};

/// In cells, to either side of a way.
const LEEWAY: i32 = 2;

#[derive(Default)]
pub(crate) struct Corridor {
    pub tiles: FxHashSet<Tile>,
    /// While ways are traced, the first that came over each tile.
    traced: FxHashMap<Tile, usize>,
    /// A build fails when a tile has been left out.
    pub shortfall: Shortfall,
}

impl Corridor {
    pub fn clear(&mut self) {
        self.tiles.clear();
    }

    /// Whether it has the tile, or one beside it.
    pub fn is_near(&self, tile: Tile) -> bool {
        tile.rect().grown(1).tiles().any(|near| self.tiles.contains(&near))
    }

    pub fn add(&mut self, rect: Rect) {
        for tile in rect.tiles() {
            if self.shortfall.allows(self.tiles.make_room(1)) {
                self.tiles.insert(tile);
            }
        }
    }

    /// Takes in the ways by which an older field leads from some floors, each as far as the first tile of another.
    /// Gives how many floors that took.
    pub fn trace(&mut self, field: &FlowField, links: &Links, floors: &[Node]) -> u64 {
        self.traced.clear();
        let mut work = 0;
        for (way, &first) in floors.iter().enumerate().filter(|&(_, &first)| field.cost_left(first).is_some()) {
            for column in field.way_from(links, first).map(|node| links.column(node)) {
                if !self.shortfall.allows(self.traced.make_room(1))
                    || *self.traced.entry(column.tile()).or_insert(way) != way
                {
                    break;
                }
                self.add(Rect::of(column).grown(LEEWAY));
                work += 1;
            }
        }
        work
    }

    /// Takes in a route.
    pub fn follow(&mut self, points: &[RoutePoint]) {
        let mut from = None;
        for point in points {
            let to = point.cell.column();
            let start = from.replace(to).filter(|_| point.link().is_none()).unwrap_or(to);
            let steps = i64::from(start.cells_to(to)).max(1);
            let part = |from: i32, to: i32, step: i64| from + (i64::from(to - from) * step / steps) as i32;
            for step in 0..=steps {
                self.add(Rect::of(Column { x: part(start.x, to.x, step), z: part(start.z, to.z, step) }).grown(LEEWAY));
            }
        }
    }
}
