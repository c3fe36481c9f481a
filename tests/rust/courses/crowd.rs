//! Twenty solid bodies on one trip. Each sets out when the start is free, and leaves when it has arrived.

use wendway::*;

use super::character::Character;
use super::course::{Course, Ground};
use super::generator::generate;
use super::simulation::Survey;
use super::solid::Solid;
use super::{route_for, seeds, some_trips};
use crate::support::seconds;

const COUNT: usize = 20;
const FRAME: f32 = 1.0 / 30.0;

struct Crowd<'a> {
    course: &'a Course,
    grid: &'a Grid,
    swarm: Swarm,
    group: GroupId,
    bodies: Vec<(AgentId, Character)>,
    goals: Vec<Vec3>,
    arrived: usize,
    /// Where those were that climbed in the last step.
    climbers: Vec<(Vec3, f32)>,
}

impl<'a> Crowd<'a> {
    fn new(course: &'a Course, grid: &'a Grid) -> Self {
        let mut swarm = Swarm::new(SwarmOptions::default()).unwrap();
        let group = swarm.add_group(grid, GroupOptions { mover: course.mover(), ..GroupOptions::default() }).unwrap();
        Self { course, grid, swarm, group, bodies: Vec::new(), goals: Vec::new(), arrived: 0, climbers: Vec::new() }
    }

    /// The level ways from a place to the bodies that reach to its height.
    fn ways_from(&self, feet: Vec3) -> impl Iterator<Item = Vec3> {
        let ways = self.bodies.iter().map(move |(_, other)| other.position - feet);
        ways.filter(|way| way.y.abs() < self.course.body.height).map(|way| way.with_y(0.0))
    }

    fn add(&mut self, [from, to]: [Vec3; 2]) {
        let id = self.swarm.add_agents(self.grid, &AgentOptions::new(self.group), &[from]).unwrap()[0];
        self.swarm.set_follower_options(self.grid, &[id], FollowerOptions::default()).unwrap();
        self.swarm.set_destinations(self.grid, &[id], &[to]).unwrap();
        self.bodies.push((id, Character::new(self.course.body, from)));
        self.goals.push(to);
    }

    /// A body slides along another, and does not push it.
    fn slide(&self, feet: Vec3, mut velocity: Vec3) -> Vec3 {
        for way in self.ways_from(feet).filter(|&way| way != Vec3::ZERO) {
            let gap = (way.length() - 2.0 * self.course.body.radius).max(0.0);
            velocity -= way.normalize() * (velocity.dot(way.normalize()) - gap / FRAME).max(0.0);
        }
        velocity
    }

    fn step(&mut self) -> Result<(), String> {
        let Body { jump_height, drop_height, step_height, .. } = self.course.body;
        for (id, body) in &self.bodies {
            self.swarm.set_positions(self.grid, &[*id], &[body.position]).unwrap();
            self.swarm.set_footings(&[*id], &[body.footing()]).unwrap();
        }
        self.swarm.step(self.grid, seconds(FRAME.into())).unwrap();
        self.climbers.clear();
        for index in (0..self.bodies.len()).rev() {
            let (id, feet) = (self.bodies[index].0, self.bodies[index].1.position);
            let steering = self.swarm.take_steering(self.grid, id).unwrap();
            let velocity = self.slide(feet, steering.velocity);
            let body = &mut self.bodies[index].1;
            body.step(&self.course.solids, velocity, steering.overrides_gravity, FRAME);
            if body.longest_fall > 1.1 * jump_height.max(drop_height) + step_height {
                return Err(format!("one falls to {}", body.position));
            } else if steering.events.contains(FollowerEvents::UNREACHABLE) {
                return Err(format!("one gives up at {}", body.position));
            } else if steering.events.contains(FollowerEvents::ARRIVED) {
                if self.goals.remove(index).distance(feet) > 4.0 * self.course.body.radius {
                    return Err(format!("one says that it has arrived at {feet}"));
                }
                self.swarm.remove_agents(&[id]).unwrap();
                self.bodies.remove(index);
                self.arrived += 1;
            } else if steering.state == AgentState::Climbing && velocity.with_y(0.0).length() < velocity.y.abs() {
                self.climbers.push((feet, velocity.y));
            }
        }
        Ok(())
    }

