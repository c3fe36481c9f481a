//! A weightless follower stays on the polygons and out of the scenery.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use super::*;

const STOREY: f32 = 3.0;

/// A solid that rises no higher than this above the feet may be a stair within the body's radius.
const KNEES: f32 = 0.7;

/// A level, and where the follower was in each frame of some trips across it.
struct Walks {
    scene: Scene,
    grid: Grid,
    trails: Vec<Trail>,
}

struct Trail {
    goal: Vec3,
    positions: Vec<Vec3>,
}

static HOUSES: LazyLock<Vec<Walks>> = LazyLock::new(|| [0.0, 17.0, 45.0].map(house).map(Walks::across).into());

static NAVMESHES: LazyLock<Vec<Walks>> =
    LazyLock::new(|| [(0.0, 0.4), (28.0, 0.4), (62.0, 0.0)].map(imported_navmesh).map(Walks::across).into());

/// Two storeys and a roof terrace. Stairs join the storeys, and a spiral ramp outside leads to all three.
fn house(degrees: f32) -> Scene {
    let mut scene = Scene::new(degrees, Vec2::new(0.07, -3.11));
    scene.add_ground([-10.0, 13.0], [-1.5, 9.5]);
    for floor in [0.0, STOREY] {
        let walls = [
            ([0.0, 0.2], [0.0, 3.3]),
            ([0.0, 0.2], [4.7, 8.0]),
            ([11.8, 12.0], [0.0, 8.0]),
            ([0.0, 12.0], [0.0, 0.2]),
            ([0.0, 12.0], [7.8, 8.0]),
            ([6.0, 6.1], [3.0, 5.0]),
            ([6.0, 6.1], [6.1, 8.0]),
        ];
        walls.into_iter().for_each(|(x, z)| scene.add_solid(Outline::between(x, z), [floor, floor + STOREY - 0.2]));
        scene
            .add_solid(Outline::rectangle(Vec2::new(9.0, 5.0), Vec2::new(1.8, 0.7), floor + 0.5), [floor, floor + 0.9]);
    }
    for step in (0..15).map(|step| step as f32) {
        scene.add_solid(Outline::between([3.0 + 0.3 * step, 7.5], [0.2, 1.7]), [0.2 * step, 0.2 * (step + 1.0)]);
    }
    let bridge = ([-2.0, 0.0], [3.2, 4.8]);
    let round_the_stairwell = [([0.0, 12.0], [1.7, 8.0]), ([0.0, 2.0], [0.0, 1.7]), ([7.5, 12.0], [0.0, 1.7]), bridge];
    for (x, z) in round_the_stairwell {
        scene.add_solid(Outline::between(x, z), [STOREY - 0.2, STOREY]);
    }
    for (x, z) in [([0.0, 12.0], [0.0, 8.0]), bridge] {
        scene.add_solid(Outline::between(x, z), [2.0 * STOREY - 0.2, 2.0 * STOREY]);
    }
    add_spiral(&mut scene, Vec2::new(-5.0, 4.0));
    scene
}

/// It winds round a pillar, and rises a storey in each turn.
fn add_spiral(scene: &mut Scene, axis: Vec2) {
    const PIECES_A_TURN: u32 = 48;
    let pieces = 2 * PIECES_A_TURN + 4;
    let spoke = |piece: u32| {
        let turns = piece as f32 / PIECES_A_TURN as f32;
        let ends = [0.9, 3.2].map(|radius| axis + Vec2::from_angle(turns * TAU) * radius);
        ends.map(|end| scene.at(end.x, turns * STOREY, end.y))
    };
    let vertices: Vec<Vec3> = (0..=pieces).flat_map(spoke).collect();
    let indices: Vec<u32> = (0..pieces).flat_map(|piece| [0, 2, 1, 1, 2, 3].map(|corner| 2 * piece + corner)).collect();
    let ramp = Mesh { vertices: &vertices, indices: Some(&indices), ..Mesh::default() };
    scene.scenery.add(Collider::new(Geometry::TwoSidedTriangles(ramp))).unwrap();
    scene.add_solid(Outline::disc(axis, 1.0), [0.0, 3.0 * STOREY]);
}

/// Rolling squares of 2 × 2 with some left out. The solids that it was made for stand `inset` within those, and are not baked.
fn imported_navmesh((degrees, inset): (f32, f32)) -> Scene {
    const SQUARES: i32 = 9;
    let (mut scene, mut rng) = (Scene::new(degrees, Vec2::new(-4.03, 0.11)), Pcg64Mcg::seed_from_u64(degrees as u64));
    let mut vertices = Vec::new();
    for (x, z) in (-1..=SQUARES).flat_map(|x| (-1..=SQUARES).map(move |z| (x, z))) {
        let is_inside = (0..SQUARES).contains(&x) && (0..SQUARES).contains(&z);
        let center = 2.0 * Vec2::new(x as f32, z as f32);
        if is_inside && rng.random_bool(0.78) {
            let lifted = |corner: Vec2| scene.at(corner.x, (corner.x / 4.0).sin() + corner.y / 9.0, corner.y);
            vertices.extend(Outline::rectangle(center, Vec2::splat(2.0), 0.0).corners().map(lifted));
        } else {
            scene
                .solids
                .push((scene.placed(Outline::rectangle(center, Vec2::splat(2.0 - 2.0 * inset), 0.0)), [-9.0, 9.0]));
        }
    }
    let (indices, counts): (Vec<u32>, _) = ((0..vertices.len() as u32).collect(), vec![4; vertices.len() / 4]);
    let navmesh = Navmesh { corner_counts: Some(&counts), inset, ..Navmesh::new(&vertices, &indices) };
    scene.scenery.add(Collider::new(Geometry::Navmesh(navmesh))).unwrap();
    scene
}

