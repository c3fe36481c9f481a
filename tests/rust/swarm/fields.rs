//! Fields and routes on maps that are too large to flood.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::*;

const SIDE: i32 = 400;

/// Rooms of 25 cells with hills in them, each wall with a door or none, and some mud.
fn town(dice: &mut Pcg64Mcg) -> Grid {
    let doors: Vec<i32> = (0..2 * 17 * 17).map(|_| dice.random_range(1..27)).collect();
    let is_a_door = |wall: i32, along: i32, axis: i32| {
        (0..4).contains(&(along % 25 - doors[(2 * (wall / 25 * 17 + along / 25) + axis) as usize]))
    };
    let is_open = |x: i32, z: i32| (x % 25 != 0 || is_a_door(x, z, 0)) && (z % 25 != 0 || is_a_door(z, x, 1));
    let cells = || (0..SIDE).flat_map(|z| (0..SIDE).map(move |x| (x, z)));
    let costs: Vec<f32> = cells()
        .map(|(x, z)| {
            if !is_open(x, z) {
                0.0
            } else if (x / 10 + z / 14) % 7 == 0 {
                3.0
            } else {
                1.0
            }
        })
        .collect();
    let heights: Vec<f32> = cells().map(|(x, z)| ((x % 20 - 10).abs() + (z % 16 - 8).abs()) as f32 * 0.05).collect();
    let mut grid = Grid::new(GridOptions::default()).unwrap();
    let side = SIDE as u32;
    grid.set_floors(&FloorMap {
        width: side,
        depth: side,
        costs: Some(&costs),
        heights: Some(&heights),
        ..FloorMap::default()
    })
    .unwrap();
    grid
}

/// The middle of a room, and the floors of a squad there.
fn room(grid: &Grid, dice: &mut Pcg64Mcg) -> Vec<Vec3> {
    let [x, z] = [0; 2].map(|_| 25 * dice.random_range(0..16) + 12);
    (0..6).map(|place| grid.position_of(Cell::flat(x + place % 3, z + place / 3))).collect()
}

#[test]
fn a_far_squad_is_as_quick_as_the_quickest_route() {
    let mut dice = Pcg64Mcg::seed_from_u64(2);
    for trip in 0..8 {
        let mut stage = Stage::on(town(&mut dice), GroupOptions::default());
        let (camp, goals) = (room(&stage.grid, &mut dice), [0; 2].map(|_| room(&stage.grid, &mut dice)[0]));
        let goals = &goals[..1 + trip % 2];
        let best = stage.grid.nearest(Ends::ToNearest(camp[0], goals), &mover(4.0)).unwrap().seconds.get();
        stage.add(&camp);
        stage.chase(goals);
        let time = stage
            .until(1.1 * best + 1.0, |stage| stage.agents().iter().any(|agent| agent.state == AgentState::Arrived));
        assert!(time > 0.85 * best - 1.0);
    }
}

#[test]
fn a_fields_memory_follows_its_agents_and_not_the_map() {
    let bytes = |side: i32, has_agents: bool| {
        let mut stage = Stage::planned(side, side, |x, z| x != 100 || z > 60);
        stage.add(&block(5..9, 5..if has_agents { 10 } else { 5 }));
        stage.chase(&[at(290, 5)]);
        stage.run(5.0);
        stage.swarm.stats().field_bytes
    };
    assert!(bytes(1200, true) < bytes(300, true) + 1000);
    assert!(bytes(300, true) < 1_000_000);
    assert!(bytes(1200, false) < 10_000);
}

