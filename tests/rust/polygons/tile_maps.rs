//! Routes at any angle on tile maps with hills, helper edges and a shut yard.

use super::*;

#[test]
fn a_route_goes_round_a_steep_hill_where_that_is_quicker() {
    const SIDE: usize = 200;
    let height = |x: usize, z: usize| 10.0 + 10.0 * (x as f32 / 11.0).sin() * (z as f32 / 13.0).sin();
    let heights: Vec<f32> = (0..SIDE * SIDE).map(|cell| height(cell % SIDE, cell / SIDE)).collect();
    let mut grid = Grid::new(GridOptions::default()).unwrap();
    let map = FloorMap { width: SIDE as u32, depth: SIDE as u32, heights: Some(&heights), ..FloorMap::default() };
    grid.set_floors(&map).unwrap();
    let mut rng = Pcg64Mcg::seed_from_u64(0);
    let mut somewhere = || {
        let [x, z] = [(); 2].map(|()| rng.random_range(0..SIDE));
        at(x as i32, z as i32).with_y(height(x, z))
    };
    let time = |ends, style| find(&grid, &query(ends, style)).unwrap().seconds().get();
    let trips = (0..200).map(|_| [somewhere(), somewhere()]);
    let shares = trips.map(|ends| time(ends, RouteStyle::AnyAngle) / time(ends, RouteStyle::Cells));
    let slower: Vec<f64> = shares.filter(|&share| share > 1.02).collect();
    assert!(slower.len() <= 2, "{slower:?}");
}

#[test]
fn helper_edges_that_are_no_quicker_than_walking_leave_a_trip_as_it_was() {
    let is_street = |x: i32, z: i32| !(7..15).contains(&(x % 20)) || !(7..15).contains(&(z % 20));
    let mut grid = level(&plan(256, 256, is_street));
    let trip = query([at(1, 1), at(241, 240)], RouteStyle::AnyAngle);
    let before = find(&grid, &trip).unwrap().seconds().get();
    let mut rng = Pcg64Mcg::seed_from_u64(0);
    for [x, z] in (0..3000).map(|_| [(); 2].map(|()| rng.random_range(0..250))) {
        if is_street(x, z) && is_street(x + 4, z + 3) {
            grid.add(HelperEdge::two_way(at(x, z), at(x + 4, z + 3), Price::Seconds(seconds(20.0)))).unwrap();
        }
    }
    let after = find(&grid, &trip).unwrap();
    assert!(after.points().iter().all(|point| point.gait == Gait::Walk));
    assert!(after.seconds().get() < 1.01 * before, "{:?} after {before}", after.seconds());
}

/// A prepared map whose yard around (40, 40) has just been shut.
fn with_a_shut_yard(side: i32) -> Grid {
    let is_open = |x: i32, z: i32| (x - 40).abs().max((z - 40).abs()) != 3 || (x, z) == (43, 40);
    let mut grid = level(&plan(side, side, is_open));
    find(&grid, &query([at(1, 1), at(40, 40)], RouteStyle::AnyAngle)).unwrap();
    grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
    grid.add(Area::blocker(slab(at(43, 40), 1.0, 1.0))).unwrap();
    grid.prepare(&Mover::default(), Budget::new(4000)).unwrap();
    grid
}

#[test]
fn a_shut_yard_is_settled_with_about_as_much_work_on_a_large_map_as_on_a_small_one() {
    let slices = |side| {
        let (grid, mut job) = (with_a_shut_yard(side), RouteJob::default());
        job.start(&grid, &RouteQuery { closest: true, ..query([at(1, 1), at(40, 40)], RouteStyle::AnyAngle) }).unwrap();
        (1..).find(|_| job.advance(&grid, Budget::new(100)).unwrap().is_done()).unwrap()
    };
    let [small, large] = [128, 768].map(slices);
    assert!(large <= 4 * small, "{large} slices against {small}");
}

