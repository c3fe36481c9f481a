//! Inertia, mass, teams, holding, impulses, and what an agent tells of its progress.

use wendway::*;

use super::{BOTH_ORDERS, FRAME, Stage, block};
use crate::support::*;

impl Stage {
    fn add_handled(&mut self, handling: Handling, positions: &[Vec3]) -> Vec<AgentId> {
        let ids = self.add(positions);
        self.swarm.set_handling(&ids, handling).unwrap();
        ids
    }

    fn knock(&mut self, id: AgentId, impulse: Vec3) {
        self.swarm.add_impulses(&self.grid, &[id], &[impulse]).unwrap();
    }
}

#[test]
fn an_agent_gathers_speed_and_brakes_at_its_acceleration() {
    for way in BOTH_ORDERS {
        let mut stage = Stage::drawn(&open(40, 3));
        let ids = stage.add_handled(Handling { acceleration: Some(2.0), ..Handling::default() }, &[at(0, 1)]);
        stage.order(way, &ids, at(30, 1));
        let speeds: Vec<f32> = (0..720).map(|_| (stage.step(FRAME), stage.first().velocity.length()).1).collect();
        assert!((speeds[60] - 2.0).abs() < 0.1, "{way:?}: {speeds:?}");
        assert!((speeds[180] - 4.0).abs() < 0.01, "{way:?}: {speeds:?}");
        assert!(speeds.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 2.02 * FRAME as f32), "{way:?}: {speeds:?}");
        // Two seconds up, 21.45 at full speed, and two seconds down.
        let stopped = speeds.iter().rposition(|&speed| speed > 0.0).unwrap() as f64 * FRAME;
        assert!((stopped - 9.36).abs() < 0.3, "{way:?}: {stopped}");
        assert!(stage.first().state == AgentState::Arrived, "{way:?}: {stopped}");
    }
}

#[test]
fn an_agent_with_a_turn_rate_walks_the_way_that_it_faces() {
    for way in BOTH_ORDERS {
        let mut stage = Stage::planned(20, 20, |x, z| x != 10 || z == 3);
        let ids = stage.add_handled(Handling::default().with_turn_rate(1.5), &[at(5, 15)]);
        stage.order(way, &ids, at(15, 15));
        let mut facing = stage.first().facing;
        let arrives = (0..1500).any(|_| {
            stage.step(FRAME);
            let agent = stage.first();
            assert!(agent.facing.cross(facing).length() < 1.55 * FRAME as f32);
            assert!(agent.velocity.dot(agent.facing) >= 0.0, "{agent:?}");
            facing = agent.facing;
            agent.state == AgentState::Arrived
        });
        assert!(arrives, "{way:?}: {:?}", stage.first());
    }
}

#[test]
fn sluggish_crowds_clear_a_door() {
    let sluggish = Handling { acceleration: Some(4.0), ..Handling::default() };
    for handling in [sluggish, Handling::default().with_turn_rate(3.0), sluggish.with_turn_rate(2.0)] {
        let mut stage = Stage::planned(30, 15, |x, z| x != 15 || (6..8).contains(&z));
        stage.add_handled(handling, &block(2..8, 3..13));
        stage.chase(&[at(27, 2)]);
        let time = stage.clear(FRAME);
        assert!(time.is_some_and(|time| time < 60.0), "{handling:?}: {time:?}");
    }
}

