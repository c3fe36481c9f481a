//! Lifts, ferries, rafts and trampolines.

use super::*;

const RIDE: f32 = 2.0;
const STAY: f32 = 3.0;
const PERIOD: f32 = 2.0 * (RIDE + STAY);

/// A vehicle 4 long that goes to and fro between two quays. It starts at the second.
struct Line {
    quays: Quays,
    rise: f32,
    vehicle: FeatureId,
    time: f32,
}

impl Line {
    fn all() -> impl Iterator<Item = Self> {
        [0, 4].into_iter().flat_map(|rise| Quays::all(rise).map(|quays| Self::new(quays, rise as f32)))
    }

    fn new(mut quays: Quays, rise: f32) -> Self {
        let vehicle = quays.grid.add(ExtraFloor::vehicle(quays.deck(16.0, rise, 4.0))).unwrap();
        let timetable = Timetable { period: seconds(PERIOD.into()), stay: seconds(STAY.into()) };
        let [from, to] = [quays.at(7.9, 0.0, 0.5), quays.at(18.1, rise, 0.5)];
        let edge = HelperEdge::two_way(from, to, Price::Seconds(seconds(RIDE.into())));
        quays.grid.add(edge.served_by(vehicle, Some(timetable))).unwrap();
        Self { quays, rise, vehicle, time: 0.0 }
    }

    /// The x of its middle, and the height of its top.
    fn place(&self) -> [f32; 2] {
        let phase = self.time % PERIOD;
        let share = 1.0 - ((phase - STAY) / RIDE).clamp(0.0, 1.0) + ((phase - PERIOD + RIDE) / RIDE).max(0.0);
        [10.0 + 6.0 * share, self.rise * share]
    }

    fn advance(&mut self) {
        self.time += FRAME;
        let [x, top] = self.place();
        self.quays.grid.replace(self.vehicle, ExtraFloor::vehicle(self.quays.deck(x, top, 4.0))).unwrap();
    }

    fn bears(&self, feet: Vec3) -> bool {
        let (own, [x, top]) = (feet.rotate_y(-self.quays.yaw()), self.place());
        let is_on = |middle: f32, half: f32, y: f32| (own.x - middle).abs() <= half + 0.3 && (own.y - y).abs() < 0.3;
        is_on(4.0, 4.0, 0.0) || is_on(22.0, 4.0, self.rise) || is_on(x, 2.0, top) && own.z.abs() <= 2.0
    }

    fn goal(&self) -> Vec3 {
        self.quays.at(23.5, self.rise, 0.5)
    }
}

#[test]
fn a_character_waits_boards_rides_and_steps_off_whether_or_not_it_is_saved() {
    for mut line in Line::all() {
        let start = line.quays.at(4.5, 0.0, 0.5);
        let mut walkers = [(); 2].map(|()| Walker::both(&line.quays.grid, start));
        walkers.as_flattened_mut().iter_mut().for_each(|walker| walker.send(&line.quays.grid, line.goal()));
        let mut waited = [0; 2];
        while line.time < 14.0 {
            line.advance();
            let [plain, saved] = &mut walkers;
            for ((walker, twin), waited) in plain.iter_mut().zip(saved).zip(&mut waited) {
                twin.save_and_load(&line.quays.grid);
                let steering = walker.step(&line.quays.grid);
                assert_eq!(twin.step(&line.quays.grid), steering, "{}", walker.name(&line.quays));
                assert!(line.bears(walker.feet), "{} at {} s", walker.name(&line.quays), line.time);
                *waited += usize::from(steering.state == AgentState::Queueing);
            }
        }
        for (walker, waited) in walkers[0].iter().zip(waited) {
            let events = [FollowerEvents::RIDE_STARTED, FollowerEvents::RIDE_ENDED, FollowerEvents::ARRIVED];
            assert_eq!(events.map(|event| walker.count(event)), [1; 3], "{}", walker.name(&line.quays));
            assert_eq!(walker.count(FollowerEvents::STUCK), 0);
            assert!(waited > 200, "{waited}");
        }
    }
}

#[test]
fn a_vehicle_carries_one_who_is_slower_than_itself() {
    for mut line in Line::all() {
        let [mut walker, _] = Walker::both(&line.quays.grid, line.quays.at(7.0, 0.0, 0.5));
        walker.set_options(&line.quays.grid, FollowerOptions { mover: mover(1.0), ..usual() }).unwrap();
        walker.send(&line.quays.grid, line.goal());
        while line.time < 20.0 {
            line.advance();
            walker.step(&line.quays.grid);
            assert!(line.bears(walker.feet), "{} at {} s", walker.name(&line.quays), line.time);
        }
        assert_eq!(walker.count(FollowerEvents::RIDE_ENDED), 1, "{}", walker.name(&line.quays));
    }
}

