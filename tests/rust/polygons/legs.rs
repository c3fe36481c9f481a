//! What a route says can be walked, every other call says too.

use super::grounds::Ground;
use super::*;

fn with_mud(mut ground: Ground) -> Ground {
    let mut rng = Pcg64Mcg::seed_from_u64(ground.seed);
    for _ in 0..8 {
        let size = Vec3::new(rng.random_range(0.5..4.0), 2.0, rng.random_range(0.5..4.0));
        let shape = Shape::Box { center: ground.somewhere(rng.random()), size, yaw: rng.random_range(0.0..3.0) };
        let mud = Surface { cost: CostFactor::new(3.0).unwrap(), ..Surface::default() };
        ground.grid.add(Area { effect: Effect::Cover(mud), ..Area::blocker(shape) }).unwrap();
    }
    Ground { name: ground.name + " with mud", ..ground }
}

fn with_fences(mut ground: Ground) -> Ground {
    let mut rng = Pcg64Mcg::seed_from_u64(ground.seed);
    for _ in 0..6 {
        let from = ground.somewhere(rng.random());
        let to = from + Vec3::new(rng.random_range(-5.0..5.0), 0.0, rng.random_range(-5.0..5.0));
        // One that leaves the ground may be refused.
        ground.grid.add(Fence { one_way: rng.random_bool(0.7), ..Fence::new(FencePlace::Along(from, to)) }).ok();
    }
    Ground { name: ground.name + " with fences", ..ground }
}

const GODOT_DEMOS: [&str; 2] = ["navigation_2d", "navigation_3d"];

#[track_caller]
fn assert_fresh_routes_stand(grounds: impl Iterator<Item = Ground>, count: u64) {
    let mut faults = Faults::default();
    for ground in grounds {
        for route in ground.routes(count) {
            let (state, points) = (ground.grid.check_route(&route, 0).unwrap(), route.points());
            let ends = [points[0].position, points[points.len() - 1].position];
            faults.check(state.stands(), || format!("{}: {state:?} between {ends:?}", ground.name));
        }
    }
    faults.assert_none();
}

#[test]
fn a_fresh_route_on_an_imported_navmesh_stands() {
    let fenced = (6..12).map(Ground::ragged_navmesh).map(with_fences);
    assert_fresh_routes_stand((0..6).map(Ground::ragged_navmesh).chain(fenced), 150);
}

#[test]
fn a_fresh_route_on_a_muddy_navmesh_stands() {
    let muddy = |seed| with_mud(Ground::ragged_navmesh(seed));
    let seeds = (1..24).step_by(2);
    assert_fresh_routes_stand(
        seeds.map(|seed| if seed & 2 == 0 { muddy(seed) } else { with_fences(muddy(seed)) }),
        150,
    );
}

#[test]
#[ignore = "needs Godot's demos: see docs/contributing.md"]
fn a_fresh_route_on_a_navmesh_of_godot_s_stands() {
    assert_fresh_routes_stand(GODOT_DEMOS.into_iter().map(Ground::godot_demo), 1000);
}

fn try_rays_along_legs(ground: &Ground, count: u64, faults: &mut Faults) {
    let scout = ground.grid.scout(&ground.mover).unwrap();
    for route in ground.routes(count) {
        for leg in route.points().windows(2) {
            let (from, to) = (leg[0].position, leg[1].position);
            let hit = scout.cast_ray(from, to).unwrap();
            faults.check(hit.is_none(), || format!("{}: {hit:?} from {from} to {to}", ground.name));
        }
    }
}

#[test]
fn no_leg_of_a_route_stops_a_ray_wherever_the_grid_lies() {
    let mut faults = Faults::default();
    for mut ground in (0..3).flat_map(Ground::of_each_kind) {
        for distance in [0.0, 100.0, 1000.0, 20000.0] {
            let (x_axis, z_axis) = (Vec3::new(0.8, 0.0, 0.6), Vec3::new(-0.6, 0.0, 0.8));
            let origin = Vec3::new(distance, 0.0, distance);
            ground.grid.set_transform(Transform { x_axis, y_axis: Vec3::Y, z_axis, origin }).unwrap();
            try_rays_along_legs(&ground, 40, &mut faults);
        }
    }
    faults.assert_none();
}

