//! Which way a wall faces. The floors along one at an angle are a staircase, whose treads say little of that.

use glam::{DVec2, IVec2, Vec3};

use super::Scout;
use crate::level::{BodyInCells, ContourKind};
use crate::links::Flow;
use crate::search::{Halt, Place};
use crate::space::{Dir, Dirs, Rect};

impl Scout<'_> {
    /// For a square of cells, the treads are all that there is.
    pub(super) fn true_normal(&self, Halt { place, normal }: Halt) -> DVec2 {
        let Some(body) = &self.links().body else { return normal };
        let agrees = |other: &DVec2| other.dot(normal) > 0.0;
        let by_contours = self.away_from_contours(body, place).and_then(DVec2::try_normalize).filter(agrees);
        by_contours.or_else(|| self.toward_open_ground(place).filter(agrees)).unwrap_or(normal)
    }

    /// For a body by a baked wall or edge: the way from that to a position, and how much of it the body needs. Both
    /// are along the grid's axes, in world units.
    pub(crate) fn clearance_at(&self, position: Vec3) -> Option<(DVec2, f64)> {
        let (body, place) = (self.links().body.as_ref()?, self.floor_at("position", position).ok()?);
        let inset = f64::from(self.grid.level.terrain.attributes(place.node).inset) / 8.0 * self.cell().min_element();
        // A navmesh's edge is only a guide, but a physics engine may wedge a body that is pressed against a bare triangle.
        let needed = if inset > 0.0 { (body.radius - inset).max(0.0) - body.radius / 5.0 } else { 1.1 * body.radius };
        Some((self.away_from_contours(body, place)? * self.cell(), needed))
    }

    /// From the nearest baked wall or edge, in cells, if the body is against one.
    fn away_from_contours(&self, body: &BodyInCells, place: Place) -> Option<DVec2> {
        let (feet, middle) = (self.links().height(place.node), place.at + 0.5);
        let around = Rect::of(self.links().column(place.node)).grown(body.radius_in_cells + 2);
        let (mut nearest, mut away) = (f64::from((body.radius_in_cells + 2).pow(2)), None);
        for part in around.by_tile() {
            let Some(tracing) = self.grid.level.contours.of(part.min.tile()) else { continue };
            tracing.each_in(part, |column, contour| {
                let is_in_the_way = match contour.kind {
                    ContourKind::Wall => contour.high > feet + body.step && contour.low < feet + body.height,
                    ContourKind::Ladder => false,
                    _ => {
                        contour.depth() > body.step
                            && (feet - 2 * body.step..feet + body.height).contains(&contour.high)
                    }
                };
                let offset = is_in_the_way.then(|| middle - contour.line(column).nearest_to(middle));
                if let Some(offset) = offset.filter(|offset| offset.length_squared() < nearest) {
                    nearest = offset.length_squared();
                    away = Some(offset);
                }
            });
        }
        away
    }

    /// To where most of the ground within two steps lies.
    fn toward_open_ground(&self, place: Place) -> Option<DVec2> {
        let (links, offset) = (self.links(), |dir: Dir| IVec2::new(dir.dx(), dir.dz()));
        let pull = |dir: Dir| {
            let onward = Dirs(links.exits(links.step_toward(place.node, dir, Flow::Forward)?).0 & dir.beyond().0);
            let sum = offset(dir) * (1 + onward.count() as i32) + onward.map(offset).sum::<IVec2>();
            // A diagonal leads to more floors, which would otherwise count for too much.
            Some(if dir.is_diagonal() { sum } else { 2 * sum })
        };
        links.exits(place.node).filter_map(pull).sum::<IVec2>().as_dvec2().try_normalize()
    }
}
