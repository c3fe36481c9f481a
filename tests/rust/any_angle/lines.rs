//! Where the lines go, and how long they take.

use super::*;
use crate::support::visibility::Visibility;

#[test]
fn on_flat_ground_the_body_fits_and_the_length_is_about_the_true_shortest() {
    let mut excesses = Vec::new();
    for seed in 0..std::env::var("WENDWAY_SEEDS").map_or(24, |seeds| seeds.parse().unwrap()) {
        let mut yard = Yard::new(seed);
        let truth = Visibility::new(yard.width as usize, yard.is_open.clone());
        for trip in 0..60 {
            let ends = [yard.floor(), yard.floor()];
            let [from, to] = ends.map(|[x, z]| at(x, z));
            let by_cells = time(&yard.grid, from, to);
            let found = find(&yard.grid, Ends::Between(from, to), &Mover::default(), any_angle());
            assert_eq!(found.is_ok(), by_cells.is_ok(), "seed {seed}");
            let (Ok(route), Ok(by_cells)) = (found, by_cells) else { continue };
            let (points, seconds) = (positions(&route), route.seconds().get());
            assert!(samples(&points, 0.1).all(|point| yard.fits(point, 0.499)), "seed {seed}: {points:?}");
            assert!(is_close(seconds, length(&points)), "seed {seed}: {points:?}");
            assert!(seconds <= by_cells.get() * 1.1, "seed {seed}: {points:?}");
            for bend in points.windows(3).filter(|bend| (bend[1] - bend[0]).angle_between(bend[2] - bend[1]) > 0.02) {
                let shortcut = [bend[1].move_towards(bend[0], 0.9), bend[1].move_towards(bend[2], 0.9)];
                assert!(!samples(&shortcut, 0.01).all(|point| yard.fits(point, 0.5)), "seed {seed}: {bend:?} is slack");
            }
            if trip < 6 && from != to {
                let [from, to] = ends.map(|end| end.map(i64::from));
                excesses.push(seconds / truth.shortest(from, to).unwrap() - 1.0);
            }
        }
    }
    assert!(excesses.len() > 100);
    assert!(excesses.iter().all(|&excess| excess > -1e-5));
    assert!(excesses.iter().sum::<f64>() < 0.002 * excesses.len() as f64, "{excesses:?}");
}

#[test]
fn it_starts_and_ends_at_the_very_positions() {
    let grid = level("....\n.#..\n....");
    // The second and the third are nearer to a wall than half a cell.
    for [from, to] in [[[2.6, 0.7], [3.4, 2.2]], [[0.1, 0.1], [2.1, 1.5]], [[0.1, 0.2], [0.3, 0.1]]] {
        let [from, to] = [from, to].map(|[x, z]| Vec3::new(x, 0.0, z));
        let route = line(&grid, from, to);
        let points = positions(&route);
        assert_eq!([points[0], points[points.len() - 1]], [from, to]);
        assert_time(Ok(route.seconds()), length(&points));
        assert_eq!(grid.check_route(&route, 0), Ok(RouteState::Stands(route.seconds())));
    }
    assert_eq!(positions(&line(&grid, at(0, 0), at(0, 0))), [at(0, 0)]);
}

fn swell(x: f32, z: f32) -> f32 {
    2.0 + 2.0 * (x / 7.0).sin() * (z / 9.0).cos()
}

pub fn hills() -> Grid {
    let heights: Vec<f32> = (0..100 * 100).map(|n| swell((n % 100) as f32 + 0.5, (n / 100) as f32 + 0.5)).collect();
    let mut grid = Grid::new(GridOptions::default()).unwrap();
    grid.set_floors(&FloorMap { width: 100, depth: 100, heights: Some(&heights), ..FloorMap::default() }).unwrap();
    grid
}

pub fn on_the_hills(point: Vec3) -> Vec3 {
    point.with_y(swell(point.x, point.z))
}

#[test]
fn a_swell_is_no_bend_but_takes_its_time() {
    let ends = [Vec3::new(3.2, 0.0, 8.9), Vec3::new(95.7, 0.0, 71.1)].map(on_the_hills);
    let route = line(&hills(), ends[0], ends[1]);
    let over_the_ground = length(&samples(&ends, 0.05).map(on_the_hills).collect::<Vec<_>>());
    assert_eq!(positions(&route), ends);
    assert!((route.seconds().get() - over_the_ground).abs() < 0.02);
    assert!(over_the_ground > length(&ends) + 0.5);
}

#[test]
fn it_bends_where_the_cost_changes_as_light_does() {
    let grid = level(&(".".repeat(40) + &"S".repeat(40) + "\n").repeat(80));
    let route = line(&grid, at(0, 0), at(79, 79));
    let by = |z: f64| 39.5_f64.hypot(z) + 3.0 * 39.5_f64.hypot(79.0 - z);
    let least = (0..790).map(|z| by(f64::from(z) / 10.0)).fold(f64::MAX, f64::min);
    assert!(route.points().len() == 3, "{route:?} {least}");
    assert!((route.seconds().get() / least - 1.0).abs() < 0.01, "{route:?} {least}");
}

