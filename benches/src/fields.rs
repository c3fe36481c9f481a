//! Distance fields against a binary-heap Dijkstra, their repair, and what slicing costs.

use wendway::*;

use crate::maps;
use crate::measure::{Table, best_of_three, median, quickest, timed};
use crate::peer::Peer;
use crate::scene::{Scene, assert_same};

fn start(field: &mut Field, scene: &Scene, goal: usize) {
    field.start(&scene.grid, &FieldQuery { places: &[scene.position(goal)], ..FieldQuery::default() }).unwrap();
}

fn check(field: &mut Field, scene: &Scene, costs: &[u64]) {
    for cell in (0..costs.len()).filter(|&cell| scene.peer.costs[cell] > 0.0) {
        assert_same(
            field.time_at(&scene.grid, scene.position(cell)).ok().map(Seconds::get),
            Peer::seconds(costs[cell]),
        );
    }
}

/// Each repair follows a one-cell edit.
pub fn build_and_repair() {
    let mut table =
        Table::new(&["Map", "Dijkstra, µs", "Wendway, µs", "Ratio", "Median repair, µs", "Rebuild / repair"]);
    for mut scene in maps::flat() {
        let goal = scene.trips[40][1];
        let mut costs = Vec::new();
        let mut field = Field::default();
        let (theirs, ()) = best_of_three(|| scene.peer.field(goal, &mut costs));
        let (ours, _) = best_of_three(|| {
            start(&mut field, &scene, goal);
            field.advance(&scene.grid, Budget::UNLIMITED).unwrap()
        });
        check(&mut field, &scene, &costs);

        let mut repairs = Vec::new();
        for number in 0..101 {
            let edit = scene.random_edit(number % 2 == 1);
            scene.grid.edit(edit).unwrap();
            repairs.push(timed(|| field.advance(&scene.grid, Budget::UNLIMITED).unwrap()).0);
        }
        scene.peer.field(goal, &mut costs);
        check(&mut field, &scene, &costs);
        table.row(&scene.name, &[theirs, ours, theirs / ours, median(&repairs), ours / median(&repairs)]);
    }
    table.geometric_mean();
}

/// Runs a job whole and in slices. Gives the ratio of their times, and of the slowest slice to the median one.
fn slice<Job>(
    job: &mut Job,
    start: impl Fn(&mut Job),
    advance: impl Fn(&mut Job, Budget) -> Progress,
    budget: u64,
) -> [f64; 2] {
    let mut run = |budget| {
        let mut times = vec![timed(|| start(job)).0];
        loop {
            let (time, progress) = timed(|| advance(job, budget));
            times.push(time);
            if progress.is_done() {
                return times;
            }
        }
    };
    // Slices repeat exactly, so each can be given its own best time.
    let mut best = |budget| (0..7).map(|_| run(budget)).reduce(quickest).unwrap();
    let (whole, slices) = (best(Budget::UNLIMITED), best(Budget::new(budget)));
    [
        slices.iter().sum::<f64>() / whole.iter().sum::<f64>(),
        slices.iter().copied().fold(0.0, f64::max) / median(&slices[1..]),
    ]
}

/// One long trip in slices of 300 units, and one field in slices of 2,000.
pub fn slices() {
    let mut table =
        Table::new(&["Map", "Route: sliced / whole", "slowest / median", "Field: sliced / whole", "slowest / median"]);
    for mut scene in maps::flat().chain(maps::weighted()) {
        scene.prepare();
        let ([from, to], grid) = (scene.trips[59], &scene.grid);
        let ends = Ends::Between(scene.position(from), scene.position(to));
        let (mut job, mut field) = (RouteJob::default(), Field::default());
        let begin = |job: &mut RouteJob| job.start(grid, &RouteQuery::new(ends, Mover::default())).unwrap();
        let route = slice(&mut job, begin, |job, budget| job.advance(grid, budget).unwrap(), 300);
        assert_same(job.route().map(|route| route.seconds().get()), scene.peer.a_star(from, to));
        let flood = slice(
            &mut field,
            |field| start(field, &scene, to),
            |field, budget| field.advance(grid, budget).unwrap(),
            2000,
        );
        table.row(&scene.name, &[route, flood].concat());
    }
    table.geometric_mean();
}
