//! A pawn's range and route.

use std::collections::BTreeMap;

use rand::seq::IndexedRandom;

use super::*;

/// By relaxing steps until nothing changes.
fn plain_range(grid: &Grid, pawns: &Pawns, mover: PawnView) -> BTreeMap<Cell, f32> {
    let rules = pawns.rules();
    let team_at = |cell| pawns.pawns().find(|pawn| pawn.cell == cell).map(|pawn| pawn.options.team);
    let is_an_enemy = |cell| team_at(cell).is_some_and(|team| team != mover.options.team);
    let flat = level_with(*grid.options(), &plan(12, 12, |x, z| grid.floor(Cell::flat(x, z)).is_some()));
    let is_in_a_zone = |cell| neighbours(&flat, cell).into_iter().any(is_an_enemy);
    let factor = |cell| grid.floor(cell).unwrap().surface.unwrap().cost.get();
    let mut points = BTreeMap::from([(mover.cell, 0.0)]);
    let mut changed = vec![mover.cell];
    while let Some(from) = changed.pop() {
        if from != mover.cell && rules.zone_stops && is_in_a_zone(from) {
            continue;
        }
        for to in neighbours(&flat, from) {
            let factor = if rules.pays_for_cell_entered { factor(to) } else { factor(to).midpoint(factor(from)) };
            let toll = if is_in_a_zone(to) { rules.zone_cost } else { 0.0 };
            let total = points[&from] + toll + factor * grid.position_of(from).distance(grid.position_of(to));
            let may_pass = !is_an_enemy(to) && (rules.passes_allies || team_at(to).is_none());
            if may_pass && total <= 6.1 && points.get(&to).is_none_or(|&known| total < known - 1e-4) {
                points.insert(to, total);
                changed.push(to);
            }
        }
    }
    points
}

#[test]
fn ranges_and_routes_match_a_plain_search() {
    for (options, seed) in tilings().cycle().zip(0..48) {
        let rng = &mut rng(seed);
        let mut grid = level_with(options, &scatter(rng, 12, "......#"));
        for &cell in floors_of(&grid).sample(rng, 30) {
            grid.edit(Edit::SetFloor { cell, lift: 0.0, surface: Surface::costing(3.0).unwrap() }).unwrap();
        }
        let [passes_allies, zone_stops, pays_for_cell_entered] = rng.random();
        let zone_cost = rng.random_range(0..3) as f32;
        let mut pawns = Pawns::new(PawnRules { passes_allies, zone_stops, zone_cost, pays_for_cell_entered }).unwrap();
        let revision = grid.revision();
        for (&cell, team) in floors_of(&grid).sample(rng, 16).zip([0, 0, 1].into_iter().cycle()) {
            pawns.add(&grid, cell, &PawnOptions::of_team(team)).unwrap();
        }
        assert_eq!(grid.revision(), revision);
        for pawn in pawns.pawns().take(3) {
            let (range, expected) = (pawns.range(&grid, pawn.id, 6.1).unwrap(), plain_range(&grid, &pawns, pawn));
            assert_eq!(range.len(), expected.len(), "seed {seed}");
            for step in &range[1..] {
                assert!((step.points - expected[&step.cell]).abs() < 1e-3, "seed {seed}: {step:?}");
                assert!(range[step.previous as usize].points < step.points);
                assert_eq!(step.can_stop, pawns.pawn_at(step.cell).is_none());
                if step.can_stop {
                    let end = *pawns.route(&grid, pawn.id, step.cell).unwrap().last().unwrap();
                    assert_eq!((end.cell, end.points), (step.cell, step.points));
                }
            }
        }
    }
}

#[test]
fn a_route_to_a_pawn_ends_beside_it_on_a_free_cell() {
    for options in tilings() {
        let grid = level_with(options, &open(9, 9));
        let mut pawns = Pawns::default();
        let mut add = |x, team| pawns.add(&grid, Cell::flat(x, 4), &PawnOptions::of_team(team)).unwrap();
        let [knight, ..] = [add(0, 0), add(5, 0), add(6, 1)];
        let end = pawns.route(&grid, knight, Cell::flat(6, 4)).unwrap().last().unwrap().cell;
        assert!(is_a_step(&grid, end, Cell::flat(6, 4)) && pawns.pawn_at(end).is_none());
    }
}

#[test]
fn a_zone_reaches_only_where_its_pawn_could_step() {
    for (ends, cells) in [([3, 2], 5), ([2, 3], 3)] {
        let mut grid = level_with(four_ways(), "....\n##.#\n##.#");
        let [from, to] = ends.map(|x| Cell::flat(x, 0));
        grid.add(Fence { one_way: true, ..Fence::between(from, to) }).unwrap();
        let mut pawns = Pawns::new(PawnRules { zone_stops: true, ..PawnRules::default() }).unwrap();
        let [knight, _] = [0, 3].map(|x| pawns.add(&grid, Cell::flat(x, 0), &PawnOptions::of_team(x as u32)).unwrap());
        assert_eq!(pawns.range(&grid, knight, 9.0).unwrap().len(), cells);
    }
}

#[test]
fn a_large_pawn_owns_its_square_and_needs_room_for_it() {
    let grid = level_with(four_ways(), &plan(9, 5, |x, z| x != 4 || (1..3).contains(&z)));
    let mut pawns = Pawns::default();
    let large = PawnOptions { mover: Mover { shape: MoverShape::Square(2), ..Mover::default() }, ..Default::default() };
    let ogre = pawns.add(&grid, Cell::flat(0, 0), &large).unwrap();
    assert_eq!(pawns.pawn_at(Cell::flat(1, 1)), Some(ogre));
    assert_eq!(pawns.route(&grid, ogre, Cell::flat(7, 1)).unwrap().len(), 9);
    pawns.add(&grid, Cell::flat(4, 2), &PawnOptions::of_team(1)).unwrap();
    assert_no_route(pawns.route(&grid, ogre, Cell::flat(7, 1)));
}

#[test]
fn a_taken_cell_or_a_stale_pawn_is_refused_and_changes_nothing() {
    let grid = level("...#");
    let mut pawns = Pawns::default();
    let [first, second, gone] = [0, 1, 2].map(|x| pawns.add(&grid, Cell::flat(x, 0), &Default::default()).unwrap());
    pawns.remove(gone).unwrap();
    let checksum = pawns.checksum();
    assert_refused(pawns.add(&grid, Cell::flat(0, 0), &Default::default()), &format!("pawn {}", first.0));
    assert_refused(pawns.place(&grid, second, Cell::flat(0, 0)), &format!("pawn {}", first.0));
    assert_refused(pawns.place(&grid, second, Cell::flat(3, 0)), "(3, 0, 0)");
    assert_refused(pawns.range(&grid, gone, 3.0), "pawn");
    assert_refused(pawns.set_goal(gone, None), "pawn");
    assert_refused(pawns.range(&grid, first, f32::NAN), "points");
    assert_refused(pawns.set_rules(PawnRules { zone_cost: -1.0, ..Default::default() }), "zone_cost");
    assert_eq!(pawns.checksum(), checksum);
}
