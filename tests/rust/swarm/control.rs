//! Groups, destinations, rides, the game's own bodies, and reading it all out.

use wendway::SwarmEventKind::*;
use wendway::*;

use super::{FRAME, Stage};
use crate::support::*;

fn with(options: GroupOptions, text: &str) -> Stage {
    Stage::drawn_with(GridOptions::default(), options, text)
}

#[test]
fn a_group_minds_only_targets_in_range_and_must_see_them_first() {
    let wary = GroupOptions { aggro_range: Some(5.0), aggro_needs_sight: true, ..GroupOptions::default() };
    let mut stage = with(wary, "a.#.......\n..........");
    for (target, events, moves) in [
        (at(9, 1), &[][..], false),
        (at(3, 0), &[], false),
        (at(1, 1), &[Noticed, Arrived], true),
        (at(3, 0), &[Arrived], true),
        (at(9, 0), &[Lost], false),
    ] {
        let before = stage.first().position;
        stage.chase(&[target]);
        stage.run(2.0);
        assert_eq!((&stage.events()[..], stage.first().position != before), (events, moves), "{target}");
    }
}

#[test]
fn archers_stop_at_a_distance_with_or_without_a_view() {
    for stop_needs_sight in [false, true] {
        let mut stage = with(
            GroupOptions { stop_distance: 4.0, stop_needs_sight, ..GroupOptions::default() },
            "a.......#X\n........#.\n..........",
        );
        stage.run(5.0);
        let archer = stage.first();
        assert_eq!(archer.state, AgentState::Arrived);
        assert_eq!(stage.grid.line_of_sight(archer.position, at(9, 0), &Mover::default()).unwrap(), stop_needs_sight);
        assert!(stop_needs_sight || (archer.position.distance(at(9, 0)) - 4.3).abs() < 0.1);
        assert!(archer.facing.dot((at(9, 0) - archer.position).normalize()) > 0.99);
    }
}

#[test]
fn a_fleeing_group_runs_round_corners_until_it_is_out_of_range_or_cornered() {
    let mut stage = with(GroupOptions { flees: true, ..GroupOptions::default() }, "Xa..#....\n###.#.##.\n###...#..");
    stage.run(6.0);
    assert_eq!(
        (stage.grid.cell_at(stage.first().position).unwrap(), stage.first().state),
        (Cell::flat(7, 2), AgentState::Settled)
    );
    let mut stage =
        with(GroupOptions { flees: true, aggro_range: Some(5.0), ..GroupOptions::default() }, "Xa..............");
    stage.run(6.0);
    assert!((5.5..8.0).contains(&stage.first().position.x));
    assert!(stage.first().state == AgentState::Idle);
}

#[test]
fn each_agent_goes_for_the_target_that_is_nearest_by_route() {
    let mut stage = Stage::drawn("X#a....X\n.#......\n.#......\n.#......\n........");
    stage.run(1.5);
    assert!(stage.first().state == AgentState::Arrived);
    assert!(stage.first().position.x > 6.0);
}

#[test]
fn an_agent_with_a_destination_plans_again_after_edits_and_says_how_it_ended() {
    let mut stage = Stage::drawn("X.a......\n.#######.\n.........");
    let ids = stage.ids();
    stage.swarm.set_destinations(&stage.grid, &ids, &[at(8, 1)]).unwrap();
    stage.run(0.5);
    stage.grid.apply(&[Cell::flat(7, 0), Cell::flat(7, 2)].map(Edit::RemoveFloor)).unwrap();
    stage.run(1.0);
    assert_eq!((stage.events(), stage.first().state), (vec![Unreachable], AgentState::NoRoute));
    stage.grid.edit(Edit::floor(Cell::flat(7, 2))).unwrap();
    stage.run(5.0);
    assert!(stage.events() == [Arrived]);
    assert!(stage.first().position.distance(at(8, 1)) < 0.6);
    stage.swarm.clear_destinations(&ids).unwrap();
    stage.run(5.0);
    assert!(stage.events() == [Arrived]);
    assert!(stage.first().position.distance(at(0, 0)) < 0.6);
}

