//! What holds for any mix of groups, sizes, speeds and own destinations.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wendway::*;

use super::{BOTH_ORDERS, FRAME, Order, Reversals, Stage, block, radius};
use crate::support::*;

#[test]
fn groups_and_destinations_with_one_goal_come_to_rest_in_one_compact_heap() {
    let goal = at(55, 30);
    for kinds in [&[(1, 0.4), (1, 0.4)][..], &[(1, 0.25), (1, 0.45), (2, 0.8), (1, 0.3)]] {
        for way in BOTH_ORDERS {
            let mut stage = Stage::drawn(&open(80, 60));
            for (&(size, radius), kind) in kinds.iter().zip(0..) {
                stage.next_group_of_size(size);
                let places = (kind..60).step_by(kinds.len()).map(|index| at(4 + index / 10 * 2, 20 + index % 10 * 2));
                let ids = stage.add_sized(radius, &places.collect::<Vec<_>>());
                stage.order(if kind == 0 { Order::ByTarget } else { way }, &ids, goal);
            }
            stage.run(30.0);
            let unrest = stage.unrest(10.0);
            assert!(unrest < 0.05, "{kinds:?} {way:?}: {unrest}");
            assert!(stage.swarm.stats().squeezes == 0, "{kinds:?} {way:?}: {unrest}");
            let agents = stage.assert_sound();
            let packed = agents.iter().map(|agent| radius(agent).powi(2)).sum::<f32>().sqrt();
            let mean = agents.iter().map(|agent| agent.position.distance(goal)).sum::<f32>() / 60.0;
            assert!(mean < 1.3 * packed, "{kinds:?} {way:?}: {mean} from the goal, where a solid disc is {packed}");
        }
    }
}

#[test]
fn a_heap_that_has_long_been_at_rest_moves_up_when_its_heart_is_taken_away() {
    let mut stage = Stage::drawn(&open(60, 60));
    stage.add(&block(0..25, 18..42));
    stage.chase(&[at(40, 30)]);
    stage.run(40.0);
    assert!(stage.clear(0.25).is_some(), "{} are left", stage.swarm.agent_count());
}

#[test]
fn a_crowd_at_a_door_does_not_tremble() {
    let mut stage = Stage::planned(50, 31, |x, z| x != 20 || z == 15);
    stage.add(&block(8..18, 8..23));
    stage.chase(&[at(30, 15)]);
    let mut reversals = Reversals::default();
    for _ in 0..3000 {
        stage.step(FRAME);
        reversals.watch(&stage.agents());
        stage.remove_where(|agent| agent.state == AgentState::Arrived);
    }
    assert!(stage.swarm.agent_count() == 0, "{}", reversals.rate());
    assert!(reversals.rate() < 0.2, "{}", reversals.rate());
}

#[test]
fn a_crowd_uses_the_whole_width_of_a_bend() {
    for way in BOTH_ORDERS {
        let mut in_outer_half = std::collections::HashMap::new();
        let mut walk = |mut stage: Stage, goal: Vec3| {
            let ids = stage.add(&block(0..30, 0..6));
            stage.order(way, &ids, goal);
            let frames = (0..6000).find(|_| {
                stage.step(FRAME);
                for AgentView { id, position, .. } in stage.agents() {
                    if goal.z > 6.0 && position.x - 34.0 > 6.0 - position.z {
                        in_outer_half.entry(id).or_insert(position.distance(Vec3::new(34.0, 0.0, 6.0)) > 3.0);
                    }
                }
                stage.remove_where(|agent| agent.position.z > 16.0 || agent.position.x > 50.0);
                stage.swarm.agent_count() == 0
            });
            f64::from(frames.unwrap())
        };
        let straight = walk(Stage::drawn(&open(70, 6)), Vec3::new(69.5, 0.0, 3.0));
        let bent = walk(Stage::planned(40, 36, |x, z| z < 6 || x >= 34), Vec3::new(37.0, 0.0, 35.5));
        let outer = in_outer_half.values().filter(|&&is_outer| is_outer).count();
        assert!(bent < 1.55 * straight, "{way:?}: {bent} and {straight} frames, {outer} outside");
        assert!(outer >= 180 / 5, "{way:?}: {bent} and {straight} frames, {outer} outside");
    }
}

