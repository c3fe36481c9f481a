//! Small inputs of the kinds that other pathfinders get wrong.

use std::f64::consts::SQRT_2;

use wendway::*;

use crate::support::*;

fn four_way() -> GridOptions {
    GridOptions { diagonals: Diagonals::Never, ..GridOptions::default() }
}

fn set_cost(grid: &mut Grid, x: i32, z: i32, factor: f32) {
    grid.edit(Edit::SetFloor { cell: Cell::flat(x, z), lift: 0.0, surface: Surface::costing(factor).unwrap() })
        .unwrap();
}

fn lift(from: Vec3, to: Vec3, time: f64) -> HelperEdge {
    HelperEdge::one_way(from, to, Price::Seconds(seconds(time)))
}

/// The answer must hold with and without the indexes.
#[track_caller]
fn assert_trip(grid: &mut Grid, from: Vec3, to: Vec3, expected: f64) {
    assert_time(time(grid, from, to), expected);
    grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
    assert_time(time(grid, from, to), expected);
}

#[test]
fn the_first_sight_of_the_goal_is_not_the_end() {
    let mut grid = level("...");
    grid.add(lift(at(0, 0), at(2, 0), 1000.0)).unwrap();
    assert_trip(&mut grid, at(0, 0), at(2, 0), 2.0);
}

#[test]
fn factors_below_one_do_not_mislead_the_estimate() {
    let mut grid = level_with(four_way(), &open(11, 2));
    (0..11).for_each(|x| set_cost(&mut grid, x, 1, 0.1));
    assert_trip(&mut grid, at(0, 0), at(10, 0), 2.1);
}

#[test]
fn a_teleporter_behind_the_start_is_found() {
    let mut grid = level(&open(20, 1));
    grid.add(lift(at(0, 0), at(19, 0), 0.0)).unwrap();
    assert_trip(&mut grid, at(2, 0), at(17, 0), 4.0);
}

#[test]
fn a_costly_goal_is_not_circled() {
    let mut grid = level(&open(5, 5));
    set_cost(&mut grid, 2, 2, 50.0);
    assert_trip(&mut grid, at(0, 2), at(2, 2), 26.5);
    assert_eq!(grid.route(at(0, 2), at(2, 2), &Mover::default()).unwrap().points().len(), 3);
}

#[test]
fn jumping_works_with_four_neighbours() {
    assert_trip(&mut level_with(four_way(), ".....\n.###.\n....."), at(2, 0), at(2, 2), 6.0);
}

#[test]
fn jumping_heeds_cost_factors() {
    let mut grid = level(&open(9, 3));
    set_cost(&mut grid, 4, 1, 10.0);
    assert_trip(&mut grid, at(0, 1), at(8, 1), 6.0 + 2.0 * SQRT_2);
}

#[test]
fn a_map_can_wrap_around() {
    let mut grid = level(&open(10, 3));
    for z in 0..3 {
        grid.add(HelperEdge { two_way: true, ..lift(at(0, z), at(9, z), 1.0) }).unwrap();
    }
    assert_trip(&mut grid, at(1, 1), at(8, 1), 3.0);
}

#[test]
fn a_solid_or_cut_off_goal_has_no_route_but_a_closest_cell() {
    let (grid, mut route) = (level("...#."), Route::default());
    for goal in [at(3, 0), at(3, 0).with_y(-0.1), at(4, 0)] {
        assert_no_route(time(&grid, at(0, 0), goal));
        let query = RouteQuery { ends: Ends::Between(at(0, 0), goal), closest: true, ..RouteQuery::default() };
        grid.find_route(&query, &mut route).unwrap();
        assert_eq!(
            (route.points()[2].cell, route.seconds(), route.is_partial()),
            (Cell::flat(2, 0), seconds(2.0), true)
        );
    }
}

#[test]
fn a_trip_to_where_one_stands_takes_no_time() {
    let route = level(".").route(at(0, 0), at(0, 0), &Mover::default()).unwrap();
    assert_eq!((route.points().len(), route.seconds()), (1, Seconds::ZERO));
}

