//! Whole routes, against the `pathfinding` crate's A*.
//!
//! Both sides are measured again after 1,000 one-cell edits, half of which open a wall. That tends to lower the ratio: lone
//! obstacles in open ground cut our jumps short, and holes in walls make the peer's estimate much better.

use wendway::Route;

use crate::maps;
use crate::measure::{Table, best_of_three, timed};
use crate::scene::{Scene, assert_same};

pub fn flat() {
    compare(maps::flat());
}

pub fn cluttered() {
    compare(maps::flat().map(|mut scene| {
        scene.clutter();
        scene
    }));
}

pub fn weighted() {
    compare(maps::weighted());
}

fn compare(scenes: impl Iterator<Item = Scene>) {
    let headings =
        ["Map", "A*, µs", "Wendway, µs", "Ratio", "Ratio after 1,000 edits", "Ratio unprepared", "Preparing, ms"];
    let mut table = Table::new(&headings);
    for mut scene in scenes {
        let (theirs, answers) = peer_routes(&scene);
        let unprepared = our_routes(&scene, &answers);
        let (preparing, ()) = timed(|| scene.prepare());
        let ours = our_routes(&scene, &answers);

        let openings = scene.peer.costs.iter().filter(|&&cost| cost == 0.0).count();
        for number in 0..1000 {
            // A small map soon has no corners left to cut, unless the edits that close come first.
            let edit = scene.random_edit(if openings > 1000 { number % 2 == 0 } else { number >= 500 });
            scene.grid.edit(edit).unwrap();
        }
        scene.prepare();
        let (theirs_after, answers) = peer_routes(&scene);
        let after = theirs_after / our_routes(&scene, &answers);
        table.row(&scene.name, &[theirs, ours, theirs / ours, after, theirs / unprepared, preparing / 1000.0]);
    }
    table.geometric_mean();
}

/// Mean microseconds a trip, and the answers.
fn peer_routes(scene: &Scene) -> (f64, Vec<Option<f64>>) {
    let (time, answers) = best_of_three(|| scene.trips.iter().map(|&[from, to]| scene.peer.a_star(from, to)).collect());
    (time / scene.trips.len() as f64, answers)
}

fn our_routes(scene: &Scene, answers: &[Option<f64>]) -> f64 {
    let mut route = Route::default();
    let check_all = || {
        scene.trips.iter().zip(answers).for_each(|(&trip, &answer)| assert_same(scene.route(trip, &mut route), answer))
    };
    best_of_three(check_all).0 / scene.trips.len() as f64
}
