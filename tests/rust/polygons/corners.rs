//! Small scenes in which an outline's straight edges could stray from the arcs round real corners.

use super::scene::Kind;
use super::*;

/// The middles of the floors at x = 17.3 pass a blocker's corner with 0.036 of a cell to spare.
fn with_a_grazed_corner() -> (Grid, [Vec3; 2]) {
    let blocker = Outline::rectangle(Vec2::new(18.006_418, 11.263_264), Vec2::new(0.533_455, 0.492_123), 1.348_037);
    let mut scene = Scene::new(0.0, Vec2::ZERO);
    scene.add_ground([14.0, 21.0], [7.0, 16.0]);
    scene.add_obstacle(blocker, Kind::Blocker);
    (scene.bake(Body::default()), [9.7, 14.9].map(|z| scene.at(17.3, 0.0, z)))
}

#[test]
fn a_route_across_mud_can_follow_a_row_of_floors_that_grazes_a_corner() {
    let (mut grid, ends) = with_a_grazed_corner();
    let mud = Outline::between([14.0, 21.0], [13.0, 14.0]).shape();
    grid.add(Area::costing(mud, CostFactor::new(2.0).unwrap())).unwrap();
    let route = find(&grid, &query(ends, RouteStyle::AnyAngle)).unwrap();
    assert!(grid.check_route(&route, 0).unwrap().stands());
}

#[test]
fn a_ray_can_follow_a_row_of_floors_that_grazes_a_corner() {
    let (grid, [from, to]) = with_a_grazed_corner();
    assert_eq!(grid.scout(&Mover::default()).unwrap().cast_ray(from, to), Ok(None));
}

#[test]
fn a_nook_between_two_corners_keeps_the_radius_from_both() {
    let body = Body::new(0.55, 1.8);
    let wall = Outline::rectangle(Vec2::new(27.366_852, 10.745_13), Vec2::new(1.713_52, 1.535_457), 2.474_596);
    let blocker = Outline::rectangle(Vec2::new(27.827_22, 8.954_635), Vec2::new(2.660_151, 1.384_11), -1.174_89);
    let mut scene = Scene::new(0.0, Vec2::ZERO);
    scene.add_ground([23.0, 31.0], [6.0, 14.0]);
    scene.add_obstacle(wall, Kind::Wall);
    scene.add_obstacle(blocker, Kind::Blocker);
    let grid = scene.bake(body);
    let nearest = grid.scout(&Mover::default()).unwrap().nearest_point(Vec3::new(26.146, 0.0, 9.871)).unwrap();
    for outline in [wall, blocker] {
        let spare = (outline.distance_to(in_plan(nearest)) - body.radius) / cell_of(&body);
        assert!(spare >= -SKIN, "{nearest} has {spare} from {outline:?}");
    }
}