#[test]
fn a_soldier_does_not_push_a_tank_but_a_tank_pushes_soldiers() {
    for way in BOTH_ORDERS {
        let mut stage = Stage::drawn(&open(40, 2));
        stage.next_group_of_size(2);
        let parked = Vec3::new(10.0, 0.0, 1.0);
        let tank = stage.add_sized(0.9, &[parked]);
        stage.swarm.set_handling(&tank, Handling::default().with_mass(20.0)).unwrap();
        stage.next_group();
        let soldier = stage.add_one(at(2, 0));
        stage.order(way, &[soldier], at(20, 0));
        assert!(stage.time_to_arrive(soldier) < 15.0, "{way:?}");
        assert!(stage.agent(tank[0]).position.distance(parked) < 0.05, "{way:?}: {:?}", stage.agent(tank[0]));
    }
    let mut stage = Stage::drawn(&open(30, 3));
    stage.add_sized(0.45, &block(10..13, 0..3));
    stage.next_group();
    let heavy = stage.add_handled(Handling::default().with_mass(20.0), &[at(2, 1)]);
    stage.chase(&[at(28, 1)]);
    assert!(stage.time_to_arrive(heavy[0]) < 12.0);
    assert!(stage.swarm.stats().squeezes == 0);
}

#[test]
fn teams_say_who_may_push_and_who_may_squeeze_through_whom() {
    let [own, all] = [1, u32::MAX];
    for (pushes, squeezes_through) in [(all, own), (own, all), (own, own)] {
        let mut stage = Stage::drawn("....................");
        let rules = TeamRules::default().with_pushes(pushes).with_squeezes_through(squeezes_through);
        stage.swarm.set_team_rules(0, rules).unwrap();
        assert_eq!(stage.swarm.team_rules(0), Ok(rules));
        let enemy = stage.add_handled(Handling::default().with_team(7), &[at(5, 0)])[0];
        let walker = stage.add_one(at(0, 0));
        stage.send(&[walker], at(10, 0));
        stage.run(20.0);
        let [enemy, walker] = [enemy, walker].map(|id| stage.agent(id));
        assert_eq!(enemy.position.distance(at(5, 0)) > 0.1, pushes == all, "{rules:?}: {enemy:?}");
        assert_eq!(stage.swarm.stats().squeezes > 0, squeezes_through == all, "{rules:?}");
        assert_eq!(walker.state == AgentState::Arrived, pushes == all || squeezes_through == all, "{rules:?}");
    }
}

#[test]
fn nothing_moves_an_agent_that_holds_its_position_until_it_is_let_go() {
    let mut stage = Stage::drawn(&open(30, 5));
    let guard = stage.add_one(at(15, 2));
    stage.swarm.set_holding(&[guard], true).unwrap();
    stage.chase(&[at(0, 2)]);
    stage.next_group();
    stage.add_handled(Handling::default().with_mass(100.0), &block(0..8, 0..5));
    stage.chase(&[at(15, 2)]);
    stage.swarm.set_discs(&stage.grid, &[Disc { position: at(15, 2) + Vec3::X * 0.3, radius: 0.3 }]).unwrap();
    stage.knock(guard, Vec3::X * 50.0);
    stage.run(15.0);
    let held = stage.agent(guard);
    assert!(held.position == at(15, 2), "{held:?}");
    assert!(held.state == AgentState::Holding, "{held:?}");
    assert!(held.facing.x < -0.99, "{held:?}");
    assert!(stage.unrest(3.0) < 0.05);
    stage.remove_where(|agent| agent.id != guard);
    stage.swarm.set_holding(&[guard], false).unwrap();
    assert!(stage.time_to_arrive(guard) < 4.5);
}

#[test]
fn an_impulse_carries_an_agent_by_its_mass_whatever_the_time_step() {
    for (mass, frame) in [(1.0, FRAME), (4.0, FRAME), (1.0, 0.25), (0.5, 0.004)] {
        let mut stage = Stage::drawn(&open(30, 3));
        let id = stage.add_handled(Handling::default().with_mass(mass), &[at(0, 1)])[0];
        stage.knock(id, Vec3::new(24.0, 100.0, 0.0));
        (0..(3.0 / frame) as u32).for_each(|_| stage.step(frame));
        let slid = stage.first().position - at(0, 1);
        assert!(slid.abs_diff_eq(Vec3::X * 6.0 / mass, 0.05), "mass {mass}, steps of {frame}: {slid}");
    }
}

