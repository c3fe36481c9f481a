//! Stairs with no risers.

use super::*;

const PLANKS: usize = 12;

/// A flight up to a landing, with the positions of its foot and its top. A negative gap makes the planks overlap in plan.
fn flight(degrees: f32, [rise, tread]: [f32; 2], gap: f32) -> (Grid, [Vec3; 2]) {
    let mut scene = Scene::new(degrees, Vec2::new(0.03, 0.07));
    scene.add_ground([-3.0, 7.0], [-2.0, 2.0]);
    for plank in (0..PLANKS).map(|plank| plank as f32) {
        let top = (plank + 1.0) * rise;
        scene.add_solid(Outline::between([plank * tread, (plank + 1.0) * tread - gap], [-0.8, 0.8]), [top - 0.04, top]);
    }
    let landing = (PLANKS + 1) as f32 * rise;
    scene.add_solid(Outline::between([PLANKS as f32 * tread, 7.0], [-2.0, 2.0]), [landing - 0.1, landing]);
    (scene.bake(Body::default()), [scene.at(-2.0, 0.0, 0.0), scene.at(6.0, landing, 0.0)])
}

#[test]
fn stairs_of_loose_planks_lead_up_and_down() {
    let mut faults = Faults::default();
    for step in [[0.15, 0.3], [0.18, 0.25], [0.19, 0.2], [0.22, 0.24], [0.25, 0.3]] {
        for gap in [-0.03, 0.0, 0.05] {
            for degrees in [0.0, 20.0, 45.0] {
                let (grid, [foot, top]) = flight(degrees, step, gap);
                let found = [has_routes(&grid, [foot, top]), has_routes(&grid, [top, foot])];
                faults.check(found == [[true; 2]; 2], || format!("{step:?}, gap {gap}, {degrees}°: {found:?}"));
            }
        }
    }
    faults.assert_none();
}

#[test]
fn planks_too_far_above_each_other_are_no_stairs() {
    for degrees in [0.0, 20.0, 45.0] {
        let (grid, ends) = flight(degrees, [0.4, 0.3], 0.0);
        assert_eq!(has_routes(&grid, ends), [false; 2], "{degrees}°");
    }
}
