//! A level with a list of steps, and what one side reports of taking them.

use wendway::*;

use super::Work;
use crate::measure::{mean, timed};
use crate::peer::Peer;
use crate::scene::Scene;

/// Peers round the diagonal, to 99/70 at worst.
pub const ROUNDING: f64 = 1e-4;

#[derive(Clone, Copy)]
pub enum Step {
    Route(usize, usize),
    /// Its answer is the sum of all its times.
    Field(usize),
    SetOpen(usize, bool),
}

/// The first step only warms up.
pub struct Trial {
    pub name: String,
    pub level: Peer,
    pub steps: Vec<Step>,
    work: Work,
}

/// Times are in microseconds. A peer that allows no edit stops at the first.
pub struct Report {
    pub preparing: f64,
    pub bytes: f64,
    pub times: Vec<f64>,
    pub answers: Vec<Option<f64>>,
}

#[allow(unsafe_code, reason = "counting in an allocator of our own would slow the peers down")]
fn heap_bytes() -> f64 {
    // SAFETY: it only reads the C library's counters.
    let heap = unsafe { libc::mallinfo2() };
    (heap.uordblks + heap.hblkhd) as f64
}

impl Report {
    /// The greatest share by which an answer exceeds ours. None may be less, but for the rounding of diagonals.
    pub fn excess_over(&self, ours: &Self) -> f64 {
        let excess = |(&theirs, &ours): (&Option<f64>, &Option<f64>)| {
            assert_eq!(theirs.is_some(), ours.is_some(), "only one side found a route");
            let excess = theirs.zip(ours).map_or(0.0, |(theirs, ours)| (theirs - ours) / ours.max(1.0));
            assert!(excess > -ROUNDING, "the peer says {theirs:?} and Wendway {ours:?}");
            excess
        };
        self.answers.iter().zip(&ours.answers).map(excess).fold(0.0, f64::max)
    }

    /// `take` gives a step's time and its answer.
    pub fn of<T>(
        steps: &[Step],
        prepare: impl FnOnce() -> T,
        take: impl Fn(&mut T, Step) -> (f64, Option<f64>),
    ) -> Self {
        let before = heap_bytes();
        let (preparing, mut subject) = timed(prepare);
        let (times, answers) = steps.iter().map(|&step| take(&mut subject, step)).unzip();
        Self { preparing, bytes: heap_bytes() - before, times, answers }
    }
}

impl Trial {
    pub fn new(mut scene: Scene, work: Work) -> Self {
        let (level, trips) = (scene.peer.clone(), scene.trips.clone());
        let route = |&[from, to]: &[usize; 2]| Step::Route(from, to);
        let mut edit = |number: usize| {
            let (cell, opens) = (scene.cell_to_edit(number % 2 == 1), number % 2 == 1);
            scene.peer.set_open(cell, opens);
            Step::SetOpen(cell, opens)
        };
        let mut steps = match work {
            Work::Fields => [50, 10, 25, 40].map(|trip| Step::Field(trips[trip][1])).to_vec(),
            Work::FlatRoutes => trips[58..59].iter().chain(trips.iter().skip(1).step_by(2)).map(route).collect(),
            Work::WeightedRoutes => vec![route(&trips[58])],
        };
        for (number, trip) in trips[..30].iter().enumerate() {
            steps.push(edit(number));
            steps.extend((work == Work::WeightedRoutes).then(|| route(trip)));
        }
        Self { name: scene.name, level, steps, work }
    }

    /// The indexes are prepared once, and get no time after an edit.
    pub fn run_ours(&self, diagonals: Diagonals) -> Report {
        let level = self.level.clone();
        let prepare = || {
            let mut scene = Scene::with_rule("", level, diagonals);
            if self.work != Work::Fields {
                scene.prepare();
            }
            (scene, Route::default(), Field::default())
        };
        Report::of(&self.steps, prepare, |(scene, route, field), step| match step {
            Step::Route(from, to) => timed(|| scene.route([from, to], route)),
            Step::Field(goal) => {
                let (time, _) = timed(|| {
                    field
                        .start(&scene.grid, &FieldQuery { places: &[scene.position(goal)], ..Default::default() })
                        .unwrap();
                    field.advance(&scene.grid, Budget::UNLIMITED).unwrap()
                });
                let floors = (0..scene.peer.costs.len()).filter(|&cell| scene.peer.costs[cell] > 0.0);
                let times = floors.filter_map(|cell| field.time_at(&scene.grid, scene.position(cell)).ok());
                (time, Some(times.map(Seconds::get).sum()))
            }
            Step::SetOpen(cell, is_open) => {
                scene.peer.set_open(cell, is_open);
                let edit = scene.edit_for(cell);
                (timed(|| scene.grid.edit(edit).unwrap()).0, None)
            }
        })
    }

    fn times_of(&self, report: &Report, edits: bool) -> Vec<f64> {
        let steps = self.steps.iter().zip(&report.times).skip(1);
        steps.filter(|(step, _)| matches!(step, Step::SetOpen(..)) == edits).map(|(_, &time)| time).collect()
    }

    pub fn query_time(&self, report: &Report) -> f64 {
        mean(&self.times_of(report, false))
            + if self.work == Work::WeightedRoutes { self.edit_time(report) } else { 0.0 }
    }

    /// Where no edit is allowed, it takes preparing again.
    pub fn edit_time(&self, report: &Report) -> f64 {
        Some(self.times_of(report, true))
            .filter(|times| !times.is_empty())
            .map_or(report.preparing, |times| mean(&times))
    }
}