    /// One sets out on each trip whose start is free.
    fn play(&mut self, trips: &[[Vec3; 2]], limit: f32, mut watch: impl FnMut(&Self)) -> Result<(), String> {
        for _ in 0..(limit / FRAME) as u32 {
            for &trip in trips {
                let is_free = self.ways_from(trip[0]).all(|way| way.length() > 3.0 * self.course.body.radius);
                if is_free && self.bodies.len() + self.arrived < COUNT {
                    self.add(trip);
                }
            }
            self.step()?;
            watch(self);
            if self.arrived == COUNT {
                return Ok(());
            }
        }
        let describe = |(id, body): &(_, Character)| (body.position, self.swarm.agent(self.grid, *id).unwrap().state);
        Err(format!(
            "{} arrive, but not {:.2?}",
            self.arrived,
            Vec::from_iter(self.bodies.iter().map(describe).take(3))
        ))
    }
}

/// The hard seeds are courses with a rare trap, such as a ridge between two ways or a ledge over a ladder.
fn run_crowds(ground: Ground, hard_seeds: &[u64]) {
    let (mut faults, mut leaps) = (Vec::new(), 0);
    for seed in seeds().chain(hard_seeds.iter().copied()) {
        let course = generate(ground, seed);
        let grid = course.grid();
        let count_leaps = |route: &Route| route.points().iter().filter(|point| point.gait != Gait::Walk).count();
        let survey = Survey::of(&course);
        let trips = survey.trips().into_iter().chain(some_trips(&survey, 30));
        let routes = trips.filter_map(|trip| route_for(&course, &grid, trip));
        let Some(route) = routes.max_by_key(count_leaps) else { continue };
        let trip = [route.points()[0].position, route.points().last().unwrap().position];
        leaps += count_leaps(&route);
        let limit = COUNT as f32 * (route.seconds().get() as f32 + 1.0);
        if let Err(fault) = Crowd::new(&course, &grid).play(&[trip], limit, |_| {}) {
            faults.push(format!("seed {seed}, {} to {}: {fault}", trip[0], trip[1]));
        }
    }
    assert!(faults.is_empty(), "{} faults on {ground:?}:\n{}", faults.len(), faults.join("\n"));
    println!("{ground:?}: {leaps} leaps");
    assert!(leaps > seeds().count(), "{leaps}");
}

#[test]
fn twenty_make_the_hardest_trip_on_tiles() {
    run_crowds(Ground::Tiles, &[40, 285, 390]);
}

#[test]
fn twenty_make_the_hardest_trip_on_blocks() {
    run_crowds(Ground::Blocks, &[33]);
}

#[test]
fn twenty_make_the_hardest_trip_among_boxes() {
    run_crowds(Ground::Baked, &[314, 326]);
}

#[test]
fn twenty_make_the_hardest_trip_among_turned_boxes() {
    run_crowds(Ground::Turned, &[13, 85, 139]);
}

#[test]
fn twenty_make_the_hardest_trip_from_the_side() {
    run_crowds(Ground::Side, &[38, 46, 107, 127, 338]);
}

#[test]
fn twenty_cross_by_one_stepping_stone_at_any_angle() {
    for turn in 0..8 {
        let heading = Vec2::from_angle(0.2 * turn as f32);
        let solids = [
            Solid::between([-10.0, 0.0], [-1.0, 0.0], [-5.0, 5.0]),
            Solid::between([2.4, 4.0], [-0.5, 0.5], [-0.8, 0.8]),
            Solid::between([6.4, 16.0], [-1.0, 0.0], [-5.0, 5.0]),
        ];
        let solids = solids.map(|solid| solid.placed(Vec3::ZERO, heading)).into();
        let body = Body { drop_height: 3.0, ..Body::default().with_jump_height(1.2) };
        let course = Course { ground: Ground::Turned, body, solids };
        let at = |x, z| super::solid::at_height(heading.rotate(Vec2::new(x, z)), 0.0);
        let trips = [-3.0, -1.0, 1.0, 3.0].map(|z| [at(-2.0, z), at(14.0, z)]);
        assert_eq!(Crowd::new(&course, &course.grid()).play(&trips, 90.0, |_| {}), Ok(()), "{heading}");
    }
}

