//! Platformers.

use super::physics::travel;
use super::*;

fn from_the_side() -> Layout {
    Layout::default().with_side_view(true)
}

/// Rectangles, by their spans of x and y.
fn stage(bodies: &[Body], rectangles: &[([f32; 2], [f32; 2], Role)]) -> (Grid, Vec<Solid>) {
    let mut scenery = Scenery::new();
    for &([x0, x1], [y0, y1], role) in rectangles {
        let corners = [[x0, y0], [x1, y0], [x1, y1], [x0, y1]].map(Vec2::from);
        scenery.add(Collider::new(Geometry::Polygon(&corners)).with_role(role)).unwrap();
    }
    let solids = rectangles.iter().map(|&(x, y, role)| Solid::between(x, y, [-9.0, 9.0]).with_role(role));
    (baked_as(from_the_side(), bodies, &scenery), solids.collect())
}

#[test]
fn a_one_way_platform_is_walked_under_jumped_through_and_stood_on() {
    for (role, expected) in [(Role::OneWay, Some(vec![Gait::Jump; 2])), (Role::Solid, None)] {
        let (grid, solids) = stage(
            &[jumper()],
            &[
                ([0.0, 20.0], [-1.0, 0.0], Role::Solid),
                ([5.0, 15.0], [0.8, 1.0], role),
                ([5.0, 15.0], [1.8, 2.0], role),
            ],
        );
        let found = |to| {
            route(&grid, [[1.0, 0.0, 0.0], to], 1).ok().inspect(|route| travel(&solids, &jumper(), route).unwrap())
        };
        assert_eq!(found([10.0, 2.0, 0.0]).as_ref().map(gaits), expected);
        assert_eq!(found([19.0, 0.0, 0.0]).as_ref().map(gaits), expected.map(|_| vec![]));
    }
}

#[test]
fn a_ladder_joins_the_storeys_that_it_passes() {
    let storey = |y: f32| ([0.0, 10.0], [y - 0.2, y], Role::OneWay);
    let (grid, _) = stage(
        &[Body { climb_speed: 2.0, ..person() }],
        &[storey(0.0), storey(4.0), storey(8.0), ([4.5, 5.5], [0.0, 8.0], Role::Ladder)],
    );
    assert_eq!(gaits(&route(&grid, [[1.0, 0.0, 0.0], [9.0, 8.0, 0.0]], 1).unwrap()), [Gait::Climb]);
    assert_eq!(gaits(&route(&grid, [[1.0, 8.0, 0.0], [9.0, 4.0, 0.0]], 1).unwrap()), [Gait::Climb]);
}

#[test]
fn every_arc_of_every_route_can_be_flown() {
    let (hero, mut leaps) = (Body { drop_height: 6.0, gravity: 20.0, ..jumper().with_jump_height(2.2) }, 0);
    for seed in 0..30 {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let rectangle = |_| {
            let [x, y, width, height] = [0.0..40.0, 0.0..10.0, 1.5..5.0, 0.2..1.5].map(|range| rng.random_range(range));
            ([x, x + width], [y, y + height], if rng.random_bool(0.3) { Role::OneWay } else { Role::Solid })
        };
        let (grid, solids) = stage(&[hero], &(0..30).map(rectangle).collect::<Vec<_>>());
        for route in some_routes(&grid, &having(1), 60) {
            assert_eq!(travel(&solids, &hero, &route), Ok(()), "seed {seed}");
            leaps += gaits(&route).len();
        }
    }
    assert!(leaps > 1000, "{leaps}");
}