#[test]
fn a_fields_times_are_those_of_the_quickest_routes() {
    let mut dice = Pcg64Mcg::seed_from_u64(3);
    let mut stage = Stage::on(town(&mut dice), GroupOptions::default());
    stage.switch_off(Techniques::CROWD_WEIGHT);
    let goal = room(&stage.grid, &mut dice)[0];
    stage.add(&[stage
        .grid
        .position_of(stage.grid.cell_at(goal + Vec3::X * 9.0).map(|cell| Cell { y: 0, ..cell }).unwrap())]);
    stage.chase(&[goal]);
    stage.step(FRAME);
    let near = block(goal.x as i32 - 5..goal.x as i32 + 5, goal.z as i32 - 5..goal.z as i32 + 5);
    let places = near.into_iter().chain((0..40).map(|_| room(&stage.grid, &mut dice)[0]));
    let cells: Vec<Cell> = places.map(|place| Cell::flat(place.x as i32, place.z as i32)).collect();
    let compare = |index: usize, time: Option<Seconds>| {
        assert_eq!(time, stage.grid.shortest_time(stage.grid.position_of(cells[index]), goal, &mover(4.0)).ok());
    };
    stage.swarm.field_times(&stage.grid, stage.group, &cells, compare).unwrap();
    let loaded = Swarm::load(&stage.grid, &stage.swarm.save(&stage.grid).unwrap()).unwrap();
    loaded.field_times(&stage.grid, stage.group, &cells, compare).unwrap();
}

#[test]
fn crowd_weight_finds_a_second_door_far_from_the_target() {
    let by_the_second_door = |techniques| {
        let mut stage = Stage::planned(900, 200, |x, z| x != 40 || [100, 140].contains(&z));
        stage.swarm.set_options(SwarmOptions { techniques, blocked_weight: 12, ..SwarmOptions::default() }).unwrap();
        stage.add(&block(10..30, 92..108));
        stage.chase(&[at(890, 100)]);
        let mut count = 0;
        let time = stage.until(400.0, |stage| {
            count += stage.remove_where(|agent| agent.position.x > 42.0 && agent.position.z > 120.0);
            stage.remove_where(|agent| agent.position.x > 42.0);
            stage.swarm.agent_count() == 0
        });
        (count, time)
    };
    let with = by_the_second_door(Techniques::all());
    let without = by_the_second_door(Techniques::all() - Techniques::CROWD_WEIGHT);
    println!("{with:?} {without:?}");
    assert!(with.0 > 20);
    assert!(without.0 == 0);
    assert!(with.1 < without.1);
}

#[test]
fn far_squads_gather_at_a_walled_target_and_go_in_when_it_opens() {
    let is_wall = |x: i32, z: i32| (x - 350).abs().max((z - 200).abs()) == 20;
    let mut stage = Stage::planned(SIDE, SIDE, |x, z| !is_wall(x, z));
    let ids = stage.add(&[block(5..8, 5..8), block(5..8, 390..393), block(390..393, 5..8)].concat());
    stage.chase(&[at(340, 200)]);
    (0..600).for_each(|_| stage.step(0.25));
    assert!(
        stage
            .agents()
            .iter()
            .all(|agent| agent.state == AgentState::NoRoute && agent.position.distance(at(329, 200)) < 5.0),
        "{:?}",
        stage.stragglers()
    );
    assert_eq!(stage.events(), vec![SwarmEventKind::Unreachable; ids.len()]);
    stage.grid.edit(Edit::floor(Cell::flat(370, 200))).unwrap();
    assert!(stage.clear(0.25).is_some());
}

#[test]
fn a_far_squad_hears_of_a_pass_that_shuts_and_of_one_that_opens() {
    let mut stage = Stage::planned(SIDE, SIDE, |x, z| x != 200 || [20, 380].contains(&z));
    let id = stage.add(&block(5..8, 19..22))[0];
    stage.chase(&[at(395, 20)]);
    let southward = |stage: &mut Stage| {
        stage.run(8.0);
        stage.agent(id).velocity.z > 2.0
    };
    assert!(!southward(&mut stage));
    stage.grid.edit(Edit::RemoveFloor(Cell::flat(200, 20))).unwrap();
    assert!(southward(&mut stage));
    stage.grid.edit(Edit::floor(Cell::flat(200, 1))).unwrap();
    assert!(!southward(&mut stage));
}

