//! What `exactness` does not hold to Dijkstra on hexagons.

use super::*;
use crate::support::model::middle;

fn each_layout() -> impl Iterator<Item = Grid> {
    Hexagons::ALL.into_iter().map(|layout| level_with(of_hexagons(layout), &open(24, 24)))
}

#[test]
fn a_position_is_in_the_hexagon_with_the_nearest_middle() {
    let rng = &mut rng(1);
    for grid in each_layout() {
        for _ in 0..500 {
            let position = Vec3::new(rng.random_range(-9.0..9.0), 0.0, rng.random_range(-9.0..9.0));
            let place = |cell: Cell| middle(grid.options().hexagons, cell.x, cell.z).map(|part| part as f32);
            let cell = grid.cell_at(position).unwrap();
            assert!(grid.position_of(cell).distance(Vec3::new(place(cell)[0], 0.0, place(cell)[1])) < 1e-5);
            let off = |cell: Cell| grid.position_of(cell).distance(position);
            assert!((0..9).all(|n| off(Cell::flat(cell.x + n % 3 - 1, cell.z + n / 3 - 1)) > off(cell) - 1e-4));
        }
    }
}

#[test]
fn a_shape_blocks_the_hexagons_that_it_overlaps() {
    let rng = &mut rng(2);
    for mut grid in each_layout() {
        for _ in 0..20 {
            let center = grid.position_of(Cell::flat(12, 12)) + Vec3::new(rng.random(), 0.0, rng.random());
            let radius = rng.random_range(0.1..4.0);
            let id = grid.add(Area::blocker(Shape::Cylinder { center, radius, height: 2.0 })).unwrap();
            let free = floors_of(&grid);
            grid.remove(id).unwrap();
            for cell in floors_of(&grid) {
                // A hexagon lies between circles of 0.5 and of 0.578.
                let gap = grid.position_of(cell).distance(center) - radius;
                assert!(if free.contains(&cell) { gap > 0.45 } else { gap < 0.58 }, "{cell:?}: {gap}");
            }
        }
    }
}

#[test]
fn a_fence_at_any_angle_leaves_no_gap() {
    for mut grid in each_layout() {
        let center = grid.position_of(Cell::flat(12, 12));
        for turn in 0..24 {
            let along = Vec3::X.rotate_y(turn as f32 * std::f32::consts::TAU / 24.0);
            let id = grid.add(Fence::new(FencePlace::Along(center - 40.0 * along, center + 40.0 * along))).unwrap();
            let aside = 3.0 * along.cross(Vec3::Y);
            assert_no_route(time(&grid, center - aside, center + aside));
            assert!(time(&grid, center + aside, center + aside + 3.0 * along).is_ok());
            let loaded = Grid::load(&grid.save().unwrap()).unwrap();
            assert_eq!((loaded.checksum(), loaded.options()), (grid.checksum(), grid.options()));
            assert_no_route(time(&loaded, center - aside, center + aside));
            grid.remove(id).unwrap();
        }
    }
}

#[test]
fn fences_that_meet_close_a_pen() {
    let rng = &mut rng(3);
    for mut grid in each_layout() {
        for _ in 0..30 {
            let [west, north, east, south] = [3..8, 3..8, 16..21, 16..21].map(|range| rng.random_range(range));
            let corners = [[west, north], [east, north], [east, south], [west, south]];
            let corners = corners.map(|[x, z]| grid.position_of(Cell::flat(x, z)));
            let sides = [0, 1, 2, 3].map(|side| Fence::new(FencePlace::Along(corners[side], corners[(side + 1) % 4])));
            let ids = sides.map(|fence| grid.add(fence).unwrap());
            assert_no_route(time(&grid, grid.position_of(Cell::flat(12, 12)), grid.position_of(Cell::flat(0, 0))));
            ids.into_iter().for_each(|id| grid.remove(id).unwrap());
        }
    }
}

#[test]
fn a_prefab_keeps_its_shape_wherever_it_is_stamped() {
    for grid in each_layout() {
        let mut desire = DesirePaths::new(&grid, DesireOptions::default()).unwrap();
        let prefab = [Cell::flat(1, 0), Cell::flat(0, 1)].map(|cell| Point::new(cell, KindId::EXIT));
        let span = |ends: [Cell; 2]| grid.position_of(ends[0]) - grid.position_of(ends[1]);
        for offset in [Cell::flat(4, 4), Cell::flat(9, 9)] {
            let ids = desire.stamp(&grid, &prefab, Placement { offset, ..Placement::default() }).unwrap();
            let ends = [0, 1].map(|end| desire.points().find(|(id, _)| *id == ids[end]).unwrap().1.cell);
            assert!(span(ends).distance(span(prefab.map(|point| point.cell))) < 1e-4);
        }
        assert_refused(
            desire.stamp(&grid, &prefab, Placement { quarter_turns: 1, ..Placement::default() }),
            "hexagons",
        );
    }
}

#[test]
fn an_audit_joins_an_island_and_paths_are_worn_along_the_route() {
    for layout in Hexagons::ALL {
        let mut grid = level_with(of_hexagons(layout), &plan(12, 8, |x, _| !(7..9).contains(&x)));
        let findings = grid.audit(&AuditOptions::default()).unwrap();
        grid.add(findings[0].proposal.unwrap()).unwrap();
        assert_eq!(grid.audit(&AuditOptions::default()).unwrap(), []);

        let ends = [Cell::flat(0, 7), Cell::flat(6, 0)];
        let mut desire = DesirePaths::new(&grid, DesireOptions::default()).unwrap();
        desire.add_points(&grid, &ends.map(|cell| Point::new(cell, KindId::EXIT))).unwrap();
        let worn: Vec<Cell> = desire.wear(&grid).unwrap().iter().map(|wear| wear.cell).collect();
        let [from, to] = ends.map(|cell| grid.position_of(cell));
        let mut path = level_with(of_hexagons(layout), &plan(12, 8, |x, z| worn.contains(&Cell::flat(x, z))));
        path.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
        assert_eq!(time(&path, from, to), time(&grid, from, to), "{layout:?}");
    }
}

#[test]
fn what_hexagons_cannot_do_is_refused() {
    let grid = each_layout().next().unwrap();
    let (from, to) = (at(2, 2), at(9, 9));
    let wide = Mover { shape: MoverShape::Square(2), ..Mover::default() };
    assert_refused(grid.shortest_time(from, to, &wide), "hexagons");
    for style in [RouteStyle::Straightened, RouteStyle::AnyAngle] {
        let query = RouteQuery { style, ..RouteQuery::new(Ends::Between(from, to), Mover::default()) };
        assert_refused(grid.find_route(&query, &mut Route::default()), "hexagons");
    }
    assert_refused(Swarm::new(SwarmOptions::default()).unwrap().add_group(&grid, GroupOptions::default()), "hexagons");
    assert_refused(Grid::new(GridOptions { cell_size: Vec3::new(1.0, 1.0, 2.0), ..*grid.options() }), "hexagons");
}
