//! What agents take from their group.

use super::*;

/// Open ground, a group's mover on it, and the radius that its agents should have.
fn grounds() -> Vec<(Grid, Mover, f32)> {
    let scaled =
        |side| level_with(GridOptions { cell_size: Vec3::splat(side), ..GridOptions::default() }, &open(240, 60));
    let mut baked = Grid::for_bodies(&[Body { radius: 1.0, ..Body::default() }], Layout::default()).unwrap();
    let mut scenery = Scenery::new();
    let corners = [[0.0, 0.0], [0.0, 24.0], [80.0, 24.0], [80.0, 0.0]].map(|[x, z]| Vec3::new(x, 0.0, z));
    scenery.add(Collider::new(Geometry::Hull(&[corners, corners.map(|corner| corner - Vec3::Y)].concat()))).unwrap();
    baked.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
    vec![
        (scaled(1.0), mover(9.0), 0.3),
        (scaled(1.0), Mover { shape: MoverShape::Square(3), ..mover(2.0) }, 0.9),
        (scaled(0.25), mover(1.5), 0.075),
        (scaled(16.0), mover(64.0), 4.8),
        (baked, mover(6.0), 1.0),
    ]
}

impl Stage {
    /// That of an agent which is sent far along x.
    fn top_speed(&mut self, id: AgentId) -> f32 {
        self.send(&[id], self.agent(id).position + Vec3::X * 1000.0);
        self.run(0.5);
        self.agent(id).velocity.length()
    }

    /// That of two agents alike, by how far they part when one is put on the other.
    fn radius_at_rest(&mut self, ids: &[AgentId]) -> f32 {
        self.swarm.set_positions(&self.grid, &ids[1..], &[self.agent(ids[0]).position]).unwrap();
        self.run(6.0);
        self.agent(ids[0]).position.distance(self.agent(ids[1]).position) / 2.0
    }
}

#[track_caller]
fn assert_about(found: f32, expected: f32) {
    assert!((found / expected - 1.0).abs() < 0.1, "{found} instead of {expected}");
}

#[test]
fn agents_have_the_speed_and_the_radius_of_their_groups_mover() {
    for (grid, mover, radius) in grounds() {
        let mut stage = Stage::on(grid, GroupOptions { mover, ..GroupOptions::default() });
        let ids = stage.add(&[6.0, 14.0].map(|x| Vec3::new(x, 0.0, 10.0) * radius));
        assert_about(stage.radius_at_rest(&ids), radius);
        stage.swarm.remove_agents(&ids[..1]).unwrap();
        assert_about(stage.top_speed(ids[1]), mover.speed.get());
    }
}

#[test]
fn agents_of_the_default_group_walk_at_four() {
    let mut stage = Stage::drawn(&open(30, 3));
    let id = stage.add_one(at(1, 1));
    assert_about(stage.top_speed(id), 4.0);
}

#[test]
fn agents_that_are_regrouped_change_in_all_but_what_is_their_own_even_after_a_load() {
    let mut stage = Stage::on(level(&open(100, 30)), GroupOptions::default());
    let plain = stage.add(&[at(5, 5), at(9, 5)]);
    let options = AgentOptions { radius: Some(0.4), speed: Speed::new(2.0).ok(), ..AgentOptions::new(stage.group) };
    let own = stage.swarm.add_agents(&stage.grid, &options, &[at(5, 20), at(9, 20)]).unwrap();
    stage.swarm.set_speeds(&plain[..1], &[3.0]).unwrap();
    stage.swarm = Swarm::load(&stage.grid, &stage.swarm.save(&stage.grid).unwrap()).unwrap();

    let giants =
        GroupOptions { mover: Mover { shape: MoverShape::Square(3), ..mover(7.0) }, ..GroupOptions::default() };
    let giants = stage.swarm.add_group(&stage.grid, giants).unwrap();
    stage.swarm.set_group(&stage.grid, &stage.ids(), giants).unwrap();
    assert_about(stage.radius_at_rest(&plain), 0.9);
    assert_about(stage.radius_at_rest(&own), 0.4);
    assert_about(stage.top_speed(plain[1]), 7.0);
    assert_about(stage.top_speed(plain[0]), 3.0);
    assert_about(stage.top_speed(own[1]), 2.0);

    stage.swarm.clear_speeds(&own).unwrap();
    assert_about(stage.top_speed(own[1]), 7.0);
    stage.swarm.set_group(&stage.grid, &stage.ids(), stage.group).unwrap();
    assert_about(stage.top_speed(own[1]), 4.0);
}

#[test]
fn an_attack_move_with_no_aggro_range_turns_only_on_a_target_that_is_near() {
    for (grid, mover, radius) in grounds() {
        let place = |x: f32, z: f32| Vec3::new(x, 0.0, z) * radius;
        let mut stage = Stage::on(grid, GroupOptions { mover, ..GroupOptions::default() });
        let id = stage.add_one(place(5.0, 5.0));
        stage.chase(&[place(70.0, 18.0)]);
        stage.command(&[id], place(75.0, 5.0), OrderOptions { is_interruptible: true, ..OrderOptions::default() });
        stage.until(40.0, |stage| stage.order_of(id).is_interrupted);
        let radii = stage.agent(id).position.distance(place(70.0, 18.0)) / radius;
        assert!((17.0..24.0).contains(&radii), "{radii}");

        stage.chase(&[place(3.0, 18.0)]);
        stage.until(1.0, |stage| !stage.order_of(id).is_interrupted);
        stage.until(40.0, |stage| stage.are_done(&[id]));
    }
}

#[test]
fn a_goal_that_cannot_be_placed_fails_no_batch() {
    for lost in [Vec3::new(-500.0, 0.0, 1.5), Vec3::new(1.5, 1e12, 1.5), Vec3::new(-1e30, -1e30, 0.0)] {
        let mut stage = Stage::drawn(&open(30, 9));
        let ids = stage.add(&block(3..4, 0..6));
        stage.chase(&[lost, at(8, 0)]);
        stage.swarm.set_destinations(&stage.grid, &ids[1..3], &[at(25, 4), lost]).unwrap();
        stage.command(&ids[3..5], lost, OrderOptions::default());
        stage.swarm.order_patrol(&stage.grid, &ids[5..], &[at(20, 8), lost], &OrderOptions::default()).unwrap();
        stage.run(10.0);
        assert!(stage.agent(ids[1]).position.distance(at(25, 4)) < 0.6);
        assert_ne!(stage.progress(ids[0]).arrival, Arrival::Pending);
        let loaded = Swarm::load(&stage.grid, &stage.swarm.save(&stage.grid).unwrap()).unwrap();
        assert_eq!(loaded.checksum(), stage.swarm.checksum());
    }
}
