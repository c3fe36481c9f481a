//! Where a body fits.

use super::physics::{swung, travel};
use super::*;

const YAWS: [f32; 6] = [0.0, 0.1, 0.3, 0.5, std::f32::consts::FRAC_PI_4, 1.2];

fn yard() -> Solid {
    Solid::between([-5.0, 5.0], [-1.0, 0.0], [-3.0, 3.0])
}

/// Whether a body gets from the west of the yard to a place in the east, with the whole scene turned.
fn crosses(body: Body, solids: &[Solid], height: f32, yaw: f32) -> bool {
    let solids: Vec<_> = solids.iter().chain([&yard()]).map(|solid| solid.swung(yaw)).collect();
    let ends = [[-4.0, 0.0, 0.0], [4.0, height, 0.0]].map(|end| swung(end, yaw));
    route(&baked(&[body], &solids), ends, 1).inspect(|route| travel(&solids, &body, route).unwrap()).is_ok()
}

fn stair(rise: f32, tread: f32, width: f32) -> Vec<Solid> {
    (0..6)
        .map(|n| {
            Solid::between([n as f32 * tread - 2.0, 5.0], [0.0, rise * (n + 1) as f32], [-width / 2.0, width / 2.0])
        })
        .collect()
}

/// It rises from the yard at x = -2 to a deck at x = 1.
fn ramp(degrees: f32) -> (Scenery, f32) {
    let top = 3.0 * degrees.to_radians().tan();
    let mut scenery = scenery_of(&[yard(), Solid::between([1.0, 5.0], [0.0, top], [-1.0, 1.0])]);
    let corners = [-1.0, 1.0].map(|z| [Vec3::new(-2.0, 0.0, z), Vec3::new(1.0, 0.0, z), Vec3::new(1.0, top, z)]);
    scenery.add(Collider::new(Geometry::Hull(corners.as_flattened()))).unwrap();
    (scenery, top)
}