#[test]
fn it_takes_a_lift_that_lies_the_other_way_and_tells_when_it_is_cut() {
    let mut grid = level(&open(200, 9));
    let lift = grid.add(HelperEdge::one_way(at(0, 0), at(190, 8), Price::Seconds(seconds(2.0)))).unwrap();
    let route = line(&grid, at(12, 5), at(194, 5));
    assert_eq!(positions(&route), [at(12, 5), at(0, 0), at(190, 8), at(194, 5)]);
    assert_eq!((route.points()[2].helper_edge, route.points()[2].gait), (Some(lift), Gait::Ride));
    assert_time(Ok(route.seconds()), 13.0 + 2.0 + 5.0);
    grid.add(Area::blocker(slab(at(192, 6), 1.0, 1.0))).unwrap();
    assert_eq!(grid.check_route(&route, 0), Ok(RouteState::BrokenAt(3)));
}

#[test]
fn a_ledge_that_leads_only_down_is_crossed_at_any_angle() {
    let heights: Vec<f32> = (0..40 * 40).map(|n| if n % 40 < 20 { 2.0 } else { 0.0 }).collect();
    let mut grid = Grid::new(GridOptions { drop_height: 2.0, ..GridOptions::default() }).unwrap();
    grid.set_floors(&FloorMap { width: 40, depth: 40, heights: Some(&heights), ..FloorMap::default() }).unwrap();
    let ends = [at(1, 3).with_y(2.0), at(38, 30)];
    assert_eq!(positions(&line(&grid, ends[0], ends[1])), ends);
    assert_no_route(find(&grid, Ends::Between(ends[1], ends[0]), &Mover::default(), any_angle()));
}

#[test]
fn it_goes_to_the_nearest_of_many_to_a_range_and_to_the_closest_floor() {
    let (grid, mover) = (level(&plan(30, 20, |x, _| x != 25)), Mover::default());
    let (start, near) = (Vec3::new(1.2, 0.0, 1.7), Vec3::new(13.3, 0.0, 6.6));
    let route = find(&grid, Ends::ToNearest(start, &[at(24, 19), near]), &mover, any_angle()).unwrap();
    assert_eq!((route.chosen(), positions(&route)), (1, vec![start, near]));
    let route = find(&grid, Ends::FromNearest(&[near, at(24, 19)], start), &mover, any_angle()).unwrap();
    assert_eq!((route.chosen(), positions(&route)), (0, vec![near, start]));
    let route =
        find(&grid, Ends::Between(start, at(25, 9)), &mover, RouteQuery { reach: Reach::Beside, ..any_angle() })
            .unwrap();
    assert_eq!(positions(&route), [start, at(24, 9)]);
    let closest = RouteQuery { closest: true, ..any_angle() };
    let route = find(&grid, Ends::Between(start, Vec3::new(28.0, 0.0, 9.25)), &mover, closest).unwrap();
    assert_eq!((route.is_partial(), positions(&route)), (true, vec![start, Vec3::new(24.5, 0.0, 9.25)]));
}

#[test]
fn a_wide_mover_is_hardly_ever_slower_than_by_cells() {
    let (mover, mut shares) = (Mover { shape: MoverShape::Square(3), ..Mover::default() }, Vec::new());
    for seed in (0..48).filter(|seed| seed % 4 != 3) {
        let mut yard = Yard::new(seed);
        let floors = yard.grid.floors(&mover).unwrap();
        for _ in 0..if floors.is_empty() { 0 } else { 150 } {
            let [from, to] = [(); 2].map(|()| yard.grid.position_of(*floors.choose(&mut yard.rng).unwrap()));
            let found = find(&yard.grid, Ends::Between(from, to), &mover, any_angle());
            let by_cells = yard.grid.shortest_time(from, to, &mover);
            assert_eq!(found.is_ok(), by_cells.is_ok(), "seed {seed}");
            let (Ok(route), Ok(by_cells)) = (found, by_cells) else { continue };
            assert!(route.seconds().get() <= by_cells.get() * 1.1, "seed {seed}: {by_cells:?} {route:?}");
            shares.push(route.seconds().get() / by_cells.get());
        }
    }
    assert!(shares.len() > 3000);
    assert!(100 * shares.iter().filter(|&&share| share > 1.03).count() < shares.len());
}

#[test]
fn it_winds_up_and_down_a_spiral_stair_of_two_by_two() {
    // The second stands where four districts meet.
    for corner in [5, 31] {
        let mut grid = Grid::new(GridOptions::default()).unwrap();
        let round = [[0, 0], [1, 0], [1, 1], [0, 1]].into_iter().cycle();
        let cells: Vec<Cell> = (0..13).zip(round).map(|(y, [x, z])| Cell::new(corner + x, y, corner + z)).collect();
        for &cell in &cells {
            grid.edit(Edit::SetFloor { cell, lift: 0.0, surface: Surface::PLAIN }).unwrap();
        }
        let [foot, top] = [cells[0], cells[12]].map(|cell| grid.position_of(cell));
        for [from, to] in [[foot, top], [top, foot]] {
            let route = line(&grid, from, to);
            assert_time(Ok(route.seconds()), 12.0 * 2_f64.sqrt());
            assert_eq!(grid.check_route(&route, 0), Ok(RouteState::Stands(route.seconds())));
        }
    }
}
