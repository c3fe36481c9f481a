//! Levels from triangles.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wendway::*;

use crate::support::*;

type Triangle = [Vec3; 3];

/// A closed solid whose top rises along x from `tops[0]` to `tops[1]`.
fn wedge([x0, x1]: [f32; 2], [z0, z1]: [f32; 2], bottom: f32, tops: [f32; 2]) -> Vec<Triangle> {
    let corner = |n: usize| Vec3::new([x0, x1][n & 1], [bottom, tops[n & 1]][n >> 1 & 1], [z0, z1][n >> 2]);
    let faces = [[2, 6, 7, 3], [0, 1, 5, 4], [0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6]];
    faces.into_iter().flat_map(|[a, b, c, d]| [[a, b, c].map(corner), [a, c, d].map(corner)]).collect()
}

fn cuboid(x: [f32; 2], z: [f32; 2], [bottom, top]: [f32; 2]) -> Vec<Triangle> {
    wedge(x, z, bottom, [top; 2])
}

fn options() -> GridOptions {
    GridOptions { jump_height: 0.6, headroom: 1.5, ..GridOptions::default() }
}

fn bake_with(triangles: &[Triangle], bake: BakeOptions) -> Grid {
    let mut grid = Grid::new(options()).unwrap();
    grid.bake(&Mesh { vertices: triangles.as_flattened(), ..Mesh::default() }, &bake).unwrap();
    grid
}

fn bake(triangles: &[Triangle]) -> Grid {
    bake_with(triangles, BakeOptions::default())
}

fn ground() -> Vec<Triangle> {
    cuboid([0.0, 16.0], [0.0, 10.0], [-1.0, 0.0])
}

/// Ground, a pillar, a ramp up to a deck with room beneath, a beam too low to pass under, and a thin wall.
fn house() -> Vec<Triangle> {
    let solids = [
        cuboid([3.0, 5.0], [5.0, 7.0], [0.0, 4.0]),
        wedge([2.0, 8.0], [0.0, 2.0], 0.0, [0.0, 3.0]),
        cuboid([8.0, 14.0], [0.0, 6.0], [2.5, 3.0]),
        cuboid([10.0, 13.0], [8.0, 9.0], [1.0, 2.0]),
        cuboid([6.95, 7.05], [4.0, 10.0], [0.0, 2.0]),
    ];
    [ground(), solids.concat()].concat()
}

fn house_as_cells() -> Grid {
    let mut edits = Vec::new();
    for (x, z) in (0..16).flat_map(|x| (0..10).map(move |z| (x, z))) {
        let heights = match (x, z) {
            (3..5, 5..7) => vec![4.0],
            (2..8, 0..2) => vec![(x as f32 - 1.5) / 2.0],
            (8..14, 0..6) => vec![0.0, 3.0],
            (10..13, 8) => vec![2.0],
            _ => vec![0.0],
        };
        let floor = |height: f32| Edit::SetFloor {
            cell: Cell::new(x, height as i32, z),
            lift: height.fract(),
            surface: Surface::PLAIN,
        };
        edits.extend(heights.into_iter().map(floor));
    }
    edits.extend((4..10).map(|z| Edit::Add(Fence::between(Cell::flat(6, z), Cell::flat(7, z)).into())));
    let mut grid = Grid::new(options()).unwrap();
    grid.apply(&edits).unwrap();
    grid
}

#[track_caller]
fn assert_same_routes(baked: &Grid, expected: &Grid) {
    let mover = Mover::default();
    let floors = expected.floors(&mover).unwrap();
    assert_eq!(baked.floors(&mover).unwrap(), floors);
    for (from, to) in floors.iter().step_by(7).flat_map(|&from| floors.iter().map(move |&to| (from, to))) {
        let (from, to) = (expected.position_of(from), expected.position_of(to));
        assert_eq!(baked.route(from, to, &mover), expected.route(from, to, &mover));
    }
}

#[test]
fn boxes_and_ramps_bake_to_the_routes_of_the_same_level_as_cells() {
    let cells = house_as_cells();
    assert!(time(&cells, at(0, 0), Vec3::new(13.5, 3.0, 5.5)).is_ok());
    assert_same_routes(&bake(&house()), &cells);
    let inside_out: Vec<Triangle> = house().into_iter().map(|[a, b, c]| [a, c, b]).collect();
    assert_same_routes(&bake_with(&inside_out, BakeOptions { clockwise: true, ..BakeOptions::default() }), &cells);
}

#[test]
fn vertices_a_hundredth_off_and_triangles_in_any_order_change_nothing() {
    let cells = house_as_cells();
    for seed in 0..40 {
        let (mut rng, mut triangles) = (Pcg64Mcg::seed_from_u64(seed), house());
        for vertex in triangles.as_flattened_mut() {
            *vertex += Vec3::from_array([(); 3].map(|()| rng.random_range(-0.01..=0.01)));
        }
        let baked = bake(&triangles);
        assert_same_routes(&baked, &cells);
        triangles.shuffle(&mut rng);
        triangles.iter_mut().for_each(|triangle| triangle.rotate_left(rng.random_range(0..3)));
        assert_eq!(bake(&triangles).checksum(), baked.checksum());
    }
}