#[test]
fn wherever_a_route_goes_each_of_several_bodies_fits() {
    let bodies = [person(), Body::new(0.25, 1.0), Body { step_height: 0.6, ..Body::new(0.9, 2.6) }];
    let mut counts = [0; 4];
    for seed in 0..12 {
        let mut solids = archipelago(seed);
        solids.push(Solid::between([-4.0, 17.0], [-1.0, 0.4], [-4.0, 17.0]).turned(0.2));
        let grid = baked(&bodies, &solids);
        for (body, number) in bodies.iter().zip(1..) {
            let routes = some_routes(&grid, &having(number), 40);
            counts[number as usize] += routes.len();
            routes.iter().for_each(|route| assert_eq!(travel(&solids, body, route), Ok(()), "seed {seed}, {body:?}"));
        }
    }
    assert!(counts[1..].iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn a_gap_is_shut_if_it_is_narrower_than_the_body_and_open_if_it_has_two_cells_to_spare() {
    for (yaw, shift, thickness) in
        YAWS.into_iter().flat_map(|yaw| [(yaw, 0.0, 0.02), (yaw, 0.07, 0.5), (yaw, 0.13, 2.0)])
    {
        let door = |width: f32| {
            [[-3.0, shift - width / 2.0], [shift + width / 2.0, 3.0]]
                .map(|z| Solid::between([0.0, thickness], [0.0, 3.0], z))
        };
        assert_eq!([0.77, 1.15].map(|width| crosses(person(), &door(width), 0.0, yaw)), [false, true], "{yaw} {shift}");
    }
}

#[test]
fn a_beam_is_passed_under_only_by_a_body_that_is_short_enough() {
    for (yaw, thickness) in YAWS.into_iter().flat_map(|yaw| [(yaw, 0.02), (yaw, 1.0)]) {
        let beam = |low| [Solid::between([0.0, thickness], [low, low + 0.05], [-3.0, 3.0])];
        assert_eq!([1.75, 1.8].map(|low| crosses(person(), &beam(low), 0.0, yaw)), [false, true], "{yaw}");
    }
}

#[test]
fn a_stair_is_climbed_up_to_the_very_step_height() {
    for (yaw, tread) in YAWS.into_iter().flat_map(|yaw| [(yaw, 0.3), (yaw, 0.8)]) {
        let climbs = |rise: f32| {
            let solids: Vec<_> =
                stair(rise, tread, 1.6).iter().chain([&yard()]).map(|solid| solid.swung(yaw)).collect();
            route(
                &baked(&[person()], &solids),
                [[-4.0, 0.0, 0.0], [4.0, 6.0 * rise, 0.0]].map(|end| swung(end, yaw)),
                1,
            )
            .is_ok()
        };
        assert_eq!([0.15, 0.3, 0.33].map(climbs), [true, true, false], "{yaw} {tread}");
    }
}

#[test]
fn a_stair_is_open_under_a_ceiling_that_rises_with_it() {
    for yaw in YAWS {
        let mut solids = stair(0.2, 0.5, 1.6);
        solids.extend(
            (0..6)
                .map(|n| n as f32)
                .map(|n| Solid::between([n * 0.5 - 2.0, n * 0.5 - 1.5], [2.3 + 0.2 * n, 5.0], [-1.0, 1.0])),
        );
        assert!(crosses(person(), &solids, 1.2, yaw), "{yaw}");
        assert!(!crosses(Body::new(0.4, 2.2), &solids, 1.2, yaw), "{yaw}");
    }
}

#[test]
fn a_slope_is_no_step_and_each_body_has_its_own_steepest() {
    let bodies = [30.0, 45.0, 60.0].map(|slope| Body { step_height: 0.05, max_slope: slope, ..person() });
    for (degrees, climbers) in [(29.0, 3), (31.0, 2), (45.0, 2), (47.0, 1), (59.0, 1), (62.0, 0)] {
        let (scenery, top) = ramp(degrees);
        let grid = baked_as(Layout::default(), &bodies, &scenery);
        let climbs = |&body: &u32| route(&grid, [[-4.0, 0.0, 0.0], [4.0, top, 0.0]], body).is_ok();
        assert_eq!((1..=3).filter(climbs).collect::<Vec<_>>(), (4 - climbers..=3).collect::<Vec<_>>(), "{degrees}");
    }
}

#[test]
fn a_body_keeps_its_radius_from_blockers_and_from_the_walls_of_a_flat_map() {
    let mut grid = level_with(GridOptions { cell_size: Vec3::splat(0.25), ..GridOptions::default() }, &open(40, 40));
    let mover = mover(1.0).with_body(grid.add_body(Body::new(0.6, 2.0)).unwrap());
    let center = Vec3::new(5.0, 0.0, 5.0);
    grid.add(Area::blocker(Shape::cuboid(center, Vec3::splat(2.0)))).unwrap();
    let room = |place: &Vec3| {
        ((*place - center).abs() - 1.0).max(Vec3::ZERO).length().min(5.0 - (*place - center).abs().max_element())
    };
    let least = places(&grid, &mover).iter().map(room).fold(f32::MAX, f32::min);
    assert!((0.6..0.7).contains(&least), "{least}");
}

#[test]
fn the_audit_names_a_stair_or_ramp_that_just_misses() {
    let misses = |scenery: &Scenery| {
        let findings = baked_as(Layout::default(), &[person()], scenery)
            .audit(&AuditOptions { mover: having(1), ..AuditOptions::default() })
            .unwrap();
        findings
            .into_iter()
            .filter(|finding| finding.kind == FindingKind::NearMiss)
            .map(|finding| finding.message)
            .collect::<Vec<_>>()
    };
    let in_the_yard = |solids: Vec<Solid>| scenery_of(&[solids, vec![yard()]].concat());
    let low_roof = Solid::between([-1.0, 0.0], [2.4, 3.0], [-1.0, 1.0]);
    let up_to_a_deck = [stair(0.2, 0.5, 0.7), vec![Solid::between([1.0, 5.0], [0.0, 1.2], [-3.0, 3.0])]].concat();
    for (scenery, words) in [
        (in_the_yard(stair(0.35, 0.5, 2.0)), "is 0.35 high, and the body's step_height is 0.3"),
        (ramp(50.0).0, "rises at 50.0°, and the body's max_slope is 45.0°"),
        (in_the_yard([stair(0.2, 0.5, 2.0), vec![low_roof]].concat()), "has 1.60 of headroom"),
        (in_the_yard(up_to_a_deck), "too little room for a body of radius 0.4"),
    ] {
        let found = misses(&scenery);
        assert!(found.iter().any(|message| message.contains(words)), "{words}: {found:#?}");
        assert!(found.len() <= 2, "{words}: {found:#?}");
    }
    for scenery in [in_the_yard(stair(0.2, 0.5, 2.0)), in_the_yard(stair(0.8, 0.5, 2.0)), ramp(40.0).0, ramp(70.0).0] {
        assert_eq!(misses(&scenery), [""; 0]);
    }
}

#[test]
fn a_body_that_makes_no_sense_is_named() {
    let refused = |body: Body, words| assert_refused(Grid::for_bodies(&[person(), body], Layout::default()), words);
    refused(Body::new(-1.0, 2.0), "bodies[1]: radius is -1");
    refused(Body::new(0.5, f32::NAN), "height is NaN");
    refused(Body { step_height: 2.0, ..person() }, "less than the body's height");
    refused(Body { max_slope: 90.0, ..person() }, "max_slope is 90");
    refused(Body { gravity: -9.8, ..jumper() }, "gravity is -9.8");
    assert_refused(Grid::for_bodies(&[], Layout::default()), "empty");

    let mut grid = baked(&[person()], &[yard()]);
    let before = grid.checksum();
    assert_refused(grid.add_body(Body::new(9.0, 2.0)), "at most 15 cells wide");
    assert_refused(grid.add_body(Body::new(0.4, 1.0)), "headroom");
    assert_refused(route(&grid, [[0.0; 3]; 2], 2), "body");
    assert_refused(grid.restore(&baked(&[jumper()], &[yard()]).save().unwrap()), "lacks some of the grid's bodies");
    assert_eq!(grid.checksum(), before);
}
