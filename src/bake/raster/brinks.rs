//! Where walkable ground ends, and how far down the ground beyond it is.
//!
//! Any edge of a walkable triangle that no other shares may be a brink. A look at what lies just beyond it settles that.

use glam::{DVec2, DVec3, Vec3Swizzles};
use rustc_hash::FxHashMap;

use super::Recipe;
use super::face::Face;
use super::probe::Work;
use super::tracer::each_piece;
use crate::checksum::Checksum;
use crate::level::{ABYSS, Contour, ContourKind};
use crate::lists::Lists;
use crate::memory::TryGrow;
use crate::space::{CELL_HEIGHT, Column, Height, Rect, Segment, cells_of, floor, height_of};
use crate::{Error, Result};

/// How far beyond an edge the ground is looked for, in cells. The later looks reach over a bevel or a crack.
const LOOKS: [f64; 3] = [0.06, 0.5, 1.0];

/// A smaller step is a seam.
const SEAM: Height = CELL_HEIGHT / 16;

/// Faces are listed by squares of so many columns.
const BIN: i32 = 4;

/// How often a piece is halved where the ground beyond it changes.
const HALVINGS: u32 = 2;

pub(super) fn trace_brinks(
    faces: &[Face],
    rect: Rect,
    recipe: &Recipe,
    work: &mut Work,
    contours: &mut Vec<(Column, Contour)>,
) -> Result<()> {
    let edges = open_edges(faces, rect)?;
    if edges.is_empty() {
        return Ok(());
    }
    let mut tracer = Tracer { ground: FloorFaces::new(faces, rect.grown(2))?, recipe, work, contours };
    for edge in edges {
        // A brink on the very side of a column belongs to the one that has the floor.
        let line = Segment(edge.ends[0].xz(), edge.ends[1].xz()).map(|end| end - edge.outward * 1e-6);
        each_piece(line, rect, |column, shares| tracer.trace(&edge, column, shares, HALVINGS))?;
    }
    Ok(())
}

struct Edge {
    ends: [DVec3; 2],
    outward: DVec2,
    kind: ContourKind,
}

fn open_edges(faces: &[Face], rect: Rect) -> Result<Vec<Edge>> {
    // For each edge, a bit for each hand on which there is a triangle.
    let mut hands = FxHashMap::<u64, u8>::default();
    let walkable = || faces.iter().filter(|face| face.is_walkable());
    hands.try_reserve(2 * walkable().count()).map_err(|_| Error::OutOfMemory(32 * faces.len()))?;
    let mut all = Vec::new();
    for face in walkable() {
        let names = face.corners.map(|corner| Checksum::default().floats((corner + 0.0).to_array()).finish());
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            let name = names[from].wrapping_add(names[to]);
            *hands.entry(name).or_default() |= 1 << u8::from((names[from] < names[to]) == (face.normal.y > 0.0));
            all.try_push((name, face, [from as u8, to as u8]))?;
        }
    }
    let (min, max) = (rect.min.corner() - 1.0, rect.max.corner() + 2.0);
    let mut edges = Vec::new();
    for (_, face, corners) in all.into_iter().filter(|(name, ..)| hands[name] != 0b11) {
        let mut ends = corners.map(|corner| face.corners[usize::from(corner)]);
        let outward = (ends[1] - ends[0]).xz().perp().normalize_or_zero() * face.normal.y.signum();
        ends.sort_unstable_by(|a, b| a.x.total_cmp(&b.x).then(a.z.total_cmp(&b.z)));
        let kind = if face.finish.attributes.is_one_way() { ContourKind::OneWayBrink } else { ContourKind::Brink };
        if ends[0].max(ends[1]).xz().cmpge(min).all() && ends[0].min(ends[1]).xz().cmple(max).all() {
            edges.try_push(Edge { ends, outward, kind })?;
        }
    }
    Ok(edges)
}

/// The faces that look up, by place.
struct FloorFaces<'a> {
    bins: Rect,
    /// Each with its bounds in plan, which rule most out.
    faces: Lists<(&'a Face, [DVec2; 2])>,
}

