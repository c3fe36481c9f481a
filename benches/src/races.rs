//! Routes and edits through the C ABI against Detour, and how far the routes of both are from the shortest.
//!
//! A route's time includes snapping its ends, and its corners, heights and times. An edit is the move of a blocker with a
//! frame's preparing after it. Lengths are in plan, at the median. The indexes are counted over the floors that the body can
//! stand on, and are mostly that body's links.

use wendway::ffi::WW_UNLIMITED;
use wendway::*;

use crate::any_angle::{levels, map_of, prepare_for_lines};
use crate::c_grid::CGrid;
use crate::excess::{self, Outline, WAYPOINTS};
use crate::maps;
use crate::measure::{Table, mean, median, percentile, quickest, timed};
use crate::meshes::{trips, walker};
use crate::navmesh::Navmesh;
use crate::towns::{FOR_RECAST, Town};

pub const TRIPS: usize = 300;
pub const ROUNDS: usize = 5;

/// What a game gives `prepare` after each edit.
const FRAME_BUDGET: u64 = 20_000;

/// A round of edits with all their catching up ends after so many microseconds.
const PATIENCE: f64 = 5e5;

const HEADINGS: [&str; 11] = [
    "Level",
    "Detour, µs",
    "Wendway, µs",
    "Ratio",
    "Ratio, live",
    "An edit, µs",
    "in Detour's routes",
    "with all the catching up",
    "Length, ours / Detour's",
    "Points, ours / Detour's",
    "Indexes, B a floor",
];

pub fn all() {
    let mut excesses = Vec::new();
    let mut table = Table::new(&HEADINGS);
    for (name, triangles) in levels() {
        let grid = triangles.bake(walker());
        let mut race = Race::new(Navmesh::build(&triangles), trips(&grid, 1000), grid);
        table.row(name, &race.row());
        excesses.push(match map_of(name) {
            Some(map) => (name.to_owned(), race.over_the_shortest(&excess::obstacles_of(map), &walker())),
            None => (format!("{name}, over the best by way of {WAYPOINTS} points"), race.over_the_best()),
        });
    }
    table.geometric_mean();

    let mut table = Table::new(&HEADINGS);
    let towns = [false, true].into_iter().flat_map(|has_hills| [160, 320].map(|side| Town { side, has_hills }));
    for town in towns.filter(|town| maps::is_wanted(&town.name())) {
        let (triangles, body) = (town.triangles(), Body::default());
        let mut race = Race::new(Navmesh::build_with(&triangles, &FOR_RECAST), town.trips(TRIPS), triangles.bake(body));
        table.row(&town.name(), &race.row());
        if !town.has_hills {
            excesses.push((town.name(), race.over_the_shortest(&town.obstacles(), &body)));
        }
    }
    table.geometric_mean();

    let mut table = Table::new(&[
        "Level",
        "Trips",
        "Over the shortest, %: mean",
        "99th",
        "worst",
        "Detour's: mean",
        "99th",
        "worst",
    ]);
    excesses.iter().for_each(|(name, row)| table.row(name, row));
}

/// Where a cart stands in a frame: beside the start of some trip.
fn cart(trips: &[[Vec3; 2]], frame: usize) -> Vec3 {
    trips[frame * 7 % trips.len()][0] + Vec3::X
}

/// Microseconds to move a cart and prepare until nothing is left to do.
pub fn edit_with_all_the_catching_up(grid: &mut CGrid, trips: &[[Vec3; 2]]) -> f64 {
    let id = grid.add_blocker(cart(trips, 0), Vec3::ONE);
    grid.prepare(WW_UNLIMITED);
    let round = |_| {
        let (mut total, mut frames) = (0.0, 0);
        while frames < trips.len() && total < PATIENCE {
            frames += 1;
            total += timed(|| grid.move_blocker(id, cart(trips, frames), Vec3::ONE)).0;
            total += timed(|| grid.prepare(WW_UNLIMITED)).0;
        }
        total / frames as f64
    };
    let time = (0..3).map(round).fold(f64::MAX, f64::min);
    grid.remove(id);
    grid.prepare(WW_UNLIMITED);
    time
}

fn length_in_plan(points: &[Vec3]) -> f64 {
    points.windows(2).map(|pair| f64::from((pair[1] - pair[0]).with_y(0.0).length())).sum()
}

