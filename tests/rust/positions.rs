//! What a position means to a query: off the level, under a blocker, on an island, and after edits.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wendway::*;

use crate::support::*;

/// Open ground of 20 × 20 at y = 0: as tiles, as blocks, baked, and baked with the grid turned against it.
fn grounds() -> [Grid; 4] {
    let mut blocks = Grid::new(GridOptions::default()).unwrap();
    blocks.add_blocks(&(0..400).map(|n| Block::new(Cell::new(n % 20, -1, n / 20))).collect::<Vec<_>>()).unwrap();
    let baked = |yaw: f32| {
        let mut grid = Grid::for_bodies(&[Body::default()], Layout::default()).unwrap();
        let mut scenery = Scenery::new();
        let [x_axis, z_axis] = [Vec3::X, Vec3::Z].map(|axis| axis.rotate_y(yaw));
        grid.set_transform(Transform { x_axis, z_axis, ..Transform::at(Vec3::ZERO) }).unwrap();
        scenery.add(Collider::new(Geometry::Box(Vec3::new(20.0, 1.0, 20.0))).at(Vec3::new(10.0, -0.5, 10.0))).unwrap();
        grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
        grid
    };
    [level(&open(20, 20)), blocks, baked(0.0), baked(0.6)]
}

fn field_from(grid: &Grid, places: &[Vec3]) -> Result<Field> {
    let mut field = Field::default();
    field.start(grid, &FieldQuery { places, ..FieldQuery::default() }).map(|()| field)
}

fn deck(center: Vec3, height: f32, side: f32) -> ExtraFloor {
    ExtraFloor::new(Shape::cuboid(center.with_y(height / 2.0), Vec3::new(side, height, side)))
}

#[test]
fn a_position_that_cannot_be_placed_is_no_route_and_fails_only_its_own_answer() {
    let (here, mover) = (at(4, 4), Mover::default());
    for grid in grounds() {
        for nowhere in [at(40, 3), at(5, 5).with_y(9.0), at(5, 5).with_y(-9.0), Vec3::splat(3e38)] {
            assert_no_route(time(&grid, here, nowhere));
            assert_no_route(time(&grid, nowhere, here));
            assert_no_route(grid.scout(&mover).unwrap().slide(nowhere.min(Vec3::splat(1e4)), here));
            assert!(!grid.is_reachable(here, nowhere, &mover).unwrap());
            assert!(!grid.line_of_sight(here, nowhere, &mover).unwrap());
            let places = [nowhere, at(7, 7), at(15, 15)];
            assert_eq!(grid.nearest(Ends::ToNearest(here, &places), &mover).unwrap().index, 1);
            assert_eq!(grid.nearest(Ends::FromNearest(&places, here), &mover).unwrap().index, 1);
            let mut answers = Vec::new();
            grid.shortest_times(&places.map(|to| [here, to]), &mover, |_, time| answers.push(time.is_some())).unwrap();
            field_from(&grid, &places)
                .unwrap()
                .times_at(&grid, &places, |_, time| answers.push(time.is_some()))
                .unwrap();
            assert_eq!(answers, [false, true, true, false, true, true]);
        }
        assert_refused(time(&grid, here, Vec3::NAN), "finite");
    }
}

#[test]
fn a_field_from_ground_that_the_mover_cannot_stand_on_says_so() {
    for mut grid in grounds() {
        let mut earlier = field_from(&grid, &[at(9, 9)]).unwrap();
        grid.add(Area::blocker(slab(at(9, 9), 5.0, 5.0))).unwrap();
        assert_refused(field_from(&grid, &[at(9, 9)]), "the mover cannot stand at");
        assert_refused(earlier.reached(&grid), "the mover cannot stand at");
        assert!(field_from(&grid, &[at(9, 9), at(2, 2)]).unwrap().time_at(&grid, at(3, 3)).is_ok());
    }
}

#[test]
fn a_field_reaches_what_lies_exactly_at_its_limit_and_no_more() {
    for factor in [0.001, 0.003, 0.1, 0.3, 0.7, 1.1, 3.3] {
        for steps in [1, 10, 500] {
            let mut grid = Grid::new(GridOptions::default()).unwrap();
            let costs = [factor; 600];
            grid.set_floors(&FloorMap { width: 600, depth: 1, costs: Some(&costs), ..FloorMap::default() }).unwrap();
            let (mut field, within) = (Field::default(), Some(seconds(f64::from(factor) * steps as f64)));
            field.start(&grid, &FieldQuery { places: &[at(0, 0)], within, ..FieldQuery::default() }).unwrap();
            assert_eq!(field.reached(&grid).unwrap().len(), steps + 1, "{factor}");
        }
    }
}

