//! A gap one cell wider than the body is open, and one narrower than the body is shut, however it lies on the cells.

use super::scene::Kind;
use super::*;

const DEGREES: [f32; 10] = [0.0, 3.0, 11.0, 18.4, 26.6, 30.0, 38.0, 45.0, 63.0, 90.0];

/// What stands on one side of a gap, from z = 0 to beyond the ground's edge.
#[derive(Clone, Copy, Debug)]
enum Jamb {
    LongWall,
    WallEnd,
    Corner,
    BoxBlocker,
    RoundBlocker,
}

impl Jamb {
    /// Its edge is at z = `edge`, and it reaches away from z = 0.
    fn add_to(self, scene: &mut Scene, edge: f32) {
        let behind = |depth: f32| Vec2::new(0.0, edge + depth * edge.signum());
        let bar = |thickness: f32| Outline::rectangle(behind(1.0), Vec2::new(thickness, 2.0), 0.0);
        let diamond = Outline::rectangle(behind(0.5f32.sqrt()), Vec2::ONE, 45f32.to_radians());
        match self {
            Self::LongWall => scene.add_obstacle(bar(2.0), Kind::Wall),
            Self::WallEnd => scene.add_obstacle(bar(0.05), Kind::Wall),
            Self::Corner => scene.add_obstacle(diamond, Kind::Wall),
            Self::BoxBlocker => scene.add_obstacle(bar(0.7), Kind::Blocker),
            Self::RoundBlocker => scene.add_obstacle(Outline::disc(behind(0.6), 0.6), Kind::Blocker),
        }
    }
}

/// Tries gaps that are `spare` cells wider than the body. Half of them lie on a corner of four districts.
#[track_caller]
fn assert_gaps(jambs: [Jamb; 2], spare: f32, is_open: bool) {
    let (mut rng, mut faults) = (Pcg64Mcg::seed_from_u64(0), Faults::default());
    for trial in 0..6 * DEGREES.len() {
        let (body, degrees) = (Body::new([0.4, 0.4, 0.3][trial % 3], 1.8), DEGREES[trial / 6]);
        let offset = Vec2::new(rng.random_range(0.0..1.0), rng.random_range(0.0..1.0));
        let shift = (offset + [0.0, 32.0][trial % 2]) * cell_of(&body);
        let mut scene = Scene::new(degrees, shift);
        scene.add_ground([-3.0, 3.0], [-1.5, 1.5]);
        let half = body.radius + spare * cell_of(&body) / 2.0;
        jambs[0].add_to(&mut scene, half);
        jambs[1].add_to(&mut scene, -half);
        let found = has_routes(&scene.bake(body), [scene.at(-2.2, 0.0, 0.6), scene.at(2.2, 0.0, -0.3)]);
        faults.check(found == [is_open; 2], || {
            format!("radius {}, {degrees}°, shift {shift}: {found:?} at any angle and by cells", body.radius)
        });
    }
    faults.assert_none();
}

#[test]
fn a_cell_to_spare_opens_a_passage_between_walls() {
    assert_gaps([Jamb::LongWall; 2], 1.0, true);
}

#[test]
fn a_cell_to_spare_opens_a_gap_between_wall_ends() {
    assert_gaps([Jamb::WallEnd; 2], 1.0, true);
}

#[test]
fn a_cell_to_spare_opens_a_gap_between_a_corner_and_a_wall() {
    assert_gaps([Jamb::Corner, Jamb::LongWall], 1.0, true);
}

#[test]
fn a_cell_to_spare_opens_a_gap_between_box_blockers() {
    assert_gaps([Jamb::BoxBlocker; 2], 1.0, true);
}

#[test]
fn a_cell_to_spare_opens_a_gap_between_round_blockers() {
    assert_gaps([Jamb::RoundBlocker; 2], 1.0, true);
}

#[test]
fn a_passage_between_walls_is_shut_to_a_wider_body() {
    assert_gaps([Jamb::LongWall; 2], -0.05, false);
}

#[test]
fn a_gap_between_wall_ends_is_shut_to_a_wider_body() {
    assert_gaps([Jamb::WallEnd; 2], -0.05, false);
}

#[test]
fn a_gap_between_corners_is_shut_to_a_wider_body() {
    assert_gaps([Jamb::Corner; 2], -0.05, false);
}

#[test]
fn a_gap_between_box_blockers_is_shut_to_a_wider_body() {
    assert_gaps([Jamb::BoxBlocker; 2], -0.05, false);
}

#[test]
fn a_gap_between_round_blockers_is_shut_to_a_wider_body() {
    assert_gaps([Jamb::RoundBlocker; 2], -0.05, false);
}

#[test]
fn the_default_body_gets_through_a_door_of_one_tile_wherever_the_map_lies() {
    let mut faults = Faults::default();
    for degrees in [0.0, 30.0, 45.0] {
        for shift in (0..10).map(|step| 0.02 * step as f32) {
            let mut scene = Scene::new(degrees, Vec2::splat(shift));
            scene.add_ground([-3.0, 4.0], [-2.0, 3.0]);
            scene.add_solid(Outline::between([0.0, 1.0], [-2.0, 0.0]), [0.0, 3.0]);
            scene.add_solid(Outline::between([0.0, 1.0], [1.0, 3.0]), [0.0, 3.0]);
            let found = has_routes(&scene.bake(Body::default()), [-2.0, 3.0].map(|x| scene.at(x, 0.0, 2.0)));
            faults.check(found == [true; 2], || format!("{degrees}°, shift {shift}: {found:?}"));
        }
    }
    faults.assert_none();
}