#[test]
fn a_follower_sent_into_a_shut_yard_stops_at_its_wall() {
    let (grid, mut position) = (with_a_shut_yard(128), at(1, 1));
    let mut follower = Follower::new(FollowerOptions { mover: mover(5.0), ..FollowerOptions::default() }).unwrap();
    follower.set_destination(at(40, 40)).unwrap();
    let mut state = AgentState::Idle;
    for _ in 0..200 {
        let steering = follower.step(&grid, position, Footing::Weightless, seconds(0.1)).unwrap();
        position += steering.velocity * 0.1;
        state = steering.state;
    }
    assert_eq!(state, AgentState::NoRoute);
    assert!((position.distance(at(40, 40)) - 4.0).abs() < 0.2, "{position}");
}

#[test]
fn a_body_keeps_its_radius_from_a_wall_beside_a_blocker() {
    let (mut faults, mut rng) = (Faults::default(), Pcg64Mcg::seed_from_u64(0));
    let mut grid = level(&plan(7, 7, |x, z| (x, z) != (3, 3)));
    let mover = Mover::default().with_body(grid.add_body(Body::default()).unwrap());
    let wall = Outline::between([3.0, 4.0], [3.0, 4.0]);
    for _ in 0..400 {
        let center = wall.center + Vec2::from_angle(rng.random_range(0.0..6.3)) * rng.random_range(0.8..2.2);
        let blocker = Outline::disc(center, rng.random_range(0.2..1.0));
        let id = grid.add(Area::blocker(blocker.shape())).unwrap();
        let scout = grid.scout(&mover).unwrap();
        let around = (0..200).map(|number| wall.center + Vec2::from_angle(number as f32 / 31.8) * 0.72);
        let nearest = around.map(|point| scout.nearest_point(on_the_ground(point)).unwrap());
        let spare =
            nearest.map(|point| wall.distance_to(in_plan(point))).fold(f32::MAX, f32::min) - Body::default().radius;
        faults.check(spare >= -SKIN, || format!("{spare} beside {blocker:?}"));
        drop(scout);
        grid.remove(id).unwrap();
    }
    faults.assert_none();
}

#[test]
fn a_body_keeps_its_radius_from_the_end_of_a_fence() {
    let mut grid = level(&open(8, 8));
    let mover = Mover::default().with_body(grid.add_body(Body::default()).unwrap());
    grid.add(Fence::new(FencePlace::Along(Vec3::new(0.0, 0.0, 4.0), Vec3::new(5.0, 0.0, 4.0)))).unwrap();
    let route = find(&grid, &RouteQuery { mover, ..query([at(1, 3), at(1, 4)], RouteStyle::AnyAngle) }).unwrap();
    let fence = Outline::between([0.0, 5.0], [4.0, 4.0]);
    for leg in route.points().windows(2) {
        let spare = fence.distance_to_line([leg[0].position, leg[1].position].map(in_plan)) - Body::default().radius;
        assert!(spare >= -SKIN, "{spare} on {leg:?}");
    }
}

fn tiles_for_a_body(side: usize) -> (Grid, Mover) {
    let mut grid = level(&open(side, side));
    let mover = Mover::default().with_body(grid.add_body(Body::default()).unwrap());
    (grid, mover)
}

