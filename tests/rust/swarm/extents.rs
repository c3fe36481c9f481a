//! Targets, destinations and orders that have a size and a reach.

use super::ground::Ground;
use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Target,
    Destination,
    Order,
}

fn everywhere() -> impl Iterator<Item = (Ground, Way)> {
    Ground::ALL.into_iter().flat_map(|ground| [Way::Target, Way::Destination, Way::Order].map(|way| (ground, way)))
}

const MIDDLE: Vec3 = Vec3::new(30.0, 0.0, 20.0);

impl Stage {
    fn attack(&mut self, way: Way, ids: &[AgentId], place: Vec3, extent: Extent) {
        let Self { grid, swarm, group } = self;
        match way {
            Way::Target => swarm.set_sized_targets(grid, *group, &[place], &[extent]).unwrap(),
            Way::Destination => swarm.set_sized_destinations(grid, ids, &vec![place; ids.len()], &[extent]).unwrap(),
            Way::Order => _ = self.command(ids, place, OrderOptions::default().with_extent(extent)),
        }
    }

    /// Where those who have arrived would be on tiles, from the middle.
    fn ring(&self, ground: Ground) -> Vec<(AgentId, Vec2)> {
        let arrived = self.agents().into_iter().filter(|agent| agent.state == AgentState::Arrived);
        arrived.map(|agent| (agent.id, on_tiles(ground, agent.position - ground.place(MIDDLE)))).collect()
    }
}

fn on_tiles(ground: Ground, offset: Vec3) -> Vec2 {
    Vec2::from([Vec3::X, Vec3::Z].map(|axis| offset.dot(ground.place(axis)) / ground.scale().powi(2)))
}

fn yaw_of(ground: Ground) -> f32 {
    let across = ground.place(Vec3::X);
    -across.z.atan2(across.x)
}

fn square(ground: Ground, side: f32) -> Extent {
    let side = side * ground.scale();
    Extent { shape: ExtentShape::Box { width: side, depth: side, yaw: yaw_of(ground) }, reach: 0.0 }
}

fn gap_to_square(offset: Vec2, side: f32) -> f32 {
    (offset.abs() - side / 2.0).max(Vec2::ZERO).length()
}

/// The widest angle, in degrees, in which nobody stands.
fn widest_opening(ring: &[(AgentId, Vec2)]) -> f32 {
    let mut angles: Vec<f32> = ring.iter().map(|place| place.1.to_angle().to_degrees()).collect();
    angles.sort_by(f32::total_cmp);
    angles.extend(angles.first().map(|first| first + 360.0));
    angles.windows(2).map(|pair| pair[1] - pair[0]).reduce(f32::max).unwrap_or(360.0)
}

fn castle(ground: Ground) -> Stage {
    Stage::on_ground(ground, &plan(50, 40, |x, z| !(26..34).contains(&x) || !(16..24).contains(&z)))
}

#[test]
fn an_army_from_one_side_fills_the_ring_and_the_rest_step_in() {
    for (ground, way) in everywhere() {
        let mut stage = castle(ground);
        let ids = stage.add_on(ground, &block(2..12, 15..25));
        stage.attack(way, &ids, ground.place(MIDDLE), square(ground, 8.0));
        stage.run(25.0);
        let ring = stage.ring(ground);
        // The walls are 32 long, and an agent is 0.6 wide.
        assert!(ring.len() >= 34 && widest_opening(&ring) < 25.0, "{ground:?}, {way:?}: {}", ring.len());
        let gap = ring.iter().map(|place| gap_to_square(place.1, 8.0)).fold(0.0, f32::max);
        // A radius, the stop distance and the slack make 0.7. Round a corner, whole cells keep them a little farther off.
        assert!(gap < 0.8, "{ground:?}, {way:?}: {gap}");
        for agent in ring.iter().map(|place| stage.agent(place.0)) {
            assert!(agent.facing.dot((ground.place(MIDDLE) - agent.position).normalize()) > 0.65, "{agent:?}");
        }
        let unrest = stage.unrest(2.0) / ground.scale();
        assert!(unrest < 0.1, "{ground:?}, {way:?}: {unrest}");

        let far_side: Vec<_> = ring.iter().filter(|place| place.1.x > 4.0).map(|place| place.0).collect();
        stage.swarm.remove_agents(&far_side).unwrap();
        stage.until(15.0, |stage| widest_opening(&stage.ring(ground)) < 25.0);
    }
}

#[test]
fn each_attacker_goes_to_the_side_before_it() {
    for (ground, way) in everywhere() {
        let mut stage = castle(ground);
        let starts = [at(14, 20), at(45, 20), at(30, 4), at(30, 35)];
        let ids = stage.add_on(ground, &starts);
        stage.attack(way, &ids, ground.place(MIDDLE), square(ground, 8.0));
        let time = stage.until(10.0, |stage| stage.ring(ground).len() == 4);
        assert!(time < 1.1 * 11.0 / 4.0, "{ground:?}, {way:?}: {time}");
    }
}

