//! Turns in which every pawn takes a step.

use std::collections::BTreeSet;

use rand::seq::{IndexedRandom, SliceRandom};

use super::*;

/// With starts and goals at random on the mainland.
fn populate(grid: &Grid, count: usize, seed: u64) -> Pawns {
    let mut grid = Grid::load(&grid.save().unwrap()).unwrap();
    grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
    let grid = &grid;
    let (rng, all) = (&mut rng(seed), floors_of(grid));
    let joined_to = |cell: &Cell| {
        let is_joined = |other: &Cell| {
            grid.is_reachable(grid.position_of(*cell), grid.position_of(*other), &Mover::default()).unwrap()
        };
        all.iter().copied().filter(is_joined).collect::<Vec<_>>()
    };
    let mut starts = all.sample(rng, 3).map(joined_to).max_by_key(Vec::len).unwrap();
    starts.shuffle(rng);
    let mut pawns = Pawns::default();
    for (&start, &goal) in starts.iter().zip(starts.sample(rng, count)) {
        let id = pawns.add(grid, start, &PawnOptions::default()).unwrap();
        pawns.set_goal(id, Some(goal)).unwrap();
    }
    pawns
}

fn cells_of(pawns: &Pawns) -> Vec<Cell> {
    pawns.pawns().map(|pawn| pawn.cell).collect()
}

fn take_checked_turn(grid: &Grid, pawns: &mut Pawns) {
    let before = cells_of(pawns);
    let count = pawns.take_turn(grid).unwrap();
    let after = cells_of(pawns);
    let moves: BTreeSet<_> = before.into_iter().zip(after.iter().copied()).filter(|(from, to)| from != to).collect();
    assert_eq!((moves.len(), after.iter().collect::<BTreeSet<_>>().len()), (count, after.len()));
    assert!(moves.iter().all(|&(from, to)| is_a_step(grid, from, to) && !moves.contains(&(to, from))));
}

/// Gives the sum of the turns in which they last arrived over that of their lone times, or how many never do.
fn play_out(grid: &Grid, pawns: &mut Pawns, most_turns: u32) -> Result<f64, usize> {
    let lone = |pawn: PawnView| time(grid, grid.position_of(pawn.cell), grid.position_of(pawn.goal.unwrap()));
    let lone: f64 = pawns.pawns().map(|pawn| lone(pawn).unwrap().get()).sum();
    let is_away = |pawn: &PawnView| pawn.goal != Some(pawn.cell);
    let mut arrivals = vec![0; pawns.pawns().len()];
    for turn in 1..=most_turns {
        pawns.pawns().zip(&mut arrivals).filter(|(pawn, _)| is_away(pawn)).for_each(|(_, arrival)| *arrival = turn);
        take_checked_turn(grid, pawns);
        if !pawns.pawns().any(|pawn| is_away(&pawn)) {
            return Ok(f64::from(arrivals.iter().sum::<u32>()) / lone);
        }
    }
    Err(pawns.pawns().filter(is_away).count())
}

#[test]
fn all_arrive_among_walls() {
    for (options, seed) in tilings().cycle().zip(0..32) {
        let grid = level_with(options, &scatter(&mut rng(seed), 24, ".....#"));
        assert_eq!(play_out(&grid, &mut populate(&grid, 80, seed), 400).err(), None, "seed {seed}");
    }
}

#[test]
#[ignore = "needs the Moving AI maps: see docs/contributing.md"]
fn three_hundred_arrive_on_the_benchmark_maps() {
    let maps = [("random-64-64-20", 1.5), ("room-64-64-8", 2.0), ("den312d", 9.0), ("warehouse-10-20-10-2-1", 9.0)];
    let costs = maps.map(|(name, bound)| {
        let grid = level_with(four_ways(), &std::fs::read_to_string(data().join(format!("mapf/{name}.map"))).unwrap());
        let costs = [0, 1, 2, 3, 4].map(|seed| play_out(&grid, &mut populate(&grid, 300, seed), 2000));
        println!("{name}: {costs:.2?}");
        costs.into_iter().sum::<Result<f64, _>>().map(|sum| sum / 5.0 <= bound)
    });
    assert_eq!(costs, [Ok(true); 4]);
}

