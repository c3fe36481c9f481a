//! Agents that have long been at rest answer as soon as ever.

use super::ground::Ground;
use super::*;

/// Forty that have stood round a target for a good while.
fn heap(ground: Ground) -> (Stage, Vec3) {
    let mut stage = Stage::on_ground(ground, &open(50, 30));
    let goal = ground.place(at(20, 15));
    stage.add_on(ground, &block(14..22, 12..17));
    stage.chase(&[goal]);
    stage.run(15.0);
    assert_eq!(stage.unrest(1.0), 0.0, "{ground:?}");
    (stage, goal)
}

fn arrived(stage: &Stage) -> usize {
    stage.agents().iter().filter(|agent| agent.state == AgentState::Arrived).count()
}

#[test]
fn a_heap_follows_a_target_that_creeps_off() {
    for ground in Ground::ALL {
        let (mut stage, goal) = heap(ground);
        for frame in 1..=600 {
            stage.chase(&[goal + ground.place(Vec3::X * frame as f32 / 60.0)]);
            stage.step(FRAME);
            assert!(frame != 45 || stage.agents().iter().any(|agent| agent.velocity != Vec3::ZERO), "{ground:?}");
        }
        let target = goal + ground.place(Vec3::X * 10.0);
        assert!(stage.agents().iter().all(|it| it.position.distance(target) < 8.0 * ground.scale()), "{ground:?}");
    }
}

#[test]
fn a_heap_closes_up_when_its_heart_is_removed() {
    for ground in Ground::ALL {
        let (mut stage, _) = heap(ground);
        stage.assert_replays(0.5);
        stage.remove_where(|agent| agent.state == AgentState::Arrived);
        stage.assert_replays(0.1);
        stage.until(0.9, |stage| arrived(stage) > 0);
    }
}

#[test]
fn sleepers_make_way_for_a_giant_and_a_disc_and_reel_from_a_knock() {
    for ground in Ground::ALL {
        let (mut stage, goal) = heap(ground);
        let giant = stage.add_on(ground, &[at(10, 15)]);
        stage.swarm.set_handling(&giant, Handling::default().with_mass(50.0)).unwrap();
        stage.send(&giant, ground.place(at(40, 15)));
        assert!(stage.time_to_arrive(giant[0]) < 2.0 * 30.0 / 4.0, "{ground:?}");
        stage.run(10.0);

        let radius = 1.5 * ground.scale();
        stage.swarm.set_discs(&stage.grid, &[Disc { position: goal + ground.place(Vec3::Z), radius }]).unwrap();
        let start = stage.agents();
        stage.run(0.1);
        assert!(stage.agents().iter().any(|agent| agent.velocity != Vec3::ZERO), "{ground:?}: {start:?}");

        let (mut stage, goal) = heap(ground);
        let farthest = stage.agents().into_iter().max_by_key(|it| it.position.distance(goal).to_bits()).unwrap();
        stage.swarm.add_impulses(&stage.grid, &[farthest.id], &[2.0 * (farthest.position - goal)]).unwrap();
        stage.step(FRAME);
        assert_ne!(stage.agent(farthest.id).position, farthest.position, "{ground:?}");
    }
}

#[test]
fn a_guard_that_has_long_been_idle_notices_a_target_at_once() {
    for (ground, wait) in Ground::ALL.into_iter().flat_map(|ground| [5.0, 5.7, 6.4].map(|wait| (ground, wait))) {
        let group = GroupOptions { aggro_range: Some(6.0 * ground.scale()), ..ground.group().unwrap() };
        let mut stage = Stage::on(ground.build(&open(30, 5)).unwrap(), group);
        stage.add_on(ground, &[at(2, 2)]);
        stage.chase(&[ground.place(at(9, 2))]);
        stage.run(wait);
        stage.chase(&[ground.place(at(7, 2))]);
        stage.assert_replays(FRAME);
        stage.until(0.25, |stage| stage.first().state == AgentState::Moving);
    }
}

#[test]
fn a_far_horde_catches_a_running_target_by_a_field_that_is_patched() {
    for ground in [Ground::Baked, Ground::Turned] {
        let mut stage = Stage::on_ground(ground, &plan(70, 70, |x, z| x % 10 < 6 || z % 10 < 6));
        stage.add_on(
            ground,
            &block(0..35, 0..35)
                .into_iter()
                .step_by(5)
                .map(|it| 2.0 * it - at(0, 0))
                .filter(|it| it.x % 10.0 < 6.0)
                .collect::<Vec<_>>(),
        );
        let mut frame = 0.0;
        stage.until(60.0, |stage| {
            frame += 1.0;
            stage.chase(&[ground.place(at(35, 32) + Vec3::X * 25.0 * f32::sin(frame / 750.0))]);
            if frame < 200.0 && frame % 17.0 == 0.0 {
                stage.assert_replays(0.1);
            }
            stage.remove_where(|agent| agent.state == AgentState::Arrived);
            stage.swarm.agent_count() == 0
        });
    }
}
