//! What a bake leaves alone: other ground, and the edits made while it ran.

use super::physics::swung;
use super::*;

fn yard(x: [f32; 2]) -> Solid {
    Solid::between(x, [-1.0, 0.0], [0.0, 8.0])
}

fn crate_at(x: f32) -> Solid {
    Solid::standing(Vec3::new(x, 0.0, 4.0), Vec3::new(1.5, 2.5, 1.5)).turned(0.3)
}

/// Grids for a body, for a square of cells, and for a body seen from the side.
fn empty_grids() -> [Grid; 3] {
    [
        Grid::for_bodies(&[person()], Layout::default()).unwrap(),
        Grid::new(GridOptions { cell_size: Vec3::splat(0.5), ..GridOptions::default() }).unwrap(),
        Grid::for_bodies(&[person()], Layout { origin: Vec3::Z * 4.0, ..Layout::default().with_side_view(true) })
            .unwrap(),
    ]
}

fn bake(grid: &mut Grid, solids: &[Solid], request: &BakeRequest) {
    grid.bake_scenery(&scenery_of(solids), request).unwrap();
}

fn stands_at(grid: &Grid, x: f32) -> bool {
    time(grid, Vec3::new(x, 0.0, 4.0), Vec3::new(x, 0.0, 4.0)).is_ok()
}

#[test]
fn a_bake_with_bounds_keeps_the_ground_elsewhere_unless_a_fresh_level_is_asked_for() {
    let east = BakeRequest::default().within([Vec3::new(20.0, -2.0, 0.0), Vec3::new(30.0, 9.0, 8.0)]);
    let start = [Vec3::new(21.0, 0.0, 4.0)];
    for mut grid in empty_grids() {
        for request in [east, BakeRequest { reachable_from: &start, ..east }] {
            for keeps_the_rest in [true, false] {
                bake(&mut grid, &[yard([0.0, 10.0])], &BakeRequest::default());
                bake(&mut grid, &[yard([20.0, 30.0]), crate_at(26.0)], &BakeRequest { keeps_the_rest, ..request });
                assert_eq!([5.0, 22.0, 26.0].map(|x| stands_at(&grid, x)), [keeps_the_rest, true, false]);
            }
        }
    }
}

#[test]
fn edits_made_while_a_bake_runs_hold_as_if_they_came_after_it() {
    let (before, after) = ([yard([0.0, 20.0])], [yard([0.0, 20.0]), crate_at(10.0)]);
    let middle = BakeRequest::default().within([Vec3::new(2.0, -2.0, 0.0), Vec3::new(16.0, 9.0, 8.0)]);
    let edit = |grid: &mut Grid| {
        let cell = |x| grid.cell_at(Vec3::new(x, 0.01, 4.0)).unwrap();
        let below = |x| Cell { y: -1, ..cell(x) };
        let mud = Edit::SetFloor { cell: cell(7.0), lift: 0.0, surface: Surface::costing(3.0).unwrap() };
        let strip = [13.0, 15.0].map(cell);
        let edits =
            [Edit::SetBlock(cell(3.0), None), Edit::RemoveFloor(cell(5.0)), mud, Edit::RemoveBlock(below(18.0))];
        grid.apply(&edits).unwrap();
        grid.clear_region(strip).unwrap();
    };
    for request in [BakeRequest::default(), middle] {
        for (mut during, mut afterward) in empty_grids().into_iter().zip(empty_grids()) {
            bake(&mut during, &before, &BakeRequest::default());
            let mut job = BakeJob::new(&during, &scenery_of(&after), &request).unwrap();
            job.advance(Budget::new(1000)).unwrap();
            edit(&mut during);
            job.finish(&mut during).unwrap();

            bake(&mut afterward, &before, &BakeRequest::default());
            bake(&mut afterward, &after, &request);
            edit(&mut afterward);
            let floors = |grid: &Grid| {
                let cells = grid.floors(&Mover::default()).unwrap();
                cells.into_iter().map(|cell| grid.floor(cell)).collect::<Vec<_>>()
            };
            assert!(floors(&during) == floors(&afterward));
            assert!(!stands_at(&during, 10.0));
            assert!(!during.is_loaded(Vec3::new(14.0, 0.0, 4.0)).unwrap());
        }
    }
}