#[test]
fn agents_that_the_library_moves_ride_it_too() {
    for mut line in Line::all() {
        let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
        let group = swarm.add_group(&line.quays.grid, GroupOptions::default()).unwrap();
        let starts: Vec<Vec3> = (0..6).map(|place| line.quays.at(0.6 + place as f32, 0.0, 0.5)).collect();
        let ids = swarm.add_agents(&line.quays.grid, &AgentOptions::new(group), &starts).unwrap();
        swarm.set_targets(&line.quays.grid, group, &[line.goal()]).unwrap();
        swarm.set_destinations(&line.quays.grid, &ids[5..], &[line.goal()]).unwrap();
        while swarm.agent_count() > 0 && line.time < 60.0 {
            line.advance();
            let mut loaded = Swarm::load(&line.quays.grid, &swarm.save(&line.quays.grid).unwrap()).unwrap();
            loaded.step(&line.quays.grid, seconds(FRAME.into())).unwrap();
            swarm.step(&line.quays.grid, seconds(FRAME.into())).unwrap();
            assert_eq!(loaded.checksum(), swarm.checksum(), "{:?} at {} s", line.quays.kind, line.time);
            for agent in swarm.agents(&line.quays.grid) {
                assert!(line.bears(agent.position), "{:?}: {agent:?} at {} s", line.quays.kind, line.time);
            }
            let arrivals = swarm.events().drain().filter(|event| event.kind == SwarmEventKind::Arrived);
            let arrived: Vec<AgentId> = arrivals.map(|event| event.agent).collect();
            swarm.remove_agents(&arrived).unwrap();
        }
        assert_eq!(swarm.agent_count(), 0, "{:?}", line.quays.kind);
    }
}

#[test]
fn characters_that_queue_for_a_vehicle_have_not_arrived() {
    for mut line in Line::all() {
        let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
        let group = swarm.add_group(&line.quays.grid, GroupOptions::default()).unwrap();
        let mut feet: Vec<Vec3> = (0..6).map(|place| line.quays.at(0.6 + place as f32, 0.0, 0.5)).collect();
        let ids = swarm.add_agents(&line.quays.grid, &AgentOptions::new(group), &feet).unwrap();
        swarm.set_follower_options(&line.quays.grid, &ids, usual()).unwrap();
        swarm.set_destinations(&line.quays.grid, &ids, &[line.goal(); 6]).unwrap();
        while line.time < PERIOD {
            line.advance();
            let grid = &line.quays.grid;
            swarm.set_positions(grid, &ids, &feet).unwrap();
            swarm.set_footings(&ids, &[Footing::Weightless; 6]).unwrap();
            swarm.step(grid, seconds(FRAME.into())).unwrap();
            for (&id, feet) in ids.iter().zip(&mut feet) {
                let steering = swarm.take_steering(grid, id).unwrap();
                *feet += steering.velocity * FRAME;
                if feet.rotate_y(-line.quays.yaw()).x < 8.0 {
                    let name = format!("{:?} at {} s", line.quays.kind, line.time);
                    assert!(!steering.events.contains(FollowerEvents::ARRIVED), "{name}");
                    assert_eq!(swarm.progress(grid, id).unwrap().arrival, Arrival::Pending, "{name}");
                }
            }
        }
    }
}

#[test]
fn the_mean_wait_counts_and_moving_a_vehicle_is_no_edit() {
    for mut line in Line::all() {
        let (start, goal) = (line.quays.at(4.5, 0.0, 0.5), line.goal());
        let away = |sample: u16| (PERIOD * f32::from(sample) / 1000.0 - STAY).max(0.0);
        let mean_wait = (0..1000).map(away).sum::<f32>() / 1000.0;
        let route = line.quays.grid.route(start, goal, &mover(SPEED)).unwrap();
        let ride = route.points().windows(2).find(|pair| pair[1].gait == Gait::Ride).unwrap();
        assert!((ride[1].seconds.get() - ride[0].seconds.get() - f64::from(RIDE + mean_wait)).abs() < 0.01);

        let (revision, checksum) = (line.quays.grid.revision(), line.quays.grid.checksum());
        (0..250).for_each(|_| line.advance());
        let grid = &mut line.quays.grid;
        assert_eq!(grid.revision(), revision);
        assert_ne!(grid.checksum(), checksum);
        assert_eq!(Grid::load(&grid.save().unwrap()).unwrap().checksum(), grid.checksum());
        grid.remove(line.vehicle).unwrap();
        assert_no_route(grid.route(start, goal, &mover(SPEED)));
    }
}