/// The mean, the 99th in 100 and the worst of the percentages by which some figures are over their bests.
fn summary(figures: impl Iterator<Item = f64>, bests: &[Option<f64>]) -> [f64; 3] {
    let excesses: Vec<f64> =
        figures.zip(bests).filter_map(|(figure, &best)| Some(100.0 * (figure / best? - 1.0))).collect();
    [mean(&excesses), percentile(&excesses, 0.99), percentile(&excesses, 1.0)]
}

/// One level in both libraries, with trips for which both have a route.
struct Race {
    theirs: Navmesh,
    ours: CGrid,
    /// For all that is not timed.
    original: Grid,
    trips: Vec<[Vec3; 2]>,
}

impl Race {
    fn new(mut theirs: Navmesh, mut trips: Vec<[Vec3; 2]>, mut original: Grid) -> Self {
        let mut ours = CGrid::prepared(&original, trips[0][0]);
        prepare_for_lines(&mut original);
        trips.retain(|&trip| trip[0] != trip[1] && !theirs.route(trip).is_empty() && !ours.route(trip).is_empty());
        trips.truncate(TRIPS);
        Self { theirs, ours, original, trips }
    }

    fn row(&mut self) -> [f64; HEADINGS.len() - 1] {
        let times = (0..ROUNDS).map(|_| [&self.still()[..], &self.live()].concat()).reduce(quickest).unwrap();
        let times: Vec<f64> = times.into_iter().map(|time| time / self.trips.len() as f64).collect();
        let [theirs, ours, edit, theirs_live, ours_live] = times[..] else { unreachable!() };
        let whole_edit = edit_with_all_the_catching_up(&mut self.ours, &self.trips);
        let lines = self.lines();
        let lengths: Vec<f64> =
            lines.iter().map(|[ours, theirs]| length_in_plan(ours) / length_in_plan(theirs)).collect();
        let points = |side: usize| lines.iter().map(|pair| pair[side].len()).sum::<usize>() as f64;
        let floors = self.original.floors(&Mover::default()).unwrap().len();
        [
            theirs,
            ours,
            theirs / ours,
            theirs_live / ours_live,
            edit,
            edit / theirs,
            whole_edit / theirs,
            median(&lengths),
            points(0) / points(1),
            self.original.stats().index_bytes as f64 / floors as f64,
        ]
    }

    /// Microseconds for all of their routes, and for all of ours.
    fn still(&mut self) -> [f64; 2] {
        [
            timed(|| self.trips.iter().map(|&trip| self.theirs.route(trip).len()).sum::<usize>()).0,
            timed(|| self.trips.iter().map(|&trip| self.ours.route(trip).len()).sum::<usize>()).0,
        ]
    }

    /// The same with a cart that moves before each, after those for all the edits. Detour is spared the cart.
    fn live(&mut self) -> [f64; 3] {
        let id = self.ours.add_blocker(cart(&self.trips, 0), Vec3::ONE);
        let [mut edits, mut theirs, mut ours] = [0.0; 3];
        for (frame, &trip) in self.trips.iter().enumerate() {
            edits += timed(|| self.ours.move_blocker(id, cart(&self.trips, frame + 1), Vec3::ONE)).0;
            edits += timed(|| self.ours.prepare(FRAME_BUDGET)).0;
            theirs += timed(|| self.theirs.route(trip).len()).0;
            ours += timed(|| self.ours.route(trip).len()).0;
        }
        self.ours.remove(id);
        self.ours.prepare(WW_UNLIMITED);
        [edits, theirs, ours]
    }

    /// Our points and theirs, for each trip.
    fn lines(&mut self) -> Vec<[Vec<Vec3>; 2]> {
        let both = |&trip| {
            [
                self.ours.route(trip).iter().map(|point| point.position.into()).collect(),
                self.theirs.route(trip).to_vec(),
            ]
        };
        self.trips.iter().map(both).collect()
    }

    fn over_the_shortest(&mut self, obstacles: &[Outline], body: &Body) -> Vec<f64> {
        let (bests, lines) = (excess::shortest_lengths(obstacles, body, &self.trips), self.lines());
        let [ours, theirs] = [0, 1].map(|side| summary(lines.iter().map(|pair| length_in_plan(&pair[side])), &bests));
        [&[bests.iter().flatten().count() as f64][..], &ours, &theirs].concat()
    }

    /// It goes by time, so that climbs count. Detour's routes have none.
    fn over_the_best(&mut self) -> Vec<f64> {
        let bests = excess::best_times(&self.original, &self.trips);
        let ours = summary(self.trips.iter().map(|&trip| self.ours.route(trip).last().unwrap().seconds), &bests);
        [&[bests.iter().flatten().count() as f64][..], &ours, &[f64::NAN; 3]].concat()
    }
}
