//! Rays, walls, random points and sight, against plain geometry.

use super::lines::{hills, on_the_hills};
use super::*;

fn heading(rng: &mut Pcg64Mcg) -> Vec3 {
    let Vec2 { x, y } = Vec2::from_angle(rng.random_range(0.0..6.3));
    Vec3::new(x, 0.0, y)
}

#[test]
fn a_ray_and_a_slide_stop_where_the_body_meets_a_wall() {
    let mut hits = 0;
    for seed in 0..12 {
        let mut yard = Yard::new(seed);
        for _ in 0..200 {
            let (from, way) = (yard.spot(), heading(&mut yard.rng));
            let (scout, to) = (yard.grid.scout(&Mover::default()).unwrap(), from + way * 20.0);
            let hit = scout.cast_ray(from, to).unwrap();
            let end = hit.map_or(to, |hit| hit.position);
            assert!(samples(&[from, end], 0.05).all(|point| yard.fits(point, 0.499)), "seed {seed}: {from} to {to}");
            let slid = scout.slide(from, to).unwrap();
            assert!(yard.fits(slid, 0.499), "seed {seed}: {from} to {to}");
            assert!(slid.distance(to) <= end.distance(to) + 1e-3, "seed {seed}: {from} to {to}");
            let Some(Hit { position, normal, distance, .. }) = hit else { continue };
            assert!(position.distance(from + way * distance) < 1e-3, "seed {seed}: {hit:?}");
            assert!(
                [0.0003, 0.002, 0.05].iter().any(|&on| !yard.fits(position + way * on, 0.5)),
                "seed {seed}: {hit:?}"
            );
            assert!(normal.dot(way) < 0.0, "seed {seed}: {hit:?}");
            assert!(!yard.fits(position - normal * 0.01, 0.5001), "seed {seed}: {hit:?}");
            hits += 1;
        }
    }
    assert!(hits > 1000, "{hits}");
}

/// A room whose wall runs through the origin at an angle, with the open side toward the normal.
fn slanted_room(angle: f32) -> (Grid, Vec3, Vec3) {
    let (along, mut scenery) = (Vec2::from_angle(angle), Scenery::new());
    scenery.add(Collider::new(Geometry::Circle(14.0)).with_role(Role::Floor)).unwrap();
    scenery.add(Collider::new(Geometry::Segment { from: along * -20.0, to: along * 20.0, radius: 0.0 })).unwrap();
    let mut grid = Grid::for_bodies(&[Body::default()], Layout::default()).unwrap();
    grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
    (grid, Vec3::new(along.x, 0.0, along.y), Vec3::new(-along.y, 0.0, along.x))
}

#[test]
fn a_body_slides_along_a_wall_at_any_angle_and_is_told_its_normal() {
    for angle in (0..12).map(|n| n as f32 * 0.27) {
        let (grid, along, normal) = slanted_room(angle);
        let (scout, mut position) = (grid.scout(&Mover::default()).unwrap(), normal - along * 6.0);
        for _ in 0..200 {
            position = scout.slide(position, position + along * 0.06 - normal * 0.03).unwrap();
            assert!(position.dot(normal) > 0.39, "{angle}: {position}");
        }
        assert!(position.dot(along) > 3.0, "{angle}: {position}");
        assert!(position.dot(normal) < 0.7, "{angle}: {position}");
        for start in (-20..20).map(|n| normal * 3.0 + along * n as f32 * 0.13) {
            let [ray, wall] = [scout.cast_ray(start, start - normal * 5.0), scout.nearest_wall(start, 5.0)]
                .map(|hit| hit.unwrap().unwrap());
            assert!(ray.normal.dot(normal) > 0.999, "{angle}: {ray:?}");
            for hit in [ray, wall] {
                assert!(hit.normal.dot(normal) > 0.93, "{angle}: {hit:?}");
                assert!((2.25..2.61).contains(&hit.distance), "{angle}: {hit:?}");
            }
        }
    }
}

