//! Orders: formations, queues, patrols, following and attack-move.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::*;

fn facing_east() -> OrderOptions<'static> {
    OrderOptions::default().with_facing(Vec3::X)
}

fn field(width: i32, depth: i32) -> Stage {
    Stage::planned(width, depth, |_, _| true)
}

impl Stage {
    /// Forty small agents, fourteen of twice the width and six of three times, west of x = 21.
    fn add_army(&mut self) -> Vec<AgentId> {
        let spaced = |step: i32, corner: Vec3, places: Vec<Vec3>| -> Vec<Vec3> {
            places.into_iter().map(|place| corner + (place - at(0, 0)) * step as f32).collect()
        };
        let mut ids = self.add_sized(0.3, &block(2..7, 16..24));
        self.next_group_of_size(2);
        ids.extend(self.add_sized(0.7, &spaced(2, at(10, 12), block(0..2, 0..7))));
        self.next_group_of_size(3);
        ids.extend(self.add_sized(1.2, &spaced(3, at(16, 16), block(0..2, 0..3))));
        ids
    }

    fn slots(&self, ids: &[AgentId]) -> Vec<Vec3> {
        ids.iter().map(|&id| self.order_of(id).slot).collect()
    }

    /// How many are off their slots by more than their radius.
    fn astray(&self, ids: &[AgentId]) -> usize {
        let agents = ids.iter().map(|&id| self.agent(id));
        agents.filter(|agent| agent.position.distance(self.order_of(agent.id).slot) > radius(agent)).count()
    }

    fn finish(&mut self, ids: &[AgentId], limit: f64) -> f64 {
        let time = self.until(limit, |stage| stage.are_done(ids));
        self.run(4.0);
        time
    }
}

#[test]
fn sixty_units_of_three_sizes_pass_a_gap_and_form_up() {
    for formation in [Formation::Block, Formation::Line, Formation::AsTheyStand] {
        for facing in [Vec3::X, Vec3::Z, Vec3::NEG_X] {
            let mut stage = Stage::planned(110, 130, |x, z| x != 30 || (18..23).contains(&z));
            let ids = stage.add_army();
            let order =
                stage.command(&ids, at(70, 64), OrderOptions::default().with_formation(formation).with_facing(facing));
            let time = stage.finish(&ids, 90.0);
            println!(
                "{formation:?} {facing}: {time:.1} s, {} astray, {} squeezes",
                stage.astray(&ids),
                stage.swarm.stats().squeezes
            );
            let events: Vec<_> = stage.swarm.events().drain().filter(|event| event.order.is_some()).collect();
            assert!(events.len() == 60);
            assert!(events.iter().all(|event| (event.kind, event.order) == (SwarmEventKind::OrderDone, Some(order))));
            assert_eq!((stage.astray(&ids), stage.swarm.stats().squeezes), (0, 0));
            assert!(stage.assert_sound().iter().filter(|agent| agent.facing.dot(facing) > 0.99).count() >= 54);
            assert_eq!(stage.unrest(2.0), 0.0);
        }
    }
}

#[test]
fn two_armies_cross_and_take_each_others_ground() {
    let mut stage = field(90, 40);
    let west = stage.add_army();
    stage.next_group();
    let east = stage.add_sized(0.4, &block(70..78, 15..25));
    stage.command(&west, at(74, 20), facing_east());
    stage.command(&east, at(12, 20), OrderOptions::default());
    let all = [west, east].concat();
    let time = stage.finish(&all, 60.0);
    println!("{time:.1} s, {} astray, {} squeezes", stage.astray(&all), stage.swarm.stats().squeezes);
    assert!(time < 2.0 * 72.0 / 4.0);
    assert!(stage.astray(&all) == 0);
    assert_eq!(stage.swarm.stats().squeezes, 0);
    stage.assert_sound();
}