impl Walks {
    fn across(scene: Scene) -> Self {
        let grid = scene.bake(Body::default());
        let somewhere = |seed| grid.scout(&Mover::default()).unwrap().random_point(Scatter::Anywhere, seed).unwrap();
        let trails = (0..25).map(|trip| Trail::of(&grid, somewhere(2 * trip), somewhere(2 * trip + 1))).collect();
        Self { scene, grid, trails }
    }

    fn positions(&self) -> impl Iterator<Item = Vec3> {
        self.trails.iter().flat_map(|trail| trail.positions.iter().copied())
    }
}

impl Trail {
    /// It has a quarter more than the route's time.
    fn of(grid: &Grid, mut position: Vec3, goal: Vec3) -> Self {
        let options = FollowerOptions { mover: mover(5.0), ..FollowerOptions::default() };
        let time = grid.shortest_time(position, goal, &options.mover).unwrap().get() as f32;
        let mut follower = Follower::new(options).unwrap();
        follower.set_destination(goal).unwrap();
        let frame = |_| {
            position +=
                follower.step(grid, position, Footing::Weightless, seconds(FRAME.into())).unwrap().velocity * FRAME;
            position
        };
        Self { goal, positions: (0..(1.25 * time / FRAME) as usize + 10).map(frame).collect() }
    }
}

#[track_caller]
fn assert_arrives(levels: &[Walks]) {
    let mut faults = Faults::default();
    for (number, level) in levels.iter().enumerate() {
        for Trail { goal, positions } in &level.trails {
            let (first, last) = (positions[0], positions[positions.len() - 1]);
            faults.check(last.distance(*goal) < 0.2, || format!("level {number}: from {first} to {last}, not {goal}"));
        }
    }
    faults.assert_none();
}

#[track_caller]
fn assert_on_the_polygons(levels: &[Walks]) {
    let (mut faults, body) = (Faults::default(), Body::default());
    for (number, level) in levels.iter().enumerate() {
        let scout = level.grid.scout(&Mover::default()).unwrap();
        for position in level.positions() {
            let off = scout.nearest_point(position).unwrap() - position;
            let describe = || format!("level {number}: the ground is {off} from {position}");
            faults.check(in_plan(off).length() <= SKIN * cell_of(&body), describe);
            faults.check(off.y.abs() <= cell_of(&body) / 2.0, describe);
        }
    }
    faults.assert_none();
}

#[track_caller]
fn assert_out_of_the_scenery(levels: &[Walks]) {
    let (mut faults, body) = (Faults::default(), Body::default());
    for (number, level) in levels.iter().enumerate() {
        for feet in level.positions() {
            let beside = level
                .scene
                .solids
                .iter()
                .filter(|(_, [bottom, top])| *top > feet.y + KNEES && *bottom < feet.y + body.height);
            let nearest = beside.map(|(outline, _)| outline.distance_to(in_plan(feet))).fold(f32::MAX, f32::min);
            let spare = (nearest - body.radius) / cell_of(&body);
            faults.check(spare >= -SKIN, || {
                format!("level {number}: {spare} at {}, {} up", level.scene.own(feet), feet.y)
            });
        }
    }
    faults.assert_none();
}

#[test]
fn a_follower_gets_to_every_storey_of_a_house() {
    for level in HOUSES.iter() {
        for height in [0.0, STOREY, 2.0 * STOREY] {
            assert!(level.trails.iter().any(|trail| (trail.goal.y - height).abs() < 0.01), "none ends at {height}");
        }
    }
    assert_arrives(&HOUSES);
}

#[test]
fn a_follower_stays_on_the_polygons_of_a_house() {
    assert_on_the_polygons(&HOUSES);
}

#[test]
fn a_follower_stays_out_of_the_walls_of_a_house() {
    assert_out_of_the_scenery(&HOUSES);
}

#[test]
fn a_follower_gets_across_an_imported_navmesh() {
    assert_arrives(&NAVMESHES);
}

#[test]
fn a_follower_stays_on_the_polygons_of_an_imported_navmesh() {
    assert_on_the_polygons(&NAVMESHES);
}

#[test]
fn a_follower_stays_out_of_the_walls_that_an_imported_navmesh_was_made_for() {
    assert_out_of_the_scenery(&NAVMESHES);
}
