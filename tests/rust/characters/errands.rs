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
fn one_that_is_sent_again_on_its_way_to_a_goal_that_is_cut_off_answers_when_it_is_near() {
    each(|quays, walker| {
        for frames in [20, 150] {
            walker.send(&quays.grid, quays.at(20.5, 0.0, 1.5));
            walker.walk(&quays.grid, frames);
        }
        assert_eq!(walker.count(FollowerEvents::UNREACHABLE), 2, "{}", walker.name(quays));
    });
}

#[test]
fn it_arrives_at_a_place_by_the_very_edge() {
    for [x, z] in [[7.99, 0.3], [5.3, 2.99], [7.95, -2.95]] {
        each(|quays, walker| {
            walker.send(&quays.grid, quays.at(x, 0.0, z));
            assert_eq!(walker.walk(&quays.grid, 200).state, AgentState::Arrived, "{}", walker.name(quays));
        });
    }
}

#[test]
fn it_walks_out_from_under_a_blocker() {
    for mut quays in Quays::all(0) {
        let walkers = Walker::both(&quays.grid, quays.at(3.0, 0.0, 0.5));
        let shape = Shape::Box { center: quays.at(2.5, 1.0, 0.5), size: Vec3::splat(2.0), yaw: quays.yaw() };
        quays.grid.add(Area::blocker(shape)).unwrap();
        for mut walker in walkers {
            walker.send(&quays.grid, quays.at(6.5, 0.0, 0.5));
            assert_eq!(walker.walk(&quays.grid, 200).state, AgentState::Arrived, "{}", walker.name(&quays));
        }
    }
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
        let ranks =
            |x: f32, step: f32| (0..12).map(move |at| (x + (at / 4) as f32 * step, (at % 4) as f32 * 1.2 - 1.8));
        let [feet, goals] =
            [ranks(0.6, 1.1), ranks(7.4, -1.1)].map(|it| Vec::from_iter(it.map(|(x, z)| quays.at(x, 0.0, z))));
        assert_eq!(arrivals(&quays.grid, &feet, &goals, 20.0), 12, "{:?}", quays.kind);
        assert_eq!(arrivals(&quays.grid, &feet[..2], &[goals[5]; 2], 6.0), 2, "{:?}", quays.kind);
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