#[test]
fn no_leg_of_a_route_stops_a_ray_where_a_plank_slants_through_the_floor() {
    let mut faults = Faults::default();
    (0..40).map(Ground::side_view).for_each(|ground| try_rays_along_legs(&ground, 60, &mut faults));
    faults.assert_none();
}

/// How many frames a follower takes along a route, if it takes no more than a second longer than that should.
fn frames_along(ground: &Ground, route: &Route, is_slid: bool) -> Option<usize> {
    let (scout, points) = (ground.grid.scout(&ground.mover).unwrap(), route.points());
    let mut follower = Follower::new(FollowerOptions { mover: ground.mover, ..FollowerOptions::default() }).unwrap();
    follower.set_destination(points[points.len() - 1].position).unwrap();
    let mut position = points[0].position;
    (0..((route.seconds().get() as f32 + 1.0) / FRAME) as usize).find(|_| {
        let steering = follower.step(&ground.grid, position, Footing::Weightless, seconds(FRAME.into())).unwrap();
        let end = position + steering.velocity * FRAME;
        position = if is_slid { scout.slide(position, end).unwrap() } else { end };
        steering.events.contains(FollowerEvents::ARRIVED)
    })
}

#[track_caller]
fn assert_slides_cost_a_follower_few_frames(grounds: impl Iterator<Item = Ground>, count: u64) {
    let mut faults = Faults::default();
    for ground in grounds {
        for route in ground.routes(count) {
            let frames = [false, true].map(|is_slid| frames_along(&ground, &route, is_slid));
            let is_about_as_quick = frames[0].zip(frames[1]).is_some_and(|(free, slid)| slid <= free + 8);
            let start = route.points()[0].position;
            faults.check(is_about_as_quick, || format!("{}: {frames:?} from {start}", ground.name));
        }
    }
    faults.assert_none();
}

#[test]
fn polygons_join_every_floor_that_steps_do() {
    let mut faults = Faults::default();
    for Ground { name, grid, mover, .. } in (0..2).flat_map(Ground::of_each_kind) {
        let start = grid.scout(&mover).unwrap().random_point(Scatter::Anywhere, 0).unwrap();
        let mut field = Field::default();
        field.start(&grid, &FieldQuery { places: &[start], mover, outward: true, ..FieldQuery::default() }).unwrap();
        let cells: Vec<Cell> = field.reached(&grid).unwrap().iter().map(|floor| floor.cell).collect();
        let columns: std::collections::BTreeSet<_> = cells.iter().map(|cell| (cell.x, cell.z)).collect();
        let is_by_an_edge = |cell: &&Cell| [-1, 1].iter().any(|dx| !columns.contains(&(cell.x + dx, cell.z)));
        for goal in cells.iter().filter(is_by_an_edge).map(|&cell| grid.position_of(cell)) {
            let route = find(&grid, &RouteQuery { mover, ..query([start, goal], RouteStyle::AnyAngle) });
            faults.check(route.is_some(), || format!("{name}: no route to {goal}"));
        }
    }
    faults.assert_none();
}

#[test]
fn a_follower_that_is_moved_by_slides_gets_round_every_spike() {
    assert_slides_cost_a_follower_few_frames((1..5).flat_map(Ground::of_each_kind), 40);
}

#[test]
fn a_follower_that_is_moved_by_slides_keeps_off_the_islands_beside_its_way() {
    assert_slides_cost_a_follower_few_frames([0, 5, 6].into_iter().map(Ground::ragged_navmesh), 40);
}

#[test]
#[ignore = "needs Godot's demos: see docs/contributing.md"]
fn a_follower_that_is_moved_by_slides_gets_across_the_navmeshes_of_godot_s() {
    assert_slides_cost_a_follower_few_frames(GODOT_DEMOS.into_iter().map(Ground::godot_demo), 120);
}