#[test]
fn archers_stop_in_range_and_in_sight() {
    for (ground, way) in everywhere() {
        for count in [1, 40] {
            // A wall hides the goal from where they come into range.
            let mut stage = Stage::on_ground(ground, &plan(50, 40, |x, z| x != 26 || !(17..23).contains(&z)));
            let ids = stage.add_on(ground, &block(4..12, 19..24)[..count]);
            let extent = Extent::disc(ground.scale()).with_reach(6.0 * ground.scale());
            stage.attack(way, &ids, ground.place(MIDDLE), extent);
            stage.until(20.0, |stage| stage.ring(ground).len() >= count.min(30));
            for (id, offset) in stage.ring(ground) {
                let is_hidden = offset.x < -4.0 && offset.y.abs() < -0.6 * offset.x;
                assert!(offset.length() < 7.5 && !is_hidden, "{ground:?}, {way:?}: {:?}", stage.agent(id));
            }
            assert!(count > 1 || stage.ring(ground)[0].1.length() > 4.5, "{ground:?}, {way:?}");
        }
    }
}

#[test]
fn a_blocker_is_surrounded_at_any_angle_and_followed_when_it_moves() {
    for (ground, way) in everywhere() {
        for yaw in [0.0, 0.5] {
            let mut stage = Stage::on_ground(ground, &open(50, 40));
            let size = Vec3::new(2.3, 3.0, 3.4) * ground.scale();
            let tower = |place| Area::blocker(Shape::Box { center: ground.place(place), size, yaw });
            let id = stage.grid.add(tower(at(15, 30))).unwrap();
            let ids = stage.add_on(ground, &block(2..8, 26..31));
            stage.attack(way, &ids, ground.place(at(15, 30)), Extent::blocker(id));
            stage.run(6.0);
            assert!(stage.ring(ground).len() >= 10, "{ground:?}, {way:?}: {:?}", stage.ring(ground).len());
            stage.grid.replace(id, tower(MIDDLE)).unwrap();
            stage.run(18.0);
            let ring = stage.ring(ground);
            assert!(ring.iter().all(|place| place.1.length() < 4.0), "{ground:?}, {way:?}: {ring:?}");
            assert!(widest_opening(&ring) < 50.0, "{ground:?}, {way:?}, {yaw}: {}", widest_opening(&ring));
            stage.grid.remove(id).unwrap();
            stage.run(12.0);
            let is_there = |agent: &AgentView| agent.position.distance(ground.place(at(15, 30))) < ground.scale();
            assert!(stage.agents().iter().any(is_there), "{ground:?}, {way:?}");
        }
    }
}

#[test]
fn a_miner_goes_to_the_side_of_a_wall_that_it_can_get_at() {
    for (ground, way) in everywhere() {
        // The rock's near side lies in a cave with no way in.
        let is_rock = |x, z| (x == 30 || x == 20) && z < 30 || z == 29 && (20..30).contains(&x);
        let mut stage = Stage::on_ground(ground, &plan(40, 36, |x, z| !is_rock(x, z)));
        let ids = stage.add_on(ground, &[at(5, 20)]);
        stage.attack(way, &ids, ground.place(at(30, 20)), square(ground, 1.0));
        stage.until(20.0, |stage| stage.first().state == AgentState::Arrived);
        let offset = on_tiles(ground, stage.first().position - ground.place(at(30, 20)));
        assert!(offset.x > 0.0 && gap_to_square(offset, 1.0) < 0.85, "{ground:?}, {way:?}: {offset}");
    }
}

#[test]
fn a_horde_surrounds_a_player_that_has_run_from_it() {
    for (ground, way) in everywhere().filter(|both| both.1 != Way::Order) {
        let mut stage = Stage::on_ground(ground, &open(50, 40));
        let ids = stage.add_on(ground, &block(2..7, 17..23));
        for frame in 0..900 {
            let position = ground.place(MIDDLE - Vec3::X * (20.0 - frame as f32 / 30.0).max(0.0));
            stage.swarm.set_discs(&stage.grid, &[Disc { position, radius: ground.scale() }]).unwrap();
            stage.attack(way, &ids, position, Extent::disc(ground.scale()));
            stage.step(FRAME);
            let lag = stage.agents().iter().map(|it| it.position.distance(position)).fold(0.0, f32::max);
            assert!(frame != 480 || lag < 11.0 * ground.scale(), "{ground:?}, {way:?}: {lag}");
        }
        let ring = stage.ring(ground);
        assert!(ring.len() >= 8 && widest_opening(&ring) < 70.0, "{ground:?}, {way:?}: {ring:?}");
    }
}