#[test]
fn a_thin_wall_anywhere_neither_vanishes_nor_eats_a_cell() {
    for (step, thickness) in (0..60).flat_map(|step| [0.0, 0.1, 0.3].map(|thickness| (step, thickness))) {
        let (x, slant) = (5.0 + step as f32 * 0.05, (step % 4) as f32 * 0.2);
        let mut wall = cuboid([x, x + thickness], [0.0, 10.0], [0.0, 2.0]);
        wall.as_flattened_mut().iter_mut().for_each(|vertex| vertex.x += slant * vertex.z);
        let grid = bake(&[ground(), wall].concat());
        let floors = grid.floors(&Mover::default()).unwrap();
        assert_eq!(floors.iter().filter(|cell| cell.y == 0).count(), 160, "{x} {slant} {thickness}");
        for cell in floors.into_iter().filter(|cell| cell.y == 0) {
            let sides = [at(0, 0), at(15, 0)].map(|end| time(&grid, above(cell), end).is_ok());
            assert!(sides[0] != sides[1], "{cell} reaches {sides:?} with {x} {slant} {thickness}");
        }
    }
}

#[test]
fn boxes_that_touch_leave_no_hole_wherever_their_seams_lie() {
    for (shift, crack) in (0..50).flat_map(|step| [-0.01, 0.0, 0.01].map(|crack| (step as f32 * 0.02, crack))) {
        let span = |place: usize| [place as f32 + shift, place as f32 + shift + 1.0 - crack];
        let grid = bake(&(0..64).flat_map(|n| cuboid(span(n % 8), span(n / 8), [-1.0, 0.0])).collect::<Vec<_>>());
        let floors = grid.floors(&Mover::default()).unwrap();
        let inner = floors.iter().filter(|cell| (2..7).contains(&cell.x) && (2..7).contains(&cell.z));
        assert_eq!(inner.count(), 25, "{shift} {crack}");
        assert_time(time(&grid, at(2, 2), at(6, 6)), 4.0 * std::f64::consts::SQRT_2);
    }
}

#[test]
fn a_kerb_is_stepped_over_and_a_doorway_stays_open() {
    for heights in [[0.0, 0.2], [1.6, 3.0]] {
        assert_time(
            time(&bake(&[ground(), cuboid([6.95, 7.05], [0.0, 10.0], heights)].concat()), at(0, 0), at(15, 0)),
            15.0,
        );
    }
}

#[test]
fn a_slope_is_a_floor_only_up_to_the_steepest() {
    let ramp = wedge([0.0, 4.0], [0.0, 1.0], 0.0, [0.0, 2.0]);
    let floors = |max_slope| bake_with(&ramp, BakeOptions { max_slope, ..BakeOptions::default() }).stats().floors;
    assert_eq!([floors(26.0), floors(27.0)], [0, 4]);
}

#[test]
fn a_crate_on_a_bare_plane_hides_the_ground_inside_it() {
    let plane = &ground()[..2];
    let grid = bake(&[plane, &cuboid([1.0, 3.0], [1.0, 3.0], [0.0, 3.0])].concat());
    assert_eq!([0, 3].map(|y| grid.floor(Cell::new(1, y, 1)).is_some()), [false, true]);
}

#[test]
fn a_box_baked_again_matches_a_whole_new_bake() {
    let changed =
        [&house()[..60], &cuboid([5.0, 9.0], [6.95, 7.05], [0.0, 2.0]), &cuboid([8.0, 9.0], [4.0, 5.0], [0.0, 1.0])]
            .concat();
    let mut grid = bake(&house());
    let region = Some([Vec3::new(5.0, -0.5, 3.0), Vec3::new(10.0, 2.2, 10.0)]);
    grid.bake(
        &Mesh { vertices: changed.as_flattened(), ..Mesh::default() },
        &BakeOptions { region, ..BakeOptions::default() },
    )
    .unwrap();
    assert_same_routes(&grid, &bake(&changed));
}

#[test]
fn triangles_without_area_are_skipped() {
    let slivers = [[at(1, 1); 3], [at(1, 1).with_y(1.0), at(2, 2).with_y(1.0), at(4, 4).with_y(1.0)]];
    assert_eq!(bake(&[&house()[..], &slivers].concat()).checksum(), bake(&house()).checksum());
}

fn bake_at(cell: f32, climb: f32, triangles: &[Triangle]) -> Grid {
    let options = GridOptions {
        cell_size: Vec3::splat(cell),
        jump_height: climb,
        drop_height: climb,
        headroom: 1.8,
        ..GridOptions::default()
    };
    let mut grid = Grid::new(options).unwrap();
    grid.bake(&Mesh { vertices: triangles.as_flattened(), ..Mesh::default() }, &BakeOptions::default()).unwrap();
    grid
}

