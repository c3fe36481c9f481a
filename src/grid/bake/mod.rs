//! Floors and fences from triangles.
//!
//! Each column is probed by one vertical line, whose hits pair up into solid spans. Each side between columns is
//! probed by the level line from one column's probe to the next; a steep triangle across it becomes a fence if a mover
//! could otherwise step there. Nothing depends on the order of the triangles.

mod probe;
mod solids;
mod walls;

use glam::{DVec3, Vec3};

use self::probe::Probes;
use super::bulk::{map_rect, sort_by_storey};
use super::cell::{Height, Rect, height_of};
use super::change::Change;
use super::fences::{Panel, Side};
use super::level::Level;
use super::terrain::{GROUND, Span, Surface};
use crate::error::ensure;
use crate::limits::{MAX_LENGTH, MAX_TRIANGLES};
use crate::memory::TryGrow;
use crate::{CostFactor, Result, Tags, check};

/// Triangles in world space, such as a level's colliders.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::exhaustive_structs, reason = "frozen")]
pub struct Mesh<'a> {
    /// The corners.
    pub vertices: &'a [Vec3],
    /// Three vertex numbers a triangle, or `None` if the vertices come three a triangle.
    pub indices: Option<&'a [u32]>,
    /// Each triangle's cost factor, or 0 where it may not be walked on. By default 1.
    pub costs: Option<&'a [f32]>,
    /// Each triangle's tags.
    pub tags: Option<&'a [Tags]>,
}

/// How triangles become floors. The headroom is the grid's own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::exhaustive_structs, reason = "frozen")]
pub struct BakeOptions {
    /// The steepest floor, in degrees.
    pub max_slope: f32,
    /// A thin wall no taller than this, in world units, is stepped over and makes no fence.
    pub kerb_height: f32,
    /// Whether `(b - a) × (c - a)` points into a solid rather than out of it, as with Godot's triangles.
    pub clockwise: bool,
    /// Two opposite corners of the box to bake again, leaving the rest. With `None`, all the ground in the mesh's
    /// columns is replaced.
    pub region: Option<[Vec3; 2]>,
}

impl Default for BakeOptions {
    fn default() -> Self {
        Self { max_slope: 50.0, kerb_height: 0.25, clockwise: false, region: None }
    }
}

impl Mesh<'_> {
    fn triangle_count(&self) -> Result<usize> {
        let (name, corners) =
            self.indices.map_or(("vertices", self.vertices.len()), |indices| ("indices", indices.len()));
        ensure!(corners > 0 && corners % 3 == 0, "the mesh has {corners} {name}; it needs three for each triangle");
        let count = corners / 3;
        check::at_most("triangles in one bake", count as u64, MAX_TRIANGLES)?;
        for (name, length) in [("costs", self.costs.map(<[_]>::len)), ("tags", self.tags.map(<[_]>::len))] {
            let length = length.unwrap_or(count);
            ensure!(length == count, "{name} has {length} entries, but the mesh has {count} triangles");
        }
        Ok(count)
    }

    fn corners(&self, triangle: usize, points: &[DVec3]) -> Result<[DVec3; 3]> {
        let corner = |place: usize| -> Result<DVec3> {
            let vertex = self.indices.map_or(place, |indices| indices[place] as usize);
            ensure!(vertex < points.len(), "indices[{place}] is {vertex}, but the mesh has {} vertices", points.len());
            Ok(points[vertex])
        };
        Ok([corner(3 * triangle)?, corner(3 * triangle + 1)?, corner(3 * triangle + 2)?])
    }

    fn surface(&self, triangle: usize) -> Result<Option<Surface>> {
        let cost = CostFactor::or_wall(self.costs.map_or(1.0, |costs| costs[triangle]))
            .map_err(|e| e.at("costs", triangle))?;
        Ok(cost.map(|cost| Surface { cost, tags: self.tags.map_or(0, |tags| tags[triangle]) }))
    }
}

/// The part of the level that a bake replaces.
#[derive(Clone, Copy)]
struct Scope {
    rect: Rect,
    low: Height,
    high: Height,
}

