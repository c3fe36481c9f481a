//! What stops a jumper, a climber and sight.

use super::physics::swung;
use super::*;

fn with_a_jumper(mut grid: Grid) -> Grid {
    grid.add_body(Body { height: 2.0, ..jumper() }).unwrap();
    grid
}

fn empty() -> Grid {
    Grid::new(GridOptions { headroom: 2.0, ..GridOptions::default() }).unwrap()
}

/// Ground of 21 × 9 with a line across it at x = 10.
fn divided_by(symbol: &str, legend: &Legend) -> Grid {
    let mut grid = empty();
    grid.load_text(&plan(21, 9, |x, _| x != 10).replace('#', symbol), Cell::default(), legend).unwrap();
    with_a_jumper(grid)
}

/// Whether the line is jumped across, and whether it is seen across.
fn is_crossed(grid: &Grid) -> [bool; 2] {
    let [from, to] = [at(3, 4), at(17, 4)];
    [grid.is_reachable(from, to, &having(1)).unwrap(), grid.is_visible(from + Vec3::Y, to + Vec3::Y).unwrap()]
}

#[test]
fn a_wall_of_a_flat_map_stops_a_jumper_however_it_was_laid() {
    let legend = Legend::default();
    assert_eq!(is_crossed(&divided_by("#", &legend)), [false; 2]);

    let costs: Vec<f32> = (0..21 * 9).map(|place| f32::from(place % 21 != 10)).collect();
    let hills: Vec<f32> = (0..21 * 9).map(|place| (place % 21) as f32 * 0.02).collect();
    for heights in [None, Some(&hills[..])] {
        let mut grid = empty();
        grid.set_floors(&FloorMap { width: 21, depth: 9, costs: Some(&costs), heights, ..FloorMap::default() })
            .unwrap();
        assert_eq!(is_crossed(&with_a_jumper(grid)), [false; 2]);
    }

    let mut grid = divided_by(".", &legend);
    assert_eq!(is_crossed(&grid), [true; 2]);
    (0..9).for_each(|z| grid.edit(Edit::RemoveFloor(Cell::flat(10, z))).unwrap());
    assert_eq!(is_crossed(&grid), [false; 2]);
    grid.load_text(&open(21, 9), Cell::new(0, 4, 0), &legend).unwrap();
    assert_eq!(is_crossed(&grid), [false; 2], "under an upper storey");
}

#[test]
fn a_crate_is_no_way_over_a_wall_nor_is_there_a_gap_in_a_slanting_one() {
    let mut grid = divided_by("#", &Legend::default());
    grid.add(ExtraFloor::new(Shape::cuboid(at(8, 4).with_y(0.125), Vec3::new(3.0, 0.25, 3.0)))).unwrap();
    assert!(grid.is_reachable(at(3, 4), at(8, 4).with_y(0.25), &having(1)).unwrap());
    assert_no_route(grid.route(at(3, 4), at(17, 4), &having(1)));

    let grid = with_a_jumper(level_with(*empty().options(), &plan(15, 15, |x, z| x != z)));
    assert_no_route(grid.route(at(2, 9), at(9, 2), &having(1)));
    assert!(!grid.is_visible(at(4, 5), at(5, 4)).unwrap());
}

#[test]
fn a_pit_is_jumped_and_seen_across_but_not_walked() {
    let mut legend = Legend::default();
    legend.set_pit('#').unwrap();
    let mut dug = divided_by(".", &legend);
    (0..9).for_each(|z| dug.edit(Edit::SetBlock(Cell::new(10, -1, z), None)).unwrap());
    for grid in [divided_by("_", &Legend::default()), divided_by("#", &legend), dug] {
        assert_eq!(is_crossed(&grid), [true; 2]);
        assert_no_route(time(&grid, at(3, 4), at(17, 4)));
        assert_eq!(is_crossed(&Grid::load(&grid.save().unwrap()).unwrap()), [true; 2]);
    }
}

#[test]
fn a_gap_between_blocks_is_no_wall() {
    let (mut grid, cells) = (empty(), (0..21 * 9).map(|place| Cell::new(place % 21, -1, place / 21)));
    grid.add_blocks(&cells.filter(|cell| cell.x != 10).map(Block::new).collect::<Vec<_>>()).unwrap();
    assert_eq!(is_crossed(&with_a_jumper(grid)), [true; 2]);
}

