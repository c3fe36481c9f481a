//! Followers on a grid that moves, held to their twins on one that lies still.

use glam::{DAffine3, DQuat, DVec3};

use super::grounds::Ground;
use super::*;

const FAR_OFF: DVec3 = DVec3::new(9000.0, 20.0, -7000.0);

/// It sails, turns, pitches and rolls.
fn pose(port: DVec3, frame: usize) -> DAffine3 {
    let time = frame as f64 * f64::from(FRAME);
    let heel = DQuat::from_rotation_x(0.3 * time.sin()) * DQuat::from_rotation_z(0.2 * (1.7 * time).cos());
    let position = port + DVec3::new(7.0 * time, time.sin(), 3.0 * time);
    DAffine3::from_rotation_translation(DQuat::from_rotation_y(1.0 + 0.4 * time) * heel, position)
}

/// A level, whose places are given as they were before it first moved.
struct Ship {
    ground: Ground,
    as_built: Transform,
    pose: DAffine3,
}

impl Ship {
    fn new(ground: Ground) -> Self {
        Self { as_built: ground.grid.transform(), ground, pose: DAffine3::IDENTITY }
    }

    fn move_to(&mut self, pose: DAffine3) {
        self.pose = pose;
        let Transform { x_axis, y_axis, z_axis, origin } = self.as_built;
        let [x_axis, y_axis, z_axis] = [x_axis, y_axis, z_axis].map(|axis| self.turned(axis));
        self.ground.grid.set_transform(Transform { x_axis, y_axis, z_axis, origin: self.in_world(origin) }).unwrap();
    }

    fn in_world(&self, place: Vec3) -> Vec3 {
        self.pose.transform_point3(place.as_dvec3()).as_vec3()
    }

    fn turned(&self, vector: Vec3) -> Vec3 {
        self.pose.transform_vector3(vector.as_dvec3()).as_vec3()
    }

    fn follower_for(&self, goal: Vec3) -> Follower {
        let options = FollowerOptions { mover: self.ground.mover, ..FollowerOptions::default() };
        let mut follower = Follower::new(options).unwrap();
        follower.set_destination(self.in_world(goal)).unwrap();
        follower.move_with(&self.ground.grid);
        follower
    }

    fn step(&self, follower: &mut Follower, feet: &mut Vec3) -> Steering {
        let time = seconds(FRAME.into());
        let steering = follower.step(&self.ground.grid, self.in_world(*feet), Footing::Weightless, time).unwrap();
        *feet += self.pose.inverse().transform_vector3(steering.velocity.as_dvec3()).as_vec3() * FRAME;
        steering
    }
}

/// Three turned decks, with a gap to jump between each and the next.
fn split_deck() -> Ground {
    let mut scene = Scene::new(0.4, Vec2::ZERO);
    for least in [0.0, 5.0, 10.0] {
        scene.add_ground([least, least + 4.0], [0.0, 4.0]);
    }
    let grid = scene.bake(Body { drop_height: 3.0, ..Body::default().with_jump_height(1.2) });
    Ground { name: "split deck".into(), seed: 0, grid, mover: mover(3.0) }
}

fn ships() -> impl Iterator<Item = Ship> {
    Ground::of_each_kind(1).into_iter().chain([split_deck()]).map(Ship::new)
}

fn trips(ship: &Ship) -> Vec<[Vec3; 2]> {
    ship.ground.routes(4).map(|route| [0, route.points().len() - 1].map(|end| route.points()[end].position)).collect()
}

/// The events of a trip, and of the second after it, each with its frame.
fn log_of(mut step: impl FnMut(usize) -> Steering) -> Vec<(FollowerEvents, usize)> {
    let mut log = Vec::new();
    let mut end = 3000;
    let mut frame = 0;
    while frame < end {
        let events = step(frame).events;
        if events.contains(FollowerEvents::ARRIVED) {
            end = end.min(frame + 60);
        }
        log.extend((events - FollowerEvents::POINT_REACHED).iter().map(|event| (event, frame)));
        frame += 1;
    }
    log
}