#[test]
fn each_formation_has_its_shape() {
    let wedge = [[0.0, 2.0], [-1.0, 0.0], [1.0, 0.0], [-2.0, -2.0], [2.0, -2.0], [0.0, -2.0], [9.0, 9.0]]
        .map(|[x, z]| Vec3::new(x, 0.0, z));
    let offsets = |options: OrderOptions| {
        let mut stage = field(40, 40);
        let ids = stage.add(&block(2..4, 2..5));
        stage.command(&ids, at(25, 25), options);
        stage.finish(&ids, 20.0);
        assert_eq!(stage.astray(&ids), 0);
        let tenths = |slot: Vec3| [slot.x, slot.z].map(|part| ((part - 25.5) * 10.0).round() as i32);
        let mut offsets: Vec<_> = stage.slots(&ids).into_iter().map(tenths).collect();
        offsets.sort_unstable();
        offsets
    };
    // Six of width 0.6, twice that apart.
    let east = OrderOptions { spacing: 2.0, ..facing_east() };
    assert_eq!(offsets(east.with_formation(Formation::Line)), [-30, -18, -6, 6, 18, 30].map(|z| [0, z]));
    assert_eq!(offsets(east), [[-6, -12], [-6, 0], [-6, 12], [6, -12], [6, 0], [6, 12]]);
    let as_they_stand = OrderOptions::default().with_formation(Formation::AsTheyStand);
    assert_eq!(offsets(as_they_stand), [[-5, -10], [-5, 0], [-5, 10], [5, -10], [5, 0], [5, 10]]);
    assert_eq!(offsets(as_they_stand.with_facing(Vec3::X)), [[-10, -5], [-10, 5], [0, -5], [0, 5], [10, -5], [10, 5]]);
    assert_eq!(
        offsets(east.with_formation(Formation::Slots(&wedge))),
        [[-20, -20], [-20, 0], [-20, 20], [0, -10], [0, 10], [20, 0]]
    );
}

#[test]
fn a_heap_comes_to_rest_around_the_place() {
    let mut stage = field(70, 40);
    let ids = stage.add_army();
    stage.command(&ids, at(50, 20), OrderOptions::default().with_formation(Formation::Heap));
    stage.finish(&ids, 40.0);
    assert!(stage.agents().iter().all(|agent| agent.position.distance(at(50, 20)) < 10.0));
    assert!(stage.unrest(2.0) < 0.05);
}

#[test]
fn a_formation_is_fitted_to_its_own_side_of_the_walls() {
    // A room with a pillar, whose door is far from the place.
    let is_wall =
        |x: i32, z: i32| (x == 30 || z == 12) && (x, z) != (30, 1) || (x - 34).abs() <= 1 && (z - 8).abs() <= 1;
    for formation in [Formation::Block, Formation::Line] {
        let mut stage = Stage::planned(46, 30, |x, z| !is_wall(x, z));
        let ids = stage.add(&block(2..8, 2..8));
        stage.command(&ids, at(32, 10), facing_east().with_formation(formation));
        let slots = stage.slots(&ids);
        assert!(
            slots.iter().all(|slot| slot.x > 31.0 && slot.z < 12.0 && !is_wall(slot.x as i32, slot.z as i32)),
            "{slots:?}"
        );
        assert!(
            slots
                .iter()
                .enumerate()
                .all(|(index, slot)| slots[..index].iter().all(|other| other.distance(*slot) > 0.59))
        );
        stage.finish(&ids, 60.0);
        assert!(stage.astray(&ids) <= 2, "{:?}", stage.stragglers());
    }
}

#[test]
fn no_two_agents_would_gain_by_changing_slots() {
    let mut dice = Pcg64Mcg::seed_from_u64(1);
    for _ in 0..20 {
        let mut stage = field(80, 80);
        let starts: Vec<_> = (0..30).map(|_| at(dice.random_range(0..30), dice.random_range(0..30))).collect();
        let ids = stage.add(&starts);
        stage.command(
            &ids,
            at(60, 50),
            OrderOptions::default().with_facing(Vec3::new(dice.random_range(-1.0..1.0), 0.0, 0.3)),
        );
        let trips: Vec<_> = starts.into_iter().zip(stage.slots(&ids)).collect();
        let cross = |a: &(Vec3, Vec3), b: &(Vec3, Vec3)| (a.0 - b.0).dot(a.1 - b.1) < -1e-3;
        assert!(!trips.iter().any(|first| trips.iter().any(|second| cross(first, second))));
    }
}

#[test]
fn a_squad_keeps_to_its_slowest_and_gets_its_own_speeds_back() {
    let mut stage = field(80, 20);
    let ids = stage.add(&block(2..4, 8..12));
    stage.swarm.set_speeds(&ids[..1], &[1.0]).unwrap();
    stage.command(&ids, at(70, 10), OrderOptions { keeps_pace: true, ..facing_east() });
    let fastest = |stage: &mut Stage| {
        stage.run(1.0);
        stage.agents().iter().map(|agent| agent.velocity.length()).fold(0.0, f32::max).round()
    };
    assert_eq!(fastest(&mut stage), 1.0);
    stage.swarm.set_speeds(&ids[1..], &[3.0; 7]).unwrap();
    assert_eq!(fastest(&mut stage), 1.0);
    stage.swarm.set_speeds(&ids[..1], &[2.0]).unwrap();
    assert_eq!(fastest(&mut stage), 2.0);
    stage.send(&ids[4..5], at(70, 1));
    assert_eq!(fastest(&mut stage), 3.0);
    stage.swarm.remove_agents(&[ids[0], ids[4]]).unwrap();
    assert_eq!(fastest(&mut stage), 3.0);
}

