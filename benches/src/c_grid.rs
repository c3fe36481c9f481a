//! A grid that is used through the C ABI, as a game in another language uses it.
#![allow(unsafe_code)]

use std::ptr::{null, null_mut};

use wendway::ffi::*;
use wendway::{Grid, Vec3};

use crate::navmesh::Question;

/// Its mover is the default one.
pub struct CGrid {
    grid: WwGrid,
    route: WwRoute,
    points: Vec<WwRoutePoint>,
}

#[track_caller]
fn expect_ok(status: WwStatus) {
    assert_eq!(status, WW_OK);
}

fn size_field<T>() -> u32 {
    size_of::<T>() as u32
}

fn blocker(center: Vec3, size: Vec3) -> WwArea {
    let shape = WwShape { kind: WW_SHAPE_BOX, center: center.into(), extent: size.into(), ..WwShape::default() };
    WwArea { size: size_field::<WwArea>(), shape, cost: 0.0, ..WwArea::default() }
}

impl CGrid {
    /// A copy of a grid, prepared as in a game that asks only for routes at any angle. `floor` is any place to stand.
    pub fn prepared(original: &Grid, floor: Vec3) -> Self {
        let save = original.save().unwrap();
        let (mut grid, mut route) = (WwGrid { id: 0 }, WwRoute { id: 0 });
        // SAFETY: the count is that of the bytes, and the other pointers are to locals.
        unsafe {
            expect_ok(ww_grid_load(save.as_ptr(), save.len() as u32, &mut grid));
            expect_ok(ww_route_create(grid, &mut route));
        }
        let mut copy = Self { grid, route, points: vec![WwRoutePoint::default(); 4096] };
        assert!(!copy.route([floor; 2]).is_empty());
        copy.prepare(WW_UNLIMITED);
        copy
    }

    pub fn prepare(&mut self, budget: u64) {
        // SAFETY: both pointers may be null.
        expect_ok(unsafe { ww_grid_prepare(self.grid, null(), budget, null_mut()) });
    }

    /// Finds one at any angle, and lists its points. Empty if there is none.
    pub fn route(&mut self, trip: [Vec3; 2]) -> &[WwRoutePoint] {
        self.route_or_closest(trip, false)
    }

    pub fn route_or_closest(&mut self, trip: [Vec3; 2], closest: bool) -> &[WwRoutePoint] {
        let ([from, to], size) = (trip.map(WwVec3::from), size_field::<WwRouteQuery>());
        let query = WwRouteQuery { size, from, to, any_angle: 1, closest: closest.into(), ..WwRouteQuery::default() };
        // SAFETY: the query has its own size and no lists, and the mover may be null.
        match unsafe { ww_route_find(self.route, &query, null()) } {
            WW_NO_ROUTE => return &[],
            status => expect_ok(status),
        }
        let (stride, capacity, mut count) = (size_field::<WwRoutePoint>(), self.points.len() as u32, 0);
        // SAFETY: the stride and the capacity are those of the points.
        expect_ok(unsafe { ww_route_list_points(self.route, self.points.as_mut_ptr(), stride, capacity, &mut count) });
        &self.points[..count as usize]
    }

    pub fn add_blocker(&mut self, center: Vec3, size: Vec3) -> WwId {
        let mut id = 0;
        // SAFETY: the area has its own size, and the id is a local.
        expect_ok(unsafe { ww_grid_add_area(self.grid, &blocker(center, size), &mut id) });
        id
    }

    pub fn move_blocker(&mut self, id: WwId, center: Vec3, size: Vec3) {
        // SAFETY: the area has its own size.
        expect_ok(unsafe { ww_grid_set_area(self.grid, id, &blocker(center, size)) });
    }

    pub fn remove(&mut self, id: WwId) {
        expect_ok(ww_grid_remove_feature(self.grid, id));
    }

    /// The point that answers a question.
    pub fn ask(&self, question: Question, trip: [Vec3; 2], range: f32, seed: u64) -> Vec3 {
        let (grid, [from, to]) = (self.grid, trip.map(WwVec3::from));
        let size = size_field::<WwScatter>();
        let scatter = |kind| WwScatter { size, kind, seed, position: from, radius: range, seconds: 0.0 };
        let mut point = if matches!(question, Question::Ray) { to } else { from };
        let mut hit = WwHit::default();
        // SAFETY: the mover may be null, and the other pointers are to locals.
        expect_ok(unsafe {
            match question {
                Question::NearestPoint => ww_grid_nearest_point(grid, from, null(), &mut point),
                Question::GroundPoint => ww_grid_ground_point(grid, from, null(), &mut point),
                Question::Ray => ww_grid_cast_ray(grid, from, to, null(), &mut hit),
                Question::Slide => ww_grid_slide(grid, from, to, null(), &mut point),
                Question::NearestWall => ww_grid_nearest_wall(grid, from, range, null(), &mut hit),
                Question::RandomPoint => ww_grid_random_point(grid, &scatter(WW_SCATTER_ANYWHERE), null(), &mut point),
                Question::RandomPointWithin => {
                    ww_grid_random_point(grid, &scatter(WW_SCATTER_WITHIN), null(), &mut point)
                }
            }
        });
        Vec3::from(if hit.is_hit == 1 { hit.position } else { point })
    }
}

impl Drop for CGrid {
    fn drop(&mut self) {
        expect_ok(ww_route_destroy(self.route));
        expect_ok(ww_grid_destroy(self.grid));
    }
}