#[test]
fn of_two_bakes_that_overlap_the_one_begun_later_counts() {
    let with_a_crate_at = |x| scenery_of(&[yard([0.0, 20.0]), crate_at(x)]);
    for order in [[0, 1], [1, 0]] {
        for mut grid in empty_grids() {
            bake(&mut grid, &[yard([0.0, 20.0])], &BakeRequest::default());
            let mut jobs =
                [5.0, 15.0].map(|x| BakeJob::new(&grid, &with_a_crate_at(x), &BakeRequest::default()).unwrap());
            order.into_iter().for_each(|job| jobs[job].finish(&mut grid).unwrap());
            assert_eq!([5.0, 15.0].map(|x| stands_at(&grid, x)), [true, false], "{order:?}");
        }
    }
}

/// Bakes quads of 4 × 4 as one mesh, each given by its heights at x = 0 and x = 4, with or without a thin wall at x = 2.
fn bake_quads(grid: &mut Grid, quads: &[[f32; 2]], has_a_wall: bool) {
    let quad = |&[west, east]: &[f32; 2]| [[0.0, west, 0.0], [0.0, west, 4.0], [4.0, east, 4.0], [4.0, east, 0.0]];
    let wall = [[2.0, 0.0, 0.0], [2.0, 0.0, 4.0], [2.0, 2.9, 4.0], [2.0, 2.9, 0.0]];
    let quads = quads.iter().map(quad).chain(has_a_wall.then_some(wall));
    let vertices: Vec<Vec3> =
        quads.flat_map(|corners| [0, 1, 2, 0, 2, 3].map(|corner| corners[corner].into())).collect();
    grid.bake(&Mesh { vertices: &vertices, ..Mesh::default() }, &BakeOptions::default()).unwrap();
}

#[test]
fn a_mesh_leaves_other_storeys_alone_but_replaces_what_it_is_a_new_shape_of() {
    let fresh = || Grid::new(GridOptions::default()).unwrap();
    let is_walled = |grid: &Grid| time(grid, at(0, 0), at(3, 0)).is_err();
    for order in [[0.0, 3.0], [3.0, 0.0]] {
        let mut grid = fresh();
        order.into_iter().for_each(|y| bake_quads(&mut grid, &[[y; 2]], y == 0.0));
        assert_eq!(grid.stats().floors, 32);
        assert!(is_walled(&grid));
    }
    for (old, has_a_wall) in [([0.0; 2], true), ([0.5; 2], false), ([0.0, 3.5], false)] {
        let mut grid = fresh();
        bake_quads(&mut grid, &[old], has_a_wall);
        bake_quads(&mut grid, &[[0.0; 2]], false);
        assert_eq!(grid.stats().floors, 16, "{old:?}");
        assert_time(time(&grid, at(0, 0), at(3, 0)), 3.0);
        assert_eq!(grid.position_of(Cell::flat(3, 0)).y, 0.0);
    }
}

