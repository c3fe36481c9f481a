//! Round corners, room from walls, and points that follow the ground.

use super::lines::{hills, on_the_hills};
use super::*;

fn round_a_block(style: RouteQuery) -> Vec<Vec3> {
    let grid = level(&plan(60, 60, |x, z| x < 30 || z < 30));
    positions(&find(&grid, Ends::Between(at(27, 55), at(55, 27)), &Mover::default(), style).unwrap())
}

/// Between the block and the middle of the mover.
fn least_distance(points: &[Vec3]) -> f32 {
    samples(points, 0.02)
        .map(|point| (Vec3::new(30.0, 0.0, 30.0) - point).max(Vec3::ZERO).length())
        .fold(f32::MAX, f32::min)
}

#[test]
fn a_margin_is_kept_from_a_corner() {
    let [tight, wide] =
        [0.0, 1.5].map(|margin| least_distance(&round_a_block(RouteQuery { wall_margin: margin, ..any_angle() })));
    assert!(tight < 0.6, "{tight}, {wide}");
    assert!((1.45..1.8).contains(&(wide - tight)), "{tight}, {wide}");
}

#[test]
fn a_round_corner_has_its_radius() {
    let points = round_a_block(RouteQuery { corner_radius: 4.0, ..any_angle() });
    let turn = |bend: &[Vec3]| (bend[1] - bend[0]).angle_between(bend[2] - bend[1]);
    assert!(points.windows(3).all(|bend| turn(bend) < 0.21));
    assert!(least_distance(&points) > 0.5);
    assert!(
        points[1..points.len() - 1].windows(3).all(|bend| (bend[0].distance(bend[1]) / turn(bend) - 4.0).abs() < 0.05)
    );
}

#[test]
fn no_style_leads_into_a_wall() {
    let mut styled = 0;
    for seed in 0..16 {
        let mut yard = Yard::new(seed);
        for trip in 0..40 {
            let style = RouteQuery {
                wall_margin: [0.0, 0.6, 5.0][trip % 3],
                corner_radius: [1.0, 8.0][trip % 2],
                ..any_angle()
            };
            let (from, to) = (yard.spot(), yard.spot());
            let Ok(route) = find(&yard.grid, Ends::Between(from, to), &Mover::default(), style) else { continue };
            let points = positions(&route);
            assert!(samples(&points, 0.1).all(|point| yard.fits(point, 0.498)), "seed {seed}: {points:?}");
            assert_time(Ok(route.seconds()), length(&points));
            styled += usize::from(points.len() > line(&yard.grid, from, to).points().len());
        }
    }
    assert!(styled > 300, "{styled}");
}

#[test]
fn points_follow_the_ground_when_asked() {
    let [from, to] = [at(3, 8), at(95, 71)].map(on_the_hills);
    let route =
        find(&hills(), Ends::Between(from, to), &Mover::default(), RouteQuery { follows_ground: true, ..any_angle() })
            .unwrap();
    let points = positions(&route);
    assert!(points.len() < 25, "{points:?}");
    assert!(samples(&points, 0.1).all(|point| point.distance(on_the_hills(point)) < 0.28), "{points:?}");
}

#[test]
fn a_style_needs_any_angle_and_a_size_that_makes_sense() {
    let refusal = |style| find(&level(".."), Ends::Between(at(0, 0), at(1, 0)), &Mover::default(), style);
    assert_refused(refusal(RouteQuery { corner_radius: 1.0, ..RouteQuery::default() }), "need any_angle");
    assert_refused(refusal(RouteQuery { wall_margin: -1.0, ..any_angle() }), "wall_margin");
}