#[test]
fn agents_with_destinations_swap_rooms_and_settle_around_a_shared_one() {
    let mut stage = Stage::drawn("aaa.#.aaa\naaa...aaa\naaa.#.aaa");
    let (ids, across): (Vec<_>, Vec<_>) =
        stage.agents().iter().map(|agent| (agent.id, agent.position.with_x(9.0 - agent.position.x))).unzip();
    stage.swarm.set_destinations(&stage.grid, &ids, &across).unwrap();
    stage.step(FRAME);
    assert_eq!(stage.agents().iter().filter(|agent| agent.state == AgentState::Planning).count(), 18 - 8);
    assert!(stage.clear(FRAME).is_some());
    let ids = stage.add(&[0, 1, 2].map(|z| [at(0, z), at(1, z)]).concat());
    stage.swarm.set_destinations(&stage.grid, &ids, &[at(7, 1); 6]).unwrap();
    stage.run(10.0);
    assert_eq!(
        stage.agents().iter().find(|agent| agent.velocity != Vec3::ZERO || agent.position.distance(at(7, 1)) > 2.1),
        None
    );
}

fn lift(capacity: u32) -> HelperEdge {
    HelperEdge { capacity, ..HelperEdge::one_way(at(3, 0), at(5, 0), Price::Seconds(seconds(2.0))) }
}

#[test]
fn agents_queue_for_a_lift_that_holds_one_whether_they_follow_a_field_or_a_route() {
    for has_destination in [false, true] {
        let mut stage = Stage::drawn(".aaa#..X");
        let (edge, ids) = (stage.grid.add(lift(1)).unwrap(), stage.ids());
        if has_destination {
            stage.swarm.set_destinations(&stage.grid, &ids, &[at(7, 0); 3]).unwrap();
        }
        stage.run(1.0 + FRAME);
        let states: Vec<AgentState> = stage.agents().iter().map(|agent| agent.state).collect();
        assert_eq!(states, [AgentState::Settled, AgentState::Queueing, AgentState::Riding]);
        assert!(stage.agents()[2].position.distance(at(4, 0)) < 0.02);
        assert!(stage.clear(FRAME).is_some_and(|time| (5.0..6.0).contains(&time)));
        let rides: Vec<_> = stage
            .swarm
            .events()
            .drain()
            .filter(|event| event.helper_edge == Some(edge))
            .map(|event| event.kind)
            .collect();
        assert_eq!(rides, [RideStarted, RideEnded].repeat(3));
    }
}

#[test]
fn the_game_may_end_a_ride_itself() {
    let mut stage = with(GroupOptions { game_ends_rides: true, ..GroupOptions::default() }, "...a#..X");
    stage.grid.add(lift(0)).unwrap();
    stage.run(9.0);
    assert_eq!((stage.events(), stage.first().position), (vec![RideStarted], at(5, 0)));
    stage.swarm.end_rides(&stage.ids()).unwrap();
    stage.run(1.0);
    assert_eq!(stage.events(), [RideEnded, Arrived]);
}

#[test]
fn the_game_drives_an_agent_which_is_blocked_only_by_real_movement() {
    let mut stage = Stage::drawn("a.#.X\n.....");
    let (ids, mut body) = (stage.ids(), at(0, 0));
    stage.swarm.set_driven(&ids, true).unwrap();
    let mut drive = |stage: &mut Stage, grip: f32, steps| {
        for _ in 0..steps {
            stage.swarm.set_positions(&stage.grid, &ids, &[body]).unwrap();
            stage.step(FRAME);
            assert!(stage.first().position.distance(body) < 1e-5);
            body += stage.first().velocity * grip * FRAME as f32;
        }
        stage.first().state
    };
    assert_eq!(drive(&mut stage, 0.0, 10), AgentState::Blocked);
    assert_eq!(drive(&mut stage, 0.5, 10), AgentState::Moving);
    assert_eq!(drive(&mut stage, 1.0, 90), AgentState::Arrived);
    for (height, state) in [(-1e9, AgentState::OffGrid), (0.2, AgentState::Moving)] {
        stage.swarm.set_positions(&stage.grid, &ids, &[at(0, 1).with_y(height)]).unwrap();
        stage.step(FRAME);
        assert_eq!(stage.first().state, state);
    }
}

