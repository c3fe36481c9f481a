//! Each kind of shape, held to its own formula.

use super::*;

fn baked_of(colliders: &[Collider]) -> Grid {
    let mut scenery = Scenery::new();
    colliders.iter().for_each(|&collider| scenery.add(collider).unwrap());
    baked_as(Layout::default(), &[person()], &scenery)
}

fn from_axis(place: Vec3) -> f32 {
    place.with_y(0.0).length()
}

/// The body stands on just the cells for which `room` is its radius or more, give or take a little, and at `height`.
#[track_caller]
fn assert_ground(colliders: &[Collider], room: impl Fn(Vec3) -> f32, height: impl Fn(Vec3) -> f32) {
    let grid = baked_of(colliders);
    let places = places(&grid, &having(1));
    for &place in &places {
        assert!(room(place) > 0.37, "it stands at {place}, with {} of room", room(place));
        assert!((place.y - height(place)).abs() < 0.05, "{place} should be at {}", height(place));
    }
    let middles = (0..10_000).map(|n| Vec3::new((n % 100) as f32 - 49.5, 0.0, (n / 100) as f32 - 49.5) * 0.2);
    let roomy: Vec<_> = middles.filter(|&middle| room(middle) > 0.6).collect();
    let lacking = roomy.iter().find(|middle| !places.iter().any(|place| from_axis(*place - **middle) < 0.01));
    assert_eq!((lacking, roomy.is_empty()), (None, false));
}

fn in_square(half: f32) -> impl Fn(Vec3) -> f32 {
    move |place| half - place.x.abs().max(place.z.abs())
}