fn is_joined(grid: &Grid, size: u32, from: [f32; 3], to: [f32; 3]) -> bool {
    grid.is_reachable(from.into(), to.into(), &Mover { shape: MoverShape::Square(size), ..Mover::default() }).unwrap()
}

#[test]
fn there_is_no_floor_inside_a_solid_that_is_sunk_into_another_or_into_a_plane() {
    for (below, bottom) in [12, 2].into_iter().flat_map(|count| [0.0, -0.5, -3.0].map(|bottom| (count, bottom))) {
        let inner = cuboid([5.0, 9.0], [4.0, 5.0], [1.0, 1.5]);
        let grid =
            bake_at(0.5, 0.4, &[&ground()[..below], &cuboid([3.0, 7.0], [3.0, 7.0], [bottom, 4.0]), &inner].concat());
        let floors = grid.floors(&Mover::default()).unwrap().into_iter();
        let heights: Vec<_> =
            floors.filter(|cell| (6..14).contains(&cell.x) && (6..14).contains(&cell.z)).map(|cell| cell.y).collect();
        assert_eq!(heights, [8; 64], "{below} {bottom}");
    }
}

#[test]
fn a_ramp_whose_end_is_buried_in_a_deck_joins_it_without_holes() {
    for (cell, shift) in [0.3, 0.5].into_iter().flat_map(|cell| (0..10).map(move |step| (cell, step as f32 * 0.05))) {
        let solids = [
            wedge([shift, 6.0 + shift], [0.0, 6.0], -1.0, [0.0, 3.0]),
            cuboid([5.7 + shift, 10.0], [0.0, 6.0], [2.0, 3.0]),
        ];
        assert!(
            is_joined(&bake_at(cell, 0.2, &solids.concat()), 3, [3.0, 1.5, 3.0], [8.0, 3.0, 3.0]),
            "{cell} {shift}"
        );
    }
}

#[test]
fn a_smooth_slope_is_no_step_and_a_rise_at_the_limit_is_taken() {
    for cell in [0.25, 0.3, 0.5, 1.0] {
        for top in [2.0, 5.0, 8.0] {
            let solids = [
                ground(),
                wedge([3.0, 11.0], [0.0, 4.0], -1.0, [0.0, top]),
                cuboid([11.0, 14.0], [0.0, 4.0], [0.0, top]),
            ];
            assert!(
                is_joined(&bake_at(cell, 0.1, &solids.concat()), 1, [1.5, 0.0, 2.0], [12.5, top, 2.0]),
                "{cell} {top}"
            );
        }
        for rise in [0.2, 0.25, 0.3, 0.4, 0.5] {
            let treads = (1..9).flat_map(|n| cuboid([n as f32 + 2.0, 12.0], [0.0, 3.0], [0.0, rise * n as f32]));
            let stair: Vec<_> = treads.chain(ground()).collect();
            let climbs = |climb| is_joined(&bake_at(cell, climb, &stair), 1, [1.5, 0.0, 1.5], [11.0, 8.0 * rise, 1.5]);
            assert_eq!([rise, rise - 0.05].map(climbs), [true, false], "{cell} {rise}");
        }
    }
}

#[test]
fn a_gap_that_is_narrower_than_a_movers_square_is_shut() {
    for (size, shift) in [1, 2, 3].into_iter().flat_map(|size| (0..10).map(move |step| (size, step as f32 * 0.05))) {
        let passes = |width: f32| {
            let jambs = [[0.0, 4.0 + shift], [4.0 + shift + width, 10.0]].map(|z| cuboid([7.0, 8.0], z, [0.0, 3.0]));
            is_joined(&bake_at(0.5, 0.3, &[ground(), jambs.concat()].concat()), size, [2.0, 0.0, 5.0], [13.0, 0.0, 5.0])
        };
        assert_eq!([-0.1, 0.1].map(|spare| passes(0.5 * size as f32 + spare)), [false, true], "{size} {shift}");
    }
}

#[test]
fn a_wide_mover_takes_a_stair_under_a_ceiling_that_rises_with_it() {
    let tread = |n: f32| {
        [[0.0, 0.25 * n], [0.25 * n + 2.1, 9.0]].map(|y| cuboid([3.0 + 0.5 * n, 3.5 + 0.5 * n], [0.0, 4.0], y)).concat()
    };
    let solids =
        [ground(), (1..=12).flat_map(|n| tread(n as f32)).collect(), cuboid([9.5, 14.0], [0.0, 4.0], [0.0, 3.0])];
    assert!(is_joined(&bake_at(0.25, 0.3, &solids.concat()), 4, [1.0, 0.0, 2.0], [12.0, 3.0, 2.0]));
}