#[test]
fn only_a_level_plane_is_trimmed() {
    let stretched = |tilt: f32| Transform {
        x_axis: Vec3::new(1000.0, tilt, 0.0),
        z_axis: Vec3::Z * 1000.0,
        ..Transform::at(Vec3::new(-500.0, 0.0, -500.0))
    };
    let corners = [Vec3::ZERO, Vec3::Z, Vec3::new(1.0, 0.0, 1.0), Vec3::X];
    let hill = [corners[0], corners[1], corners[2].with_y(20.0), corners[3]];
    let mesh = |vertices, indices| Geometry::Triangles(Mesh { vertices, indices: Some(indices), ..Mesh::default() });
    let both = &[0, 1, 2, 0, 2, 3];
    let grounds = [
        (Geometry::Box(Vec3::new(2.0, 1.0, 2.0)), 0.0, 1),
        (mesh(&corners, both), 0.0, 1),
        (mesh(&corners, both), 30.0, 0),
        (mesh(&corners, &both[..3]), 0.0, 0),
        (mesh(&hill, both), 0.0, 0),
        (Geometry::HeightMap(HeightMap::new(2, &[0.0; 4])), 0.0, 0),
        (Geometry::Box(Vec3::new(1.0, 3.0, 0.001)), 0.0, 0),
    ];
    let [mut grid, ..] = empty_grids();
    for (geometry, tilt, trimmed) in grounds {
        let mut scenery = scenery_of(&[crate_at(0.0)]);
        scenery.add(Collider { transform: stretched(tilt), ..Collider::new(geometry) }).unwrap();
        let mut job =
            BakeJob::new(&grid, &scenery, &BakeRequest { trims_vast_colliders: true, ..BakeRequest::default() })
                .unwrap();
        assert_eq!(job.trimmed(), trimmed, "{geometry:?}");
        if trimmed > 0 {
            job.finish(&mut grid).unwrap();
            assert!((10_000..100_000).contains(&grid.stats().floors));
        }
    }
}

#[test]
fn two_meshes_that_meet_at_an_edge_make_one_floor() {
    for (kind, yaw) in [(0, 0.0), (0, 0.5), (1, 0.0), (1, 0.5), (1, 2.0), (2, 0.0)] {
        let bake_strip = |grid: &mut Grid, [west, east]: [f32; 2]| {
            let corners = [[west, 0.0, 0.0], [west, 0.0, 8.0], [east, 0.0, 8.0], [east, 0.0, 0.0]];
            let vertices = corners.map(|corner| swung(corner, yaw).into());
            let mesh = Mesh { vertices: &vertices, indices: Some(&[0, 1, 2, 0, 2, 3]), ..Mesh::default() };
            grid.bake(&mesh, &BakeOptions::default()).unwrap();
        };
        let empty = || empty_grids().into_iter().nth(kind).unwrap();
        let mut whole = empty();
        bake_strip(&mut whole, [0.0, 20.0]);
        for seam in [10.0, 10.05, 10.15, 10.3, 10.7] {
            let mut halves = empty();
            bake_strip(&mut halves, [0.0, seam]);
            bake_strip(&mut halves, [seam, 20.0]);
            assert_eq!(halves.stats().floors, whole.stats().floors, "{kind} {yaw} {seam}");
            for z in [1.0, 2.5, 4.0, 5.5, 7.0] {
                let [from, to] = [2.0, 18.0].map(|x| Vec3::from(swung([x, 0.0, z], yaw)));
                assert_eq!(time(&halves, from, to), time(&whole, from, to), "{kind} {yaw} {seam} {z}");
            }
        }
    }
}

#[test]
fn a_bake_in_a_low_box_leaves_the_top_of_a_thin_wall() {
    let solids = [yard([0.0, 20.0]), Solid::between([10.01, 10.05], [0.0, 4.0], [0.0, 8.0])];
    let low = BakeRequest::default().within([Vec3::new(-9.0, -3.0, -9.0), Vec3::new(29.0, 0.55, 19.0)]);
    for mut grid in empty_grids() {
        bake(&mut grid, &solids, &BakeRequest::default());
        bake(&mut grid, &solids, &low);
        assert_eq!(grid.is_visible(Vec3::new(5.0, 1.5, 4.0), Vec3::new(15.0, 1.5, 4.0)), Ok(false));
    }
}