fn square(half: f32) -> [Vec3; 4] {
    [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(|[x, z]| Vec3::new(x, 0.0, z) * half)
}

fn stretched(by: Vec3) -> Transform {
    Transform { x_axis: Vec3::X * by.x, y_axis: Vec3::Y * by.y, z_axis: Vec3::Z * by.z, origin: Vec3::ZERO }
}

#[test]
fn round_solids_are_walked_on_where_they_are_gentle_enough() {
    assert_ground(
        &[Collider::new(Geometry::Cylinder { radius: 3.0, height: 2.0 })],
        |place| 3.0 - from_axis(place),
        |_| 1.0,
    );
    for (geometry, middle) in [(Geometry::Sphere(4.0), 0.0), (Geometry::Capsule { radius: 4.0, height: 12.0 }, 2.0)] {
        let places = places(&baked_of(&[Collider::new(geometry)]), &having(1));
        assert!(places.iter().all(|&place| ((place - Vec3::Y * middle).length() - 4.0).abs() < 0.05));
        // It is 45° steep at 2.83 from its axis.
        let farthest = places.into_iter().map(from_axis).fold(0.0, f32::max);
        assert!((2.1..2.7).contains(&farthest), "{farthest}");
    }
}

#[test]
fn a_box_a_hull_and_triangles_make_the_same_ground_mirrored_too() {
    let cloud: Vec<_> = [0.0, -1.0, -0.5]
        .into_iter()
        .flat_map(|y| square(3.0).map(|corner| corner.with_y(y)))
        .chain([Vec3::NEG_Y / 2.0])
        .collect();
    let corners = square(3.0);
    let up = [0, 1, 2, 0, 2, 3];
    let down = [0, 2, 1, 0, 3, 2];
    let mesh = |indices| Mesh { vertices: &corners, indices: Some(indices), ..Mesh::default() };
    let flat = [
        Geometry::Box(Vec3::new(6.0, 0.0, 6.0)),
        Geometry::Hull(&cloud),
        Geometry::Triangles(mesh(&up)),
        Geometry::ClockwiseTriangles(mesh(&down)),
        Geometry::TwoSidedTriangles(mesh(&down)),
        Geometry::Navmesh(Navmesh { corner_counts: Some(&[4]), ..Navmesh::new(&corners, &[3, 2, 1, 0]) }),
    ];
    for (geometry, mirror) in flat.into_iter().flat_map(|geometry| [(geometry, 1.0), (geometry, -1.0)]) {
        println!("{geometry:?} {mirror}");
        assert_ground(
            &[Collider { transform: stretched(Vec3::new(mirror, 1.0, 1.0)), ..Collider::new(geometry) }],
            in_square(3.0),
            |_| 0.0,
        );
    }
}

#[test]
fn a_navmesh_is_not_drawn_in_from_its_edges_a_second_time() {
    let corners = square(3.0);
    let navmesh = Navmesh { inset: 0.4, ..Navmesh::new(&corners, &[0, 1, 2, 0, 2, 3]) };
    assert_ground(&[Collider::new(Geometry::Navmesh(navmesh))], in_square(3.4), |_| 0.0);
}

#[test]
fn a_height_map_has_its_holes_and_hides_nothing_but_what_is_in_a_sunken_rock() {
    let height = |place: Vec3| 0.3 * place.x + 0.1 * place.z;
    let heights: Vec<_> = (0..81).map(|n| height(Vec3::new((n % 9) as f32, 0.0, (n / 9) as f32) - 4.0)).collect();
    let holes: Vec<_> = (0..64).map(|n| (3..5).contains(&(n % 8)) && (3..5).contains(&(n / 8))).collect();
    let terrain = |map| Collider::new(Geometry::HeightMap(map)).at(Vec3::new(-4.0, 0.0, -4.0));
    let room = |place: Vec3| in_square(4.0)(place).min((place.with_y(0.0).abs() - 1.0).max(Vec3::ZERO).length());
    let rock = Collider { surface: None, ..Collider::new(Geometry::Box(Vec3::new(2.0, 9.0, 2.0))) };
    assert_ground(&[terrain(HeightMap { holes: Some(&holes), ..HeightMap::new(9, &heights) })], room, height);
    assert_ground(&[terrain(HeightMap::new(9, &heights)), rock], room, height);
}

#[test]
fn flat_shapes_are_floors_or_solids_at_any_cell_size() {
    let ell = [[-4.0, -4.0], [4.0, -4.0], [4.0, 0.0], [0.0, 0.0], [0.0, 4.0], [-4.0, 4.0]].map(Vec2::from);
    let wall = Geometry::Segment { from: Vec2::new(-2.0, -9.0), to: Vec2::new(-2.0, 9.0), radius: 0.0 };
    let floor = |geometry| Collider::new(geometry).with_role(Role::Floor);
    let in_ell = |place: Vec3| in_square(4.0)(place).min(from_axis(place.min(Vec3::ZERO)));
    assert_ground(
        &[floor(Geometry::Polygon(&ell)), Collider::new(wall)],
        |place| in_ell(place).min((place.x + 2.0).abs()),
        |_| 0.0,
    );
    let ring = [floor(Geometry::Circle(5.0)), Collider::new(Geometry::Circle(2.0))];
    assert_ground(&ring, |place| 1.5 - (from_axis(place) - 3.5).abs(), |_| 0.0);

    let mut scenery = Scenery::new();
    ring.into_iter().for_each(|collider| scenery.add(collider).unwrap());
    for side in [1.0, 0.25, 0.05] {
        let mut grid = Grid::new(GridOptions { cell_size: Vec3::splat(side), ..GridOptions::default() }).unwrap();
        grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
        let area = grid.floors(&Mover::default()).unwrap().len() as f32 * side * side;
        assert!((area / (21.0 * std::f32::consts::PI) - 1.0).abs() < 0.02 + side / 10.0, "{area} at {side}");
    }
}

#[test]
fn a_collider_gives_its_top_a_cost_and_tags() {
    let mud = Surface { cost: CostFactor::new(3.0).unwrap(), tags: 4 };
    let grid = baked_of(&[Collider { surface: Some(mud), ..Collider::new(Geometry::Box(Vec3::splat(4.0))) }]);
    assert_eq!(grid.floor(grid.floors(&having(1)).unwrap()[0]).unwrap().surface, Some(mud));
}

#[test]
fn a_shape_that_makes_no_sense_is_named_and_left_out() {
    let line = [Vec3::ZERO, Vec3::X, Vec3::X * 2.0];
    let bow = [[0.0, 0.0], [2.0, 2.0], [2.0, 0.0], [0.0, 3.0]].map(Vec2::from);
    let mut scenery = scenery_of(&archipelago(0)[..2]);
    for (geometry, words) in [
        (Geometry::Box(Vec3::new(1.0, -1.0, 1.0)), "colliders[2]: the box's size.y is -1"),
        (Geometry::Sphere(f32::NAN), "the sphere's radius is NaN"),
        (Geometry::Capsule { radius: 1.0, height: 1.0 }, "at least twice its radius"),
        (Geometry::Cylinder { radius: 1.0, height: 0.0 }, "the cylinder's height is 0"),
        (Geometry::Hull(&line), "hull"),
        (Geometry::Triangles(Mesh { vertices: &line, indices: Some(&[0, 1, 3]), ..Mesh::default() }), "is 3"),
        (Geometry::HeightMap(HeightMap::new(2, &[0.0; 5])), "5 heights in rows of 2"),
        (Geometry::Navmesh(Navmesh::new(&line, &[0, 1, 2, 0])), "polygon 1 of the navmesh"),
        (Geometry::Polygon(&bow), "crosses itself"),
        (Geometry::Circle(0.0), "the circle's radius is 0"),
        (Geometry::Segment { from: Vec2::ONE, to: Vec2::ONE, radius: 0.0 }, "neither length nor radius"),
    ] {
        assert_refused(scenery.add(Collider::new(geometry)), words);
    }
    assert_refused(
        scenery.add(Collider { transform: stretched(Vec3::X), ..Collider::new(Geometry::Sphere(1.0)) }),
        "colliders[2]",
    );
    assert_eq!(scenery.collider_count(), 2);
}
