//! One district's convex polygons. Their coordinates count from its corner, in lattice space.

use std::ops::Range;

use glam::{DVec2, Vec2};

use super::on_the_grain;
use super::storey::Storey;
use crate::Result;
use crate::level::Node;
use crate::links::GRAIN;
use crate::lists::Lists;
use crate::memory::{TryGrow, prefetch_start};
use crate::space::{Column, Dir, Rect};

/// More polygons than this are listed by so many bins along each side.
const FEW: usize = 24;
const BINS: usize = 8;

/// What lies beyond an edge.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Twin(u32);

impl Twin {
    pub const WALL: Self = Self(u32::MAX);
    const SEAM: u32 = 1 << 31;

    pub fn edge(edge: u32) -> Self {
        Self(edge)
    }

    /// The edge of the same district, if it is one.
    #[inline]
    pub fn inner(self) -> Option<u32> {
        (self.0 < Self::SEAM).then_some(self.0)
    }

    /// Its place among the district's seams, if it is on the border.
    #[inline]
    pub fn seam(self) -> Option<u32> {
        self.0.checked_sub(Self::SEAM).filter(|_| self != Self::WALL)
    }
}

/// It has its polygon on its left.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    pub start: Vec2,
    pub end: Vec2,
    pub polygon: u32,
    pub twin: Twin,
}

impl Edge {
    #[inline]
    pub fn ends(&self) -> [DVec2; 2] {
        [self.start.as_dvec2(), self.end.as_dvec2()]
    }

