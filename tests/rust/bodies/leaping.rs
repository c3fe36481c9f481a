//! Jumps, drops and climbs.

use super::physics::{swung, travel};
use super::*;

/// Two platforms, from x = -4 to 0 and from `gap` on.
pub(super) fn platforms(gap: f32, rise: f32) -> Vec<Solid> {
    vec![
        Solid::between([-4.0, 0.0], [-9.0, 0.0], [-2.0, 2.0]),
        Solid::between([gap, gap + 4.0], [-9.0, rise], [-2.0, 2.0]),
    ]
}

fn gaits_across(body: Body, solids: &[Solid], [gap, rise]: [f32; 2], yaw: f32) -> Option<Vec<Gait>> {
    let solids: Vec<_> = solids.iter().map(|solid| solid.swung(yaw)).collect();
    let route =
        route(&baked(&[body], &solids), [[-2.0, 0.0, 0.0], [gap + 2.0, rise, 0.0]].map(|end| swung(end, yaw)), 1)
            .ok()?;
    assert_eq!(travel(&solids, &body, &route), Ok(()));
    Some(gaits(&route))
}

#[test]
fn every_arc_of_every_route_can_be_flown() {
    let bodies = [
        jumper(),
        Body { drop_height: 2.0, gravity: 25.0, run_speed: 7.0, ..Body::new(0.3, 1.0).with_jump_height(2.0) },
        Body { drop_height: 5.0, ..person() },
    ];
    let mut counts = [0; 2];
    for seed in 0..12 {
        let solids = archipelago(seed);
        let grid = baked(&bodies, &solids);
        for (body, number) in bodies.iter().zip(1..) {
            for route in some_routes(&grid, &having(number), 60) {
                assert_eq!(travel(&solids, body, &route), Ok(()), "seed {seed}, {body:?}");
                let Ok(RouteState::Stands(time)) = grid.check_route(&route, 0) else { panic!("it is broken") };
                assert_time(Ok(time), route.seconds().get());
                gaits(&route).into_iter().for_each(|gait| counts[usize::from(gait == Gait::Drop)] += 1);
            }
        }
    }
    assert!(counts[0] > 1000, "{counts:?}");
    assert!(counts[1] > 100, "{counts:?}");
}

/// A full jump on the level flies 5 × 2 × √(2 × 1.2 / 9.8) = 4.95, and starts a radius from the edge.
#[test]
fn a_body_leaps_as_far_as_high_and_as_deep_as_it_can_and_no_more() {
    for yaw in [0.0, 0.25, 0.6, std::f32::consts::FRAC_PI_4] {
        let across = |body, gap, rise| gaits_across(body, &platforms(gap, rise), [gap, rise], yaw);
        for (gap, rise) in [(0.5, 0.0), (3.7, 0.0), (0.0, 1.1), (1.5, 1.0), (4.5, -1.5)] {
            assert_eq!(across(jumper(), gap, rise), Some(vec![Gait::Jump]), "{gap} {rise} {yaw}");
            assert_eq!(across(person(), gap, rise), None);
        }
        for (gap, rise) in [(5.0, 0.0), (0.0, 1.25), (4.0, 1.1), (0.0, -3.1)] {
            assert_eq!(across(jumper(), gap, rise), None, "{gap} {rise} {yaw}");
        }
        assert_eq!(across(jumper(), 0.0, -2.9), Some(vec![Gait::Drop]));
        assert_eq!(across(Body { drop_height: 3.0, ..person() }, 1.0, -2.0), Some(vec![Gait::Drop]));
        assert_eq!(across(Body { drop_height: 3.0, ..person() }, 0.0, 0.6), None);
    }
}

#[test]
fn an_arc_ducks_under_a_roof_and_is_stopped_by_a_wall() {
    let with = |solid| gaits_across(jumper(), &[platforms(2.0, 0.0), vec![solid]].concat(), [2.0, 0.0], 0.0).is_some();
    assert_eq!([2.6, 1.9].map(|low| with(Solid::between([-4.0, 6.0], [low, 6.0], [-2.0, 2.0]))), [true, false]);
    assert_eq!([0.8, 1.3].map(|top| with(Solid::between([1.0, 1.02], [-9.0, top], [-4.0, 4.0]))), [true, false]);
}

#[test]
fn a_low_wall_is_vaulted() {
    let solids =
        [Solid::between([-4.0, 4.0], [-1.0, 0.0], [-2.0, 2.0]), Solid::between([0.0, 0.1], [0.0, 0.9], [-2.0, 2.0])];
    assert_eq!(gaits_across(jumper(), &solids, [0.0, 0.0], 0.0), Some(vec![Gait::Jump]));
}

