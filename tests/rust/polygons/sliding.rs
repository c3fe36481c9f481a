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
