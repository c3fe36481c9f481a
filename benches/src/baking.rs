//! Baking 100,000 triangles, against Recast's whole build at the same cell size.

use rand::RngExt;
use wendway::*;

use crate::measure::{Table, best_of_three};

#[allow(unsafe_code)]
fn recast(vertices: &[Vec3], indices: &[u32]) -> usize {
    unsafe extern "C" {
        fn recast_build(vertices: *const Vec3, vertex_count: i32, indices: *const u32, triangle_count: i32) -> i32;
    }
    // SAFETY: the counts are those of the slices, and a `Vec3` is three floats.
    let floors =
        unsafe { recast_build(vertices.as_ptr(), vertices.len() as i32, indices.as_ptr(), indices.len() as i32 / 3) };
    floors.try_into().expect("Recast failed")
}

/// Rolling ground of 80,000 triangles, with 1,667 crates and raised decks on it.
fn town(side: f32) -> (Vec<Vec3>, Vec<u32>) {
    let ground = |x: f32, z: f32| Vec3::new(x, 3.0 * (x / 19.0).sin() + 2.0 * (z / 13.0).cos(), z);
    let mut vertices: Vec<Vec3> =
        (0..201 * 201).map(|n| ground((n % 201) as f32 * side / 200.0, (n / 201) as f32 * side / 200.0)).collect();
    let corners = (0..200 * 200).map(|n| n / 200 * 201 + n % 200);
    let mut indices: Vec<u32> = corners.flat_map(|a| [a, a + 201, a + 202, a, a + 202, a + 1]).collect();
    let mut rng = crate::scene::rng();
    for number in 0..1667 {
        let foot = ground(rng.random_range(0.0..side - 4.0).floor(), rng.random_range(0.0..side - 4.0).floor());
        let (lift, size) =
            if number % 4 == 0 { (3.0, Vec3::new(3.0, 0.5, 3.0)) } else { (0.0, Vec3::new(2.0, 1.2, 2.0)) };
        let first = vertices.len() as u32;
        let corner = |n: u32| Vec3::new((n & 1) as f32, (n >> 1 & 1) as f32, (n >> 2) as f32);
        vertices.extend((0..8).map(|n| foot + Vec3::Y * lift + corner(n) * size));
        let faces = [[2, 6, 7, 3], [0, 1, 5, 4], [0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6]];
        indices.extend(faces.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]).map(|n| first + n));
    }
    (vertices, indices)
}

pub fn against_recast() {
    let mut table =
        Table::new(&["Level of 100,004 triangles", "Recast, ms", "Wendway, ms", "Ratio", "Floors, ours / Recast's"]);
    for side in [200.0, 400.0, 800.0] {
        let (vertices, indices) = town(side);
        let (theirs, their_floors) = best_of_three(|| recast(&vertices, &indices));
        let (ours, floors) = best_of_three(|| {
            let mut grid = Grid::new(GridOptions { headroom: 1.5, ..GridOptions::default() }).unwrap();
            grid.bake(
                &Mesh { vertices: &vertices, indices: Some(&indices), ..Mesh::default() },
                &BakeOptions::default(),
            )
            .unwrap();
            grid.stats().floors
        });
        // Recast widens every solid to each cell that it touches, so the two can agree only roughly.
        let agreement = floors as f64 / their_floors as f64;
        assert!((0.9..1.1).contains(&agreement), "{floors} floors against Recast's {their_floors}");
        table.row(&format!("{side} × {side} cells"), &[theirs / 1e3, ours / 1e3, theirs / ours, agreement]);
    }
}