#[test]
fn whoever_sees_is_seen() {
    let mut rng = Pcg64Mcg::seed_from_u64(0);
    let is_open = |x: i32, z: i32| (x * 7 + z * z * 3) % 11 != 0;
    let pillars = (0..17 * 17).map(|place| (place % 17, place / 17)).filter(|&(x, z)| !is_open(x, z));
    let mut blocks = level(&open(17, 17));
    pillars.clone().for_each(|(x, z)| blocks.edit(Edit::SetBlock(Cell::flat(x, z), None)).unwrap());
    let solids = pillars.map(|(x, z)| Solid::standing(at(x, z), Vec3::ONE).turned(x as f32));
    let solids: Vec<_> = solids.chain([Solid::between([0.0, 17.0], [-1.0, 0.0], [0.0, 17.0])]).collect();
    for grid in [level(&plan(17, 17, is_open)), blocks, baked(&[person()], &solids)] {
        let mut seen = 0;
        for _ in 0..4000 {
            let [a, b] =
                [0; 2].map(|_| Vec3::new(rng.random_range(0..34) as f32, 1.0, rng.random_range(0..34) as f32) / 2.0);
            let is_visible = grid.is_visible(a, b).unwrap();
            assert_eq!(is_visible, grid.is_visible(b, a).unwrap(), "{a} {b}");
            seen += usize::from(is_visible);
        }
        assert!((400..3600).contains(&seen), "{seen}");
    }
    let grid = level("...\n.#.\n...");
    for [a, b] in [[at(1, 0), at(0, 1)], [at(1, 0), at(2, 1)], [at(1, 2), at(0, 1)], [at(1, 2), at(2, 1)]] {
        assert!(grid.is_visible(a, b).unwrap(), "a line that grazes one corner is clear");
    }
}

/// A sealed house of two storeys from x = 0 to 6, in a yard.
fn house(wall: f32) -> Vec<Solid> {
    let tall = [0.0, 6.0];
    vec![
        Solid::between([-5.0, 8.0], [-1.0, 0.0], [-6.0, 6.0]),
        Solid::between([0.0, wall], tall, [-3.0, 3.0]),
        Solid::between([5.8, 6.0], tall, [-3.0, 3.0]),
        Solid::between([0.0, 6.0], tall, [-3.0, -2.8]),
        Solid::between([0.0, 6.0], tall, [2.8, 3.0]),
        Solid::between([0.0, 6.0], [2.8, 3.0], [-3.0, 3.0]),
        Solid::between([0.0, 6.0], [5.8, 6.0], [-3.0, 3.0]),
    ]
}

/// From the yard, whether a climber gets to the ground floor, the upper storey and the roof.
fn storeys_reached(grid: &Grid, yaw: f32) -> [bool; 3] {
    [0.0, 3.0, 6.0].map(|y| route(grid, [[-3.0, 0.0, 0.0], [3.0, y, 0.0]].map(|end| swung(end, yaw)), 1).is_ok())
}

fn ladder_at(x: f32, top: f32) -> Solid {
    Solid::between([x - 0.05, x + 0.05], [0.0, top], [-0.3, 0.3]).with_role(Role::Ladder)
}

#[test]
fn a_ladder_leads_through_no_wall() {
    let climber = Body { climb_speed: 2.0, ..person() };
    for (wall, ladder) in [(0.05, -0.2), (0.1, -0.05), (0.3, -0.05), (0.3, 0.0), (0.4, 0.05)] {
        let solids = [house(wall), vec![ladder_at(ladder, 6.0)]].concat();
        for yaw in [0.0, 0.35, 0.8, 2.0] {
            let grid = baked(&[climber], &solids.iter().map(|solid| solid.swung(yaw)).collect::<Vec<_>>());
            assert_eq!(storeys_reached(&grid, yaw), [false, false, true], "{wall} {ladder} {yaw}");
        }
        let from_the_side = baked_as(Layout::default().with_side_view(true), &[climber], &scenery_of(&solids));
        assert_eq!(storeys_reached(&from_the_side, 0.0), [false, false, true], "{wall} {ladder}");
    }
}