#[test]
fn an_impulse_stops_at_walls_and_fences_and_shoves_neighbours() {
    for force in [40.0, 4000.0, 1e6] {
        let mut stage = Stage::drawn("a....#....\n##########\na.........");
        stage.grid.add(Fence::new(FencePlace::Along(Vec3::new(5.0, 0.0, 2.0), Vec3::new(5.0, 0.0, 3.0)))).unwrap();
        stage.ids().into_iter().for_each(|id| stage.knock(id, Vec3::X * force));
        stage.run(3.0);
        assert!(stage.agents().iter().all(|agent| (agent.position.x - 4.7).abs() < 0.02), "{:?}", stage.agents());
    }
    let mut stage = Stage::drawn("aaa...........");
    let ids = stage.ids();
    stage.knock(ids[0], Vec3::X * 30.0);
    for _ in 0..180 {
        stage.step(FRAME);
        stage.assert_sound();
    }
    assert!(stage.agent(ids[2]).position.x > 3.5, "{:?}", stage.agents());
}

#[test]
fn each_agent_stops_at_its_own_distance() {
    for way in BOTH_ORDERS {
        let mut stage = Stage::drawn(&open(30, 9));
        let archer = stage.add_handled(Handling { stop_distance: Some(8.0), ..Handling::default() }, &[at(0, 0)])[0];
        let soldier = stage.add_one(at(0, 8));
        stage.order(way, &[archer, soldier], at(25, 4));
        stage.run(10.0);
        for (id, distance) in [(archer, 8.3), (soldier, 0.55)] {
            assert!((stage.agent(id).position.distance(at(25, 4)) - distance).abs() < 0.1, "{:?}", stage.agent(id));
            assert_eq!(stage.progress(id).arrival, Arrival::AtGoal);
        }
    }
}

#[test]
fn an_agent_tells_its_route_next_corner_and_time_to_go() {
    for way in BOTH_ORDERS {
        let mut stage = Stage::drawn("a...#.....\n....#.SS..\n....#.SS..\n......SS#.\n......SS#.");
        let id = stage.first().id;
        assert_eq!((stage.progress(id).next_corner, stage.progress(id).time_left), (None, None));
        stage.order(way, &[id], at(9, 4));
        stage.step(FRAME);
        let (route, progress) = (stage.swarm.route_ahead(&stage.grid, id).unwrap(), stage.progress(id));
        assert!(route.len() > 2, "{route:?}");
        assert!(route.last() == Some(&at(9, 4)), "{route:?}");
        assert_eq!((progress.arrival, progress.next_corner), (Arrival::Pending, Some(route[0])));
        let (foretold, taken) = (progress.time_left.unwrap().get(), stage.time_to_arrive(id));
        assert!((taken / foretold - 1.0).abs() < 0.15, "{way:?}: {taken} s for {foretold}");
        assert_eq!(stage.progress(id).time_left, Some(Seconds::ZERO));
    }
}

#[test]
fn an_agent_tells_whether_it_is_at_its_goal_or_only_as_near_as_it_can_get() {
    for way in BOTH_ORDERS {
        let arrivals = |map: &str, goal: Vec3| {
            let mut stage = Stage::drawn(map);
            let ids = stage.ids();
            stage.order(way, &ids, goal);
            stage.run(10.0);
            ids.iter().map(|&id| stage.progress(id).arrival).collect::<Vec<_>>()
        };
        assert_eq!(arrivals("a.a.....", at(7, 0) + Vec3::X * 0.4), [Arrival::AsNearAsPossible, Arrival::AtGoal]);
        assert_eq!(arrivals("a...#...", at(7, 0)), [Arrival::AsNearAsPossible]);
        assert_eq!(arrivals("a......#", at(7, 0)), [Arrival::AsNearAsPossible]);
    }
}

