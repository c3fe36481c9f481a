//! Where a character stops, what it says, and how it gathers speed.

use super::*;

fn each(test: impl Fn(&Quays, &mut Walker)) {
    for quays in Quays::all(0) {
        for mut walker in Walker::both(&quays.grid, quays.at(1.5, 0.0, 0.5)) {
            test(&quays, &mut walker);
        }
    }
}

#[test]
fn it_stops_at_its_stop_distance_and_says_so_once_for_each_call() {
    for stop_distance in [0.1, 2.0] {
        each(|quays, walker| {
            let (grid, goal) = (&quays.grid, quays.at(6.5, 0.0, -1.5));
            walker.set_options(grid, FollowerOptions { stop_distance, ..usual() }).unwrap();
            for call in 1..=3 {
                walker.send(grid, goal);
                assert_eq!(walker.walk(grid, 120).state, AgentState::Arrived, "{}", walker.name(quays));
                assert_eq!(walker.count(FollowerEvents::ARRIVED), call, "{}", walker.name(quays));
                assert!((walker.feet.distance(goal) - stop_distance).abs() <= 0.1, "{}", walker.name(quays));
            }
        });
    }
}

#[test]
fn it_goes_near_a_goal_that_is_cut_off_and_says_so_once_for_each_call() {
    each(|quays, walker| {
        for call in 1..=2 {
            walker.send(&quays.grid, quays.at(20.5, 0.0, 1.5));
            let steering = walker.walk(&quays.grid, 150);
            assert_eq!((steering.state, steering.is_reachable), (AgentState::NoRoute, false), "{}", walker.name(quays));
            assert_eq!(walker.count(FollowerEvents::UNREACHABLE), call, "{}", walker.name(quays));
            assert!(walker.feet.distance(quays.at(7.5, 0.0, 1.5)) < 1.0, "{}", walker.name(quays));
        }
        assert_eq!(walker.count(FollowerEvents::ARRIVED), 0);
    });
}

#[test]
fn a_destination_in_the_air_is_on_the_floor_beneath() {
    each(|quays, walker| {
        walker.send(&quays.grid, quays.at(6.5, 5.0, 0.5));
        assert_eq!(walker.walk(&quays.grid, 120).state, AgentState::Arrived, "{}", walker.name(quays));
        assert!(walker.feet.distance(quays.at(6.5, 0.0, 0.5)) <= 0.2, "{}", walker.name(quays));
    });
}

#[test]
fn it_gathers_speed_brakes_and_stands_while_it_is_stopped() {
    each(|quays, walker| {
        let (grid, options) = (&quays.grid, FollowerOptions { acceleration: Some(2.0), ..usual() });
        walker.set_options(grid, options).unwrap();
        walker.send(grid, quays.at(7.0, 0.0, 0.5));
        let speed = walker.walk(grid, 30).velocity.length();
        assert!((0.9..=1.01).contains(&speed), "{speed}: {}", walker.name(quays));

        walker.set_options(grid, FollowerOptions { is_stopped: true, ..options }).unwrap();
        let before = walker.feet;
        assert_eq!(walker.walk(grid, 200).state, AgentState::Paused);
        assert_eq!(walker.feet, before, "{}", walker.name(quays));

        walker.set_options(grid, options).unwrap();
        let speeds: Vec<f32> = (0..300).map(|_| walker.step(grid).velocity.length()).filter(|&it| it > 0.0).collect();
        assert!(speeds[speeds.len() - 1] < 0.8, "{speeds:?}: {}", walker.name(quays));
        assert_eq!((walker.count(FollowerEvents::ARRIVED), walker.count(FollowerEvents::STUCK)), (1, 0));
    });
}

#[test]
fn a_knock_is_left_alone_until_the_body_has_its_footing() {
    each(|quays, walker| {
        let grid = &quays.grid;
        walker.send(grid, quays.at(7.0, 0.0, 0.5));
        let walking = walker.walk(grid, 10).velocity;
        let [thrown, falling] = [3.0, -3.0].map(|rise| Vec3::Y * rise - walking);
        assert_eq!(walker.ask(grid, Footing::Grounded).applied_to(thrown), thrown);
        let in_the_air = walker.ask(grid, Footing::Airborne);
        assert_eq!(in_the_air.applied_to(falling), falling);
        assert_eq!(in_the_air.applied_to(walking * 0.5 - Vec3::Y), in_the_air.level_velocity - Vec3::Y);
        let landed = walker.ask(grid, Footing::Grounded);
        assert_eq!(landed.applied_to(-walking), landed.level_velocity);
    });
}

#[test]
fn one_that_a_solid_goal_stops_has_arrived() {
    each(|quays, walker| {
        let (grid, goal) = (&quays.grid, quays.at(6.0, 0.0, 0.5));
        walker.send(grid, goal);
        for _ in 0..300 {
            walker.step(grid);
            walker.feet = goal + (walker.feet - goal).clamp_length_min(0.8);
        }
        let counts = [FollowerEvents::ARRIVED, FollowerEvents::STUCK].map(|event| walker.count(event));
        assert_eq!(counts, [1, 0], "{}", walker.name(quays));
    });
}

#[test]
fn those_with_places_close_together_soon_come_to_rest() {
    for quays in Quays::all(0).into_iter().filter(|quays| quays.kind != Kind::Side) {
        let (grid, mut swarm) = (&quays.grid, Swarm::new(SwarmOptions::default()).unwrap());
        let group = swarm.add_group(grid, GroupOptions::default()).unwrap();
        let ranks =
            |x: f32, step: f32| (0..12).map(move |at| (x + (at / 4) as f32 * step, (at % 4) as f32 * 1.2 - 1.8));
        let [mut feet, goals] =
            [ranks(0.6, 1.1), ranks(7.4, -1.1)].map(|it| Vec::from_iter(it.map(|(x, z)| quays.at(x, 0.0, z))));
        let ids = swarm.add_agents(grid, &AgentOptions::new(group), &feet).unwrap();
        swarm.set_follower_options(grid, &ids, usual()).unwrap();
        swarm.set_destinations(grid, &ids, &goals).unwrap();
        let mut arrivals = 0;
        for _ in 0..1200 {
            swarm.set_positions(grid, &ids, &feet).unwrap();
            swarm.step(grid, seconds(FRAME.into())).unwrap();
            for (&id, feet) in ids.iter().zip(&mut feet) {
                let steering = swarm.take_steering(grid, id).unwrap();
                *feet += steering.velocity * FRAME;
                arrivals += usize::from(steering.events.contains(FollowerEvents::ARRIVED));
            }
        }
        assert_eq!(arrivals, 12, "{:?}", quays.kind);
    }
}

#[test]
fn bad_options_and_agents_that_are_no_characters_are_refused() {
    let grid = level("....");
    for mut walker in Walker::both(&grid, at(0, 0)) {
        assert_refused(
            walker.set_options(&grid, FollowerOptions { acceleration: Some(-1.0), ..usual() }),
            "acceleration",
        );
        if let Brain::InASwarm(swarm, id) = &mut walker.brain {
            swarm.set_driven(&[*id], false).unwrap();
            assert_refused(swarm.take_steering(&grid, *id), "no character");
            assert_refused(swarm.set_footings(&[*id], &[Footing::Grounded]), "no character");
        }
    }
}
