//! A level plays alike on tiles, baked, turned and scaled.

use wendway::*;

use super::ground::Ground;
use super::scenes::{CORNER, CORRIDOR, DOOR, MAZE, Scene, TWO_AT_A_DOOR};
use super::{BOTH_ORDERS, FRAME, Stage, block, count};
use crate::support::*;

const BOTH_WAYS: Scene = Scene {
    name: "both ways",
    jitter: 0.15,
    map: "..aaa...#...bbb..
          ..aaa...#...bbb..
          B.aaa.......bbb.A
          ..aaa...#...bbb..
          ..aaa...#...bbb..",
};

impl Stage {
    pub fn on_ground(ground: Ground, map: &str) -> Self {
        Self::on(ground.build(map).unwrap(), ground.group().unwrap())
    }

    pub fn add_on(&mut self, ground: Ground, positions: &[Vec3]) -> Vec<AgentId> {
        self.add(&positions.iter().map(|&position| ground.place(position)).collect::<Vec<_>>())
    }
}

#[test]
fn every_scene_clears_about_as_soon_as_on_tiles() {
    for scene in [CORNER, TWO_AT_A_DOOR, MAZE, CORRIDOR, DOOR, BOTH_WAYS] {
        let times = Ground::ALL.map(|ground| {
            let time = |seed| scene.play(ground, Techniques::all(), seed, |_, _, _| ()).unwrap().cleared;
            (0..8).map(|seed| time(seed).unwrap_or(f64::INFINITY)).sum::<f64>() / 8.0
        });
        assert!(times.iter().all(|&time| time < 1.4 * times[0]), "{}: {times:.1?}", scene.name);
    }
}

#[test]
fn a_horde_takes_the_second_door() {
    for ground in Ground::ALL {
        let mut stage = Stage::on_ground(ground, &plan(40, 30, |x, z| x != 20 || z == 11 || z == 18));
        stage.add_on(ground, &block(4..14, 8..14));
        stage.chase(&[ground.place(at(34, 11))]);
        let mut seen = std::collections::HashSet::new();
        let time = stage.until(60.0, |stage| {
            let is_in_it = |agent: &AgentView| agent.position.distance(ground.place(at(20, 18))) < ground.scale();
            seen.extend(stage.agents().into_iter().filter(is_in_it).map(|agent| agent.id));
            stage.remove_where(|agent| agent.state == AgentState::Arrived);
            stage.swarm.agent_count() == 0
        });
        assert!(seen.len() >= 12, "{ground:?}: {} in {time} s", seen.len());
    }
}

#[test]
fn an_order_out_of_a_crowded_pen_fails_for_everybody() {
    for (ground, width) in Ground::ALL.into_iter().flat_map(|ground| [4, 5, 8].map(|width| (ground, width))) {
        for formation in [Formation::Block, Formation::Heap] {
            let mut stage = Stage::on_ground(ground, &plan(30, 12, |x, z| x > 10 || x < 10 && z >= 4 && z < 4 + width));
            let ids = stage.add_on(ground, &block(0..8, 4..4 + width)[..30]);
            stage.command(&ids, ground.place(at(20, 5)), OrderOptions { formation, ..OrderOptions::default() });
            stage.run(20.0);
            let failed = count(&stage.events(), SwarmEventKind::OrderFailed);
            assert_eq!(failed, 30, "{ground:?}, {width} wide, {formation:?}");
        }
    }
}

#[test]
fn an_agent_with_a_turn_rate_moves_the_way_that_it_faces() {
    for ground in Ground::ALL {
        let mut stage = Stage::on_ground(ground, &open(50, 40));
        let ids = stage.add_on(ground, &[at(2, 5)]);
        let handling = Handling { acceleration: Some(2.0 * ground.scale()), ..Handling::default().with_turn_rate(1.5) };
        stage.swarm.set_handling(&ids, handling).unwrap();
        stage.send(&ids, ground.place(at(48, 5)));
        stage.run(4.0);
        stage.send(&ids, ground.place(at(10, 35)));
        stage.until(30.0, |stage| {
            let AgentView { velocity, facing, state, .. } = stage.first();
            let is_brisk = velocity.length() > ground.scale();
            assert!(!is_brisk || velocity.angle_between(facing) < 2.0 * 1.5 * FRAME as f32 + 0.05, "{ground:?}");
            state == AgentState::Arrived
        });
    }
}

#[test]
fn those_who_do_not_fit_on_a_ledge_wait_below() {
    for ground in [Ground::Baked, Ground::Turned, Ground::Scaled] {
        let mut scenery = Scenery::new();
        scenery.add(ground.cuboid(Vec3::new(15.0, -0.5, 15.0), Vec3::new(30.0, 1.0, 30.0))).unwrap();
        scenery.add(ground.cuboid(Vec3::new(20.0, 0.4, 15.0), Vec3::new(3.0, 0.8, 3.0))).unwrap();
        let [jump_height, drop_height, run_speed, gravity] = [1.1, 4.0, 5.0, 9.8].map(|it| it * ground.scale());
        let body = Body { jump_height, drop_height, run_speed, gravity, ..ground.body() };
        let mut grid = Grid::for_bodies(&[body], Layout::default()).unwrap();
        grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
        let mut stage = Stage::on(grid, ground.group().unwrap());
        stage.add_on(ground, &block(2..10, 12..17));
        stage.chase(&[ground.place(Vec3::new(20.0, 0.8, 15.0))]);
        stage.run(30.0);
        let agents = stage.agents();
        let on_top = agents.iter().filter(|agent| agent.position.y > 0.5 * ground.scale()).count();
        assert!((12..30).contains(&on_top), "{ground:?}: {on_top}");
        for (index, agent) in agents.iter().enumerate() {
            assert_ne!(agent.state, AgentState::Squeezing, "{ground:?}");
            let is_clear = |other: &AgentView| other.position.distance(agent.position) > 0.55 * ground.scale();
            assert!(agents[..index].iter().all(is_clear), "{ground:?}: {agent:?}");
        }
    }
}

