//! The floors that are closest to a goal which cannot be reached.

use glam::DVec3;

use crate::Result;
use crate::grid::Grid;
use crate::level::{Node, SEARCH_RADIUS};
use crate::links::Links;
use crate::memory::TryGrow;
use crate::space::{Column, Rect};

/// Distances are told apart to this fraction of a cell, so that rounding settles no tie.
const PARTS_OF_A_CELL: f64 = 4096.0;

#[derive(Default)]
pub(super) struct Closest {
    /// In grid space.
    pub goal: DVec3,
    floors: Vec<Node>,
    distance: f64,
}

impl Closest {
    pub fn clear(&mut self) {
        self.floors.clear();
        self.distance = f64::INFINITY;
    }

    /// The closest of those that were offered.
    pub fn floors(&self) -> &[Node] {
        &self.floors
    }

    pub fn offer(&mut self, grid: &Grid, links: &Links, node: Node) -> Result<()> {
        let distance = grid.level.landing(self.goal, links.column(node), links.height(node)).distance;
        let distance = (distance / links.rules.shorter_side() * PARTS_OF_A_CELL + 0.5).floor();
        if distance < self.distance {
            self.floors.clear();
            self.distance = distance;
        }
        if distance == self.distance { self.floors.try_push(node) } else { Ok(()) }
    }

    /// Offers the nearest floors that are `hopeful`, if there are any close by.
    pub fn look_nearby(&mut self, grid: &Grid, links: &Links, is_hopeful: impl Fn(Node) -> bool) -> Result<()> {
        let reach = f64::from(SEARCH_RADIUS) * links.rules.shorter_side();
        let accept = |cell| links.node_in(&grid.level, cell).is_some_and(&is_hopeful);
        let nearest = grid.level.nearest_floor(self.goal, reach, |landing| accept(landing.cell));
        let Some(nearest) = nearest.filter(|landing| landing.distance < reach) else { return Ok(()) };
        let around =
            Rect::of(Column::under(self.goal)).grown((nearest.distance / links.rules.shorter_side()) as i32 + 2);
        let floors = around.columns().flat_map(|column| links.nodes_in(&grid.level, column));
        floors.filter(|&node| is_hopeful(node)).try_for_each(|node| self.offer(grid, links, node))
    }
}