#[test]
fn many_cross_a_large_level_while_its_doors_open_and_shut() {
    for options in tilings().take(3) {
        let mut grid = level_with(options, &plan(200, 200, |x, z| x % 40 != 20 || z % 50 < 4));
        let mut pawns = populate(&grid, 120, 1);
        let lone = |pawn: PawnView| time(&grid, grid.position_of(pawn.cell), grid.position_of(pawn.goal.unwrap()));
        let longest = pawns.pawns().map(|pawn| lone(pawn).unwrap().get()).fold(0.0, f64::max);
        (0..10).for_each(|_| take_checked_turn(&grid, &mut pawns));
        let doors = [0, 100].map(|z| {
            Fence::new(FencePlace::Along(Vec3::new(100.0, 0.0, z as f32), Vec3::new(100.0, 0.0, z as f32 + 9.0)))
        });
        let doors = doors.map(|door| grid.add(door).unwrap());
        let mut loaded = Pawns::load(&grid, &pawns.save(&grid).unwrap()).unwrap();
        for board in [&mut pawns, &mut loaded] {
            (0..40).for_each(|_| take_checked_turn(&grid, board));
        }
        assert_eq!(loaded.checksum(), pawns.checksum());
        grid.remove(doors[0]).unwrap();
        assert_eq!(play_out(&grid, &mut pawns, 100 + longest as u32).err(), None);
    }
}

#[test]
fn two_in_a_dead_end_back_out_to_pass() {
    let grid = level_with(four_ways(), "..######\n........\n..######");
    for [first, second] in [[[7, 4], [5, 7]], [[7, 6], [6, 7]], [[7, 0], [0, 7]]] {
        let mut pawns = Pawns::default();
        for [start, goal] in [first, second] {
            let id = pawns.add(&grid, Cell::flat(start, 1), &PawnOptions::default()).unwrap();
            pawns.set_goal(id, Some(Cell::flat(goal, 1))).unwrap();
        }
        assert_eq!(play_out(&grid, &mut pawns, 40).err(), None, "{first:?}");
    }
}

#[test]
fn large_pawns_never_overlap_and_arrive() {
    for (options, seed) in tilings().take(2).cycle().zip(0..20) {
        let (grid, rng) = (level_with(options, &open(24, 24)), &mut rng(seed));
        let mut places: Vec<Cell> = (0..25).map(|n| Cell::flat(2 + n % 5 * 5, 2 + n / 5 * 5)).collect();
        places.shuffle(rng);
        let mut pawns = Pawns::default();
        let sizes = [1, 2, 1, 3, 1, 2, 3, 1, 2, 1];
        for ((size, &start), &goal) in sizes.into_iter().zip(&places).zip(places.sample(rng, 10)) {
            let mover = Mover { shape: MoverShape::Square(size), ..Mover::default() };
            let id = pawns.add(&grid, start, &PawnOptions { mover, ..Default::default() }).unwrap();
            pawns.set_goal(id, Some(goal)).unwrap();
        }
        for _ in 0..80 {
            pawns.take_turn(&grid).unwrap();
            let owned = floors_of(&grid).into_iter().filter(|&cell| pawns.pawn_at(cell).is_some()).count();
            assert_eq!(owned as u32, sizes.iter().map(|size| size * size).sum::<u32>());
        }
        assert!(pawns.pawns().all(|pawn| pawn.goal == Some(pawn.cell)), "seed {seed}: {:?}", cells_of(&pawns));
    }
}

fn add_bound(pawns: &mut Pawns, grid: &Grid, size: u32, [start, goal]: [[i32; 2]; 2]) -> PawnId {
    let mover = Mover { shape: MoverShape::Square(size), ..Mover::default() };
    let id = pawns.add(grid, Cell::flat(start[0], start[1]), &PawnOptions { mover, ..Default::default() }).unwrap();
    pawns.set_goal(id, Some(Cell::flat(goal[0], goal[1]))).unwrap();
    id
}

#[test]
fn those_who_chase_a_pawn_gather_round_it_and_come_to_rest() {
    for options in tilings() {
        let (grid, player) = (level_with(options, &open(40, 15)), Cell::flat(34, 7));
        let mut pawns = Pawns::default();
        pawns.add(&grid, player, &PawnOptions::default()).unwrap();
        (0..24).for_each(|x| _ = add_bound(&mut pawns, &grid, 1, [[x, 7], [34, 7]]));
        (0..80).for_each(|_| take_checked_turn(&grid, &mut pawns));
        assert!(neighbours(&grid, player).into_iter().all(|cell| pawns.pawn_at(cell).is_some()), "{options:?}");
        assert!(pawns.pawns().all(|pawn| grid.position_of(pawn.cell).distance(grid.position_of(player)) < 5.0));
        assert_eq!(pawns.take_turn(&grid), Ok(0), "{options:?}");
    }
}

