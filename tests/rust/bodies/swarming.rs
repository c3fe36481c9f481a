//! Agents with bodies.

use super::leaping::platforms;
use super::*;

const FRAME: f64 = 1.0 / 60.0;
const FAR_SIDE: Vec3 = Vec3::new(5.0, 0.5, 0.0);

fn swarm_of(grid: &Grid, body: u32, is_driven: bool, places: &[Vec3]) -> (Swarm, GroupId, Vec<AgentId>) {
    let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
    let group = swarm.add_group(grid, GroupOptions { mover: having(body), ..GroupOptions::default() }).unwrap();
    let agents = swarm.add_agents(grid, &AgentOptions { is_driven, ..AgentOptions::new(group) }, places).unwrap();
    (swarm, group, agents)
}

#[test]
fn agents_that_can_jump_fly_the_arc_and_go_on_alike_after_a_load() {
    let grid = baked(&[jumper(), person()], &platforms(2.0, 0.5));
    let places: Vec<_> = (0..9).map(|n| Vec3::new(-1.0 - (n / 3) as f32, 0.0, (n % 3) as f32 - 1.0)).collect();
    for (body, by_target) in [(1, true), (1, false), (2, true)] {
        let (mut swarm, group, agents) = swarm_of(&grid, body, false, &places);
        match by_target {
            true => swarm.set_targets(&grid, group, &[FAR_SIDE]).unwrap(),
            false => swarm.set_destinations(&grid, &agents, &[FAR_SIDE; 9]).unwrap(),
        }
        let (mut highest, mut twin) = (0.0f32, None);
        for _ in 0..600 {
            for swarm in twin.iter_mut().chain([&mut swarm]) {
                swarm.step(&grid, seconds(FRAME)).unwrap();
            }
            for agent in swarm.agents(&grid).filter(|agent| (-0.35..2.35).contains(&agent.position.x)) {
                assert_eq!(agent.state, AgentState::Leaping);
                highest = highest.max(agent.position.y);
                twin.get_or_insert_with(|| Swarm::load(&grid, &swarm.save(&grid).unwrap()).unwrap());
            }
        }
        let across = swarm.agents(&grid).filter(|agent| agent.position.x > 2.0).count();
        assert_eq!(across, if body == 1 { 9 } else { 0 }, "{by_target}");
        if let Some(twin) = twin {
            assert!((highest - 1.2).abs() < 0.01, "{highest}");
            assert!(twin.checksum() == swarm.checksum(), "{highest}");
            let events: Vec<_> = swarm.events().drain().collect();
            let count = |kind| events.iter().filter(|event| event.kind == kind).count();
            assert_eq!([SwarmEventKind::LeapStarted, SwarmEventKind::LeapEnded].map(count), [9; 2]);
        }
    }
}

#[test]
fn a_driven_agent_is_told_when_and_how_to_jump() {
    let grid = baked(&[jumper()], &platforms(2.0, 0.5));
    let (mut feet, mut flight) = (Vec3::new(-3.0, 0.0, 1.0), None);
    let (mut swarm, _, agents) = swarm_of(&grid, 1, true, &[feet]);
    swarm.set_destinations(&grid, &agents, &[FAR_SIDE]).unwrap();
    for _ in 0..400 {
        swarm.set_positions(&grid, &agents, &[feet]).unwrap();
        swarm.step(&grid, seconds(FRAME)).unwrap();
        for event in swarm.events().drain() {
            match event.kind {
                SwarmEventKind::LeapStarted => flight = Some(event.launch).filter(|_| event.gait == Gait::Jump),
                SwarmEventKind::LeapEnded => flight = None,
                _ => {}
            }
        }
        flight.iter_mut().for_each(|velocity| velocity.y -= 9.8 * FRAME as f32);
        feet += flight.unwrap_or(swarm.agent(&grid, agents[0]).unwrap().velocity.with_y(-1.0)) * FRAME as f32;
        let ground = if feet.x < 0.4 {
            0.0
        } else if feet.x > 1.6 {
            0.5
        } else {
            -9.0
        };
        assert!(feet.y > ground - 0.1, "it missed at {feet}");
        assert!(feet.y > -1.0, "it missed at {feet}");
        feet.y = feet.y.max(ground);
    }
    assert_eq!(swarm.agent(&grid, agents[0]).unwrap().state, AgentState::Arrived);
    assert!(feet.distance(FAR_SIDE) < 1.0, "{feet}");
}

