//! The move nearest to the wanted one that runs into nothing.
//!
//! Every obstacle limits how far an agent may move toward it: a wall by the gap, another agent by half of it. Each
//! therefore stays on its own side of a line between them (the buffered Voronoi cell of Zhou et al., 2017), whatever
//! the other does, so all agents can move at once. Standing still always fits, so the limits never contradict.

use glam::Vec2;

/// How fast an overlap is worked off, as a share of the agent's speed.
const PARTING: f32 = 0.5;

#[derive(Default)]
pub(super) struct Limits {
    /// A direction, and how far along it the agent may move.
    lines: Vec<(Vec2, f32)>,
    /// Away from everything that the agent overlaps.
    escape: Vec2,
    /// The longest move of this tick. Obstacles beyond it do not count.
    reach: f32,
    is_heaped: bool,
}

impl Limits {
    pub fn reset(&mut self, reach: f32) {
        self.lines.clear();
        (self.escape, self.reach, self.is_heaped) = (Vec2::ZERO, reach, false);
    }

    /// Notes an obstacle in a direction. A negative gap is an overlap.
    #[inline]
    pub fn add(&mut self, toward: Vec2, gap: f32) {
        if gap < self.reach {
            self.lines.push((toward, gap.max(0.0)));
            self.escape += toward * gap.min(0.0);
        }
    }

    /// Notes a deep overlap, which only the game can cause. It pushes without limiting, or a heap could never part.
    pub fn part_from(&mut self, toward: Vec2, depth: f32) {
        self.escape -= toward * depth;
        self.is_heaped = true;
    }

    /// The limits are taken in one at a time. When one is broken, the best move lies on its line.
    pub fn resolve(&self, wanted: Vec2) -> Vec2 {
        let parting = self.escape.clamp_length_max(PARTING * self.reach);
        let wanted =
            if self.is_heaped { parting + wanted / 4.0 } else { parting + wanted }.clamp_length_max(self.reach);
        let mut best = wanted;
        for (index, &(toward, gap)) in self.lines.iter().enumerate() {
            if best.dot(toward) <= gap {
                continue;
            }
            let (foot, along) = (toward * gap, toward.perp());
            let (mut least, mut most) = (f32::MIN, f32::MAX);
            for &(other, other_gap) in &self.lines[..index] {
                let (slope, room) = (along.dot(other), other_gap - foot.dot(other));
                if slope > 1e-5 {
                    most = most.min(room / slope);
                } else if slope < -1e-5 {
                    least = least.max(room / slope);
                }
            }
            best = foot + along * wanted.dot(along).max(least).min(most);
        }
        // Rounding between nearly parallel lines can give a point outside them.
        let slack = 1e-4 * self.reach;
        if self.lines.iter().all(|&(toward, gap)| best.dot(toward) <= gap + slack) {
            best.clamp_length_max(self.reach)
        } else {
            Vec2::ZERO
        }
    }
}