#[test]
fn a_gap_between_blockers_is_open_to_a_body_on_tiles_if_it_is_a_tile_wider() {
    let (mut faults, mut rng) = (Faults::default(), Pcg64Mcg::seed_from_u64(0));
    let (mut grid, mover) = tiles_for_a_body(20);
    for trial in 0..1000 {
        let [x, z, angle] = [10.0..11.0, 10.0..11.0, 0.0..6.3].map(|range| rng.random_range(range));
        let (center, width, along) =
            (Vec2::new(x, z), [0.75, 1.81, 1.9, 2.03, 2.5][trial % 5], Vec2::from_angle(angle));
        let depth = [0.05, 1.0, 6.0][trial % 3];
        let jamb = |side: f32| match trial % 2 {
            0 => Outline::rectangle(center + along * side * (width / 2.0 + 10.0), Vec2::new(20.0, depth), angle),
            _ => Outline::disc(center + along * side * (width / 2.0 + 15.0), 15.0),
        };
        let ids = [-1.0, 1.0].map(|side| grid.add(Area::blocker(jamb(side).shape())).unwrap());
        let ends = [-7.0, 7.0].map(|side| on_the_ground(center + along.perp() * side));
        let is_open = find(&grid, &RouteQuery { mover, ..query(ends, RouteStyle::AnyAngle) }).is_some();
        faults.check(is_open == (width > 1.8), || {
            let by_cells = find(&grid, &RouteQuery { mover, ..query(ends, RouteStyle::Cells) }).is_some();
            format!("trial {trial}: {width} wide at {center} and {angle}; {by_cells} by cells")
        });
        ids.into_iter().for_each(|id| grid.remove(id).unwrap());
    }
    faults.assert_none();
}

#[test]
fn a_body_on_tiles_stops_about_its_radius_from_a_blocker() {
    let (mut faults, mut rng) = (Faults::default(), Pcg64Mcg::seed_from_u64(0));
    let (mut grid, mover) = tiles_for_a_body(20);
    let mut early = 0;
    for trial in 0..600 {
        let [x, z, width, depth, angle] =
            [10.0..11.0, 10.0..11.0, 0.1..4.0, 0.1..2.0, 0.0..6.3].map(|range| rng.random_range(range));
        let center = Vec2::new(x, z);
        let blocker = if trial % 2 == 0 {
            Outline::disc(center, depth)
        } else {
            Outline::rectangle(center, Vec2::new(width, depth), angle)
        };
        let id = grid.add(Area::blocker(blocker.shape())).unwrap();
        for from in (0..40).map(|number| center + Vec2::from_angle(number as f32 / 6.37) * 7.0) {
            let hit =
                grid.scout(&mover).unwrap().cast_ray(on_the_ground(from), on_the_ground(center)).unwrap().unwrap();
            let spare = blocker.distance_to(in_plan(hit.position)) - Body::default().radius;
            faults.check((-SKIN..=1.5).contains(&spare), || format!("{spare} from {blocker:?}"));
            early += usize::from(spare > 0.5);
        }
        grid.remove(id).unwrap();
    }
    assert!(early < faults.trials / 100, "{early} of {} rays stop half a tile early", faults.trials);
    faults.assert_none();
}

#[test]
fn mud_and_helper_edges_cost_a_body_on_tiles_no_detour() {
    let (mut faults, mut rng) = (Faults::default(), Pcg64Mcg::seed_from_u64(0));
    let (mut grid, mover) = tiles_for_a_body(100);
    for trial in 0..400 {
        let [from, to] = [(); 2].map(|()| at(rng.random_range(10..90), rng.random_range(10..90)));
        let id = if trial % 2 == 0 {
            let shape = Outline::disc(in_plan(from.midpoint(to)), 5.0).shape();
            grid.add(Area { shape, effect: Effect::Cover(Surface::costing(4.0).unwrap()), user_data: 0 })
        } else {
            let ends = [(0.3, 3.0), (0.7, -3.0)].map(|(share, aside)| from.lerp(to, share) + Vec3::X * aside);
            grid.add(HelperEdge::two_way(ends[0], ends[1], Price::Seconds(seconds(rng.random_range(0.0..9.0)))))
        };
        let Ok(id) = id else { continue };
        let time = |style| find(&grid, &RouteQuery { mover, ..query([from, to], style) }).unwrap().seconds().get();
        let [ours, by_cells] = [RouteStyle::AnyAngle, RouteStyle::Cells].map(time);
        faults.check(ours <= 1.004 * by_cells, || format!("trial {trial}: {ours} s, and {by_cells} s by cells"));
        grid.remove(id).unwrap();
    }
    faults.assert_none();
}
