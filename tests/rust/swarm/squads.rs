//! What agents do together on any ground: trains, neighbouring formations, leashes, and destinations that share a field.

use super::ground::Ground;
use super::*;

#[test]
fn a_squad_follows_in_formation_round_a_bend_and_through_a_door() {
    for (ground, count) in Ground::ALL.into_iter().flat_map(|ground| [(ground, 2), (ground, 12)]) {
        let mut stage = Stage::on_ground(ground, &plan(70, 60, |x, z| z != 25 || (50..52).contains(&x)));
        let leader = stage.add_on(ground, &[at(10, 10)])[0];
        stage.swarm.set_speeds(&[leader], &[2.5 * ground.scale()]).unwrap();
        let ids = stage.add_on(ground, &block(3..6, 8..12)[..count]);
        let line = OrderOptions::default().with_formation(Formation::Line);
        stage.swarm.order_follow(&stage.grid, &ids, leader, &line).unwrap();
        let assert_abreast = |stage: &Stage, heading: Vec3, leeway: f32| {
            let (head, heading) = (stage.agent(leader).position, ground.place(heading) / ground.scale().powi(2));
            let behind: Vec<f32> = ids.iter().map(|&id| (head - stage.agent(id).position).dot(heading)).collect();
            assert!(behind.iter().all(|behind| (behind - 1.05).abs() < leeway), "{ground:?}, {count}: {behind:?}");
        };
        stage.send(&[leader], ground.place(at(50, 10)));
        stage.run(13.0);
        for _ in 0..60 {
            stage.step(FRAME);
            assert_abreast(&stage, Vec3::X, 0.6);
            let keeps_step = |&id: &AgentId| (stage.agent(id).velocity.length() / ground.scale() - 2.5).abs() < 1.0;
            assert!(ids.iter().all(keeps_step), "{ground:?}, {count}: {:?}", stage.agents());
        }
        stage.assert_replays(2.5);
        stage.send(&[leader], ground.place(at(50, 55)));
        stage.run(26.0);
        assert_abreast(&stage, Vec3::Z, 0.4);
        assert_eq!(stage.unrest(2.0), 0.0, "{ground:?}, {count}");
    }
}

#[test]
fn a_second_squad_forms_up_in_ranks_behind_the_first() {
    for ground in Ground::ALL {
        let mut stage = Stage::on_ground(ground, &open(60, 30));
        let squads = [10..16, 2..8].map(|xs| stage.add_on(ground, &block(xs, 12..16)));
        let east = OrderOptions::default().with_facing(ground.place(Vec3::X));
        squads.iter().for_each(|ids| _ = stage.command(ids, ground.place(at(40, 14)), east));
        let all = squads.concat();
        stage.until(12.0, |stage| stage.are_done(&all));
        let ranks = squads.map(|ids| {
            let depth = |&id: &AgentId| stage.order_of(id).slot.dot(ground.place(Vec3::X)) / ground.scale().powi(2);
            ids.iter().map(|id| (10.0 * depth(id)).round() as i32).collect::<std::collections::BTreeSet<_>>()
        });
        assert!(
            ranks.iter().all(|ranks| ranks.len() == 4) && ranks[1].last() < ranks[0].first(),
            "{ground:?}: {ranks:?}"
        );
    }
}

#[test]
fn a_mixed_army_forms_up_once_in_any_direction() {
    for (ground, turn) in [Ground::Tiles, Ground::Baked].into_iter().flat_map(|it| (0..7).map(move |turn| (it, turn))) {
        let mut stage = Stage::on_ground(ground, &open(90, 90));
        let ids = stage.add_on(ground, &block(41..49, 42..48));
        let slow: Vec<_> = ids.iter().copied().step_by(3).collect();
        stage.swarm.set_speeds(&slow, &[2.0; 16]).unwrap();
        let heading = Vec2::from_angle(0.9 * turn as f32);
        let heading = Vec3::new(heading.x, 0.0, heading.y);
        stage.command(&ids, at(45, 45) + 35.0 * heading, OrderOptions::default().with_facing(heading));
        let time = stage.until(30.0, |stage| stage.are_done(&ids));
        assert!(time < 1.2 * 35.0 / 2.0, "{ground:?}, {heading}: {time}");
        stage.run(1.5);
        let mut depths: Vec<f32> = stage.agents().iter().map(|agent| agent.position.dot(heading)).collect();
        depths.sort_by(f32::total_cmp);
        let ranks: Vec<&[f32]> = depths.chunk_by(|first, second| second - first < 0.4).collect();
        assert!(ranks.len() == 6 && ranks.iter().all(|rank| rank[rank.len() - 1] - rank[0] < 0.3), "{ranks:?}");
    }
}

#[test]
fn a_lure_draws_a_guard_no_farther_than_its_leash() {
    for (ground, (leash, farthest)) in
        Ground::ALL.into_iter().flat_map(|it| [(it, (Some(8.0), 8.0)), (it, (None, 25.0))])
    {
        let mut stage = Stage::on_ground(ground, &open(90, 10));
        let (ids, post) = (stage.add_on(ground, &[at(5, 5)]), ground.place(at(5, 5)));
        let leash = leash.map(|leash| leash * ground.scale());
        stage.command(&ids, post, OrderOptions { is_interruptible: true, leash, ..OrderOptions::default() });
        let mut drawn: f32 = 0.0;
        for frame in 0..1800 {
            // It keeps just ahead, and comes back whenever the guard gives up.
            let own = stage.first().position;
            stage.chase(&[own + ground.place(Vec3::X * 4.0)]);
            stage.step(FRAME);
            drawn = drawn.max(own.distance(post) / ground.scale());
            if frame == 100 {
                stage.assert_replays(0.2);
            }
        }
        assert!((farthest - 4.5..farthest + 1.0).contains(&drawn), "{ground:?}: {drawn}");
        stage.chase(&[]);
        stage.until(10.0, |stage| stage.first().position.distance(post) < 0.2 * ground.scale());
    }
}