#[test]
fn a_wide_agent_goes_slantwise_through_a_gap_of_just_its_width() {
    let corners = [at(3, 3), at(20, 3), at(3, 20), at(20, 20)];
    for (size, share) in [1, 2, 3].into_iter().flat_map(|size| [(size, 0.4), (size, 0.5)]) {
        for (from, way) in corners.into_iter().flat_map(|from| BOTH_ORDERS.map(|way| (from, way))) {
            let mut stage = Stage::planned(24, 24, |x, z| !(11..13).contains(&x) || (11..11 + size).contains(&z));
            stage.next_group_of_size(size as u32);
            let (ids, to) = (stage.add_sized(size as f32 * share, &[from]), Vec3::new(24.0, 0.0, 24.0) - from);
            stage.order(way, &ids, to);
            let best = stage
                .grid
                .shortest_time(from, to, &Mover { shape: MoverShape::Square(size as u32), ..mover(4.0) })
                .unwrap()
                .get();
            let time = stage.time_to_arrive(ids[0]);
            assert!(time < 1.3 * best, "size {size} by {share} from {from} {way:?}: {time} s for {best}");
        }
    }
}

#[test]
fn planning_again_in_every_frame_costs_no_headway() {
    let mut dice = Pcg64Mcg::seed_from_u64(0);
    let blocks = plan(64, 64, |x, z| x % 8 < 3 || z % 8 < 3);
    for trip in 0..24 {
        let mut street = || at(dice.random_range(0..8) * 8 + 1, dice.random_range(0..60));
        let (from, to) = (street(), street());
        let [once, again] = [false, true].map(|plans_again| {
            let mut stage = Stage::drawn(&blocks);
            let id = stage.add_one(from);
            stage.send(&[id], to);
            (0..6000).find(|&frame| {
                match (plans_again, trip % 3) {
                    (false, _) => {}
                    (true, 0) => stage.send(&[id], to + Vec3::X * (frame % 2) as f32 * 0.01),
                    // It crosses into the next cell and back.
                    (true, 1) => stage.send(&[id], to + Vec3::X * (0.495 + (frame % 2) as f32 * 0.01)),
                    (true, _) => {
                        let cell = Cell::flat(100, frame % 2);
                        stage
                            .grid
                            .edit(Edit::SetFloor { cell, lift: frame as f32 / 6e3, surface: Surface::PLAIN })
                            .unwrap();
                    }
                }
                stage.step(FRAME);
                stage.agent(id).state == AgentState::Arrived
            })
        });
        assert!(again.unwrap() <= once.unwrap() + 10, "{from} to {to}: {again:?} frames for {once:?}");
    }
}

#[test]
fn a_far_giant_or_racer_changes_nothing_at_a_door() {
    let play = |add_stranger: &dyn Fn(&mut Stage)| {
        let mut stage = Stage::planned(160, 60, |x, z| x != 30 || (29..32).contains(&z));
        let ids = stage.add(&block(18..29, 22..39));
        stage.chase(&[at(60, 30)]);
        add_stranger(&mut stage);
        stage.run(10.0);
        ids.iter().map(|&id| stage.agent(id).position).collect::<Vec<_>>()
    };
    let alone = play(&|_| ());
    let with_giant = play(&|stage| {
        stage.next_group_of_size(4);
        stage.add_sized(2.0, &[at(148, 30)]);
    });
    let with_racer = play(&|stage| {
        stage.next_group();
        let racer = stage.add(&[at(150, 0)]);
        stage.swarm.set_speeds(&racer, &[60.0]).unwrap();
        stage.send(&racer, at(150, 59));
    });
    assert!(alone.iter().any(|position| position.x > 40.0));
    assert!(alone == with_giant, "the giant made a difference");
    assert!(alone == with_racer, "the racer made a difference");
}

