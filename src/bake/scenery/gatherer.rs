//! Turns scenery into triangles in grid space, in slices.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3, Vec3Swizzles};

use super::form::Form;
use super::{Piece, Role, Scenery, lathe, outline};
use crate::bake::raster::{Chunk, Facet, Finish, Instance, Relief, Soup, Winding};
use crate::level::{FloorAttributes, Level, Marks};
use crate::limits::MAX_TRIANGLES;
use crate::space::cells_of;
use crate::{Budget, Progress, Result, check};

/// So many points or triangles are taken between looks at the budget.
const BATCH: usize = 1024;

/// Work units for one of those.
const ITEM_WORK: usize = 2;

pub(crate) struct Gatherer {
    pieces: Vec<Arc<Piece>>,
    next: usize,
    /// The instance that it is part way through, and how many of its vertices and facets it has taken.
    open: Option<(Instance, usize)>,
    /// Of the pieces that it has begun. Shells are numbered as these are.
    vertex_count: u32,
}

/// A piece as it lies on a level.
struct Placing<'a> {
    piece: &'a Piece,
    level: &'a Level,
    to_grid: DAffine3,
    /// The numbers of its first shell, and of the first point that it gives the soup.
    shell: u32,
    first: u32,
}

impl Gatherer {
    pub fn new(scenery: &Scenery) -> Self {
        Self { pieces: scenery.pieces.clone(), next: 0, open: None, vertex_count: 0 }
    }

    pub fn share_done(&self) -> f32 {
        self.next as f32 / self.pieces.len().max(1) as f32
    }

    pub fn advance(&mut self, level: &Level, soup: &mut Soup, budget: &mut Budget) -> Result<Progress> {
        let from_world = level.frame.local_to_world().inverse();
        while self.next < self.pieces.len() {
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            let work = match self.open.take() {
                None => self.begin(level, from_world, soup),
                Some((instance, taken)) => self.go_on(instance, taken, soup),
            };
            let count = work.map_err(|error| error.at("colliders", self.next))?;
            budget.spend(8 + ITEM_WORK * count);
            self.next += usize::from(self.open.is_none());
        }
        Ok(Progress::Done)
    }

    /// Takes the next piece, or opens it. Gives how many points and triangles that added.
    fn begin(&mut self, level: &Level, from_world: DAffine3, soup: &mut Soup) -> Result<usize> {
        let piece = &self.pieces[self.next];
        let (first, size) = (soup.point_count(), soup.size());
        let placing = Placing { piece, level, to_grid: from_world * piece.to_world, shell: self.vertex_count, first };
        let instance = placing.begin(soup)?;
        let shared = instance.as_ref().map_or(0, |instance| instance.model.vertices.len());
        let count = u64::from(self.vertex_count) + u64::from(soup.point_count() - first) + shared as u64;
        check::at_most("vertices in one bake", count, 4 * MAX_TRIANGLES)?;
        self.vertex_count = count as u32;
        self.open = instance.map(|instance| (instance, 0));
        Ok(soup.size() - size)
    }

    /// Takes a batch of an instance's vertices and then facets. Gives how many those were.
    fn go_on(&mut self, instance: Instance, taken: usize, soup: &mut Soup) -> Result<usize> {
        let vertex_count = instance.model.vertices.len();
        let count = vertex_count + instance.model.facets.len();
        let end = count.min(taken + BATCH);
        (taken..end.min(vertex_count)).for_each(|vertex| soup.include(instance.point(vertex)));
        soup.add_facets_of(&instance, taken.saturating_sub(vertex_count)..end.saturating_sub(vertex_count))?;
        self.open = (end < count).then_some((instance, end));
        Ok(end - taken)
    }
}

