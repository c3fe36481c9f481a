//! A scout's questions through the C ABI against Detour's, each from a position that has to be snapped first.
//!
//! Each figure is Detour's time over ours. On the large levels both sides mostly wait for memory, so runs differ widely.

use wendway::*;

use crate::any_angle::levels;
use crate::c_grid::CGrid;
use crate::measure::{Table, median, quickest, timed};
use crate::meshes::{trips, walker};
use crate::navmesh::{Navmesh, Question};

/// In world units: for walls and random points.
const RANGE: f32 = 5.0;

/// Each with how far from the start its second position is.
const QUESTIONS: [(Question, &str, f32); 7] = [
    (Question::NearestPoint, "Nearest point", 0.0),
    (Question::GroundPoint, "Height", 0.0),
    (Question::Ray, "Ray of 10", 10.0),
    (Question::Slide, "Slide of 0.2", 0.2),
    (Question::NearestWall, "Wall", 0.0),
    (Question::RandomPoint, "Random", 0.0),
    (Question::RandomPointWithin, "Random within 5", 0.0),
];

pub fn against_detour() {
    let mut table = Table::new(&["Level"].into_iter().chain(QUESTIONS.map(|question| question.1)).collect::<Vec<_>>());
    for (name, triangles) in levels() {
        let (mut navmesh, grid) = (Navmesh::build(&triangles), triangles.bake(walker()));
        let trips = trips(&grid, 2000);
        let grid = CGrid::prepared(&grid, trips[0][0]);
        let ratio = |(question, _, length): (Question, &str, f32)| {
            let near = |&[from, to]: &[Vec3; 2]| {
                [from + Vec3::new(0.1, 0.1, 0.05), from + (to - from).normalize_or_zero() * length]
            };
            let (trips, mut answers): (Vec<_>, [Vec<Vec3>; 2]) = (trips.iter().map(near).collect(), Default::default());
            let round = |_| {
                let theirs = timed(|| trips.iter().map(|&trip| navmesh.ask(question, trip, RANGE)).collect());
                let ours =
                    timed(|| (0..).zip(&trips).map(|(seed, &trip)| grid.ask(question, trip, RANGE, seed)).collect());
                answers = [theirs.1, ours.1];
                vec![theirs.0, ours.0]
            };
            let times = (0..7).map(round).reduce(quickest).unwrap();
            // The two keep from walls a little differently, so they can agree only roughly.
            let gaps: Vec<f64> =
                answers[0].iter().zip(&answers[1]).map(|(a, b)| (*a - *b).with_y(0.0).length().into()).collect();
            assert!(
                matches!(question, Question::RandomPoint | Question::RandomPointWithin) || median(&gaps) < 1.0,
                "{question:?}"
            );
            times[0] / times[1]
        };
        table.row(name, &QUESTIONS.map(ratio));
    }
    table.geometric_mean();
}
