//! A push into an obstacle keeps the part of it that runs along the obstacle.

use super::scene::Kind;
use super::*;

/// Of one frame, at a speed of 4.
const STRIDE: f32 = 4.0 * FRAME;

#[test]
fn a_slide_keeps_its_speed_along_a_wall_at_any_slant() {
    let mut faults = Faults::default();
    for degrees in [0.0, 5.0, 15.0, 30.0, 45.0, 70.0] {
        let mut scene = Scene::new(degrees, Vec2::ZERO);
        scene.add_ground([-14.0, 14.0], [-2.0, 1.0]);
        scene.add_obstacle(Outline::between([-14.0, 14.0], [0.0, 1.0]), Kind::Wall);
        let grid = scene.bake(Body::default());
        let scout = grid.scout(&Mover::default()).unwrap();
        for heading in [10f32, 20.0, 45.0, 60.0, 120.0, 135.0, 160.0, 170.0] {
            let push = Vec2::from_angle(heading.to_radians()) * STRIDE;
            let mut position = scene.at(0.0, 0.0, -0.7);
            for _ in 0..180 {
                let from = position;
                position = scout.slide(from, from + scene.at(push.x, 0.0, push.y)).unwrap();
                let share = (scene.own(position) - scene.own(from)).x / push.x;
                faults.check((0.8..1.2).contains(&share), || {
                    format!("wall {degrees}°, push {heading}°: {share} at {from}")
                });
            }
        }
    }
    faults.assert_none();
}

#[test]
fn a_slide_keeps_its_speed_round_a_round_blocker() {
    let mut faults = Faults::default();
    for (radius, center) in [(0.3, [0.0, 0.0]), (0.8, [3.07, 4.13]), (1.5, [0.05, 6.0]), (3.0, [6.4, 6.5])] {
        let mut scene = Scene::new(0.0, center.into());
        scene.add_ground([-5.0, 5.0], [-5.0, 5.0]);
        scene.add_obstacle(Outline::disc(Vec2::ZERO, radius), Kind::Blocker);
        let grid = scene.bake(Body::default());
        let scout = grid.scout(&Mover::default()).unwrap();
        for heading in [-45f32, -20.0, 20.0, 45.0] {
            let mut position = scene.at(radius + 0.45, 0.0, 0.0);
            let (frames, mut covered) = (360, 0.0);
            for _ in 0..frames {
                let (from, outward) = (position, scene.own(position).normalize());
                let along = outward.perp() * heading.signum();
                let push = (along * heading.to_radians().cos() - outward * heading.to_radians().sin().abs()) * STRIDE;
                position = scout.slide(from, from + on_the_ground(push)).unwrap();
                let share = in_plan(position - from).dot(along) / push.dot(along);
                faults.check(share > 0.3, || format!("radius {radius}, push {heading}°: {share} at {from}"));
                covered += share / frames as f32;
            }
            faults.check(covered > 0.85, || format!("radius {radius}, push {heading}°: {covered} in all"));
        }
    }
    faults.assert_none();
}

fn plains() -> [(Grid, Mover); 3] {
    let mut scene = Scene::new(0.0, Vec2::ZERO);
    scene.add_ground([0.0, 20.0], [0.0, 20.0]);
    let mut tiles = level(&open(20, 20));
    let on_tiles = Mover::default().with_body(tiles.add_body(Body::default()).unwrap());
    [(scene.bake(Body::default()), Mover::default()), (tiles, on_tiles), (level(&open(20, 20)), Mover::default())]
}

#[test]
fn a_slide_round_a_blocker_ends_no_farther_off_than_the_push_is_long() {
    let (mut faults, mut rng) = (Faults::default(), Pcg64Mcg::seed_from_u64(0));
    for (mut grid, mover) in plains() {
        grid.add(Area::blocker(Outline::disc(Vec2::splat(10.2), 2.0).shape())).unwrap();
        let scout = grid.scout(&mover).unwrap();
        for _ in 0..2000 {
            let [around, heading, length] = [0.0..6.3, 0.0..6.3, 0.1..5.0].map(|range| rng.random_range(range));
            let from = scout.nearest_point(on_the_ground(10.2 + Vec2::from_angle(around) * 2.5)).unwrap();
            let moved =
                scout.slide(from, from + on_the_ground(Vec2::from_angle(heading) * length)).unwrap().distance(from);
            faults.check(moved <= length + 0.001, || format!("{moved} for {length} from {from}"));
        }
    }
    faults.assert_none();
}

#[test]
fn pushes_lead_out_from_under_a_blocker() {
    // The last ends a push just short of the polygons.
    for (width, push) in [(0.6, 0.06), (1.2, 0.06), (3.0, 0.06), (3.0, 0.0501)] {
        for (mut grid, mover) in plains() {
            let blocker = Outline::rectangle(Vec2::splat(10.5), Vec2::splat(width), 0.0);
            grid.add(Area::blocker(blocker.shape())).unwrap();
            let (scout, mut position) = (grid.scout(&mover).unwrap(), Vec3::new(10.55, 0.0, 10.5));
            for _ in 0..100 {
                let next = scout.slide(position, position + Vec3::X * push).unwrap();
                // Once over a floor of its own, it is moved onto that one's polygons.
                assert!(
                    next.distance(position) <= push + 0.71 * grid.options().cell_size.x,
                    "from {position} to {next} under {width}"
                );
                position = next;
            }
            assert!(position.x > 15.0, "{position} under {width}");
        }
    }
}

#[test]
fn a_route_round_mud_and_through_a_one_way_fence_stops_no_ray() {
    let (mut faults, mut rng) = (Faults::default(), Pcg64Mcg::seed_from_u64(0));
    for (mut grid, mover) in plains().into_iter().take(2) {
        for _ in 0..200 {
            let [post, mud] = [(); 2].map(|()| Vec2::new(rng.random_range(4.0..12.0), rng.random_range(4.0..12.0)));
            let [from, to] =
                [post.floor(), post.floor() + 4.0 * Vec2::from_angle(rng.random_range(0.0..6.3))].map(on_the_ground);
            let fence = grid.add(Fence { one_way: true, ..Fence::new(FencePlace::Along(from, to)) }).unwrap();
            let effect = Effect::Cover(Surface::costing(3.0).unwrap());
            let mud = grid.add(Area { shape: Outline::disc(mud, 1.0).shape(), effect, user_data: 0 }).unwrap();
            for trip in 0..10 {
                let mut ends = [1.5, 16.5].map(|z| Vec3::new(rng.random_range(0.5..15.5), 0.0, z));
                ends.rotate_left(trip % 2);
                let route = find(&grid, &RouteQuery { mover, ..query(ends, RouteStyle::AnyAngle) }).unwrap();
                let scout = grid.scout(&mover).unwrap();
                let hit =
                    route.points().windows(2).find_map(|leg| scout.cast_ray(leg[0].position, leg[1].position).unwrap());
                faults.check(hit.is_none(), || format!("{ends:?}: {hit:?} by {from} to {to}"));
            }
            [fence, mud].into_iter().for_each(|id| grid.remove(id).unwrap());
        }
    }
    faults.assert_none();
}