#[test]
fn orders_queue_and_a_new_one_drops_the_rest() {
    for squad in [1, 6] {
        let mut stage = field(30, 30);
        let ids = stage.add(&block(1..2, 1..1 + squad));
        let places = [at(25, 4), at(25, 25), at(4, 25)];
        let orders =
            places.map(|place| stage.command(&ids, place, OrderOptions { is_queued: true, ..OrderOptions::default() }));
        assert_eq!((stage.order_of(ids[0]).order, stage.order_of(ids[0]).queued), (orders[0], 2));
        let mut done = Vec::new();
        stage.until(30.0, |stage| {
            let position = stage.first().position;
            let events = stage.swarm.events().drain().filter(|event| event.agent == ids[0]);
            done.extend(events.filter_map(|event| Some((event.order?, position))));
            stage.are_done(&ids)
        });
        assert!(done.iter().map(|done| done.0).eq(orders));
        assert!(done.iter().zip(places).all(|(done, place)| done.1.distance(place) < 2.0));
        places.iter().for_each(|&place| {
            _ = stage.command(&ids, place, OrderOptions { is_queued: true, ..OrderOptions::default() })
        });
        let last = stage.command(&ids, at(10, 10), OrderOptions::default());
        assert_eq!((stage.order_of(ids[0]).order, stage.order_of(ids[0]).queued), (last, 0));
        stage.swarm.clear_destinations(&ids).unwrap();
        stage.run(0.5);
        assert_eq!((stage.swarm.order_of(&stage.grid, ids[0]), stage.first().state), (Ok(None), AgentState::Idle));
    }
}

#[test]
fn a_patrol_goes_round_for_good_and_keeps_together() {
    for (squad, places) in [(1, &[at(25, 3)][..]), (8, &[at(25, 4), at(25, 25), at(4, 25)])] {
        let mut stage = Stage::planned(30, 30, |x, z| !(10..20).contains(&x) || !(10..20).contains(&z));
        let ids = stage.add(&block(2..3, 2..2 + squad));
        stage.swarm.set_speeds(&ids[..1], &[2.5]).unwrap();
        stage.swarm.order_patrol(&stage.grid, &ids, places, &OrderOptions::default()).unwrap();
        let round = if squad == 1 { &[places[0], at(2, 2)] } else { places };
        for place in round.iter().cycle().take(7) {
            stage.until(30.0, |stage| stage.agents().iter().all(|agent| agent.position.distance(*place) < 3.0));
        }
        assert_eq!(count(&stage.events(), SwarmEventKind::OrderDone), 0);
    }
}

#[test]
fn followers_keep_by_their_leader_until_it_is_gone() {
    for squad in [1, 8] {
        let mut stage = Stage::planned(60, 30, |x, z| x != 30 || z > 24);
        let leader = stage.add_one(at(10, 4));
        let ids = stage.add(&block(2..3, 2..2 + squad));
        stage.swarm.order_follow(&stage.grid, &ids, leader, &OrderOptions::default()).unwrap();
        stage.command(&ids, at(5, 20), OrderOptions { is_queued: true, ..OrderOptions::default() });
        stage.send(&[leader], at(50, 4));
        let farthest = |stage: &Stage| {
            ids.iter().map(|&id| stage.agent(id).position.distance(stage.agent(leader).position)).fold(0.0, f32::max)
        };
        stage.until(30.0, |stage| {
            assert!(farthest(stage) < 15.0);
            stage.agent(leader).state == AgentState::Arrived
        });
        stage.run(6.0);
        assert!(farthest(&stage) < 4.0);
        assert!(stage.unrest(1.0) == 0.0);
        stage.swarm.remove_agents(&[leader]).unwrap();
        stage.finish(&ids, 40.0);
        let events = stage.events();
        assert_eq!(
            [SwarmEventKind::OrderFailed, SwarmEventKind::OrderDone].map(|kind| count(&events, kind)),
            [ids.len(); 2]
        );
    }
}

