//! With everything on, every agent that has a route arrives. `WENDWAY_SEEDS=20` runs the whole series.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wendway::*;

use super::ground::Ground;
use super::{FRAME, Stage};
use crate::support::*;

pub fn whole_series() -> Option<u64> {
    std::env::var("WENDWAY_SEEDS").ok().map(|seeds| seeds.parse().unwrap())
}

/// Fills 0.3 of the floors that can reach a random one. A second group's target is the floor farthest from that.
fn assert_clears(name: &str, map: &str, ground: Ground, groups: usize, seed: u64, frame: f64) {
    let (name, grid) = (format!("{name} on {ground:?}"), level(map));
    let mut dice = Pcg64Mcg::seed_from_u64(seed);
    let target = above(*grid.floors(&Mover::default()).unwrap().choose(&mut dice).unwrap());
    let mut field = Field::default();
    field.start(&grid, &FieldQuery { places: &[target], ..FieldQuery::default() }).unwrap();
    let mut reached = field.reached(&grid).unwrap().to_vec();
    let farthest = above(reached.iter().max_by(|a, b| a.seconds.get().total_cmp(&b.seconds.get())).unwrap().cell);
    reached.shuffle(&mut dice);
    let places: Vec<Vec3> =
        reached[..reached.len() * 3 / 10].iter().map(|floor| ground.place(above(floor.cell))).collect();

    let mut stage =
        Stage::on(if ground == Ground::Tiles { grid } else { ground.build(map).unwrap() }, ground.group().unwrap());
    stage.swarm.set_options(SwarmOptions { seed, ..SwarmOptions::default() }).unwrap();
    for (places, target) in places.chunks(places.len() / groups + 1).zip([target, farthest]) {
        stage.chase(&[ground.place(target)]);
        stage.add(places);
        stage.next_group();
    }
    let (time, squeezes) = (stage.clear(frame), stage.swarm.stats().squeezes);
    println!("{name}, {groups} groups, seed {seed}: {} agents, {time:.0?} s, {squeezes} squeezes", places.len());
    assert!(
        time.is_some(),
        "{name}, {groups} groups, seed {seed} left {:?}",
        &stage.agents()[..stage.swarm.agent_count().min(8)]
    );
    assert!(groups > 1 || squeezes as usize <= 1 + places.len() / 100, "{name}, seed {seed}: {squeezes} squeezes");
}

/// Corridors one cell wide with no loop.
fn maze(dice: &mut Pcg64Mcg) -> String {
    let (mut rows, mut trail) = ([['#'; 21]; 21], vec![(0usize, 0usize)]);
    while let Some(&(x, z)) = trail.last() {
        rows[z][x] = '.';
        let around = [(x + 2, z), (x.wrapping_sub(2), z), (x, z + 2), (x, z.wrapping_sub(2))];
        let open: Vec<_> = around.into_iter().filter(|&(x, z)| x < 21 && z < 21 && rows[z][x] == '#').collect();
        match open.choose(dice) {
            Some(&next) => {
                rows[(z + next.1) / 2][(x + next.0) / 2] = '.';
                trail.push(next);
            }
            None => drop(trail.pop()),
        }
    }
    rows.map(String::from_iter).join("\n")
}

/// Dug by a drunkard's walk.
fn cave(dice: &mut Pcg64Mcg) -> String {
    let (mut rows, mut place) = ([['#'; 32]; 32], [16usize; 2]);
    for _ in 0..1500 {
        rows[place[1]][place[0]] = '.';
        let axis = dice.random_range(0..2);
        place[axis] = if dice.random() { (place[axis] + 1).min(31) } else { place[axis].saturating_sub(1) };
    }
    rows.map(String::from_iter).join("\n")
}

#[test]
fn random_mazes_and_caves_clear() {
    for seed in 0..whole_series().unwrap_or(4) {
        let mut dice = Pcg64Mcg::seed_from_u64(seed);
        for (name, text) in [("maze", maze(&mut dice)), ("cave", cave(&mut dice))] {
            for (ground, groups) in
                [Ground::Tiles, Ground::Baked, Ground::Turned].into_iter().flat_map(|it| [(it, 1), (it, 2)])
            {
                assert_clears(name, &text, ground, groups, seed, [FRAME, 0.25][seed as usize % 2]);
            }
        }
    }
}