    /// Negative if a point lies beyond it.
    #[inline]
    pub fn side_of(&self, at: DVec2) -> f64 {
        let [start, end] = self.ends();
        (end - start).perp_dot(at - start)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Polygon {
    /// Where its edges start and end.
    pub first: u32,
    pub end: u32,
    pub storey: u32,
    pub island: u32,
    /// The least and the greatest column that it reaches.
    pub bounds: [[u8; 2]; 2],
}

impl Polygon {
    /// The storey of a triangle with no area, which lets its first edge border on two others.
    pub const ADAPTER: u32 = u32::MAX;
}

/// Things on a district's border, side by side in the order of [`Dir::STRAIGHT`]: where those of each side start.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sides([u32; 5]);

impl Sides {
    pub fn count(&mut self, side: Dir) {
        self.0[side as usize + 1..].iter_mut().for_each(|start| *start += 1);
    }

    #[inline]
    pub fn side_of(&self, number: u32) -> Dir {
        Dir::STRAIGHT[self.0[1..4].iter().filter(|&&start| start <= number).count()]
    }

    pub fn count_on(&self, side: Dir) -> u32 {
        self.0[side as usize + 1] - self.0[side as usize]
    }

    #[inline]
    pub fn nth_on(&self, side: Dir, place: u32) -> Option<u32> {
        let side = side as usize & 3;
        Some(self.0[side] + place).filter(|&number| number < self.0[side + 1])
    }

    /// The number that a thing on one side has in the district beyond.
    #[inline]
    pub fn across(&self, number: u32, side: Dir, beyond: &Self) -> Option<u32> {
        beyond.nth_on(side.opposite(), number - self.0[side as usize & 3])
    }
}

#[derive(Default)]
pub(crate) struct District {
    pub number: u32,
    pub rect: Rect,
    /// Its corner, in lattice space.
    pub origin: DVec2,
    pub edges: Vec<Edge>,
    pub polygons: Vec<Polygon>,
    pub storeys: Vec<Storey>,
    /// An island is the polygons that hang together within the district. Where each one's start, and where the last end.
    pub islands: Vec<u32>,
    /// The edges on its border.
    pub seams: Vec<u32>,
    pub sides: Sides,
    /// Whether each of its storeys is.
    pub is_even: bool,
    /// If not, all its links are steps that lead both ways on one deck.
    pub may_have_ledges: bool,
    /// Empty if it has few polygons.
    bins: Lists<u32>,
    bin_shift: u32,
}

impl District {
    pub(super) fn empty(number: u32, rect: Rect) -> Self {
        let bin_shift = ((rect.width() - 1) / BINS).ilog2();
        Self { number, rect, origin: rect.min.corner(), bin_shift, ..Self::default() }
    }

    pub(super) fn finish(&mut self, seams: impl Iterator<Item = (Dir, u32)>) -> Result<()> {
        self.islands.try_push(self.polygons.len() as u32)?;
        self.storeys.shrink_to_fit();
        self.is_even = self.storeys.iter().all(Storey::is_even);
        for (side, edge) in seams {
            self.edges[edge as usize].twin = Twin(Twin::SEAM + self.seams.len() as u32);
            self.sides.count(side);
            self.seams.try_push(edge)?;
        }
        for number in 0..self.polygons.len() {
            let widen = |[min, max]: [Vec2; 2], edge: &Edge| [min.min(edge.start), max.max(edge.start)];
            let bounds = self.edges_of(number as u32).iter().fold([Vec2::MAX, Vec2::MIN], widen);
            let is_real = !self.is_an_adapter(number as u32);
            self.polygons[number].bounds =
                if is_real { bounds.map(|end| end.to_array().map(|at| at as u8)) } else { [[u8::MAX; 2], [0; 2]] };
        }
        if self.polygons.len() > FEW { self.fill_bins() } else { Ok(()) }
    }

    fn fill_bins(&mut self) -> Result<()> {
        let mut listed = Vec::new();
        listed.make_room(4 * self.polygons.len() + BINS * BINS)?;
        for (number, polygon) in (0..).zip(&self.polygons) {
            let [min, max] = polygon.bounds.map(|end| end.map(|at| self.bin_along(at)));
            for z in min[1]..=max[1] {
                listed.try_extend((min[0]..=max[0]).map(|x| ((z * BINS + x) as u32, number)))?;
            }
        }
        self.bins = Lists::deal(BINS * BINS, &listed)?;
        Ok(())
    }

    #[inline]
    fn bin_along(&self, at: u8) -> usize {
        usize::from(at >> self.bin_shift).min(BINS - 1)
    }

    #[inline]
    pub fn numbers_of(&self, polygon: u32) -> Range<u32> {
        let Polygon { first, end, .. } = self.polygons[polygon as usize];
        first..end
    }

    #[inline]
    pub fn edges_of(&self, polygon: u32) -> &[Edge] {
        let Range { start, end } = self.numbers_of(polygon);
        &self.edges[start as usize..end as usize]
    }

    #[inline]
    pub fn edge(&self, edge: u32) -> &Edge {
        &self.edges[edge as usize]
    }

    /// The edge that comes after this one round its polygon, or else before it.
    pub fn beside(&self, edge: u32, is_after: bool) -> u32 {
        let Range { start, end } = self.numbers_of(self.edge(edge).polygon);
        match is_after {
            true if edge + 1 == end => start,
            true => edge + 1,
            false if edge == start => end - 1,
            false => edge - 1,
        }
    }

    #[inline]
    pub fn island_of(&self, polygon: u32) -> u32 {
        self.polygons[polygon as usize].island
    }

    #[inline]
    pub fn polygons_of(&self, island: u32) -> Range<u32> {
        self.islands[island as usize]..self.islands[island as usize + 1]
    }

    #[inline]
    pub fn is_an_adapter(&self, polygon: u32) -> bool {
        self.polygons[polygon as usize].storey == Polygon::ADAPTER
    }

    #[inline]
    pub fn is_even_in(&self, polygon: u32) -> bool {
        self.is_even || self.storey_of(polygon).is_none_or(Storey::is_even)
    }

    /// Asks for what a corridor through it reads.
    #[inline]
    pub fn prefetch(&self) {
        prefetch_start::<12, _>(&self.edges);
    }

    /// `None` for an adapter.
    #[inline]
    pub fn storey_of(&self, polygon: u32) -> Option<&Storey> {
        self.storeys.get(self.polygons[polygon as usize].storey as usize)
    }

    #[inline]
    pub fn holds(&self, polygon: u32, at: DVec2) -> bool {
        self.edges_of(polygon).iter().all(|edge| edge.side_of(at) >= 0.0)
    }

    /// The polygon that holds a point, on the storey of a floor in this column.
    #[inline]
    pub fn locate(&self, floor: Node, column: Column, at: DVec2) -> Option<u32> {
        let column = column.offset(-self.rect.min.x, -self.rect.min.z);
        let [x, z] = at.to_array().map(|at| at as u8);
        let is_on_its_storey = |polygon| {
            self.storeys.len() == 1 || self.storey_of(polygon).and_then(|storey| storey.floor_in(column)) == Some(floor)
        };
        let is_it = |&polygon: &u32| {
            let [min, max] = self.polygons[polygon as usize].bounds;
            (min[0] <= x) & (x <= max[0]) & (min[1] <= z) & (z <= max[1])
                && self.holds(polygon, at)
                && is_on_its_storey(polygon)
        };
        if self.polygons.len() <= FEW {
            self.prefetch();
            return (0..self.polygons.len() as u32).find(is_it);
        }
        self.bins.get(self.bin_along(z) * BINS + self.bin_along(x)).iter().copied().find(is_it)
    }

    /// The floor that is nearest to a point of a polygon.
    #[inline]
    pub fn floor_by(&self, polygon: u32, at: DVec2) -> Node {
        self.storey_by(polygon, at).floor_by(at)
    }

    /// That of a polygon, or for an adapter that of the one which it adapts at a point.
    #[inline]
    pub fn storey_by(&self, mut polygon: u32, at: DVec2) -> &Storey {
        loop {
            if let Some(storey) = self.storey_of(polygon) {
                return storey;
            }
            let halves = &self.edges_of(polygon)[1..];
            let [start, end] = halves[0].ends();
            let half = halves[usize::from((start - at).dot(end - at) > 0.0)];
            polygon = self.edge(half.twin.inner().expect("an adapter is sewn to two edges")).polygon;
        }
    }

    pub fn middle_of(&self, polygon: u32) -> DVec2 {
        let edges = self.edges_of(polygon);
        edges.iter().map(|edge| edge.start.as_dvec2()).sum::<DVec2>() / edges.len() as f64
    }

    /// A point on the grain that lies in a polygon, for one that is on its edge but for rounding.
    pub fn settle(&self, polygon: u32, at: DVec2) -> DVec2 {
        let offsets = [
            [0.0, 0.0],
            [1.0, 0.0],
            [-1.0, 0.0],
            [0.0, 1.0],
            [0.0, -1.0],
            [1.0, 1.0],
            [-1.0, 1.0],
            [1.0, -1.0],
            [-1.0, -1.0],
        ];
        let mut near = offsets.into_iter().map(|offset| on_the_grain(at) + DVec2::from(offset) * GRAIN);
        near.find(|&point| self.holds(polygon, point)).unwrap_or_else(|| {
            let corners = self.edges_of(polygon).iter().map(|edge| edge.start.as_dvec2());
            corners.min_by_key(|corner| corner.distance_squared(at).to_bits()).expect("a polygon has corners")
        })
    }

    pub fn bytes(&self) -> usize {
        let storeys = self.storeys.bytes() + self.storeys.iter().map(Storey::bytes).sum::<usize>();
        self.edges.bytes()
            + self.polygons.bytes()
            + storeys
            + self.islands.bytes()
            + self.seams.bytes()
            + self.bins.bytes()
    }
}
