//! Snapshots. The call fuzzer also holds them against saves.

use arbitrary::Unstructured;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wendway::*;

use crate::support::game::{Game, Script};
use crate::support::*;

/// Any calls that the seed stands for, and then a step.
fn play_frame(game: &mut Game, seed: u64) -> [u64; 7] {
    let mut bytes = [0; 48];
    Pcg64Mcg::seed_from_u64(seed).fill_bytes(&mut bytes);
    let mut script = Script(Unstructured::new(&bytes));
    while !script.0.is_empty() {
        drop(game.act(&mut script));
    }
    game.step(seconds(0.1)).unwrap();
    game.checksums()
}

#[test]
fn a_game_that_mispredicts_and_rolls_back_in_every_frame_keeps_in_step() {
    for seed in (0..8).map(|game| game * 1000) {
        let [mut straight, mut guessing] = [0; 2].map(|_| Game::with_bodies().unwrap());
        let mut snapshots = Default::default();
        for frame in seed..seed + 40 {
            guessing.take_snapshots(&mut snapshots).unwrap();
            (1..4).for_each(|guess| _ = play_frame(&mut guessing, frame + (guess << 32)));
            guessing.roll_back(&snapshots).unwrap();
            guessing.features.clone_from(&straight.features);
            guessing.groups.clone_from(&straight.groups);
            guessing.timers.clone_from(&straight.timers);
            assert_eq!(play_frame(&mut guessing, frame), play_frame(&mut straight, frame), "frame {frame}");
        }
    }
}

#[test]
fn every_snapshot_stays_good_whichever_is_gone_back_to() {
    let mut grid = level(&open(40, 40));
    let wall_at = |x: i32| {
        grid.apply(&(0..39).map(|z| Edit::RemoveFloor(Cell::flat(4 * x + 2, z + x % 2))).collect::<Vec<_>>()).unwrap();
        let mut snapshot = Snapshot::default();
        grid.take_snapshot(&mut snapshot).unwrap();
        (snapshot, grid.checksum(), time(&grid, at(0, 0), at(39, 0)))
    };
    let moments: Vec<_> = (0..8).map(wall_at).collect();
    for (snapshot, checksum, trip) in [3, 7, 0, 5, 5, 1, 6].map(|moment| &moments[moment]) {
        grid.add(Area::blocker(slab(at(0, 1), 0.5, 0.5))).unwrap();
        grid.roll_back(snapshot).unwrap();
        assert_eq!((grid.checksum(), &time(&grid, at(0, 0), at(39, 0))), (*checksum, trip));
    }
}

#[test]
fn the_wrong_snapshot_is_refused_and_changes_nothing() {
    let (mut game, mut snapshots) = (Game::new().unwrap(), <[Snapshot; 7]>::default());
    assert_refused(game.roll_back(&snapshots), "has not been taken");
    game.take_snapshots(&mut snapshots).unwrap();
    game.grid.edit(Edit::RemoveFloor(Cell::flat(0, 0))).unwrap();
    let before = game.checksums();
    assert_refused(game.swarm.roll_back(&game.grid, &snapshots[2]), "roll the grid back first");
    assert_refused(game.grid.roll_back(&snapshots[2]), "not of a grid");
    assert_refused(level(".").roll_back(&snapshots[0]), "another grid");
    assert_eq!(game.checksums(), before);
}

#[test]
fn restoring_a_save_in_which_one_cell_differs_keeps_the_indexes() {
    let (mut grid, mover) = (level(&plan(200, 200, |x, _| x != 100)), Mover::default());
    let save = grid.save().unwrap();
    // Without an index, it takes a search of half the map to learn that the wall has no door.
    let slices = |grid: &Grid| {
        let mut job = RouteJob::default();
        job.start(grid, &RouteQuery::new(Ends::Between(at(0, 20), at(199, 180)), mover)).unwrap();
        (1..).find(|_| job.advance(grid, Budget::new(50)).is_err_and(|error| error.is_no_route())).unwrap()
    };
    grid.edit(Edit::RemoveFloor(Cell::flat(50, 50))).unwrap();
    let unprepared = slices(&grid);
    grid.prepare(&mover, Budget::UNLIMITED).unwrap();
    let bytes = grid.stats().index_bytes;
    grid.restore(&save).unwrap();
    assert!(slices(&grid) * 10 < unprepared, "{} slices against {unprepared}", slices(&grid));
    assert!(grid.stats().index_bytes * 10 > bytes * 9);
}
