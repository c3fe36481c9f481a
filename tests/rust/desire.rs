//! Desire paths and junctions.

use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;
use rand::seq::{IteratorRandom, SliceRandom};
use wendway::*;

use crate::support::model::Graph;
use crate::support::worlds::World;
use crate::support::*;

fn wear_of(grid: &Grid, points: &[Point], kind: Kind, budget: Budget) -> BTreeMap<Cell, f32> {
    let mut desire = DesirePaths::new(grid, DesireOptions::default()).unwrap();
    desire.set_kind(KindId::MACHINE, kind).unwrap();
    desire.add_points(grid, points).unwrap();
    while !desire.advance(grid, budget).unwrap().is_done() {}
    desire.wear(grid).unwrap().iter().map(|wear| (wear.cell, wear.value)).collect()
}

/// The quicker of the two directions, walked from the greater cell by the documented tie-break.
fn reference_route(graph: &Graph, back: &Graph, a: Cell, b: Cell) -> Option<(f64, Vec<Cell>)> {
    let ways = [(graph.times_from(&[a]), back), (back.times_from(&[a]), graph)];
    let (times, links) = ways
        .iter()
        .filter(|(times, _)| times.contains_key(&b))
        .reduce(|x, y| if y.0[&b] < x.0[&b] - 1e-9 { y } else { x })?;
    let rank = |cell: &Cell| (((cell.x - a.x) * (b.z - a.z) - (cell.z - a.z) * (b.x - a.x)).abs(), *cell);
    let onward = |cell: &Cell| {
        let is_quickest =
            |link: &&(Cell, f64, _)| times.get(&link.0).is_some_and(|time| (time + link.1 - times[cell]).abs() < 1e-9);
        links.links[cell].iter().filter(is_quickest).map(|link| link.0).min_by_key(rank)
    };
    Some((times[&b], std::iter::successors(Some(b), onward).collect()))
}

#[test]
fn values_match_a_pair_by_pair_reference_in_any_order_and_in_slices() {
    let kind = Kind { importance: 2.0, range: 20.3, reach: 27.77 };
    let mut worn = 0;
    for mut world in (0..120).map(World::new) {
        let (graph, size) = (world.model.graph(&Mover::default()), world.model.options.cell_size);
        // Where steps are equal only on paper, rounding decides a tie, so the reference keeps to level, even ground.
        let is_even =
            |link: &(Cell, f64, Option<FeatureId>)| link.2.is_none() && (link.1 == 1.0 || link.1 == 2f64.sqrt());
        if size != Vec3::ONE || !graph.links.values().flatten().all(is_even) {
            continue;
        }
        let mut cells = graph.links.keys().copied().sample(&mut world.rng, 7);
        cells.sort();
        let point = |&cell: &Cell| Point {
            importance: Some(world.rng.random_range(1..9) as f32),
            ..Point::new(cell, KindId::MACHINE)
        };
        let (mut points, back) = (cells.iter().map(point).collect::<Vec<_>>(), graph.reversed());

        let mut expected = BTreeMap::new();
        for (a, b) in points.iter().enumerate().flat_map(|(index, a)| points[index + 1..].iter().map(move |b| (a, b))) {
            let is_near = |&(length, _): &(f64, _)| {
                length <= kind.reach.into() && above(a.cell).distance(above(b.cell)) <= kind.range
            };
            let Some((_, route)) = reference_route(&graph, &back, a.cell, b.cell).filter(is_near) else { continue };
            let touched: BTreeSet<Cell> = route
                .iter()
                .flat_map(|cell| graph.links[cell].iter().chain(&back.links[cell]))
                .map(|link| link.0)
                .collect();
            let value = (a.importance.unwrap() + b.importance.unwrap()) / 2.0;
            touched.into_iter().for_each(|cell| {
                *expected.entry(cell).or_default() += if route.contains(&cell) { value } else { value / 2.0 }
            });
        }
        points.shuffle(&mut world.rng);
        assert_eq!(wear_of(&world.grid, &points, kind, Budget::new(50)), expected);
        worn += usize::from(!expected.is_empty());
    }
    assert!(worn >= 5, "only {worn} levels were compared");
}

const FAR: Kind = Kind { importance: 2.0, range: 99.0, reach: 99.0 };

fn machines(places: [(i32, i32); 2]) -> [Point; 2] {
    places.map(|(x, z)| Point::new(Cell::flat(x, z), KindId::MACHINE))
}

#[test]
fn a_route_keeps_near_the_straight_line() {
    let wear = wear_of(&level(&open(31, 11)), &machines([(0, 0), (30, 10)]), FAR, Budget::UNLIMITED);
    let route: Vec<&Cell> = wear.iter().filter(|&(_, &value)| value == 2.0).map(|(cell, _)| cell).collect();
    assert!(route.len() == 31);
    assert!(route.iter().all(|cell| (cell.z as f32 - cell.x as f32 / 3.0).abs() < 0.5));
}

#[test]
fn a_solid_point_is_reached_from_beside_it_and_fuzz_passes_no_fence() {
    let mut grid = level("#...#\n.....");
    grid.add(Fence::new(FencePlace::Along(Vec3::Z, Vec3::new(5.0, 0.0, 1.0)))).unwrap();
    let wear = wear_of(&grid, &machines([(0, 0), (4, 0)]), FAR, Budget::UNLIMITED);
    assert_eq!(Vec::from_iter(wear), [1, 2, 3].map(|x| (Cell::flat(x, 0), 2.0)));
}

