//! The room that baked ground takes.

use super::*;

const BLOCK: f32 = 20.0;

/// Three blocks each way, with a turned house and a crate in each, on a height map with hills so high.
fn town(hills: f32) -> Scenery {
    let height = |x: f32, z: f32| hills * (x / 17.0).sin() * (z / 23.0).cos();
    let heights: Vec<f32> = (0..61 * 61).map(|place| height((place % 61) as f32, (place / 61) as f32)).collect();
    let mut scenery = Scenery::new();
    scenery.add(Collider::new(Geometry::HeightMap(HeightMap::new(61, &heights)))).unwrap();
    for block in 0..9 {
        let corner = Vec3::new((block % 3) as f32, 0.0, (block / 3) as f32) * BLOCK;
        for (offset, size) in [(11.0, Vec3::new(8.0, 6.0, 6.0)), (3.5, Vec3::new(1.5, 2.9, 1.5))] {
            let [x, z] = [corner.x + offset, corner.z + offset];
            Solid::standing(Vec3::new(x, height(x, z) - 2.0, z), size).turned(0.3 * block as f32).add_to(&mut scenery);
        }
    }
    scenery
}

fn bytes_a_column(grid: &Grid) -> f32 {
    grid.stats().level_bytes as f32 / (300.0 * 300.0)
}

#[test]
fn a_town_takes_a_byte_or_two_a_column_however_it_was_laid() {
    for (hills, most) in [(0.0, 1.28), (3.0, 2.72)] {
        let grid = baked_as(Layout::default(), &[person()], &town(hills));
        assert!(bytes_a_column(&grid) < most, "{}", bytes_a_column(&grid));

        let loaded = Grid::load(&grid.save().unwrap()).unwrap();
        assert_eq!(loaded.checksum(), grid.checksum());
        assert!(bytes_a_column(&loaded) < most, "{}", bytes_a_column(&loaded));

        let region = grid.save_region([Cell::flat(0, 0), Cell::flat(299, 299)]).unwrap();
        let mut streamed = Grid::for_bodies(&[person()], Layout::default()).unwrap();
        streamed.load_region(&region, Cell::flat(3, 5)).unwrap();
        assert!(bytes_a_column(&streamed) < 1.1 * most, "{}", bytes_a_column(&streamed));
    }
}

/// A tilt too slight to change any height has every column probed.
#[test]
fn level_ground_comes_out_as_if_each_column_were_probed() {
    for seed in 0..12 {
        let baked_with = |tilt: f32| {
            let mut rng = Pcg64Mcg::seed_from_u64(seed);
            let mut scenery = Scenery::new();
            for number in 0..5 {
                let width = if number == 0 { 24.0 } else { rng.random_range(0.1..12.0) };
                let size = Vec3::new(width, [0.0, 0.005, 0.5][rng.random_range(0..3)], rng.random_range(4.0..24.0));
                let height = [0.0, 0.0, 0.25, 3.0][rng.random_range(0..4)];
                let origin = Vec3::new(rng.random_range(-6.0..6.0), height, rng.random_range(-6.0..6.0));
                let transform = Transform { x_axis: Vec3::new(1.0, tilt, 0.0), ..Transform::at(origin) };
                let role = [Role::Solid, Role::Solid, Role::OneWay][rng.random_range(0..3)];
                scenery.add(Collider { transform, role, ..Collider::new(Geometry::Box(size)) }).unwrap();
            }
            baked_as(Layout::default(), &[person()], &scenery)
        };
        assert_eq!(baked_with(0.0).checksum(), baked_with(1e-9).checksum(), "seed {seed}");
    }
}
