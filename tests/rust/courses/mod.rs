//! Seeded courses of turned boxes, stairs, planks, gaps, ladders and blocks, from above and from the side.
//!
//! `COURSES=100..400` runs other seeds than the first few.

pub mod character;
pub mod course;
mod crowd;
mod drawn;
pub mod generator;
pub mod simulation;
pub mod solid;

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wendway::*;

use self::character::Character;
use self::course::{Course, Ground};
use self::generator::generate;
use self::simulation::Survey;
use crate::support::seconds;

pub fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("COURSES") else { return 0..8 };
    let (first, end) = text.split_once("..").expect("COURSES is a range");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Seeded pairs of places on the ground, whether or not the simulation got from one to the other.
pub fn some_trips(survey: &Survey, count: usize) -> Vec<[Vec3; 2]> {
    let mut rng = Pcg64Mcg::seed_from_u64(1);
    let grounds: Vec<_> = survey.regions.iter().filter(|region| !region.is_a_ladder).collect();
    let mut place = || {
        let places = &grounds[rng.random_range(0..grounds.len())].places;
        places[rng.random_range(0..places.len())]
    };
    (0..if grounds.is_empty() { 0 } else { count }).map(|_| [place(), place()]).collect()
}

/// One that starts and ends at those very places, and not on another storey.
pub fn route_for(course: &Course, grid: &Grid, trip @ [from, to]: [Vec3; 2]) -> Option<Route> {
    let route = match grid.route(from, to, &course.mover()) {
        Err(error) if error.is_no_route() => return None,
        route => route.unwrap(),
    };
    let ends = [route.points().first()?, route.points().last()?];
    ends.iter().zip(trip).all(|(end, place)| is_at(course, end.position, place)).then_some(route)
}

pub fn is_at(course: &Course, position: Vec3, place: Vec3) -> bool {
    let offset = position - place;
    offset.with_y(0.0).length() <= course.body.radius && offset.y.abs() <= 2.0 * course.body.step_height
}

/// Steers a character with a follower, and says what went wrong.
pub fn follow(course: &Course, grid: &Grid, [from, to]: [Vec3; 2], limit: f32, frame: f32) -> Result<(), String> {
    let mut follower = Follower::new(FollowerOptions { mover: course.mover(), ..FollowerOptions::default() }).unwrap();
    follower.set_destination(to).unwrap();
    let Body { jump_height, drop_height, step_height, .. } = course.body;
    let mut character = Character::new(course.body, from);
    for _ in 0..(limit / frame) as u32 {
        let steering = follower.step(grid, character.position, character.footing(), seconds(frame.into())).unwrap();
        character.step(&course.solids, steering.velocity, steering.overrides_gravity, frame);
        let (position, fall) = (character.position, character.longest_fall);
        match steering.state {
            _ if fall > 1.1 * jump_height.max(drop_height) + step_height => {
                return Err(format!("it falls to {position}"));
            }
            _ if steering.events.contains(FollowerEvents::STUCK) => return Err(format!("it is stuck at {position}")),
            AgentState::Arrived if is_at(course, position, to) => return Ok(()),
            AgentState::Arrived | AgentState::NoRoute => return Err(format!("it stops at {position}")),
            _ => {}
        }
    }
    Err(format!("it is late, at {}", character.position))
}

fn run_courses(ground: Ground) {
    let (mut faults, mut possible, mut followed, mut leaps) = (Vec::new(), 0, 0, 0);
    for seed in seeds() {
        let course = generate(ground, seed);
        let (grid, survey) = (course.grid(), Survey::of(&course));
        let trips = survey.trips();
        possible += trips.len();
        for &[from, to] in trips.iter().filter(|&&trip| route_for(&course, &grid, trip).is_none()) {
            faults.push(format!("seed {seed}, {from} to {to}: no route"));
        }
        for (number, trip @ [from, to]) in trips.into_iter().chain(some_trips(&survey, 30)).enumerate() {
            let Some(route) = route_for(&course, &grid, trip) else { continue };
            let (limit, frame) = (1.5 * route.seconds().get() as f32 + 1.0, [1.0 / 60.0, 1.0 / 30.0][number % 2]);
            followed += 1;
            leaps += route.points().iter().filter(|point| point.gait != Gait::Walk).count();
            let end = route.points().last().unwrap().position;
            if let Err(fault) = follow(&course, &grid, [from, end], limit, frame) {
                faults.push(format!("seed {seed}, trip {number}, {from} to {to}: {fault}"));
            }
        }
    }
    println!("{ground:?}: {possible} trips are possible; {followed} were followed, with {leaps} leaps");
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    assert!(leaps > 10 * seeds().count(), "{leaps}");
}

#[test]
fn a_body_gets_wherever_it_can_on_tiles() {
    run_courses(Ground::Tiles);
}

#[test]
fn a_body_gets_wherever_it_can_on_blocks() {
    run_courses(Ground::Blocks);
}

#[test]
fn a_body_gets_wherever_it_can_among_boxes() {
    run_courses(Ground::Baked);
}

#[test]
fn a_body_gets_wherever_it_can_among_turned_boxes() {
    run_courses(Ground::Turned);
}

#[test]
fn a_body_gets_wherever_it_can_from_the_side() {
    run_courses(Ground::Side);
}