impl<'a> FloorFaces<'a> {
    fn new(faces: &'a [Face], rect: Rect) -> Result<Self> {
        let bins = Rect { min: Self::bin(rect.min.corner()), max: Self::bin(rect.max.corner()) };
        let mut listed = Vec::new();
        for face in faces.iter().filter(|face| face.is_walkable()) {
            let bounds = face.bounds().map(Vec3Swizzles::xz);
            let [min, max] = bounds.map(Self::bin);
            Rect { min, max }.clipped(bins).columns().try_for_each(|bin| {
                listed.try_push((bins.index(bin) as u32, (face, [bounds[0] - 1e-6, bounds[1] + 1e-6])))
            })?;
        }
        Ok(Self { bins, faces: Lists::deal(bins.area() as usize, &listed)? })
    }

    #[inline]
    fn bin(point: DVec2) -> Column {
        Column { x: floor(point.x).div_euclid(BIN), z: floor(point.y).div_euclid(BIN) }
    }

    #[inline]
    fn near(&self, point: DVec2) -> &[(&'a Face, [DVec2; 2])] {
        self.faces.get(self.bins.index(self.bins.nearest_to(Self::bin(point))))
    }
}

struct Tracer<'a> {
    ground: FloorFaces<'a>,
    recipe: &'a Recipe,
    work: &'a mut Work,
    contours: &'a mut Vec<(Column, Contour)>,
}

impl Tracer<'_> {
    fn trace(&mut self, edge: &Edge, column: Column, [from, to]: [f64; 2], halvings: u32) -> Result<()> {
        let at = |share: f64| edge.ends[0].lerp(edge.ends[1], from + (to - from) * share);
        let (first, second) = (self.depth(at(0.1), edge.outward)?, self.depth(at(0.9), edge.outward)?);
        if halvings > 0 && first.abs_diff(second) > CELL_HEIGHT as u32 / 4 && first.min(second) < self.recipe.headroom {
            self.trace(edge, column, [from, from.midpoint(to)], halvings - 1)?;
            return self.trace(edge, column, [from.midpoint(to), to], halvings - 1);
        }
        let (depth, high) = (first.max(second), height_of(at(0.5).y));
        if depth <= SEAM {
            return Ok(());
        }
        let line = Segment(at(0.0).xz(), at(1.0).xz());
        self.contours.try_push((column, Contour::new(edge.kind, column, line, [high - depth, high])))
    }

    /// How far beneath a point of an edge the walkable ground beyond it is. It is 0 if that is higher. What is
    /// far higher counts only if there is nothing else, as it may be a roof.
    fn depth(&mut self, point: DVec3, outward: DVec2) -> Result<Height> {
        let overhead = point.y + cells_of(self.recipe.headroom);
        let is_shallow = |depth: Height| depth <= self.recipe.step + 2 * CELL_HEIGHT;
        let mut depth = ABYSS;
        let mut is_walled = false;
        for look in LOOKS {
            let beyond = point.xz() + outward * look;
            let near = self.ground.near(beyond);
            self.work.spend(near.len() / 8)?;
            // Measured at the edge itself, so that a step onto a slope has its true height.
            let spot = if look == LOOKS[0] || is_shallow(depth) { point.xz() } else { beyond };
            let holds = |[min, max]: [DVec2; 2]| (beyond.cmpge(min) & beyond.cmple(max)).all();
            for (face, _) in near.iter().filter(|(face, bounds)| holds(*bounds) && face.covers(beyond)) {
                let y = face.y_at(spot);
                let is_passed_through = face.finish.attributes.is_one_way() && y > point.y + cells_of(self.recipe.step);
                if y >= overhead || is_passed_through {
                    continue;
                } else if y < point.y + cells_of(self.recipe.headroom) / 2.0 {
                    depth = depth.min(height_of(point.y - y).max(0));
                } else {
                    is_walled = true;
                }
            }
            // A body's cells are so small that a shallow dip may be the gap between two planks.
            if depth <= self.recipe.step || is_shallow(depth) && !self.recipe.is_for_bodies {
                break;
            }
        }
        Ok(if is_walled && depth == ABYSS { 0 } else { depth })
    }
}
