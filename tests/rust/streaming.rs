//! Regions that are cleared, saved and loaded again.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wendway::*;

use crate::support::*;

fn region(x: i32, z: i32, side: i32) -> [Cell; 2] {
    [Cell::flat(x, z), Cell::flat(x + side - 1, z + side - 1)]
}

fn empty() -> Grid {
    Grid::new(GridOptions::default()).unwrap()
}

/// Hills with walls and mud, two lifts, a fence and a crate, from `first` on.
fn hills(first: Cell, side: i32) -> Grid {
    let (mut grid, mut dice) = (empty(), Pcg64Mcg::seed_from_u64(3));
    let height = |x: i32, z: i32| 1.0 + (x as f32 / 7.0).sin() / 2.0 + (z as f32 / 5.0).cos() / 4.0;
    let heights: Vec<f32> = (0..side * side).map(|place| height(place % side, place / side)).collect();
    let cost = |place: i32| if place < 12 * side { 1.0 } else { [0.0, 3.0, 1.0, 1.0, 1.0][dice.random_range(0..5)] };
    let costs: Vec<f32> = (0..side * side).map(cost).collect();
    let (width, depth) = (side as u32, side as u32);
    grid.set_floors(&FloorMap { first, width, depth, costs: Some(&costs), heights: Some(&heights), tags: None })
        .unwrap();
    let place = |x, z| above(Cell::new(first.x + x, first.y, first.z + z)) + Vec3::Y * height(x, z);
    grid.add(HelperEdge::two_way(place(1, 1), place(side - 2, 9), Price::Seconds(seconds(2.0)))).unwrap();
    grid.add(HelperEdge::one_way(place(side - 2, 2), place(3, 10), Price::Seconds(seconds(1.0)))).unwrap();
    grid.add(Fence::new(FencePlace::Along(place(9, 0) + Vec3::X / 2.0, place(9, 8) + Vec3::X / 2.0))).unwrap();
    grid.add(Area::blocker(Shape::cuboid(place(20, 5), Vec3::splat(3.0)))).unwrap();
    grid
}

#[track_caller]
fn assert_same_ground(found: &Grid, expected: &Grid) {
    let (floors, mut dice) = (expected.floors(&Mover::default()).unwrap(), Pcg64Mcg::seed_from_u64(1));
    let sorted = |mut cells: Vec<Cell>| {
        cells.sort_by_key(|cell| (cell.x, cell.y, cell.z));
        cells
    };
    assert_eq!(sorted(found.floors(&Mover::default()).unwrap()), sorted(floors.clone()));
    for _ in 0..100 {
        let [from, to] = [0; 2].map(|_| expected.position_of(floors[dice.random_range(0..floors.len())]));
        match time(expected, from, to) {
            Ok(seconds) => assert_time(time(found, from, to), seconds.get()),
            Err(_) => assert_no_route(time(found, from, to)),
        }
    }
}

#[test]
fn a_region_that_is_loaded_in_slices_at_an_offset_is_as_if_built_there() {
    let bytes = hills(Cell::default(), 70).save_region(region(0, 0, 70)).unwrap();
    for offset in [Cell::default(), Cell::flat(64, -128), Cell::new(-1003, 5, 77)] {
        let mut grid = empty();
        let mut job = RegionJob::new(&bytes, offset).unwrap();
        let mut slices = 1;
        while !job.advance(&mut grid, Budget::new(100)).unwrap().is_done() {
            grid.prepare(&Mover::default(), Budget::new(5000)).unwrap();
            assert!(job.progress() > 0.0);
            assert!(job.progress() < 1.0);
            slices += 1;
        }
        assert!(slices > 3, "{slices}");
        assert!(job.features().len() == 4, "{slices}");
        assert_same_ground(&grid, &hills(offset, 70));
    }
}