impl Placing<'_> {
    /// Adds it to the soup, or gives the instance that is yet to be.
    fn begin(&self, soup: &mut Soup) -> Result<Option<Instance>> {
        let axes = self.to_grid.matrix3;
        let stretch = axes.x_axis.length().max(axes.y_axis.length()).max(axes.z_axis.length());
        let model = match &self.piece.form {
            Form::Triangles(model) => model.clone(),
            &Form::Box(size) => Arc::new(lathe::cuboid(size)?),
            &Form::Round { radius, shaft, is_capped } => {
                Arc::new(lathe::round(radius, shaft, is_capped, radius * stretch)?)
            }
            Form::HeightMap(samples) => {
                let relief = Relief::new(samples.clone(), self.to_grid, self.finish(Winding::TwoSided));
                return soup.add_relief(relief).map(|()| None);
            }
            Form::Polygon { corners, triangles } => return self.extrude(corners, triangles, soup).map(|()| None),
            &Form::Stroke { ends, radius } => {
                let corners = outline::stroke(ends, radius, radius * stretch);
                let fan: Vec<_> = (2..corners.len() as u32).map(|corner| [0, corner - 1, corner]).collect();
                return self.extrude(&corners, &fan, soup).map(|()| None);
            }
        };
        if self.piece.role == Role::Ladder {
            return soup
                .add_ladder(model.vertices.iter().map(|vertex| self.to_grid.transform_point3(vertex.as_dvec3())))
                .map(|()| None);
        }
        let mut finish = self.finish(Winding::Outward);
        if let Some(inset) = model.inset {
            finish.attributes.marks |= Marks::NAVMESH;
            finish.attributes.inset = (8.0 * f64::from(inset) / self.level.rules.shorter_side() + 1e-3) as u8;
        }
        Ok(Some(Instance { model, to_grid: self.to_grid, finish }))
    }

    fn finish(&self, winding: Winding) -> Finish {
        let marks = if self.piece.role == Role::OneWay { Marks::ONE_WAY } else { Marks::empty() };
        Finish {
            surface: self.piece.surface,
            shell: self.shell,
            winding,
            attributes: FloorAttributes { marks, ..FloorAttributes::NONE },
        }
    }

    /// Seen from above, a 2D shape is ground or stands on it as a wall. Seen from the side, it goes right through the row.
    fn extrude(&self, corners: &[DVec2], triangles: &[[u32; 3]], soup: &mut Soup) -> Result<()> {
        let is_side_view = self.level.is_side_view;
        let lift = |corner: &DVec2| if is_side_view { corner.extend(0.0) } else { DVec3::new(corner.x, 0.0, corner.y) };
        let points = || corners.iter().map(|corner| self.to_grid.transform_point3(lift(corner)));
        let facets = |soup: &mut Soup, finish, mut triangles: &mut dyn Iterator<Item = [u32; 3]>| {
            (&mut triangles).try_for_each(|corners| {
                soup.add_facet(Facet { corners: corners.map(|corner| self.first + corner), finish })
            })
        };
        if self.piece.role == Role::Ladder {
            return soup.add_ladder(points().map(|point| if is_side_view { point.with_z(0.5) } else { point }));
        }
        if !is_side_view && self.piece.role != Role::Solid {
            points().try_for_each(|point| soup.add_point(point))?;
            return facets(soup, self.finish(Winding::TwoSided), &mut triangles.iter().copied());
        }
        let leaps = self.level.bodies.iter().map(|body| body.height + body.jump);
        let tall =
            2.0 * cells_of(leaps.fold(self.level.rules.headroom, Ord::max).saturating_add(self.level.rules.jump));
        let wide = f64::from(Chunk::MARGIN + 2);
        for point in points() {
            let ends = if is_side_view {
                [point.with_z(1.0 + wide), point.with_z(-wide)]
            } else {
                [point - DVec3::Y, point + DVec3::Y * tall]
            };
            ends.into_iter().try_for_each(|end| soup.add_point(end))?;
        }
        let count = corners.len() as u32;
        let area = outline::doubled_area(points().map(|point| if is_side_view { point.xy() } else { point.xz() }));
        let winding = if count == 2 { Winding::TwoSided } else { Winding::Outward.mirrored(area < 0.0) };
        let finish = Finish { surface: self.piece.surface.filter(|_| is_side_view), ..self.finish(winding) };
        let band = |corner: u32| {
            let (own, next) = (2 * corner, 2 * ((corner + 1) % count));
            [[own, own + 1, next + 1], [own, next + 1, next]]
        };
        facets(soup, finish, &mut (0..if count == 2 { 1 } else { count }).flat_map(band))?;
        let caps = |&triangle: &[u32; 3]| {
            let turns = outline::doubled_area(
                triangle.iter().map(|&corner| self.to_grid.transform_point3(lift(&corners[corner as usize])).xz()),
            );
            let [a, b, c] = triangle.map(|corner| 2 * corner);
            let (b, c) = if turns > 0.0 { (b, c) } else { (c, b) };
            [[a, b, c], [a + 1, c + 1, b + 1]]
        };
        facets(
            soup,
            Finish { winding: Winding::Outward, ..finish },
            &mut triangles.iter().filter(|_| !is_side_view).flat_map(caps),
        )
    }
}
