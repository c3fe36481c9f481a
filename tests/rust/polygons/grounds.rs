//! Seeded levels of each kind of ground, and trips across them.

use super::scene::Kind;
use super::*;

/// A level, and a mover that suits it.
pub struct Ground {
    pub name: String,
    pub seed: u64,
    pub grid: Grid,
    pub mover: Mover,
}

impl Ground {
    fn new(kind: &str, seed: u64, grid: Grid) -> Self {
        Self { name: format!("{kind} {seed}"), seed, grid, mover: mover(3.0) }
    }

    pub fn of_each_kind(seed: u64) -> [Self; 5] {
        let kinds = [Self::tiles, Self::tiles_for_a_body, Self::walled_yard, Self::ragged_navmesh, Self::side_view];
        kinds.map(|kind| kind(seed))
    }

    pub fn tiles(seed: u64) -> Self {
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let is_open: Vec<bool> = (0..40 * 40).map(|_| rng.random_bool(0.8)).collect();
        Self::new("tiles", seed, level(&plan(40, 40, |x, z| is_open[(40 * z + x) as usize])))
    }

    pub fn tiles_for_a_body(seed: u64) -> Self {
        let mut ground = Self::new("tiles for a body", seed, Self::tiles(seed).grid);
        ground.mover = ground.mover.with_body(ground.grid.add_body(Body::default()).unwrap());
        ground
    }

    pub fn walled_yard(seed: u64) -> Self {
        let (mut scene, mut rng) = (Scene::new(0.0, Vec2::ZERO), Pcg64Mcg::seed_from_u64(seed));
        scene.add_ground([0.0, 24.0], [0.0, 24.0]);
        for _ in 0..20 {
            let [x, z, length, angle] = [0.0..24.0, 0.0..24.0, 1.0..6.0, 0.0..3.2].map(|range| rng.random_range(range));
            scene.add_obstacle(Outline::rectangle(Vec2::new(x, z), Vec2::new(length, 0.2), angle), Kind::Wall);
        }
        Self::new("walled yard", seed, scene.bake(Body::default()))
    }

    /// Rolling triangles with one in eight left out, so that the holes have sharp tips.
    pub fn ragged_navmesh(seed: u64) -> Self {
        const SIDE: u32 = 14;
        let (mut scene, mut rng) = (Scene::new(0.0, Vec2::ZERO), Pcg64Mcg::seed_from_u64(seed));
        let vertex = |number: u32| {
            let [x, z] = [number % SIDE, number / SIDE].map(|place| 2.0 * place as f32);
            Vec3::new(x, (x / 4.0).sin(), z) + Vec3::from([1.0, 0.2, 1.0].map(|most| rng.random_range(0.0..most)))
        };
        let vertices: Vec<Vec3> = (0..SIDE * SIDE).map(vertex).collect();
        let corners = (0..SIDE * (SIDE - 1)).filter(|corner| corner % SIDE < SIDE - 1);
        let triangles = corners.flat_map(|at| [[at, at + SIDE, at + 1], [at + 1, at + SIDE, at + SIDE + 1]]);
        let indices: Vec<u32> = triangles.filter(|_| rng.random_ratio(7, 8)).flatten().collect();
        let navmesh = Navmesh { inset: Body::default().radius, ..Navmesh::new(&vertices, &indices) };
        scene.scenery.add(Collider::new(Geometry::Navmesh(navmesh))).unwrap();
        Self::new("ragged navmesh", seed, scene.bake(Body::default()))
    }

    /// The navmesh of one of Godot's demos. Both are for a radius of 0.2, once ten pixels are a unit.
    pub fn godot_demo(name: &str) -> Self {
        let text = std::fs::read_to_string(data().join(format!("godot/{name}.tscn"))).unwrap();
        let lists = |key: &str| -> Vec<Vec<f32>> {
            let line = text.lines().find(|line| line.starts_with(key)).unwrap();
            let lists = line.split("Array(").skip(1).map(|list| list.split(')').next().unwrap());
            lists.map(|list| list.split(", ").map(|number| number.parse().unwrap()).collect()).collect()
        };
        let (numbers, polygons) = (lists("vertices = ").concat(), lists("polygons = "));
        let vertices: Vec<Vec3> = match name.ends_with("2d") {
            true => numbers.chunks(2).map(|pixels| on_the_ground(Vec2::from_slice(pixels) / 10.0)).collect(),
            false => numbers.chunks(3).map(Vec3::from_slice).collect(),
        };
        let indices: Vec<u32> = polygons.iter().flatten().map(|&index| index as u32).collect();
        let counts: Vec<u32> = polygons.iter().map(|polygon| polygon.len() as u32).collect();
        let navmesh = Navmesh { corner_counts: Some(&counts), inset: 0.2, ..Navmesh::new(&vertices, &indices) };
        let mut scene = Scene::new(0.0, Vec2::ZERO);
        scene.scenery.add(Collider::new(Geometry::Navmesh(navmesh))).unwrap();
        Self::new(name, 0, scene.bake(Body { max_slope: 65.0, ..Body::new(0.2, 1.5) }))
    }

    /// A floor with one-way planks, some of which slant through it.
    pub fn side_view(seed: u64) -> Self {
        let (mut scenery, mut rng) = (Scenery::new(), Pcg64Mcg::seed_from_u64(seed));
        let mut add = |outline: Outline, role| {
            scenery.add(Collider::new(Geometry::Polygon(&outline.corners())).with_role(role)).unwrap();
        };
        add(Outline::between([0.0, 60.0], [-1.0, 0.0]), Role::Solid);
        for _ in 0..12 {
            let [x, y, length, angle] = [0.0..60.0, 0.0..1.5, 1.0..5.0, -0.5..0.5].map(|range| rng.random_range(range));
            add(Outline::rectangle(Vec2::new(x, y), Vec2::new(length, 0.3), angle), Role::OneWay);
        }
        let mut grid = Grid::for_bodies(&[Body::default()], Layout::default().with_side_view(true)).unwrap();
        grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
        Self::new("side view", seed, grid)
    }

    pub fn somewhere(&self, seed: u64) -> Vec3 {
        self.grid.scout(&self.mover).unwrap().random_point(Scatter::Anywhere, seed).unwrap()
    }

    /// So many routes between random places.
    pub fn routes(&self, count: u64) -> impl Iterator<Item = Route> {
        (0..count).map(|trip| {
            let ends = [2 * trip, 2 * trip + 1].map(|seed| self.somewhere(seed));
            let route = find(&self.grid, &RouteQuery { mover: self.mover, ..query(ends, RouteStyle::AnyAngle) });
            route.unwrap_or_else(|| panic!("{}: no route between {ends:?}", self.name))
        })
    }
}