#[test]
fn an_attack_move_turns_on_a_target_and_goes_on_when_that_is_lost() {
    for is_interruptible in [false, true] {
        let mut stage =
            Stage::on(level(&open(60, 20)), GroupOptions { aggro_range: Some(8.0), ..GroupOptions::default() });
        let ids = stage.add(&block(2..4, 4..7));
        stage.chase(&[at(30, 10)]);
        stage.command(&ids, at(55, 5), OrderOptions { is_interruptible, ..facing_east() });
        stage.run(20.0);
        assert_eq!(stage.are_done(&ids), !is_interruptible);
        if !is_interruptible {
            continue;
        }
        assert!(
            ids.iter()
                .all(|&id| stage.order_of(id).is_interrupted && stage.agent(id).position.distance(at(30, 10)) < 3.0)
        );
        stage.chase(&[]);
        stage.finish(&ids, 15.0);
        let events = stage.events();
        assert_eq!(
            [SwarmEventKind::Noticed, SwarmEventKind::Lost, SwarmEventKind::OrderDone].map(|kind| count(&events, kind)),
            [6; 3]
        );
        // They guard their posts.
        stage.chase(&[at(55, 11)]);
        stage.run(3.0);
        assert_eq!(stage.astray(&ids), 6);
        stage.chase(&[]);
        stage.run(6.0);
        assert_eq!((stage.astray(&ids), count(&stage.events(), SwarmEventKind::OrderDone)), (0, 0));
    }
}

#[test]
fn an_order_to_a_place_that_is_cut_off_fails_as_near_as_they_get() {
    for squad in [1, 8] {
        let mut stage = Stage::planned(40, 20, |x, _| x != 25);
        let ids = stage.add(&block(2..3, 2..2 + squad));
        let order = stage.command(&ids, at(35, 10), OrderOptions::default());
        stage.run(20.0);
        assert_eq!(
            stage
                .swarm
                .events()
                .drain()
                .filter(|event| (event.kind, event.order) == (SwarmEventKind::OrderFailed, Some(order)))
                .count(),
            ids.len()
        );
        assert!(stage.agents().iter().all(|agent| agent.position.distance(at(24, 10)) < 3.5), "{:?}", stage.agents());
        stage.grid.edit(Edit::floor(Cell::flat(25, 10))).unwrap();
        assert!(stage.unrest(2.0) < 0.2);
        assert!(stage.swarm.order_of(&stage.grid, ids[0]) == Ok(None));
    }
}

#[test]
fn a_squad_takes_a_lift_and_forms_up_on_the_storey_that_it_was_sent_to() {
    let mut stage = field(30, 12);
    stage.grid.add(ExtraFloor::new(slab(Vec3::new(20.0, 4.0, 6.0), 16.0, 12.0))).unwrap();
    let lift = HelperEdge::one_way(at(10, 6), at(13, 6).with_y(4.0), Price::Seconds(seconds(1.0)));
    stage.grid.add(HelperEdge { capacity: 1, ..lift }).unwrap();
    for formation in [Formation::Block, Formation::Heap] {
        let ids = stage.add(&block(1..4, 4..8));
        stage.command(&ids, at(22, 6).with_y(4.0), OrderOptions::default().with_formation(formation));
        stage.until(60.0, |stage| stage.are_done(&ids));
        assert_eq!(stage.remove_where(|agent| agent.position.y > 3.9 && agent.position.x > 18.0), 12);
    }
}

#[test]
fn two_squads_that_are_sent_to_one_place_come_to_rest() {
    let mut stage = field(60, 30);
    let squads = [2..7, 50..55].map(|xs| stage.add(&block(xs, 10..15)));
    squads.iter().for_each(|ids| _ = stage.command(ids, at(30, 15), facing_east()));
    stage.finish(&squads.concat(), 40.0);
    stage.run(10.0);
    assert!(stage.unrest(2.0) < 0.05, "{:?}", stage.stragglers());
}