#[test]
fn a_follower_crosses_a_ship_under_way_as_it_does_one_in_port() {
    let mut leaps = 0;
    for mut ship in ships() {
        for [start, goal] in trips(&ship) {
            ship.move_to(DAffine3::IDENTITY);
            let (mut follower, mut feet) = (ship.follower_for(goal), start);
            let in_port = log_of(|_| ship.step(&mut follower, &mut feet));
            leaps += in_port.iter().filter(|entry| entry.0 == FollowerEvents::LEAP_ENDED).count();
            for (port, is_told_again) in [(DVec3::ZERO, false), (DVec3::ZERO, true), (FAR_OFF, false), (FAR_OFF, true)]
            {
                let name = format!("{}, from {start}, off {port}, told again: {is_told_again}", ship.ground.name);
                let (mut follower, mut feet) = (ship.follower_for(goal), start);
                let mut has_arrived = false;
                let under_way = log_of(|frame| {
                    ship.move_to(pose(port, frame));
                    // Each call after it has arrived would be answered.
                    if is_told_again && !has_arrived {
                        follower.set_destination(ship.in_world(goal)).unwrap();
                    }
                    let steering = ship.step(&mut follower, &mut feet);
                    has_arrived |= steering.events.contains(FollowerEvents::ARRIVED);
                    steering
                });
                assert_eq!(under_way.len(), in_port.len(), "{name}: {under_way:?} against {in_port:?}");
                for (sailing, still) in under_way.iter().zip(&in_port) {
                    assert_eq!(sailing.0, still.0, "{name}");
                    assert!(sailing.1.abs_diff(still.1) <= 3, "{name}: {under_way:?} against {in_port:?}");
                }
                assert!(feet.distance(goal) < 0.2, "{name}: it ends at {feet}");
                assert!(follower.destination().unwrap().distance(ship.in_world(goal)) < 0.005, "{name}");
            }
        }
    }
    assert!(leaps > 0);
}

#[test]
fn a_route_does_not_creep_over_the_deck_on_a_long_voyage() {
    let mut ship = Ship::new(split_deck());
    let [mut feet, goal] = [2.0, 12.0].map(|x| on_the_ground(Vec2::from_angle(0.4).rotate(Vec2::new(x, 2.0))));
    let mut follower = ship.follower_for(goal);
    ship.step(&mut follower, &mut feet);
    let in_port = follower.route().clone();
    assert!(in_port.points().iter().any(|point| point.gait == Gait::Jump));
    for frame in 0..20_000 {
        ship.move_to(pose(FAR_OFF, frame));
        follower.move_with(&ship.ground.grid);
    }
    for (now, then) in follower.route().points().iter().zip(in_port.points()) {
        assert!(now.position.distance(ship.in_world(then.position)) < 0.005, "{now:?}");
        assert!(now.launch.distance(ship.turned(then.launch)) < 0.001, "{now:?}");
    }
}

#[test]
fn a_follower_that_is_saved_under_way_goes_on_with_the_same_bits() {
    for mut ship in ships() {
        for [mut feet, goal] in trips(&ship) {
            let (mut follower, mut loaded) = (ship.follower_for(goal), ship.follower_for(goal));
            for frame in 0..300 {
                // The ship has moved since the last step.
                ship.move_to(pose(FAR_OFF, frame));
                loaded = Follower::load(&ship.ground.grid, &loaded.save(&ship.ground.grid).unwrap()).unwrap();
                let steering = ship.step(&mut loaded, &mut { feet });
                assert_eq!(steering, ship.step(&mut follower, &mut feet), "{}, frame {frame}", ship.ground.name);
                assert_eq!(loaded.checksum(), follower.checksum(), "{}, frame {frame}", ship.ground.name);
            }
        }
    }
}

#[test]
fn a_destination_that_is_given_in_every_frame_stays_behind() {
    let (mut grid, mut follower, mut feet) = (level(&open(40, 3)), Follower::default(), at(30, 1));
    for frame in 0..1200 {
        let origin = Vec3::X * 0.005 * frame as f32;
        grid.set_transform(Transform::at(origin)).unwrap();
        follower.set_destination(at(28, 1)).unwrap();
        let steering = follower.step(&grid, origin + feet, Footing::Weightless, seconds(FRAME.into())).unwrap();
        feet += steering.velocity * FRAME;
    }
    assert!(feet.distance(at(22, 1)) < 1.2, "{feet}");
}