#[test]
fn a_siege_goes_on_alike_after_a_save_and_a_rollback() {
    for (ground, way) in everywhere().filter(|both| both.0 != Ground::Scaled) {
        let mut stage = castle(ground);
        let ids = stage.add_on(ground, &block(14..22, 16..24));
        stage.attack(way, &ids, ground.place(MIDDLE), square(ground, 8.0).with_reach(0.5));
        for _ in 0..6 {
            stage.assert_replays(0.9);
        }
    }
}

#[test]
fn a_bad_extent_or_leash_is_refused_and_changes_nothing() {
    let mut stage = Stage::planned(20, 20, |_, _| true);
    let ids = stage.add(&block(1..2, 1..3));
    let fence = stage.grid.add(Fence::between(Cell::flat(3, 0), Cell::flat(4, 0))).unwrap();
    let Stage { grid, swarm, group } = &mut stage;
    let (before, places, plain) = (swarm.checksum(), [at(9, 9); 2], OrderOptions::default());
    for (extent, cause) in [
        (Extent::disc(-1.0), "radius"),
        (Extent::rectangle(f32::NAN, 1.0), "width"),
        (Extent::rectangle(1.0, f32::INFINITY), "depth"),
        (Extent::default().with_reach(-0.1), "reach"),
        (Extent::disc(90_000.0), "cells"),
        (Extent::blocker(fence), "not a blocker"),
        (Extent::blocker(FeatureId(12345)), "feature"),
    ] {
        assert_refused(swarm.set_sized_targets(grid, *group, &places, &[Extent::default(), extent]), cause);
        assert_refused(swarm.set_sized_destinations(grid, &ids, &places, &[extent]), cause);
        assert_refused(swarm.order_move(grid, &ids, places[0], &plain.with_extent(extent)), cause);
    }
    assert_refused(swarm.set_sized_targets(grid, *group, &places, &[Extent::default(); 3]), "3 extents");
    for leash in [-1.0, f32::NAN] {
        assert_refused(swarm.order_move(grid, &ids, places[0], &OrderOptions { leash: Some(leash), ..plain }), "leash");
    }
    assert_eq!(swarm.checksum(), before);
}

#[test]
fn archers_shoot_over_a_moat_but_not_through_a_fence() {
    let is_moat = |x: i32, z: i32| (2..4).contains(&(x - 30).abs().max((z - 20).abs()));
    for (ground, way) in everywhere() {
        let mut stage = Stage::on_ground(ground, &plan(50, 40, |x, z| !is_moat(x, z)).replace('#', "_"));
        let ids = stage.add_on(ground, &block(4..8, 19..24));
        stage.attack(way, &ids, ground.place(MIDDLE), Extent::default().with_reach(7.0 * ground.scale()));
        stage.until(20.0, |stage| stage.ring(ground).len() == ids.len());
    }
    let mut stage = Stage::planned(50, 40, |_, _| true);
    stage.grid.add(Fence::new(FencePlace::Along(Vec3::new(27.0, 0.0, 0.0), Vec3::new(27.0, 0.0, 30.0)))).unwrap();
    let ids = stage.add(&[at(4, 20)]);
    stage.attack(Way::Target, &ids, MIDDLE, Extent::default().with_reach(7.0));
    stage.until(20.0, |stage| stage.first().state == AgentState::Arrived && stage.first().position.x > 27.0);
}

#[test]
fn an_archer_goes_round_a_wall_that_is_put_up_before_it() {
    for (ground, way) in everywhere() {
        let mut stage = Stage::on_ground(ground, &open(50, 40));
        let ids = stage.add_on(ground, &[at(10, 20)]);
        stage.attack(way, &ids, ground.place(MIDDLE), Extent::default().with_reach(6.0 * ground.scale()));
        stage.run(5.0);
        let size = Vec3::new(1.0, 8.0, 10.0) * ground.scale();
        let wall = Shape::Box { center: ground.place(at(27, 20)), size, yaw: yaw_of(ground) };
        stage.grid.add(Area::blocker(wall)).unwrap();
        stage.run(8.0);
        assert!(stage.ring(ground).iter().any(|place| place.1.y.abs() > 3.0), "{ground:?}, {way:?}");
    }
}

