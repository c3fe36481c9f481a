//! Fences given in world space, areas, sizes, sight and the transform.

use wendway::*;

use crate::support::*;

fn flat(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

#[test]
fn a_fence_along_any_segment_leaves_no_gap() {
    for (diagonals, slant) in
        ALL_RULES.into_iter().flat_map(|rule| (0..12).map(move |slant| (rule, slant as f32 * 0.71)))
    {
        let mut grid = level_with(GridOptions { diagonals, ..GridOptions::default() }, &open(12, 9));
        let place = FencePlace::Along(flat(2.0 + slant, -0.2).with_y(0.5), flat(9.7 - slant, 9.1));
        let id = grid.add(Fence::new(place)).unwrap();
        assert_no_route(time(&grid, at(0, 4), at(11, 4)));
        assert_no_route(time(&grid, at(11, 4), at(0, 4)));
        grid.replace(id, Fence { one_way: true, ..Fence::new(place) }).unwrap();
        assert_no_route(time(&grid, at(0, 4), at(11, 4)));
        assert_time(time(&grid, at(11, 4), at(0, 4)), 11.0);
    }
}

#[test]
fn a_fence_shorter_than_a_side_takes_the_side_that_it_lies_on() {
    for place in [FencePlace::Along(flat(1.05, 0.1), flat(1.05, 0.4)), FencePlace::At(flat(0.9, 0.6))] {
        let mut grid = level("...");
        grid.add(Fence { one_way: true, ..Fence::new(place) }).unwrap();
        assert_no_route(time(&grid, at(0, 0), at(1, 0)));
        assert_time(time(&grid, at(2, 0), at(0, 0)), 2.0);
    }
}

#[test]
fn a_fence_stands_on_its_own_storey_only() {
    let mut grid = level("..");
    grid.load_text("..", Cell::new(0, 3, 0), &Legend::default()).unwrap();
    grid.add(Fence::new(FencePlace::At(flat(1.0, 0.5).with_y(3.4)))).unwrap();
    assert_time(time(&grid, at(0, 0), at(1, 0)), 1.0);
    assert_no_route(time(&grid, at(0, 0).with_y(3.0), at(1, 0).with_y(3.0)));
    assert_refused(grid.add(Fence::new(FencePlace::At(flat(1.0, 0.5).with_y(9.0)))), "6.00 from the nearest floor");
}

#[test]
fn of_two_fences_on_one_side_each_blocks() {
    let mut grid = level("..");
    let [first, second] = [(); 2].map(|()| grid.add(Fence::between(Cell::flat(0, 0), Cell::flat(1, 0))).unwrap());
    grid.remove(first).unwrap();
    assert_no_route(time(&grid, at(0, 0), at(1, 0)));
    assert_refused(grid.remove(first), "no feature with id 1");
    assert_refused(grid.replace(second, Area::blocker(Shape::cuboid(at(0, 0), Vec3::ONE))), "cannot become");
    grid.remove(second).unwrap();
    assert_time(time(&grid, at(0, 0), at(1, 0)), 1.0);
}

#[test]
fn a_blocker_takes_every_cell_that_it_overlaps_but_not_for_a_hair() {
    let blocked = |shape| {
        let mut grid = level(&open(9, 9));
        grid.add(Area::blocker(shape)).unwrap();
        81 - grid.stats().floors
    };
    assert_eq!(blocked(Shape::cuboid(flat(4.51, 4.49), Vec3::ONE)), 1);
    assert_eq!(blocked(Shape::cuboid(flat(4.0, 4.5), Vec3::ONE)), 2);
    assert_eq!(blocked(Shape::Box { center: at(4, 4), size: Vec3::ONE, yaw: std::f32::consts::FRAC_PI_4 }), 5);
    assert_eq!(blocked(Shape::Cylinder { center: at(4, 4), radius: 2.0, height: 1.0 }), 21);
    assert_eq!(blocked(Shape::cuboid(at(4, 4).with_y(-0.5), Vec3::ONE)), 0);
    assert_eq!(blocked(Shape::cuboid(at(4, 4).with_y(1.5), Vec3::ONE)), 0);
}

#[test]
fn a_wide_mover_needs_a_wide_door() {
    let mut grid = level("...#...\n.......\n.......\n...#...");
    let sized = |size| Mover { shape: MoverShape::Square(size), ..Mover::default() };
    assert_time(grid.shortest_time(flat(1.0, 2.0), flat(6.0, 2.0), &sized(2)), 5.0);
    assert_no_route(grid.shortest_time(at(1, 1), at(5, 1), &sized(3)));
    grid.edit(Edit::floor(Cell::flat(3, 0))).unwrap();
    assert_time(grid.shortest_time(at(1, 1), at(5, 1), &sized(3)), 4.0);
}

#[test]
fn sight_is_broken_by_exactly_the_walls_that_the_line_touches() {
    let rows = ["........", "..#.....", ".....#..", "........", ".#....#.", "........"];
    let grid = level(&rows.join("\n"));
    let is_wall = |point: Vec3| rows[point.z as usize].as_bytes()[point.x as usize] == b'#';
    let points: Vec<Vec3> = (0..48)
        .map(|n| flat((n % 8) as f32 + 0.21 + n as f32 * 0.0113, (n / 8) as f32 + 0.77 - n as f32 * 0.0071))
        .filter(|&point| !is_wall(point))
        .collect();
    for (from, to) in points.iter().flat_map(|&from| points.iter().map(move |&to| (from, to))) {
        let is_clear = (0..=20_000).all(|step| !is_wall(from.lerp(to, step as f32 / 20_000.0)));
        assert_eq!(grid.line_of_sight(from, to, &Mover::default()), Ok(is_clear), "{from} to {to}");
    }
}

#[test]
fn a_straightened_route_crosses_open_ground_in_one_line_but_keeps_out_of_mud() {
    let (mut grid, mut route) = (level(&open(30, 12)), Route::default());
    let ends = Ends::Between(at(0, 0), at(29, 11));
    let query = RouteQuery { ends, style: RouteStyle::Straightened, ..RouteQuery::default() };
    grid.find_route(&query, &mut route).unwrap();
    assert_eq!(route.points().len(), 2);
    assert_time(Ok(route.seconds()), 29f64.hypot(11.0));
    grid.add(Area::costing(Shape::cuboid(flat(15.0, 6.0), Vec3::splat(4.0)), CostFactor::new(9.0).unwrap())).unwrap();
    grid.find_route(&query, &mut route).unwrap();
    assert!(route.points().len() > 2);
    assert!(route.seconds() < time(&grid, at(0, 0), at(29, 11)).unwrap());
}

#[test]
fn an_edit_far_from_a_sliced_search_does_not_restart_it() {
    let slices_needed = |edit_at: Option<Cell>| {
        let mut grid = level(&(".#..".repeat(40) + "\n" + &"...#".repeat(40) + "\n" + &".#.#".repeat(40)));
        grid.edit(Edit::floor(Cell::flat(0, 100))).unwrap();
        let mut job = RouteJob::default();
        job.start(&grid, &RouteQuery::new(Ends::Between(at(0, 0), at(158, 0)), Mover::default())).unwrap();
        (1..).find(|&slice| {
            if let Some(cell) = edit_at.filter(|_| slice == 10) {
                grid.edit(Edit::RemoveFloor(cell)).unwrap();
            }
            job.advance(&grid, Budget::new(40)).unwrap().is_done()
        })
    };
    assert_eq!(slices_needed(Some(Cell::flat(0, 100))), slices_needed(None));
    assert!(slices_needed(Some(Cell::flat(0, 2))) > slices_needed(None));
}

#[test]
fn a_transform_moves_the_grid_without_changing_times() {
    let mut grid = level("...\n...");
    let isometric = Transform { x_axis: flat(2.0, 1.0), z_axis: flat(-2.0, 1.0), ..Transform::at(flat(-70.0, 5.0)) };
    grid.set_transform(isometric).unwrap();
    assert_eq!(grid.position_of(Cell::flat(2, 0)), flat(-66.0, 8.0));
    assert_time(time(&grid, flat(-70.0, 6.0), flat(-66.0, 8.0)), 2.0);
    assert_refused(grid.set_transform(Transform { z_axis: Vec3::X, ..Transform::at(Vec3::ZERO) }), "one plane");
}