#[test]
fn a_floor_that_moves_carries_whoever_stands_on_it() {
    for mut quays in Quays::all(0) {
        let raft = quays.grid.add(ExtraFloor::new(quays.deck(11.0, 1.0, 4.0))).unwrap();
        let start = quays.at(11.3, 1.0, 0.3);
        let mut walkers = Walker::both(&quays.grid, start);
        let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
        let group = swarm.add_group(&quays.grid, GroupOptions::default()).unwrap();
        let id = swarm.add_agents(&quays.grid, &AgentOptions::new(group), &[start]).unwrap()[0];
        walkers.iter_mut().for_each(|walker| _ = walker.step(&quays.grid));
        for frame in 1..=120 {
            let (x, top) = (11.0 + frame as f32 / 30.0, 1.0 + (frame - 60).max(0) as f32 / 30.0);
            quays.grid.replace(raft, ExtraFloor::new(quays.deck(x, top, 4.0))).unwrap();
            swarm = Swarm::load(&quays.grid, &swarm.save(&quays.grid).unwrap()).unwrap();
            swarm.step(&quays.grid, seconds(FRAME.into())).unwrap();
            walkers.iter_mut().for_each(|walker| _ = walker.step(&quays.grid));
        }
        for feet in [walkers[0].feet, walkers[1].feet, swarm.agent(&quays.grid, id).unwrap().position] {
            assert!(feet.distance(quays.at(15.3, 3.0, 0.3)) < 0.05, "{:?}: {feet}", quays.kind);
        }
        let mut fresh = Quays::new(quays.kind, 0);
        fresh.grid.add(ExtraFloor::new(quays.deck(15.0, 3.0, 4.0))).unwrap();
        assert_eq!(quays.grid.stats().floors, fresh.grid.stats().floors);
    }
}

#[test]
fn one_whose_destination_is_left_behind_stays_aboard_and_says_so_once() {
    for mut quays in Quays::all(0) {
        let raft = quays.grid.add(ExtraFloor::new(quays.deck(11.0, 3.0, 4.0))).unwrap();
        let mut walkers = Walker::both(&quays.grid, quays.at(11.0, 3.0, 0.0));
        walkers.iter_mut().for_each(|walker| walker.send(&quays.grid, walker.feet));
        for frame in 0..=300 {
            quays.grid.replace(raft, ExtraFloor::new(quays.deck(11.0 + frame as f32 / 60.0, 3.0, 4.0))).unwrap();
            walkers.iter_mut().for_each(|walker| _ = walker.step(&quays.grid));
        }
        for walker in walkers {
            assert!(walker.feet.distance(quays.at(16.0, 3.0, 0.0)) < 2.6, "{}", walker.name(&quays));
            assert!(walker.count(FollowerEvents::UNREACHABLE) <= 1, "{}", walker.name(&quays));
        }
    }
}

#[test]
fn a_launch_is_an_arc_that_its_own_velocity_and_gravity_make() {
    for mut quays in Quays::all(4) {
        let [start, from, to] = [quays.at(4.5, 0.0, 0.5), quays.at(6.5, 0.0, 0.5), quays.at(20.5, 4.0, 0.5)];
        quays.grid.add(HelperEdge::launch(from, to, 12.0, 9.8)).unwrap();
        let grid = &Grid::load(&quays.grid.save().unwrap()).unwrap();
        let route = grid.route(start, to, &mover(SPEED)).unwrap();
        let [before, after] = route.points().array_windows().find(|pair| pair[1].gait == Gait::Ride).unwrap();
        let flight = (after.seconds.get() - before.seconds.get()) as f32;
        let landing = before.position + after.launch * flight - Vec3::Y * 4.9 * flight * flight;
        assert!(landing.distance(after.position) < 0.02, "{landing}");
        for mut walker in Walker::both(grid, start) {
            walker.send(grid, to);
            let mut heights = Vec::new();
            for _ in 0..240 {
                walker.step(grid);
                heights.push(walker.feet.y);
            }
            assert!((heights.into_iter().fold(0.0, f32::max) - 144.0 / 19.6).abs() < 0.05, "{}", walker.name(&quays));
            assert_eq!(walker.count(FollowerEvents::ARRIVED), 1, "{}", walker.name(&quays));
        }
    }
}