#[test]
fn agents_with_destinations_of_their_own_take_the_second_door() {
    for ground in Ground::ALL {
        let mut stage = Stage::on_ground(ground, &plan(50, 30, |x, z| x != 20 || z == 11 || z == 18));
        let ids = stage.add_on(ground, &block(4..14, 8..14));
        let desks: Vec<_> = block(0..10, 0..6).into_iter().map(|it| ground.place(2.0 * it + at(26, 2))).collect();
        stage.swarm.set_destinations(&stage.grid, &ids, &desks).unwrap();
        let mut seen = std::collections::HashSet::new();
        stage.run(4.0);
        stage.assert_replays(0.5);
        stage.until(40.0, |stage| {
            let is_in_it = |agent: &AgentView| agent.position.distance(ground.place(at(20, 18))) < ground.scale();
            seen.extend(stage.agents().into_iter().filter(is_in_it).map(|agent| agent.id));
            stage.remove_where(|agent| agent.state == AgentState::Arrived);
            stage.swarm.agent_count() == 0
        });
        assert!(seen.len() >= 12, "{ground:?}: {}", seen.len());
    }
}

#[test]
fn agents_with_one_destination_share_two_lifts() {
    for ground in Ground::ALL {
        let mut stage = Stage::on_ground(ground, &plan(41, 21, |x, _| x != 20));
        for z in [10, 14] {
            let lift =
                HelperEdge::one_way(ground.place(at(19, z)), ground.place(at(21, z)), Price::Seconds(seconds(3.0)));
            stage.grid.add(HelperEdge { capacity: 1, ..lift }).unwrap();
        }
        let ids = stage.add_on(ground, &block(2..6, 7..12));
        stage.send(&ids, ground.place(at(38, 9)));
        // One lift alone would take a minute.
        stage.until(50.0, |stage| {
            stage.remove_where(|agent| agent.state == AgentState::Arrived);
            stage.swarm.agent_count() == 0
        });
    }
}

#[test]
fn a_breakable_at_any_angle_is_weighed_and_attacked() {
    for (ground, way) in Ground::ALL.into_iter().flat_map(|ground| BOTH_ORDERS.map(|way| (ground, way))) {
        for (angle, is_a_fence, time) in
            (0..12).map(|turn| (turn as f32 * 0.55, turn % 2 == 0, [1.0, 1.0, 30.0][turn % 3]))
        {
            let mut stage = Stage::on_ground(ground, &open(40, 40));
            let (middle, along) =
                (ground.place(at(20, 20)), Vec3::new(angle.cos(), 0.0, -angle.sin()) * ground.scale());
            let wall: Feature = match is_a_fence {
                true => Fence::new(FencePlace::Along(middle - 12.0 * along, middle + 12.0 * along)).into(),
                false => {
                    let size = Vec3::new(24.0, 4.0, 0.8) * ground.scale();
                    Area::blocker(Shape::Box { center: middle, size, yaw: angle }).into()
                }
            };
            let id = stage.grid.add(wall).unwrap();
            stage.grid.set_breakable(id, Some(Breakable::new(seconds(time)))).unwrap();
            let across = 5.0 * along.cross(Vec3::Y) + 2.0 * along;
            let ids = stage.add(&[middle - across]);
            stage.order(way, &ids, middle + across);
            let case = format!("{ground:?}, {way:?}, {angle}, fence {is_a_fence}, {time} s");
            stage.run(2.5);
            assert_eq!(stage.progress(ids[0]).breakable, (time < 2.0).then_some(id), "{case}: {:?}", stage.first());
            if time < 2.0 {
                assert!(stage.first().position.distance(middle) < 4.0 * ground.scale(), "{case}");
                stage.grid.remove(id).unwrap();
            }
            assert!(stage.time_to_arrive(ids[0]) < 6.0, "{case}");
        }
    }
}

#[test]
fn a_lure_draws_nobody_far_aside_from_a_march() {
    for ground in Ground::ALL {
        let mut stage = Stage::on_ground(ground, &open(60, 60));
        let ids = stage.add_on(ground, &[at(12, 5)]);
        let options = OrderOptions { is_interruptible: true, leash: Some(3.0 * ground.scale()), ..Default::default() };
        stage.command(&ids, ground.place(at(55, 5)), options);
        let mut lure = at(20, 6);
        stage.until(30.0, |stage| {
            let [x, z] = [Vec3::X, Vec3::Z].map(|axis| stage.first().position.dot(ground.place(axis)));
            let [x, z] = [x, z].map(|part| part / ground.scale().powi(2));
            lure.z += if x > 17.0 { 3.0 * FRAME as f32 } else { 0.0 };
            stage.chase(&[ground.place(lure)]);
            assert!(z < 5.5 + 2.0 * 3.0, "{ground:?}: {z}");
            stage.are_done(&ids)
        });
        let events = stage.events();
        let count = |kind| events.iter().filter(|&&event| event == kind).count();
        assert!(count(SwarmEventKind::Noticed) > 0 && count(SwarmEventKind::Noticed) == count(SwarmEventKind::Lost));
    }
}
