//! Which routes there are, and how long they are.

use std::sync::LazyLock;

use super::shortest::Shortest;
use super::yard::{CLEAR_CUT, CLUTTERED};
use super::*;

struct Trip {
    seed: u64,
    ends: [Vec3; 2],
    found: Option<f32>,
    shortest: Option<f32>,
}

static TRIPS: LazyLock<Vec<Trip>> = LazyLock::new(|| {
    let mut trips = Vec::new();
    for yard in CLEAR_CUT.iter() {
        let outlines: Vec<Outline> = yard.scene.obstacles.iter().map(|obstacle| obstacle.0).collect();
        let truth = Shortest::new(&outlines, yard.radius);
        for ends in yard.trips(150) {
            let found = find(&yard.grid, &query(ends, RouteStyle::AnyAngle)).map(|route| length_of(&route));
            trips.push(Trip {
                seed: yard.seed,
                ends,
                found,
                shortest: truth.length(in_plan(ends[0]), in_plan(ends[1])),
            });
        }
    }
    trips
});

fn length_of(route: &Route) -> f32 {
    route.points().windows(2).map(|pair| pair[0].position.distance(pair[1].position)).sum()
}

/// By how many percent each route is longer than the shortest, from the least, with its yard and ends.
fn excesses() -> Vec<(f32, u64, [Vec3; 2])> {
    let excess = |trip: &Trip| Some((100.0 * (trip.found? / trip.shortest? - 1.0), trip.seed, trip.ends));
    let mut excesses: Vec<_> = TRIPS.iter().filter_map(excess).collect();
    excesses.sort_by(|a, b| a.0.total_cmp(&b.0));
    assert!(excesses.len() > TRIPS.len() / 2);
    excesses
}

#[test]
fn routes_are_within_three_thousandths_of_the_shortest_on_average() {
    let excesses = excesses();
    let mean = excesses.iter().map(|excess| excess.0).sum::<f32>() / excesses.len() as f32;
    assert!(mean <= 0.3, "{mean} %");
}

#[test]
fn all_but_one_route_in_a_hundred_are_within_three_percent_of_the_shortest() {
    let excesses = excesses();
    let worst = &excesses[excesses.len() * 99 / 100..];
    assert!(worst[0].0 <= 3.0, "{worst:?}");
}

#[test]
fn no_route_is_a_tenth_longer_than_the_shortest() {
    let worst = excesses().pop().unwrap();
    assert!(worst.0 <= 10.0, "{worst:?}");
}

#[test]
fn no_route_is_shorter_than_the_shortest() {
    let best = excesses()[0];
    assert!(best.0 >= -0.3, "{best:?}");
}

#[test]
fn there_is_a_route_just_where_the_body_can_get_through() {
    let mut faults = Faults::default();
    for Trip { seed, ends, found, shortest } in TRIPS.iter() {
        faults
            .check(found.is_some() == shortest.is_some(), || format!("yard {seed}, {ends:?}: {found:?}, {shortest:?}"));
    }
    faults.assert_none();
}

#[test]
fn there_is_a_route_at_any_angle_just_where_there_is_one_by_cells() {
    let mut faults = Faults::default();
    for yard in CLUTTERED.iter() {
        let floors = yard.grid.floors(&Mover::default()).unwrap();
        let mut rng = Pcg64Mcg::seed_from_u64(yard.seed);
        let mut middle = || yard.grid.floor(floors[rng.random_range(0..floors.len())]).unwrap().position;
        for ends in (0..60).map(|_| [middle(), middle()]).chain(yard.trips(40)) {
            let [at_any_angle, by_cells] = has_routes(&yard.grid, ends);
            faults.check(at_any_angle == by_cells, || format!("yard {}, {ends:?}: {by_cells} by cells", yard.seed));
        }
    }
    faults.assert_none();
}

#[test]
fn checking_a_route_gives_its_own_time() {
    let mut faults = Faults::default();
    for yard in CLUTTERED.iter() {
        for ends in yard.trips(100) {
            let Some(route) = find(&yard.grid, &query(ends, RouteStyle::AnyAngle)) else { continue };
            let (state, own) = (yard.grid.check_route(&route, 0).unwrap(), route.seconds().get());
            let agrees = matches!(state, RouteState::Stands(time) if is_close(time.get(), own));
            faults.check(agrees, || format!("yard {}, {ends:?}: {state:?}, not {own}", yard.seed));
        }
    }
    faults.assert_none();
}