#[test]
fn the_game_is_told_once_when_a_driven_agent_makes_no_headway() {
    let mut stage = Stage::drawn(&open(60, 5));
    let mut body = at(2, 2);
    let id = stage.add_one(body);
    stage.swarm.set_driven(&[id], true).unwrap();
    stage.chase(&[at(59, 2)]);
    for (time, is_snagged, expected) in
        [(2, false, 0), (1, true, 0), (2, false, 0), (6, true, 1), (4, false, 0), (3, true, 1)]
    {
        for _ in 0..60 * time {
            stage.swarm.set_positions(&stage.grid, &[id], &[body]).unwrap();
            stage.step(FRAME);
            body += if is_snagged { Vec3::ZERO } else { stage.first().velocity * FRAME as f32 };
        }
        assert_eq!(stage.events(), vec![SwarmEventKind::Stuck; expected], "{time} s, {is_snagged}");
    }
}

#[test]
fn events_name_the_target_that_they_are_about() {
    let wary = GroupOptions { aggro_range: Some(6.0), ..GroupOptions::default() };
    let mut stage = Stage::drawn_with(GridOptions::default(), wary, &open(40, 1));
    let id = stage.add_one(at(20, 0));
    let mut hear = |targets: &[Vec3]| {
        stage.chase(targets);
        stage.run(3.0);
        stage.swarm.events().drain().map(|event| (event.kind, event.target)).collect::<Vec<_>>()
    };
    let near = [at(0, 0), at(39, 0), at(25, 0)];
    assert_eq!(hear(&near), [(SwarmEventKind::Noticed, Some(2)), (SwarmEventKind::Arrived, Some(2))]);
    assert_eq!(hear(&[at(0, 0), at(39, 0), at(1, 0)]), [(SwarmEventKind::Lost, Some(2))]);
    stage.send(&[id], at(22, 0));
    stage.run(3.0);
    assert!(stage.swarm.events().drain().map(|event| event.target).eq([None]));
}

#[test]
fn a_bad_mass_team_or_impulse_names_its_cause_and_changes_nothing() {
    let mut stage = Stage::drawn("aa..X");
    let ids = stage.ids();
    let before = stage.swarm.checksum();
    let plain = Handling::default();
    let Stage { swarm, grid, .. } = &mut stage;
    for bad in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        assert_refused(swarm.set_handling(&ids, plain.with_mass(bad)), "mass");
        assert_refused(swarm.set_handling(&ids, Handling { acceleration: Some(bad), ..plain }), "acceleration");
        assert_refused(swarm.set_handling(&ids, plain.with_turn_rate(bad)), "turn_rate");
        assert_refused(swarm.set_handling(&ids, Handling { stop_distance: Some(bad - 1.0), ..plain }), "stop_distance");
    }
    assert_refused(swarm.set_handling(&ids, plain.with_team(32)), "team");
    assert_refused(swarm.set_team_rules(32, TeamRules::default().with_pushes(0)), "team");
    for bad in [Vec3::NAN, Vec3::X * 1e30] {
        assert_refused(swarm.add_impulses(grid, &ids, &[Vec3::X, bad]), "impulses[1]");
    }
    assert_refused(swarm.add_impulses(grid, &ids, &[Vec3::X]), "2 ids, but 1 impulses");
    let stale = [ids[0], AgentId(77)];
    assert_refused(swarm.add_impulses(grid, &stale, &[Vec3::X; 2]), "ids[1]");
    assert_refused(swarm.set_handling(&stale, plain.with_mass(2.0)), "ids[1]");
    assert_refused(swarm.set_holding(&stale, true), "ids[1]");
    assert_eq!(swarm.checksum(), before);
}

#[test]
fn a_knock_outlasts_a_save_while_its_agent_is_paused() {
    let mut stage = Stage::drawn(".a....");
    let ids: Vec<_> = stage.swarm.agents(&stage.grid).map(|agent| agent.id).collect();
    stage.swarm.add_impulses(&stage.grid, &ids, &[Vec3::X * 8.0]).unwrap();
    stage.swarm.set_paused(&ids, true).unwrap();
    let loaded = Swarm::load(&stage.grid, &stage.swarm.save(&stage.grid).unwrap()).unwrap();
    assert_eq!(loaded.checksum(), stage.swarm.checksum());
}
