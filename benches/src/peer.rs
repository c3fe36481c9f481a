//! The level as the peers see it: a flat array with each cell's moves worked out beforehand, and integer costs.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

const UNIT: f64 = (1 << 20) as f64;
const MOVES: [(isize, isize); 8] = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (-1, 1), (1, -1)];

#[derive(Clone)]
pub struct Peer {
    pub width: usize,
    /// Rows in one storey.
    pub depth: usize,
    pub costs: Vec<f32>,
    pub heights: Vec<f32>,
    pub fences: BTreeSet<(usize, usize)>,
    edges: BTreeMap<usize, Vec<(usize, u64)>>,
    /// A bit for each move, and a ninth if the cell has edges.
    pub moves: Vec<u16>,
    is_even: bool,
}

impl Peer {
    pub fn flat(width: usize, costs: Vec<f32>) -> Self {
        let (depth, heights) = (costs.len() / width, vec![0.0; costs.len()]);
        Self {
            width,
            depth,
            costs,
            heights,
            fences: BTreeSet::new(),
            edges: BTreeMap::new(),
            moves: Vec::new(),
            is_even: false,
        }
    }

    pub fn join(&mut self, from: usize, to: usize, seconds: f64, two_way: bool) {
        for (a, b) in [(from, to), (to, from)].into_iter().take(1 + usize::from(two_way)) {
            self.edges.entry(a).or_default().push((b, (seconds * UNIT) as u64));
        }
    }

    /// Stairs and the ends of edges are left alone by random edits, as the flat array cannot follow them there.
    pub fn is_near_an_edge(&self, cell: usize) -> bool {
        let (x, z) = self.xz(cell);
        self.edges().flatten().any(|end| self.xz(end).0.abs_diff(x) < 5 && self.xz(end).1.abs_diff(z) < 2)
    }

    pub fn xz(&self, cell: usize) -> (usize, usize) {
        (cell % self.width, cell / self.width % self.depth)
    }

    pub fn beside(&self, cell: usize, (dx, dz): (isize, isize)) -> Option<usize> {
        let (x, z) = self.xz(cell);
        let inside = x.wrapping_add_signed(dx) < self.width && z.wrapping_add_signed(dz) < self.depth;
        inside.then(|| cell.wrapping_add_signed(dz * self.width as isize + dx))
    }

    /// Call after any change.
    pub fn work_out_moves(&mut self) {
        self.moves = (0..self.costs.len()).map(|cell| self.moves_of(cell)).collect();
        self.is_even = self.costs.iter().all(|&cost| cost == 0.0 || cost == 1.0)
            && self.heights.iter().all(|&height| height == 0.0);
    }

    /// Opens or walls off one cell, and gives the cells whose moves that may have changed.
    pub fn set_open(&mut self, cell: usize, is_open: bool) -> Vec<usize> {
        self.costs[cell] = f32::from(is_open);
        let around: Vec<usize> = MOVES.iter().filter_map(|&by| self.beside(cell, by)).chain([cell]).collect();
        around.iter().for_each(|&cell| self.moves[cell] = self.moves_of(cell));
        around
    }

    fn moves_of(&self, cell: usize) -> u16 {
        let step = |from: usize, by| {
            let is_open = |&to: &usize| self.costs[to] > 0.0 && !self.fences.contains(&(from.min(to), from.max(to)));
            self.beside(from, by).filter(is_open)
        };
        let can_move = |cell, (dx, dz)| match (dx, dz) {
            (0, _) | (_, 0) => step(cell, (dx, dz)).is_some(),
            _ => step(cell, (dx, 0))
                .and_then(|side| step(side, (0, dz)))
                .and(step(cell, (0, dz)).and_then(|side| step(side, (dx, 0))))
                .is_some(),
        };
        let with_move = |bits, n: usize| bits | u16::from(can_move(cell, MOVES[n])) << n;
        if self.costs[cell] > 0.0 { (0..8).fold(u16::from(self.edges.contains_key(&cell)) << 8, with_move) } else { 0 }
    }

    pub fn edges(&self) -> impl Iterator<Item = [usize; 2]> {
        self.edges.iter().flat_map(|(&from, edges)| edges.iter().map(move |edge| [from, edge.0]))
    }

    pub fn floor_count(&self) -> usize {
        self.costs.iter().filter(|&&cost| cost > 0.0).count()
    }

