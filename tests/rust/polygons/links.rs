//! Helper edges and leaps on trips that cross many districts.

use super::scene::Kind;
use super::*;

const SIDE: f32 = 70.0;

/// Houses and low crates at any angle, for a body that jumps or not.
fn town(degrees: f32, body: Body) -> (Scene, Grid) {
    let (mut scene, mut rng) = (Scene::new(degrees, Vec2::ZERO), Pcg64Mcg::seed_from_u64(5));
    scene.add_ground([0.0, SIDE], [0.0, SIDE]);
    for block in (0..25).map(|number| Vec2::new((number % 5) as f32, (number / 5) as f32) * 14.0) {
        let [house, beside] = [(8.0, 6.0), (2.5, 1.5)]
            .map(|(at, side)| Outline::rectangle(block + at, Vec2::splat(side), rng.random_range(0.0..3.0)));
        scene.add_obstacle(house, Kind::Wall);
        scene.add_solid(beside, [0.0, 0.9]);
    }
    let grid = scene.bake(body);
    (scene, grid)
}

/// Between crossroads.
fn trips(scene: &Scene) -> Vec<[Vec3; 2]> {
    let mut rng = Pcg64Mcg::seed_from_u64(6);
    let mut along = || rng.random_range(0..5) as f32 * 14.0 + 0.7;
    (0..120).map(|_| [(); 2].map(|()| scene.at(along(), 0.0, along()))).collect()
}

/// Each would take five seconds to walk.
fn add_helper_edges(scene: &Scene, grid: &mut Grid, price: f64) {
    let mut rng = Pcg64Mcg::seed_from_u64(7);
    let mut count = 0;
    while count < 200 {
        let [x, z] = [(); 2].map(|()| rng.random_range(1.0..SIDE - 5.0));
        let [from, to] = [scene.at(x, 0.0, z), scene.at(x + 4.0, 0.0, z + 3.0)];
        count += usize::from(grid.add(HelperEdge::two_way(from, to, Price::Seconds(seconds(price)))).is_ok());
    }
}

fn routes(grid: &Grid, trips: &[[Vec3; 2]], style: RouteStyle) -> Vec<Route> {
    trips.iter().map(|&ends| find(grid, &query(ends, style)).unwrap()).collect()
}

#[test]
fn helper_edges_that_save_nothing_change_no_route() {
    for degrees in [0.0, 25.0] {
        let (scene, mut grid) = town(degrees, Body::default());
        let before = routes(&grid, &trips(&scene), RouteStyle::AnyAngle);
        add_helper_edges(&scene, &mut grid, 20.0);
        assert_eq!(routes(&grid, &trips(&scene), RouteStyle::AnyAngle), before);
    }
}

#[test]
fn helper_edges_that_save_time_are_taken() {
    for degrees in [0.0, 25.0] {
        let (scene, mut grid) = town(degrees, Body::default());
        add_helper_edges(&scene, &mut grid, 1.0);
        let [ours, exact] = [RouteStyle::AnyAngle, RouteStyle::Cells].map(|style| routes(&grid, &trips(&scene), style));
        let mut faults = Faults::default();
        for (ours, exact) in ours.iter().zip(&exact).map(|(ours, exact)| (ours.seconds().get(), exact.seconds().get()))
        {
            faults.check(ours <= 1.1 * exact + 0.2, || format!("{ours} s, and {exact} s by cells"));
        }
        faults.assert_none();
        let rides = ours.iter().filter(|route| route.points().iter().any(|point| point.helper_edge.is_some()));
        assert!(rides.count() > ours.len() / 2);
    }
}

#[test]
fn preparing_changes_no_route_among_leaps_and_helper_edges() {
    let jumper = Body { drop_height: 3.0, ..Body::default().with_jump_height(1.2) };
    for price in [1.0, 4.9, 8.0] {
        let (scene, mut grid) = town(25.0, jumper);
        add_helper_edges(&scene, &mut grid, price);
        let mut trips = trips(&scene);
        let crates = scene.solids[1..].iter().map(|(outline, _)| on_the_ground(outline.center).with_y(0.9));
        trips.iter_mut().zip(crates).for_each(|(trip, top)| trip[1] = top);
        let before = routes(&grid, &trips, RouteStyle::AnyAngle);
        grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
        assert_eq!(routes(&grid, &trips, RouteStyle::AnyAngle), before);
    }
}
