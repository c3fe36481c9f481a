//! The nearest point that a mover can stand on, however far off that is.

use glam::{DVec3, Vec3, Vec3Swizzles};

use super::Scout;
use crate::grid::{Burial, if_any};
use crate::level::Node;
use crate::memory::TryGrow;
use crate::search::navmesh::Reader;
use crate::search::{Place, Want};
use crate::space::{Cell, Column, Rect, cells_of};
use crate::{Budget, Ends, NoRoute, Result, RouteQuery, RouteStyle};

/// It looks so many cells around in turn, before it goes district by district.
const RADII: [i32; 4] = [0, 2, 8, 32];

#[derive(Clone, Copy)]
pub(super) struct Found {
    pub distance: f64,
    cell: Cell,
    pub place: Place,
}

impl Scout<'_> {
    /// The nearest point that the mover can stand on, however far. There is none only if it can stand nowhere.
    /// From under a blocker or barred ground, it prefers one on the same side of every wall and fence.
    pub fn nearest_point(&self, position: Vec3) -> Result<Vec3> {
        let found = self.nearest_to(self.anchor("position", position)?)?;
        Ok(self.position_of(found.ok_or(NoRoute::NoGround)?.place))
    }

    /// The same, of those that it can get to from a place.
    pub fn nearest_reachable_point(&self, position: Vec3, from: Vec3) -> Result<Vec3> {
        let (start, links) = (self.floor_at("from", from)?, self.links());
        let nearest = self.nearest_to(self.anchor("position", position)?)?.ok_or(NoRoute::NoGround)?.place;
        let query =
            |to| RouteQuery { style: RouteStyle::AnyAngle, ..RouteQuery::new(Ends::Between(from, to), self.mover) };
        let point = self.position_of(nearest);
        if self.nav_graph.index.rules_in(links, start.node, nearest.node) || self.has_a_route(&query(point))? {
            return Ok(point);
        }
        let query = RouteQuery { closest: true, ..query(position) };
        let last_cell = self.grid.with_route(&query, |route| route.points()[route.points().len() - 1].cell)?;
        let node = self.grid.stand(links, "position", last_cell)?;
        let reader = self.reader()?;
        reader.vouch_for(self.position_of(reader.fit(node, self.anchor("position", position)?.xz() - 0.5)))
    }

    fn has_a_route(&self, query: &RouteQuery) -> Result<bool> {
        let searched = self.grid.with_job(|job| {
            job.start_for(self.grid, query, Want::Any)?;
            job.advance(self.grid, Budget::UNLIMITED)
        });
        Ok(if_any(searched)?.is_some())
    }

    /// Whether an area has landed on a position, and left it no way out but through a wall.
    pub(crate) fn is_walled_in(&self, position: Vec3) -> Result<bool> {
        let point = self.anchor("position", position)?;
        let Some(burial) = self.burial_at(point).filter(|burial| burial.way_out().is_none()) else { return Ok(false) };
        Ok(!self.nearest_to(point)?.is_some_and(|found| burial.leads_to(found.place.node)))
    }

    /// The nearest place on its own side of every wall, for a point that an area has landed on.
    #[inline]
    pub(super) fn exit_from(&self, point: DVec3) -> Result<Option<Place>> {
        if self.grid.level.features.is_empty() || self.underfoot(point).is_some() {
            return Ok(None);
        }
        let Some(burial) = self.burial_at(point) else { return Ok(None) };
        Ok(self.nearest_to(point)?.map(|found| found.place).filter(|place| burial.leads_to(place.node)))
    }

    fn burial_at(&self, point: DVec3) -> Option<Burial<'_>> {
        self.grid.burial_at(self.links(), self.grid.end_at(point)?)
    }

    pub(super) fn nearest_to(&self, point: DVec3) -> Result<Option<Found>> {
        let (reader, links, at) = (self.reader()?, self.links(), point.xz() - 0.5);
        let found_by = |node| {
            let place = reader.fit(node, at);
            Found { distance: links.rules.distance(self.point_of(place) - point), cell: links.cell(node), place }
        };
        let underfoot = self
            .underfoot(point)
            .map(found_by)
            .filter(|found| links.body.is_some() || found.place.at.abs_diff_eq(at, 1e-9));
        let found = match underfoot {
            // By an edge, the ground of a step beside it may reach over the point too.
            Some(found)
                if links.rim(found.place.node).is_some() && found.distance > links.rules.shorter_side() / 2.0 =>
            {
                let rival = self.grid.floor_reaching(links, point).map(found_by);
                rival.filter(|rival| rival.distance < found.distance).or(Some(found))
            }
            Some(found) => Some(found),
            None => match self.burial_at(point).and_then(|burial| burial.way_out()) {
                Some(floor) => Some(found_by(floor)),
                None => self.nearest_floor(&reader, point)?.map(|found| found_by(found.place.node)),
            },
        };
        reader.vouch_for(found)
    }

    /// By the lines between the floors' middles.
    fn nearest_floor(&self, reader: &Reader, point: DVec3) -> Result<Option<Found>> {
        let (mut best, own) = (None, Rect::of(Column::under(point)));
        for rect in RADII.map(|radius| own.grown(radius)) {
            self.look_in(rect, point, &mut best);
            let (low, high) = (point.xz() - rect.min.corner(), rect.max.corner() + 1.0 - point.xz());
            if best.is_some_and(|best| best.distance <= (low.min(high) * self.cell()).min_element()) {
                return Ok(best);
            }
        }
        let mut districts = Vec::new();
        districts.make_room(reader.navmesh.district_count())?;
        let with_distance = |(rect, _)| (self.distance_in_plan(rect, point).to_bits(), rect);
        districts.extend(reader.navmesh.census().map(with_distance));
        districts.sort_unstable_by_key(|district| district.0);
        for (distance, rect) in districts {
            if best.is_some_and(|best| best.distance < f64::from_bits(distance)) {
                break;
            }
            self.look_in(rect, point, &mut best);
        }
        Ok(best)
    }

    pub(super) fn distance_in_plan(&self, rect: Rect, point: DVec3) -> f64 {
        ((point.xz().clamp(rect.min.corner(), rect.max.corner() + 1.0) - point.xz()) * self.cell()).length()
    }

    /// Ties go to the least cell.
    fn look_in(&self, rect: Rect, point: DVec3, best: &mut Option<Found>) {
        let (level, links) = (&self.grid.level, self.links());
        let may_beat = |best: &Option<Found>, in_plan: f64, [low, high]: [f64; 2]| {
            // The ground under a point may be up to a step from its floor's height.
            let rise = ((point.y.clamp(low, high) - point.y).abs() - 1.0).max(0.0) * links.rules.cell_size.y;
            best.is_none_or(|best| in_plan * in_plan + rise * rise <= best.distance * best.distance)
        };
        for part in rect.by_tile() {
            for &sheet in level.terrain.sheets_of(part.min.tile()) {
                let heights = level.terrain.heights_of(sheet).map(cells_of);
                if links.floor_count_of(sheet as usize) == 0
                    || !may_beat(best, self.distance_in_plan(part, point), heights)
                {
                    continue;
                }
                for column in part.columns() {
                    let node = Node::new(sheet, column.slot());
                    let is_near = || {
                        may_beat(
                            best,
                            self.distance_in_plan(Rect::of(column), point),
                            [cells_of(links.height(node)); 2],
                        )
                    };
                    if links.way(node).stands() && is_near() {
                        let place = Place::fitted(links, node, point.xz() - 0.5);
                        let found = Found {
                            distance: links.rules.distance(self.point_of(place) - point),
                            cell: links.cell(node),
                            place,
                        };
                        *best = best
                            .filter(|best| (best.distance, best.cell) <= (found.distance, found.cell))
                            .or(Some(found));
                    }
                }
            }
        }
    }
}