#[test]
fn a_leap_takes_its_time_in_the_air_and_a_field_tells_of_it() {
    let grid = baked(&[jumper()], &platforms(2.0, 0.0));
    let route = route(&grid, [[-2.0, 0.0, 0.0], [4.0, 0.0, 0.0]], 1).unwrap();
    let [from, to] = route.points().array_windows().copied().find(|[_, to]| to.gait == Gait::Jump).unwrap();
    assert!((to.seconds.get() - from.seconds.get() - 2.0 * (2.0 * 1.2 / 9.8f64).sqrt()).abs() < 0.002);

    let mut field = Field::default();
    field.start(&grid, &FieldQuery { places: &[to.position], mover: having(1), ..FieldQuery::default() }).unwrap();
    assert!(field.advance(&grid, Budget::UNLIMITED).unwrap().is_done());
    let next = field.next_step(&grid, from.position).unwrap();
    assert_eq!((next.gait, next.launch, next.cell, next.helper_edge), (Gait::Jump, to.launch, to.cell, None));
}

#[test]
fn leaps_follow_blockers_and_extra_floors() {
    let (mut grid, ends) = (baked(&[jumper()], &platforms(7.0, 0.0)), [[-2.0, 0.0, 0.0], [9.0, 0.0, 0.0]]);
    assert_no_route(route(&grid, ends, 1));
    grid.add(ExtraFloor::new(Shape::cuboid(Vec3::new(3.5, 0.0, 0.0), Vec3::new(2.0, 0.0, 2.0)))).unwrap();
    let by_the_stone = route(&grid, ends, 1).unwrap();
    assert_eq!(gaits(&by_the_stone), [Gait::Jump; 2]);
    let wall = grid.add(Area::blocker(Shape::cuboid(Vec3::new(1.2, 2.0, 0.0), Vec3::new(0.5, 4.0, 9.0)))).unwrap();
    assert_no_route(route(&grid, ends, 1));
    assert!(!grid.check_route(&by_the_stone, 0).unwrap().stands());
    grid.remove(wall).unwrap();
    assert_eq!(route(&grid, ends, 1), Ok(by_the_stone));
}

#[test]
fn after_any_edits_the_routes_are_those_of_the_same_level_freshly_loaded() {
    for seed in 0..6 {
        let (mut rng, mut grid) = (Pcg64Mcg::seed_from_u64(seed), baked(&[jumper()], &archipelago(seed)));
        let mut features = Vec::new();
        for round in 0..24 {
            let _ = grid.prepare(&having(1), Budget::new(rng.random_range(0..200_000))).unwrap();
            let mut random = |low: f32, high: f32| Vec3::from_array([0; 3].map(|_| rng.random_range(low..high)));
            let shape = Shape::Box {
                center: random(0.0, 13.0) * Vec3::new(1.0, 0.2, 1.0),
                size: random(0.3, 2.5),
                yaw: round as f32,
            };
            match round % 5 {
                0 | 1 => features.push(grid.add(Area::blocker(shape)).unwrap()),
                2 => features.push(grid.add(ExtraFloor::new(shape)).unwrap()),
                3 => grid.remove(features.swap_remove(round % features.len())).unwrap(),
                _ => grid.edit(Edit::RemoveFloor(grid.floors(&having(1)).unwrap()[round * 31])).unwrap(),
            }
            if round % 6 == 5 {
                let fresh = Grid::load(&grid.save().unwrap()).unwrap();
                assert_eq!(fresh.checksum(), grid.checksum());
                assert!(
                    some_routes(&grid, &having(1), 40) == some_routes(&fresh, &having(1), 40),
                    "seed {seed}, round {round}"
                );
            }
        }
    }
}

#[test]
fn a_ladder_is_climbed_only_by_a_body_that_can() {
    let mut solids = platforms(0.0, 5.0);
    solids.push(Solid::between([-0.1, 0.0], [0.0, 5.0], [0.7, 1.3]).with_role(Role::Ladder));
    let grid = baked(&[Body { climb_speed: 2.0, ..person() }, jumper()], &solids);
    let ends = [[-2.0, 0.0, 1.0], [2.0, 5.0, 1.0]];
    for ends in [ends, [ends[1], ends[0]]] {
        let climb = route(&grid, ends, 1).unwrap();
        assert_eq!(gaits(&climb), [Gait::Climb]);
        assert!((climb.seconds().get() - (5.0 / 2.0 + 4.0 / 5.0)).abs() < 0.1);
        assert_no_route(route(&grid, ends, 2));
    }
}

#[test]
fn leaps_that_are_found_around_a_trip_are_those_of_the_whole_level() {
    let mut rng = Pcg64Mcg::seed_from_u64(3);
    let island = |n: i32| {
        let foot = Vec3::new((n / 2) as f32 * 5.0, rng.random_range(-1.0..0.0), (n % 2) as f32 * 5.0);
        Solid::standing(foot, Vec3::new(3.5, 1.0, 3.5)).turned(rng.random_range(0.0..3.2))
    };
    let mut whole = baked(&[jumper()], &(0..80).map(island).collect::<Vec<_>>());
    whole.prepare(&having(1), Budget::UNLIMITED).unwrap();
    let (places, save) = (places(&whole, &having(1)), whole.save().unwrap());
    for first in (0..places.len() - 2000).step_by(2999) {
        let grid = Grid::load(&save).unwrap();
        for to in [300, 2000, 1000].map(|on| places[first + on]) {
            assert_eq!(grid.route(places[first], to, &having(1)), whole.route(places[first], to, &having(1)));
            assert!(grid.stats().index_bytes < whole.stats().index_bytes * 3 / 4);
        }
    }
}