#[test]
fn a_bad_order_is_refused_and_changes_nothing() {
    let mut stage = field(20, 20);
    let ids = stage.add(&block(1..3, 1..3));
    let stale = stage.add_one(at(9, 9));
    stage.swarm.remove_agents(&[stale]).unwrap();
    let queued = OrderOptions { is_queued: true, ..OrderOptions::default() };
    (0..256).for_each(|_| _ = stage.command(&ids[..1], at(15, 15), queued));
    let Stage { grid, swarm, .. } = &mut stage;
    let (before, plain) = (swarm.checksum(), OrderOptions::default());
    assert_refused(swarm.order_move(grid, &[], at(5, 5), &plain), "at least one agent");
    assert_refused(swarm.order_move(grid, &[ids[0], stale], at(5, 5), &plain), "ids[1]");
    assert_refused(swarm.order_move(grid, &ids, Vec3::NAN, &plain), "place");
    assert_refused(
        swarm.order_move(grid, &ids, at(5, 5), &plain.with_formation(Formation::Slots(&[Vec3::X; 3]))),
        "4 agents, but only 3 slots",
    );
    assert_refused(
        swarm.order_move(grid, &ids, at(5, 5), &plain.with_formation(Formation::Slots(&[Vec3::NAN; 4]))),
        "slots[0]",
    );
    assert_refused(swarm.order_move(grid, &ids, at(5, 5), &plain.with_facing(Vec3::Y)), "facing");
    assert_refused(swarm.order_move(grid, &ids, at(5, 5), &OrderOptions { spacing: 0.5, ..plain }), "spacing");
    assert_refused(swarm.order_move(grid, &ids, at(5, 5), &queued), "queue");
    assert_refused(swarm.order_patrol(grid, &ids, &[], &plain), "places is empty");
    assert_refused(swarm.order_follow(grid, &ids, ids[2], &plain), "follow itself");
    assert_refused(swarm.order_follow(grid, &ids, stale, &plain), "agent");
    assert_eq!(swarm.checksum(), before);
}

/// `WENDWAY_SEEDS` plays more games.
#[test]
fn every_order_ends_in_random_games_on_hills_with_an_edit_in_every_frame() {
    for seed in 0..std::env::var("WENDWAY_SEEDS").map_or(4, |seeds| seeds.parse().unwrap()) {
        let mut dice = Pcg64Mcg::seed_from_u64(seed);
        let hills = |cell: i32| ((cell % 160 % 24 - 12).abs() + (cell / 160 % 18 - 9).abs()) as f32 * 0.04;
        let heights: Vec<f32> = (0..160 * 160).map(hills).collect();
        let mut stage = field(1, 1);
        let map = FloorMap { width: 160, depth: 160, heights: Some(&heights), ..FloorMap::default() };
        stage.grid.set_floors(&map).unwrap();
        let ids = stage.add_army();
        let place = |dice: &mut Pcg64Mcg| at(dice.random_range(24..156), dice.random_range(4..156)).with_y(1.0);
        let building = |dice: &mut Pcg64Mcg, longest: f32| {
            Area::blocker(Shape::cuboid(
                place(dice),
                Vec3::new(dice.random_range(1.0..longest), 4.0, dice.random_range(1.0..longest)),
            ))
        };
        (0..60).for_each(|_| _ = stage.grid.add(building(&mut dice, 12.0)));
        let cart = stage.grid.add(building(&mut dice, 3.0)).unwrap();
        for frame in 0..900 {
            stage.grid.replace(cart, building(&mut dice, 3.0)).unwrap();
            let squad: Vec<_> = ids.iter().copied().filter(|_| frame == 0 || dice.random_bool(0.2)).collect();
            let formation =
                [Formation::Heap, Formation::Line, Formation::Block, Formation::AsTheyStand][dice.random_range(0..4)];
            let options = OrderOptions {
                keeps_pace: dice.random(),
                is_queued: frame > 870,
                ..OrderOptions::default().with_formation(formation)
            };
            if frame % 10 == 0 && !squad.is_empty() {
                stage.command(&squad, place(&mut dice), options);
            }
            stage.step(FRAME);
        }
        let is_over = |stage: &Stage, id| {
            stage.swarm.order_of(&stage.grid, id).unwrap().is_none_or(|order| order.is_done && order.queued == 0)
        };
        let time = stage.until(300.0, |stage| ids.iter().all(|&id| is_over(stage, id)));
        stage.run(15.0);
        let (failed, unrest) = (count(&stage.events(), SwarmEventKind::OrderFailed), stage.unrest(2.0));
        println!("seed {seed}: {time:.0} s, {failed} failed, unrest {unrest}");
        assert!(unrest < 0.1, "seed {seed}: {:?}", stage.stragglers());
    }
}

#[test]
fn six_hundred_units_pass_a_gap_and_form_up() {
    let mut stage = Stage::planned(140, 80, |x, z| x != 50 || (35..45).contains(&z));
    let mut ids = stage.add(&block(2..22, 25..50));
    stage.next_group_of_size(2);
    let wide: Vec<_> = block(0..5, 0..20).into_iter().map(|place| place * 2.0 + Vec3::new(25.0, 0.0, 20.0)).collect();
    ids.extend(stage.add_sized(0.7, &wide));
    stage.command(&ids, at(100, 40), facing_east());
    let time = stage.finish(&ids, 150.0);
    println!("{time:.0} s, {} astray", stage.astray(&ids));
    assert!(stage.astray(&ids) <= 12);
}