#[test]
fn a_moving_disc_pushes_agents_aside_and_those_who_touch_it_have_reached_its_owner() {
    let mut stage = Stage::drawn(".........\n...aaa...\n...aaa...\n.........");
    for step in 0..240 {
        let position = Vec3::new(step as f32 / 40.0 + 1.0, 0.0, 2.1);
        stage.swarm.set_discs(&stage.grid, &[Disc { position, radius: 0.6 }]).unwrap();
        stage.step(FRAME);
        assert!(stage.assert_sound().iter().all(|agent| agent.position.distance(position) > 0.75));
    }
    stage.chase(&[Vec3::new(7.0, 0.0, 2.1)]);
    assert!(stage.clear(FRAME).is_some());
}

#[test]
fn agents_are_paused_and_regrouped() {
    let mut stage = Stage::drawn(".....a....X");
    let ids = stage.ids();
    stage.swarm.set_paused(&ids, true).unwrap();
    stage.run(1.0);
    assert_eq!((stage.first().state, stage.first().position), (AgentState::Paused, at(5, 0)));
    stage.next_group();
    stage.chase(&[at(0, 0)]);
    stage.swarm.set_group(&stage.grid, &ids, stage.group).unwrap();
    stage.swarm.set_paused(&ids, false).unwrap();
    stage.run(2.0);
    assert!(stage.first().group == stage.group);
    assert!(stage.first().position.x < 1.1);
}

#[test]
fn read_outs_give_neighbours_places_between_steps_traffic_and_the_field() {
    let mut stage = Stage::drawn("a.a.a......X");
    let (ids, mut values) = (stage.ids(), Vec::new());
    stage.step(FRAME);
    let near = stage.swarm.agents_near(&stage.grid, at(4, 0), 2.5).unwrap();
    assert_eq!(near.iter().map(|agent| agent.id).collect::<Vec<_>>(), [ids[2], ids[1]]);
    stage
        .swarm
        .field_times(&stage.grid, stage.group, &[Cell::flat(7, 0), Cell::flat(7, 1)], |_, time| values.push(time))
        .unwrap();
    assert_eq!(values, [Some(seconds(1.0)), None]);
    stage.step(0.25);
    let halfway = stage.swarm.agents_between(&stage.grid, 0.5).unwrap().next().unwrap();
    assert!(halfway.position.distance(Vec3::new(1.0, 0.0, 0.5)) < 1e-4, "{halfway:?}");
    assert!(halfway.facing.x > 0.9, "{halfway:?}");
    assert!(stage.swarm.traffic(&stage.grid).len() >= 6);
    assert!(stage.swarm.traffic(&stage.grid).all(|arrow| arrow.heading == Vec3::X));
}

#[test]
fn bad_input_names_its_cause_and_changes_nothing() {
    let mut stage = Stage::drawn("aa..X");
    let ids = stage.ids();
    stage.swarm.remove_agents(&ids[1..]).unwrap();
    let Stage { grid, mut swarm, group } = stage;
    let before = swarm.checksum();
    assert_refused(swarm.set_paused(&ids, true), "ids[1]: there is no agent");
    assert_refused(swarm.set_positions(&grid, &ids[..1], &[Vec3::NAN]), "positions[0]");
    assert_refused(swarm.set_destinations(&grid, &ids[..1], &[]), "1 ids, but 0 destinations");
    assert_refused(swarm.set_discs(&grid, &[Disc { position: at(0, 0), radius: -1.0 }]), "discs[0]: radius is -1");
    assert_refused(
        swarm.set_group_options(group, GroupOptions { mover: mover(1.0), ..GroupOptions::default() }),
        "mover is fixed",
    );
    assert_refused(
        swarm.set_options(SwarmOptions { uncrowd_after: seconds(99.0), ..SwarmOptions::default() }),
        "uncrowd_after",
    );
    assert_eq!(swarm.checksum(), before);
}