#[test]
fn a_ladder_holds_as_many_as_fit_and_they_go_one_way() {
    for (ground, heading) in [(Ground::Baked, Vec2::X), (Ground::Turned, Vec2::from_angle(0.6))] {
        let solids = [
            Solid::between([0.0, 10.0], [-1.0, 0.0], [-5.0, 5.0]),
            Solid::between([10.0, 20.0], [-1.0, 8.0], [-5.0, 5.0]),
            Solid::between([9.6, 10.0], [0.0, 8.0], [-0.4, 0.4]).with_role(Role::Ladder),
        ];
        let solids = solids.map(|solid| solid.placed(Vec3::ZERO, heading)).into();
        let course = Course { ground, body: Body { climb_speed: 2.0, ..Body::default() }, solids };
        let at = |x, y, z| super::solid::at_height(heading.rotate(Vec2::new(x, z)), y);
        let trips = [[at(2.0, 0.0, 3.0), at(18.0, 8.0, 3.0)], [at(18.0, 8.0, -3.0), at(2.0, 0.0, -3.0)]];
        let mut most = 0;
        let watch = |crowd: &Crowd| {
            let climbers = Vec::from_iter(crowd.climbers.iter().filter(|(feet, _)| feet.y < 7.9));
            most = most.max(climbers.len());
            for [(one, rise), (other, its_rise)] in climbers.array_windows() {
                assert!(rise * its_rise > 0.0 && (one.y - other.y).abs() >= course.body.height, "{climbers:?}");
            }
        };
        Crowd::new(&course, &course.grid()).play(&trips, 150.0, watch).unwrap();
        assert!((2..=5).contains(&most), "{most}");
    }
}

#[test]
fn all_arrive_in_a_heap_round_one_destination() {
    for (ground, heading) in [(Ground::Baked, Vec2::X), (Ground::Turned, Vec2::from_angle(0.6))] {
        for (width, frame) in [(8.0, 1.0 / 60.0), (8.0, 0.1), (0.9, 1.0 / 30.0)] {
            let solids = vec![Solid::between([0.0, 60.0], [-1.0, 0.0], [-width, width]).placed(Vec3::ZERO, heading)];
            let course = Course { ground, body: Body::default(), solids };
            let grid = course.grid();
            let at = |x, z| super::solid::at_height(heading.rotate(Vec2::new(x, z)), 0.0);
            let mut crowd = Crowd::new(&course, &grid);
            (0..40).for_each(|place| {
                crowd.add([at(1.0 + (place / 2) as f32, (place % 2) as f32 * 0.84 - 0.42), at(50.0, 0.0)])
            });
            let mut waiting = Vec::from_iter(crowd.bodies.iter().map(|&(id, _)| id));
            for _ in 0..(40.0 / frame) as u32 {
                crowd.swarm.step(&grid, seconds(frame)).unwrap();
                for (id, body) in &mut crowd.bodies {
                    let steering = crowd.swarm.take_steering(&grid, *id).unwrap();
                    body.step(&course.solids, steering.velocity, steering.overrides_gravity, frame as f32);
                    crowd.swarm.set_positions(&grid, &[*id], &[body.position]).unwrap();
                    waiting.retain(|other| other != id || !steering.events.contains(FollowerEvents::ARRIVED));
                }
            }
            assert!(waiting.is_empty(), "{ground:?}, {width} wide, steps of {frame} s: {} wait", waiting.len());
        }
    }
}