#[test]
fn pieces_that_are_cleared_and_loaded_in_any_order_make_the_level_again() {
    let (mut grid, whole) = (hills(Cell::default(), 90), hills(Cell::default(), 90));
    grid.prepare(&Mover::default(), Budget::UNLIMITED).unwrap();
    let pieces = [4, 0, 8, 2, 7, 1, 5, 3, 6].map(|piece| region(piece % 3 * 30, piece / 3 * 30, 30));
    let saves = pieces.map(|piece| grid.save_region(piece).unwrap());
    pieces.iter().for_each(|&piece| grid.clear_region(piece).unwrap());
    assert_eq!((grid.stats().floors, grid.stats().features), (0, 0));
    saves.iter().rev().for_each(|bytes| drop(grid.load_region(bytes, Cell::default()).unwrap()));
    assert_same_ground(&grid, &whole);
}

#[test]
fn ground_that_is_not_loaded_is_no_wall_and_agents_on_it_wait() {
    let mut grid = level(&plan(40, 4, |x, z| (x, z) != (30, 0)));
    let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
    let group = swarm.add_group(&grid, GroupOptions::default()).unwrap();
    swarm.add_agents(&grid, &AgentOptions::new(group), &[at(2, 2)]).unwrap();
    swarm.set_targets(&grid, group, &[at(35, 2)]).unwrap();
    let bytes = grid.save_region(region(0, 0, 10)).unwrap();
    grid.clear_region(region(0, 0, 10)).unwrap();
    assert_eq!([at(2, 2), at(30, 0)].map(|place| grid.is_loaded(place).unwrap()), [false, true]);
    assert_refused(time(&grid, at(2, 2), at(20, 2)), "is not loaded");

    let mut run = |grid: &Grid, steps| {
        (0..steps).for_each(|_| swarm.step(grid, seconds(0.1)).unwrap());
        swarm.agents(grid).map(|agent| (agent.state, agent.position)).next().unwrap()
    };
    assert_eq!(run(&grid, 30), (AgentState::Unloaded, at(2, 2)));
    grid.load_region(&bytes, Cell::default()).unwrap();
    assert_eq!(run(&grid, 600).0, AgentState::Arrived);
}

#[test]
fn a_long_walk_with_a_swarm_leaves_memory_flat() {
    let bytes = level(&plan(32, 32, |x, z| x % 8 != 3 || z % 8 > 2)).save_region(region(0, 0, 32)).unwrap();
    let (mut grid, mut swarm) = (empty(), Swarm::new(SwarmOptions::default()).unwrap());
    let group = swarm.add_group(&grid, GroupOptions::default()).unwrap();
    let mut agents = Vec::new();
    let mut early = 0;
    // Up one column of chunks after another, as a world is only so wide.
    let corner = |chunk: i32| {
        let (column, row) = (chunk / 100, chunk % 100);
        Cell::flat(32 * column, 32 * if column % 2 == 0 { row } else { 99 - row })
    };
    for chunk in 0..3000 {
        let Cell { x, z, .. } = corner(chunk);
        grid.load_region(&bytes, corner(chunk)).unwrap();
        if chunk >= 3 {
            grid.clear_region(region(corner(chunk - 3).x, corner(chunk - 3).z, 32)).unwrap();
        }
        swarm.remove_agents(&agents).unwrap();
        agents = swarm.add_agents(&grid, &AgentOptions::new(group), &[at(x, z), at(x + 9, z + 30)]).unwrap();
        swarm.set_targets(&grid, group, &[at(x + 20, z + 20)]).unwrap();
        swarm.set_destinations(&grid, &agents[1..], &[at(x + 30, z)]).unwrap();
        (0..8).for_each(|_| swarm.step(&grid, seconds(0.1)).unwrap());
        swarm.events().drain().for_each(drop);
        grid.prepare(&Mover::default(), Budget::new(20_000)).unwrap();
        assert!(time(&grid, at(x, z), at(x + 31, z + 31)).is_ok());

        let (stats, own) = (grid.stats(), swarm.stats());
        let bytes = stats.level_bytes + stats.index_bytes + stats.search_bytes + own.field_bytes;
        early = if chunk < 600 { early.max(bytes) } else { early };
        assert!(bytes <= early * 5 / 4, "{bytes} at chunk {chunk} against {early}: {stats:?} {own:?}");
    }
}

