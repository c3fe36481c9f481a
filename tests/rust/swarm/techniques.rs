//! Each technique earns its place, on the exhibition's scenes.

use wendway::{AgentState, Techniques};

use super::ground::Ground;
use super::scenes::*;

const CHASE: Techniques = Techniques::DIRECT_CHASE;

fn play(scene: &Scene, techniques: Techniques, seed: u64) -> Score {
    scene.play(Ground::Tiles, techniques, seed, |_, _, _| ()).unwrap()
}

#[test]
fn direct_chase_sticks_at_the_corner_and_sidestepping_frees_it() {
    let mut state = AgentState::Idle;
    let stuck = CORNER
        .play(Ground::Tiles, CHASE, 0, |grid, swarm, _| state = swarm.agents(grid).next().unwrap().state)
        .unwrap();
    assert_eq!((stuck.arrived, state), (0, AgentState::Blocked));
    let sidestepping = play(&CORNER, CHASE | Techniques::SIDESTEP, 0).cleared.unwrap();
    let by_field = play(&CORNER, Techniques::FIELD, 0).cleared.unwrap();
    assert!(by_field < 2.7, "{by_field} {sidestepping}");
    assert!(by_field < sidestepping, "{by_field} {sidestepping}");
}

#[test]
fn a_door_wedges_without_traffic_and_clears_with_it() {
    let bare = Techniques::all() - Techniques::SIDESTEP - Techniques::UNCROWD - Techniques::RIGHT_OF_WAY;
    assert_eq!(play(&TWO_AT_A_DOOR, bare - Techniques::TRAFFIC, 0).arrived, 0);
    assert!(play(&TWO_AT_A_DOOR, bare, 0).cleared.is_some());
    assert!(play(&TWO_AT_A_DOOR, Techniques::all(), 0).cleared.is_some_and(|time| time < 4.0));
}

#[test]
fn crowd_weight_uses_a_second_route_and_clears_sooner() {
    for seed in 0..3 {
        let [weighted, plain] = [Techniques::all(), Techniques::all() - Techniques::CROWD_WEIGHT].map(|techniques| {
            let mut goes_round = false;
            let is_round = |agent: wendway::AgentView| {
                (9.0..12.0).contains(&agent.position.x) && (agent.position.z - 5.5).abs() > 2.0
            };
            let score = MAZE
                .play(Ground::Tiles, techniques, seed, |grid, swarm, _| goes_round |= swarm.agents(grid).any(is_round));
            (goes_round, score.unwrap().cleared.unwrap())
        });
        assert!(weighted.0, "{weighted:?} {plain:?}");
        assert!(!plain.0, "{weighted:?} {plain:?}");
        assert!(weighted.1 < plain.1, "{weighted:?} {plain:?}");
    }
}

#[test]
fn right_of_way_clears_a_door_that_the_field_alone_wedges() {
    assert_eq!(play(&DOOR, Techniques::FIELD, 0).cleared, None);
    let score = play(&DOOR, Techniques::FIELD | Techniques::RIGHT_OF_WAY, 0);
    assert!(score.cleared.is_some_and(|time| time < 20.0), "{score:?}");
    assert!(score.squeezes == 0, "{score:?}");
    assert!(score.spread < 0.2, "{score:?}");
}

#[test]
fn crowds_nose_to_nose_in_a_corridor_pass_only_with_right_of_way() {
    for seed in 0..3 {
        let score = play(&CORRIDOR, Techniques::all(), seed);
        assert_eq!(score.arrived, score.agents, "{}", CORRIDOR.name);
    }
    assert_eq!(play(&CORRIDOR, Techniques::all() - Techniques::RIGHT_OF_WAY, 0).cleared, None);
}