#[test]
fn an_update_for_changes_far_apart_keeps_the_edits_between_them() {
    let square = Solid::between([0.0, 90.0], [-1.0, 0.0], [0.0, 90.0]);
    let far_crate = Solid::standing(Vec3::new(85.0, 0.0, 85.0), Vec3::splat(2.5));
    let after = [square, crate_at(3.0), crate_at(6.5), crate_at(84.0), far_crate];
    let dig = |grid: &mut Grid| {
        let hole = grid.cell_at(Vec3::new(45.0, 0.01, 4.0)).unwrap();
        grid.edit(Edit::RemoveFloor(hole)).unwrap();
    };
    for (mut updated, mut fresh) in empty_grids().into_iter().zip(empty_grids()) {
        bake(&mut updated, &[square], &BakeRequest::default());
        dig(&mut updated);
        let job = BakeJob::update(&updated, &scenery_of(&[square]), &scenery_of(&after), &BakeRequest::default());
        job.unwrap().finish(&mut updated).unwrap();
        bake(&mut fresh, &after, &BakeRequest::default());
        dig(&mut fresh);
        assert!(updated.floors(&Mover::default()) == fresh.floors(&Mover::default()));
    }
}

fn bake_triangles(grid: &mut Grid, vertices: &[Vec3]) {
    grid.bake(&Mesh { vertices, ..Mesh::default() }, &BakeOptions::default()).unwrap();
}

#[test]
fn ground_that_is_baked_piece_by_piece_is_crossed_as_if_it_were_one_mesh() {
    for (offset, yaw, rise) in [(0.0, 0.0, 0.0), (0.1, 0.0, 0.0), (0.5, 0.0, 0.0), (0.0, 0.3, 0.0), (0.1, 0.0, 0.8)] {
        let place = |x: f32, z: f32| Vec3::from(swung([x + offset, x * rise, z + offset], yaw));
        let tile = |[x, z]: [f32; 2]| {
            [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [1.0, 0.0]].map(|[a, b]| place(x + a, z + b))
        };
        let vertices: Vec<_> = (0..36).flat_map(|index| tile([index % 6, index / 6].map(|at| at as f32))).collect();
        for (kind, piece) in [(0, 6), (0, 3), (1, 6), (1, 3)] {
            let [mut whole, mut pieces] = [0; 2].map(|_| empty_grids().into_iter().nth(kind).unwrap());
            bake_triangles(&mut whole, &vertices);
            vertices.chunks(piece).for_each(|piece| bake_triangles(&mut pieces, piece));
            for z in [1.0, 2.0, 3.0, 4.5] {
                let [from, to] = [place(1.0, z), place(5.0, 6.0 - z)];
                let expected = time(&whole, from, to).unwrap();
                assert_eq!(time(&pieces, from, to), Ok(expected), "{offset} {yaw} {rise} {kind} {piece} {z}");
            }
        }
    }
}

#[test]
fn a_steep_ramp_in_two_pieces_has_no_step() {
    let options = GridOptions { jump_height: 0.4, drop_height: 0.4, ..GridOptions::default() };
    for rise in [0.58, 0.84, 1.07] {
        let place = |[x, z]: [f32; 2]| Vec3::new(x, x * rise, z);
        let mut grid = Grid::new(options).unwrap();
        for [a, b] in [[0.0, 4.0], [4.0, 8.0]] {
            bake_triangles(&mut grid, &[[a, 0.0], [a, 3.0], [b, 3.0], [a, 0.0], [b, 3.0], [b, 0.0]].map(place));
        }
        assert!(time(&grid, place([0.5, 1.5]), place([7.5, 1.5])).is_ok(), "{rise}");
    }
}

#[test]
fn an_update_at_the_edge_of_a_level_loads_nothing_beyond_it() {
    let after = [yard([0.0, 20.0]), Solid::standing(Vec3::new(0.8, 0.0, 4.0), Vec3::splat(1.2))];
    for mut grid in empty_grids() {
        bake(&mut grid, &after[..1], &BakeRequest::default());
        let job = BakeJob::update(&grid, &scenery_of(&after[..1]), &scenery_of(&after), &BakeRequest::default());
        job.unwrap().finish(&mut grid).unwrap();
        assert_eq!(grid.is_loaded(Vec3::new(-0.1, 0.0, 4.0)), Ok(false));
    }
}