#[test]
fn a_climber_steps_off_only_through_a_gap_as_wide_as_itself() {
    let climber = Body { climb_speed: 2.0, ..person() };
    for (share, fits) in [(0.1, false), (0.5, false), (0.85, false), (1.3, true)] {
        let half = share * climber.radius;
        let mut solids = house(0.2);
        solids[1] = Solid::between([0.0, 0.2], [0.0, 3.0], [-3.0, 3.0]);
        solids.extend([[-3.0, -half], [half, 3.0]].map(|z| Solid::between([0.0, 0.2], [3.0, 6.0], z)));
        solids.push(ladder_at(-0.1, 4.0));
        for yaw in [0.0, 0.35, 0.8, 2.0] {
            let grid = baked(&[climber], &solids.iter().map(|solid| solid.swung(yaw)).collect::<Vec<_>>());
            assert_eq!(storeys_reached(&grid, yaw)[1], fits, "{share} {yaw}");
        }
    }
}

#[test]
fn a_ladder_in_the_corner_of_two_walls_is_climbed() {
    let wing = Solid::between([-2.0, 0.0], [0.0, 4.0], [0.3, 0.6]);
    let solids = [house(0.2), vec![wing, ladder_at(-0.05, 6.0)]].concat();
    for yaw in [0.0, 0.35, 0.8, 2.0] {
        let swung: Vec<_> = solids.iter().map(|solid| solid.swung(yaw)).collect();
        assert!(storeys_reached(&baked(&[Body { climb_speed: 2.0, ..person() }], &swung), yaw)[2], "{yaw}");
    }
}

#[test]
fn a_climber_gets_over_a_rail_that_the_ladder_reaches_but_past_no_fence_or_blocker() {
    let rail = Solid::between([0.0, 0.1], [6.0, 6.8], [-3.0, 3.0]);
    let with_a_ladder_to =
        |top| baked(&[Body { climb_speed: 2.0, ..person() }], &[house(0.2), vec![rail, ladder_at(-0.1, top)]].concat());
    assert!(storeys_reached(&with_a_ladder_to(6.8), 0.0)[2]);
    assert!(!storeys_reached(&with_a_ladder_to(6.0), 0.0)[2]);

    let fence = Fence::new(FencePlace::Along(Vec3::new(0.4, 6.0, -2.9), Vec3::new(0.4, 6.0, 2.9)));
    let blocker = Area::blocker(Shape::cuboid(Vec3::new(0.1, 7.0, 0.0), Vec3::new(0.1, 2.0, 6.0)));
    for obstacle in [Feature::from(fence), blocker.into()] {
        let mut grid = with_a_ladder_to(6.8);
        grid.add(obstacle).unwrap();
        assert!(!storeys_reached(&grid, 0.0)[2], "{obstacle:?}");
    }
}

#[test]
fn a_jumper_has_its_routes_after_any_region_has_been_cleared() {
    for corner in [Cell::flat(0, 0), Cell::flat(32, 0), Cell::flat(0, 32)] {
        let mut grid = with_a_jumper(level(&plan(96, 64, |x, _| x != 80).replace('#', "_")));
        grid.clear_region([corner, Cell::flat(corner.x + 31, corner.z + 31)]).unwrap();
        grid.add(Area::blocker(slab(at(90, 30), 1.0, 1.0))).unwrap();
        assert_eq!(gaits(&grid.route(at(72, 2), at(88, 2), &having(1)).unwrap()), [Gait::Jump]);
    }
}

#[test]
fn a_crate_by_the_edge_of_a_roof_is_kept_clear_of() {
    for (face, gap) in (0..10).flat_map(|face| (0..6).map(move |gap| (face as f32 * 0.021, gap as f32 * 0.04))) {
        let solids = [
            Solid::standing(Vec3::new(0.0, -1.0, 0.0), Vec3::new(10.0, 1.0, 4.0)),
            Solid::standing(Vec3::new(face + 0.5, 0.0, 0.0), Vec3::new(1.0, 0.6, 4.0)),
            Solid::standing(Vec3::new(face - gap - 2.5, 2.1, 0.0), Vec3::new(5.0, 0.2, 4.0)),
        ];
        let grid = baked(&[person()], &solids);
        let hit = grid.scout(&having(1)).unwrap().cast_ray(Vec3::X * -3.0, Vec3::X * 3.0).unwrap().unwrap();
        assert!((face - hit.position.x - person().radius).abs() < 0.02, "{face} {gap}: {}", hit.position);
    }
}