#[test]
fn swordsmen_pass_the_archers_who_came_first() {
    for (ground, way) in everywhere() {
        for count in [1, 4] {
            let mut stage = Stage::on_ground(ground, &open(50, 40));
            let archers = stage.add_on(ground, &block(10..13, 18..23));
            let giant = Extent::disc(ground.scale());
            stage.attack(Way::Destination, &archers, ground.place(MIDDLE), giant.with_reach(4.0 * ground.scale()));
            stage.run(10.0);
            let ids = stage.add_on(ground, &block(10..11, 19..19 + count));
            stage.attack(way, &ids, ground.place(MIDDLE), giant);
            stage.until(20.0, |stage| ids.iter().all(|&id| stage.agent(id).state == AgentState::Arrived));
        }
    }
}

#[test]
fn those_who_cannot_get_to_a_free_place_come_to_rest() {
    let map = plan(30, 30, |x, z| x != 15 || [8, 9, 20, 21].contains(&z));
    let goals = [(8.4, 1.1, 0.3, 0.0), (17.1, 16.5, 0.1, 0.0), (18.4, 25.8, 1.3, 1.7), (14.4, 16.7, 0.5, 0.0)];
    for ((ground, way), (x, z, radius, reach)) in everywhere().flat_map(|it| goals.map(|goal| (it, goal))) {
        let mut stage = Stage::on_ground(ground, &map);
        let ids = stage.add_on(ground, &block(2..5, 2..4));
        let extent = Extent::disc(radius * ground.scale()).with_reach(reach * ground.scale());
        stage.attack(way, &ids, ground.place(Vec3::new(x, 0.0, z)), extent);
        stage.run(60.0);
        assert!(stage.unrest(2.0) / ground.scale() < 0.1, "{ground:?}, {way:?}, {x}: {:?}", stage.stragglers());
    }
}

#[test]
fn a_shorter_stop_distance_draws_the_ring_in() {
    for (ground, way) in everywhere() {
        let mut stage = Stage::on_ground(ground, &open(50, 40));
        let ids = stage.add_on(ground, &[at(15, 20)]);
        stage.attack(way, &ids, ground.place(MIDDLE), Extent::disc(2.0 * ground.scale()));
        for stop in [5.0, 3.0, 0.25] {
            let options = GroupOptions { stop_distance: stop * ground.scale(), ..ground.group().unwrap() };
            stage.swarm.set_group_options(stage.group, options).unwrap();
            stage.run(4.0);
            assert!(stage.ring(ground)[0].1.length() < 2.5 + stop, "{ground:?}, {way:?}, {stop}");
        }
        stage.assert_replays(1.0);
    }
}

#[test]
fn an_order_that_fails_is_not_at_its_goal() {
    for ground in Ground::ALL {
        let mut stage = Stage::on_ground(ground, &plan(30, 6, |x, _| x != 15));
        let ids = stage.add_on(ground, &[at(3, 3)]);
        stage.attack(Way::Order, &ids, ground.place(at(25, 3)), Extent::disc(ground.scale()));
        stage.run(8.0);
        stage.assert_replays(1.0);
        assert_eq!(stage.progress(ids[0]).arrival, Arrival::AsNearAsPossible);
    }
}

#[test]
fn a_crowd_stands_still_before_a_gate_wherever_it_is_bound() {
    for (ground, is_ordered) in Ground::ALL.into_iter().flat_map(|ground| [(ground, false), (ground, true)]) {
        let mut stage = Stage::on_ground(ground, &plan(50, 30, |x, z| !(24..26).contains(&x) || (14..16).contains(&z)));
        let size = Vec3::new(2.0, 4.0, 2.0) * ground.scale();
        let gate = Shape::Box { center: ground.place(Vec3::new(25.0, 0.0, 15.0)), size, yaw: yaw_of(ground) };
        let gate = stage.grid.add(Area::blocker(gate)).unwrap();
        stage.grid.set_breakable(gate, Some(Breakable::new(seconds(3.0)))).unwrap();
        let ids = stage.add_on(ground, &block(4..9, 11..17));
        if is_ordered {
            stage.command(&ids, ground.place(at(40, 15)), OrderOptions::default());
        } else {
            (0..).zip(&ids).for_each(|(n, &id)| stage.send(&[id], ground.place(at(35 + n % 5 * 2, 6 + n / 5 * 3))));
        }
        stage.run(30.0);
        assert!(stage.unrest(10.0) / ground.scale() < 2.0, "{ground:?}, {is_ordered}");
        assert!(stage.agents().iter().any(|agent| agent.state == AgentState::Breaking));
    }
}

#[test]
fn one_that_is_built_over_gets_out() {
    for ground in Ground::ALL {
        let mut stage = Stage::on_ground(ground, &open(50, 40));
        stage.add_on(ground, &[MIDDLE]);
        let size = Vec3::splat(5.0) * ground.scale();
        stage.grid.add(Area::blocker(Shape::cuboid(ground.place(MIDDLE), size))).unwrap();
        stage.run(1.0);
        assert_eq!(stage.first().state, AgentState::Idle, "{ground:?}");
    }
}
