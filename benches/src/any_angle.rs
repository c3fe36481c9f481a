//! Routes at any angle: against Detour on levels of triangles, and against the exact answers on tiles.

#[path = "../../tests/rust/support/visibility.rs"]
mod visibility;

use wendway::*;

use self::visibility::Visibility;
use crate::live::{FRAMES_A_TRIP, PlainAStar};
use crate::maps::{self, Ground};
use crate::measure::{Table, mean, median, quickest, timed};
use crate::meshes::{Triangles, trips, walker};
use crate::navmesh::Navmesh;
use crate::scene::{FRAME_BUDGET, Scene};

pub fn all() {
    against_detour();
    on_flat_tiles();
    on_mud_and_hills();
}

/// As in a game that asks only for routes at any angle.
pub fn prepare_for_lines(grid: &mut Grid) {
    let place = grid.position_of(grid.floors(&Mover::default()).unwrap()[0]);
    find(grid, [place; 2], true, &mut Route::default()).unwrap();
    grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
}

fn find(grid: &Grid, [from, to]: [Vec3; 2], any_angle: bool, route: &mut Route) -> Option<f64> {
    let style = if any_angle { RouteStyle::AnyAngle } else { RouteStyle::Straightened };
    let found = grid.find_route(&RouteQuery { ends: Ends::Between(from, to), style, ..RouteQuery::default() }, route);
    found.ok().map(|()| route.seconds().get())
}

fn length_in_plan(points: impl Iterator<Item = Vec3> + Clone) -> f64 {
    points.clone().zip(points.skip(1)).map(|(a, b)| f64::from((b - a).with_y(0.0).length())).sum()
}

/// Recast's own meshes, and Moving AI maps at 1.2 units a cell.
pub fn levels() -> impl Iterator<Item = (&'static str, Triangles)> {
    let maps = ["da2/ht_chantry", "dao/den520d", "dao/brc202d", "cities/Berlin_0_256", "sc1/IceFloes"];
    let level = |name: &'static str| match name.split_once('/') {
        Some((_, short)) => (short, Triangles::of_map(maps::read(format!("movingai/{name}.map")))),
        None => (name, Triangles::read(name)),
    };
    ["nav_test", "undulating"].into_iter().chain(maps).filter(|name| maps::is_wanted(name)).map(level)
}

pub fn against_detour() {
    let mut table = Table::new(&[
        "Level",
        "Detour, µs",
        "Wendway, µs",
        "Ratio",
        "Ratio, live",
        "An edit, µs",
        "Straightened, µs",
        "Length, ours / Detour's",
        "Points, ours / Detour's",
        "Indexes, B a floor",
    ]);
    for (name, triangles) in levels() {
        let mut navmesh = Navmesh::build(&triangles);
        let mut grid = triangles.bake(walker());
        let mut route = Route::default();
        prepare_for_lines(&mut grid);
        let bytes = grid.stats().index_bytes as f64 / grid.floors(&Mover::default()).unwrap().len() as f64;
        let mut trips = trips(&grid, 1000);
        trips.retain(|&trip| !navmesh.route(trip).is_empty() && find(&grid, trip, true, &mut route).is_some());
        trips.truncate(300);
        let (mut lengths, mut points) = (Vec::new(), [0, 0]);
        for &trip in &trips {
            let theirs = navmesh.route(trip);
            find(&grid, trip, true, &mut route);
            lengths.push(
                length_in_plan(route.points().iter().map(|point| point.position))
                    / length_in_plan(theirs.iter().copied()),
            );
            points = [points[0] + route.points().len(), points[1] + theirs.len()];
        }

        let cart = |frame: usize| Area::blocker(Shape::cuboid(trips[frame * 7 % trips.len()][0] + Vec3::X, Vec3::ONE));
        let round = |_| {
            let theirs = timed(|| trips.iter().map(|&trip| navmesh.route(trip).len()).sum::<usize>()).0;
            let ours = timed(|| trips.iter().filter_map(|&trip| find(&grid, trip, true, &mut route)).count()).0;
            let (id, mut live) = (grid.add(cart(0)).unwrap(), [0.0; 3]);
            for (frame, &trip) in trips.iter().enumerate() {
                let edit = || {
                    grid.replace(id, cart(frame + 1))
                        .and_then(|()| grid.prepare(&Mover::default(), Budget::new(20_000)))
                };
                live[0] += timed(edit).0;
                live[1] += timed(|| navmesh.route(trip).len()).0;
                live[2] += timed(|| find(&grid, trip, true, &mut route)).0;
            }
            grid.remove(id).and_then(|()| grid.prepare(&Mover::default(), Budget::UNLIMITED)).unwrap();
            [theirs, ours].into_iter().chain(live).map(|time| time / trips.len() as f64).collect()
        };
        let [theirs, ours, edit, theirs_live, ours_live] = (0..5).map(round).reduce(quickest).unwrap()[..] else {
            unreachable!()
        };
        grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
        let straightened = timed(|| trips.iter().filter_map(|&trip| find(&grid, trip, false, &mut route)).count()).0;
        let (straightened, points) = (straightened / trips.len() as f64, points[0] as f64 / points[1] as f64);
        table.row(
            name,
            &[
                theirs,
                ours,
                theirs / ours,
                theirs_live / ours_live,
                edit,
                straightened,
                median(&lengths),
                points,
                bytes,
            ],
        );
    }
    table.geometric_mean();
}

pub fn on_flat_tiles() {
    let mut table = Table::new(&[
        "Map",
        "Over the true shortest, %: mean",
        "worst",
        "Trips slower than by cells",
        "Times quicker than plain A*",
    ]);
    for name in maps::live_names() {
        let mut scene = maps::on(name, Ground::Flat).with_random_trips(12);
        let truth = Visibility::new(scene.peer.width, scene.peer.costs.iter().map(|&cost| cost > 0.0).collect());
        let mut route = Route::default();
        let excess = |trip: &[usize; 2]| {
            let [from, to] = trip.map(|cell| scene.peer.xz(cell)).map(|(x, z)| [x as i64, z as i64]);
            let ours = find(&scene.grid, trip.map(|cell| scene.position(cell)), true, &mut route).unwrap();
            100.0 * (ours / truth.shortest(from, to).unwrap() - 1.0)
        };
        // The others have too many corners for that.
        let has_few_corners = !["random512-10-0", "maze512-4-0", "8room_000"].contains(&name);
        let excesses: Vec<f64> =
            if has_few_corners { scene.trips.iter().map(excess).collect() } else { vec![f64::NAN] };
        let (ratio, shares) = race(&mut scene, false, 300);
        let slower = shares.iter().filter(|&&share| share > 1.0 + 1e-5).count();
        table.row(name, &[mean(&excesses), excesses.into_iter().fold(f64::NAN, f64::max), slower as f64, ratio]);
    }
}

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
        let (our_time, found) = timed(|| find(&scene.grid, trip.map(|cell| scene.position(cell)), true, &mut route));
        assert_eq!(found.is_some(), exact.is_some());
        if let Some((found, exact)) = found.zip(exact).filter(|_| trip[0] != trip[1]) {
            ours += our_time;
            theirs += their_time;
            shares.push(found / exact);
        }
    }
    (theirs / ours, shares)
}
