//! Turns scenery into triangles in grid space, in slices.

use std::sync::Arc;

use glam::{DAffine3, DVec2, DVec3, Vec3Swizzles};

use super::form::{Form, Model};
use super::{Piece, Role, Scenery, lathe, outline};
use crate::bake::raster::{Chunk, Facet, Finish, Relief, Soup, Winding};
use crate::level::{FloorAttributes, Level, Marks};
use crate::limits::{MAX_COST_FACTOR, MAX_TRIANGLES, MIN_COST_FACTOR};
use crate::space::cells_of;
use crate::{Budget, CostFactor, Progress, Result, Surface, check};

/// So many points or triangles are taken between looks at the budget.
const BATCH: usize = 1024;

pub(crate) struct Gatherer {
    pieces: Vec<Arc<Piece>>,
    next: usize,
    /// The model that it is part way through, and how many of its vertices and facets it has taken.
    open: Option<(Arc<Model>, usize)>,
    /// The number of that model's first point.
    first: u32,
}

/// A piece as it lies on a level.
struct Placing<'a> {
    piece: &'a Piece,
    level: &'a Level,
    to_grid: DAffine3,
    first: u32,
}

impl Gatherer {
    pub fn new(scenery: &Scenery) -> Self {
        Self { pieces: scenery.pieces.clone(), next: 0, open: None, first: 0 }
    }

    pub fn share_done(&self) -> f32 {
        self.next as f32 / self.pieces.len().max(1) as f32
    }

    pub fn advance(&mut self, level: &Level, soup: &mut Soup, budget: &mut Budget) -> Result<Progress> {
        let from_world = level.frame.local_to_world().inverse();
        while let Some(piece) = self.pieces.get(self.next) {
            if budget.is_spent() {
                return Ok(Progress::Working);
            }
            if self.open.is_none() {
                self.first = soup.point_count();
            }
            let placing = Placing { piece, level, to_grid: from_world * piece.to_world, first: self.first };
            let before = soup.size();
            self.open = match self.open.take() {
                None => placing.begin(soup).map(|model| model.map(|model| (model, 0))),
                Some((model, taken)) => {
                    placing.go_on(&model, taken, soup).map(|taken| taken.map(|taken| (model, taken)))
                }
            }
            .map_err(|error| error.at("colliders", self.next))?;
            self.next += usize::from(self.open.is_none());
            budget.spend(8 + soup.size() - before);
        }
        Ok(Progress::Done)
    }
}

impl Placing<'_> {
    /// Adds it to the soup, or gives the model that is yet to be.
    fn begin(&self, soup: &mut Soup) -> Result<Option<Arc<Model>>> {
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
        check::at_most("vertices in one bake", u64::from(self.first) + model.vertices.len() as u64, 4 * MAX_TRIANGLES)?;
        Ok(Some(model))
    }

    /// Takes a batch of a model's vertices and then facets. Gives how many are taken, unless that is all.
    fn go_on(&self, model: &Model, taken: usize, soup: &mut Soup) -> Result<Option<usize>> {
        for vertex in model.vertices.iter().skip(taken).take(BATCH) {
            soup.add_point(self.to_grid.transform_point3(vertex.as_dvec3()))?;
        }
        let mut finish = self.finish(Winding::Outward);
        if let Some(inset) = model.inset {
            finish.attributes.marks |= Marks::NAVMESH;
            finish.attributes.inset = (8.0 * f64::from(inset) / self.level.rules.shorter_side() + 1e-3) as u8;
        }
        let [from, to] =
            [taken, taken + BATCH].map(|end| end.saturating_sub(model.vertices.len()).min(model.facets.len()));
        for &Facet { corners, finish: own } in &model.facets[from..to] {
            let surface = finish.surface.zip(own.surface).map(|(below, own)| Surface {
                cost: CostFactor((below.cost.0 * own.cost.0).clamp(MIN_COST_FACTOR, MAX_COST_FACTOR)),
                tags: below.tags | own.tags,
            });
            let winding = own.winding.mirrored(self.to_grid.matrix3.determinant() < 0.0);
            let finish = Finish { surface, winding, shell: self.first + own.shell, ..finish };
            soup.add_facet(Facet { corners: corners.map(|corner| self.first + corner), finish })?;
        }
        Ok((to < model.facets.len()).then_some(taken + BATCH))
    }

    fn finish(&self, winding: Winding) -> Finish {
        let marks = if self.piece.role == Role::OneWay { Marks::ONE_WAY } else { Marks::empty() };
        Finish {
            surface: self.piece.surface,
            shell: self.first,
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