    #[inline]
    fn steps(&self, cell: usize) -> impl Iterator<Item = (usize, u64)> {
        let mut bits = self.moves[cell] as u8;
        std::iter::from_fn(move || {
            let &(dx, dz) = MOVES.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            let to = cell.wrapping_add_signed(dz * self.width as isize + dx);
            if self.is_even {
                return Some((to, if dx * dz == 0 { 1 << 20 } else { 1_482_910 }));
            }
            let length = ((dx * dx + dz * dz) as f64 + f64::from(self.heights[to] - self.heights[cell]).powi(2)).sqrt();
            Some((to, (length * f64::from(self.costs[cell] + self.costs[to]) * (UNIT / 2.0)) as i64 as u64))
        })
    }

    #[inline]
    pub fn links(&self, cell: usize) -> impl Iterator<Item = (usize, u64)> {
        let edges = if self.moves[cell] >> 8 != 0 { &self.edges[&cell][..] } else { &[] };
        self.steps(cell).chain(edges.iter().copied())
    }

    pub fn octile(a: (usize, usize), b: (usize, usize)) -> u64 {
        let (dx, dz) = (a.0.abs_diff(b.0) as u64, a.1.abs_diff(b.1) as u64);
        (dx.max(dz) << 20) + dx.min(dz) * 434_334
    }

    /// The `pathfinding` crate's A*. Its estimate is the octile distance, by way of any edges that beat it.
    pub fn a_star(&self, start: usize, goal: usize) -> Option<f64> {
        let octile = Self::octile;
        let target = self.xz(goal);
        let edges = self
            .edges
            .iter()
            .flat_map(|(&from, edges)| edges.iter().map(move |&(to, cost)| (self.xz(from), self.xz(to), cost)));
        let mut waiting: Vec<_> = edges.map(|(from, to, cost)| (cost + octile(to, target), from, to, cost)).collect();
        let mut portals = Vec::new();
        while let Some(nearest) = (0..waiting.len()).min_by_key(|&index| waiting[index].0) {
            let (onward, entry, ..) = waiting.swap_remove(nearest);
            waiting.iter_mut().for_each(|other| other.0 = other.0.min(other.3 + octile(other.2, entry) + onward));
            portals.extend((onward < octile(entry, target)).then_some((onward, entry)));
        }
        let estimate = |&cell: &u32| {
            let here = self.xz(cell as usize);
            portals.iter().fold(octile(here, target), |best, &(onward, entry)| {
                if onward < best { best.min(onward + octile(here, entry)) } else { best }
            })
        };
        let successors = |&cell: &u32| self.links(cell as usize).map(|(to, cost)| (to as u32, cost));
        let found = pathfinding::prelude::astar(&(start as u32), successors, estimate, |&cell| cell as usize == goal);
        found.map(|(_, cost)| cost as f64 / UNIT)
    }

    /// Dijkstra with a binary heap over the flat array. Unreached cells get `u64::MAX`.
    pub fn field(&self, source: usize, costs: &mut Vec<u64>) {
        costs.clear();
        costs.resize(self.costs.len(), u64::MAX);
        costs[source] = 0;
        let mut open = BinaryHeap::from([Reverse((0, source as u32))]);
        while let Some(Reverse((cost, cell))) = open.pop() {
            if cost == costs[cell as usize] {
                self.links(cell as usize).for_each(|(to, step)| {
                    if cost + step < costs[to] {
                        costs[to] = cost + step;
                        open.push(Reverse((cost + step, to as u32)));
                    }
                });
            }
        }
    }

    /// A breadth-first flood, the cheapest way to learn what can be reached. Gives whether `goal` can.
    pub fn flood(&self, source: usize, goal: usize) -> bool {
        let mut seen = vec![false; self.costs.len()];
        let mut queue = vec![source as u32];
        let mut next = 0;
        seen[source] = true;
        while let Some(&cell) = queue.get(next) {
            next += 1;
            self.links(cell as usize)
                .for_each(|(to, _)| queue.extend((!std::mem::replace(&mut seen[to], true)).then_some(to as u32)));
        }
        seen[goal]
    }

    pub fn seconds(cost: u64) -> Option<f64> {
        (cost != u64::MAX).then(|| cost as f64 / UNIT)
    }
}