#[test]
fn nothing_slips_round_a_fence_post() {
    for diagonals in ALL_RULES {
        let mut grid = level_with(GridOptions { diagonals, ..GridOptions::default() }, "..\n..");
        assert_eq!(grid.line_of_sight(at(0, 0), at(1, 1), &Mover::default()), Ok(true));
        grid.add(Fence::between(Cell::flat(0, 0), Cell::flat(1, 0))).unwrap();
        assert_trip(&mut grid, at(0, 0), at(1, 1), 2.0);
        assert_trip(&mut grid, at(0, 0), at(1, 0), 3.0);
        assert_eq!(grid.line_of_sight(at(0, 0), at(1, 1), &Mover::default()), Ok(false));
        let mut route = Route::default();
        let query = RouteQuery {
            ends: Ends::Between(at(0, 0), at(1, 0)),
            style: RouteStyle::Straightened,
            ..RouteQuery::default()
        };
        grid.find_route(&query, &mut route).unwrap();
        assert_eq!(route.points().len(), 4);
    }
}

#[test]
fn a_slow_mover_takes_the_lift_and_a_fast_one_walks() {
    let mut grid = level(&open(11, 1));
    let id = grid.add(lift(at(0, 0), at(10, 0), 5.0)).unwrap();
    for (speed, expected, edge) in [(1.0, 5.0, Some(id)), (4.0, 2.5, None)] {
        let route = grid.route(at(0, 0), at(10, 0), &mover(speed)).unwrap();
        assert_eq!((route.seconds(), route.points()[1].helper_edge), (seconds(expected), edge));
    }
}

#[test]
fn a_tall_ledge_is_one_way_and_the_audit_names_the_pit() {
    let mut grid = Grid::new(GridOptions { drop_height: 4.0, ..GridOptions::default() }).unwrap();
    grid.set_floors(&FloorMap { width: 3, depth: 1, heights: Some(&[3.0, 3.0, 0.0]), ..FloorMap::default() }).unwrap();
    let top = above(Cell::new(1, 3, 0));
    assert_trip(&mut grid, top, at(2, 0), 10f64.sqrt());
    assert_no_route(time(&grid, at(2, 0), top));
    let findings = grid.audit(&AuditOptions::default()).unwrap();
    assert_eq!(
        findings.iter().map(|finding| (finding.kind, finding.position)).collect::<Vec<_>>(),
        [(FindingKind::Pit, at(2, 0))]
    );
}

#[test]
fn a_bridge_and_the_road_beneath_stay_apart() {
    let mut grid = level_with(GridOptions { jump_height: 5.0, drop_height: 5.0, ..GridOptions::default() }, "...");
    grid.load_text("...", Cell::new(0, 2, 0), &Legend::default()).unwrap();
    assert_no_route(time(&grid, at(1, 0), at(1, 0).with_y(2.0)));
    assert_eq!([0.4, 1.7, 2.9].map(|y| grid.snap(at(1, 0).with_y(y)).unwrap().cell.y), [0, 2, 2]);
}

#[test]
fn negative_positions_round_down() {
    let mut grid = level("..");
    grid.edit(Edit::floor(Cell::flat(-1, 0))).unwrap();
    let position = Vec3::new(-0.25, 0.0, 0.5);
    assert_eq!((grid.cell_at(position), grid.snap(position).unwrap().cell), (Ok(Cell::flat(-1, 0)), Cell::flat(-1, 0)));
}

#[test]
fn eight_threads_give_the_answers_of_one() {
    let world = worlds::World::new(11);
    let places: Vec<Vec3> = world.floors().iter().step_by(3).map(|&(cell, _)| world.grid.position_of(cell)).collect();
    let ask = |grid: &Grid| {
        let trips = places.iter().zip(places.iter().rev()).zip((0..40).cycle());
        trips.map(|((&from, &to), keys)| grid.route(from, to, &Mover { keys, ..Mover::default() })).collect::<Vec<_>>()
    };
    let alone = ask(&world.twin());
    assert!(alone.iter().any(Result::is_ok));
    std::thread::scope(|scope| (0..8).for_each(|_| drop(scope.spawn(|| assert_eq!(ask(&world.grid), alone)))));
}

#[test]
fn runs_longer_than_a_label_can_count_are_traced_whole() {
    let route = level(&open(2500, 3)).route(at(0, 0), at(2499, 2), &Mover::default()).unwrap();
    assert_eq!(route.points().len(), 2500);
    assert_time(Ok(route.seconds()), 2497.0 + 2.0 * SQRT_2);
}

