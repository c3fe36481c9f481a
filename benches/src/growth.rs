//! Work through the C ABI that should not grow with the level, or with links that a trip does not use.
//!
//! Links do slow a trip somewhat: landmarks count them as free, and the doors that could beat a walk are looked at.

use rand::RngExt;
use wendway::ffi::{WW_GAIT_WALK, WW_UNLIMITED};
use wendway::*;

use crate::c_grid::CGrid;
use crate::maps;
use crate::measure::{Table, median, quickest, timed};
use crate::races::{ROUNDS, TRIPS, edit_with_all_the_catching_up};
use crate::towns::{BLOCK, Town};

const HELPER_EDGES: usize = 3000;

/// A place to stand on every level here.
const START: Vec3 = Vec3::new(1.5, 0.0, 1.5);

/// The middle of a yard that is made of blockers. In a town it is a crossroads.
const YARD: Vec3 = Vec3::new(40.5, 0.0, 40.5);

pub fn all() {
    let mut table = Table::new(&["Work", "Small or without, µs", "Large or with, µs", "Times as long"]);
    let mut row = |name: &str, [small, large]: [f64; 2]| table.row(name, &[small, large, large / small]);
    if maps::is_wanted("growth") {
        links(&mut row);
        sizes(&mut row);
    }
}

fn baked(town: Town, body: Body) -> Grid {
    town.triangles().bake(body)
}

fn links(row: &mut impl FnMut(&str, [f64; 2])) {
    let town = Town::flat(160);
    let side = town.side as f32;
    let mut plain = CGrid::prepared(&baked(town, Body::default()), START);
    let mut trips = town.trips(4 * TRIPS);

    let jumping = baked(town, Body { drop_height: 3.0, ..Body::default().with_jump_height(1.2) });
    let leaps = jumping.leap_lines(&Mover::default()).unwrap().len();
    row(&format!("A trip among {leaps} leaps"), walks(&mut plain, &jumping, &trips));

    let slow = with_helper_edges(town, 0.0, 10.0);
    row(&format!("A trip among {HELPER_EDGES} slow helper edges"), walks(&mut plain, &slow, &trips));

    let quick = with_helper_edges(town, side / 2.0 + BLOCK as f32, 3.0);
    trips.retain(|trip| trip.iter().all(|end| end.x < side / 2.0));
    row(&format!("A trip beside {HELPER_EDGES} quick helper edges"), walks(&mut plain, &quick, &trips));
}

/// They lie east of `west`, and would take five seconds to walk.
fn with_helper_edges(town: Town, west: f32, seconds: f64) -> Grid {
    let (mut grid, mut rng) = (baked(town, Body::default()), crate::scene::rng());
    let (side, price) = (town.side as f32 - 5.0, Price::Seconds(Seconds::new(seconds).unwrap()));
    let mut count = 0;
    while count < HELPER_EDGES {
        let from = Vec3::new(rng.random_range(west..side), 0.0, rng.random_range(0.0..side));
        // One with an end in a house is refused.
        count += usize::from(grid.add(HelperEdge::two_way(from, from + Vec3::new(4.0, 0.0, 3.0), price)).is_ok());
    }
    grid
}

/// Microseconds for a trip that uses no link, without the links and with them.
fn walks(plain: &mut CGrid, linked: &Grid, trips: &[[Vec3; 2]]) -> [f64; 2] {
    let mut linked = CGrid::prepared(linked, START);
    let is_walked = |&trip: &[Vec3; 2]| linked.route(trip).iter().all(|point| point.gait == WW_GAIT_WALK);
    let trips: Vec<_> = trips.iter().copied().filter(is_walked).take(TRIPS).collect();
    let time = |grid: &mut CGrid| timed(|| trips.iter().map(|&trip| grid.route(trip).len()).sum::<usize>()).0;
    let best = (0..ROUNDS).map(|_| vec![time(plain), time(&mut linked)]).reduce(quickest).unwrap();
    [0, 1].map(|side| best[side] / trips.len() as f64)
}

fn sizes(row: &mut impl FnMut(&str, [f64; 2])) {
    let towns = [80, 320].map(Town::flat);
    let mut grids = towns.map(|town| CGrid::prepared(&baked(town, Body::default()), START));
    let edits = [0, 1].map(|size| edit_with_all_the_catching_up(&mut grids[size], &towns[size].trips(TRIPS)));
    row("An edit with all the catching up, towns 80 and 320 wide", edits);

    let open_map = |side: usize| Grid::from_text(&(".".repeat(side) + "\n").repeat(side)).unwrap();
    let maps = [128, 1024].map(|side| CGrid::prepared(&open_map(side), START));
    for (name, mut grids) in [("towns 80 and 320 wide", grids), ("tile maps 128 and 1,024 wide", maps)] {
        for (what, closest) in [("A refusal", false), ("The closest route", true)] {
            row(&format!("{what}, {name}"), grids.each_mut().map(|grid| into_a_shut_yard(grid, closest)));
        }
    }
}

/// Microseconds for the first trip into a yard, a frame after its last side was shut.
fn into_a_shut_yard(grid: &mut CGrid, closest: bool) -> f64 {
    let add_side = |grid: &mut CGrid, way: Vec3| grid.add_blocker(YARD + 2.0 * way, 5.0 - 4.0 * way.abs());
    let sides = [Vec3::NEG_X, Vec3::NEG_Z, Vec3::Z].map(|way| add_side(grid, way));
    let round = |_| {
        grid.prepare(WW_UNLIMITED);
        let gate = add_side(grid, Vec3::X);
        grid.prepare(4000);
        let (time, points) = timed(|| grid.route_or_closest([START, YARD], closest).len());
        assert_eq!(points > 0, closest);
        grid.remove(gate);
        time
    };
    let times: Vec<f64> = (0..ROUNDS).map(round).collect();
    sides.into_iter().for_each(|side| grid.remove(side));
    median(&times)
}