#[test]
fn a_giant_gets_through_a_crowd_that_stands_or_comes_the_other_way() {
    for (way, is_oncoming) in BOTH_ORDERS.into_iter().flat_map(|way| [(way, false), (way, true)]) {
        let mut stage = Stage::drawn(&open(60, 10));
        stage.add(&block(20..35, 0..10));
        stage.chase(&[at(0, 5)][..usize::from(is_oncoming)]);
        stage.next_group_of_size(4);
        let giant = stage.add_sized(1.8, &[at(10, 5)]);
        stage.order(way, &giant, at(55, 5));
        let time = stage.time_to_arrive(giant[0]);
        assert!(time < 2.5 * 45.0 / 4.0, "{way:?} {is_oncoming}: {time} s");
    }
}

#[test]
fn an_agent_goes_round_a_line_that_stands_for_good() {
    let posts = block(10..11, 6..15);
    let stand: [fn(&mut Stage, &[Vec3]); 4] = [
        |stage, posts| {
            let ids = stage.add_sized(0.45, posts);
            stage.swarm.set_paused(&ids, true).unwrap();
        },
        |stage, posts| {
            let ids = stage.add_sized(0.45, posts);
            stage.swarm.set_holding(&ids, true).unwrap();
        },
        |stage, posts| {
            let ids = stage.add_sized(0.45, posts);
            stage.swarm.set_handling(&ids, Handling::default().with_mass(5.0)).unwrap();
        },
        |stage, posts| {
            let discs: Vec<Disc> = posts.iter().map(|&position| Disc { position, radius: 0.45 }).collect();
            stage.swarm.set_discs(&stage.grid, &discs).unwrap();
        },
    ];
    for (kind, way) in (0..stand.len()).flat_map(|kind| BOTH_ORDERS.map(|way| (kind, way))) {
        let mut stage = Stage::drawn(&open(21, 21));
        stand[kind](&mut stage, &posts);
        let line = stage.agents();
        stage.next_group();
        let walker = stage.add_one(at(2, 10));
        stage.order(way, &[walker], at(18, 10));
        let time = stage.time_to_arrive(walker);
        assert!(time < 8.0, "{kind} {way:?}: {time} s");
        assert!(stage.swarm.stats().squeezes == 0, "{kind} {way:?}: {time} s");
        assert!(line.iter().all(|post| stage.agent(post.id).position == post.position), "{kind} {way:?}");
    }
}

#[test]
fn an_agent_that_is_built_over_comes_out_on_its_own_side() {
    let by_the_line = Vec3::new(19.6, 0.0, 10.5);
    for is_walled in [false, true] {
        for tower in [slab(at(19, 10), 1.0, 1.0), slab(Vec3::new(18.0, 0.0, 10.5), 4.0, 5.0)] {
            let mut stage = Stage::planned(40, 20, |x, _| !is_walled || x != 20);
            let along = FencePlace::Along(Vec3::X * 20.0, Vec3::new(20.0, 0.0, 20.0));
            if !is_walled {
                stage.grid.add(Fence::new(along)).unwrap();
            }
            stage.add_sized(0.35, &[by_the_line]);
            stage.step(FRAME);
            stage.grid.add(Area::blocker(tower)).unwrap();
            stage.run(2.0);
            let agent = stage.first();
            assert!(agent.position.x < 20.0, "{is_walled}: {agent:?}");
            assert!(agent.state == AgentState::Idle, "{is_walled}: {agent:?}");
            assert_time(time(&stage.grid, agent.position, agent.position), 0.0);
        }
    }
}

#[test]
fn a_pile_that_is_spawned_or_teleported_against_a_fence_comes_free_on_its_own_side() {
    let pile = [Vec3::new(9.7, 0.0, 10.5); 80];
    for is_teleported in [false, true] {
        let mut stage = Stage::drawn(&open(20, 20));
        stage.grid.add(Fence::new(FencePlace::Along(Vec3::X * 10.0, Vec3::new(10.0, 0.0, 20.0)))).unwrap();
        let ids = if is_teleported { stage.add(&block(12..20, 0..10)) } else { stage.add(&pile) };
        stage.swarm.set_positions(&stage.grid, &ids, &pile).unwrap();
        stage.run(20.0);
        assert!(stage.assert_sound().iter().all(|agent| agent.position.x < 10.0 && agent.state == AgentState::Idle));
    }
}

