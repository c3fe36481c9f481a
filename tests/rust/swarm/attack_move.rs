//! Interruptible orders past a target that a wall is in the way of.

use super::*;

const TARGET: Vec3 = Vec3::new(30.5, 0.0, 6.5);
const FAR_END: Vec3 = Vec3::new(57.5, 0.0, 2.5);

/// Where the wall's only gap begins. It is three wide.
const BY_THE_TARGET: i32 = 32;
const FAR_BEHIND: i32 = 1;

/// A yard of 60 × 10 with a wall along z = 4.5: as tiles, baked, and baked with the grid turned against it.
fn yards(gap: i32) -> [Grid; 3] {
    let baked = |yaw: f32| {
        let mut grid = Grid::for_bodies(&[Body::new(0.3, 1.8)], Layout::default()).unwrap();
        let [x_axis, z_axis] = [Vec3::X, Vec3::Z].map(|axis| axis.rotate_y(yaw));
        grid.set_transform(Transform { x_axis, z_axis, ..Transform::at(Vec3::ZERO) }).unwrap();
        let mut scenery = Scenery::new();
        for [least, most] in [[[0, -1, 0], [60, 0, 10]], [[0, 0, 4], [gap, 3, 5]], [[gap + 3, 0, 4], [60, 3, 5]]] {
            let [least, most] = [least, most].map(|corner| Vec3::from(corner.map(|part| part as f32)));
            scenery.add(Collider::new(Geometry::Box(most - least)).at(least.midpoint(most))).unwrap();
        }
        grid.bake_scenery(&scenery, &BakeRequest::default()).unwrap();
        grid
    };
    [level(&plan(60, 10, |x, z| z != 4 || (gap..gap + 3).contains(&x))), baked(0.0), baked(0.6)]
}

/// Each yard with a group that has an aggro range, and with one that has none.
fn stages(gap: i32, options: GroupOptions) -> impl Iterator<Item = Stage> {
    [None, Some(8.0)]
        .into_iter()
        .flat_map(move |aggro_range| yards(gap).map(|grid| Stage::on(grid, GroupOptions { aggro_range, ..options })))
}

impl Stage {
    fn shut_door(&mut self) -> FeatureId {
        self.grid.add(Area::blocker(Shape::cuboid(at(BY_THE_TARGET + 1, 4), Vec3::new(4.0, 2.0, 1.0)))).unwrap()
    }

    fn attack_move(&mut self, place: Vec3) -> AgentId {
        let id = self.add_one(at(12, 2));
        self.chase(&[TARGET]);
        self.command(&[id], place, OrderOptions { is_interruptible: true, ..OrderOptions::default() });
        id
    }

    #[track_caller]
    fn assert_marches_past(&mut self, id: AgentId) {
        self.until(13.0, |stage| {
            assert!(!stage.order_of(id).is_interrupted);
            stage.are_done(&[id])
        });
        assert_eq!(self.events(), [SwarmEventKind::Arrived, SwarmEventKind::OrderDone]);
    }

    #[track_caller]
    fn assert_attacks(&mut self, id: AgentId, target: Vec3, within: f32) {
        self.until(12.0, |stage| stage.order_of(id).is_interrupted && stage.agent(id).state == AgentState::Arrived);
        self.run(2.0);
        assert!(self.order_of(id).is_interrupted);
        assert!(self.agent(id).position.distance(target) < within, "{:?}", self.agent(id));
    }
}

#[test]
fn a_target_that_is_walled_in_is_marched_past() {
    for mut stage in stages(BY_THE_TARGET, GroupOptions::default()) {
        stage.shut_door();
        let id = stage.attack_move(FAR_END);
        stage.assert_marches_past(id);
    }
}

#[test]
fn a_target_that_only_a_long_way_round_leads_to_is_marched_past() {
    for mut stage in stages(FAR_BEHIND, GroupOptions::default()) {
        let id = stage.attack_move(FAR_END);
        stage.assert_marches_past(id);
    }
}

#[test]
fn a_target_round_a_corner_is_attacked() {
    for mut stage in stages(BY_THE_TARGET, GroupOptions::default()) {
        let id = stage.attack_move(FAR_END);
        stage.until(10.0, |stage| stage.order_of(id).is_interrupted);
        assert!(stage.agent(id).position.x < TARGET.x, "it has waited to see the target");
        stage.assert_attacks(id, TARGET, 1.0);
    }
}

#[test]
fn a_chase_is_given_up_when_the_door_shuts() {
    for mut stage in stages(BY_THE_TARGET, GroupOptions::default()) {
        let id = stage.attack_move(FAR_END);
        stage.until(10.0, |stage| stage.order_of(id).is_interrupted);
        stage.shut_door();
        stage.until(12.0, |stage| stage.are_done(&[id]));
    }
}

#[test]
fn a_guard_attacks_when_the_door_opens_even_after_a_save() {
    for mut stage in stages(BY_THE_TARGET, GroupOptions::default()) {
        let door = stage.shut_door();
        let id = stage.attack_move(at(29, 2));
        stage.assert_marches_past(id);
        stage.run(3.0);
        let checksum = stage.swarm.checksum();
        stage.swarm = Swarm::load(&stage.grid, &stage.swarm.save(&stage.grid).unwrap()).unwrap();
        assert_eq!(stage.swarm.checksum(), checksum);
        stage.grid.remove(door).unwrap();
        stage.assert_attacks(id, TARGET, 1.0);
    }
}

#[test]
fn a_target_that_is_walled_in_does_not_hide_one_that_is_not() {
    for mut stage in stages(BY_THE_TARGET, GroupOptions::default()) {
        stage.shut_door();
        let id = stage.attack_move(at(30, 3));
        stage.assert_marches_past(id);
        stage.chase(&[TARGET, at(35, 1)]);
        stage.assert_attacks(id, at(35, 1), 1.0);
    }
}

#[test]
fn a_door_that_can_be_broken_is_no_reason_to_march_past() {
    for mut stage in stages(BY_THE_TARGET, GroupOptions::default()) {
        let door = stage.shut_door();
        stage.grid.set_breakable(door, Some(Breakable::new(seconds(2.0)))).unwrap();
        let id = stage.attack_move(FAR_END);
        stage.until(10.0, |stage| stage.progress(id).breakable == Some(door));
    }
}

#[test]
fn an_archer_steps_up_to_the_wall_and_shoots_over_it() {
    let archers = GroupOptions { stop_distance: 3.5, stop_needs_sight: false, ..GroupOptions::default() };
    for mut stage in stages(BY_THE_TARGET, archers) {
        stage.shut_door();
        let id = stage.attack_move(FAR_END);
        stage.assert_attacks(id, TARGET, 4.0);
    }
}
