//! A piece of ground laid flat, as half-edges, and the convex polygons that its triangles merge into.

use glam::DVec2;

use super::outline::Vertex;
use crate::Result;
use crate::memory::TryGrow;

/// It has its face on its left.
#[derive(Clone, Copy)]
pub(super) struct Half {
    pub start: DVec2,
    pub next: usize,
    pub previous: usize,
}

/// The first half-edges are the outline's, each with the number of its vertex. The two of each diagonal follow.
#[derive(Default)]
pub(super) struct Plane {
    pub vertices: Vec<Vertex>,
    /// For each vertex, those before and after it on its outline.
    pub neighbours: Vec<[usize; 2]>,
    pub halves: Vec<Half>,
    /// The diagonals that are to be looked at, each above a key.
    queue: Vec<u64>,
}

/// That of a half-edge whose diagonal has been taken out.
pub(super) const GONE: usize = usize::MAX;

impl Plane {
    pub fn lay_out<'a>(&mut self, outlines: impl Iterator<Item = &'a [Vertex]>) -> Result<()> {
        self.vertices.clear();
        self.halves.clear();
        for outline in outlines {
            let (first, count) = (self.halves.len(), outline.len());
            self.vertices.try_extend(outline.iter().copied())?;
            self.halves.make_room(count)?;
            self.halves.extend(outline.iter().enumerate().map(|(place, vertex)| Half {
                start: vertex.at,
                next: first + if place + 1 == count { 0 } else { place + 1 },
                previous: first + if place == 0 { count - 1 } else { place - 1 },
            }));
        }
        self.neighbours.clear();
        self.neighbours.try_extend(self.halves.iter().map(|half| [half.previous, half.next]))?;
        // Each vertex brings two diagonals at most.
        self.halves.make_room(4 * self.vertices.len())
    }

    pub fn vertex_after(&self, vertex: usize) -> &Vertex {
        &self.vertices[self.neighbours[vertex][1]]
    }

    pub fn twin(&self, half: usize) -> Option<usize> {
        half.checked_sub(self.vertices.len()).map(|place| self.vertices.len() + (place ^ 1))
    }

    #[inline]
    pub fn start(&self, half: usize) -> DVec2 {
        self.halves[half].start
    }

    #[inline]
    pub fn next(&self, half: usize) -> usize {
        self.halves[half].next
    }

    #[inline]
    pub fn previous(&self, half: usize) -> usize {
        self.halves[half].previous
    }

    #[inline]
    fn chain(&mut self, first: usize, second: usize) {
        self.halves[first].next = second;
        self.halves[second].previous = first;
    }

    /// Positive where the way from one half-edge's start by another's to a third's turns left.
    #[inline]
    pub fn turn(&self, [a, b, c]: [usize; 3]) -> f64 {
        (self.start(b) - self.start(a)).perp_dot(self.start(c) - self.start(b))
    }

    /// Adds a diagonal between the starts of two half-edges, and gives its half that leads from the first to the second.
    pub fn connect(&mut self, from: usize, to: usize) -> usize {
        let (there, back) = (self.halves.len(), self.halves.len() + 1);
        self.halves.extend([self.halves[from], self.halves[to]]);
        let [before_from, before_to] = [from, to].map(|half| self.previous(half));
        self.chain(before_from, there);
        self.chain(there, to);
        self.chain(before_to, back);
        self.chain(back, from);
        there
    }

    fn diagonals(&self) -> impl Iterator<Item = usize> + use<> {
        (self.vertices.len()..self.halves.len()).step_by(2)
    }

    /// Flips diagonals until the triangles are Delaunay's, which keeps them short.
    pub fn flip(&mut self) -> Result<()> {
        self.queue.clear();
        self.queue.make_room(self.halves.len())?;
        self.queue.try_extend(self.diagonals().map(|half| half as u64))?;
        while let Some(half) = self.queue.pop().map(|half| half as usize) {
            let twin = self.twin(half).expect("it is a diagonal");
            let around = [self.next(half), self.previous(half), self.next(twin), self.previous(twin)];
            let [b, c, a, d] = around.map(|half| self.start(half));
            // The sum of the two cotangents across from it is negative if those angles come to over half a turn.
            let terms = [(a - c).dot(b - c) * (b - d).perp_dot(a - d), (b - d).dot(a - d) * (a - c).perp_dot(b - c)];
            if terms[0] + terms[1] >= -1e-9 * terms[0].abs() {
                continue;
            }
            self.halves[half].start = d;
            self.halves[twin].start = c;
            for [first, second, third] in [[around[2], half, around[1]], [around[0], twin, around[3]]] {
                self.chain(first, second);
                self.chain(second, third);
                self.chain(third, first);
            }
            self.queue.make_room(4)?;
            self.queue.extend(around.into_iter().filter(|&half| half >= self.vertices.len()).map(|half| half as u64));
        }
        Ok(())
    }

    /// Takes out every diagonal that leaves a convex polygon, the longest first, as Hertel and Mehlhorn do.
    pub fn merge(&mut self) -> Result<()> {
        let mut queue = std::mem::take(&mut self.queue);
        let length = |half: usize| (self.start(half).distance_squared(self.start(half + 1)) as f32).to_bits();
        queue.try_extend(self.diagonals().map(|half| u64::from(!length(half)) << 32 | half as u64))?;
        queue.sort_unstable();
        for half in queue.drain(..).map(|key| key as u32 as usize) {
            let ends = [[half, half + 1], [half + 1, half]].map(|[out, back]| [self.previous(out), self.next(back)]);
            if ends.iter().all(|&[before, after]| self.turn([before, after, self.next(after)]) >= 0.0) {
                for [before, after] in ends {
                    self.chain(before, after);
                }
                self.halves[half].next = GONE;
                self.halves[half + 1].next = GONE;
            }
        }
        self.queue = queue;
        Ok(())
    }
}
