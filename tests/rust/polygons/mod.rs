//! A body's polygons, held to the real geometry that they were baked from.

mod buried;
mod caching;
mod clearance;
mod corners;
mod editing;
mod following;
mod gaps;
mod grounds;
mod hills;
mod legs;
mod lengths;
mod links;
mod nearest;
mod outline;
mod sailing;
mod scene;
mod shortest;
mod sliding;
mod stairs;
mod tile_maps;
mod yard;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wendway::*;

use self::outline::{Outline, in_plan};
use self::scene::Scene;
use crate::support::*;

/// How far a body may overlap the real geometry, in cells.
const SKIN: f32 = 0.03;

const FRAME: f32 = 1.0 / 60.0;

fn cell_of(body: &Body) -> f32 {
    body.radius / 2.0
}

fn on_the_ground(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}

fn query([from, to]: [Vec3; 2], style: RouteStyle) -> RouteQuery<'static> {
    RouteQuery { ends: Ends::Between(from, to), style, ..RouteQuery::default() }
}

/// The route, or `None` if there is none.
fn find(grid: &Grid, query: &RouteQuery) -> Option<Route> {
    let mut route = Route::default();
    match grid.find_route(query, &mut route) {
        Ok(()) => Some(route),
        Err(error) if error.is_no_route() => None,
        Err(error) => panic!("{error}"),
    }
}

/// Whether there is a route at any angle, and whether there is one by cells.
fn has_routes(grid: &Grid, ends: [Vec3; 2]) -> [bool; 2] {
    [RouteStyle::AnyAngle, RouteStyle::Cells].map(|style| find(grid, &query(ends, style)).is_some())
}

/// Gathers what goes wrong in many trials, so that a failure says how often it does.
#[derive(Default)]
struct Faults {
    trials: usize,
    found: Vec<String>,
}

impl Faults {
    fn check(&mut self, is_right: bool, describe: impl FnOnce() -> String) {
        self.trials += 1;
        if !is_right {
            self.found.push(describe());
        }
    }

    #[track_caller]
    fn assert_none(self) {
        let samples: Vec<_> = self.found.iter().step_by(self.found.len().div_ceil(12).max(1)).cloned().collect();
        assert!(self.trials > 0, "nothing was tried");
        assert!(samples.is_empty(), "{} of {} trials fail:\n{}", self.found.len(), self.trials, samples.join("\n"));
    }
}
