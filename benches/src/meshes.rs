//! Levels of triangles: Recast's own, and towns of any size.

use rand::RngExt;
use wendway::*;

/// The side of a cell for [`walker`], in both libraries.
pub const CELL: f32 = 0.3;

#[derive(Default)]
pub struct Triangles {
    pub vertices: Vec<Vec3>,
    pub indices: Vec<u32>,
}

/// The agent of Recast's demo.
pub fn walker() -> Body {
    Body { step_height: 0.9, max_slope: 45.0, ..Body::new(0.6, 2.0) }
}

pub fn with_a_body() -> Mover {
    Mover::default().with_body(BodyId(1))
}

/// Where a point of a Moving AI map lies in the level that is made from it.
pub fn on_a_map(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z) * 4.0 * CELL + Vec3::new(0.01, 0.0, 0.01)
}

impl Triangles {
    /// One of Recast's.
    pub fn read(name: &str) -> Self {
        let options = tobj::LoadOptions { triangulate: true, ..Default::default() };
        let (models, _) = tobj::load_obj(crate::maps::data().join(format!("meshes/{name}.obj")), &options).unwrap();
        let mut triangles = Self::default();
        for tobj::Model { mesh, .. } in models {
            triangles.add(mesh.positions.as_chunks().0.iter().map(|&position| position.into()), mesh.indices);
        }
        triangles
    }

    /// Rolling ground in squares of four cells, with a crate or a raised deck to every 400 cells.
    pub fn town(cells: u32) -> Self {
        let mut town = Self::default();
        let mut rng = crate::scene::rng();
        let squares = cells / 4;
        let ground = |x: f32, z: f32| Vec3::new(x, 3.0 * (x / 19.0).sin() + 2.0 * (z / 13.0).cos(), z);
        let (row, side) = (squares + 1, cells as f32 * CELL);
        let corners = (0..squares * squares).map(|n| n / squares * row + n % squares);
        town.add(
            (0..row * row).map(|n| ground((n % row) as f32 * 4.0 * CELL, (n / row) as f32 * 4.0 * CELL)),
            corners.flat_map(|a| [a, a + row, a + row + 1, a, a + row + 1, a + 1]),
        );
        for number in 0..cells * cells / 400 {
            let foot = ground(rng.random_range(3.0..side - 6.0), rng.random_range(3.0..side - 6.0));
            let (lift, size) =
                if number % 4 == 0 { (3.0, Vec3::new(3.0, 0.5, 3.0)) } else { (-0.5, Vec3::new(2.0, 1.9, 2.0)) };
            town.add_box(|corner| foot + Vec3::Y * lift + corner * size);
        }
        town
    }

    /// The open cells of a Moving AI map, each as four by four of ours.
    pub fn of_map((width, costs): (usize, Vec<f32>)) -> Self {
        let mut triangles = Self::default();
        for (z, row) in costs.chunks(width).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(|a, b| (*a > 0.0) == (*b > 0.0)) {
                let corners = [(x, z), (x, z + 1), (x + run.len(), z + 1), (x + run.len(), z)];
                if run[0] > 0.0 {
                    let place = |(x, z): (usize, usize)| on_a_map(x as f32, z as f32);
                    triangles.add(corners.into_iter().map(place), [0, 1, 2, 0, 2, 3]);
                }
                x += run.len();
            }
        }
        triangles
    }

    /// `place` says where each corner of the unit cube goes.
    pub fn add_box(&mut self, place: impl Fn(Vec3) -> Vec3) {
        let corner = |n: u32| Vec3::new((n & 1) as f32, (n >> 1 & 1) as f32, (n >> 2) as f32);
        let faces = [[2, 6, 7, 3], [0, 1, 5, 4], [0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6]];
        self.add((0..8).map(corner).map(place), faces.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]));
    }

    pub fn add(&mut self, vertices: impl Iterator<Item = Vec3>, indices: impl IntoIterator<Item = u32>) {
        let first = self.vertices.len() as u32;
        self.indices.extend(indices.into_iter().map(|index| first + index));
        self.vertices.extend(vertices);
    }

    pub fn bake(&self, body: Body) -> Grid {
        self.bake_for(&[body])
    }

    /// They have one radius.
    pub fn bake_for(&self, bodies: &[Body]) -> Grid {
        let mesh = Mesh { vertices: &self.vertices, indices: Some(&self.indices), ..Mesh::default() };
        let (mut grid, mut scenery) = (Grid::for_bodies(bodies, Layout::default()).unwrap(), Scenery::new());
        scenery.add(Collider::new(Geometry::Triangles(mesh))).unwrap();
        grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
        assert_eq!(grid.options().cell_size.x, bodies[0].radius / 2.0);
        grid
    }
}

/// Seeded trips between floors of the grid's first body.
pub fn trips(grid: &Grid, count: usize) -> Vec<[Vec3; 2]> {
    let (floors, mut rng) = (grid.floors(&with_a_body()).unwrap(), crate::scene::rng());
    let mut place = || grid.floor(floors[rng.random_range(0..floors.len())]).unwrap().position;
    (0..count).map(|_| [place(), place()]).collect()
}