#[test]
#[ignore = "needs the Moving AI maps: see docs/contributing.md"]
fn the_multi_agent_benchmark_maps_clear() {
    let maps = std::fs::read_dir(data().join("mapf")).unwrap().map(|entry| entry.unwrap().path());
    let is_wanted = |text: &String| whole_series().is_some() || text.len() < 5000;
    let mut count = 0;
    for (path, text) in
        maps.filter_map(|path| Some(std::fs::read_to_string(&path).unwrap()).filter(is_wanted).map(|text| (path, text)))
    {
        for (seed, groups) in (0..whole_series().unwrap_or(1)).flat_map(|seed| [(seed, 1), (seed, 2)]) {
            assert_clears(&path.file_stem().unwrap().to_string_lossy(), &text, Ground::Tiles, groups, seed, 0.25);
            count += 1;
        }
    }
    assert!(count > 0);
}

#[test]
fn an_agent_at_the_back_of_a_pocket_gets_out_with_no_squeeze() {
    // Whichever of the two has less far to go.
    for (room, depth) in [(2, 6), (2, 3), (12, 3), (12, 9)] {
        let pocket = ".".repeat(room + depth);
        let wall = ".".repeat(room) + &"#".repeat(depth);
        let mut stage = Stage::drawn(&[&wall[..], &pocket, &wall].join("\n"));
        let (back, mouth) = (at((room + depth - 1) as i32, 1), at(room as i32, 1));
        stage.chase(&[at(0, 0)]);
        stage.add(&[back]);
        stage.next_group();
        stage.chase(&[back + Vec3::X * 0.4]);
        stage.add(&[mouth]);
        assert!(stage.clear(FRAME).is_some(), "{room} {depth}");
        assert!(stage.swarm.stats().squeezes == 0, "{room} {depth}");
    }
}

#[test]
fn agents_that_cannot_yield_squeeze_past_unless_that_is_forbidden() {
    for squeeze_after in [Some(seconds(4.0)), None] {
        let mut stage = Stage::drawn("....");
        stage.swarm.set_options(SwarmOptions { squeeze_after, ..SwarmOptions::default() }).unwrap();
        let ids = stage.add(&[at(1, 0), at(2, 0)]);
        stage.swarm.set_destinations(&stage.grid, &ids, &[at(3, 0), at(0, 0)]).unwrap();
        stage.swarm.set_paused(&ids[1..], true).unwrap();
        stage.run(20.0);
        assert_eq!(stage.events().contains(&SwarmEventKind::Squeezed), squeeze_after.is_some());
        assert_eq!(stage.first().state == AgentState::Arrived, squeeze_after.is_some());
    }
}

#[test]
fn an_agent_that_reaches_its_target_inside_another_has_arrived() {
    let mut stage = Stage::drawn("a.");
    let post = stage.add(&[at(1, 0)]);
    stage.swarm.set_paused(&post, true).unwrap();
    stage.chase(&[at(1, 0) + Vec3::X * 0.2]);
    assert!((0..1200).any(|_| {
        stage.step(FRAME);
        stage.first().state == AgentState::Arrived && stage.first().position.distance(at(1, 0)) < 0.5
    }));
}

#[test]
fn no_floor_is_a_hiding_place() {
    let rooms = ".....#....#...\n........#.#.#.\n.#.#....#...#a\n.#.#.#..#...#a";
    for cell in level(&rooms.replace('a', ".")).floors(&Mover::default()).unwrap() {
        for corner in [Vec3::new(0.49, 7.0, -0.49), Vec3::new(-0.49, 0.0, 0.49)] {
            let mut stage = Stage::drawn(rooms);
            stage.chase(&[above(cell) + corner]);
            assert!(stage.clear(0.05).is_some(), "{cell} is a hiding place");
        }
    }
}

#[test]
fn two_piles_in_a_corridor_squeeze_through_each_other() {
    for count in [30, 100] {
        let mut stage = Stage::drawn("............");
        for (pile, target) in [(5, 11), (6, 0)] {
            stage.chase(&[at(target, 0)]);
            stage.add(&vec![at(pile, 0); count]);
            stage.next_group();
        }
        for _ in 0..400 {
            stage.step(0.25);
            stage.remove_where(|agent| agent.state == AgentState::Arrived);
        }
        assert_eq!(stage.swarm.agent_count(), 0, "piles of {count}");
    }
}
