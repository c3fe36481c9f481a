//! The floors that are closest to a goal which cannot be reached.

use glam::{DVec3, Vec3Swizzles};

use crate::grid::Grid;
use crate::level::{Node, SEARCH_RADIUS};
use crate::links::Links;
use crate::memory::TryGrow;
use crate::space::{Column, Rect, Tile};
use crate::{Budget, Progress, Result};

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

    fn distance_of(&self, grid: &Grid, links: &Links, node: Node) -> f64 {
        in_parts(grid.level.landing(self.goal, links.column(node), links.height(node)).distance, links)
    }

    pub fn offer(&mut self, grid: &Grid, links: &Links, node: Node) -> Result<()> {
        let distance = self.distance_of(grid, links, node);
        if distance < self.distance {
            self.floors.clear();
            self.distance = distance;
        }
        if distance == self.distance { self.floors.try_push(node) } else { Ok(()) }
    }

    /// Offers the `hopeful` floors of the tiles that are so many from the goal's, until no more can be as close.
    pub fn look_in_ring(
        &mut self,
        grid: &Grid,
        links: &Links,
        ring: i32,
        is_hopeful: impl Fn(Node) -> bool,
        budget: &mut Budget,
    ) -> Result<Progress> {
        let Some(bounds) = grid.level.bounds.map(|[min, max]| Rect { min: min.column(), max: max.column() }) else {
            return Ok(Progress::Done);
        };
        let middle = bounds.nearest_to(Column::under(self.goal)).tile();
        let square = middle.rect().grown(ring * Tile::SIDE);
        let is_on_the_ring = |tile: &Tile| (tile.x - middle.x).abs().max((tile.z - middle.z).abs()) == ring;
        for tile in square.clipped(bounds).tiles().filter(is_on_the_ring) {
            let nearest = self.goal.xz().clamp(tile.rect().min.corner(), tile.rect().max.corner() + 1.0);
            let in_plan = links.rules.distance(DVec3::new(nearest.x, self.goal.y, nearest.y) - self.goal);
            budget.spend(1);
            for &sheet in grid.level.terrain.sheets_of(tile) {
                if in_parts(in_plan, links) > self.distance {
                    break;
                }
                budget.spend(links.floor_count_of(sheet as usize));
                for node in links.floors_of(sheet as usize) {
                    if self.distance_of(grid, links, node) <= self.distance && is_hopeful(node) {
                        self.offer(grid, links, node)?;
                    }
                }
            }
        }
        let is_beaten = in_parts(f64::from(ring * Tile::SIDE) * links.rules.shorter_side(), links) > self.distance;
        Ok(if is_beaten || square.clipped(bounds) == bounds { Progress::Done } else { Progress::Working })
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

fn in_parts(distance: f64, links: &Links) -> f64 {
    (distance / links.rules.shorter_side() * PARTS_OF_A_CELL + 0.5).floor()
}