#[test]
fn jobs_and_fields_follow_the_ground_under_their_ends() {
    let (mover, start) = (Mover::default(), at(4, 4));
    let goals = [at(15, 15), at(6, 6).with_y(2.5)];
    let edits = [deck(start, 0.25, 3.0), deck(goals[0], 0.25, 3.0), deck(start, 3.0, 5.0), deck(at(6, 6), 0.9, 1.0)];
    for mut grid in grounds() {
        for (edit, budget) in edits.into_iter().flat_map(|edit| [0, 30, 3000].map(|budget| (edit, budget))) {
            for ends in
                [Ends::Between(start, goals[0]), Ends::ToNearest(start, &goals), Ends::FromNearest(&goals, start)]
            {
                let (mut job, mut field) = (RouteJob::default(), field_from(&grid, &goals).unwrap());
                job.start(&grid, &RouteQuery::new(ends, mover)).unwrap();
                field.advance(&grid, Budget::new(budget)).unwrap();
                if job.advance(&grid, Budget::new(budget)).unwrap().is_done() {
                    continue;
                }
                let (id, mut whole) = (grid.add(edit).unwrap(), Route::default());
                let sliced = job.advance(&grid, Budget::UNLIMITED).map(|_| job.route().unwrap().clone());
                let at_once = grid.find_route(&RouteQuery::new(ends, mover), &mut whole).map(|()| whole);
                assert_eq!(sliced.ok(), at_once.ok(), "{edit:?}");
                assert!(field.reached(&grid) == field_from(&grid, &goals).unwrap().reached(&grid), "{edit:?}");
                grid.remove(id).unwrap();
            }
        }
    }
}

#[test]
fn the_nearest_reachable_point_does_not_depend_on_the_indexes() {
    let mut rng = Pcg64Mcg::seed_from_u64(0);
    for mut grid in grounds() {
        grid.add(Area::blocker(slab(at(10, 10), 9.0, 9.0))).unwrap();
        grid.add(deck(at(3, 16), 3.0, 4.0)).unwrap();
        let positions: Vec<_> = (0..40).map(|_| at(rng.random_range(-2..22), rng.random_range(-2..22))).collect();
        let answers = |grid: &Grid| {
            let (scout, all) = (grid.scout(&Mover::default()).unwrap(), positions.iter().copied().chain([at(10, 10)]));
            all.map(|position| scout.nearest_reachable_point(position, at(18, 10)).unwrap()).collect::<Vec<_>>()
        };
        let before = answers(&grid);
        grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
        assert_eq!(answers(&grid), before);
    }
}

#[test]
fn a_random_point_is_on_the_mainland_unless_islands_are_asked_for() {
    for mut grid in grounds() {
        grid.add(deck(at(10, 10), 3.0, 11.0)).unwrap();
        let on_the_roof = |grid: &Grid, scatter| {
            let (scout, mut count) = (grid.scout(&Mover::default()).unwrap(), 0);
            scout.random_points(scatter, 1, 1000, |_, point| count += usize::from(point.y > 2.0)).unwrap();
            count
        };
        assert_eq!(on_the_roof(&grid, Scatter::Anywhere), 0);
        assert!((220..380).contains(&on_the_roof(&grid, Scatter::WithIslands)));
        grid.add(HelperEdge::two_way(at(2, 10), at(10, 10).with_y(3.0), Price::Seconds(seconds(1.0)))).unwrap();
        assert!((220..380).contains(&on_the_roof(&grid, Scatter::Anywhere)));
    }
}

#[test]
fn a_moving_ai_map_means_what_its_format_says_unless_the_legend_says_otherwise() {
    let text = "type octile\nheight 1\nwidth 5\nmap\n.S.W.\n";
    assert_time(time(&level(text), at(0, 0), at(2, 0)), 2.0);
    assert_no_route(time(&level(text), at(2, 0), at(4, 0)));
    assert_time(time(&level(".S.W."), at(0, 0), at(4, 0)), 11.0);
    let (mut grid, mut legend) = (Grid::new(GridOptions::default()).unwrap(), Legend::default());
    legend.set('W', Surface::costing(6.0).ok()).unwrap();
    grid.load_text(text, Cell::default(), &legend).unwrap();
    assert_time(time(&grid, at(0, 0), at(4, 0)), 9.0);
}

#[test]
fn to_a_scout_a_position_beyond_any_grid_has_no_route() {
    let grid = level(&open(8, 8));
    let scout = grid.scout(&Mover::default()).unwrap();
    for far in [Vec3::new(3.0, -1e7, 3.0), Vec3::new(3e30, 0.0, 3.0)] {
        assert!(scout.ground_point(far).unwrap_err().is_no_route());
        assert!(scout.cast_ray(far, at(1, 1)).unwrap_err().is_no_route());
    }
}