#[test]
fn a_high_launch_is_flown_by_its_own_gravity_and_is_no_being_stuck() {
    for mut quays in Quays::all(0) {
        let [start, to] = [quays.at(6.5, 0.0, 0.5), quays.at(20.5, 0.0, 0.5)];
        quays.grid.add(HelperEdge::launch(start, to, 8.0, 3.0)).unwrap();
        for mut walker in Walker::both(&quays.grid, start) {
            walker.send(&quays.grid, to);
            let flown = (0..400).filter(|_| walker.step(&quays.grid).overrides_gravity).count();
            assert!((flown as f32 * FRAME - 16.0 / 3.0).abs() < 0.2, "{flown}: {}", walker.name(&quays));
            assert_eq!(walker.count(FollowerEvents::STUCK), 0, "{}", walker.name(&quays));
        }
    }
}

#[test]
fn many_with_places_of_their_own_take_one_launch_in_turn() {
    for mut quays in Quays::all(0).into_iter().filter(|quays| quays.kind != Kind::Side) {
        quays.grid.add(HelperEdge::launch(quays.at(7.4, 0.0, 0.5), quays.at(18.6, 0.0, 0.5), 6.0, 9.8)).unwrap();
        let ranks = |x: f32| (0..12).map(move |at| (x + (at / 4) as f32 * 1.2, (at % 4) as f32 * 1.4 - 2.1));
        let [starts, goals] = [1.0, 22.5].map(|x| Vec::from_iter(ranks(x).map(|(x, z)| quays.at(x, 0.0, z))));
        assert_eq!(arrivals(&quays.grid, &starts, &goals, 40.0), 12, "{:?}", quays.kind);
    }
}

#[test]
fn a_rider_gets_off_beside_a_crate_that_has_been_put_at_the_far_end() {
    for mut line in Line::all().filter(|line| line.quays.kind != Kind::Side) {
        let mut walkers = Walker::both(&line.quays.grid, line.quays.at(6.5, 0.0, 0.5));
        walkers.iter_mut().for_each(|walker| walker.send(&line.quays.grid, line.goal()));
        for frame in 0..1000 {
            if frame == 530 {
                let shape = Shape::cuboid(line.quays.at(18.5, line.rise + 0.5, 0.5), Vec3::splat(0.9));
                line.quays.grid.add(Area::blocker(shape)).unwrap();
            }
            line.advance();
            walkers.iter_mut().for_each(|walker| _ = walker.step(&line.quays.grid));
        }
        for walker in walkers {
            assert_eq!(walker.count(FollowerEvents::ARRIVED), 1, "{}", walker.name(&line.quays));
        }
    }
}

#[test]
fn a_timetable_or_a_launch_that_makes_no_sense_is_refused() {
    let Line { mut quays, vehicle, .. } = Line::new(Quays::new(Kind::Baked, 4), 4.0);
    let (from, to) = (quays.at(6.0, 0.0, 0.0), quays.at(20.0, 4.0, 0.0));
    let quays_edge = quays.at(1.0, 0.0, 0.0);
    let plain = quays.grid.add(ExtraFloor::new(quays.deck(13.0, 9.0, 4.0))).unwrap();
    let (grid, edge) = (&mut quays.grid, HelperEdge::one_way(from, to, Price::Seconds(seconds(2.0))));
    let every = |period, stay| Some(Timetable { period: seconds(period), stay: seconds(stay) });
    let checksum = grid.checksum();
    assert_refused(grid.add(edge.served_by(vehicle, every(0.0, 0.0))), "period is 0.0 s");
    assert_refused(grid.add(edge.served_by(vehicle, every(4.0, 3.0))), "stays for 3.0 s and one ride takes 2.0 s");
    assert_refused(grid.add(edge.served_by(plain, None)), "no vehicle");
    assert_refused(grid.add(edge.served_by(FeatureId(99), None)), "99");
    let by_walking = HelperEdge { price: Price::WalkingFactor(CostFactor::new(1.0).unwrap()), ..edge };
    assert_refused(grid.add(by_walking.served_by(vehicle, None)), "in seconds");
    assert_refused(grid.add(HelperEdge::launch(from, to, 5.0, 9.8)), "rises by 1.28, but its end is 4.00 above");
    assert_refused(grid.add(HelperEdge::launch(from, to, 12.0, f32::NAN)), "gravity");
    assert_refused(grid.add(HelperEdge::launch(from, quays_edge, 0.001, 9.8)), "too soon");
    assert_refused(grid.add(HelperEdge { two_way: true, ..HelperEdge::launch(from, to, 12.0, 9.8) }), "one way");
    assert_refused(Conveyance::from_parts(None, [10.0, 2.0], [0.0; 2]), "needs a vehicle");
    assert_eq!(grid.checksum(), checksum);
}