#[test]
fn the_nearest_wall_and_the_nearest_point_are_those_of_a_look_at_every_cell() {
    for seed in 0..8 {
        let mut yard = Yard::new(seed);
        let cells: Vec<_> = (-1..=yard.width).flat_map(|x| (-1..91).map(move |z| (x, z))).collect();
        for _ in 0..40 {
            let position = yard.spot();
            let far = yard.spot() + heading(&mut yard.rng) * yard.rng.random_range(0.0_f32..7.0).exp();
            let scout = yard.grid.scout(&Mover::default()).unwrap();
            let gap = |&(x, z): &(i32, i32)| ((at(x, z) - position).abs() - 1.0).max(Vec3::ZERO).length();
            let expected = cells.iter().filter(|&&(x, z)| !yard.has(x, z)).map(gap).fold(f32::MAX, f32::min);
            let wall = scout.nearest_wall(position, 99.0).unwrap().unwrap();
            assert!((wall.distance - expected).abs() < 1e-3);
            assert!((wall.position + wall.normal * expected).distance(position) < 0.02);
            assert!(expected < 0.1 || scout.nearest_wall(position, expected - 0.01) == Ok(None));

            let by_middles = cells
                .iter()
                .filter(|&&(x, z)| yard.has(x, z))
                .map(|&(x, z)| at(x, z).distance(far))
                .fold(f32::MAX, f32::min);
            let nearest = scout.nearest_point(far).unwrap();
            assert!(yard.fits(nearest, 0.499), "seed {seed}: {far}");
            assert!(nearest.distance(far) <= by_middles + 1e-3, "seed {seed}: {far}");
            assert!(!yard.fits(far, 0.5) || nearest.distance(far) < 1e-4);
        }
    }
}

#[test]
fn the_nearest_reachable_point_is_on_this_side() {
    let grid = level(&plan(30, 20, |x, _| x != 10));
    let (scout, beyond) = (grid.scout(&Mover::default()).unwrap(), Vec3::new(70.0, 0.0, 7.25));
    assert_eq!(scout.nearest_point(beyond), Ok(Vec3::new(29.5, 0.0, 7.25)));
    assert_eq!(scout.nearest_reachable_point(beyond, at(0, 0)), Ok(Vec3::new(9.5, 0.0, 7.25)));
    assert_no_route(
        grid.scout(&Mover { shape: MoverShape::Square(16), ..Mover::default() })
            .unwrap()
            .nearest_reachable_point(beyond, at(0, 0)),
    );
    assert_no_route(level("#").scout(&Mover::default()).unwrap().nearest_point(beyond));
}

#[test]
fn the_ground_is_found_from_any_height() {
    let grid = hills();
    let scout = grid.scout(&Mover::default()).unwrap();
    for point in samples(&[at(1, 1), at(98, 60)], 0.37).map(on_the_hills) {
        assert!(
            [-0.5, 50.0].iter().all(|&lift| scout.ground_point(point + Vec3::Y * lift).unwrap().distance(point) < 0.02)
        );
    }
}

#[test]
fn random_points_are_even_by_area() {
    // A hall of 7,000 floors and, in districts of its own and cut off, a closet of 1,000.
    let grid = level(&plan(200, 70, |x, z| x < 100 || x >= 150 && z < 20));
    let scout = grid.scout(&mover(2.0)).unwrap();
    let draw = |scatter, seed| {
        let mut points = Vec::new();
        scout.random_points(scatter, seed, 4000, |_, point| points.push(point)).map(|()| points).unwrap()
    };
    let share = |points: &[Vec3], holds: &dyn Fn(Vec3) -> bool| {
        points.iter().filter(|&&point| holds(point)).count() as f32 / 4000.0
    };
    let anywhere = draw(Scatter::WithIslands, 1);
    assert!((share(&anywhere, &|point| point.x > 100.0) - 0.125).abs() < 0.02);
    assert!(anywhere == draw(Scatter::WithIslands, 1));
    assert!(anywhere != draw(Scatter::WithIslands, 2));
    for radius in [2.0, 30.0] {
        let within = draw(Scatter::Within(at(50, 35), radius), 1);
        assert_eq!(share(&within, &|point| point.distance(at(50, 35)) <= radius), 1.0);
        assert!((share(&within, &|point| point.distance(at(50, 35)) <= radius / 2.0) - 0.25).abs() < 0.03);
    }
    assert!(share(&draw(Scatter::Within(at(99, 5), 80.0), 1), &|point| point.x > 100.0) > 0.05);
    let reachable = draw(Scatter::Reachable(at(99, 5), seconds(40.0)), 1);
    assert!(share(&reachable, &|point| point.x < 100.0 && point.distance(at(99, 5)) < 81.0) == 1.0);
    assert!(share(&reachable, &|point| point.x < 30.0) > 0.02);
    assert_no_route(scout.random_point(Scatter::Within(at(125, 60), 10.0), 1));
}