#[test]
fn a_crowd_crosses_the_islands_while_a_blocker_moves_among_them() {
    for seed in 0..4 {
        let mut grid = baked(&[jumper()], &archipelago(seed));
        let places = places(&grid, &having(1));
        let some = || places.iter().copied().step_by(places.len() / 40);
        let starts_for =
            |goal| some().filter(|&start| grid.is_reachable(start, goal, &having(1)).unwrap()).collect::<Vec<_>>();
        let (goal, starts) =
            some().map(|goal| (goal, starts_for(goal))).max_by_key(|(_, starts)| starts.len()).unwrap();
        let (mut swarm, group, agents) = swarm_of(&grid, 1, false, &starts);
        swarm.set_targets(&grid, group, &[goal]).unwrap();
        swarm.set_destinations(&grid, &agents[..starts.len() / 2], &vec![goal; starts.len() / 2]).unwrap();
        let cart = |frame: u32| Area::blocker(Shape::cuboid(Vec3::new(frame as f32 / 10.0, 2.0, 3.2), Vec3::ONE));
        let id = grid.add(cart(0)).unwrap();
        for frame in 0..1200 {
            grid.replace(id, cart(frame.min(200))).unwrap();
            swarm.step(&grid, seconds(2.0 * FRAME)).unwrap();
            let arrived = swarm.agents(&grid).filter(|agent| agent.state == AgentState::Arrived).map(|agent| agent.id);
            swarm.remove_agents(&arrived.collect::<Vec<_>>()).unwrap();
        }
        assert!(starts.len() > 10);
        assert_eq!(swarm.agents(&grid).collect::<Vec<_>>(), [], "seed {seed}");
    }
}

#[test]
fn an_agent_climbs_and_leaps_its_way_up_a_platformer() {
    let solids = [
        Solid::between([0.0, 10.0], [-1.0, 0.0], [-1.0, 1.0]),
        Solid::between([12.0, 20.0], [-1.0, 0.5], [-1.0, 1.0]),
        Solid::between([14.0, 20.0], [1.3, 1.5], [-1.0, 1.0]).with_role(Role::OneWay),
        Solid::between([18.0, 19.0], [1.5, 6.0], [-0.1, 0.1]).with_role(Role::Ladder),
        Solid::between([10.0, 20.0], [5.8, 6.0], [-1.0, 1.0]).with_role(Role::OneWay),
    ];
    let grid = baked_as(
        Layout::default().with_side_view(true),
        &[Body { climb_speed: 2.0, ..jumper() }],
        &scenery_of(&solids),
    );
    let (mut swarm, group, agents) = swarm_of(&grid, 1, false, &[Vec3::X]);
    swarm.set_targets(&grid, group, &[Vec3::new(11.0, 6.0, 0.0)]).unwrap();
    let mut states = Vec::new();
    for _ in 0..900 {
        swarm.step(&grid, seconds(FRAME)).unwrap();
        states.push(swarm.agent(&grid, agents[0]).unwrap().state);
    }
    assert!(states.contains(&AgentState::Leaping));
    assert!(states.contains(&AgentState::Climbing));
    assert_eq!(states.last(), Some(&AgentState::Arrived));
}

/// Saved in the third format, by the first of these tests, with an agent in the air.
#[test]
fn a_saved_leap_is_flown_to_its_end() {
    let grid = Grid::load(&std::fs::read("tests/fixtures/3/leap-grid.save").unwrap()).unwrap();
    let mut swarm = Swarm::load(&grid, &std::fs::read("tests/fixtures/3/leap-swarm.save").unwrap()).unwrap();
    assert_eq!(grid.bodies().collect::<Vec<_>>(), [jumper(), person()]);
    assert!(swarm.agents(&grid).any(|agent| agent.state == AgentState::Leaping));
    (0..100).for_each(|_| swarm.step(&grid, seconds(0.1)).unwrap());
    assert_eq!(swarm.agents(&grid).filter(|agent| agent.position.x > 2.0).count(), 9);
}

#[test]
fn a_target_on_the_edge_of_a_walkway_is_not_on_the_ground_beneath() {
    let ground = Solid::between([-9.0, 9.0], [-1.0, 0.0], [-9.0, 9.0]);
    let grid = baked(&[person()], &[ground, Solid::between([-6.0, 6.0], [2.8, 3.0], [-1.0, 1.0])]);
    let (mut swarm, group, agents) = swarm_of(&grid, 1, false, &[Vec3::new(-4.0, 3.0, 0.0)]);
    swarm.set_targets(&grid, group, &[Vec3::new(4.0, 3.0, 0.85)]).unwrap();
    (0..180).for_each(|_| swarm.step(&grid, seconds(FRAME)).unwrap());
    assert_eq!(swarm.agent(&grid, agents[0]).unwrap().state, AgentState::Arrived);
}