#[test]
fn an_agent_that_is_put_a_little_inside_a_blocker_comes_out_and_goes_on() {
    let mut stage = Stage::drawn("......\nX.a...\n......");
    stage.grid.add(Area::blocker(slab(at(3, 1), 1.0, 3.0))).unwrap();
    stage.step(FRAME);
    let id = stage.first().id;
    stage.swarm.set_positions(&stage.grid, &[id], &[Vec3::new(3.1, 0.0, 1.5)]).unwrap();
    assert!(stage.time_to_arrive(id) < 1.0);
}

#[test]
fn a_driven_agent_that_is_spawned_in_the_air_walks_once_it_has_landed() {
    let mut stage = Stage::drawn(&open(20, 5));
    let mut body = at(1, 2) + Vec3::Y * 5.0;
    let options = AgentOptions { is_driven: true, ..AgentOptions::new(stage.group) };
    let ids = stage.swarm.add_agents(&stage.grid, &options, &[body]).unwrap();
    stage.send(&ids, at(18, 2));
    for _ in 0..600 {
        stage.swarm.set_positions(&stage.grid, &ids, &[body]).unwrap();
        stage.step(FRAME);
        body = (body + stage.first().velocity * FRAME as f32).with_y((body.y - 0.1).max(0.0));
    }
    assert!(body.distance(at(18, 2)) < 0.6, "{body}");
}

#[test]
fn agents_at_the_speeds_of_a_pixel_game_arrive_and_stay_put() {
    let pixels = GridOptions { cell_size: Vec3::splat(16.0), ..GridOptions::default() };
    let map = plan(40, 20, |x, z| !(x == 12 && z < 15 || x == 25 && z > 4));
    let (from, to) = (Vec3::new(40.0, 0.0, 40.0), Vec3::new(601.0, 0.0, 283.0));
    for speed in [300.0, 550.0, 1000.0, 1500.0, 3000.0] {
        for (way, is_driven) in BOTH_ORDERS.into_iter().flat_map(|way| [(way, false), (way, true)]) {
            let group = GroupOptions { mover: mover(speed), stop_distance: 3.0, ..GroupOptions::default() };
            let mut stage = Stage::on(level_with(pixels, &map), group);
            let options = AgentOptions { radius: Some(5.0), is_driven, ..AgentOptions::new(stage.group) };
            let ids = stage.swarm.add_agents(&stage.grid, &options, &[from]).unwrap();
            stage.order(way, &ids, to);
            let allowed = 1.5 * stage.grid.shortest_time(from, to, &group.mover).unwrap().get() + 0.1;
            let mut body = from;
            let mut play = |time: f64| {
                for _ in 0..(time / FRAME) as u32 {
                    stage
                        .swarm
                        .set_positions(&stage.grid, &ids[..is_driven.into()], &[body][..is_driven.into()])
                        .unwrap();
                    stage.step(FRAME);
                    body =
                        if is_driven { body + stage.first().velocity * FRAME as f32 } else { stage.first().position };
                }
                (body, stage.first().state)
            };
            let end = play(allowed);
            assert!(end.0.distance(to) < 8.1, "{speed} {way:?} {is_driven}: {end:?}");
            assert!(end.1 == AgentState::Arrived, "{speed} {way:?} {is_driven}: {end:?}");
            assert_eq!(play(2.0), end);
        }
    }
}

#[test]
fn those_with_one_destination_gather_round_it() {
    let mut stage = Stage::planned(40, 30, |x, z| !(12..=20).contains(&x) || (3 * x + 5 * z) % 7 > 0);
    let ids = stage.add(&block(1..6, 10..18));
    stage.send(&ids, at(30, 15));
    stage.run(30.0);
    let farthest = stage.agents().iter().map(|agent| agent.position.distance(at(30, 15))).fold(0.0, f32::max);
    assert!(farthest < 4.0, "{farthest}");
    assert!(stage.unrest(5.0) < 0.1);
}