#[test]
fn sight_is_stopped_by_solids_and_not_by_drops() {
    let (mut scenery, mut rng) = (Scenery::new(), Pcg64Mcg::seed_from_u64(1));
    let boxes = [
        ([-6.0, -1.0, 0.0], [8.0, 2.0, 12.0]),
        ([6.0, -1.0, 0.0], [8.0, 2.0, 12.0]),
        ([5.0, 1.0, 2.0], [0.05, 2.0, 4.0]),
        ([-5.0, 3.0, -2.0], [3.0, 0.4, 3.0]),
    ];
    let boxes = boxes.map(|(middle, size)| (Vec3::from(middle), Vec3::from(size)));
    boxes.iter().for_each(|&(middle, size)| scenery.add(Collider::new(Geometry::Box(size)).at(middle)).unwrap());
    let mut grid = Grid::for_bodies(&[Body::default()], Layout::default()).unwrap();
    grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
    let mut counts = [0; 2];
    for _ in 0..3000 {
        let ends =
            [(); 2].map(|()| Vec3::from([-10.0..10.0, -1.0..5.0, -6.0..6.0].map(|range| rng.random_range(range))));
        let meets = |grown: f32| {
            let half =
                |size: Vec3| Vec3::select(size.cmplt(Vec3::splat(0.1)), size + grown.max(0.0), size / 2.0 + grown);
            let is_inside =
                |point: Vec3| boxes.iter().any(|&(middle, size)| (point - middle).abs().cmplt(half(size)).all());
            samples(&ends, 0.02).any(is_inside)
        };
        let is_clear_of_the_thin_wall = ends.iter().all(|end| (end.x - 5.0).abs() > 0.3);
        if meets(0.15) == meets(-0.15) && is_clear_of_the_thin_wall {
            assert_eq!(grid.is_visible(ends[0], ends[1]), Ok(!meets(0.0)), "{ends:?}");
            counts[usize::from(meets(0.0))] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 500), "{counts:?}");
}

#[test]
fn sight_is_stopped_by_hills_blockers_and_a_flat_map_s_walls() {
    let (grid, eye) = (hills(), |x, z| on_the_hills(at(x, z)) + Vec3::Y);
    assert_eq!(
        [grid.is_visible(eye(0, 0), eye(30, 0)), grid.is_visible(eye(11, 0), eye(55, 0))],
        [Ok(false), Ok(true)]
    );
    let mut grid = level(".....\n..#..");
    assert_eq!([0, 1].map(|z| grid.is_visible(at(0, z), at(4, z))), [Ok(true), Ok(false)]);
    grid.add(Area::blocker(slab(at(2, 0), 1.0, 1.0))).unwrap();
    assert_eq!([0.0, 2.0].map(|y| grid.is_visible(at(0, 0).with_y(y), at(4, 0).with_y(y))), [Ok(false), Ok(true)]);
}

#[test]
fn short_pushes_cross_a_one_way_fence_at_their_own_speed() {
    let mut tiles = level(&open(12, 12));
    let body = Mover::default().with_body(tiles.add_body(Body { height: 1.0, ..Body::default() }).unwrap());
    let baked = slanted_room(0.0).0;
    for (mut grid, movers) in [(tiles, vec![Mover::default(), body]), (baked, vec![Mover::default()])] {
        let place = FencePlace::Along(Vec3::new(6.0, 0.0, 1.0), Vec3::new(6.0, 0.0, 9.0));
        grid.add(Fence { one_way: true, ..Fence::new(place) }).unwrap();
        for mover in movers {
            let scout = grid.scout(&mover).unwrap();
            let pushed = |x: f32, step: f32| {
                (0..150).fold(Vec3::new(x, 0.0, 5.2), |here, _| scout.slide(here, here + Vec3::X * step).unwrap()).x
            };
            assert!((pushed(7.5, -0.02) - 4.5).abs() < 0.05, "{}", pushed(7.5, -0.02));
            assert!(pushed(4.5, 0.02) < 6.0);
        }
    }
}

#[test]
fn a_body_on_tiles_can_start_from_any_of_its_nearest_points() {
    let (mut grid, mut rng) = (level(&open(9, 9)), Pcg64Mcg::seed_from_u64(1));
    let mover = Mover::default().with_body(grid.add_body(Body { height: 1.0, ..Body::default() }).unwrap());
    grid.add(Area::blocker(Shape::Cylinder { center: Vec3::new(4.3, 0.0, 4.2), radius: 0.8, height: 2.0 })).unwrap();
    let scout = grid.scout(&mover).unwrap();
    for _ in 0..500 {
        let from = scout.nearest_point(at(4, 4) + heading(&mut rng) * rng.random_range(0.0..2.0)).unwrap();
        assert!(find(&grid, Ends::Between(from, at(0, 0)), &mover, any_angle()).is_ok(), "{from}");
    }
}