/// One that is left alone while the ground streams past, but for what `meddle` does, with a snapshot from the start.
fn idle_through_a_long_walk(meddle: impl Fn(&mut Swarm, &Grid, AgentId, Vec3)) {
    let bytes = level(&plan(32, 32, |x, z| x % 8 != 3 || z % 8 > 2)).save_region(region(0, 0, 32)).unwrap();
    let play = |is_recycled: bool| {
        let (mut grid, mut swarm) = (empty(), Swarm::new(SwarmOptions::default()).unwrap());
        grid.load_region(&bytes, Cell::default()).unwrap();
        let group = swarm.add_group(&grid, GroupOptions::default()).unwrap();
        let places: Vec<Vec3> = (0..7).map(|z| at(0, z)).collect();
        let agents = swarm.add_agents(&grid, &AgentOptions::new(group), &places).unwrap();
        swarm.set_targets(&grid, group, &[at(30, 30)]).unwrap();
        swarm.set_destinations(&grid, &agents[1..2], &[at(30, 5)]).unwrap();
        swarm.order_move(&grid, &agents[2..6], at(20, 20), &OrderOptions::default()).unwrap();
        (0..10).for_each(|_| swarm.step(&grid, seconds(0.1)).unwrap());
        let (mut horde, mut level) = (Snapshot::default(), Snapshot::default());
        swarm.take_snapshot(&grid, &mut horde).unwrap();
        if !is_recycled {
            grid.take_snapshot(&mut level).unwrap();
        }

        let mut sizes = Vec::new();
        for chunk in 1..300 {
            grid.load_region(&bytes, Cell::flat(32 * chunk, 0)).unwrap();
            grid.clear_region(region(32 * (chunk - 1), 0, 32)).unwrap();
            meddle(&mut swarm, &grid, agents[6], at(32 * chunk, 0));
            sizes.push(grid.stats().level_bytes + grid.stats().index_bytes);
        }
        assert_eq!(sizes[298] <= sizes[40] * 5 / 4, is_recycled, "{} against {}", sizes[298], sizes[40]);

        let read: Vec<AgentView> = swarm.agents(&grid).collect();
        let mut loaded = Swarm::load(&grid, &swarm.save(&grid).unwrap()).unwrap();
        grid.load_region(&bytes, Cell::default()).unwrap();
        for swarm in [&mut swarm, &mut loaded] {
            (0..300).for_each(|_| swarm.step(&grid, seconds(0.1)).unwrap());
            assert!(swarm.agents(&grid).take(6).all(|agent| agent.state == AgentState::Arrived));
        }
        assert_eq!(loaded.checksum(), swarm.checksum());
        (read, swarm.checksum())
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn a_swarm_that_is_not_stepped_holds_no_memory_back_and_goes_on_as_if_it_had() {
    idle_through_a_long_walk(|_, _, _, _| {});
    idle_through_a_long_walk(|swarm, grid, agent, place| swarm.set_positions(grid, &[agent], &[place]).unwrap());
}

#[test]
fn a_region_that_does_not_suit_is_refused_and_changes_nothing() {
    let mut grid = level_with(GridOptions { cell_size: Vec3::splat(2.0), ..GridOptions::default() }, "...");
    let (before, bytes) = (grid.checksum(), level("..").save_region(region(0, 0, 2)).unwrap());
    assert_refused(grid.load_region(&bytes, Cell::default()), "cells of size");
    assert_refused(grid.load_region(&bytes[..30], Cell::default()), "cut short");
    assert_refused(grid.load_region(&level(".").save().unwrap(), Cell::default()), "holds a grid");
    assert_refused(grid.load_region(&bytes, Cell::flat(i32::MAX, 0)), "offset.x");
    assert_refused(grid.clear_region([Cell::flat(i32::MIN, 0), Cell::default()]), "corner");
    assert_eq!(grid.checksum(), before);
}
