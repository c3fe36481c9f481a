//! Whole routes on flat ground, in mud and on hills: on a still grid, and with an edit in every frame.
//!
//! Each figure is how many times quicker we are than a plain A*, at the median of three runs. Half of the edits open a wall.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use wendway::{Mover, Route};

use crate::maps::{self, Ground};
use crate::measure::{Table, median, timed};
use crate::peer::Peer;
use crate::scene::{FRAME_BUDGET, Scene, assert_same};

const TRIPS: usize = 60;
pub const FRAMES_A_TRIP: usize = 10;

pub fn routes() {
    let mut table = Table::new(&["Map", "Flat: still", "live", "Mud: still", "live", "Hills: still", "live"]);
    for name in maps::live_names() {
        let ratio = |ground, is_live| median(&[(); 3].map(|()| ratio(maps::on(name, ground), is_live)));
        let row = [Ground::Flat, Ground::Mud, Ground::Hills].map(|ground| [ratio(ground, false), ratio(ground, true)]);
        table.row(name, row.as_flattened());
    }
    table.geometric_mean();
}

/// The two sides take turns, so each finds the caches as the other has left them, as it would a game's.
fn ratio(mut scene: Scene, is_live: bool) -> f64 {
    let mut plain = PlainAStar::default();
    let mut route = Route::default();
    let mut ours = 0.0;
    let mut theirs = 0.0;
    scene.prepare();
    for _ in 0..TRIPS {
        for frame in 0..if is_live { FRAMES_A_TRIP } else { 0 } {
            let edit = scene.random_edit(frame % 2 == 0);
            scene.grid.edit(edit).unwrap();
            scene.grid.prepare(&Mover::default(), FRAME_BUDGET).unwrap();
        }
        let trip = [scene.random_floor(), scene.random_floor()];
        let (their_time, answer) = timed(|| plain.route(&scene.peer, trip));
        let (our_time, our_answer) = timed(|| scene.route(trip, &mut route));
        assert_same(our_answer, answer);
        if answer.is_some() {
            ours += our_time;
            theirs += their_time;
        }
    }
    theirs / ours
}

/// A* as a game would write it: a binary heap, the octile distance, and an array that needs no clearing.
#[derive(Default)]
pub struct PlainAStar {
    /// For each cell, the last search that reached it and at what cost.
    costs: Vec<(u32, u64)>,
    search: u32,
    open: BinaryHeap<Reverse<(u64, u32)>>,
}

impl PlainAStar {
    pub fn route(&mut self, peer: &Peer, [start, goal]: [usize; 2]) -> Option<f64> {
        let estimate = |cell| Peer::octile(peer.xz(cell), peer.xz(goal));
        self.costs.resize(peer.costs.len(), (0, 0));
        self.search += 1;
        self.costs[start] = (self.search, 0);
        self.open.clear();
        self.open.push(Reverse((estimate(start), start as u32)));
        while let Some(Reverse((total, cell))) = self.open.pop() {
            let (cell, cost) = (cell as usize, self.costs[cell as usize].1);
            if cell == goal {
                return Peer::seconds(cost);
            }
            if total > cost + estimate(cell) {
                continue;
            }
            for (to, step) in peer.links(cell) {
                if self.costs[to].0 != self.search || cost + step < self.costs[to].1 {
                    self.costs[to] = (self.search, cost + step);
                    self.open.push(Reverse((cost + step + estimate(to), to as u32)));
                }
            }
        }
        None
    }
}