#[test]
fn a_pawn_that_is_cut_off_from_its_goal_makes_way() {
    let grid = level_with(four_ways(), "....#.\n.##.#.\n....#.");
    for goal in [[5, 0], [4, 0]] {
        let mut pawns = Pawns::default();
        let walker = add_bound(&mut pawns, &grid, 1, [[0, 0], [3, 0]]);
        add_bound(&mut pawns, &grid, 1, [[2, 0], goal]);
        (0..12).for_each(|_| take_checked_turn(&grid, &mut pawns));
        assert_eq!(pawns.pawn(walker).unwrap().cell, Cell::flat(3, 0));
    }
}

#[test]
fn an_ogre_walks_up_to_one_who_stands_by_a_wall() {
    for (options, size) in tilings().take(2).flat_map(|options| [(options, 2), (options, 3)]) {
        let (grid, player) = (level_with(options, &open(20, 12)), Cell::flat(19, 11));
        let mut pawns = Pawns::default();
        pawns.add(&grid, player, &PawnOptions::default()).unwrap();
        let ogre = add_bound(&mut pawns, &grid, size, [[1, 5], [19, 11]]);
        (0..30).for_each(|_| _ = pawns.take_turn(&grid).unwrap());
        assert!(neighbours(&grid, player).into_iter().any(|cell| pawns.pawn_at(cell) == Some(ogre)));
    }
}

#[test]
fn two_ogres_change_places_through_a_door() {
    for options in tilings().take(2) {
        let grid = level_with(options, &plan(11, 6, |x, z| x != 5 || (2..4).contains(&z)));
        let mut pawns = Pawns::default();
        add_bound(&mut pawns, &grid, 2, [[0, 2], [9, 2]]);
        add_bound(&mut pawns, &grid, 2, [[9, 2], [0, 2]]);
        (0..60).for_each(|_| _ = pawns.take_turn(&grid).unwrap());
        assert_eq!(cells_of(&pawns), [Cell::flat(9, 2), Cell::flat(0, 2)]);
    }
}

#[test]
fn a_pawn_with_no_goal_stays_and_is_gone_round() {
    for options in tilings() {
        let grid = level_with(options, &plan(11, 9, |x, z| x != 5 || z == 1 || z == 7));
        let mut pawns = Pawns::default();
        let [walker, guard] = [0, 5].map(|x| pawns.add(&grid, Cell::flat(x, 1), &Default::default()).unwrap());
        pawns.set_goal(walker, Some(Cell::flat(10, 1))).unwrap();
        (0..25).for_each(|_| take_checked_turn(&grid, &mut pawns));
        assert_eq!([walker, guard].map(|id| pawns.pawn(id).unwrap().cell), [Cell::flat(10, 1), Cell::flat(5, 1)]);
    }
}

#[test]
fn turns_replay_after_a_load_and_a_rollback_and_through_edits() {
    for (options, seed) in tilings().zip(0..) {
        let mut grid = level_with(options, &scatter(&mut rng(seed), 24, ".....#"));
        let mut pawns = populate(&grid, 80, seed);
        let mut snapshot = Snapshot::default();
        for round in 0..4 {
            let cell = floors_of(&grid).into_iter().filter(|&cell| pawns.pawn_at(cell).is_none()).nth(60 * round + 30);
            grid.edit(Edit::RemoveFloor(cell.unwrap())).unwrap();
            let saved = pawns.save(&grid).unwrap();
            pawns.take_snapshot(&grid, &mut snapshot).unwrap();
            let play = |pawns: &mut Pawns| {
                (0..5).for_each(|_| take_checked_turn(&grid, pawns));
                pawns.checksum()
            };
            let checksum = play(&mut pawns);
            assert_eq!(play(&mut Pawns::load(&grid, &saved).unwrap()), checksum);
            pawns.roll_back(&grid, &snapshot).unwrap();
            assert_eq!(play(&mut pawns), checksum);
        }
    }
}
