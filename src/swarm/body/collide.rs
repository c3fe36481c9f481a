//! The move nearest to the wanted one that runs into nothing.
//!
//! Every obstacle limits how far an agent may move toward it: a wall by the gap, another agent by half of it. Each
//! therefore stays on its own side of a line between them (the buffered Voronoi cell of Zhou et al., 2017), whatever
//! the other does, so all agents can move at once. Standing still always fits, so the limits never contradict.
//!
//! The lines are worked on four at a time. Only operations that IEEE 754 defines to the bit are used, so every
//! processor gives the same answer.

use glam::Vec2;
use wide::f32x4;

/// Only a heap has more lines. Walls come first and always fit.
const MOST_LINES: usize = 128;

/// The room along a line that is not there.
const AMPLE: f32 = 1e30;

/// Lines whose directions differ by less than this count as parallel.
const PARALLEL: f32 = 1e-4;

/// Four lines: a direction, and how far along it the agent may move.
#[derive(Clone, Copy, Default)]
struct Lines {
    x: [f32; 4],
    z: [f32; 4],
    room: [f32; 4],
}

const NO_LINES: Lines = Lines { x: [0.0; 4], z: [0.0; 4], room: [AMPLE; 4] };

impl Lines {
    #[inline(always)]
    fn dot(&self, vector: Vec2) -> f32x4 {
        f32x4::from(self.x) * f32x4::splat(vector.x) + f32x4::from(self.z) * f32x4::splat(vector.y)
    }
}

#[inline(always)]
fn least(values: f32x4, start: f32) -> f32 {
    values.to_array().into_iter().fold(start, |least, value| if value < least { value } else { least })
}

#[derive(Default)]
pub(crate) struct Limits {
    lines: [Lines; MOST_LINES / 4],
    count: usize,
    /// Away from everything that the agent overlaps.
    pub escape: Vec2,
    /// The longest move of this substep. Obstacles beyond it do not count.
    pub reach: f32,
}

impl Limits {
    #[inline]
    pub fn reset(&mut self, reach: f32) {
        self.lines[0] = NO_LINES;
        self.count = 0;
        self.escape = Vec2::ZERO;
        self.reach = reach;
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// A negative gap is an overlap.
    #[inline]
    pub fn add_wall(&mut self, toward: Vec2, gap: f32) {
        if gap < self.reach {
            self.add(toward, gap);
            self.escape += toward * if gap < 0.0 { gap } else { 0.0 };
        }
    }

    #[inline]
    pub fn add(&mut self, toward: Vec2, room: f32) {
        let room = if room > 0.0 { room } else { 0.0 };
        let Some(lines) = self.lines.get_mut(self.count / 4) else {
            // With no line left for it, the obstacle limits the move in every direction.
            self.reach = self.reach.min(room);
            return;
        };
        let lane = self.count % 4;
        lines.x[lane] = toward.x;
        lines.z[lane] = toward.y;
        lines.room[lane] = room;
        self.count += 1;
        if let Some(next) = self.lines.get_mut(self.count.div_ceil(4)) {
            *next = NO_LINES;
        }
    }

    /// Slides along the line that `wanted` breaks the most, as far as the others allow.
    #[inline]
    pub fn resolve(&self, wanted: Vec2) -> Vec2 {
        let lines = &self.lines[..self.count.div_ceil(4)];
        let wanted = if self.count == MOST_LINES { wanted.clamp_length_max(self.reach) } else { wanted };
        let Some((toward, room)) = most_broken(lines, wanted) else { return wanted };
        let foot = toward * room;
        let along = toward.perp();
        let mut back = AMPLE;
        let mut forth = AMPLE;
        for lines in lines {
            let slope = lines.dot(along);
            let crossing = (f32x4::from(lines.room) - lines.dot(foot)) / slope;
            forth = least(slope.simd_gt(f32x4::splat(PARALLEL)).select(crossing, f32x4::splat(AMPLE)), forth);
            back = least(slope.simd_lt(f32x4::splat(-PARALLEL)).select(-crossing, f32x4::splat(AMPLE)), back);
        }
        let slide = wanted.dot(along);
        let slide = if slide > forth { forth } else { slide };
        let best = foot + along * if slide < -back { -back } else { slide };

        // The other lines may leave nothing of that one. Drawing back toward standing still mends that, and rounding.
        let mut share = (wanted.length_squared() / best.length_squared()).sqrt();
        for lines in lines {
            let room = f32x4::from(lines.room);
            let taken = lines.dot(best);
            let breaks = taken.simd_gt(room + f32x4::splat(PARALLEL * self.reach));
            share = least(breaks.select(room / taken, f32x4::splat(AMPLE)), share);
        }
        if share < 1.0 { best * share } else { best }
    }
}

/// The direction and the room of the line that `wanted` oversteps the farthest, if any.
#[inline(always)]
fn most_broken(lines: &[Lines], wanted: Vec2) -> Option<(Vec2, f32)> {
    let mut worst = 0.0;
    let mut broken = &NO_LINES;
    let mut lane = 0;
    for four in lines {
        let spare = f32x4::from(four.room) - four.dot(wanted);
        let least = least(spare, worst);
        if least < worst {
            worst = least;
            broken = four;
            lane = spare.simd_eq(f32x4::splat(least)).to_bitmask().trailing_zeros() as usize % 4;
        }
    }
    (worst < 0.0).then(|| (Vec2::new(broken.x[lane], broken.z[lane]), broken.room[lane]))
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    #[test]
    fn a_move_keeps_within_every_line_and_is_the_nearest_for_one() {
        let mut dice = crate::dice::dice(0, 0, 0);
        let mut limits = Limits::default();
        for count in (0..4000).map(|case| case % 140) {
            let mut direction = || Vec2::from_angle(dice.random_range(0.0..6.3));
            let lines: Vec<(Vec2, f32)> = (0..count).map(|_| (direction(), direction().x.max(0.0))).collect();
            let wanted = direction();
            limits.reset(1.0);
            lines.iter().for_each(|&(toward, room)| limits.add(toward, room));
            let offset = limits.resolve(wanted);
            assert!(offset.length() < 1.001);
            assert!(lines.iter().all(|&(toward, room)| offset.dot(toward) < room + 1e-3));
            if let [(toward, room)] = lines[..] {
                assert!(offset.distance(wanted - toward * (wanted.dot(toward) - room).max(0.0)) < 1e-5);
            }
        }
    }
}