impl Scope {
    fn new(level: &Level, points: &[DVec3], region: Option<[Vec3; 2]>) -> Result<Self> {
        let corners = region
            .map(|[a, b]| Ok::<_, crate::Error>([level.point("region", a)?, level.point("region", b)?]))
            .transpose()?;
        let points = corners.as_ref().map_or(points, |corners| corners);
        let (min, max) = points.iter().fold((DVec3::MAX, DVec3::MIN), |(min, max), &p| (min.min(p), max.max(p)));
        ensure!(region.is_none() || min.x < max.x && min.z < max.z, "the region to bake has a size of zero");
        // A mesh that overhangs a column by a hair leaves that column alone.
        let first = Level::cell_of("the mesh", min + 0.05)?;
        let last = Level::cell_of("the mesh", (max - 0.05).max(min + 0.05))?;
        let rect = map_rect(first, (last.x - first.x + 1) as u32, (last.z - first.z + 1) as u32)?;
        let (low, high) = if region.is_some() { (min.y - 0.02, max.y + 0.02) } else { (f64::MIN, f64::MAX) };
        Ok(Self { rect, low: height_of(low), high: height_of(high) })
    }

    fn clip(&self, span: Span) -> Option<Span> {
        let (bottom, top) = (span.bottom.max(self.low), span.top.min(self.high));
        (bottom <= top).then_some(Span { bottom, top, ..span })
    }

    /// The sides of the scope's columns.
    fn sides(&self) -> impl Iterator<Item = Side> + use<> {
        let rect = self.rect;
        let sides = rect.grown(1).columns().flat_map(|column| [false, true].map(|south| Side { column, south }));
        sides.filter(move |side| side.rect().clipped(rect).area() > 0)
    }
}

impl Change<'_> {
    pub fn bake(&mut self, mesh: &Mesh, options: &BakeOptions) -> Result<()> {
        let count = mesh.triangle_count()?;
        let slope = check::within("max_slope", options.max_slope, 0.0..=85.0)?;
        let kerb = check::within("kerb_height", options.kerb_height, 0.0..=MAX_LENGTH)?;
        let kerb = height_of(f64::from(kerb) / self.level.rules.cell_size.y).min(self.level.rules.headroom / 2);
        let mut points = Vec::new();
        points.make_room(mesh.vertices.len())?;
        for (index, &vertex) in mesh.vertices.iter().enumerate() {
            points.push(self.level.point("the vertex", vertex).map_err(|error| error.at("vertices", index))?);
        }
        ensure!(!points.is_empty(), "the mesh has no vertices");
        let scope = Scope::new(self.level, &points, options.region)?;

        // Two columns more on each hand, as the walls on the scope's edge depend on what stands beside it.
        let flipped = options.clockwise != self.level.frame.mirrors();
        let mut probes = Probes::new(scope.rect.grown(2), self.level.rules.cell_size, slope, flipped);
        for triangle in 0..count {
            probes.add(mesh.corners(triangle, &points)?, mesh.surface(triangle)?)?;
        }
        let mut spans = solids::pair_up(&mut probes.hits)?;
        let walls = walls::Walls::new(probes.wall_hits).free_thin_columns(&mut spans, kerb)?;
        solids::merge(&mut spans);
        spans.retain_mut(|(column, span)| {
            scope.rect.contains(*column) && scope.clip(*span).map(|part| *span = part).is_some()
        });
        sort_by_storey(&mut spans);

        self.clear(scope)?;
        spans.into_iter().try_for_each(|(column, span)| self.fill(column, span))?;
        for panel in walls.panels(self.level, scope, kerb)? {
            self.add_panel(panel)?;
        }
        Ok(())
    }

    fn clear(&mut self, scope: Scope) -> Result<()> {
        self.touch(scope.rect)?;
        if let Some([min, max]) = self.level.bounds {
            let built = scope.rect.clipped(Rect { min: min.column(), max: max.column() });
            built.columns().try_for_each(|column| self.carve(column, scope.low, scope.high))?;
        }
        if !scope.rect.grown(1).tiles().any(|tile| self.level.fences.any_in(tile)) {
            return Ok(());
        }
        for side in scope.sides() {
            let is_baked_here = |panel: &&Panel| {
                panel.owner == GROUND && (scope.low..=scope.high).contains(&panel.low.midpoint(panel.high))
            };
            while let Some(&panel) = self.level.fences.on(side).iter().find(is_baked_here) {
                self.remove_panel(panel)?;
            }
        }
        Ok(())
    }
}
