//! Crowds keep off ground that they dislike.

use super::ground::Ground;
use super::*;

/// Open ground with fire between these corners.
fn with_fire(ground: Ground, dislike: f32, [low, high]: [Vec3; 2]) -> (Stage, impl Fn(Vec3) -> bool) {
    let mut grid = ground.build(&open(50, 30)).unwrap();
    let across = ground.place(Vec3::X);
    let size = (high - low).with_y(2.0) * ground.scale();
    let shape = Shape::Box { center: ground.place(low.midpoint(high)), size, yaw: -across.z.atan2(across.x) };
    grid.add(Area { effect: Effect::Cover(Surface { tags: 2, ..Surface::default() }), ..Area::blocker(shape) })
        .unwrap();
    grid.set_tag_costs(&[TagCost::new(1, 2).with_dislike(dislike)]).unwrap();
    let group = ground.group().unwrap();
    let burns = move |position: Vec3| {
        let [x, z] = [Vec3::X, Vec3::Z].map(|axis| position.dot(ground.place(axis)) / ground.scale().powi(2));
        (low.x..high.x).contains(&x) && (low.z..high.z).contains(&z)
    };
    (Stage::on(grid, GroupOptions { mover: Mover { keys: 1, ..group.mover }, ..group }), burns)
}

const PYRE: [Vec3; 2] = [Vec3::new(20.0, 0.0, 10.0), Vec3::new(26.0, 0.0, 18.0)];

#[test]
fn a_crowd_goes_round_fire_and_comes_to_rest_beside_it() {
    for (ground, dislike) in Ground::ALL.into_iter().flat_map(|ground| [(ground, 4.0), (ground, 50.0)]) {
        for way in [Some(Order::ByTarget), Some(Order::ByDestination), None] {
            let (mut stage, burns) = with_fire(ground, dislike, PYRE);
            let (ids, goal) = (stage.add_on(ground, &block(2..12, 10..18)), ground.place(at(27, 17)));
            match way {
                Some(way) => stage.order(way, &ids, goal),
                None => _ = stage.command(&ids, goal, OrderOptions::default()),
            }
            for _ in 0..1500 {
                stage.step(FRAME);
                let burnt = stage.agents().into_iter().find(|agent| burns(agent.position));
                assert!(burnt.is_none(), "{ground:?}, {dislike}, {way:?}: {burnt:?}");
            }
            let is_near = |agent: &AgentView| agent.position.distance(goal) < 11.0 * ground.scale();
            assert!(stage.agents().iter().all(is_near), "{ground:?}, {way:?}: {:?}", stage.stragglers());
            assert!(way.is_some() || stage.are_done(&ids), "{ground:?}: {:?}", stage.stragglers());
        }
    }
}

#[test]
fn fire_is_entered_where_there_is_no_other_way_and_by_a_knock() {
    for (ground, way) in Ground::ALL.into_iter().flat_map(|ground| BOTH_ORDERS.map(|way| (ground, way))) {
        for (width, goal) in [(1.0, at(40, 20)), (6.0, at(40, 20)), (6.0, at(23, 20))] {
            let strip = [Vec3::new(20.0, 0.0, -1.0), Vec3::new(20.0 + width, 0.0, 31.0)];
            let (mut stage, _) = with_fire(ground, 10.0, strip);
            let ids = stage.add_on(ground, &[at(10, 20)]);
            stage.order(way, &ids, ground.place(goal));
            let time = stage.time_to_arrive(ids[0]);
            assert!(time < 1.1 * f64::from(goal.x - 10.5) / 4.0, "{ground:?}, {way:?}, {width}, {goal}: {time}");
        }
        let (mut stage, burns) = with_fire(ground, 10.0, PYRE);
        let ids = stage.add_on(ground, &[at(19, 14)]);
        stage.swarm.add_impulses(&stage.grid, &ids, &[ground.place(Vec3::X * 8.0)]).unwrap();
        stage.run(1.0);
        assert!(burns(stage.first().position), "{ground:?}");
    }
}