#[test]
fn of_floors_equally_close_to_a_solid_goal_the_one_reached_soonest_wins() {
    let mut grid = level(&plan(5, 5, |x, z| x != 2 || z == 4));
    for _ in 0..2 {
        for (start, end) in [(0, 1), (4, 3)] {
            let mut route = Route::default();
            let query =
                RouteQuery { ends: Ends::Between(at(start, 0), at(2, 0)), closest: true, ..RouteQuery::default() };
            grid.find_route(&query, &mut route).unwrap();
            assert_eq!((route.points()[1].cell, route.seconds()), (Cell::flat(end, 0), seconds(1.0)));
        }
        grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
    }
}

#[test]
fn an_end_snaps_to_a_floor_that_this_mover_can_stand_on() {
    let wide = Mover { shape: MoverShape::Square(3), ..Mover::default() };
    let (by_the_wall, middle) = (at(0, 3), at(5, 3));
    assert_no_route(level(&open(9, 7)).shortest_time(by_the_wall, middle, &wide));
    let grid = level_with(GridOptions { snap_sideways: 0.6, ..GridOptions::default() }, &open(9, 7));
    for (from, to) in [(by_the_wall, middle), (middle, by_the_wall)] {
        assert_time(grid.shortest_time(from, to, &wide), 4.0);
        assert_eq!(grid.is_reachable(from, to, &wide), Ok(true));
        assert_eq!(grid.line_of_sight(from, to, &wide), Ok(true));
        assert_eq!(grid.nearest(Ends::ToNearest(from, &[at(0, 0), to]), &wide).unwrap().index, 1);
        let mut field = Field::default();
        field.start(&grid, &FieldQuery { places: &[to], mover: wide, ..FieldQuery::default() }).unwrap();
        assert_time(field.time_at(&grid, from), 4.0);
    }
}

#[test]
fn tags_that_nothing_has_make_no_class_until_something_does() {
    let mut grid = level(".....");
    let trip =
        |grid: &Grid, barred, keys| grid.shortest_time(at(0, 0), at(4, 0), &Mover { barred, keys, ..mover(1.0) });
    (0..1000).for_each(|tags| assert_time(trip(&grid, tags, tags), 4.0));
    assert_eq!(grid.stats().classes, 1);

    let lock = Fence { tags: 4, ..Fence::between(Cell::flat(1, 0), Cell::flat(2, 0)) };
    let with_key = Mover { keys: 5, ..Mover::default() };
    assert_eq!(grid.preview(&[Edit::Add(lock.into())], &[[at(0, 0), at(4, 0)]], &with_key), Ok(vec![true]));
    grid.add(lock).unwrap();
    grid.add(HelperEdge { tags: 2, ..lift(at(2, 0), at(4, 0), 1.0) }).unwrap();
    for tags in 0..1000 {
        assert_eq!(trip(&grid, 0, tags).is_ok(), tags & 4 != 0);
        assert_time(trip(&grid, tags, 4), if tags & 2 == 0 { 3.0 } else { 4.0 });
    }
    assert_eq!(grid.stats().classes, 4);
}

#[test]
fn landmarks_that_are_mended_in_slices_never_change_a_route() {
    use rand::{RngExt, SeedableRng};
    let mut dice = rand_pcg::Pcg64Mcg::seed_from_u64(0);
    let rooms = plan(48, 48, |x, z| (x % 8 != 7 || z % 16 == 3) && (z % 8 != 7 || x % 16 == 4));
    let [mut prepared, mut plain] = [level(&rooms), level(&rooms)];
    prepared.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
    for _ in 0..600 {
        let [x, z, a, b, c, d] = [0; 6].map(|_| dice.random_range(0..48));
        let factor = [0.1, 1.0, 1.0, 3.0][dice.random_range(0..4)];
        set_cost(&mut prepared, x, z, factor);
        set_cost(&mut plain, x, z, factor);
        prepared.prepare(&Mover::default(), Budget::new(dice.random_range(0..20_000))).unwrap();
        let [with, without] = [&prepared, &plain].map(|grid| grid.route(at(a, b), at(c, d), &Mover::default()));
        assert_eq!(with, without);
    }
}
