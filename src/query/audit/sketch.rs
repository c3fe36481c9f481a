//! The level as a designer should see it.

use glam::{DVec2, DVec3, Vec3};
use rustc_hash::FxHashSet;

use crate::level::Node;
use crate::links::{Flow, HelperLink, Links};
use crate::memory::{TryGrow, TryRoom};
use crate::search::Lands;
use crate::space::{Dir, Tile, cells_of};
use crate::{Grid, Mover, Result};

/// A flat piece of the ground that a mover can stand on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FloorPatch {
    /// Its corners, in order round it.
    pub corners: [Vec3; 4],
    /// Floors that can all reach each other share a region. The largest is 0.
    pub region: u32,
}

const SIDE: usize = Tile::SIDE as usize;

/// A patch is true to this many cells.
const TOLERANCE: f64 = 0.25;

/// Of the leaps between two blocks of so many cells, one is drawn.
const BLOCK: i32 = 16;

const PIECES_OF_AN_ARC: u32 = 8;

/// The floors of a sheet that are not yet in a patch, by z and then x.
type Unplaced = [[Option<Node>; SIDE]; SIDE];

impl Grid {
    /// The ground that a mover can stand on, in few enough pieces to draw.
    pub fn floor_patches(&self, mover: &Mover) -> Result<Vec<FloorPatch>> {
        let links = &self.nav_graph(self.class_of(mover)?)?.links;
        let (lands, mut patches) = (Lands::new(links)?, Vec::new());
        let ranks = lands.ranks()?;
        for sheet in 0..links.sheet_count() {
            let mut floors = Unplaced::default();
            for (node, column) in links.floors_of(sheet).map(|node| (node, links.column(node))) {
                floors[column.z.rem_euclid(Tile::SIDE) as usize][column.x.rem_euclid(Tile::SIDE) as usize] = Some(node);
            }
            for (z, x) in (0..SIDE * SIDE).map(|place| (place / SIDE, place % SIDE)) {
                let Some(seed) = floors[z][x] else { continue };
                let corners =
                    take_patch(links, &lands, &mut floors, seed, [x, z]).map(|corner| self.frame().to_world(corner));
                patches.try_push(FloorPatch { corners, region: ranks[lands.land(seed)] })?;
            }
        }
        Ok(patches)
    }

    /// Lines that draw a mover's leaps as arcs. Of many that lie side by side, it draws one.
    pub fn leap_lines(&self, mover: &Mover) -> Result<Vec<[Vec3; 2]>> {
        let links = &self.nav_graph(self.class_of(mover)?)?.links;
        let (mut drawn, mut lines) = (FxHashSet::default(), Vec::new());
        let block = |node| {
            let cell = links.cell(node);
            [cell.x.div_euclid(BLOCK), cell.y.div_euclid(BLOCK / 4), cell.z.div_euclid(BLOCK)]
        };
        let leaving = |node| links.helper_links_of(node).filter(move |link| link.from == node);
        for &HelperLink { from, to, leap, .. } in links.floors().flat_map(leaving) {
            drawn.make_room(1)?;
            let Some(leap) = leap.filter(|_| drawn.insert([block(from), block(to)])) else { continue };
            let ([start, end], unit) = ([from, to].map(|node| middle(links, node)), links.rules.cell_size.y);
            let point = |piece: u32| {
                let share = f64::from(piece) / f64::from(PIECES_OF_AN_ARC);
                let height = leap.flight.height_after(share * f64::from(leap.flight.seconds), (end.y - start.y) * unit);
                self.frame().to_world(start.lerp(end, share).with_y(start.y + height / unit))
            };
            lines.try_extend((0..PIECES_OF_AN_ARC).map(|piece| [point(piece), point(piece + 1)]))?;
        }
        Ok(lines)
    }
}

/// Where the middle of a body that stands on a floor is, in grid space.
fn middle(links: &Links, node: Node) -> DVec3 {
    let flat = links.column(node).corner() + 0.5 + links.class.center_offset();
    DVec3::new(flat.x, cells_of(links.height(node)), flat.y)
}

/// The rise over a cell along x and along z. A step on one side is no slope.
fn slope_at(links: &Links, node: Node) -> DVec2 {
    let rise = |dx, dz| {
        let dir = Dir::STRAIGHT.into_iter().find(|dir| (dir.dx(), dir.dz()) == (dx, dz))?;
        let beside = links.step_toward(node, dir, Flow::Forward)?;
        Some(cells_of(links.height(beside) - links.height(node)) * f64::from(dx + dz))
    };
    let gentler = |rises: [Option<f64>; 2]| rises.into_iter().flatten().min_by(|a, b| a.abs().total_cmp(&b.abs()));
    DVec2::from([[rise(1, 0), rise(-1, 0)], [rise(0, 1), rise(0, -1)]].map(|rises| gentler(rises).unwrap_or(0.0)))
}

/// Takes the widest rectangle of floors that lie in the seed's plane and region, and gives its corners in grid space.
fn take_patch(links: &Links, lands: &Lands, floors: &mut Unplaced, seed: Node, [x, z]: [usize; 2]) -> [DVec3; 4] {
    let (first, slope) = (middle(links, seed), slope_at(links, seed));
    let point = |dx: f64, dz: f64| first + DVec3::new(dx, slope.dot(DVec2::new(dx, dz)), dz);
    let fits = |dx: usize, dz: usize| {
        let is_in_plane = |node| (cells_of(links.height(node)) - point(dx as f64, dz as f64).y).abs() <= TOLERANCE;
        floors[z + dz][x + dx].is_some_and(|node| is_in_plane(node) && lands.are_joined(node, seed))
    };
    let width = (0..SIDE - x).take_while(|&dx| fits(dx, 0)).count();
    let depth = (0..SIDE - z).take_while(|&dz| (0..width).all(|dx| fits(dx, dz))).count();
    floors[z..z + depth].iter_mut().for_each(|row| row[x..x + width].fill(None));
    let [right, back] = [width, depth].map(|cells| cells as f64 - 0.5);
    [point(-0.5, -0.5), point(right, -0.5), point(right, back), point(-0.5, back)]
}