#[test]
fn an_edit_between_slices_gives_the_paths_of_the_new_level() {
    let (mut grid, points) = (level(&open(20, 9)), machines([(0, 4), (19, 4)]));
    let mut desire = DesirePaths::new(&grid, DesireOptions::default()).unwrap();
    desire.add_points(&grid, &points).unwrap();
    desire.advance(&grid, Budget::new(100)).unwrap();
    grid.add(Area::blocker(Shape::cuboid(at(9, 4), Vec3::splat(3.0)))).unwrap();
    let wear: BTreeMap<Cell, f32> = desire.wear(&grid).unwrap().iter().map(|wear| (wear.cell, wear.value)).collect();
    assert_eq!(wear, wear_of(&grid, &points, FAR, Budget::UNLIMITED));
}

/// Whether two machines so far apart along x are joined, with the default kinds.
fn are_joined(grid: &Grid, mover: Mover, first: Vec3, distance: f32) -> bool {
    let mut desire = DesirePaths::new(grid, DesireOptions { mover, ..DesireOptions::default() }).unwrap();
    let machine = |position| Point::new(grid.snap(position).unwrap().cell, KindId::MACHINE);
    desire.add_points(grid, &[first, first + Vec3::X * distance].map(machine)).unwrap();
    desire.pairs(grid).unwrap().len() == 1
}

#[test]
fn a_machine_reaches_twenty_cells_of_any_size() {
    for side in [0.25, 1.0, 16.0] {
        let grid = level_with(GridOptions { cell_size: Vec3::splat(side), ..GridOptions::default() }, &open(30, 1));
        assert!(are_joined(&grid, Mover::default(), at(0, 0) * side, 19.0 * side));
        assert!(!are_joined(&grid, Mover::default(), at(0, 0) * side, 21.0 * side));
    }
}

#[test]
fn a_machine_reaches_twenty_metres_for_a_person_in_any_units_and_on_any_cells() {
    for (metre, cell_size, side_view) in
        [(1.0, None, false), (1.0, Some(0.35), false), (1.0, None, true), (40.0, None, false)]
    {
        let bodies = [Body::new(0.4 * metre, 1.8 * metre), Body::new(0.8 * metre, 1.8 * metre)];
        let mut grid = Grid::for_bodies(&bodies, Layout { cell_size, side_view, ..Layout::default() }).unwrap();
        let mut scenery = Scenery::new();
        scenery.add(Collider::new(Geometry::Box(Vec3::new(50.0, 1.0, 4.0) * metre))).unwrap();
        grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
        let first = Vec3::new(-21.0, 0.5, 0.0) * metre;
        for (mover, range) in [(Mover::default(), 20.0), (Mover::default().with_body(BodyId(2)), 40.0)] {
            assert!(are_joined(&grid, mover, first, (range - 1.0) * metre));
            assert!(!are_joined(&grid, mover, first, (range + 1.0) * metre));
        }
    }
}

#[test]
fn a_save_keeps_its_own_ranges() {
    let grid = level_with(GridOptions { cell_size: Vec3::splat(16.0), ..GridOptions::default() }, "..");
    let mut desire = DesirePaths::new(&grid, DesireOptions::default()).unwrap();
    let unscaled = Kind { importance: 2.0, range: 20.0, reach: 30.0 };
    desire.set_kind(KindId::MACHINE, unscaled).unwrap();
    let loaded = DesirePaths::load(&grid, &desire.save(&grid).unwrap()).unwrap();
    assert_eq!(loaded.kind(KindId::MACHINE), Ok(unscaled));
    assert_eq!(loaded.kind(KindId::CHUTE), Ok(Kind { importance: 3.0, range: 512.0, reach: 768.0 }));
}

#[test]
fn a_prefab_is_flipped_then_turned_then_moved() {
    let grid = level(&open(9, 9));
    let mut desire = DesirePaths::new(&grid, DesireOptions::default()).unwrap();
    for (quarter_turns, flipped) in [(0, true), (1, false), (3, true)] {
        let placement = Placement { offset: Cell::flat(4, 4), quarter_turns, flipped };
        desire.stamp(&grid, &[Point::new(Cell::flat(2, 1), KindId::CHUTE)], placement).unwrap();
    }
    assert_eq!(
        desire.points().map(|(_, point)| (point.cell.x, point.cell.z)).collect::<Vec<_>>(),
        [(2, 5), (5, 2), (3, 2)]
    );
}

#[test]
fn junctions_are_where_ways_meet_and_wider_ones_rate_higher() {
    let crossing = |width: usize| {
        let arm = ("#".repeat(12) + &".".repeat(width) + &"#".repeat(12) + "\n").repeat(12);
        level(&(arm.clone() + &open(24 + width, width) + &arm)).junctions(&Mover::default()).unwrap()
    };
    let [narrow, wide] = [1, 3].map(crossing);
    assert_eq!(
        [&narrow, &wide].map(|found| (found.len(), found[0].cell, found[0].corridors)),
        [(1, Cell::flat(12, 12), 4), (1, Cell::flat(13, 13), 4)]
    );
    assert!(wide[0].rating > narrow[0].rating);
    assert_eq!(level(&open(30, 3)).junctions(&Mover::default()), Ok(vec![]));
}