#[test]
fn a_squad_sets_off_at_once_while_thousands_are_under_way_and_the_level_is_edited() {
    let mut stage = Stage::planned(300, 300, |x, z| x != 150 || z % 100 > 80);
    let others = stage.add(&block(0..50, 0..60));
    let places: Vec<Vec3> = stage.agents().iter().map(|agent| agent.position + Vec3::new(240.0, 0.0, 0.0)).collect();
    stage.swarm.set_destinations(&stage.grid, &others, &places).unwrap();
    stage.run(7.0);
    for way in 0..3 {
        stage.next_group();
        let squad = stage.add(&block(20..24, 200 + 10 * way..204 + 10 * way));
        for step in -10..3 {
            let id = stage.grid.add(Area::blocker(slab(at(100, 40), 2.0, 2.0))).unwrap();
            stage.grid.remove(id).unwrap();
            match (step, way) {
                (0, 0) => stage.chase(&[at(280, 220)]),
                (0, 1) => stage.send(&squad, at(280, 220)),
                (0, _) => _ = stage.command(&squad, at(280, 220), OrderOptions::default()),
                _ => {}
            }
            stage.step(FRAME);
        }
        assert!(squad.iter().all(|&id| stage.agent(id).velocity.length() > 1.0), "{way}");
    }
}

#[test]
fn neither_threads_nor_an_index_nor_a_save_changes_a_war() {
    let mut dice = Pcg64Mcg::seed_from_u64(4);
    let mut plain = Stage::on(town(&mut dice), GroupOptions::default());
    let mut squads = Vec::new();
    for squad in 0..12 {
        plain.next_group_of_size(1 + squad % 2);
        let camp = room(&plain.grid, &mut dice);
        squads.push((plain.group, plain.add(&camp)));
    }
    let reloaded = |Stage { grid, swarm, group }: &Stage| {
        let copy = Grid::load(&grid.save().unwrap()).unwrap();
        Stage { swarm: Swarm::load(&copy, &swarm.save(grid).unwrap()).unwrap(), grid: copy, group: *group }
    };
    let (mut other, workers) = (reloaded(&plain), Workers::new(2).unwrap());
    plain.grid.prepare(&mover(4.0), Budget::UNLIMITED).unwrap();
    for frame in 0..400 {
        let (group, ids) = &squads[dice.random_range(0..squads.len())];
        let (place, act) = (room(&plain.grid, &mut dice)[0], dice.random_range(0..24));
        let site = if frame % 2 == 0 { plain.agent(ids[0]).position + Vec3::X * 4.0 } else { place + Vec3::X * 13.0 };
        for Stage { grid, swarm, .. } in [&mut plain, &mut other] {
            let id = grid.add(Area::blocker(slab(site, 1.0, if frame % 2 == 0 { 1.0 } else { 25.0 }))).unwrap();
            match act {
                0 | 1 => swarm.clear_destinations(ids).and(swarm.set_targets(grid, *group, &[place])),
                2 => swarm.set_destinations(grid, ids, &[place; 6]),
                3 => swarm
                    .order_move(grid, ids, place, &OrderOptions { keeps_pace: true, ..OrderOptions::default() })
                    .map(drop),
                4 => swarm.order_patrol(grid, ids, &[place], &OrderOptions::default()).map(drop),
                5 if frame > 250 => grid.set_breakable(id, Some(Breakable::new(seconds(1.0)))),
                6..18 => grid.remove(id),
                _ => Ok(()),
            }
            .unwrap();
        }
        if frame % 13 == 0 {
            other = reloaded(&other);
        }
        plain.step(FRAME);
        other.swarm.step_on(&workers, &other.grid, seconds(FRAME)).unwrap();
        assert_eq!(plain.swarm.checksum(), other.swarm.checksum(), "frame {frame}");
    }
    assert!(plain.swarm.save(&plain.grid) == other.swarm.save(&other.grid));
}

#[test]
fn a_squad_sets_off_the_right_way_before_a_long_field_is_built() {
    // A winding way of some 7,000 cells, to a place far off and to one just behind a wall.
    let is_open = |x: i32, z: i32| z % 50 != 49 || if z / 50 % 2 == 0 { x > 590 } else { x < 10 };
    for (goal, is_ordered) in [(at(5, 590), false), (at(5, 590), true), (at(5, 55), true)] {
        let mut stage = Stage::planned(600, 600, is_open);
        let ids = stage.add(&block(3..7, 20..25));
        stage.run(0.1);
        if is_ordered {
            _ = stage.command(&ids, goal, OrderOptions::default())
        } else {
            stage.chase(&[goal])
        }
        stage.run(2.0 * FRAME);
        assert!(stage.agents().iter().all(|agent| agent.velocity.x > 2.0), "{:?}", stage.stragglers());
    }
}
