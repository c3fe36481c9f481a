//! Routes at any angle: against Detour on levels of triangles, and against the exact answers on tiles.

#[path = "../../tests/rust/support/visibility.rs"]
mod visibility;

use wendway::*;

use self::visibility::Visibility;
use crate::live::{FRAMES_A_TRIP, PlainAStar};
use crate::maps::{self, Ground};
use crate::measure::{Table, mean, timed};
use crate::meshes::Triangles;
use crate::scene::{FRAME_BUDGET, Scene};

const MAPS: [&str; 5] = ["da2/ht_chantry", "dao/den520d", "dao/brc202d", "cities/Berlin_0_256", "sc1/IceFloes"];

pub fn all() {
    crate::races::all();
    crate::growth::all();
    on_flat_tiles();
    on_mud_and_hills();
}

/// As in a game that asks only for routes at any angle.
pub fn prepare_for_lines(grid: &mut Grid) {
    let place = grid.position_of(grid.floors(&Mover::default()).unwrap()[0]);
    find(grid, [place; 2], &mut Route::default()).unwrap();
    grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
}

fn find(grid: &Grid, [from, to]: [Vec3; 2], route: &mut Route) -> Option<f64> {
    let style = RouteStyle::AnyAngle;
    let found = grid.find_route(&RouteQuery { ends: Ends::Between(from, to), style, ..RouteQuery::default() }, route);
    found.ok().map(|()| route.seconds().get())
}

/// Recast's own meshes, and Moving AI maps at 1.2 units a cell.
pub fn levels() -> impl Iterator<Item = (&'static str, Triangles)> {
    let level = |name: &'static str| {
        let short = name.rsplit('/').next().unwrap();
        (short, map_of(short).map_or_else(|| Triangles::read(name), Triangles::of_map))
    };
    ["nav_test", "undulating"].into_iter().chain(MAPS).filter(|name| maps::is_wanted(name)).map(level)
}

/// The map that a level was made from, unless it is one of Recast's.
pub fn map_of(level: &str) -> Option<(usize, Vec<f32>)> {
    MAPS.iter().find(|path| path.ends_with(level)).map(|path| maps::read(format!("movingai/{path}.map")))
}

/// The excess is that of 12 trips, as the true shortest is slow to find. The speed is that of 300.
pub fn on_flat_tiles() {
    let mut table = Table::new(&["Map", "Over the true shortest, %: mean", "worst", "Times quicker than plain A*"]);
    for name in maps::live_names() {
        let mut scene = maps::on(name, Ground::Flat).with_random_trips(12);
        let truth = Visibility::new(scene.peer.width, scene.peer.costs.iter().map(|&cost| cost > 0.0).collect());
        let mut route = Route::default();
        let excess = |trip: &[usize; 2]| {
            let [from, to] = trip.map(|cell| scene.peer.xz(cell)).map(|(x, z)| [x as i64, z as i64]);
            let ours = find(&scene.grid, trip.map(|cell| scene.position(cell)), &mut route).unwrap();
            100.0 * (ours / truth.shortest(from, to).unwrap() - 1.0)
        };
        // The others have too many corners for that.
        let has_few_corners = !["random512-10-0", "maze512-4-0", "8room_000"].contains(&name);
        let excesses: Vec<f64> =
            if has_few_corners { scene.trips.iter().map(excess).collect() } else { vec![f64::NAN] };
        let (ratio, _) = race(&mut scene, false, 300);
        table.row(name, &[mean(&excesses), excesses.into_iter().fold(f64::NAN, f64::max), ratio]);
    }
}

/// As times quicker than the plain A*. In mud the route is found by cells, and then smoothed.
pub fn on_mud_and_hills() {
    let mut table = Table::new(&[
        "Map",
        "Mud: still",
        "live",
        "Time, % of exact",
        "worst",
        "Hills: still",
        "live",
        "Time, % of exact",
        "worst",
    ]);
    for name in maps::live_names() {
        let row = [Ground::Mud, Ground::Hills].map(|ground| {
            let [(still, mut shares), (live, more)] =
                [false, true].map(|is_live| race(&mut maps::on(name, ground), is_live, 60));
            shares.extend(more);
            [still, live, 100.0 * mean(&shares), 100.0 * shares.into_iter().fold(0.0, f64::max)]
        });
        table.row(name, row.as_flattened());
    }
    table.geometric_mean();
}

/// How many times quicker than a plain A* it is, and each route's time as a share of the exact cell route's.
fn race(scene: &mut Scene, is_live: bool, trips: usize) -> (f64, Vec<f64>) {
    let mut plain = PlainAStar::default();
    let mut route = Route::default();
    let mut ours = 0.0;
    let mut theirs = 0.0;
    let mut shares = Vec::new();
    prepare_for_lines(&mut scene.grid);
    for _ in 0..trips {
        for frame in 0..if is_live { FRAMES_A_TRIP } else { 0 } {
            let edit = scene.random_edit(frame % 2 == 0);
            scene.grid.edit(edit).unwrap();
            scene.grid.prepare(&Mover::default(), FRAME_BUDGET).unwrap();
        }
        let trip = [scene.random_floor(), scene.random_floor()];
        let (their_time, exact) = timed(|| plain.route(&scene.peer, trip));
        let (our_time, found) = timed(|| find(&scene.grid, trip.map(|cell| scene.position(cell)), &mut route));
        assert_eq!(found.is_some(), exact.is_some());
        if let Some((found, exact)) = found.zip(exact).filter(|_| trip[0] != trip[1]) {
            ours += our_time;
            theirs += their_time;
            shares.push(found / exact);
        }
    }
    (theirs / ours, shares)
}