#[test]
fn an_agent_goes_closely_round_a_disc() {
    for (ground, way) in Ground::ALL.into_iter().flat_map(|ground| BOTH_ORDERS.map(|way| (ground, way))) {
        for radius in [0.5f32, 2.0, 4.0] {
            let mut stage = Stage::on_ground(ground, &open(31, 21));
            let ids = stage.add_on(ground, &[at(5, 10)]);
            let disc = Disc { position: ground.place(at(15, 10)), radius: radius * ground.scale() };
            stage.swarm.set_discs(&stage.grid, &[disc]).unwrap();
            stage.order(way, &ids, ground.place(at(25, 10)));
            let touching = f64::from(radius) + 0.3;
            let by_the_tangents = ((100.0 - touching * touching).sqrt() + touching * (touching / 10.0).asin()) / 2.0;
            let time = stage.time_to_arrive(ids[0]);
            assert!(time < 1.2 * by_the_tangents, "{ground:?}, {way:?}, radius {radius}: {time} s");
        }
    }
}

#[test]
fn a_mixed_army_forms_up_with_its_slow_tanks_behind() {
    for ground in [Ground::Tiles, Ground::Baked, Ground::Turned] {
        let mut stage = Stage::on_ground(ground, &open(70, 24));
        let soldiers = stage.add_on(ground, &block(8..14, 8..14));
        let tanks = stage.add_on(ground, &block(2..4, 8..14));
        stage.swarm.set_speeds(&tanks, &[2.0; 12]).unwrap();
        let all = [&soldiers[..], &tanks].concat();
        stage.command(&all, ground.place(at(55, 11)), OrderOptions::default());
        stage.until(30.0, |stage| stage.are_done(&all));
        let depth = |&id: &AgentId| stage.agent(id).position.dot(ground.place(Vec3::X));
        let foremost_tank = tanks.iter().map(depth).fold(f32::MIN, f32::max);
        assert!(soldiers.iter().all(|id| depth(id) > foremost_tank - 0.5), "{ground:?}");
    }
}

#[test]
fn a_building_is_attacked_from_the_nearest_side() {
    let map = plan(40, 40, |x, z| !(16..24).contains(&x) || !(16..24).contains(&z));
    for ground in Ground::ALL {
        let mut stage = Stage::on_ground(ground, &map);
        let ids = stage.add_on(ground, &[at(3, 20), at(36, 20), at(20, 3), at(20, 36)]);
        stage.chase(&[ground.place(Vec3::new(20.0, 0.0, 20.0))]);
        stage.run(3.3);
        for (id, face) in ids.into_iter().zip([[16.0, 20.0], [24.0, 20.0], [20.0, 16.0], [20.0, 24.0]]) {
            let distance = stage.agent(id).position.distance(ground.place(Vec3::new(face[0], 0.0, face[1])));
            assert!(distance < 1.5 * ground.scale(), "{ground:?}: {distance} from {face:?}");
            assert_eq!(stage.agent(id).state, AgentState::Arrived, "{ground:?}");
        }
    }
}

#[test]
fn an_order_to_a_place_off_the_level_ends_at_the_nearest_floor() {
    for ground in Ground::ALL {
        // The box round a turned level has no floor near its corners.
        for x in [23, if matches!(ground, Ground::Tiles | Ground::Baked) { 500 } else { 21 }] {
            let mut stage = Stage::on_ground(ground, &open(20, 20));
            let ids = stage.add_on(ground, &block(2..4, 4..7));
            stage.command(&ids, ground.place(at(x, 5)), OrderOptions::default());
            stage.run(20.0);
            let done = count(&stage.events(), SwarmEventKind::OrderDone);
            let is_by_the_edge =
                |agent: &AgentView| agent.position.distance(ground.place(at(19, 5))) < 4.0 * ground.scale();
            assert!(
                done == ids.len() && stage.agents().iter().all(is_by_the_edge),
                "{ground:?}, {x}: {:?}",
                stage.agents()
            );
        }
    }
}

#[test]
fn an_order_to_the_middle_of_a_wide_chasm_fails() {
    let mut stage = Stage::planned(200, 20, |x, _| !(20..180).contains(&x));
    let ids = stage.add(&block(2..4, 4..7));
    stage.command(&ids, at(100, 5), OrderOptions::default());
    stage.run(20.0);
    assert_eq!(count(&stage.events(), SwarmEventKind::OrderFailed), ids.len());
}
