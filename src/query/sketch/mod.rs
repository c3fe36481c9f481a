//! The level as a designer should see it.
//!
//! A body's ground is drawn as its polygons. A square's polygons only run between the middles of its floors, and a side
//! view's are seen edge on, so those are drawn as their cells.

mod cells;
mod drape;
mod hexagons;
mod leaps;
mod polygons;
mod surface;

use glam::{DVec2, DVec3, Vec3};

use crate::level::Node;
use crate::links::Links;
use crate::memory::TryGrow;
use crate::search::{Lands, neighbour};
use crate::space::{Dir, cells_of};
use crate::{Grid, Mover, Result};

/// A nearly flat, convex piece of the ground that a mover can stand on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FloorPatch {
    /// Its corners, in order round it. A triangle has its last corner twice.
    pub corners: [Vec3; 4],
    /// Floors that can all reach each other share a region. The largest is 0.
    pub region: u32,
}

/// A straight piece of an edge of the ground that a mover can stand on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FloorEdge {
    /// Where it starts.
    pub from: Vec3,
    /// Where it ends.
    pub to: Vec3,
    /// Whether the ground ends here, as at a wall, a drop or a fence. If not, it lies between two polygons.
    pub is_wall: bool,
}

impl Grid {
    /// The ground that a mover can stand on, in pieces to draw. A body's are cut from its polygons, and follow the ground.
    /// Those of other movers, and of a side view, are rectangles of cells or halves of hexagons.
    pub fn floor_patches(&self, mover: &Mover) -> Result<Vec<FloorPatch>> {
        let nav_graph = self.whole_nav_graph(self.class_of(mover)?)?;
        let links = &nav_graph.links;
        let lands = Lands::new(links)?;
        let ranks = lands.ranks()?;
        let mut patches = Vec::new();
        let add = |floor: Node, corners: [DVec3; 4]| {
            let corners = corners.map(|corner| self.frame().to_world(corner));
            patches.try_push(FloorPatch { corners, region: ranks[lands.land(floor)] })
        };
        if links.body.is_some() && !self.level.is_side_view {
            polygons::each_patch(&nav_graph.reader(&self.level)?, add)?;
        } else if self.options().hexagons.is_some() {
            hexagons::each_patch(links, add)?;
        } else {
            cells::each_patch(links, add)?;
        }
        Ok(patches)
    }

    /// The edges of a body's polygons, each once, in pieces that follow the ground. Other movers have only walls, along
    /// the sides of cells. A side view has none.
    pub fn floor_edges(&self, mover: &Mover) -> Result<Vec<FloorEdge>> {
        let nav_graph = self.whole_nav_graph(self.class_of(mover)?)?;
        if self.level.is_side_view {
            return Ok(Vec::new());
        }
        let mut edges = Vec::new();
        let mut add = |ends: [DVec3; 2], is_wall: bool| {
            let [from, to] = ends.map(|end| self.frame().to_world(end));
            edges.try_push(FloorEdge { from, to, is_wall })
        };
        if nav_graph.links.body.is_some() {
            polygons::each_edge(&nav_graph.reader(&self.level)?, add)?;
        } else if self.options().hexagons.is_some() {
            hexagons::each_wall(&nav_graph.links, |ends| add(ends, true))?;
        } else {
            cells::each_wall(&nav_graph.links, |ends| add(ends, true))?;
        }
        Ok(edges)
    }
}

/// From lattice space, with a height in cells, to where the mover's middle is in grid space.
fn in_grid_space(links: &Links, at: DVec2, height: f64) -> DVec3 {
    let flat = at + 0.5 + links.class.center_offset();
    DVec3::new(flat.x, height, flat.y)
}

/// Where the middle of a mover that stands on a floor is, in grid space.
fn middle(links: &Links, floor: Node) -> DVec3 {
    in_grid_space(links, links.column(floor).corner(), cells_of(links.height(floor)))
}

/// The rise over a cell along x and along z. A step on one side is no slope.
fn slope_at(links: &Links, floor: Node) -> DVec2 {
    let rise = |axis, is_forward| {
        let beside = neighbour(links, floor, Dir::along(axis, is_forward))?;
        let rise = cells_of(links.height(beside) - links.height(floor));
        Some(if is_forward { rise } else { -rise })
    };
    let gentler = |axis| {
        let rises = [rise(axis, true), rise(axis, false)].into_iter().flatten();
        rises.min_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0)
    };
    DVec2::new(gentler(0), gentler(1))
}
