//! The floors that are closest to a goal which cannot be reached.

use glam::{DVec3, Vec3Swizzles};

use crate::Result;
use crate::grid::Grid;
use crate::level::{Node, SEARCH_RADIUS};
use crate::links::Links;
use crate::memory::TryGrow;
use crate::space::{Column, Rect, Tile};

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

    /// The square of tiles that reaches so many from the goal's, and the level's bounds.
    fn square(&self, grid: &Grid, ring: i32) -> [Rect; 2] {
        let bounds =
            grid.level.bounds.map(|[min, max]| Rect { min: min.column(), max: max.column() }).unwrap_or_default();
        [bounds.nearest_to(Column::under(self.goal)).tile().rect().grown(ring * Tile::SIDE), bounds]
    }

    /// The tiles that are so many from the goal's.
    pub fn ring(&self, grid: &Grid, ring: i32) -> impl Iterator<Item = Tile> + use<> {
        let [square, bounds] = self.square(grid, ring);
        let inner = square.grown(-Tile::SIDE);
        let sides = [
            Rect { max: Column { z: inner.min.z - 1, ..square.max }, ..square },
            Rect { min: Column { z: inner.max.z + 1, ..square.min }, ..square },
            Rect { min: Column { x: square.min.x, ..inner.min }, max: Column { x: inner.min.x - 1, ..inner.max } },
            Rect { min: Column { x: inner.max.x + 1, ..inner.min }, max: Column { x: square.max.x, ..inner.max } },
        ];
        let parts = sides.into_iter().take(if ring == 0 { 1 } else { 4 }).map(move |side| side.clipped(bounds));
        parts.filter(|part| part.area() > 0).flat_map(Rect::tiles)
    }

    /// Whether nothing beyond a ring can be as close.
    pub fn ends_with(&self, grid: &Grid, links: &Links, ring: i32) -> bool {
        let [square, bounds] = self.square(grid, ring);
        in_parts(f64::from(ring * Tile::SIDE) * links.rules.shorter_side() * links.rules.tiling().least_share(), links)
            > self.distance
            || square.clipped(bounds) == bounds
    }

    pub fn may_be_on(&self, links: &Links, tile: Tile) -> bool {
        let nearest = self.goal.xz().clamp(tile.rect().min.corner(), tile.rect().max.corner() + 1.0);
        in_parts(
            links.rules.distance(DVec3::new(nearest.x, self.goal.y, nearest.y) - self.goal)
                * links.rules.tiling().least_share(),
            links,
        ) <= self.distance
    }

    /// Offers the floors of a sheet that are `hopeful`.
    pub fn look_in(&mut self, grid: &Grid, links: &Links, sheet: u32, is_hopeful: impl Fn(Node) -> bool) -> Result<()> {
        for node in links.floors_of(sheet as usize) {
            if self.distance_of(grid, links, node) <= self.distance && is_hopeful(node) {
                self.offer(grid, links, node)?;
            }
        }
        Ok(())
    }

    /// Offers the nearest floors that are `hopeful`, if there are any close by.
    pub fn look_nearby(&mut self, grid: &Grid, links: &Links, is_hopeful: impl Fn(Node) -> bool) -> Result<()> {
        let reach = f64::from(SEARCH_RADIUS) * links.rules.shorter_side();
        let accept = |cell| links.node_in(&grid.level, cell).is_some_and(&is_hopeful);
        let nearest = grid.level.nearest_floor(self.goal, reach, |landing| accept(landing.cell));
        let Some(nearest) = nearest.filter(|landing| landing.distance < reach) else { return Ok(()) };
        let around = Rect::of(Column::under(self.goal)).grown(links.rules.columns_in(nearest.distance) as i32 + 2);
        let floors = around.columns().flat_map(|column| links.nodes_in(&grid.level, column));
        floors.filter(|&node| is_hopeful(node)).try_for_each(|node| self.offer(grid, links, node))
    }
}

fn in_parts(distance: f64, links: &Links) -> f64 {
    (distance / links.rules.shorter_side() * PARTS_OF_A_CELL + 0.5).floor()
}
